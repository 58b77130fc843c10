"""What an effect has made, as arrays in the world."""

from typing import NamedTuple

import bpy
import numpy as np

SYSTEMS = ("embers", "smoke", "spray", "chisel", "trail", "rain")


class Swarm(NamedTuple):
    where: np.ndarray
    size: np.ndarray
    tint: np.ndarray
    number: np.ndarray
    shape: np.ndarray  # The name of each one's shared object.

    def only(self, shape):
        return Swarm(*(part[self.shape == f"Scaena {shape}"] for part in self))


def _column(cloud, name, field, width, kind=np.float32):
    values = np.zeros(len(cloud.points) * width, kind)
    if name in cloud.attributes:
        cloud.attributes[name].data.foreach_get(field, values)
    return values.reshape(-1, width)


def shown(ob):
    return ob.evaluated_get(bpy.context.evaluated_depsgraph_get())


def swarm(ob, frame=None):
    if frame is not None:
        bpy.context.scene.frame_set(int(frame // 1), subframe=frame % 1)
    geometry = shown(ob).evaluated_geometry()
    if (cloud := geometry.instances_pointcloud()) is None:
        return Swarm(np.empty((0, 3)), np.empty(0), np.empty((0, 4)), np.empty(0), np.empty(0, str))
    matrices = _column(cloud, "instance_transform", "value", 16).reshape(-1, 4, 4) @ np.array(ob.matrix_world).T
    names = np.array([getattr(each, "name", "") for each in geometry.instance_references()] or [""])
    return Swarm(
        matrices[:, 3, :3],
        np.linalg.norm(matrices[:, 0, :3], axis=1),
        _column(cloud, "scaena_tint", "color", 4),
        _column(cloud, "id", "value", 1, np.int32)[:, 0],
        names[_column(cloud, ".reference_index", "value", 1, np.int32)[:, 0]],
    )


def corners(ob, material=None):
    """The vertices of the evaluated mesh, or of its faces whose material has this name."""
    geometry = shown(ob).evaluated_geometry()
    mesh = geometry.mesh
    found = np.empty(len(mesh.vertices) * 3, np.float32)
    mesh.vertices.foreach_get("co", found)
    found = found.reshape(-1, 3)
    if material:
        slots = {index for index, each in enumerate(mesh.materials) if each and each.name == material}
        found = found[sorted({v for face in mesh.polygons if face.material_index in slots for v in face.vertices})]
    matrix = np.array(ob.matrix_world)
    return found @ matrix[:3, :3].T + matrix[:3, 3]
