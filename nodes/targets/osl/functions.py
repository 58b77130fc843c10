"""Turns a node group into an OSL function, and the groups inside it into functions that it calls."""

import re
import textwrap
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any

from ....core.errors import ScaenaError
from ...graph import Color, Group, Node, Port, Value, Vector
from ...graph.groups import GROUP, GROUP_INPUT, ordered
from .expressions import NODES, Expression, UnknownError, cell_arguments, literal

WIDTH, INLINE = 120, 70
# OSL's keywords and global variables, and the functions that generated code calls.
_KEYWORDS = """
and break closure color continue do else emit float for if illuminance illuminate int matrix normal not or output
point public return string struct vector void while bool case catch char class const delete default double enum
extern false friend goto inline long new operator private protected short signed sizeof static switch template this
throw true try typedef uniform union unsigned varying virtual volatile shader surface displacement volume u v time
dtime abs floor ceil min max sin cos tan atan2 pow sqrt exp cross dot normalize length transform
"""
_RESERVED = set(_KEYWORDS.split())


def identifier(name: str) -> str:
    """A name, which may be the user's, as a lower-case OSL identifier."""
    plain = re.sub("[^a-z0-9]+", "_", name.lower()).strip("_") or "value"
    if plain[0].isdigit() or plain.startswith("sc_"):
        return f"the_{plain}"
    return f"{plain}_" if plain in _RESERVED else plain


def comment(text: str, indent: str = "") -> list[str]:
    """The user's text can neither end the comment nor continue it onto the next line."""
    plain = "".join(c if c.isprintable() and c != "\\" else " " for c in text)
    return [f"{indent}// {line}" for line in textwrap.wrap(plain, WIDTH - 3 - len(indent))]


def wrapped(statement: str, indent: str = "    ") -> list[str]:
    return textwrap.wrap(
        statement,
        WIDTH,
        initial_indent=indent,
        subsequent_indent=indent + "    ",
        break_long_words=False,
        break_on_hyphens=False,
    )


def kind_of(value_type: type[Value]) -> str:
    return "color" if value_type is Color else "vector" if value_type is Vector else "float"


def _declared(kind: str) -> str:
    return "float" if kind == "float" else "vector"


def _converted(value: Expression, kind: str) -> Expression:
    return value.scalar() if kind == "float" else value.triple()


@dataclass
class Function:
    """`needs` is what it reads of the scene, by name and kind. Those are its first arguments."""

    name: str
    group: Group
    needs: dict[str, str] = field(default_factory=dict)
    lines: list[str] = field(default_factory=list)


class Program:
    """The functions for a group and all that it uses, each after those that it calls."""

    def __init__(self) -> None:
        self.functions: dict[Group, Function] = {}

    def add(self, group: Group) -> Function:
        if group not in self.functions:
            writer = _Writer(self, group)
            taken = {function.name for function in self.functions.values()}
            self.functions[group] = writer.function(_free(f"scaena_{identifier(group.name)}", taken))
        return self.functions[group]


def _free(name: str, taken: set[str]) -> str:
    found = next(n for n in (name, *(f"{name}_{i}" for i in range(2, len(taken) + 3))) if n not in taken)
    taken.add(found)
    return found


