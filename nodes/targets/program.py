"""Turns a description into functions of terms: one for the surface, and one for each node group that it uses."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from ...core.errors import ScaenaError
from ..graph import Color, Group, Node, Port, Value, Vector
from ..graph.groups import GROUP, GROUP_INPUT, GROUP_OUTPUT, ordered
from ..surface.description import Surface
from .inputs import STANDARD, Input
from .operations import MEANINGS
from .operations.meanings import Given, Output, Rgb, UnknownError, as_float, as_vector
from .terms import Kind, Term, leaf, results_of, term

type PortKind = Literal["float", "vector", "color"]


class Step(NamedTuple):
    """A term that a node gives, with the node's label and the title of its frame."""

    term: Term
    label: str
    frame: str


@dataclass(eq=False)
class Function:
    name: str
    description: str
    arguments: list[tuple[str, Kind]]
    results: dict[str, Term]
    steps: list[Step] = field(default_factory=list)

    @cached_property
    def terms(self) -> list[Term]:
        """All that the results need, each after its operands."""
        return list(walk(list(self.results.values()), set()))

    @cached_property
    def used(self) -> list[int]:
        """The indices of the arguments that it reads. A call passes only those."""
        return sorted(each.index for each in self.terms if each.operation == "argument")

    @cached_property
    def callees(self) -> list["Function"]:
        return [each.value for each in self.terms if isinstance(each.value, Function)]

    @cached_property
    def inputs(self) -> list[Input]:
        """What it reads from outside, itself or through the functions that it calls."""
        own = [each.value for each in self.terms if isinstance(each.value, Input)]
        found = dict.fromkeys([*own, *(each for callee in self.callees for each in callee.inputs)])
        return [*(each for each in STANDARD if each in found), *sorted(found.keys() - set(STANDARD), key=_place)]

    @cached_property
    def bumps(self) -> list[Term]:
        """The bumps that one call of it evaluates, in the order of its terms."""
        return [bump for each in self.terms for bump in bumps_in(each)]

    def with_callees(self) -> list["Function"]:
        """Each function once, after those that it calls."""
        return list(dict.fromkeys([*(each for callee in self.callees for each in callee.with_callees()), self]))


def bumps_in(term: Term) -> list[Term]:
    return term.value.bumps if isinstance(term.value, Function) else [term] * (term.operation == "bump")


def heights_of(main: Function) -> Function:
    """A function that gives only the height of each of `main`'s bumps, with the groups that those need put in line."""
    heights, steps = list[Term](), list[Step]()

    def inline(function: Function, arguments: Mapping[int, Term]) -> list[Term]:
        new: dict[Term, Term] = {}
        results: dict[Term, list[Term]] = {}
        for old in function.terms:
            operands = [new[operand] for operand in old.operands]
            new[old] = leaf(old.operation, old.kind, old.value, *operands)
            if isinstance(old.value, Function):
                results[old] = inline(old.value, dict(zip(old.value.used, operands, strict=True)))
            elif old.operation == "argument":
                new[old] = arguments[old.index]
            elif old.operation == "result" and old.operands[0] in results:
                new[old] = results[old.operands[0]][old.index]
            elif old.operation == "bump":
                _, new[old], height, *_ = operands  # A height that depends on another bump sees its base normal.
                heights.append(height)
        steps.extend(Step(new[step.term], step.label, "") for step in function.steps if step.term in new)
        return [new[result] for result in function.results.values()]

    inline(main, {})
    results = {f"height_{count}": height for count, height in enumerate(heights, 1)}
    return Function("heights", "Only the heights, which the bumps need at two more points.", [], results, steps)


def _place(read: Input) -> tuple[bool, int, str, str]:
    return read.is_setting, read.rank, read.name, read.description + read.kind


def walk(roots: list[Term], seen: set[Term]) -> Iterator[Term]:
    """The terms that `roots` need and that are not yet `seen`, each after its operands."""
    stack = [(root, False) for root in reversed(roots)]
    while stack:
        current, is_ready = stack.pop()
        if is_ready:
            yield current
        elif current not in seen:
            seen.add(current)
            stack += [(current, True), *((operand, False) for operand in reversed(current.operands))]


def kind_of(value_type: type[Value]) -> PortKind:
    return "color" if value_type is Color else "vector" if value_type is Vector else "float"


def _into(port: Port, value: Output) -> Term:
    return as_float(value) if kind_of(port.value_type) == "float" else as_vector(value)


def _out_of(port: Port, value: Term) -> Output:
    return Rgb(value) if port.value_type is Color else value


