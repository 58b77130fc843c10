"""A whole OSL shader: its parameters, its channels and the functions behind them."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from ....core.parameters import Parameter
from ...graph import Group, Port, title
from ...surface.channels import Channels
from ...surface.definitions import Definition
from ...surface.description import Surface, Texture
from .. import inputs, library
from ..inputs import Input
from ..language import LICENSE, Listing, comment, free, heading, number, result_names, wrapped
from ..program import compile_group, compile_surface, kind_of
from .language import OSL

HEADER = "scaena.h"

_DEFAULTS = {
    inputs.POSITION: 'transform("world", P)',
    inputs.NORMAL: 'transform("world", N)',
    inputs.INCOMING: 'transform("world", I)',
    inputs.TANGENT: 'normalize(transform("world", dPdu))',
    inputs.BITANGENT: 'normalize(transform("world", dPdv))',
    inputs.UV: "vector(u, v, 0)",
    inputs.ORIGIN: 'transform("object", "world", point(0))',
    inputs.AXES[0]: 'transform("object", "world", vector(1, 0, 0))',
    inputs.AXES[1]: 'transform("object", "world", vector(0, 1, 0))',
    inputs.AXES[2]: 'transform("object", "world", vector(0, 0, 1))',
}
# The inputs of our groups that are no artist's parameters: each one's default, and what to say of it.
_PORTS = {
    "position": (_DEFAULTS[inputs.POSITION], "The point that is shaded, in metres, with Z up"),
    "normal": (_DEFAULTS[inputs.NORMAL], "The normal there"),
    "origin": (_DEFAULTS[inputs.ORIGIN], "The object's origin"),
    "wrap": ("0", "The mesh attribute scaena_wrap, which leads the pattern around curved faces"),
    "wear_shift": ("0", "The share by which this object is more or less worn"),
    "color": ("0.5", "Colour of the surface underneath"),
    "roughness": ("0.5", "Roughness of the surface underneath"),
    "metallic": ("0", "Metalness of the surface underneath"),
    "transmission": ("0", "The share of the surface underneath that is glass"),
    "coat": ("0", "The share of the surface underneath that has a clear coat"),
    "height": ("0", "Height of the surface underneath, in metres: negative in joints and pits"),
}


@dataclass(frozen=True)
class Shader:
    """`inputs` and `outputs` give the OSL parameter for each socket of the group; `scene`, those without one."""

    text: str
    inputs: list[str]
    outputs: list[str]
    scene: dict[Input, str]


@dataclass(frozen=True)
class _Declaration:
    kind: str
    name: str
    default: str
    about: Mapping[str, str | int | float]

    @property
    def text(self) -> str:
        entries = ", ".join(_entry(name, value) for name, value in self.about.items() if value != "")
        return f"    {self.kind} {self.name} = {self.default}" + (f"\n        [[ {entries} ]]" if entries else "")

    @property
    def operand(self) -> str:
        return f"vector({self.name})" if self.kind == "color" else self.name


def _quoted(text: str) -> str:
    """OSL's strings have no escapes for other letters."""
    return json.dumps("".join(c if c.isprintable() else " " for c in text.replace("°", "degrees")), ensure_ascii=False)


def _entry(name: str, value: str | int | float) -> str:
    if isinstance(value, str):
        return f"string {name} = {_quoted(value)}"
    return f"int {name} = {value}" if isinstance(value, int) else f"float {name} = {number(value)}"


def _slider(declared: Parameter, name: str) -> _Declaration:
    value = declared.default
    about: dict[str, str | int | float] = {
        "label": declared.label,
        "help": declared.description,
        "units": declared.unit,
    }
    if declared.kind in ("color", "vector"):
        return _Declaration(declared.kind, name, f"{declared.kind}({', '.join(map(number, value))})", about)
    convert = float if declared.kind == "number" else int
    if declared.kind == "switch":
        about["widget"] = "checkBox"
    elif inputs.is_ranged(declared):
        about |= {"min": convert(declared.low), "max": convert(declared.high)}
    return _Declaration(convert.__name__, name, number(value) if convert is float else str(int(value)), about)


