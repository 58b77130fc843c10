"""Wires that sag from point to point."""

from collections.abc import Mapping
from typing import NamedTuple

import bpy

from ....core.parameters import SEED, amount, choice, integer, length, number
from ...graph import (
    Float,
    Geometry,
    Integer,
    Scalar,
    Vector,
    cross,
    distance,
    dot,
    floor,
    frame,
    group,
    mix,
    normalize,
    vec,
)
from ...graph.geometry import TREE, UP, index, joined, position
from ...graph.instancing import Material, Object, aligned, curves_of, duplicated, either, moved, pick, placed
from ...graph.meshes import curve_points, hashed, kept, mesh_of, next_on_curve, shaded, varied, welded
from ...graph.modelling import around, before, nearest_index
from ...graph.wires import control_points, rods, strands
from ..definitions import Fit, effect
from ..shared import routes
from ..shared.models import Models, any_take, fetched, in_roles, stood
from ..shared.solid import DETAIL, brought_home, in_role, note, noted
from ..shared.stock import stock
from ..shared.streets import furniture
from ..shared.streets.black import BLACK
from ..shared.streets.carriageways import every_point
from ..shared.streets.furniture import ARM_OFFSET, PIN_REACH, POLE_LENGTH
from ..shared.structures.stocks import WOOD

MODELS = Models("Cables", furniture.OVERHEAD, takes=4)
USUAL_HEIGHT = 7.0
TO_AN_ARM, FROM_POLE, TIER = 4, 0.3, 0.62


def _suit(ob: bpy.types.Object, values: Mapping[str, object]) -> Mapping[str, object]:
    """A line that is drawn on the ground would bury its wires, so new poles stand on such a one."""
    routes.suits_route(ob, values)
    if values.get("lift", 0.0) is not None:
        return values
    placement = ob.matrix_world if ob.parent else ob.matrix_basis
    heights = routes._knots(ob) @ placement[2][:3] + placement[2][3]
    is_low = values.get("support", "poles") == "poles" and heights.min(initial=USUAL_HEIGHT) < 2.0
    return {**values, "lift": USUAL_HEIGHT * is_low}


@group("Cable Anchors", TREE)
def _anchors(stops: Geometry, is_rack: Scalar) -> Geometry:
    """Points with the notes `anchor` and `forward`, and the same of the next. A rack's forward leads to its wall."""
    left, end = normalize(note("left", Vector)), note("end", Float)
    to_wall = mix(left * (1 - (dot(left, note("heading", Vector)) > 1e-3) * 2.0), cross(left, UP) * end, abs(end))
    # Where lines meet they share a pole, on which each has its arms a little lower.
    rank = before(abs(end), nearest_index(welded(curve_points(stops), 0.3), position())) * abs(end)
    forward = mix(cross(left, UP), to_wall, is_rack)
    anchor = position() + forward * mix(ARM_OFFSET, -PIN_REACH, is_rack) - vec(0.0, 0.0, rank * 0.2)
    stops = noted(stops, forward=forward, anchor=anchor, goes_on=next_on_curve(position())[1] * 1.0)
    anchor, forward = (around(note(name, Vector), 1) for name in ("anchor", "forward"))
    return curve_points(noted(stops, next_anchor=anchor, next_forward=forward))


class _Seats(NamedTuple):
    seats: Geometry
    arms: Geometry


@group("Cable Seats", TREE)
def _seats(anchors: Geometry, count: Integer, gap: Scalar, is_rack: Scalar) -> _Seats:
    """A point for each insulator, with the note `target` for the next on its wire; and one for each arm."""
    seats, wire = duplicated(anchors, count)
    across = (wire % 2.0 * 2.0 - 1.0) * (floor(wire % TO_AN_ARM / 2.0) * gap + FROM_POLE) * (1 - is_rack)
    down = vec(0.0, 0.0, mix(floor(wire / TO_AN_ARM) * TIER, wire * 0.18, is_rack))
    here, there = (
        note(f"{which}anchor", Vector) + cross(UP, note(f"{which}forward", Vector)) * across - down
        for which in ("", "next_")
    )
    seats = placed(noted(seats, target=there, wire=wire * 1.0), here)
    arms = kept(seats, (wire % TO_AN_ARM < 0.5) * (1 - is_rack))
    half = (count - wire > 2.5) * gap + FROM_POLE + 0.14
    arms = placed(noted(arms, half=half), note("anchor", Vector) - note("forward", Vector) * ARM_OFFSET - down)
    return _Seats(seats, arms)


