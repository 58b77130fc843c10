"""A furnished room behind a pane, traced in the shader, so that it moves with the eye as a real one does."""

from typing import NamedTuple

from ..graph import (
    Color,
    Float,
    Scalar,
    Vector,
    distance,
    dot,
    floor,
    fract,
    maximum,
    minimum,
    mix,
    norm,
    pingpong,
    ramp,
    random,
    remap,
    saturate,
    shading,
    sin,
    vec,
)

WALLS = {
    0.0: "#ffffff",
    0.2: "#ffe2b8",
    0.36: "#d2bfa2",
    0.5: "#fff6e0",
    0.68: "#a9bda8",
    0.85: "#cfc0ae",
}
THINGS = {0.1: "#2a1f1a", 0.3: "#8a5f40", 0.45: "#4f626b", 0.6: "#d8cdb8", 0.75: "#80483a", 0.9: "#2f3a2c"}
HALF_WIDTH, HALF_HEIGHT = 1.6, 1.35  # Of the room, in metres.


class Sight(NamedTuple):
    """Metres that the line of sight moves to the right and up, for each metre that it goes into a wall."""

    right: Scalar
    up: Scalar


def sight() -> Sight:
    normal, eye = shading.normal(), shading.incoming()
    inward = -1 / maximum(dot(eye, normal), 0.05)
    # No part may be exactly 0, since the room is found by dividing by them.
    return Sight((eye.y * normal.x - eye.x * normal.y) * inward + 1e-5, eye.z * inward + 1e-5)


class Room(NamedTuple):
    color: Color  # As its own lamp lights it: about 1 near that.
    bulb: Float  # Up to 1 where the lamp's shade shows.


def room(x: Float, y: Float, look: Sight, dice: Vector, shelves: Scalar = 0.35, wares: Scalar = 15.0) -> Room:
    """`x` and `y` are metres from the middle of its front, and `shelves` take that share of its walls.

    About so many `wares` stand on a metre of shelf: 15 look like books, and 1 like crates.
    """
    start, ray = vec(x, y), vec(look.right, look.up, 1.0)
    depth = dice.y * 1.8 + 2.2
    sides = (HALF_WIDTH / abs(look.right)) - x / look.right
    level = (HALF_HEIGHT / abs(look.up)) - y / look.up
    reach = minimum(minimum(sides, level), depth)
    hit = ray * reach + start
    is_level = level < reach + 1e-4

    bays = (hit.x + reach) * 0.95 + dice.z * 9.0
    piece = random(vec(floor(bays), floor(dice.x * 999.0)))
    # Shelves and cupboards stand on the floor, and pictures hang above it.
    stands = piece.x < shelves
    outside = maximum(pingpong(bays + 0.5, 0.5) - 0.3, abs(hit.y + stands * 0.75 - 0.42) - stands * 0.75 - 0.14)
    outside = outside - piece.y * 0.17 + is_level
    boards = mix(0.8, saturate(fract(hit.y * 2.9) * -3.0 + piece.z + 1.9), stands)
    items = floor(bays * (stands * wares + 2.3) + piece.z) * 0.618 + floor(hit.y * 2.9) * 0.37
    thing = ramp(fract(items * items), THINGS) * (boards * (outside < -0.035) + 0.03)
    plaster = ramp(fract(dice.x * 7.0), WALLS) * (remap(outside, 0.0, 0.1) * 0.4 + 0.45 - (sides < depth) * 0.2)
    paint = mix(mix(plaster, thing, outside < 0.0), remap(hit.y, -1.0, 1.0, 0.15, 0.4).to(Color), is_level)

    # Lamps hang from the ceiling or stand in a corner, and differ in shape. Some are out of sight.
    kind = fract(dice.y * 11.0)
    lamp = vec(fract(dice.z * 5.0) * 1.7 - 0.85, mix(0.85, 0.0, dice.y > 0.55), depth * 0.62)
    from_lamp, shade = distance(hit, lamp), ray * lamp.z + start - lamp
    drum = maximum(abs(shade.x) + shade.y * (kind * 0.8) - 0.1, abs(shade.y) - 0.04 - kind * 0.09)
    bulb = (mix(drum, norm(shade) - 0.09, kind < 0.35) < 0.0) * (shade.y * -3.0 + 0.6)
    # Nearer the window stand chairs, cupboards and plants, dark against the light.
    near = ray * 0.9 + start
    tuft = sin(near.x * 31.0 + sin(near.y * 43.0) * 2.0) * (dice.x < 0.5) * 0.07
    hidden = near.y + tuft < pingpong(near.x + dice.z * 7.0, 1.1) * -2.0 + fract(dice.x * 13.0) * 1.1 - 0.2
    hidden = hidden * (near.y + tuft < 0.25 - dice.y * 0.6)
    light = (0.5 / (from_lamp**2.6 + 0.3)) * (1 - hidden * 0.93)
    return Room(paint * light, bulb * (1 - hidden))


class Hangings(NamedTuple):
    cover: Float
    color: Color  # Lit from behind.


def hangings(x: Float, y: Float, dice: Vector, folds: Float, amount: Scalar) -> Hangings:
    """Blinds, curtains and nets. `x` and `y` run from -0.5 to 0.5 over the opening."""
    blind = (y > 0.45 - dice.y * 0.8) * (dice.z < amount * 0.3)
    drape = (abs(x + dice.y * 0.12 - 0.06) - y * y * 0.2 + y * 0.1 + folds * 0.05 > dice.x * 0.25 + 0.17) * (
        dice.z > 1 - amount * 0.85
    )
    net = (dice.y < amount * 0.85) * saturate(folds * 1.7 + dice.x * 0.4 - 0.42)
    pleats = mix(
        abs(sin(x * 38.0 + folds * 9.0)) * 0.75 + folds - 0.4, fract(y * 30.0) * 0.5 + 0.2, blind * (1 - drape)
    )
    cloth = ramp(fract(dice.y * 5.0), WALLS) * (saturate(pleats) * (x * (dice.x - 0.5) * 0.5 + y * 0.3 + 0.25))
    return Hangings(maximum(maximum(blind, drape), net), cloth)
