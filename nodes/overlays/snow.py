"""Fallen snow."""

from ...core.parameters import amount, color, length
from ..graph import Color, Float, frame, maximum, minimum, mix, remap, saturate, shading
from ..patterns.snow import WHITE, fallen_snow
from ..patterns.surveyed import hollow, skyward
from ..surface.channels import Channels
from ..surface.definitions import overlay
from ..surface.site import Site


@overlay(by_slope=True, order=60, painted="snow", needs="sky", heaps=("depth", "coverage"))
def snow(
    at: Site,
    under: Channels,
    coverage: Float = amount(0.8, "From a dusting in the joints to a blanket; at 0, only where you paint"),
    depth: Float = length(0.09, 0.0, 2.0, "Thickness of the blanket, which starts to build at a coverage of 0.5"),
    white: Color = color(WHITE, "Colour of the snow"),
    clinging: Float = amount(0.4, "How much sticks to steep faces, and in the joints of walls"),
    patch_size: Float = length(0.8, 0.05, 20.0, "Width of a patch, where it lies thin"),
    sparkle: Float = amount(0.5, "Crystals that catch the sun"),
) -> Channels:
    """Lies on what faces up and is open to the sky, and gathers in joints. When deep, it has real thickness."""
    sky, fallen, upward = skyward(), fallen_snow(at, white, sparkle), shading.normal().z
    with frame("Where it lies"):
        patches = at.noise(patch_size, detail=3, roughness=0.75, lacunarity=3.6)
        slipping = remap(upward + clinging * 0.3, 0.85, 0.25) * (0.85 - clinging * 0.4) + saturate(-upward * 4.0)
        natural = coverage * 0.8 + hollow(under.height) * 0.24 - slipping - sky.shelter * 0.85
        natural = natural + minimum(coverage * 10.0 - 1.0, 0.0)
        lying = patches + maximum(natural, sky.snow * 1.4 - 0.4) + sky.heaped * 3.0 - 0.78
        cover = saturate(lying * 14.0)
    # Thin snow melts at its rim, and wets what is there.
    damp = under.color * (1 - saturate(lying * 7.0 + 1.0) * (1 - under.metallic) * 0.3)
    drifts = at.noise(0.9, detail=4, roughness=0.28, lacunarity=3.7)
    relief = shading.bump(drifts * remap(depth, 0.0, 0.1, 0.08, 0.22))
    return under.covered(cover)._replace(
        color=mix(damp, fallen.color, cover),
        roughness=mix(under.roughness, fallen.roughness, cover),
        normal=mix(under.normal, relief, saturate(lying * 6.0)),
    )
