"""Running water."""

from dataclasses import replace

from ...core.parameters import amount, color, length, linear, number
from ..graph import Color, Float, cos, dot, frame, mix, ramp, remap, saturate, seconds, sin, vec
from ..patterns.ground import another, facing
from ..patterns.pebbles import grit, pebbles
from ..patterns.water import FOAM, caustics
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

SILT = linear("#5c523c")
LAYERS = ((0.035, 1.1), (0.075, 0.92), (0.19, 0.55))  # From the bottom up: the spacing of stones, and their bulk.
STONES = {0.0: "#4b463b", 0.4: "#7a6c50", 0.7: "#8c7550", 0.9: "#8b8878", 1.0: "#b5ab94"}


@material(by_slope=True, lie="ground", tile=("ripple_size", 18), bsdf={"IOR": 1.33})
def stream(
    at: Site,
    water: Color = color("#2f4a47", "Colour of the water"),
    heading: Float = number(
        180.0, 0.0, 360.0, "Where level water flows, clockwise from north (+Y); on a steep face it falls", "°"
    ),
    speed: Float = number(0.9, 0.0, 20.0, "Speed of level water; a fall is about twice as fast", "m/s"),
    ripple_size: Float = length(0.22, 0.02, 3.0, "Width of a ripple"),
    turbulence: Float = amount(0.4, "Rough water and streaks of foam"),
    caustic_light: Float = amount(0.5, "The net of light on the bed"),
    glow: Float = number(0.0, 0.0, 50.0, "Light that the water gives"),
    glow_color: Color = color("#22d3ee", "Colour of that light"),
) -> Channels:
    """Water in a channel or a fall, with flow streaks, caustics and an optional cyan glow."""
    with frame("Flow"):
        level = abs(facing(at).z)
        falling = remap(level, 0.995, 0.85)
        angle = heading * 0.017453 if at.period is None else 3.14159265
        # One frame serves the reach and the fall, so that the streaks run on over the lip.
        across = dot(at.position, vec(-cos(angle), sin(angle)))
        upstream = dot(at.position, vec(-sin(angle), -cos(angle), 0.45)) + seconds() * speed
        is_sideways = abs(dot(facing(at), vec(-cos(angle), sin(angle)))) > 0.6  # There `across` does not change.
        aside = dot(at.position, vec(-sin(angle), -cos(angle))) * is_sideways
        flow = replace(at, position=vec(across, upstream, aside + seconds() * (speed * 0.12)))

    ripples = flow.noise(ripple_size, detail=2, roughness=0.5, stretch=(1.0, 0.6, 0.5), lacunarity=2.4)
    eddies = flow.noise(ripple_size * 4.0, stretch=(1.0, 0.4, 1.0))
    with frame("Bed"):
        # The bed lies still, and the ripples bend it.
        under = replace(at, uv=at.position + vec(0.12, 0.17) * ripples)
        grain = at.noise(0.011)
        shoals = at.noise(ripple_size * 6.0)
        bed = Color.of(SILT) * (grain * 1.2)
        for index, (size, bulk) in enumerate(LAYERS):
            layer, bulk = another(under, index), shoals * 0.9 + (bulk - 0.45)
            stone = pebbles(layer, size, bulk, 0.65) if index else grit(layer, size, bulk)
            # A stone shades what lies under it, and its own lower side is dark.
            lit = saturate(stone.height * (3.2 / size) + grain * 1.1 - 0.4)
            rock = ramp(stone.random.x, STONES) * (lit * 1.0 + (index * 0.12 + 0.2))
            bed = mix(bed * remap(stone.inside, -0.17, 0.0, 1.0, 0.35), rock, stone.inside * 35.0)
        net = caustics(flow, ripple_size * 0.5, ripples) * (1 - falling) * caustic_light
        clear = remap(shoals, 0.2, 0.62) * (1 - falling)
        seen = mix(
            water * (eddies + ripples * 1.2 - 0.25),
            bed * (water * 3.5 + 0.4) * (net * 6.0 + 0.8),
            clear * 0.85 + 0.08 - falling,
        )

    with frame("Foam"):
        streaks = flow.noise(ripple_size * 0.7, detail=2, roughness=0.8, stretch=(1.0, 0.22, 1.0), lacunarity=2.4)
        bubbles = flow.noise(0.016, detail=1, roughness=0.9, stretch=(1.0, 0.8, 1.0))
        seam = remap(abs(eddies + streaks * 0.25 - 0.68), 0.035, 0.0)  # Bubbles gather where two currents meet.
        churn = streaks * (falling * 0.62 + 0.4) + bubbles * 0.6 + ripples * 0.35 + eddies * 0.25 + seam * 0.11
        foam = saturate((churn + turbulence * 0.25 + falling * 0.02 - 1.06) * (8.0 - falling * 5.0))
        # Between the streaks of a fall the water is milky with air.
        seen = mix(seen, FOAM, falling * (churn + turbulence * 0.25 - 0.8) * 0.9)
    light = glow_color * (glow * (net * 1.6 + foam * 0.7 + streaks * streaks))
    height = (ripples - 0.5) * (ripple_size * (turbulence * 0.6 + 0.15))
    return Channels(mix(seen, FOAM, foam * (bubbles * 0.9 + 0.36)), foam * 0.45 + 0.04, height=height, emission=light)
