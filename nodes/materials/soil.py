"""Bare earth."""

from ...core.parameters import amount, color, length, linear
from ..graph import Color, Float, frame, maximum, mix, ramp, remap, saturate, vec
from ..patterns.blades import strokes
from ..patterns.cells import cells
from ..patterns.ground import another, country, draped
from ..patterns.pebbles import grit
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
        lie = at.noise(0.8)
        crumbs = at.noise(clod_size * 0.8, detail=2, roughness=0.46, lacunarity=2.9)
        loose = saturate(lie * 3.5 + (clods * 2.4 - 2.55))
        clod = grit(at, clod_size, loose * 0.42 + crumbs * 0.8 - 0.15)
        earth = lie * 0.06 - 0.03 + (crumbs - 0.5) * (loose * (clod_size * 0.45) + clod_size * 0.1)
        level = moisture * 0.045 - 0.047

    with frame("Cracks"):
        wander = crumbs * (clod_size * 0.7) + lie * (crack_spacing * 4.0)
        edge = cells(at, crack_spacing, uv=vec(0.5, -0.4) * wander + at.uv).edge / crack_spacing
        shrunk = saturate(lie * -4.0 + (cracks * 2.6 + 1.35 - moisture)) * saturate(cracks * 10.0)
        gap = shrunk * (crumbs * -0.13 + 0.1) - edge
        crack, lip = saturate(gap * 45.0), saturate(gap * 5.0 + 1.0) ** 2 * shrunk
        # A plate curls up at its lips, which dry first, and are pale.
        crust = (lip * 0.035 - crack * 0.085) * crack_spacing
        # A clod's flank runs on past its outline, so that the ground on its dark side seems to lie in its shadow.
        height = maximum(maximum(clod.height * 0.7 + clod_size * 0.07, 0.0) + crust + earth, level)
        light = mix(lip * 0.3 + 1.0, 0.25, crack)

    with frame("Earth"):
        land = country(at)
        grain = at.noise(0.003)
        dried = land * 2.2 + crumbs * 1.3 - loose * 0.45 + clod.mask * 0.3 - (moisture * 1.3 + 0.58)
        ground = mix(damp_earth, dry_earth, dried)

    with frame("Stones and litter"):
        crumb = grit(another(at, 1), clod_size * 0.24, loose * 0.4 + 0.35)
        beside = remap(crumb.inside, -0.16, 0.0, 1.0, 0.55)
        light = light * mix(beside, crumb.height * (7.0 / clod_size) + 1.05, crumb.mask)
        kind = mix(crumb.random, clod.random, clod.mask)
        stone = maximum(crumb.mask, clod.mask) * (kind.x < stones * 0.55)
        ground = mix(ground, ramp(kind.y, STONES), stone * 0.8)
        straw = strokes(at.bent(lie, 0.9, -0.7), 2, 0.07, 18.0) + lie * 0.2
        ground = mix(ground, STRAW, (straw + (litter * 0.14 - 0.945)) * (saturate(litter * 10.0) * 70.0))
        light = mix(light * remap(clod.inside, -0.1, 0.0, 1.0, 0.6), crumbs + 0.55, clod.mask)
        ground = ground * (light * (grain * 1.1 + 0.45))

    with frame("Water"):
        wet = saturate((level - earth) * 45.0 + moisture * 1.5 - 0.3) * saturate(moisture * 3.0 - 0.9)
        puddle = saturate((level - height) * 900.0 + 1.0) * wet
        ground = mix(ground * (1 - wet * 0.3), damp_earth * 0.9, puddle * 0.85)
    return Channels(ground, mix(0.95 - stone * 0.2 - wet * 0.55, 0.04, puddle), height=height)
