"""Cobbled paving."""

from ...core.parameters import amount, color, length, linear
from ..graph import (
    Color,
    Float,
    dot,
    frame,
    maximum,
    mix,
    remap,
    saturate,
    smoothstep,
    vec,
)
from ..patterns.stones import coursed
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

DIRT, WEED, PINK = linear("#443c32"), linear("#46502b"), linear("#7d7164")


@material(lie="ground", tile=("stone_size", 20), wear=("polish", "weathering"))
def cobblestone(
    at: Site,
    stone_size: Float = length(0.14, 0.04, 0.5, "Width of a stone"),
    joint_width: Float = length(0.014, 0.002, 0.06, "Mortar between the stones"),
    dark_stone: Color = color("#5f5b54", "Colour of the darkest stones"),
    light_stone: Color = color("#938c7d", "Colour of the palest stones"),
    mortar: Color = color("#7b7364", "Colour of clean mortar"),
    disorder: Float = amount(0.72, "From even rows to stones laid as they came"),
    polish: Float = amount(0.6, "How smooth feet and wheels have worn the tops"),
    weathering: Float = amount(0.5, "Dirt, and mortar that has washed out"),
) -> Channels:
    """Domed stones in weathered mortar, each its own value, polished on top so that they glint."""
    size = stone_size
    with frame("Stones"):
        settle = at.wave(at.uv.x, size * 9.3, at.wave(at.uv.x + at.uv.y * 2.0, size * 23.0) * 2.0)
        stone = coursed(
            at.bent(settle, 0.0, size * disorder * 0.27), size, size * 1.2, size * (disorder**5 * 0.45 + 0.2)
        )
        dice = stone.random
        lumps = at.moved(dice).noise(size * 0.62, detail=3, roughness=0.4, lacunarity=2.6)
        # Each stone is a little too small for its place, and lies askew in it.
        askew = dot(stone.offset, dice * vec(1 / size, 1 / size, 0.25) - vec(0.5 / size, 0.5 / size))
        inside = (stone.edge - joint_width * 0.4) / size + (lumps - 0.52) * (disorder * 0.36)
        dome = smoothstep(inside, -0.1, 0.2)
        # Steep shoulders rise from a level bed of mortar. Gentle ones would mirror the sun all over when wet.
        height = (maximum(dome, 0.3) * (askew * 0.17 + 0.2) + lumps * 0.1 - 0.25) * size

    with frame("Colour"):
        grain = at.noise(0.0045)
        traffic = at.noise(2.4, detail=2, roughness=0.7, lacunarity=3.0)
        mottle = at.noise(0.035, detail=1, roughness=0.8, lacunarity=2.7)
        crystals = smoothstep(grain, 0.35, 0.65) * (dice.z * 0.35 + 0.2)
        body = mix(mix(dark_stone, light_stone, dice.x * dice.x + lumps * 0.9 - 0.45), PINK, dice.y * 3.0 - 2.3)
        body = body * (crystals + mottle * 0.8 + dome * 0.55 + dice.z * -0.17 + lumps * 0.9 - 0.5)

    with frame("Joints"):
        # Where the paving has sunk, silt covers the lowest stones.
        buried = (traffic * 1.5 + mottle * 0.35 + grain * 0.15 - dome - askew * 0.8 - 0.45) * 9.0
        pebbles = saturate(mottle * 14.0 + grain * 3.0 - 10.1)
        filler = mix(mortar, DIRT, (traffic * -4.0 + 2.9) * (weathering * 2.0))
        filler = mix(filler, WEED, traffic * -9.0 + lumps * 6.0 + (weathering * 2.0 - 0.3))
        filler = mix(filler, light_stone, pebbles) * (grain * 1.9 + 0.05)
        contact = remap(abs(dome - 0.42), 0.3, 0.0) * 0.6
        paving = mix(body, filler, buried) * ((traffic * 1.1 + 0.45) * (1 - contact))
    worn = saturate(dome * 2.0 + lumps * 2.0 + grain - 2.6) * polish
    return Channels(paving, saturate(worn * -0.75 + saturate(buried) * 0.4 + 0.8), height=height)
