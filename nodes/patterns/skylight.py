"""What a rig's sky tells other shaders about itself, so that their haze agrees with it.

The values are custom properties of the world, where a View Layer attribute finds them. Under the user's own world they
are all zero. Each lookup is a loop in EEVEE, of which Mesa can compile only a few in a row, so each holds four numbers.
"""

from typing import NamedTuple

from ..graph import Color, Float, Scalar, Vector, dot, mix, node, saturate


def key(name: str) -> str:
    """The world's custom property for a value."""
    return f"scaena_sky_{name}"


def _published(name: str) -> tuple[Color, Float]:
    found = node("ShaderNodeAttribute", attribute_type="VIEW_LAYER", attribute_name=key(name))
    return found.out(Color, "Color"), found.out(Float, "Alpha")


def horizon_color(ray: Vector, sun: Vector, away: Color, sunward: Color, focus: Scalar) -> Color:
    """For a unit vector from the eye. The greater `focus` is, the narrower the glow toward the sun."""
    return mix(away, sunward, saturate(dot(ray, sun) * 0.5 + 0.5) ** focus)


class Skylight(NamedTuple):
    away: Color  # The horizon's colour opposite the sun.
    focus: Float
    sunward: Color
    murk: Float  # How much more haze there is than on an ordinary day, as a share of that.
    sun: Vector
    in_fog: Float  # How far distance fog takes the horizon's colour.

    @property
    def is_present(self) -> Float:
        return self.focus > 0.0

    def at_horizon(self, ray: Vector) -> Color:
        """Whatever is far away fades to this."""
        return horizon_color(ray, self.sun, self.away, self.sunward, self.focus)


def skylight() -> Skylight:
    sun, in_fog = _published("sun_and_fog")
    return Skylight(*_published("away_and_focus"), *_published("sunward_and_murk"), sun.to(Vector), in_fog)


def daylit(color: Color) -> Color:
    """The colour of something unlit, which dims and warms with the hour if the sky has one."""
    return color * mix((1.0, 1.0, 1.0), *_published("tint"))
