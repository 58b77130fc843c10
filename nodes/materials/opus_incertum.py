"""Irregular flagstones."""

from ...core.parameters import amount, color, length, linear
from ..graph import (
    Color,
    Float,
    blend,
    dot,
    floor,
    frame,
    mix,
    remap,
    saturate,
    sin,
    smoothstep,
)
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
        slab = halved(scattered(squeezed, stone_size * 1.1), 0.6, 0.11)
        dice = slab.random
        split = at.moved(dice * 7.0).noise(0.3, detail=3, roughness=0.4, stretch=(0.7, 1.2, 1.2), lacunarity=3.2)
        layers = split * 6.0
        layer = floor(layers)
        ledge = layers - layer
        inside = slab.edge + split * 0.19 + (joint_width * -0.7 - 0.095)
        face = smoothstep(inside, -0.012, 0.016)
        flakes = (saturate(ledge * 9.0) + layer - 3.0) * (dice.y * (cleft * 0.007) + cleft * 0.002)
        tilt = dot(slab.offset, dice * (0.05, 0.05, 0.004) - (0.025, 0.025, -0.008))
        height = (flakes + tilt) * face + split * 0.018 - 0.019

    with frame("Colour"):
        grain = at.noise(0.012, detail=1, roughness=0.85, lacunarity=2.3)
        mottle = at.noise(0.16, detail=2, roughness=0.85, lacunarity=2.9)
        stains = at.noise(2.6, detail=1, roughness=0.7, lacunarity=3.0)
        body = mix(cool_stone, warm_stone, dice.x * 1.2 + split * 1.6 - 0.9)
        body = blend("MULTIPLY", body, IRON, saturate(split * -6.0 + mottle * 2.0 + 1.8) * dice.z * 0.8)
        riser = remap(ledge, 0.14, 0.0) * dice.y * cleft
        body = body * (
            (dice.z * 0.4 + 0.75) * (grain * 1.1 + mottle * 1.3 + sin(layer * 9.1) * 0.12 + riser * -0.9 - 0.2)
        )

    with frame("Joints"):
        grit = smoothstep(grain, 0.38, 0.62) * 0.9 + mottle - 0.1
        weeds = saturate(stains * 9.0 + mottle * 6.0 + grain * 3.0 + weathering * 3.0 - 10.9) * saturate(
            weathering * 4.0
        )
        bare = inside + grain * 0.014 - 0.005
        paving = mix(mix(mortar, WEED, weeds) * grit, body, bare * 500.0)
        dirt = saturate((stains + mottle * 0.5 + remap(inside, 0.07, 0.0) * 0.16) * 3.8 - 2.8) * weathering * 1.6
        paving = blend("MULTIPLY", paving, DIRT, dirt) * (remap(abs(bare + 0.002), 0.009, 0.0) * -0.55 + 1.0)
    return Channels(paving, saturate(0.95 - face * 0.4 + dirt * 0.2 + grain * 0.2), height=height)
