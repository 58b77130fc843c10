"""What stands in the way of water, rain and snow."""

from ..graph import Geometry, Vector, geometry, group, meshes, norm
from ..graph.geometry import TREE, Collection


def solid_parts(objects: Geometry) -> Geometry:
    """Instances of objects as one mesh, without their particles and plants, which have the attribute `dice`."""
    inside = meshes.unwrapped(objects)
    return meshes.mesh_of(geometry.realized(meshes.kept(inside, norm(meshes.named("dice", Vector)) < 1e-9, "INSTANCE")))


@group("Solids", TREE)
def solids(collection: Collection) -> Geometry:
    """A collection as one mesh in the world, without the particles and plants that its objects carry."""
    return solid_parts(meshes.members(collection))
