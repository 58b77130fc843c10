"""What the effects that reshape the user's mesh share. They work in the world, so that a metre stays a metre on a
scaled object."""

from ..graph import Geometry, Scalar, Value, Vector
from ..graph.geometry import index, joined, own_matrix, store
from ..graph.instancing import to_local
from ..graph.meshes import (
    carried,
    face_normal,
    mesh_of,
    named,
    other_than_mesh,
    painted_where,
    sampled,
    welded,
    without,
)


def blockout(host: Geometry) -> Geometry:
    """The object's mesh, in the world."""
    return welded(carried(mesh_of(host), own_matrix()))


def added(host: Geometry, *meshes: Geometry) -> Geometry:
    """The object's own geometry, and meshes that were built in the world."""
    return joined(host, without(carried(joined(*meshes), to_local()), "note_*"))


def facing(host: Geometry) -> Vector:
    """On the object's own faces: their normal in the world."""
    return sampled(carried(mesh_of(host), own_matrix()), face_normal(), index(), "FACE")


def repainted(host: Geometry, material: Value, faces: Scalar) -> Geometry:
    return joined(painted_where(mesh_of(host), material, faces), other_than_mesh(host))


def noted(geometry: Geometry, domain: str = "POINT", **fields: Value) -> Geometry:
    """Keep fields for later steps, which read them with `note`. `added` drops them."""
    for name, value in fields.items():
        geometry = store(geometry, f"note_{name}", value, domain)
    return geometry


def note[V: Value](name: str, value_type: type[V]) -> V:
    return named(f"note_{name}", value_type)
