"""Grass and straw, seen from above."""

from dataclasses import replace
from math import hypot
from typing import NamedTuple

from ..graph import Float, Scalar, Vector, normalize, vec
from ..surface.site import Site, pattern
from .cells import cells

# The ways that blades lie, in an order that puts unlike ones on each other. Whole numbers repeat on a tile.
HEADINGS = ((1, 0), (-1, 2), (1, 1), (-2, 1), (0, 1), (2, 1), (-1, 1), (1, 2))


def strokes(at: Site, layer: int, length: Scalar, slender: float) -> Float:
    """Noise that is drawn out along one of the `HEADINGS`. Its peaks, above about 0.62, are blades that taper."""
    x, y = HEADINGS[layer % len(HEADINGS)]
    turned = vec(x, -y) * at.uv.x + (vec(y, x) * at.uv.y + (0.0, 0.0, layer * 0.83))
    shrink = 1 / hypot(x, y)
    return replace(at, position=turned).noise(length, stretch=(shrink, slender * shrink, 1.0))


class Tuft(NamedTuple):
    blade: Float  # Above 0 on a blade.
    reach: Float  # From its middle, in spacings.
    random: Vector


@pattern("Tufts", "spacing")
def tufts(at: Site, spacing: Scalar) -> Tuft:
    """Blades of uneven length that fan out from a root, which lies to one side of each tuft."""
    cell = cells(at, spacing, 0.8)
    outward = normalize(cell.random * (1.3, 1.3, 0.0) + cell.offset + (-0.65, -0.65, 0.0))
    fan = replace(at, position=outward, shift=cell.random * 20.0, period=None).noise(0.06)
    return Tuft(fan - cell.reach * cell.reach * 0.42 - 0.555, cell.reach, cell.random)
