"""A street along a line."""

from ....core.parameters import SEED, integer, length, switch
from ...graph import (
    Boolean,
    Float,
    Geometry,
    Integer,
    Scalar,
    Vector,
    frame,
    group,
    maximum,
    normalize,
    vec,
)
from ...graph.geometry import LEVEL, TREE, joined, position
from ...graph.instancing import Material, Object, either, pick, placed
from ...graph.meshes import (
    count_of,
    kept,
    on_domain,
    shaded,
    unless,
    with_uv,
    without,
)
from ...graph.modelling import extruded
from ..definitions import effect
from ..shared import routes
from ..shared.models import UV_MAP, in_roles, laid
from ..shared.solid import DETAIL, brought_home, in_role, note, noted
from ..shared.stock import stock
from ..shared.streets import carriageways, furniture, paintwork
from ..shared.streets.black import BLACK
from ..shared.streets.furniture import BURIED, KERB_HEIGHT, KERB_WIDTH
from ..shared.streets.gutters import gutters
from ..shared.streets.stocks import ASPHALT, CAST_IRON, GRANITE, MODELS, PAINT, road_model


@group("Kerbs", TREE)
def _kerbs(
    line: Geometry, models: Object, height: Scalar, drain_spacing: Scalar, detail: Integer, seed: Integer
) -> Geometry:
    """Kerbstones, and before them a gutter with its drains."""
    stones, setts = (
        routes.bays(routes.stations(line, pick(detail, *each))) for each in ((1.4, 0.9, 0.9), (0.9, 0.5, 0.5))
    )
    scale = vec(1.0, 1.0, height / KERB_HEIGHT)
    kerbs = laid(line, stones, road_model(models, furniture.kerb, detail), scale, vec(0.0, 0.0, 0.0), seed)
    return joined(kerbs, gutters(line, setts, models, vec(0.0, 0.0, 0.0), drain_spacing, detail, seed))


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
    mesh = laid(line, bays, road_model(models, furniture.pavement, 0), size, shift, 0)
    mesh = placed(mesh, position() * LEVEL + vec(0.0, 0.0, carriageways.level_at(centre, position()) + local.z))
    mesh = with_uv(mesh, UV_MAP, vec(start + run * local.x, local.y + local.z + KERB_WIDTH - height))
    middle = on_domain(on_domain(local.x, "POINT"), "FACE")
    is_seen = (abs(middle - 0.5) < 0.4) + note("first", Float) * (middle < 0.1) + note("last", Float) * (middle > 0.9)
    return kept(mesh, is_seen, "FACE")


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
    centre_line: Integer = paintwork.CENTRE_LINE,
    edge_lines: Boolean = switch(False, "A solid line along each gutter"),
    crossings: Boolean = switch(True, "A zebra crossing on each arm of a junction"),
    drain_spacing: Float = length(14.0, 3.0, 2000.0, "From one grating to the next"),
    detail: Integer = DETAIL,
    seed: Integer = SEED,
    road: Material = ASPHALT,
    markings: Material = PAINT,
    ground: Material = stock(
        "concrete",
        "The pavements",
        variant="pavement",
        mapping="uv",
        panel_height=0.61,
        aggregate=0.3,
        cement="#8d8b86",
    ),
    trim: Material = GRANITE,
    iron: Material = CAST_IRON,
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
        bays, left = paintwork.short_bays(line), normalize(note("left", Vector))
        is_junction = carriageways.is_junction(carriageways.centre_line(kerb_line), position(), left, half)
        free, zebras = paintwork.stretches(bays, is_junction, crossings)
        dabs = paintwork.dabs(free, zebras, half, lanes, centre_line, edge_lines)
        paint = paintwork.draped(line, dabs, surface, models)
        lids = paintwork.manholes(paintwork.manhole_spots(free, half, lanes, seed), surface, models, detail, seed)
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
