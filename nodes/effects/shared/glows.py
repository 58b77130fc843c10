"""The glow of a lamp in damp air: two large, faint planes of its colour around a small, dense, white one."""

from math import cos, sin, tau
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
    group,
    mix,
    norm,
    normalize,
    saturate,
    shading,
    smoothstep,
    vec,
)
from ...graph.geometry import TREE, position
from ...graph.instancing import Object, aligned, duplicated, instanced, pick, placed, whole
from .haze import LOOP, air, haze, shine, toward_camera, with_air
from .parts import Outline, card

DAMP = several(
    drizzle=amount(0.7, "Streaks of fine rain in the glow"),
    fall=number(1.2, -100.0, 100.0, "How fast the drizzle falls", "m/s"),
    loop=LOOP,
)

NECK = 0.09  # The cone's width at the lamp, as a part of its width at the far end.
STREAK_WIDTH, STREAK_STRETCH = 0.09, (1.0, 1.0, 0.11)

_WEDGE: Outline = ((-NECK, 0.0), (-1.0, -1.0), (1.0, -1.0), (NECK, 0.0))
_DISC: Outline = tuple((1.09 * cos(tau * i / 8), 1.09 * sin(tau * i / 8)) for i in range(8))


def _cone_glow(engine: str) -> Shader:
    at, crisp = shading.coordinates("Object"), air().shape
    down = -at.z
    width = down * (1 - NECK) + NECK
    across = saturate(1 - (at.x / width) ** 2.0)
    # A spotlight's beam is as bright as the air that it crosses is deep; a soft lamp's also dims toward its rim.
    side = mix(across**1.6, smoothstep(across, 0.0, 0.45) * (across * 0.4 + 0.6), crisp)
    body = side * smoothstep(down, 0.0, 0.03) * smoothstep(down, 1.0, mix(0.0, 0.55, crisp)) * (0.17 / (width + 0.09))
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
    copies, layer = duplicated(lamps, count)
    facing = toward_camera(position(), width * 0.25, face_camera)
    # A cone turns about its own axis only, and fades out as the camera looks along that.
    square_on = normalize(cross(cross(aim, facing), aim))
    ahead = mix(square_on, facing, is_round)
    copies = placed(copies, position() + ahead * ((pick(layer, 0.02, 0.0, -0.02) + is_round * 0.15) * width))
    scale = vec(
        pick(layer, 1.0, 0.42, 0.8) * width * 0.5,
        1.0,
        mix(pick(layer, 1.0, 0.55, 0.9), pick(layer, 1.0, 0.42, 0.8), is_round) * length,
    )
    planes = instanced(copies, whole(plane), aligned("Y", -ahead, "Z", -aim), scale)
    tint = mix(color, (1.0, 1.0, 1.0), pick(layer, 0.0, 0.6, 0.0))
    seen = mix(smoothstep(abs(dot(aim, facing)), 0.99, 0.8), 1.0, is_round)
    density = pick(layer, 0.3, 0.8, 0.3) * strength * seen
    return with_air(planes, tint, density, width * 0.4, drizzle, STREAK_WIDTH, vec(0.0, 0.0, -fall), loop, seed, crisp)


def cones(
    lamps: Geometry, plane: Object, aim: Triple, width: Scalar, length: Scalar, glow: Glow, crisp: Scalar = 0.0
) -> Geometry:
    """`plane` is a CONE. Its `width` is that of the far end."""
    return _planes(lamps, plane, vec(1, 1, 1) * aim, 0.0, crisp, width, length, 3, *glow)


def halos(lamps: Geometry, plane: Object, width: Scalar, glow: Glow, count: int = 3) -> Geometry:
    """`plane` is a HALO."""
    return _planes(lamps, plane, vec(0, 0, -1), 1.0, 0.0, width, width * 0.5, count, *glow)
