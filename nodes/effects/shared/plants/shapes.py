"""Meshes of many leaves, blades and stems at once, as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import pi, tau

import numpy as np
from numpy.typing import ArrayLike, NDArray

type Floats = NDArray[np.float64]
type Indices = NDArray[np.intp]
type Outline = tuple[tuple[float, float], ...]  # One side of a leaf, between stalk and tip: across and along.

UP = np.array((0.0, 0.0, 1.0))
GOLDEN_ANGLE = 2.39996
DIAMOND: Outline = ((0.5, 0.45),)
NEEDLE: Outline = ()


def unit(vectors: Floats) -> Floats:
    return vectors / np.maximum(np.sqrt((vectors * vectors).sum(axis=-1, keepdims=True)), 1e-9)


def level(angles: Floats) -> Floats:
    """Level directions, anticlockwise from +X."""
    return np.stack([np.cos(angles), np.sin(angles), np.zeros_like(angles)], axis=-1)


def dyed(tones: ArrayLike) -> Floats:
    """Colours that are only factors, since the plant's own colour multiplies them. Their alpha says so."""
    factors = np.asarray(tones, float)
    return np.concatenate([factors, np.ones((*factors.shape[:-1], 1))], axis=-1)


def fixed(colors: ArrayLike) -> Floats:
    """Colours that stay as they are in any season, as those of twigs and petals do."""
    return dyed(colors) * (1.0, 1.0, 1.0, 0.0)


def _unrolled(points: Floats, run: Indices, radii: Floats, sides: int) -> Floats:
    """Each tube becomes a strip as wide as its mean girth, so that what runs along it narrows with it."""
    first = np.flatnonzero(run[1:] == run[:-1])
    lengths = np.linalg.norm(points[first + 1] - points[first], axis=1)
    areas = (radii[first] + radii[first + 1]) * lengths
    middling = np.bincount(run[first], areas * (radii[first] + radii[first + 1]) / 2)[run[first]]
    girths = middling / np.maximum(np.bincount(run[first], areas)[run[first]], 1e-12) * 2 * sides * np.sin(pi / sides)
    around = girths[:, None, None] * (np.arange(sides)[:, None] + (0, 1, 1, 0)) / sides
    along = lengths.cumsum()[:, None, None] - lengths[:, None, None] * np.array((1, 1, 0, 0))
    # Each strip starts somewhere else, or all thin limbs would show the same ridge.
    return np.stack(np.broadcast_arrays(around + run[first, None, None] * 0.618, along), axis=-1).reshape(-1, 2)


