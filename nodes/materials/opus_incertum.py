"""Irregular flagstones."""

from ...core.parameters import amount, color, length, linear
from ..graph import Color, Float, blend, dot, floor, fract, frame, math, mix, remap, saturate, sin, smoothstep, vec
from ..patterns.cells import cells
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

DIRT, IRON = linear("#7d7466"), linear("#c9a277")


@material(lie="ground", tile=("stone_size", 10))
def opus_incertum(
    at: Site,
    stone_size: Float = length(0.55, 0.1, 2.0, "Width of an average flagstone"),
    joint_width: Float = length(0.022, 0.003, 0.1, "Mortar between the stones"),
    cool_stone: Color = color("#8e8a80", "Colour of the greyest stones"),
    warm_stone: Color = color("#bba98b", "Colour of the warmest stones"),
    mortar: Color = color("#7f7768", "Colour of clean mortar"),
    cleft: Float = amount(0.5, "Flakes and steps on the split faces"),
    weathering: Float = amount(0.5, "Dirt in the joints, and stains"),
) -> Channels:
    """Irregular flagstones with split faces, in recessed mortar."""
    with frame("Flagstones"):
        rough = at.noise(stone_size * 0.4, detail=4, roughness=0.62, lacunarity=2.6)
        # Squeezing the sheet here and stretching it there gives stones of different sizes.
        squeeze = vec(at.wave(at.uv.x + at.uv.y, stone_size * 4.3), at.wave(at.uv.y - at.uv.x, stone_size * 5.7))
        stone = cells(
            at,
            stone_size,
            1.0,
            at.uv + squeeze * (stone_size * 0.2) + vec(rough, rough * -0.6) * (stone_size * 0.12),
            aspect=1.15,
        )
        dice = stone.random
        grain = at.noise(0.012, detail=1, roughness=0.85)
        rounded = math("SMOOTH_MIN", stone.edge, (0.8 + dice.x * 0.25 - stone.reach) * (stone_size * 0.3), 0.07)
        inside = rounded + (rough * 0.075 - 0.033) - joint_width * (dice.z * 0.8 + 0.05)
        face = smoothstep(inside, -0.002, 0.014)
        split = at.moved(dice * 7.0).noise(0.8, detail=5, roughness=0.48, stretch=(1.0, 1.7, 1.7), lacunarity=2.4)
        layers = split * 10.0
        step = floor(layers) + saturate(fract(layers) * 7.0)
        height = (face - 1) * (0.01 - grain * 0.005) + (
            (step - 5.0) * (cleft * (dice.y * 0.008 + 0.001))
            + dot(stone.offset, dice - 0.5) * 0.014
            + (split - 0.5) * 0.014
        ) * face

    with frame("Colour"):
        stains = at.noise(2.6, detail=5, roughness=0.7)
        rock = mix(cool_stone, warm_stone, dice.x * 0.9 + (split * 1.6 - 0.75))
        rock = blend("MULTIPLY", rock, IRON, saturate(split * -5.0 + 2.0) * dice.z)
        rock = rock * (dice.y * 0.34 + grain * 0.9 + rough * 0.8 + sin(floor(layers) * 9.1) * 0.09 - 0.12)
        paving = mix(mortar * saturate(grain * 3.4 - 0.75) * (stains + 0.7), rock, remap(face, 0.1, 0.45))
        dirt = saturate((stains + rough * 0.25 + remap(inside, 0.07, 0.0) * 0.13) * 3.8 - 2.25) * weathering * 1.6
        paving = blend("MULTIPLY", paving, DIRT, dirt + face * (1 - face) * 0.6)
    return Channels(paving, saturate(0.95 - face * 0.4 + dirt * 0.2 + grain * 0.2), height=height)
