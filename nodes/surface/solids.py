"""What stands in the way of water, rain and snow."""

from ..graph import Geometry, Vector, geometry, group, meshes, norm
from ..graph.geometry import TREE, Collection

NESTING = 3  # An object may be in a collection that an empty instances.


def solid_parts(objects: Geometry) -> Geometry:
    """Instances of objects as one mesh, without their particles and plants, which have the attribute `dice`."""
    for _ in range(NESTING):
        objects = meshes.kept(meshes.unwrapped(objects), norm(meshes.named("dice", Vector)) < 1e-9, "INSTANCE")
    return meshes.mesh_of(geometry.realized(objects))


@group("Solids", TREE)
def solids(collection: Collection) -> Geometry:
    """A collection as one mesh in the world, without the particles and plants that its objects carry."""
    return solid_parts(meshes.members(collection))