class _Writer:
    def __init__(self, program: Program, group: Group) -> None:
        self.program, self.group = program, group
        self.nodes, self.stand_in = ordered([group.root])
        self.taken: set[str] = set()
        self.needs: dict[str, str] = {}
        self.values: dict[tuple[Node, Any], Expression] = {}
        self.body: list[str] = []
        self.frame = ""
        self.inputs = [_free(identifier(port.name), self.taken) for port in group.inputs]
        self.outputs = [_free(f"out_{identifier(port.name).rstrip('_')}", self.taken) for port in group.outputs]
        read = (value for node in self.nodes for value in node.inputs.values() if isinstance(value, Value))
        self.uses = Counter((self.stand_in[value.node], value.socket) for value in read)
        # These repeat their input, so it must be a variable.
        repeating = (n for n in self.nodes if n.kind in ("ShaderNodeSeparateXYZ", "ShaderNodeValToRGB"))
        self.uses.update(
            (self.stand_in[v.node], v.socket) for n in repeating for v in n.inputs.values() if isinstance(v, Value)
        )
        for node in self.nodes[:-1]:
            try:
                self._write(node)
            except UnknownError as error:
                setting = f" ({error})" if str(error) else ""
                raise ScaenaError(
                    f"Cannot write OSL for the {node.settings['title']} node{setting} in group {group.name!r}"
                ) from None
        for name, port, value in zip(self.outputs, group.outputs, group.root.inputs.values(), strict=False):
            self.body += wrapped(f"{name} = {_converted(self._value(value), kind_of(port.value_type)).text};")

    def function(self, name: str) -> Function:
        def argument(port: Port, word: str) -> str:
            return f"{_declared(kind_of(port.value_type))}\0{word}"

        arguments = [f"{_declared(kind)}\0{need}" for need, kind in self.needs.items()]
        arguments += map(argument, self.group.inputs, self.inputs)
        arguments += (f"output\0{each}" for each in map(argument, self.group.outputs, self.outputs))
        head = [line.replace("\0", " ") for line in wrapped(f"void {name}({', '.join(arguments)})", "")]
        return Function(name, self.group, self.needs, [*comment(self.group.description), *head, "{", *self.body, "}"])

    def _value(self, given: Any) -> Expression:
        if not isinstance(given, Value):
            return literal(given)
        value = self.values[self.stand_in[given.node], given.socket]
        return value if value.kind == "float" else replace(value, kind=kind_of(type(given)))

    def _need(self, name: str, kind: str) -> Expression:
        self.needs[f"sc_{name}"] = kind
        return Expression(f"sc_{name}", kind)

    def _scene(self, node: Node, output: str) -> Expression | None:
        """What a node reads of the scene, which becomes a parameter of the shader."""
        if node.kind == "ShaderNodeNewGeometry" and output in ("Position", "Normal"):
            return self._need(f"world_{output.lower()}", "vector")
        if node.kind == "GeometryNodeInputSceneTime" and output == "Seconds":
            return self._need("time", "float")
        if node.kind == "ShaderNodeAttribute" and output != "Alpha" and node.settings["attribute_type"] == "GEOMETRY":
            if not re.fullmatch("scaena_[a-z0-9_]+", name := node.settings["attribute_name"]):
                raise UnknownError("an attribute that is not Scaena's")
            value = self._need(name.replace("scaena_", "mesh_", 1), "vector")
            return value.scalar() if output == "Fac" else value
        return None

    def _statement(self, node: Node, text: str) -> None:
        if node.frame != self.frame:
            self.frame = node.frame
            self.body += ([""] if self.body else []) + comment(node.frame, "    ")
        self.body += wrapped(text)

    def _call(self, node: Node, name: str, arguments: list[str], results: dict[Any, tuple[str, str]]) -> None:
        """`results` gives each output's word and kind."""
        prefix = f"{identifier(node.label).rstrip('_')}_" if node.label and len(results) > 1 else ""
        names = {
            key: _free(identifier(prefix + word if len(results) > 1 else node.label or word), self.taken)
            for key, (word, _) in results.items()
        }
        for kind in ("float", "vector"):
            if same := [names[key] for key, (_, other) in results.items() if _declared(other) == kind]:
                self._statement(node, f"{kind} {', '.join(same)};")
        self._statement(node, f"{name}({', '.join([*arguments, *names.values()])});")
        self.values |= {(node, key): Expression(names[key], kind) for key, (_, kind) in results.items()}

    def _write(self, node: Node) -> None:
        inputs = {key: self._value(value) for key, value in node.inputs.items()}
        if node.kind == GROUP_INPUT:
            for index, (port, name) in enumerate(zip(self.group.inputs, self.inputs, strict=True)):
                self.values[node, index] = Expression(name, kind_of(port.value_type))
        elif node.kind == GROUP:
            called = self.program.add(node.settings["node_tree"])
            self.needs |= called.needs
            given = [_converted(inputs[i], kind_of(port.value_type)).text for i, port in enumerate(called.group.inputs)]
            results = {i: (port.name, kind_of(port.value_type)) for i, port in enumerate(called.group.outputs)}
            self._call(node, called.name, [*called.needs, *given], results)
        elif node.kind == "ShaderNodeTexVoronoi" and node.settings["feature"] == "F1":
            if self.uses[node, "Position"] and inputs["Scale"].text != "1.0":
                raise UnknownError("Position, with a Scale")
            results = {"Distance": ("reach", "float"), "Color": ("dice", "vector"), "Position": ("middle", "vector")}
            self._call(node, "sc_cell", [cell_arguments(node, inputs)], results)
        else:
            if node.kind == "ShaderNodeBump":
                inputs["position"] = self._need("world_position", "vector")
                if not isinstance(node.inputs["Normal"], Value):
                    inputs["Normal"] = self._need("world_normal", "vector")
            for output in [str(socket) for source, socket in self.uses if source is node]:
                self.values[node, output] = self._scene(node, output) or self._expression(node, inputs, output)

    def _expression(self, node: Node, inputs: dict[Any, Expression], output: str) -> Expression:
        if node.kind not in NODES:
            raise UnknownError
        value = NODES[node.kind](node, inputs, output)
        is_short = self.uses[node, output] == 1 and len(value.text) <= INLINE
        if node.kind == "ShaderNodeSeparateXYZ" or (is_short and not node.label):
            return value
        name = _free(identifier(node.label or "part"), self.taken)
        self._statement(node, f"{_declared(value.kind)} {name} = {value.text};")
        return Expression(name, value.kind)
