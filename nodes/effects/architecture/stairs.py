"""Steps in place of a ramp."""

from collections.abc import Mapping

import bpy

from ....core.errors import ScaenaError
from ....core.parameters import SEED, length, switch
from ...graph import (
    Boolean,
    Float,
    Geometry,
    Integer,
    Scalar,
    Vector,
    cross,
    dot,
    frame,
    group,
    math,
    maximum,
    minimum,
    mix,
    vec,
)
from ...graph.geometry import LEVEL, TREE, UP, index, joined, position
from ...graph.instancing import Material, Object, duplicated, placed
from ...graph.meshes import (
    face_area,
    face_normal,
    flipped,
    fold,
    island,
    kept,
    on_domain,
    statistic,
    unless,
    without,
)
from ...graph.modelling import captured, extent, extruded, face_groups, face_points, total
from ..definitions import effect
from ..shared import routes
from ..shared.houses.kit import FINISH, finished
from ..shared.houses.masses import flat
from ..shared.models import fetched, in_roles, laid
from ..shared.solid import DETAIL, blockout, brought_home, is_plain, note, noted, right_side_out, slopes, unshaded
from ..shared.structures import steps
from ..shared.structures.stocks import ASHLAR, CARVED
from ..shared.structures.treads import MODELS, WEAR, lines, worn

STEEPEST, FLATTEST = 0.57, 0.997  # The height of a ramp's normal: 55° and 4°.
MOST_STEPS, WIDEST = 2_000, 100
WEDGE = (
    ((-1.5, -1.6, 0.0), (1.5, -1.6, 0.0), (1.5, 1.6, 0.0), (-1.5, 1.6, 0.0), (1.5, 1.6, 1.7), (-1.5, 1.6, 1.7)),
    ((3, 2, 1, 0), (0, 1, 4, 5), (1, 2, 4), (2, 3, 5, 4), (3, 0, 5)),
)


def _suit(ob: bpy.types.Object, values: Mapping[str, object]) -> Mapping[str, object]:
    if is_plain(ob):
        heights, areas = slopes(ob)
        if areas[(abs(heights) > STEEPEST) & (abs(heights) < FLATTEST)].sum() < 0.1:
            raise ScaenaError(f"stairs needs a ramp, with a face that slopes by 5° to 55°, and {ob.name!r} has none")
    return values


@group("Flights", TREE)
def _flights(mesh: Geometry, riser: Scalar) -> Geometry:
    """A point at the middle of the foot of each ramp, with its measures as notes."""
    normal = face_normal()
    is_ramp = (normal.z > STEEPEST) * (normal.z < FLATTEST)
    mesh, ramp = captured(mesh, "FACE", face_groups(abs(fold()) > 0.12))
    area = total(face_area() * is_ramp, ramp, "FACE")
    # The end of a tilted box slopes too, but is much smaller than its top.
    is_ramp = is_ramp * (area > extent(area, island(), "FACE")[1] * 0.2)
    mesh, uphill, is_ramp = captured(mesh, "FACE", -flat(total(normal * face_area(), ramp, "FACE")), is_ramp)
    mesh, across = kept(mesh, is_ramp, "FACE"), cross(uphill, UP)
    low, high = extent(vec(dot(position(), across), dot(position(), uphill), position().z), ramp, "CORNER")
    is_first = index() - extent(index() * 1.0, ramp, "FACE")[0] < 0.5
    mesh, low, high, is_first = captured(mesh, "FACE", on_domain(low, "CORNER"), on_domain(high, "CORNER"), is_first)
    size, foot = high - low, across * ((low.x + high.x) * 0.5) + uphill * low.y + vec(0, 0, low.z)
    count = maximum(math("ROUND", size.z / riser), 1.0)
    cloud = placed(face_points(mesh, is_first * (minimum(size.x, size.y) > 0.1)), foot)
    return noted(cloud, uphill=uphill, width=size.x, count=count, going=size.y / count, riser=size.z / count)


