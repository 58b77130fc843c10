"""Overlays as patches: a node in front of each BSDF, and one node that holds the overlay's values for all of them."""

from collections.abc import Mapping
from typing import Any

import bpy

from .....core.errors import ScaenaError
from ....graph import Float, Scalar, Shader, Vector, group, node, shading
from ....surface import spaces
from ....surface.channels import OVERLAID
from ....surface.definitions import WEAR_SHIFT, Overlay
from .. import emit, glazes, pictures, sockets, splicing
from . import stack


@group("Gloss")
def _gloss(shader: Shader, roughness: Scalar) -> Shader:
    """The reflection that a Diffuse BSDF lacks. There is none at roughness 1."""
    strength = node("ShaderNodeFresnel", {"IOR": 1.33}).out(Float) * (1 - roughness) ** 2
    mirror = node("ShaderNodeBsdfAnisotropic", {"Color": 1.0, "Roughness": roughness}).out(Shader)
    return shading.mix_shaders(shader, mirror, strength)


def controls(material: bpy.types.Material, overlay: Overlay) -> Any:
    """The node that holds an overlay's values in a material, or None."""
    return sockets.using(material.node_tree, overlay.controls.name) if material.node_tree else None


def overlays_on(material: Any) -> list[Overlay]:
    """From the lowest to the top one."""
    return stack.overlays_in(material.node_tree)


def _patchable(tree: Any) -> bool:
    return bool(tree) and any(shader.bl_idname in stack.CHANNELS for shader in stack.shaders(tree))


def can_take(material: bpy.types.Material) -> bool:
    """Glass cannot take an overlay, nor can something that only shines."""
    return _patchable(material.node_tree)


def unreachable(material: Any) -> list[str]:
    """The shaders of a material that an overlay cannot change. It is an error if that is all of them."""
    names = sorted({s.bl_label for s in stack.shaders(material.node_tree) if s.bl_idname not in stack.CHANNELS})
    if not _patchable(material.node_tree):
        has = f"only {', '.join(names)}" if names else "no visible shader"
        raise ScaenaError(
            f"Material {material.name!r} has {has}; an overlay needs a Principled, Diffuse, Glossy or Metallic BSDF"
        )
    return names


def put_on(
    material: bpy.types.Material,
    overlay: Overlay,
    values: Mapping[str, object],
    tile: tuple[float, spaces.Lie] | None = None,
) -> None:
    """Add an overlay, or change the given values of the one that is there."""
    if holder := controls(material, overlay):
        pictures.set_values(holder, overlay, values, spaces.world())
        return
    inputs = pictures.inputs(overlay, values, spaces.world(), tile[0] if tile else None)
    with stack.patching(material, overlay.name) as tree:
        holder = splicing.add(tree, next(iter(overlay.controls(**inputs).values())).node, overlay.name)
        _splice_tree(tree, overlay, _outputs(holder, overlay), tile)


def extend(material: bpy.types.Material, layer: bpy.types.Node) -> None:
    """Put a material's overlays on a group node that has been added to it."""
    for overlay in overlays_on(material):
        if holder := controls(material, overlay):
            _splice_group(layer, overlay, _outputs(holder, overlay), None)


def height_in(tree: bpy.types.NodeTree) -> bpy.types.NodeSocket | None:
    """The height of the material of ours that a tree holds, if any."""
    ours = (n for n in tree.nodes if sockets.group_name(n) and n.get(splicing.MARK) in (None, stack.RETOUCH))
    return next(filter(None, (sockets.port(n.outputs, "height") for n in ours)), None)


def _outputs(holder: bpy.types.Node, overlay: Overlay) -> dict[str, bpy.types.NodeSocket]:
    return {port.name: sockets.port(holder.outputs, port.name) for port in overlay.controls.outputs}


def _shift_wear(tree: bpy.types.NodeTree, overlay: Overlay, outputs: Mapping[str, bpy.types.NodeSocket]) -> None:
    ports = (sockets.port(each.inputs, WEAR_SHIFT) for each in tree.nodes if sockets.group_name(each))
    takers = [port for port in ports if port and not port.is_linked]
    if takers and (shift := overlay.wear_shift({k: emit.existing(Float, v) for k, v in outputs.items()})) is not None:
        made = splicing.add(tree, shift.node, overlay.name)
        for taker in takers:
            sockets.feed(taker, made.outputs[0])


def _splice_tree(
    tree: bpy.types.NodeTree, overlay: Overlay, outputs: dict[str, Any], tile: tuple[float, spaces.Lie] | None
) -> None:
    _shift_wear(tree, overlay, outputs)
    if height := height_in(tree):
        outputs = outputs | {"height": height}
    for live in splicing.live_nodes(tree):
        if live.bl_idname in stack.CHANNELS:
            _splice(live, overlay, outputs, tile)
        elif live.type == "GROUP" and splicing.MARK not in live:
            _splice_group(live, overlay, outputs, tile)


def _splice_group(
    live: bpy.types.Node, overlay: Overlay, outputs: dict[str, Any], tile: tuple[float, spaces.Lie] | None
) -> None:
    if _patchable_group(live):
        inner = splicing.make_private(live)
        _splice_tree(inner, overlay, splicing.thread(live, outputs, overlay.name), tile)


def _patchable_group(live: Any) -> bool:
    is_shader = any(output.type == "SHADER" for output in live.outputs)
    return is_shader and not glazes.is_pane(live) and _patchable(live.node_tree)


def _sinks(bsdf: bpy.types.Node, overlay: Overlay) -> stack.Sinks:
    gloss = {"roughness": sockets.port(_gloss_after(bsdf).inputs, "roughness")} if bsdf.type == "BSDF_DIFFUSE" else {}
    glazed = glazes.inputs_of(bsdf)
    sinks = stack.channel_inputs(bsdf, overlay.name, gloss | glazed)
    return {name: sinks[name] for name in (*OVERLAID, *glazed)}


def _gloss_after(bsdf: Any) -> Any:
    readers = [link.to_socket for link in bsdf.outputs[0].links]
    if sockets.group_name(readers[0].node) == "Gloss":
        return readers[0].node
    gloss = splicing.add(bsdf.id_data, _gloss(emit.existing(Shader, bsdf.outputs[0]), 1.0).node, stack.SHARED, bsdf)
    for reader in readers:
        sockets.feed(reader, gloss.outputs[0])
    return gloss


def _splice(bsdf: Any, overlay: Overlay, outputs: dict[str, Any], tile: tuple[float, spaces.Lie] | None) -> None:
    tree, sinks = bsdf.id_data, _sinks(bsdf, overlay)
    if not sockets.source(sinks["normal"]):
        sockets.feed(
            sinks["normal"], sockets.find(splicing.add(tree, shading.normal().node, stack.SHARED).outputs, "Normal")
        )
    inputs = {name: emit.existing(Vector, output) for name, output in outputs.items()}
    group = overlay.object_group if sockets.using(tree, "Object Space") else overlay.group
    results = overlay.tile_group(tile[1])(**inputs, period=tile[0]) if tile else group(**inputs)
    stack.insert(splicing.add(tree, results["color"].node, overlay.name, bsdf), sinks)
    if pane := glazes.pane_after(bsdf):  # Rain bends what the glass reflects.
        sockets.feed(sockets.port(pane.inputs, "normal"), sockets.source(sockets.find(bsdf.inputs, "Normal")))
