"""Planks."""

from ...core.parameters import amount, color, length, linear
from ..graph import Color, Float, fract, frame, maximum, mix, remap, saturate, shading, vec
from ..patterns.courses import courses
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

SILVER, GAP = linear("#87827a"), linear("#37302a")


@material(widest=4.0, tile=("plank_width", 20))
def timber(
    at: Site,
    wood: Color = color("#7a6146", "Colour of the wood"),
    plank_width: Float = length(0.2, 0.03, 2.0, "Width of a plank"),
    plank_length: Float = length(2.4, 0.3, 20.0, "Average length of a plank"),
    gap: Float = length(0.006, 0.0, 0.04, "Gap between planks; 0 for a solid beam"),
    grain: Float = amount(0.6, "How strongly the growth rings show"),
    weathering: Float = amount(0.45, "Silvering, and splits along the grain"),
) -> Channels:
    """Sawn planks that run level, each with its own grain, silvered and split by the weather."""
    plank = courses(at, plank_width, plank_length)
    board = at.moved(plank.random * 7.0)
    # Planks run east on the ground, and along a wall.
    lengthwise = mix(vec(0.05, 0.05, 1.0), (0.05, 1.0, 1.0), abs(shading.normal().z) > 0.9)
    with frame("Grain"):
        fibres = board.noise(0.012, detail=2, roughness=0.75, stretch=lengthwise)
        rings = fract(board.noise(0.11, detail=1, roughness=0.3, stretch=lengthwise * (2.0, 1.0, 1.0)) * 15.0)
        split = saturate(fibres * -12.0 + (weathering * 1.3 + 3.55))
        seam = remap(plank.edge, gap * 0.5 + 0.004, gap * 0.5) * saturate(gap * 1000.0)
        height = (fibres - 0.5) * (weathering * 0.004 + 0.0004) + split * -0.002 + seam * -0.008

    with frame("Colour"):
        bleach = board.noise(0.5, detail=4, roughness=0.72, stretch=lengthwise + 0.25)
        tone = mix(wood, SILVER, (bleach * 2.6 + plank.random.y * 0.5 - 0.65) * weathering * 1.4)
        tone = tone * (
            plank.random.x * 0.45
            + fibres * 1.1
            + bleach * 0.9
            + rings**3 * (grain * -0.6)
            + remap(plank.edge, 0.03, 0.0) * (weathering * -0.5)
            - 0.2
        )
    return Channels(mix(tone, GAP, maximum(seam, split * 0.8)), weathering * 0.25 + fibres * 0.2 + 0.5, height=height)
