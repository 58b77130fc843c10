"""What weather lands on: the scene's solid things, or the collection that the artist chose."""

from functools import reduce
from typing import NamedTuple, cast

from ...graph import Boolean, Float, Geometry, Scalar, Triple, Vector, dot, group, maximum, minimum, mix, node, norm
from ...graph.geometry import TREE, Collection, Matrix, distance_to, joined, own_matrix, realized
from ...graph.instancing import Object, either, instances_of, scale_of
from ...graph.meshes import Hit, bounds, carried, count_of, hull, kept, members, mesh_of, named, shape_of, unwrapped
from ...graph.meshes import cast as ray_cast
from ...graph.modelling import is_given
from ...surface.measures import solids
from .parts import Part, link

SHELTER = link("Land only on this collection, in place of all the scene's solid things")
SUPPLIED = cast("Object", Part())  # `scene/effects/weather.py` sets these.
FAR = 1e6
NESTING = 3
MOST_FITTINGS = 500  # Among more instances than this, the narrow ones are left out, and the small ones simplified.
NARROW, LARGE = 0.8, 4.0  # Metres.


@group("Broad Instances", TREE)
def _broad(inside: Geometry) -> Geometry:
    """Without particles and plants. Shutters, pipes and tiles are most of a town's triangles, and shelter nothing."""
    inside = kept(inside, norm(named("dice", Vector)) < 1e-9, "INSTANCE")
    box = node("GeometryNodeInputInstanceBounds")
    scale = abs(scale_of(node("GeometryNodeInstanceTransform").out(Matrix)))
    size = (box.out(Vector, "Max") - box.out(Vector, "Min")) * scale
    is_plank = (maximum(size.x, size.y) > NARROW * 1.5) * (size.z < 0.25)
    is_group = norm(size) < 1e-9  # An instance of instances has no box.
    is_few = count_of(inside, "Instance", "INSTANCES") < MOST_FITTINGS
    is_whole = is_few + is_group + (maximum(size.x, size.y) > LARGE) > 0.0
    is_broad = (minimum(size.x, size.y) > NARROW) + is_plank
    simplified = hull(kept(instances_of(inside), is_broad * (1 - is_whole), "INSTANCE"))
    return joined(kept(inside, is_whole, "INSTANCE"), simplified)


def _with_faces(geometry: Geometry) -> Geometry:
    """A Raycast node complains of a mesh that has none."""
    return either(count_of(geometry, "Face", "MESH"), mesh_of(geometry))


@group("Obstacles", TREE)
def merged(mesh: Geometry, collection: Collection) -> Geometry:
    """A collection as one mesh in the world, for Scaena's rain, snow and leaves."""
    inside = members(collection)
    for _ in range(NESTING):
        inside = _broad(unwrapped(inside))
    return _with_faces(realized(inside))


class Obstacles(NamedTuple):
    """Meshes in the world. They stay apart, since joining them would discard their ray-casting trees."""

    still: Geometry
    moving: Geometry
    own: Geometry
    low: Float  # The least and the greatest height among them.
    high: Float
    is_chosen: Boolean

    def cast(self, start: Triple, direction: Triple, reach: Scalar) -> Hit:
        return _first_hit(self.still, self.moving, self.own, start, direction, reach)  # pyright: ignore[reportArgumentType]

    def distance(self, point: Vector) -> Float:
        """To the nearest face. It is FAR if there is none."""
        found = (distance_to(mesh, point) for mesh in (self.still, self.moving, self.own))
        return reduce(minimum, (gap * is_valid + (1 - is_valid) * FAR for gap, is_valid in found))


@group("First Hit", TREE)
def _first_hit(still: Geometry, moving: Geometry, own: Geometry, start: Vector, way: Vector, reach: Scalar) -> Hit:
    """Each ray ends where the one before it has hit. A miss is at the end of its `reach`."""
    found, normal = cast("Float", 0.0), -way
    for mesh in (still, moving, own):
        hit = ray_cast(mesh, start, way, reach)
        found, normal = maximum(found, hit.found), mix(normal, hit.normal, hit.found)
        reach = mix(reach, hit.distance, hit.found)
    facing = normal * ((dot(normal, way) > 0.0) * -2.0 + 1.0)
    return Hit(found.to(Boolean), start + way * reach, facing, cast("Float", reach), way)


@group("Choose Obstacles", TREE)
def obstacles(host: Geometry, shelter: Collection, still: Object, moving: Object) -> Obstacles:
    is_chosen = is_given(shelter)
    meshes = (
        _with_faces(either(is_chosen, solids(shelter), shape_of(still))),
        _with_faces(either(1 - is_chosen, shape_of(moving))),
        _with_faces(either(1 - is_chosen, carried(mesh_of(host), own_matrix()))),
    )
    spans = [(*bounds(mesh), count_of(mesh, "Face", "MESH") < 0.5) for mesh in meshes]
    low = reduce(minimum, (least.z + is_empty * FAR for least, _, is_empty in spans))
    high = reduce(maximum, (most.z - is_empty * FAR for _, most, is_empty in spans))
    return Obstacles(*meshes, low, high, is_chosen)
