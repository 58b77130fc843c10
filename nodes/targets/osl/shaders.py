"""A whole OSL shader for a material or an overlay: its parameters, its channels and the functions behind them."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from .... import shaders_osl
from ....core.parameters import Parameter
from ...graph import Port, title
from ...graph.reading import read_group
from ...surface.definitions import Definition
from .expressions import number
from .functions import Program, comment, identifier, kind_of, wrapped

_POSITION, _NORMAL = 'transform("world", P)', 'transform("world", N)'
# The inputs that are no artist's parameters: each one's default, and what to say of it.
_INPUTS = {
    "position": (_POSITION, "The point that is shaded, in metres, with Z up"),
    "normal": (_NORMAL, "The normal there"),
    "origin": ('transform("object", "world", point(0))', "The object's origin"),
    "color": ("0.5", "Colour of the surface underneath"),
    "roughness": ("0.5", "Roughness of the surface underneath"),
    "metallic": ("0", "Metalness of the surface underneath"),
    "height": ("0", "Height of the surface underneath, in metres: negative in joints and pits"),
    "world_position": (_POSITION, "The point that is shaded, in world space: metres, with Z up"),
    "world_normal": (_NORMAL, "The geometry's normal, in world space"),
    "time": ("0", "Seconds since the animation began"),
}


@dataclass(frozen=True)
class Shader:
    """`inputs` and `outputs` give the OSL parameter for each socket of the group; `scene`, those without one."""

    text: str
    inputs: list[str]
    outputs: list[str]
    scene: list[str]


def _metadata(**items: Any) -> str:
    def entry(name: str, value: Any) -> str:
        if isinstance(value, str):
            return f"string {name} = {json.dumps(value.replace('°', 'degrees'))}"
        return f"int {name} = {value}" if isinstance(value, int) else f"float {name} = {number(value)}"

    return f"[[ {', '.join(entry(name, value) for name, value in items.items() if value != '')} ]]"


def _artists(parameter: Parameter, name: str, value: Any) -> str:
    about: dict[str, Any] = {"label": parameter.label, "help": parameter.description, "units": parameter.unit}
    if parameter.kind == "color":
        return f"color {name} = color({', '.join(map(number, value[:3]))})\n        {_metadata(**about)}"
    if parameter.kind == "number":
        about |= {"min": float(parameter.low), "max": float(parameter.high)}
        return f"float {name} = {number(value)}\n        {_metadata(**about)}"
    about |= (
        {"widget": "checkBox"}
        if parameter.kind == "switch"
        else {"min": int(parameter.low), "max": int(parameter.high)}
    )
    return f"int {name} = {int(value)}\n        {_metadata(**about)}"


def _other(name: str, word: str, kind: str, definition: Definition) -> str:
    about: dict[str, Any] = {}
    if word.startswith("mesh_"):
        default, about["lockgeom"] = "0", 0
        description = f"The mesh attribute scaena_{word.removeprefix('mesh_')}, or zero"
    elif picture := next((p for p in definition.pictures if word in (p, f"{p}_blurred", f"use_{p}")), None):
        roles = {picture: definition.parameters[picture].description, f"use_{picture}": f"1 to use {picture}"}
        default, description = "0", roles.get(word, f"A heavily blurred copy of {picture}")
    else:
        default, description = _INPUTS.get(word, ("0", ""))
    return f"{kind} {name} = {default}\n        {_metadata(label=title(word), help=description, **about)}"


def shader(definition: Definition, tree: Any, values: Mapping[str, Any], standalone: bool = True) -> Shader:
    """The shader for `tree`, the definition's group, with `values` as defaults. If `standalone`, with the library."""
    program = Program()
    main = program.add(group := read_group(tree))

    def declaration(port: Port) -> str:
        name, parameter = identifier(port.name), definition.parameters.get(port.name)
        if parameter and parameter.kind != "image":
            return _artists(parameter, name, parameter.check(values.get(port.name, parameter.default)))
        return _other(name, port.name, kind_of(port.value_type), definition)

    inputs, scene = [identifier(port.name) for port in group.inputs], list(main.needs)
    outputs = [f"out_{identifier(port.name).rstrip('_')}" for port in group.outputs]
    parameters = [
        declaration(port) for port in sorted(group.inputs, key=lambda port: port.name not in definition.parameters)
    ]
    parameters += (_other(need, need.removeprefix("sc_"), kind, definition) for need, kind in main.needs.items())
    parameters += (
        f"output {kind_of(port.value_type)} {name} = 0" for port, name in zip(group.outputs, outputs, strict=True)
    )
    parameters.append(
        f"output float out_ran = 0\n        {_metadata(help='Always 1, so that a host can tell that the shader ran')}"
    )

    kinds = {
        name: kind_of(port.value_type)
        for port, name in zip((*group.inputs, *group.outputs), inputs + outputs, strict=True)
    }
    colors = [name for name in outputs if kinds[name] == "color"]
    arguments = [*scene, *(f"vector({name})" if kinds[name] == "color" else name for name in inputs)]
    arguments += (f"{name}_rgb" if name in colors else name for name in outputs)
    lines = [
        *comment(f"{title(definition.name)}: {definition.description}"),
        "// Generated by Scaena from the node group of the same name.",
        "// SPDX-License-Identifier: GPL-3.0-or-later",
        "",
        shaders_osl.LIBRARY.read_text(encoding="utf-8").partition("\n\n")[2].rstrip()
        if standalone
        else '#include "scaena.h"',
        *(line for function in program.functions.values() for line in ("", *function.lines)),
        "",
        f"shader {identifier(definition.name)}(",
        ",\n".join(f"    {parameter}" for parameter in parameters) + ")",
        "{",
        *(f"    vector {name}_rgb;" for name in colors),
        *wrapped(f"{main.name}({', '.join(arguments)});"),
        *(f"    {name} = color({name}_rgb);" for name in colors),
        "    out_ran = 1;",
        "}",
    ]
    return Shader("\n".join(lines) + "\n", inputs, outputs, scene)
