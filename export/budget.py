"""Shares out texels and triangles, so that a town of forty materials is no larger than it needs to be."""

from heapq import heapify, heappop, heappush
from typing import Any, NamedTuple

import bpy
import numpy as np

from ..scene.context import evaluated
from ..scene.meshes import read
from .pieces import Job, Piece
from .studio import empty_scene

WIDEST = 5.5  # Metres. A wider texture holds larger features, and needs no more texels for them.
LEAST = 128
SPENT = 0.8  # The rest is for haze, which takes no part in the sharing.
WIDE = 3000.0  # Square metres. A material that covers more is no more important.
AFAR, NEAREST = 25.0, 4.0  # Metres across a picture, and how many times as much what is nearer may count.
SURF = -1.0  # In place of an area: foam is white on dark and outlines the land, so it counts for most.


class Want(NamedTuple):
    job: Job
    metres: float  # The width of surface that its texture spans.
    area: float  # That it covers in the scene.
    nearness: float


def nearness(piece: Piece, camera: Any) -> float:
    """From 1, for what a camera sees from afar or not at all, to `NEAREST`."""
    if not piece.solid or not camera or camera.type != "CAMERA" or camera.data.type != "PERSP":
        return 1.0
    points, view = read(piece.mesh.vertices, "co", 3), np.array(camera.matrix_world.normalized().inverted_safe())
    matrices = (view @ piece.matrices[:200])[:, :3]
    seen = (points[:: len(points) // 500 + 1] @ matrices[..., :3].swapaxes(1, 2) + matrices[:, None, :, 3]).reshape(
        -1, 3
    )
    width = -seen[:, 2] * 2 * np.tan(camera.data.angle / 2)  # Of the picture, at each point.
    width = width[abs(seen[:, :2]).max(axis=1) < width / 2]
    return float(np.clip(AFAR / np.percentile(width, 10), 1, NEAREST)) if len(width) else 1.0


def share_texels(wants: list[Want], texture_size: int, has_haze: bool) -> None:
    """Lower the jobs' sizes to one atlas in all, or two if the camera stands near.

    The most blurred, for how much of it is seen and from how near, is doubled first.
    """
    sizes = [min(LEAST, want.job.size) for want in wants]
    left = texture_size**2 * (SPENT if has_haze else 1) * (1 + any(want.nearness > 2 for want in wants))
    left -= sum(size * size for size in sizes)

    def need(index: int) -> tuple[float, int]:
        _, metres, area, near = wants[index]
        weight = 2 * WIDE**0.3 if area == SURF else min(area, WIDE) ** 0.3
        return -weight * near * min(metres, WIDEST * near) / sizes[index], index

    heapify(waiting := [need(index) for index in range(len(wants))])
    while waiting:
        job, metres, *_ = wants[index := heappop(waiting)[1]]
        size = min(sizes[index] * 2, job.size)
        if sizes[index] < min(size, job.enough * metres) and (cost := size * size - sizes[index] ** 2) <= left:
            sizes[index], left = size, left - cost
            heappush(waiting, need(index))
    for want, size in zip(wants, sizes, strict=True):
        want.job.size = size


def thin(pieces: list[Piece], most: int, like: Any) -> tuple[int, int]:
    """Collapse edges until the pieces have `most` triangles together, if that is not 0. Returns before and after."""
    before = sum(len(piece.mesh.loop_triangles) for piece in pieces)
    for piece in pieces if 0 < most < before else ():
        scene, ob = empty_scene(like), bpy.data.objects.new("Scaena Rock", piece.mesh)
        modifier: Any = ob.modifiers.new("Thin", "DECIMATE")
        modifier.ratio = most / before
        scene.collection.objects.link(ob)
        mesh, name = bpy.data.meshes.new_from_object(ob.evaluated_get(evaluated(scene))), piece.mesh.name
        piece.mesh.name, mesh.name = "Scaena Rock", name
        piece.wear(mesh)
    return before, sum(len(piece.mesh.loop_triangles) for piece in pieces)
