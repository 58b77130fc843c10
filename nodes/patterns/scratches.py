"""Scratches, from things that were dragged across a surface."""

from dataclasses import replace

from ..graph import Float, Scalar, dot, maximum, remap, saturate, vec
from ..surface.site import Site, pattern

# Each family lies square to one of these. Whole numbers repeat on a tile.
_ACROSS = ((1.0, 1.0, 3.0), (3.0, -2.0, -2.0))


@pattern("Scratches")
def scratches(at: Site, length: Scalar, amount: Scalar) -> Float:
    """From 0 to 1: thin, straight lines about `length` metres long, in two families that cross. They fill space."""
    point = at.position
    first, second = (
        replace(at, position=vec(point.x, point.y, dot(point, across))).noise(length, stretch=(1.0, 1.0, 14.0))
        for across in _ACROSS
    )
    return saturate((maximum(first, second) + amount * 0.14 - 0.83) * 16.0) * remap(amount, 0.0, 0.1)
