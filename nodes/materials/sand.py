"""Dunes and beaches."""

from math import tau

from ...core.parameters import amount, color, length, linear, number
from ..graph import Color, Float, frame, maximum, mix, remap, saturate, sin, smoothstep
from ..patterns.cells import cells
from ..patterns.ground import country, draped, facing, waves_along
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

SHELL, PEBBLE = linear("#ddd5c4"), linear("#54493f")


@material(lie="ground", tile=("ripple_spacing", 30), bsdf={"Specular IOR Level": 0.25}, wear=("shells", "trampling"))
def sand(
    at: Site,
    pale_grains: Color = color("#ceb48a", "Colour of the sand"),
    dark_grains: Color = color("#8c7353", "Colour of the heavy grains that the wind sorts out"),
    ripple_spacing: Float = length(0.085, 0.02, 2.0, "Distance between ripples"),
    ripples: Float = amount(0.7, "Height of the ripples, and how much of the sand has them"),
    wind_heading: Float = number(55.0, 0.0, 360.0, "Where the wind blows to, clockwise from north (+Y)", "°"),
    trampling: Float = amount(0.05, "Hollows left by feet"),
    shells: Float = amount(0.3, "Bits of shell and small pebbles"),
    dampness: Float = amount(0.0, "How much is dark and smooth with water"),
) -> Channels:
    """Sand in wind ripples that fork and fade, with sorted grains and bits of shell."""
    with frame("Ripples"):
        gusts = at.noise(ripple_spacing * 22.0, detail=1, roughness=0.35, lacunarity=2.8)
        wander = at.noise(ripple_spacing * 3.2, detail=1, roughness=0.25, lacunarity=2.6)

        def train(spacing: float, bend: float) -> Float:
            """The lee of a ripple is the steeper side."""
            phase = (waves_along(at, wind_heading, ripple_spacing * spacing) + gusts * 4.5 + wander * bend) * tau
            return sin(sin(phase) * 0.55 + phase)

        # Where one train hands over to a closer one, the crests fork.
        crest = mix(train(1.0, 1.5), train(0.8, 1.9), smoothstep(at.noise(ripple_spacing * 6.0), 0.42, 0.58))
        rippled = saturate(gusts * 4.0 + (ripples * 2.0 - 2.6)) * ripples * remap(abs(facing(at).z), 0.75, 0.9)
        trodden = saturate(gusts * -5.0 + (trampling * 4.0 + 1.3)) * saturate(trampling * 8.0)
        lumps = at.noise(0.2, detail=2, roughness=0.24, lacunarity=4.5)
        rippled = rippled * (1 - trodden)
        height = crest * rippled * (ripple_spacing * 0.12) + (lumps - 0.5) * (trodden * 0.11 + 0.016)
        height = (gusts - 0.5) * 0.1 + height

    with frame("Grains"):
        land = country(at)
        grain = at.noise(0.003, detail=1, roughness=0.9)
        sorted_out = land * 2.2 + crest * rippled * -0.3 + lumps * -0.8 + grain * -1.6 + 0.4
        tone = mix(pale_grains, dark_grains, sorted_out) * (grain * 0.7 + 0.65)
        bit = cells(draped(at), 0.03)
        strewn = bit.random.x < saturate(land * 3.0 - gusts * 3.0 + 0.3) * shells * 0.5
        inside = bit.random.y**3 * 0.2 + grain * 0.2 - bit.reach - 0.03
        tone = tone * (1 - remap(inside, -0.1, 0.0) * strewn * 0.35)
        tone = mix(tone, mix(PEBBLE, SHELL, bit.random.z * 2.0 - 0.5), saturate(inside * 40.0) * strewn)
        damp = saturate((dampness * 3.0 - 0.9) - (gusts - land) * 3.0 - crest * rippled * 0.3) * saturate(
            dampness * 8.0
        )
    return Channels(tone * (1 - damp * 0.5), maximum(0.9 - damp * dampness * 0.75, 0.2), height=height)
