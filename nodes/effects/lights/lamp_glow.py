"""A glow for a lamp that the scene already has."""

from ....core.parameters import SEED, choice, color, length, number
from ...graph import Boolean, Color, Float, Geometry, Inputs, Integer
from ...graph.instancing import Object, either, from_world, own_axis, own_point, own_size, pick, points
from ..definitions import OVERLAPS, Fit, effect
from ..shared.glows import CONE, DAMP, HALO, Glow, cones, halos
from ..shared.haze import FACE_CAMERA

SHAPES = ("cone", "spotlight", "halo")


@effect(
    section="Light",
    lift=3.0,
    fit=lambda width, depth, height: Fit((0.0, 0.0, height - min(width, depth, height) / 2)),
    needs=OVERLAPS,
    variants={shape: {"shape": shape} for shape in SHAPES},
)
def lamp_glow(
    host: Geometry,
    shape: Integer = choice("cone", SHAPES, "A narrow soft cone, a wide beam with clear sides, or a round halo"),
    color: Color = color("#ffb45e", "Colour of the two outer planes"),
    strength: Float = number(1.0, 0.0, 1000.0, "Brightness"),
    length: Float = length(3.2, 0.01, 10_000.0, "How far the glow reaches down the object's -Z"),
    width: Float = length(2.0, 0.01, 10_000.0, "Width of the cone's far end, or of the halo"),
    damp: Inputs = DAMP,
    face_camera: Boolean = FACE_CAMERA,
    seed: Integer = SEED,
    cone: Object = CONE,
    halo: Object = HALO,
) -> Geometry:
    """Lamplight in damp air, on three planes: a cone with falling drizzle, a spotlight's beam or a round halo."""
    lamp, size = points(1, own_point((0, 0, 0))), own_size()
    glow = Glow(color, strength, face_camera=face_camera, seed=seed, **damp)
    spread = width * (size.x + size.y) * 0.5
    beam = cones(lamp, cone, own_axis((0, 0, -1)), spread * pick(shape, 1.0, 1.4), length * size.z, glow, shape)
    return from_world(either(shape > 1.5, halos(lamp, halo, spread, glow._replace(strength=strength * 2.5)), beam))
