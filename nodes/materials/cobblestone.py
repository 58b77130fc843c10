"""Cobbled paving."""

from ...core.parameters import amount, color, length, linear
from ..graph import Color, Float, frame, math, mix, remap, saturate, smoothstep, vec
from ..patterns.cells import cells
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

DIRT = linear("#5b5144")


@material(lie="ground", tile=3.0)
def cobblestone(
    at: Site,
    stone_size: Float = length(0.14, 0.04, 0.5, "Width of a stone"),
    joint_width: Float = length(0.014, 0.002, 0.06, "Mortar between the stones"),
    dark_stone: Color = color("#55565a", "Colour of the darkest stones"),
    light_stone: Color = color("#958b7b", "Colour of the palest stones"),
    mortar: Color = color("#7b7364", "Colour of clean mortar"),
    disorder: Float = amount(0.72, "From even rows to stones laid as they came"),
    polish: Float = amount(0.6, "How smooth feet and wheels have worn the tops"),
    weathering: Float = amount(0.5, "Dirt, and mortar that has washed out"),
) -> Channels:
    """Domed stones in weathered mortar, each its own value, polished on top so that they glint."""
    with frame("Stones"):
        lumps = at.noise(stone_size * 0.9, detail=3, roughness=0.5, lacunarity=2.8)
        sway = at.wave(at.uv.x, 1.7) * 0.05
        stone = cells(at, stone_size * 0.9, disorder, at.uv + vec(lumps * 0.018, sway), aspect=1.25)
        dice = stone.random
        rounded = math("SMOOTH_MIN", stone.edge / stone_size, (0.68 - stone.reach) * 0.8 + dice.z * 0.1, 0.14)
        inside = saturate((rounded - joint_width * 0.36 / stone_size) * 3.3)
        dome = 1 - (1 - inside) ** 2.6
        height = (dome * (dice.y * 0.06 + 0.1) + lumps * 0.04 - 0.16) * stone_size

    with frame("Colour"):
        grain = at.noise(0.009, detail=1, roughness=0.8)
        traffic = at.noise(2.3, detail=3, roughness=0.65)
        mottle = at.moved(dice * 4.0).noise(0.06, detail=2, roughness=0.7)
        rock = mix(dark_stone, light_stone, dice.x**1.6 + (mottle - 0.5))
        rock = rock * (dice * (0.08, 0.03, 0.0) + 0.96) * (grain * 0.7 + mottle * 0.5 + (dome * 0.25 + 0.2))
        buried = remap(dome + grain * 0.3 - traffic * 0.8, 0.02, -0.12)
        filler = mix(mortar, DIRT, (traffic * -3.0 + 2.4) * weathering) * (grain * 1.6 + 0.15)
        seam = remap(abs(buried - 0.5), 0.5, 0.1) * 0.35 + remap(inside, 0.3, 0.0) * 0.3
        paving = mix(rock, filler, buried) * (traffic * 0.7 + 0.66 - seam * (weathering + 0.45) * 0.8)
    worn = smoothstep(dome, 0.55, 1.0) * polish * saturate(traffic + mottle * 0.8)
    return Channels(paving, saturate(0.82 - worn * 0.78 + buried * 0.12), height=height)
