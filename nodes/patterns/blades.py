"""Grass and straw."""

from dataclasses import replace
from math import hypot, tau
from typing import NamedTuple

from ..graph import Float, Scalar, Vector, dot, floor, math, minimum, mix, node, pingpong, saturate, sin, sqrt, vec
from ..surface.site import Site, pattern

# The ways that blades lie, in an order that puts unlike ones on each other. Whole numbers repeat on a tile.
HEADINGS = ((1, 0), (-1, 2), (1, 1), (-2, 1), (0, 1), (2, 1), (-1, 1), (1, 2))
# In heights of the sward: from row to row, from blade to blade, and how far a tip stands out from its root.
ROW, PITCH, LEAN = 0.72, 0.085, 0.72
SWAY = 48  # The number of blades after which their arching repeats along a row.


def strokes(at: Site, layer: int, length: Scalar, slender: float) -> Float:
    """Noise that is drawn out along one of the `HEADINGS`. Its peaks, above about 0.62, are blades that taper."""
    x, y = HEADINGS[layer % len(HEADINGS)]
    turned = vec(x, -y) * at.uv.x + (vec(y, x) * at.uv.y + (0.0, 0.0, layer * 0.83))
    shrink = 1 / hypot(x, y)
    return replace(at, position=turned).noise(length, stretch=(shrink, slender * shrink, 1.0))


class Blade(NamedTuple):
    depth: Float  # From 0 at the top of the sward to 1 on the ground, where there is no blade.
    random: Float
    across: Float  # In blades. The midrib is halfway between two whole numbers.


@pattern("Standing Blades", "height", "east", "north")
def standing(
    at: Site,
    height: Scalar,
    east: Scalar,
    north: Scalar,
    sight: Vector,
    stunted: Scalar,
    depth: Float,
    random: Float,
    across: Float,
) -> Blade:
    """Rows of blades that lean toward `east` and `north`, which are whole numbers, so that a tile repeats.

    Each row is a sloping sheet, and the line of sight is followed down through two of them. `at` is where it enters the
    sward, and `sight` its parallax. The last three arguments are the blade that is nearest so far.
    """
    norm = sqrt(east * east + north * north)
    spacing, pitch = at.fit(height * norm * ROW), at.fit(height * norm * PITCH, SWAY)
    forward, aside = vec(east / spacing, north / spacing), vec(-north / pitch, east / pitch)
    rows, columns = dot(at.uv, forward), dot(at.uv, aside)
    crossed, passed = dot(sight, forward) * height - LEAN / ROW, dot(sight, aside) * -height
    step = math("SIGN", crossed)
    first, nearest = math("SNAP", rows, step), Blade(depth, random, across)
    for row in (first, first - step):
        down, number = (rows - row) / crossed, at.wrap(row, spacing)
        along = down * passed + columns
        # Neighbours arch the same way, and most near their tips.
        along = sin(along * (tau / SWAY) + number * 2.4) * ((down * 7.0 - 14.0) * down + 3.6) + along
        key = number * 1021.0 + at.wrap(floor(along), pitch)
        dice = node("ShaderNodeTexWhiteNoise", {"W": key}, noise_dimensions="1D").out(Float, "Value")
        width = saturate(dice * stunted + down * 2.6)
        hit = down + (width * 0.26 + pingpong(along, 0.5) < 0.5)
        nearer = hit < nearest.depth
        dice, along = mix(nearest.random, dice, nearer), mix(nearest.across, along, nearer)
        nearest = Blade(minimum(hit, nearest.depth), dice, along)
    return nearest
