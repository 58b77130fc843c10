"""A wall of fieldstone."""

from ...core.parameters import amount, color, length, linear
from ..graph import (
    Color,
    Float,
    blend,
    dot,
    frame,
    maximum,
    mix,
    pingpong,
    remap,
    saturate,
    smoothstep,
    vec,
)
from ..patterns.lichen import crusts
from ..patterns.stones import broken, coursed
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

IRON, VOID, DAMP = (linear(c) for c in ("#d6ab7d", "#2b2722", "#7c7a6c"))


@material(tile=("stone_height", 12), needs="wrap", wear=("lichen", "weathering"))
def rubble(
    at: Site,
    stone_height: Float = length(0.27, 0.08, 1.0, "Height of the biggest stones"),
    cool_stone: Color = color("#777877", "Colour of the greyest stones"),
    warm_stone: Color = color("#aa9e8a", "Colour of the warmest stones"),
    mortar: Color = color("#aaa496", "Colour of the mortar"),
    pointing: Float = amount(0.45, "How full the joints are; 0 is a dry wall"),
    rounding: Float = amount(0.45, "From quarried to river-worn"),
    lichen: Float = amount(0.4, "Pale crusts on the stones"),
    weathering: Float = amount(0.5, "Damp stains, and mortar that has fallen out"),
) -> Channels:
    """Big and small fieldstones in rough courses, dry or mortared."""
    size = stone_height
    with frame("Stones"):
        heave = at.wave(at.uv.x, size * 3.7, at.wave(at.uv.x + at.uv.y * 2.0, size * 6.1) * 2.0)
        blunt = (rounding * 0.3 + 0.02) * size
        stone = coursed(at.bent(heave, 0.0, size * 0.07), size, size * 1.55, blunt)
        stone = broken(stone, (0.0, 1.0), 0.5, size * 1.15, blunt * 0.5)
        stone = broken(stone, (1.0, 0.0), 1.6, size * 1.9, blunt * 0.7)
        dice = stone.random
        rock = at.moved(dice * 7.0)
        cleft = rock.noise(size * 0.62, detail=3, roughness=0.43, stretch=(0.8, 0.8, 1.3), lacunarity=3.1)
        inside = stone.edge * (1 / size) + (cleft * 0.26 - 0.135)
        belly = smoothstep(inside, -0.04, dice.z * 0.07 + (rounding * 0.12 + 0.01))
        # A hammer leaves flat faces that meet in sharp ridges.
        tilt = dot(stone.offset, dice * vec(0.4 / size, 0.4 / size) - vec(0.2 / size, 0.2 / size, 0.0))
        proud = belly * (pingpong(cleft * 0.16 + tilt, 0.05) + 0.06)
        bed = pointing * 0.06 + 0.005
        height = (cleft * 0.035 + maximum(proud, bed) - 0.1) * size

    with frame("Colour"):
        grit = at.noise(0.009, detail=1, roughness=0.9, lacunarity=2.3)
        mottle = rock.noise(0.06, detail=1, roughness=0.8, stretch=(0.7, 0.7, 1.6), lacunarity=2.6)
        stains = at.noise(2.2, detail=1, roughness=0.7, stretch=(1.0, 1.0, 0.45), lacunarity=2.9)
        body = mix(cool_stone, warm_stone, dice.x * 1.3 + mottle * 1.2 - 0.8)
        body = blend("MULTIPLY", body, IRON, saturate(dice.z * 2.4 + cleft * -4.0 + 0.2) * 0.7)
        body = body * ((dice.y * 0.75 + 0.6) * (grit * 1.3 + mottle * 1.2 + cleft * 0.9 - 0.7))
        crust = crusts(at, 0.07, lichen, stains * 0.4 + belly * 0.1 - 0.3, grit)
        body = mix(body, crust.color, crust.cover) * (belly * 0.6 + 0.42)

    with frame("Joints"):
        filled = saturate((heave * -0.4 + stains * -7.0 + 2.2) * weathering + pointing * 4.0)
        filler = mix(VOID, mortar * (smoothstep(grit, 0.35, 0.65) * 0.7 + mottle + 0.05), filled)
        buried = (bed - proud) * 60.0 + grit * 2.0 - 0.8
        contact = remap(abs(buried - 0.3), 0.9, 0.1) * 0.65
        wall = mix(body, filler, buried * 3.0) * (1 - contact)
        wall = blend("MULTIPLY", wall, DAMP, saturate(stains * 4.5 - 2.2) * weathering * 1.5)
    return Channels(wall, saturate(0.95 - belly * 0.22 + crust.cover * 0.2), height=height)
