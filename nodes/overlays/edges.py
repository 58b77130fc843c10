"""Worn, chamfered edges."""

from ...core.parameters import amount, color, length
from ..graph import Color, Float, luminance, maximum, minimum, mix, saturate, shading
from ..patterns.surveyed import surveyed
from ..surface.channels import Channels
from ..surface.definitions import overlay
from ..surface.site import Site


@overlay(order=20, needs="survey", folded=True, bevel=("width", "roundness"))
def edges(
    at: Site,
    under: Channels,
    width: Float = length(0.035, 0.001, 0.5, "Width of the chamfer"),
    roundness: Float = amount(0.8, "How far the edge turns to catch the light"),
    highlight: Float = amount(0.48, "Strength of the pale, rubbed line"),
    highlight_color: Color = color("#fef3c7", "Colour of that line"),
    chipping: Float = amount(0.6, "How uneven the chamfer is"),
) -> Channels:
    """A chamfer on outer edges that catches a warm highlight, in place of an outline."""
    chips = at.noise(width * 5.0, detail=1, roughness=0.7, lacunarity=3.0)
    reach = width * maximum((chips - 0.5) * chipping * 4.0 + 1.0, 0.15)
    worn = saturate(1 - surveyed(at).edge / reach)
    normal = shading.bump(worn * worn * reach * (roundness * -0.5), under.normal)
    # Rubbing brightens what is there: a dark stone gets no white line.
    pale = highlight_color * minimum(luminance(under.color) * 1.5 + 0.12, 0.85)
    return under._replace(color=mix(under.color, pale, saturate(worn * 1.8) * highlight), normal=normal)
