"""The one tail that turns any material's channels into a BSDF."""

from collections.abc import Mapping
from typing import Any

from ..graph import Node, Shader, Vector, node, shading
from .channels import Channels


def tail(channels: Channels, constants: Mapping[str, Any], displaced: bool = False) -> Node:
    """The material's output node. The BSDF is a plain Principled one, which Blender's tools and ours both read."""
    inputs = {
        "Base Color": channels.color,
        "Roughness": channels.roughness,
        "Metallic": channels.metallic,
        "Alpha": channels.alpha,
        "Anisotropic": channels.anisotropy,
    }
    if channels.emission is not None:
        inputs |= {"Emission Color": channels.emission, "Emission Strength": 1.0}
    displacement = None
    if channels.height is not None and displaced:
        lift = {"Height": channels.height, "Midlevel": 0.0, "Scale": 1.0}
        displacement = node("ShaderNodeDisplacement", lift, space="WORLD").out(Vector)
    elif channels.height is not None:
        inputs["Normal"] = shading.bump(channels.height)
    bsdf = node("ShaderNodeBsdfPrincipled", inputs | dict(constants))
    return node("ShaderNodeOutputMaterial", {"Surface": bsdf.out(Shader), "Displacement": displacement})
