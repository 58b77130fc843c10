"""Finds which way a house, a sign or a fireplace faces, and where to stand something before it."""

from math import atan2, cos, degrees, sin
from random import Random
from typing import NamedTuple, cast

import numpy as np
from bpy.types import Mesh, Object

from ..meshes import Array, unit
from ..roles import names
from ..roles.shapes.parts import Part
from ..roles.shapes.space import Space
from ..roles.shapes.structures import HOUSES, is_flush
from .understanding import Reading

STEP = 4.0  # Metres between the places that are tried along a wall.


class Spot(NamedTuple):
    """A point on a side of a part, and the way out from there."""

    point: Array
    way: Array


def front_of(house: Part, reading: Reading, paths: Object | None) -> float | None:
    """Toward the nearest path or street, in degrees."""
    space, found = reading.survey.space, list[tuple[float, float]]()
    ends = np.array([vertex.co for vertex in cast("Mesh", paths.data).vertices]) if paths else np.empty((0, 3))
    for side in range(4):
        turn, half = house.heading + side * np.pi / 2, (house.length, house.width)[side % 2] / 2
        for reach in (1.5, 4.0, 8.0):
            x, y = house.x + cos(turn) * (half + reach), house.y + sin(turn) * (half + reach)
            hit = space.cast((x, y, house.top + 30), (0, 0, -1))
            if hit and hit.part.kind in (names.FACADE, names.TOWER, names.ROOF):
                break
            if (hit and hit.part.kind == names.ROAD) or (len(ends) and np.hypot(*(ends[:, :2] - (x, y)).T).min() < 1.2):
                found.append((reach, degrees(atan2(sin(turn), cos(turn)))))
    return min(found)[1] if found else None


def hanging(sign: Part, turn: Array) -> dict[str, object]:
    """A sign that lies against a wall faces away from that, and any other has two faces."""
    found: dict[str, object] = {"upright": sign.height > 1.3 * sign.length, "backing": "blade"}
    if house := next((each for each in sign.near if each.kind in HOUSES and is_flush(sign, each)), None):
        normal = np.array((-sin(sign.heading), cos(sign.heading), 0.0))
        liking = normal @ (unit(turn[:, 0]) - 2 * unit(turn[:, 1]))
        is_inward = liking * (normal[:2] @ (sign.x - house.x, sign.y - house.y)) < 0
        found |= {"backing": "cabinet", "flip": bool(is_inward)}
    return found


def _spots(part: Part, height: float) -> list[tuple[Spot, float]]:
    """Each with the length of its side."""
    found = list[tuple[Spot, float]]()
    for side in range(4):
        way = np.array((cos(turn := part.heading + side * np.pi / 2), sin(turn), 0.0))
        depth, length = (part.length, part.width)[:: 1 - side % 2 * 2]
        count, middle = min(max(int(length / STEP), 1), 16), (part.x, part.y, height) + way * depth / 2
        offsets = (np.arange(count) + 0.5) / count * length - length / 2
        found += ((Spot(middle + np.cross(way, (0, 0, offset)), way), length) for offset in offsets.tolist())
    return found


def spot_before(part: Part, height: float, space: Space, eye: Array, ahead: Array, seed: int) -> Spot | None:
    """On a small thing, the middle of its open side. On a house, a place that the camera sees, if it has one."""
    dice = Random(seed)

    def score(spot: Spot, length: float) -> float:
        hit = space.cast(spot.point + spot.way * 0.05, spot.way, 30.0)
        room = hit.distance if hit else 30.0
        if part.length < 2 * STEP:
            return room * length**2  # A fireplace opens to the room, and not along its wall.
        gap = float(np.linalg.norm(sight := spot.point + spot.way * 0.5 - eye))
        is_seen = room > 2 and sight @ ahead > 0.86 * gap and not space.cast(eye, sight / gap, gap)
        return is_seen * (1 + dice.random()) / (abs(gap - 20) + 20)

    best, spot = max(((score(*each), each[0]) for each in _spots(part, height)), key=lambda each: each[0])
    return spot if best else None
