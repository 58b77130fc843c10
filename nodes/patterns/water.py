"""What moving water has in common."""

from ...core.parameters import linear
from ..graph import Float, Scalar, remap
from ..surface.site import Site, pattern

FOAM = linear("#e4ecee")


@pattern("Caustics")
def caustics(at: Site, size: Scalar, ripples: Float) -> Float:
    """The bright net that `ripples`, a noise, throw, from 0 to 1. Two sets of folds cross, and burn where they meet."""
    first = remap(abs(at.noise(size) + ripples * 0.5 - 0.75), 0.11, 0.0) ** 3
    second = remap(abs(at.noise(size * 0.63) - ripples * 0.5 - 0.25), 0.11, 0.0) ** 3
    return (first + second) * 0.3 + first * second * 0.4
