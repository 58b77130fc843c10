"""Functions that become node groups. Arguments are the group's inputs, and the fields of the result its outputs."""

import inspect
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, wraps
from hashlib import blake2b
from typing import Any, cast, get_args

from ...core.parameters import Parameter, Several, declared
from .simplifying import simplified
from .values import Boolean, Color, Float, Integer, Node, String, Value, Vector, call_and_label, frame, node

type Inputs = dict[str, Any]  # What an argument whose default is `several` parameters receives: each by its name.

GROUP, GROUP_INPUT, GROUP_OUTPUT = "Group", "NodeGroupInput", "NodeGroupOutput"

_VALUE_TYPES = {
    "number": Float,
    "integer": Integer,
    "switch": Boolean,
    "color": Color,
    "vector": Vector,
    "text": String,
}


def title(name: str) -> str:
    return name.replace("_", " ").replace("-", " ").title()


def key_of(label: str) -> str:
    """The name that a socket's `title` was made from."""
    return label.lower().replace(" ", "_")


@dataclass(frozen=True)
class Port:
    """A socket of a group's interface."""

    name: str
    value_type: type[Value]
    parameter: Parameter | None = None

    @classmethod
    def of(cls, parameter: Parameter) -> "Port":
        return cls(parameter.name, _VALUE_TYPES[parameter.kind], parameter)


def ordered(roots: Iterable[Node]) -> tuple[list[Node], dict[Node, Node]]:
    """The nodes that `roots` need, each after its inputs and only once; and for each, the one that stands for it."""
    needed, stack = set[Node](), list(roots)
    while stack:
        if (current := stack.pop()) not in needed:
            needed.add(current)
            stack += (value.node for value in current.inputs.values() if isinstance(value, Value))
    first: dict[Any, Node] = {}
    stand_in: dict[Node, Node] = {}
    for current in sorted(needed, key=lambda n: n.serial):
        inputs = tuple(
            (key, (stand_in[v.node].serial, v.socket, None) if isinstance(v, Value) else v)
            for key, v in current.inputs.items()
        )
        stand_in[current] = first.setdefault((current.kind, inputs, tuple(current.settings.items())), current)
    return list(first.values()), stand_in


class Group:
    """A node group, described in Python. `body` maps the inputs, by name, to the outputs, by name."""

    def __init__(
        self,
        name: str,
        inputs: Iterable[Port],
        body: Callable[[dict[str, Any]], Mapping[str, Value]],
        tree_type: str = "ShaderNodeTree",
        description: str = "",
    ) -> None:
        self.name, self.inputs, self.body = name, tuple(inputs), body
        self.tree_type, self.description = tree_type, description
        self.sliders: Collection[str] | None = None  # If its sums are to be simplified, the inputs that seldom vary.
        self.record = ""  # For the group of a pack's entry, this is what the file keeps of that entry.

    def __repr__(self) -> str:
        return f"{self.name}@{self.version}"

    @cached_property
    def results(self) -> Mapping[str, Value]:
        with frame(""):  # The first call may come from inside a frame of another tree.
            source = node(GROUP_INPUT)
            results = self.body({port.name: source.out(port.value_type, i) for i, port in enumerate(self.inputs)})
            if self.sliders is None:
                return results
            return simplified(results, {i for i, port in enumerate(self.inputs) if port.name in self.sliders})

    @cached_property
    def outputs(self) -> tuple[Port, ...]:
        return tuple(Port(name, type(value)) for name, value in self.results.items())

    @cached_property
    def root(self) -> Node:
        with frame(""):
            return node(GROUP_OUTPUT, dict(enumerate(self.results.values())))

    @cached_property
    def nodes(self) -> list[Node]:
        return ordered([self.root])[0]

    @cached_property
    def version(self) -> str:
        """A digest of what the group computes. Another release reuses a stored group only if this is the same."""
        nodes, stand_in = ordered([self.root])
        index = {current: i for i, current in enumerate(nodes)}
        wiring = [
            (
                n.kind,
                n.settings,
                {k: [index[stand_in[v.node]], v.socket] if isinstance(v, Value) else v for k, v in n.inputs.items()},
            )
            for n in nodes
        ]
        text = repr((self.inputs, self.outputs, wiring)).replace(__package__ or "", "") + self.record
        return blake2b(text.encode(), digest_size=8).hexdigest()

    def stamp(self, record: str) -> str:
        """Give it a record, before it is first used. Returns its version."""
        self.record = record
        return self.version

    def __call__(self, **arguments: Any) -> dict[str, Any]:
        """Use the group in another tree. An input that is left out keeps its default."""
        index = {port.name: i for i, port in enumerate(self.inputs)}
        used = node(GROUP, {index[name]: value for name, value in arguments.items()}, node_tree=self)
        return {port.name: used.out(port.value_type, i) for i, port in enumerate(self.outputs)}


def _value_types(annotation: Any) -> Iterator[type[Value]]:
    """The value types in an annotation such as `Scalar` or `Vector | None`."""
    annotation = getattr(annotation, "__value__", annotation)
    if isinstance(annotation, type) and issubclass(annotation, Value):
        yield annotation
    for part in get_args(annotation):
        yield from _value_types(part)


def describe(
    function: Callable[..., Any],
    name: str,
    tree_type: str = "ShaderNodeTree",
    bundles: Mapping[str, tuple[Iterable[Port], Callable[..., Any]]] | None = None,
) -> Group:
    """The group for an annotated function that returns one value, or a NamedTuple of them.

    An argument that is named in `bundles` arrives as several sockets, and is put together by the function beside them.
    """
    signature, parameters, bundled = inspect.signature(function), declared(function), dict(bundles or {})
    for key, argument in signature.parameters.items():
        if isinstance(argument.default, Several):
            bundled[key] = list(map(Port.of, argument.default.values())), dict
    ports: list[Port] = []
    for key, argument in signature.parameters.items():
        if key in bundled:
            ports += bundled[key][0]
        else:
            ports.append(
                Port.of(parameters[key]) if key in parameters else Port(key, next(_value_types(argument.annotation)))
            )

    def body(inputs: dict[str, Any]) -> Mapping[str, Value]:
        for key, (parts, assemble) in bundled.items():
            inputs[key] = assemble(**{part.name: inputs.pop(part.name) for part in parts})
        result = call_and_label(function, inputs)
        if isinstance(result, Value):
            return {function.__name__.strip("_"): result}
        return {key: value for key, value in result._asdict().items() if value is not result._field_defaults.get(key)}

    return Group(name, ports, body, tree_type, (inspect.getdoc(function) or "").partition("\n")[0])


def returned(function: Callable[..., Any], results: dict[str, Any]) -> Any:
    """A group node's outputs, in the form that its function returns."""
    annotation = inspect.signature(function).return_annotation
    return cast(Any, annotation)(**results) if issubclass(annotation, tuple) else next(iter(results.values()))


def group[**P, R](name: str, tree_type: str = "ShaderNodeTree") -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Make a function a shared node group: calling it gives a group node."""

    def decorate(function: Callable[P, R]) -> Callable[P, R]:
        described = describe(function, name, tree_type)

        @wraps(function)
        def call(*args: P.args, **kwargs: P.kwargs) -> R:
            return returned(function, described(**inspect.signature(function).bind(*args, **kwargs).arguments))

        cast(Any, call).group = described
        return call

    return decorate


def group_of(function: Callable[..., Any]) -> Group:
    """The group behind a function that `group` decorated."""
    return cast(Any, function).group
