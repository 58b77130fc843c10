"""The patch stack: glow, retouching, overlays and distance fog go on and come off any material through this module.

A patch is some nodes that carry its name as their mark. It either changes the channels in front of a BSDF, or wraps the
shader in front of the output. Whatever fed that place now feeds the patch's input of the same name, with its keyframes,
so taking the patch off hands it back. Patches lie in a fixed order, whichever goes on first.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import bpy
from bpy.types import Material, Node, NodeSocket, NodeTree, World

from ....graph import Shader, key_of
from ....pack_entries import recorded
from ....surface.definitions import Overlay, built_in, find_overlay, overlay_names
from .. import emit, glazes, sockets, splicing
from ..isolation import isolated

GLOW, RETOUCH, FOG = "glow", "retouch", "distance-fog"
SHARED = "shared"  # The mark of helper nodes that serve all overlays.
_ORDER = {GLOW: -2, RETOUCH: -1, FOG: 1_000_000}  # Each overlay declares its own place between these.

type Sinks = dict[str, NodeSocket | float]  # For each channel, the input that takes it, or the value that is implied.

# Each kind of BSDF's socket for a channel.
CHANNELS: dict[str, dict[str, str | float]] = {
    kind: dict(zip(("color", "roughness", "metallic", "normal"), keys, strict=True))
    for kind, keys in {
        "ShaderNodeBsdfPrincipled": ("Base Color", "Roughness", "Metallic", "Normal"),
        "ShaderNodeBsdfDiffuse": ("Color", 1.0, 0.0, "Normal"),
        "ShaderNodeBsdfAnisotropic": ("Color", "Roughness", 1.0, "Normal"),
        "ShaderNodeBsdfMetallic": ("Base Color", "Roughness", 1.0, "Normal"),
        "ShaderNodeEeveeSpecular": ("Base Color", "Roughness", 0.0, "Normal"),
    }.items()
}
CHANNELS["ShaderNodeBsdfPrincipled"] |= {
    "emission": "Emission Color",
    "emission_strength": "Emission Strength",
    **glazes.KEYS,
}
# Shaders that have no surface of their own to change.
_PASSIVE = {"MIX_SHADER", "ADD_SHADER", "BSDF_TRANSPARENT", "HOLDOUT", "GROUP", "GROUP_INPUT", "REROUTE"}


def _order(mark: str | None) -> int | None:
    return _ORDER.get(mark or "", find_overlay(mark).order if mark and mark in overlay_names() else None)


def _overlay_of(node: Node) -> Overlay | None:
    """The overlay that a node belongs to. That of a missing pack is known only by the records in its groups."""
    if not (mark := node.get(splicing.MARK)):
        return None
    if record := sockets.record_in(getattr(node, "node_tree", None)):
        return recorded(Overlay, record)
    return find_overlay(mark) if mark in built_in(Overlay) else None


def _order_of(node: Node) -> int | None:
    return overlay.order if (overlay := _overlay_of(node)) else _ORDER.get(node.get(splicing.MARK, ""))


def overlays_in(tree: NodeTree | None) -> list[Overlay]:
    """From the lowest to the top one."""
    found = sorted(filter(None, map(_overlay_of, tree.nodes if tree else ())), key=lambda overlay: bool(overlay.pack))
    return sorted({overlay.name: overlay for overlay in found}.values(), key=lambda overlay: overlay.order)


def patches_on(owner: Material | World) -> list[str]:
    """The names of a material's or a world's patches, from the lowest to the top one."""
    nodes = owner.node_tree.nodes if owner.node_tree else ()
    orders = {node[splicing.MARK]: order for node in nodes if (order := _order_of(node)) is not None}
    return sorted(orders, key=orders.__getitem__)


def is_on(owner: Material | World, name: str) -> bool:
    return bool(owner.node_tree and splicing.marked(owner.node_tree, name))


@contextmanager
def patching(owner: Material | World, name: str) -> Iterator[Any]:
    """Yield the tree to put a patch into. An earlier one of that name is taken off first."""
    take_off(owner, name)
    with isolated(owner.node_tree):
        yield owner.node_tree


def take_off(owner: Material | World, name: str) -> None:
    """Remove a patch, and give each input back what fed it."""
    if is_on(owner, name):
        with isolated(owner.node_tree):
            _unsplice(owner.node_tree, name)


def shaders(tree: NodeTree) -> Iterator[Any]:
    """The user's shader nodes that reach a tree's output, inside groups too."""
    for live in splicing.live_nodes(tree):
        if splicing.MARK in live or glazes.is_pane(live) or not any(output.type == "SHADER" for output in live.outputs):
            continue
        if live.type == "GROUP" and live.node_tree:
            yield from shaders(live.node_tree)
        elif live.type not in _PASSIVE:
            yield live


def _below(socket: Any, name: str, passed_on: Callable[[Any], NodeSocket | None]) -> Any:
    """The input at which the patch `name` belongs: `socket`, or that of the lowest patch that lies above it."""
    while (fed := sockets.source(socket)) and (order := _order_of(fed.node)) is not None:
        if order <= (_order(name) or 0) or not (inner := passed_on(fed)):
            break
        socket = inner
    return socket


def channel_inputs(bsdf: Node, name: str, instead: Mapping[str, NodeSocket] | None = None) -> Sinks:
    """Where the patch `name` takes a BSDF's channels from. Some may start `instead` at inputs of another node."""
    keys = CHANNELS[bsdf.bl_idname]
    sinks = {each: sockets.find(bsdf.inputs, key) if isinstance(key, str) else key for each, key in keys.items()}
    return {
        channel: sink if isinstance(sink, float) else _below(sink, name, lambda fed: fed.node.inputs.get(fed.name))
        for channel, sink in (sinks | dict(instead or {})).items()
    }


