"""A wall of fieldstone."""

from ...core.parameters import amount, color, length, linear
from ..graph import Color, Float, blend, dot, frame, math, maximum, mix, remap, saturate, vec
from ..patterns.cells import cells
from ..patterns.stones import broken, coursed
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

IRON, VOID, DAMP, CRUST = (linear(c) for c in ("#d9b48a", "#2b2722", "#7c7a6c", "#b9baab"))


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
        blunt = (rounding * 0.4 + 0.02) * size
        stone = coursed(at.bent(heave, 0.0, size * 0.08), size, size * 1.55, blunt)
        stone = broken(stone, (0.0, 1.0), 0.5, size * 1.15, blunt * 0.5)
        stone = broken(stone, (1.0, 0.0), 1.6, size * 1.9, blunt * 0.7)
        dice = stone.random
        rock = at.moved(dice * 7.0)
        cleft = rock.noise(size * 0.6, detail=2, roughness=0.27, stretch=(0.8, 0.8, 1.3), lacunarity=4.4)
        # The hammer leaves shallow scars that meet in sharp ridges, and bites into the outline. A river wears them off.
        scar = cells(at, size * 0.34, uv=vec(0.4, 0.35) * (cleft * size) + dice + at.uv, aspect=1.7)
        hewn = (scar.reach * 0.5 + dot(scar.offset, scar.random - 0.5) * 1.3) * (1.1 - rounding)
        inside = stone.edge * (1 / size) + cleft * 0.2 + hewn * 0.1 + (pointing * -0.03 - 0.14)
        face = hewn * (dice.z * 0.2 + 0.08) + cleft * 0.12
        proud = math("SMOOTH_MIN", inside * 1.7, face, rounding * rounding * 0.16)
        height = maximum(proud, cleft * 0.16 - 0.09) * size + size * -0.08

    with frame("Colour"):
        grit = at.noise(0.008, detail=1, roughness=0.9, lacunarity=2.3)
        mottle = rock.noise(0.075, detail=2, roughness=0.8, stretch=(0.7, 0.7, 1.3), lacunarity=2.7)
        stains = at.noise(2.0, detail=1, roughness=0.7, stretch=(1.0, 1.0, 0.45), lacunarity=2.9)
        body = mix(cool_stone, warm_stone, dice.x * 1.1 + mottle * 1.4 + scar.random.x * 0.25 - 0.8)
        body = blend("MULTIPLY", body, IRON, saturate(dice.z * 1.6 + cleft * -5.0 + mottle * 2.0 + 0.5) * 0.7)
        speckle = (grit - 0.5) * (dice.x * -1.8 + 3.0)
        body = body * ((dice.y * 0.85 + 0.45) * (speckle + mottle * 1.9 + hewn * 0.5 - 0.02))
        colony = mottle + grit * 0.3 + stains * 0.5 + dice.y * 0.1 + (lichen * 0.25 - 1.12)
        crust = saturate(colony * 50.0) * saturate(lichen * 6.0) * (grit + 0.25)
        body = mix(body, CRUST, crust)

    with frame("Joints"):
        filled = saturate((stains * -12.0 + cleft * -12.0 + 8.9) * weathering + pointing * 5.0)
        sand = mortar * (remap(grit, 0.36, 0.47) * 0.55 + remap(grit, 0.6, 0.64) * 0.4 + mottle * 0.7 + 0.15)
        bare = inside + (grit + mottle - 1.0) * 0.04
        # Mortar is smeared over some stones. From others it has shrunk, and left a dark gap.
        shrunk = saturate(cleft * 5.0 + stains * 3.0 - 3.4)
        gap = remap(abs(bare + 0.006), 0.024, 0.01) * shrunk
        wall = mix(mix(VOID, sand, filled), body, (bare + (shrunk - 1.0) * filled * 0.008) * 400.0) * (1 - gap * 0.85)
        wall = blend("MULTIPLY", wall, DAMP, saturate(stains * 4.5 - 2.2) * weathering * 1.5)
    return Channels(wall, saturate(0.95 - saturate(inside * 30.0) * 0.22 + crust * 0.2), height=height)
