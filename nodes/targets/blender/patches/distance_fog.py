"""Distance fog, as a patch between a material's shader and its output.

Fog takes the place of what a surface shows, but not of what it lets through, which has fog of its own. So it is exact
behind and in front of transparent things, where fog by depth or mist pass is not. The values are properties of the
scene: one slider steers every material, and a material that another scene shares has no fog there.
"""

from typing import Any

import bpy

from ....graph import (
    Color,
    Float,
    Shader,
    Vector,
    dot,
    exp,
    group,
    maximum,
    mix,
    node,
    norm,
    normalize,
    shading,
    smoothstep,
)
from ....patterns.skylight import skylight
from .. import sockets
from ..transparency import Transparency
from . import stack

MARK = stack.FOG
EXEMPT = "scaena_no_distance_fog"  # A material with this custom property is left alone.

# Cycles takes any mesh that seems to emit for a lamp, and samples it. It judges by the strength alone, so that is kept
# small, and the colour makes up for it.
_FAINT = 2.0**-14


def key(parameter: str) -> str:
    """The scene's custom property for a parameter."""
    return f"scaena_fog_{parameter}"


def _setting(name: str) -> Any:
    return node("ShaderNodeAttribute", attribute_type="VIEW_LAYER", attribute_name=key(name))


def _number(name: str) -> Float:
    return _setting(name).out(Float, "Fac")


def _density() -> Float:
    """Times a look's master slider. An attribute that the scene lacks has no alpha."""
    master = node("ShaderNodeAttribute", attribute_type="VIEW_LAYER", attribute_name="scaena_master_fog")
    return _number("density") * mix(1.0, master.out(Float, "Fac"), master.out(Float, "Alpha"))


def _color(ray: Vector | None = None) -> Color:
    """`ray` points away from the eye. Without one, it is that which meets the surface."""
    own = _setting("color").out(Color, "Color") * _number("brightness")
    sky = skylight()
    return mix(own, sky.at_horizon(-shading.incoming() if ray is None else ray), sky.in_fog)


def _glow(color: Color) -> Shader:
    return shading.emission(color * (1 / _FAINT), _FAINT)


@group("Distance Fog Amount")
def _amount() -> Float:
    """1 - exp(-(density · distance)²) for the camera, and the rest of the way behind glass and in mirrors."""
    point = shading.transform(shading.position(), "POINT", "WORLD", "CAMERA")
    ray = shading.transform(node("ShaderNodeNewGeometry").out(Vector, "Incoming"), "VECTOR", "WORLD", "CAMERA")
    camera = shading.light_path("Is Camera Ray")
    ray, length, start = normalize(ray), shading.light_path("Ray Length"), _number("start")
    # A later ray sets out from a surface that has its own fog already.
    before = norm(point + ray * length)
    # Along the ray, which for an orthographic camera does not start at the camera's centre.
    far = maximum(mix(before + length, abs(dot(point, ray)), camera) - start, 0.0)
    near = maximum(before - start, 0.0) * (1 - camera)
    # Fog that other rays saw would light the scene.
    return (1 - exp((near * near - far * far) * _density() ** 2.0)) * shading.shows_picture()


@group("Distance Fog")
def _over_solid(shader: Shader) -> Shader:
    return shading.mix_shaders(shader, _glow(_color()), _amount())


@group("Distance Fog (transparent)")
def _over_clear(shader: Shader, transparency: Color) -> Shader:
    through = node("ShaderNodeBsdfTransparent", {"Color": transparency}).out(Shader)
    fog = node("ShaderNodeAddShader", {0: through, 1: _glow(_color() * ((1.0, 1.0, 1.0) - transparency))}).out(Shader)
    return shading.mix_shaders(shader, fog, _amount())


@group("Distance Fog (sky)")
def _over_sky(shader: Shader) -> Shader:
    """The sky is endlessly far, but the fog is only so deep: it hides the horizon, and thins toward the zenith."""
    ray, reach = normalize(shading.coordinates("Generated")), _number("sky")
    hidden = smoothstep(ray.z, reach / maximum(1 - reach, 1e-3), 0.0) ** 2.0 * (reach > 0.0) * (_density() > 0.0)
    fog = node("ShaderNodeBackground", {"Color": _color(ray)}).out(Shader)
    return shading.mix_shaders(shader, fog, hidden * shading.light_path("Is Camera Ray"))


def is_group(tree: bpy.types.NodeTree) -> bool:
    return tree.get(sockets.TAG, {}).get("group", "").startswith("Distance Fog")


def is_on(owner: Any) -> bool:
    return stack.is_on(owner, MARK)


def put_on(owner: Any) -> None:
    """Patch a material or a world. One that has the patch is patched afresh, since it may have been rewired."""
    with stack.patching(owner, MARK) as tree:
        clear = Transparency(tree, MARK)

        def fogged(shader: Shader, surface: Any) -> Shader:
            if owner.id_type == "WORLD":
                return _over_sky(shader)
            through = clear.at(surface)
            return _over_solid(shader) if through is None else _over_clear(shader, through)

        stack.wrap(tree, MARK, fogged)


def take_off(owner: Any) -> None:
    stack.take_off(owner, MARK)
