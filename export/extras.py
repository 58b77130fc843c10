"""What glTF has no place for, as `extras.scaena`: written into a file, and heeded when the check shows one."""

from typing import Any

import bpy

from ..nodes.graph import Shader, node, shading
from ..nodes.targets.blender import emit, flattening, sockets
from .glb import Glb
from .pieces import Piece
from .stage import Stage
from .unfogged import key_of

_SIZES = {"angle": "angle", "radius": "shadow_soft_size"}


def write(glb: Glb, stage: Stage, materials: dict[str, Any], scene: dict[str, Any]) -> None:
    """`materials` has the facts of the baked ones, by their stand-in names."""
    # Without this, a lamp's fixture would shut its light in.
    meshes = {piece.mesh.name: {"shadow": False} for piece in stage.pieces if not piece.casts_shadow}
    lights = {}
    for light in (ob.data for ob in stage.scene.objects if ob.type == "LIGHT"):
        key = "angle" if light.type == "SUN" else "radius"
        lights[light.name] = {key: round(getattr(light, _SIZES[key]), 5)}
    document = glb.document
    for items, facts in (
        (document.get("materials", ()), materials),
        (document.get("meshes", ()), meshes),
        (glb.lights(), lights),
    ):
        for item in (item for item in items if item["name"] in facts):
            item["extras"] = {"scaena": facts[item["name"]]}
    document["scenes"][0]["extras"] = {"scaena": scene}


def _add_light(material: bpy.types.Material, gain: float) -> None:
    glow = shading.emission(
        flattening.channels(material)[0]["emission"], gain * (1 - shading.light_path("Is Diffuse Ray"))
    )
    both = node("ShaderNodeAddShader", {0: node("ShaderNodeBsdfTransparent").out(Shader), 1: glow}).out(Shader)
    sockets.feed(flattening.surface_of(material), emit.write_value(material.node_tree, both))


def heed(imported: Any, pieces: list[Piece]) -> None:
    """Make a scene of the file look as it says. Emitters are sampled as those of `pieces`, which changes only noise."""
    sampling = {key_of(m): m.cycles.emission_sampling for piece in pieces for m in piece.materials()}
    meshes = [ob for ob in imported.objects if ob.type == "MESH"]
    for ob in meshes:
        ob.visible_shadow = bool(ob.data.get("scaena", {}).get("shadow", True))
    for light in {ob.data for ob in imported.objects if ob.type == "LIGHT"}:
        for key, size in light.get("scaena", {}).items():
            if key in _SIZES:
                setattr(light, _SIZES[key], size)
    for material in {material for ob in meshes for material in ob.data.materials if material}:
        facts = material.get("scaena", {})
        material.cycles.emission_sampling = sampling.get(facts.get("source", material.name.rpartition(".")[0]), "NONE")
        if facts.get("additive"):
            _add_light(material, facts["gain"])
