"""Runs a profile along edges, mitred at the corners: plinths, string courses, cornices and frames."""

from ....graph import Float, Geometry, Scalar, Vector, cross, dot, frame, group, maximum, normalize, vec
from ....graph.geometry import TREE, UP, joined, position
from ....graph.instancing import curve_factor, either, placed
from ....graph.meshes import (
    edge_curves,
    edge_ends,
    face_normal,
    fold,
    is_open,
    named,
    on_domain,
    reversed_where,
    statistic,
    swept,
    tangent,
    without,
)
from ....graph.modelling import captured
from ....graph.wires import is_curve_end
from ..solid import note
from .kit import finished, profile
from .masses import flat
from .roofs import TERRACE, is_top
from .walls import OUTER, in_opening, is_side


@group("Moulding", TREE)
def moulding(mesh: Geometry, edges: Scalar, out: Vector, axis: Vector, shape: Geometry, lowest: Scalar) -> Geometry:
    """The x of `shape` goes along each edge's `out`, and its y along `axis`. Nothing reaches below `lowest`."""
    mesh, edges, out, axis = captured(mesh, "EDGE", edges * 1.0, out * edges, axis * edges)
    mean = out / edges
    mesh, mitre, axis = captured(mesh, "POINT", mean / maximum(dot(mean, mean), 0.25), normalize(axis))
    rail = edge_curves(mesh, edges)
    rail = reversed_where(rail, on_domain(dot(cross(axis, tangent()), mitre), "POINT") < 0.0)
    # Each end runs on a little, by its own amount for each finish, or its cap would flicker against a wall.
    onward = tangent() * (is_curve_end() * (curve_factor() * 2.0 - 1.0))
    rail, start, onward = captured(rail, "POINT", position(), onward)
    shape, corner = captured(shape, "POINT", position())
    point = start + mitre * corner.x + axis * corner.y + onward * (named("outline", Float) * 0.002 + 0.003)
    mesh = placed(swept(without(rail, "*"), shape, capped=True), vec(point.x, point.y, maximum(point.z, lowest)))
    return finished(mesh, named("outline", Float))


def _along(mesh: Geometry, edges: Float, shape: Geometry, lowest: Scalar = -1e9) -> Geometry:
    out = flat(on_domain(face_normal() * is_side(OUTER), "FACE"))
    return either(statistic(mesh, edges, "Max", "EDGE"), moulding(mesh, edges, out, vec(*UP), shape, lowest))


def is_level() -> Float:
    return abs(normalize(edge_ends()[1] - edge_ends()[0]).z) < 0.02


@group("Cornices", TREE)
def cornices(solid: Geometry, kit: Geometry) -> Geometry:
    """Along the top of each outer wall: a parapet where the roof is flat, and otherwise a cornice."""
    on_wall, on_top, on_terrace = (
        on_domain(each, "FACE") > 0.0 for each in (is_side(OUTER), note("top", Float), is_top(TERRACE))
    )
    crest = on_wall * on_top * is_level() * (fold() > 0.1)
    return joined(
        _along(solid, crest * on_terrace, profile(kit, "parapet")),
        _along(solid, crest * (1 - on_terrace), profile(kit, "cornice")),
    )


@group("Courses", TREE)
def courses(sliced: Geometry, kit: Geometry, plinth: Scalar, base: Scalar, lapped: Scalar) -> Geometry:
    """Along the lower lip of each slit that has been cut through the house."""
    lip = is_open() * on_domain(is_side(OUTER), "FACE") * is_level() * (position().z > on_domain(position().z, "FACE"))
    sliced, lip = captured(sliced, "EDGE", lip * note("slit", Float))
    is_plinth = position().z < plinth + 0.01
    above = _along(sliced, lip * (1 - is_plinth), either(lapped, profile(kit, "lap"), profile(kit, "course")))
    return joined(_along(sliced, lip * is_plinth, profile(kit, "plinth"), base), above)


@group("Frames", TREE)
def frames(solid: Geometry, kit: Geometry, base: Scalar) -> Geometry:
    """Around each opening that the artist has cut into a wall, or through it."""
    on_wall = on_domain(is_side(OUTER), "FACE")
    axis = flat(on_domain(face_normal() * is_side(OUTER), "FACE"))
    with frame("Rim"):
        # The reveal looks into the opening, and the frame lies the other way.
        inward = normalize(on_domain(face_normal() * (1 - is_side(OUTER)), "FACE"))
        is_rim = (abs(on_wall - 0.5) < 0.1) * (fold() > 0.8)
        is_rim = is_rim * in_opening(solid, position() + inward * 0.03 - axis * 0.03, axis, 12.0)
    return moulding(solid, is_rim, -inward, axis, profile(kit, "frame"), base)