def _input(read: Input, name: str) -> _Declaration:
    about: dict[str, str | int | float] = {"label": title(read.name), "help": read.description}
    if isinstance(read.source, Parameter):
        return _slider(read.source, name)
    if isinstance(read.source, Texture):
        return _Declaration("string", name, _quoted(read.source.path), about | {"widget": "filename"})
    if read.role in ("attribute", "color", "uv"):
        about["lockgeom"] = 0
    return _Declaration(read.kind, name, _DEFAULTS.get(read, "0"), about)


def _port(port: Port, definition: Definition, values: Mapping[str, object], taken: set[str]) -> _Declaration:
    name, word, declared = free(OSL.identifier(port.name), taken), port.name, definition.parameters.get(port.name)
    if declared and declared.kind != "image":
        return _slider(replace(declared, default=declared.check(values.get(word, declared.default))), name)
    if picture := next((p for p in definition.pictures if word in (p, f"{p}_blurred", f"use_{p}")), None):
        roles = {picture: definition.parameters[picture].description, f"use_{picture}": f"1 to use {picture}"}
        default, description = "0", roles.get(word, f"A heavily blurred copy of {picture}")
    else:
        default, description = _PORTS.get(word, ("0", ""))
    return _Declaration(kind_of(port.value_type), name, default, {"label": title(word), "help": description})


def _entry_point(
    name: str, listing: Listing, ports: list[_Declaration], kinds: Iterable[str], first: Iterable[str]
) -> list[str]:
    """The parameters that are named in `first` come before the others."""
    outputs = dict(zip(result_names(listing.main), kinds, strict=True))
    given = [*(_input(read, own) for read, own in listing.inputs.items()), *ports]
    leading = set(first)
    declarations = [
        *sorted((*ports, *given[: len(listing.inputs)]), key=lambda each: each.name not in leading),
        *(_Declaration(f"output {kind}", own, "0", {}) for own, kind in outputs.items()),
        _Declaration("output float", "out_ran", "0", {"help": "Always 1, so that a host can tell that the shader ran"}),
    ]
    colors = [own for own, kind in outputs.items() if kind == "color"]
    operands = [*(each.operand for each in given), *(f"{own}_rgb" if own in colors else own for own in outputs)]
    return [
        "",
        f"shader {OSL.identifier(name)}(",
        ",\n".join(each.text for each in declarations) + ")",
        "{",
        *(f"    vector {own}_rgb;" for own in colors),
        *wrapped(f"{listing.names[listing.main]}({', '.join(operands)});"),
        *(f"    {own} = color({own}_rgb);" for own in colors),
        "    out_ran = 1;",
        "}",
        "",
    ]


def osl(surface: Surface) -> str:
    """One shader for a whole surface, overlays included."""
    listing = Listing(compile_surface(surface), OSL, taken=[OSL.identifier(surface.name)])
    kinds = (kind_of(Channels.type_of(name)) for name in listing.main.results)
    settings = (name for read, name in listing.inputs.items() if read.is_setting)
    entry = _entry_point(surface.name, listing, [], kinds, settings)
    head = heading(surface.name, surface.description)
    return "\n".join([*head, *library.needed_by(listing.lines, OSL), *listing.lines, *entry])


def shader(definition: Definition, group: Group, values: Mapping[str, object], standalone: bool = True) -> Shader:
    """The shader for the definition's own group, with `values` as defaults. If `standalone`, with the library."""
    listing = Listing(compile_group(group), OSL)
    taken = set(listing.inputs.values())
    ports = [_port(port, definition, values, taken) for port in group.inputs]
    kinds = (kind_of(port.value_type) for port in group.outputs)
    lines = [
        *heading(title(definition.name), definition.description),
        *(library.needed_by(listing.lines, OSL) if standalone else ["", f'#include "{HEADER}"']),
        *listing.lines,
        *_entry_point(definition.key, listing, ports, kinds, map(OSL.identifier, definition.parameters)),
    ]
    return Shader("\n".join(lines), [port.name for port in ports], result_names(listing.main), listing.inputs)


def header(shaders: Iterable[str]) -> str:
    """The library that some shaders include."""
    about = comment("Scaena's OSL library: noise, cells and ramps that give the same values as Blender's nodes.")
    functions = library.needed_by(list(shaders), OSL)
    return "\n".join([*about, LICENSE, "", "#ifndef SCAENA_H", "#define SCAENA_H", *functions, "", "#endif", ""])
