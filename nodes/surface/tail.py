"""The one tail that turns any material's channels into a BSDF."""

from collections.abc import Mapping
from typing import NamedTuple

from ..graph import Color, Float, Node, Scalar, Shader, Vector, each, group, node, shading
from .channels import Channels

_SOCKETS = {
    "color": "Base Color",
    "roughness": "Roughness",
    "metallic": "Metallic",
    "alpha": "Alpha",
    "anisotropy": "Anisotropic",
    "coat": "Coat Weight",
}
THIN_GLASS = "Thin Glass"
PANE_REFLECTANCE = 0.08  # Head on, from its two sides together.


class _Pane(NamedTuple):
    shader: Shader
    clear: Color  # How much of the background it lets through.


@group(THIN_GLASS)
def _thin_glass(shader: Shader, transmission: Scalar, tint: Color, roughness: Scalar, normal: Vector) -> _Pane:
    """Glass that reflects, and lets light through unbent. The shader is whatever covers the rest of it."""
    # The Principled BSDF's own transmission will not do, even with Thin Wall. In Cycles any roughness shuts out the
    # sun, and EEVEE shows only the sky through it, and gives it a full shadow.
    grazing = node("ShaderNodeLayerWeight", {"Normal": normal}).out(Float, "Facing")
    reflected = grazing**5 * (1 - PANE_REFLECTANCE) + PANE_REFLECTANCE
    passed = each("POWER", tint, 0.5).to(Color)  # A solid has two faces, and each takes its half.
    through = node("ShaderNodeBsdfTransparent", {"Color": passed}).out(Shader)
    mirror = node("ShaderNodeBsdfAnisotropic", {"Color": 1.0, "Roughness": roughness, "Normal": normal}).out(Shader)
    glass = shading.mix_shaders(through, mirror, reflected)
    return _Pane(shading.mix_shaders(shader, glass, transmission), passed * ((1 - reflected) * transmission))


def tail(channels: Channels, constants: Mapping[str, object], displaced: bool = False) -> Node:
    """The material's output node. The BSDF is a plain Principled one, which Blender's tools and ours both read."""
    given = channels.given()
    inputs: dict[str, object] = {socket: given.get(name) for name, socket in _SOCKETS.items()}
    if "emission" in given:
        inputs |= {"Emission Color": channels.emission, "Emission Strength": 1.0}
    displacement, normal = None, channels.normal
    if "height" in given and displaced:
        lift = {"Height": channels.height, "Midlevel": 0.0, "Scale": 1.0}
        displacement = node("ShaderNodeDisplacement", lift, space="WORLD").out(Vector)
    elif "height" in given:
        inputs["Normal"] = normal = shading.bump(channels.height)
    surface = node("ShaderNodeBsdfPrincipled", inputs | dict(constants)).out(Shader)
    if "transmission" in given:
        surface = _thin_glass(surface, channels.transmission, channels.color, channels.roughness, normal).shader
    return node("ShaderNodeOutputMaterial", {"Surface": surface, "Displacement": displacement})
