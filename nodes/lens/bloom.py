"""Bloom as a pyramid: six blurs, each twice as long as the last, and each on the coarsest grid that can hold it.

Sizes are shares of the frame and grids are exact halvings, so the result depends neither on the resolution nor on
where a light falls between pixels.
"""

from typing import NamedTuple

from ...core.parameters import amount, color, number
from ..graph import (
    Color,
    Float,
    Vector,
    blend,
    each,
    frame,
    group,
    luminance,
    math,
    maximum,
    sqrt,
    vec,
)
from ..graph.compositing import TREE, blur, dimensions, only_if, scale

LEVELS = 6
FIRST_HALVINGS = 6  # Enough for the largest bloom on an 8K frame.
SMOOTH = 1.4  # The least deviation, in cells, at which a grid does not show.
ENLARGING_VARIANCE = 2 / 9  # What the bilinear steps back up add, in cells squared.
BRIGHTEST = 65504.0  # The largest half float. One infinite pixel would otherwise turn the whole flare to NaN.


class Level(NamedTuple):
    blurred: Color
    cell: Vector
    variance: Vector


def _cell(deviation: Vector) -> Vector:
    """The coarsest grid for a blur, in pixels: a power of two along each axis."""
    x, y = (2.0 ** maximum(math("FLOOR", math("LOGARITHM", d / SMOOTH, 2.0)), 0.0) for d in (deviation.x, deviation.y))
    return vec(x, y, 1.0)


@group("Bloom Level", TREE)
def _level(image: Color, cell: Vector, variance: Vector, deviation: Vector) -> Level:
    """Blur further, to a deviation in pixels, on a grid at most twice as coarse."""
    coarser = each("MINIMUM", _cell(deviation), cell * 2.0)
    area = coarser * coarser
    so_far = variance + (area - cell * cell) * (1 / 12)
    missing = each("MAXIMUM", deviation * deviation - (area - 1.0) * ENLARGING_VARIANCE - so_far, 0.0)
    radius = each("POWER", missing / area, 0.5) * 3.0
    step = cell / coarser
    return Level(blur(scale(image, step.x, step.y), radius), coarser, so_far + missing)


def _highlights(image: Color, threshold: Float, knee: Float) -> Color:
    """The light above the threshold. It eases in above it, so nothing below the threshold blooms."""
    light = each("MINIMUM", each("MAXIMUM", image, 0.0), BRIGHTEST)
    level = luminance(light)
    excess = maximum(level - threshold, 0.0)
    return (light * (excess * excess / (level * (excess + threshold * knee)))).to(Color)


def _deviations(length: Float, ratio: Float) -> list[Vector]:
    """Each level's deviation, with the whole flare `ratio` times as wide as it is tall.

    The levels of a round bloom grow alike both ways. Those of a streak hardly thicken, so that it tapers to a point.
    """
    thickening = 2.0 ** maximum(ratio**-0.6, 0.1)
    shrink = thickening**-2.0
    squares = (1 - shrink**LEVELS) / (1 - shrink)
    height = length / ratio * sqrt(sum(4.0**-k for k in range(LEVELS)) / squares)
    return [vec(length * 2.0**-k, height * thickening ** float(-k)) for k in reversed(range(LEVELS))]


def _spread(light: Color, deviations: list[Vector]) -> tuple[Color, Vector]:
    """The sum of all levels, on the grid of the finest."""
    with frame("Halve to the first grid"):
        first, cell = _cell(deviations[0]), vec(1.0, 1.0, 1.0)
        for _ in range(FIRST_HALVINGS - 1):
            coarser = each("MAXIMUM", each("MINIMUM", first * 0.5, cell * 2.0), 1.0)
            step, cell = cell / coarser, coarser
            # Blender merges scales that follow each other into one, which skips pixels. A blur of nothing parts them.
            light = blur(scale(light, step.x, step.y), (0.0, 0.0, 0.0))
    with frame("Blur, level by level"):
        levels = [Level(light, cell, (cell * cell - 1.0) * (1 / 12))]
        for deviation in deviations:
            levels.append(_level(*levels[-1], deviation))
    with frame("Add the levels up"):
        total, cell, _ = levels.pop()
        for level in reversed(levels[1:]):
            step, cell = cell / level.cell, level.cell
            total = level.blurred + scale(total, step.x, step.y)
    return total, cell


@group("Bloom", TREE)
def bloom(
    image: Color,
    gain: Float,
    bloom: Float = number(0.0, 0.0, 4.0, "Share of the light above the threshold that is added as a flare"),
    bloom_threshold: Float = number(1.0, 0.0, 100.0, "Scene-linear luminance, after exposure, at which bloom starts"),
    bloom_knee: Float = amount(0.5, "How gently bloom sets in above the threshold"),
    bloom_size: Float = number(0.1, 0.02, 0.3, "Reach of the flare, as a share of the frame's longer side"),
    bloom_ratio: Float = number(1.0, 1.0, 50.0, "How many times wider than tall the flare is"),
    bloom_tint: Color = color("#ffffff", "Multiplies the colour of the flare"),
) -> Color:
    """Light above a threshold spreads into a round glow or an anamorphic streak."""

    def flare(image: Color) -> Color:
        with frame("Shape"):
            size = dimensions(image)
            deviations = _deviations(maximum(size.x, size.y) * bloom_size, maximum(bloom_ratio, 1.0))
        with frame("Threshold"):
            light = _highlights(image, bloom_threshold / gain, bloom_knee)
        total, cell = _spread(light, deviations)
        return blend("ADD", image, scale(total * (bloom_tint * (bloom / LEVELS)), cell.x, cell.y))

    return only_if(bloom, image, flare)
