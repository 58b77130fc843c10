"""Where particles start: at vertices, along curves or loose edges, or on the faces that look up."""

from typing import NamedTuple

from ...graph import Float, Geometry, Scalar, Vector, group, maximum, minimum
from ...graph.geometry import TREE, index, joined, own_matrix, position
from ...graph.instancing import Object, curves_of, either, exists, from_world, matrix_of, points, vertices
from ...graph.meshes import (
    along,
    carried,
    count_of,
    curve_length,
    edge_curves,
    face_area,
    face_normal,
    faces_per_edge,
    mesh_of,
    sampled,
    scattered,
    shape_of,
    statistic,
)
from .parts import link

SOURCE = link("Start from this object's vertices, curves or upward faces, in place of the effect's own")
ON = ("MESH", "CURVE")
MOST_SPOTS = 50_000


def one_of(spots: Geometry, chance: Scalar) -> Vector:
    return sampled(spots, position(), count_of(spots) * chance)


class Emitter(NamedTuple):
    """In the world."""

    spots: Geometry
    curves: Geometry
    is_surface: Float

    def spot(self, chance: Scalar) -> Vector:
        return one_of(self.spots, chance)

    def reach(self, radius: Scalar) -> Float:
        """A surface has its own extent, so particles are not spread around it."""
        return (1 - self.is_surface) * radius


@group("Emitter", TREE)
def emitter(host: Geometry, source: Object, count: Scalar) -> Emitter:
    """Spots for particles to choose from, spread evenly over a shape."""
    shape = either(exists(source), carried(shape_of(source), matrix_of(source)), carried(host, own_matrix()))
    mesh, wanted = mesh_of(shape), minimum(count * 8.0 + 500.0, MOST_SPOTS)
    weight = maximum(face_normal().z, 1e-5)  # Walls and undersides emit only if nothing looks up.
    area = statistic(mesh, face_area() * weight, "Sum", "FACE")
    curves = joined(curves_of(shape), edge_curves(mesh, faces_per_edge() < 0.5))
    span = curve_length(curves)
    on_curves = points(wanted, along(curves, (index() + 0.5) * (span / wanted))[0])
    spots = either(
        area > 0.0, scattered(mesh, weight * (wanted / area), 0)[0], either(span > 0.0, on_curves, vertices(mesh))
    )
    return Emitter(spots, curves, area > 0.0)


def beside(host: Geometry, *particles: Geometry) -> Geometry:
    """The object's own geometry, and particles that were laid out in the world."""
    return joined(host, from_world(joined(*particles)))
