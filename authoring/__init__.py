"""What a pack's materials and overlays are written with. Effects also use `scaena.authoring.effects`."""

from ..core.errors import ScaenaError
from ..core.parameters import SEED, amount, color, image, integer, length, linear, number, switch, vector
from ..nodes.graph import (
    Boolean,
    Color,
    Float,
    Integer,
    Scalar,
    Vector,
    atan2,
    blend,
    cos,
    cross,
    distance,
    dot,
    exp,
    floor,
    fract,
    frame,
    luminance,
    maximum,
    minimum,
    mix,
    node,
    norm,
    normalize,
    pingpong,
    ramp,
    random,
    remap,
    saturate,
    seconds,
    sin,
    smoothstep,
    sqrt,
    vec,
)
from ..nodes.patterns.cells import cells
from ..nodes.patterns.courses import courses
from ..nodes.patterns.surveyed import hollow
from ..nodes.surface.channels import Channels
from ..nodes.surface.definitions import Picture, material, overlay
from ..nodes.surface.site import Site

__all__ = [
    "SEED", "Boolean", "Channels", "Color", "Float", "Integer", "Picture", "ScaenaError", "Scalar", "Site", "Vector",
    "amount", "atan2", "blend", "cells", "color", "cos", "courses", "cross", "distance", "dot", "exp", "floor", "fract",
    "frame", "hollow", "image", "integer", "length", "linear", "luminance", "material", "maximum", "minimum", "mix",
    "node", "norm", "normalize", "number", "overlay", "pingpong", "ramp", "random", "remap", "saturate", "seconds",
    "sin", "smoothstep", "sqrt", "switch", "vec", "vector",
]  # fmt: skip
