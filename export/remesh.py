"""Cuts long triangles, without cracks, and makes a mesh of the result."""

from typing import Any, NamedTuple

import bpy
import numpy as np
from mathutils.kdtree import KDTree

from ..scene.meshes import Array, read, slot_indices, unit
from .sheets import attribute, triangle_mesh


class Cut(NamedTuple):
    parent: Array  # For each triangle, the one that it was cut from.
    weights: Array  # Its corners as shares of that one's: (n, 3, 3).
    vertices: Array

    def picked(self, which: Array) -> "Cut":
        return Cut(*(array[which] for array in self))

    def of(self, corners: Array) -> Array:
        """Values at the corners of the new triangles, from those at the old ones'."""
        return self.weights @ corners[self.parent]


def uncut(vertices: Array) -> Cut:
    count = len(vertices)
    return Cut(np.arange(count), np.broadcast_to(np.eye(3, dtype=np.float32), (count, 3, 3)), vertices.astype(np.int64))


def _halved(work: Cut, marked: Array, start: Array, middle: Array, share: Any = 0.5) -> Cut:
    """Cut each `marked` triangle through the vertex `middle`, which is a `share` of the way along its edge `start`."""
    rows = np.flatnonzero(marked)
    between = work.weights[rows, start] * (1 - share) + work.weights[rows, (start + 1) % 3] * share
    halves = [work.picked(rows), work.picked(rows)]
    for half, corner in zip(halves, (start, (start + 1) % 3), strict=True):
        half.vertices[np.arange(len(rows)), corner], half.weights[np.arange(len(rows)), corner] = middle, between
    return Cut(*(np.concatenate(a) for a in zip(work.picked(~marked), *halves, strict=True)))


def _keys(vertices: Array) -> Array:
    following = np.roll(vertices, -1, axis=1)
    return np.minimum(vertices, following) << 31 | np.maximum(vertices, following)


def refined(corners: Array, vertices: Array, longest: float, wanted: Array | None = None) -> Cut:
    """Halve edges until no `wanted` triangle has one over `longest`. Their neighbours are cut to match."""
    wanted, work = np.ones(len(corners), bool) if wanted is None else wanted, uncut(vertices)
    done, first = list[Cut](), int(vertices.max()) + 1
    halved = np.empty(0, np.int64)  # The edges so far. The middle of each is the vertex `first` + its index.
    while True:
        points = work.of(corners)
        lengths = np.linalg.norm(np.roll(points, -1, axis=1) - points, axis=2)
        small = lengths.max(axis=1) <= longest * 0.99  # With a margin, so that rounding never leaves a neighbour out.
        done.append(work.picked(small))
        work, lengths = work.picked(~small), lengths[~small]
        keys, rows = _keys(work.vertices), np.arange(len(lengths))
        due = keys[rows, lengths.argmax(axis=1)][wanted[work.parent] & (lengths.max(axis=1) > longest)]
        halved = np.concatenate([halved, np.setdiff1d(due, halved)])
        if not (marked := np.isin(keys, halved)).any():
            return Cut(*(np.concatenate(arrays) for arrays in zip(*done, work, strict=True)))
        rows = np.flatnonzero(marked.any(axis=1))
        start, order = (lengths * marked)[rows].argmax(axis=1), np.argsort(halved)
        middle = first + order[np.searchsorted(halved, keys[rows, start], sorter=order)]
        work = _halved(work, marked.any(axis=1), start, middle)


def sliced(heights: Array, vertices: Array) -> Cut:
    """Cut triangles along the line on which `heights`, at their corners, pass through zero."""
    work, first = uncut(vertices), int(vertices.max()) + 1
    heights = np.where(abs(heights) < 1e-3, 0, heights)
    crossed = np.unique(_keys(work.vertices)[heights * np.roll(heights, -1, axis=1) < 0])
    while (marked := np.isin(keys := _keys(work.vertices), crossed)).any():
        start = marked[rows := marked.any(axis=1)].argmax(axis=1)
        own = work.of(heights[..., None])[rows]
        near, far = (own[np.arange(len(own)), corner] for corner in (start, (start + 1) % 3))
        work = _halved(work, rows, start, first + np.searchsorted(crossed, keys[rows, start]), near / (near - far))
    return work


