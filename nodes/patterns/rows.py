"""Rows down a slope, each lapping over the one below: tiles, slates and reed."""

from typing import NamedTuple

from ..graph import Float, Scalar, Vector, floor, pingpong, saturate, sin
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


@pattern("Shingles")
def shingles(at: Site, width: Scalar, length: Scalar, uneven: Scalar, fray: Scalar) -> Shingle:
    """Staggered pieces whose widths differ, and whose tails hang askew. `fray` moves the tails, in rows."""
    width, length = at.fit(width), at.fit(length, 2)

    def piece(row: Float) -> tuple[Float, Vector]:
        row = at.wrap(row, length)
        along = (
            at.uv.x / width + row * 0.5 + (at.wave(at.uv.x, width * 2.63, row * 2.4) + sin(row * 7.7)) * (uneven * 0.22)
        )
        column = floor(along)
        return along - column - 0.5, at.random(at.wrap(column, width), row)

    rows = at.uv.y / length
    nearest = floor(rows + 0.5)
    across, dice = piece(nearest)
    # A corner is often broken off.
    corner = saturate(abs(across + (dice.z - 0.5) * 0.5) * 3.0 - 1.35)
    tail = ((dice.y - 0.5) * across + dice.x * dice.x * 0.7 + corner * 0.8 - 0.35) * (uneven * 0.4) + fray
    above = rows - nearest - tail
    is_below = above < 0.0
    across, dice = piece(nearest - is_below)
    lift = saturate(above * 28.0) + is_below - (rows - nearest + is_below)
    return Shingle(
        pingpong(across + 0.5, 0.5) * width, across, above + is_below, lift, (1 - is_below - above) * length, dice
    )
