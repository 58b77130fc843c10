"""A Roman hill town on three terraces, at golden hour."""

from itertools import pairwise
from math import cos, sin, tau
from random import Random
from typing import Any

from ..core.report import Report
from ..scene.looks import apply_look
from ._modelling import Point, Rect, Solid, corners, grown, paint

LOOK = "golden-hour"

LOW, MIDDLE, HIGH = 0.0, 2.7, 5.4
TERRACES = (((-15, -15, 17, 17), -3.15, LOW), ((-7, -6, 16.5, 16.5), LOW, MIDDLE), ((2, 2.5, 16, 16), MIDDLE, HIGH))
# Footprint, the terrace it stands on, the height of its walls, and whether its roof is hipped.
HOUSES = (
    ((-13.6, 9.5, -9.0, 15.6), LOW, 5.4, True),
    ((-13.9, 2.6, -9.6, 9.0), LOW, 3.15, False),
    ((-13.6, -5.0, -9.8, -0.4), LOW, 3.15, True),
    ((11.0, -13.6, 15.6, -8.4), LOW, 5.4, True),
    ((3.6, -13.2, 10.6, -9.2), LOW, 3.15, False),
    ((-5.6, 8.6, -0.4, 15.2), MIDDLE, 4.95, False),
    ((-5.4, 3.4, -1.6, 7.2), MIDDLE, 2.7, True),
    ((12.0, -4.6, 15.4, -1.2), MIDDLE, 7.2, True),
)
CYPRESSES = (
    (3.4, 14.4, HIGH, 6.2),
    (3.3, 11.6, HIGH, 5.2),
    (3.4, 8.8, HIGH, 4.4),
    (-12.9, -7.6, LOW, 4.8),
    (-8.3, 1.0, LOW, 4.2),
    (1.4, -12.8, LOW, 4.6),
    (15.4, 0.9, MIDDLE, 5.6),
)
PITCH = 0.44


