"""A coat of paint, plaster or plating that has come off in places."""

from typing import NamedTuple

from ..graph import Float, Scalar, dot, pingpong, remap, saturate, vec
from ..surface.site import Site, pattern
from .streaks import runs

# Zigzags across the coat, as waves per patch along each axis and a weight. Whole numbers repeat on a tile.
_ZIGZAGS = (((4.0, 3.0, -1.0), 0.1), ((2.0, -3.0, 5.0), 0.1), ((9.0, -8.0, 5.0), 0.075), ((-7.0, 11.0, 13.0), 0.05))


class Flaking(NamedTuple):
    gone: Float  # 1 where the coat has come off, and 0 where it holds.
    rim: Float  # From 1 at the break to 0 a little way into the coat, which lifts there. It is 0 where that is gone.
    distance: Float  # Roughly the metres to the break: positive where the coat is gone, and negative on it.


@pattern("Decay")
def _decay(at: Site, size: Scalar) -> Float:
    """Broad patches plus straight-sided zigzags, so that every contour is a polygon with islands beside it."""
    decay = at.noise(size, detail=1, roughness=0.4, lacunarity=3.1)
    point, zigzag = at.position * (1 / at.fit(size)), decay * 4.3
    for waves, weight in _ZIGZAGS:
        zigzag = pingpong(zigzag * 0.7 + dot(point, waves), 0.5)
        decay = zigzag * weight + decay
    return decay


def flaking(at: Site, size: Scalar, loss: Scalar) -> Flaking:
    """Patches about `size` metres apart, with flakes of a tenth of that along their outlines.

    Nothing is gone at a `loss` of 0, half at 0.5 and all at 1. Raise it from place to place, where wear has a cause.
    The pattern fills space, and costs two octaves of noise and about twenty nodes.
    """
    beyond = _decay(at, size) + (loss * 0.8 - 0.98)
    gone = saturate(beyond * 400.0)
    return Flaking(gone, remap(beyond, -0.022, 0.0) - gone, beyond * (size * 0.7))


def bleeding(at: Site, size: Scalar, loss: Scalar, width: Scalar) -> Float:
    """From 0 to 1: the runs that come down from the bare patches of `flaking` with the same size and loss."""
    lift = vec(0.0, 0.0, size * 0.33)
    above = (at.drifted(lift) if at.shift is None else at.moved(lift + at.shift)).noise(size)
    return runs(at, width, remap(above + loss * 0.8, 0.98, 0.7), 0.62)
