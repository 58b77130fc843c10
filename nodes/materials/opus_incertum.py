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
        rough = at.noise(stone_size * 0.4, detail=3, roughness=0.62, lacunarity=2.6)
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
        rounded = math("SMOOTH_MIN", stone.edge, (0.95 - stone.reach) * (stone_size * 0.3), 0.04)
        inside = rounded + (rough * 0.055 - 0.026) - joint_width * 0.5
        face = smoothstep(inside, -0.002, 0.014)
        split = at.moved(dice * 7.0).noise(0.55, detail=5, roughness=0.55, stretch=(1.0, 1.7, 1.7), lacunarity=2.4)
        layers = split * 10.0
        step = floor(layers) + saturate(fract(layers) * 7.0)
        height = (face - 1) * 0.007 + (
            (step - 5.5) * (cleft * 0.003) + dot(stone.offset, dice - 0.5) * 0.014 + (split - 0.5) * 0.014
        ) * face

    with frame("Colour"):
        grain = at.noise(0.012, detail=2, roughness=0.85)
        stains = at.noise(2.6, detail=5, roughness=0.7)
        rock = mix(cool_stone, warm_stone, dice.x * 0.9 + (split * 1.6 - 0.75))
        rock = blend("MULTIPLY", rock, IRON, saturate(split * -5.0 + 2.0) * dice.z)
        rock = rock * (dice.y * 0.34 + grain * 0.75 + rough * 0.5 + sin(floor(layers) * 9.1) * 0.07 + 0.14)
        paving = mix(mortar * (grain * 1.7 + 0.15), rock, remap(face, 0.1, 0.45))
        dirt = saturate((stains + rough * 0.25 + remap(inside, 0.07, 0.0) * 0.13) * 3.2 - 1.95) * weathering * 1.6
        paving = blend("MULTIPLY", paving, DIRT, dirt + face * (1 - face) * 1.1)
    return Channels(paving, saturate(0.95 - face * 0.4 + dirt * 0.2 + grain * 0.2), height=height)
