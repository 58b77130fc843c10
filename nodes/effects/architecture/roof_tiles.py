"""Real tiles where the terracotta material's bump would leave a straight silhouette."""

from math import pi

from ....core.parameters import integer, length, switch
from ...graph import (
    Boolean,
    Float,
    Geometry,
    Integer,
    Scalar,
    Vector,
    cos,
    cross,
    distance,
    floor,
    frame,
    math,
    maximum,
    minimum,
    mix,
    normalize,
    random,
    sin,
    vec,
)
from ...graph.geometry import UP, distance_to, index, joined, position, realized, store, world_position
from ...graph.instancing import Material, duplicated, grid, instanced, own_point, painted, pick, placed
from ...graph.meshes import (
    beside_edge,
    edge_ends,
    edge_points,
    face_normal,
    faces_per_edge,
    fold,
    island,
    kept,
    named,
    nearest,
    on_domain,
    shaded,
    statistic,
    unless,
)
from ...graph.modelling import extent
from ...materials.terracotta import COVER_RISE, THICKNESS, cover_step, cover_taper, pan_step, row_sag
from ...surface.definitions import WRAP
from ...surface.site import Site
from ...surface.wrapping import roof_plane
from ..definitions import effect
from ..shared.roofing import CLAY, FLATTEST, ROOF, ROWS, STEEPEST, on_roof, suit, worn_terracotta
from ..shared.solid import added, blockout, facing, note, noted, repainted

SOUTH = (0.0, -1.0, 0.0)
LEAST_RISE = 0.25  # Metres. A slope that is lower is a chamfer or a moulding.
MOST_TILES = 1_000_000
LAP = 1.1  # A tile runs on under the next.


def _is_pitched(normal: Vector) -> Float:
    return (normal.z > STEEPEST) * (normal.z < FLATTEST)


def _cover() -> Geometry:
    """Notes, for each vertex: across from -1 to 1, along from 0 at the lip, and up from 0 to 1."""
    row, turn = (position().y + 1) * 1.5, position().x * (pi * 0.53)
    radius = pick(row, 0.1, 0.74, 1.0, 1.0)  # The hollow, the lip's two edges, and the far end.
    return noted(grid(7, 4), form=vec(sin(turn) * radius, pick(row, 0.45, 0.0, 0.0, LAP), cos(turn) * radius))


def _pan() -> Geometry:
    row = (position().y + 1) * 1.5
    return noted(grid(2, 4), form=vec(position().x, pick(row, 1.0, 0.0, 0.0, 1.0), pick(row, -0.3, -0.3, 1.0, 0.15)))


def _laid(tiles: Geometry, where: Vector, painted_at: Vector, normal: Vector) -> Geometry:
    """The clay is coloured as the material is at `painted_at`."""
    return placed(store(store(tiles, "roof_point", painted_at), "roof_normal", normal), where)


