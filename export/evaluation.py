"""Computes a group of arithmetic nodes with NumPy, so that a mesh's UVs come from the formula that the shader runs."""

from collections.abc import Callable
from functools import cache

import numpy as np

from ..nodes.graph import Group, Value
from ..nodes.graph.groups import GROUP_INPUT
from ..nodes.graph.values import Node
from ..scene.meshes import Array

_TINY = 1e-30
_MATH: dict[str, Callable[..., Array]] = {
    "ABSOLUTE": np.abs,
    "ADD": np.add,
    "ARCTAN2": np.arctan2,
    "COSINE": np.cos,
    "DIVIDE": np.divide,
    "GREATER_THAN": np.greater,
    "INVERSE_SQRT": lambda x: 1 / np.sqrt(np.maximum(x, _TINY)),
    "LESS_THAN": np.less,
    "LOGARITHM": lambda x, base: np.log2(np.maximum(x, _TINY)) / float(np.log2(base)),
    "MAXIMUM": np.maximum,
    "MULTIPLY": np.multiply,
    "MULTIPLY_ADD": lambda a, b, c: a * b + c,
    "POWER": np.power,
    "ROUND": lambda x: np.floor(x + 0.5),
    "SINE": np.sin,
    "SNAP": lambda x, step: np.floor(x / step) * step,
    "SQRT": np.sqrt,
    "SUBTRACT": np.subtract,
}


def evaluate(group: Group, **inputs: Array) -> Array:
    """The group's only output. Inputs are broadcast against each other, and a vector's parts lie along the last axis.

    It knows the nodes that the projections use, and raises for any other.
    """

    @cache
    def value_of(source: Node, socket: str | int) -> Array:
        if source.kind == GROUP_INPUT:
            return inputs[group.inputs[int(socket)].name]
        given = [value_of(x.node, x.socket) if isinstance(x, Value) else x for x in source.inputs.values()]
        match source.kind, source.settings.get("operation"):
            case "ShaderNodeMath", operation if operation in _MATH and not source.settings["use_clamp"]:
                return _MATH[operation](*given)
            case "ShaderNodeVectorMath", "SUBTRACT":
                return given[0] - given[1]
            case "ShaderNodeVectorMath", "DOT_PRODUCT":
                return (given[0] * given[1]).sum(axis=-1)
            case "ShaderNodeSeparateXYZ", _:
                return given[0][..., int(socket)]
            case "ShaderNodeCombineXYZ", _:
                return np.stack(np.broadcast_arrays(*given), axis=-1, dtype=np.result_type(*given))
            case "ShaderNodeMix", _ if given[0].dtype == bool and socket == "Result_Float":
                return np.where(given[0], given[2], given[1])
        raise NotImplementedError(f"{group.name} has a node with no NumPy form: {source.kind} {source.settings}")

    (result,) = group.results.values()
    try:
        return value_of(result.node, result.socket)
    finally:
        value_of.cache_clear()  # The function refers to itself, so its arrays would wait for the garbage collector.
