"""Finds the room that a scene is, if it is one."""

from collections.abc import Sequence
from math import cos, sin, tau
from typing import NamedTuple

import numpy as np

from ...meshes import Array
from ..names import GROUND, INTERIOR, WALL
from .parts import Part
from .soup import Soup
from .space import DOWN, UP, Space

HIGHEST, WIDEST = 25.0, 60.0  # Metres to a ceiling, and to a wall.
_AROUND = [(cos(turn * tau / 16 + 0.1), sin(turn * tau / 16 + 0.1), 0.0) for turn in range(16)]


class Room(NamedTuple):
    eye: tuple[float, float, float]  # A place in it.
    floor: float


def _is_shell(part: Part) -> bool:
    """A wall, a floor, a ceiling, or a box that is all of those."""
    is_flight = part.levels > 7 and part.width < 2.5 and part.fullness < 0.7
    return sorted((part.length, part.width, part.height))[1] > 1.9 and part.length > 2.8 and not is_flight


def _room_at(space: Space, eye: tuple[float, float, float], is_camera: bool) -> Room | None:
    floor, ceiling = space.cast(eye, DOWN, HIGHEST), space.cast(eye, UP, HIGHEST)
    walls = [(hit, way) for way in _AROUND if (hit := space.cast(eye, way, WIDEST))]
    is_in_solid = sum(hit.normal.dot(way) > 0 for hit, way in walls) > len(walls) / 2
    # An archway or an alley has a ceiling and walls too, but little room between them.
    if not (floor and ceiling) or len(walls) < 12 or np.mean([hit.distance for hit, _ in walls]) < 1.5:
        return None
    roofed = sum(bool(space.cast(hit.point.lerp(eye, 0.3), UP, HIGHEST)) for hit, _ in walls)
    return Room(eye, floor.point.z) if roofed > 0.75 * len(walls) and (is_camera or not is_in_solid) else None


def _probes(parts: Sequence[Part]) -> list[tuple[float, float, float]]:
    """At eye level in a shell that holds most of the scene, or over a floor that does."""
    things = [each for each in parts if not _is_shell(each)]
    holders = sorted(filter(_is_shell, parts), key=lambda each: -each.area)[:4]
    holders = [
        each for each in holders if sum(map(each.covers, things)) > 0.6 * len(things) and each.length < WIDEST * 1.5
    ]
    return [
        (each.x + 0.31, each.y - 0.43, (each.top if each.height < 1.5 else each.foot + 0.3) + 1.5) for each in holders
    ]


def find_room(soup: Soup, parts: Sequence[Part], camera: Array | None) -> Room | None:
    """Around the camera, or without one around most things. It marks the room's shell, and what is in it."""
    eyes = _probes(parts) if camera is None else [tuple(camera.tolist())]
    shells = list(filter(_is_shell, parts))
    overhead = [each for each in shells for x, y, z in eyes if each.top > z and _holds(each, x, y)]
    if not overhead:
        return None
    x, y, _ = eyes[0]
    space = Space(
        soup, parts, (each for each in shells if max(abs(each.x - x), abs(each.y - y)) < WIDEST + each.length)
    )
    if not (room := next(filter(None, (_room_at(space, eye, camera is not None) for eye in eyes)), None)):
        return None
    for part in parts:
        part.is_indoors = not _is_shell(part) and bool(space.cast((part.x, part.y, part.top - 0.02), UP, HIGHEST))
    _mark_shell(space, room, shells)
    return room


def _holds(part: Part, x: float, y: float) -> bool:
    along, across = part.local(x, y)
    return abs(along) < part.length / 2 and abs(across) < part.width / 2


def _mark_shell(space: Space, room: Room, shells: Sequence[Part]) -> None:
    """What is seen all round, and what is joined to that, is the shell, unless it is as small as furniture."""
    ways = np.random.RandomState(0).normal(size=(200, 3)).tolist()
    seen = {hit.part for way in ways if (hit := space.cast(room.eye, way, WIDEST))}
    cover = max((each.area for each in seen if each.top > room.eye[2]), default=0.0)
    for part in shells:
        is_roofed = bool(space.cast((part.x, part.y, part.top + 0.05), UP, HIGHEST))
        is_wall = part.height > 2.2 and part.thickness < 0.3 * part.length and part.level + part.sloped < 0.3
        is_lid = part.area > 0.4 * cover and part.area < 4 * cover
        is_partition = is_wall and (part in seen or any(each in seen for each in part.near))
        if (part in seen and is_lid) or is_partition:
            part.kind = INTERIOR if part.kind in (None, WALL) else part.kind
        elif part in seen and part.kind is None and part.top < room.floor + 0.05 and is_roofed:
            part.kind = INTERIOR if part.area < 4 * cover else GROUND
        part.is_indoors = is_roofed or part.kind == INTERIOR
