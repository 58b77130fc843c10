"""Typed values. Arithmetic on them describes nodes; nothing exists in Blender until `emit` writes it."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from itertools import count
from traceback import walk_stack
from types import CodeType, FrameType
from typing import Any, ClassVar, NamedTuple, Self

type Scalar = Float | float
type Triple = Vector | Color | tuple[Scalar, Scalar, Scalar]

COLOR = "Color"  # The kind of a constant colour, for which each type of tree has its own node.
ZONE = "Zone"  # On the node that closes a zone, the key of an input that stands for the node that opens it.

_frame = ContextVar("frame", default="")
_scope: "ContextVar[_Scope | None]" = ContextVar("scope", default=None)
next_serial = count().__next__  # A node's inputs have lower ones than it has.
_SEVERAL_MEANINGS = {"NodeGroupInput", "ShaderNodeSeparateXYZ", "ShaderNodeNewGeometry"}


@contextmanager
def frame(title: str) -> Iterator[None]:
    """Nodes described in this block are drawn together, in a frame with this title."""
    token = _frame.set(title)
    try:
        yield
    finally:
        _frame.reset(token)


@dataclass(eq=False)
class Node:
    """One stock node: its type, its inputs by identifier or index, and its properties."""

    kind: str
    inputs: Mapping[str | int, Any]
    settings: Mapping[str, Any]
    label: str = ""
    frame: str = field(default_factory=_frame.get)
    serial: int = field(default_factory=next_serial)

    def out[V: Value](self, value_type: type[V], socket: str | int = 0) -> V:
        return value_type(self, socket)


def node(kind: str, inputs: Mapping[Any, Any] | None = None, **settings: Any) -> Node:
    """Any stock node. An input of None keeps Blender's default."""
    given = {key: _packed(value) for key, value in (inputs or {}).items() if value is not None}
    if (scope := _scope.get()) and not scope.frames:
        scope.frames.extend(caller for caller, _ in walk_stack(sys._getframe()) if caller.f_code is scope.code)
    return Node(kind, given, settings)


class _Scope(NamedTuple):
    code: CodeType
    frames: list[FrameType]


def call_and_label[R](function: Callable[..., R], arguments: Mapping[str, Any]) -> R:
    """Call a function that describes nodes, and label each node that it kept in a variable with that name."""
    token = _scope.set(scope := _Scope(function.__code__, []))
    try:
        result = function(**arguments)
    finally:
        _scope.reset(token)
    # A frame that something refers to keeps its variables after its function has returned.
    for name, value in scope.frames[0].f_locals.items() if scope.frames else ():
        value = value[0] if isinstance(value, tuple) and hasattr(value, "_fields") else value
        if isinstance(value, Value) and not value.node.label and value.node.kind not in _SEVERAL_MEANINGS:
            value.named(name.replace("_", " ").strip().capitalize())
    return result


def _packed(value: Any) -> Any:
    if isinstance(value, tuple) and any(isinstance(part, Value) for part in value):
        return vec(*value)
    return value


class Value:
    """An output socket."""

    socket_type: ClassVar[str]

    def __init__(self, source: Node, socket: str | int) -> None:
        self.node, self.socket = source, socket

    def __bool__(self) -> bool:
        raise TypeError("A node's value is not known in Python: use mix()")

    def named(self, label: str) -> Self:
        """Label the node that gives this value."""
        self.node.label = label
        return self

    def to[V: Value](self, value_type: type[V]) -> V:
        """The same socket, left to Blender's implicit conversion."""
        return value_type(self.node, self.socket)


def math(operation: str, *operands: Scalar, clamp: bool = False) -> "Float":
    return node("ShaderNodeMath", dict(enumerate(operands)), operation=operation, use_clamp=clamp).out(Float)


def vector_math(operation: str, *operands: Any) -> Node:
    spread = ((x, x, x) if isinstance(x, int | float) else x for x in operands)
    return node("ShaderNodeVectorMath", dict(enumerate(spread)), operation=operation)


def _factors(value: Any, kind: str) -> tuple[Any, Any] | None:
    """The operands of a plain product, which a sum can absorb: Cycles pays for each node."""
    source = value.node if isinstance(value, Value) else None
    if source and source.kind == kind and not source.label and not source.settings.get("use_clamp"):
        if source.settings["operation"] == "MULTIPLY":
            return source.inputs[0], source.inputs[1]
        if source.settings["operation"] == "SCALE":
            return source.inputs[0], source.inputs[3]
    return None


