"""Neon tubes and lit signs."""

from ...core.parameters import amount, color, image, linear, number
from ..graph import Color, Float, floor, maximum, mix, saturate, seconds
from ..graph.rec709 import to_rec709
from ..patterns.emitters import at_luminance
from ..surface.channels import Channels
from ..surface.definitions import Picture, material
from ..surface.site import Site

GLASS = linear("#6a6a6e")


@material(masters={"brightness": "glow"})
def neon(
    at: Site,
    gas: Color = color("#ff2d6f", "Colour of the light"),
    brightness: Float = number(4.0, 0.0, 200.0, "Luminance, the same for every hue; above 2 it blooms"),
    unevenness: Float = amount(0.3, "Dimmer stretches along an old tube"),
    flicker: Float = amount(0.0, "Share of the time that it stutters"),
    flicker_rate: Float = number(12.0, 0.1, 60.0, "Stutters in a second", "Hz"),
    picture: Picture = image("An emissive map, in place of the colour"),
) -> Channels:
    """A glowing tube or sign in one colour or your emissive map, bright enough to bloom in any hue."""
    rgb = to_rec709(gas)
    hue = gas * (1 / maximum(maximum(rgb.x, rgb.y), maximum(rgb.z, 1e-6)))
    tint = mix(hue, picture.color, picture.given)
    # The coating wears thin in stretches, and the discharge breaks up into beads.
    aged = saturate(at.noise(0.22, detail=1, roughness=0.3, lacunarity=13.0) * 3.6 - 1.3) * unevenness
    beat = seconds() * flicker_rate
    out = (at.random(floor(beat), 0.0).x * 0.6 + at.random(floor(beat / 7.0), 1.0).x * 0.4) < flicker * 0.7
    light = at_luminance(tint, brightness * (1 - aged) * (1 - out * 0.96))
    return Channels(mix(GLASS, tint, 0.15) * (1 - aged * 0.4), aged * 0.3 + 0.12, emission=light)
