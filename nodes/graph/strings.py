"""Geometry nodes that read text."""

from .values import Boolean, Geometry, Integer, Scalar, String, node


def length_of(text: String) -> Integer:
    return node("FunctionNodeStringLength", {"String": text}).out(Integer)


def character(text: String, place: Scalar) -> String:
    return node("FunctionNodeSliceString", {"String": text, "Position": place, "Length": 1}).out(String)


def found_in(text: str, wanted: String) -> tuple[Boolean, Integer]:
    """Whether `wanted` is there, and where it first is."""
    found = node("FunctionNodeFindInString", {"String": text, "Search": wanted})
    return found.out(Boolean, "Count"), found.out(Integer, "First Found")


def outlines(text: String) -> Geometry:
    """An instance of closed curves for each letter, in Blender's own font."""
    return node("GeometryNodeStringToCurves", {"String": text}).out(Geometry)
