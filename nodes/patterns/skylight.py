"""What a rig's sky tells other shaders about itself, so that their haze agrees with it.

The values are custom properties of the world, where a View Layer attribute finds them. Cycles turns them into
constants, and under the user's own world they are all zero.
"""

from ..graph import Color, Float, Node, Vector, dot, mix, node, saturate


def key(name: str) -> str:
    """The world's custom property for a value."""
    return f"scaena_sky_{name}"


def _value(name: str) -> Node:
    return node("ShaderNodeAttribute", attribute_type="VIEW_LAYER", attribute_name=key(name))


def sky_number(name: str) -> Float:
    return _value(name).out(Float, "Fac")


def sky_color(name: str) -> Color:
    return _value(name).out(Color, "Color")


def sky_vector(name: str) -> Vector:
    return _value(name).out(Vector, "Vector")


def has_rig() -> Float:
    """1 under any rig's sky."""
    return sky_number("focus") > 0.0


def has_hour() -> Float:
    """1 under a sky that follows the hour."""
    return sky_number("level") > 0.0


def horizon_color(ray: Vector) -> Color:
    """The sky's colour at the horizon, for a unit vector from the eye. Whatever is far away fades to this."""
    sunward = saturate(dot(ray, sky_vector("sun")) * 0.5 + 0.5) ** sky_number("focus")
    return mix(sky_color("away"), sky_color("sunward"), sunward)


def daylit(color: Color) -> Color:
    """The colour of something unlit, which dims and warms with the hour if the sky has one."""
    return color * mix((1.0, 1.0, 1.0), sky_color("tint"), has_hour())
