"""Packed stones. Each starts as a block or a cell, and is broken along straight lines, as a mason would break it.

That gives mixed sizes, joints that end against a stone, and corners knocked off, none of which Voronoi cells have.
"""

from typing import NamedTuple

from ..graph import Float, Scalar, Vector, cos, dot, each, math, minimum, sin, vec
from ..surface.site import Site
from .cells import cells
from .courses import courses


class Stone(NamedTuple):
    edge: Float  # Metres to the middle of the nearest joint.
    random: Vector
    offset: Vector  # Metres from the middle of the block or cell that it was broken from. Its z is 1.


def coursed(at: Site, height: Scalar, length: Scalar, rounding: Scalar) -> Stone:
    """Stones in rough courses. Their corners are worn off over about `rounding` metres."""
    block = courses(at, height, length)
    along, up = block.run * length + length * -0.5, block.rise * height + height * -0.5
    bed = height * 0.5 - abs(up)
    bed = bed if at.ring is None else minimum(bed, at.ring)
    return Stone(math("SMOOTH_MIN", length * 0.5 - abs(along), bed, rounding), block.random, vec(along, up, 1.0))


def scattered(at: Site, size: Scalar) -> Stone:
    """Stones with no courses."""
    cell = cells(at, size)
    return Stone(cell.edge, cell.random, cell.offset * vec(-size, -size) + (0.0, 0.0, 1.0))


def _parted(stone: Stone, line: Float, rounding: Scalar) -> Stone:
    dice = each("FRACTION", stone.random * ((line > 0.0) * 6.1 + 11.3))
    return Stone(math("SMOOTH_MIN", stone.edge, abs(line), rounding), dice, stone.offset)


def broken(stone: Stone, facing: tuple[float, float], stray: float, reach: Scalar, rounding: Scalar) -> Stone:
    """Each stone in two, along a line that looks the way of `facing`, more or less by `stray`.

    The lines lie within `reach` metres around the middle. One that misses leaves its stone whole.
    """
    spread = vec(stray, stray, reach)
    return _parted(stone, dot(stone.offset, stone.random * spread + (spread * -0.5 + (*facing, 0.0))), rounding)


def halved(stone: Stone, share: float, rounding: Scalar) -> Stone:
    """A share of the stones in two, through the middle and any way."""
    turn = stone.random.x * 20.0
    return _parted(stone, dot(stone.offset, vec(cos(turn), sin(turn), (stone.random.y > share) * 1e3)), rounding)
