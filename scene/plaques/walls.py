"""Finds the upright faces of a wall or a terrace, and says what is in front of them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import bpy
import numpy as np
from mathutils.bvhtree import BVHTree

from ...core.errors import ScaenaError
from ..meshes import Array, read, unit
from .settings import SIDES

BATTER = 0.26  # The most that a wall may lean, as its normal's z: 15°.
ROUGHNESS = 0.03  # Metres. What lies this near to a plane is part of it.
MOST_FACES = 12  # So many faces are tried on each side.
SOLIDS = ("MESH", "CURVE", "SURFACE", "FONT")


class Face(NamedTuple):
    """A flat stretch of wall. `axes` are a plaque's there, as rows: along it, into it, and up it."""

    axes: Array
    low: Array
    high: Array
    area: float


def triangles_of(ob: Any, matrix: Any) -> Array:
    """An evaluated object's triangles in the world, (count, 3, 3), anticlockwise even if it is mirrored."""
    mesh, matrix = ob.to_mesh(), np.array(matrix)
    if mesh is None:
        return np.empty((0, 3, 3))
    points = read(mesh.vertices, "co", 3) @ matrix[:3, :3].T + matrix[:3, 3]
    triangles = points[read(mesh.loop_triangles, "vertices", 3, np.int32)]
    ob.to_mesh_clear()
    return triangles[:, ::-1] if np.linalg.det(matrix[:3, :3]) < 0 else triangles


def box_of(ob: Any, matrix: Any, axes: Array) -> Array:
    """An object's least and greatest coordinates along `axes`."""
    matrix = np.array(matrix)
    corners = (np.array(ob.bound_box) @ matrix[:3, :3].T + matrix[:3, 3]) @ axes.T
    return np.array([corners.min(axis=0), corners.max(axis=0)])


def tree_of(triangles: Array) -> Any:
    return BVHTree.FromPolygons(
        triangles.reshape(-1, 3).tolist(), np.arange(triangles.size // 3).reshape(-1, 3).tolist()
    )


def _toward(scene: bpy.types.Scene, facing: str, centre: Array) -> Array:
    if facing == "front" and (camera := scene.camera):
        matrix = np.array(camera.matrix_world)
        view = matrix[:3, 2] if getattr(camera.data, "type", "") == "ORTHO" else matrix[:3, 3] - centre
        if np.linalg.norm(level := unit(view)[:2]) > 0.05:
            return np.array([*unit(level), 0.0])
    return np.array([*SIDES.get(facing, SIDES["south"]), 0.0])


def _planes(triangles: Array, areas: Array, axes: Array) -> Iterator[Face]:
    local = triangles @ axes.T
    depth = local[:, :, 1].mean(axis=1)
    order = np.argsort(depth)
    for part in np.split(order, np.flatnonzero(np.diff(depth[order]) > ROUGHNESS) + 1):
        low, high = local[part].min(axis=(0, 1)), local[part].max(axis=(0, 1))
        low[1] = high[1] = np.average(depth[part], weights=areas[part])
        yield Face(axes, low, high, float(areas[part].sum()))


def front_faces(
    scene: bpy.types.Scene, name: str, triangles: Array, facing: str, preferred: Array | None = None
) -> list[Face]:
    """The faces on the side that shows the most wall to the front, or to a `preferred` direction, the largest first."""
    weighted = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0]) / 2
    normals, areas = unit(weighted), np.linalg.norm(weighted, axis=1)
    upright = (np.abs(normals[:, 2]) < BATTER) & (areas > 0)
    if not upright.any():
        raise ScaenaError(f"{name!r} has no upright face to take a plaque")
    toward = _toward(scene, facing, triangles.mean(axis=(0, 1))) if preferred is None else preferred
    if (normals[upright] @ toward).max() < -0.99:  # A wall that is one sheet has no back to speak of.
        normals, weighted = -normals, -weighted
    # The front of a wall that is seen end on is still its long side.
    lenient = facing == "front" and preferred is None
    shown = areas * upright * np.maximum(normals @ toward + (0.15 if lenient else -0.7), 0.0)
    if not shown.any():
        raise ScaenaError(f"{name!r} has no upright face toward the {facing}")
    heading = np.rint(np.degrees(np.arctan2(normals[:, 1], normals[:, 0])) / 5).astype(int) % 72
    scores = np.bincount(heading, shown)
    faces: list[Face] = []
    # An isometric view has two fronts.
    for side in np.argsort(-scores.round(6), kind="stable")[: (scores > 0.6 * scores.max()).sum()]:
        normal = normals[np.argmax(areas * upright * (heading == side))]
        if all(face.axes[1] @ normal > -0.95 for face in faces):
            faces += _faces_toward(normal, triangles[upright], weighted[upright])
    return faces


def _faces_toward(normal: Array, triangles: Array, weighted: Array) -> list[Face]:
    """`weighted` holds each triangle's normal times its area."""
    normals, areas = unit(weighted), np.linalg.norm(weighted, axis=1)
    for slack in (0.985, 0.95):  # A rough wall's direction is the mean of its triangles', and a flat one's is exact.
        alike, exact = normals @ normal > slack, normals @ normal > 0.99999
        normal = unit(weighted[exact if areas[exact].sum() > 0.3 * areas[alike].sum() else alike].sum(axis=0))
    along = unit(np.cross((0, 0, 1), normal))
    axes, alike = np.array([along, -normal, np.cross(normal, along)]), normals @ normal > 0.95
    return sorted(_planes(triangles[alike], areas[alike], axes), key=lambda face: -face.area)[:MOST_FACES]
