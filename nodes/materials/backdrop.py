"""A painted distance."""

from dataclasses import replace
from typing import NamedTuple

from ...core.parameters import amount, color, image, length, number
from ..graph import (
    Color,
    Float,
    Scalar,
    Vector,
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
    sqrt,
    vec,
)
from ..surface.channels import Channels
from ..surface.definitions import Picture, material
from ..surface.site import Site, scatter

# From far to near, in hill heights: the mean height of a range's crest, how far it swells, and how sharp its peaks are.
RANGES = ((1.22, 1.5, 1.2), (0.72, 0.9, 0.7), (0.36, 1.1, 0.3), (0.1, 1.0, 0.0), (-0.16, 0.8, 0.0))
PEAK_SPACING = 1.25  # Hill heights.
# Spurs and gullies: their size and their depth in hill heights, and their octaves.
GULLIES = ((0.42, 0.5, 1), (0.15, 0.15, 1))
STEP = 0.006  # The hill heights toward the sun across which a slope is taken.
SHADE, SUN = (0.27, 0.38, 0.6), (2.7, 2.15, 1.45)  # These multiply the land.
MEADOW, BROADLEAF = (3.4, 2.4, 1.5), (2.6, 1.75, 0.9)


class Slopes(NamedTuple):
    facing: Float  # The slope toward the sun.
    hollow: Float  # The depth of the gullies, in hill heights.
    crags: Float  # Around 0.5.
    steep: Float  # The slope of the crags alone.


def _peaks(at: Site, size: Scalar, detail: int) -> Float:
    """0 along sharp ridges that fork and meet, and about 0.2 in the valleys between them."""
    return abs(at.noise(size, detail, 0.42, lacunarity=2.4) - 0.5)


def _slopes(sheet: Site, unit: Float, below: Float, rise: Float, index: Scalar) -> Slopes:
    """The relief of one range. Its main ridges come down from the peaks of its crest."""
    x, step = sheet.position.x, STEP * unit
    shift = _shift(sheet, index, unit)
    ridge, ridge_beside = (
        _peaks(replace(sheet, position=vec(u, 0.0, below * unit)).moved(shift), unit * PEAK_SPACING, 2)
        for u in (x, x - step)
    )
    # What lies on a ridge is lifted with it, as it is in a view from the side.
    here = vec(x, 0.0, (rise * 0.95 + ridge * 0.55) * unit)
    beside = here + vec(-step, 0.0, (ridge_beside - ridge) * (unit * 0.55) + step * 0.3)
    faces = [replace(sheet, position=point).moved(shift) for point in (here, beside)]
    hollow, hollow_beside = (
        sum((_peaks(face, unit * size, detail) * depth for size, depth, detail in GULLIES), start=0.0) for face in faces
    )
    crags, crags_beside = (face.noise(unit * 0.1, 3, 0.58, lacunarity=2.2) for face in faces)
    steep = (crags - crags_beside) * (0.09 / STEP)
    facing = (ridge_beside - ridge) * (1.7 / STEP) + (hollow_beside - hollow) * (1 / STEP) + steep * 0.6
    return Slopes(facing, hollow + ridge * 0.5, crags, steep)


def _shift(at: Site, index: Scalar, unit: Float) -> Vector:
    return vec(unit * 5.3, 0.0, unit * 3.7) * index + scatter(at.seed)


class Woods(NamedTuple):
    cover: Scalar
    sun: Scalar
    tone: Scalar  # From 0 to 1 for each tree.


def _woods(at: Site, unit: Float, below: Float, density: Float, ragged: Float) -> Woods:
    """Trees in three sets of rows, which overlap, and grow as they come nearer. `below` is from the hill's crest."""
    depth, woods = sqrt(maximum(below + 0.14, 0.0)) * 7.0, Woods(0.0, 0.0, 0.0)
    for index, spacing in enumerate((0.36, 0.43, 0.53)):
        rows = depth - (1.72 + index * 0.27)
        row = maximum(floor(rows), 0.0)
        width = at.fit((row + 2.5) * (unit * (spacing / 24.5)))
        along = at.uv.x / width + row * 0.37
        dice = at.random(at.wrap(floor(along), width), row + index * 1000.0)
        rise = rows - row
        down, aside = rise - dice.x * 0.6, fract(along) - dice.y * 0.4 - 0.3
        tier = fract(down * 11.0 - abs(aside) * 2.5 + dice.y * 9.0)
        reach = mix(down, sqrt(down) * 0.85, dice.z < 0.1) * (tier * 0.16 + ragged * (0.42 / spacing) - 0.16)
        crown = saturate((reach - abs(aside)) * 30.0) * (dice.z < density)
        sun = (0.62 - aside / (reach + 0.02) * 0.55 + tier * 0.2) * (1 - rise) * 1.7
        in_front = crown * (sun > woods.sun)
        woods = Woods(maximum(woods.cover, crown), mix(woods.sun, sun, in_front), mix(woods.tone, dice.z, in_front))
    return woods


