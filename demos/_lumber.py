"""Boards, poles and blades by the thousand, with a UV map that lays the grain along each piece."""

from collections.abc import Sequence
from itertools import pairwise
from math import cos, sin, tau
from random import Random
from typing import Any

import numpy as np
from mathutils import Vector

from ..nodes.effects.shared.modelling import Solid
from ._kit import Kit
from ._shaping import Row, divided, rounded


class Lumber(Solid):
    """A solid for a material with the `uv` mapping."""

    def __init__(self) -> None:
        super().__init__()
        self.grain: dict[int, tuple[float, float]] = {}

    def _add(self, points: Any) -> list[int]:
        flat, known = np.reshape(points, (-1, 3)), self.points
        if self.matrix is not None:
            matrix = np.array(self.matrix)
            flat = flat @ matrix[:3, :3].T + matrix[:3, 3]
        return [known.setdefault(tuple(point), len(known)) for point in flat.tolist()]

    def piece(self, rings: Any, coarseness: float = 1.0) -> None:
        """A closed skin over anticlockwise rings. Each piece is cut from another place in the material."""
        rings, cut = np.array(rings), Random(len(self.faces))
        along = np.cumsum(np.linalg.norm(np.diff(rings.mean(1), axis=0, prepend=rings[:1].mean(1)), axis=1))
        around = np.cumsum(np.linalg.norm(rings - np.roll(rings, 1, 1), axis=2).mean(0))
        # The grain goes out and back around the piece, so it needs no seam.
        across = np.minimum(around, around[-1] - around) / coarseness + cut.uniform(0, 30)
        along = along / coarseness + cut.uniform(0, 30)
        rows = np.reshape(self._add(rings), rings.shape[:2]).tolist()
        for row, u in zip(rows, along.tolist(), strict=True):
            self.grain.update((index, (u, v)) for index, v in zip(row, across.tolist(), strict=True))
        self.faces += [[a[i - 1], a[i], b[i], b[i - 1]] for a, b in pairwise(rows) for i in range(len(a))]
        self.faces += [rows[0][::-1], rows[-1]]

    def board(self, start: Row, end: Row, width: float, facing: Row = (0, 0, 1), thickness: float = 0.035) -> None:
        """A plank with worn edges and a slight warp, whose broad side looks toward `facing`."""
        first, last, dice = Vector(start), Vector(end), Random(len(self.faces))
        run = (last - first).normalized()
        side: Any = Vector(facing).cross(run)
        side.normalize()
        up: Any = run.cross(side)
        rings, worn = [], min(width, thickness) * 0.22
        for part in (0.0, 0.5, 1.0):
            middle = first.lerp(last, part) + up * dice.gauss(0, 0.004)
            x, y, skew = width / 2 * dice.uniform(0.9, 1.0), thickness / 2, run * dice.gauss(0, 0.05)
            half = ((x, worn - y), (x, y - worn), (x - worn, y), (worn - x, y))
            rings.append([middle + (side + skew) * u + up * v for u, v in (*half, *((-u, -v) for u, v in half))])
        self.piece(rings)

    def limb(self, path: Sequence[Row], radius: float, end_radius: float, sides: int = 12, rot: float = 0.0) -> None:
        """A tapering, knotty pole or bough, whose end is ragged by `rot` metres."""
        points, dice, rings = [Vector(point) for point in path], Random(len(self.faces)), []
        heading, turn = Vector((0, 0, 1)), Vector((0, 0, 1)).rotation_difference((0, 0, 1))
        spokes = [Vector((cos(tau * i / sides), sin(tau * i / sides), 0)) for i in range(sides)]
        for i, point in enumerate(points):
            ahead = points[min(i + 1, len(points) - 1)] - points[max(i - 1, 0)]
            turn, heading = heading.rotation_difference(ahead) @ turn, ahead
            size = (radius + (end_radius - radius) * i / (len(points) - 1)) * dice.uniform(0.95, 1.05)
            rings.append([point + (turn @ spoke) * size for spoke in spokes])
        if rot:
            rings[-1] = [point + heading.normalized() * dice.uniform(0, rot) for point in rings[-1]]
        self.piece(rings)

    def pole(self, foot: Row, top: Row, radius: float) -> None:
        """A barked sapling, never quite straight."""
        dice = Random(len(self.faces))
        first, *middle, last = divided([foot, top], 3)
        bent = [tuple(part + dice.gauss(0, radius * 0.35) for part in point) for point in middle]
        self.limb(divided(rounded([first, *bent, last], 1), 2), radius, radius * 0.75, 14, rot=radius * 0.35)


class Yard(Kit):
    """A kit of lumber."""

    def __getitem__(self, key: str) -> Any:
        if key not in self.solids:
            self.solids[key] = Lumber()
        return super().__getitem__(key)
