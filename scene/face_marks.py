"""Whole numbers on the faces of a mesh, in which Scaena keeps what the artist has said of them. 0 says nothing."""

from collections.abc import Iterable
from typing import cast

import numpy as np
from bpy.types import IntAttribute, Mesh, Object

from ..core.errors import ScaenaError
from .checks import check_local
from .context import object_mode
from .meshes import Array, read


def face_numbers(faces: object, owner: str) -> tuple[int, ...]:
    listed = list(faces) if isinstance(faces, Iterable) else [None]
    if not all(isinstance(i, int | np.integer) and not isinstance(i, bool) and 0 <= i < 2**31 for i in listed):
        raise ScaenaError(f"{owner}: faces must be a list of face numbers, not {faces!r:.60}")
    return tuple(map(int, listed))  # pyright: ignore[reportArgumentType]


def faces_of(ob: Object, faces: Iterable[int]) -> list[int]:
    if not isinstance(mesh := ob.data, Mesh):
        raise ScaenaError(f"{ob.name!r} is no mesh, so its faces cannot have roles of their own")
    indices = list(face_numbers(faces, ob.name))
    if max(indices, default=-1) >= len(mesh.polygons):
        raise ScaenaError(f"{ob.name!r} has {len(mesh.polygons)} faces, so none has the number {max(indices)}")
    return indices


def marks_on(mesh: Mesh, attribute: str) -> Array | None:
    layer = mesh.attributes.get(attribute)
    if layer is None or (layer.domain, layer.data_type) != ("FACE", "INT"):
        return None
    return read(cast("IntAttribute", layer).data, "value", dtype=np.int32)


def mark_faces(ob: Object, attribute: str, faces: Iterable[int], mark: int) -> None:
    """A mesh that is left without marks loses the attribute."""
    mesh = cast("Mesh", ob.data)
    check_local(mesh)
    with object_mode():
        indices = faces_of(ob, faces)
        marks = np.zeros(len(mesh.polygons), np.int32) if (earlier := marks_on(mesh, attribute)) is None else earlier
        marks[indices] = mark
        if attribute in mesh.attributes:
            mesh.attributes.remove(mesh.attributes[attribute])
        if marks.any():
            cast("IntAttribute", mesh.attributes.new(attribute, "INT", "FACE")).data.foreach_set("value", marks)
