"""Clouds on the sky's dome: heaps with flat bases that close into a sheet, and cirrus above them.

A ray reads the chart where it enters the layer, halfway up and at the top, and a parabola through those tells whether
and where it meets a heap. Slices would cost more, and show as a stack of plates. Lengths are in base heights.
"""

from typing import NamedTuple

from ....graph import (
    Color,
    Float,
    Scalar,
    Vector,
    dot,
    frame,
    group,
    maximum,
    minimum,
    mix,
    normalize,
    remap,
    saturate,
    smoothstep,
    vec,
)
from ....graph.geometry import LEVEL
from ....surface.seeds import spread
from .chart import chart

BASE = 1200.0  # Metres above the ground.
SPAN = 16.0  # The width of the chart on the layer.
DEPTH = 0.45  # From a cloud's base to its top.
LONGEST = 0.75  # A low ray is followed only so far, or it would cross whole clouds between its three points.
CURVATURE = 0.1  # The layer bends down with the earth, and so ends at the horizon.
TAPER = 0.22  # How much of the chart's range a heap loses from its base to its top.


class Clouds(NamedTuple):
    color: Color
    cover: Float  # How much of the sky behind them the low clouds hide.
    high_color: Color
    high_cover: Float


def _upright(ray: Vector) -> Vector:
    """A map of the dome on which things shrink toward the horizon but stay round, as the side of a heap does."""
    return ray * (0.56 / (maximum(ray.z, 0.0) + 0.55))


@group("Clouds")
def clouds(
    ray: Vector, light: Vector, lit: Color, shade: Color, air: Color, amount: Scalar, cirrus: Scalar, drift: Vector
) -> Clouds:
    """`light` points to the sun, `lit` and `shade` are the colours of a cloud's sides, and `air` that of distance."""
    # Cycles works out beforehand what is the same all over the sky, so such terms are kept together.
    shift, sheet = drift * (1 / (SPAN * BASE)), smoothstep(amount, 0.6, 1.0)
    plenty = amount * 0.42 + sheet * 0.42 - remap(amount, 0.0, 0.08, 1.37, 0.97)
    up, ahead = maximum(ray.z, 0.0), dot(ray, light)
    nearness, low = up * SPAN + CURVATURE * SPAN, remap(up, 0.33, 0.0)
    way = ray * (1 / nearness)
    foot = way + shift

    with frame("Heaps"):
        here = _upright(ray)
        spot = shift * 3.0 + here
        billows, (_, _, mottle, streaks) = chart(spot).billows, chart(foot * 3.0)
        # The lamp shines whatever drifts before it, so heaps part around the sun until the sheet closes.
        parted = remap(ahead, 0.975, 1.0) ** 2.0 * (sheet * 0.26 - 0.26) + plenty
        edge = billows * 0.2 + (mottle * 0.18 + (low * 0.07 + parted))
        rise = way * (minimum(nearness * (LONGEST / SPAN), DEPTH) * (billows * 1.1 + 0.45))
        base, middle, top = (chart(point).heaps for point in (foot, rise * 0.5 + foot, rise + foot))
        # The parabola through the three is base + slope * height - bend * height², where the top's height is 1.
        bend = middle * 4.0 + (base * -2.0 + (top * -2.0 + TAPER))
        slope = middle * 4.0 + (base * -3.0 - top)
        deepest = saturate(slope / maximum(bend * 2.0, 1e-3))
        gain, thickness = maximum((slope - bend * deepest) * deepest, 0.0), base + edge
        # A heap's top has a crisp edge, and its base a ragged one.
        solid = smoothstep(gain + thickness, saturate(gain * 20.0) * 0.055 - 0.075, 0.03)

    with frame("Light"):
        height = saturate(-thickness / (gain + 0.01)) * deepest
        toward = normalize((_upright(normalize(light + (0.0, 0.0, 0.6))) - here) * LEVEL)
        relief = billows - chart(toward * 0.009 + spot).billows
        behind = chart(light * LEVEL * (0.2 / SPAN) + (rise * height + foot)).heaps + edge - height * (TAPER * 0.7)
        side = smoothstep(relief * -0.12 + thickness, 0.12, -0.1)
        sunny = (
            (saturate(ahead * -0.2 + (behind * -2.4 + 0.6)) * 0.7 + 0.1)
            * saturate(relief * 2.2 + (billows * 0.5 + 0.42))
            * side
        )
        # Thin cloud passes the sun's light on, and so shines when it stands before the sun.
        lining = saturate(ahead * 0.5 + 0.5) ** 16.0 * saturate(relief * 2.5 + behind * -5.0 + 0.3) ** 2.0
        under = shade * (relief * 0.3 + (mottle * -0.8 + 1.3)) * remap(behind, -0.05, 0.25, 1.25, 0.72)
        heap = lit * ((sunny * 1.5 + 0.3) * sunny + (lining + 0.015)) + under

    veil = saturate(streaks * 1.1 + (cirrus * 0.5 - 0.7)) ** 2.0 * remap(cirrus, 0.0, 0.125)

    above = smoothstep(ray.z, 0.0, 0.055)
    return Clouds(mix(heap, air, low**3.0 * 0.72), solid * above, lit * 0.75 + shade, veil * above)


def seeded(seed: Scalar) -> Vector:
    """A drift that brings other clouds overhead."""
    return vec(*spread(seed)[:2]) * (SPAN * BASE)
