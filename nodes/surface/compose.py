"""From a recipe to its channels, without Blender."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ...core.parameters import Parameter, amount, color, named, number
from ..graph import Float, Value, shading, title
from . import bsdfs, spaces
from .channels import GLAZES, PLAIN, UNDERNEATH, Channels
from .definitions import WEAR_SHIFT, Definition, Overlay, find_overlay
from .description import Surface, Texture, uniform
from .placement import BLURRED_SIZE, picture_inputs
from .recipes import Recipe

_UNDERNEATH = named(
    {
        "color": color("#bcbcbc", "Colour of the surface underneath"),
        "roughness": amount(0.5, "Roughness of the surface underneath"),
        "metallic": amount(0.0, "Metalness of the surface underneath"),
        "height": number(0.0, -1.0, 1.0, "Height of the surface underneath: negative in joints and pits", "m"),
    }
)


def compose(recipe: Recipe) -> Surface:
    """The material under its overlays. Each parameter is left open, and an overlay's start with its name.

    The value of an image parameter is a `Texture`, or None.
    """
    material, values = recipe.material, recipe.values
    space = spaces.mapped(values["mapping"], material.lie)
    overlays = sorted(map(find_overlay, recipe.overlays), key=lambda overlay: overlay.order)
    inputs = space._asdict() | material.wrapping(values["mapping"]) | _inputs(material, values, space)
    controls = {each: _inputs(each, recipe.overlays[each.name], spaces.world(), f"{each.name}_") for each in overlays}
    for overlay, given in controls.items():
        if material.wear and (shift := overlay.wear_shift(given)) is not None:
            inputs[WEAR_SHIFT] = shift
    channels = Channels(**material.group(**inputs))
    if channels.height is not PLAIN.height:
        channels = channels._replace(normal=shading.bump(channels.height))
    if material.bsdf:
        ior, level = material.bsdf.get("IOR", 1.5), material.bsdf.get("Specular IOR Level", 0.5)
        channels = channels._replace(specular=bsdfs.specular(ior, level))
    for overlay, given in controls.items():
        channels = overlaid(channels, overlay, given, values["mapping"] == "object")
    return Surface(title(material.name), material.description, channels)


def compose_overlay(overlay: Overlay, values: Mapping[str, Any]) -> Surface:
    """An overlay by itself, on a surface whose channels are parameters too."""
    under: dict[str, Any] = {name: _open(declared, declared.default) for name, declared in _UNDERNEATH.items()}
    channels = overlaid(Channels(**under), overlay, _inputs(overlay, values, spaces.world()))
    return Surface(title(overlay.name), overlay.description, channels)


def overlaid(
    under: Channels, overlay: Overlay, inputs: Mapping[str, Value | float], on_object: bool = False
) -> Channels:
    group = overlay.object_group if on_object else overlay.group
    results = group(**{name: getattr(under, name) for name in UNDERNEATH}, **inputs)
    absent = set(GLAZES) - under.given().keys()
    return under._replace(**{name: value for name, value in results.items() if name not in absent})


def _open(declared: Parameter, value: object, prefix: str = "") -> Value:
    return uniform(replace(declared, name=prefix.replace("-", "_") + declared.name, default=declared.check(value)))


def _inputs(
    definition: Definition, values: Mapping[str, Any], space: spaces.Space, prefix: str = ""
) -> dict[str, Value | float]:
    inputs: dict[str, Any] = {
        name: _open(declared, values.get(name, declared.default), prefix)
        for name, declared in definition.parameters.items()
        if name not in definition.pictures
    }
    for name in definition.pictures:
        size: Float = inputs.pop(f"{name}_size")
        if isinstance(texture := values.get(name), Texture):
            sharp = replace(texture, name=prefix + name)
            about = f"{texture.description}, scaled to {BLURRED_SIZE} by {BLURRED_SIZE} pixels"
            blurred = replace(
                texture, name=f"{sharp.name}_blurred", description=about, path="", size=(BLURRED_SIZE,) * 2
            )
            aspect = texture.size[0] / texture.size[1]
            inputs |= picture_inputs(name, sharp, lambda small=blurred: small, aspect, size, space)
    return inputs
