"""Furniture and goods in the place of boxes, cylinders and balls."""

from functools import partial
from math import pi, tau

import bpy
import numpy as np

from ....core.parameters import SEED, choice
from ...graph import (
    Float,
    Geometry,
    Integer,
    Scalar,
    Vector,
    cos,
    cross,
    each,
    floor,
    frame,
    group,
    maximum,
    minimum,
    mix,
    sin,
    vec,
)
from ...graph.geometry import TREE, UP, joined, position
from ...graph.instancing import Material, Object, duplicated, from_world, own_point, placed
from ...graph.meshes import kept, other_than_mesh, shape_of, varied, without
from ...graph.modelling import captured, posed
from ..definitions import effect, is_sheet
from ..shared.modelling import box_blockout
from ..shared.parts import Owner
from ..shared.plants.models import Recipe, modelled
from ..shared.plants.shapes import Floats
from ..shared.props import boats, hardware, stonework, timberwork, vessels
from ..shared.props.library import in_roles, library, points_of, takes_of
from ..shared.props.stand_ins import dice_at, loose_parts, measured, suits
from ..shared.props.surfaces import PLANKS, SACKING, WARE
from ..shared.solid import DETAIL, note, noted
from ..shared.stock import stock
from ..shared.structures.stocks import CARVED, IRON

ERAS = ("old", "modern")
# The model for each era. The last two are no choices: they are the top of a round stand-in, and a small crate.
SHAPES = {
    "crate": (timberwork.crate, hardware.laden_pallet),
    "bench": (timberwork.bench, hardware.steel_bench),
    "table": (timberwork.table, hardware.steel_table),
    "counter": (timberwork.counter, timberwork.counter),
    "top": (timberwork.top, timberwork.top),
    "trough": (stonework.trough, stonework.trough),
    "dumpster": (hardware.dumpster, hardware.dumpster),
    "cupboard": (timberwork.cupboard, timberwork.cupboard),
    "boat": (boats.boat, boats.boat),
    "wheelhouse": (boats.wheelhouse, boats.wheelhouse),
    "lantern": (hardware.lantern, hardware.lantern),
    "barrel": (timberwork.barrel, hardware.drum),
    "stool": (timberwork.stool, hardware.steel_stool),
    "bollard": (stonework.bollard, hardware.hydrant),
    "leg": (timberwork.leg, hardware.post),
    "sack": (vessels.sack, vessels.bin_bag),
    "jug": (vessels.jug, vessels.bottle),
    "well": (stonework.well, stonework.well),
    "disc": (timberwork.round_top, timberwork.round_top),
    "box": (timberwork.slatted_box, hardware.carton),
}
CRATE, BENCH, TABLE, COUNTER, TOP, TROUGH, DUMPSTER, CUPBOARD, BOAT, WHEELHOUSE, LANTERN = range(11)
BARREL, STOOL, BOLLARD, LEG, SACK, JUG, WELL, DISC, BOX = range(11, 20)
FORMS = ("auto", *list(SHAPES)[:DISC])
TAKES = 3
BAY = 1.8  # Metres. Benches, tables, counters and tops are modelled so long, and repeat along a longer stand-in.
MOST_IN_A_ROW = 24


def _in_unit_box(points: Floats, is_round: bool) -> Floats:
    """A round model stays inside however it is turned."""
    low, high = points.min(axis=0), points.max(axis=0)
    if is_round:
        high[:2] = np.hypot(*points.T[:2]).max()
        low[:2] = -high[:2]
    return (points - low) / (high - low) - (0.5, 0.5, 0.0)


