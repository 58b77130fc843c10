"""Finds the centre lines of a road's mesh, or reads those that are given. Both have the note `half`, of the width."""

from ....graph import Float, Geometry, Scalar, Vector, dot, group, mix, node, norm, remap, vec
from ....graph.geometry import LEVEL, TREE, joined, position, transformed
from ....graph.instancing import Object, curves_of, matrix_of, placed
from ....graph.meshes import (
    cast,
    edge_curves,
    kept,
    mesh_of,
    shape_of,
    spline_length,
    swept,
    welded,
    with_resolution,
    without,
)
from ....graph.modelling import extruded
from ....graph.wires import spans
from .. import routes
from ..dressing import outer_bays, outline, outward
from ..solid import note, noted, unshaded

NARROWEST, WIDEST = 2.5, 24.0


@group("Found Centre Lines", TREE)
def found(tops: Geometry) -> Geometry:
    """A street is where two sides of the outline face each other, and it runs on for much further than they lie apart.
    That is not so in a junction, and so the lines stop there."""
    bays = placed(outer_bays(outline(tops), tops, 1.0), position() * LEVEL)
    heading, out = note("heading", Vector), outward()
    step = heading * (note("length", Float) * 0.5)
    sides = swept(spans(bays, position() - step * 1.1 - (0.0, 0.0, 1.0), position() + step * 1.1 - (0.0, 0.0, 1.0)))
    fence = extruded(sides, vec(0.0, 0.0, 2.0), 1)[0]
    across = cast(fence, position() - out * 0.1, -out, WIDEST)
    half = across.distance * 0.5 + 0.05
    ahead, back = (cast(fence, position() - out * half, way, 200.0).distance for way in (heading, -heading))
    is_street = (
        (abs(dot(across.normal, out)) > 0.94)
        * (half > NARROWEST / 2)
        * (ahead + back > half * remap(half, 4.0, 8.0, 2.6, 4.0))
    )
    # Both sides find the same line, so only one of them draws it.
    bays = noted(kept(bays, is_street * (dot(heading, (0.83, 0.557, 0.0)) > 0.0)), half=half)
    start, end = (
        position() + way - mix(out, mitre, norm(mitre) < 1.1) * note("half", Float)
        for way, mitre in ((-step, note("left", Vector)), (step, note("next_left", Vector)))
    )
    lines = edge_curves(welded(swept(spans(bays, start, end)), 0.45), 1)
    return kept(lines, spline_length() > 3.0, "CURVE")


@group("Given Centre Lines", TREE)
def given(curve: Object, width: Scalar) -> Geometry:
    """An object's curves and edges, seen from above. Its point attribute `width` overrules the parameter."""
    shape = shape_of(curve)
    edges = unshaded(without(joined(mesh_of(shape), swept(with_resolution(curves_of(shape), 24))), "*"))
    own = node("GeometryNodeInputNamedAttribute", {"Name": "width"}, data_type="FLOAT").out(Float)
    edges = noted(transformed(edges, matrix_of(curve)), half=mix(width, own, own > 0.0) * 0.5)
    return routes.limited(edge_curves(welded(placed(edges, position() * LEVEL), 0.002), 1))
