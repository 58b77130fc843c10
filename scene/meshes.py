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


def cross(a: Array, b: Array) -> Array:
    """The cross product. NumPy's own takes many times as long for the few vectors of a small mesh."""
    return a[..., [1, 2, 0]] * b[..., [2, 0, 1]] - a[..., [2, 0, 1]] * b[..., [1, 2, 0]]


def triangle_areas(corners: Array) -> Array:
    return np.linalg.norm(cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]), axis=1) / 2


def normal_matrix(matrix: Array) -> Array:
    """What normals are multiplied by, as rows. It also serves an object that is flattened or mirrored."""
    axes = matrix[:3, :3].T
    crosses = cross(axes[[1, 2, 0]], axes[[2, 0, 1]])
    return -crosses if axes[0] @ crosses[0] < 0 else crosses
