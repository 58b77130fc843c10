"""Cloth on a frame, over a shop or a terrace."""

from collections.abc import Mapping
from math import pi
from typing import NamedTuple, cast

import bpy

from ....core.errors import ScaenaError
from ....core.parameters import SEED, amount, choice, color, length, switch
from ...graph import (
    Boolean,
    Float,
    Geometry,
    Integer,
    Scalar,
    Vector,
    cos,
    cross,
    dot,
    frame,
    group,
    maximum,
    minimum,
    mix,
    norm,
    pingpong,
    saturate,
    sin,
    sqrt,
    vec,
)
from ...graph.geometry import LEVEL, TREE, index, inverse, joined, position, realized, transformed
from ...graph.instancing import Material, as_instance, either, grid, instanced, line, own_axis, pick, placed
from ...graph.meshes import (
    clouds,
    count_of,
    face_normal,
    flipped,
    hashed,
    is_cyclic,
    kept,
    mesh_of,
    on_domain,
    reversed_where,
    shaded,
    statistic,
    unless,
    welded,
    with_uv,
)
from ...graph.modelling import around, before, captured, cube, extruded, total
from ...graph.wires import rods, spans, strands
from ..definitions import Fit, effect
from ..shared import routes, solid
from ..shared.models import UV_MAP, stood
from ..shared.solid import brought_home, in_role, note, noted
from ..shared.stock import Dyed
from ..shared.streets.slabs import board
from ..shared.structures.stocks import IRON

STRIPE, THICKNESS, ROD = 0.26, 0.003, 0.013
CLEAR = 0.024  # From the cloth to the middle of the rods under it.
HEM_ROWS, MOST_BAYS = 3, 500
_DYES = {
    "color": ("stripe", color("#8f2f28", "Colour of the stripes")),
    "ground_color": ("cloth", color("#d3c9b2", "Colour between the stripes")),
}
_CANVAS = {"mapping": "uv", "stripe_width": STRIPE, "seam_spacing": STRIPE * 4, "fading": 0.3, "staining": 0.35}
CLOTH = cast("Material", Dyed("canvas", "The cloth", _CANVAS, _DYES))


def _is_slab(ob: bpy.types.Object) -> bool:
    return ob.type == "MESH" and bool(abs(solid.face_vectors(ob)[:, 2]).sum() > 0.1)


def _suit(ob: bpy.types.Object, values: Mapping[str, object]) -> Mapping[str, object]:
    if solid.is_plain(ob) and not (routes.has_route(ob) or _is_slab(ob)):
        raise ScaenaError(f"awning needs a curve, loose edges or a slab that juts out, which {ob.name!r} is not")
    return values


class _Site(NamedTuple):
    wall: Geometry
    reach: Float
    drop: Float


@group("Awning On Slab", TREE)
def _on_slab(mesh: Geometry, flip: Boolean) -> _Site:
    """A slab that is tilted has its high side on the wall."""
    placement, size = board(mesh, 0.0)
    local = position() - vec(0.0, 0.0, size.z * 0.5)
    rise = statistic(transformed(mesh, inverse(placement)), local.y * local.z, "Mean")
    is_turned = abs((rise > size.z * 0.004) - flip)
    top = line(2, vec((index() - 0.5) * size.x * (1 - is_turned * 2.0), size.y * 0.5, size.z * is_turned))
    return _Site(routes.cornered(transformed(top, placement)), size.z, maximum(size.y, size.z * 0.3))


@group("Awning On Line", TREE)
def _on_line(wall: Geometry, flip: Boolean) -> Geometry:
    """The cloth lies to the right of a line. It is outside of a loop, and a mirrored object's is mirrored."""
    is_clockwise = on_domain(cross(position(), around(position(), 1)).z, "POINT") < 0.0
    is_mirrored = dot(cross(own_axis((1, 0, 0)), own_axis((0, 1, 0))), own_axis((0, 0, 1))) < 0.0
    return reversed_where(wall, abs(mix(is_mirrored, is_clockwise, is_cyclic()) - flip))


@group("Fan Ribs", TREE)
def _fanned(stops: Geometry) -> Geometry:
    """At an inner corner the front is shorter than the wall, so all ribs of that wall lean to share the loss."""
    corner, run, left, heading = (
        note("corner", Float),
        note("length", Float),
        note("left", Vector),
        note("heading", Vector),
    )
    leg = before(corner) + corner + routes.curve_number()
    ends = around(corner, 1) * (note("end", Float) < 0.5)
    first = total(minimum(dot(left, heading), 0.0) * corner, leg)
    last = total(maximum(dot(note("next_left", Vector), heading), 0.0) * ends, leg)
    stops = noted(stops, left=left + heading * mix(first, last, before(run, leg) / total(run, leg)) * (1 - corner))
    return noted(stops, next_left=around(left, 1))