class Town:
    def __init__(self, scene: Any) -> None:
        self.scene, self.shade = scene, Solid()

    def terrace(self, rect: Rect, foot: float, top: float) -> None:
        solid = Solid()
        for start, end in pairwise([*corners(rect, foot), corners(rect, foot)[0]]):
            length = abs(end[0] - start[0]) + abs(end[1] - start[1])
            bays = round(length / 2.9)
            is_front = start[0] == end[0] == rect[0] or start[1] == end[1] == rect[1]
            arches = [((i + 0.5) * length / bays, 1.7, 0.0, top - foot - 0.65) for i in range(bays) if is_front]
            solid.wall(start, end, top - 0.3, arches, 0.55, None)
        solid.moulding(rect, [(0, top - 0.3), (0.14, top - 0.22), (0.14, top - 0.03), (0.11, top)])
        solid.place(self.scene, "Terrace")

    def parapet(self, *rects: Rect, foot: float) -> None:
        solid = Solid()
        for rect in rects:
            solid.moulding(
                rect, [(0, foot), (0, foot + 0.62), (0.05, foot + 0.66), (0.05, foot + 0.76), (0.02, foot + 0.79)]
            )
        solid.place(self.scene, "Parapet Wall")

    def stairs(self, west: float, east: float, north: float, foot: float, top: float) -> None:
        solid, cheeks, count = Solid(), Solid(), round((top - foot) / 0.2)
        for i in range(count):
            level = top - (top - foot) * i / count
            solid.box((west, north - 0.3 * (i + 1), east, north - 0.3 * i + 0.03), level - 0.25, level - 0.004, 0.02)
        south = north - 0.3 * count - 0.2
        for x in (west - 0.45, east):
            rim = [
                (x, south, foot + 0.6),
                (x + 0.45, south, foot + 0.6),
                (x + 0.45, north, top + 0.55),
                (x, north, top + 0.55),
            ]
            cheeks.loft([corners((x, south, x + 0.45, north), foot), rim])
        solid.place(self.scene, "Stairs")
        cheeks.place(self.scene, "Stair Wall")

    def roof(self, rect: Rect, eaves: float, hipped: bool, walls: Solid) -> None:
        west, south, east, north = over = grown(rect, 0.42)
        half, x, y = min(east - west, north - south) / 2, (west + east) / 2, (south + north) / 2
        inset, ridge = half if hipped else 0.0, eaves + 0.12 + half * PITCH
        line = (
            (x, south + inset, x, north - inset) if north - south >= east - west else (west + inset, y, east - inset, y)
        )
        solid, top, rim = Solid(), corners(line, ridge), corners(over, eaves + 0.12)
        solid.loft([corners(grown(rect, 0.1), eaves), corners(over, eaves), rim], cap=False)
        for i in range(4):
            side = [rim[i - 1], rim[i], top[i], top[i - 1]]
            if hipped or top[i] != top[i - 1]:
                solid.face(side)
            else:
                _gable(walls, rim[i - 1], rim[i], top[i], (x, y))
        for start, end in [(top[0], top[2]), *(zip(rim, top, strict=True) if hipped else ())]:
            _ridge_tiles(solid, start, end)
        solid.place(self.scene, "Roof")

    def house(self, rect: Rect, foot: float, height: float, hipped: bool) -> None:
        solid, ring = Solid(), corners(rect, foot)
        levels = [foot, *(foot + 2.7 * i for i in range(1, round(height / 2.6))), foot + height]
        for side, (start, end) in enumerate(pairwise([*ring, ring[0]])):
            length = abs(end[0] - start[0]) + abs(end[1] - start[1])
            bays = max(1, int(length / 1.6))
            for low, high in pairwise(levels):
                door = bays // 2 if low == foot and side in (0, 3) else None
                openings = [
                    ((i + 0.5) * length / bays, *((1.05, 0.0, 2.15) if i == door else (0.58, 0.95, 1.95)))
                    for i in range(bays)
                ]
                solid.wall((*start[:2], low), (*end[:2], low), high, openings, 0.28, self.shade)
        for level in levels[1:]:
            solid.moulding(rect, [(0, level - 0.2), (0.11, level - 0.12), (0.11, level), (0, level + 0.02)], cap=False)
        self.roof(rect, foot + height, hipped, solid)
        solid.place(self.scene, "House Walls")

    def temple(self, rect: Rect, foot: float) -> None:
        west, south, east, north = rect
        floor, top = foot + 0.9, foot + 5.5
        podium, walls, columns = Solid(), Solid(), Solid()
        podium.moulding(
            grown(rect, 0.2),
            [(0.14, foot), (0.14, foot + 0.2), (0, foot + 0.3), (0, floor - 0.2), (0.1, floor - 0.12), (0.1, floor)],
        )
        self.stairs(west + 1.2, east - 1.2, south - 0.3, foot, floor)
        xs = [west + 0.45 + (east - west - 0.9) * i / 5 for i in range(6)]
        ys = [south + 0.45 + (north - south - 0.9) * i / 6 for i in range(7)]
        for x, y in ((x, y) for x in xs for y in ys if x in (xs[0], xs[-1]) or y in (ys[0], ys[-1])):
            base = [(0.4, floor), (0.41, floor + 0.1), (0.33, floor + 0.16), (0.36, floor + 0.23), (0.3, floor + 0.3)]
            columns.turned(
                x,
                y,
                [
                    *base,
                    (0.295, floor + 1.6),
                    (0.245, top - 0.5),
                    (0.28, top - 0.46),
                    (0.26, top - 0.4),
                    (0.38, top - 0.14),
                ],
            )
            columns.moulding((x, y, x, y), [(0, top - 0.14), (0.4, top - 0.14), (0.4, top)], cap=False)
        cella = corners((west + 1.6, south + 3.0, east - 1.6, north - 1.5), floor)
        for side, (start, end) in enumerate(pairwise([*cella, cella[0]])):
            walls.wall(
                start, end, top, [((end[0] - start[0]) / 2, 1.7, 0.0, 3.4)] if side == 0 else [], 0.4, self.shade
            )
        entablature = [
            (-3, top),
            (-0.12, top),
            (-0.12, top + 0.36),
            (-0.05, top + 0.4),
            (-0.12, top + 0.46),
            (-0.12, top + 0.8),
            (0.24, top + 0.95),
            (0.24, top + 1.05),
        ]
        walls.moulding(rect, entablature)
        self.roof(rect, top + 1.05, False, walls)
        podium.place(self.scene, "Podium")
        walls.place(self.scene, "Temple Walls")
        columns.place(self.scene, "Columns", smooth=True)

    def monument(self, x: float, y: float, foot: float) -> None:
        base, shaft = Solid(), Solid()
        for step, reach in enumerate((1.7, 1.35)):
            base.box(grown((x, y, x, y), reach), foot + 0.2 * step, foot + 0.2 * step + 0.2)
        base.moulding(
            (x, y, x, y),
            [(0.75, foot + 0.4), (0.6, foot + 0.65), (0.6, foot + 1.5), (0.75, foot + 1.65), (0.75, foot + 1.75)],
        )
        shaft.moulding((x, y, x, y), [(0.42, foot + 1.75), (0.26, foot + 6.0), (0.0, foot + 6.5)])
        base.place(self.scene, "Monument Wall")
        shaft.place(self.scene, "Obelisk Pillar")