def compile_group(group: Group) -> Function:
    return _Compiler().function(group)


def compile_surface(surface: Surface) -> Function:
    """A function without arguments, whose results are the channels that the surface gives."""
    channels = surface.channels.given()
    group = Group("channels", (), lambda _: {}, description="The whole surface at one point.")
    group.outputs = tuple(Port(name, surface.channels.type_of(name)) for name in channels)
    group.root = Node(GROUP_OUTPUT, dict(enumerate(channels.values())), {})
    return _Compiler().function(group, f"material {surface.name!r}")


class _Compiler:
    def __init__(self) -> None:
        self.functions: dict[Group, Function] = {}
        self.unknown: dict[str, None] = {}
        self.depth = 0

    def function(self, group: Group, where: str = "") -> Function:
        if group not in self.functions:
            self.depth += 1
            self.functions[group] = self._function(group, where or f"group {group.name!r}")
            self.depth -= 1
        if self.unknown and not self.depth:
            raise ScaenaError(f"Cannot write a shader for {'; '.join(self.unknown)}")
        return self.functions[group]

    def _function(self, group: Group, where: str) -> Function:
        nodes, stand_in = ordered([group.root])
        arguments: list[tuple[str, Kind]] = [(port.name, _into(port, term(0.0)).kind) for port in group.inputs]
        outputs: dict[Node, Mapping[str, Output] | None] = {}
        steps: list[Step] = []

        def read(value: object) -> Output:
            if not isinstance(value, Value):
                return term(value if isinstance(value, int | float | tuple) else 0.0)
            source = stand_in[value.node]
            if (given := outputs[source]) is None:
                return term(0.0)
            found = list(given.values())[value.socket] if isinstance(value.socket, int) else given.get(value.socket)
            if found is None:
                self._note(source, f"its {value.socket} output", where)
                return term(0.0)
            steps.append(Step(found.term if isinstance(found, Rgb) else found, source.label, source.frame))
            places.append(source.serial)
            return found

        places: list[int] = []
        for node in (node for node in nodes if node is not group.root):
            given = Given(node, {key: read(value) for key, value in node.inputs.items()})
            if node.kind == GROUP_INPUT:
                own = (leaf("argument", kind, index) for index, (_, kind) in enumerate(arguments))
                outputs[node] = dict(enumerate(map(_out_of, group.inputs, own)))  # pyright: ignore[reportArgumentType]
            else:
                outputs[node] = self._outputs(given, where)
        names = _distinct([port.name for port in group.outputs])
        values = (_into(port, read(group.root.inputs.get(index))) for index, port in enumerate(group.outputs))
        results = dict(zip(names, values, strict=True))
        in_order = [step for _, step in sorted(zip(places, steps, strict=True), key=lambda pair: pair[0])]
        return Function(group.name, group.description, arguments, results, in_order)

    def _outputs(self, given: Given, where: str) -> Mapping[str, Output] | None:
        """None for a node that is not known. Compiling goes on, so that one error can name them all."""
        try:
            if given.node.kind == GROUP:
                return self._call(given)
            if given.node.kind not in MEANINGS or given.setting("unknown"):
                raise UnknownError(given.setting("unknown", ""))
            return MEANINGS[given.node.kind](given)
        except UnknownError as error:
            self._note(given.node, str(error), where)
            return None

    def _note(self, node: Node, setting: str, where: str) -> None:
        name = node.settings.get("title", node.kind.removeprefix("ShaderNode"))
        self.unknown[f"the {name} node{f' ({setting})' if setting else ''} in {where}"] = None

    def _call(self, given: Given) -> Mapping[str, Output]:
        group: Group = given.setting("node_tree")
        callee = self.function(group)
        operands = [_into(port, given.inputs.get(index, _default(port))) for index, port in enumerate(group.inputs)]
        call = leaf("call", "results", callee, *(operands[index] for index in callee.used))
        results = results_of(call, {name: result.kind for name, result in callee.results.items()})
        # A group that only hands a value on needs no call.
        for index, inner in enumerate(callee.results.values()):
            if inner.operation == "argument":
                results[index] = operands[inner.index]
        return dict(zip(callee.results, map(_out_of, group.outputs, results), strict=True))


def _default(port: Port) -> Term:
    return term(port.parameter.check(port.parameter.default) if port.parameter else 0.0)


def _distinct(names: list[str]) -> list[str]:
    """The user's group may have two outputs of one name."""
    return [name if name not in names[:index] else f"{name} {index + 1}" for index, name in enumerate(names)]
