"""Lays lines, crossings and manhole covers on a carriageway, along its centre line."""

from typing import NamedTuple

from .....core.parameters import choice
from ....graph import Boolean, Float, Geometry, Integer, Scalar, Vector, distance, floor, group, maximum, mix, vec
from ....graph.geometry import TREE, index, joined, position
from ....graph.instancing import Object, aligned, duplicated, pick, placed
from ....graph.meshes import Hit, cast, count_of, hashed, kept, nearest, on_domain, varied
from ....graph.modelling import captured
from ....graph.wires import is_tip
from .. import routes
from ..models import laid
from ..solid import note, noted
from . import furniture
from .furniture import GUTTER_WIDTH
from .stocks import road_model

LINE_WIDTH, DASH, PAINT_LIFT = 0.12, 3.0, 0.003
CROSSING, STRIPE = 3.0, 0.5  # The length of a crossing's stripes, and their width.
MANHOLE_SPACING = 27.0
CENTRE_LINE = choice("dashed", ("none", "dashed", "solid", "double"), "Between an even number of lanes")


def short_bays(line: Geometry) -> Geometry:
    return routes.bays(routes.stations(noted(line, corner=is_tip()), 0.5))


class Stretches(NamedTuple):
    free: Geometry
    crossings: Geometry


@group("Road Stretches", TREE)
def stretches(bays: Geometry, is_junction: Scalar, crossings: Boolean) -> Stretches:
    """The bays that are clear of junctions, and those on which people cross before one."""
    bays, is_junction = captured(bays, "POINT", is_junction * 1.0)
    junctions, bays = kept(bays, is_junction), kept(bays, 1 - is_junction)
    away = distance(nearest(junctions, position(), "POINTS"), position())
    away = mix(1e3, away, count_of(junctions) * crossings)
    return Stretches(kept(bays, away > CROSSING + 2.5), kept(bays, abs(away - CROSSING / 2 - 1.25) < CROSSING / 2))


@group("Road Markings", TREE)
def dabs(
    free: Geometry, crossings: Geometry, half: Scalar, lanes: Scalar, centre_line: Integer, edge_lines: Boolean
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


def _under(surface: Geometry) -> Hit:
    return cast(surface, position() + vec(0.0, 0.0, 2.0), (0.0, 0.0, -1.0))


@group("Draped Paint", TREE)
def draped(line: Geometry, spans: Geometry, surface: Geometry, models: Object) -> Geometry:
    """The `dabs` as faces just above a surface. Those that miss it are left out."""
    size, shift = vec(1.0, note("width", Float), 1.0), vec(0.0, note("offset", Float))
    paint, under = laid(line, spans, road_model(models, furniture.stripe, 0), size, shift, 0), _under(surface)
    paint, found, point = captured(paint, "POINT", under.found * 1.0, under.position)
    return kept(placed(paint, point + vec(0.0, 0.0, PAINT_LIFT)), on_domain(found, "POINT") > 0.99, "FACE")


@group("Manhole Spots", TREE)
def manhole_spots(free: Geometry, half: Scalar, lanes: Scalar, seed: Scalar) -> Geometry:
    """Each is in the middle of a lane."""
    across = ((floor(hashed(index(), seed).x * lanes) + 0.5) / lanes * 2.0 - 1.0) * (half - GUTTER_WIDTH - 0.25)
    return placed(kept(free, routes.once_in(MANHOLE_SPACING, 16.0)), position() + note("left", Vector) * across)


@group("Manholes", TREE)
def manholes(spots: Geometry, surface: Geometry, models: Object, detail: Scalar, seed: Scalar) -> Geometry:
    under, lids = _under(surface), road_model(models, furniture.manhole, detail)
    turn = aligned("Z", under.normal, "X", hashed(index(), seed) - 0.5)
    return varied(placed(kept(spots, under.found), under.position), lids, 0, turn, (1, 1, 1))
