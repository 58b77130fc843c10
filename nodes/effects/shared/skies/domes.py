"""The shader of a sky that follows the hour, and the clouds and stars that a gradient can have."""

from math import cos, radians

from .....core.parameters import SEED, amount
from ....graph import (
    Color,
    Float,
    Integer,
    Scalar,
    Shader,
    Vector,
    dot,
    each,
    frame,
    group,
    luminance,
    maximum,
    mix,
    node,
    normalize,
    remap,
    saturate,
    shading,
    smoothstep,
)
from ....patterns.skylight import horizon_color, skylight
from .clouds import clouds as cloud_layer
from .clouds import seeded
from .night import moonlight, starlight

CLOUDS = amount(0.0, "From a clear sky, through heaps of cumulus, to a closed grey sheet")
CIRRUS = amount(0.0, "High, thin streaks")
STARS = amount(0.0, "Brightness of the stars")
SUN_RADIUS = radians(0.4)
# What is left of the horizon's red, green and blue at the zenith. Red ends lowest, so a sunset turns yellow, then blue.
THINNING = (2e-5, 1.2e-3, 1.5e-2)


def _background(color: Color, strength: Scalar = 1.0) -> Shader:
    return node("ShaderNodeBackground", {"Color": color, "Strength": strength}).out(Shader)


@group("Daylight")
def daylight(
    sun: Vector, luna: Vector, light: Vector, pole: Vector, turn: Scalar, zenith: Color, away: Color, sunward: Color,
    focus: Scalar, clarity: Scalar, glare: Scalar, fill: Color, ground: Color, lit: Color, shade: Color, cover: Scalar,
    wisps: Scalar, drift: Vector, pattern: Scalar, starry: Scalar, moonlit: Scalar,
) -> Shader:  # fmt: skip
    """The sky at an hour. Drivers set each input from the scene's sliders."""
    ray, camera = normalize(shading.coordinates("Generated")), shading.light_path("Is Camera Ray")
    with frame("Air"):
        air = horizon_color(ray, sun, away, sunward, focus)
        up = maximum(ray.z, 0.0)
        dome = each("POWER", THINNING, up * clarity).to(Color) * (air - zenith) + zenith
        below = remap(ray.z, -0.02, -0.5)
    with frame("What lights the scene"):
        # Clouds light a scene as their mean does, at a fraction of the cost and without grain.
        mean = mix(mix(dome, lit * 0.3 + shade, (cover * 0.85 + 0.1) * smoothstep(up, 0.0, 0.2)), ground, below)
    with frame("What is seen"):
        near = saturate(dot(ray, light))
        aureole = near**12.0 * 0.1 + near**160.0 * 0.3 + near**1500.0 * glare + near**12000.0 * 6.0 * glare
        disc = smoothstep(dot(ray, sun), cos(SUN_RADIUS * 1.15), cos(SUN_RADIUS * 0.85)) * camera
        clear = lit * (aureole * smoothstep(ray.z, -0.01, 0.03) + disc * (ray.z > 0.0) * 60.0) + dome
        turned = node("ShaderNodeVectorRotate", {"Vector": ray, "Axis": pole, "Angle": turn}).out(Vector)
        bodies = starlight(turned) * starry
        bodies = Color.of((1.0, 0.95, 0.85)) * (moonlight(ray, luna, sun) * moonlit) + bodies
        layer = cloud_layer(ray, light, lit, shade, air, cover, wisps, drift + seeded(pattern))
        clear = mix(bodies * smoothstep(ray.z, 0.0, 0.15) + clear, layer.high_color, layer.high_cover)
        # Cycles skips the side of a Mix Shader that has no weight, so open sky does not pay for the clouds' light.
        seen = shading.mix_shaders(_background(mix(clear, ground, below)), _background(layer.color), layer.cover)
    return shading.mix_shaders(
        _background((mean * 0.75 + luminance(mean) * 0.25) * fill), seen, shading.shows_picture()
    )


@group("Sky Weather")
def weather(
    sky: Shader, clouds: Float = CLOUDS, cirrus: Float = CIRRUS, stars: Float = STARS, seed: Integer = SEED
) -> Shader:
    """Clouds and stars in the colours of a gradient. Only the camera sees them, so the light stays as it is."""
    ray = normalize(shading.coordinates("Generated"))
    gradient = skylight()
    lit = (gradient.sunward + luminance(gradient.sunward)) * smoothstep(clouds, 0.6, 1.0, 1.5, 0.2)
    layer = cloud_layer(
        ray, gradient.sun, lit, gradient.away * 0.8, gradient.at_horizon(ray), clouds, cirrus, seeded(seed)
    )
    camera = shading.light_path("Is Camera Ray")
    points = _background(starlight(ray), stars * smoothstep(ray.z, 0.0, 0.15))
    starry = node("ShaderNodeAddShader", {0: sky, 1: points}).out(Shader)
    veiled = shading.mix_shaders(starry, _background(layer.high_color), layer.high_cover)
    return shading.mix_shaders(sky, shading.mix_shaders(veiled, _background(layer.color), layer.cover), camera)
