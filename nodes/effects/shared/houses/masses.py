"""Tidies a blockout into closed solids, one for each house, and asks what stands around them."""

from ....graph import Float, Geometry, Integer, Scalar, Vector, each, group, maximum, mix, node, normalize, vec
from ....graph.geometry import LEVEL, TREE, position
from ....graph.instancing import either, placed
from ....graph.meshes import (
    cast,
    face_normal,
    flipped,
    is_open,
    island,
    kept,
    on_domain,
    sampled,
    statistic,
    unless,
    welded,
)
from ....graph.modelling import (
    captured,
    extent,
    extruded,
    face_points,
    for_each,
    is_twisted,
    nearest_index,
    split,
    total,
    triangulated,
    union,
)
from ..solid import note, noted, right_side_out
from .kit import SCHEMES

MOST_PARTS = 5_000
GROWTH = 0.0015  # Metres for each scheme.


def is_upright() -> Float:
    return on_domain(abs(face_normal().z) < 0.06, "FACE")


def flat(direction: Vector) -> Vector:
    return normalize(direction * LEVEL)


@group("Inside", TREE)
def inside(solids: Geometry, point: Vector, out: Vector) -> Float:
    """Whether a ray up, or one along `out`, first meets the back of a face. One alone fails where two solids touch."""
    above, ahead = cast(solids, point, (0.013, 0.007, 1.0)), cast(solids, point, out, 40.0)
    return maximum(above.normal.z > 0.0, ahead.normal.x * out.x + ahead.normal.y * out.y > 0.0)


@group("Closed", TREE)
def _closed(mesh: Geometry) -> Geometry:
    """Joins the faces of an import, and gives a floor to what has none. Boxes that only touch stay apart."""
    mesh = welded(mesh, 1e-4, on_domain(is_open(), "POINT") > 0.0)
    low, high = extent(position().z, island())
    floored, is_new = extruded(
        mesh, vec(0, 0, 0), is_open() * (on_domain(position().z - mix(low, high, 0.3), "POINT") < 0.0)
    )
    share = on_domain(is_new.to(Float), "POINT") > 0.0
    floored, share = captured(floored, "POINT", share)
    middle = total(position() * share, island()) / total(share, island())
    return welded(placed(floored, mix(position(), middle, share)), 1e-4, share)


@group("Turned Outward", TREE)
def _untwisted(mesh: Geometry) -> Geometry:
    """A face looks inward if a ray along its normal passes through an odd number of others."""
    mesh, start, crossed = triangulated(mesh), position(), position().x * 0.0
    way = face_normal() + (0.011, 0.017, 0.023)
    for _ in range(5):
        hit = cast(mesh, start + way * 0.001, way)
        start, crossed = mix(way * 1e5, hit.position, hit.found), crossed + hit.found
    return flipped(mesh, crossed % 2.0 > 0.5)


def _has_parts(mesh: Geometry) -> Float:
    return statistic(mesh, island(), "Max") > 0.5


@group("Overlapping Parts", TREE)
def _gathered(mesh: Geometry) -> Geometry:
    """An instance for each set of parts that overlap or stand on each other. Those side by side are not one."""
    mesh, part = captured(mesh, "FACE", island())
    normal = node("GeometryNodeInputNormal").out(Vector)
    probe = union(placed(mesh, normal * (-0.02, -0.02, 0.01) + position()), island())
    probe, whole = captured(probe, "FACE", island())
    table = placed(face_points(probe, 1), vec(part, 0.0))
    found = nearest_index(table, vec(part, 0.0))
    # A part that lies wholly inside another has no face left in the union.
    mesh = kept(mesh, abs(sampled(table, part, found) - part) < 0.5, "FACE")
    return split(mesh, sampled(table, whole, found), "FACE")[0]


def _merged(mesh: Geometry, number: Integer) -> Geometry:
    whole = welded(union(mesh, island()), 0.003)  # Walls that are nearly flush leave a step, which would part them.
    return noted(either(_has_parts(mesh), whole, mesh), "FACE", house=number.to(Float))


@group("Houses", TREE)
def houses(mesh: Geometry, seed: Scalar) -> Geometry:
    """Each face has the note `house`, which counts up from the seed."""
    mesh = either(statistic(mesh, is_open(), "Max", "EDGE"), _closed(mesh), mesh)
    mesh = either(statistic(mesh, is_twisted(), "Max", "EDGE"), _untwisted(mesh), mesh)
    above = position().z - on_domain(extent(position().z, island())[0], "POINT")
    mesh = right_side_out(mesh, above)
    mesh = unless(statistic(mesh, island(), "Max") > MOST_PARTS, f"The mesh has more than {MOST_PARTS:,} parts", mesh)
    mesh = either(_has_parts(mesh), for_each(_gathered(mesh), _merged), mesh)
    number = on_domain(note("house", Float), "FACE")
    mesh = noted(mesh, "FACE", house=number + seed)
    # Neighbours grow by different millimetres, so that walls which were flush do not flicker.
    low, high = extent(position(), number + 0.5)
    outward = (position() * 2.0 - low - high) / each("MAXIMUM", high - low, 0.01)
    return placed(mesh, outward * (((number + 0.5) % SCHEMES + 0.5) * GROWTH) + position())
