"""Lays the user's image on a surface."""

from collections.abc import Callable

from ...core.parameters import length
from ..graph import Float, Scalar, Value, Vector, group, mix, shading, vec
from . import spaces

BLURRED_SIZE = 24


@group("Picture Mapping")
def _mapping(
    face: Vector, aspect: Scalar, width: Float = length(0.0, 0.0, 10_000.0, "Width in the world; 0 uses the UV map")
) -> Vector:
    return mix(shading.coordinates("UV"), face * vec(1 / width, aspect / width), width > 0.0)


def picture_inputs(
    name: str, picture: object, blurred: Callable[[], object], aspect: float, size: Scalar, space: spaces.Space
) -> dict[str, Value | float]:
    """The inputs of a group for its image parameter `name`. `blurred` makes a tiny copy of the picture."""
    at = _mapping(spaces.on_face(space.position, space.normal), aspect, size)  # pyright: ignore[reportArgumentType]
    # A photograph is mirrored, so that its borders meet.
    extension = "MIRROR" if name == "photo" else "REPEAT"
    inputs = {name: shading.image(picture, at, extension=extension), f"use_{name}": 1.0}
    if name == "photo":
        inputs[f"{name}_blurred"] = shading.image(blurred(), at, extension=extension, interpolation="Cubic")
    return inputs
