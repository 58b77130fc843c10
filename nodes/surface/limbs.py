"""Measures which way a trunk and its limbs run, so that bark can follow them."""

from ..graph import Geometry, Vector, geometry, group, meshes, minimum, mix, node, norm, normalize
from ..graph.geometry import TREE
from ..graph.instancing import own_size

SLENDER = 5.0  # How many times longer than wide a ridge of bark is. A whole number, so that a tile repeats.
UNROLLED = "scaena_limb_unrolled"  # On the corners of modelled wood: metres around and along its limb, and then 1.
THICKEST = 4.0  # Metres. What is thicker, or open at the back, is no limb.


@group("Limbs", TREE)
def limbs(mesh: Geometry) -> Geometry:
    """Measures the way along each limb, for Scaena's bark."""
    # The attribute is where each point would lie if the limbs kept their length, and were SLENDER times as thick.
    sized = node("GeometryNodeSetPosition", {"Geometry": mesh, "Position": geometry.position() * own_size()})
    solid, here, inward = sized.out(Geometry), geometry.position(), -meshes.face_normal()
    across = meshes.cast(solid, here + inward * 1e-3, inward, THICKEST)
    found = _blurred(here * 0.0 + across.found).x
    radius = _blurred(here * 0.0 + across.distance * across.found * 0.5).x / found
    middle = here + inward * radius
    # Smoothing evens out knots, but would draw the ends of a long face together, so it may move a point only so far.
    pull = _blurred(middle) - middle
    middle = middle + normalize(pull) * minimum(norm(pull), radius * 0.3)
    pith = mix(here * (0.0, 0.0, 1.0), middle, found * 1e3)
    widened = (here - pith) * SLENDER + pith + 1.0
    return geometry.store(mesh, "limb", meshes.sampled(solid, widened, geometry.index()))


def _blurred(field: Vector) -> Vector:
    return node("GeometryNodeBlurAttribute", {"Value": field, "Iterations": 12}, data_type="FLOAT_VECTOR").out(Vector)
