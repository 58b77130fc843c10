"""Builds and reads the top tree of a compositor, where one of our groups sits between a source and the output."""

from typing import Any

import bpy

from ...graph.compositing import TREE
from .sockets import feed, find, source

_STEP = 300


def _output(tree: Any) -> Any:
    """The input that a compositor tree ends in, or None."""
    end = next((node for node in tree.nodes if node.type == "GROUP_OUTPUT" and node.is_active_output), None)
    return end.inputs[0] if end and end.inputs[0].type != "CUSTOM" else None


def _add(tree: Any, kind: str, x: float, y: float, inner: Any = None) -> Any:
    node = tree.nodes.new(kind)
    node.location, node.select = (x, y), False
    if inner:
        node.node_tree, node.width = inner, _STEP - 60
    return node


def render_layers(tree: bpy.types.NodeTree, scene: bpy.types.Scene) -> Any:
    """A new node that reads a scene's first view layer that renders.

    Blender counts such a node twice as a user of the current scene, and takes back only one. A stand-in bears that.
    """
    context: Any = bpy.context
    stand_in = bpy.data.scenes.new("Scaena Stand-in")
    with context.temp_override(scene=stand_in):
        node = _add(tree, "CompositorNodeRLayers", -_STEP, 0)
    node.scene = scene
    node.layer = next((layer for layer in scene.view_layers if layer.use), scene.view_layers[0]).name
    bpy.data.scenes.remove(stand_in)
    return node


def gives_picture(tree: bpy.types.NodeTree) -> bool:
    return bool(_output(tree) and source(_output(tree)))


def host(name: str, ours: Any, scene: bpy.types.Scene | None = None, beside: Any = None) -> Any:
    """A new top tree around the group `ours`, fed by the render of `scene`, or else by its own input.

    The tree `beside` runs too, for the files that it writes.
    """
    tree: Any = bpy.data.node_groups.new(name, TREE)
    tree.interface.new_socket("Image", in_out="OUTPUT", socket_type="NodeSocketColor")
    if scene:
        start = render_layers(tree, scene)
    else:
        tree.interface.new_socket("Image", in_out="INPUT", socket_type="NodeSocketColor")
        start = _add(tree, "NodeGroupInput", -_STEP, 0)
    if beside:
        _add(tree, "CompositorNodeGroup", -_STEP, _STEP, beside)
    feed(_add(tree, "NodeGroupOutput", _STEP, 0).inputs[0], start.outputs[0])
    put_last(tree, ours).location = (0, 0)
    return tree


def put_last(tree: Any, ours: Any) -> Any:
    """Put the group `ours` just ahead of a tree's output. It is drawn below that, so no other node has to move."""
    end = _output(tree)
    x, y = end.node.location_absolute
    node = _add(tree, "CompositorNodeGroup", x, y - _STEP / 2, ours)
    feed(node.inputs[0], source(end))
    feed(end, node.outputs[0])
    return node


def take_out(node: Any) -> None:
    """Delete a node, and join what fed its first input to what read it."""
    before = source(node.inputs[0]) if node.inputs else None
    for reader in [link.to_socket for output in node.outputs for link in output.links]:
        feed(reader, before)
    node.id_data.nodes.remove(node)


def outline(tree: Any) -> str:
    """A tree's nodes and links, to tell later whether someone has changed them."""
    nodes = [node.name for node in tree.nodes]
    links = [(k.from_node.name, k.from_socket.identifier, k.to_node.name, k.to_socket.identifier) for k in tree.links]
    return repr((sorted(nodes), sorted(links)))


def curves_node(tree: bpy.types.NodeTree) -> Any:
    """A tree's RGB Curves node, or None."""
    return next((node for node in tree.nodes if node.bl_idname == "CompositorNodeCurveRGB"), None)


def copy_curves(mapping: bpy.types.CurveMapping, tree: bpy.types.NodeTree) -> None:
    """Give the RGB Curves node of a tree the shape of `mapping`."""
    node = curves_node(tree)
    for level in ("Black Level", "White Level"):
        feed(find(node.inputs, level), getattr(mapping, level.lower().replace(" ", "_")))
    copy_mapping(mapping, node.mapping)


def copy_mapping(mapping: bpy.types.CurveMapping, target: bpy.types.CurveMapping) -> None:
    """Copy the shape of curves, without their black and white levels."""
    for name in ("tone", "extend", "use_clip", "clip_min_x", "clip_min_y", "clip_max_x", "clip_max_y"):
        setattr(target, name, getattr(mapping, name))
    for original, copy in zip(mapping.curves, target.curves, strict=True):
        while len(copy.points) > 2:
            copy.points.remove(copy.points[1])
        for _ in original.points[2:]:
            copy.points.new(0.5, 0.5)
        for point, twin in zip(original.points, copy.points, strict=True):
            twin.location, twin.handle_type = point.location, point.handle_type
    target.update()


def view_node(tree: Any) -> Any:
    """The node that applies a view transform, or None."""
    nodes = (node for node in tree.nodes if node.bl_idname == "CompositorNodeConvertToDisplay")
    return next((node for node in nodes if not find(node.inputs, "Invert").default_value), None)
