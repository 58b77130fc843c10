"""Stars and the moon."""

from math import radians

from ....graph import (
    Color,
    Float,
    Vector,
    cross,
    distance,
    dot,
    each,
    group,
    maximum,
    mix,
    normalize,
    random,
    saturate,
    smoothstep,
    sqrt,
)
from .chart import chart

CELLS = 95.0  # From the middle of the dome to its rim. Each can hold one star.
MOON_RADIUS = radians(0.75)  # Three times life size, as the eye remembers it.
_HOT, _COOL = (0.7, 0.82, 1.0), (1.0, 0.8, 0.6)


@group("Stars")
def starlight(ray: Vector) -> Color:
    """Many faint stars and a few bright ones, which crowd along the Milky Way."""
    point = ray * CELLS
    cell = each("FLOOR", point)
    dice = random(cell)
    gap = distance(point, normalize(dice * 0.6 + cell + 0.2) * CELLS)
    kind = random(dice)
    band = smoothstep(abs(dot(ray, (0.5, 0.62, 0.6))), 0.3, 0.0) * chart(ray * 0.45).mottle ** 2.0
    star = smoothstep(gap, 0.1, 0.02) * (kind.x**40.0 * 4.0 + kind.x**5.0 * (band * 1.2 + 0.12))
    return mix(Color.of(_HOT), Color.of(_COOL), kind.y) * star + Color.of(_HOT) * (band * band * 0.07)


@group("Moon")
def moonlight(ray: Vector, moon: Vector, sun: Vector) -> Float:
    """A ball with dark seas, lit from where the sun is."""
    across = cross(cross(moon, ray), moon) * (1 / MOON_RADIUS)
    inside = 1 - dot(across, across)
    normal = across - moon * sqrt(maximum(inside, 0.0))
    seas = smoothstep(chart(normal * 0.07 + 0.3).mottle, 0.35, 0.6, 0.45, 1.0)
    return saturate(inside * 9.0) * (dot(ray, moon) > 0.0) * seas * (smoothstep(dot(normal, sun), -0.02, 0.25) + 0.004)
