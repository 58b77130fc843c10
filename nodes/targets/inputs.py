"""What a shader reads from outside. All of it is in Blender's terms: metres, Z up, and UVs from the bottom left."""

from dataclasses import dataclass
from typing import Literal

from ...core.parameters import Parameter
from ..surface.description import Texture
from .terms import Kind, Term, leaf

# A point moves with the origin and a direction does not. An attribute, a colour and a UV map come from the mesh.
type Role = Literal["point", "direction", "uv", "attribute", "color", "number", "parameter", "image"]


@dataclass(frozen=True)
class Input:
    name: str
    kind: Kind
    role: Role
    description: str
    varies: bool = False  # Whether a bump must read it again beside the point.
    source: Parameter | Texture | str = ""  # The parameter, the image, or the name of the mesh's attribute.
    rank: int = 0  # Parameters are listed in this order.

    @property
    def term(self) -> Term:
        return leaf("input", self.kind, self)

    @property
    def is_setting(self) -> bool:
        """Whether it belongs to the material, and not to the scene."""
        return self.role in ("parameter", "image")


POSITION = Input("world_position", "vector", "point", "The point that is shaded, in world space", varies=True)
NORMAL = Input("world_normal", "vector", "direction", "The geometry's normal, in world space")
INCOMING = Input("world_incoming", "vector", "direction", "The unit vector toward the viewer, in world space")
TANGENT = Input("world_tangent", "vector", "direction", "The way that U grows, in world space")
BITANGENT = Input("world_bitangent", "vector", "direction", "The way up the image, in world space")
ORIGIN = Input("object_origin", "vector", "point", "The object's origin, in world space")
AXES = tuple(
    Input(f"object_{axis.lower()}", "vector", "direction", f"The object's {axis} axis with its scale, in world space")
    for axis in "XYZ"
)
RANDOM = Input("object_random", "float", "number", "A number from 0 to 1 that differs from object to object")
TIME = Input("time", "float", "number", "Seconds since the animation began")
UV = Input("uv", "vector", "uv", "The UV map", varies=True)
STANDARD = (POSITION, NORMAL, INCOMING, TANGENT, BITANGENT, UV, ORIGIN, *AXES, RANDOM, TIME)


def uv_map(name: str) -> Input:
    return Input(f"uv_{name}", "vector", "uv", f"The UV map {name}", True, name) if name else UV


def attribute(name: str, kind: Kind) -> Input:
    word = name.removeprefix("scaena_")
    return Input(f"mesh_{word}", kind, "attribute", f"The mesh attribute {name}, or zero", True, name)


def vertex_color(name: str, kind: Kind) -> Input:
    """As a float it is the alpha."""
    word, part = ("color", "The") if kind == "vector" else ("alpha", "Alpha of the")
    return Input(f"{name or 'vertex'}_{word}", kind, "color", f"{part} colour attribute {name}".strip(), True, name)


def parameter(declared: Parameter, rank: int) -> Input:
    kind = "vector" if declared.kind in ("color", "vector") else "float"
    return Input(declared.name, kind, "parameter", declared.description, source=declared, rank=rank)


def image(texture: Texture) -> Input:
    return Input(texture.name, "image", "image", texture.description, source=texture)


def is_ranged(declared: Parameter) -> bool:
    """Whether its limits suit a slider. Those of the user's sockets are often as wide as a float can be."""
    return max(abs(declared.low), abs(declared.high)) < 1e6
