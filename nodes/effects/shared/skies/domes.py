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
from ....patterns.skylight import horizon_color, sky_color, sky_number, sky_vector
from .clouds import clouds as cloud_layer
from .clouds import seeded
from .night import moonlight, starlight

CLOUDS = amount(0.0, "From a clear sky, through heaps of cumulus, to a closed grey sheet")
CIRRUS = amount(0.0, "High, thin streaks")
STARS = amount(0.0, "Brightness of the stars")
SUN_RADIUS = radians(0.55)
# What is left of the horizon's red, green and blue at the zenith. Red ends lowest, so a sunset turns yellow, then blue.
THINNING = (2e-5, 1.2e-3, 1.5e-2)


def _background(color: Color, strength: Scalar = 1.0) -> Shader:
    return node("ShaderNodeBackground", {"Color": color, "Strength": strength}).out(Shader)


def _turned_stars(ray: Vector) -> Vector:
    inputs = {"Vector": ray, "Axis": sky_vector("pole"), "Angle": sky_number("turn")}
    return node("ShaderNodeVectorRotate", inputs, rotation_type="AXIS_ANGLE").out(Vector)


@group("Daylight")
def daylight() -> Shader:
    """The sky at an hour. Its values are custom properties of the world, which follow the scene's sliders."""
    ray = normalize(shading.coordinates("Generated"))
    sun, light, lit, shade = sky_vector("sun"), sky_vector("light"), sky_color("lit"), sky_color("shade")
    cover, camera = sky_number("cover"), shading.light_path("Is Camera Ray")
    with frame("Air"):
        air, zenith = horizon_color(ray), sky_color("zenith")
        up = maximum(ray.z, 0.0)
        dome = each("POWER", THINNING, up * sky_number("clarity")).to(Color) * (air - zenith) + zenith
        below = remap(ray.z, -0.02, -0.5)
        ground = sky_color("ground")
    with frame("What lights the scene"):
        # Clouds light a scene as their mean does, at a fraction of the cost and without grain.
        mean = mix(mix(dome, lit * 0.3 + shade, (cover * 0.85 + 0.1) * smoothstep(up, 0.0, 0.2)), ground, below)
    with frame("What is seen"):
        near = saturate(dot(ray, light))
        aureole = near**12.0 * 0.1 + near**160.0 * 0.3 + near**3000.0 * sky_number("glare")
        disc = smoothstep(dot(ray, sun), cos(SUN_RADIUS * 1.15), cos(SUN_RADIUS * 0.85)) * camera
        clear = lit * (aureole * smoothstep(ray.z, -0.01, 0.03) + disc * (ray.z > 0.0) * 60.0) + dome
        bodies = starlight(_turned_stars(ray)) * sky_number("starry")
        bodies = Color.of((1.0, 0.95, 0.85)) * (moonlight(ray, sky_vector("luna"), sun) * sky_number("moonlit")) + bodies
        drift = sky_vector("drift") + seeded(sky_number("pattern"))
        layer = cloud_layer(ray, light, lit, shade, air, cover, sky_number("wisps"), drift)
        clear = mix(bodies * smoothstep(ray.z, 0.0, 0.15) + clear, layer.high_color, layer.high_cover)
        # Cycles skips the side of a Mix Shader that has no weight, so open sky does not pay for the clouds' light.
        seen = shading.mix_shaders(_background(mix(clear, ground, below)), _background(layer.color), layer.cover)
    return shading.mix_shaders(_background(mean), seen, shading.shows_picture())


@group("Sky Weather")
def weather(
    sky: Shader, clouds: Float = CLOUDS, cirrus: Float = CIRRUS, stars: Float = STARS, seed: Integer = SEED
) -> Shader:
    """Clouds and stars in the colours of a gradient. Only the camera sees them, so the light stays as it is."""
    ray = normalize(shading.coordinates("Generated"))
    away, sunward = sky_color("away"), sky_color("sunward")
    lit = (sunward + luminance(sunward)) * smoothstep(clouds, 0.6, 1.0, 1.5, 0.2)
    layer = cloud_layer(ray, sky_vector("sun"), lit, away * 0.8, horizon_color(ray), clouds, cirrus, seeded(seed))
    camera = shading.light_path("Is Camera Ray")
    points = _background(starlight(ray), stars * smoothstep(ray.z, 0.0, 0.15))
    starry = node("ShaderNodeAddShader", {0: sky, 1: points}).out(Shader)
    veiled = shading.mix_shaders(starry, _background(layer.high_color), layer.high_cover)
    return shading.mix_shaders(sky, shading.mix_shaders(veiled, _background(layer.color), layer.cover), camera)
