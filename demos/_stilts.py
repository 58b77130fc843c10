"""What is built in a swamp: a boardwalk, and a shack on stilts."""

from collections.abc import Sequence
from itertools import pairwise, product
from math import cos, sin, tau
from random import Random
from typing import Any

import numpy as np
from mathutils import Vector

from ._lumber import Yard
from ._shaping import Row, between, rounded, sagging, tube, wire

type Opening = tuple[float, float, float, float]  # Left, right, sill and head.

DECK, FLOOR, EAVES, RIDGE = 0.45, 1.2, 3.75, 5.45
HALF, DEPTH, PORCH = 2.3, 4.2, 1.6
WOODS = ("planks", "planks", "pale planks", "dark planks")


def _rope(kit: Yard, start: Any, end: Any, sag: float) -> None:
    """Two twisted strands near the camera, and one far from it."""
    if start[1] > 12:
        return wire(kit["rope"], start, end, sag, 0.013)
    line = sagging(start, end, sag, 120)
    for lay in (-0.007, 0.007):
        tube(kit["rope"], [(x + lay * cos(i), y, z + lay * sin(i)) for i, (x, y, z) in enumerate(line)], 0.008, 5)


def boardwalk(kit: Yard, route: Sequence[Row], dice: Random, width: float = 1.35) -> None:
    """Loose planks over stringers, on piles that carry a rope."""
    line = np.array(rounded(route, 3))
    along = np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(line, axis=0), axis=1))])

    def at(distance: float, aside: float, lift: float = 0.0) -> Any:
        here, ahead = (Vector([np.interp(distance + d, along, line[:, i]) for i in (0, 1)]) for d in (-0.2, 0.2))
        x, y = (here + ahead) / 2 - (ahead - here).normalized().orthogonal() * aside
        return x, y, DECK + lift + 0.05 * sin(distance * 0.9) + aside * 0.06 * sin(distance * 0.55 + 1)

    done = 0.0
    while done < along[-1] - 0.2:
        broad = dice.uniform(0.13, 0.24)
        if dice.random() > 0.035:
            ends = [
                at(
                    done + broad / 2 + dice.gauss(0, 0.012),
                    side * (width / 2 + dice.gauss(0, 0.05)),
                    dice.gauss(0, 0.007),
                )
                for side in (-1, 1)
            ]
            kit[dice.choice(("deck", "deck", "worn deck", "sodden deck"))].board(
                *ends, broad, (dice.gauss(0, 0.03), dice.gauss(0, 0.03), 1), 0.045
            )
            for part, aside in product((0.11, 0.89), (-0.035, 0.035)) if done < 9 else ():
                x, y, z = between(ends[0], ends[1], part + dice.gauss(0, 0.008))
                kit["rubber"].turned(x, y + aside, [(0.009, z), (0.009, z + 0.031)], 6)
        done += broad + dice.uniform(0.015, 0.04)
    for _ in range(420):  # Fallen leaves, which feet have pushed to the edges.
        x, y, z = at(dice.uniform(1, 12), dice.choice((-1, 1)) * dice.random() ** 0.35 * width * 0.46, 0.034)
        with kit.at((x, y, z), dice.uniform(0, 360), dice.uniform(0.02, 0.045)):
            kit["litter"].face([(-1, 0, 0), (0, -0.4, 0.2), (1, 0, dice.uniform(0, 0.5)), (0, 0.4, 0.1)])
    bents = np.linspace(0.2, along[-1] - 0.2, round(along[-1] / 1.9) + 1).tolist()
    for side in (-1, 1):
        tops = []
        for distance in bents:
            x, y, z = at(distance, side * (width / 2 + 0.05))
            rise = dice.uniform(0.75, 1.0) if side < 0 else dice.uniform(0.12, 0.5)
            top = (x + dice.gauss(0, 0.06), y + dice.gauss(0, 0.06), z + rise)
            kit["poles"].pole((x, y, -0.2), top, dice.uniform(0.06, 0.085))
            tops.append(knot := between(top, (x, y, -0.2), 0.1))
            coil = [
                (knot[0] + 0.066 * cos(i * 0.8), knot[1] + 0.066 * sin(i * 0.8), knot[2] - i * 0.003) for i in range(26)
            ]
            if y < 16:
                tube(kit["rope"], coil, 0.012, 4)
        for near, far in pairwise(bents):
            kit["dark planks"].board(
                at(near, side * width * 0.4, -0.1), at(far, side * width * 0.4, -0.1), 0.07, thickness=0.15
            )
        for start, end in pairwise(tops if side < 0 else ()):
            _rope(kit, start, end, dice.uniform(0.12, 0.3))