@group("Steps", TREE)
def _steps(flights: Geometry, treads: Geometry, cores: Geometry, wear: Scalar, seed: Scalar) -> Geometry:
    going, riser, step, width = (note(name, Float) for name in ("going", "riser", "step", "clear"))
    cloud, number = duplicated(flights, note("count", Float))
    line = lines(
        noted(cloud, step=number * 1.0),
        *(vec(width * side, going * step, riser * (step + 1.0)) for side in (-0.5, 0.5)),
    )
    stones = worn(line, treads, wear, seed)
    scale = vec(1.0, going, position().z - riser - note("floor", Float))
    return joined(stones, laid(line, routes.bays(routes.stations(line, 1e4)), cores, scale, vec(0, 0, -riser), seed))


@group("Cheeks", TREE)
def _cheeks(flights: Geometry, walls: Geometry, height: Scalar, seed: Scalar) -> Geometry:
    """They follow the nosings, and run out level at the foot and at the top."""
    going, riser, count = (note(name, Float) for name in ("going", "riser", "count"))
    cloud, side = duplicated(flights, 2)
    x, top = (side - 0.5) * (note("width", Float) - steps.CHEEK), riser * count + height
    knees = (vec(x, going * 0.15, riser + height), vec(x, going * (count - 0.8), top))
    line = lines(cloud, vec(x, -0.3, riser + height), *knees, vec(x, going * count, top))
    mesh = laid(line, routes.bays(routes.stations(line, 1.0)), walls, vec(1, 1, 1), vec(0, 0, 0), seed)
    return placed(
        mesh, mix(position(), position() * LEVEL + vec(0, 0, note("floor", Float)), note("local", Vector).z < -0.5)
    )


@group("Landings", TREE)
def _landings(mesh: Geometry) -> Geometry:
    """The level tops of the blockout, on walls that reach its floor."""
    tops, height = captured(kept(mesh, face_normal().z > FLATTEST, "FACE"), "FACE", position().z - note("floor", Float))
    base = placed(tops, position() * LEVEL + vec(0, 0, note("floor", Float)))
    solid = joined(extruded(base, vec(0, 0, height))[0], flipped(base))
    return finished(solid, mix(FINISH["cladding"], FINISH["trim"], face_normal().z > 0.5))


@effect(
    section="Geometry", solid=True, on=("MESH",), suit=_suit, blockout=WEDGE, roles=("cladding", "trim"), replaces=True
)
def stairs(
    host: Geometry,
    riser: Float = length(0.17, 0.08, 0.5, "Height of a step, as near as divides the ramp evenly"),
    wear: Float = WEAR,
    cheeks: Boolean = switch(True, "Put a low wall along each side of a flight that is over 1.5 m wide"),
    cheek_height: Float = length(0.35, 0.05, 1.5, "How far those walls rise above the steps"),
    detail: Integer = DETAIL,
    seed: Integer = SEED,
    cladding: Material = ASHLAR,
    trim: Material = CARVED,
    models: Object = MODELS.part,
) -> Geometry:
    """Worn stone steps with equal risers, in place of a wedge, a tilted box or a tilted plane."""
    treads, cores, walls = (fetched(models, MODELS.number(model), detail) for model in steps.MODELS)
    with frame("Ramps"):
        mesh = unshaded(without(blockout(host), "*"))
        mesh, floor = noted(mesh, floor=extent(position().z, island())[0] - 0.02), note("floor", Float)
        mesh = right_side_out(mesh, position().z - floor)
        flights, width = _flights(mesh, riser), note("width", Float)
        flights = unless(
            statistic(flights, note("count", Float), "Sum") > MOST_STEPS,
            f"The ramps need more than {MOST_STEPS:,} steps",
            flights,
        )
        flights = unless(statistic(flights, width, "Max") > WIDEST, f"A ramp is wider than {WIDEST} m", flights)
        has_cheeks = (width > 1.5) * cheeks
        flights = noted(flights, clear=width - has_cheeks * (steps.CHEEK * 2.0))
    sides = _cheeks(kept(flights, has_cheeks), walls, cheek_height, seed)
    built = joined(_steps(flights, treads, cores, wear, seed), sides, _landings(mesh))
    return brought_home(in_roles(built, trim=trim, cladding=cladding))
