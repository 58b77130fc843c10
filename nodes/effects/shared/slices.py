"""A small stack of planes that stands in for a ball of haze, as slices stand in for a loaf."""

from ...graph import Geometry, Scalar, Vector, group, node, norm, normalize, sqrt, vec
from ...graph.geometry import TREE, index, realized, store
from ...graph.instancing import aligned, direction_by, instanced, own_point, own_size, points, to_local
from .haze import toward_camera
from .parts import FAKE

CORNERS = 12
DEPTH = 1.6  # Of the ball's 2. Slices nearer to its ends would be too faint to be worth their cost.


@group("Slice Direction", TREE)
def slice_direction(face_camera: Scalar) -> Vector:
    """In the object's own space, so that a flat bank seen from above is cut into level sheets."""
    facing = toward_camera(own_point((0, 0, 0)), norm(own_size()), face_camera)
    return normalize(direction_by(to_local(), facing))


@group("Slices", TREE)
def slices(count: Scalar, facing: Vector) -> Geometry:
    """One mesh of discs that cut through the ball of radius 1."""
    depth = ((index() + 0.5) / count - 0.5) * DEPTH
    inputs = {"Vertices": CORNERS, "Radius": 1.04}  # Wide enough that its sides clear the ball.
    disc = node("GeometryNodeMeshCircle", inputs, fill_type="NGON").out(Geometry)
    radius = sqrt(1 - depth * depth)
    upright = aligned("Z", facing, "Y", (0.0, 0.0, 1.0))
    stack = realized(instanced(points(count, facing * depth), disc, upright, vec(radius, radius, 1)))
    return store(stack, FAKE.removeprefix("scaena_"), vec(1, 1, 1).x, "FACE")
