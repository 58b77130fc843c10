"""Settled dust."""

from ...core.parameters import amount, color, length
from ..graph import Color, Float, maximum, mix, remap, saturate, shading
from ..patterns.surveyed import hollow, skyward
from ..surface.channels import Channels
from ..surface.definitions import overlay
from ..surface.site import Site


@overlay(by_slope=True, order=45, painted="dust", needs="sky")
def dust(
    at: Site,
    under: Channels,
    coverage: Float = amount(0.55, "How much has settled; at 0, only where you paint"),
    powder: Color = color("#b3a58f", "Colour of the dust"),
    drift_size: Float = length(0.7, 0.02, 20.0, "Width of a drift"),
    in_hollows: Float = amount(0.8, "How much gathers in joints and pits"),
    on_walls: Float = amount(0.3, "How much clings to upright faces"),
    under_cover: Float = amount(0.0, "How much settles under roofs too, as it does indoors"),
) -> Channels:
    """A dull film on what faces up and is open to the sky, which gathers in joints and lies in drifts."""
    sky, upward = skyward(), shading.normal().z
    drifts = at.noise(drift_size, detail=4, roughness=0.62, stretch=(0.6, 1.0, 1.0), lacunarity=2.7)
    grit = at.noise(0.006, detail=1, roughness=0.8, lacunarity=2.6)
    settling = mix(remap(upward, -0.3, 0.0) * on_walls * 0.6, 1.0, remap(upward, 0.15, 0.85))
    fallen = maximum(coverage * settling * (1 - sky.shelter * (1 - under_cover)), sky.dust)
    # A veil lies everywhere, and a drift has an edge that the grit frays.
    veil = fallen * (drifts * 1.5 + grit * 0.8 - 0.75)
    drift = saturate((drifts + grit * 0.14 + hollow(under.height) * in_hollows * 0.4 + fallen * 0.62 - 0.96) * 6.0)
    drift = drift * saturate(fallen * 5.0)
    film = saturate(veil + drift)
    return under.covered(film)._replace(
        color=mix(under.color, powder * (grit * 0.7 + drifts * 0.4 + 0.43), film),
        roughness=mix(under.roughness, 0.95, film * 1.8),
        normal=mix(under.normal, shading.normal(), drift * 0.85),
    )
