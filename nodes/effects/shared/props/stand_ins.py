"""Measures the loose parts of a blockout, whichever way each of them is turned."""

from collections.abc import Mapping

import bpy
import numpy as np

from .....core.errors import ScaenaError
from ....graph import (
    Float,
    Geometry,
    Integer,
    Scalar,
    Vector,
    atan2,
    cos,
    cross,
    dot,
    each,
    group,
    math,
    minimum,
    mix,
    norm,
    random,
    sin,
    vec,
)
from ....graph.geometry import LEVEL, TREE, UP, index, position
from ....graph.instancing import own_axis, placed, vertices
from ....graph.meshes import cast, face_area, face_normal, island, kept
from ....graph.modelling import before, extent, total
from ..modelling import Point, corners
from ..solid import blockout, is_plain, note, noted, unshaded, world_axes

MOST_FACES = 200_000
MOST_PARTS = 16_384  # A part's number and its size must fit into one float.


def box(size: Point) -> tuple[tuple[Point, ...], tuple[tuple[int, ...], ...]]:
    """The corners and faces of a stand-in that stands on the origin."""
    rect = (-size[0] / 2, -size[1] / 2, size[0] / 2, size[1] / 2)
    sides = ((side, (side + 1) % 4, (side + 1) % 4 + 4, side + 4) for side in range(4))
    return (*corners(rect, 0.0), *corners(rect, size[2])), ((3, 2, 1, 0), (4, 5, 6, 7), *sides)


def suits(name: str, axes: int, ob: bpy.types.Object, values: Mapping[str, object]) -> Mapping[str, object]:
    """For a `suit`. A stand-in must reach out along the first so many of the world's axes."""
    if is_plain(ob) and isinstance(ob.data, bpy.types.Mesh):
        if not 0 < (faces := len(ob.data.polygons)) <= MOST_FACES:
            raise ScaenaError(f"{name}: a stand-in has from 1 to {MOST_FACES:,} faces, and {ob.name!r} has {faces:,}")
        points = np.empty((len(ob.data.vertices), 3), np.float32)
        ob.data.vertices.foreach_get("co", points.ravel())
        if np.linalg.matrix_rank((points - points[0]) @ world_axes(ob)[:axes].T, tol=1e-3) < axes:
            raise ScaenaError(f"{name}: {ob.name!r} is flat, so it is no stand-in: give it some thickness")
    return values


def loose_parts(host: Geometry) -> Geometry:
    """The object's mesh in the world, with the note `part`."""
    return noted(unshaded(blockout(host)), part=island())


@group("Join Overlapping Parts", TREE)
def overlapping(mesh: Geometry) -> Geometry:
    """Each part gets the number of the largest one in whose ground plan it has a corner.

    The plans are stacked by their areas, so a ray from above meets the largest first.
    """
    part = note("part", Integer)
    low, high = extent(position(), part)
    area = total(face_area() * abs(face_normal().z), part, "FACE")
    mesh = noted(
        mesh, rank=math("ROUND", minimum(area * 10.0, 1000.0)), start=mix(position(), (low + high) * 0.5, 0.01)
    )
    rank = note("rank", Float)
    plans = placed(mesh, position() * LEVEL + vec(0.0, 0.0, rank * 0.1))
    hit = cast(plans, note("start", Vector) * LEVEL + (0.0, 0.0, 101.0), (0, 0, -1), 102.0, vec(rank, part))
    key = dot(each("FLOOR", mix(vec(rank, part), hit.value, hit.found) + 0.5), (MOST_PARTS, 1.0, 0.0))
    return noted(mesh, part=extent(key, part)[1] % MOST_PARTS)


@group("Measure Stand-ins", TREE)
def measured(mesh: Geometry) -> Geometry:
    """A point at the middle of each part's foot, with notes.

    `ahead` is its longer level axis, and `size` its length, width and height. `square` runs from 0 for a cylinder to 1
    for a box, and `sloping` is the share of its faces that are neither upright nor level.
    """
    part, normal, own = note("part", Integer), face_normal(), own_axis((1, 0, 0))
    # At four times their angle the sides of a box all agree, and those of a cylinder cancel out.
    angle, own_angle = atan2(normal.y, normal.x) * 4.0, atan2(own.y, own.x) * 4.0
    sides = total(vec(cos(angle), sin(angle), 1.0) * (face_area() * norm(normal * LEVEL)), part, "FACE")
    areas = total(vec(abs(abs(normal.z) - 0.55) < 0.35, 1.0) * face_area(), part, "FACE")
    leaning = vec(cos(own_angle), sin(own_angle)) * (sides.z * 0.02 * (norm(sides * LEVEL) < sides.z * 0.05) + 1e-9)
    heading = atan2((sides + leaning).y, (sides + leaning).x) * 0.25
    first = vec(cos(heading), sin(heading))
    second = cross(UP, first)
    low, high = extent(vec(dot(position(), first), dot(position(), second), position().z), part)
    size, middle = high - low, (low + high) * 0.5
    is_across = size.y > size.x + 1e-3
    ahead = mix(first, second, is_across)
    mesh = noted(
        mesh,
        foot=first * middle.x + second * middle.y + low * UP,
        ahead=ahead * math("SIGN", dot(ahead, own + own_axis((0, 1, 0)) * 1.01) + 1e-6),
        size=mix(size, vec(size.y, size.x, size.z), is_across),
        square=norm(sides * LEVEL) / sides.z,
        sloping=areas.x / areas.y,
    )
    firsts = kept(vertices(mesh), (before(index() * 0.0 + 1.0, part) < 0.5) * (note("size", Vector).y > 1e-3))
    return placed(firsts, note("foot", Vector))


def dice_at(point: Vector, seed: Scalar) -> Vector:
    """Three random numbers that follow from a place, so that copies of one object differ too."""
    return random(each("FLOOR", point * 7.3 + 0.37) + vec(0.0, 0.0, seed * 101.0))
