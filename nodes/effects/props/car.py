"""A road car in the place of a box."""

from functools import partial

import bpy

from ....core.parameters import SEED, amount, choice, color, length, number, switch
from ...graph import (
    Boolean,
    Color,
    Float,
    Geometry,
    Integer,
    Vector,
    cross,
    frame,
    maximum,
    minimum,
    mix,
    norm,
    ramp,
    vec,
)
from ...graph.geometry import UP, index, joined, position, rgba, store
from ...graph.instancing import Object, aligned, duplicated, from_world, pick, placed, points
from ...graph.meshes import other_than_mesh, sampled, shape_of, varied
from ..definitions import effect
from ..shared.modelling import box_blockout
from ..shared.parts import Owner
from ..shared.plants.models import Recipe, modelled
from ..shared.props.bodies import BODIES
from ..shared.props.coachwork import coachwork, wheel
from ..shared.props.library import library, takes_of
from ..shared.props.stand_ins import dice_at, loose_parts, measured, overlapping, suits
from ..shared.props.surfaces import CAR_GLASS, COACHWORK
from ..shared.solid import DETAIL, note, noted

SALOON, HATCHBACK, VAN, LORRY = range(len(BODIES))
# Most cars on a street have no colour to speak of. The first is the only one without flake.
PAINTS = {
    0.0: "#c9c9c4", 0.14: "#a4a8ab", 0.3: "#54595e", 0.42: "#17181b", 0.52: "#1f3560", 0.64: "#7a161a",
    0.77: "#27443a", 0.85: "#9a8b70", 0.92: "#52738c",
}  # fmt: skip


def cars(name: str, owner: Owner, detail: int) -> bpy.types.Object:
    parts = (partial(part, body) for body in BODIES.values() for part in (coachwork, wheel))
    return library(name, takes_of(parts, detail, 1), COACHWORK.make(owner), CAR_GLASS.make(owner))


MODELS = modelled(lambda detail: Recipe(cars, (detail,)), "detail")


def _guess(size: Vector) -> Float:
    """By proportions only, so that a toy is the same car as one of life size."""
    long, tall = size.x / size.y, size.z / size.y
    low = mix(SALOON, HATCHBACK, long < 2.36)
    return mix(mix(low, VAN, tall > 0.97), LORRY, (tall > 1.15) * (long > 2.65) + (long > 3.3) * (tall > 0.8))


@effect(
    section="Props",
    on=("MESH",),
    belongs_on=lambda ob: max(ob.dimensions) < 20.0,
    blockout=box_blockout(1.8, 4.5, 1.44),
    suit=partial(suits, "car", 2),
    solid=True,
    replaces=True,
    masters={"lights": "glow", "wetness": "wetness"},
    variants={name: {"form": name} for name in BODIES},
)
def car(
    host: Geometry,
    form: Float = choice("auto", ("auto", *BODIES), "The kind of car; auto goes by the stand-in's proportions"),
    paint: Color = color("#000000", "Its colour; pure black chooses one for each car"),
    height: Float = length(0.0, 0.0, 50.0, "From the road to the roof; 0 is as near to the stand-in's as suits a car"),
    drop: Float = length(0.0, 0.0, 50.0, "How far below the stand-in its wheels stand"),
    flip: Boolean = switch(False, "Turn it round"),
    lights: Float = number(0.0, 0.0, 100.0, "How brightly its lamps glow; 0 is off, and 1 suits the night"),
    wetness: Float = amount(0.0, "From dry to beaded with rain"),
    dirt: Float = amount(0.4, "Spray from the road"),
    detail: Integer = DETAIL,
    seed: Integer = SEED,
    models: Object = MODELS,
) -> Geometry:
    """A saloon, hatchback, van or lorry. It takes the place, length, width and heading of each stand-in."""
    with frame("Stand-ins"):
        spots = placed(measured(overlapping(overlapping(loose_parts(host)))), position() - vec(0.0, 0.0, drop))
        size = note("size", Vector)
        size = vec(size.x, size.y, mix(size.z + drop, height, height > 0.0))
        spots, kind = noted(spots, kind=mix(_guess(size), form - 1.0, form)), note("kind", Float)
    with frame("Size"):
        sizes = ((b.width, b.length, b.height, *b.axles, b.tyre) for b in BODIES.values())
        wide, long, tall, rear, front, tyre = (
            sampled(points(len(BODIES)), pick(index(), *column), kind) for column in zip(*sizes, strict=True)
        )
        across, along, up = size.y / wide, size.x / long, size.z / tall
        up = mix(minimum(maximum(up, across * 0.92), across * 1.15), up, height > 0.0)
        ahead = note("ahead", Vector) * (1 - flip * 2.0)
        right = cross(ahead, UP)
    with frame("Paint"):
        dice = dice_at(position(), seed)
        chance = dice.x * mix(1.0, 0.45, kind > HATCHBACK + 0.5)
        is_chosen = norm(paint) > 0.0
        coat = mix(ramp(chance, PAINTS, "CONSTANT"), paint, is_chosen)
        spots = store(spots, "paint", rgba(coat.x, coat.y, coat.z, mix((chance > 0.14) * 0.65, 0.35, is_chosen)))
        spots = store(spots, "state", rgba(lights, wetness, dirt * (dice.y + 0.5), 1.0))
    bodies = varied(spots, shape_of(models), kind * 2.0, aligned("Z", UP, "Y", ahead), vec(across, along, up))
    with frame("Wheels"):
        hubs, corner = duplicated(spots, 4)
        side, scale = (corner % 2.0) * 2.0 - 1.0, minimum(along, up)
        shift = right * (side * (size.y * 0.5 - across * 0.025)) + ahead * (mix(rear, front, corner > 1.5) * along)
        # A tyre is a little flat where it carries the car.
        hubs = placed(hubs, position() + shift + vec(0.0, 0.0, tyre * scale * 0.985))
        spin = aligned("X", right * side, "Z", dice_at(position(), seed) - 0.5)
        wheels = varied(hubs, shape_of(models), kind * 2.0 + 1.0, spin, vec(across, scale, scale))
    return joined(other_than_mesh(host), from_world(joined(bodies, wheels)))
