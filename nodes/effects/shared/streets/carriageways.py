"""Lays out a network of roads. All their strips are merged as seen from above, so that junctions need no cases."""

from math import tau

from ....graph import (
    Float,
    Geometry,
    Scalar,
    Vector,
    cos,
    cross,
    distance,
    dot,
    each,
    floor,
    group,
    maximum,
    minimum,
    mix,
    norm,
    sin,
    vec,
)
from ....graph.geometry import LEVEL, TREE, UP, index, joined, position
from ....graph.instancing import duplicated, line, moved, pick, placed, points
from ....graph.meshes import (
    bounds,
    cast,
    curve_points,
    edge_curves,
    edge_ends,
    is_open,
    kept,
    nearest,
    next_on_curve,
    on_domain,
    reversed_where,
    spline_length,
    statistic,
    swept,
    tangent,
    welded,
    without,
)
from ....graph.modelling import around, captured, nearest_index, total
from ....graph.wires import filled, filleted, strands
from .. import routes
from ..houses.masses import flat
from ..solid import note, noted
from .furniture import GUTTER_WIDTH

SQUASH = 1e-3  # A centre line is this flat, so that its nearest point is the nearest seen from above.
RAISED = 0.02  # Metres from the centre line up to the gutter, so that a road on the ground covers it.
ENCLOSURES = 200
LATTICE = 3.0  # Metres.
BANDS = 4  # To each side of the crown: three of the camber, and one under the gutter and the pavement.


def centre_line(stops: Geometry) -> Geometry:
    return moved(swept(without(stops, "*")), scale=(1.0, 1.0, SQUASH))


def _to_centre(centre: Geometry, point: Vector) -> Vector:
    return (nearest(centre, point * LEVEL, "EDGES") - point) * LEVEL


def aside(centre: Geometry, point: Vector) -> Float:
    return norm(_to_centre(centre, point))


def _nearest_height(centre: Geometry, point: Vector) -> Float:
    return nearest(centre, point * LEVEL, "EDGES").z / SQUASH


@group("Road Height", TREE)
def level_at(centre: Geometry, point: Vector) -> Float:
    """Of the gutter. The nearest road's height jumps where two slopes meet, so it is blended across a lattice."""
    cell = each("FLOOR", point / LATTICE)
    share = point / LATTICE - cell
    heights = [[_nearest_height(centre, (cell + vec(x, y)) * LATTICE) for x in (0.0, 1.0)] for y in (0.0, 1.0)]
    south, north = (mix(west, east, share.x) for west, east in heights)
    return mix(south, north, share.y) + RAISED


@group("Has Overpass", TREE)
def has_overpass(mesh: Geometry, centre: Geometry) -> Float:
    """Whether roads that meet in a plan lie far above one another."""
    start, end = edge_ends()
    step = abs(_nearest_height(centre, start) - _nearest_height(centre, end)) - distance(start, end)
    return statistic(mesh, step, "Max", "EDGE") > 1.5


@group("Round Corners", TREE)
def rounded(curves: Geometry, radius: Scalar, steps: Scalar) -> Geometry:
    """Two fillets that meet leave two points in one place, which have no direction between them."""
    curves = filleted(curves, radius, steps)
    return kept(curves, (distance(around(position(), 1), position()) > 0.004) + 1 - next_on_curve(position())[1])


@group("Road Strips", TREE)
def _strips(stops: Geometry, half: Scalar, reach: Scalar) -> Geometry:
    """Anticlockwise triangles over each band of each bay. Where a tight bend folds them over, they still add up."""
    bays = routes.bays(noted(stops, following=around(position(), 1)))
    pieces, number = duplicated(bays, BANDS * 4)
    loops, share = strands(pieces, 3, True)
    # Of the two triangles of a band, one has two corners at this station and the other has two at the next.
    corner, second = share * 2.0, number % 2.0
    is_ahead, is_outer = pick(corner, 0.0, 1.0, 1 - second), pick(corner, 0.0, second, 1.0)
    border = floor(number / 2.0) + is_outer - BANDS
    offset = mix(border * (half - GUTTER_WIDTH) / (BANDS - 1), border / BANDS * reach, abs(border) > BANDS - 0.5)
    here, there = (
        position() + note("left", Vector) * offset,
        note("following", Vector) + note("next_left", Vector) * offset,
    )
    loops = without(placed(loops, (here * (1 - is_ahead) + there * is_ahead) * LEVEL), "*")
    turn = cross(around(position(), 1) - position(), around(position(), -1) - position()).z
    return reversed_where(loops, on_domain(turn, "POINT") < 0.0)


