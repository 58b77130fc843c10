"""Fits one of our materials to a scene in which a metre is not one unit long."""

from typing import Any

import bpy

from ...graph import Vector
from ...surface.definitions import WRAP
from . import emit, sockets, splicing
from .assembly import group_node


def _feed(target: Any, socket: Any, value: Any) -> Any:
    made = splicing.add(target.id_data, value.node, None, target)
    sockets.feed(socket, sockets.find(made.outputs, value.socket))
    return made


def resize(material: bpy.types.Material, metre: float) -> None:
    """Make one of our materials suit a scene in which a metre is `metre` units long."""
    main = group_node(material)
    for name in ("position", "origin"):
        if fed := sockets.source(socket := sockets.port(main.inputs, name)):
            _feed(main, socket, emit.existing(Vector, fed) * (1 / metre))
    if (socket := sockets.port(main.inputs, WRAP)) and (fed := sockets.source(socket)):
        _feed(main, socket, emit.existing(Vector, fed) * (1 / metre, 1 / metre, 1.0))
    resize_relief(material, metre)


def _depths(material: bpy.types.Material) -> list[bpy.types.NodeSocket]:
    names = {"BUMP": "Distance", "DISPLACEMENT": "Scale"}
    return [sockets.find(each.inputs, names[each.type]) for each in material.node_tree.nodes if each.type in names]


def resize_relief(material: bpy.types.Material, metre: float) -> None:
    for socket in _depths(material):
        sockets.assign(socket, metre)


def relief_of(material: bpy.types.Material) -> float:
    """How long a metre of height is in one of our materials."""
    return next((sockets.plain(each) for each in _depths(material) if not each.is_linked), metre_of(material))


def resizers(material: bpy.types.Material) -> list[Any]:
    """The nodes that `resize` put into a material."""
    main = group_node(material)
    feeds = (sockets.source(sockets.port(main.inputs, name)) for name in ("position", "origin"))
    found = [fed.node for fed in feeds if fed and fed.node.type == "VECT_MATH" and fed.node.operation == "SCALE"]
    return [each for each in found if not sockets.find(each.inputs, "Scale").is_linked]


def metre_of(material: bpy.types.Material) -> float:
    """How long a metre is in one of our materials."""
    scale = sockets.find(found[0].inputs, "Scale").default_value if (found := resizers(material)) else 1.0
    return 1 / scale if scale > 0 else 1.0
