"""Running water."""

from dataclasses import replace

from ...core.parameters import amount, color, length, linear, number
from ..graph import Color, Float, cos, dot, frame, mix, remap, saturate, seconds, shading, sin, vec
from ..patterns.cells import cells
from ..patterns.water import FOAM, caustics
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

BED = linear("#8f8670")


@material(by_slope=True, lie="ground", tile=("ripple_size", 18), bsdf={"IOR": 1.33})
def stream(
    at: Site,
    water: Color = color("#2c4d4f", "Colour of the water"),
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
        falling = abs(shading.normal().z) < 0.9
        angle = heading * 0.017453 if at.period is None else 3.14159265
        level = vec(dot(at.uv, vec(-cos(angle), sin(angle))), dot(at.uv, vec(-sin(angle), -cos(angle))))
        upstream = mix(level, at.uv * (1.0, 0.45, 0.0), falling)
        sheet = upstream + vec(0.0, seconds() * speed)
        flow = replace(at, position=sheet + vec(0.0, 0.0, seconds() * (speed * 0.12)), uv=sheet)

    ripples = flow.noise(ripple_size, detail=2, roughness=0.5, stretch=(1.0, 0.5, 1.0))
    streaks = flow.noise(ripple_size * 0.8, detail=5, roughness=0.72, stretch=(1.0, 0.11, 1.0))
    with frame("Water"):
        eddies = flow.noise(ripple_size * 4.0, detail=1, stretch=(1.0, 0.4, 1.0))
        net = caustics(flow, ripple_size * 0.7, vec(ripples * 2.4, eddies * 6.0)) * (1 - falling) * caustic_light
        bubbles = flow.noise(0.02, detail=2, roughness=0.8, stretch=(1.0, 0.8, 1.0))
        churn = streaks * 0.8 + bubbles * 0.45 + ripples * 0.3 + eddies * 0.3 + turbulence * 0.22 + falling * 0.2
        foam = saturate(churn * 4.0 - 4.45)
        pebble = cells(
            at, 0.09, 1.0, at.uv + vec(ripples, eddies) * 0.13
        )  # The bed lies still, and the ripples bend it.
        bed = Color.of(BED) * (saturate(1.25 - pebble.reach * 1.5) * (pebble.random.x * 0.9 + 0.3) + 0.15)
        seen = mix(
            water * (eddies * 1.6 + streaks * 1.2 - 0.45),
            bed * (water * 3.0 + 0.3),
            remap(eddies, 0.75, 0.35) * (1 - falling) * 0.7,
        )
        body = mix(seen * (net * saturate(streaks * 4.0 - 1.2) * 6.0 + 1.0), FOAM, foam * 0.85)
    light = glow_color * (glow * (net * 1.6 + foam * 0.7 + streaks * streaks))
    return Channels(
        body, foam * 0.45 + 0.05, height=(ripples - 0.5) * (ripple_size * (turbulence * 0.4 + 0.1)), emission=light
    )
