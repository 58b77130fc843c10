"""The user's images: loaded, packed, and laid on a surface."""

from collections.abc import Mapping
from typing import Any

import bpy

from ...core.errors import ScaenaError
from ...core.files import input_file
from ...core.parameters import length
from ..graph import Float, Scalar, Vector, group, mix, shading, vec
from . import spaces
from .definitions import Definition

SUFFIXES = (".png", ".jpg", ".jpeg", ".tif", ".tiff", ".tga", ".bmp", ".webp", ".exr", ".hdr")
BLURRED_SIZE = 24


@group("Picture Mapping")
def _mapping(
    face: Vector, aspect: Scalar, width: Float = length(0.0, 0.0, 10_000.0, "Width in the world; 0 uses the UV map")
) -> Vector:
    return mix(shading.coordinates("UV"), face * vec(1 / width, aspect / width), width > 0.0)


def load(source: Any, is_data: bool) -> Any:
    """An image that is stored in the file, from an image or a path."""
    if isinstance(source, bpy.types.Image):
        return source
    path = input_file(source, SUFFIXES)
    picture: Any = bpy.data.images.load(str(path))
    if not all(picture.size):
        bpy.data.images.remove(picture)
        raise ScaenaError(f"Cannot read {source}: it is damaged, or not an image")
    if is_data:
        picture.colorspace_settings.is_data = True
    picture.pack()
    picture["scaena"] = {"format": 1}
    return picture


def _blurred(picture: Any) -> Any:
    """A tiny copy, which cubic interpolation turns into the picture's broad tones."""
    small = picture.copy()
    small.name = f"{picture.name} blurred"
    small.scale(BLURRED_SIZE, BLURRED_SIZE)
    small.pack()
    small["scaena"] = {"format": 1}
    return small


def inputs(definition: Definition, values: Mapping[str, Any], space: spaces.Space) -> dict[str, Any]:
    """`values` as the inputs of the definition's group, with nodes in place of its images."""
    result = dict(values)
    for name in definition.pictures:
        source, size = result.pop(name, None), result.pop(f"{name}_size", definition.picture_size)
        if source is None:
            continue
        picture = load(source, is_data=name == "mask")
        at = _mapping(spaces.on_face(space.position, space.normal), picture.size[0] / max(picture.size[1], 1), size)
        # A photograph is mirrored, so that its borders meet.
        extension = "MIRROR" if name == "photo" else "REPEAT"
        result |= {name: shading.image(picture, at, extension=extension), f"use_{name}": 1.0}
        if name == "photo":
            result[f"{name}_blurred"] = shading.image(_blurred(picture), at, extension=extension, interpolation="Cubic")
    return result
