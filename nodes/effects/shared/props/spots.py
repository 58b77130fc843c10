"""Finds the spots where `clutter` stands: along the feet of walls, and on level tops."""

from math import tau

from ....graph import (
    Float,
    Geometry,
    Integer,
    Scalar,
    Vector,
    cos,
    cross,
    dot,
    each,
    floor,
    group,
    maximum,
    minimum,
    mix,
    node,
    norm,
    normalize,
    sin,
    vec,
)
from ....graph.geometry import LEVEL, TREE, UP, at_index, index, joined, position
from ....graph.instancing import duplicated, placed, points, viewer
from ....graph.meshes import bounds, cast, face_area, face_normal, kept, nearest, statistic, welded
from ....graph.modelling import captured, extent, spaced, total
from ..solid import note, noted
from ..sowing import clear
from ..surroundings import dry_in
from .assortments import COVER, KINDS, SPOT
from .stand_ins import dice_at

CELL, STRETCH = 2.0, 3.0  # Metres between the places from which walls are looked for, and of wall for each group.
STANDOFF = SPOT + 0.13  # From a wall to the middle of a spot, which leaves room for a plinth.
HEAD = 1.4  # A wall is at least so high.
KERB = 0.3  # What is lower than this, as a pavement is, can be stood on.
PASSAGE = 2.2  # No spot is in a gap that is narrower.
MOST_ON_TOPS = 20_000
APART = 3  # Neighbours are so many kinds apart, which goes through all the kinds before one repeats.


@group("Footing", TREE)
def _footed(spots: Geometry, floor_faces: Geometry, radius: Scalar, uneven: Scalar) -> Geometry:
    """Those whose whole rim is on a floor that is even enough, settled on it, with its slope as the note `normal`."""
    rim, step = duplicated(noted(spots, spot=index()), 8)
    spot, spoke = note("spot", Integer), vec(cos(step * (tau / 8)), sin(step * (tau / 8)))
    hit = cast(floor_faces, position() + spoke * radius + (0.0, 0.0, KERB), (0, 0, -1), KERB * 2.0)
    rim, level = captured(rim, "POINT", mix(-1e6, hit.position.z - position().z, hit.found))
    low, high = extent(level, spot)
    rim = noted(rim, normal=normalize(UP - total(spoke * level, spot) / (radius * 4.0)), sunk=mix(low, high, 0.25))
    spots = kept(rim, (step < 0.5) * (high - low < uneven) * (low > -1.0))
    return placed(spots, position() + vec(0.0, 0.0, note("sunk", Float)))


def _has_room(around: Geometry, radius: float, tall: float) -> Float:
    """What lies below a spot, as a table's leg does, is not in its way."""
    waist = position() + (0.0, 0.0, radius * 1.3)
    return clear(around, tall).is_free * (norm(nearest(around, waist) - waist) > radius)


@group("Points Near The Camera", TREE)
def _probes(ground: Geometry, reach: Scalar, highest: Scalar) -> Geometry:
    """A grid on the ground. It is fixed in the world, so that things stay where they are as the camera moves."""
    low, high = bounds(ground)
    middle = each("MINIMUM", each("MAXIMUM", mix((low + high) * 0.5, viewer().position, viewer().present), low), high)
    first = each("FLOOR", each("MAXIMUM", low, middle - reach) / CELL) * LEVEL
    count = each("FLOOR", each("MINIMUM", high, middle + reach) / CELL) - first + 1.0
    cell = first + vec(index() % count.x, floor((index() + 0.5) / count.x)) + (0.47, 0.53, 0.0)
    cloud = points(count.x * count.y, cell * CELL + vec(0.0, 0.0, minimum(high.z + 1.0, highest)))
    hit = cast(ground, position(), (0, 0, -1), 1e6)
    cloud, place, found = captured(cloud, "POINT", hit.position, hit.found)
    return placed(kept(cloud, found * (norm((place - middle) * LEVEL) < reach)), place)


