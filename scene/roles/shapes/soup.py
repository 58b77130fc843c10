"""All that a scene shows as one array of triangles, sorted into loose parts."""

from collections.abc import Sequence
from typing import NamedTuple, cast

import numpy as np
from bpy.types import Depsgraph, Mesh, Object

from ....nodes.effects.shared.solid import is_plain
from ...meshes import Array, read
from ..panes import connected

MOST_TRIANGLES = 250_000  # Past this, the smallest of the finer objects count as their boxes.
COARSE = 64  # A mesh with no more triangles than this is always read.
_BOX = np.array(
    [(0, 1, 3), (0, 3, 2), (4, 6, 7), (4, 7, 5), (0, 4, 5), (0, 5, 1),
     (2, 3, 7), (2, 7, 6), (0, 2, 6), (0, 6, 4), (1, 5, 7), (1, 7, 3)], np.int32,
)  # fmt: skip
_CORNERS = np.indices((2, 2, 2)).reshape(3, 8).T.astype(bool)


class Shape(NamedTuple):
    """A mesh in its own space."""

    points: Array
    triangles: Array
    faces: Array  # The face that each triangle is of. It is -1 for a box that stands in for the mesh.


class Soup(NamedTuple):
    """A row for each triangle. Those of a part lie together."""

    corners: Array  # In the world.
    parts: Array
    entries: Array
    faces: Array


def _welded(mesh: Mesh, points: Array) -> Array:
    """The vertex that stands for each. An import has split its edges, but two closed boxes that touch stay apart."""
    numbers = np.arange(len(points), dtype=np.int32)
    uses = np.bincount(read(mesh.loops, "edge_index", dtype=np.int32), minlength=len(mesh.edges))
    if len(rim := np.unique(read(mesh.edges, "vertices", 2, np.int32)[uses == 1])):
        cell = max(float(np.ptp(points[rim], axis=0).max()), 1e-9) * 2e-6
        x, y, z = np.rint((points[rim] - points[rim].min(axis=0)) / cell).astype(np.int64).T
        _, first, same = np.unique(x << 40 | y << 20 | z, return_index=True, return_inverse=True)
        numbers[rim] = rim[first][same]
    return numbers


def shape_of(mesh: Mesh) -> Shape:
    points, triangles = read(mesh.vertices, "co", 3), read(mesh.loop_triangles, "vertices", 3, np.int32)
    if len(mesh.polygons) > 1 and len(mesh.loops) < 2 * len(mesh.edges):
        triangles = _welded(mesh, points)[triangles]
    return Shape(points, triangles, read(mesh.loop_triangle_polygons, "value", dtype=np.int32))


def _boxed(corners: Array) -> Shape:
    return Shape(np.where(_CORNERS, corners.max(axis=0), corners.min(axis=0)), _BOX, np.full(len(_BOX), -1))


def shown_mesh(ob: Object, graph: Depsgraph) -> Mesh | None:
    """The mesh after the user's modifiers. That of a curve or a text is not needed, and its box will do."""
    if ob.type != "MESH":
        return None
    return cast("Mesh", ob.data if is_plain(ob) else ob.evaluated_get(graph).data)


def soup_of(meshes: Sequence[Mesh | None], matrices: Array, boxes: Array, sizes: Array) -> Soup:
    """For each entry of a scene: its mesh, its matrix, the corners of its own box, and how large it is."""
    known, shapes, budget = dict[Mesh, Shape](), dict[int, Shape](), MOST_TRIANGLES
    for entry in np.argsort(-sizes, kind="stable").tolist():
        if mesh := meshes[entry]:
            count = len(known[mesh].faces) if mesh in known else len(mesh.loops) - 2 * len(mesh.polygons)
            if count <= max(budget, COARSE):
                shapes[entry] = known[mesh] = known.get(mesh) or shape_of(mesh)
                budget -= count * (count > COARSE)
                continue
        shapes[entry] = _boxed(boxes[entry])
    return assembled([shapes[entry] for entry in range(len(meshes))], matrices)


def assembled(shapes: Sequence[Shape], matrices: Array) -> Soup:
    nothing = Shape(np.empty((0, 3)), np.empty((0, 3), np.int32), np.empty(0, np.int32))
    points, triangles, faces = map(np.concatenate, zip(nothing, *shapes, strict=True))
    counts = np.array([len(shape.points) for shape in shapes], int)
    entries = np.arange(len(shapes)).repeat([len(shape.faces) for shape in shapes])
    triangles = triangles + (counts.cumsum() - counts)[entries, None]
    own = matrices[np.arange(len(shapes)).repeat(counts), :3]
    points = np.nan_to_num(np.einsum("nij,nj->ni", own[..., :3], points) + own[..., 3], posinf=0, neginf=0)
    is_mirrored = (np.linalg.det(np.nan_to_num(matrices[:, :3, :3])) < 0)[entries]
    triangles[is_mirrored] = triangles[is_mirrored, ::-1]
    islands = connected(len(points), triangles[:, :2].ravel(), triangles[:, 1:].ravel())[triangles[:, 0]]
    order = np.argsort(islands, kind="stable")
    parts = np.cumsum(np.diff(islands[order], prepend=-1) > 0) - 1
    return Soup(points[triangles[order]], parts, entries[order], faces[order])
