"""A street along a line."""

from typing import NamedTuple

from ....core.parameters import SEED, choice, integer, length, switch
from ...graph import (
    Boolean,
    Float,
    Geometry,
    Integer,
    Scalar,
    Vector,
    distance,
    floor,
    frame,
    group,
    maximum,
    mix,
    normalize,
    vec,
)
from ...graph.geometry import LEVEL, TREE, index, joined, position
from ...graph.instancing import Material, Object, aligned, duplicated, either, pick, placed
from ...graph.meshes import (
    cast,
    count_of,
    hashed,
    kept,
    nearest,
    on_domain,
    shaded,
    unless,
    varied,
    with_uv,
    without,
)
from ...graph.modelling import captured, extruded
from ...graph.wires import is_tip
from ..definitions import effect
from ..shared import routes
from ..shared.models import UV_MAP, Model, Models, fetched, in_roles, laid
from ..shared.solid import DETAIL, brought_home, in_role, note, noted
from ..shared.stock import stock
from ..shared.streets import carriageways, furniture
from ..shared.streets.black import BLACK
from ..shared.streets.furniture import BURIED, GUTTER_WIDTH, KERB_HEIGHT, KERB_WIDTH

MODELS = Models("Road", furniture.ROAD, takes=4)
LINE_WIDTH, DASH, PAINT_LIFT = 0.12, 3.0, 0.003
CROSSING, STRIPE = 3.0, 0.5  # The length of a crossing's stripes, and their width.
MANHOLE_SPACING = 27.0
_DRY = {"wetness": 0.0, "patches": 0.25, "tar_seams": 0.35}
_PAINTED = {"paint.tint": "#d9d6cb", "paint.peeling": 0.42, "paint.patch_size": 0.25, "paint.gloss": 0.15}


def _model(models: Object, model: Model, detail: Scalar) -> Geometry:
    return fetched(models, MODELS.number(model), detail)


def _once_in(spacing: Scalar, shift: Scalar) -> Float:
    """Chooses one bay in each stretch of this length."""
    start = note("metres", Float) + shift
    return floor((start + note("length", Float)) / spacing) - floor(start / spacing)


@group("Kerbs", TREE)
def _kerbs(
    line: Geometry, models: Object, height: Scalar, drain_spacing: Scalar, detail: Integer, seed: Integer
) -> Geometry:
    """Kerbstones, and before them a gutter with its drains."""
    stones, setts = (
        routes.bays(routes.stations(line, pick(detail, *each))) for each in ((1.4, 0.9, 0.9), (0.9, 0.5, 0.5))
    )
    is_drain, whole, here = _once_in(drain_spacing, drain_spacing * 0.6), vec(1.0, 1.0, 1.0), vec(0.0, 0.0, 0.0)
    return joined(
        laid(line, stones, _model(models, furniture.kerb, detail), vec(1.0, 1.0, height / KERB_HEIGHT), here, seed),
        laid(line, kept(setts, (1 - is_drain) * detail), _model(models, furniture.gutter, detail), whole, here, seed),
        laid(line, kept(setts, is_drain), _model(models, furniture.drain, detail), whole, here, seed),
    )


@group("Pavements", TREE)
def _pavements(line: Geometry, centre: Geometry, models: Object, width: Scalar, height: Scalar) -> Geometry:
    """The UV map is in metres along the kerb and away from it, so that the slabs follow the street."""
    bays, tucked = routes.bays(carriageways.every_point(line)), KERB_WIDTH * 0.6
    start, run, whole, local = note("metres", Float), note("length", Float), note("total", Float), note("local", Vector)
    is_first, is_last = start < 1e-3, (start + run > whole - 1e-3) * (1 - note("closed", Float))
    # Its ends lie behind those of the road and the kerb, or they would flicker.
    inset = 0.012 / maximum(run, 0.05)
    bays = noted(bays, first=is_first * (1 - note("closed", Float)), last=is_last)
    bays = routes.part_of(bays, note("first", Float) * inset, 1 - note("last", Float) * inset)
    size, shift = vec(1.0, width - tucked, height - BURIED), vec(0.0, -tucked, height * 0.93)
    mesh = laid(line, bays, _model(models, furniture.pavement, 0), size, shift, 0)
    mesh = placed(mesh, position() * LEVEL + vec(0.0, 0.0, carriageways.level_at(centre, position()) + local.z))
    mesh = with_uv(mesh, UV_MAP, vec(start + run * local.x, local.y + local.z + KERB_WIDTH - height))
    middle = on_domain(on_domain(local.x, "POINT"), "FACE")
    is_seen = (abs(middle - 0.5) < 0.4) + note("first", Float) * (middle < 0.1) + note("last", Float) * (middle > 0.9)
    return kept(mesh, is_seen, "FACE")


