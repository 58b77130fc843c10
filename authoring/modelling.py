"""Models a prop from Python, face by face. Importing this imports bpy."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import pairwise
from math import cos, sin, tau

from bpy.types import Material, Object, Scene
from mathutils import Matrix, Quaternion, Vector

from ..nodes.effects.shared.modelling import Point, Rect, Solid, corners, grown, placing
from ..nodes.effects.shared.streets.strokes import boxed
from ..scene.materials.assigning import assign_material

__all__ = [
    "Kit", "Point", "Rect", "Row", "Solid", "block", "circle", "corners", "divided", "grown", "lettering", "placing",
    "rounded", "sagging", "tube",
]  # fmt: skip

type Row = Sequence[float]

PITCH, WIDEST = 0.92, 0.67  # From one letter to the next, and across one, in letter heights.


class Kit:
    """The solids of one prop. `kit["timber"]` is the one for that material."""

    def __init__(self) -> None:
        self.solids = defaultdict[str, Solid](Solid)
        self.matrix = Matrix.Identity(4)

    def __getitem__(self, key: str) -> Solid:
        solid = self.solids[key]
        solid.matrix = self.matrix
        return solid

    @contextmanager
    def at(self, location: Point, heading: float = 0.0, scale: float = 1.0) -> Iterator[None]:
        """Within the block, model about `location`, turned anticlockwise by `heading` degrees."""
        before = self.matrix
        self.matrix = before @ placing(location, heading, scale)
        try:
            yield
        finally:
            self.matrix = before

    def place(self, scene: Scene, name: str, palette: Mapping[str, Material] | None = None) -> dict[str, Object]:
        """An object for each key, which wears the material that `palette` has for that key."""
        solids = ((key, solid) for key, solid in self.solids.items() if solid.faces)
        objects = {key: solid.place(scene, f"{name} {key.title()}", smooth=True) for key, solid in solids}
        for key, material in (palette or {}).items():
            if key in objects:
                assign_material(material, objects[key])
        return objects


def _between(a: Row, b: Row, part: float) -> Row:
    return tuple(p + (q - p) * part for p, q in zip(a, b, strict=True))


def rounded(rows: Sequence[Row], passes: int = 2, cut: float = 0.25) -> list[Row]:
    """A line with its corners cut off, in any number of dimensions. Its ends stay."""
    for _ in range(passes):
        rows = [rows[0], *(_between(a, b, part) for a, b in pairwise(rows) for part in (cut, 1 - cut)), rows[-1]]
    return list(rows)


def divided(rows: Sequence[Row], pieces: int) -> list[Row]:
    """A line with each of its stretches in so many equal pieces."""
    return [*(_between(a, b, i / pieces) for a, b in pairwise(rows) for i in range(pieces)), rows[-1]]


def circle(u: float, v: float, radius: float, sides: int = 20) -> list[tuple[float, float]]:
    """A closed line: it ends where it starts."""
    return [(u + radius * cos(tau * i / sides), v + radius * sin(tau * i / sides)) for i in range(sides + 1)]


def sagging(start: Row, end: Row, sag: float, pieces: int = 12) -> list[Point]:
    """A line that hangs `sag` metres low in its middle."""
    line = divided([start, end], pieces)
    return [(x, y, z - sag * (1 - (2 * i / pieces - 1) ** 2)) for i, (x, y, z) in enumerate(line)]


def block(solid: Solid, low: Point, high: Point, chamfer: float = 0.0) -> None:
    """A closed box between two opposite corners."""
    (west, east), (south, north), (bottom, top) = (sorted(pair) for pair in zip(low, high, strict=True))
    rect = west, south, east, north
    profile = [(-chamfer, bottom), (0, bottom + chamfer), (0, top - chamfer), (-chamfer, top)]
    solid.moulding(rect, profile if chamfer else profile[1:3])
    solid.face(corners(grown(rect, -chamfer), bottom)[::-1])


def tube(solid: Solid, path: Sequence[Row], radius: float, sides: int = 6) -> None:
    points = [Vector(point) for point in path]
    rings, heading, turn = [], Vector((0, 0, 1)), Quaternion()
    for before, point, after in zip([points[0], *points], points, [*points[1:], points[-1]], strict=False):
        # Each ring is turned from the last, so the tube never twists.
        turn, heading = heading.rotation_difference(after - before) @ turn, after - before
        rings.append([point + turn @ Vector((u, v, 0)) for u, v in circle(0, 0, radius, sides)[1:]])
    solid.loft(rings)


def lettering(solid: Solid, words: str, middle: Point, height: float, weight: float = 0.05) -> None:
    """Capitals and digits in bent tube, facing -Y."""
    x, y, z = middle
    for index, letter in enumerate(words):
        centre = x + (index - (len(words) - 1) / 2) * height * PITCH
        for stroke in boxed(letter, WIDEST) if letter != " " else ():
            tube(solid, [(centre + u * height, y, z + (v - 0.5) * height) for u, v in stroke], height * weight, 5)
