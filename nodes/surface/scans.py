"""A material made of scanned maps, which are laid in patches so that they never repeat.

Two square grids lie half a cell apart, and each cell shows the scan at an offset of its own. Toward a cell's border the
other grid takes over, first where its relief is higher. Hexagons would need a third lookup of every map.
"""

import json
import re
from dataclasses import asdict, dataclass
from functools import lru_cache

from ...core.parameters import RGB, amount, color, integer, length, number, switch
from ..graph import (
    Color,
    Float,
    Scalar,
    Vector,
    each,
    exp,
    frame,
    math,
    maximum,
    minimum,
    mix,
    random,
    saturate,
    shading,
    vec,
)
from .channels import Channels
from .definitions import WRAP, Material
from .description import Texture
from .site import Site

FORMAT = 1
SIZE = length(2.0, 0.01, 10_000.0, "Width of the scan in the world")
MOST_STEPS = 64
CELL = 0.7  # Of the scan's side, so that no patch shows anything twice.
ANYWHERE = 4096.0  # So many steps are as good as sliding freely.
LEAD = 1.6  # How strongly the higher patch wins, for each standard deviation of the relief.


@dataclass(frozen=True)
class Scan:
    """What was measured of a scan's maps. `maps` pairs each role, such as color, with the key of its packed image."""

    name: str
    maps: tuple[tuple[str, str], ...]
    size: float
    aspect: float  # Width over height.
    color: RGB  # The mean.
    roughness: float  # For a scan that has no surface map.
    depth: float = 0.0  # What the height map's range stands for, as a share of the width.
    face: float = 0.0  # These two are values of that map.
    deviation: float = 1.0
    columns: int = 0
    rows: int = 0
    stagger: bool = False
    likeness: float = 0.0  # The correlation between two patches, in their detail and in their broad tones.
    tone_likeness: float = 0.0

    def dumps(self) -> str:
        return json.dumps({"format": FORMAT, **asdict(self)})


def _loads(text: str) -> Scan | None:
    try:
        data = json.loads(text)
        if data.pop("format") != FORMAT or not re.fullmatch(r"\w+(-\w+)*", data["name"]):
            return None
        return Scan(**data | {"maps": tuple(map(tuple, data["maps"])), "color": tuple(data["color"])})
    except (ValueError, TypeError, KeyError, AttributeError):
        return None


def _offset(at: Site, grid: Vector, cell: tuple[Scalar, Scalar], steps: Vector, stagger: Float) -> Vector:
    """Where in the scan a cell starts: a whole number of columns and rows from the corner, so that joints run on."""
    index = each("FLOOR", grid)
    if at.period is not None:
        index = vec(at.wrap(index.x, cell[0]), at.wrap(index.y, cell[1]), index.z)
    step = each("FLOOR", random(index) * steps)
    return (vec(stagger * 0.5, 0.0) * step.y + step) * (vec(1.0, 1.0, 0.0) / steps)


def _contrasted(mixed: Color, mean: Color | float, share: Float, unlike: Scalar) -> Color:
    """A mix of two unlike patches has less contrast than either, and this gives it back (Heitz and Neyret, 2018)."""
    gain = math("INVERSE_SQRT", (share * share - share) * (unlike * 2.0) + 1.0)
    return each("MAXIMUM", (mixed - mean) * gain + mean, 0.0).to(Color)


