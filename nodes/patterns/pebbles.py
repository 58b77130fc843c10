"""Loose stones and clods, which lie apart or on each other. `stones` packs them as a mason would."""

from typing import NamedTuple

from ..graph import Float, Scalar, Vector, dot, each, math, maximum, minimum, normalize, remap, saturate
from ..surface.site import Site, pattern
from .cells import cells


class Pebble(NamedTuple):
    inside: Float  # How far inside its outline, in spacings. It is negative on the ground around it.
    height: Float  # Metres. It falls on below zero outside, so the higher of two layers is their maximum.
    random: Vector

    @property
    def mask(self) -> Float:
        return saturate(self.inside * 40.0)

    @property
    def shade(self) -> Float:
        """The share of light that reaches the ground beside it, and its own flanks."""
        return remap(abs(self.inside - 0.005), 0.0, 0.14, 0.2, 1.0)


@pattern("Pebbles", "spacing", "angular")
def pebbles(at: Site, spacing: Scalar, bulk: Scalar, angular: Scalar) -> Pebble:
    """One layer. At a `bulk` of 0 there are none, at 0.4 a few small ones, and at 1 they nearly touch."""
    cell = cells(at, spacing, 0.72)
    # Each stone is a disc, cut down by two pairs of parallel sides that lie at random.
    first = dot(cell.offset, normalize(cell.random * (1.0, 1.0, 0.0) + (-0.5, -0.5, 0.0)))
    second = dot(cell.offset, each("WRAP", cell.random * 9.0, 0.5, -0.5))
    sides = maximum(abs(first), abs(second) * 2.7) * (angular * 0.35 + 0.78)
    outline = math("SMOOTH_MAX", sides, cell.reach * 0.85, 0.3 - angular * 0.3)
    inside = cell.random.z * 0.42 + (bulk * 0.64 - 0.41) - outline
    crown = inside * 0.2 + (second * angular + 0.13)
    return Pebble(inside, math("SMOOTH_MIN", inside * 1.5, crown, 0.35 - angular * 0.35) * spacing, cell.random)


@pattern("Grit", "spacing")
def grit(at: Site, spacing: Scalar, bulk: Scalar) -> Pebble:
    """As `pebbles`, for less. The outlines are plain, so they must be small, or have noise in their `bulk`."""
    cell = cells(at, spacing, 0.85)
    tilt = dot(cell.offset, cell.random - 0.5)
    inside = cell.random.z * 0.42 + bulk * 0.64 - 0.41 - cell.reach * 0.7 - abs(tilt)
    return Pebble(inside, minimum(inside * 1.5, tilt + 0.17) * spacing, cell.random)
