"""Copies the nodes of a material into a node group. Blender can do that only in an open editor."""

from collections.abc import Container

import bpy
from bpy.types import ColorRamp, CurveMapping, Node, NodeTree, bpy_struct

from .wiring import copy_mapping

# Of what all nodes have, the rest is either not to be set or of no account.
_COMMON = ("name", "label", "width", "height", "mute", "hide", "show_options", "use_custom_color", "color")


def _copy_ramp(ramp: ColorRamp, target: ColorRamp) -> None:
    target.elements.remove(target.elements[1])
    target.elements[0].position = ramp.elements[0].position
    for index, stop in enumerate(ramp.elements):
        (target.elements.new(stop.position) if index else target.elements[0]).color = stop.color


def _copy_settings(source: bpy_struct, target: bpy_struct, skip: Container[str] = ()) -> None:
    for prop in source.bl_rna.properties:  # pyright: ignore[reportAttributeAccessIssue]
        if (name := prop.identifier) in skip or name in ("rna_type", "paired_output", "active_item", "active_index"):
            continue
        value, own = getattr(source, name), getattr(target, name)
        if isinstance(value, CurveMapping):
            copy_mapping(value, own)
            own.black_level, own.white_level = value.black_level, value.white_level
        elif prop.type == "COLLECTION":
            if name.endswith("_items"):  # The sockets of a zone, a bundle or a switch.
                own.clear()
                for item in value:
                    own.new(*(getattr(item, each.identifier) for each in _arguments(own)))
        elif prop.type == "POINTER" and prop.is_readonly:
            if isinstance(value, ColorRamp):
                _copy_ramp(value, own)
            if value is not None and not isinstance(value, bpy.types.ID | Node):
                _copy_settings(value, own)
        elif not prop.is_readonly and own != value:
            setattr(target, name, value)


def _arguments(items: bpy_struct) -> list[bpy.types.Property]:
    return [each for each in items.bl_rna.functions["new"].parameters if not each.is_output]  # pyright: ignore[reportAttributeAccessIssue]


def _copy_animation(source: NodeTree, target: NodeTree) -> None:
    """Nodes keep their names, so the same curves fit."""
    if not (animation := source.animation_data):
        return
    own = target.animation_data_create()
    if animation.action:
        own.action = animation.action
        own.action_slot = animation.action_slot
    for driver in animation.drivers:
        for variable in own.drivers.from_existing(src_driver=driver).driver.variables:
            for aim in (aim for aim in variable.targets if aim.id == source):
                aim.id = target


def copy_nodes(source: NodeTree, target: NodeTree) -> dict[Node, Node]:
    """Fill an empty tree with the nodes, links and animation of another. Returns the copy of each node.

    Links to a group's own inputs and outputs are left out.
    """
    common = set(Node.bl_rna.properties.keys()) - set(_COMMON)  # pyright: ignore[reportAttributeAccessIssue]
    copies = {node: target.nodes.new(node.bl_idname) for node in source.nodes}
    for index, copy in enumerate(copies.values()):
        copy.name, copy.select = f"scaena {index}", False  # So that no name is taken when its owner asks for it.
    for node, copy in copies.items():
        if end := getattr(node, "paired_output", None):
            copy.pair_with_output(copies[end])  # pyright: ignore[reportAttributeAccessIssue]
        _copy_settings(node, copy, common)
        for key, value in node.items():
            copy[key] = value
        copy.parent = node.parent and copies[node.parent]
    twins = {}
    for node, copy in copies.items():
        copy.location_absolute = node.location_absolute
        if node.type not in ("GROUP_INPUT", "GROUP_OUTPUT"):
            twins |= zip((*node.inputs, *node.outputs), (*copy.inputs, *copy.outputs), strict=False)
    for link in (link for link in source.links if link.from_socket in twins and link.to_socket in twins):
        target.links.new(twins[link.from_socket], twins[link.to_socket]).is_muted = link.is_muted
    # The values come last, since a menu has no items until it is linked.
    for socket, twin in twins.items():
        is_held = not socket.is_output or socket.node.type in ("VALUE", "RGB", "NORMAL")
        if is_held and (value := getattr(socket, "default_value", "")) not in ("", None):
            twin.default_value = value
    _copy_animation(source, target)
    return copies