def insert(node: Node, sinks: Sinks) -> None:
    """Run these channels through a node that has an input and an output named after each."""
    for channel, sink in sinks.items():
        if isinstance(sink, float | int):
            sockets.assign(sockets.port(node.inputs, channel), sink)
        else:
            splicing.hand_over(sink, sockets.port(node.inputs, channel))
            sockets.feed(sink, sockets.port(node.outputs, channel))


def wrap(tree: NodeTree, name: str, wrapped: Callable[[Shader, NodeSocket], Shader]) -> None:
    """Put a node around the shader of each output. That shader must be the node's first input."""
    for output in splicing.output_nodes(tree):
        surface = _below(sockets.find(output.inputs, "Surface"), name, lambda fed: fed.node.inputs[0])
        if fed := sockets.source(surface):
            made = splicing.add(tree, wrapped(emit.existing(Shader, fed), surface).node, name, output)
            sockets.feed(surface, made.outputs[0])


def _unsplice(tree: Any, mark: str) -> None:
    if not (nodes := splicing.marked(tree, mark)):
        return
    for inner in [n for n in tree.nodes if n.type == "GROUP" and n.node_tree and splicing.MARK not in n]:
        if not sockets.group_name(inner) and splicing.marked(inner.node_tree, mark):
            _unsplice(splicing.make_private(inner), mark)
            splicing.unthread(inner, mark)
            if (copy := splicing.share_again(inner)) and not copy.users:
                bpy.data.node_groups.remove(copy)
    for node in nodes:
        passed = {key_of(output.name) for output in node.outputs if output.name in node.inputs}
        if node.type in ("GROUP", "BUMP") and (channels := passed & CHANNELS["ShaderNodeBsdfPrincipled"].keys()):
            splicing.bypass(node, channels)
        else:
            splicing.step_aside(node)
    splicing.remove(tree, nodes)
    if not overlays_in(tree):
        for helper in (helpers := splicing.marked(tree, SHARED)):
            splicing.step_aside(helper)
        splicing.remove(tree, helpers)
