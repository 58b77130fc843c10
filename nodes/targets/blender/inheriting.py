"""Lets a material that is made again keep the patterns of the release that first made it."""

from bpy.types import Material, Node, NodeTree

from ...graph import title
from ...surface.definitions import material_names, overlay_names
from . import sockets
from .isolation import isolated
from .reading import tree_of


def _version(node: Node) -> str:
    return tree[sockets.TAG].get("version", "") if (tree := tree_of(node)) else ""


def inherit_groups(material: Material, earlier: Material) -> None:
    """Give `material` the groups that `earlier` has for the same materials and overlays, with their values."""
    tree, patterns = sockets.top_tree(material), set(map(title, (*material_names(), *overlay_names())))
    theirs = {name: each for each in sockets.top_tree(earlier).nodes if (name := sockets.group_name(each)) in patterns}
    for node in tree.nodes if theirs else ():
        if (old := theirs.get(sockets.group_name(node))) and _version(old) != _version(node):
            _swap(tree, node, old)


def _swap(tree: NodeTree, node: Node, old: Node) -> None:
    """Sockets are matched by name, since another version has them in other places."""
    readers = {output.name: sockets.readers(output) for output in node.outputs if output.is_linked}
    if not readers.keys() <= {output.name for output in old.outputs}:
        return
    feeds = {socket.name: sockets.source(socket) for socket in node.inputs}
    with isolated(tree):
        for socket in (*node.inputs, *(reader for each in readers.values() for reader in each)):
            sockets.feed(socket, None)
        node.node_tree = tree_of(old)  # pyright: ignore[reportAttributeAccessIssue]
        for socket, stored in zip(node.inputs, old.inputs, strict=True):
            sockets.feed(socket, feeds.get(socket.name) or sockets.constant(stored))
        for name, each in readers.items():
            for reader in each:
                sockets.feed(reader, node.outputs[name])
