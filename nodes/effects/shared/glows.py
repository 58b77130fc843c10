"""The glow of a lamp in damp air: two large, faint planes of its colour around a small, dense, white one."""

import math
from typing import NamedTuple

from ....core.parameters import amount, number, several
from ...graph import (
    Color,
    Geometry,
    Scalar,
    Shader,
    Triple,
    Vector,
    cross,
    dot,
    exp,
    group,
    mix,
    norm,
    normalize,
    saturate,
    shading,
    sin,
    smoothstep,
    vec,
)
from ...graph.geometry import TREE, position
from ...graph.instancing import Object, aligned, duplicated, instanced, pick, placed, whole
from ...graph.meshes import swirl
from ...graph.modelling import captured
from .haze import LOOP, air, haze, shine, toward_camera, with_air
from .parts import Outline, card

DAMP = several(
    drizzle=amount(0.7, "Streaks of fine rain in the glow"),
    fall=number(1.2, -100.0, 100.0, "How fast the drizzle falls", "m/s"),
    loop=LOOP,
)

NECK = 0.09  # The cone's width at the lamp, as a part of its width at the far end.
FRINGE = 1.9  # The plane is so much wider than the cone seems, to leave room for its soft sides.
UNEVEN = 2.3  # Metres between lamps whose air is unlike.
STREAK_WIDTH, STREAK_STRETCH = 0.09, (1.0, 1.0, 0.11)

_WEDGE: Outline = ((-NECK, 0.0), (-1.0, -1.0), (1.0, -1.0), (NECK, 0.0))
_DISC: Outline = tuple((1.09 * math.cos(math.tau * i / 8), 1.09 * math.sin(math.tau * i / 8)) for i in range(8))


def _cone_glow(engine: str) -> Shader:
    at, crisp = shading.coordinates("Object"), air().shape
    down = -at.z
    width = down * (1 - NECK) + NECK
    aside = at.x / width
    # The eye sees faint light well, so a side only looks soft if it dies away over most of the plane.
    side = saturate(1 - aside * aside) ** 2.0 / ((aside * aside) ** (crisp + 1.0) * (crisp * 5.0 + 11.0) + 1.0)
    # Dirt on the glass and the lamp's own frame part its light into broad shafts, in another way on each lamp.
    phase = dot(shading.object_origin(), (0.83, 0.61, 0.47))
    shafts = sin(aside * 5.0 + phase) * 0.24 + sin(aside * 13.0 - phase * 1.7) * 0.13
    # They spare the axis, where a dark one would flatten the cone into a slab with steep sides.
    shafts = shafts * saturate(abs(aside) * 2.5) + 1.0
    ends = smoothstep(down, 0.0, 0.06) * smoothstep(down, 1.0, crisp * 0.35)
    body = side * shafts * ends * (0.17 / (width + 0.09))
    return haze(engine, lambda clouds: body * (clouds * clouds * 4.0), stretch=STREAK_STRETCH, detail=1, finish=shine)


def _round_glow(engine: str) -> Shader:
    radius = norm(shading.coordinates("Object"))
    body = saturate(1 - radius) ** 2.0 / (radius * radius * 22.0 + 0.5)
    return haze(engine, lambda clouds: body * (clouds * 2.0), stretch=STREAK_STRETCH, detail=1, finish=shine)


# A downward spot has no reflection outside its cone, so wet ground shows a far lamp by its glow.
CONE, HALO = card(_cone_glow, _WEDGE, mirrored=True), card(_round_glow, _DISC, mirrored=True)


class Glow(NamedTuple):
    """What the glows of one effect have in common."""

    color: Color
    strength: Scalar
    drizzle: Scalar
    fall: Scalar
    loop: Scalar
    face_camera: Scalar
    seed: Scalar


@group("Glow", TREE)
def _planes(
    lamps: Geometry, plane: Object, aim: Vector, is_round: Scalar, crisp: Scalar, width: Scalar, length: Scalar,
    count: Scalar, color: Color, strength: Scalar, drizzle: Scalar, fall: Scalar, loop: Scalar, face_camera: Scalar,
    seed: Scalar,
) -> Geometry:  # fmt: skip
    """Planes at each point of `lamps`, which lie in the world. With a `count` of 1, only the front one."""
    # By place, so that lamps with one seed differ too, and smoothly, so that one which moves does not flicker.
    lamps, unlike = captured(lamps, "POINT", swirl(position() + vec(seed * 1.37, 0.4, 0.7), UNEVEN))
    copies, layer = duplicated(lamps, count)
    facing = toward_camera(position(), width * 0.25, face_camera)
    # A cone turns about its own axis only, and fades out as the camera looks along that.
    square_on = normalize(cross(cross(aim, facing), aim))
    ahead = mix(square_on, facing, is_round)
    copies = placed(copies, position() + ahead * ((pick(layer, 0.02, 0.0, -0.02) + is_round * 0.15) * width))
    scale = vec(
        pick(layer, 1.0, 0.42, 0.8) * width * mix((unlike.x * 0.9 + 1.0) * FRINGE, 1.0, is_round) * 0.5,
        1.0,
        mix(pick(layer, 1.0, 0.55, 0.9) * (unlike.y * 1.1 + 1.0), pick(layer, 1.0, 0.42, 0.8), is_round) * length,
    )
    planes = instanced(copies, whole(plane), aligned("Y", -ahead, "Z", -aim), scale)
    tint = mix(color, (1.0, 1.0, 1.0), pick(layer, 0.0, 0.6, 0.0))
    seen = mix(smoothstep(abs(dot(aim, facing)), 0.99, 0.8), 1.0, is_round)
    density = pick(layer, 0.3, 0.8, 0.3) * strength * seen * mix(exp(unlike.z * 1.3), 1.0, is_round)
    return with_air(planes, tint, density, width * 0.4, drizzle, STREAK_WIDTH, vec(0.0, 0.0, -fall), loop, seed, crisp)


def cones(
    lamps: Geometry, plane: Object, aim: Triple, width: Scalar, length: Scalar, glow: Glow, crisp: Scalar = 0.0
) -> Geometry:
    """`plane` is a CONE. Its `width` is that of the far end."""
    return _planes(lamps, plane, vec(1, 1, 1) * aim, 0.0, crisp, width, length, 3, *glow)


def halos(lamps: Geometry, plane: Object, width: Scalar, glow: Glow, count: int = 3) -> Geometry:
    """`plane` is a HALO."""
    return _planes(lamps, plane, vec(0, 0, -1), 1.0, 0.0, width, width * 0.5, count, *glow)
