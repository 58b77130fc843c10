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
    mortar: Color = color("#a19a8b", "Colour of the mortar"),
    pointing: Float = amount(0.45, "How full the joints are; 0 is a dry wall"),
    rounding: Float = amount(0.45, "From quarried to river-worn"),
    lichen: Float = amount(0.4, "Pale crusts on the stones"),
    weathering: Float = amount(0.5, "Damp stains, and mortar that has fallen out"),
) -> Channels:
    """Big and small fieldstones in rough courses, dry or mortared."""
    size = stone_height
    with frame("Stones"):
        heave = at.noise(size * 2.1)
        blunt = (rounding * 0.34 + 0.05) * size
        stone = coursed(at.bent(heave, size * 0.3, size * 0.85), size, size * 1.65, blunt)
        stone = broken(stone, (0.0, 1.0), 0.35, size * 1.15, blunt * 0.6)
        stone = broken(stone, (1.0, 0.0), 1.3, size * 2.0, blunt)
        dice = stone.random
        rock = at.moved(dice * 7.0)
        cleft = rock.noise(size * 0.5, detail=3, roughness=0.47, stretch=(0.8, 0.8, 1.4), lacunarity=3.0)
        inside = stone.edge * (1 / size) + (cleft * 0.2 - 0.105)
        belly = smoothstep(inside, -0.09, rounding * 0.14 + 0.065)
        # Where the noise folds over, the face has a sharp ridge, as split rock does.
        split = (
            dot(stone.offset, dice * vec(0.22 / size, 0.22 / size) - vec(0.11 / size, 0.11 / size, -0.13))
            + abs(cleft - 0.52) * -0.1
        )
        proud = belly * split
        bed = pointing * 0.07 + 0.03
        height = (cleft * 0.075 + maximum(proud, bed)) * size + size * -0.16

    with frame("Colour"):
        grit = at.noise(0.009, detail=1, roughness=0.9, lacunarity=2.3)
        mottle = rock.noise(0.06, detail=1, roughness=0.8, stretch=(0.7, 0.7, 1.6), lacunarity=2.6)
        stains = at.noise(2.2, detail=1, roughness=0.7, stretch=(1.0, 1.0, 0.45), lacunarity=2.9)
        body = mix(cool_stone, warm_stone, dice.x * 1.3 + mottle * 1.2 - 0.8)
        body = blend("MULTIPLY", body, IRON, saturate(dice.z * 2.4 + cleft * -4.0 + 0.2) * 0.7)
        body = body * ((dice.y * 0.75 + 0.6) * (grit * 1.3 + mottle * 1.2 + cleft * 0.9 - 0.7))
        crust = crusts(at, 0.07, lichen, stains * 0.4 + belly * 0.1 - 0.3, grit)
        body = mix(body, crust.color, crust.cover) * (belly * 1.15 - 0.1)

    with frame("Joints"):
        filled = saturate((heave * -3.0 + stains * -6.0 + 2.6) * weathering + pointing * 4.0)
        filler = mix(VOID, mortar * saturate(grit * 3.2 + mottle * 0.8 - 1.05), filled)
        buried = (bed - proud) * 45.0 + grit * 2.0 - 0.8
        contact = remap(abs(buried - 0.3), 0.9, 0.1) * 0.65
        wall = mix(body, filler, buried * 3.0) * (1 - contact)
        wall = blend("MULTIPLY", wall, DAMP, saturate(stains * 4.5 - 2.2) * weathering * 1.5)
    return Channels(wall, saturate(0.95 - belly * 0.22 + crust.cover * 0.2), height=height)
