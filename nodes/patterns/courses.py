"""Blocks laid in level courses."""

from typing import NamedTuple

from ..graph import Float, Scalar, Vector, floor, minimum, pingpong, sin
from ..surface.site import Site, pattern


class Block(NamedTuple):
    edge: Float  # Metres to the middle of the nearest joint.
    random: Vector
    rise: Float  # From 0 at the block's foot to 1 at its top.
    run: Float  # From 0 at one end to 1 at the other.


@pattern("Courses", "height", "length")
def courses(at: Site, height: Scalar, length: Scalar) -> Block:
    """Staggered courses of uneven height, with blocks of uneven length."""
    height, length = at.fit(height, 2), at.fit(length)
    up = at.uv.y / height + 0.13 * at.wave(at.uv.y, height * 3.37)
    level = floor(up)
    row = at.wrap(level, height)
    phase = row * 2.39996 + at.seed % 6.283
    along = at.uv.x / length + (row * 0.5 + 0.2 * sin(phase * 5.3)) + 0.2 * at.wave(at.uv.x, length * 2.71, phase)
    column = floor(along)
    edge = minimum(pingpong(along, 0.5) * length, pingpong(up, 0.5) * height)
    edge = edge if at.ring is None else minimum(edge, at.ring)
    return Block(edge, at.random(at.wrap(column, length), row), up - level, along - column)
