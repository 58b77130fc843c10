"""Casts rays among some parts of a scene."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from mathutils import Vector
from mathutils.bvhtree import BVHTree

from ...meshes import Array
from .parts import Part
from .soup import Soup

type Triple = Vector | Sequence[float] | Array

DOWN, UP = (0.0, 0.0, -1.0), (0.0, 0.0, 1.0)


class Hit(NamedTuple):
    part: Part
    point: Vector
    normal: Vector
    distance: float


class Space:
    def __init__(self, soup: Soup, parts: Sequence[Part], chosen: Iterable[Part], soles: bool = True) -> None:
        """Without `soles`, the bottoms of solids are left out, which would hide the ground that they lie on."""
        is_chosen = np.zeros(len(parts), bool)
        is_chosen[[part.number for part in chosen]] = True
        picked = is_chosen[soup.parts]
        if not soles:
            lowest = np.array([part.foot + 1e-4 if part.height > 1e-3 and part.upright else -np.inf for part in parts])
            picked &= soup.corners[..., 2].max(axis=1, initial=-np.inf) > lowest[soup.parts]
        self._parts, self._owners = parts, soup.parts[picked].tolist()
        points = soup.corners[picked].reshape(-1, 3)
        self._tree = BVHTree.FromPolygons(
            points.tolist(), np.arange(len(points)).reshape(-1, 3).tolist(), all_triangles=True
        )

    def cast(self, start: Triple, way: Triple, reach: float = 1e9) -> Hit | None:
        point, normal, index, distance = self._tree.ray_cast(start, way, reach)  # pyright: ignore[reportArgumentType]
        return None if index is None else Hit(self._parts[self._owners[index]], point, normal, distance)  # pyright: ignore[reportArgumentType]

    def room(self, point: Triple, reach: float) -> float:
        """The distance to the nearest surface, or `reach` if that is less."""
        distance = self._tree.find_nearest(point, reach)[3]  # pyright: ignore[reportArgumentType]
        return reach if distance is None else distance
