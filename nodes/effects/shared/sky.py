"""The sky: a gradient that lights the scene, with a glow around the sun."""

from ....core.parameters import color, number, vector
from ...graph import (
    Color,
    Float,
    Shader,
    Vector,
    dot,
    frame,
    group,
    mix,
    node,
    normalize,
    remap,
    saturate,
    shading,
    smoothstep,
)

SUNWARD_FOCUS = 3  # The greater this power, the narrower the glow.


@group("Sky")
def sky(
    sun_direction: Vector = vector((0.0, 0.0, 1.0), -1.0, 1.0, "Where the sun stands"),
    zenith: Color = color("#5878b0", "Colour overhead"),
    horizon: Color = color("#9aa5ba", "Colour at the horizon, away from the sun"),
    glow: Color = color("#ffbe7a", "Colour of the haze around the sun"),
    fill: Float = number(0.5, 0.0, 20.0, "How strongly the sky lights the scene"),
    backdrop: Float = number(0.8, 0.0, 20.0, "How bright the sky is to the camera"),
) -> Shader:
    """A gradient that lights the scene, with a glow around the sun."""
    ray = normalize(shading.coordinates("Generated"))
    with frame("Dome"):
        low = remap(abs(ray.z), 0.75, 0.0) ** 3
        sunward = saturate(dot(ray, sun_direction) * 0.5 + 0.5) ** SUNWARD_FOCUS
        dome = mix(mix(zenith, horizon, low), glow, sunward * (low * 0.75 + 0.25))
    with frame("Below the horizon"):
        # An orthographic camera sees a single direction, so what it sees of the depths is graded across the picture.
        window = shading.coordinates("Window")
        haze = smoothstep(window.y * 0.9 + window.x * 0.3, -0.1, 1.4) ** 2
        depths = mix(mix(zenith, horizon, 0.15) * 0.2, mix(horizon, glow, 0.6) * 0.8, haze)
        camera = shading.light_path("Is Camera Ray")
        seen = mix(dome, depths, smoothstep(ray.z, 0.0, -0.4) * camera)
    return node("ShaderNodeBackground", {"Color": seen, "Strength": mix(fill, backdrop, camera)}).out(Shader)
