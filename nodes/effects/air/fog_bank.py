"""A bank of fog that lies on the ground."""

from ....core.parameters import SEED, amount, color, integer, length, number
from ...graph import Boolean, Color, Float, Geometry, Integer, Shader, dot, minimum, saturate, shading, smoothstep, vec
from ...graph.instancing import Material, as_instance, own_size, painted
from ..definitions import OVERLAPS, Fit, effect
from ..shared.haze import FACE_CAMERA, LOOP, haze, with_air
from ..shared.parts import paint
from ..shared.slices import slice_direction, slices


def _fog(engine: str) -> Shader:
    point = shading.coordinates("Object")
    dome = saturate(1 - dot(point, point))
    body = dome * smoothstep(point.z, -0.12, 0.05)
    # Thin fog needs a thick cloud to show at all, so the bank frays into wisps toward its rim.
    return haze(engine, lambda clouds: body * smoothstep(clouds + dome * 0.16, 0.42, 0.84), stretch=(1.0, 1.0, 1.45))


def _fit(width: float, depth: float, height: float) -> Fit:
    least = max(width, depth) * 0.3  # A wall, or a row of things, has next to no depth.
    return Fit(scale=(max(width, least) * 0.7, max(depth, least) * 0.7, max(height * 0.6, least * 0.4)))


@effect(
    scale=(7.0, 4.0, 2.8),
    fit=_fit,
    unlit=True,
    airy="color",
    fake=True,
    needs=OVERLAPS,
    fills_view=True,
    masters={"opacity": "fog"},
)
def fog_bank(
    host: Geometry,
    color: Color = color("#b9c4cf", "Colour of the fog"),
    brightness: Float = number(0.95, 0.0, 100.0, "The fog is not lit: match this to the scene"),
    opacity: Float = amount(0.85, "How much the thickest part hides"),
    wisps: Float = amount(1.0, "From even haze to torn wisps"),
    wisp_size: Float = length(1.5, 0.01, 10_000.0, "Width of a wisp, whatever the object's scale"),
    rise: Float = number(0.15, -100.0, 100.0, "How fast the fog rises", "m/s"),
    wind: Float = number(0.0, -100.0, 100.0, "How fast it drifts east", "m/s"),
    loop: Float = LOOP,
    planes: Integer = integer(3, 1, 32, "More planes give more depth, and take longer"),
    face_camera: Boolean = FACE_CAMERA,
    seed: Integer = SEED,
    fog: Material = paint(_fog),
) -> Geometry:
    """A dome of slowly rising fog, on a small stack of planes. Scale the object to size it."""
    size = own_size()
    stack = as_instance(painted(slices(planes, slice_direction(face_camera)), fog))
    each = 1 - (1 - opacity * 0.98) ** (1.6 / planes)
    softness = minimum(size.z * 1.2, minimum(size.x, size.y) * 0.52)
    return with_air(stack, color * brightness, each, softness, wisps, wisp_size, vec(wind, 0.0, rise), loop, seed, 0.0)
