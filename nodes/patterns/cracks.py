"""Cracks that wander, fork and taper to nothing."""

from typing import NamedTuple

from ..graph import Float, Scalar, math, saturate, vec
from ..surface.site import Site, pattern
from .cells import cells


class Cracks(NamedTuple):
    line: Float  # 1 inside a crack.
    stain: Float  # The dirt that has crept in beside it, from 0 to 1.
    piece: Float  # A number from 0 to 1 for each piece between the cracks.


@pattern("Cracks", "spacing", "width")
def cracks(at: Site, spacing: Scalar, width: Scalar, amount: Scalar) -> Cracks:
    """At an `amount` of 1 they join into a net, whose meshes are `spacing` metres wide."""
    jag = at.noise(spacing * 0.5, detail=3, roughness=0.52, lacunarity=3.7)
    strain = at.noise(spacing * 0.9, detail=1, roughness=0.4, lacunarity=4.3)
    net = cells(at, spacing, 1.0, vec(0.3, -0.24) * (jag * spacing) + vec(0.2, 0.3) * (strain * spacing) + at.uv)
    opened = saturate(strain * 4.5 + (amount * 2.8 - 2.95)) * math("MULTIPLY", amount, 20.0, clamp=True)
    gap = net.edge / width
    line = saturate((opened * (jag + 0.5) - gap * 1.4) * 2.2)
    return Cracks(line, saturate(opened * (jag * 2.0) - gap * 0.11) ** 2, net.random.x)
