"""Crusts of lichen."""

from typing import NamedTuple

from ...core.parameters import linear
from ..graph import Color, Float, Scalar, math, mix, saturate
from ..surface.site import Site, pattern

GREY, YOLK, DEAD = linear("#adae9d"), linear("#ab9650"), linear("#4a4840")


class Crust(NamedTuple):
    cover: Float
    color: Color


@pattern("Lichen", "size", "amount")
def crusts(at: Site, size: Scalar, amount: Scalar, favour: Scalar, grain: Scalar) -> Crust:
    """Specks that merge into lacy crusts about `size` metres wide, which die back at their hearts.

    `favour` is about 0, and up to 0.2 where it thrives. `grain` is any noise of a few millimetres.
    """
    colony = at.noise(size * 0.8, detail=2, roughness=0.72, lacunarity=2.7)
    kind = at.noise(size * 3.1)
    vigour = colony + grain * 0.42 + abs(kind - 0.5) * 0.35 + favour + (amount * 0.25 - 1.01)
    thickness = saturate(vigour * 26.0) * math("MULTIPLY", amount, 6.0, clamp=True)
    alive = mix(GREY, YOLK, kind * 12.0 - 7.4)
    return Crust(thickness * (grain * 0.9 + 0.3), mix(alive, DEAD, vigour * 9.0 - grain * 2.4 + 0.5))
