"""Roofs of split slates or wooden shingles."""

from ...core.parameters import amount, color, length, linear
from ..graph import Color, Float, floor, fract, frame, mix, pingpong, remap, saturate, sin, vec
from ..patterns.cells import cells
from ..patterns.lichen import GREY, YOLK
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
        rate = vec(wood_grain * 3.5 + 1.1, 1.0, 0.65 - wood_grain * 0.35)
        riven = at.flattened().noise(0.11, detail=2, roughness=0.34, stretch=rate, lacunarity=3.6)
        # The tails are dressed with a knife, which leaves a row of small scallops.
        fray = (pingpong(riven, 0.16) - 0.08) * (unevenness * 0.45 + 0.08)
        piece = shingles(at, slate_width, slate_length, unevenness, fray)
        dice = piece.random
        gap = saturate(piece.side * -450.0 + fray * 14.0 + dice.z * 2.4)
        # Each slate has split along other layers, whose ragged edges cross its face.
        lean = piece.across * (dice.y - 0.5)
        layers = riven * 3.0 + lean * 5.0 + dice.z
        ledge = fract(layers)
        flakes = (saturate(ledge * 9.0) - ledge + riven * (wood_grain * 4.0 + 1.0)) * 0.0013
        height = (lean * 1.8 + piece.lift - gap * 0.7) * thickness + flakes + (thickness * -0.4 - 0.001)

    with frame("Colour"):
        grain = at.noise(0.008, detail=1, roughness=0.8)
        blotch = at.flattened().moved(dice * 5.0).noise(0.08, detail=2, roughness=0.85, stretch=rate, lacunarity=2.9)
        runs = at.flattened().noise(1.1, detail=1, roughness=0.75, stretch=(1.0, 1.0, 0.25), lacunarity=3.0)
        sheet = sin(floor(layers) * 9.1) * 0.1
        body = mix(
            dark_slate, light_slate, dice.x * 0.75 + blotch * 1.2 + sheet + (runs - 0.5) * weathering * 2.4 - 0.5
        )
        body = mix(body, RUST, saturate(dice.y * 3.0 + blotch * 4.0 - ledge - 3.8) * 0.6)
        flaked = saturate(piece.rise * -40.0 + blotch * 14.0 - 4.6) * weathering
        step = remap(ledge, 0.88, 1.0) * -0.25
        body = body * (
            grain * 0.9
            + blotch * 1.2
            + (riven - 0.5) * (wood_grain * 2.0)
            + flaked * 1.1
            + step
            + piece.rise * -0.3
            + 0.08
        )

    with frame("Weather"):
        # Lichen spreads from a spore into a round crust, and the old ones die back at the heart.
        spore = cells(at, 0.05, uv=vec(0.03, -0.02) * blotch + at.uv)
        grown = spore.random.x**3 * 0.6 + runs * 1.6 + dice.z * 0.3 + grain * 1.5 - spore.reach + (lichen * 0.7 - 2.27)
        crust = saturate(grown * 14.0) * saturate(lichen * 6.0) * (grain * 1.6 - grown * 0.8 - 0.25)
        body = mix(body, mix(GREY, YOLK, spore.random.y > 0.88), crust)
        body = mix(
            body,
            MOSS,
            saturate(piece.under * -90.0 + grain * 7.0 + riven * -9.0 + runs * -14.0 + (lichen * 5.0 + 6.6))
            * saturate(lichen * 6.0),
        )
        shadow = (
            saturate(1.7 - piece.under / (thickness * (riven + piece.across * 0.5 + dice.y * 0.9 + 0.8))) * 0.9
            + gap * 0.85
        )
        body = body * (1 - saturate(shadow) * 0.88)
    roughness = saturate(0.42 + wood_grain * 0.3 + dice.y * 0.14 + sheet * 0.4 + crust * 0.4 + shadow * 0.5)
    return Channels(body, roughness, height=height)
