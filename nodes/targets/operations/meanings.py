"""The table from a kind of node to the function that says what it computes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...graph import Node
from ..terms import Operand, Term, apply, term, triple


class UnknownError(Exception):
    """A node has a setting that the compiler does not know. The message is that setting."""


class Rgb(NamedTuple):
    """What a colour socket gives. It is a vector, except that it turns into a float by its luminance."""

    term: Term


type Output = Term | Rgb
type Meaning = Callable[[Given], Mapping[str, Output]]


def as_float(output: Output) -> Term:
    if isinstance(output, Rgb):
        grey = output.term.operation == "splat" or output.term.kind == "float"
        return output.term[0] if grey else apply("luminance", output.term, kind="float")
    return output if output.kind == "float" else apply("average", output, kind="float")


def as_vector(output: Output) -> Term:
    return triple(output.term if isinstance(output, Rgb) else output)


@dataclass(frozen=True)
class Given:
    """A node with its inputs. A description may name an input by its index, or leave it at Blender's default."""

    node: Node
    inputs: Mapping[str | int, Output]

    def _find(self, key: str, index: int | None) -> Output | None:
        return self.inputs.get(key, None if index is None else self.inputs.get(index))

    def float(self, key: str, default: Operand = 0.0, index: int | None = None) -> Term:
        found = self._find(key, index)
        return as_float(term(default) if found is None else found)

    def vector(self, key: str, default: Operand = 0.0, index: int | None = None) -> Term:
        found = self._find(key, index)
        return as_vector(term(default) if found is None else found)

    def setting(self, name: str, default: object = None) -> Any:
        return self.node.settings.get(name, default)

    def choice[T](self, name: str, table: Mapping[str, T], default: str = "") -> T:
        """The table's entry for a setting."""
        if (key := self.setting(name, default)) not in table:
            raise UnknownError(f"{name.replace('_', ' ')} {key}")
        return table[key]


MEANINGS: dict[str, Meaning] = {}


def means(*kinds: str) -> Callable[[Meaning], Meaning]:
    """Declare what some kinds of node compute. The function returns their outputs by identifier, in Blender's order."""

    def register(meaning: Meaning) -> Meaning:
        MEANINGS.update(dict.fromkeys(kinds, meaning))
        return meaning

    return register