@effect(section="Geometry", solid=True, on=("MESH",), needs_host=True, suit=suit, matches=worn_terracotta)
def roof_tiles(
    host: Geometry,
    rows: Integer = integer(3, 0, 200, "Rows of real covers, up from the eaves; enough of them cover the roof"),
    overhang: Float = length(0.09, 0.0, 0.5, "How far the tiles stand out from the eaves"),
    ridge_width: Float = length(0.26, 0.0, 2.0, "Width of the tiles on ridges and hips; 0 is none"),
    verges: Boolean = switch(True, "Covers along the gables too"),
    cover_roof: Boolean = switch(False, "Lay terracotta on the slopes; it starts on if the roof has none"),
    pan_width: Float = ROWS["pan_width"],
    cover_width: Float = ROWS["cover_width"],
    tile_length: Float = ROWS["tile_length"],
    weathering: Float = ROWS["weathering"],
    clay: Material = CLAY,
    roofing: Material = ROOF,
) -> Geometry:
    """Real tiles along a roof's eaves, ridges, hips and gables, lined up with the terracotta material's rows."""
    with frame("Edges"):
        roof = kept(blockout(host), _is_pitched(face_normal()), "FACE")
        lowest, highest = extent(position().z, island())
        roof = kept(roof, on_domain(highest - lowest, "POINT") > LEAST_RISE, "FACE")
        first, second = edge_ends()
        rises = second.z > first.z
        upward = normalize(beside_edge(face_normal(), 0) + beside_edge(face_normal(), 1))
        edges = noted(roof, "EDGE", start=mix(second, first, rises), end=mix(first, second, rises), normal=upward)
        border = faces_per_edge() < 1.5
        is_level = abs(normalize(second - first).z) < (1 - upward.z * upward.z) ** 0.5 * 0.3
        is_eave = border * is_level * (beside_edge(position().z, 0) > position().z)
        edges = noted(edges, "EDGE", girth=mix(ridge_width, cover_width * 1.15, border))
        eaves = edge_points(edges, is_eave)
        ridges = edge_points(edges, ((fold() > 0.3) * (ridge_width > 0.0) + border * (1 - is_eave) * verges))
    start, end, normal, form = (note(name, Vector) for name in ("start", "end", "normal", "form"))
    foot, number = note("foot", Vector), note("number", Float)
    aside = normalize(cross(UP, normal))
    uphill = cross(normal, aside)
    left, right = (on_roof(point, normal).x / pan_width for point in (start, end))

    def columns(shift: float, margin: float) -> Geometry:
        """A point on the eave for each seam, or for each strip of pans, with its number."""
        lowest = math("CEIL", minimum(left, right) - shift - margin)
        copies, copy = duplicated(eaves, floor(maximum(left, right) - shift + margin) - lowest + 1.0)
        return noted(
            copies, number=lowest + copy, foot=(end - start) * ((number + shift - left) / (right - left)) + start
        )

    def sag(point: Vector) -> Float:
        return row_sag(Site(point, on_roof(point, normal), number), weathering, pan_width)

    def lip(step: Float, row: Scalar) -> Float:
        """Metres up from the eave to a tile's lip. The first has enough of its length on the roof to rest there."""
        here = on_roof(foot, normal).y
        stretch = on_roof(foot + uphill, normal).y - here  # The material rounds the pitch.
        even = ((floor(here / tile_length + step + 0.25) + row - step) * tile_length - here) / stretch
        return even - sag(foot + uphill * even) / stretch

    def on_slope(metres: Float, across: Float) -> Vector:
        """So far up the slope, but no further than the ridge or a hip."""
        return nearest(roof, foot + uphill * maximum(metres, 0.0) + aside * across) + uphill * minimum(metres, 0.0)

    lower, upper, row = note("lower", Float), note("upper", Float), note("row", Float)
    metres = (upper - mix(-overhang, lower, row)) * form.y + mix(-overhang, lower, row)
    with frame("Covers"):
        spots, copy = duplicated(columns(0.0, 0.0), rows)
        spots = noted(
            spots, row=copy.to(Float), lower=lip(cover_step(number), row), upper=lip(cover_step(number), row + 1)
        )
        spots = kept(spots, distance_to(roof, foot + uphill * maximum(lower + 0.08, 0.0))[0] < 0.02)
        tiles = realized(instanced(spots, _cover()))
        slipped, radius = sag(foot + uphill * metres) * -0.5, cover_taper(form.y) * cover_width
        # The last row sinks into the roof, where the material's bump takes over.
        sink = 1 - (row > rows - 1.5) * form.y * 0.72
        lift = (form.z * radius * COVER_RISE + (1.2 - form.y) * THICKNESS) * sink
        where = on_slope(metres, slipped) + aside * (form.x * radius * 0.53) + normal * lift
        pattern = foot + uphill * mix(lower, upper, form.y * 0.8 + 0.1) + aside * (form.x * radius * 0.42 + slipped)
        covers = _laid(tiles, where, pattern, normal)
    with frame("Pans"):
        spots = kept(columns(0.5, 0.5), rows > 0.0)
        spots = noted(spots, row=number * 0.0, lower=lip(pan_step(number), 0.0), upper=lip(pan_step(number), 1.0))
        slide = (random(vec(number, 0.0)).x * 0.4 + 0.2) * overhang * (1 - form.y)
        across = form.x * pan_width * 0.5
        where = on_slope(metres + slide, across) + normal * (form.z * THICKNESS * 1.2)
        pattern = foot + uphill * mix(lower, upper, form.y * 0.8 + 0.08) + aside * across
        pans = _laid(realized(instanced(spots, _pan())), where, pattern, normal)
    with frame("Ridges"):
        count = maximum(math("ROUND", distance(start, end) / tile_length), 1.0)
        spots, copy = duplicated(ridges, count)
        tiles = realized(instanced(noted(spots, row=copy.to(Float), number=index().to(Float)), _cover()))
        ahead, radius = normalize(end - start), cover_taper(form.y) * note("girth", Float)
        share = minimum((row + form.y) / count, 1.0)
        sunk = radius * (form.z * 0.55 - 0.1) + (1 - form.y) * 0.012 + random(vec(number, 1.0)).x * 0.012
        overrun = ahead * ((share * 2.0 - 1.0) * overhang * 0.5)
        where = mix(start, end, share) + overrun + cross(ahead, normal) * (form.x * radius * 0.5) + normal * sunk
        # Each takes the colour of one cover on a wall that is not there.
        seam = number % 37.0 * 3.0
        up_the_wall = (floor(number / 37.0) * 3.0 - cover_step(seam) + form.y * 0.62 + 0.14) * tile_length
        caps = _laid(tiles, where, vec(seam * pan_width + form.x * cover_width * 0.43, 0.0, up_the_wall), vec(*SOUTH))
    slopes = (on_domain(distance_to(roof, world_position())[0], "POINT") < 1e-3) * _is_pitched(facing(host))
    # The real tiles are laid face by face, so the pattern under them must be too, even on a cone.
    plane = roof_plane(world_position(), on_domain(facing(host), "FACE"), own_point((0, 0, 0)))
    covered = store(host, WRAP, mix(named(WRAP, Vector), plane, on_domain(slopes, "FACE") > 0.99), "CORNER")
    covered = repainted(covered, roofing, slopes * cover_roof)
    wanted = statistic(eaves, distance(start, end), "Sum") * (rows + 1.0) / pan_width
    tiles = unless(wanted > MOST_TILES, f"There would be more than {MOST_TILES:,} tiles", joined(covers, pans, caps))
    return added(covered, painted(shaded(tiles, 0.9), clay))
