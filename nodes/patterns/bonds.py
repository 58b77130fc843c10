"""Units of one size, laid in a regular bond: bricks, tiles and panels. `courses` lays blocks of many sizes."""

from typing import NamedTuple

from ..graph import Float, Scalar, Vector, each, floor, math, minimum, mix, random, vec
from ..surface.site import Site, pattern

STACKED, STRETCHER, FLEMISH, ENGLISH = range(4)


class Unit(NamedTuple):
    sides: Vector  # Metres to the middle of the nearest upright joint, and of the nearest level one.
    offset: Vector  # Metres from the unit's middle.
    random: Vector
    header: Float  # 1 on a brick that shows its end.


def _is(kind: Scalar, which: int) -> Float:
    return math("COMPARE", kind, which, 0.5)


@pattern("Bond")
def bond(at: Site, height: Scalar, length: Scalar, kind: Scalar) -> Unit:
    """`height` and `length` include a joint. Along a course, a module is a stretcher, a header, or one of each."""
    flemish, english = _is(kind, FLEMISH), _is(kind, ENGLISH)
    halves = flemish + 2.0
    height, module = at.fit(height, 2), at.fit(length * halves * 0.5)
    row = floor(at.uv.y / height)
    odd = row % 2.0
    along = at.uv.x / module + odd * mix(0.5 - _is(kind, STACKED) * 0.5, 0.25, english)
    column = floor(along)
    # The share of a module that its first brick takes.
    first = odd * english * -0.5 + 2.0 / halves
    second = along - column > first
    share = mix(first, 1 - first, second)
    middle = vec((share * 0.5 + second * first + column - along) * module, (row + 0.5) * height - at.uv.y)
    sides = vec(share * module, height) * 0.5 - abs(middle)
    if at.ring is not None:
        sides = each("MINIMUM", sides, at.ring)
    dice = random(vec(second * 0.5 + at.wrap(column, module), at.wrap(row, height), at.seed))
    return Unit(sides, -middle, dice, share < 0.6)


def edge_of(unit: Unit, rounding: Scalar | None = None) -> Float:
    """Metres to the middle of the nearest joint. The corners are worn off over about `rounding` metres."""
    a, b = unit.sides.x, unit.sides.y
    return minimum(a, b) if rounding is None else math("SMOOTH_MIN", a, b, rounding)
