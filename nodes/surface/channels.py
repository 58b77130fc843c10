"""What a material gives, and what an overlay changes."""

from typing import NamedTuple

from ..graph import Color, Float, Scalar, Value, Vector, shading

OVERLAID = (
    "color",
    "roughness",
    "metallic",
    "normal",
)  # The channels that an overlay can change, as a BSDF takes them.
# An overlay can also cover these. They pass through it only where the surface has them, since each costs a closure.
GLAZES = ("transmission", "coat")
UNDERNEATH = (*OVERLAID, "height", *GLAZES)  # All that an overlay is told of the surface.


class Channels(NamedTuple):
    """A surface at one point. Height is in metres: about zero on the face, and negative in joints and pits.

    A material leaves the normal alone, which then follows from its height.
    """

    color: Color
    roughness: Scalar = 0.5
    metallic: Scalar = 0.0
    height: Scalar = 0.0
    emission: Color | tuple[float, float, float] = (0.0, 0.0, 0.0)
    alpha: Scalar = 1.0
    anisotropy: Scalar = 0.0
    normal: Vector = shading.normal()
    specular: Scalar = 0.5  # The reflectance of what is not metal, seen head on, over 0.08.
    transmission: Scalar = 0.0  # The share that is thin glass, which the colour tints.
    coat: Scalar = 0.0  # The share that lies under clear lacquer.

    def covered(self, share: Scalar) -> "Channels":
        """With this share under something dull and opaque, which is no metal, glass or lacquer."""
        bare = 1 - share
        return self._replace(
            metallic=self.metallic * bare, transmission=self.transmission * bare, coat=self.coat * bare
        )

    def given(self) -> dict[str, Value | float | tuple[float, float, float]]:
        """The channels that are not left at their defaults."""
        return {name: value for name, value in self._asdict().items() if value is not self._field_defaults.get(name)}

    @staticmethod
    def type_of(name: str) -> type[Value]:
        return {"color": Color, "emission": Color, "normal": Vector}.get(name, Float)


PLAIN = Channels(Color.of((0.8, 0.8, 0.8)))
