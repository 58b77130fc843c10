"""Roofs: pitched over any outline, with eaves, and with what stands on them."""

from math import pi
from typing import NamedTuple

from ....graph import (
    Float,
    Geometry,
    Scalar,
    Vector,
    atan2,
    cross,
    distance,
    dot,
    floor,
    frame,
    group,
    math,
    maximum,
    minimum,
    mix,
    norm,
    normalize,
    random,
    sqrt,
    vec,
)
from ....graph.geometry import TREE, UP, index, joined, position, realized
from ....graph.instancing import duplicated, either, instanced, own_point, placed
from ....graph.meshes import (
    cast,
    curve_points,
    edge_curves,
    edge_points,
    face_area,
    face_normal,
    flipped,
    fold,
    is_open,
    island,
    kept,
    nearest,
    on_domain,
    reversed_where,
    statistic,
    welded,
)
from ....graph.modelling import (
    around,
    before,
    captured,
    cube,
    difference,
    edge_run,
    extent,
    extruded,
    face_groups,
    face_points,
    for_each,
    spaced,
    split,
    total,
)
from ..roofing import on_roof
from ..solid import note, noted
from .kit import FINISH, KIND, against_wall, entry, finished, spots
from .masses import flat, inside, is_upright

HIGHEST = 4.5  # Metres. A roof that would rise further is cut off level.
PLATE = 0.06  # Metres from the top of a wall to the underside of its roof.
THICKNESS = 0.07
SLIVER = 0.01  # Square metres.
COVERED, TERRACE, PITCHED, OWN_ROOF = 1.0, 2.0, 3.0, 4.0  # What the note `top` says of a face.


def is_top(kind: float) -> Float:
    return abs(note("top", Float) - kind) < 0.5


@group("Find Tops", TREE)
def with_tops(solids: Geometry, world: Geometry, slope: Scalar) -> Geometry:
    """Notes which faces are the top of a house, and of what kind. One under the artist's own roof is covered."""
    solids, plane = captured(solids, "FACE", face_groups(abs(fold()) > 0.02))
    area = total(face_area(), plane, "FACE")
    base = on_domain(extent(position().z, note("house", Float) + 0.5)[0], "POINT")
    sample = mix(position(), on_domain(position(), "FACE"), 0.3) + (0.0, 0.0, 0.04)
    overhead = cast(world, sample, (0.013, 0.007, 1.0), 30.0)
    is_under = on_domain(overhead.found * maximum(overhead.distance < 3.6, overhead.normal.z > 0.0), "CORNER")
    covered = total(is_under * face_area(), plane, "FACE") > area * 0.9
    upward = face_normal().z
    level = (upward > 0.996) * (area > 2.0) * (position().z - base > 1.8)
    slopes = (upward > 0.12) * (upward < 0.996)
    pitched = slopes * (total(face_area(), face_groups(on_domain(slopes, "FACE") < 0.9), "FACE") > 5.0)
    low, high = extent(position().z, face_groups(on_domain(slopes, "FACE") < 0.9), "CORNER")
    top = level * mix(mix(TERRACE, PITCHED, slope > 0.05), COVERED, covered)
    return noted(solids, "FACE", top=top + pitched * (on_domain(high - low, "CORNER") > 0.3) * OWN_ROOF)


@group("Outline", TREE)
def _outline(top: Geometry) -> Geometry:
    """Curves that have the faces to their left, without the points at which they do not turn."""
    top, run = captured(top, "POINT", on_domain(normalize(edge_run()) * is_open(), "EDGE"))
    rim = edge_curves(top, is_open())
    ahead, behind = (normalize(around(position(), step) - position()) for step in (1, -1))
    rim = reversed_where(rim, on_domain(dot(ahead - behind, run), "POINT") < 0.0)
    return kept(rim, dot(ahead, behind) > -0.9998)


