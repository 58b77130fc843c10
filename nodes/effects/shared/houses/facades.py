"""Builds the walls of one house, with all that is in them and on them."""

from ....graph import Float, Geometry, Scalar, Vector, floor, frame, group, math, maximum, mix, vec
from ....graph.geometry import LEVEL, TREE, index, joined, position, realized
from ....graph.instancing import either, instanced, own_point, points
from ....graph.meshes import bounds, count_of, fold, kept, named, on_domain, statistic, unless, welded
from ....graph.modelling import captured, cube, difference
from ..solid import note, noted
from . import mouldings
from .fittings import between_bays, corners
from .kit import FINISH, finished, profile
from .openings import entrance, fitted, openings, recesses, steps
from .roofs import OWN_ROOF, TERRACE, is_top
from .walls import OUTER, bays, is_side, walls, with_sides

MOST_BAYS, MOST_LAPS = 20_000, 100
SLIT = 0.001  # Metres. A house is sliced where a moulding is to run, which gives the edges for that.
LOWEST_STOREY = 2.2


@group("Facades", TREE)
def facades(
    solid: Geometry, world: Geometry, around: Geometry, kit: Geometry, storey_height: Scalar, bay_width: Scalar,
    plinth_height: Scalar, laps: Scalar, windows: Scalar, shops: Scalar, clutter: Scalar, lit: Scalar, front: Vector,
) -> Geometry:  # fmt: skip
    """The house's mesh, and points for its pieces. `world` is all that stands, and `around` what is no part of this."""
    number, livery = (statistic(solid, note(name, Float), "Max", "FACE") for name in ("house", "livery"))
    solid = with_sides(solid)
    (low, high), found = bounds(solid), walls(solid)
    has_hollows = statistic(solid, fold(), "Min", "EDGE") < -0.8
    cut = either(has_hollows, recesses(found, world, kit, livery, low.z))
    way_in = entrance(
        bays(found, solid, world, bay_width, 0.0), cut, solid, world, around, kit, livery, low.z, front, number
    )
    with frame("Storeys"):
        is_crest = (on_domain(is_side(OUTER), "FACE") > 0.0) * (on_domain(note("top", Float), "FACE") > 0.0)
        is_crest = is_crest * mouldings.is_level()
        eaves = statistic(solid, mix(-1e9, position().z, is_crest), "Max", "EDGE")
        height = mix(high.z, eaves, eaves > -1e8) - way_in.floor
        storeys = maximum(math("ROUND", height / storey_height), 1.0)
        storey = maximum(height / storeys, LOWEST_STOREY)
        is_grounded = statistic(way_in.bays, note("ground", Vector).y, "Max") * (plinth_height > 0.0)
        plinth = mix(low.z - 1.0, way_in.floor + plinth_height, is_grounded * (height > plinth_height + 1.0))
    too_many = statistic(way_in.bays, storeys, "Sum") > MOST_BAYS
    row = unless(too_many, f"A house would have more than {MOST_BAYS:,} bays", way_in.bays)
    storeys = storeys * (1 - too_many)
    plan = way_in.floor, storey, storeys, way_in.front
    new = openings(row, solid, world, around, kit, livery, number, *plan, windows, shops)
    fills = fitted(new, cut, kit, livery, number, lit)
    with frame("Slices"):
        # Laps lie on the seams of a material's boards, which are counted from the world's ground.
        lapped = (laps > 0.05) * (height < laps * MOST_LAPS) * (count_of(profile(kit, "lap"), "Spline", "CURVE") > 0.5)
        lift = own_point((0, 0, 0)).z
        lowest = floor((maximum(low.z, plinth) + lift + 0.02) / laps) * laps - lift
        line = mix(index() * storey + way_in.floor, index() * laps + lowest, lapped)
        count = mix(storeys, floor((way_in.floor + height - 0.12 - lowest) / laps) + 1.0, lapped)
        levels = points(count, (low + high) * 0.5 * LEVEL + vec(0, 0, mix(plinth, line, index())))
        slabs = realized(instanced(levels, cube(), scale=(high - low) * LEVEL + (2.0, 2.0, SLIT)))
        slabs, is_slab = captured(slabs, "FACE", index() > -1.0)
        sliced = noted(
            difference(solid, noted(fills.cutters, "FACE", cut=index() > -1.0), slabs),
            "EDGE",
            slit=on_domain(is_slab, "FACE") > 0.0,
        )
        sliced = kept(sliced, (1 - is_slab) * (1 - is_top(OWN_ROOF)), "FACE")
    with frame("Finishes"):
        finish = mix(FINISH["cladding"], FINISH["trim"], position().z < plinth)
        finish = mix(mix(finish, FINISH["deck"], is_top(TERRACE)), named("finish", Float), note("cut", Float))
        shell = finished(kept(sliced, abs(finish - FINISH["room"]) > 0.5, "FACE"), finish)
        shell = welded(shell, SLIT * 2.5, on_domain(note("slit", Float), "POINT") > 0.0)
    trims = joined(
        mouldings.courses(sliced, kit, plinth, low.z, lapped),
        mouldings.cornices(solid, kit),
        either(has_hollows, mouldings.frames(solid, kit, low.z)),
    )
    borders = either(1 - too_many, bays(found, solid, world, bay_width, 1.0))
    return joined(
        noted(joined(shell, fills.panes, trims), "FACE", livery=livery),
        fills.spots,
        steps(new, world, kit, livery),
        between_bays(borders, solid, world, around, fills.cutters, kit, livery, number, *plan, clutter),
        corners(solid, world, kit, livery, maximum(plinth, low.z)),
    )
