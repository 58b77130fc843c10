"""Packed stones. Each starts as a block or a cell, and is broken along straight lines, as a mason would break it.

That gives mixed sizes, joints that end against a stone, and corners knocked off, none of which Voronoi cells have.
"""

from typing import NamedTuple

from ..graph import Float, Scalar, Triple, Vector, dot, each, group, math, minimum, normalize, vec
from ..surface.site import Site
from .cells import cells
from .courses import courses


class Stone(NamedTuple):
    edge: Float  # Metres to the middle of the nearest joint.
    random: Vector
    offset: Vector  # Metres from the middle of the block or cell that it was broken from.


def coursed(at: Site, height: Scalar, length: Scalar, rounding: Scalar) -> Stone:
    """Stones in rough courses. Their corners are worn off over about `rounding` metres."""
    block = courses(at, height, length)
    offset = (vec(block.run, block.rise) - (0.5, 0.5, 0.0)) * vec(length, height)
    sides = vec(length * 0.5, height * 0.5) - abs(offset)
    bed = sides.y if at.ring is None else minimum(sides.y, at.ring)
    return Stone(math("SMOOTH_MIN", sides.x, bed, rounding), block.random, offset)


def scattered(at: Site, size: Scalar) -> Stone:
    """Stones with no courses."""
    cell = cells(at, size)
    return Stone(cell.edge, cell.random, cell.offset * (size * -1.0))


@group("Broken Stone")
def _broken(
    edge: Scalar,
    dice: Vector,
    offset: Vector,
    facing: Triple,
    stray: Triple,
    reach: Scalar,
    rounding: Scalar,
    share: Scalar,
) -> Stone:
    even = dice - 0.5
    line = dot(offset, normalize(even * stray + facing)) + even.z * reach + (dice.y > share) * 1e3
    dice = each("FRACTION", vec(0.37, 0.71, 0.53) * (line > 0.0) + dice * (17.3, 13.7, 11.9))
    return Stone(math("SMOOTH_MIN", edge, abs(line), rounding), dice, offset)


def broken(
    stone: Stone, facing: tuple[float, float], stray: Scalar, reach: Scalar, rounding: Scalar, share: float = 1.0
) -> Stone:
    """A `share` of the stones in two, along a line that looks the way of `facing`, more or less by `stray`.

    The lines lie within `reach` metres around the middle. One that misses leaves its stone whole.
    """
    return _broken(*stone, (*facing, 0.0), vec(stray, stray), reach, rounding, share)
