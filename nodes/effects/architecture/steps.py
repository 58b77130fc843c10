"""Worn stones on the steps of a stand-in."""

from ....core.parameters import SEED
from ...graph import (
    Float,
    Geometry,
    Integer,
    Scalar,
    Vector,
    atan2,
    cos,
    cross,
    dot,
    frame,
    group,
    math,
    maximum,
    minimum,
    mix,
    norm,
    remap,
    sin,
    vec,
)
from ...graph.geometry import TREE, UP, index, position
from ...graph.instancing import Material, Object, duplicated, placed, vertices
from ...graph.meshes import cast, edge_ends, face_normal, is_open, island, kept, statistic, unless
from ...graph.modelling import before, captured, extent, total
from ..definitions import effect
from ..shared.dressing import DOWN, apart, dressed, faces_in, parts_of, tops_of
from ..shared.modelling import box_blockout
from ..shared.models import fetched, in_roles
from ..shared.solid import DETAIL, note, noted
from ..shared.structures.steps import RISER, tread
from ..shared.structures.stocks import HEWN
from ..shared.structures.treads import DEEPEST, MODELS, WEAR, lines, worn
from ..shared.surroundings import SURROUNDINGS, nearby

HIGHEST, LARGEST = 0.8, 150.0  # The riser of a step in metres, and its top in square metres.
LAP, ROW = 0.03, 0.55  # How far the stones reach over a step's sides, and how deep a row of them is.
MOST_ROWS = 5_000
_BOX = box_blockout(3.0, 0.5, RISER)
FLIGHT = (
    tuple((x, y + step * 0.34, z + step * RISER * (z > 0)) for step in range(5) for x, y, z in _BOX[0]),
    tuple(tuple(corner + step * 8 for corner in face) for step in range(5) for face in _BOX[1]),
)


@group("Rectangles", TREE)
def _rectangles(tops: Geometry) -> Geometry:
    """A point in the middle of each patch that is a rectangle, with the notes `axis` and `size`."""
    start, end = edge_ends()
    # Four times the angle is the same for all four sides.
    angle = atan2((end - start).y, (end - start).x) * 4.0
    mean = total(vec(cos(angle), sin(angle)) * (norm(end - start) * is_open()), island(), "EDGE")
    tops, turn = captured(tops, "EDGE", atan2(mean.y, mean.x) * 0.25)
    axis = vec(cos(turn), sin(turn))
    low, high = extent(vec(dot(position(), axis), dot(position(), cross(UP, axis)), position().z), island())
    middle, size, area = (low + high) * 0.5, note("size", Vector), note("area", Float)
    centre = axis * middle.x + cross(UP, axis) * middle.y + vec(0.0, 0.0, high.z)
    tops = noted(tops, axis=axis, size=high - low, centre=centre, rank=before(area * 0.0 + 1.0, island()))
    suits = (area > size.x * size.y * 0.9) * (area < LARGEST) * (minimum(size.x, size.y) > 0.12) * (size.z < 0.03)
    return placed(kept(vertices(tops), suits * (note("rank", Float) < 0.5)), note("centre", Vector))


@group("Rise Beside A Step", TREE)
def _rise(tops: Geometry, ground: Geometry, offset: Vector) -> Vector:
    """How much higher it is there: X on the mesh itself, Y on its surroundings, and Z on the higher of the two.

    A fall that is too deep for a step says nothing of the way up, so in X and Y it counts as none.
    """
    start = position() + offset + (0.0, 0.0, HIGHEST)
    own, other = (HIGHEST - cast(each, start, DOWN, HIGHEST * 2.0 + 0.1).distance for each in (tops, ground))
    return vec(own * (own > -HIGHEST), other * (other > -HIGHEST), maximum(own, other))


@group("Steps Found", TREE)
def _found(mesh: Geometry, tops: Geometry, ground: Geometry) -> Geometry:
    """A point in the middle of each step's nosing, with the notes `uphill`, `clear`, `going` and `riser`."""
    axis, size = note("axis", Vector), note("size", Vector)
    with frame("Which way is up"):
        sides = ((axis, size.x), (cross(UP, axis), size.y))
        slopes = [
            _rise(tops, ground, way * (far * 0.5 + 0.07)) - _rise(tops, ground, way * (far * -0.5 - 0.07))
            for way, far in sides
        ]
        # The mesh's own steps count for more than the ground does, and a step is sooner wide than deep.
        x, y = (
            (dot(slope, (10.0, 1.0, 0.0)) + 1e-3) / (far * far) for slope, (_, far) in zip(slopes, sides, strict=True)
        )
        is_y = abs(y) > abs(x)
        uphill = mix(axis, cross(UP, axis), is_y) * math("SIGN", mix(x, y, is_y))
        cloud = noted(
            _rectangles(tops), uphill=uphill, clear=mix(size.y, size.x, is_y), going=mix(size.x, size.y, is_y)
        )
    with frame("Measures"):
        uphill, width, going = note("uphill", Vector), note("clear", Float), note("going", Float)
        cloud = placed(cloud, position() - uphill * (going * 0.5))
        starts = (position() + cross(uphill, UP) * (width * side) + (0.0, 0.0, 0.02) for side in (-0.48, 0.48))
        free = maximum(*(cast(mesh, start - uphill * 0.01, uphill, going).distance for start in starts))
        riser = minimum(-_rise(tops, ground, uphill * -0.07).z, position().z - note("floor", Float) + 0.02)
        cloud = noted(cloud, going=free, riser=riser)
    return kept(cloud, (note("riser", Float) < HIGHEST) * (going > 0.08) * (width > 0.4))


@group("Rows Of Treads", TREE)
def _rows(cloud: Geometry, lift: Scalar) -> Geometry:
    """A deep step or a landing gets several rows, which the note `row` counts."""
    going, riser, width = (note(name, Float) for name in ("going", "riser", "clear"))
    count = maximum(math("ROUND", going / ROW), 1.0)
    cloud = unless(statistic(cloud, count, "Sum") > MOST_ROWS, f"The steps need more than {MOST_ROWS:,} rows", cloud)
    rows, row = duplicated(cloud, count)
    deep, tall = (going + LAP * 2.0) / count, remap(riser, 0.1, 0.4, 0.12, 0.42)
    rows = noted(rows, row=row * 1.0, step=index() * 1.0, clear=width + LAP * 2.0, riser=tall, going=deep)
    return lines(rows, *(vec(width * side, going * note("row", Float) - LAP, lift) for side in (-0.5, 0.5)))


@effect(section="Geometry", solid=True, on=("MESH",), keeps_clear=True, blockout=FLIGHT, roles=("trim",))
def steps(
    host: Geometry,
    wear: Float = WEAR,
    detail: Integer = DETAIL,
    seed: Integer = SEED,
    trim: Material = HEWN,
    models: Object = MODELS.part,
    surroundings: Object = SURROUNDINGS,
) -> Geometry:
    """A row of worn, chipped stones on each step of a flight of boxes, an Array, or a mesh with steps cut in."""
    mesh = parts_of(host)
    tops, ground = tops_of(mesh, 0.995), nearby(surroundings)
    ground = kept(ground, face_normal().z > 0.3, "FACE")
    # The stones lie so high that the stand-in stays under their deepest hollow.
    line = _rows(_found(mesh, tops, ground), wear * (RISER * DEEPEST) + 0.016)
    hollow = wear * RISER / note("riser", Float) * (note("row", Float) < 0.5)
    stones = worn(line, fetched(models, MODELS.number(tread), detail), hollow, seed)
    return dressed(host, faces_in(tops), in_roles(apart(stones, trim), trim=trim))
