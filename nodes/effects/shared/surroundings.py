"""The hidden object that holds a copy of the faces around an effect that heeds them."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import cast

import bpy
import numpy as np
from bpy.types import ID, Mesh, Object
from numpy.typing import NDArray

from ...graph import Float, Geometry, instancing
from ...graph.geometry import position, transformed
from ...graph.meshes import kept, named, shape_of
from ...targets.blender.sockets import TAG
from .parts import FORMAT, Owner, Part

WATER = -1.0  # In place of how far a roof may rise over a face.
# A Raycast node complains of a target without faces, so there is always this one, where no ray goes.
_FAR_AWAY = np.array([[(0, 0, -1e5), (1, 0, -1e5), (0, 1, -1e5)]], float)


def write(holder: Object, owner: str, names: Sequence[str], parts: Sequence[tuple[NDArray[np.float64], float]]) -> None:
    """Each part is triangles in the world, and how far a roof may rise over them. The same again changes nothing."""
    triangles = np.concatenate([*(each for each, _ in parts), _FAR_AWAY])
    rises = np.concatenate([*(np.full(len(each), rise, np.float32) for each, rise in parts), np.zeros(1, np.float32)])
    tag, digest = holder[TAG], blake2b(triangles.tobytes() + rises.tobytes(), digest_size=8).hexdigest()
    tag["of"], tag["near"] = owner, list(names)
    if tag.get("digest") == digest:
        return
    # Its origin is near its faces, so that they are precise far from the world's.
    tag["digest"], holder.location = digest, (origin := triangles[0, 0].round() * bool(parts)).tolist()
    mesh, count = cast("Mesh", holder.data), len(triangles)
    mesh.clear_geometry()
    mesh.vertices.add(count * 3)
    mesh.loops.add(count * 3)
    mesh.polygons.add(count)
    mesh.vertices.foreach_set("co", (triangles - origin).astype(np.float32).ravel())
    mesh.loops.foreach_set("vertex_index", np.arange(count * 3, dtype=np.int32))
    mesh.polygons.foreach_set("loop_start", np.arange(0, count * 3, 3, dtype=np.int32))
    mesh.attributes.new("scaena_rise", "FLOAT", "FACE").data.foreach_set("value", rises)  # pyright: ignore[reportAttributeAccessIssue]
    mesh.update(calc_edges=True)


@dataclass(frozen=True)
class Surroundings(Part):
    def make(self, owner: Owner) -> Object:
        mesh = bpy.data.meshes.new(f"Around {owner.ob.name}")
        holder = bpy.data.objects.new(mesh.name, mesh)
        mesh[TAG] = holder[TAG] = {"format": FORMAT}
        write(holder, owner.ob.name, [], [])
        return holder

    def remake(self, block: ID, owner: Owner) -> Object:
        """A duplicate keeps the surroundings that it was built in, until they are next read."""
        holder = cast("Object", block.copy())
        holder.data = cast("Mesh", holder.data).copy()
        holder.name = holder.data.name = f"Around {owner.ob.name}"
        holder[TAG]["of"] = owner.ob.name
        return holder

    def borrowed(self, block: ID, ob: Object) -> bool:
        """A building that has only been renamed is still its one user."""
        return block.users > 1 and block.get(TAG, {}).get("of", ob.name) != ob.name


SURROUNDINGS = cast("instancing.Object", Surroundings())


def nearby(holder: instancing.Object) -> Geometry:
    """Its faces, in the world."""
    return transformed(shape_of(holder), instancing.matrix_of(holder))


def water_in(faces: Geometry) -> Geometry:
    """With the face that is far away, so that there is always one."""
    return kept(faces, (named("rise", Float) < WATER / 2) + (position().z < float(_FAR_AWAY[0, 0, 2]) + 1), "FACE")


def dry_in(faces: Geometry) -> Geometry:
    return kept(faces, named("rise", Float) > WATER / 2, "FACE")
