"""Constants, Math, Vector Math, ranges and mappings. Where a result is not defined, Blender gives zero."""

from collections.abc import Callable
from functools import partial
from math import pi

from ...graph.values import COLOR, Color, Float, Vector
from ...surface.description import CONVERSION, PARAMETER
from .. import inputs
from ..terms import Term, apply, dot, each, length, maximum, minimum, mix, saturate, term, vector
from .meanings import Given, Output, Rgb, means

type Operation = Callable[[Term, Term, Term], Term]


def _of(name: str, count: int = 1) -> Operation:
    return lambda *operands: apply(name, *operands[:count])


def _by_component(name: str, count: int) -> Operation:
    return lambda *operands: each(partial(apply, name), *operands[:count])


def _square_root(x: Term) -> Term:
    return apply("sqrt", maximum(x, 0.0))


def _power(x: Term, exponent: Term, _: Term) -> Term:
    return x * x if exponent.equals(2) else each(partial(apply, "power"), x, exponent)


def _within_one(name: str) -> Operation:
    return lambda x, *_: apply(name, apply("clamp", x, -1.0, 1.0))


def normalized(v: Term) -> Term:
    return apply("unit", v)


_SHARED: dict[str, Operation] = {
    "ADD": lambda a, b, _: a + b,
    "SUBTRACT": lambda a, b, _: a - b,
    "MULTIPLY": lambda a, b, _: a * b,
    "DIVIDE": lambda a, b, _: a / b,
    "MULTIPLY_ADD": lambda a, b, c: a * b + c,
    "POWER": _power,
    "ABSOLUTE": _of("abs"),
    "SIGN": _of("sign"),
    "MINIMUM": _of("min", 2),
    "MAXIMUM": _of("max", 2),
    "ROUND": lambda a, *_: apply("floor", a + 0.5),
    "FLOOR": _of("floor"),
    "CEIL": _of("ceil"),
    "MODULO": _by_component("remainder", 2),
    "WRAP": _by_component("wrap", 3),
    "SNAP": lambda a, b, _: apply("floor", a / b) * b,
    "SINE": _of("sin"),
    "COSINE": _of("cos"),
    "TANGENT": _of("tan"),
}
_MATH: dict[str, Operation] = _SHARED | {
    "LOGARITHM": _of("logarithm", 2),
    "SQRT": lambda a, *_: _square_root(a),
    "INVERSE_SQRT": lambda a, *_: term(1.0) / _square_root(a),
    "EXPONENT": _of("exp"),
    "LESS_THAN": _of("less", 2),
    "GREATER_THAN": _of("greater", 2),
    "COMPARE": lambda a, b, c: 1.0 - apply("greater", apply("abs", a - b), maximum(c, 1e-5)),
    "SMOOTH_MIN": _of("smooth_min", 3),
    "SMOOTH_MAX": lambda a, b, c: apply("smooth_min", a * -1.0, b * -1.0, c) * -1.0,
    "TRUNC": _of("trunc"),
    "FRACT": _of("fract"),
    "FLOORED_MODULO": _of("modulo", 2),
    "PINGPONG": _of("pingpong", 2),
    "ARCSINE": _within_one("asin"),
    "ARCCOSINE": _within_one("acos"),
    "ARCTANGENT": _of("atan"),
    "ARCTAN2": _of("angle", 2),
    "SINH": _of("sinh"),
    "COSH": _of("cosh"),
    "TANH": _of("tanh"),
    "RADIANS": lambda a, *_: a * (pi / 180),
    "DEGREES": lambda a, *_: a * (180 / pi),
}
_VECTOR_MATH: dict[str, Operation] = _SHARED | {
    "CROSS_PRODUCT": _of("cross", 2),
    "PROJECT": lambda a, b, _: b * (dot(a, b) / dot(b, b)),
    "REFLECT": lambda a, b, _: apply("reflect", a, normalized(b)),
    "REFRACT": lambda a, b, ratio: apply("refract", a, normalized(b), ratio),
    "FACEFORWARD": lambda a, b, c: a * (apply("less", dot(b, c), 0.0) * 2.0 - 1.0),
    "DOT_PRODUCT": lambda a, b, _: dot(a, b),
    "DISTANCE": lambda a, b, _: length(a - b),
    "LENGTH": lambda a, *_: length(a),
    "SCALE": lambda a, _, scale: a * scale,
    "NORMALIZE": lambda a, *_: normalized(a),
    "FRACTION": _of("fract"),
}


@means(CONVERSION)
def _conversion(n: Given) -> dict[str, Output]:
    number, three = n.float("", index=0), n.vector("", index=0)
    return {Float.socket_type: number, Vector.socket_type: three, Color.socket_type: Rgb(three)}


@means(COLOR)
def _color(n: Given) -> dict[str, Output]:
    return {"Color": Rgb(term(n.setting("color")))}


@means(PARAMETER)
def _parameter(n: Given) -> dict[str, Output]:
    value = inputs.parameter(declared := n.setting("parameter"), n.node.serial).term
    return {"Value": Rgb(value) if declared.kind == "color" else value}