class _Stretches(NamedTuple):
    free: Geometry
    crossings: Geometry


@group("Road Stretches", TREE)
def _stretches(line: Geometry, kerbs: Geometry, half: Scalar, crossings: Boolean) -> _Stretches:
    """Short bays of the centre line: those that are clear of junctions, and those on which people cross before one."""
    bays, left = routes.bays(routes.stations(noted(line, corner=is_tip()), 0.5)), normalize(note("left", Vector))
    bays, is_junction = captured(bays, "POINT", carriageways.is_junction(kerbs, position(), left, half))
    junctions, bays = kept(bays, is_junction), kept(bays, 1 - is_junction)
    away = distance(nearest(junctions, position(), "POINTS"), position())
    away = mix(1e3, away, count_of(junctions) * crossings)
    return _Stretches(kept(bays, away > CROSSING + 2.5), kept(bays, abs(away - CROSSING / 2 - 1.25) < CROSSING / 2))


@group("Road Markings", TREE)
def _markings(
    free: Geometry, crossings: Geometry, half: Scalar, lanes: Integer, centre_line: Integer, edge_lines: Boolean
) -> Geometry:
    """A bay for each dab of paint, with the notes `offset` and `width`."""
    clear, is_dash = half - GUTTER_WIDTH - 0.25, note("metres", Float) % (DASH * 2.0) < DASH
    lines, number = duplicated(free, lanes + 1.0)
    is_edge, is_centre = abs(number - lanes * 0.5) > lanes * 0.5 - 0.25, abs(number - lanes * 0.5) < 0.25
    is_painted = mix(mix(is_dash, pick(centre_line, 0.0, is_dash, 1.0, 1.0), is_centre), edge_lines, is_edge)
    is_double = is_centre * (centre_line > 2.5)
    lines, twin = duplicated(lines, is_painted * (is_double + 1.0))
    offset = (number / lanes * 2.0 - 1.0) * clear + (twin * 2.0 - 1.0) * is_double * LINE_WIDTH
    count = maximum(floor(clear / STRIPE + 0.5), 1.0)
    stripes, stripe = duplicated(crossings, count)
    return joined(
        noted(lines, offset=offset, width=offset * 0.0 + LINE_WIDTH),
        noted(stripes, offset=(stripe * 2.0 - count + 1.0) * STRIPE, width=stripe * 0.0 + STRIPE),
    )


@group("Carriageway", TREE)
def _carriageway(plan: Geometry, centre: Geometry, half: Scalar, camber: Scalar) -> Geometry:
    """With a skirt at each dead end, so that one cannot see under the crown."""
    mesh = carriageways.cambered(plan, centre, half, camber)
    return shaded(extruded(mesh, vec(0.0, 0.0, BURIED - camber), carriageways.is_dead_end(centre))[0], 0.6)


