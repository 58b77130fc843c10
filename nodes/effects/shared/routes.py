"""The lines that a generator follows, and even places along them.

    line = route(host)                # Poly curves in the world, with the note `corner`.
    stops = stations(line, spacing)   # Poly curves with a point at each corner, and even steps between corners.
    spans = bays(stops)               # A point for each stretch from one station to the next.

A station has these notes, and a bay those of the station at which it starts:

    corner           1 at a corner or an open end
    end              -1 at the start of an open curve, 1 at its end, and otherwise 0
    heading          the level direction to the next station, or at an end from the last
    left, next_left  the mitre here and at the next station: a step along it is a metre to the left of both bays
    metres, length   how far along the route it lies, and how far on the next one does
    curve            the number of its curve in the route
    total, closed    that curve's length, and 1 if it is a loop
"""

from collections.abc import Mapping
from typing import cast

import bpy
import numpy as np
from numpy.typing import NDArray

from ....core.errors import ScaenaError
from ...graph import (
    Float,
    Geometry,
    Scalar,
    Vector,
    cross,
    distance,
    dot,
    floor,
    group,
    math,
    maximum,
    minimum,
    mix,
    norm,
    normalize,
    vec,
)
from ...graph.geometry import LEVEL, TREE, UP, index, joined, own_matrix, position, transformed
from ...graph.instancing import curves_of, duplicated, placed
from ...graph.meshes import (
    along,
    curve_length,
    curve_points,
    edge_curves,
    faces_per_edge,
    is_cyclic,
    kept,
    mesh_of,
    metres_along,
    next_on_curve,
    on_domain,
    sampled,
    spline_length,
    swept,
    threaded,
    unless,
    welded,
    with_resolution,
    without,
)
from ...graph.modelling import around, captured, extent, nearest_index, total
from .houses.masses import flat
from .solid import is_plain, note, noted, world_axes

ON = ("CURVE", "MESH")
LONGEST = 2_000  # Metres of route on one object.
SHARP, SLIGHT = 0.5, 0.07  # Turns, in radians.


def _knots(ob: bpy.types.Object) -> NDArray[np.float64]:
    """The control points of a curve object, or the ends of a mesh's loose edges."""
    if isinstance(data := ob.data, bpy.types.Curve):
        lines = (spline.bezier_points or spline.points for spline in data.splines)
        return np.array([point.co[:3] for line in lines if len(line) > 1 for point in line]).reshape(-1, 3)
    mesh = cast("bpy.types.Mesh", data)
    return np.array([mesh.vertices[end].co for edge in mesh.edges if edge.is_loose for end in edge.key]).reshape(-1, 3)


def has_route(ob: bpy.types.Object) -> bool:
    """Whether an object has a curve or loose edges that are more than a hand across, seen from above."""
    points = (_knots(ob) @ world_axes(ob).T)[:, :2]
    return bool(len(points) and np.ptp(points, axis=0).max() > 0.2)


def suits_route(ob: bpy.types.Object, values: Mapping[str, object]) -> Mapping[str, object]:
    """The `suit` of an effect that follows a route."""
    if is_plain(ob) and not has_route(ob):
        raise ScaenaError(
            f"{ob.name!r} has no line to follow: use a curve, or edges without faces, at least 0.2 m across"
        )
    return values


def curve_number() -> Float:
    return on_domain(index() * 1.0, "CURVE")


def _is_first() -> Float:
    return metres_along() < 1e-6


def _has_next() -> Float:
    return next_on_curve(position())[1] * 1.0


@group("Route Corners", TREE)
def cornered(curves: Geometry) -> Geometry:
    """Notes the corners of poly curves. A slight turn is one if it stands alone, or lies between long straights."""
    back, ahead = position() - around(position(), -1), around(position(), 1) - position()
    is_end = maximum(_is_first() * (1 - is_cyclic()), 1 - _has_next())
    curves, turn = captured(curves, "POINT", math("ARCCOSINE", dot(normalize(back), normalize(ahead))) * (1 - is_end))
    stands_out = (turn > maximum(around(turn, -1), around(turn, 1)) * 4.0) + (minimum(norm(back), norm(ahead)) > 1.5)
    return noted(curves, corner=is_end + (turn > SHARP) + (turn > SLIGHT) * stands_out > 0.5)


def limited(curves: Geometry) -> Geometry:
    return unless(curve_length(curves) > LONGEST, f"The line is longer than {LONGEST:,} m", curves)


@group("Route", TREE)
def route(host: Geometry) -> Geometry:
    """The object's curves and loose edges, as poly curves in the world. They part where three or more meet."""
    loose = without(without(kept(mesh_of(host), faces_per_edge() < 0.5, "EDGE"), "*"), "UV*", prefix="")
    edges = transformed(joined(loose, swept(with_resolution(curves_of(host), 24))), own_matrix())
    return cornered(limited(edge_curves(welded(edges, 0.002), 1)))


