"""Measures plaques as meshes, with Blender's own tools."""

from pathlib import Path

import bpy

# isort: split
import bmesh
import numpy as np
from mathutils.bvhtree import BVHTree

FONTS = Path(bpy.utils.system_resource("DATAFILES", path="fonts"))


def triangle_count(ob):
    return len(ob.data.loop_triangles)


def assert_solid(ob):
    """One closed piece, without handles or loose parts, whose faces all point out."""
    mesh = bmesh.new()
    mesh.from_mesh(ob.data)
    assert all(edge.is_manifold and edge.is_contiguous for edge in mesh.edges)
    assert all(vertex.is_manifold for vertex in mesh.verts)
    assert len(mesh.verts) - len(mesh.edges) + len(mesh.faces) == 2
    box = np.prod(np.ptp([vertex.co for vertex in mesh.verts], axis=0))
    assert 0.3 * box < mesh.calc_volume(signed=True) < box
    # Nothing overhangs, so the face cannot cross itself.
    overhanging = (face for face in mesh.faces if face.normal.y > 0.01 and face.calc_center_median().y < 0)
    assert sum(face.calc_area() for face in overhanging) < 1e-6
    mesh.free()
    assert not ob.data.validate()


def bounds(ob):
    bpy.context.view_layer.update()
    corners = np.array([ob.matrix_world @ vertex.co for vertex in ob.data.vertices])
    return corners.min(axis=0), corners.max(axis=0)


def relief(ob, step=0.004):
    """Heights above the field and material slots, seen from the front, in rows from the top. The border is left out."""
    tree = BVHTree.FromPolygons([v.co for v in ob.data.vertices], [p.vertices for p in ob.data.polygons])
    low, high = np.array(ob.bound_box).min(axis=0), np.array(ob.bound_box).max(axis=0)
    xs, zs = np.arange(low[0], high[0], step), np.arange(high[2], low[2], -step)
    hits = [[tree.ray_cast((x, -10, z), (0, 1, 0)) for x in xs] for z in zs]
    heights = np.array([[-hit[0].y if hit[0] else 0.0 for hit in row] for row in hits]).round(5)
    slots = np.array([[ob.data.polygons[hit[2] or 0].material_index for hit in row] for row in hits])
    levels, counts = np.unique(heights[len(zs) // 3 : -len(zs) // 3], return_counts=True)
    heights = heights - levels[counts.argmax()]
    rows, columns = (np.flatnonzero((heights == 0).sum(axis=axis) > 8) for axis in (1, 0))
    field = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    return heights[field], slots[field]


def patches(mask):
    """The sizes of a picture's connected areas."""
    left, sizes = set(map(tuple, np.argwhere(mask).tolist())), []
    while left:
        front, size = [left.pop()], 0
        while front:
            (row, column), size = front.pop(), size + 1
            near = {(row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)} & left
            left -= near
            front += near
        sizes.append(size)
    return sizes
