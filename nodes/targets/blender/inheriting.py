"""Lets a material that is made again keep the patterns of the release that first made it."""

import bpy
from bpy.types import Material, Node, NodeTree

from ...graph import title
from ...surface.definitions import material_names, overlay_names
from . import emit, sockets, splicing
from .isolation import isolated
from .reading import tree_of


def _version(tree: NodeTree | None) -> str:
    return tree[sockets.TAG].get("version", "") if tree else ""


def inherit_groups(material: Material, earlier: Material) -> None:
    """Give `material` the groups that `earlier` has for the same materials and overlays, with their values."""
    tree, theirs = sockets.top_tree(material), sockets.top_tree(earlier)
    if todays := {tree_of(node) for node, _ in _changed(tree, theirs)}:
        _inherit(tree, theirs)
        emit.discard_unused(list(filter(None, todays)))


def _changed(tree: NodeTree, earlier: NodeTree) -> list[tuple[Node, Node]]:
    """Each node of one of our groups that has another version in the earlier tree, with its node there."""
    theirs = {name: each for each in earlier.nodes if (name := sockets.group_name(each))}
    pairs = ((each, theirs.get(sockets.group_name(each))) for each in tree.nodes)
    return [(new, old) for new, old in pairs if old and _version(tree_of(new)) != _version(tree_of(old))]


def _is_pattern(node: Node) -> bool:
    return sockets.group_name(node) in map(title, (*material_names(), *overlay_names()))


def _inherit(tree: NodeTree, earlier: NodeTree) -> None:
    for node, old in _changed(tree, earlier):
        inner, theirs = tree_of(node), tree_of(old)
        if _is_pattern(node):
            _swap(tree, node, old)
        elif inner and theirs and (patterns := [each for each, _ in _changed(inner, theirs) if _is_pattern(each)]):
            node.node_tree = _crossed(inner, theirs)  # pyright: ignore[reportAttributeAccessIssue]
            for name in {socket.name for each in patterns for socket in each.inputs}:
                new, stored = node.inputs.get(name), old.inputs.get(name)
                if new and stored and not new.is_linked and not splicing.is_animated(stored):
                    sockets.feed(new, sockets.constant(stored))


def _crossed(tree: NodeTree, earlier: NodeTree) -> NodeTree:
    """Today's group, such as the glow of rooms, around the earlier one's patterns."""
    version = f"{_version(tree)}+{_version(earlier).rpartition('+')[2]}"
    ours = (each for each in bpy.data.node_groups if not each.library and sockets.TAG in each)
    if not (crossed := next((each for each in ours if _version(each) == version), None)):
        crossed = tree.copy()
        crossed[sockets.TAG]["version"] = version
        _inherit(crossed, earlier)
    return crossed


def _swap(tree: NodeTree, node: Node, old: Node) -> None:
    """Sockets are matched by name, since another version has them in other places."""
    readers = {output.name: sockets.readers(output) for output in node.outputs if output.is_linked}
    if not readers.keys() <= {output.name for output in old.outputs}:
        return
    feeds = {socket.name: sockets.source(socket) for socket in node.inputs}
    constants = {socket.name: sockets.constant(socket) for socket in node.inputs}
    constants |= {socket.name: sockets.constant(socket) for socket in old.inputs if not socket.is_linked}
    with isolated(tree):
        for socket in (*node.inputs, *(reader for each in readers.values() for reader in each)):
            sockets.feed(socket, None)
        node.node_tree = tree_of(old)  # pyright: ignore[reportAttributeAccessIssue]
        for socket in node.inputs:
            sockets.feed(socket, feeds.get(socket.name) or constants.get(socket.name))
        for name, each in readers.items():
            for reader in each:
                sockets.feed(reader, node.outputs[name])
