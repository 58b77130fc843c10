"""Reads a .cube file's tables from float images, since Blender has no LUT node.

The images are about square. The viewport holds coordinates as half floats, which cannot address a long strip.
"""

from math import ceil, sqrt
from typing import Any, NamedTuple

import numpy as np

from ..graph import Color, Float, Vector, each, floor, frame, group, maximum, minimum, vec
from ..graph.compositing import TREE, dimensions, picture, sample

ROW = 64  # Steps of a 1D table in one row of its image.


class StoredTable(NamedTuple):
    """A table that is in an image."""

    image: Any
    axes: int
    size: int
    low: tuple[float, ...]
    high: tuple[float, ...]


def laid_out(values: np.ndarray) -> np.ndarray:
    """The pixels for a table: (size, 3) in 1D, or (blue, green, red, 3) in 3D."""
    size = len(values)
    if values.ndim == 2:
        # Each row repeats the first entry of the next, so that one bilinear read never has to span two rows.
        entries = np.arange((size - 1) // ROW + 1)[:, None] * ROW + np.arange(ROW + 1)
        return values[np.minimum(entries, size - 1)]
    across = ceil(sqrt(size))
    down = ceil(size / across)
    slices = np.pad(values, [(0, across * down - size), (0, 0), (0, 0), (0, 0)])
    return slices.reshape(down, across, size, size, 3).swapaxes(1, 2).reshape(down * size, across * size, 3)


def gathered(pixels: np.ndarray, axes: int, size: int) -> np.ndarray:
    """The table that `laid_out` made these pixels of."""
    if axes == 1:
        return pixels[:, :ROW].reshape(-1, 3)[:size]
    slices = pixels.reshape(len(pixels) // size, size, -1, size, 3).swapaxes(1, 2)
    return slices.reshape(-1, size, size, 3)[:size]


def _position(image: Color, size: Float, low: Vector, high: Vector) -> Vector:
    """Where a colour falls in a table, in entries."""
    last = size - 1
    return each("MINIMUM", each("MAXIMUM", (image - low) * (vec(last, last, last) / (high - low)), 0.0), last)


def _read(table: Color, pixel: Vector, interpolation: str) -> Color:
    step = (1.0, 1.0, 0.0) * (vec(1.0, 1.0) / dimensions(table))
    return sample(table, pixel * step + (step * 0.5 + (0.0, 0.0, 1.0)), interpolation)


@group("LUT 1D", TREE)
def _curves(image: Color, table: Color, size: Float, low: Vector, high: Vector) -> Color:
    """Each channel through its own curve."""
    at = _position(image, size, low, high)
    red, green, blue = (_read(table, vec(x % ROW, floor(x / ROW)), "Bilinear") for x in (at.x, at.y, at.z))
    return vec(red.x, green.y, blue.z).to(Color)


@group("LUT 3D", TREE)
def _lattice(image: Color, table: Color, size: Float, low: Vector, high: Vector) -> Color:
    """Tetrahedral lookup: from a cell's darkest corner to its brightest, along the largest fraction first."""
    with frame("Cell"):
        at = _position(image, size, low, high)
        corner = each("MINIMUM", each("FLOOR", at), size - 2)
        part = at - corner
        most, least = maximum(maximum(part.x, part.y), part.z), minimum(minimum(part.x, part.y), part.z)
        middle = part.x + part.y + part.z - most - least
    with frame("Path"):
        # Where fractions tie, the corner between them has no weight, so it does not matter which one is read.
        second = corner + each("SIGN", part - most) + 1.0
        third = corner + each("SIGN", part - least)
    with frame("Corners"):
        across = dimensions(table).x / size

        def entry(index: Vector) -> Color:
            row = floor((index.z + 0.5) / across)
            return _read(table, vec(index.z - row * across, row) * size + index, "Nearest")

        first, last = entry(corner), entry(corner + 1.0)
        return first * (1 - most) + entry(second) * (most - middle) + entry(third) * (middle - least) + last * least


def look_up(image: Color, tables: list[StoredTable]) -> Color:
    for table in tables:
        image = (_curves if table.axes == 1 else _lattice)(image, picture(table.image), *table[2:])  # pyright: ignore[reportArgumentType]
    return image