def mended(points: Array, vertices: Array) -> Cut:
    """Close the cracks of a mesh whose faces were quartered one by one: its edges are cut where a neighbour's end."""
    tree = KDTree(len(points))
    for index, point in enumerate(points.tolist()):
        tree.insert(point, index)
    tree.balance()
    near = float(abs(points).max()) * 1e-6  # Some steps of a 32-bit float.
    same = np.array([min(index for _, index, _ in tree.find_range(point, near)) for point in points.tolist()])
    work, whole = uncut(same[vertices]), np.empty(0, np.int64)
    while True:
        keys = _keys(work.vertices)
        edges, counts = np.unique(keys, return_counts=True)
        edges = np.setdiff1d(edges[counts == 1], whole)
        ends = np.stack([edges >> 31, edges & (1 << 31) - 1], axis=1)
        found: list[Any] = [tree.find(middle) for middle in points[ends].mean(axis=1).tolist()]
        middles = np.array([same[index] if gap <= near else -1 for _, index, gap in found], np.int64)
        split = (middles >= 0) & (middles[:, None] != ends).all(axis=1)
        if not split.any():
            return work
        whole, marked = np.concatenate([whole, edges[~split]]), np.isin(keys, edges[split])
        start = marked[rows := marked.any(axis=1)].argmax(axis=1)
        work = _halved(work, rows, start, middles[np.searchsorted(edges, keys[rows, start])])


def corners_of(mesh: bpy.types.Mesh) -> tuple[Array, Array]:
    """The positions and the vertices of a mesh's triangles."""
    vertices = read(mesh.loop_triangles, "vertices", 3, np.int32)
    return read(mesh.vertices, "co", 3)[vertices], vertices


def rebuilt(mesh: bpy.types.Mesh, cut: Cut, name: str, keep: set[str]) -> Any:
    """A new mesh of the triangles of `cut`, with the normals, UVs, colours and attributes to `keep` of the old one."""
    corners, vertices = corners_of(mesh)
    loops, face = (
        read(mesh.loop_triangles, "loops", 3, np.int32),
        read(mesh.loop_triangle_polygons, "value", dtype=np.int32),
    )
    _, index, renumbered = np.unique(cut.vertices.ravel(), return_index=True, return_inverse=True)
    new = triangle_mesh(name, cut.of(corners).reshape(-1, 3)[index], renumbered)
    new.use_auto_texspace, new.texspace_location, new.texspace_size = False, mesh.texspace_location, mesh.texspace_size
    for material in mesh.materials:
        new.materials.append(material)
    new.polygons.foreach_set("material_index", slot_indices(mesh)[face][cut.parent])
    normals = unit(cut.of(read(mesh.corner_normals, "vector", 3)[loops]))
    new.attributes.new("custom_normal", "FLOAT_VECTOR", "CORNER").data.foreach_set("vector", normals.ravel())
    domains = {"CORNER": loops, "POINT": vertices, "FACE": np.repeat(face[:, None], 3, axis=1)}
    for layer in mesh.uv_layers:
        made = new.uv_layers.new(name=layer.name, do_init=False)
        made.uv.foreach_set("vector", cut.of(attribute(mesh, layer.name, domains)[..., :2]).ravel())
        made.active_render = layer.active_render
    colors = set(mesh.color_attributes.keys())
    for key in sorted((keep | colors) & set(mesh.attributes.keys()) - set(new.attributes.keys())):
        values = cut.of(attribute(mesh, key, domains))
        if key in colors:
            new.attributes.new(key, "FLOAT_COLOR", "CORNER").data.foreach_set("color", values.ravel())
        else:
            new.attributes.new(key, "FLOAT_VECTOR", "CORNER").data.foreach_set("vector", values[..., :3].ravel())
    if mesh.color_attributes.default_color_name in colors:
        new.color_attributes.default_color_name = mesh.color_attributes.default_color_name
    return new