def props(name: str, owner: Owner, era: str, detail: int) -> bpy.types.Object:
    models = takes_of((pair[ERAS.index(era)] for pair in SHAPES.values()), detail, TAKES)
    fitted = [_in_unit_box(points_of(model), BARREL <= place // TAKES <= DISC) for place, model in enumerate(models)]
    return library(name, models, WARE.make(owner), fitted=fitted)


MODELS = modelled(lambda *values: Recipe(props, values), "era", "detail")


def _between(value: Float, low: float, high: float) -> Float:
    return abs(value - (low + high) / 2) < (high - low) / 2


def _among(shape: Float, first: int, last: int) -> Float:
    return _between(shape, first - 0.5, last + 0.5)


def _last_that_fits(fallback: int, rules: dict[int, Float]) -> Scalar:
    found: Scalar = fallback
    for shape, fits in rules.items():
        found = mix(found, shape, fits)
    return found


@group("Guess Prop", TREE)
def _guess(size: Vector, is_round: Float, sloping: Float, is_modern: Float) -> Float:
    """From the sizes that such things have, in metres."""
    long, wide, tall = size.x, size.y, size.z
    boxy = {
        BENCH: (tall < 0.62) * (wide < 0.75) * (long > maximum(wide * 2.0, 0.95)),
        TABLE: _between(tall, 0.62, 0.88) * (wide > 0.55) * (long > tall * 1.3),
        COUNTER: _between(tall, 0.88, 1.3) * (long > maximum(wide * 2.2, 1.5)),
        CUPBOARD: _between(tall, 1.45, 2.4) * _between(wide, 0.3, 0.7) * _between(long / wide, 1.4, 4.5),
        DUMPSTER: is_modern * _between(tall, 0.95, 1.7) * _between(wide, 0.85, 1.7) * _between(long / wide, 1.25, 2.3),
    }
    rounded = {
        STOOL: (wide < 0.45) * (tall < 0.9) + (wide < 0.62) * (tall < 0.6),
        BOLLARD: (wide < 0.34) * (tall > wide * 1.8),
        WELL: (wide > 0.95) * (tall < wide * 0.85),
        TROUGH: (long > wide * 1.5) * (tall < 0.9),
        SACK: sloping > 0.45,
        JUG: (tall < 0.38) * (wide < tall * 1.1),
    }
    found = mix(_last_that_fits(CRATE, boxy), _last_that_fits(BARREL, rounded), is_round)
    return mix(
        mix(found, TOP, tall < minimum(wide * 0.3, 0.17)), LEG, (long < minimum(tall * 0.4, 0.21)) * (tall > 0.38)
    )


@group("Fill With Props", TREE)
def _cells(spots: Geometry, shape: Float) -> Geometry:
    """A point for each thing in a row or a stack, with the notes `shape`, `size` and `several`."""
    size, ahead = note("size", Vector), note("ahead", Vector)
    cube, is_crate = minimum(maximum(minimum(size.y, size.z), 0.4), 1.0), _among(shape, CRATE, CRATE)
    usual = mix(size, vec(BAY, size.y, size.z), _among(shape, BENCH, TOP))
    usual = mix(usual, vec(size.y, size.y, size.z), _among(shape, BARREL, SACK))
    usual = mix(usual, vec(size.y, size.y, size.y * 1.5), _among(shape, BARREL, BARREL))
    counts = each("FLOOR", size / mix(usual, vec(cube, cube, cube), is_crate) + 0.45)
    counts = each("MINIMUM", each("MAXIMUM", counts, 1.0), MOST_IN_A_ROW)
    spots = noted(spots, counts=counts, shape=mix(shape, BOX, is_crate * (cube < 0.56)))
    counts = note("counts", Vector)
    spots, copy = duplicated(noted(spots, size=size / counts), counts.x * counts.y * counts.z)
    row = floor((copy + 0.5) / counts.x)
    cell = vec(copy % counts.x, row % counts.y, floor((row + 0.5) / counts.y))
    shift = (cell - (counts - 1.0) * (0.5, 0.5, 0.0)) * size
    spots = noted(spots, several=counts.x + counts.y + counts.z > 3.5)
    return placed(spots, position() + ahead * shift.x + cross(UP, ahead) * shift.y + shift * UP)


@effect(
    section="Props",
    on=("MESH",),
    belongs_on=lambda ob: not is_sheet(ob) or max(ob.dimensions) < 4.0,
    blockout=box_blockout(0.8, 0.8, 0.8),
    suit=partial(suits, "prop", 3),
    solid=True,
    replaces=True,
    roles=("wood", "iron", "cloth", "trim", "lamp"),
    variants={name: {"era": name} for name in ERAS},
)
def prop(
    host: Geometry,
    form: Float = choice("auto", FORMS, "What each part becomes; auto goes by its shape and size"),
    era: Float = choice("old", ERAS, "Wood and stone, or steel, plastic and card"),
    detail: Integer = DETAIL,
    seed: Integer = SEED,
    wood: Material = PLANKS,
    iron: Material = IRON,
    cloth: Material = SACKING,
    trim: Material = CARVED,
    lamp: Material = stock("neon", "The panes of a lantern", gas="#ffb765", brightness=1.6),
    models: Object = MODELS,
) -> Geometry:
    """Crates, barrels, furniture and the like. Each loose part of a mesh becomes one, of its size and heading."""
    size, ahead, is_round = note("size", Vector), note("ahead", Vector), note("square", Float) < 0.55
    with frame("Kinds"):
        shape = mix(_guess(size, is_round, note("sloping", Float), era), form - 1.0, form)
        shape = shape + _among(shape, BOAT, BOAT) * (size.z > size.x * 0.55)
        spots = kept(measured(loose_parts(host)), size.z > 1e-3)
        spots = _cells(spots, mix(shape, DISC, _among(shape, TOP, TOP) * is_round))
    with frame("Poses"):
        shape, dice = note("shape", Float), dice_at(position(), seed)
        # Crates that are stacked by hand are a little askew, and so must be a little smaller than their places.
        askew = (dice.z - 0.5) * note("several", Float) * (1 - _among(shape, BENCH, DISC)) * 0.2
        turn = mix((dice.y > 0.5) * pi + askew, dice.y * tau, _among(shape, BARREL, DISC))
        snug = 1 - abs(askew) * 1.1
        along, across = ahead * (size.x * snug), cross(UP, ahead) * (size.y * snug)
        x, y = along * cos(turn) + across * sin(turn), across * cos(turn) - along * sin(turn)
        spots, x, y, z, model = captured(
            spots, "POINT", x, y, size * UP, shape * TAKES + floor(dice.x * (TAKES - 1e-3))
        )
        things = posed(
            varied(without(spots, "note_*"), shape_of(models), model, (0, 0, 0), (1, 1, 1)), x, y, z, position()
        )
    things = in_roles(
        things, dice_at(own_point((0, 0, 0)), seed), wood=wood, iron=iron, cloth=cloth, trim=trim, lamp=lamp
    )
    return joined(other_than_mesh(host), from_world(things))