def _material(scan: Scan, record: str, tileable: bool) -> Material:
    textures = {role: Texture(key, role) for role, key in scan.maps}

    def scanned(
        at: Site,
        size: Float = length(scan.size, SIZE.low, SIZE.high, SIZE.description),
        relief: Float = number(1.0, 0.0, 4.0, "Depth of the relief; 1 is as scanned"),
        tint: Color = color("#ffffff", "Multiplies the colour"),
        gloss: Float = number(0.0, -1.0, 1.0, "Taken from the roughness"),
        occlusion: Float = amount(0.5, "How much of the occlusion map darkens the colour"),
        mottling: Float = amount(0.3, "Lighter and darker stretches, a few scans wide"),
        blending: Float = amount(0.5, "How softly one patch of the scan gives way to the next"),
        turned: Float = switch(False, "Lay the scan a quarter turn round"),
        columns: Float = integer(scan.columns, 0, MOST_STEPS, "Equal columns in the scan; 0 slides patches freely"),
        rows: Float = integer(scan.rows, 0, MOST_STEPS, "Equal rows in the scan; 0 slides patches freely"),
        stagger: Float = switch(scan.stagger, "Every other row starts half a column along, as bricks do"),
    ) -> Channels:
        """Scanned maps, true to size and without a repeat."""
        with frame("Patches"):
            width, height = at.fit(size), at.fit(size / scan.aspect)
            cell = at.fit(width * CELL), at.fit(height * CELL)
            flat = mix(at.uv, vec(at.uv.y, -at.uv.x), turned)
            grid = flat * vec(1 / cell[0], 1 / cell[1]) + vec(0.0, 0.0, at.seed)
            steps = vec(mix(ANYWHERE, columns, columns), mix(ANYWHERE, rows, rows), 1.0)
            per_metre = vec(1 / width, 1 / height)
            first = flat * per_metre + _offset(at, grid, cell, steps, stagger)
            second = flat * per_metre + _offset(at, grid + (0.5, 0.5, 10_000.0), cell, steps, stagger)
            inside = abs(each("FRACTION", grid) - 0.5)
            margins = (0.5 - maximum(inside.x, inside.y)) / (minimum(inside.x, inside.y) + 1e-5)
            odds = margins ** (12.0 * 0.125**blending)

        def both(role: str) -> tuple[Color, Color]:
            return shading.image(textures[role], first), shading.image(textures[role], second)

        with frame("Relief"):
            heights = [texel.x for texel in both("height")] if "height" in textures else None
            if heights:
                odds = odds * exp((heights[0] - heights[1]) * (LEAD / scan.deviation))
            share = 1 / (odds + 1.0)

        with frame("Colour"):
            # Detail changes over in a narrow band, and broad tones slowly, so that no stain or block ends in a line.
            tones, slow = both("tone"), 1 / (margins**1.5 + 1.0)
            shifts = steps.x * steps.y > 1.5
            detail = _contrasted(
                mix(*both("color"), share) / mix(*tones, share), 1.0, share, shifts * (1 - scan.likeness)
            )
            albedo = detail * _contrasted(
                mix(*tones, slow), Color.of(scan.color), slow, shifts * (1 - scan.tone_likeness)
            )
            albedo = albedo * tint * ((at.noise(size * 2.3, detail=1) - 0.5) * mottling * 1.5 + 1.0)
            channels = Channels(albedo, saturate(scan.roughness - gloss))
            if "surface" in textures:
                surface = mix(*both("surface"), share)
                channels = Channels(albedo * mix(1.0, surface.x, occlusion), saturate(surface.y - gloss), surface.z)
            if "opacity" in textures:
                one, other = both("opacity")
                channels = channels._replace(alpha=mix(one.x, other.x, share > 0.5))
            if "emission" in textures:
                channels = channels._replace(emission=mix(*both("emission"), share))
        if not heights:
            return channels
        raised = mix(heights[0], heights[1], share) - scan.face
        return channels._replace(height=raised * (size * relief * scan.depth))

    scanned.__name__ = f"{scan.name}-scan"
    return Material(scanned, tile=("size", 2), tileable=tileable, needs=WRAP, record=record)


@lru_cache(maxsize=1024)
def scan_material(record: str, images: frozenset[str] | None = None) -> Material | None:
    """The material for what `Scan.dumps` wrote. If its group has other `images` by now, no tile can be made of it."""
    scan = _loads(record)
    return scan and _material(scan, record, tileable=images in (None, frozenset(key for _, key in scan.maps)))
