"""Seats a wall on its ground."""

from ...core.parameters import amount, color, length, linear
from ..graph import Color, Float, blend, mix, remap, saturate, shading
from ..patterns.surveyed import GROUND_LEVEL, surveyed
from ..surface.channels import Channels
from ..surface.definitions import overlay
from ..surface.site import Site

DAMP, SUNNED = linear("#77746a"), (1.1, 1.01, 0.86)


@overlay(order=10, needs="survey", folded=True, in_crevices=True)
def grounding(
    at: Site,
    under: Channels,
    darkening: Float = amount(0.6, "How dark the foot of a wall is"),
    damp_height: Float = length(1.1, 0.01, 20.0, "How far up the darkening reaches"),
    warmth: Float = amount(0.6, "How much warmer the top of a wall is"),
    seam: Float = amount(0.55, "Strength of the dark line in crevices"),
    seam_color: Color = color("#0c0a09", "Colour of that line"),
    seam_width: Float = length(0.09, 0.001, 0.9, "Width of that line"),
    ground_level: Float = GROUND_LEVEL,
) -> Channels:
    """Walls darken toward their foot and warm toward their top, and crevices get a dark seam."""
    survey = surveyed(at, ground_level)
    upright = remap(abs(shading.normal().z), 0.75, 0.5)
    tide = at.noise(0.7, detail=3, roughness=0.65, stretch=(1.0, 1.0, 0.4))
    damp = saturate(1 - survey.above_foot / (damp_height * (tide * 2.6 - 0.2))) * upright
    toned = blend(
        "MULTIPLY",
        blend("MULTIPLY", under.color, SUNNED, survey.share * warmth * upright),
        DAMP,
        damp * darkening * 1.3,
    )
    line = saturate(1 - survey.crevice / (seam_width * (tide + 0.5))) ** 2
    return under._replace(color=mix(toned, seam_color, line * seam))
