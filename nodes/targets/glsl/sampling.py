"""What the entry points of the GPU targets share: evaluating a surface, with the slopes of its bumps."""

from collections.abc import Mapping
from typing import NamedTuple

from ....core.parameters import Parameter
from .. import inputs, library
from ..inputs import Input, is_ranged
from ..language import Listing, comment, number, result_names, signature, wrapped

SAMPLE = "scaena_sample"


class Axes(NamedTuple):
    """An engine's world: what gives Blender's X, Y and Z, as `-z` does, and how long a metre is."""

    blender: tuple[str, str, str]
    metre: float = 1.0

    def to_blender(self, name: str, three: str, scaled: bool = False) -> str:
        """The expression for the variable `name`. `three` is the type of a vector."""
        parts = ", ".join(f"{axis[:-1]}{name}.{axis[-1]}" for axis in self.blender)
        return f"{three}({parts})" + (f" / {number(self.metre)}" if scaled and self.metre != 1 else "")

    def from_blender(self, name: str, three: str) -> str:
        parts = {axis[-1]: f"{axis[:-1]}{name}.{own}" for own, axis in zip("xyz", self.blender, strict=True)}
        return f"{three}({', '.join(parts[axis] for axis in 'xyz')})"


def declared_by(read: Input) -> Parameter:
    assert isinstance(read.source, Parameter)
    return read.source


def explained(read: Input, indent: str = "") -> list[str]:
    """A comment with a setting's description and range."""
    about = read.description
    if (
        isinstance(declared := read.source, Parameter)
        and declared.kind in ("number", "integer")
        and is_ranged(declared)
    ):
        about += f"{'; ' if about else ''}from {declared.low:g} to {declared.high:g} {declared.unit}"
    return comment(about, indent)


def read_by(listing: Listing) -> dict[Input, str]:
    """The inputs of `scaena_sample`, with their names. Taking a slope needs the normal."""
    needed = {inputs.POSITION: "sc_world_position", inputs.NORMAL: "sc_world_normal"} if listing.main.bumps else {}
    return needed | listing.inputs


def _beside(listing: Listing) -> list[str]:
    """The lines that find the heights at two points beside the pixel's own."""
    if not (heights := listing.heights):
        return []
    pairs, declared = listing.for_bumps(0, len(heights.results))[2:], listing.language.declared
    pixels = number(max(0.01, *(float(bump.numbers) for bump in listing.main.bumps)))
    lines = [
        f"vec4 sc_steps = sc_bump_steps(sc_world_position, sc_world_normal, {pixels});",
        f"vec2 {', '.join(pairs)};",
    ]
    lines = [f"    {listing.language.translated(line)}" for line in lines]
    for step, by, part in (("sc_step_a", "sc_steps.xy", "x"), ("sc_step_b", "sc_steps.zw", "y")):
        moved = {
            read: f"sc_{'' if read.kind == 'vector' else 'number_'}beside({listing.inputs[read]}, {by})"
            for read in heights.inputs
            if read.varies
        }
        operands = [
            *(moved.get(read) or listing.passed(read) for read in heights.inputs),
            *(f"{p}.{part}" for p in pairs),
        ]
        lines += [
            f"    {declared('vector', step)} = sc_beside(sc_world_position, {by}) - sc_world_position;",
            *wrapped(f"{listing.names[heights]}({', '.join(operands)});"),
        ]
    return lines


def sampler(listing: Listing) -> list[str]:
    """The function `scaena_sample`, from the inputs to the channels."""
    language, main, names = listing.language, listing.main, read_by(listing)
    results = result_names(main)

    operands = [*map(listing.passed, main.inputs), *listing.for_bumps(0, len(main.bumps)), *results]
    body = [*_beside(listing), *wrapped(f"{listing.names[main]}({', '.join(operands)});")]
    arguments = [
        *(language.declared(read.kind, name) for read, name in names.items()),
        *(
            language.declared(value.kind, name, "out")
            for name, value in zip(results, main.results.values(), strict=True)
        ),
    ]
    return ["", *signature(SAMPLE, arguments), "{", *body, "}"]


def functions(listing: Listing, entry: list[str]) -> list[str]:
    """All the functions up to `scaena_sample`, with the library that they and the lines of the `entry` point need."""
    own = [*listing.lines, *sampler(listing)]
    return [*library.needed_by([*own, *entry], listing.language), *own]


def sampled(listing: Listing, given: Mapping[Input, str], results: list[str], owner: str = "") -> list[str]:
    """A call of `scaena_sample`. An input that is not `given` is passed under its own name."""
    operands = [given.get(read) or listing.passed(read) for read in read_by(listing)]
    return wrapped(f"{owner}{SAMPLE}({', '.join([*operands, *results])});")
