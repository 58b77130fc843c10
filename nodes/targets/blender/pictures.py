"""The user's images: loaded, packed, and laid on a surface."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import bpy

from ....core.errors import ScaenaError
from ....core.files import input_file
from ...graph import Value
from ...surface import spaces
from ...surface.definitions import Definition
from ...surface.placement import BLURRED_SIZE, picture_inputs
from . import sockets, splicing
from .sockets import plain

SUFFIXES = (".png", ".jpg", ".jpeg", ".tif", ".tiff", ".tga", ".bmp", ".webp", ".exr", ".hdr")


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


def _blurred(picture: bpy.types.Image) -> Any:
    """A tiny copy, which cubic interpolation turns into the picture's broad tones."""
    small = picture.copy()
    small.name = f"{picture.name} blurred"
    small.scale(BLURRED_SIZE, BLURRED_SIZE)
    small.pack()
    small["scaena"] = {"format": 1}
    return small


def _fitted(width: float, aspect: float, period: float, mirrored: bool) -> tuple[float, float]:
    """The nearest width and aspect at which an image repeats with a tile. A mirrored one takes two to repeat."""
    step = 2 if mirrored else 1
    across, up = (max(round(period / side / step), 1) * step for side in (width, width / aspect))
    return period / across, up / across


def inputs(
    definition: Definition, values: Mapping[str, Any], space: spaces.Space, period: float | None = None
) -> dict[str, Any]:
    """`values` as the inputs of the definition's group, with nodes in place of its images. A tile has a `period`."""
    result = dict(values)
    for name in definition.pictures:
        source, size = result.pop(name, None), result.pop(f"{name}_size", definition.picture_size)
        if source is None:
            continue
        picture = load(source, is_data=name == "mask")
        aspect = picture.size[0] / max(picture.size[1], 1)
        if period:
            size, aspect = _fitted(size or period, aspect if size and aspect else 1.0, period, name == "photo")
        result |= picture_inputs(name, picture, partial(_blurred, picture), aspect, size, space)
    return result


def _image_node(holder: bpy.types.Node, name: str) -> Any:
    fed = (socket := sockets.port(holder.inputs, name)) and sockets.source(socket)
    return fed.node if fed and fed.node.type == "TEX_IMAGE" else None


def width_socket(holder: bpy.types.Node, name: str) -> Any:
    """The socket that says how wide the image is that feeds the input `name` of a group node, or None."""
    fed = (texture := _image_node(holder, name)) and sockets.source(texture.inputs[0])
    return sockets.port(fed.node.inputs, "width") if fed else None


def values_of(holder: bpy.types.Node, definition: Definition) -> dict[str, Any]:
    """The parameters, images aside, as a group node has them now."""
    found = {
        name: sockets.port(holder.inputs, name) for name in definition.parameters if name not in definition.pictures
    }
    return {name: plain(socket) for name, socket in found.items() if socket}


def pictures_of(holder: bpy.types.Node, definition: Definition) -> dict[str, Any]:
    """The images that feed a group node, and their sizes."""
    images = {name: texture.image for name in definition.pictures if (texture := _image_node(holder, name))}
    return images | {f"{name}_size": plain(width) for name in images if (width := width_socket(holder, name))}


def set_values(holder: Any, definition: Definition, values: Mapping[str, object], space: spaces.Space) -> None:
    """Change some parameters of a group node. Only a new image adds nodes."""
    tree, given = holder.id_data, dict(values)
    for name in definition.pictures:
        if width := width_socket(holder, name):
            sockets.assign(width, given.setdefault(f"{name}_size", width.default_value))
    fed = inputs(definition, given, space)
    for name in values.keys() & set(definition.pictures):
        fed.setdefault(f"use_{name}", 0.0)
        splicing.prune([sockets.port(holder.inputs, key) for key in (name, f"{name}_blurred")])
    for name, value in fed.items():
        socket = sockets.port(holder.inputs, name)
        if isinstance(value, Value):
            made = splicing.add(tree, value.node, holder.get(splicing.MARK), holder)
            sockets.feed(socket, sockets.find(made.outputs, value.socket))
        else:
            sockets.feed(socket, None)
            sockets.assign(socket, value)
