"""A surface as HLSL: one file for Unity's Custom Function node and for Unreal's Custom node.

The code of Unreal's node is the body of a function, where only a struct can define more functions. In Unity they are
free functions, so their names hold the material's, which keeps two of these files apart in one shader.
"""

import re

from ...surface.description import Surface
from .. import inputs
from ..inputs import Input
from ..language import Listing, comment, heading, result_names, signature, word, wrapped
from ..program import compile_surface
from .languages import HLSL
from .sampling import Axes, declared_by, explained, functions, read_by, sampled

# As the engines' glTF importers have them.
_UNITY, _UNREAL = Axes(("-x", "-z", "y")), Axes(("x", "-y", "z"), metre=100.0)

_USE = """
// Unity: give a Custom Function node this file and the name {name}, with the ports of {name}_float at the
// end of the file. {name}Tuned has a port for each parameter too.
// Unreal: paste the file into a Custom node, and add the define SCAENA_UNREAL. The end of the file lists the pins.
// Points and directions are the engine's own, in world space. Colours are linear Rec. 709, and the height is in metres.

#if defined(SCAENA_UNREAL) || !defined({guard})
#define {guard}
"""


def _pins(listing: Listing) -> dict[Input, str]:
    """What must be connected, with its name there. A turned world turns the object's axes too, so all three count."""
    names = {read: name for read, name in read_by(listing).items() if read.role != "parameter"}
    if names.keys() & set(inputs.AXES):
        names |= {axis: f"sc_{axis.name}" for axis in inputs.AXES}
    return {read: name if read.is_setting else "in_" + name.removeprefix("sc_") for read, name in names.items()}


def _type(read: Input) -> str:
    return "float2" if read.role == "uv" else "float3" if read.kind == "vector" else "float"


def _body(listing: Listing, owner: str, axes: Axes, image: str, flips_v: bool) -> list[str]:
    pins, given = _pins(listing), dict[Input, str]()
    for read, name in pins.items():
        if read in inputs.AXES:
            own = axes.blender[inputs.AXES.index(read)]
            given[read] = own[:-1] + axes.to_blender(f"in_object_{own[-1]}", "float3")
        elif read.role in ("point", "direction"):
            given[read] = axes.to_blender(name, "float3", scaled=read.role == "point")
        elif read.role == "uv":
            given[read] = f"float3({name}.x, {'1.0 - ' if flips_v else ''}{name}.y, 0.0)"
        else:
            given[read] = image.format(name) if read.role == "image" else name
    lines = sampled(listing, given, result_names(listing.main), owner)
    turned = f"    out_normal = {axes.from_blender('out_normal', 'float3')};"
    return [*lines, turned] if "normal" in listing.main.results else lines


def _defaults(listing: Listing) -> list[str]:
    lines = list[str]()
    for read, name in listing.inputs.items():
        if read.role == "parameter":
            default = HLSL.literal(declared_by(read).default)
            lines += [*explained(read, "    "), f"    {HLSL.declared(read.kind, name)} = {default};"]
    return lines


def _unity(listing: Listing, name: str) -> list[str]:
    pins, results = _pins(listing), result_names(listing.main)
    parameters = {read: own for read, own in listing.inputs.items() if read.role == "parameter"}
    ports = [f"{'UnityTexture2D' if read.kind == 'image' else _type(read)} {pin}" for read, pin in pins.items()]
    sliders = [HLSL.declared(read.kind, own) for read, own in parameters.items()]
    outputs = [HLSL.declared(v.kind, n, "out") for n, v in zip(results, listing.main.results.values(), strict=True)]
    return [
        *signature(f"{name}Tuned_float", [*ports, *sliders, *outputs]),
        "{",
        *_body(listing, "", _UNITY, "{0}.tex, {0}.samplerstate", flips_v=False),
        "}",
        "",
        *(line for read, pin in pins.items() for line in comment(f"{pin}: {read.description}")),
        *signature(f"{name}_float", [*ports, *outputs]),
        "{",
        *_defaults(listing),
        *wrapped(f"{name}Tuned_float({', '.join([*pins.values(), *parameters.values(), *results])});"),
        "}",
    ]


def _unreal(listing: Listing, struct: str) -> list[str]:
    pins = ", ".join(
        f"{pin} ({'texture object' if r.kind == 'image' else _type(r)})" for r, pin in _pins(listing).items()
    )
    results = zip(result_names(listing.main), listing.main.results.values(), strict=True)
    outputs = ", ".join(HLSL.declared(value.kind, name) for name, value in results if name != "out_color")
    return [
        *comment(f"Inputs: {pins or 'none'}.", "    "),
        *comment(f"The output is the colour, a float3. Additional outputs: {outputs or 'none'}.", "    "),
        "    // To make a parameter a pin, add an input of its name and delete its line here.",
        *_defaults(listing),
        "    float3 out_color;",
        f"    {struct} sc_surface;",
        *_body(listing, "sc_surface.", _UNREAL, "{0}, {0}Sampler", flips_v=True),
        "    return out_color;",
    ]


def hlsl(surface: Surface) -> str:
    listing = Listing(compile_surface(surface), HLSL)
    name = "Scaena" + word(surface.name).title().replace("_", "")
    struct = f"{name}Surface"
    lines = [
        *heading(surface.name, surface.description),
        _USE.format(name=name, guard=f"SCAENA_{word(surface.name).upper()}_INCLUDED"),
        "#ifdef SCAENA_UNREAL",
        f"struct {struct} {{",
        "#endif",
        *functions(listing, []),
        "",
        "#ifdef SCAENA_UNREAL",
        "};",
        *_unreal(listing, struct),
        "#else",
        *_unity(listing, name),
        "#endif",
        "#endif",
    ]
    own = rf"\1_{word(surface.name)}_\2("
    named = (line if line.lstrip()[:2] == "//" else re.sub(r"\b(sc|scaena)_(\w+)\(", own, line) for line in lines)
    return "\n".join([*named, ""])
