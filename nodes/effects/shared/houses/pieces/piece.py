"""One piece of a kit while it is modelled.

The wall's face is the XZ plane, and the street lies toward -Y. An opening has its origin in the middle of its sill.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import pairwise
from math import cos, pi, radians, sin
from random import Random
from typing import cast

from mathutils import Euler, Matrix

from ...modelling import Point, Solid, Span

DEPTH = 0.22  # Metres from the face of a wall to its glass.
TREAD = 0.28
IN_WALL = 0.04  # What is fixed to a wall reaches this far into it, so that it also meets one that is curved.


@dataclass
class Piece:
    """`piece["trim"]` is its solid of that finish. `arch` runs from 0 for a flat head to 1 for a half circle."""

    width: float
    height: float
    arch: float
    detail: int
    text: str
    dice: Random
    porch: float = 0.0
    solids: defaultdict[str, Solid] = field(default_factory=lambda: defaultdict(Solid))
    placings: list[Matrix] = field(default_factory=list)  # One for each `at` that is open.

    def __getitem__(self, finish: str) -> Solid:
        solid = self.solids[finish]
        solid.matrix = self.placings[-1] if self.placings else None
        return solid

    @contextmanager
    def at(self, location: Point, degrees: Point = (0, 0, 0), scale: float = 1.0) -> Iterator[None]:
        """Within the block, model about `location`, turned by these Euler angles."""
        step = Matrix.LocRotScale(location, Euler([radians(each) for each in degrees]), (scale,) * 3)
        self.placings.append(cast("Matrix", self.placings[-1] @ step) if self.placings else step)
        yield
        self.placings.pop()

    @property
    def half(self) -> float:
        return self.width / 2

    @property
    def spring(self) -> float:
        """The height at which the arch starts."""
        return self.height - self.half * self.arch

    @property
    def sides(self) -> int:
        """Of something round."""
        return (4, 8, 12)[self.detail]

    def worn(self, chamfer: float) -> float:
        return chamfer if self.detail > 1 else 0.0

    def off(self, most: float) -> float:
        return self.dice.uniform(-most, most)

    def on_arch(self, share: float, grown: float = 0.0) -> Span:
        """From the right end of the arch at 0 to its left end at 1."""
        return (self.half + grown) * cos(pi * share), self.spring + (self.half * self.arch + grown) * sin(pi * share)

    def outline(self, grown: float = 0.0) -> list[Span]:
        """Up the right jamb, over the head and down the left one."""
        steps, reach = (4, 8, 12)[self.detail], self.half + grown
        head = [self.on_arch(step / steps, grown) for step in range(steps + 1)]
        square = [(reach, self.height + grown), (-reach, self.height + grown)]
        return [(reach, 0.0), *(head if self.arch else square), (-reach, 0.0)]

    def band(self, finish: str, profile: list[Span]) -> None:
        """Run a profile around the opening. Its points are metres out from the opening and y, from the inside out."""
        self[finish].sheet([[(x, y, z) for x, z in self.outline(grown)] for grown, y in reversed(profile)])

    def thin(self, finish: str, rows: list[list[Point]], under: Point) -> None:
        """A sheet with two sides, of which the lower lies `under` the upper by so much."""
        for near, far in pairwise(rows):
            for i in range(1, len(near)):
                for face in ((near[i - 1], near[i], far[i]), (near[i - 1], far[i], far[i - 1])):
                    self[finish].face(face)
                    self[finish].face([(x + under[0], y + under[1], z + under[2]) for x, y, z in reversed(face)])

    def rail(self, finish: str, points: list[Point], width: float, sides: int = 4) -> None:
        """A bent bar. Each length is a little thinner than the last, so that their faces do not flicker at a bend."""
        for place, (start, end) in enumerate(pairwise(points)):
            self[finish].beam(start, end, width * (1 - 0.06 * (place % 2)), sides=sides)


def spread(start: float, end: float, gap: float) -> list[float]:
    """Places about `gap` apart, from `start` to `end`."""
    count = max(round(abs(end - start) / gap), 1)
    return [start + (end - start) * step / count for step in range(count + 1)]


def about(middle: float, size: float) -> Span:
    return middle - size / 2, middle + size / 2


MODELS: dict[str, Callable[[Piece], None]] = {}


def model(function: Callable[[Piece], None]) -> Callable[[Piece], None]:
    MODELS[function.__name__.replace("_", "-")] = function
    return function
