"""Soot and dirt."""

from ...core.parameters import amount, color, length
from ..graph import Color, Float, maximum, minimum, mix, remap, saturate, shading
from ..patterns.streaks import runs, streaks
from ..patterns.surveyed import GROUND_LEVEL, hollow, painted, surveyed
from ..surface.channels import Channels
from ..surface.definitions import overlay
from ..surface.site import Site


@overlay(by_slope=True, order=30, painted="grime", needs="survey")
def grime(
    at: Site,
    under: Channels,
    coverage: Float = amount(0.5, "How dirty the surface is; at 0, only where you paint"),
    dirt: Color = color("#3d362e", "Colour of the dirt"),
    streak_width: Float = length(0.35, 0.02, 5.0, "Width of the runs down a wall"),
    in_hollows: Float = amount(0.7, "How much gathers in joints, pits and crevices"),
    splash_height: Float = length(0.6, 0.01, 10.0, "How far up from the foot mud splashes"),
    ground_level: Float = GROUND_LEVEL,
) -> Channels:
    """Dirt that gathers in hollows, on ledges and at the foot of walls, and runs down from their tops."""
    survey = surveyed(at, ground_level)
    upright = remap(abs(shading.normal().z), 0.8, 0.5)
    # Water comes off the top of a wall, from its ledges, and from flaws anywhere on its face.
    fall = minimum(survey.crevice * 1.1, 2.6 - survey.share * 2.6)
    run_off = maximum(runs(at, streak_width * 0.4, fall, 0.7), streaks(at, streak_width * 0.3, streak_width * 7.0, 0.6))
    blotches = at.noise(streak_width * 5.0, detail=4, roughness=0.8, stretch=(1.0, 1.0, 0.6), lacunarity=3.0)
    sheltered = maximum(hollow(under.height), remap(survey.crevice, 0.3, 0.0)) * in_hollows
    on_walls = (
        run_off * 0.26
        + blotches * 1.02
        + survey.share**2 * 0.08
        + saturate(-shading.normal().z * 3.0) * 0.3
        + saturate(1 - survey.above_foot / splash_height) * 0.25
    )
    natural = saturate((mix(blotches * 1.15, on_walls, upright) + sheltered * 0.27 + coverage * 0.3) * 4.4 - 3.0)
    film = (
        maximum(natural * saturate(coverage * 3.0), saturate(painted("grime") * (run_off * 0.4 + blotches * 1.5)))
        * 0.85
    )
    return under.covered(film)._replace(
        color=mix(under.color, dirt * (1.5 - film * 1.1), film),
        roughness=mix(under.roughness, 0.9, film),
    )
