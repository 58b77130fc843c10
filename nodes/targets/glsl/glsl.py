"""A surface as GLSL, to include in a fragment shader."""

from ...surface.channels import PLAIN, Channels
from ...surface.description import Surface
from .. import inputs
from ..language import Listing, comment, heading
from ..program import compile_surface, kind_of
from .languages import GLSL
from .sampling import declared_by, explained, functions, read_by, sampled

_USE = """
// Include this in a fragment shader, in GLSL 3.30 or ES 3.00 or later. Fill in a ScaenaPoint, call scaena_surface, and
// light what it returns. Space is in metres with Z up, and colours are linear Rec. 709.

// GLSL ES has no defaults for uniforms, so there you must set each one.
#if defined(GL_ES) && !defined(SCAENA_DEFAULT)
precision highp float;
precision highp int;
#define SCAENA_DEFAULT(value)
#elif !defined(SCAENA_DEFAULT)
#define SCAENA_DEFAULT(value) = value
#endif"""
_SAMPLING = "Upload it top row first, without decoding sRGB, and let it repeat and filter linearly"


def glsl(surface: Surface) -> str:
    listing = Listing(compile_surface(surface), GLSL)
    names = {inputs.POSITION: "sc_world_position", inputs.NORMAL: "sc_world_normal"} | read_by(listing)
    fields = {read: name.removeprefix("sc_") for read, name in names.items() if not read.is_setting}
    fields = {read: f"the_{name}" if name[0].isdigit() else name for read, name in fields.items()}
    entry = []
    for read in (read for read in names if read.is_setting):
        if read.kind == "image":
            entry += [*comment(f"{read.description}. {_SAMPLING}"), f"uniform sampler2D {names[read]};"]
        else:
            default = GLSL.literal(declared_by(read).default)
            entry += [*explained(read), f"uniform {GLSL.declared(read.kind, names[read])} SCAENA_DEFAULT({default});"]
    entry += ["", "struct ScaenaPoint {"]
    for read, name in fields.items():
        entry += [*comment(read.description, "    "), f"    {GLSL.declared(read.kind, name)};"]
    entry += ["};", "", "// The height is in metres. The reflectance of what is not metal is 0.08 times the specular."]
    kinds = {name: "float" if kind_of(Channels.type_of(name)) == "float" else "vec3" for name in Channels._fields}
    entry += ["struct ScaenaSurface {", *(f"    {kind} {name};" for name, kind in kinds.items()), "};", ""]
    plain = {name: getattr(PLAIN, name) for name in kinds if name not in listing.main.results}
    defaults = {name: "at.world_normal" if name == "normal" else GLSL.literal(value) for name, value in plain.items()}
    results = [f"sc_surface.{name}" for name in listing.main.results]
    entry += [
        "ScaenaSurface scaena_surface(ScaenaPoint at)",
        "{",
        "    ScaenaSurface sc_surface;",
        *(f"    sc_surface.{name} = {value};" for name, value in defaults.items()),
        *sampled(listing, {read: f"at.{name}" for read, name in fields.items()}, results),
        "    return sc_surface;",
        "}",
    ]
    return "\n".join([*heading(surface.name, surface.description), _USE, *functions(listing, entry), "", *entry, ""])
