"""A surface as a spatial shader for Godot 4."""

import re
from collections.abc import Iterable

from ....core.errors import ScaenaError
from ....core.parameters import Parameter
from ...surface.description import Surface
from ...surface.tail import PANE_REFLECTANCE
from .. import inputs
from ..inputs import Input, is_ranged
from ..language import Listing, comment, free, heading, number, result_names
from ..program import compile_surface
from .languages import GLSL
from .sampling import Axes, declared_by, functions, read_by, sampled

_AXES = Axes(("x", "-z", "y"))  # As glTF has them.
_SLOTS = 4  # CUSTOM0 to CUSTOM3.
_SWITCH = "use_mesh_attributes"
_OWN = (_SWITCH, "time_scale", "time_offset", "object_random")
_HELPERS = f"""
// The surface is described in Blender's axes, with Z up.
vec3 sc_to_blender(vec3 a) {{ return {_AXES.to_blender("a", "vec3")}; }}

vec3 sc_to_godot(vec3 a) {{ return {_AXES.from_blender("a", "vec3")}; }}

// The Compatibility renderer hands colours to a shader as sRGB, and expects them back that way.
vec3 sc_color_in(vec3 rgb) {{ return OUTPUT_IS_SRGB ? sc_from_srgb(rgb) : rgb; }}

vec3 sc_color_out(vec3 rgb) {{ return OUTPUT_IS_SRGB ? sc_to_srgb(rgb) : rgb; }}""".split("\n")
_STANDARD = {
    inputs.POSITION: "sc_to_blender(sc_position)",
    inputs.NORMAL: "sc_to_blender(normalize(sc_from_view * NORMAL))",
    # VIEW points at the camera's position even when that is orthographic.
    inputs.INCOMING: "sc_to_blender(sc_from_view * (PROJECTION_MATRIX[3][3] > 0.5 ? vec3(0.0, 0.0, 1.0) : VIEW))",
    inputs.UV: "vec3(UV.x, 1.0 - UV.y, 0.0)",
    inputs.TIME: "TIME * time_scale + time_offset",
}
# These are taken for each vertex. Only there does the matrix hold an instance's own transform, and the tangents that
# fragment() gets are skewed on a stretched object.
_BY_VERTEX = {
    inputs.TANGENT: "sc_to_blender(mat3(MODEL_MATRIX) * TANGENT)",
    inputs.BITANGENT: "sc_to_blender(mat3(MODEL_MATRIX) * BINORMAL)",
    inputs.ORIGIN: "sc_to_blender(MODEL_MATRIX[3].xyz)",
    inputs.AXES[0]: "sc_to_blender(MODEL_MATRIX[0].xyz)",
    inputs.AXES[1]: "sc_to_blender(-MODEL_MATRIX[2].xyz)",
    inputs.AXES[2]: "sc_to_blender(MODEL_MATRIX[1].xyz)",
}
_CHANNELS = {
    "color": "ALBEDO = sc_color_out(out_color);",
    "roughness": "ROUGHNESS = out_roughness;",
    "metallic": "METALLIC = out_metallic;",
    "emission": "EMISSION = sc_color_out(out_emission);",
    "alpha": "ALPHA = out_alpha;",
    "normal": "NORMAL = normalize(mat3(VIEW_MATRIX) * sc_to_godot(out_normal));",
    "specular": "SPECULAR = sqrt(max(out_specular, 0.0) * 0.5);  // Godot's reflectance is 0.16 times its square.",
    "coat": "CLEARCOAT = out_coat; CLEARCOAT_ROUGHNESS = 0.03;",
}
# With premultiplied alpha a pane keeps all of its reflection, however clear it is. Its tint can only darken.
_GLASS = f"""\
    float sc_mirrored = mix(pow(1.0 - abs(dot(NORMAL, VIEW)), 5.0), 1.0, {PANE_REFLECTANCE});
    ALPHA = 1.0 - out_transmission * (1.0 - sc_mirrored) * sqrt(dot(out_color, vec3(0.2126, 0.7152, 0.0722)));
    ALBEDO = sc_color_out(out_color * (1.0 - out_transmission));""".split("\n")
