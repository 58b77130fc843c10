"""Bare earth."""

from ...core.parameters import amount, color, length, linear
from ..graph import Color, Float, frame, maximum, mix, ramp, remap, saturate
from ..patterns.blades import strokes
from ..patterns.cells import cells
from ..patterns.ground import another, country, draped
from ..patterns.pebbles import pebbles
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

STONES = {0.0: "#57504a", 0.4: "#857867", 0.75: "#9d917d", 1.0: "#a89f8e"}
STRAW = linear("#a8976f")


@material(lie="ground", tile=("clod_size", 60), bsdf={"Specular IOR Level": 0.3}, wear=("cracks", "litter"))
def soil(
    at: Site,
    damp_earth: Color = color("#514436", "Colour of freshly turned earth"),
    dry_earth: Color = color("#8d7d66", "Colour of the dry crust"),
    clod_size: Float = length(0.05, 0.01, 0.5, "Width of a large clod"),
    clods: Float = amount(0.55, "How much is loose and crumbly, not trodden flat"),
    stones: Float = amount(0.45, "Stones among the clods"),
    cracks: Float = amount(0.4, "How much of the crust has shrunk into plates"),
    crack_spacing: Float = length(0.15, 0.03, 1.5, "Width of a plate"),
    litter: Float = amount(0.4, "Bits of straw and twig"),
    moisture: Float = amount(0.2, "From dust at 0 to mud, with water in its hollows, at 1"),
) -> Channels:
    """Earth with clods, stones and straw, from dry and cracked to mud."""
    at = draped(at)
    with frame("Relief"):
        lie = at.noise(1.1, detail=1, roughness=0.5, lacunarity=3.9)
        crumbs = at.noise(clod_size * 0.8, detail=2, roughness=0.48, lacunarity=2.6)
        loose = saturate(lie * 4.5 + (clods * 2.4 - 3.15))
        rough = at.bent(crumbs * clod_size, 0.5, -0.4)
        clod = pebbles(rough, clod_size * 1.6, loose * 0.36 + 0.22, 0.8)
        earth = (lie - 0.5) * 0.1 + (crumbs - 0.5) * (loose * (clod_size * 0.5) + clod_size * 0.16)
        level = moisture * 0.06 - 0.065
        height = maximum(maximum(clod.height * 0.7, 0.0) + earth, level)

    with frame("Earth"):
        land = country(at)
        grain = at.noise(0.006, detail=1, roughness=0.8)
        dried = land * 2.6 + crumbs * 1.1 - loose * 0.45 + clod.mask * 0.3 - (moisture * 1.3 + 0.75)
        ground = mix(damp_earth, dry_earth, dried) * (grain * 1.1 + 0.45)
        ground = ground * (1 - remap(crumbs, 0.47, 0.33) * (loose * 0.5 + 0.12))

    with frame("Cracks"):
        cracked = rough.bent(lie * crack_spacing, 1.6, 2.0)
        plate = cells(cracked, crack_spacing)
        shrunk = saturate((land - lie) * 3.0 + (cracks * 2.4 - 0.4) - moisture) * saturate(cracks * 10.0)
        gap = shrunk * (crumbs * 0.14 - 0.025) - plate.edge / crack_spacing
        curled = saturate(gap * 7.0 + 1.0) * shrunk
        ground = ground * (curled * 0.22 + 1.0 - saturate(gap * 90.0) * 1.02)

    with frame("Stones and litter"):
        grit = pebbles(another(rough, 1), clod_size * 0.36, loose * 0.2 + stones * 0.3 + 0.12, 0.0)
        ground = mix(ground, ramp(grit.random.x, STONES), grit.mask * (grit.random.y < stones + 0.2) * 0.8)
        ground = ground * mix(grit.shade, 1.0, grit.mask * 0.6 + 0.3)
        straw = strokes(at.bent(lie, 0.9, -0.7), 2, 0.11, 14.0) + lie * 0.2
        ground = mix(ground, STRAW, (straw + (litter * 0.14 - 0.945)) * saturate(litter * 10.0) * 70.0)
        stone = clod.mask * (clod.random.x < stones * 0.8)
        ground = mix(ground, ramp(clod.random.y, STONES) * (grain + crumbs), stone * 0.7)
        ground = ground * mix(clod.shade, 1.0, clod.mask * 0.6)

    with frame("Water"):
        wet = saturate((level - earth) * 45.0 + moisture * 1.5 - 0.3) * saturate(moisture * 3.0 - 0.9)
        puddle = saturate((level - height) * 900.0 + 1.0) * wet
        ground = mix(ground * (1 - wet * 0.3), damp_earth * 0.9, puddle * 0.85)
    return Channels(ground, mix(0.95 - stone * 0.2 - wet * 0.55, 0.04, puddle), height=height)
