"""Geometry-node modifiers made from our groups."""

from typing import Any, cast

import bpy

from ..nodes.graph import Color, Group, emit, sockets, title
from . import working_colors


def find(ob: Any, group: Group) -> Any:
    """The object's modifier that runs `group`, or None."""
    trees = ((modifier, modifier.node_group) for modifier in ob.modifiers if modifier.type == "NODES")
    return next((m for m, tree in trees if tree and tree.get(sockets.TAG, {}).get("group") == group.name), None)


def carrier(modifier: bpy.types.Modifier) -> bpy.types.Object:
    return cast("bpy.types.Object", modifier.id_data)


def is_empty(modifier: Any) -> bool:
    """Whether this is a modifier of ours whose group the user has deleted."""
    return modifier.type == "NODES" and not modifier.node_group and modifier.name.startswith("Scaena ")


def ensure(ob: Any, group: Group) -> Any:
    """The object's modifier that runs `group`, added at the end of its stack if it has none."""
    if not (modifier := find(ob, group)):
        if any(port.value_type is Color for port in group.inputs):
            working_colors.catch_up()  # First, since the new modifier starts with defaults that Blender has converted.
        modifier = ob.modifiers.new(f"Scaena {group.name}", "NODES")
        modifier.node_group = emit.ensure(group)
    return modifier


def remove(ob: Any, group: Group) -> None:
    if modifier := find(ob, group):
        tree = modifier.node_group
        ob.modifiers.remove(modifier)
        emit.discard_unused([tree])


def setting(modifier: Any, name: str) -> Any:
    """One input of a modifier, whose `value` can be set, drawn and keyframed."""
    items = modifier.node_group.interface.items_tree
    socket = next(i for i in items if i.item_type == "SOCKET" and i.in_out == "INPUT" and i.name == title(name))
    return getattr(modifier.properties.inputs, socket.identifier)
