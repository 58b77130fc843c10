"""Directions as artists give them: a bearing clockwise from north (+Y), and a height above the horizon."""

from math import cos, radians, sin

import bpy  # noqa: F401  It supplies mathutils.
from mathutils import Vector


def direction(azimuth: float, elevation: float) -> Vector:
    """The unit vector toward a compass bearing and a height, both in degrees."""
    level = cos(radians(elevation))
    return Vector((sin(radians(azimuth)) * level, cos(radians(azimuth)) * level, sin(radians(elevation))))


ISOMETRIC_BEARING, ISOMETRIC_ELEVATION = 225.0, 35.264
