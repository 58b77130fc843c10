"""A sea cliff under a retaining wall, grown down from the rim of a blockout's top."""

from collections.abc import Mapping
from math import radians, tau
from typing import Any

import numpy as np

from ....core.errors import ScaenaError
from ....core.parameters import SEED, amount, integer, length, number, switch
from ...graph import (
    Boolean,
    Float,
    Geometry,
    Integer,
    Scalar,
    Triple,
    Vector,
    cos,
    cross,
    dot,
    floor,
    frame,
    group,
    math,
    maximum,
    minimum,
    mix,
    normalize,
    random,
    remap,
    saturate,
    sin,
    vec,
)
from ...graph.geometry import TREE, UP, distance_to, index, joined, position, realized
from ...graph.instancing import Material, aligned, as_instance, duplicated, either, line, painted, pick, placed, points
from ...graph.meshes import (
    along,
    beside_edge,
    bounds,
    cast,
    clouds,
    curve_length,
    curve_points,
    edge_curves,
    face_normal,
    faces_per_edge,
    fold,
    hull,
    kept,
    next_on_curve,
    on_domain,
    reversed_where,
    shaded,
    subdivided,
    swept,
    swirl,
    tangent,
    unless,
    varied,
)
from ..definitions import effect
from ..shared.solid import added, blockout, facing, is_inside_out, is_plain, note, noted, repainted, slopes
from ..shared.stock import stock

LEVEL = 0.8  # A face whose normal is higher than this belongs to the top.
KINDS, MOST_CRAGS, CRAG_SIZE = 7, 100_000, 1.5
TOO_MANY = f"more than {MOST_CRAGS:,} crags: raise the crag size"
# The wall's section: metres out from the rim and down from it, and how much of the wall's height to go down as well.
# The coping lies a little under the top, so that it is hidden where one block runs into the next.
SECTION = (
    (-0.02, 0.004, 0),
    (0.26, 0.004, 0),
    (0.29, 0.035, 0),
    (0.29, 0.2, 0),
    (0.22, 0.22, 0),
    (0.15, 0.32, 0),
    (0.2, 0.6, 1.5),
)
BOX = (
    tuple((x * 8.0, y * 6.0, z) for z in (-1.0, 9.0) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))),
    ((3, 2, 1, 0), (4, 5, 6, 7), (0, 1, 5, 4), (1, 2, 6, 5), (2, 3, 7, 6), (3, 0, 4, 7)),
)


@group("Rims", TREE)
def _rims(mesh: Geometry, tops: Geometry) -> Geometry:
    """The edges where a top falls away, as curves that have it on their left."""
    first, second = (beside_edge(face_normal().z > LEVEL, side) for side in (0, 1))
    rims = edge_curves(mesh, abs(first - second) * (fold() > 0.0) + first * (faces_per_edge() < 1.5))
    aside = cross(tangent(), UP) * 0.01
    right, left = (distance_to(tops, position() + aside * side)[0] for side in (1.0, -1.0))
    return reversed_where(rims, on_domain(left - right, "POINT") > 0.0)


@group("Crag", TREE)
def _crag(kind: Scalar) -> Geometry:
    """A column of six uneven sides with a broken top, from -1 to 1 each way."""
    side, ring = index() % 6.0, floor(index() / 6.0 + 0.01)
    edge, corner = random(vec(side, kind, 0.0)), random(vec(index(), kind, 1.0))
    turn = (side + edge.x * 0.75) * (tau / 6)
    radius = (edge.y * 0.35 + 0.8) * pick(ring, 0.8, 1.0, 0.8) * (corner.x * 0.24 + 0.88)
    height = pick(ring, -1.0, corner.y * 1.1 - 0.35, corner.y * 0.2 + 0.8)
    return as_instance(hull(points(18, vec(cos(turn) * radius, sin(turn) * radius, height))))


@group("Rim Stations", TREE)
def _stations(rims: Geometry, tops: Geometry, floor_level: Scalar, spacing: Scalar, salt: Scalar) -> Geometry:
    """Points along the rims and at their corners. Each notes the way out, and how far down the ground is."""
    total = curve_length(rims)
    count = math("CEIL", total / spacing)
    where, ahead = along(rims, (index() + random(vec(index(), salt, 0.0)).x * 0.7) * (total / count))
    row = placed(noted(points(count), ahead=ahead), where)
    corners = kept(curve_points(noted(rims, ahead=tangent(), mitre=_mitre())), note("mitre", Float) > 1.05)
    return _sounded(
        noted(joined(row, corners, corners), out=normalize(cross(note("ahead", Vector), UP))), tops, floor_level
    )


def _sounded(rim: Geometry, tops: Geometry, floor_level: Scalar) -> Geometry:
    """Notes how far down the ground is, and whether that is a lower terrace."""
    below = cast(tops, position() + note("out", Vector) * 0.3 - (0.0, 0.0, 0.05), (0.0, 0.0, -1.0))
    return noted(
        rim, drop=mix(position().z - floor_level, below.distance + 0.05, below.found), terraced=below.found.to(Float)
    )


