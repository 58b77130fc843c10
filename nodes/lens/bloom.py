"""Bloom as a pyramid: six blurs, each twice as long as the last, and each on the coarsest grid that can hold it.

Sizes are shares of the frame and grids are exact halvings, so the result depends neither on the resolution nor on
where a light falls between pixels.
"""

from typing import NamedTuple

from ...core.parameters import amount, color, number
from ..graph import (
    Color,
    Float,
    Scalar,
    Vector,
    dot,
    each,
    frame,
    group,
    math,
    maximum,
    smoothstep,
    sqrt,
    vec,
)
from ..graph.compositing import TREE, blur, choose, dimensions, only_if, recolored, scale, shift
from ..graph.rec709 import from_rec709, luminance_weights, to_rec709

LEVELS = 6
HALO_LEVELS = 3
HALO_LIGHT = 0.35  # A streak's halo has this share of its light,
HALO_VARIANCE = 0.93  # and this share of its vertical variance.
FIRST_HALVINGS = 4  # Enough for the largest bloom on an 8K frame.
SMOOTH = 1.4  # The least deviation, in cells, at which a grid does not show.
ENLARGING_VARIANCE = 2 / 9  # What the bilinear steps back up add, in cells squared.
BRIGHTEST = 65504.0  # The largest half float. One infinite pixel would otherwise turn the whole flare to NaN.


class Level(NamedTuple):
    blurred: Color
    cell: Vector
    variance: Vector


class Shape(NamedTuple):
    """Deviations in pixels, the smallest first."""

    streak: list[Vector]
    halo: list[Vector]
    halo_light: Float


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


@group("Bloom Enlarge", TREE)
def _add_enlarged(image: Color, coarse: Color, step: Vector) -> Color:
    """Add a coarser grid to an image."""
    # Along a side of odd length, Blender puts the grid half a cell and half a pixel out.
    odd = each("MODULO", dimensions(image), 2.0) * (maximum(step.x, step.y) > 1.0)
    return recolored(image, image + shift(scale(coarse, step.x, step.y), odd * (step + 1.0) * 0.5))


def _highlights(image: Color, threshold: Float, knee: Float) -> Color:
    """The light above the threshold. It eases in above it, so nothing below the threshold blooms."""
    light = each("MINIMUM", each("MAXIMUM", 0.0, image), BRIGHTEST)  # In this order, NaN becomes 0.
    level = dot(light, luminance_weights())
    excess = maximum(level - threshold, 0.0)
    # Handed on as a colour: a vector would be converted in one more pass over the full-size image.
    return recolored(image, light * (excess * excess / (level * (excess + threshold * knee))))


def _mean_square(shrink: Scalar, count: int) -> Scalar:
    """The mean of the squares of `count` sizes, of which the first is 1 and each is `shrink` times the last."""
    return (1 - shrink ** (2.0 * count)) / (1 - shrink * shrink) / count


def _shape(length: Float, ratio: Float) -> Shape:
    """The blurs of a flare whose deviation is `ratio` times as large across as up.

    The levels of a round bloom grow alike both ways. Those of a streak hardly thicken, so that it tapers to a point,
    and most of its height is in a round halo: without one it reads as a smear.
    """
    streaky = smoothstep(ratio, 1.5, 8.0)
    halo, halo_variance = streaky * HALO_LIGHT, streaky * HALO_VARIANCE
    variance = (1 - halo) * length * length * _mean_square(0.5, LEVELS) / (ratio * ratio - halo_variance)
    thinning = 0.5 ** maximum(1 / ratio, 0.1)
    height = sqrt(variance * (1 - halo_variance) / ((1 - halo) * _mean_square(thinning, LEVELS)))
    radius = sqrt(variance * (HALO_VARIANCE / HALO_LIGHT / _mean_square(0.5, HALO_LEVELS)))
    streak = [vec(length * 0.5**k, height * thinning ** float(k)) for k in reversed(range(LEVELS))]
    return Shape(streak, [vec(radius, radius) * 0.5**k for k in reversed(range(HALO_LEVELS))], halo)


def _halved(light: Color, target: Vector) -> Level:
    """`light` on a grid one step finer than `target`."""
    cell = vec(1.0, 1.0, 1.0)
    for _ in range(FIRST_HALVINGS):
        coarser = each("MAXIMUM", each("MINIMUM", target * 0.5, cell * 2.0), 1.0)
        step, cell = cell / coarser, coarser
        # Blender merges scales that follow each other into one, which skips pixels. A blur of nothing parts them.
        light = blur(scale(light, step.x, step.y), (0.0, 0.0, 0.0))
    return Level(light, cell, (cell * cell - 1.0) * (1 / 12))


def _sum(first: Level, deviations: list[Vector]) -> Color:
    """`first` blurred to each deviation in turn, and all those added to it."""
    level = _level(*first, deviations[0])
    total = level.blurred if len(deviations) == 1 else _sum(level, deviations[1:])
    return _add_enlarged(first.blurred, total, level.cell / first.cell)


@group("Bloom", TREE)
def bloom(
    image: Color,
    gain: Float,
    bloom: Float = number(0.0, 0.0, 4.0, "Share of the light above the threshold that is added as a flare"),
    bloom_threshold: Float = number(1.0, 0.0, 100.0, "Scene-linear luminance, after exposure, at which bloom starts"),
    bloom_knee: Float = amount(0.5, "How gently bloom sets in above the threshold"),
    bloom_size: Float = number(0.1, 0.02, 0.3, "Reach of the flare, as a share of the frame's longer side"),
    bloom_ratio: Float = number(1.0, 1.0, 20.0, "How many times wider than tall the flare is"),
    bloom_tint: Color = color("#ffffff", "Colour of the flare; paler in the halo at the heart of a streak"),
) -> Color:
    """Light above a threshold spreads into a round glow or an anamorphic streak."""

    def flare(image: Color) -> Color:
        with frame("Shape"):
            size = dimensions(image)
            shape = _shape(maximum(size.x, size.y) * bloom_size, maximum(bloom_ratio, 1.0))
        with frame("Threshold"):
            light = _highlights(image, bloom_threshold / gain, bloom_knee)
        with frame("Halve to the first grid"):
            first = _level(*_halved(light, _cell(shape.streak[0])), shape.streak[0])
        with frame("Streak"):
            streak = _sum(first, shape.streak[1:]) * (bloom_tint * ((1 - shape.halo_light) * bloom / LEVELS))
        with frame("Halo"):
            core = choose(shape.halo_light, first.blurred, (0.0, 0.0, 0.0))
            # The tint is paler here, so that a lamp keeps some of its own colour.
            pale = from_rec709(each("POWER", each("MAXIMUM", to_rec709(bloom_tint), 0.0), 0.4))
            tint = pale * (shape.halo_light * bloom / HALO_LEVELS)
            halo = _sum(first._replace(blurred=core), shape.halo) - core
        return _add_enlarged(image, streak + halo * tint, first.cell)

    return only_if(bloom, image, flare)
