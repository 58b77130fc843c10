"""Paint and manhole covers on the user's own road."""

from ....core.parameters import SEED, integer, length, switch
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
    minimum,
    mix,
    node,
    vec,
)
from ...graph.geometry import LEVEL, TREE, joined, position
from ...graph.instancing import Material, Object, either, exists, placed
from ...graph.meshes import (
    bounds,
    cast,
    count_of,
    face_area,
    is_open,
    kept,
    nearest,
    scattered,
    statistic,
    swept,
    welded,
)
from ..definitions import effect
from ..shared.dressing import DOWN, apart, dressed, faces_in, outward, parts_of, tops_of
from ..shared.modelling import box_blockout
from ..shared.models import in_roles
from ..shared.parts import link
from ..shared.solid import DETAIL, note, noted
from ..shared.streets import centre_lines, paintwork
from ..shared.streets.stocks import CAST_IRON, MODELS, PAINT

LANE = 3.6  # Metres.
SQUARE_METRES, MOST_MANHOLES = 150.0, 200  # For each manhole on a square, and in all.


@group("Marked Bays", TREE)
def _bays(line: Geometry, tops: Geometry, is_found: Scalar) -> Geometry:
    """Short bays with the note `junction`. Where there is none, the start of each line stands in for one."""
    metres, whole, half = (note(name, Float) for name in ("metres", "total", "half"))
    inputs = {"Curves": line, "Value": half, "Length": metres, "Curve Index": note("curve", Float)}
    bays = noted(paintwork.short_bays(line), half=node("GeometryNodeSampleCurve", inputs, mode="LENGTH").out(Float))
    edges = swept(line)
    # Another road leaves where a point on the verge is nearer to some centre line than to its own.
    verges = (position() + outward() * (half * side) for side in (-1.0, 1.0))
    is_fork = minimum(*(distance(nearest(edges, verge, "EDGES"), verge) for verge in verges)) < half * 0.85
    is_first, is_last = metres < 0.01, metres + note("length", Float) > whole - 0.01
    beyond = position() + note("heading", Vector) * ((is_last - is_first) * 2.5)
    is_tip = (is_first + is_last) * (1 - note("closed", Float))
    stops_short = is_tip * is_found * cast(tops, beyond + (0.0, 0.0, 1.0), DOWN).found
    bays = noted(bays, junction=maximum(is_fork, stops_short))
    stands_in = (statistic(bays, note("junction", Float), "Max") < 0.5) * is_first * (whole > 12.0)
    return noted(bays, junction=note("junction", Float) + stands_in)


@group("Spots On Squares", TREE)
def _on_squares(tops: Geometry, bays: Geometry, seed: Scalar) -> Geometry:
    """Places for manholes that are far from all streets, and not on an edge."""
    density = minimum(1 / SQUARE_METRES, MOST_MANHOLES / statistic(tops, face_area(), "Sum", "FACE"))
    spots, rim = welded(scattered(tops, density, seed)[0], 3.0), kept(tops, is_open(), "EDGE")
    to_street = distance(nearest(bays, position(), "POINTS"), position())
    is_far = maximum(to_street > centre_lines.WIDEST * 0.6, count_of(bays) < 0.5)
    return kept(spots, is_far * (distance(nearest(rim, position(), "EDGES"), position()) > 0.8))


@effect(
    section="Geometry",
    solid=True,
    on=("MESH",),
    blockout=box_blockout(30.0, 7.0, 0.02),
    roles=("iron",),
)
def markings(
    host: Geometry,
    curve: Object = link("Curves or loose edges that are the centre lines, in place of those found in the mesh"),
    width: Float = length(7.0, 2.0, 40.0, "From kerb to kerb, where the curve has no point attribute named width"),
    lanes: Integer = integer(0, 0, 8, "Dashed lines part them; 0 takes as many as fit"),
    centre_line: Integer = paintwork.CENTRE_LINE,
    edge_lines: Boolean = switch(True, "A solid line along each side"),
    crossings: Boolean = switch(True, "A zebra crossing on each arm of a junction, or else near the start of a street"),
    detail: Integer = DETAIL,
    seed: Integer = SEED,
    paint: Material = PAINT,
    iron: Material = CAST_IRON,
    models: Object = MODELS.part,
) -> Geometry:
    """Worn lines, zebra crossings and manhole covers on a road's mesh, or along a curve on any ground."""
    with frame("Centre lines"):
        tops = kept(tops_of(parts_of(host), 0.8), note("breadth", Float) > 1.0)
        is_found, sky = 1 - exists(curve), vec(0.0, 0.0, bounds(tops)[1].z)
        line = either(is_found, centre_lines.found(tops), centre_lines.given(curve, width))
        line = placed(line, position() * LEVEL + sky)
        bays, half = _bays(line, tops, is_found), note("half", Float)
    with frame("Paint"):
        count = mix(maximum(floor(half / LANE + 0.35) * 2.0, 1.0), lanes, lanes)
        free, zebras = paintwork.stretches(bays, note("junction", Float), crossings)
        dabs = paintwork.dabs(free, zebras, half, count, centre_line, edge_lines)
        lines = paintwork.draped(line, dabs, tops, models)
    with frame("Manholes"):
        spots = joined(
            paintwork.manhole_spots(free, half, count, seed), either(is_found, _on_squares(tops, bays, seed))
        )
        lids = paintwork.manholes(spots, tops, models, detail, seed)
    return dressed(host, faces_in(tops), in_roles(apart(joined(lines, lids), iron), pale=("road", paint), iron=iron))
