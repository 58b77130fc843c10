"""The Attribute nodes that read what was measured from curves. Each remembers its curves, by channel."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, cast
from zlib import crc32

from bpy.types import Node, NodeSocket, NodeTree, Object

from ...graph import shading
from ...surface.definitions import Overlay
from . import sockets, splicing

KEY = "scaena_curves"
PATH, MARKING = "path", "marking"


class Reading(NamedTuple):
    """One curve that a material reads."""

    measure: str
    attribute: str
    channel: int
    curve: Object


def add_reader(tree: NodeTree, measure: str, mark: str | None, near: Node | None = None) -> Node:
    reader = splicing.add(tree, shading.attribute(measure), mark, near)
    reader[KEY], reader.label = {"format": 1, "measure": measure, "curves": {}}, measure.title()
    return reader


def curves_of(reader: Node) -> dict[int, Object]:
    """A curve that the user has deleted is left out."""
    return {int(channel): curve for channel, curve in reader[KEY]["curves"].items() if curve}


def follow(reader: Node, curves: Mapping[int, Object]) -> None:
    """The attribute is named after the curves, so that two materials on one mesh can follow different ones."""
    reader[KEY]["curves"] = {str(channel): curve for channel, curve in curves.items()}
    names = repr(sorted((channel, curve.name_full) for channel, curve in curves.items()))
    reader.attribute_name = f"scaena_{reader[KEY]['measure']}_{crc32(names.encode(errors='replace')):08x}"  # pyright: ignore[reportAttributeAccessIssue]


def reader_of(socket: NodeSocket | None) -> Node | None:
    """The reader that feeds an input, if any."""
    fed = socket and sockets.source(socket)
    return fed.node if fed and KEY in fed.node else None


def followed(holder: Node, overlay: Overlay) -> Object | None:
    """The curve along which an overlay runs. `holder` has its values."""
    reader = reader_of(sockets.port(holder.inputs, overlay.follows)) if overlay.follows else None
    return curves_of(reader).get(0) if reader else None


def lead(holder: Node, overlay: Overlay, curve: Object | None) -> None:
    """Make an overlay run along a curve, or lie everywhere again."""
    tree, socket = cast("NodeTree", holder.id_data), sockets.port(holder.inputs, overlay.follows)
    splicing.remove(tree, list(filter(None, [reader_of(socket)])))
    sockets.assign(sockets.port(holder.inputs, f"use_{overlay.follows}"), float(curve is not None))
    if curve:
        follow(reader := add_reader(tree, MARKING, overlay.name, holder), {0: curve})
        sockets.feed(socket, sockets.find(reader.outputs, "Vector"))


def readings(tree: NodeTree) -> Iterator[Reading]:
    """Of a material's top tree and of its layers."""
    for node in tree.nodes:
        if node.type == "ATTRIBUTE" and KEY in node:
            for channel, curve in curves_of(node).items():
                yield Reading(node[KEY]["measure"], node.attribute_name, channel, curve)  # pyright: ignore[reportAttributeAccessIssue]
        elif node.type == "GROUP" and splicing.LAYER in node and (inner := getattr(node, "node_tree", None)):
            yield from readings(inner)
