"""Exports a scene as a GLB. Materials that glTF cannot express are baked, and Blender's exporter writes the file."""

import json
import struct
from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ..core.errors import ScaenaError, last_line
from ..core.files import PathLike, output_file, whole
from ..core.parameters import checked, choice, integer
from ..core.report import Report, listing
from ..nodes.graph import splicing
from ..nodes.surface import flattening
from ..scene.assets import missing_images
from ..scene.context import current, object_mode
from ..scene.meshes import slot_indices
from . import charts, sheets, textures
from .bake import bake
from .effects import add_lamps, without_fakes
from .scratch import scratch
from .stage import Piece, Stage

OPTIONS = {
    "texture_size": integer(2048, 64, 8192, "The largest side of a baked texture, in pixels"),
    "samples": integer(4, 1, 256, "Samples for each texel"),
    "mode": choice("auto", ("auto", "atlas"), "How textures are laid out"),
}
BLURRY = 12  # Texels to a metre.
# Blender's exporter reads graphs of these nodes. Any other node is one that it would drop.
_PASSING = {
    *("OUTPUT_MATERIAL", "BSDF_PRINCIPLED", "EMISSION", "BACKGROUND", "BSDF_TRANSPARENT", "MIX_SHADER", "ADD_SHADER"),
    *("TEX_IMAGE", "UVMAP", "TEX_COORD", "MAPPING", "NORMAL_MAP", "SEPARATE_COLOR", "VERTEX_COLOR", "LIGHT_PATH"),
    *("MIX", "MATH", "RGB", "VALUE", "REROUTE", "GROUP", "GROUP_INPUT", "GROUP_OUTPUT"),
}


def check_options(options: Mapping[str, Any]) -> dict[str, Any]:
    return checked(OPTIONS, options, "Export")


def export_gltf(
    path: PathLike, texture_size: int = 2048, samples: int = 4, mode: str = "auto", scene: Any = None
) -> Report:
    """Write everything that the scene renders to a .glb file. The scene is left as it is."""
    scene, target = current(scene), output_file(path, [".glb"])
    options = check_options({"texture_size": texture_size, "samples": samples, "mode": mode})
    if missing := missing_images(scene):
        raise ScaenaError(f"Cannot export: the file of image {listing([repr(name) for name in missing])} is missing")
    report = Report()

    @cache
    def needs_baking(material: Any) -> bool:
        if not material or all(node.type in _PASSING for node in splicing.reached(material.node_tree)):
            return False
        if found := flattening.obstacles(material):
            report.warnings.append(
                f"Material {material.name!r} is not baked, and will look different: it has {listing(found)}"
            )
        return not found

    with object_mode(), without_fakes(scene, report) as lamps, scratch() as folder, whole(target) as written:
        stage = Stage(scene, needs_baking)
        add_lamps(stage, lamps)
        if not stage.scene.objects:
            raise ScaenaError(f"Cannot export: scene {scene.name!r} has nothing that renders")
        for ob in stage.scene.objects:
            for slot in ob.material_slots:
                needs_baking(slot.material)
        users = defaultdict(list)
        for piece in stage.pieces:
            indices = slot_indices(piece.mesh)
            for material in dict.fromkeys(filter(needs_baking, piece.mesh.materials)):
                faces = np.isin(indices, [i for i, other in enumerate(piece.mesh.materials) if other == material])
                if faces.any():
                    users[material].append((piece, faces))
        _bake_all(stage, users, options, folder, report)
        _write(stage, written)
    if stage.frozen:
        report.warnings.append(f"Exported in their current pose: {listing(stage.frozen)}")
    if scene.world:
        report.notes.append("glTF holds no sky and no lens")
    report.summary = f"Wrote {path} ({target.stat().st_size / 1e6:.1f} MB)"
    return report


def _bake_all(
    stage: Stage, users: dict[Any, list[tuple[Piece, Any]]], options: dict[str, Any], folder: Path, report: Report
) -> None:
    uvs = {piece.mesh: np.zeros((len(piece.mesh.loops), 2), np.float32) for piece in stage.pieces}
    baked = {}
    for material, parts in users.items():
        wanted = flattening.attributes(material)
        each = [sheets.triangles(piece.mesh, piece.matrix, faces, wanted) for piece, faces in parts]
        part = sheets.joined(each)
        atlas = charts.unwrap(part.values["position"], part.vertices, part.face, part.facing, options["texture_size"])
        flats = np.split(atlas.flat / atlas.side, np.cumsum([len(one.face) for one in each[:-1]]))
        for (piece, _), one, flat in zip(parts, each, flats, strict=True):
            uvs[piece.mesh][one.loops] = flat
        channels = bake(material, part, atlas, options["samples"], stage.scene)
        baked[material] = textures.baked_material(material, channels, folder, stage.stand_in(material.name))
        line = f"Baked {material.name!r} at {atlas.size} pixels, {atlas.density:.3g} to a metre"
        if atlas.density < BLURRY:
            report.warnings.append(f"{line}, which looks blurred from near: raise texture_size")
        else:
            report.notes.append(line)
    for mesh, uv in uvs.items():
        if all(mesh.materials[index] in baked for index in np.unique(slot_indices(mesh))):
            while mesh.uv_layers:
                mesh.uv_layers.remove(mesh.uv_layers[0])
        mesh.uv_layers.new(name=textures.UV_NAME, do_init=False).uv.foreach_set("vector", uv.ravel())
        for index, material in enumerate(mesh.materials):
            mesh.materials[index] = baked.get(material, material)


def _write(stage: Stage, path: Path) -> None:
    window = bpy.context.window
    shown = window and (window.scene, window.view_layer)
    try:
        with bpy.context.temp_override(scene=stage.scene, view_layer=stage.scene.view_layers[0]):
            bpy.ops.export_scene.gltf(
                filepath=str(path),
                use_active_scene=True,
                export_apply=True,
                export_gn_mesh=True,
                export_cameras=True,
                export_lights=True,
                export_all_vertex_colors=False,
                export_current_frame=True,
            )
    except RuntimeError as error:
        raise ScaenaError(f"Blender's glTF exporter failed: {last_line(error)}") from error
    finally:
        if shown and window.scene != shown[0]:  # The exporter puts its scene into the window.
            window.scene, window.view_layer = shown
    _rename(path, stage.names)


def _rename(path: Path, names: Mapping[str, str]) -> None:
    """Give everything in a GLB its real name in place of its stand-in."""
    data = path.read_bytes()
    (length,) = struct.unpack_from("<I", data, 12)
    document = json.loads(data[20 : 20 + length])
    for kind in ("scenes", "nodes", "meshes", "materials", "images"):
        for item in document.get(kind, ()):
            key, space, rest = item.get("name", "").partition(" ")
            if key in names:
                item["name"] = names[key] + space + rest
    text = json.dumps(document, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    rest = data[20 + length :]
    path.write_bytes(struct.pack("<4sIII4s", b"glTF", 2, 20 + len(text) + len(rest), len(text), b"JSON") + text + rest)
