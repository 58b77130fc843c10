"""Rewrites a group's sums with the fewest nodes, so that a material can be written as it reads best.

Cycles folds whatever depends only on sliders, and then pays for each node that is left. `a * 2 + b * 3 - c` is three
nodes as it is written, and two as `a * 2 + (b * 3 - c)` if `c` is a slider.
"""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cache

from .values import Float, Node, Scalar, Value, frame, math, next_serial

_MATH = "ShaderNodeMath"


@dataclass
class _Sum:
    """Each term is a fixed weight and one or two varying factors. `nodes` counts those that it was written with."""

    terms: list[tuple[Scalar, tuple[Float, ...]]] = field(default_factory=list)
    offset: Scalar = 0.0
    nodes: int = 0

    @property
    def cost(self) -> int:
        weighted = sum(len(factors) == 2 and not _is(weight, 1) for weight, factors in self.terms)
        has_start = _is(self.offset, 0) and any(_is(weight, 1) and len(factors) == 1 for weight, factors in self.terms)
        return len(self.terms) + weighted - has_start


def _is(value: Scalar, number: float) -> bool:
    return not isinstance(value, Value) and value == number


def _times(a: Scalar, b: Scalar) -> Scalar:
    return b if _is(a, 1) else a if _is(b, 1) else a * b


class _Simplifier:
    def __init__(self, results: Collection[Value], sliders: Collection[int]) -> None:
        self.sliders, self.readers = sliders, Counter(value.node for value in results)
        waiting = list(self.readers)
        while waiting:
            for source in (each.node for each in waiting.pop().inputs.values() if isinstance(each, Value)):
                waiting += [] if source in self.readers else [source]
                self.readers[source] += 1
        self.rebuilt, self._is_fixed = cache(self._rebuilt), cache(self._only_of_sliders)

    def value[T](self, given: T) -> T:
        return type(given)(self.rebuilt(given.node), given.socket) if isinstance(given, Value) else given

    def is_fixed(self, given: object) -> bool:
        if isinstance(given, Value) and given.node.kind == "NodeGroupInput":
            return given.socket in self.sliders
        return not isinstance(given, Value) or self._is_fixed(given.node)

    def _only_of_sliders(self, node: Node) -> bool:
        return node.kind == _MATH and all(map(self.is_fixed, node.inputs.values()))

    def _gather(self, total: _Sum, given: Scalar, weight: Scalar) -> None:
        if not isinstance(given, Value) or self.is_fixed(given):
            part = _times(self.value(given), weight)
            total.offset = part if _is(total.offset, 0) else total.offset + part
            return
        node = given.node
        is_inner = node.kind == _MATH and self.readers[node] == 1 and not (node.label or node.settings["use_clamp"])
        if not (is_inner and self._open(total, node, weight)):
            total.terms.append((weight, (given,)))

    def _open(self, total: _Sum, node: Node, weight: Scalar) -> bool:
        match node.settings["operation"], list(node.inputs.values()):
            case "ADD" | "SUBTRACT" as operation, [a, b]:
                self._gather(total, a, weight)
                self._gather(total, b, weight if operation == "ADD" else _times(weight, -1.0))
            case "DIVIDE", [a, b] if self.is_fixed(b):
                self._gather(total, a, math("DIVIDE", weight, self.value(b)))
            case "MULTIPLY" | "MULTIPLY_ADD", [a, b, *rest]:
                a, b = (b, a) if self.is_fixed(a) else (a, b)
                if self.is_fixed(b):
                    self._gather(total, a, _times(weight, self.value(b)))
                else:
                    total.terms.append((weight, (a, b)))
                for addend in rest:
                    self._gather(total, addend, weight)
            case _:
                return False
        total.nodes += 1
        return True

    def _written(self, total: _Sum) -> Node:
        terms = sorted(total.terms, key=lambda term: not (_is(term[0], 1) and len(term[1]) == 1))
        result: Scalar = total.offset
        for weight, factors in terms:
            first, *rest = (self.value(factor) for factor in factors)
            a, b = (
                (first, rest[0])
                if rest and _is(weight, 1)
                else (math("MULTIPLY", first, *rest) if rest else first, weight)
            )
            if _is(b, 1):
                result = a if _is(result, 0) else math("ADD", a, result)
            else:
                result = math("MULTIPLY", a, b) if _is(result, 0) else math("MULTIPLY_ADD", a, b, result)
        assert isinstance(result, Float)
        return result.node

    def _rebuilt(self, node: Node) -> Node:
        with frame(node.frame):
            total = _Sum()
            is_sum = node.kind == _MATH and not self._is_fixed(node) and self._open(total, node, 1.0)
            if is_sum and 0 < total.cost < total.nodes:
                last = self._written(total)
                clamped = {**last.settings, "use_clamp": node.settings["use_clamp"]}
                return replace(last, settings=clamped, label=node.label)
        inputs = {key: self.value(given) for key, given in node.inputs.items()}
        return replace(node, inputs=inputs, serial=next_serial())


def simplified(results: Mapping[str, Value], sliders: Collection[int]) -> dict[str, Value]:
    """A group's results again. `sliders` are the places of the inputs that are the same at every point."""
    simplifier = _Simplifier(results.values(), sliders)
    return {name: simplifier.value(value) for name, value in results.items()}
