"""Finds the windows and doors of a room, and tells Cycles to look for daylight through them."""

from math import pi
from typing import NamedTuple, cast

import bpy
import numpy as np
from bpy.types import AreaLight, Object
from mathutils import Matrix, Vector

from ..meshes import Array, unit
from ..roles.names import INTERIOR
from ..roles.shapes.survey import Survey

RAYS = 6000


class Opening(NamedTuple):
    """The rectangle around all the holes in one side of a room, and their own area."""

    middle: Array
    inward: Array
    across: Array
    size: Array
    area: float


def openings(survey: Survey) -> list[Opening]:
    if not (survey.room and (shell := survey.of_kind(INTERIOR))):
        return []
    axes, eye = (
        np.array(Matrix.Rotation(max(shell, key=lambda each: each.area).heading, 3, "Z")),
        np.array(survey.room.eye),
    )
    corners = np.concatenate([survey.soup.corners[survey.rows(each)] for each in shell]).reshape(-1, 3) @ axes
    low, high = corners.min(axis=0), corners.max(axis=0)
    # From the middle, no opening is seen edge on.
    middle = np.append((low + high)[:2] / 2, eye[2]) @ axes.T
    eye = eye if survey.space.room(middle, 0.3) < 0.3 or not survey.space.cast(middle, (0, 0, 1)) else middle
    ways = unit(np.random.RandomState(0).normal(size=(RAYS, 3)))
    hits = (survey.space.cast(eye, way, float(np.linalg.norm(high - low))) for way in ways.tolist())
    ways, start = ways[[not (hit and hit.part.is_indoors) for hit in hits]] @ axes, eye @ axes
    reaches = (np.where(ways > 0, high, low) - start) / ways
    sides, reach, found = reaches.argmin(axis=1), reaches.min(axis=1), list[Opening]()
    for axis, sign in ((0, 1), (0, -1), (1, 1), (1, -1), (2, 1)):
        if (is_out := (sides == axis) & (ways[:, axis] * sign > 0)).sum() > 2:
            points, plane = start + ways[is_out] * reach[is_out, None], [each for each in range(3) if each != axis]
            area = float((reach[is_out] ** 2 / abs(ways[is_out, axis])).sum()) * 4 * pi / RAYS
            middle, size = (points.min(axis=0) + points.max(axis=0)) / 2, np.ptp(points, axis=0)[plane] + 0.4
            found.append(Opening(middle @ axes.T, -sign * axes[:, axis], axes[:, plane[0]], size, area))
    return found


def new_portal(opening: Opening, metre: float) -> Object:
    """It gives no light of its own, so EEVEE is not changed by it."""
    light = cast("AreaLight", bpy.data.lights.new("Scaena Window", "AREA"))
    light.energy, light.shape, light.cycles.is_portal = 0.0, "RECTANGLE", True  # pyright: ignore[reportAttributeAccessIssue]
    light.size, light.size_y = (opening.size * metre).tolist()
    ob, back = bpy.data.objects.new(light.name, light), -opening.inward
    ob.location = Vector((opening.middle * metre).tolist())
    ob.rotation_euler = Matrix(
        np.stack([opening.across, np.cross(back, opening.across), back], axis=1).tolist()
    ).to_euler()
    return ob