def _mitre() -> Float:
    """How much further out a corner must go than the sides beside it."""
    following, is_there = next_on_curve(position())
    return mix(1.0, 1 / maximum(dot(tangent(), normalize(following - position())), 0.4), is_there)


def _suit(ob: Any, values: Mapping[str, Any]) -> Mapping[str, Any]:
    upward, areas = slopes(ob)
    sides = areas[abs(upward) <= LEVEL].sum()
    if is_plain(ob) and is_inside_out(ob):
        raise ScaenaError(f"cliff needs normals that point out, and {ob.name!r} is inside out: recalculate them")
    if is_plain(ob) and not (sides and areas[upward > LEVEL].sum()):
        raise ScaenaError(f"cliff needs a block with a level top and with sides, which {ob.name!r} is not")
    if sides / values.get("crag_size", np.inf if ob.modifiers else CRAG_SIZE) ** 2 > MOST_CRAGS:
        raise ScaenaError(f"cliff: {ob.name!r} would get {TOO_MANY}")
    return values


@effect(section="Geometry", solid=True, blockout=BOX, suit=_suit, on=("MESH",), coastal=True, decimate=True)
def cliff(
    host: Geometry,
    wall_height: Float = length(2.2, 0.0, 1000.0, "Height of the retaining wall, with 0 for none"),
    wall_share: Float = amount(0.4, "The most of the block's height that the wall takes; with 1 it can take all"),
    crag_size: Float = length(CRAG_SIZE, 0.05, 1000.0, "Width of a column of rock"),
    spread: Float = number(0.22, 0.0, 2.0, "Metres that the rock steps out for each metre down"),
    buttresses: Float = amount(0.5, "Great ribs of rock, with gullies between them"),
    ledges: Float = amount(0.5, "Overhanging shelves"),
    boulders: Float = amount(0.5, "Fallen rock at the foot"),
    terrace_rock: Boolean = switch(False, "Rock between the terraces of one mesh too, in place of a full wall"),
    dip: Float = number(14.0, -45.0, 45.0, "Tilt of the beds", "°"),
    detail: Integer = integer(1, 0, 3, "Each step makes four times as many faces"),
    seed: Integer = SEED,
    rock: Material = stock("basalt", "The rock", coastal_moss=0.5),
    masonry: Material = stock("travertine", "The wall"),
) -> Geometry:
    """Grows buttresses, fissures and ledges on a block's sides, under an ashlar wall. Its top stays as it is."""
    mesh = blockout(host)
    tops = kept(mesh, face_normal().z > LEVEL, "FACE")
    rims, (low, high) = _rims(mesh, tops), bounds(mesh)
    tall = maximum(high.z - low.z, 1e-3)
    size, wall = minimum(crag_size, tall * 0.3), minimum(wall_height, tall * wall_share)
    out, drop = note("out", Vector), note("drop", Float)
    face = maximum(drop - wall, 0.0) * maximum(
        1 - note("terraced", Float), terrace_rock
    )  # The height of the bare rock.
    shapes = joined(*(_crag(seed + kind / KINDS) for kind in range(KINDS)))
    tilt = vec(-1.0, -0.6, 0.0) * sin(dip * radians(1))

    def stations(spacing: float, salt: float) -> Geometry:
        return kept(_stations(rims, tops, low.z, size * spacing, seed + salt), face > size * 0.2)

    def dice(salt: float) -> Vector:
        return random(vec(index(), seed, salt))

    def batter(rim: Vector, depth: Float) -> Float:
        """How far a block whose sides slope stands out, so far under its rim."""
        side = cast(mesh, rim - out * 0.05 - vec(0.0, 0.0, depth), out, depth * 1.5 + 0.1)
        return (side.distance - 0.05) * side.found * (dot(side.normal, out) > 0.0)

    def standing_out(depth: Float) -> Float:
        """How far out the rock's face is, so far under the wall."""
        ribs = remap(clouds(position() * (1.0, 1.0, 0.0) + vec(seed * 1.7, 0.0), size * 3.6), 0.38, 0.62)
        swell = mix(1.0, ribs * 1.9 + 0.1, saturate(buttresses * 1.6))
        return (depth * spread + size * buttresses * 0.5) * swell + batter(
            position(), wall + minimum(depth, face - 0.05)
        )

    def crags(at: Geometry, depth: Float, proud: Scalar, half: Vector, lean: Triple, twist: float) -> Geometry:
        """Rocks whose tops are `depth` under the wall."""
        reach, turn = maximum(standing_out(depth + half.z * 0.6) + proud, size * 0.22), dice(9.0)
        # Each reaches back into the block, so that none hangs in the air.
        half = vec(half.x, maximum(half.y, reach * 0.62), half.z)
        at = noted(at, half=half, ceiling=position().z - wall * 0.45 - 0.03, lean=lean + (turn - 0.5) * 0.12 + UP)
        centre = position() + out * (reach - note("half", Vector).y * 0.6) - vec(0.0, 0.0, wall + depth + half.z)
        heading = out + cross(out, UP) * ((turn.z - 0.5) * twist)
        turned = aligned("Z", note("lean", Vector), "Y", heading)
        return varied(placed(at, centre), shapes, floor(dice(8.0).x * KINDS), turned, note("half", Vector))

    with frame("Columns"):
        rows = math("CEIL", face / (size * 1.5))
        at, row = duplicated(stations(0.72, 0.0), rows)
        a, b = dice(1.0), dice(2.0)
        step = face / rows
        depth = (row + a.x * 0.75 - 0.4) * step
        half = vec(
            size * (a.y * 0.35 + 0.42),
            size * (a.z * 0.2 + 0.5),
            minimum(step * (b.x * 0.4 + 0.85), (face - depth) * 0.5 + size * 0.2),
        )
        columns = crags(at, depth, (b.y - 0.5) * size * 0.55, half, tilt * 0.3 - out * (spread * 0.3), 1.2)
    with frame("Buttresses"):
        a, b = dice(3.0), dice(4.0)
        depth = face * (a.x * 0.65 + 0.05)
        half = vec(size * (a.y * 0.5 + 0.75), size * (a.z * 0.3 + 0.85), (face - depth) * 0.5 + size * 0.2)
        at = kept(stations(2.2, 0.25), dice(5.0).x < buttresses * 1.3)
        ribs = crags(at, depth, size * (b.x * 0.4 + 0.2), half, tilt * 0.2 - out * (spread * 0.6), 1.6)
    with frame("Ledges"):
        at, row = duplicated(stations(1.3, 0.5), math("CEIL", face / (size * 1.7)) + 1.0)
        a, b = dice(6.0), dice(7.0)
        # Ledges follow beds that run through the whole block, so one carries on where the last left off.
        bed = (row + (dot(position(), tilt) + position().z) / (size * 1.7) % 1.0 - 0.3) * (size * 1.7)
        at = kept(noted(at, bed=bed), (bed > size * -0.15) * (bed < face - size * 0.4) * (dice(6.5).x < ledges * 1.3))
        half = vec(a.x * 0.5 + 0.8, a.y * 0.25 + 0.65, a.z * 0.2 + 0.22) * size
        shelves = crags(at, note("bed", Float) + b.x * size * 0.2, size * (b.y * 0.25 + 0.22), half, tilt, 0.7)
    with frame("Boulders"):
        at, _ = duplicated(stations(0.8, 0.75), 2)
        a, b = dice(10.0), dice(11.0)
        at = kept(at, dice(12.0).x < boulders)
        bulk = (a.x * a.x * 0.6 + 0.22) * size
        half = vec(bulk, bulk * (a.y * 0.4 + 0.7), bulk * (a.z * 0.7 + 0.9))
        centre = (
            position()
            + out * (standing_out(face) + (b.x * b.x * 1.8 + 0.3) * size)
            + cross(out, UP) * (b.y - 0.5) * size
        )
        at = placed(noted(at, ceiling=position().z), centre - vec(0.0, 0.0, drop - half.z * 0.6))
        fallen = varied(at, shapes, floor(b.z * KINDS), (dice(13.0) - 0.5) * (1.0, 1.0, tau), half)
    with frame("Weathering"):
        stone = subdivided(realized(joined(columns, ribs, shelves, fallen)), detail)
        rough = position() + swirl(position() * (1.0, 1.0, 1.6), size * 0.55, detail=2) * (size * 0.3)
        stone = shaded(placed(stone, vec(rough.x, rough.y, minimum(rough.z, note("ceiling", Float)))), 0.25)
        stone = kept(stone, on_domain(1 - cast(tops, position(), UP).found, "POINT") > 0.0, "FACE")  # Not buried.
    with frame("Wall"):
        outward = cross(normalize(tangent() * (1.0, 1.0, 0.0)), UP)
        course = _sounded(noted(rims, rim=position(), out=outward, mitre=_mitre()), tops, low.z)
        steps = vec(*(pick(index(), *part) for part in zip(*SECTION, strict=True)))
        profile, step = noted(line(len(SECTION), vec(index(), 0.0)), step=steps), note("step", Vector)
        moulding = minimum(wall * 0.8, 1.0)
        down = minimum(step.y * moulding + step.z * (drop - face), drop)
        rim = note("rim", Vector)
        proud = (step.x * moulding + 0.01) * note("mitre", Float) + batter(rim, minimum(down, drop - 0.01)) * saturate(
            step.z
        )
        ashlar = shaded(placed(swept(course, profile), rim + out * proud - vec(0.0, 0.0, down)), 0.5)
    wanted = curve_length(rims) * tall / (size * size)
    grown = unless(wanted > MOST_CRAGS, f"There would be {TOO_MANY}", stone)
    # The block's own sides show at the back of a fissure.
    sides = repainted(host, rock, facing(host).z < LEVEL)
    return added(sides, painted(grown, rock), either(wall_height > 0.0, painted(ashlar, masonry)))
