"""Lays a level course of masonry along a route, and returns its mouldings around the open ends."""

from ....graph import Float, Geometry, Scalar, Vector, group, vec
from ....graph.geometry import TREE, joined, position
from ....graph.instancing import placed
from ....graph.meshes import curve_points, kept
from ..models import any_take, laid, stood
from ..solid import note, noted


def open_ends(stops: Geometry) -> Geometry:
    return kept(curve_points(stops), abs(note("end", Float)) > 0.5)


@group("Masonry Course", TREE)
def course(
    line: Geometry,
    spans: Geometry,
    ends: Geometry,
    runs: Geometry,
    returns: Geometry,
    scale: Vector,
    lift: Scalar,
    seed: Scalar,
) -> Geometry:
    """`scale` is as for `laid`, and `lift` is the height above the route. Both may read the stations' notes."""
    ends, size = noted(ends, scale=scale), note("scale", Vector)
    outward = note("heading", Vector) * note("end", Float)
    ends = stood(
        placed(ends, position() + vec(0, 0, lift)), returns, outward, vec(size.y, size.y, size.z), any_take(seed)
    )
    return joined(laid(line, spans, runs, scale, vec(0, 0, lift), seed), ends)