@group("Along Walls", TREE)
def along_walls(
    ground: Geometry, around: Geometry, reach: Scalar, highest: Scalar, density: Scalar, seed: Scalar
) -> Geometry:
    """Spots in little groups, with the notes `kind`, `out`, `normal` and `paint`."""
    out, eye = note("out", Vector), position() + (0.0, 0.0, HEAD)
    along = cross(UP, out)
    walls = kept(around, (abs(face_normal().z) < 0.3) + (position().z < -9e4), "FACE")
    # Each probe moves to the middle of the nearest stretch of wall, and those that meet there become one.
    probes = _probes(ground, reach, highest)
    hit = cast(walls, eye, nearest(walls, eye) - eye, CELL * 1.1)
    probes = kept(
        noted(probes, out=normalize(hit.normal * LEVEL), wall=hit.position, found=hit.found), note("found", Float)
    )
    wall = note("wall", Vector)
    middle = wall + along * ((floor(dot(wall, along) / STRETCH) + 0.5) * STRETCH - dot(wall, along)) + out * STANDOFF
    groups = welded(placed(noted(probes, level=position().z), middle * LEVEL), 0.3)
    groups, dice = noted(groups, dice=dice_at(position(), seed)), note("dice", Vector)
    members = floor(dice.y * 2.99 + 2.0) * (dice.x < density)
    spots, place = duplicated(groups, members)
    shift = (place - (members - 1.0) * 0.5 + (dice.z - 0.5) * (4.0 - members)) * (SPOT * 2.0 + 0.01)
    spots = noted(spots, kind=floor(dice_at(position(), seed + 3.0).x * KINDS) + place * APART)
    start = position() + along * shift + vec(0.0, 0.0, note("level", Float) + 1.5)
    under = cast(ground, start, (0, 0, -1), 3.0, vec(note("paint", Float), 0.0))
    spots, foot, paint, found = captured(spots, "POINT", under.position, under.value.x, under.found)
    spots = placed(kept(noted(spots, paint=paint), found), foot)
    spots = _footed(spots, joined(ground, dry_in(around)), SPOT * 0.85, 0.26)
    # A doorway, a recess or a corner shows as a wall that is missing behind a spot, or a little to one side of it.
    is_backed = 1 - cast(walls, eye, out, PASSAGE - STANDOFF).found
    for aside, up in ((-0.55, HEAD), (0.0, 0.6), (0.55, HEAD)):
        behind = cast(walls, position() + along * aside + (0.0, 0.0, up), -out, STANDOFF + 0.15)
        is_backed = is_backed * behind.found * (behind.distance > STANDOFF - 0.12)
    left, right = (cast(walls, eye - out * (STANDOFF - 0.05), way, PASSAGE) for way in (along, -along))
    is_backed = is_backed * (1 - left.found * right.found * (left.distance + right.distance < PASSAGE))
    spots = kept(spots, is_backed * _has_room(around, SPOT, HEAD))
    # Groups on two walls can meet in a corner.
    other = node("GeometryNodeIndexOfNearest", {"Position": position() * LEVEL}).out(Integer)
    gap = norm((at_index(position(), other, "POINT") - position()) * LEVEL)
    return kept(spots, (gap > SPOT * 2.0) + (abs(other - index()) < 0.5) + (other < 0.0))


@group("On Tops", TREE)
def on_tops(tops: Geometry, around: Geometry, density: Scalar, seed: Scalar) -> Geometry:
    """Spots on the level faces that are uppermost, with the notes `kind`, `out`, `normal` and `paint`."""
    is_level = face_normal().z > 0.995
    area = statistic(tops, face_area() * is_level, "Sum", "FACE")
    own = floor(dice_at(bounds(tops)[0], seed).x * 1000.0)
    spots = spaced(tops, is_level, COVER * 2.0, own, minimum(150.0, MOST_ON_TOPS / maximum(area, 1.0)))[0]
    dice = dice_at(position(), seed)
    is_open = 1 - cast(tops, position() + (0.0, 0.0, 0.01), UP, 1.2).found
    spots = kept(spots, is_open * _has_room(around, COVER, 0.35) * (dice.z < density))
    spots = _footed(spots, tops, COVER * 1.12, 0.02)
    return noted(spots, kind=index() * APART + own, out=vec(0.0, -1.0), normal=vec(0.0, 0.0, 1.0))
