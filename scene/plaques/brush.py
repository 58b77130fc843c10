"""The strokes that our capitals are made of, as a sign writer's flat brush lays them. A capital is 100 high."""

from collections.abc import Sequence
from itertools import pairwise
from math import atan2, cos, degrees, dist, radians, sin, sqrt
from typing import NamedTuple

import numpy as np

from ..meshes import Array, unit
from .planar import bezier, cross, left_of

type Point = tuple[float, float]
type Knot = tuple[float, float, float, float]  # x, y, the stroke's width, and its heading in degrees.

STEPS = 14
WAIST = 0.09  # How much narrower a straight stroke is at its middle.
SERIF_BODY = 2.7  # Gives a serif some flesh, where a bare bracket would end in a hair.
CUP = 0.55  # The hollow under a full serif.


class End(NamedTuple):
    """How a stroke ends: cut off along a line at `angle`, with serifs that reach `back` and `forth` along that line."""

    angle: float
    back: float = 0.0
    forth: float = 0.0
    bracket: float = 17.0


def _toward(angle: float) -> Array:
    return np.array([cos(radians(angle)), sin(radians(angle))])


def _handle(leaving: float, arriving: float) -> float:
    """John Hobby's length for a Bézier handle, as a share of the chord, which gives the roundest curve."""
    a, b = leaving, arriving
    bulge = 2 + sqrt(2) * (sin(a) - sin(b) / 16) * (sin(b) - sin(a) / 16) * (cos(a) - cos(b))
    return bulge / (3 + 1.854 * cos(a) + 1.146 * cos(b))


def _edges(knots: Sequence[Knot]) -> tuple[Array, Array]:
    """The left and right edges of a stroke through the knots."""
    spans = [dist(a[:2], b[:2]) for a, b in pairwise(knots)]
    rates = [(b[2] - a[2]) / span for (a, b), span in zip(pairwise(knots), spans, strict=True)]
    # The harmonic mean, so that a stroke is never wider or narrower than its knots say.
    swell = [rates[0], *(2 * a * b / (a + b) if a * b > 0 else 0.0 for a, b in pairwise(rates)), rates[-1]]
    curves = []
    for index, (a, b) in enumerate(pairwise(knots)):
        span, chord = spans[index], atan2(b[1] - a[1], b[0] - a[0])
        leave, arrive = radians(a[3]), radians(b[3])
        out, back = span * _handle(leave - chord, chord - arrive), span * _handle(chord - arrive, leave - chord)
        second = (a[0] + out * cos(leave), a[1] + out * sin(leave), a[2] + swell[index] * span / 3)
        third = (b[0] - back * cos(arrive), b[1] - back * sin(arrive), b[2] - swell[index + 1] * span / 3)
        curves.append((a[:3], second, third, b[:3]))
    spine = np.vstack([bezier(curves, STEPS), knots[-1][:3]])
    heading = np.vstack([_toward(knots[0][3]), unit(spine[2:, :2] - spine[:-2, :2]), _toward(knots[-1][3])])
    half = left_of(heading) * spine[:, 2:] / 2
    return spine[:, :2] + half, spine[:, :2] - half


def _finish(edge: Array, other: Array, centre: Array, end: End) -> Array:
    """One edge of a stroke, carried to the cut through `centre`, and out along it to the tip of its serif."""
    along = _toward(end.angle)
    outward = left_of(along) * np.sign(cross(along, edge[-1] + other[-1] - edge[-2] - other[-2]))
    short = (centre - edge) @ outward
    last = np.flatnonzero(short[:-1] > 0)[-1]
    corner = edge[last] + (edge[last + 1] - edge[last]) * short[last] / (short[last] - short[last + 1])
    edge = np.vstack([edge[: last + 1], corner])
    reach = end.forth if (corner - centre) @ along > 0 else -end.back
    if not reach:
        return edge
    remaining = np.linalg.norm(edge - corner, axis=1)
    root = max(np.flatnonzero(remaining >= min(end.bracket, remaining.max()))[-1], 1)
    heading = unit(edge[root] - edge[root - 1])
    tip = corner + along * reach
    knee = corner - unit(corner - edge[root]) * min(SERIF_BODY, abs(reach) * 0.6)
    bracket = (edge[root], edge[root] + heading * remaining[root] * 0.62, tip + (knee - tip) * 0.8, tip)
    return np.vstack([edge[:root], bezier([bracket], STEPS), tip])


