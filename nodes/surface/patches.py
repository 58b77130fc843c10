"""The patch stack: overlays go on and come off any material, ours or the user's, through this one mechanism.

A patch is a node in front of each BSDF, and one node that holds its values. Whatever fed the BSDF feeds the patch, so
the originals stay in the tree, and taking the patch off hands them back.
"""

from collections.abc import Iterator, Mapping
from typing import Any

import bpy

from ...core.errors import ScaenaError
from ..graph import Float, Scalar, Shader, Vector, emit, group, node, shading, sockets, splicing
from ..graph.isolation import isolated
from . import pictures, spaces
from .channels import Finish
from .definitions import Overlay, find_overlay, overlay_names

# Each kind of BSDF's socket for colour, roughness, metallic and normal, or the value that it implies.
_SINKS: dict[str, tuple[Any, ...]] = {
    "ShaderNodeBsdfPrincipled": ("Base Color", "Roughness", "Metallic", "Normal"),
    "ShaderNodeBsdfDiffuse": ("Color", 1.0, 0.0, "Normal"),
    "ShaderNodeBsdfAnisotropic": ("Color", "Roughness", 1.0, "Normal"),
    "ShaderNodeBsdfMetallic": ("Base Color", "Roughness", 1.0, "Normal"),
    "ShaderNodeEeveeSpecular": ("Base Color", "Roughness", 0.0, "Normal"),
}
# Shaders that have no surface of their own to change.
_PASSIVE = {"MIX_SHADER", "ADD_SHADER", "BSDF_TRANSPARENT", "HOLDOUT", "GROUP", "GROUP_INPUT", "REROUTE"}
_SHARED = "shared"  # The mark of helper nodes that serve the whole stack.


@group("Gloss")
def _gloss(shader: Shader, roughness: Scalar) -> Shader:
    """The reflection that a Diffuse BSDF lacks. There is none at roughness 1."""
    strength = node("ShaderNodeFresnel", {"IOR": 1.33}).out(Float) * (1 - roughness) ** 2
    mirror = node("ShaderNodeBsdfAnisotropic", {"Color": 1.0, "Roughness": roughness}).out(Shader)
    return shading.mix_shaders(shader, mirror, strength)


def controls(material: Any, overlay: Overlay) -> Any:
    """The node that holds an overlay's values in a material, or None."""
    return sockets.using(material.node_tree, overlay.controls.name) if material.node_tree else None


def overlays_on(material: Any) -> list[Overlay]:
    """From the lowest to the top one."""
    marks = {patch.get(splicing.MARK) for patch in material.node_tree.nodes} if material.node_tree else set()
    return sorted((find_overlay(name) for name in overlay_names() if name in marks), key=lambda o: o.order)


def shaders(tree: Any) -> Iterator[Any]:
    """The shader nodes that reach a tree's output, inside groups too."""
    for live in splicing.live_nodes(tree):
        if splicing.MARK in live or not any(output.type == "SHADER" for output in live.outputs):
            continue
        if live.type == "GROUP" and live.node_tree:
            yield from shaders(live.node_tree)
        elif live.type not in _PASSIVE:
            yield live


def _patchable(tree: Any) -> bool:
    return bool(tree) and any(shader.bl_idname in _SINKS for shader in shaders(tree))


def unreachable(material: Any) -> list[str]:
    """The shaders of a material that an overlay cannot change. It is an error if that is all of them."""
    names = sorted({s.bl_label for s in shaders(material.node_tree) if s.bl_idname not in _SINKS})
    if not _patchable(material.node_tree):
        has = f"only {', '.join(names)}" if names else "no visible shader"
        raise ScaenaError(
            f"Material {material.name!r} has {has}; an overlay needs a Principled, Diffuse, Glossy or Metallic BSDF"
        )
    return names


def put_on(
    material: Any, overlay: Overlay, values: Mapping[str, Any], tile: tuple[float, spaces.Lie] | None = None
) -> None:
    """Add an overlay, or change the given values of the one that is there."""
    tree = material.node_tree
    if holder := controls(material, overlay):
        pictures.set_values(holder, overlay, values, spaces.world())
        return
    inputs = pictures.inputs(overlay, values, spaces.world(), tile[0] if tile else None)
    take_off(material, overlay)  # What is left, if the user deleted the controls.
    with isolated(tree):
        holder = splicing.add(tree, next(iter(overlay.controls(**inputs).values())).node, overlay.name)
        outputs = {port.name: sockets.port(holder.outputs, port.name) for port in overlay.controls.outputs}
        ours = (n for n in tree.nodes if sockets.group_name(n) and splicing.MARK not in n)
        if height := next(filter(None, (sockets.port(n.outputs, "height") for n in ours)), None):
            outputs["height"] = height
        _splice_tree(tree, overlay, outputs, tile)