@group("Awning Profile", TREE)
def _spot(wall: Geometry, along: Scalar, out: Scalar, reach: Scalar, drop: Scalar, roundness: Scalar) -> Vector:
    """For a bay: the point at a share of its length, and at a share of the way from the wall to the front."""
    left = mix(note("left", Vector), note("next_left", Vector), along)
    forward, down = mix(out, sin(out * pi / 2), roundness), mix(out, 1 - cos(out * pi / 2), roundness)
    return routes.on_route(wall, note("length", Float) * along) - left * (forward * reach) - vec(0, 0, down * drop)


def _hem(across: Float, hem: Scalar) -> Float:
    """The valance's depth, as a share of its greatest. Each scallop has a stripe down its middle."""
    tooth = pingpong(across / STRIPE, 0.5) * 2.0
    return pick(hem, sqrt(1 - tooth * tooth * 0.94) * 0.42 + 0.58, 1 - tooth * 0.4, 1.0)


def _sheets(cloud: Geometry, columns: Scalar, rows: Scalar) -> tuple[Geometry, Float, Float]:
    """A grid for each point that is yet to be placed, and the shares of its two sides."""
    sheet, share = captured(grid(columns, rows), "POINT", position() * 0.5 + 0.5)
    return realized(instanced(cloud, sheet)), share.x, share.y


@group("Thicken Cloth", TREE)
def _thickened(sheet: Geometry) -> Geometry:
    """Game engines draw only the front of a face."""
    sheet = welded(sheet, 0.001)
    return shaded(welded(joined(extruded(sheet, face_normal() * THICKNESS)[0], flipped(sheet)), 1e-5), 1.0)


@group("Canopy", TREE)
def _canopy(
    wall: Geometry,
    bays: Geometry,
    reach: Scalar,
    drop: Scalar,
    roundness: Scalar,
    valance: Scalar,
    hem: Scalar,
    sag: Scalar,
    rows: Scalar,
    detail: Integer,
    seed: Integer,
) -> Geometry:
    """One cloth runs from the wall over the front bar, and hangs there as the valance."""
    bays = noted(bays, slack=(hashed(index(), seed).x * 0.7 + 0.65) * sag)
    hem_rows = pick(detail, 1, 2, HEM_ROWS)
    sheet, along, share = _sheets(bays, pick(detail, 3, 25, 49), rows + hem_rows + 1.0)
    row = (1 - share) * (rows + hem_rows)
    out, hanging = minimum(row / rows, 1.0), saturate((row - rows) / hem_rows)
    sheet, spot = captured(sheet, "POINT", _spot(wall, along, out, reach, drop, roundness))
    heading = note("heading", Vector)
    across = note("metres", Float) + dot(spot - routes.on_route(wall, 0.0), heading)
    with frame("Sag"):
        between_ribs, between_bars = along * (1 - along) * 4.0, out * (1 - out) * 4.0
        belly = between_ribs**0.8 * between_bars**0.6 * note("slack", Float)
        # The cloth is pulled toward the corners of its bay, and folds along those lines.
        folds = clouds(vec(across + (along - 0.5) * (out - 0.5) * -1.6, out * 0.22, seed), 0.13) - 0.5
        dip = belly * (folds * 0.4 * (detail > 0.5) + 1.0) * minimum(note("length", Float), reach) * 0.13
        depth = hanging * valance * mix(1.0, _hem(across, hem), detail)
        flutter = (clouds(spot + seed, 0.24) - 0.42) * depth * (sag * 0.7 + 0.15)
    slope = norm(vec(reach, drop)) * (roundness * 0.11 + 1.0)
    sheet = with_uv(sheet, UV_MAP, vec(across, -(out * slope + depth)))
    outward = mix(note("left", Vector), note("next_left", Vector), along) * -1.0
    sunk = vec(0.0, 0.0, dip * (1 - roundness * out * 0.7) + depth) + outward * (dip * roundness * out * 0.6)
    return _thickened(placed(sheet, spot - sunk + outward * flutter))


@group("Cheeks", TREE)
def _cheeks(
    wall: Geometry,
    ends: Geometry,
    reach: Scalar,
    drop: Scalar,
    roundness: Scalar,
    valance: Scalar,
    hem: Scalar,
    rows: Scalar,
    detail: Integer,
) -> Geometry:
    """The cloth that closes each end."""
    sheet, out, share = _sheets(ends, rows * pick(detail, 1, 4, 6) + 1.0, 2)
    along = note("along", Float)
    top, foot = (_spot(wall, along, each, reach - THICKNESS, drop, roundness) for each in (out, 0.0))
    across = norm((top - foot) * LEVEL)
    height = mix(foot.z - drop - valance * mix(1.0, _hem(across, hem), detail), top.z - THICKNESS * 0.5, share)
    return _thickened(placed(with_uv(sheet, UV_MAP, vec(across, height - foot.z)), vec(top.x, top.y, height)))


def _at_ends(bays: Geometry, inset: float) -> tuple[Geometry, Geometry]:
    """All bays with the note `along` at their start, and each last one with it at its end. Open ends are inset."""
    share = inset / note("length", Float)
    starts = noted(bays, along=(note("end", Float) < -0.5) * share)
    return starts, noted(kept(bays, note("is_last", Float)), along=1 - share)