def _gable(walls: Solid, left: Point, right: Point, apex: Point, middle: tuple[float, float]) -> None:
    """A raking cornice around a recessed triangle."""
    reach = abs(middle[0] - apex[0]) + abs(middle[1] - apex[1])
    inward = ((middle[0] - apex[0]) / reach * 0.4, (middle[1] - apex[1]) / reach * 0.4)
    outer = [left, right, apex]
    centre = (apex[0], apex[1], left[2] + (apex[2] - left[2]) * 0.25)
    inner = [
        (centre[0] + (x - centre[0]) * 0.82, centre[1] + (y - centre[1]) * 0.82, centre[2] + (z - centre[2]) * 0.82)
        for x, y, z in outer
    ]
    walls.loft([outer, inner, [(x + inward[0], y + inward[1], z) for x, y, z in inner]])


def _ridge_tiles(solid: Solid, start: Point, end: Point) -> None:
    run = ((end[0] - start[0]) ** 2 + (end[1] - start[1]) ** 2) ** 0.5
    if run < 0.1:
        return
    dx, dy = (end[0] - start[0]) / run, (end[1] - start[1]) / run
    section = ((0.15, -0.06), (0.1, 0.09), (-0.1, 0.09), (-0.15, -0.06))
    rings = [[(x - dy * aside, y + dx * aside, z + up) for aside, up in section] for x, y, z in (start, end)]
    solid.loft(rings)
    solid.face(rings[0][::-1])


def _cypress(solid: Solid, x: float, y: float, foot: float, height: float, dice: Random) -> None:
    """A dark core under many small sprays that point upward."""

    def girth(share: float) -> float:
        return height * 0.125 * min(share * 5 + 0.25, 1.0) * (1 - share**2.2) ** 0.8

    solid.turned(x, y, [(girth(i / 8) * 0.7, foot + height * i / 8) for i in range(9)], sides=7)
    for _ in range(1500):
        share, angle = dice.uniform(0.03, 0.98), dice.uniform(0, tau)
        radius = girth(share) * (dice.uniform(0.65, 1.0) + 0.13 * sin(angle * 3 + share * 17 + x))
        z, twist, lift = foot + height * share, dice.uniform(-0.9, 0.9), dice.uniform(0.16, 0.36)
        px, py, wx, wy = (
            x + radius * cos(angle),
            y + radius * sin(angle),
            -sin(angle + twist) * 0.06,
            cos(angle + twist) * 0.06,
        )
        solid.face(
            [(px - wx, py - wy, z), (px + wx, py + wy, z), (px + cos(angle) * 0.05, py + sin(angle) * 0.05, z + lift)]
        )


def build(scene: Any, **overrides: Any) -> Report:
    town = Town(scene)
    for rect, foot, top in TERRACES:
        town.terrace(rect, foot, top)
    town.parapet((-15, -15, 17, -14.6), (-15, -14.6, -14.6, 17), foot=LOW)
    town.parapet((-7, -6, -4.45, -5.6), (-0.55, -6, 16.5, -5.6), (-7, -5.6, -6.6, 16.5), foot=MIDDLE)
    town.parapet((2, 2.5, 6.55, 2.9), (11.45, 2.5, 16, 2.9), (2, 2.9, 2.4, 16), foot=HIGH)
    town.stairs(-4.0, -1.0, -6.1, LOW, MIDDLE)
    town.stairs(7.0, 11.0, 2.4, MIDDLE, HIGH)
    for house in HOUSES:
        town.house(*house)
    town.temple((5.2, 5.8, 12.8, 15.2), HIGH)
    town.monument(-9.6, -10.2, LOW)
    town.shade.place(scene, "Openings", paint("Interior", (0.025, 0.016, 0.01)))
    trees, dice = Solid(), Random(1)
    for tree in CYPRESSES:
        _cypress(trees, *tree, dice)
    trees.place(scene, "Cypresses", paint("Foliage", (0.05, 0.075, 0.022)))
    return apply_look(LOOK, scene, **overrides)
