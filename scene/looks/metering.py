"""Turns the sun so that it models what the camera sees, and measures that light without a render."""

from collections.abc import Mapping
from math import atan2, cos, degrees, log2, pi, radians, sin
from typing import cast

import numpy as np
from bpy.types import Camera, PointLight, Scene
from mathutils import Vector

from ..compass import direction
from ..lighting.almanac import Sun
from ..meshes import Array
from ..roles.names import INTERIOR
from ..roles.shapes.space import Hit
from ..roles.shapes.survey import Survey

FAVOURITE = 135.0  # The sun stays in the south-east unless another bearing is clearly better.
ALBEDO = 0.3
OPEN_AIR = 0.62  # The share of the light on open ground that the surfaces of a well-lit view have, on average.
INDOORS = 0.65  # The mean light in a room that needs no more exposure, in W/m².
_AROUND = [Vector(way).normalized() for way in np.random.RandomState(1).normal(size=(8, 3)).tolist()]


def seen(scene: Scene, survey: Survey, matrix: Array) -> list[Hit]:
    """Points on what the camera sees, with normals that face it."""
    if not (survey.parts and isinstance(lens := scene.camera.data, Camera)):
        return []
    top_right, _, low_left, _ = map(np.array, lens.view_frame(scene=scene))
    steps = (np.indices((22, 12)).reshape(2, -1).T + 0.5) / (22, 12)
    points = low_left + np.pad(steps, ((0, 0), (0, 1))) * (top_right - low_left)
    starts, ways = (points * (1, 1, 0), points * 0 + (0, 0, -1)) if lens.type == "ORTHO" else (points * 0, points)
    starts, ways = (starts @ matrix[:3, :3].T + matrix[:3, 3]) / survey.metre, ways @ matrix[:3, :3].T
    hits = ((survey.space.cast(start, way), way) for start, way in zip(starts.tolist(), ways.tolist(), strict=True))
    return [hit._replace(normal=hit.normal * (-1 if hit.normal.dot(way) > 0 else 1)) for hit, way in hits if hit]


def _light_from(survey: Survey, hit: Hit, way: Vector) -> float:
    facing = hit.normal.dot(way)
    return facing if facing > 0 and not survey.space.cast(hit.point + hit.normal * 0.02, way) else 0.0


def best_north(survey: Survey, hits: list[Hit], matrix: Array, sun: Sun) -> float:
    """Where the compass's north must lie for a light from the side that reaches about two thirds of the view."""
    ahead, weights = (
        degrees(atan2(-matrix[0, 2], -matrix[1, 2])),
        [1.0 if abs(hit.normal.z) > 0.7 else 2.0 for hit in hits],
    )

    def score(azimuth: float) -> float:
        way, turn = direction(azimuth, degrees(sun.elevation)), radians(azimuth - ahead)
        lit = np.average([min(_light_from(survey, hit, way) * 3, 1) for hit in hits], weights=weights)
        if survey.room:
            return float(lit)
        return float(
            min(lit, 0.6)
            - max(lit - 0.75, 0)
            + 0.22 * abs(sin(turn))
            - 0.04 * cos(turn)
            + 0.03 * (azimuth == FAVOURITE)
        )

    has_sides = hits and abs(matrix[2, 2]) < 0.9 * np.linalg.norm(matrix[:3, 2])  # A view from above has none.
    azimuth = max(np.arange(0.0, 360.0, 15.0).tolist(), key=score) if has_sides and sun.elevation > 0 else FAVOURITE
    return round((azimuth - degrees(sun.bearing) + 180) % 360 - 180, 1)


def _daylight(survey: Survey, hit: Hit, sun: Sun, north: float) -> float:
    way = direction(degrees(sun.bearing) + north, degrees(sun.elevation))
    rays = ((hit.normal + each).normalized() for each in _AROUND)
    open_sky = np.mean([ray.z > 0 and _light_from(survey, hit, ray) > 0 for ray in rays])
    return sun.strength * _light_from(survey, hit, way) + sun.sky * float(open_sky)


def stops(survey: Survey, hits: list[Hit], day: tuple[Sun, float] | None, lamps: float, openings: float) -> float:
    """How much more exposure the view needs. A room has `lamps` watts in it, and `openings` m² of windows and doors."""
    if survey.room:
        shell = survey.of_kind(INTERIOR)
        corners = np.concatenate([survey.soup.corners[survey.rows(each)] for each in shell or survey.parts])
        x, y, z = np.ptp(corners.reshape(-1, 3), axis=0).tolist()
        daylight = openings * (day[0].sky * 0.5 + day[0].strength * 0.2) if day else 0.0
        light = (lamps / pi + daylight) / (2 * (x * y + y * z + z * x) * (1 - ALBEDO))
        return float(np.clip(log2(INDOORS / (light + 1e-9)), -2.0, 6.0))
    if not (hits and day):
        return 0.0
    sun = day[0]
    full, direct = (
        sun.strength * max(sin(sun.elevation), 0.3) + sun.sky,
        np.mean([_daylight(survey, hit, *day) for hit in hits]),
    )
    return float(np.clip(log2(OPEN_AIR * full / (direct * (1 + ALBEDO) + full * 0.02)), -0.5, 2.5))


def _escaping(survey: Survey, place: Vector) -> float:
    """The share of a light that reaches the room. Most of a fire's falls on its own hearth."""
    start = place + Vector((0, 0, 0.2))
    return max(
        float(np.mean([not survey.space.cast(start, way * sign, 0.9) for way in _AROUND for sign in (1, -1)])), 0.35
    )


def lamps_in(scene: Scene, survey: Survey, powers: Mapping[tuple[float, ...], float]) -> float:
    """The watts under the room's ceiling: of the scene's lights, and of effects, whose `powers` go by place."""
    lights = ((ob, cast("PointLight", ob.data)) for ob in scene.objects if ob.type == "LIGHT" and not ob.hide_render)
    lamps = ((ob.matrix_world.translation, e.energy * 2**e.exposure) for ob, e in lights if e.type != "SUN")
    every = [*powers.items(), *lamps]
    places = ((Vector(place) / survey.metre, power) for place, power in every)
    inside = (power * _escaping(survey, place) for place, power in places if survey.space.cast(place, (0, 0, 1)))
    return max(sum(inside), 0.0) / survey.metre**2