class Float(Value):
    socket_type = "NodeSocketFloat"

    def __add__(self, other: Scalar) -> "Float":
        if isinstance(other, _Three):
            return NotImplemented
        for product, addend in ((self, other), (other, self)):
            if factors := _factors(product, "ShaderNodeMath"):
                return math("MULTIPLY_ADD", *factors, addend)
        return math("ADD", self, other)

    def __mul__(self, other: Scalar) -> "Float":
        return NotImplemented if isinstance(other, _Three) else math("MULTIPLY", self, other)

    def __sub__(self, other: Scalar) -> "Float":
        if not isinstance(other, Value):
            return self + -other
        return self + -other if other._scaled else math("SUBTRACT", self, other)

    def __rsub__(self, other: float) -> "Float":
        return -self + other if self._scaled else math("SUBTRACT", other, self)

    def __neg__(self) -> "Float":
        return self._scaled[0] * -self._scaled[1] if self._scaled else self * -1.0

    def __truediv__(self, other: Scalar) -> "Float":
        return math("DIVIDE", self, other) if isinstance(other, Value) else self * (1 / other)

    def __rtruediv__(self, other: float) -> "Float":
        return math("DIVIDE", other, self)

    def __mod__(self, other: Scalar) -> "Float":
        return math("FLOORED_MODULO", self, other)

    def __pow__(self, other: Scalar) -> "Float":
        return math("POWER", self, other)

    def __rpow__(self, other: float) -> "Float":
        return math("POWER", other, self)

    def __abs__(self) -> "Float":
        return math("ABSOLUTE", self)

    def __lt__(self, other: Scalar) -> "Float":
        return math("LESS_THAN", self, other)

    def __gt__(self, other: Scalar) -> "Float":
        return math("GREATER_THAN", self, other)

    __radd__ = __add__
    __rmul__ = __mul__

    @property
    def _scaled(self) -> "tuple[Float, float] | None":
        """This value as another one times a constant, if it is that."""
        factors = _factors(self, "ShaderNodeMath")
        return factors if factors and isinstance(factors[1], int | float) else None


class Integer(Float):
    socket_type = "NodeSocketInt"


class Boolean(Float):
    socket_type = "NodeSocketBool"


class _Three(Value):
    """Arithmetic on three components."""

    def _math(self, operation: str, *operands: Any) -> Self:
        return vector_math(operation, *operands).out(type(self))

    def __add__(self, other: Triple | Scalar) -> Self:
        for product, addend in ((self, other), (other, self)):
            if factors := _factors(product, "ShaderNodeVectorMath"):
                return self._math("MULTIPLY_ADD", *factors, addend)
        return self._math("ADD", self, other)

    def __sub__(self, other: Triple | Scalar) -> Self:
        return self._math("SUBTRACT", self, other)

    def __rsub__(self, other: Triple | Scalar) -> Self:
        return self._math("SUBTRACT", other, self)

    def __mul__(self, other: Triple | Scalar) -> Self:
        if isinstance(other, Float | int | float):
            return node("ShaderNodeVectorMath", {0: self, 3: other}, operation="SCALE").out(type(self))
        return self._math("MULTIPLY", self, other)

    def __truediv__(self, other: Triple | Scalar) -> Self:
        return self._math("DIVIDE", self, other)

    def __neg__(self) -> Self:
        return self * -1.0

    def __abs__(self) -> Self:
        return self._math("ABSOLUTE", self)

    __radd__ = __add__
    __rmul__ = __mul__

    def _part(self, index: int) -> Float:
        if self.node.kind == "ShaderNodeCombineXYZ" and isinstance(part := self.node.inputs.get(index), Float):
            return part
        return node("ShaderNodeSeparateXYZ", {0: self}).out(Float, index)

    @property
    def x(self) -> Float:
        return self._part(0)

    @property
    def y(self) -> Float:
        return self._part(1)

    @property
    def z(self) -> Float:
        return self._part(2)


class Vector(_Three):
    socket_type = "NodeSocketVector"


class Color(_Three):
    """Arithmetic acts on red, green and blue, and drops alpha."""

    socket_type = "NodeSocketColor"

    @classmethod
    def of(cls, rgb: tuple[float, float, float]) -> "Color":
        """A Linear Rec.709 constant for arithmetic. A bare tuple would be a vector there, and never be converted."""
        return vec(*rgb).to(cls) if len(set(rgb)) == 1 else Node(COLOR, {}, {"color": rgb}).out(cls)


class Shader(Value):
    socket_type = "NodeSocketShader"


class String(Value):
    socket_type = "NodeSocketString"


class Geometry(Value):
    socket_type = "NodeSocketGeometry"


def vec(x: Scalar, y: Scalar, z: Scalar = 0.0) -> Vector:
    return node("ShaderNodeCombineXYZ", {0: x, 1: y, 2: z}).out(Vector)
