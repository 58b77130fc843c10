"""What a material gives, and what an overlay changes."""

from typing import NamedTuple

from ..graph import Color, Float, Vector


class Channels(NamedTuple):
    """A surface at one point. Height is in metres: about zero on the face, and negative in joints and pits."""

    color: Color
    roughness: Float | None = None
    metallic: Float | None = None
    height: Float | None = None
    emission: Color | None = None
    alpha: Float | None = None
    anisotropy: Float | None = None


class Finish(NamedTuple):
    """The channels on their way into a BSDF, where the height has become a normal."""

    color: Color
    roughness: Float
    metallic: Float
    normal: Vector
