"""Roofs of combed reed."""

from typing import NamedTuple

from ...core.parameters import amount, color, length, linear
from ..graph import Color, Float, Scalar, floor, fract, frame, math, mix, remap, saturate, sin
from ..patterns.ground import another, facing
from ..patterns.rows import row_at
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site, pattern

MOSS, HOLLOW = linear("#4f552e"), linear("#332d25")
# From the inside out, for each layer: its spacing and its length in stem widths, and how far it is swept aside.
LAYERS = ((0.8, 8.0, -0.6), (1.15, 11.0, 0.8), (1.7, 15.0, -0.2), (4.0, 26.0, 2.0))


class Stem(NamedTuple):
    aside: Float  # From -1 to 1 across it, and more beside it.
    rise: Float  # From 0 at its cut end to 1 where it goes in under the others.
    random: Float


@pattern("Stems", "width", "spacing", "reach")
def stems(at: Site, width: Scalar, spacing: Scalar, reach: Scalar, swept: Scalar) -> Stem:
    """One layer, moved aside by `swept` metres. Each stem has its own width and length, and lies askew in its lane."""
    spacing, reach = at.fit(spacing), at.fit(reach)
    lanes = (at.uv.x + swept) / spacing
    lane = at.wrap(floor(lanes), spacing)
    row = row_at(at.uv.y / reach + sin(lane * 2.4) * 3.0)
    dice = at.random(lane, at.wrap(row.number, reach))
    askew = (dice.x - 0.5) * (row.rise - 0.5) * saturate(1.25 - math("DIVIDE", width, spacing)) * 1.8
    return Stem((fract(lanes) + askew - 0.5) / (dice.y * 0.32 + 0.17) * (spacing / width), row.rise, dice.z)


@material(lie="roof", tile=("course_length", 8), widest=4.0, needs="wrap", wear=("greying", "moss_growth"))
def thatch(
    at: Site,
    reed: Color = color("#a58f68", "Colour of fresh reed"),
    aged_reed: Color = color("#7b7468", "Colour of reed that has weathered"),
    reed_width: Float = length(0.009, 0.003, 0.04, "Width of a stem"),
    course_length: Float = length(0.42, 0.1, 1.5, "Distance from one course of bundles to the next"),
    shagginess: Float = amount(0.5, "From dressed smooth to loose, stepped courses"),
    greying: Float = amount(0.5, "How much has weathered"),
    moss_growth: Float = amount(0.25, "Moss where the roof stays damp"),
) -> Channels:
    """Layers of reed combed down any slope, which grey with the weather. Under the eaves their cut ends show."""
    sheet = at.flattened()
    with frame("Bundles"):
        tufts = sheet.noise(0.24)
        combed = sheet.noise(reed_width * 2.0, stretch=(1.0, 1.0, 0.1))
        course = row_at(at.uv.y / at.fit(course_length) + tufts * (shagginess * 1.3 + 0.1) + combed * 0.5)
        step = saturate(course.rise * 4.5) - course.rise
        height = step * (shagginess * 0.05 + 0.004) + combed * (reed_width * 1.2) + tufts * 0.035 - 0.04

    with frame("Stems"):
        swept = tufts * (shagginess * 0.09 + 0.02)
        none = math("ADD", 0.0, 0.0)
        light, stem = 0.05, Stem(none, none + 1.0, none + 0.5)
        for index, (spacing, reach, sweep) in enumerate(LAYERS):
            over = stems(another(at, index), reed_width * 0.8, reed_width * spacing, reed_width * reach, swept * sweep)
            # A stem shows until it dips under one that lies higher, and it shades what lies beside it.
            higher = over.rise < stem.rise + 0.45
            shown = (abs(over.aside) < 1.0) * higher
            light = mix(light * (1.0 - (abs(over.aside - 0.5) < 1.6) * higher * 0.72), index * 0.24 + 0.52, shown)
            stem = Stem(*(mix(old, new, shown) for old, new in zip(stem, over, strict=True)))

    with frame("Colour"):
        drift = sheet.noise(1.5, detail=2, roughness=0.75, stretch=(1.0, 1.0, 0.4), lacunarity=2.6)
        fleck = sheet.noise(0.012)
        luck = fract(stem.random * 23.0)
        grey = (drift * 3.0 + luck * 0.9 - course.rise * 0.4 - 1.0) * greying * 1.5 + (greying - 0.5)
        straw = mix(reed, aged_reed, grey) * (stem.random * 0.8 + fleck * 0.9 + drift * 1.6 - 0.5)
        # A stem is cut on the slant, which shows its hollow. Farther up it has a dark node.
        mouth = stem.rise * stem.rise * 110.0 + stem.aside * stem.aside < luck * 0.9
        knot = abs(stem.rise - luck - 0.2) < 0.018
        light = light * (1.35 - stem.rise * 0.75 - stem.aside * stem.aside * 0.6) * (1 - mouth * 0.85 - knot * 0.45)
        light = mix(light, (abs(fleck - 0.5) < 0.06) + 0.15, facing(at).z < -0.15)
        under = (remap(course.rise, 0.65, 1.0) + remap(course.rise, 0.12, 0.0)) * (shagginess * 0.7 + 0.1)
        straw = straw * (light * (1 - under)) + Color.of(HOLLOW)
        damp = (drift - tufts * 0.2 + fleck * 0.2 + light * -0.06 + (moss_growth * 0.35 - 0.67)) * 45.0
        damp = saturate(damp) * saturate(moss_growth * 6.0)
        straw = mix(straw, Color.of(MOSS) * (fleck * 2.5 + light * 0.5 - 0.65), damp * 0.9)
    return Channels(straw, saturate(1.0 - light * 0.4 + damp * 0.4), height=height)
