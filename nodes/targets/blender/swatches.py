"""Reads what colour a material is, without rendering it."""

from typing import Any

import bpy

from . import sockets, splicing
from .patches import stack

GREY = (0.8, 0.8, 0.8)  # Of a face without a material.


def _color_input(shader: bpy.types.Node) -> Any:
    return next((socket for socket in shader.inputs if socket.identifier in ("Base Color", "Color")), None)


def flat_color(material: Any) -> tuple[float, ...] | None:
    """The colour of a material that is no more than that: opaque, unlit and without maps."""
    live = [node for node in splicing.live_nodes(material.node_tree) if node.type != "OUTPUT_MATERIAL"]
    if len(live) != 1 or live[0].type not in ("BSDF_PRINCIPLED", "BSDF_DIFFUSE"):
        return None if live else GREY
    if live[0].type == "BSDF_PRINCIPLED" and (emits(live[0]) or _is_clear(live[0])):
        return None
    return sockets.plain(_color_input(live[0]))


def _is_clear(bsdf: bpy.types.Node) -> bool:
    alpha, transmission = (sockets.find(bsdf.inputs, key).default_value for key in ("Alpha", "Transmission Weight"))
    return alpha < 1 or transmission > 0


def emits(bsdf: bpy.types.Node) -> bool:
    """Whether a Principled BSDF gives light."""
    if bsdf.type != "BSDF_PRINCIPLED":
        return False
    color, strength = (sockets.find(bsdf.inputs, key) for key in ("Emission Color", "Emission Strength"))
    return (color.is_linked or any(sockets.constant(color)[:3])) and bool(sockets.feeder(strength))


def color_source(material: bpy.types.Material | None) -> Any:
    """The image that colours a material, or else its colour in Linear Rec.709."""
    shaders = stack.shaders(material.node_tree) if material and material.node_tree else ()
    if (socket := next(filter(None, map(_color_input, shaders)), None)) is None:
        return GREY
    waiting, seen = [socket], set()
    for each in waiting:
        if (fed := sockets.source(each)) and fed.node not in seen:
            if fed.node.type == "TEX_IMAGE" and fed.node.image:
                return fed.node.image
            seen.add(fed.node)
            waiting += [inner for inner in fed.node.inputs if inner.type == "RGBA"]
    fed = sockets.origin(socket)
    return sockets.plain(fed if fed and fed.node.type == "RGB" else socket)
