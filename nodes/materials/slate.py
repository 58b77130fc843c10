"""Roofs of split slates or wooden shingles."""

from ...core.parameters import amount, color, length, linear
from ..graph import (
    Color,
    Float,
    frame,
    mix,
    pingpong,
    remap,
    saturate,
    vec,
)
from ..patterns.lichen import crusts
from ..patterns.rows import shingles
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

RUST, MOSS = (linear(c) for c in ("#645b50", "#454a2c"))


@material(lie="roof", tile=("slate_length", 16), needs="wrap", wear=("lichen", "weathering"))
def slate(
    at: Site,
    slate_width: Float = length(0.24, 0.06, 0.8, "Average width of a slate"),
    slate_length: Float = length(0.19, 0.06, 0.8, "Length of a slate that shows"),
    thickness: Float = length(0.009, 0.002, 0.04, "Thickness of a slate"),
    dark_slate: Color = color("#3f4145", "Colour of the darkest slates"),
    light_slate: Color = color("#6b6d6d", "Colour of the palest slates"),
    unevenness: Float = amount(0.5, "How much widths and tails differ"),
    wood_grain: Float = amount(0.0, "From split stone to riven wood"),
    lichen: Float = amount(0.4, "Crusts of lichen, and moss under the tails"),
    weathering: Float = amount(0.5, "Pale tails, and rain stains"),
) -> Channels:
    """Split slates or wooden shingles with uneven tails, running down any slope."""
    with frame("Slates"):
        rate = vec(wood_grain * 3.5 + 1.1, 1.0, 0.8 - wood_grain * 0.5)
        riven = at.flattened().noise(0.13, detail=2, roughness=0.48, stretch=rate, lacunarity=3.3)
        piece = shingles(at, slate_width, slate_length, unevenness, (riven - 0.5) * (unevenness * 0.3 + 0.05))
        dice = piece.random
        gap = saturate(piece.side * -450.0 + riven * 2.0 + dice.z)
        # Each slate has split along other layers, so that no grain runs on into the next.
        flakes = pingpong(riven * 2.0 + dice.z, 0.5) * (wood_grain * 0.004 + 0.005)
        height = (
            (piece.across * (dice.y - 0.5) * 1.3 + piece.lift - gap * 0.7) * thickness
            + flakes
            + (thickness * -0.4 - 0.001)
        )

    with frame("Colour"):
        grain = at.noise(0.008, detail=1, roughness=0.8)
        blotch = at.moved(dice * 5.0).noise(0.09, detail=2, roughness=0.75, lacunarity=2.5)
        runs = at.flattened().noise(1.1, detail=1, roughness=0.75, stretch=(1.0, 1.0, 0.25), lacunarity=3.0)
        body = mix(
            dark_slate, light_slate, dice.x * 0.75 + blotch * 1.2 + runs * (weathering * 2.4) - weathering * 1.2 - 0.5
        )
        body = mix(body, RUST, saturate(dice.y * 3.0 + blotch * 3.0 - 3.9) * 0.6)
        worn = remap(piece.rise + blotch * -0.3, -0.02, -0.14) * weathering
        body = body * (
            grain * 0.6 + blotch * 0.9 + (riven - 0.5) * (wood_grain * 2.0) + worn * 1.1 + piece.rise * -0.25 + 0.33
        )

    with frame("Weather"):
        crust = crusts(at, 0.05, lichen, runs * 0.4 + dice.z * 0.05 + piece.rise * -0.08 - 0.21, grain)
        body = mix(body, crust.color, crust.cover * 0.8)
        body = mix(
            body,
            MOSS,
            saturate(piece.under * -45.0 + blotch * -7.0 + runs * -7.0 + (lichen * 2.5 + 5.6)) * saturate(lichen * 6.0),
        )
        shadow = saturate(1.25 - piece.under / (thickness * (dice.y * 1.5 + 1.5))) * 0.8 + gap * 0.75
        body = body * (1 - saturate(shadow) * 0.88)
    return Channels(
        body, saturate(0.42 + wood_grain * 0.3 + dice.y * 0.14 + crust.cover * 0.4 + shadow * 0.5), height=height
    )
