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
    sin,
)
from ..patterns.rows import row_at
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

MOSS, HOLLOW = linear("#4f552e"), linear("#2e2820")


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
    """Bundles of reed combed down any slope, which grey with the weather."""
    sheet = at.flattened()
    with frame("Bundles"):
        tufts = sheet.noise(0.17, detail=1, roughness=0.6, stretch=(1.0, 1.0, 0.4), lacunarity=3.3)
        width, lap = at.fit(reed_width, 4), at.fit(course_length)
        cut = at.random(at.wrap(floor(at.uv.x / width * 0.5), width * 2.0), 0.0)
        course = row_at(at.uv.y / lap + tufts * (shagginess * 2.0 + 0.2) + cut.x * cut.x * 0.45)
        # A wisp is a handful of stems that lie one way. The next lies across it.
        wisp = row_at(at.uv.y / (lap / 3) + tufts * 2.5 + cut.y * 0.85)
        row = at.wrap(wisp.number, lap / 3)
        lean = at.random(at.wrap(floor(at.uv.x / width * 0.25 + cut.z * 0.6), width * 4.0), row + 0.5)
        across = at.uv.x / width + (lean.x - 0.5) * wisp.rise * (shagginess * 7.0 + 1.5)
        dice = at.random(at.wrap(floor(across), width), row + 1.0)
        barrel = sin(pingpong(across, 0.5) * 3.14)
        height = (
            (barrel * 0.25 + wisp.rise * -0.9) * width
            + course.rise * (shagginess * -0.06 - 0.005)
            + tufts * 0.08
            - 0.03
        )

    with frame("Colour"):
        drift = sheet.noise(1.5, detail=3, roughness=0.75, stretch=(1.0, 1.0, 0.4), lacunarity=2.6)
        fleck = sheet.noise(0.02, detail=1, roughness=0.7, stretch=(1.0, 1.0, 0.4))
        grey = (drift * 3.0 + dice.y * 0.9 + course.rise * -0.5 + lean.z * 0.4 - 1.2) * greying * 1.5 + (greying - 0.5)
        # Each stem is cut at its own length, and shows its hollow there.
        end = wisp.rise - dice.z * 0.3
        butt, mouth = remap(end, 0.25, 0.05), remap(abs(end - 0.025), 0.035, 0.015) * (barrel > 0.6)
        straw = mix(reed, aged_reed, grey) * (dice.x * 0.9 + fleck * 0.8 + drift * 1.3 + butt * 0.4 - 0.5)
        damp = saturate((tufts * -0.35 + fleck * 0.5 + course.rise * -0.05 + drift + (moss_growth * 0.4 - 0.84)) * 25.0)
        straw = mix(straw, Color.of(MOSS) * (fleck * 3.0 - 0.7), damp * saturate(moss_growth * 6.0) * 0.9)
        under = remap(course.rise, 0.45, 1.0) ** 2 * (tufts * -3.0 + (shagginess * 0.9 + 1.8))
        sunk = saturate((wisp.rise * 0.8 - dice.x - lean.y * 0.4) * 2.6 + 0.45)
        shade = saturate(under + sunk + mouth + (end < 0.0) * 0.7 + (1 - barrel) ** 2 * 0.85)
    return Channels(mix(straw, HOLLOW, shade * 0.9), saturate(0.55 + shade * 0.4 + damp * 0.3), height=height)
