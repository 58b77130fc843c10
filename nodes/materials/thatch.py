"""Roofs of combed reed."""

from ...core.parameters import amount, color, length, linear
from ..graph import Color, Float, floor, frame, mix, pingpong, remap, saturate, sqrt
from ..patterns.rows import row_at
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

MOSS, HOLLOW = linear("#4f552e"), linear("#29231c")


@material(lie="roof", tile=("course_length", 8), widest=4.0, needs="wrap", wear=("greying", "moss_growth"))
def thatch(
    at: Site,
    reed: Color = color("#ab9060", "Colour of fresh reed"),
    aged_reed: Color = color("#7b7468", "Colour of reed that has weathered"),
    reed_width: Float = length(0.008, 0.003, 0.04, "Width of a stem"),
    course_length: Float = length(0.42, 0.1, 1.5, "Distance from one course of bundles to the next"),
    shagginess: Float = amount(0.5, "From dressed smooth to loose, stepped courses"),
    greying: Float = amount(0.5, "How much has weathered"),
    moss_growth: Float = amount(0.25, "Moss where the roof stays damp"),
) -> Channels:
    """Bundles of reed combed down any slope, which grey with the weather."""
    sheet = at.flattened()
    with frame("Bundles"):
        tufts = sheet.noise(0.2, detail=1, roughness=0.55, stretch=(1.0, 1.0, 0.45), lacunarity=3.3)
        width, lap = at.fit(reed_width), at.fit(course_length)
        # The stems fan out with the tuft that they belong to.
        across = (at.uv.x + tufts * (shagginess * 0.1 + 0.02)) / width
        stem = at.wrap(floor(across), width)
        cut = at.random(stem, 0.0)
        course = row_at(at.uv.y / lap + tufts * (shagginess * 1.1 + 0.2) + cut.x * cut.x * 0.42)
        butt = row_at(at.uv.y / (lap / 3) + cut.y)
        dice = at.random(stem, at.wrap(butt.number, lap / 3) + 1.0)
        barrel = sqrt(pingpong(across, 0.5) * 2.0)
        lying = dice.x + butt.rise * -0.6
        height = (barrel * 0.4 + lying) * width + course.rise * (shagginess * -0.05 - 0.005) + tufts * 0.05 - 0.02

    with frame("Colour"):
        drift = sheet.noise(1.7, detail=3, roughness=0.7, stretch=(1.0, 1.0, 0.4), lacunarity=2.6)
        wisps = sheet.noise(0.035, detail=1, roughness=0.7, stretch=(1.0, 1.0, 0.1))
        grey = (drift * 3.0 + dice.y * 0.7 + course.rise * -0.5 + tufts - 1.2) * greying * 1.5 + (greying - 0.5)
        straw = mix(reed, aged_reed, grey) * (
            dice.z * 0.55 + wisps * 1.3 + drift * 0.9 + remap(butt.rise, 0.12, 0.05) * 0.4 - 0.35
        )
        damp = saturate((tufts * -0.5 + wisps * 0.25 + dice.z * 0.05 + drift + (moss_growth * 0.4 - 0.62)) * 12.0)
        straw = mix(straw, Color.of(MOSS) * (wisps + dice.y * 0.6 + 0.2), damp * saturate(moss_growth * 6.0) * 0.85)
        shade = (
            remap(course.rise, 0.55, 1.0) ** 2 * (shagginess * 0.8 + 0.3)
            + saturate(lying * -2.2 - 0.15)
            + (1 - barrel) ** 2 * 0.9
        )
    return Channels(mix(straw, HOLLOW, saturate(shade) * 0.92), saturate(0.6 + shade * 0.4 + damp * 0.3), height=height)