def on_route(line: Geometry, metres: Scalar) -> Vector:
    """For a station or a bay: the point so far on from it."""
    reached, loop = note("metres", Float) + metres, note("total", Float) * note("closed", Float)
    return along(line, reached - loop * (reached > loop), note("curve", Float))[0]


@group("Station Mitres", TREE)
def _mitred(stops: Geometry) -> Geometry:
    end = 1 - _has_next() - _is_first() * (1 - is_cyclic())
    back, ahead = flat(position() - around(position(), -1)), flat(around(position(), 1) - position())
    back, ahead = mix(back, ahead, -end), mix(ahead, back, end)
    mean = (back + ahead) * 0.5
    stops = noted(stops, end=end, heading=ahead, left=cross(UP, mean) / maximum(dot(mean, mean), 0.15))
    return noted(stops, next_left=around(note("left", Vector), 1))


@group("Stations", TREE)
def stations(line: Geometry, spacing: Scalar) -> Geometry:
    """A point at each corner, and between corners as many as come nearest to `spacing`, which may be a field."""
    corner, metres, whole, closed = (note(name, Float) for name in ("corner", "metres", "total", "closed"))
    knots = noted(line, metres=metres_along(), total=spline_length(), closed=is_cyclic() * 1.0, curve=curve_number())
    knots, spacing = captured(knots, "POINT", spacing * 1.0)
    knots = kept(knots, corner + _is_first() * (total(corner, curve_number()) < 0.5))
    leg = around(metres, 1) - metres
    leg = (leg + whole * (leg < 1e-6)) * _has_next()
    # A loop with no corner needs three stations to enclose anything.
    count = maximum(math("ROUND", leg / spacing), closed * (leg > whole - 1e-3) * 2.0 + 1.0)
    knots, count = captured(noted(knots, length=leg / count), "POINT", count)
    stops, step = duplicated(curve_points(knots), count)
    stops = noted(stops, metres=metres + note("length", Float) * step, corner=corner * (step < 0.5))
    return _mitred(threaded(placed(stops, on_route(line, 0.0)), note("curve", Float), closed))


@group("Bays", TREE)
def bays(stops: Geometry) -> Geometry:
    """Those that are upright are left out. The note `next_corner` tells whether a bay ends at a corner."""
    stops, run = captured(stops, "POINT", distance(around(position(), 1) * LEVEL, position() * LEVEL) * _has_next())
    return kept(curve_points(noted(stops, next_corner=around(note("corner", Float), 1))), run > 0.01)


def once_in(spacing: Scalar, shift: Scalar) -> Float:
    """Chooses one bay in each stretch of this length."""
    start = note("metres", Float) + shift
    return floor((start + note("length", Float)) / spacing) - floor(start / spacing)


@group("Part Of Bays", TREE)
def part_of(spans: Geometry, start: Scalar, end: Scalar) -> Geometry:
    """Each bay cut down to what lies between two shares of its length."""
    length, left, next_left = note("length", Float), note("left", Vector), note("next_left", Vector)
    spans, start, end, left, next_left = captured(spans, "POINT", start * 1.0, end * 1.0, left, next_left)
    return noted(
        spans,
        metres=note("metres", Float) + length * start,
        length=length * (end - start),
        left=(next_left - left) * start + left,
        next_left=(next_left - left) * end + left,
    )


@group("Divided Bays", TREE)
def divided(spans: Geometry, width: Scalar) -> Geometry:
    """Each bay in equal parts of about `width`, which the note `part` counts."""
    spans, count = captured(spans, "POINT", maximum(math("ROUND", note("length", Float) / width), 1.0))
    parts, step = duplicated(spans, count)
    return noted(part_of(parts, step / count, (step + 1.0) / count), part=step * 1.0)


@group("Posts", TREE)
def posts(stops: Geometry, gap: Scalar) -> Geometry:
    """The stations as points, with only one of those that lie within `gap` of each other, as at a junction."""
    cloud = curve_points(stops)
    merged = welded(cloud, gap)
    chosen = nearest_index(cloud, sampled(merged, position(), nearest_index(merged, position())))
    return kept(cloud, abs(chosen - index()) < 0.5)


def facing() -> Vector:
    """For a square post: along the route, and at a sharp corner along the leg that leaves it."""
    left = note("left", Vector)
    return mix(normalize(cross(left, UP)), note("heading", Vector), abs(norm(left) - 1.0) > 0.2)


@group("Levelled Route", TREE)
def levelled(line: Geometry, to_top: Scalar) -> Geometry:
    """Each curve flat at its lowest or its highest point. The note `fall` is the height between the two."""
    low, high = extent(position().z, curve_number())
    # Curves that meet differ by a millimetre, so that what is built on them does not flicker.
    height = mix(low, high, to_top) + curve_number() % 4.0 * 0.001
    return cornered(placed(noted(line, fall=high - low), position() * LEVEL + vec(0, 0, height)))


def host_faces(host: Geometry) -> Geometry:
    """What stays of a host whose lines have been built on."""
    return kept(mesh_of(host), faces_per_edge() > 0.5, "EDGE")
