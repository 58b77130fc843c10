"""Typed expressions, in no particular language. Equal ones are one object, so each is computed once."""

import operator
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Literal
from weakref import WeakValueDictionary

import numpy as np

type Kind = Literal["float", "int", "vector", "vector4", "image", "results"]
type Operand = Term | float | tuple[float, ...]


@dataclass(frozen=True, eq=False)
class Term:
    """An operation on other terms. A language spells it by its table, or else calls the library's `sc_<operation>`."""

    operation: str
    operands: tuple["Term", ...]
    kind: Kind
    value: Hashable = None

    def __add__(self, other: Operand) -> "Term":
        return apply("add", self, other)

    def __sub__(self, other: Operand) -> "Term":
        return apply("subtract", self, other)

    def __rsub__(self, other: Operand) -> "Term":
        return apply("subtract", other, self)

    def __mul__(self, other: Operand) -> "Term":
        return apply("multiply", self, other)

    def __truediv__(self, other: Operand) -> "Term":
        """As in Blender, division by zero gives zero."""
        by = term(other)
        if by.operation == "constant" and np.all(by.numbers):
            return apply("quotient", self, by)
        if self.kind == by.kind == "float":
            return apply("divide", self, by)
        return apply("divide3", triple(self), triple(by))

    def __getitem__(self, index: int) -> "Term":
        """A component. Those of a float are all that float."""
        if self.kind == "float":
            return self
        if self.operation == "constant":
            return term(float(self.numbers[index]))
        if self.operation in ("vector", "splat"):
            return self.operands[index % len(self.operands)]
        return leaf("xyzw"[index], "float", None, self)

    __radd__ = __add__
    __rmul__ = __mul__

    @property
    def numbers(self) -> np.ndarray:
        """The value of a constant."""
        return np.array(self.value)

    @property
    def index(self) -> int:
        """Which argument or result this is."""
        assert isinstance(self.value, int)
        return self.value

    def equals(self, number: float) -> bool:
        return self.operation == "constant" and bool(np.all(self.numbers == number))


_known: WeakValueDictionary[Hashable, Term] = WeakValueDictionary()
_FOLDS: dict[str, Callable[..., np.ndarray]] = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "quotient": operator.truediv,
    "dot": np.dot,
    "cross": np.cross,
    "max": np.maximum,
    "greater": np.greater,
    "saturate": lambda x: np.clip(x, 0, 1),
    "vector": lambda *parts: np.array(parts),
    "splat": lambda x: np.full(3, x),
}


def leaf(operation: str, kind: Kind, value: Hashable, *operands: Term) -> Term:
    """A term exactly as given."""
    return _known.setdefault((operation, kind, value, operands), Term(operation, operands, kind, value))


def term(operand: Operand) -> Term:
    if isinstance(operand, Term):
        return operand
    if isinstance(operand, tuple):
        return leaf("constant", "vector", tuple(map(float, operand[:3])))
    return leaf("constant", "float", float(operand))


def whole(number: int) -> Term:
    return leaf("constant", "int", number)


def apply(operation: str, *given: Operand, kind: Kind | None = None) -> Term:
    """An operation. Unless `kind` says otherwise, the result is a vector if any operand is one."""
    operands = tuple(map(term, given))
    if kind is None:
        kinds = {each.kind for each in operands}
        kind = "vector4" if "vector4" in kinds else "vector" if "vector" in kinds else "float"
    if operation in _FOLDS and all(each.operation == "constant" for each in operands):
        folded = _FOLDS[operation](*(each.numbers for each in operands))
        return term(tuple(folded) if folded.ndim else float(folded))
    if operation in ("add", "subtract", "multiply", "quotient"):
        return _arithmetic(operation, *operands, kind=kind)
    if operation == "dot" and operands[1].operation == "constant" and sorted(operands[1].numbers) == [0, 0, 1]:
        return operands[0][int(operands[1].numbers.argmax())]
    return leaf(operation, kind, None, *operands)


def _arithmetic(operation: str, a: Term, b: Term, kind: Kind) -> Term:
    neutral = 0 if operation in ("add", "subtract") else 1
    if b.equals(neutral) and a.kind == kind:
        return a
    if a.equals(neutral) and b.kind == kind and operation in ("add", "multiply"):
        return b
    if a.kind == kind and (b.operation == "splat" or (b.operation == "constant" and b.equals(b.numbers.flat[0]))):
        b = b[0]
    return leaf(operation, kind, None, a, b)


def vector(x: Operand, y: Operand, z: Operand = 0.0) -> Term:
    parts = tuple(map(term, (x, y, z)))
    source = parts[0].operands[0] if parts[0].operation == "x" else None
    if source and source.kind == "vector" and parts == (source[0], source[1], source[2]):
        return source
    return apply("vector", *parts, kind="vector")


def triple(value: Operand) -> Term:
    value = term(value)
    return value if value.kind == "vector" else apply("splat", value, kind="vector")


def each(operation: Callable[..., Term], *operands: Term) -> Term:
    """An operation on floats, done to each component if any operand is a vector."""
    if all(operand.kind == "float" for operand in operands):
        return operation(*operands)
    return vector(*(operation(*(operand[axis] for operand in operands)) for axis in range(3)))


def several(operation: str, *operands: Operand, **results: Kind) -> list[Term]:
    """The results of a library function that has more than one."""
    return results_of(leaf(operation, "results", tuple(results.items()), *map(term, operands)), results)


def results_of(call: Term, results: dict[str, Kind]) -> list[Term]:
    return [leaf("result", kind, index, call) for index, kind in enumerate(results.values())]


def dot(a: Operand, b: Operand) -> Term:
    return apply("dot", a, b, kind="float")


def length(a: Operand) -> Term:
    return apply("length", a, kind="float")


def saturate(x: Operand) -> Term:
    return apply("saturate" if term(x).kind == "float" else "saturate3", x)


def maximum(a: Operand, b: Operand) -> Term:
    return apply("max", *_alike(a, b))


def minimum(a: Operand, b: Operand) -> Term:
    return apply("min", *_alike(a, b))


def mix(a: Operand, b: Operand, share: Operand) -> Term:
    """The share is not clamped."""
    (a, b), share = _alike(a, b), term(share)
    return a if share.equals(0) or a is b else b if share.equals(1) else apply("mix", a, b, share)


def _alike(a: Operand, b: Operand) -> tuple[Term, Term]:
    a, b = term(a), term(b)
    return (a, b) if a.kind == b.kind else (triple(a), triple(b))
