"""Builds and reads the top tree of a compositor, where one of our groups sits between a source and the output."""

from typing import Any

import bpy

from .compositing import TREE
from .sockets import assign, feed, find, source

_STEP = 300


def _output(tree: Any) -> Any:
    """The input that a compositor tree ends in, or None."""
    end = next((node for node in tree.nodes if node.type == "GROUP_OUTPUT" and node.is_active_output), None)
    return end.inputs[0] if end and end.inputs[0].type != "CUSTOM" else None


def _add(tree: Any, kind: str, column: int, inner: Any = None) -> Any:
    node = tree.nodes.new(kind)
    node.location, node.select = (column * _STEP, 0), False
    if inner:
        node.node_tree, node.width = inner, _STEP - 60
    return node


def host(name: str, ours: Any, scene: Any = None, ahead: Any = None) -> Any:
    """A new top tree around the group `ours`.

    It is fed by the tree `ahead` if that gives a picture, else by the render of `scene`, else by its own input.
    """
    tree: Any = bpy.data.node_groups.new(name, TREE)
    tree.interface.new_socket("Image", in_out="OUTPUT", socket_type="NodeSocketColor")
    start = _add(tree, "CompositorNodeGroup", -1, ahead) if ahead else None
    if not (start and _output(ahead) and source(_output(ahead))):
        if start:
            start.location.y = _STEP  # It may still write files or feed a viewer.
        if scene:
            start = _add(tree, "CompositorNodeRLayers", -1)
            start.scene = scene
        else:
            tree.interface.new_socket("Image", in_out="INPUT", socket_type="NodeSocketColor")
            start = _add(tree, "NodeGroupInput", -1)
    middle = _add(tree, "CompositorNodeGroup", 0, ours)
    feed(middle.inputs[0], start.outputs[0])
    feed(_add(tree, "NodeGroupOutput", 1).inputs[0], middle.outputs[0])
    return tree


def take_out(node: Any) -> None:
    """Delete a node, and join what fed its first input to what read it."""
    before = source(node.inputs[0]) if node.inputs else None
    for reader in [link.to_socket for output in node.outputs for link in output.links]:
        feed(reader, before)
    node.id_data.nodes.remove(node)


def outline(tree: Any) -> str:
    """A tree's nodes and links, to tell later whether someone has changed them."""
    nodes = [(n.name, n.mute, getattr(getattr(n, "scene", None), "name", "") and n.layer) for n in tree.nodes]
    links = [(k.from_node.name, k.from_socket.identifier, k.to_node.name, k.to_socket.identifier) for k in tree.links]
    return repr((sorted(nodes), sorted(links)))


def copy_curves(mapping: Any, tree: Any) -> None:
    """Give the RGB Curves node of a tree the shape of `mapping`."""
    node = next(node for node in tree.nodes if node.bl_idname == "CompositorNodeCurveRGB")
    for level in ("Black Level", "White Level"):
        assign(find(node.inputs, level), getattr(mapping, level.lower().replace(" ", "_")))
    for name in ("tone", "extend", "use_clip", "clip_min_x", "clip_min_y", "clip_max_x", "clip_max_y"):
        setattr(node.mapping, name, getattr(mapping, name))
    for original, copy in zip(mapping.curves, node.mapping.curves, strict=True):
        for _ in original.points[2:]:
            copy.points.new(0.5, 0.5)
        for point, twin in zip(original.points, copy.points, strict=True):
            twin.location, twin.handle_type = point.location, point.handle_type
    node.mapping.update()


def view_node(tree: Any) -> Any:
    """The node that applies a view transform, or None."""
    nodes = (node for node in tree.nodes if node.bl_idname == "CompositorNodeConvertToDisplay")
    return next((node for node in nodes if not find(node.inputs, "Invert").default_value), None)
