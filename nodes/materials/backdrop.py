"""A painted distance."""

from dataclasses import replace

from ...core.parameters import amount, color, image, length, number
from ..graph import (
    Color,
    Float,
    Scalar,
    exp,
    floor,
    fract,
    frame,
    maximum,
    mix,
    pingpong,
    remap,
    saturate,
    smoothstep,
    vec,
)
from ..surface.channels import Channels
from ..surface.definitions import Picture, material
from ..surface.site import Site

# From far to near: the height of the foot and of the relief, and that of a tree, in hill heights; and how clear it is.
RANGES = (
    (0.15, 1.7, 0, 0.42),
    (0.0, 1.3, 0, 0.66),
    (-0.15, 1.1, 0.06, 0.86),
    (-0.3, 0.9, 0.13, 0.96),
    (-0.55, 0.7, 0.3, 1),
)


def _woods(
    at: Site, below: Float, width: Scalar, index: int, forest: Float, shade: Float, inside: Float
) -> tuple[Float, Float]:
    """The shade and the cover of a slope with rows of conifers. `below` counts trees' heights down from its crest."""
    width, ragged = at.fit(width), shade
    for half in (0.0, 0.5):  # Two sets of rows, which overlap.
        rows = below + (0.9 - half * 0.7)
        row = maximum(floor(rows), 0.0)
        along = at.uv.x / width + (row * 0.37 + half)
        dice = at.random(at.wrap(floor(along), width), row + (index * 100 + half * 100))
        down, aside = rows - row - dice.x * 0.45, fract(along) - dice.y * 0.3 - 0.35
        boughs = down * (fract(down * 9.0 + dice.y) * 0.22 + ragged * 0.5 - 0.17)
        crown = saturate((boughs - abs(aside)) * 30.0) * (dice.z < forest * 1.3)
        lit = (dice.y * 1.1 - aside * 2.0 - down * 1.5 + 1.3) * ragged
        shade, inside = mix(shade, lit, crown * remap(rows - row, 1.0, 0.7)), maximum(inside, crown)
    return shade, inside


@material(tile=("hill_height", 12), bsdf={"Specular IOR Level": 0.0}, lights_scene=False, tileable=False)
def backdrop(
    at: Site,
    sky: Color = color("#4a6483", "Colour at the top"),
    haze: Color = color("#c4c0b0", "Colour of the mist at the horizon"),
    land: Color = color("#26352d", "Colour of the nearest range"),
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
        banks = sheet.noise(hill_height * 2.6, detail=5, roughness=0.6, stretch=(1.0, 1.0, 3.6), lacunarity=2.3)
        lower = sheet.drifted(vec(0.0, 0.0, hill_height * -0.09)).noise(hill_height * 2.6, 2, 0.6, (1.0, 1.0, 3.6), 2.3)
        painting = mix(haze * 1.7, sky, 1 - exp(maximum(rise - 0.5, 0.0) * -1.1))
        # The light comes from the horizon, so a cloud is bright where there is less cloud under it.
        cloud = mix(sky * 1.1, haze * 1.7, (banks - lower) * 5.0 + 0.4)
        painting = mix(painting, cloud, smoothstep(banks + clouds * 0.3, 0.6, 0.76) * saturate(clouds * 2.0) * 0.85)
    with frame("Slopes"):
        mist = sheet.noise(hill_height * 0.9, detail=3, roughness=0.6, stretch=(1.0, 1.0, 3.0), lacunarity=2.4)
        crags = sheet.noise(hill_height * 0.16, detail=3, roughness=0.75, stretch=(1.0, 1.0, 0.8), lacunarity=2.6)
    for index, (foot, relief, tree, clearness) in enumerate(RANGES):
        with frame(f"Range {len(RANGES) - index}"):
            hills = sheet.drifted(vec(index * 37.0, index * 11.3, 0.0))
            outline = hills.noise(hill_height * 2.4, 1 if tree else 4, 0.44, (1.0, 1.0, 0.02), 2.6)
            below = outline * relief + foot - rise
            shade, inside = crags * 2.0, saturate(below * 150.0)
            if tree:
                shade, inside = _woods(at, below / tree, hill_height * (tree * 0.42), index, forest, shade, inside)
            air = mix(haze, sky * 1.7, 0.75 - mist * 0.5 + (0 if tree else (crags - 0.5) * 0.6 - below * 0.5))
            # Mist lies in the valley behind the next range.
            clear = 1 - saturate(below * 1.6 + mist * 1.8 - 0.85) * (0.5 - clearness * 0.48)
            painting = mix(painting, mix(air, land * shade, clear * clearness), inside)
    return Channels(Color.of((0.0, 0.0, 0.0)), emission=mix(painting, picture.color, picture.given) * brightness)
