"""Haze melts into what it meets by tracing rays, which a flat mesh cannot. So the gaps are measured before the bake."""

from dataclasses import replace
from typing import Any

import bpy
import numpy as np
from mathutils.bvhtree import BVHTree

from ..scene.meshes import Array, triangle_areas, unit
from . import remesh, sheets
from .charts import Atlas
from .pieces import Piece

FAR = 1e4
HORIZON = 0.01  # The sine of the steepest line of sight that still counts as meeting the ground.
POINTS = 40_000  # At most about so many rays for one material.
MOST_TRIANGLES = 200_000  # The largest of the scene's stand for it all.


def solids(pieces: list[Piece]) -> BVHTree | None:
    found = []
    for piece in (piece for piece in pieces if piece.solid):
        corners = remesh.corners_of(piece.mesh)[0]
        matrices = piece.matrices[: max(MOST_TRIANGLES // len(corners), 1)]
        found += [corners @ matrix[:3, :3].T + matrix[:3, 3] for matrix in matrices]
    if not found:
        return None
    corners = np.concatenate(found)
    corners = corners[np.argsort(-triangle_areas(corners), kind="stable")[:MOST_TRIANGLES]]
    indices = np.arange(len(corners) * 3).reshape(-1, 3)
    return BVHTree.FromPolygons(corners.reshape(-1, 3).tolist(), indices.tolist(), all_triangles=True)


def evened(parts: list[sheets.Triangles]) -> Array:
    """The corners to unwrap haze by. A small glow has as much in it as a large one, so all are made one size."""
    areas = np.array([part.areas().sum() for part in parts]) + 1e-12
    scales = (areas.mean() / areas) ** 0.5
    return np.concatenate([part.values["position"] * scale for part, scale in zip(parts, scales, strict=True)])


def _sight(points: Array, facing: Array, camera: Any) -> Array:
    """The way that the camera looks at each point. Without one, haze is seen square on."""
    if not camera:
        return -facing
    matrix = np.array(camera.matrix_world)
    orthographic = camera.type == "CAMERA" and camera.data.type == "ORTHO"
    return unit(np.broadcast_to(-matrix[:3, 2], points.shape) if orthographic else points - matrix[:3, 3])


def measured(
    part: sheets.Triangles, atlas: Atlas, tree: BVHTree | None, camera: bpy.types.Object
) -> tuple[sheets.Triangles, Atlas]:
    """Finer triangles, with a `gap` at each corner: the air behind it, how squarely it is seen, and its backing.

    The backing is how far behind it a solid stands, or 0 where it cannot be seen against the sky.
    """
    if tree is None:
        gap = np.broadcast_to((FAR, 1.0, 0.0), (len(part.face), 3, 3))
        return replace(part, values=part.values | {"gap": gap}), atlas
    step = max(np.sqrt(part.areas().sum() * 3 / POINTS), 6 / atlas.density)
    cut = remesh.refined(part.values["position"], part.vertices, step)
    values = {name: cut.of(value) for name, value in part.values.items()}
    _, first, index = np.unique(cut.vertices.ravel(), return_index=True, return_inverse=True)
    points, facing = values["position"].reshape(-1, 3)[first], part.facing[cut.parent[first // 3]]
    sight = _sight(points, facing, camera)
    gaps = np.full(len(points), FAR)
    for row, (point, ahead) in enumerate(zip(points.tolist(), sight.tolist(), strict=True)):
        if (distance := tree.ray_cast(point, ahead)[3]) is not None:
            gaps[row] = distance
    # A point just behind a surface has no air behind it. Left far, it would draw a hard line between vertices.
    reach = step * 3
    for row in np.flatnonzero(gaps > reach).tolist():
        if tree.ray_cast(points[row].tolist(), (-sight[row]).tolist(), reach)[0] is not None:
            gaps[row] = 0.0
    backing = gaps * (sight[:, 2] > HORIZON) * bool(camera)
    gap = np.column_stack([gaps.clip(0, atlas.side), abs((sight * facing).sum(axis=1)), backing])
    values["gap"] = gap[index].reshape(-1, 3, 3)
    finer = sheets.Triangles(
        part.loops[cut.parent], cut.vertices, part.face[cut.parent], part.facing[cut.parent], values
    )
    return finer, replace(atlas, flat=cut.of(atlas.flat), chart=atlas.chart[cut.parent])
