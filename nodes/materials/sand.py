"""Dunes and beaches."""

from ...core.parameters import amount, color, length, linear, number
from ..graph import Color, Float, fract, frame, math, maximum, mix, remap, saturate, smoothstep
from ..patterns.cells import cells
from ..patterns.ground import country, draped, facing, waves_along
from ..patterns.pebbles import grit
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
        gusts = at.noise(ripple_spacing * 22.0, detail=1, roughness=0.2, lacunarity=2.8)
        wander = at.noise(ripple_spacing * 3.6, detail=1, roughness=0.2, lacunarity=3.8)

        def train(spacing: float, bend: float) -> Float:
            """A ripple climbs slowly from a round trough to its brink, and falls steeply in its lee."""
            phase = fract(waves_along(at, wind_heading, ripple_spacing * spacing) + gusts * 3.5 + wander * bend)
            slope = math("SMOOTH_MIN", phase * 1.45, 3.2 - phase * 3.2, 0.15)
            return smoothstep(slope, -0.05, 1.2, -1.0, 1.4)

        # Where one train hands over to a closer one, the crests fork.
        crest = mix(train(1.0, 1.1), train(0.85, 1.4), smoothstep(at.noise(ripple_spacing * 5.0), 0.42, 0.58))
        rippled = saturate(gusts * 2.0 + (ripples * 2.0 - 1.5)) * ripples * remap(abs(facing(at).z), 0.88, 0.96)
        trodden = saturate(gusts * -5.0 + (trampling * 4.0 + 1.3)) * saturate(trampling * 8.0)
        lumps = at.noise(0.2, detail=2, roughness=0.24, lacunarity=4.5)
        rippled = rippled * (1 - trodden)
        height = crest * rippled * (ripple_spacing * 0.15) + (lumps - 0.5) * (trodden * 0.11 + 0.016)
        height = (gusts - 0.5) * 0.1 + height

    with frame("Grains"):
        land = country(at)
        grain = at.noise(0.003)
        sorted_out = land * 2.2 + crest * rippled * -0.15 + lumps * -0.8 + grain * -1.2 + 0.2
        tone = mix(pale_grains, dark_grains, sorted_out) * (grain * 0.6 + 0.7)
        # The wind cannot lift the coarsest grains, and rolls them up onto the crests.
        coarse = cells(draped(at), 0.003)
        rolled = (coarse.random.x < crest * rippled * 0.45 + 0.2) * (coarse.reach < 0.42)
        tone = tone * mix(1.0, coarse.random.y * 0.7 + 0.55, rolled)
        # Coarse bits are left in the troughs, half buried.
        bit = grit(draped(at), shells * 0.02 + 0.006, grain * 0.7 - crest * rippled * 0.15 + 0.08)
        strewn = bit.random.x < saturate(land * 3.0 - wander * 3.0 + 0.5) * shells
        tone = tone * (1 - remap(bit.inside, -0.15, 0.0) * strewn * 0.3)
        tone = mix(tone, mix(PEBBLE, SHELL, bit.random.y * 1.6 - 0.3), saturate(bit.inside * 14.0) * strewn * 0.8)
        drying = (gusts - land) * 3.0 + crest * rippled * 0.3
        damp = saturate(dampness * 3.0 - 0.9 - drying) * saturate(dampness * 8.0)
    return Channels(tone * (1 - damp * 0.5), maximum(0.9 - damp * dampness * 0.75, 0.2), height=height)