@material(tile=("hill_height", 12), bsdf={"Specular IOR Level": 0.0}, lights_scene=False, tileable=False)
def backdrop(
    at: Site,
    sky: Color = color("#4a6c99", "Colour at the top"),
    haze: Color = color("#c6c4bd", "Colour of the mist at the horizon"),
    land: Color = color("#2b392e", "Colour of the nearest range"),
    horizon: Float = number(0.0, -10_000.0, 10_000.0, "Height of the horizon", "m"),
    hill_height: Float = length(7.0, 0.1, 2000.0, "Height of the farthest range"),
    forest: Float = amount(0.7, "From bare hills to a line of trees"),
    clouds: Float = amount(0.5, "Banks of cloud"),
    brightness: Float = number(1.0, 0.0, 50.0, "Multiplies every colour"),
    picture: Picture = image("Your own painting, in place of all that"),
    peaks: Float = amount(0.6, "How far bare rock and snow come down the highest range"),
) -> Channels:
    """Unlit ranges of mountains and woods that fade into mist under a clouded sky; or your own painting."""
    unit, sheet = hill_height, replace(at, position=vec(at.uv.x, 0.0, at.uv.y))
    # On a tile the scene is mirrored about its middle, so that top and bottom meet.
    rise = ((at.uv.y if at.period is None else pingpong(at.uv.y, at.period * 0.5)) - horizon) / unit
    with frame("Sky"):
        banks = sheet.noise(unit * 2.2, detail=5, roughness=0.58, stretch=(1.0, 1.0, 3.2), lacunarity=2.3)
        lower = sheet.drifted(vec(unit * -0.07, 0.0, unit * 0.09)).noise(unit * 2.2, 2, 0.58, (1.0, 1.0, 3.2), 2.3)
        heaven = mix(haze * 1.5, sky * 1.6, 1 - exp(maximum(rise - 0.5, 0.0) * -1.1))
        # A cloud is bright where there is less cloud between it and the sun.
        cloud = mix(sky + haze * 0.55, haze * 2.8, (banks - lower) * 4.5 + 0.35)
        heaven = mix(heaven, cloud, smoothstep(banks + clouds * 0.3, 0.62, 0.8) * saturate(clouds * 2.0) * 0.9)

    with frame("Ranges"):
        mist = sheet.noise(unit * 0.9, detail=3, roughness=0.55, stretch=(1.0, 1.0, 3.5), lacunarity=2.4)
        canopy, canopy_beside = (
            sheet.drifted(vec(unit * aside, 0.0, unit * -aside)).noise(unit * 0.014, stretch=(1.0, 1.0, 0.55))
            for aside in (0.0, -0.004)
        )
        crest, depths = replace(at, position=vec(at.uv.x, 0.0, 0.0)), []
        for place, (level, swell, sharp) in enumerate(RANGES):
            line = crest.moved(_shift(at, float(place), unit))
            depth = (line.noise(unit * 2.7, 0 if sharp else 2, 0.35) - 0.5) * swell + level - rise
            depth = depth - _peaks(line, unit * PEAK_SPACING, 4) * sharp if sharp else depth
            depths.append(depth + canopy * (forest * place * 0.016) if place in (2, 3) else depth)
        below, index = depths[0], 0.0
        for place, depth in enumerate(depths[1:], 1):
            below, index = mix(below, depth, depth > 0.0), mix(index, float(place), depth > 0.0)
        slopes = _slopes(sheet, unit, below, rise, index)

    with frame("Land"):
        altitude = rise - index * 0.2 + peaks * 1.4
        bare = saturate((altitude - slopes.hollow + slopes.crags * 0.4 - 1.3) * 6.0) * saturate(peaks * 8.0)
        # Snow lies in the gullies, and slides off the crags.
        lying = altitude * 0.8 + slopes.hollow * 0.9 - abs(slopes.steep) * 0.17 - slopes.crags * 0.8 - canopy * 0.3
        snow = saturate((lying - 0.92) * 11.0)
        clearing = saturate(
            (slopes.hollow * 2.0 + mist + canopy * 0.12 + slopes.crags * 0.2 - forest * 0.6 - 0.62) * 25.0
        )
        crowns = (canopy - canopy_beside) * (index * 0.55) * (1 - clearing)
        sun = saturate(slopes.facing * (0.6 - index * 0.11) + index * 0.02 + 0.25 + crowns)
        ground = mix(land, land * Color.of(MEADOW), clearing * 0.7)
        ground = mix(mix(ground, haze * (slopes.crags * 0.3), bare), haze * 1.4, snow * bare)

    with frame("Woods"):
        ragged = sheet.noise(unit * 0.012, detail=1, roughness=0.7, stretch=(0.7, 1.0, 1.0))
        woods = _woods(at, unit, depths[-1], forest * (mist * 2.0 + 0.25), ragged)
        floor_shade = 1 - remap(depths[-1], -0.03, 0.05) * saturate(forest * 1.3) * 0.55
        foliage = mix(land * (woods.tone * 1.1 + 0.75), land * Color.of(BROADLEAF), woods.tone < 0.1)
        ground = mix(ground * floor_shade, foliage * (woods.sun * 0.7 + 0.6), woods.cover)
        sun = mix(sun * floor_shade, woods.sun * (ragged * 2.4 - 0.5) * (sun * 1.1 + 0.45), woods.cover)

    with frame("Air"):
        nearness = mix(index, len(RANGES) - 1.0, woods.cover) + below * (1 - woods.cover) * 0.7
        # Mist lies in the valley behind the next range.
        valley = saturate(mist * 2.2 + below * 1.5 - 1.35 + index * 0.06) ** 2 * remap(nearness, 4.0, 3.0, 0.0, 0.6)
        air = mix(sky * 1.25, haze * 1.1, valley + 0.17)
        veil = mix(remap(nearness, 4.6, 0.0) ** 1.4 * 0.46 + 0.035, 1.0, valley)
        landscape = mix(ground * mix(SHADE, SUN, sun), air, veil)
        painting = mix(heaven, landscape, maximum(below > 0.0, woods.cover))
    return Channels(Color.of((0.0, 0.0, 0.0)), emission=mix(painting, picture.color, picture.given) * brightness)
