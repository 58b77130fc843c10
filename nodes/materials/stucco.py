"""Painted lime plaster."""

from ...core.parameters import amount, color, linear
from ..graph import (
    Color,
    Float,
    blend,
    frame,
    mix,
    pingpong,
    remap,
    saturate,
)
from ..patterns import bonds
from ..patterns.cracks import cracks
from ..patterns.flaking import flaking
from ..patterns.streaks import streaks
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
        sand = at.noise(0.11, detail=3, roughness=0.5, lacunarity=3.1)
        # The wash goes first, then the fine coat, and last the coarse one. Each crumbles at its edge.
        decay = (
            flaking(at, 1.25, spalling * 0.55 + 0.135).distance + (sand - 0.5) * 0.035 + saturate(spalling * 20.0) - 1.0
        )
        scaled, fallen = remap(decay, -0.032, -0.03), remap(decay, -0.002, 0.004)
        bed = remap(pingpong(at.uv.y / at.fit(COURSE, 2), 0.5), 0.16, 0.08) * fallen
        rough = scaled * 0.009 + (trowel_marks * 0.012 + 0.001)
        height = (sand - 0.5) * rough + scaled * -0.003 + fallen * -0.01 + bed * -0.003

    with frame("Wash"):
        blotches = at.noise(0.8, detail=4, roughness=0.72, lacunarity=2.5)
        grit = at.noise(0.006)
        thin = saturate((blotches + sand * 0.3 + decay * 0.5) * 5.0 + (fading - 3.2)) * fading * 1.2
        peeled = saturate((blotches * 0.5 + sand * 0.22 + decay + (fading * 0.08 - 0.285)) * 150.0) * saturate(
            fading * 9.0
        )
        coat = mix(paint, LIME, thin + peeled * 0.8) * (
            sand * 0.25 + blotches * 0.6 + grit * 0.2 + peeled * (1 - peeled) * -1.2 + 0.46
        )
        coat = mix(coat, Color.of(RENDER) * (grit * 1.3 + sand + remap(decay, -0.03, -0.024) * 0.35 - 0.5), scaled)

    with frame("Bricks"):
        unit = bonds.bond(at, COURSE, 0.29, bonds.STRETCHER)
        clean = saturate((unit.edge() + sand * 0.03 + grit * 0.006 - 0.0255) * 400.0) * saturate(
            decay * 25.0 + sand * 6.0 - 2.6
        )
        wall = mix(
            MORTAR,
            brick * (unit.random.x * 1.0 + 0.4),
            clean * saturate(blotches * -3.0 + unit.random.y * 0.5 + grit + 1.8),
        ) * (grit * 0.9 + sand * 0.9 + bed * -0.25 + 0.05)
        wall = wall * (remap(decay, 0.003, 0.016) * 0.6 + 0.4)

    with frame("Weather"):
        crack = cracks(
            at, 0.85, 0.003, (weathering * 0.75 + saturate(decay * 4.0 + 0.9) * 0.4) * saturate(weathering * 9.0)
        )
        rain = streaks(at, 0.1, 1.9, weathering) * 1.3 + saturate(blotches * -5.0 + sand * -2.0 + 3.7) * 0.9
        aged = blend("MULTIPLY", mix(coat, wall, fallen), SOOT, (rain + crack.stain * 0.4) * weathering)
    return Channels(aged * (1 - crack.line * 0.65), scaled * 0.08 + sand * 0.1 + 0.8, height=height)
