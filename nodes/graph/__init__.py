"""The typed graph layer, which describes node trees without bpy. `targets` turns a description into something."""

from .functions import (
    atan2,
    blend,
    cos,
    cross,
    distance,
    dot,
    each,
    exp,
    floor,
    fract,
    luminance,
    maximum,
    minimum,
    mix,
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
)
from .groups import Group, Inputs, Port, group, group_of, key_of, title
from .values import (
    Boolean,
    Color,
    Float,
    Geometry,
    Integer,
    Node,
    Scalar,
    Shader,
    Triple,
    Value,
    Vector,
    frame,
    math,
    node,
    vec,
)

__all__ = [
    "Boolean", "Color", "Float", "Geometry", "Group", "Inputs", "Integer", "Node", "Port", "Scalar", "Shader", "Triple",
    "Value", "Vector", "atan2", "blend", "cos", "cross", "distance", "dot", "each", "exp", "floor", "fract", "frame",
    "group", "group_of", "key_of", "luminance", "math", "maximum", "minimum", "mix", "node", "norm", "normalize",
    "pingpong", "ramp", "random", "remap", "saturate", "seconds", "sin", "smoothstep", "sqrt", "title", "vec",
]  # fmt: skip
