"""A painted distance."""

from dataclasses import replace

from ...core.parameters import amount, color, image, length, number
from ..graph import Color, Float, exp, frame, maximum, mix, pingpong, saturate, smoothstep, vec
from ..surface.channels import Channels
from ..surface.definitions import Picture, material
from ..surface.site import Site

RANGES = 4


@material(tile=("hill_height", 12), bsdf={"Specular IOR Level": 0.0}, lights_scene=False, tileable=False)
def backdrop(
    at: Site,
    sky: Color = color("#33465a", "Colour at the top"),
    haze: Color = color("#9aa596", "Colour of the mist at the horizon"),
    land: Color = color("#18231f", "Colour of the nearest range"),
    horizon: Float = number(0.0, -10_000.0, 10_000.0, "Height of the horizon", "m"),
    hill_height: Float = length(7.0, 0.1, 2000.0, "Height of the farthest range"),
    forest: Float = amount(0.7, "From bare hills to a line of trees"),
    clouds: Float = amount(0.5, "Banks of cloud"),
    brightness: Float = number(1.0, 0.0, 50.0, "Multiplies every colour"),
    picture: Picture = image("Your own painting, in place of all that"),
) -> Channels:
    """Unlit ranges of hills and trees that fade into mist under a clouded sky; or your own painting."""
    sheet = replace(at, position=vec(at.uv.x, 0.0, at.uv.y))
    # On a tile the scene is mirrored about its middle, so that top and bottom meet.
    rise = ((at.uv.y if at.period is None else pingpong(at.uv.y, at.period * 0.5)) - horizon) / hill_height
    with frame("Sky"):
        banks = sheet.noise(hill_height * 3.0, detail=5, roughness=0.6, stretch=(1.0, 1.0, 3.5))
        painting = mix(haze, sky, 1 - exp(maximum(rise, 0.0) * -0.75))
        painting = mix(painting, haze * (banks * 1.4), smoothstep(banks, 0.42, 0.72) * clouds * 0.8)
    for index in range(RANGES):
        with frame(f"Range {RANGES - index}"):
            nearness, shift = (index + 1) / RANGES, vec(index * 37.0, index * 11.3, 0.0)
            outline = sheet.drifted(shift).noise(
                hill_height * (3.2 - nearness), detail=3, roughness=0.45, stretch=(1.0, 1.0, 0.02)
            )
            crowns = sheet.drifted(shift).noise(
                hill_height * (nearness * 0.13 + 0.05), detail=3, roughness=0.68, stretch=(1.0, 1.0, 0.55)
            )
            below = (
                outline * (1.7 - nearness * 0.7)
                + (crowns - 0.5) * (forest * (nearness * 0.6 + 0.15))
                - rise
                + (0.25 - nearness * 0.45)
            )
            clear = 1 - saturate(below * 1.1) * (0.42 - nearness * 0.38)
            painting = mix(painting, mix(haze, land, clear * (nearness**0.35)), saturate(below * 120.0))
    return Channels(Color.of((0.0, 0.0, 0.0)), emission=mix(painting, picture.color, picture.given) * brightness)