def _outline(left: Array, right: Array, start: End | None, end: End | None, cuts: Sequence[Array] | Array) -> Array:
    caps = []
    for finish, centre in ((end, cuts[1]), (start, cuts[0])):
        cap = np.empty((0, 2))
        if finish:
            left, right = _finish(left, right, centre, finish), _finish(right, left, centre, finish)
            if finish.back and finish.forth:
                across = left[-1] - right[-1]
                hollow = left_of(unit(across)) * CUP * min(1.0, float(np.linalg.norm(across)) / 25) * 4 / 3
                cap = bezier(
                    [(right[-1], right[-1] + across / 3 + hollow, left[-1] - across / 3 + hollow, left[-1])], 6
                )
        caps.append(cap[1:])
        left, right = right[::-1], left[::-1]
    return np.vstack([right, caps[0], left[::-1], caps[1]])


def sweep(*knots: Knot, start: End | None = None, end: End | None = None) -> Array:
    """A curved stroke that swells and thins."""
    return _outline(*_edges(knots), start, end, (np.array(knots[0][:2]), np.array(knots[-1][:2])))


def _heading(a: Point | Array, b: Point | Array) -> float:
    return degrees(atan2(b[1] - a[1], b[0] - a[0]))


def line(a: Point, b: Point, width: float, start: End | None = None, end: End | None = None) -> Array:
    """A straight stroke, a little waisted."""
    heading = _heading(a, b)
    middle = ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2, width * (1 - WAIST), heading)
    return sweep((*a, width, heading), middle, (*b, width, heading), start=start, end=end)


def zigzag(points: Sequence[Point], widths: Sequence[float], start: End | None, end: End | None) -> list[Array]:
    """Straight strokes that meet in sharp points, as in A, M, N and V. The inner `points` are the very tips."""
    tips = np.array(points, float)
    spine = tips.copy()
    for _ in range(4):  # Moving a joint turns its strokes, which moves their tip.
        headings = unit(np.diff(spine, axis=0))
        for i in range(1, len(tips) - 1):
            a, b = headings[i - 1], headings[i]
            spine[i] = tips[i] - (a * widths[i] - b * widths[i - 1]) / (2 * abs(cross(a, b)))
    angles = [_heading(a, b) for a, b in pairwise(spine)]
    strokes = []
    for i, (angle, width) in enumerate(zip(angles, widths, strict=True)):
        edges = _edges([(*spine[i], width, angle), (*spine[i + 1], width, angle)])
        first = End(angles[i - 1]) if i else start
        last = End(angles[i + 1]) if i + 1 < len(angles) else end
        strokes.append(_outline(*edges, first, last, tips[i : i + 2]))
    return strokes


def oval(x: float, y: float, across: float, up: float, tilt: float = 0.0) -> Array:
    """An ellipse with these radii, turned anticlockwise by `tilt`."""
    turn = np.linspace(0, 2 * np.pi, 96, endpoint=False)[:, None]
    return (x, y) + np.cos(turn) * across * _toward(tilt) + np.sin(turn) * up * _toward(tilt + 90)


def ring(x: float, y: float, across: float, up: float, thick: float, thin: float) -> list[Array]:
    """An O. Its counter leans back, as the brush is held at a slant."""
    return [oval(x, y, across, up), oval(x, y, across - thick, up - thin, 9.0 if across > 35 else 3.0)[::-1]]


def point(x: float, y: float, size: float, turn: float = 0.0, corners: int = 3) -> Array:
    """A stop as a chisel makes it: a triangle or a lozenge with hollow sides."""
    tips = [_toward(turn + 360 * i / corners) * size for i in range(corners + 1)]
    sides = [(a, (2 * a + b) * 0.29, (a + 2 * b) * 0.29, b) for a, b in pairwise(tips)]
    return bezier(sides, 6) + (x, y)


def turned(strokes: Sequence[Array], x: float, y: float) -> list[Array]:
    """The strokes, turned upside down about a point."""
    return [(2 * x, 2 * y) - stroke for stroke in strokes]


def mirrored(strokes: Sequence[Array]) -> list[Array]:
    return [stroke[::-1] * (-1, 1) for stroke in strokes]


def moved(strokes: Sequence[Array], x: float, y: float = 0.0) -> list[Array]:
    return [stroke + (x, y) for stroke in strokes]
