"""Finds the walls of one house, flat or curved, and divides them into bays."""

from math import tau
from typing import NamedTuple

from ....graph import (
    Float,
    Geometry,
    Scalar,
    Vector,
    atan2,
    cos,
    cross,
    dot,
    frame,
    group,
    math,
    maximum,
    minimum,
    mix,
    norm,
    sin,
    vec,
)
from ....graph.geometry import LEVEL, TREE, UP, index, position
from ....graph.instancing import duplicated, placed
from ....graph.meshes import cast, face_area, face_normal, fold, kept, named, on_domain
from ....graph.modelling import captured, extent, face_groups, face_points, total
from ..solid import note, noted
from .masses import flat, inside, is_upright

FACADE = "facade"  # The face attribute in which the artist says what a wall is to be.
USES = ("auto", "blank", "shop", "door")
MARGIN = 0.5  # Metres at each end of a wall that no bay takes.
NARROW = 1.6  # Metres. Narrower faces count as facets of a curve.
OUTER, RECESS, REVEAL = 1.0, 2.0, 3.0  # What the note `side` says of an upright face.


def is_side(kind: float) -> Float:
    return abs(note("side", Float) - kind) < 0.5


@group("In Opening", TREE)
def in_opening(solid: Geometry, point: Vector, out: Vector, headroom: Scalar) -> Float:
    """Whether the solid closes in on a point from above and from both sides, as it does in a doorway."""
    along = cross(UP, out)
    return (
        cast(solid, point, UP, headroom).found
        * cast(solid, point, along, 15.0).found
        * cast(solid, point, -along, 15.0).found
    )


def _span(field: Float, among: Float) -> tuple[Float, Float]:
    low, high = extent(field, among, "CORNER")
    return on_domain(low, "CORNER"), on_domain(high, "CORNER")


@group("Sides", TREE)
def with_sides(solid: Geometry) -> Geometry:
    """Notes the number of each `wall`, and whether it is on the outside or in a recess."""
    sharp = abs(fold()) > 0.02
    solid, plane, normal = captured(solid, "FACE", face_groups(sharp), face_normal())
    left, right = _span(dot(position(), cross(UP, flat(normal))), plane)
    before = position() + normal * 0.02
    opposite = cast(solid, before, normal, 15.0)
    is_reveal = cast(solid, before, UP, 3.2).found * (dot(opposite.normal, normal) < -0.9)
    votes = vec(is_reveal, in_opening(solid, before, normal, 3.2), 1.0) * face_area()
    solid, facet, votes = captured(solid, "FACE", (right - left < NARROW) * is_upright(), votes)
    solid, wall = captured(solid, "FACE", face_groups(sharp * (1 - (facet > 0.9) * (abs(fold()) < 0.6))))
    # The faces of one wall vote, since some may lie under a ledge.
    shares = total(votes, wall, "FACE")
    side = mix(mix(OUTER, RECESS, shares.y > shares.z * 0.5), REVEAL, shares.x > shares.z * 0.5) * is_upright()
    return noted(solid, "FACE", wall=wall + 1.0, side=side)


@group("Walls", TREE)
def walls(solid: Geometry) -> Geometry:
    """A point at the foot of each wall, in its middle, or at the centre of one that is curved.

    `shape` notes its length, its height and its radius, which is 0 if it is flat. `out` is the way that it faces.
    """
    number, normal, here = note("wall", Float), face_normal() * LEVEL, position() * LEVEL
    area = total(face_area(), number, "FACE")
    mean, middle, moment = (
        total(f * face_area(), number, "FACE") / area for f in (normal, here, vec(dot(here, normal), 0.0))
    )
    solid, area, mean, middle, moment = captured(solid, "FACE", area, mean, middle, moment)
    bend = 1 - dot(mean, mean)
    is_curved, is_ring = bend > 0.006, norm(mean) < 0.15
    # This is the circle that fits the faces best, by least squares.
    radius = (moment.x - dot(middle, mean)) / bend * is_curved
    out = flat(mix(mean, (0.0, -1.0, 0.0), is_ring))
    along = cross(UP, out)
    (left, right), (foot, top) = _span(dot(position(), along), number), _span(position().z, number)
    length = mix(right - left, mix(area / (top - foot), abs(radius) * tau, is_ring), is_curved)
    anchor = mix(out * dot(middle, out) + along * ((left + right) * 0.5), middle - mean * radius, is_curved)
    is_first = index() < extent(index().to(Float), number, "FACE")[0] + 0.5
    wanted = is_first * (is_side(OUTER) + is_side(RECESS)) * (length > 0.4) * (top - foot > 0.4)
    solid, anchor, out, shape, wanted = captured(
        solid, "FACE", anchor + vec(0, 0, foot), out, vec(length, top - foot, radius), wanted
    )
    return noted(placed(face_points(solid, wanted), anchor), out=out, shape=shape)


