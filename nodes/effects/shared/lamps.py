"""Real lights for effects, with any falloff, and the fixtures that hold them."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import bpy

from ....core.parameters import length, number, several
from ...graph import Color, Float, Scalar, Shader, group, maximum, mix, node, shading, smoothstep
from ...graph.instancing import from_instancer
from ...targets.blender import emit, sockets
from .drivers import Driven, drive
from .parts import Outline, Owner

# Only the light's drivers read these, so an effect declares them and leaves them unused.
FALLOFF = several(
    falloff_constant=number(0.0, 0.0, 1000.0, "c in the falloff 1 / (c + l·d + q·d²)"),
    falloff_linear=number(0.0, 0.0, 1000.0, "l in the falloff 1 / (c + l·d + q·d²)"),
    falloff_quadratic=number(1.0, 0.0, 1000.0, "q in the falloff 1 / (c + l·d + q·d²)"),
    matched_at=length(
        4.0, 0.01, 10_000.0, "EEVEE only has inverse square, and matches other falloffs at this distance"
    ),
)
_CURVE = ("falloff_constant", "falloff_linear", "falloff_quadratic")
_LEAST = 1e-4  # Of the curve's denominator, which three zeros would make nothing.
_GAIN = f"matched_at*matched_at/max({_LEAST},falloff_constant+(falloff_linear+falloff_quadratic*matched_at)*matched_at)"

# EEVEE's default of a millimetre overflows its shadow buffer with a few dozen lights.
SHADOW_TEXEL = 0.02

# A spun shade over a bulb, whose middle is at the origin. In metres.
PENDANT: Outline = (
    *((0.0, 0.2), (0.022, 0.2), (0.026, 0.15), (0.045, 0.135), (0.05, 0.085), (0.11, 0.06), (0.175, 0.015)),
    *((0.18, 0.004), (0.1, 0.045), (0.03, 0.05), (0.048, 0.0), (0.044, -0.03), (0.026, -0.052), (0.0, -0.06)),
)


@group("Falloff")
def _falloff(falloff_constant: Scalar, falloff_linear: Scalar, falloff_quadratic: Scalar, gain: Scalar) -> Float:
    """What turns inverse square into the curve. The light's power already holds the `gain` that EEVEE needs."""
    far = shading.light_path("Ray Length")
    curve = far * far / (maximum((far * falloff_quadratic + falloff_linear) * far + falloff_constant, _LEAST) * gain)
    # For plain inverse square Cycles folds all this into a constant, and samples the light faster.
    return mix(1.0, curve, falloff_constant + falloff_linear > 0.0)


def _new_light(kind: str, settings: Mapping[str, object], owner: Owner) -> Any:
    light: Any = bpy.data.lights.new(f"{owner.ob.name} Light", kind)  # pyright: ignore[reportArgumentType]
    for name, value in settings.items():
        setattr(light, name, value)
    light.use_absolute_resolution, light.shadow_maximum_resolution = False, SHADOW_TEXEL
    light.node_tree.nodes.clear()
    strength = _falloff(0.0, 0.0, 1.0, 1.0)
    output = node("ShaderNodeOutputLight", {"Surface": shading.emission((1.0, 1.0, 1.0), strength)})
    curve = emit.write(light.node_tree, [output])[strength.node]
    for name, expression in {**{name: name for name in _CURVE}, "gain": _GAIN}.items():
        drive(sockets.port(curve.inputs, name), "default_value", expression, owner)
    return light


def spot(power: str = "power", **settings: object) -> Any:
    """An Object: a spot light down -Z. The effect needs `color`, `spread` and FALLOFF."""
    drivers = {"gain": _GAIN, "energy": f"{power}*gain", "color": "color", "spot_size": "radians(spread)"}
    return Driven(partial(_new_light, "SPOT", {"shadow_soft_size": 0.05, "spot_blend": 0.75} | settings), drivers)


def point(power: str = "power", steps: Mapping[str, str] | None = None, radius: str = "radius") -> Any:
    """An Object: a point light. The effect needs `color`, `radius` and FALLOFF."""
    drivers = {"gain": _GAIN, "energy": f"{power}*gain", "color": "color", "shadow_soft_size": radius}
    return Driven(partial(_new_light, "POINT", {}), {**(steps or {}), **drivers})


def _iron(glow: Color | None = None) -> Shader:
    rust = node("ShaderNodeTexNoise", {"Vector": shading.position(), "Scale": 9.0, "Detail": 2.0}).out(Float, "Fac")
    worn = smoothstep(rust, 0.5, 0.7)
    inputs = {"Base Color": mix((0.035, 0.045, 0.042), (0.11, 0.05, 0.025), worn), "Roughness": mix(0.38, 0.8, worn)}
    if glow is not None:
        inputs |= {"Emission Color": glow, "Emission Strength": 1.0}
    return node("ShaderNodeBsdfPrincipled", inputs).out(Shader)


def ironwork() -> Shader:
    return _iron()


def pendant() -> Shader:
    """The bulb shines, and so does the underside of the shade, which the downward spot cannot reach."""
    at = shading.coordinates("Object")
    radius = (at.x * at.x + at.y * at.y) ** 0.5
    bulb = (radius < 0.05) * (at.z < 0.05)
    under = (shading.coordinates("Normal").z < -0.3) * (at.z < 0.055) * smoothstep(radius, 0.2, 0.02, 0.01, 0.16)
    return _iron(from_instancer("bulb")[0] * maximum(bulb, under))
