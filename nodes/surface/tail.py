"""The one tail that turns any material's channels into a BSDF."""

from collections.abc import Mapping
from typing import Any

from ..graph import Node, Shader, Vector, node, shading
from .channels import Channels

_SOCKETS = {
    "color": "Base Color",
    "roughness": "Roughness",
    "metallic": "Metallic",
    "alpha": "Alpha",
    "anisotropy": "Anisotropic",
}


def tail(channels: Channels, constants: Mapping[str, Any], displaced: bool = False) -> Node:
    """The material's output node. The BSDF is a plain Principled one, which Blender's tools and ours both read."""
    given = channels.given()
    inputs: dict[str, object] = {socket: given.get(name) for name, socket in _SOCKETS.items()}
    if "emission" in given:
        inputs |= {"Emission Color": channels.emission, "Emission Strength": 1.0}
    displacement = None
    if "height" in given and displaced:
        lift = {"Height": channels.height, "Midlevel": 0.0, "Scale": 1.0}
        displacement = node("ShaderNodeDisplacement", lift, space="WORLD").out(Vector)
    elif "height" in given:
        inputs["Normal"] = shading.bump(channels.height)
    bsdf = node("ShaderNodeBsdfPrincipled", inputs | dict(constants))
    return node("ShaderNodeOutputMaterial", {"Surface": bsdf.out(Shader), "Displacement": displacement})
