"""Finds the subject of a scene, and points a camera at it."""

from typing import Any

import bpy
import numpy as np
from mathutils import Vector

from .context import evaluated
from .lighting import direction
from .meshes import Array, read

ISOMETRIC_BEARING, ISOMETRIC_ELEVATION = 225.0, 35.264
MARGIN = 1.1
SURFACES = {"MESH", "CURVE", "SURFACE", "FONT", "META"}
EXACT_OUTLINES = 200  # This many of the largest objects are fitted by their vertices, and the rest by their boxes.


def _outlines(scene: Any) -> list[Array]:
    """Points in world space that enclose each thing that renders."""
    graph = evaluated(scene)
    placed = [
        (
            each.object.original if not each.is_instance else None,
            np.array(each.matrix_world),
            np.array(each.object.bound_box),
        )
        for each in graph.object_instances
        if each.object.type in SURFACES and not (each.parent or each.object).hide_render and each.object.visible_camera
    ]
    placed.sort(key=lambda item: -np.linalg.norm(item[1][:3, :3] @ (item[2][6] - item[2][0])))
    outlines = []
    for rank, (source, matrix, points) in enumerate(placed):
        if source and source.type == "MESH" and rank < EXACT_OUTLINES:
            points = read(source.evaluated_get(graph).data.vertices, "co", 3)
        if len(points) and np.ptp(points, axis=0).any():
            outlines.append(points @ matrix[:3, :3].T + matrix[:3, 3])
    return outlines


def _subject(outlines: list[Array]) -> list[Array]:
    """`outlines` without a vast floor, and without small strays that lie far from everything else."""
    low, high = np.array([o.min(axis=0) for o in outlines]), np.array([o.max(axis=0) for o in outlines])
    size = np.linalg.norm(high - low, axis=1)
    standing = (high - low)[:, 2] > 0.02 * size
    if not standing.any():
        return outlines
    span = np.linalg.norm(high[standing].max(axis=0) - low[standing].min(axis=0))
    weight = np.where(standing | (size < 2 * span), size**2, 0)
    by_weight = np.argsort(-weight)
    core = by_weight[: np.searchsorted(np.cumsum(weight[by_weight]), 0.9 * weight.sum()) + 1]
    start, end = low[core].min(axis=0), high[core].max(axis=0)
    gap = np.linalg.norm(np.maximum(np.maximum(start - high, low - end), 0), axis=1)
    return [outlines[i] for i in np.flatnonzero((weight > 0) & (gap < 0.3 * np.linalg.norm(end - start)))]


def new_isometric_camera(scene: Any) -> Any:
    """A camera in the south-west that just holds the scene's subject. It is in no scene yet."""
    outlines = _outlines(scene) or [np.array([[-1.0, -1.0, 0.0], [1.0, 1.0, 1.0]])]
    rotation = direction(ISOMETRIC_BEARING, ISOMETRIC_ELEVATION).to_track_quat("Z", "Y")
    axes = np.array(rotation.to_matrix())
    subject, depths = np.concatenate(_subject(outlines)) @ axes, np.concatenate(outlines) @ axes[:, 2]
    low, high = subject.min(axis=0), subject.max(axis=0)
    render = scene.render
    aspect = render.resolution_x * render.pixel_aspect_x / (render.resolution_y * render.pixel_aspect_y)
    width = float(max(high[0] - low[0], (high[1] - low[1]) * aspect, 1e-3)) * MARGIN

    lens: Any = bpy.data.cameras.new("Scaena Camera")
    lens.type, lens.ortho_scale = "ORTHO", max(width, width / aspect)
    # Far enough back that the foot of the picture starts above the ground, and in front of any hill or stray.
    reach = 2 * lens.ortho_scale
    back = min(depths.max(), high[2] + 4 * reach) + reach
    lens.clip_start, lens.clip_end = reach / 100, back - max(depths.min(), low[2] - 4 * reach) + reach
    camera = bpy.data.objects.new("Scaena Camera", lens)
    camera.rotation_euler = rotation.to_euler()
    camera.location = rotation @ Vector(((low[0] + high[0]) / 2, (low[1] + high[1]) / 2, back))
    return camera
