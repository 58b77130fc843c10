"""Roman roof tiles: flat tegulae, with a half-round imbrex over each seam."""

from typing import NamedTuple

from ...core.parameters import amount, color, length, linear
from ..graph import (
    Color,
    Float,
    Scalar,
    Vector,
    blend,
    floor,
    frame,
    mix,
    pingpong,
    remap,
    saturate,
    sin,
    smoothstep,
    sqrt,
)
from ..patterns.lichen import crusts
from ..patterns.rows import lip, row_at
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site, pattern

BUFF, SOOT = linear("#bb9b7c"), linear("#66625b")
REPEAT = 10  # Pans. The rows lie the same after so many, so that modelled tiles line up with a baked texture too.
THICKNESS = 0.022
COVER_RISE = 0.45  # A cover's height, for its width.


def row_sag(at: Site, weathering: Float, pan_width: Float) -> Float:
    """How far the rows have slipped, in metres: this much down the slope, and half of it aside."""
    return at.wave(at.uv.x + at.uv.y, pan_width * (REPEAT / 2), at.wave(at.uv.y, pan_width * (REPEAT / 3)) * 1.3) * (
        weathering * 0.022
    )


def cover_step(seam: Float) -> Float:
    """By what part of a tile the covers over a seam are out of step."""
    return sin(seam % REPEAT * 12.9898) * 0.09 + 0.5


def pan_step(strip: Float) -> Float:
    return sin(strip % REPEAT * 7.233) * 0.07


def cover_taper(rise: Float) -> Float:
    return rise * -0.2 + 1.06


class Tile(NamedTuple):
    height: Float
    crown: Float  # From 0 on a pan to 1 on top of a cover.
    shadow: Float
    rise: Float  # From 0 at the tile's lower lip to 1 where the next one covers it.
    random: Vector


@pattern("Roof Tiles", "pan_width", "cover_width", "tile_length")
def _tiles(at: Site, pan_width: Scalar, cover_width: Scalar, tile_length: Scalar, sag: Scalar) -> Tile:
    """Covers that taper uphill, half a tile out of step with the pans between them."""
    pitch, tile_length = at.fit(pan_width), at.fit(tile_length)
    across = (at.uv.x + sag * 0.5) / pitch
    aside = pingpong(across, 0.5) * pitch
    up = (at.uv.y + sag) / tile_length

    seam = at.wrap(floor(across + 0.5), pitch)
    arc = aside / (cover_width * 0.5)
    cover_row, cover_rise = row_at(up + cover_step(seam) + saturate(arc) ** 2 * -0.075)
    radius = cover_taper(cover_rise)
    crown = sqrt(radius * radius - arc * arc)
    covered = crown > 0.0

    strip = at.wrap(floor(across), pitch)
    pan_row, pan_rise = row_at(up + pan_step(strip))
    rise = mix(pan_rise, cover_rise, covered)
    flange = smoothstep(arc, 1.6, 1.25)  # The upturned sides of a pan.
    height = crown * (cover_width * COVER_RISE) + lip(rise) * THICKNESS + (flange * 0.016 - 0.01)

    beside_cover = remap(arc - radius, 0.45, 0.0) * remap(crown, 0.7, 0.0)
    shadow = saturate(remap(rise, 0.8, 1.0) ** 3 * 1.7 + beside_cover * beside_cover * 0.95)
    row = at.wrap(mix(pan_row, cover_row, covered), tile_length)
    return Tile(height, crown, shadow, rise, at.random(mix(strip, seam + 0.5, covered), row))


@material(needs="wrap", wear=("lichen",), rows="tile_length", lie="roof", tile=("pan_width", REPEAT))
def terracotta(
    at: Site,
    pan_width: Float = length(0.45, 0.15, 1.0, "Distance from one row of covers to the next"),
    cover_width: Float = length(0.16, 0.05, 0.4, "Width of a half-round cover"),
    tile_length: Float = length(0.45, 0.15, 1.0, "Length of a tile that shows"),
    sienna: Color = color("#9c694f", "Colour of a well fired tile"),
    umber: Color = color("#6b4f40", "Colour of a burnt or faded tile"),
    kiln_variation: Float = amount(0.7, "How much one tile differs from the next"),
    lichen: Float = amount(0.35, "Pale crusts of lichen"),
    weathering: Float = amount(0.5, "Soot in the pans, and rows that have slipped"),
) -> Channels:
    """Imbrex and tegula roofing that runs down any slope, burnt sienna fading to umber, with lichen."""
    sand = at.noise(0.05, detail=2, roughness=0.62, lacunarity=3.0)
    tile = _tiles(at, pan_width, cover_width, tile_length, row_sag(at, weathering, pan_width))
    dice = tile.random

    with frame("Clay"):
        mottle = (
            at.flattened()
            .moved(dice * 5.0)
            .noise(0.17, detail=3, roughness=0.8, stretch=(1.3, 1.0, 0.5), lacunarity=2.7)
        )
        grain = at.noise(0.007, detail=1, roughness=0.8)
        drift = at.noise(2.4, detail=2, roughness=0.6)
        clay = mix(sienna, umber, (dice.x - 0.45) * kiln_variation * 1.3 + drift * 1.3 + (mottle * 1.2 - 1.0))
        clay = mix(clay, BUFF, saturate(dice.y * 3.0 - 1.8) * kiln_variation * 0.7 + tile.crown**4 * 0.2)
        clay = clay * (sand * 0.6 + grain * 0.5 + dice.z * 0.3 + 0.29)

    with frame("Weather"):
        gutter = tile.rise * 0.1 + tile.shadow * 0.1 + tile.crown * -0.08
        soot = saturate((mottle * 0.9 + drift * 0.6 + sand * 0.25 + gutter) * 3.6 - 2.95)
        favour = drift * 0.25 + dice.z * 0.04 + tile.crown * 0.04 + tile.rise * -0.07 - 0.11
        crust = crusts(at, 0.09, lichen, favour, grain)
        clay = blend("MULTIPLY", clay, SOOT, soot * weathering * 1.7)
        clay = mix(clay, crust.color, crust.cover * 0.6) * (1 - 0.78 * tile.shadow)
    roughness = saturate(0.72 + soot * 0.08 + crust.cover * 0.12 + tile.shadow * 0.18)
    return Channels(clay, roughness, height=tile.height + sand * 0.0035)
