"""A mesh's data as NumPy arrays."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

type Array = NDArray[Any]


def read(items: Any, name: str, width: int = 1, dtype: Any = np.float32) -> Array:
    """One property of every item, such as `read(mesh.vertices, "co", 3)`."""
    values = np.empty(len(items) * width, dtype)
    items.foreach_get(name, values)
    return values.reshape(-1, width) if width > 1 else values


def slot_indices(mesh: Any) -> Array:
    """The material slot that each face renders with."""
    return read(mesh.polygons, "material_index", dtype=np.int32).clip(0, max(len(mesh.materials) - 1, 0))


def unit(vectors: Array) -> Array:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-20)


def normal_matrix(matrix: Array) -> Array:
    """What normals are multiplied by, as rows. It also serves an object that is flattened or mirrored."""
    x, y, z = matrix[:3, :3].T
    return np.array([np.cross(y, z), np.cross(z, x), np.cross(x, y)]) * (-1 if np.linalg.det(matrix[:3, :3]) < 0 else 1)
