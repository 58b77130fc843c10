"""Irregular flagstones."""

from ...core.parameters import amount, color, length, linear
from ..graph import Color, Float, blend, dot, floor, fract, frame, maximum, minimum, mix, pingpong, remap, saturate, sin
from ..patterns.stones import halved, scattered
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

DIRT, IRON, WEED = linear("#7d7466"), linear("#d2ad84"), linear("#4a4e2f")


@material(lie="ground", tile=("stone_size", 10), needs="wrap", wear=("weathering",))
def opus_incertum(
    at: Site,
    stone_size: Float = length(0.55, 0.1, 2.0, "Width of an average flagstone"),
    joint_width: Float = length(0.022, 0.003, 0.1, "Mortar between the stones"),
    cool_stone: Color = color("#8e8a80", "Colour of the greyest stones"),
    warm_stone: Color = color("#b0a48d", "Colour of the warmest stones"),
    mortar: Color = color("#7f796c", "Colour of clean mortar"),
    cleft: Float = amount(0.5, "Flakes and steps on the split faces"),
    weathering: Float = amount(0.5, "Dirt in the joints, and stains"),
) -> Channels:
    """Irregular flagstones with split faces, in recessed mortar."""
    with frame("Flagstones"):
        # Squeezing the sheet here and stretching it there gives stones of different sizes, with bowed sides.
        squeezed = at.bent(at.wave(at.uv.x - at.uv.y, stone_size * 2.9), stone_size * 0.14, stone_size * -0.07)
        slab = halved(scattered(squeezed, stone_size * 1.1), 0.6, 0.07)
        dice = slab.random
        split = at.moved(dice * 7.0).noise(0.3, detail=3, roughness=0.3, stretch=(0.7, 1.2, 1.2), lacunarity=3.5)
        inside = slab.edge + split * 0.12 + (joint_width * -0.6 - 0.061)
        # The beds run out across a slab at a slant, so each shows as a broad sheet with a ragged step along one side.
        tilt = dot(slab.offset, dice * (1.0, 1.0, 0.1) - (0.5, 0.5, 0.0))
        layers = split * 5.0 + tilt * 13.0
        ledge = fract(layers)
        top = minimum(ledge * 13.0, 1 - ledge) * (cleft * 0.007) + tilt * 0.06
        # The arris is square along one stretch, and has flaked far back along the next.
        arris = inside * (pingpong(split * 11.0, 0.88) + 0.25)
        height = maximum(minimum(arris - 0.009, top), -0.01) + split * 0.02 - 0.018

    with frame("Colour"):
        grain = at.noise(0.006)
        mottle = at.noise(0.12, detail=3, roughness=0.8, lacunarity=2.6)
        stains = at.noise(1.7) + mottle
        sheet = sin(floor(layers) * 9.1) * cleft
        body = mix(cool_stone, warm_stone, dice.x * 1.2 + split * 1.6 + sheet * 0.4 - 0.9)
        body = blend("MULTIPLY", body, IRON, (split * -4.0 + mottle * 2.0 + 0.95) * dice.y)
        # Dirt lies in the pits, and in the angle under each step.
        pitted = saturate(mottle * -22.0 + grain * -8.0 + ledge**8 * cleft * 9.0 + 12.3)
        body = body * ((dice.z * 0.5 + 0.63) * (grain * 0.9 + mottle * 1.5 + sheet * 0.2 + pitted * -0.45 - 0.11))

    with frame("Joints"):
        weeds = saturate(stains * 22.0 + grain * 12.0 + (weathering * 14.0 - 36.8)) * saturate(weathering * 4.0)
        bare = inside + grain * (weeds * -0.008 + 0.006) - 0.003
        filler = mix(mortar, WEED, weeds) * maximum(grain * 3.4 - 0.85, 0.3)
        paving = mix(filler * (remap(bare, -0.009, -0.003) * -0.72 + 1.0), body, bare * 900.0)
        dirt = saturate(stains * 3.1 - 2.9) * (weathering * 1.6)
        paving = blend("MULTIPLY", paving, DIRT, dirt)
    return Channels(paving, saturate(remap(inside, 0.016, -0.012) * 0.35 + dirt * 0.2 + 0.65), height=height)
