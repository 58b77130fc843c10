"""Reads and rewires the nodes of an existing tree. Nodes are found by type and sockets by identifier, since names
follow the user's language."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

import bpy

from ...graph.groups import title
from . import working_space

TAG = "scaena"


def setting(modifier: Any, name: str) -> Any:
    """One input of a modifier, whose `value` can be set, drawn and keyframed."""
    items = modifier.node_group.interface.items_tree
    label = title(name)
    likely = chain(filter(None, [items.get(label)]), items)  # An output may have the same name.
    socket = next(i for i in likely if i.item_type == "SOCKET" and i.in_out == "INPUT" and i.name == label)
    return getattr(modifier.properties.inputs, socket.identifier)


def find(sockets: Any, key: str | int) -> Any:
    """The socket with this identifier or index. `Geometry#1` and `Geometry#2` are two links into one socket."""
    if isinstance(key, int):
        return sockets[key]
    key = key.partition("#")[0]
    if (socket := sockets.get(key)) and socket.identifier == key:  # It is quicker, but finds names too.
        return socket
    for socket in sockets:
        if socket.identifier == key:
            return socket
    raise KeyError(f"No socket {key!r} among {[socket.identifier for socket in sockets]}")


def port(sockets: Any, name: str) -> Any:
    """The socket of one of our groups for a parameter or result, or None. Blender does not translate these names."""
    return sockets.get(title(name))


def assign(socket: bpy.types.NodeSocket, value: Any) -> None:
    """Give an unlinked socket a constant. A colour is Linear Rec.709."""
    if socket.type == "RGBA" and not isinstance(value, int | float):
        value = (*working_space.from_rec709(value), *value[3:])
    _set(socket, value)


def plain(socket: bpy.types.NodeSocket) -> Any:
    """What `assign` takes to give an unlinked socket the value that it has."""
    return working_space.to_rec709(constant(socket)) if socket.type == "RGBA" else constant(socket)


def _set(socket: Any, value: Any) -> None:
    if socket.type in ("RGBA", "VECTOR"):
        parts = (value,) * 3 if isinstance(value, int | float) else tuple(value)
        value = (*parts, 1.0)[: len(socket.default_value)]
    elif socket.type == "BOOLEAN":
        value = bool(value)
    socket.default_value = value


def constant(socket: Any) -> Any:
    """An unlinked socket's numbers as the file holds them, so a colour is in the working space."""
    value = socket.default_value
    return tuple(value) if socket.type in ("RGBA", "VECTOR") else value


def source(socket: Any) -> Any:
    """The output that feeds an input, or None."""
    if not socket.is_linked:
        return None
    return next((link.from_socket for link in socket.links if not link.is_muted), None)


def readers(output: bpy.types.NodeSocket) -> list[bpy.types.NodeSocket]:
    """The inputs that an output feeds."""
    return [link.to_socket for link in output.links or () if link.to_socket]


def top_tree(material: bpy.types.Material) -> bpy.types.NodeTree:
    """Every surface material has one."""
    assert material.node_tree
    return material.node_tree


def origin(socket: bpy.types.NodeSocket) -> Any:
    """As `source`, looking through reroutes and muted nodes."""
    while (found := source(socket)) is not None:
        if found.node.type == "REROUTE":
            socket = found.node.inputs[0]
        elif found.node.mute:
            through = [link.from_socket for link in found.node.internal_links if link.to_socket == found]
            if not through:
                return None
            socket = through[0]
        else:
            break
    return found


def feed(socket: Any, value: Any) -> None:
    """Feed an input from an output, or give it a `constant`, whose numbers are not converted."""
    tree = socket.id_data
    if hasattr(value, "is_output"):
        tree.links.new(value, socket)
        return
    for link in socket.links if socket.is_linked else ():
        tree.links.remove(link)
    if value is not None and hasattr(socket, "default_value"):
        _set(socket, value)


def feeder(socket: bpy.types.NodeSocket) -> Any:
    """What `feed` needs to feed another input the same: an output or a constant."""
    return source(socket) or (constant(socket) if hasattr(socket, "default_value") else None)


def walk(tree: Any, seen: set[Any] | None = None) -> Iterator[Any]:
    """Every node of a tree and of the groups in it."""
    seen = set() if seen is None else seen
    for node in tree.nodes:
        yield node
        inner = getattr(node, "node_tree", None)
        if inner and inner not in seen:
            seen.add(inner)
            yield from walk(inner, seen)


def group_name(node: Any) -> str:
    """Which of our groups a node uses, or an empty string."""
    tree = getattr(node, "node_tree", None)
    return tree[TAG].get("group", "") if tree and TAG in tree else ""


def record_in(tree: bpy.types.NodeTree | None) -> str:
    """What a group of a pack's entry holds of that entry, or an empty string."""
    return tree[TAG].get("entry", "") if tree and TAG in tree else ""


def image_key(image: bpy.types.Image | None) -> str:
    """What a scan's map is known by, or an empty string."""
    return image[TAG].get("key", "") if image and TAG in image else ""


def using(tree: Any, name: str) -> Any:
    """The first node of a tree that uses our group `name`, or None."""
    return next((node for node in tree.nodes if node.type == "GROUP" and group_name(node) == name), None)
