"""Reads one of Blender's node groups back into a description, with any edits that the user has made to it."""

from typing import Any

from . import sockets, working_space
from .groups import GROUP, GROUP_OUTPUT, Group, Port, key_of
from .values import Color, Float, Node, Value, Vector

_VALUE_TYPES: dict[str, type[Value]] = {"VECTOR": Vector, "RGBA": Color}


def _plain(socket: Any) -> Any:
    value = sockets.plain(socket) if hasattr(socket, "default_value") else None
    return value[:3] if isinstance(value, tuple) else value


def _settings(real: Any) -> dict[str, Any]:
    common = real.bl_rna.base.properties
    own = (p for p in real.bl_rna.properties if p.identifier not in common and p.type in ("ENUM", "BOOLEAN", "STRING"))
    settings = {p.identifier: getattr(real, p.identifier) for p in own}
    if real.type == "VALTORGB":
        ramp = real.color_ramp
        stops = tuple((stop.position, working_space.to_rec709(stop.color)) for stop in ramp.elements)
        settings["color_ramp"] = (ramp.interpolation, stops)
    elif real.type in ("VALUE", "RGB"):
        settings["value"] = _plain(real.outputs[0])
    return settings | {"title": real.bl_label}


def read_group(tree: Any, known: dict[Any, Group] | None = None) -> Group:
    """Every input is given, by identifier: as a constant, or as a value of its source socket's type."""
    known = {} if known is None else known
    if tree in known:
        return known[tree]
    described: dict[Any, Node] = {}

    def given(socket: Any) -> Any:
        if (fed := sockets.origin(socket)) is None:
            return _plain(socket)
        by_index = fed.node.type in ("GROUP", "GROUP_INPUT")
        key = list(fed.node.outputs).index(fed) if by_index else fed.identifier
        return describe(fed.node).out(_VALUE_TYPES.get(fed.type, Float), key)

    def describe(real: Any) -> Node:
        if real not in described:
            if real.type == "GROUP" and real.node_tree:
                kind, settings = GROUP, {"node_tree": read_group(real.node_tree, known)}
                inputs: dict[Any, Any] = {index: given(socket) for index, socket in enumerate(real.inputs)}
            else:
                kind, settings = real.bl_idname, {} if real.type == "GROUP_INPUT" else _settings(real)
                inputs = {socket.identifier: given(socket) for socket in real.inputs if socket.enabled}
            described[real] = Node(kind, inputs, settings, real.label, real.parent.label if real.parent else "")
        return described[real]

    def ports(side: str) -> tuple[Port, ...]:
        items = (item for item in tree.interface.items_tree if item.item_type == "SOCKET" and item.in_out == side)
        kinds = {kind.socket_type: kind for kind in (Vector, Color)}
        return tuple(Port(key_of(item.name), kinds.get(item.socket_type, Float)) for item in items)

    name = tree[sockets.TAG]["group"] if sockets.TAG in tree else tree.name
    group = known[tree] = Group(name, ports("INPUT"), lambda _: {}, description=tree.description)
    end = next((node for node in tree.nodes if node.type == "GROUP_OUTPUT" and node.is_active_output), None)
    # Nodes come in the order of their making, which keeps those of a frame together.
    live = {node for node in tree.nodes if not node.mute and node.type not in ("FRAME", "REROUTE", "GROUP_OUTPUT")}
    for real in (node for node in tree.nodes if node in live):
        describe(real)
    group.outputs = ports("OUTPUT")
    group.root = Node(GROUP_OUTPUT, {i: given(end.inputs[i]) for i in range(len(group.outputs))} if end else {}, {})
    return group