@means("ShaderNodeMath")
def _math(n: Given) -> dict[str, Output]:
    operands = (n.float(key, 0.5, index) for index, key in enumerate(("Value", "Value_001", "Value_002")))
    result = n.choice("operation", _MATH)(*operands)
    return {"Value": saturate(result) if n.setting("use_clamp") else result}


@means("ShaderNodeVectorMath")
def _vector_math(n: Given) -> dict[str, Output]:
    a, b, c = (n.vector(key, 0.0, index) for index, key in enumerate(("Vector", "Vector_001", "Vector_002")))
    third = n.float("Scale", 1.0, 3) if n.setting("operation") in ("SCALE", "REFRACT") else c
    return dict.fromkeys(("Vector", "Value"), n.choice("operation", _VECTOR_MATH)(a, b, third))


@means("ShaderNodeSeparateXYZ")
def _separate(n: Given) -> dict[str, Output]:
    return {axis: n.vector("Vector", index=0)[index] for index, axis in enumerate("XYZ")}


@means("ShaderNodeCombineXYZ")
def _combine(n: Given) -> dict[str, Output]:
    return {"Vector": vector(*(n.float(axis, 0.0, index) for index, axis in enumerate("XYZ")))}


def _between(x: Term, a: Term, b: Term) -> Term:
    return minimum(maximum(x, minimum(a, b)), maximum(a, b))


@means("ShaderNodeClamp")
def _clamp(n: Given) -> dict[str, Output]:
    x, low, high = n.float("Value", 1.0), n.float("Min"), n.float("Max", 1.0)
    return {"Result": _between(x, low, high) if n.setting("clamp_type") == "RANGE" else minimum(maximum(x, low), high)}


@means("ShaderNodeMapRange")
def _map_range(n: Given) -> dict[str, Output]:
    style, clamped = n.setting("interpolation_type", "LINEAR"), n.setting("clamp", True)
    defaults = (1.0, 0.0, 1.0, 0.0, 1.0, 4.0)
    if n.setting("data_type") == "FLOAT_VECTOR":
        keys = ("Vector", *(f"{key}_FLOAT3" for key in ("From_Min", "From_Max", "To_Min", "To_Max", "Steps")))
        x, start, end, low, high, steps = map(n.vector, keys, defaults)
    else:
        keys = ("Value", "From Min", "From Max", "To Min", "To Max", "Steps")
        x, start, end, low, high, steps = map(n.float, keys, defaults, range(6))
    if style == "SMOOTHSTEP" or (style == "LINEAR" and clamped):
        result = each(partial(apply, "ease" if style == "SMOOTHSTEP" else "remap"), x, start, end, low, high)
        return {"Result": result, "Vector": result}
    share = (x - start) / (end - start)
    if style == "STEPPED":
        share = apply("floor", share * (steps + 1.0)) / maximum(steps, 0.0)
    elif style == "SMOOTHERSTEP":
        share = each(partial(apply, "fade"), saturate(share))
    result = mix(low, high, saturate(share) if clamped else share)
    return {"Result": result, "Vector": result}


def _rotated(v: Term, angles: Term, back: bool = False) -> Term:
    """By Euler angles, about X first."""
    for axis in (2, 1, 0) if back else (0, 1, 2):
        if not angles[axis].equals(0):
            about = tuple(float(axis == index) for index in range(3))
            v = apply("rotate", v, about, angles[axis] * (-1.0 if back else 1.0))
    return v


@means("ShaderNodeMapping")
def _mapping(n: Given) -> dict[str, Output]:
    v, shift, angles, scale = n.vector("Vector"), n.vector("Location"), n.vector("Rotation"), n.vector("Scale", 1.0)
    ways = {
        "POINT": _rotated(v * scale, angles) + shift,
        "TEXTURE": _rotated(v - shift, angles, back=True) / scale,
        "VECTOR": _rotated(v * scale, angles),
        "NORMAL": normalized(_rotated(v / scale, angles)),
    }
    return {"Vector": n.choice("vector_type", ways, "POINT")}


@means("ShaderNodeVectorRotate")
def _vector_rotate(n: Given) -> dict[str, Output]:
    center, back = n.vector("Center"), n.setting("invert", False)
    v, angle = n.vector("Vector") - center, n.float("Angle")
    ways = {
        "AXIS_ANGLE": apply("rotate", v, n.vector("Axis", (0.0, 0.0, 1.0)), angle * (-1.0 if back else 1.0)),
        "X_AXIS": _rotated(v, vector(angle, 0, 0), back),
        "Y_AXIS": _rotated(v, vector(0, angle, 0), back),
        "Z_AXIS": _rotated(v, vector(0, 0, angle), back),
        "EULER_XYZ": _rotated(v, n.vector("Rotation"), back),
    }
    return {"Vector": n.choice("rotation_type", ways, "AXIS_ANGLE") + center}
