"""OSL expressions, and the one for each kind of stock node."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...graph import Node

ATOM, PRODUCT, SUM = 3, 2, 1


@dataclass(frozen=True)
class Expression:
    text: str
    kind: str = "float"  # Or "vector", or "color", which is a vector that turns into a float by its luminance.
    binding: int = ATOM

    def within(self, binding: int) -> str:
        return self.text if self.binding >= binding else f"({self.text})"

    def scalar(self) -> "Expression":
        convert = {"vector": "sc_average", "color": "sc_luminance"}.get(self.kind)
        return Expression(f"{convert}({self.text})") if convert else self

    def triple(self) -> "Expression":
        return Expression(f"vector({self.text})", "vector") if self.kind == "float" else self


def number(value: float) -> str:
    """The shortest text that gives the same single-precision number."""
    return np.format_float_positional(np.float32(value), trim="0")


def literal(value: Any) -> Expression:
    if isinstance(value, tuple):
        parts = value[:1] if len(set(value)) == 1 else value
        return Expression(f"vector({', '.join(map(number, parts))})", "vector")
    return Expression(number(value or 0))


def filled(template: str, *operands: Expression, kind: str = "float") -> Expression:
    """A function call or an arithmetic `template`, whose holes are {0}, {1} and so on."""
    if re.match(r"\w+\(", template):
        return Expression(template.format(*(operand.text for operand in operands)), kind)
    parts = re.split(r" ([-+*/]) ", template)
    result = operands[int(parts[0][1])]
    for sign, hole in zip(parts[1::2], parts[2::2], strict=True):
        binding, right = PRODUCT if sign in "*/" else SUM, operands[int(hole[1])]
        text = right.within(binding + 1)
        if sign == "+" and right.binding == ATOM and text.startswith("-"):
            sign, text = "-", text[1:]
        result = Expression(f"{result.within(binding)} {sign} {text}", kind, binding)
    return result


_ARITHMETIC = {
    "ADD": "{0} + {1}",
    "SUBTRACT": "{0} - {1}",
    "MULTIPLY": "{0} * {1}",
    "DIVIDE": "{0} / {1}",
    "MULTIPLY_ADD": "{0} * {1} + {2}",
    "ABSOLUTE": "abs({0})",
    "FLOOR": "floor({0})",
    "CEIL": "ceil({0})",
    "MINIMUM": "min({0}, {1})",
    "MAXIMUM": "max({0}, {1})",
    "SINE": "sin({0})",
    "COSINE": "cos({0})",
    "TANGENT": "tan({0})",
}
_MATH = _ARITHMETIC | {
    "POWER": "pow({0}, {1})",
    "LOGARITHM": "sc_log({0}, {1})",
    "SQRT": "sqrt({0})",
    "EXPONENT": "exp({0})",
    "LESS_THAN": "float({0} < {1})",
    "GREATER_THAN": "float({0} > {1})",
    "SMOOTH_MIN": "sc_smooth_min({0}, {1}, {2})",
    "ROUND": "floor({0} + 0.5)",
    "FRACT": "sc_fract({0})",
    "FLOORED_MODULO": "sc_mod({0}, {1})",
    "SNAP": "sc_snap({0}, {1})",
    "PINGPONG": "sc_pingpong({0}, {1})",
    "ARCTAN2": "atan2({0}, {1})",
}
_VECTOR_MATH = _ARITHMETIC | {
    "CROSS_PRODUCT": "cross({0}, {1})",
    "NORMALIZE": "normalize({0})",
    "FRACTION": "sc_fract({0})",
}
_VECTOR_MEASURES = {"DOT_PRODUCT": "dot({0}, {1})", "LENGTH": "length({0})", "DISTANCE": "length({0} - ({1}))"}

type Inputs = dict[Any, Expression]


class UnknownError(Exception):
    """A node has a setting that the generator does not know. The message is that setting."""


def _choice[T](table: dict[Any, T], key: Any) -> T:
    if key not in table:
        raise UnknownError(key)
    return table[key]


def _expect(node: Node, **settings: Any) -> None:
    for name, value in settings.items():
        if node.settings[name] != value:
            raise UnknownError(f"{name} {node.settings[name]}")


def _math(node: Node, inputs: Inputs, _: str) -> Expression:
    result = filled(_choice(_MATH, node.settings["operation"]), *(value.scalar() for value in inputs.values()))
    if node.settings["operation"] == "ADD" and list(inputs.values())[1].text == "0.0":
        result = next(iter(inputs.values())).scalar()
    return filled("sc_saturate({0})", result) if node.settings["use_clamp"] else result


def _vector_math(node: Node, inputs: Inputs, _: str) -> Expression:
    operation, operands = node.settings["operation"], [value.triple() for value in inputs.values()]
    if operation == "SCALE":
        return filled("{0} * {1}", operands[0], inputs["Scale"].scalar(), kind="vector")
    if operation in _VECTOR_MEASURES:
        return filled(_VECTOR_MEASURES[operation], *operands)
    return filled(_choice(_VECTOR_MATH, operation), *operands, kind="vector")


def _mix(node: Node, inputs: Inputs, _: str) -> Expression:
    _expect(node, clamp_factor=True, clamp_result=False, factor_mode="UNIFORM")
    share, a, b = inputs.values()
    if node.settings["data_type"] == "FLOAT":
        return filled("sc_mix({0}, {1}, {2})", a.scalar(), b.scalar(), share.scalar())
    is_color = node.settings["data_type"] == "RGBA"
    name = _choice({"MIX": "sc_mix", "MULTIPLY": "sc_tint"}, node.settings["blend_type"] if is_color else "MIX")
    return filled(name + "({0}, {1}, {2})", a.triple(), b.triple(), share.scalar(), kind="vector")


def _map_range(node: Node, inputs: Inputs, _: str) -> Expression:
    _expect(node, data_type="FLOAT")
    name = _choice({"LINEAR": "sc_remap", "SMOOTHSTEP": "sc_ease"}, node.settings["interpolation_type"])
    if name == "sc_remap":
        _expect(node, clamp=True)
    return filled(name + "({0}, {1}, {2}, {3}, {4})", *(value.scalar() for value in inputs.values()))


def _ramp(node: Node, inputs: Inputs, output: str) -> Expression:
    _choice({"Color": 0}, output)
    interpolation, stops = node.settings["color_ramp"]
    template = _choice(
        {"LINEAR": "sc_stop({0}, {1}, {2}, {3}, {4})", "CONSTANT": "sc_band({0}, {1}, {3}, {4})"}, interpolation
    )
    result = literal(stops[0][1])
    for (start, _), (end, tone) in zip(stops, stops[1:], strict=False):  # noqa: RUF007
        result = filled(template, result, inputs["Fac"].scalar(), *map(literal, (start, end, tone)), kind="vector")
    return result


def scaled_point(node: Node, inputs: Inputs) -> Expression:
    if not hasattr(node.inputs["Vector"], "node"):
        raise UnknownError("no Vector linked")
    point, scale = inputs["Vector"].triple(), inputs["Scale"].scalar()
    return point if scale.text == "1.0" else filled("{0} * {1}", point, scale, kind="vector")


def _noise(node: Node, inputs: Inputs, output: str) -> Expression:
    _expect(node, noise_dimensions="3D", noise_type="FBM", normalize=True)
    _choice({("Fac", "0.0"): 0}, (output, inputs["Distortion"].text))
    shape = (inputs[key].scalar() for key in ("Detail", "Roughness", "Lacunarity"))
    return filled("sc_noise({0}, {1}, {2}, {3})", scaled_point(node, inputs), *shape)


def _white_noise(node: Node, inputs: Inputs, output: str) -> Expression:
    _expect(node, noise_dimensions="3D")
    dice = filled("sc_random({0})", inputs["Vector"].triple(), kind="vector")
    return dice if output == "Color" else Expression(f"{dice.text}[0]")


def cell_arguments(node: Node, inputs: Inputs) -> str:
    _expect(node, normalize=False, distance="EUCLIDEAN")
    _choice({"0.0": 0}, inputs["Detail"].text)
    dimensions = _choice({"2D": 2, "3D": 3}, node.settings["voronoi_dimensions"])
    return f"{scaled_point(node, inputs).text}, {inputs['Randomness'].scalar().text}, {dimensions}"


def _cell_edge(node: Node, inputs: Inputs, _: str) -> Expression:
    _expect(node, feature="DISTANCE_TO_EDGE")
    return Expression(f"sc_cell_edge({cell_arguments(node, inputs)})")


def _bump(node: Node, inputs: Inputs, _: str) -> Expression:
    _expect(node, invert=False)
    height, distance = inputs["Height"].scalar(), inputs["Distance"].scalar()
    height = height if distance.text == "1.0" else filled("{0} * {1}", height, distance)
    return filled(
        "sc_bump({0}, {1}, {2}, {3})",
        inputs["position"],
        inputs["Normal"].triple(),
        height,
        inputs["Strength"].scalar(),
        kind="vector",
    )


NODES: dict[str, Callable[[Node, Inputs, str], Expression]] = {
    "ShaderNodeMath": _math,
    "ShaderNodeVectorMath": _vector_math,
    "ShaderNodeMix": _mix,
    "ShaderNodeMapRange": _map_range,
    "ShaderNodeValToRGB": _ramp,
    "ShaderNodeTexNoise": _noise,
    "ShaderNodeTexWhiteNoise": _white_noise,
    "ShaderNodeTexVoronoi": _cell_edge,
    "ShaderNodeBump": _bump,
    "ShaderNodeValue": lambda node, inputs, output: literal(node.settings["value"]),
    "ShaderNodeRGB": lambda node, inputs, output: literal(node.settings["value"]),
    "ShaderNodeSeparateXYZ": lambda node, inputs, output: Expression(
        f"{inputs['Vector'].triple().within(ATOM)}[{'XYZ'.index(output)}]"
    ),
    "ShaderNodeCombineXYZ": lambda node, inputs, output: filled(
        "vector({0}, {1}, {2})", *(value.scalar() for value in inputs.values()), kind="vector"
    ),
}