@group("Sagging Wires", TREE)
def _wires(
    seats: Geometry, sag: Scalar, variety: Scalar, thickness: Scalar, detail: Integer, seed: Integer
) -> Geometry:
    """A shallow catenary is a parabola, to within a hair."""
    target, dice = note("target", Vector), hashed(index(), seed)
    slack = distance(position(), target) * sag * 0.01 * ((dice.x * dice.x * 1.8 - 0.6) * variety + 1.0)
    radius = thickness * 0.5 * (hashed(note("wire", Float), seed).y ** 3.0 * variety * 2.0 + 1.0)
    curves, share = strands(
        noted(kept(seats, note("goes_on", Float)), slack=slack, radius=radius), pick(detail, 7, 13, 25)
    )
    curves = placed(
        curves, mix(position(), target, share) - vec(0, 0, share * (1 - share) * 4.0 * note("slack", Float))
    )
    return shaded(rods(curves, note("radius", Float), detail + 3.0), 2.2)


@effect(
    section="Geometry",
    solid=True,
    on=routes.ON,
    belongs_on=routes.has_route,
    suit=_suit,
    starts={"lift": None},
    path=((-18, 0, 0), (0, 1.5, 0), (18, 0, 0)),
    fit=lambda width, depth, height: Fit((0.0, -depth / 2 - 1.5, 0.0)),
    roles=("wood", "iron"),
    variants={
        "telegraph": {"support": "poles", "count": 12, "sag": 1.6, "variety": 0.2, "thickness": 0.008},
        "alley": {"support": "racks", "count": 4, "sag": 7.0, "variety": 0.9},
    },
)
def cables(
    host: Geometry,
    support: Integer = choice("poles", ("poles", "racks"), "Poles with crossarms, or spools on a wall"),
    count: Integer = integer(6, 1, 16, "How many wires there are"),
    sag: Float = number(3.0, 0.0, 30.0, "How far a wire droops, as a share of its span", "%"),
    variety: Float = amount(0.5, "How much the wires differ in slack and thickness"),
    thickness: Float = length(0.016, 0.002, 0.1, "Diameter of the thinnest wire"),
    gap: Float = length(0.45, 0.15, 2.0, "Between two wires on one side of a crossarm"),
    lift: Float = length(0.0, 0.0, 50.0, "How far above the line the wires hang"),
    pole_length: Float = length(POLE_LENGTH, 4.0, 30.0, "From the highest wires down; what is too much is buried"),
    span: Float = length(35.0, 3.0, 2000.0, "A longer stretch gets more poles, about so far apart"),
    detail: Integer = DETAIL,
    seed: Integer = SEED,
    wood: Material = WOOD,
    iron: Material = stock("steel", "Pins, braces and transformers", variant="galvanised", rusting=0.55),
    porcelain: Material = stock("car-paint", "Insulators", paint="#c9cbc0", flake=0.0, road_dirt=0.2),
    sheath: Material = BLACK,
    models: Object = MODELS.part,
) -> Geometry:
    """Wires that sag between the points of a curve or of loose edges, on insulators, with poles or wall racks."""
    pole, arm, insulator, spool = (fetched(models, MODELS.number(each), detail) for each in furniture.OVERHEAD)
    line = moved(routes.route(joined(mesh_of(host), control_points(curves_of(host)))), vec(0.0, 0.0, lift))
    stops, forward = every_point(line, mix(span, 1e6, support)), note("forward", Vector)
    seats, arms = _seats(_anchors(stops, support), count, gap, support)
    with frame("Poles"):
        lean = (hashed(index(), seed + 1.0) - 0.5) * 0.05 * variety + UP
        turn = aligned("Z", lean, "X", cross(note("left", Vector), UP))
        poles = varied(routes.posts(stops, 0.3), pole, index() + seed, turn, vec(1.0, 1.0, pole_length / POLE_LENGTH))
        poles = joined(poles, stood(arms, arm, forward, vec(1.0, note("half", Float), 1.0), 0))
    holders = stood(seats, either(support, spool, insulator), forward, vec(1.0, 1.0, 1.0), any_take(seed))
    fittings = in_roles(
        joined(either(1 - support, poles), holders),
        wood=wood,
        iron=iron,
        clay=("iron", porcelain),
        dark=("iron", sheath),
    )
    wires = in_role(_wires(seats, sag, variety, thickness, detail, seed), "iron", sheath)
    return joined(routes.host_faces(host), brought_home(joined(fittings, wires)))
