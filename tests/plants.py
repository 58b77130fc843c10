"""Grounds, and what has been sown on them."""

import bpy
import numpy as np
from helpers import add, add_camera
from houses import placed
from mathutils import Vector
from particle_checks import _column, shown


def terrain(height=lambda x, y: 0 * x, size=60, steps=41, name="Terrain"):
    x, y = (each.ravel() for each in np.meshgrid(*[np.linspace(-size / 2, size / 2, steps)] * 2))
    faces = [(i, i + 1, i + steps + 1, i + steps) for i in range(steps * (steps - 1)) if i % steps < steps - 1]
    return placed(np.column_stack([x, y, height(x, y)]).tolist(), faces, name)


def sheet(name, size, z, at=(0, 0)):
    ob = add("plane", size=1, location=(*at, z))
    ob.name, ob.scale = name, (*size, 1)
    return ob


def eye(location, target=(0, 0, 0), lens=35):
    camera = bpy.context.scene.camera or add_camera()
    camera.data.type, camera.data.lens, camera.location = "PERSP", lens, location
    camera.rotation_euler = (Vector(target) - Vector(location)).to_track_quat("-Z", "Y").to_euler()
    return camera


def poses(ob):
    """The matrix of each instance in the world."""
    geometry = shown(ob).evaluated_geometry()
    if (cloud := geometry.instances_pointcloud()) is None:
        return np.empty((0, 4, 4))
    local = _column(cloud, "instance_transform", "value", 16).reshape(-1, 4, 4).swapaxes(1, 2)
    return np.array(ob.matrix_world) @ local


def feet(ob):
    return poses(ob)[:, :3, 3]


def meshes(ob):
    """The vertices in the world of each mesh that an object instances, and the number of all their triangles."""
    found, triangles = [], 0
    for each in bpy.context.evaluated_depsgraph_get().object_instances:
        if each.is_instance and each.parent.original == ob and each.object.type == "MESH":
            mesh, matrix = each.object.data, np.array(each.matrix_world)
            points = np.empty((len(mesh.vertices), 3), np.float32)
            mesh.vertices.foreach_get("co", points.ravel())
            found += [points @ matrix[:3, :3].T + matrix[:3, 3]] if len(points) else []
            triangles += len(mesh.loops) - 2 * len(mesh.polygons)
    return found, triangles


def points(ob):
    return np.concatenate(meshes(ob)[0])
