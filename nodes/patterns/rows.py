"""Rows down a slope, each lapping over the one below: tiles, slates and reed."""

from typing import NamedTuple

from ..graph import Float, Scalar, Vector, floor, maximum, pingpong, saturate, sin
from ..surface.site import Site, pattern


class Row(NamedTuple):
    number: Float
    rise: Float  # From 0 at a piece's tail to 1 where the next one covers it.


def row_at(rows: Float) -> Row:
    """`rows` counts up the slope."""
    number = floor(rows)
    return Row(number, rows - number)


def lip(rise: Float) -> Float:
    """A piece's height, in thicknesses. It steps up at its tail, and sinks under the next."""
    return saturate(rise * 28.0) - rise


class Shingle(NamedTuple):
    side: Float  # Metres to the middle of the gap beside it.
    across: Float  # From -0.5 to 0.5.
    rise: Float
    lift: Float  # Its height, in thicknesses.
    under: Float  # Metres down from the tail of the piece above, which shades it. It is at least half a row elsewhere.
    random: Vector


@pattern("Shingles", "width", "length", "uneven")
def shingles(at: Site, width: Scalar, length: Scalar, uneven: Scalar, fray: Scalar) -> Shingle:
    """Staggered pieces whose widths differ, and whose tails hang askew. `fray` moves the tails, in rows."""
    width, length = at.fit(width), at.fit(length, 2)

    columns, rows = at.uv.x * (1 / width), at.uv.y * (1 / length)

    def along(row: Float) -> Float:
        return at.wave(at.uv.x, width * 2.63, row * 2.4) * (uneven * 0.25) + (row * 0.5 + columns)

    nearest = floor(rows + 0.5)
    upper = along(row := at.wrap(nearest, length))
    column = floor(upper)
    luck = sin(at.wrap(column, width) * 12.9 + row * 7.7)
    # Each tail hangs askew, many have lost a corner, and a few pieces have slipped.
    aside = upper - column + (luck * 0.25 - 0.5)
    tail = ((aside + 0.4) * luck * 0.12 + maximum(abs(aside), 0.55) + (luck > 0.988) * -0.42 - 0.55) * uneven + fray
    rise = rows - nearest
    above = rise - tail
    is_below = above < 0.0
    own = along(row := at.wrap(nearest - is_below, length))
    column = floor(own)
    across, dice = own - column - 0.5, at.random(at.wrap(column, width), row)
    lift, under = saturate(above * 18.0) - rise, (1 - is_below - above) * length
    return Shingle(pingpong(own, 0.5) * width, across, above + is_below, lift, under, dice)