@group("Road Junctions", TREE)
def _junctions(stops: Geometry, reach: Scalar) -> Geometry:
    """A disc wherever ends meet, which fills the wedge between two roads that are nearly in line."""
    ends = kept(curve_points(stops), abs(note("end", Float)))
    shared = total(abs(note("end", Float)), nearest_index(welded(ends, 0.05), position())) > 1.5
    discs, share = strands(welded(kept(ends, shared), 0.05), 24, True)
    angle = share * (tau * 23 / 24) + 0.05
    return without(placed(discs, position() * LEVEL + vec(cos(angle), sin(angle)) * (reach * 0.995)), "*")


@group("Enclose Loops", TREE)
def _enclosures(loops: Geometry) -> Geometry:
    """Many anticlockwise loops far around these. Blender loses count of the winding where loops share sides and cross,
    which would leave holes at random; inside all of these it never counts down to nothing."""
    low, high = bounds(loops)
    rings, share = strands(noted(points(ENCLOSURES), ring=index() * 1.0), 4, True)
    radius, angle = distance(low, high) + note("ring", Float) + 10.0, share * (tau * 3 / 4)
    return without(placed(rings, (low + high) * 0.5 + vec(cos(angle), sin(angle)) * radius), "*")


@group("Road Plan", TREE)
def plan(stops: Geometry, half: Scalar, reach: Scalar) -> Geometry:
    """A flat mesh over all that lies within `reach` of the roads: everything is filled, and the rest is cut away."""
    strips, discs = _strips(stops, half, reach), _junctions(stops, reach)
    mesh = filled(joined(strips, discs, _enclosures(strips)))
    across, side = captured(line(2, vec(index(), 0.0)), "POINT", index() * 2.0 - 1.0)
    ribbon = placed(
        swept(noted(stops, middle=position()), across), note("middle", Vector) + note("left", Vector) * (side * reach)
    )
    cover = joined(placed(ribbon, position() * LEVEL), filled(discs))
    # A ray can slip between two faces, and so there are two.
    first, second = (cast(cover, position() + vec(x, x * 0.6, 1.0), (0.0, 0.0, -1.0)).found for x in (0.0, 1e-4))
    return welded(kept(mesh, first + second, "FACE"), 0.002)


@group("Camber", TREE)
def cambered(mesh: Geometry, centre: Geometry, half: Scalar, camber: Scalar) -> Geometry:
    share = minimum(aside(centre, position()) / (half - GUTTER_WIDTH), 1.0)
    height = level_at(centre, position()) + (1 - share * share) * camber
    return placed(mesh, position() * LEVEL + vec(0.0, 0.0, height))


def is_dead_end(centre: Geometry) -> Float:
    """On the rim of a road: whether an edge runs across it."""
    start, end = edge_ends()
    across = abs(aside(centre, start) - aside(centre, end))
    return on_domain(across > distance(start * LEVEL, end * LEVEL) * 0.8, "EDGE") * is_open()


@group("Kerb Line", TREE)
def kerb_line(mesh: Geometry, centre: Geometry, half: Scalar, pavement: Scalar) -> Geometry:
    """A route with the carriageway on its left. It is the plan's rim moved in, which rounds the corner of a block."""
    rim = edge_curves(welded(swept(edge_curves(mesh, is_open() - is_dead_end(centre))), 0.3), 1)
    rim = kept(rim, spline_length() > 1.0, "CURVE")
    side = dot(cross(UP, tangent()), _to_centre(centre, position()))
    rim = reversed_where(rim, on_domain(side, "POINT") < 0.0)
    back, ahead = flat(position() - around(position(), -1)), flat(around(position(), 1) - position())
    rim = rounded(rim, ((cross(back, ahead).z < 0.0) * (dot(back, ahead) < 0.96)) * 0.3, 8)
    rim = every_point(rim)
    rim = placed(rim, position() + note("left", Vector) * pavement)
    rim = kept(rim, aside(centre, position()) > half - 0.12)
    return routes.cornered(without(placed(rim, position() * LEVEL + vec(0.0, 0.0, level_at(centre, position()))), "*"))


def every_point(curves: Geometry, longest: Scalar = 1e6) -> Geometry:
    """Stations at each point of poly curves."""
    return routes.stations(noted(curves, corner=index() * 0.0 + 1.0), longest)


@group("Is Junction", TREE)
def is_junction(kerbs: Geometry, point: Vector, left: Vector, half: Scalar) -> Float:
    """Whether a kerb is missing on either side of a point of the centre line."""
    return maximum(aside(kerbs, point + left * half), aside(kerbs, point - left * half)) > 0.45