@group("Awning Frame", TREE)
def _frame(
    wall: Geometry, bays: Geometry, reach: Scalar, drop: Scalar, roundness: Scalar, rows: Scalar, detail: Integer
) -> Geometry:
    """Ribs under the cloth, a roller along the wall, a bar along the front, and struts from plates on the wall."""
    stations, along = joined(*_at_ends(bays, CLEAR)), note("along", Float)

    def spot(along: Scalar, out: Scalar) -> Vector:
        return _spot(wall, along, out, reach - CLEAR, drop, roundness) - vec(0.0, 0.0, CLEAR)

    ribs, out = strands(stations, rows + 1.0)
    bars, share = strands(bays, pick(detail, 3, 5, 5))
    front, foot = spot(along, 1.0), spot(along, 0.0) - vec(0.0, 0.0, drop + 0.12 * (1 - roundness))
    sides = detail * 2.0 + 4.0
    tubes = joined(
        rods(placed(ribs, spot(along, out)), ROD * 0.85, sides),
        rods(placed(bars, spot(share, 1.0)), ROD * 1.2, sides),
        rods(placed(bars, spot(share, 0.0) + vec(0.0, 0.0, CLEAR * 0.7)), ROD * 2.2, sides),
        rods(spans(stations, foot, front), ROD, sides),
    )
    plates = stood(placed(stations, foot), as_instance(cube()), note("heading", Vector), vec(0.06, 0.03, 0.14), 0)
    return joined(shaded(tubes, 1.1), either(detail, realized(plates)))


@effect(
    section="Geometry",
    solid=True,
    on=routes.ON,
    belongs_on=lambda ob: routes.has_route(ob) or (_is_slab(ob) and ob.dimensions.z < 1.5),
    suit=_suit,
    path=((-2, 0, 0), (2, 0, 0)),
    lift=3.0,
    fit=lambda width, depth, height: Fit((0.0, -depth / 2, min(height, 3.2)), (max(width * 0.2, 0.3), 1.0, 1.0)),
    roles=("cloth", "iron"),
    variants={
        "dutch": {"roundness": 1.0, "reach": 1.0, "drop": 0.95, "sag": 0.25, "sides": True, "color": "#24473a"},
        "market": {"reach": 2.4, "drop": 0.6, "sag": 0.9, "hem": "pointed", "color": "#b5762a"},
        "plain": {"hem": "straight", "sides": True, "color": "#27364f", "ground_color": "#27364f"},
    },
)
def awning(
    host: Geometry,
    reach: Float = length(1.5, 0.3, 6.0, "How far it juts out from a line; a slab gives its own"),
    drop: Float = length(0.7, 0.1, 4.0, "How far it falls from a line to its front; a slab gives its own"),
    roundness: Float = amount(0.0, "From a straight slope to a quarter circle"),
    sag: Float = amount(0.4, "From taut to slack"),
    valance: Float = length(0.22, 0.02, 0.8, "Depth of the cloth that hangs from the front"),
    hem: Integer = choice("scalloped", ("scalloped", "pointed", "straight"), "The edge of the valance"),
    sides: Boolean = switch(False, "Close the ends with cloth"),
    rib_spacing: Float = length(1.3, 0.4, 3.0, "Distance between ribs, as near as fits between corners"),
    flip: Boolean = switch(False, "Jut out to the other side"),
    detail: Integer = solid.DETAIL,
    seed: Integer = SEED,
    cloth: Material = CLOTH,
    iron: Material = IRON,
) -> Geometry:
    """Sagging cloth with a valance, on a frame, from a curve or loose edges along a wall, or in place of a slab."""
    with frame("Site"):
        drawn, slab = routes.route(host), _on_slab(solid.blockout(host), flip)
        has_line = count_of(drawn, "Point", "CURVE") > 0.5
        wall = either(has_line, _on_line(drawn, flip), either(count_of(mesh_of(host), "Face", "MESH"), slab.wall))
        reach, drop = mix(slab.reach, reach, has_line), mix(slab.drop, drop, has_line)
        stops = _fanned(routes.stations(wall, rib_spacing))
        bays = routes.bays(noted(stops, is_last=around(note("end", Float), 1) > 0.5))
        shortened = dot(note("next_left", Vector) - note("left", Vector), note("heading", Vector)) * reach
        is_folded = statistic(bays, shortened / note("length", Float), "Max") > 0.98
        bays = unless(is_folded, "The awning folds over itself at an inner corner: lessen its reach", bays)
        bays = unless(count_of(bays) > MOST_BAYS, f"An awning has at most {MOST_BAYS} bays", bays)
    rows, shape = pick(detail, 3, 7, 12), (reach, drop, roundness)
    starts, ends = _at_ends(bays, 0.004)
    ends = joined(kept(starts, note("end", Float) < -0.5), ends)
    canvas = joined(
        _canopy(wall, bays, *shape, valance, hem, sag, rows, detail, seed),
        either(sides, _cheeks(wall, ends, *shape, valance, hem, rows, detail)),
    )
    built = joined(in_role(canvas, "cloth", cloth), in_role(_frame(wall, bays, *shape, rows, detail), "iron", iron))
    return joined(either(has_line, routes.host_faces(host)), brought_home(built))
