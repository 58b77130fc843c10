"""Grass and straw, seen from above."""

from dataclasses import replace
from math import hypot

from ..graph import Float, Scalar, vec
from ..surface.site import Site

# The ways that blades lie, in an order that puts unlike ones on each other. Whole numbers repeat on a tile.
HEADINGS = ((1, 0), (-1, 2), (1, 1), (-2, 1), (0, 1), (2, 1), (-1, 1), (1, 2))


def strokes(at: Site, layer: int, length: Scalar, slender: float) -> Float:
    """Noise that is drawn out along one of the `HEADINGS`. Its peaks, above about 0.62, are blades that taper."""
    x, y = HEADINGS[layer % len(HEADINGS)]
    turned = vec(x, -y) * at.uv.x + (vec(y, x) * at.uv.y + (0.0, 0.0, layer * 0.83))
    shrink = 1 / hypot(x, y)
    return replace(at, position=turned).noise(length, stretch=(shrink, slender * shrink, 1.0))