@effect(
    section="Geometry",
    solid=True,
    walkable=True,
    on=routes.ON,
    belongs_on=routes.has_route,
    suit=routes.suits_route,
    path=((-20, -2, 0), (0, 1, 0), (20, -2, 0)),
    roles=("road", "ground", "trim", "iron"),
    variants={
        "lane": {"width": 4.0, "lanes": 1, "pavement": 1.0, "crossings": False},
        "avenue": {
            "width": 13.5,
            "lanes": 4,
            "pavement": 3.6,
            "centre_line": "double",
            "edge_lines": True,
            "camber": 0.14,
        },
        "country": {"width": 6.5, "pavement": 0.0, "kerb_height": 0.04, "edge_lines": True, "crossings": False},
    },
)
def road(
    host: Geometry,
    width: Float = length(7.0, 2.0, 40.0, "From kerb to kerb"),
    pavement: Float = length(2.0, 0.0, 12.0, "Width of each pavement, and about the radius of a street corner"),
    kerb_height: Float = length(KERB_HEIGHT, 0.04, 0.4, "From the gutter up to the pavement"),
    camber: Float = length(0.08, 0.0, 0.3, "How far the crown stands above the gutters"),
    lanes: Integer = integer(2, 1, 8, "Dashed lines part them"),
    centre_line: Integer = choice("dashed", ("none", "dashed", "solid", "double"), "Between an even number of lanes"),
    edge_lines: Boolean = switch(False, "A solid line along each gutter"),
    crossings: Boolean = switch(True, "A zebra crossing on each arm of a junction"),
    drain_spacing: Float = length(14.0, 3.0, 2000.0, "From one grating to the next"),
    detail: Integer = DETAIL,
    seed: Integer = SEED,
    road: Material = stock("wet-asphalt", "The carriageway", **_DRY),
    markings: Material = stock("wet-asphalt", "The painted lines", **_DRY, **_PAINTED),
    ground: Material = stock(
        "concrete",
        "The pavements",
        variant="pavement",
        mapping="uv",
        panel_height=0.61,
        aggregate=0.3,
        cement="#8d8b86",
    ),
    trim: Material = stock(
        "granite",
        "Kerbs and gutters",
        mapping="uv",
        variant="sawn",
        feldspar="#85878a",
        quartz="#67696c",
        weathering=0.25,
    ),
    iron: Material = stock("steel", "Gratings and manholes", variant="cast"),
    shadow: Material = BLACK,
    models: Object = MODELS.part,
) -> Geometry:
    """A cambered street along a curve or loose edges, with kerbs, pavements, markings, drains and junctions."""
    with frame("Plan"):
        half, verge = width * 0.5, maximum(pavement, KERB_WIDTH * 0.5)
        radius = note("corner", Float) * (half + verge + 0.5)
        line = carriageways.rounded(routes.route(host), radius, pick(detail, 5, 8, 12))
        stops = routes.stations(routes.cornered(line), pick(detail, 2.5, 1.5, 1.0))
        line, centre = without(stops, "*"), carriageways.centre_line(stops)
        plan = carriageways.plan(stops, half, half + verge)
        surface, kerb_line = _carriageway(plan, centre, half, camber), carriageways.kerb_line(plan, centre, half, verge)
    with frame("Markings"):
        free, zebras = _stretches(line, carriageways.centre_line(kerb_line), half, crossings)
        dabs = _markings(free, zebras, half, lanes, centre_line, edge_lines)
        size, shift = vec(1.0, note("width", Float), 1.0), vec(0.0, note("offset", Float))
        paint = laid(line, dabs, _model(models, furniture.stripe, 0), size, shift, seed)
        under = cast(surface, position() + vec(0.0, 0.0, 2.0), (0.0, 0.0, -1.0))
        paint = placed(paint, mix(position(), under.position + vec(0.0, 0.0, PAINT_LIFT), under.found))
        dice = hashed(index(), seed)
        across = ((floor(dice.x * lanes) + 0.5) / lanes * 2.0 - 1.0) * (half - GUTTER_WIDTH - 0.25)
        spots = placed(kept(free, _once_in(MANHOLE_SPACING, 16.0)), position() + note("left", Vector) * across)
        lids = _model(models, furniture.manhole, detail)
        lids = varied(placed(spots, under.position), lids, 0, aligned("Z", under.normal, "X", dice - 0.5), (1, 1, 1))
    with frame("Materials"):
        stones = joined(_kerbs(kerb_line, models, kerb_height, drain_spacing, detail, seed), lids)
        slabs = either(pavement > KERB_WIDTH, _pavements(kerb_line, centre, models, pavement, kerb_height))
        built = joined(
            in_roles(stones, trim=trim, iron=iron, dark=("iron", shadow)),
            in_role(slabs, "ground", ground),
            in_role(paint, "road", markings),
            in_role(surface, "road", road),
        )
    refusal = "Roads cross at different heights, or are too steep: give each an object of its own"
    built = unless(carriageways.has_overpass(plan, centre), refusal, built)
    return joined(routes.host_faces(host), brought_home(either(count_of(plan, "Face", "MESH"), built)))
