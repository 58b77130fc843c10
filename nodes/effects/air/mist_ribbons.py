"""Level bands of mist, one above the other."""

from ....core.parameters import SEED, amount, color, integer, length, number
from ...graph import (
    Boolean,
    Color,
    Float,
    Geometry,
    Integer,
    Shader,
    atan2,
    dot,
    mix,
    normalize,
    random,
    shading,
    smoothstep,
    vec,
)
from ...graph.geometry import index, rgba, store
from ...graph.instancing import Material, from_instancer, instanced, own_axis, own_size, painted, points
from ..definitions import OVERLAPS, Fit, effect
from ..shared.haze import FACE_CAMERA, LOOP, PALENESS, air, haze, with_air
from ..shared.parts import paint
from ..shared.slices import slice_direction, slices

PLANES = 2


def _mist(engine: str) -> Shader:
    point = shading.coordinates("Object")
    body = smoothstep(dot(point, point), 1.0, 0.2)
    (warm, ratio), along = from_instancer("warm"), smoothstep(point.x, -0.6, 0.7)
    thinning = mix(1.0, ratio, along)
    return haze(
        engine,
        lambda clouds: smoothstep(clouds + body * 0.2, 0.46, 0.72) * body * thinning,
        mix(air().tint, warm, along),
        stretch=(0.2, 0.8, 2.2),
        heading=air().shape,
    )


@effect(
    scale=(14.0, 7.0, 7.0),
    fit=lambda width, depth, height: Fit(scale=(width * 0.75, depth * 0.65, max(height, width * 0.15))),
    unlit=True,
    fake=True,
    needs=OVERLAPS,
    fills_view=True,
)
def mist_ribbons(
    host: Geometry,
    cool: Color = color("#94a3b8", "Colour at the object's -X end"),
    cool_opacity: Float = amount(0.10, "Alpha of a plane at that end"),
    warm: Color = color("#fbbf24", "Colour at its +X end"),
    warm_opacity: Float = amount(0.08, "Alpha of a plane at that end"),
    paleness: Float = PALENESS,
    brightness: Float = number(2.0, 0.0, 100.0, "The mist is not lit: match this to the scene"),
    count: Integer = integer(3, 1, 50, "Number of bands, which share the object's height"),
    thickness: Float = amount(0.7, "How much of its share each band fills"),
    setback: Float = amount(0.66, "How far each band lies behind the one below, along +Y, as terraces do"),
    wisps: Float = amount(1.0, "From even bands to torn ones"),
    wisp_size: Float = length(2.0, 0.01, 10_000.0, "Width of a wisp, whatever the object's scale"),
    wind: Float = number(0.35, -100.0, 100.0, "How fast the mist drifts along the object's X", "m/s"),
    loop: Float = LOOP,
    face_camera: Boolean = FACE_CAMERA,
    seed: Integer = SEED,
    mist: Material = paint(_mist),
) -> Geometry:
    """Soft level bands between terraces, from cool grey to amber. Scale the object to size them."""
    level, sway = (index() + 0.5) / count, random(vec(index(), seed, 0.0)).x - 0.5
    shape = vec(0.9, 1 - setback, (thickness + 0.02) * 0.6 / count) + (0.0, 0.02, 0.0)
    band = painted(slices(PLANES, normalize(slice_direction(face_camera) / shape)), mist)
    bands = instanced(points(count, vec(sway * 0.4, (level * 2.0 - 1.0) * setback, level)), band, scale=shape)
    tint = mix(warm, (1.0, 1.0, 1.0), paleness) * brightness
    bands = store(bands, "warm", rgba(tint.x, tint.y, tint.z, warm_opacity / (cool_opacity + 1e-4)), "INSTANCE")
    east = own_axis((1, 0, 0))
    softness, drift = own_size().z * shape.z * 1.5, east * wind
    return with_air(
        bands,
        cool * brightness,
        cool_opacity + 1e-4,
        softness,
        wisps,
        wisp_size,
        drift,
        loop,
        seed,
        atan2(east.y, east.x),
    )
