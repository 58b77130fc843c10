"""Roofs of combed reed."""

from ...core.parameters import amount, color, length, linear
from ..graph import (
    Color,
    Float,
    floor,
    frame,
    mix,
    pingpong,
    remap,
    saturate,
    sqrt,
)
from ..patterns.rows import row_at
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

MOSS, HOLLOW = linear("#4f552e"), linear("#29231c")


@material(lie="roof", tile=("course_length", 8), widest=4.0, needs="wrap", wear=("greying", "moss_growth"))
def thatch(
    at: Site,
    reed: Color = color("#a58f68", "Colour of fresh reed"),
    aged_reed: Color = color("#7b7468", "Colour of reed that has weathered"),
    reed_width: Float = length(0.007, 0.003, 0.04, "Width of a stem"),
    course_length: Float = length(0.42, 0.1, 1.5, "Distance from one course of bundles to the next"),
    shagginess: Float = amount(0.5, "From dressed smooth to loose, stepped courses"),
    greying: Float = amount(0.5, "How much has weathered"),
    moss_growth: Float = amount(0.25, "Moss where the roof stays damp"),
) -> Channels:
    """Bundles of reed combed down any slope, which grey with the weather."""
    sheet = at.flattened()
    with frame("Bundles"):
        tufts = sheet.noise(0.17, detail=1, roughness=0.6, stretch=(1.0, 1.0, 0.4), lacunarity=3.3)
        width, lap = at.fit(reed_width, 8), at.fit(course_length)
        cut = at.random(at.wrap(floor(at.uv.x / width * 0.5), width * 2.0), 0.0)
        course = row_at(at.uv.y / lap + tufts * (shagginess * 1.2 + 0.2) + cut.x * cut.x * 0.4)
        # A wisp is a handful of stems that lie one way. The next lies across it.
        wisp = row_at(at.uv.y / (lap / 3) + tufts * 2.5 + cut.y * 0.6)
        row = at.wrap(wisp.number, lap / 3)
        lean = at.random(at.wrap(floor(at.uv.x / width * 0.125 + cut.z * 0.6), width * 8.0), row + 0.5)
        across = at.uv.x / width + (lean.x - 0.5) * wisp.rise * (shagginess * 9.0 + 2.0)
        dice = at.random(at.wrap(floor(across), width), row + 1.0)
        barrel = sqrt(pingpong(across, 0.5) * 2.0)
        lying = dice.x + wisp.rise * -0.75 + lean.y * 0.4
        height = (barrel * 0.3 + lying) * width + course.rise * (shagginess * -0.06 - 0.005) + tufts * 0.06 - 0.02

    with frame("Colour"):
        drift = sheet.noise(1.7, detail=3, roughness=0.7, stretch=(1.0, 1.0, 0.4), lacunarity=2.6)
        fleck = sheet.noise(0.02, detail=1, roughness=0.7, stretch=(1.0, 1.0, 0.3))
        grey = (drift * 3.0 + dice.y * 0.7 + course.rise * -0.5 + lean.z * 0.5 - 1.1) * greying * 1.5 + (greying - 0.5)
        butt = remap(wisp.rise, 0.2, 0.05)
        straw = mix(reed, aged_reed, grey) * (dice.z * 0.7 + fleck * 1.1 + drift * 1.1 + butt * 0.35 - 0.45)
        damp = saturate((tufts * -0.5 + fleck * 0.25 + lean.z * 0.05 + drift + (moss_growth * 0.4 - 0.6)) * 12.0)
        straw = mix(straw, Color.of(MOSS) * (fleck + dice.y * 0.6 + 0.2), damp * saturate(moss_growth * 6.0) * 0.85)
        under = remap(course.rise, 0.5, 1.0) ** 2 * (shagginess * 0.9 + 0.3)
        shade = under + saturate(lying * -2.4 + 0.25) + (1 - barrel) ** 2 * 0.6
    return Channels(mix(straw, HOLLOW, saturate(shade) * 0.92), saturate(0.6 + shade * 0.4 + damp * 0.3), height=height)
