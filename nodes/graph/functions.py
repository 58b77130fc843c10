"""Functions of values that every kind of tree has: shader, geometry and compositor."""

from typing import Any, overload

from ...core.parameters import linear
from .values import Color, Float, Scalar, Triple, Value, Vector, math, node, vector_math


def floor(x: Scalar) -> Float:
    return math("FLOOR", x)


def fract(x: Scalar) -> Float:
    return math("FRACT", x)


def sqrt(x: Scalar) -> Float:
    return math("SQRT", x)


def exp(x: Scalar) -> Float:
    return math("EXPONENT", x)


def sin(x: Scalar) -> Float:
    return math("SINE", x)


def cos(x: Scalar) -> Float:
    return math("COSINE", x)


def atan2(y: Scalar, x: Scalar) -> Float:
    return math("ARCTAN2", y, x)


def minimum(a: Scalar, b: Scalar) -> Float:
    return math("MINIMUM", a, b)


def maximum(a: Scalar, b: Scalar) -> Float:
    return math("MAXIMUM", a, b)


def pingpong(x: Scalar, reach: Scalar) -> Float:
    """The distance from `x` to the nearest multiple of twice `reach`."""
    return math("PINGPONG", x, reach)


def saturate(x: Float) -> Float:
    """`x` held between 0 and 1."""
    if x.node.kind == "ShaderNodeMath":
        return math(x.node.settings["operation"], *x.node.inputs.values(), clamp=True)
    return math("ADD", x, 0.0, clamp=True)


def remap(x: Scalar, start: Scalar, end: Scalar, low: Scalar = 0.0, high: Scalar = 1.0) -> Float:
    """From `low` at `start` to `high` at `end`, in a straight line, and level beyond them."""
    if not any(isinstance(bound, Value) for bound in (start, end, low, high)) and (low, high) == (0, 1):
        slope = 1 / (end - start)  # Cycles runs a clamped Map Range as two nodes, and this as one.
        return math("MULTIPLY_ADD", x, slope, -start * slope, clamp=True)
    return node("ShaderNodeMapRange", dict(enumerate((x, start, end, low, high)))).out(Float)


def smoothstep(x: Scalar, start: Scalar, end: Scalar, low: Scalar = 0.0, high: Scalar = 1.0) -> Float:
    """As `remap`, easing in and out. `start` may be above `end`."""
    bounds = dict(enumerate((x, start, end, low, high)))
    return node("ShaderNodeMapRange", bounds, interpolation_type="SMOOTHSTEP", clamp=False).out(Float)


@overload
def mix(a: Scalar, b: Scalar, factor: Scalar) -> Float: ...
@overload
def mix(a: Vector, b: Triple, factor: Scalar) -> Vector: ...
@overload
def mix(a: Color | tuple[float, float, float], b: Triple, factor: Scalar) -> Color: ...
def mix(a: Any, b: Any, factor: Scalar) -> Value:
    """`a` at a factor of 0 or less, `b` at 1 or more. The first operand decides the type."""
    if isinstance(a, Vector):
        data_type, suffix, result = "VECTOR", "Vector", Vector
    elif isinstance(a, Color | tuple):
        data_type, suffix, result = "RGBA", "Color", Color
    else:
        data_type, suffix, result = "FLOAT", "Float", Float
    inputs = {"Factor_Float": factor, f"A_{suffix}": a, f"B_{suffix}": b}
    return node("ShaderNodeMix", inputs, data_type=data_type).out(result, f"Result_{suffix}")


def blend(mode: str, a: Triple, b: Triple, factor: Scalar = 1.0) -> Color:
    """A Mix Color node in one of its modes, such as MULTIPLY. It keeps the alpha of `a`."""
    inputs = {"Factor_Float": factor, "A_Color": a, "B_Color": b}
    return node("ShaderNodeMix", inputs, data_type="RGBA", blend_type=mode).out(Color, "Result_Color")


def ramp(x: Scalar, stops: dict[float, str], interpolation: str = "LINEAR") -> Color:
    """A gradient through sRGB hex colours."""
    elements = tuple((position, linear(color)) for position, color in stops.items())
    return node("ShaderNodeValToRGB", {0: x}, color_ramp=(interpolation, elements)).out(Color)


def dot(a: Triple, b: Triple) -> Float:
    return vector_math("DOT_PRODUCT", a, b).out(Float, 1)


def cross(a: Triple, b: Triple) -> Vector:
    return vector_math("CROSS_PRODUCT", a, b).out(Vector)


def norm(a: Triple) -> Float:
    return vector_math("LENGTH", a).out(Float, 1)


def distance(a: Triple, b: Triple) -> Float:
    return vector_math("DISTANCE", a, b).out(Float, 1)


def normalize(a: Triple) -> Vector:
    return vector_math("NORMALIZE", a).out(Vector)


def each(operation: str, *operands: Triple | Scalar) -> Vector:
    """A Vector Math operation on each component, such as FLOOR or MAXIMUM."""
    return vector_math(operation, *operands).out(Vector)


def luminance(color: Triple) -> Float:
    return dot(color, (0.2126, 0.7152, 0.0722))


def random(key: Triple) -> Vector:
    """Three independent numbers from 0 to 1 for each key. Keys must be exact, such as whole numbers."""
    return node("ShaderNodeTexWhiteNoise", {"Vector": key}, noise_dimensions="3D").out(Vector, "Color")


def seconds() -> Float:
    return node("GeometryNodeInputSceneTime").out(Float, "Seconds")
