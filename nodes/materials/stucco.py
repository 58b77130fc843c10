"""Painted lime plaster."""

from dataclasses import replace

from ...core.parameters import amount, color, linear
from ..graph import Color, Float, blend, frame, maximum, mix, remap, saturate, vec
from ..patterns import bonds
from ..patterns.cells import cells
from ..patterns.flaking import flaking
from ..patterns.streaks import runs
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

LIME, RENDER, MORTAR, SOOT = (linear(c) for c in ("#c5bca9", "#999183", "#a0988a", "#8f897f"))
COURSE, PATCH = 0.065, 1.25  # Metres.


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
        sand = at.noise(0.13, detail=2, roughness=0.42, lacunarity=3.7)
        # The wash goes first, then the fine coat, and last the coarse one. Each crumbles at its edge.
        loss, crumbled = spalling * 0.55 + 0.135, sand * 0.11 + (saturate(spalling * 20.0) - 1.055)
        decay = flaking(at, PATCH, loss).distance + crumbled
        scaled, fallen = remap(decay, -0.036, -0.032), remap(decay, -0.006, 0.003)
        unevenness = trowel_marks * 0.013 + 0.001
        height = sand * (scaled * 0.014 + unevenness) + scaled * -0.01 + fallen * -0.012 + unevenness * -0.5
        # A bump casts no shadow, so a loss is darkened where the plaster overhangs it.
        above = flaking(replace(at, position=at.position + (0.0, 0.0, 0.028)), PATCH, loss).distance + crumbled
        overhung = saturate((decay - above) * 70.0 + 0.3)

    with frame("Wash"):
        blotches = at.noise(0.8, detail=3, roughness=0.68, lacunarity=3.3)
        grit = at.noise(0.0042)
        thin = saturate(blotches * 4.0 + decay * 2.0 + (fading - 2.0)) * fading
        peeling = blotches * 0.5 + sand * 0.2 + grit * 0.015 + decay * 0.8 + (fading * 0.08 - 0.305)
        peeled = saturate(peeling * 400.0) * saturate(fading * 9.0)
        lifted = remap(peeling, 0.008, 0.002) * peeled * (overhung * -0.8 + 0.2)
        shade = sand * 0.3 + blotches * 0.7 + grit * 0.55 + lifted + 0.16
        coat = mix(paint, LIME, thin + peeled * (sand + 0.4)) * shade
        coarse = grit * 2.2 + sand + remap(decay, -0.022, -0.032) * overhung * -0.7 - 0.5
        coat = mix(coat, Color.of(RENDER) * maximum(coarse, 0.15), scaled)

    with frame("Bricks"):
        unit = bonds.bond(at, COURSE, 0.29, bonds.STRETCHER)
        face = unit.edge() + sand * 0.04 + grit * 0.008 - 0.031
        residue = saturate(sand * -9.0 + grit * 3.0 + decay * -9.0 + 3.3)
        raked = remap(face, -0.008, -0.003) * (unit.up * -9.0 + 0.55)
        clay = mix(brick * (unit.random.x * 0.9 + 0.4), RENDER, unit.random.y * 0.4 + residue)
        shadow = maximum(remap(above, 0.006, -0.002), remap(decay, 0.016, -0.007))
        wall = mix(Color.of(MORTAR) * (1 - raked), clay, face * 600.0) * (
            (grit * 2.2 + blotches * 1.2 - 0.7) * (shadow * -0.85 + 1.0)
        )

    with frame("Weather"):
        net = cells(at, 0.5, uv=vec(0.11, -0.09) * (sand + blotches) + at.uv)
        # Cracks spread from the losses, and close up away from them.
        opened = saturate(decay * 5.0 + sand * 2.0 + (weathering - 0.3)) * saturate(weathering * 9.0)
        crack = saturate(opened * 1.6 + net.edge * -520.0 + fallen * -2.0)
        rain = runs(at, 0.2, blotches * 3.0 - 1.05, weathering + 0.1) * (grit * 2.1)
        mould = saturate(blotches * -9.0 + grit * 4.0 + 1.55)
        aged = blend("MULTIPLY", mix(coat, wall, decay * 500.0), SOOT, (rain + mould) * weathering)
    return Channels(aged * (1 - crack * 0.7), scaled * 0.08 + 0.85, height=height)
