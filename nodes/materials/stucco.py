"""Painted lime plaster."""

from ...core.parameters import amount, color, linear
from ..graph import (
    Color,
    Float,
    blend,
    frame,
    mix,
    remap,
    saturate,
)
from ..patterns import bonds
from ..patterns.cracks import cracks
from ..patterns.flaking import flaking
from ..patterns.streaks import runs
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

LIME, RENDER, MORTAR, SOOT = (linear(c) for c in ("#c3bba9", "#999183", "#a0988a", "#8f897f"))
COURSE = 0.065


@material(tile=("", 6), needs="wrap", wear=("fading", "spalling", "weathering"))
def stucco(
    at: Site,
    paint: Color = color("#cfbd9d", "Colour of the wash"),
    brick: Color = color("#8a6450", "Colour of the bricks underneath"),
    fading: Float = amount(0.5, "Patches where sun and rain have thinned the wash"),
    spalling: Float = amount(0.3, "Places where the plaster has fallen off"),
    trowel_marks: Float = amount(0.5, "Unevenness of the coat"),
    weathering: Float = amount(0.5, "Rain streaks and hairline cracks"),
) -> Channels:
    """Lime plaster under a faded wash of colour, fallen away here and there to show thin Roman bricks."""
    with frame("Coats"):
        sand = at.noise(0.12, detail=3, roughness=0.52, lacunarity=3.1)
        # The wash goes first, then the fine coat, and last the coarse one. Each crumbles at its edge.
        decay = flaking(at, 1.25, spalling * 0.55 + 0.135).distance + sand * 0.11 + (saturate(spalling * 20.0) - 1.055)
        scaled, fallen = remap(decay, -0.04, -0.036), remap(decay, -0.004, 0.006)
        height = (sand - 0.5) * (scaled * 0.014 + (trowel_marks * 0.011 + 0.001)) + scaled * -0.002 + fallen * -0.008

    with frame("Wash"):
        blotches = at.noise(0.9, detail=4, roughness=0.72, lacunarity=2.7)
        grit = at.noise(0.007, detail=1, roughness=0.7)
        thin = saturate((blotches + sand * 0.3 + decay * 0.5) * 4.0 + (fading - 2.6)) * fading
        peeling = blotches * 0.5 + sand * 0.24 + grit * 0.035 + decay + (fading * 0.08 - 0.3)
        peeled = saturate(peeling * 170.0) * saturate(fading * 9.0)
        pocked = saturate(grit * 12.0 + sand * 6.0 + decay * 8.0 - 10.6)
        shade = sand * 0.3 + blotches * 0.7 + grit * 0.4 + peeled * (1 - peeled) * -1.4 + pocked * -0.4 + 0.22
        coat = mix(paint, LIME, thin + peeled * 0.9) * shade
        coat = mix(coat, Color.of(RENDER) * (grit * 2.2 + sand - 0.62), scaled)

    with frame("Bricks"):
        unit = bonds.bond(at, COURSE, 0.29, bonds.STRETCHER)
        face = unit.edge() + sand * 0.045 + grit * 0.008 - 0.034
        residue = saturate(sand * -9.0 + grit * 3.0 + blotches * 4.0 + decay * -11.0 + 1.25)
        joint = Color.of(MORTAR) * (remap(face, -0.006, 0.0) * -0.65 + 0.85)
        clay = mix(brick * (unit.random.x * 0.9 + 0.35), RENDER, residue * 0.8 + unit.random.y * 0.15)
        wall = mix(joint, clay, face * 600.0) * ((grit * 1.5 + 0.25) * (remap(decay, 0.003, 0.02) * 0.55 + 0.45))

    with frame("Weather"):
        crack = cracks(
            at, 0.7, 0.0024, (saturate(decay * 4.0 + 0.9) * 0.4 + weathering * 0.75) * saturate(weathering * 9.0)
        )
        rain = runs(at, 0.16, blotches * 3.2 - 1.15, weathering) * (sand + 0.9)
        aged = blend("MULTIPLY", mix(coat, wall, fallen), SOOT, (rain + crack.stain * 0.5) * weathering)
    return Channels(aged * (crack.line * (grit * -1.1) + 1.0), scaled * 0.08 + 0.85, height=height)
