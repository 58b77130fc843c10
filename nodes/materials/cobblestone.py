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

DIRT, WEED, PINK = linear("#443c32"), linear("#46502b"), linear("#7d7067")


@material(lie="ground", tile=("stone_size", 20), wear=("polish", "weathering"))
def cobblestone(
    at: Site,
    stone_size: Float = length(0.14, 0.04, 0.5, "Width of a stone"),
    joint_width: Float = length(0.014, 0.002, 0.06, "Mortar between the stones"),
    dark_stone: Color = color("#5c5a55", "Colour of the darkest stones"),
    light_stone: Color = color("#938c7d", "Colour of the palest stones"),
    mortar: Color = color("#7b7364", "Colour of clean mortar"),
    disorder: Float = amount(0.72, "From even rows to stones laid as they came"),
    polish: Float = amount(0.6, "How smooth feet and wheels have worn the tops"),
    weathering: Float = amount(0.5, "Dirt, and mortar that has washed out"),
) -> Channels:
    """Domed stones in weathered mortar, each its own value, polished on top so that they glint."""
    size = stone_size
    with frame("Stones"):
        settle = at.noise(size * 7.0, detail=1, roughness=0.22, lacunarity=3.7)
        stone = coursed(at.bent(settle, size * disorder * 0.6, size * disorder * 1.7), size, size * 1.2, size * (disorder**5 * 0.5 + 0.16))
        dice = stone.random
        rock = at.moved(dice * 5.0)
        lumps = rock.noise(size * 0.55, detail=3, roughness=0.48, lacunarity=2.8)
        # Each stone is a little too small for its place, and lies askew in it.
        askew = dot(stone.offset, dice * vec(1 / size, 1 / size) - vec(0.5 / size, 0.5 / size))
        inside = (stone.edge - joint_width * (dice.z * 0.4)) / size + ((lumps - 0.5) * 0.3 + askew * 0.08) * disorder
        dome = smoothstep(inside, -0.2, 0.2) * 2.0 - 1.0
        proud = dome * (askew * 0.2 + abs(lumps - 0.55) * -0.09 + dice.y * 0.03 + 0.135) + inside * 0.07
        bed = settle * 0.14 + (0.005 - weathering * 0.05)
        height = (maximum(proud, bed) + lumps * 0.085 - 0.2) * size

    with frame("Colour"):
        grain = at.noise(0.0075, detail=1, roughness=0.85)
        traffic = at.noise(2.6, detail=3, roughness=0.65, lacunarity=2.6)
        mottle = rock.noise(0.05, detail=2, roughness=0.8, lacunarity=2.3)
        body = mix(dark_stone, light_stone, dice.x * dice.x + (mottle - 0.5) * 1.1)
        body = mix(body, PINK, saturate(dice.y * 4.0 - 2.9) * 0.6) * (
            grain * 1.3 + mottle * 1.0 + lumps * 1.0 + dome * 0.6 - 1.2
        )

    with frame("Joints"):
        buried = (bed - proud) * 50.0 + grain * 2.0 - 0.7
        grit = saturate(grain * 9.0 + mottle * 3.0 - 6.9) * 1.2 + grain * 1.2 + mottle - 0.35
        filler = mix(mortar, DIRT, (traffic * -4.0 + 3.4) * weathering) * grit
        filler = mix(filler, Color.of(WEED) * grit, saturate(traffic * -9.0 + mottle * 5.0 + weathering * 2.0 + 0.3))
        dust = saturate(buried * 0.3 + mottle * 2.0 + traffic * 2.0 - 1.3) * 0.45
        contact = remap(abs(buried - 0.3), 2.6, 0.0) * 0.6
        paving = mix(mix(body, mortar, dust), filler, buried) * ((traffic * 1.1 + 0.45) * (1 - contact))
    worn = smoothstep(dome + lumps * 0.7 + grain * 0.4, 1.25, 1.6) * polish * saturate(traffic + mottle * 0.8)
    return Channels(paving, saturate(0.8 - worn * 0.8 + saturate(buried) * 0.15), height=height)