def corrugated(kit: Yard, key: str, corner: Row, across: Row, down: Row, dice: Random) -> None:
    """A row of overlapping sheets, none cut to the same length."""
    start, side, run = Vector(corner), Vector(across), Vector(down)
    out: Any = side.cross(run)
    out.normalize()
    sheets = max(round(side.length / 0.7), 1)
    for sheet in range(sheets):
        length, lift, slip = dice.uniform(0.93, 1.07), dice.uniform(0, 0.05), dice.gauss(0, 0.03)
        rows = [
            [
                start + side * ((sheet + i / 34 + slip * part) / sheets) + run * (part * length)
                + out * (0.017 * sin(i * tau / 6) + lift * part**2 * (1 + i / 25) + i * 0.0008)
                for i in range(37)
            ]
            for part in (0, 0.6, 1)
        ]  # fmt: skip
        kit[dice.choice((key, key, "rust"))].sheet(rows)


def _wall(kit: Yard, length: float, openings: Sequence[Opening], dice: Random, gable: bool = False) -> None:
    """Clapboards from the origin along X, facing -Y, with framed openings and upright boards in the gable."""
    for z in np.arange(FLOOR + 0.08, EAVES, 0.175).tolist():
        stops = [0.0, *(x for left, right, sill, head in openings if sill < z < head for x in (left, right)), length]
        for left, right in zip(stops[::2], stops[1::2], strict=True):
            joints = [left, dice.uniform(left + 0.6, right - 0.6), right] if right - left > 2 else [left, right]
            for a, b in pairwise(joints):
                ends = [(x, 0, z + dice.gauss(0, 0.008)) for x in (a, b - 0.01)]
                kit[dice.choice(("painted", "painted", *WOODS))].board(*ends, 0.2, (0, -1, 0.2), 0.025)
    for x in np.arange(0.1, length if gable else 0, 0.2).tolist():
        top = RIDGE - (RIDGE - EAVES) * abs(x / length * 2 - 1)
        kit[dice.choice(WOODS)].board((x, -0.04, EAVES - dice.uniform(0.1, 0.22)), (x, -0.04, top), 0.195, (0, -1, 0))
    trim, front = kit["pale planks"], (0, -1, 0)
    for x in (0.03, length - 0.03):
        trim.board((x, -0.04, FLOOR - 0.1), (x, -0.04, EAVES), 0.14, front)
    for left, right, sill, head in openings:
        for x in (left, right):
            trim.board((x, -0.02, sill), (x, -0.02, head), 0.1, front, 0.11)
        trim.board((left - 0.13, -0.03, head), (right + 0.13, -0.03, head + 0.02), 0.16, front, 0.12)
        if sill > FLOOR:
            _window(kit, (left, right, sill, head), dice)


