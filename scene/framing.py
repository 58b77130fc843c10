"""Finds the subject of a scene, and points a camera at it."""

from math import atan2
from typing import Any

import bpy
import numpy as np
from bpy.types import Scene
from mathutils import Matrix, Vector

from .compass import ISOMETRIC_BEARING, ISOMETRIC_ELEVATION, direction
from .context import evaluated
from .meshes import Array, read
from .modifiers import is_effect
from .record import stored

MARGIN = 1.1
SURFACES = {"MESH", "CURVE", "SURFACE", "FONT", "META"}
EXACT_OUTLINES = 200  # This many of the largest objects are fitted by their vertices, and the rest by their boxes.


def _is_backdrop(ob: bpy.types.Object) -> bool:
    """Effects and a look's floor are laid around the subject, and are no part of it."""
    return is_effect(ob) or "scaena_floor" in ob


def _outlines(scene: bpy.types.Scene) -> list[Array]:
    """Points in world space that enclose each thing that renders."""
    graph = evaluated(scene)
    sources, matrices, boxes = [], [], []
    for each in graph.object_instances:
        ob, owner = each.object, each.parent or each.object
        if ob.type in SURFACES and not owner.hide_render and ob.visible_camera and not _is_backdrop(owner.original):
            box = ob.bound_box
            sources.append(None if each.is_instance else ob.original)
            matrices += [part for row in each.matrix_world[:3] for part in row[:]]
            boxes += (*box[0], *box[6])
    ends, matrices = np.reshape(boxes, (-1, 2, 1, 3)), np.reshape(matrices, (-1, 3, 4))
    picks = np.indices((2, 2, 2)).reshape(3, 8).T
    corners = np.where(picks, ends[:, 1], ends[:, 0]) @ matrices[..., :3].transpose(0, 2, 1) + matrices[:, None, :, 3]
    sizes, outlines = np.linalg.norm(np.ptp(corners, axis=1), axis=1), []
    for rank, index in enumerate(np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)].tolist()):
        points = corners[index]
        if rank < EXACT_OUTLINES and (source := sources[index]) and source.type == "MESH":
            vertices = read(source.evaluated_get(graph).data.vertices, "co", 3)
            points = vertices @ matrices[index, :, :3].T + matrices[index, :, 3]
        if len(points):
            outlines.append(points)
    return outlines or [np.array([[-1.0, -1.0, 0.0], [1.0, 1.0, 1.0]])]


def _subject(outlines: list[Array]) -> list[Array]:
    """`outlines` without a vast floor, and without small strays that lie far from everything else."""
    points, starts = np.concatenate(outlines), np.cumsum([0, *map(len, outlines[:-1])])
    return [outlines[i] for i in subject_of(np.minimum.reduceat(points, starts), np.maximum.reduceat(points, starts))]


def subject_of(low: Array, high: Array) -> Array:
    """The indices of those boxes that make up the subject."""
    size = np.linalg.norm(high - low, axis=1)
    standing = (high - low)[:, 2] > 0.02 * size
    if not standing.any():
        return np.arange(len(size))
    span = np.linalg.norm(high[standing].max(axis=0) - low[standing].min(axis=0))
    weight = np.where(standing | (size < 2 * span), size**2, 0)
    by_weight = np.argsort(-weight)
    core = by_weight[: np.searchsorted(np.cumsum(weight[by_weight]), 0.9 * weight.sum()) + 1]
    start, end = low[core].min(axis=0), high[core].max(axis=0)
    gap = np.linalg.norm(np.maximum(np.maximum(start - high, low - end), 0), axis=1)
    return np.flatnonzero((weight > 0) & (gap < 0.3 * np.linalg.norm(end - start)))


def _aspect(scene: Scene) -> float:
    render = scene.render
    return render.resolution_x * render.pixel_aspect_x / (render.resolution_y * render.pixel_aspect_y)


def perspective_view(scene: Scene, rotation: Any, half_width: float) -> tuple[Vector, float, float]:
    """The point to aim at, the distance from which the subject just fits, and the distance to the farthest thing.

    `half_width` is the tangent of half the angle of view, along the picture's longer side.
    """
    outlines, axes, aspect = _outlines(scene), np.array(rotation.to_matrix()), _aspect(scene)
    subject = np.concatenate(_subject(outlines)) @ axes
    middle = (subject.min(axis=0) + subject.max(axis=0)) / 2
    local, tangents = subject - middle, half_width / MARGIN * np.array([min(aspect, 1), min(1 / aspect, 1)])
    distance = max(float((np.abs(local[:, :2]) / tangents + local[:, 2:]).max()), 1e-3)
    farthest = float(np.linalg.norm(np.concatenate(outlines) @ axes - middle, axis=1).max())
    return rotation @ Vector(middle), distance, distance + farthest


def new_isometric_camera(
    scene: Scene, azimuth: float = ISOMETRIC_BEARING, elevation: float = ISOMETRIC_ELEVATION
) -> Any:
    """A camera, in the south-west by default, that just holds the scene's subject. It is in no scene yet."""
    outlines = _outlines(scene)
    rotation = direction(azimuth, elevation).to_track_quat("Z", "Y")
    axes = np.array(rotation.to_matrix())
    subject, depths = np.concatenate(_subject(outlines)) @ axes, np.concatenate(outlines) @ axes[:, 2]
    low, high = subject.min(axis=0), subject.max(axis=0)
    aspect = _aspect(scene)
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


def box_around(objects: list[Any], scene: Any) -> tuple[Vector, float, tuple[float, float, float]]:
    """The middle of the foot, the heading and the size of an upright box around objects and their children.

    It is turned as the largest of them is.
    """
    graph = evaluated(scene)
    shown = [each.evaluated_get(graph) for ob in objects for each in (ob, *ob.children_recursive)]
    shown = [ob for ob in shown if ob.type in SURFACES] or shown
    across = max(shown, key=lambda ob: ob.dimensions.length).matrix_world.col[0]
    heading = atan2(across.y, across.x)
    turn = Matrix.Rotation(heading, 3, "Z")
    corners = np.array([ob.matrix_world @ Vector(corner) @ turn for ob in shown for corner in ob.bound_box])
    low, high = corners.min(axis=0), corners.max(axis=0)
    width, depth, height = (high - low).tolist()
    return turn @ Vector((low[0] + width / 2, low[1] + depth / 2, low[2])), heading, (width, depth, height)


def main_heading(scene: Scene) -> float | None:
    """The turn about Z of the main view, if the scene's camera is kept near one."""
    data = scene.camera and stored(scene.camera, "camera")
    return data.get("heading") if data else None
