"""What the effects that reshape the user's mesh share. They work in the world, so that a metre stays a metre on a
scaled object."""

from typing import Any, cast

import bpy
import numpy as np

from ....core.parameters import integer
from ....presets import ROLE_CHOICES
from ...graph import Float, Geometry, Integer, Scalar, Value, Vector, math
from ...graph.geometry import index, joined, own_matrix, store, transformed
from ...graph.instancing import to_local
from ...graph.meshes import (
    carried,
    face_area,
    face_normal,
    flipped,
    island,
    mesh_of,
    named,
    other_than_mesh,
    painted_where,
    sampled,
    welded,
    without,
)
from ...graph.modelling import total

DETAIL = integer(2, 0, 2, "0 is for games, and 2 for close views")


def world_axes(ob: bpy.types.Object) -> np.ndarray:
    """Blender brings `matrix_world` up to date only when it next evaluates the scene."""
    return np.array(ob.matrix_world if ob.parent else ob.matrix_basis)[:3, :3]


def face_vectors(ob: Any) -> np.ndarray:
    """For each face of an object's own mesh: its normal in the world, as long as its area there."""
    faces, (x, y, z) = ob.data.polygons, world_axes(ob).T
    areas, normals = np.empty(len(faces), np.float32), np.empty((len(faces), 3), np.float32)
    faces.foreach_get("area", areas)
    faces.foreach_get("normal", normals.ravel())
    cofactors = np.array([np.cross(y, z), np.cross(z, x), np.cross(x, y)]) * np.sign(np.dot(np.cross(x, y), z))
    return normals @ cofactors * areas[:, None]


def slopes(ob: bpy.types.Object) -> tuple[np.ndarray, np.ndarray]:
    """The height of each face's normal in the world, and its area."""
    vectors = face_vectors(ob)
    areas = np.linalg.norm(vectors, axis=1)
    return vectors[:, 2] / np.maximum(areas, 1e-12), areas


def is_inside_out(ob: bpy.types.Object) -> bool:
    """Whether the faces of an object's own mesh that look down lie above those that look up. It needs no bottom."""
    faces = cast(bpy.types.Mesh, ob.data).polygons
    centers = np.empty((len(faces), 3), np.float32)
    faces.foreach_get("center", centers.ravel())
    heights = centers @ world_axes(ob)[2]
    # By the divergence theorem this is the volume, which has the sign of the normals.
    shares = (heights - heights.min(initial=np.inf)) * face_vectors(ob)[:, 2]
    return bool(shares.sum() < -0.01 * abs(shares).sum() - 1e-6)


def is_plain(ob: bpy.types.Object) -> bool:
    """Whether none of the user's modifiers can make the object something else than its mesh."""
    return all(modifier.name.startswith("Scaena") for modifier in ob.modifiers)


def blockout(host: Geometry) -> Geometry:
    """The object's mesh, in the world."""
    return welded(carried(mesh_of(host), own_matrix()))


def unshaded(mesh: Geometry) -> Geometry:
    """Without the artist's UV maps and normals, which do not suit what is built from it."""
    return without(without(mesh, "UV*", prefix=""), "custom_normal*", prefix="")


def right_side_out(mesh: Geometry, height: Float) -> Geometry:
    """Flip each part whose volume is negative. With `height` taken from its floor, it needs no bottom."""
    return flipped(mesh, total(height * face_normal().z * face_area(), island(), "FACE") < -1e-4)


def brought_home(built: Geometry) -> Geometry:
    """What was built in the world, in the object's space."""
    built = without(built, "note_*")
    # An instance keeps its own shape under a mirroring matrix, so only the mesh must be turned inside out.
    return joined(carried(mesh_of(built), to_local()), transformed(other_than_mesh(built), to_local()))


def added(host: Geometry, *meshes: Geometry) -> Geometry:
    """The object's own geometry, and meshes that were built in the world."""
    return joined(host, brought_home(joined(*meshes)))


def facing(host: Geometry) -> Vector:
    """On the object's own faces: their normal in the world."""
    return sampled(carried(mesh_of(host), own_matrix()), face_normal(), index(), "FACE")


def repainted(host: Geometry, material: Value, faces: Scalar) -> Geometry:
    return joined(painted_where(mesh_of(host), material, faces), other_than_mesh(host))


def in_role(geometry: Geometry, role: str, material: Value) -> Geometry:
    """Give all faces, also those of instances, a role and its material."""
    return store(
        painted_where(geometry, material, 1), "role", math("ADD", ROLE_CHOICES.index(role), 0).to(Integer), "FACE"
    )


def noted(geometry: Geometry, domain: str = "POINT", **fields: Value) -> Geometry:
    """Keep fields for later steps, which read them with `note`. `added` drops them."""
    for name, value in fields.items():
        geometry = store(geometry, f"note_{name}", value, domain)
    return geometry


def note[V: Value](name: str, value_type: type[V]) -> V:
    return named(f"note_{name}", value_type)
