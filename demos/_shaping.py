"""Smooth lines, tubes and closed blocks, for machines and street furniture."""

from collections.abc import Sequence
from itertools import pairwise
from math import cos, sin, tau
from typing import Any

from mathutils import Vector

from ..nodes.effects.shared.modelling import Point, Solid, corners

type Row = Sequence[float]


def between(a: Row, b: Row, part: float) -> Any:
    return tuple(p + (q - p) * part for p, q in zip(a, b, strict=True))


def rounded(rows: Sequence[Row], passes: int = 2, cut: float = 0.25) -> list[Any]:
    """A line with its corners cut off, in any number of dimensions. Its ends stay."""
    for _ in range(passes):
        rows = [rows[0], *(between(a, b, part) for a, b in pairwise(rows) for part in (cut, 1 - cut)), rows[-1]]
    return list(rows)


def divided(rows: Sequence[Row], pieces: int) -> list[Any]:
    return [*(between(a, b, i / pieces) for a, b in pairwise(rows) for i in range(pieces)), rows[-1]]


def circle(u: float, v: float, radius: float, sides: int = 20) -> list[tuple[float, float]]:
    """A closed line: it ends where it starts."""
    return [(u + radius * cos(tau * i / sides), v + radius * sin(tau * i / sides)) for i in range(sides + 1)]


def block(solid: Solid, low: Point, high: Point, chamfer: float = 0.0) -> None:
    """A box with an underside, which a low camera sees."""
    (west, east), (south, north), (bottom, top) = (sorted(pair) for pair in zip(low, high, strict=True))
    rect = west, south, east, north
    profile = [(-chamfer, bottom), (0, bottom + chamfer), (0, top - chamfer), (-chamfer, top)]
    solid.moulding(rect, profile if chamfer else profile[1:3])
    solid.face(corners((west + chamfer, south + chamfer, east - chamfer, north - chamfer), bottom)[::-1])


def tube(solid: Solid, path: Sequence[Row], radius: float, sides: int = 6) -> None:
    points: Any = [Vector(point) for point in path]
    rings, heading, turn = [], Vector((0, 0, 1)), Vector((0, 0, 1)).rotation_difference((0, 0, 1))
    for before, point, after in zip([points[0], *points], points, [*points[1:], points[-1]], strict=False):
        # Each ring is turned from the last, so the tube never twists.
        turn, heading = heading.rotation_difference(after - before) @ turn, after - before
        rings.append([point + turn @ Vector((u, v, 0)) for u, v in circle(0, 0, radius, sides)[1:]])
    solid.loft(rings)


def sagging(start: Row, end: Row, sag: float, pieces: int = 12) -> list[Point]:
    line = divided([start, end], pieces)
    return [(x, y, z - sag * (1 - (2 * i / pieces - 1) ** 2)) for i, (x, y, z) in enumerate(line)]


def wire(solid: Solid, start: Point, end: Point, sag: float, radius: float = 0.012) -> None:
    tube(solid, sagging(start, end, sag), radius, 4)