def _window(kit: Yard, opening: Opening, dice: Random) -> None:
    left, right, sill, head = opening
    front = (0, -1, 0)
    kit["pale planks"].board((left - 0.12, -0.06, sill), (right + 0.12, -0.06, sill), 0.13, front, 0.2)
    for part in (1 / 3, 2 / 3):
        x = left + (right - left) * part
        kit["dark planks"].board((x, 0, sill), (x, 0, head), 0.035, front)
    kit["dark planks"].board((left, 0, (sill + head) / 2), (right, 0, (sill + head) / 2), 0.045, front)
    for x, way in ((left, 1), (right, -1)):
        drawn = ((head, 0.42), (head - 0.35, 0.3), (sill + 0.3, 0.14), (sill, 0.18))
        kit["cloth"].sheet(
            [[(x + way * reach * i / 9, 0.1 + i % 2 * 0.04, z) for i in range(10)] for z, reach in drawn]
        )
    for i in range(3):  # One shutter is left, and hangs by a hinge.
        x = right + 0.14 + i * 0.14
        kit["painted"].board((x + 0.1, -0.1, sill - 0.08 + i * 0.015), (x, -0.09, head - 0.1 + i * 0.015), 0.135, front)
    for part in (0.4, 0.52, 0.74):
        tall = dice.uniform(0.2, 0.34)
        profile = ((0.045, 0), (0.045, 0.6), (0.016, 0.75), (0.016, 1))
        kit["rubber"].turned(left + (right - left) * part, 0.07, [(r, sill + 0.05 + h * tall) for r, h in profile], 8)


def _platform(kit: Yard, dice: Random) -> None:
    west, east = -HALF - 0.25, HALF + 1.9
    for x in np.arange(west, east, 0.19).tolist():
        kit[dice.choice(WOODS)].board((x, -PORCH - dice.uniform(0, 0.14), FLOOR), (x, DEPTH, FLOOR), 0.18)
    posts = np.linspace(west + 0.1, east - 0.15, 5).tolist()
    for y in (0.1 - PORCH, 0.3, 2.2, DEPTH - 0.1):
        kit["dark planks"].board((west - 0.2, y, FLOOR - 0.12), (east + 0.1, y, FLOOR - 0.12), 0.2, (0, -1, 0), 0.09)
        for x in posts:
            kit["poles"].pole((x + dice.gauss(0, 0.1), y, -0.2), (x, y, FLOOR - 0.05), 0.1)
    y = 0.1 - PORCH
    for i, (a, b) in enumerate(pairwise(posts)):
        kit["planks"].board((a, y - 0.1, (0.15, 0.95)[i % 2]), (b, y - 0.1, (0.95, 0.15)[i % 2]), 0.12, (0, -1, 0))
        if i:
            kit["pale planks"].board(
                (a, y, FLOOR + 0.85), (b, y, FLOOR + dice.uniform(0.75, 0.9)), 0.08, thickness=0.06
            )
            for ends in ((0.05, 0.8), (0.8, 0.05))[: 1 + i % 2]:
                kit["planks"].board((a, y, FLOOR + ends[0]), (b, y, FLOOR + ends[1]), 0.06, (0, -1, 0))
    for x in posts:
        kit["poles"].pole((x, y, FLOOR), (x + dice.gauss(0, 0.04), y, 3.4 if x < HALF + 0.4 else FLOOR + 1.1), 0.06)
    for i in range(1, 4):
        x, z = west - i * 0.28, FLOOR - i * 0.19
        kit["pale planks"].board((x, -PORCH, z), (x, -0.4, z), 0.28, thickness=0.05)
    for y in np.arange(-PORCH - 0.1, -0.3, 0.2).tolist():  # A landing joins the steps to the boardwalk.
        kit["deck"].board((west - 1.9, y, DECK + 0.07), (west - dice.uniform(0.8, 0.9), y, DECK), 0.18)
    for y in (0.05 - PORCH, -0.45):
        kit["poles"].pole((west - 0.95, y, -0.2), (west - 1.0, y, DECK - 0.03), 0.07)
        kit["dark planks"].board((west, y, FLOOR - 0.12), (west - 1.15, y, DECK - 0.1), 0.2, (0, -1, 0))