@group("Roof Wedges", TREE)
def _wedges(rim: Geometry, world: Geometry, slope: Scalar, rise: Scalar, gabled: Scalar, front: Vector) -> Geometry:
    """For each edge that gets a slope, the solid that lies above that slope.

    What remains when all are taken from a prism is the roof of the outline's straight skeleton.
    """
    here, ahead = position(), around(position(), 1)
    run, came = normalize(ahead - here), normalize(here - around(here, -1))
    out = cross(run, UP)
    beside = [inside(world, mix(here, ahead, share) + out * 0.2 - (0.0, 0.0, 0.3), out) for share in (0.2, 0.5, 0.8)]
    turn = atan2(cross(came, run).z, dot(came, run))
    rim, turn, abuts, run, ahead = captured(rim, "POINT", turn, beside[0] + beside[1] + beside[2] > 1.5, run, ahead)
    out, square = cross(run, UP), abs(turn - pi / 2) < 0.35
    # A gable closes the narrow end of a wing. Where two ends are alike, the eaves face the front.
    width = mix(1e6, distance(here, ahead) * (abs(dot(out, front)) * 0.1 + 1.0), square * around(square, 1))
    is_end = (width < minimum(minimum(around(width, 1), around(width, -1)), 16.0)) * gabled
    upright = maximum(abuts, is_end * (around(abuts, 1) + around(abuts, -1) < 0.5))

    def spread(angle: Float, other: Float) -> Float:
        """Sideways for each metre inward: along a valley, or along a wall that has no slope of its own."""
        along_wall = minimum(maximum(math("TANGENT", pi / 2 - angle), 0.0), 2.0) + 0.01
        return mix(other * along_wall, mix(math("TANGENT", angle * -0.5), 0.01, other), angle < 0.0)

    spreads = vec(spread(turn, around(upright, -1)), spread(around(turn, 1), around(upright, 1)), upright)
    rim, spreads, start, number = captured(rim, "POINT", spreads, here, index())
    block, corner = captured(cube(), "POINT", position())
    wedges = realized(instanced(kept(curve_points(rim), spreads.z < 0.5), block))
    depth = mix(-0.01, (rise + 0.3) / slope, corner.y > 0.0)
    left, right = start - run * (spreads.x * depth + 0.002), ahead + run * (spreads.y * depth + 0.002)
    height = mix(depth * slope + PLATE, rise + 1.0, corner.z > 0.0)
    return split(placed(wedges, mix(left, right, corner.x > 0.0) - out * depth + vec(0, 0, height)), number)[0]


@group("Attic", TREE)
def _attic(top: Geometry, world: Geometry, slope: Scalar, gables: Scalar, front: Vector) -> Geometry:
    number = statistic(top, note("house", Float), "Max", "FACE")
    rise = minimum(sqrt(statistic(top, face_area(), "Sum", "FACE")) * slope, HIGHEST)
    wedges = _wedges(_outline(top), world, slope, rise, random(vec(number, 1.0)).x < gables, front)
    prism, upward = captured(
        welded(joined(extruded(top, vec(0, 0, rise))[0], flipped(top))), "FACE", face_normal().z - 2.0
    )
    attic = welded(difference(prism, wedges), 0.008)
    # A sliver has no normal to go by, so the faces are told apart by where they come from.
    is_wall = maximum(abs(upward + 2.0) < 0.5, is_upright() * (face_area() > SLIVER))
    attic = noted(
        attic, "FACE", livery=statistic(top, note("livery", Float), "Max", "FACE"), house=number, gable=is_wall
    )
    # Deleting comes last, since it drops what was captured. Joining all attics would otherwise keep that of each.
    return either(statistic(wedges, 1, "Sum", "INSTANCE"), kept(attic, upward > -2.5, "FACE"))


@group("Eaves", TREE)
def _overhung(slopes: Geometry, world: Geometry, overhang: Scalar) -> Geometry:
    """Each slope, drawn out in its own plane past every edge that is free."""
    out = flat(cross(edge_run(), UP))
    # A gable that stands against a neighbour gets no verge, even where it rises above that neighbour's walls.
    height = mix(on_domain(extent(position().z, island())[0], "POINT"), position().z, is_top(OWN_ROOF)) - 0.25
    is_free = is_open() * (1 - inside(world, vec(position().x, position().y, height) + out * 0.2, out))
    far = overhang * mix(1.0, 0.55, is_top(OWN_ROOF)) * is_free
    slopes, out, far, is_border = captured(slopes, "EDGE", out * is_open(), far, is_open())
    share = maximum(is_border, 1e-6)
    mean, pushed = out / share, on_domain(out * far, "EDGE") / share
    even, closeness = mean * (far / share), dot(mean, mean)
    # The corner moves so that each of its two edges moves by its own distance.
    step = even / maximum(closeness, 0.2) + (pushed - even) / maximum(1 - closeness, 0.2)
    normal = on_domain(face_normal() * minimum(face_area(), 0.1), "FACE")
    slopes = noted(slopes, "EDGE", free=far > 0.01)
    return placed(slopes, position() + step - vec(0, 0, dot(normal, step) / normal.z))


