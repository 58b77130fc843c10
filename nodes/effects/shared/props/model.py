"""One prop while it is modelled. It is kept in arrays, since `Solid` would take a second for a set of furniture."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import product
from math import cos, radians, sin, tau
from random import Random
from typing import NamedTuple

import numpy as np
from mathutils import Euler, Vector
from numpy.typing import ArrayLike

from ..houses.pieces import Piece
from ..modelling import Point, Span
from ..plants.shapes import Floats, Indices

ORIGIN = (0.0, 0.0, 0.0)
POLE = 1e-4  # The least radius of a turned profile, so that no face is without an area.


class Finish(NamedTuple):
    """What a face is made of. With a role it wears that material, and otherwise one that reads these values."""

    color: str = "#808080"
    roughness: float = 0.6
    metal: float = 0.0
    wear: float = 0.5
    glow: float = 0.0
    takes_paint: bool = False
    is_clear: bool = False
    role: str = "keep"


WOOD, IRON, CLOTH, STONE = (Finish(role=name) for name in ("wood", "iron", "cloth", "trim"))
DARK = Finish("#171411", 0.9, wear=0.0)


class Faces(NamedTuple):
    corners: Indices
    sizes: Indices


class Patch(NamedTuple):
    points: Floats
    uvs: Floats
    faces: Faces
    finish: Finish | Sequence[Finish]  # For all faces, or for each.


def _listed(faces: Sequence[Sequence[int]]) -> Faces:
    return Faces(np.array([corner for face in faces for corner in face]), np.array([len(face) for face in faces]))


@cache
def _grid(rows: int, columns: int, closed: bool, capped: bool) -> Faces:
    here, row = np.arange(columns - (not closed)), np.arange(rows - 1)[:, None] * columns
    low, beside = row + here, row + (here + 1) % columns
    corners, sizes = np.stack([low, beside, beside + columns, low + columns], axis=-1).ravel(), np.full(low.size, 4)
    if capped:
        ring = np.arange(columns)
        return Faces(np.r_[corners, ring[::-1], ring + (rows - 1) * columns], np.r_[sizes, columns, columns])
    return Faces(corners, sizes)


@cache
def _box(chamfered: bool) -> tuple[Floats, Floats, Faces]:
    """The corner of each vertex, the way that a chamfer moves it, and the faces."""
    signs = np.array(list(product((-1.0, 1.0), repeat=3))).repeat(3 if chamfered else 1, axis=0)
    inward = signs * (np.tile(np.eye(3), (8, 1)) - 1) if chamfered else signs * 0
    points, faces = signs + inward * 0.2, list[Sequence[int]]()
    for way in (np.array(each) for each in product((-1, 0, 1), repeat=3) if any(each)):
        if len(outermost := np.flatnonzero(points @ way > (points @ way).max() - 1e-6)) > 2:
            spokes = points[outermost] - points[outermost].mean(axis=0)
            turns = np.arctan2(np.cross(spokes[0], spokes) @ way, spokes @ spokes[0])
            faces.append(outermost[turns.argsort()].tolist())
    return signs, inward, _listed(faces)


@cache
def circle(sides: int) -> Floats:
    turns = np.arange(sides) * tau / sides
    return np.stack([np.cos(turns), np.sin(turns), turns * 0], axis=1)


_GRAINS = np.array([[(1, 0), (0, 1), (0, 1)], [(0, 1), (1, 0), (0, 1)], [(0, 1), (0, 0.9), (1, 0)]], float)
_UP = np.array((0.0, 0.0, 1.0))


class Model:
    """Its origin is the middle of its foot. Each `take` is modelled with other dice."""

    def __init__(self, detail: int, take: int, dice: Random) -> None:
        self.detail, self.take, self.dice = detail, take, dice
        self.patches = list[Patch]()
        self._axes, self._origin = np.eye(3), np.zeros(3)

    @property
    def sides(self) -> int:
        return (10, 14, 24)[self.detail]

    def off(self, most: float) -> float:
        return self.dice.uniform(-most, most)

    def pick[T](self, *options: T) -> T:
        return options[self.take % len(options)]

    @contextmanager
    def at(self, location: ArrayLike = ORIGIN, degrees: Point = ORIGIN, scale: float | Point = 1.0) -> Iterator[None]:
        """Within the block, model about `location`, scaled and then turned by these Euler angles."""
        axes, origin = self._axes, self._origin
        turn = np.array(Euler([radians(each) for each in degrees]).to_matrix()) * scale
        self._axes, self._origin = turn.T @ axes, np.asarray(location) @ axes + origin
        yield
        self._axes, self._origin = axes, origin

    def add(self, finish: Finish | Sequence[Finish], points: Floats, faces: Faces, uvs: Floats | None = None) -> None:
        """Each patch has a place of its own on the UV map, so no grain runs on from one board to the next."""
        place = (self.dice.random() * 40, self.dice.randrange(60) + 0.5)
        uvs = (points[:, :2] if uvs is None else uvs) + place
        self.patches.append(Patch(points @ self._axes + self._origin, uvs, faces, finish))

    def board(self, finish: Finish, middle: ArrayLike, size: Point, chamfer: float = 0.004) -> None:
        """A box, with the grain along its longest side."""
        signs, inward, faces = _box(chamfer > 0.012 or (self.detail > 1 and chamfer > 0))
        points = signs * (size[0] / 2, size[1] / 2, size[2] / 2) + inward * min(chamfer, min(size) * 0.45)
        self.add(finish, points + np.asarray(middle), faces, points @ _GRAINS[size.index(max(size))])

    def bar(self, finish: Finish, start: Point, end: Point, width: float, thickness: float) -> None:
        """A board from one point to another. Its thickness lies as near to Y as it can."""
        run = Vector(end) - Vector(start)
        across = Vector((0, 1, 1e-4)).cross(run).normalized()  # pyright: ignore[reportAttributeAccessIssue]
        turn = np.array((across, run.normalized().cross(across), run.normalized()))
        axes, origin = self._axes, self._origin
        self._axes, self._origin = turn @ axes, np.asarray(start) @ axes + origin
        self.board(finish, (0, 0, run.length / 2), (width, thickness, run.length))
        self._axes, self._origin = axes, origin

    def sheet(
        self,
        finish: Finish | Sequence[Finish],
        rows: Floats,
        closed: bool = False,
        capped: bool = False,
        grain: int = 2,
    ) -> None:
        """A skin over rows of points. From outside, a row runs to the right and the next one lies above it."""
        points, faces = rows.reshape(-1, 3), _grid(len(rows), rows.shape[1], closed, capped)
        self.add(finish, points, faces, (points - points[0]) @ _GRAINS[grain])

    def turned(self, finish: Finish, profile: Sequence[Span], sides: int = 0) -> None:
        """Radii and heights, up the outside and then down the inside."""
        self.sheet(finish, rings(profile, sides or self.sides), closed=True)

    def slab(self, finish: Finish, outline: ArrayLike, low: float, high: float, chamfer: float = 0.004) -> None:
        """An anticlockwise outline of x and y, with the grain along X."""
        flat = np.asarray(outline, float) @ np.eye(2, 3)
        spokes = flat - flat.mean(axis=0)
        inner = flat - spokes * (chamfer / abs(spokes).max(axis=0).clip(1e-6))
        levels = [(inner, low), (flat, low + chamfer), (flat, high - chamfer), (inner, high)]
        levels = levels if self.detail > 1 else [(flat, low), (flat, high)]
        self.sheet(finish, np.array([ring + _UP * z for ring, z in levels]), closed=True, capped=True, grain=0)

    def tube(self, finish: Finish, path: ArrayLike, radius: float, sides: int = 6) -> None:
        points = np.asarray(path, float)
        ahead = np.concatenate([points[1:], points[-1:]]) - np.concatenate([points[:1], points[:-1]])
        ahead /= np.linalg.norm(ahead, axis=1, keepdims=True) + 1e-9
        # The axis along which the path runs least is never parallel to it, so the tube does not twist.
        first = ahead @ _CROSSES[abs(ahead).max(axis=0).argmin()]
        first /= np.linalg.norm(first, axis=1, keepdims=True) + 1e-9
        second = ahead[:, (1, 2, 0)] * first[:, (2, 0, 1)] - ahead[:, (2, 0, 1)] * first[:, (1, 2, 0)]
        rim = circle(sides if self.detail else min(sides, 4))[:, :2] @ np.stack([first, second], axis=1)
        self.sheet(finish, points[:, None] + rim * radius, closed=True, capped=True)

    def lumpy(self, finish: Finish, profile: Sequence[Span], lumps: float, folds: ArrayLike = 0.0) -> None:
        """As `turned`, for what is soft. `folds` is the depth of the creases at each height, as a share."""
        sides = (8, 16, 32)[self.detail]
        rows, turns = rings(profile, sides), np.arange(sides) * tau / sides
        heights = rows[..., 2] / rows[..., 2].max()
        swell = sum(np.sin(turns * n + heights * self.off(7) + self.off(4)) / n for n in (1, 2, 3, 5)) * lumps
        creases = abs(np.sin(turns * 4 + np.sin(turns * 2 + self.off(3)) + heights * self.off(5))) - 0.6
        rows[..., :2] *= (1 + swell + creases * np.reshape(folds, (-1, 1)))[..., None]
        rows[..., 0] += heights**2 * self.off(lumps * 0.8)
        rows[..., 2] *= 1 + np.sin(turns * 3 + self.off(3)) * heights**6 * lumps * 0.5
        self.sheet(finish, rows, closed=True)

    def mirror(self) -> None:
        """Add all that there is again, on the other side of x = 0."""
        for points, uvs, (corners, sizes), finish in list(self.patches):
            # Backwards, each face is turned over, but the faces also come in the opposite order.
            finishes = finish if isinstance(finish, Finish) else finish[::-1]
            self.patches.append(Patch(points * (-1, 1, 1), uvs, Faces(corners[::-1], sizes[::-1]), finishes))

    def borrow(self, piece: Callable[[Piece], None], **finishes: Finish) -> None:
        """A piece of the houses' kit, with one of our finishes for each of its own."""
        piece(made := Piece(1.0, 1.0, 0.0, max(self.detail, 1), "", self.dice))
        for name, solid in made.solids.items():
            points = np.array(list(solid.points))
            self.add(finishes[name], points, _listed(solid.faces), points @ _GRAINS[2])


_CROSSES = [np.cross(np.eye(3), axis) for axis in np.eye(3)]


def rings(profile: Sequence[Span], sides: int) -> Floats:
    radii, heights = np.array(profile).T[..., None, None]
    return circle(sides) * np.maximum(radii, POLE) + heights * _UP


def arc(radius: float, start: float, end: float, steps: int) -> list[Span]:
    """Points on a circle, between two angles in degrees."""
    turns = (radians(start + (end - start) * step / steps) for step in range(steps + 1))
    return [(radius * cos(turn), radius * sin(turn)) for turn in turns]


def shares(span: float, count: int) -> list[float]:
    """The middles of so many equal parts of a span that lies about 0."""
    return [((place + 0.5) / count - 0.5) * span for place in range(count)]