@dataclass
class Shape:
    points: list[Floats] = field(default_factory=list)
    colors: list[Floats] = field(default_factory=list)
    faces: list[Indices] = field(default_factory=list)  # The faces in one array have as many corners as each other.
    unrolled: list[Floats] = field(default_factory=list)  # Metres around and along, for each corner of the tubes.
    count: int = 0

    def _append(self, points: Floats, colors: ArrayLike, faces: Sequence[Indices]) -> None:
        self.points.append(points.reshape(-1, 3))
        self.colors.append(np.broadcast_to(np.asarray(colors, float), (*points.shape[:-1], 4)).reshape(-1, 4))
        self.faces += [each + self.count for each in faces]
        self.count += len(self.points[-1])

    def copies(self, points: Floats, faces: Sequence[Sequence[int]], colors: ArrayLike) -> None:
        """`points` has a row for each copy, and `faces` are those of one."""
        starts = np.arange(len(points))[:, None] * points.shape[1]
        self._append(points, colors, [starts + np.array(face) for face in faces])

    def ribbons(self, spines: Floats, halves: Floats, colors: Floats) -> None:
        """A strip along each row of `spines`, that reaches `halves` to each side and ends in a point."""
        rungs = spines.shape[1] - 1
        sides = (spines[:, :-1] - halves[:, :-1], spines[:, :-1] + halves[:, :-1], spines[:, -1:])
        colors = np.broadcast_to(colors, (*spines.shape[:2], 4))
        faces = [(i, i + rungs, i + rungs + 1, i + 1) for i in range(rungs - 1)]
        tip = (rungs - 1, 2 * rungs - 1, 2 * rungs)
        self.copies(np.concatenate(sides, axis=1), [*faces, tip], np.concatenate([colors[:, :-1], colors], axis=1))

    def leaves(
        self, roots: Floats, axes: Floats, normals: Floats, outline: Outline, width: float, colors: Floats
    ) -> None:
        """Each runs from its root along its axis, and is folded along its midrib. `width` is a share of its length."""
        across = unit(np.cross(axes, normals)) * np.linalg.norm(axes, axis=1, keepdims=True)
        up, side = np.cross(across, unit(axes)), len(outline)
        if outline:
            x, y = np.array([(0, 0), *outline, (0, 1), *((-x, y) for x, y in reversed(outline))]).T
            faces = [range(side + 2), (*range(side + 1, 2 * side + 2), 0)]
        else:
            x, y, faces = np.array((-0.5, 0.5, 0.0)), np.array((0.0, 0.0, 1.0)), [range(3)]
        flat = np.stack([x * width, y, abs(x) * width * 0.3 - y * y * 0.1], axis=1)
        # The midrib is paler than the margin.
        ribs = dyed(np.outer(1.12 - abs(x) * 0.4, np.ones(3)))
        self.copies(roots[:, None] + flat @ np.stack([across, axes, up], axis=1), faces, colors[:, None] * ribs)

    def tubes(self, points: Floats, stems: Indices, radii: Floats, sides: int, colors: ArrayLike) -> Floats:
        """One around each run of points that have the same number. Returns the middle of each new vertex's ring.

        `radii` has a column for all sides, or one for each.
        """
        goes_on = stems[1:] == stems[:-1]
        steps = unit(np.diff(points, axis=0)) * goes_on[:, None]
        ahead = unit(np.pad(steps, ((1, 0), (0, 0))) + np.pad(steps, ((0, 1), (0, 0))))
        run = np.concatenate([[0], np.cumsum(~goes_on)])
        overall = np.stack([np.bincount(run, column) for column in ahead.T], axis=1)
        first = unit(np.cross(ahead, np.cross(overall, (0.83, 0.53, 0.17))[run]))
        rim = level(np.arange(sides) * tau / sides)[:, :2] @ np.stack([first, np.cross(ahead, first)], axis=1)
        rings, around = np.flatnonzero(goes_on)[:, None] * sides, np.arange(sides)
        here, following = rings + around, rings + (around + 1) % sides
        faces = np.stack([here, following, following + sides, here + sides], axis=-1).reshape(-1, 4)
        self._append(points[:, None] + rim * radii[..., None], colors, [faces])
        self.unrolled.append(_unrolled(points, run, radii.mean(axis=1), sides))
        return points.repeat(sides, axis=0)

    def stalks(self, spines: Floats, radii: ArrayLike, colors: ArrayLike) -> None:
        """A thin tube along each row of `spines`."""
        count, length, _ = spines.shape
        widths = np.broadcast_to(np.asarray(radii, float), (count, length)).reshape(-1, 1)
        self.tubes(spines.reshape(-1, 3), np.arange(count).repeat(length), widths, 3, colors)

    def add(self, other: "Shape", matrix: Floats, shift: ArrayLike = 0.0, tone: float = 1.0) -> None:
        """Another shape, whose X, Y and Z become the rows of `matrix`."""
        colors = np.concatenate(other.colors) * (tone, tone, tone, 1.0)
        self._append(np.concatenate(other.points) @ matrix + np.asarray(shift), colors, other.faces)

    def triangles(self) -> Indices:
        """As fans, which is exact only for convex faces."""
        fans = (faces[:, (0, i, i + 1)] for faces in self.faces for i in range(1, faces.shape[1] - 1))
        return np.concatenate(list(fans))
