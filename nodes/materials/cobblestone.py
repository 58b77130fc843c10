"""Cobbled paving."""

from ...core.parameters import amount, color, length, linear
from ..graph import Color, Float, dot, frame, math, mix, remap, saturate, smoothstep, vec
from ..patterns.cells import cells
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

DIRT = linear("#5b5144")


@material(lie="ground", tile=("stone_size", 20))
def cobblestone(
    at: Site,
    stone_size: Float = length(0.14, 0.04, 0.5, "Width of a stone"),
    joint_width: Float = length(0.014, 0.002, 0.06, "Mortar between the stones"),
    dark_stone: Color = color("#585754", "Colour of the darkest stones"),
    light_stone: Color = color("#938c7d", "Colour of the palest stones"),
    mortar: Color = color("#7b7364", "Colour of clean mortar"),
    disorder: Float = amount(0.72, "From even rows to stones laid as they came"),
    polish: Float = amount(0.6, "How smooth feet and wheels have worn the tops"),
    weathering: Float = amount(0.5, "Dirt, and mortar that has washed out"),
) -> Channels:
    """Domed stones in weathered mortar, each its own value, polished on top so that they glint."""
    with frame("Stones"):
        lumps = at.noise(stone_size * 0.75, detail=3, roughness=0.48, lacunarity=2.8)
        sway = at.wave(at.uv.x, 1.7) * 0.05
        stone = cells(at, stone_size * 0.9, disorder, at.uv + vec(lumps * 0.03, sway + lumps * 0.02), aspect=1.25)
        dice = stone.random
        rounded = math("SMOOTH_MIN", stone.edge / stone_size, (0.66 - stone.reach) * 0.8 + dice.z * 0.1, 0.24)
        inside = saturate((rounded - joint_width * 0.1 / stone_size) * 4.6)
        dome = 1 - (1 - inside) ** 2.4
        crown = (stone.reach * stone.reach * -0.34 + dot(stone.offset, dice - 0.5) * 0.22 + dice.y * 0.04) * dome
        height = (dome * 0.085 + crown + lumps * 0.075 - 0.09) * stone_size

    with frame("Colour"):
        grain = at.noise(0.007, detail=1, roughness=0.8)
        traffic = at.noise(2.3, detail=3, roughness=0.65)
        mottle = at.moved(dice * 4.0).noise(0.06, detail=2, roughness=0.7)
        rock = mix(dark_stone, light_stone, dice.x * 0.85 + (mottle - 0.5) * 1.6)
        rock = (
            rock * (dice * (0.07, 0.07, 0.0) + 0.94) * (grain * 1.3 + mottle * 0.5 + (dome * 0.4 + lumps * 0.5 - 0.4))
        )
        buried = remap(dome + grain * 0.3 - traffic * 0.8, 0.1, -0.06)
        filler = mix(mortar, DIRT, (traffic * -3.0 + 2.4) * weathering) * (saturate(grain * 3.0 - 0.9) + 0.35)
        seam = remap(abs(buried - 0.5), 0.5, 0.1) * 0.35 + remap(inside, 0.3, 0.0) * 0.3
        paving = mix(rock, filler, buried) * (traffic * 1.2 + 0.38 - seam * (weathering + 0.45) * 0.8)
    worn = smoothstep(dome - stone.reach * 0.7 + grain * 0.5, 0.7, 1.1) * polish * saturate(traffic + mottle * 0.8)
    return Channels(paving, saturate(0.82 - worn * 0.78 + buried * 0.12), height=height)
