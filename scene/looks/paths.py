"""Finds the paths that people would wear between a scene's houses, stairs, roads and camera."""

from heapq import heappop, heappush
from math import hypot

import numpy as np

from ..meshes import Array
from ..roles import names
from ..roles.shapes.grounds import WALKED
from ..roles.shapes.parts import Part
from ..roles.shapes.space import DOWN, UP, Space
from ..roles.shapes.survey import Survey

CELL, MOST_CELLS = 1.3, 90  # Metres, and along a side.
ELBOW = 2.6  # People keep this far from walls where they can.
_STEPS = [(x, y, hypot(x, y)) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]

type Cell = tuple[int, int]


class _Land:
    """A grid over the ground. Each cell is looked at when a path first comes near it."""

    def __init__(self, survey: Survey, middle: Array) -> None:
        self.middle, self._known = middle, dict[Cell, tuple[float, float, bool] | None]()
        flat = (*WALKED, names.WATER, names.STAIRS, names.MARKING)
        near = [p for p in survey.parts if hypot(p.x - middle[0], p.y - middle[1]) < p.length + CELL * MOST_CELLS]
        self._top = max(part.top for part in near) + 1
        self._ground = Space(survey.soup, survey.parts, (each for each in near if each.kind in flat))
        self._things = Space(survey.soup, survey.parts, (each for each in near if each.kind not in flat))

    def cell(self, x: float, y: float) -> Cell:
        return round((x - self.middle[0]) / CELL), round((y - self.middle[1]) / CELL)

    def point(self, cell: Cell) -> tuple[float, float]:
        return float(self.middle[0] + cell[0] * CELL), float(self.middle[1] + cell[1] * CELL)

    def height(self, cell: Cell) -> float:
        """Of a cell that can be walked on."""
        found = self.at(cell)
        assert found
        return found[0]

    def at(self, cell: Cell) -> tuple[float, float, bool] | None:
        """The height of a cell, what it costs to cross, and whether it is paved; None if it cannot be crossed."""
        if cell not in self._known:
            x, y = self.point(cell)
            hit = self._ground.cast((x, y, self._top), DOWN) if max(map(abs, cell)) < MOST_CELLS / 2 else None
            self._known[cell] = None
            if hit and hit.part.kind != names.WATER:
                waist = (x, y, hit.point.z + 0.9)
                room, above = self._things.room(waist, ELBOW), self._things.cast(waist, UP)
                if room > CELL * 0.52 and not (above and above.normal.z > 0):
                    is_paved = hit.part.kind in (names.ROAD, names.PAVEMENT)
                    cost = (
                        0.3
                        if hit.part.kind == names.STAIRS
                        else 1 + (ELBOW - room) * 1.2 + 0.35 * np.sin(x * 0.21 + 2 * np.sin(y * 0.17))
                    )
                    self._known[cell] = hit.point.z, float(cost), is_paved
        return self._known[cell]


def _smoothed(points: Array) -> Array:
    for _ in range(4):
        points[1:-1] = (points[:-2] + points[2:] + points[1:-1] * 2) / 4
    return points


def _rim(land: _Land, house: Part) -> list[Cell]:
    """The cells before the middles of its walls."""
    turn, reach = np.exp(1j * house.heading), (house.length / 2 + 1.4, (house.width / 2 + 1.4) * 1j)
    spots = (complex(house.x, house.y) + turn * each * sign for each in reach for sign in (1, -1))
    return [land.cell(spot.real, spot.imag) for spot in spots]


def find_paths(survey: Survey, eye: Array, sight: Array) -> list[Array]:
    """Lines that branch from one another, from the camera toward a point in `sight` and on to each house."""
    land, houses = _Land(survey, (eye + sight)[:2] / 2), survey.of_kind(names.FACADE, names.TOWER, names.STAIRS)
    houses = sorted(houses, key=lambda each: hypot(each.x - sight[0], each.y - sight[1]))[:40]
    goals = [{*_rim(land, each)} if each.kind != names.STAIRS else {land.cell(each.x, each.y)} for each in houses]
    behind = eye - (sight - eye) * (3 / max(float(np.linalg.norm(sight - eye)), 1e-6))
    starts = [land.cell(*each[:2]) for each in (behind, eye, sight)] + [cell for goal in goals for cell in sorted(goal)]
    if (start := next(filter(land.at, starts), None)) is None:
        return []
    goals = goals or [{land.cell(*(sight + (sight - eye))[:2]), land.cell(*sight[:2])}]
    costs, came, waiting, lines = {start: 0.0}, dict[Cell, Cell](), [(0.0, start)], list[Array]()
    wanted = {cell for goal in goals for cell in goal}
    while waiting and wanted:
        cost, cell = heappop(waiting)
        if cost > costs[cell]:
            continue
        if cell in wanted:
            goals = [goal for goal in goals if cell not in goal]
            wanted, line = {each for goal in goals for each in goal}, [cell]
            while costs[line[-1]] > 0:  # What is trodden already is free, so later paths branch from it.
                costs[line[-1]] = 0.0
                heappush(waiting, (0.0, line[-1]))
                line.append(came[line[-1]])
            lines += [_smoothed(np.array([(*land.point(each), land.height(each)) for each in line]))] * (len(line) > 1)
            continue
        height = land.height(cell)
        for x, y, length in _STEPS:
            if found := land.at(other := (cell[0] + x, cell[1] + y)):
                climb = abs(found[0] - height) / (CELL * length)
                total = cost + length * (0.15 if found[2] else found[1]) * (1 + 6 * climb * climb)
                if climb < 1.0 and total < costs.get(other, np.inf):
                    costs[other], came[other] = total, cell
                    heappush(waiting, (total, other))
    return lines
