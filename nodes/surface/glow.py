"""Makes a copy of the user's material give light: evenly, as a sign or a bulb does, or as the rooms behind panes do."""

from collections.abc import Mapping
from typing import Any

from ...core.parameters import SEED, amount, color, declared, number
from ..graph import (
    Color,
    Float,
    Integer,
    Shader,
    Vector,
    each,
    emit,
    group,
    maximum,
    minimum,
    mix,
    node,
    ramp,
    random,
    remap,
    shading,
    sockets,
    splicing,
    vec,
)
from ..graph.rec709 import from_rec709, to_rec709
from ..materials.window import window
from ..patterns.emitters import at_luminance
from . import swatches
from .retouching import fed_value, principled

PANE = "pane"  # A corner attribute: the place in a wall of one-metre rooms, with a y of 1.
GASES = {0.0: "#ff2d6f", 0.3: "#19d3ff", 0.55: "#ff9d1c", 0.7: "#b03cff", 0.85: "#2bffa8"}


def _dice(seed: Float) -> Vector:
    """The same all over an object. The key is rounded, since a bake interpolates the origin."""
    return random(each("FLOOR", shading.object_origin() * 7.3 + 0.37) + vec(seed, 0.0))


@group("Glow Of Surface")
def even(
    own: Color,
    color: Color = color("#ffffff", "Colour of the light"),
    own_color: Float = amount(0.0, "How far a coloured surface shines in its own colour instead"),
    variety: Float = amount(0.0, "Share of the objects that get one of the colours of neon instead"),
    brightness: Float = number(4.0, 0.0, 1000.0, "Luminance; above 2 it blooms"),
    seed: Integer = SEED,
) -> Color:
    """An even light, bright enough to bloom in any hue."""
    dice = _dice(seed)
    rgb = to_rec709(own)
    most, least = maximum(maximum(rgb.x, rgb.y), rgb.z), minimum(minimum(rgb.x, rgb.y), rgb.z)
    given = mix(color, ramp(dice.x, GASES, "CONSTANT"), dice.y < variety) * remap(most, 0.0, 0.1)
    pure = from_rec709(rgb * rgb) * (1 / maximum(most, 1e-4) ** 1.5)
    return at_luminance(mix(given, pure, remap(least / most, 0.7, 0.5) * own_color), brightness)


@group("Glow Of Rooms")
def rooms(
    own: Color,
    lit: Float = window.parameters["lit"],  # pyright: ignore[reportArgumentType]
    warm_light: Color = window.parameters["warm_light"],  # pyright: ignore[reportArgumentType]
    cool_light: Color = window.parameters["cool_light"],  # pyright: ignore[reportArgumentType]
    curtains: Float = window.parameters["curtains"],  # pyright: ignore[reportArgumentType]
    own_color: Float = amount(0.3, "How much the pane's own colour tints the light"),
    brightness: Float = window.parameters["brightness"],  # pyright: ignore[reportArgumentType]
    seed: Integer = SEED,
) -> Color:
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
    return light * mix((1.0, 1.0, 1.0), hue, own_color)


def kind_for(role: str) -> Any:
    return rooms if role == "window" else even


def parameters(role: str) -> dict[str, Any]:
    return declared(kind_for(role))


def controls(material: Any, role: str) -> Any:
    return sockets.using(material.node_tree, kind_for(role).group.name)


def put_on(material: Any, role: str, values: Mapping[str, Any]) -> None:
    """A Principled BSDF gets the light as its emission, which keeps it fit for export; any other has it added."""
    tree = material.node_tree
    if bsdf := principled(material):
        own = fed_value(bsdf, "Emission Color" if swatches.emits(bsdf) else "Base Color", Color)
        light = splicing.add(tree, kind_for(role)(own, **values).node, None, bsdf)
        sockets.feed(sockets.find(bsdf.inputs, "Emission Color"), light.outputs[0])
        sockets.feed(sockets.find(bsdf.inputs, "Emission Strength"), 1.0)
        return
    source = swatches.color_source(material)
    light = shading.emission(kind_for(role)(source if isinstance(source, tuple) else shading.image(source), **values))
    added = None
    for output in splicing.output_nodes(tree):
        if fed := sockets.source(surface := sockets.find(output.inputs, "Surface")):
            added = added or splicing.add(tree, light.node, None, output)
            both = node(
                "ShaderNodeAddShader", {0: emit.existing(Shader, fed), 1: emit.existing(Shader, added.outputs[0])}
            )
            sockets.feed(surface, splicing.add(tree, both, None, output).outputs[0])