@group("Bays", TREE)
def bays(found: Geometry, solid: Geometry, world: Geometry, bay_width: Scalar, on_borders: Scalar) -> Geometry:
    """A point at the foot of each bay of the outer walls, or of each border between them.

    `bay` notes its column, their number and their width. `ground` notes the height of the ground in front of it, and 1
    if that is there and is no roof. `out` turns with a curved wall.
    """
    shape, out = note("shape", Vector), note("out", Vector)
    is_curved = abs(shape.z) > 0.0
    usable = shape.x - (1 - is_curved * (shape.x > abs(shape.z) * tau - 0.01)) * (MARGIN * 2)
    usable = maximum(usable, minimum(shape.x - 0.3, 1.3))
    count = maximum(math("ROUND", usable / (bay_width * mix(1.0, 1.35, is_curved))), 1.0)
    wide = kept(found, is_side(OUTER) * (shape.x > 1.2) * (shape.y > 1.2))
    row, column = duplicated(wide, count + on_borders * (1 - is_curved))
    along = ((column + 0.5 - on_borders * 0.5) / count - 0.5) * usable
    heading = atan2(out.y, out.x) + along / shape.z
    turned = vec(cos(heading), sin(heading))
    where = position() + mix(cross(UP, out) * along, turned * shape.z, is_curved)
    with frame("Ground"):
        # The first ray finds a hillside that the house is sunk into, and the second a pavement that lies on it.
        before = where + turned * 0.5
        buried = cast(world, before - (0.0, 0.0, 1.0), UP, shape.y)
        start = maximum(before.z, mix(before.z, buried.position.z, buried.found * (buried.normal.z > 0.3)))
        under = cast(world, vec(before.x, before.y, start + 0.7), (0, 0, -1), 60.0, vec(named("rise", Float), 0.0))
        ground = vec(mix(before.z, under.position.z, under.found), 1 - under.found * (under.value.x > 0.1), under.found)
    row, where, turned, bay, ground = captured(row, "POINT", where, turned, vec(column, count, usable / count), ground)
    return noted(placed(row, where), out=turned, bay=bay, ground=ground)


class Fit(NamedTuple):
    fits: Float
    origin: Vector  # The middle of its sill, on the wall.
    use: Float  # What the artist has said of the face there.


def _crossed(target: Geometry, corner: Vector, across: Vector, height: Float) -> Float:
    """Whether anything passes through the sides or the diagonal of an upright rectangle."""
    up, width = vec(0, 0, height), norm(across)
    rays = (
        (corner, across, width),
        (corner + up, across, width),
        (corner, up, height),
        (corner + across, up, height),
        (corner, across + up, norm(across + up)),
    )
    first, *others = (cast(target, *ray).found.to(Float) for ray in rays)
    return sum(others, first) > 0.5


@group("Fit Opening", TREE)
def fit(solid: Geometry, world: Geometry, around: Geometry, sill: Scalar, size: Vector, lift: Scalar) -> Fit:
    """Whether an opening lies wholly on its wall, and is clear of all else. The lowest `lift` metres need not be."""
    out, radius = note("out", Vector), note("shape", Vector).z
    middle = position() * LEVEL + vec(0, 0, sill + size.z * 0.5)
    wall = cast(solid, middle + out * 0.45, -out, 0.9, vec(note("wall", Float), named(FACADE, Float)))
    half = size.x * 0.5 + 0.17
    sag = half * half / (radius * 2.0)
    across = cross(UP, out) * (half * 2.0)
    corner = wall.position - across * 0.5 + vec(0, 0, lift - size.z * 0.5)
    height = size.z - lift + 0.22
    # Behind the wall's face the opening must stay inside the solid, and before it nothing may be in the way.
    leaves = _crossed(solid, corner - out * (maximum(sag, 0.0) * 1.3 + 0.05), across, height)
    blocked = _crossed(world, corner + out * (maximum(-sag, 0.0) * 1.3 + 0.14), across, height)
    before = wall.position + out * 0.14
    hemmed = cast(world, before, out, 0.7).found + inside(world, before, out)
    thin = cast(solid, wall.position - out * 0.02, -out, 0.45).found
    flush = cast(around, before, -out, 0.5).found
    # A neighbour's roof is not among the surroundings, but its flat top knows how high that rises.
    below = cast(around, corner + across * 0.5 + out * 0.3, (0, 0, -1), 8.0, vec(named("rise", Float), 0.0))
    roofed = below.found * (below.normal.z > 0.9) * (below.distance < below.value.x)
    is_own = wall.found * (abs(wall.value.x - note("wall", Float)) < 0.5) * (abs(sag) < 0.22)
    fits = is_own * (leaves + blocked + hemmed + thin + flush + roofed < 0.5) * (abs(wall.value.y - 1.0) > 0.5)
    return Fit(fits, wall.position - out * (maximum(sag, 0.0) * 0.45) - vec(0, 0, size.z * 0.5), wall.value.y)