def _splice_tree(tree: Any, overlay: Overlay, outputs: dict[str, Any], tile: tuple[float, spaces.Lie] | None) -> None:
    for live in splicing.live_nodes(tree):
        if live.bl_idname in _SINKS:
            _splice(live, overlay, outputs, tile)
        elif live.type == "GROUP" and splicing.MARK not in live and _patchable_group(live):
            inner = splicing.make_private(live)
            _splice_tree(inner, overlay, splicing.thread(live, outputs, overlay.name), tile)


def _patchable_group(live: Any) -> bool:
    return any(output.type == "SHADER" for output in live.outputs) and _patchable(live.node_tree)


def _sinks(bsdf: Any, overlay: Overlay) -> dict[str, Any]:
    """The inputs that an overlay feeds: the BSDF's, or those of the lowest patch that lies above it."""
    keys = dict(zip(Finish._fields, _SINKS[bsdf.bl_idname], strict=True))
    sinks = {name: sockets.find(bsdf.inputs, key) if isinstance(key, str) else key for name, key in keys.items()}
    if bsdf.type == "BSDF_DIFFUSE":
        sinks["roughness"] = sockets.port(_gloss_after(bsdf).inputs, "roughness")
    for name, sink in sinks.items():
        while not isinstance(sink, float) and (fed := sockets.source(sink)) and _lies_above(fed.node, overlay):
            sink = sinks[name] = sockets.port(fed.node.inputs, name)
    return sinks


def _lies_above(patch: Any, overlay: Overlay) -> bool:
    mark = patch.get(splicing.MARK, _SHARED)
    return mark != _SHARED and patch.type == "GROUP" and find_overlay(mark).order > overlay.order


def _gloss_after(bsdf: Any) -> Any:
    readers = [link.to_socket for link in bsdf.outputs[0].links]
    if sockets.group_name(readers[0].node) == "Gloss":
        return readers[0].node
    gloss = splicing.add(bsdf.id_data, _gloss(emit.existing(Shader, bsdf.outputs[0]), 1.0).node, _SHARED, bsdf)
    for reader in readers:
        sockets.feed(reader, gloss.outputs[0])
    return gloss


def _splice(bsdf: Any, overlay: Overlay, outputs: dict[str, Any], tile: tuple[float, spaces.Lie] | None) -> None:
    tree, sinks = bsdf.id_data, _sinks(bsdf, overlay)
    if not sockets.source(sinks["normal"]):
        sockets.feed(
            sinks["normal"], sockets.find(splicing.add(tree, shading.normal().node, _SHARED).outputs, "Normal")
        )
    inputs = {name: emit.existing(Vector, output) for name, output in outputs.items()}
    results = overlay.tile_group(tile[1])(**inputs, period=tile[0]) if tile else overlay.group(**inputs)
    patch = splicing.add(tree, results["color"].node, overlay.name, bsdf)
    for name, sink in sinks.items():
        if isinstance(sink, float):
            sockets.assign(sockets.port(patch.inputs, name), sink)
        else:
            splicing.hand_over(sink, sockets.port(patch.inputs, name))
            sockets.feed(sink, sockets.port(patch.outputs, name))


def take_off(material: Any, overlay: Overlay) -> None:
    """Remove an overlay, and give each BSDF back what fed it."""
    unsplice(material.node_tree, overlay.name)


def unsplice(tree: Any, mark: str) -> None:
    """Remove the patch with this mark from a tree, and from the groups in it."""
    patches = splicing.marked(tree, mark)
    if not patches:
        return
    for inner in [n for n in tree.nodes if n.type == "GROUP" and n.node_tree and splicing.MARK not in n]:
        if not sockets.group_name(inner) and splicing.marked(inner.node_tree, mark):
            unsplice(splicing.make_private(inner), mark)
            splicing.unthread(inner, mark)
            if (copy := splicing.share_again(inner)) and not copy.users:
                bpy.data.node_groups.remove(copy)
    for patch in patches:
        if patch.type == "GROUP" and all(sockets.port(patch.outputs, name) for name in Finish._fields):
            splicing.bypass(patch, Finish._fields)
        else:
            splicing.step_aside(patch)
    splicing.remove(tree, patches)
    if not any(n.get(splicing.MARK) in overlay_names() for n in tree.nodes):
        helpers = splicing.marked(tree, _SHARED)
        for helper in helpers:
            splicing.step_aside(helper)
        splicing.remove(tree, helpers)
