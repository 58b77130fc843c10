"""Irregular flagstones."""

from ...core.parameters import amount, color, length, linear
from ..graph import (
    Color,
    Float,
    blend,
    dot,
    floor,
    fract,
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
        slab = scattered(at, stone_size * 1.25)
        slab = halved(slab, 0.55, 0.06)
        dice = slab.random
        rock = at.moved(dice * 7.0)
        split = rock.noise(0.36, detail=4, roughness=0.45, stretch=(0.8, 1.2, 1.2), lacunarity=2.9)
        layers = split * 7.0
        layer, ledge = floor(layers), fract(layers)
        inside = slab.edge + (split * 0.17 + ledge * -0.016 - 0.075) - joint_width * (dice.z * 0.6 + 0.35)
        face = smoothstep(inside, -0.008, 0.012)
        flakes = (saturate(ledge * 4.0) + layer - 3.5) * (cleft * (dice.y * 0.005 + 0.004))
        height = (
            (flakes + dot(slab.offset, dice * (0.03, 0.03, 0.006) - (0.015, 0.015, -0.009))) * face
            + split * 0.03
            - 0.026
        )

    with frame("Colour"):
        grain = at.noise(0.011, detail=1, roughness=0.85, lacunarity=2.3)
        mottle = rock.noise(0.13, detail=2, roughness=0.8, lacunarity=2.7)
        stains = at.noise(2.6, detail=2, roughness=0.7, lacunarity=3.0)
        body = mix(cool_stone, warm_stone, dice.x * 1.05 + (split * 1.6 - 0.85))
        body = blend("MULTIPLY", body, IRON, saturate(split * -6.0 + mottle * 2.0 + 1.5) * dice.z)
        riser = remap(ledge, 0.12, 0.0) * cleft
        body = body * (dice.y * 0.45 + grain * 1.1 + mottle * 1.1 + sin(layer * 9.1) * 0.07 + riser * -0.25 - 0.42)

    with frame("Joints"):
        grit = saturate(grain * 3.6 - 0.9) * (stains + 0.45) + 0.08
        weeds = saturate(stains * 9.0 + mottle * 6.0 + weathering * 3.0 - 9.6) * saturate(weathering * 4.0)
        paving = mix(mix(mortar, WEED, weeds) * grit, body, remap(face, 0.15, 0.3))
        dirt = saturate((stains + mottle * 0.4 + remap(inside, 0.06, 0.0) * 0.16) * 3.8 - 2.6) * weathering * 1.6
        contact = remap(abs(inside + 0.005), 0.011, 0.001) * 0.62
        paving = blend("MULTIPLY", paving, DIRT, dirt) * (1 - contact)
    return Channels(paving, saturate(0.95 - face * 0.4 + dirt * 0.2 + grain * 0.2), height=height)
