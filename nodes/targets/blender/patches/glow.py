"""A patch that makes a material give light: evenly, as a sign or a bulb does, or as the rooms behind panes do."""

from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

import bpy

from .....core.parameters import SEED, amount, color, declared, number
from ....graph import (
    Color,
    Float,
    Integer,
    Scalar,
    Shader,
    Vector,
    each,
    group,
    math,
    maximum,
    minimum,
    mix,
    node,
    ramp,
    random,
    remap,
    shading,
    vec,
)
from ....graph.rec709 import from_rec709, to_rec709
from ....materials.window import window
from ....patterns.emitters import at_luminance
from .. import emit, sockets, splicing, swatches
from . import stack
from .retouching import fed_value, principled

PANE = "pane"  # A corner attribute: the place in a wall of one-metre rooms, with a y of 1.
GASES = {0.0: "#ff2d6f", 0.3: "#19d3ff", 0.55: "#ff9d1c", 0.7: "#b03cff", 0.85: "#2bffa8"}


class Light(NamedTuple):
    """The inputs of the same names only keep what the BSDF had, for when the patch comes off."""

    emission: Color
    emission_strength: Float


def _light(color: Color) -> Light:
    return Light(color, math("ADD", 0.0, 1.0))


def _dice(seed: Float) -> Vector:
    """The same all over an object. The key is rounded, since a bake interpolates the origin."""
    return random(each("FLOOR", shading.object_origin() * 7.3 + 0.37) + vec(seed, 0.0))


@group("Glow Of Surface")
def even(
    own: Color,
    emission: Color,
    emission_strength: Scalar,
    color: Color = color("#ffffff", "Colour of the light"),
    own_color: Float = amount(0.0, "How far a coloured surface shines in its own colour instead"),
    variety: Float = amount(0.0, "Share of the objects that get one of the colours of neon instead"),
    brightness: Float = number(4.0, 0.0, 1000.0, "Luminance; above 2 it blooms"),
    seed: Integer = SEED,
) -> Light:
    """An even light, bright enough to bloom in any hue."""
    dice = _dice(seed)
    rgb = to_rec709(own)
    most, least = maximum(maximum(rgb.x, rgb.y), rgb.z), minimum(minimum(rgb.x, rgb.y), rgb.z)
    given = mix(color, ramp(dice.x, GASES, "CONSTANT"), dice.y < variety) * remap(most, 0.0, 0.1)
    pure = from_rec709(rgb * rgb) * (1 / maximum(most, 1e-4) ** 1.5)
    return _light(at_luminance(mix(given, pure, remap(least / most, 0.7, 0.5) * own_color), brightness))


@group("Glow Of Rooms")
def rooms(
    own: Color,
    emission: Color,
    emission_strength: Scalar,
    lit: Float = window.parameters["lit"],  # pyright: ignore[reportArgumentType]
    warm_light: Color = window.parameters["warm_light"],  # pyright: ignore[reportArgumentType]
    cool_light: Color = window.parameters["cool_light"],  # pyright: ignore[reportArgumentType]
    curtains: Float = window.parameters["curtains"],  # pyright: ignore[reportArgumentType]
    own_color: Float = amount(0.3, "How much the pane's own colour tints the light"),
    brightness: Float = window.parameters["brightness"],  # pyright: ignore[reportArgumentType]
    seed: Integer = SEED,
) -> Light:
    """A room behind each pane, lit or dark at random."""
    pane = shading.attribute(PANE).out(Vector, "Vector")
    shift = each("FLOOR", _dice(seed) * 40.0) * (1.0, 0.0, 1.0)
    space = {
        "position": mix(shading.position(), pane + shift, pane.y),
        "normal": mix(shading.normal(), (0.0, -1.0, 0.0), pane.y),
    }
    lamps = {"warm_light": warm_light, "cool_light": cool_light, "brightness": brightness}
    shape = {"room_width": 1.0, "storey_height": 1.0, "glazing": 1.0}
    light = window.group(**space, **lamps, **shape, lit=lit, curtains=curtains, seed=seed)["emission"]
    rgb = to_rec709(own)
    hue = own * (1 / maximum(maximum(rgb.x, rgb.y), maximum(rgb.z, 1e-4)))
    return _light(light * mix((1.0, 1.0, 1.0), hue, own_color))


def kind_for(role: str) -> Any:
    return rooms if role == "window" else even


def parameters(role: str) -> dict[str, Any]:
    return declared(kind_for(role))


def controls(material: Any, role: str) -> Any:
    return sockets.using(material.node_tree, kind_for(role).group.name)


def put_on(material: bpy.types.Material, role: str, values: Mapping[str, object]) -> None:
    """A Principled BSDF gets the light as its emission, which keeps it fit for export; any other has it added."""
    shine = partial(kind_for(role), emission=(0.0, 0.0, 0.0), emission_strength=0.0, **values)
    with stack.patching(material, stack.GLOW) as tree:
        if bsdf := principled(material):
            sinks = stack.channel_inputs(bsdf, stack.GLOW)
            own = fed_value(sinks["emission" if swatches.emits(bsdf) else "color"], Color)
            made = splicing.add(tree, shine(own).emission.node, stack.GLOW, bsdf)
            stack.insert(made, {name: sinks[name] for name in Light._fields})
            return
        source = swatches.color_source(material)
        light = shading.emission(shine(source if isinstance(source, tuple) else shading.image(source)).emission)
        added = emit.existing(Shader, splicing.add(tree, light.node, stack.GLOW).outputs[0])
        stack.wrap(tree, stack.GLOW, lambda shader, _: node("ShaderNodeAddShader", {0: shader, 1: added}).out(Shader))