@group("Roof Edges", TREE)
def _edged(slopes: Geometry, kit: Geometry) -> Geometry:
    """Spots for the pieces along eaves and ridges."""
    livery, run = math("ROUND", note("livery", Float)), edge_run()
    normal = normalize(face_normal())
    is_eave = note("free", Float) * (abs(normalize(run).z) < 0.05) * (dot(cross(run, UP), normal) > 0.0)
    slopes, run, normal, is_eave = captured(slopes, "EDGE", run, normal, is_eave)
    with frame("Eaves"):
        eave, start = entry(kit, KIND["eave"], livery, 0.0), position() - run * 0.5
        # They lie on the seams of the roof's material.
        left, right = (on_roof(end + own_point((0, 0, 0)), normal).x / eave.width for end in (start, start + run))
        lowest = math("CEIL", minimum(left, right) + 0.4)
        count = (floor(maximum(left, right) - 0.4) - lowest + 1.0) * (eave.piece > -0.5)
        row, copy = duplicated(edge_points(slopes, is_eave), count)
        row, where = captured(row, "POINT", run * ((lowest + copy - left) / (right - left)) + start)
        x, piece = normalize(run), entry(kit, KIND["eave"], livery, random(vec(index(), 7.0)).x).piece
        eaves = spots(row, piece, livery, x, cross(normal, x), normal, where + vec(0, 0, THICKNESS))
    with frame("Ridges"):
        ridge = entry(kit, KIND["ridge"], livery, 0.0)
        count = maximum(math("ROUND", norm(run) / ridge.width), 1.0)
        is_ridge = (fold() > 0.3) * (norm(run) > 0.3) * (on_domain(face_area() < SLIVER, "FACE") < 0.1) + note(
            "free", Float
        ) * (abs(normalize(run).z) > 0.1)
        row, copy = duplicated(edge_points(slopes, is_ridge), count)
        x = run * (mix(-1.0, 1.0, run.z > 0.0) / (count * ridge.width))
        where = run * ((copy + 0.5) / count) + start + vec(0, 0, THICKNESS)
        ridges = spots(row, ridge.piece, livery, x, normalize(cross(normal, x)), normal, where)
    return joined(eaves, ridges)


@group("Roof Clutter", TREE)
def _cluttered(tops: Geometry, kit: Geometry, world: Geometry, clutter: Scalar, seed: Scalar) -> Geometry:
    """Spots for chimneys and patches on slopes, and for tanks and vents on terraces."""
    borders = kept(tops, is_open(), "EDGE")
    cloud, normal = spaced(tops, 1, 2.4, seed)
    here, livery = position(), math("ROUND", note("livery", Float))
    is_clear = (distance(nearest(borders, here, "EDGES"), here) > 1.2) * (1 - cast(world, here + (0, 0, 0.3), UP).found)
    cloud, dice = captured(kept(cloud, is_clear), "POINT", random(vec(index(), seed, 6.0)))
    is_first = before(dice.x * 0.0 + 1.0, note("house", Float) + 0.5) < 0.5
    is_level, is_chimney = normal.z > 0.99, maximum(is_first, dice.y < clutter * 0.12)
    kind = mix(mix(KIND["patch"], KIND["chimney"], is_chimney), KIND["rooftop"], is_level)
    wanted = maximum(is_first * (clutter > 0.0), dice.x < clutter)
    # What stands on a roof is square to the nearest of its edges.
    x = cross(UP, flat(mix(normal, nearest(borders, here, "EDGES") - here, is_level)))
    z = mix(normal, UP, is_chimney)
    piece = mix(-1.0, entry(kit, kind, livery, dice.z).piece, wanted)
    return spots(cloud, piece, livery, x, cross(z, x), z, here + vec(0, 0, THICKNESS * (1 - is_level)))


class Roofs(NamedTuple):
    mesh: Geometry
    spots: Geometry


@group("Roofs", TREE)
def roofs(
    solids: Geometry, world: Geometry, kit: Geometry, slope: Scalar, gables: Scalar, overhang: Scalar, clutter: Scalar,
    front: Vector, seed: Scalar,
) -> Roofs:  # fmt: skip
    """The roofs over `solids`, whose faces have been through `with_tops`."""
    livery = note("livery", Float)
    tops = split(kept(solids, is_top(PITCHED), "FACE"), island())[0]
    attics = for_each(tops, lambda top, _: _attic(top, world, slope, gables, front))
    walls = kept(attics, note("gable", Float), "FACE")
    slopes = joined(kept(attics, 1 - note("gable", Float), "FACE"), kept(solids, is_top(OWN_ROOF), "FACE"))
    slopes = _overhung(slopes, world, overhang)
    slab, is_upper = extruded(slopes, vec(0, 0, THICKNESS))
    slab = joined(
        finished(slab, mix(FINISH["wood"], FINISH["roofing"], is_upper)), finished(flipped(slopes), FINISH["wood"])
    )
    walls, out, area = captured(walls, "FACE", face_normal(), face_area())
    tall = on_domain(extent(position().z, on_domain(index(), "FACE"), "CORNER")[1], "CORNER") - position().z > 0.6
    peaks = kept(face_points(walls, tall * (area > 2.5)), 1 - inside(world, position() + out * 0.3, out))
    vent = entry(kit, KIND["gable"], livery, 0.0).piece
    tops = joined(slopes, kept(solids, is_top(TERRACE), "FACE"))
    return Roofs(
        joined(finished(walls, FINISH["cladding"]), slab),
        joined(
            _edged(slopes, kit),
            _cluttered(tops, kit, world, clutter, seed),
            against_wall(peaks, vent, livery, out, vec(1, 1, 1), position() + (0.0, 0.0, 0.12)),
        ),
    )