_FADED = "    ALPHA *= out_alpha; PREMUL_ALPHA_FACTOR = out_alpha;"


def _srgb(x: float) -> float:
    return x * 12.92 if x < 0.0031308 else 1.055 * x ** (1 / 2.4) - 0.055


def _uniform(declared: Parameter, name: str) -> tuple[str, str]:
    """Its declaration, and the expression for its value."""
    value, hint = declared.default, ""
    match declared.kind:
        case "color":
            return f"vec3 {name} : source_color = {GLSL.literal(tuple(map(_srgb, value)))}", f"sc_color_in({name})"
        case "switch":
            return f"bool {name} = {str(bool(value)).lower()}", f"float({name})"
        case "integer":
            hint = f" : hint_range({int(declared.low)}, {int(declared.high)})" if is_ranged(declared) else ""
            return f"int {name}{hint} = {int(value)}", f"float({name})"
        case "number" if is_ranged(declared):
            hint = f" : hint_range({number(declared.low)}, {number(declared.high)}, 0.0001)"
    return f"{'vec3' if declared.kind == 'vector' else 'float'} {name}{hint} = {GLSL.literal(value)}", name


def _is_ours(read: Input) -> bool:
    return str(read.source).startswith("scaena_")


def _slots(reads: Iterable[Input]) -> dict[Input, int]:
    """The CUSTOM array of each attribute that has room. The user's come first, since ours can do without."""
    attributes = sorted((read for read in reads if read.role == "attribute"), key=_is_ours)
    kinds = ([read for read in attributes if read.kind == kind] for kind in ("vector", "float"))
    return {read: slot for alike in kinds for slot, read in enumerate(alike[:_SLOTS])}


def left_out(surface: Surface) -> list[str]:
    """Warnings about what Godot's shader lacks."""
    reads, warnings = compile_surface(surface).inputs, list[str]()
    if "anisotropy" in surface.channels.given():
        warnings.append("Its anisotropy is left out, since Godot needs tangents")
    slots = _slots(reads)
    if lost := [str(read.source) for read in reads if read.role == "attribute" and read not in slots]:
        warnings.append(f"Godot's meshes have no room for these attributes, which count as zero: {', '.join(lost)}")
    return [f"{surface.name}: {warning}" for warning in warnings]


