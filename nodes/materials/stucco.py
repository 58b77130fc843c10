"""Painted lime plaster."""

from ...core.parameters import amount, color, linear
from ..graph import Color, Float, blend, frame, mix, remap, saturate, smoothstep
from ..patterns.courses import courses
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

LIME, MORTAR, SOOT = linear("#c9bfa9"), linear("#948b7b"), linear("#8a8379")


@material(tile=("", 6))
def stucco(
    at: Site,
    paint: Color = color("#cfbd9d", "Colour of the wash"),
    brick: Color = color("#8f5a42", "Colour of the bricks underneath"),
    fading: Float = amount(0.5, "Patches where sun and rain have thinned the wash"),
    spalling: Float = amount(0.3, "Places where the plaster has fallen off"),
    trowel_marks: Float = amount(0.5, "Unevenness of the coat"),
    weathering: Float = amount(0.5, "Rain streaks and hairline cracks"),
) -> Channels:
    """Lime plaster under a faded wash of colour, fallen away here and there to show thin Roman bricks."""
    with frame("Coat"):
        decay = at.noise(1.9, detail=5, roughness=0.58, lacunarity=2.3) + (spalling * 0.3 - 0.695)
        fallen = saturate(decay * 160.0) * saturate(spalling * 20.0)
        sand = at.noise(0.12, detail=3, roughness=0.55, lacunarity=3.2)
        course = courses(at, 0.065, 0.3)
        face = smoothstep(course.edge + sand * 0.012, 0.011, 0.018)
        height = mix((sand - 0.5) * (trowel_marks * 0.018 + 0.002), face * 0.005 - 0.016, fallen)

    with frame("Wash"):
        blotches = at.noise(0.7, detail=5, roughness=0.75)
        runs = at.noise(0.5, detail=4, roughness=0.72, stretch=(1.0, 1.0, 0.12))
        thin = saturate((blotches + runs * 0.5) * 3.2 + (fading - 2.65)) * fading * 1.3 + remap(
            decay, -0.018, -0.01
        ) * 0.8 * saturate(spalling * 20.0)
        crack = remap(abs(decay + 0.08), 0.003, 0.0) * saturate(blotches * 8.0 - 3.8)
        dirt = (saturate(runs * 4.5 + blotches * 1.5 + decay * 3.0 - 2.35) * 1.3 + crack * 1.6) * weathering
        coat = mix(paint, LIME, thin) * (sand * 0.3 + blotches * 0.75 + 0.42)
        wall = mix(MORTAR, brick * (course.random.x * 0.7 + sand + 0.15), face) * (
            remap(decay, 0.0, 0.02) * 0.45 + 0.55
        )
    return Channels(
        blend("MULTIPLY", mix(coat, wall, fallen), SOOT, dirt), fallen * 0.08 + sand * 0.1 + 0.8, height=height
    )
