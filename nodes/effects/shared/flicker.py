"""The flicker of a flame. A light's driver and an effect's nodes are both made from it, so they keep step."""

from math import tau

from ...graph import Float, Scalar
from .haze import NO_LOOP, beat

# A flame breathes slowly and flutters fast: hertz, and the part of the swing.
FLAME = ((0.83, 0.3), (2.17, 0.27), (4.61, 0.24), (8.93, 0.19))
# For a light whose effect has `pace`, `loop` and `seed`. Its power can then use `flame`.
STEPS = {
    "lap": f"loop if loop>0 else {NO_LOOP}",
    "turn": f"{tau}*frame*fps_base/fps/lap",
    "flame": "+".join(f"{part}*sin(turn*ceil(lap*pace*{hertz})+seed*{hertz})" for hertz, part in FLAME),
}


def flutter(pace: Scalar, loop: Scalar, seed: Scalar) -> Float:
    """From -1 to 1, as `flame` is in a driver."""
    first, *others = (beat(pace * hertz, loop, seed * hertz) * part for hertz, part in FLAME)
    return sum(others, first)
