"""Units of one size, laid in a regular bond: bricks, tiles and panels. `courses` lays blocks of many sizes."""

from typing import NamedTuple

from ..graph import Float, Scalar, Vector, floor, math, minimum, mix
from ..surface.site import Site, pattern

STACKED, STRETCHER, FLEMISH, ENGLISH = range(4)


class Unit(NamedTuple):
    end: Float  # Metres to the middle of the nearest upright joint.
    bed: Float  # Metres to the middle of the nearest level joint.
    along: Float  # Metres from the unit's middle.
    up: Float
    random: Vector
    header: Float  # 1 on a brick that shows its end.

    def edge(self, rounding: Scalar | None = None) -> Float:
        """Metres to the middle of the nearest joint. The corners are worn off over about `rounding` metres."""
        return minimum(self.end, self.bed) if rounding is None else math("SMOOTH_MIN", self.end, self.bed, rounding)


def _is(kind: Scalar, which: int) -> Float:
    return math("COMPARE", kind, which, 0.5)


@pattern("Bond", "height", "length", "kind")
def bond(at: Site, height: Scalar, length: Scalar, kind: Scalar) -> Unit:
    """`height` and `length` include a joint. Along a course, a module is a stretcher, a header, or one of each."""
    flemish, english = _is(kind, FLEMISH), _is(kind, ENGLISH)
    halves = flemish + 2.0
    height, module = at.fit(height, 2), at.fit(length * halves * 0.5)
    row = floor(at.uv.y / height)
    odd = row % 2.0
    modules = at.uv.x * (1 / module) + odd * mix(0.5 - _is(kind, STACKED) * 0.5, 0.25, english)
    column = floor(modules)
    first = odd * (english * -0.5) + 2.0 / halves  # The share of a module that its first brick takes.
    within = modules - column
    second = within > first
    half = abs(second - first) * (module * 0.5)
    along, up = (within - second * first) * module - half, row * -height + at.uv.y - height * 0.5
    bed = height * 0.5 - abs(up)
    dice = at.random(second * 0.5 + at.wrap(column, module), at.wrap(row, height))
    return Unit(
        half - abs(along), bed if at.ring is None else minimum(bed, at.ring), along, up, dice, half < module * 0.3
    )
