"""Shares out texels and triangles, so that a town of forty materials is no larger than it needs to be."""

from heapq import heapify, heappop, heappush
from typing import Any, NamedTuple

import bpy

from ..scene.context import evaluated
from .pieces import Job, Piece
from .studio import empty_scene

WIDEST = 5.5  # Metres. A wider texture holds larger features, and needs no more texels for them.
LEAST = 128
WIDE = 3000.0  # Square metres. A material that covers more is no more important.
SURF = -1.0  # In place of an area: foam is white on dark and outlines the land, so it counts for most.


class Want(NamedTuple):
    job: Job
    metres: float  # The width of surface that its texture spans.
    area: float  # That it covers in the scene.


def share_texels(wants: list[Want], texture_size: int) -> None:
    """Lower the jobs' sizes to one atlas in all. The most blurred, for how much of it is seen, is doubled first."""
    sizes = [min(LEAST, want.job.size) for want in wants]
    left = texture_size**2 - sum(size * size for size in sizes)

    def need(index: int) -> tuple[float, int]:
        _, metres, area = wants[index]
        return -(2 * WIDE**0.3 if area == SURF else min(area, WIDE) ** 0.3) * min(metres, WIDEST) / sizes[index], index

    heapify(waiting := [need(index) for index in range(len(wants))])
    while waiting:
        job, metres, _ = wants[index := heappop(waiting)[1]]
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
