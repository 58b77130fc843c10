"""A wall of fieldstone."""

from ...core.parameters import amount, color, length, linear
from ..graph import Color, Float, blend, dot, frame, maximum, mix, remap, saturate, vec
from ..patterns.stones import broken, coursed
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

IRON, LICHEN, VOID, DAMP = (linear(c) for c in ("#d6ab7d", "#b4b5a2", "#2b2722", "#7c7a6c"))


@material(tile=("stone_height", 12), needs="wrap", wear=("lichen", "weathering"))
def rubble(
    at: Site,
    stone_height: Float = length(0.27, 0.08, 1.0, "Height of the biggest stones"),
    cool_stone: Color = color("#726f6a", "Colour of the greyest stones"),
    warm_stone: Color = color("#a3937a", "Colour of the warmest stones"),
    mortar: Color = color("#9a917f", "Colour of the mortar"),
    pointing: Float = amount(0.45, "How full the joints are; 0 is a dry wall"),
    rounding: Float = amount(0.45, "From quarried to river-worn"),
    lichen: Float = amount(0.4, "Pale crusts on the stones"),
    weathering: Float = amount(0.5, "Damp stains, and mortar that has fallen out"),
) -> Channels:
    """Big and small fieldstones in rough courses, dry or mortared."""
    size = stone_height
    with frame("Stones"):
        heave = at.noise(size * 2.1, detail=1, roughness=0.32, lacunarity=2.9)
        blunt = (rounding * 0.3 + 0.06) * size
        stone = coursed(at.bent(vec(0.35, 0.95) * (heave * size)), size, size * 1.9, blunt)
        stone = broken(stone, (0.0, 1.0), 0.45, size * 1.25, blunt * 0.6)
        stone = broken(stone, (1.0, 0.0), 1.5, size * 2.6, blunt)
        dice = stone.random
        rock = at.moved(dice * 7.0)
        cleft = rock.noise(size * 0.62, detail=3, roughness=0.5, stretch=(0.8, 0.8, 1.3), lacunarity=2.8)
        inside = stone.edge / size + (cleft * 0.13 - 0.072)
        belly = 1 - saturate(1 - inside * 7.5) ** 2.6
        # Where the noise folds over, the face has a sharp ridge, as split rock does.
        proud = belly * (dot(stone.offset, dice - 0.5) * (0.2 / size) + abs(cleft - 0.47) * -0.17 + cleft * 0.1 + 0.07)
        bed = pointing * 0.085 - 0.02 + heave * 0.03
        height = (maximum(proud, bed) - 0.11) * size

    with frame("Colour"):
        grit = at.noise(0.013, detail=2, roughness=0.9, lacunarity=2.3)
        mottle = rock.noise(0.11, detail=3, roughness=0.75, lacunarity=2.4)
        stains = at.noise(2.2, detail=2, roughness=0.7, stretch=(1.0, 1.0, 0.45), lacunarity=2.9)
        body = mix(cool_stone, warm_stone, dice.x * 1.1 + mottle * 1.4 - 0.75)
        body = blend("MULTIPLY", body, IRON, saturate(dice.z * 2.2 + cleft * -4.0 + 0.4) * 0.7)
        body = body * (dice.y * 0.6 + grit * 1.2 + mottle * 1.1 + cleft * 0.6 - 0.75)
        crust = saturate((mottle + grit * 0.45 + stains * 0.5 + belly * 0.1 + (lichen * 0.25 - 1.27)) * 22.0)
        body = mix(body, LICHEN, crust * saturate(lichen * 6.0) * 0.75) * (belly * 0.6 + 0.4)

    with frame("Joints"):
        filled = saturate((heave * -2.0 + stains * -3.0) * weathering + pointing * 5.0 + weathering * 0.7)
        filler = mix(VOID, mortar * (grit * 2.4 + mottle * 0.8 - 0.65), filled)
        buried = (bed - proud) * 45.0 + grit - 0.3
        contact = remap(abs(buried - 0.5), 1.3, 0.0) * 0.55
        wall = mix(body, filler, buried * 2.0) * (1 - contact)
        wall = blend("MULTIPLY", wall, DAMP, saturate(stains * 4.5 - 2.1) * weathering * 1.7)
    return Channels(wall, saturate(0.95 - belly * 0.22 + crust * 0.2), height=height)
