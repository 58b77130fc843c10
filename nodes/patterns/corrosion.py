"""The look of rusted iron."""

from typing import NamedTuple

from ...core.parameters import linear
from ..graph import Color, Float, Scalar, ramp, saturate
from ..surface.site import Site, pattern

OLD_TO_FRESH = {0.18: "#322927", 0.38: "#46332d", 0.52: "#5a3e31", 0.66: "#734e36", 0.85: "#936a44"}
RUN_OFF = linear("#c9a580")  # Multiply by this where rusty water has dried.


class Rust(NamedTuple):
    color: Color
    grain: Float  # Around 0.5: low in the pits. It is the cheap part, for a height.


@pattern("Rusted Iron")
def rusted(at: Site, age: Scalar) -> Rust:
    """Orange and powdery at an `age` of 0, and at 1 dark scale with pits."""
    grain = at.noise(0.011, detail=1, roughness=0.75, lacunarity=2.9)
    scale = at.noise(0.16, detail=3, roughness=0.85, lacunarity=2.7)
    # Where a crust has dropped off, it leaves a sharp-edged patch of younger rust.
    shed = saturate((scale + grain * 0.25) * 40.0 - 26.6)
    return Rust(ramp(scale * 0.75 + grain * 0.62 + shed * 0.1 + age * -0.26 - 0.05, OLD_TO_FRESH), grain)