class _Wiring:
    """Where each input comes from: the lines that declare it, those of `vertex()`, and its expression."""

    def __init__(self, listing: Listing, material: str) -> None:
        self.material, self.taken = material, {*listing.inputs.values(), *_OWN}
        self.uniforms: list[str] = []
        self.varyings = ["varying vec3 sc_position;"]
        self.vertex = ["    sc_position = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;"]
        reads = read_by(listing)
        self.slots = _slots(reads)
        for role, most, what in (("color", 1, "one colour attribute"), ("uv", 2, "two UV maps")):
            if len({read.source for read in reads if read.role == role and (read.source or role == "color")}) > most:
                raise ScaenaError(f"Cannot write {material!r} for Godot, whose meshes have only {what}")
        self.given = {read: self._expression(read, name) for read, name in reads.items()}

    def _declare(self, about: str, declaration: str) -> None:
        if (line := f"uniform {declaration};") not in self.uniforms:
            self.uniforms += [*comment(about), line]

    def _varying(self, read: Input, name: str, value: str, qualifier: str = "") -> str:
        name = name.replace("sc_", "sc_from_vertex_", 1)
        self.varyings.append(f"varying {qualifier}{GLSL.declared(read.kind, name)};")
        self.vertex.append(f"    {name} = {value};")
        return name

    def _expression(self, read: Input, name: str) -> str:
        if read is inputs.TIME:
            self._declare("How fast the material moves; 0 holds it at time_offset", "float time_scale = 1.0")
            self._declare("Seconds to add to Godot's clock", "float time_offset = 0.0")
        if read in _STANDARD:
            return _STANDARD[read]
        if read in _BY_VERTEX:
            return self._varying(read, name, _BY_VERTEX[read], "" if "tangent" in read.name else "flat ")
        match read.role:
            case "parameter":
                declaration, value = _uniform(declared_by(read), name)
                self._declare(read.description, declaration)
                return value
            case "image":
                self._declare(read.description, f"sampler2D {name} : filter_linear_mipmap_anisotropic, repeat_enable")
                return name
            case "color":
                return "COLOR.rgb" if read.kind == "vector" else "COLOR.a"
            case "uv":
                switch = free(f"{name.removeprefix('sc_')}_is_second", self.taken)
                self._declare(f"{read.description} is the mesh's UV2", f"bool {switch} = false")
                return f"({switch} ? vec3(UV2.x, 1.0 - UV2.y, 0.0) : {_STANDARD[inputs.UV]})"
            case "attribute":
                return self._attribute(read, name)
        self._declare(read.description, "float object_random = 0.5")
        return "object_random"

    def _attribute(self, read: Input, name: str) -> str:
        zero = "vec3(0.0)" if read.kind == "vector" else "0.0"
        if (slot := self.slots.get(read)) is None:
            if _is_ours(read):
                return zero
            raise ScaenaError(
                f"Cannot write {self.material!r} for Godot, whose meshes have no room for the attribute {read.source!r}"
            )
        self._declare("Whether the mesh has the CUSTOM arrays that the varyings below name", f"bool {_SWITCH} = false")
        source = f"CUSTOM{slot}.{'xyz' if read.kind == 'vector' else 'w'}"
        self.varyings += comment(f"{source}: {read.description}")
        return self._varying(read, name, f"{_SWITCH} ? {source} : {zero}")


def _apart_from(uniforms: set[str], lines: list[str]) -> list[str]:
    """Renames variables. Godot silently reads the uniform where a function's own variable has the same name."""
    taken = set(re.findall(r"\w+", "\n".join(lines))) | uniforms
    names = {name: free(f"{name.rstrip('_')}_", taken) for name in sorted(uniforms) if not name.startswith("sc_")}
    parts = (line.partition("//") for line in lines)
    return [re.sub(r"(?<![.\w])\w+", lambda m: names.get(m[0], m[0]), code) + mark + rest for code, mark, rest in parts]


def godot(surface: Surface) -> str:
    listing = Listing(compile_surface(surface), GLSL, taken=_OWN)
    wiring, channels, results = _Wiring(listing, surface.name), listing.main.results, result_names(listing.main)
    is_glass, fades = "transmission" in channels, "alpha" in channels
    blending = ["blend_premul_alpha"] if is_glass else ["depth_prepass_alpha"] * fades
    modes = ["cull_disabled" if surface.two_sided else "cull_back", *blending]
    entry = [
        "",
        "void vertex()",
        "{",
        *wiring.vertex,
        "}",
        "",
        "void fragment()",
        "{",
        "    mat3 sc_from_view = mat3(INV_VIEW_MATRIX);",
        *(f"    {GLSL.declared(value.kind, name)};" for name, value in zip(results, channels.values(), strict=True)),
        *sampled(listing, wiring.given, results),
        *([] if "roughness" in channels else ["    ROUGHNESS = 0.5;"]),
        *(f"    {line}" for name, line in _CHANNELS.items() if name in channels),
        *([*_GLASS, *[_FADED] * fades] if is_glass else []),
        "}",
    ]
    head = ["", "shader_type spatial;", f"render_mode {', '.join(modes)};", "", *wiring.uniforms, "", *wiring.varyings]
    own = _apart_from(wiring.taken, [*functions(listing, _HELPERS + entry), *_HELPERS])
    return "\n".join([*heading(surface.name, surface.description), *head, *own, *entry, ""])