def _roofs(kit: Yard, dice: Random) -> None:
    fall = (RIDGE - EAVES) / HALF
    for side in (-1, 1):
        for start, lift in ((0.0, 0.13), (1.35, 0.09)):
            corner = (side * start, -0.5, RIDGE + lift - start * fall)
            corrugated(kit, "tin", corner, (0, DEPTH + 0.9, 0), (side * 1.5, 0, -1.5 * fall), dice)
        for y in (-0.07, DEPTH + 0.07):
            kit["planks"].board((0, y, RIDGE - 0.03), (side * HALF, y, EAVES - 0.03), 0.24, (0, -1, 0))
        eave = (side * (HALF + 0.5), EAVES - 0.5 * fall)
        for y in np.linspace(-0.45, DEPTH + 0.3, 8).tolist():
            kit["pale planks"].board((-side * 0.2, y, RIDGE + 0.15), (eave[0], y, eave[1]), 0.15, (0, -1, 0), 0.05)
    corrugated(kit, "tin", (-HALF - 0.45, 0, 4.02), (2 * HALF + 1.0, 0, 0), (0, -PORCH - 0.3, -0.66), dice)
    kit["planks"].board((-HALF - 0.4, 0.1 - PORCH, 3.36), (HALF + 0.5, 0.1 - PORCH, 3.33), 0.14, (0, -1, 0), 0.07)
    tube(kit["rust"], rounded([(-1.2, 1.6, 4.4), (-1.25, 1.6, 5.6), (-1.45, 1.6, 5.8), (-1.5, 1.6, 6.4)], 1), 0.09, 10)
    kit["rust"].turned(-1.5, 1.6, [(0.02, 6.46), (0.22, 6.47), (0.01, 6.64)], 10)


def _loft(kit: Yard) -> None:
    """A small lit hatch in the gable."""
    kit["lit"].face([(-0.24, -0.07, 4.25), (0.24, -0.07, 4.25), (0.24, -0.07, 4.8), (-0.24, -0.07, 4.8)])
    for part, width in ((-1, 0.08), (0, 0.03), (1, 0.08)):
        kit["dark planks"].board((part * 0.26, -0.1, 4.2), (part * 0.26, -0.1, 4.85), width, (0, -1, 0))
        kit["dark planks"].board(
            (-0.33, -0.11, 4.52 + part * 0.29), (0.33, -0.11, 4.52 + part * 0.3), width, (0, -1, 0)
        )


def shack(kit: Yard, dice: Random) -> None:
    """Its gable and porch face -Y, the steps are on the west, and a lean-to of scrap is on the east."""
    _platform(kit, dice)
    door, window = (0.55, 1.45, FLOOR, 3.15), (2.3, 3.65, 2.1, 3.15)
    for corner, heading, length, openings in (
        ((-HALF, 0, 0), 0, 2 * HALF, (door, window)),
        ((HALF, 0, 0), 90, DEPTH, ()),
        ((HALF, DEPTH, 0), 180, 2 * HALF, ()),
        ((-HALF, DEPTH, 0), 270, DEPTH, ((1.5, 2.7, 2.1, 3.1),)),
    ):
        with kit.at(corner, heading):
            _wall(kit, length, openings, dice, gable=heading % 180 == 0)
    with kit.at((door[1] - HALF, 0.03, 0), 108):
        for i in range(5):
            kit["painted"].board((0.09 + i * 0.17, 0, FLOOR + 0.05), (0.09 + i * 0.17, 0, 3.1), 0.16, (0, 1, 0))
        for low, high in ((1.5, 1.5), (1.5, 2.8), (2.8, 2.8)):
            kit["planks"].board((0.03, 0.04, low), (0.82, 0.04, high), 0.1, (0, 1, 0))
    _roofs(kit, dice)
    _loft(kit)
    corrugated(kit, "tin", (HALF, 0.5, 3.05), (1.7, 0, -0.25), (0, 0, -1.75), dice)
    corrugated(kit, "tin", (HALF + 1.7, 0.5, 2.8), (0, 3, 0), (0, 0, -1.6), dice)
    corrugated(kit, "tin", (HALF, 0.15, 3.25), (0, 3.6, 0), (2.05, 0, -0.45), dice)
