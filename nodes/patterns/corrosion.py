"""The look of rusted iron."""

from dataclasses import replace
from typing import NamedTuple

from ...core.parameters import linear
from ..graph import Color, Float, Scalar, fract, ramp
from ..surface.site import Site, pattern

OLD_TO_FRESH = {0.18: "#2f2826", 0.38: "#45332d", 0.52: "#5a3e31", 0.66: "#745137", 0.85: "#956e45"}
RUN_OFF = linear("#c9a580")  # Multiply by this where rusty water has dried.


class Rust(NamedTuple):
    color: Color
    grain: Float  # Around 0.5: low in the pits. It is the cheap part, for a height.
    ledge: Float  # Around 0, and above it where the grain faces up. It shades a crust for less than a bump costs.


@pattern("Rusted Iron")
def rusted(at: Site, age: Scalar) -> Rust:
    """Orange and powdery at an `age` of 0, and at 1 dark scale with pits."""
    grain, above = (
        replace(at, position=point).noise(0.011, detail=1, roughness=0.75, lacunarity=2.9)
        for point in (at.position, at.position + (0.0, 0.0, 0.0015))
    )
    scale = at.noise(0.16, detail=3, roughness=0.85, lacunarity=2.7)
    # Scale comes off in layers. Each has a sharp, dark edge, with younger rust below it.
    layer = fract(scale * 7.0 + grain * 1.3)
    color = ramp(scale * 0.95 + grain * 0.6 + layer * 0.15 + age * -0.26 - 0.2, OLD_TO_FRESH)
    return Rust(color, grain, grain - above)
