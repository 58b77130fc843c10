"""The Attribute nodes that read what was measured from curves. Each remembers its curves, by channel."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple
from zlib import crc32

from bpy.types import Node, NodeTree, Object

from ...graph import shading
from . import splicing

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


def readings(tree: NodeTree) -> Iterator[Reading]:
    """Of a material's top tree and of its layers."""
    for node in tree.nodes:
        if node.type == "ATTRIBUTE" and KEY in node:
            for channel, curve in curves_of(node).items():
                yield Reading(node[KEY]["measure"], node.attribute_name, channel, curve)  # pyright: ignore[reportAttributeAccessIssue]
        elif node.type == "GROUP" and splicing.LAYER in node and (inner := getattr(node, "node_tree", None)):
            yield from readings(inner)
