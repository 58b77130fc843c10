"""A patch that changes a material's tone, and lends it the detail of one of our materials."""

from typing import Any, NamedTuple

import bpy

from ....graph import Color, Scalar, group, luminance, minimum, mix, shading
from ....surface import spaces
from ....surface.recipes import Recipe
from .. import emit, pictures, sockets, splicing
from . import stack


def principled(material: Any) -> Any:
    """The material's only shader, if that is a Principled BSDF outside any group."""
    found = list(stack.shaders(material.node_tree))
    alone = len(found) == 1 and found[0].type == "BSDF_PRINCIPLED" and found[0].id_data == material.node_tree
    return found[0] if alone else None


def fed_value(socket: Any, value_type: Any) -> Any:
    """What an input gets now, for new nodes to read."""
    fed = sockets.source(socket)
    return emit.existing(value_type, fed) if fed else sockets.plain(socket)


class _Toned(NamedTuple):
    color: Color
    roughness: Scalar
    coat: Scalar


@group("Toned")
def _toned(
    color: Color,
    roughness: Scalar,
    coat: Scalar,
    detail: Color,
    detail_roughness: Scalar,
    new_coat: Scalar,
    typical: Scalar,
    contrast: Scalar,
    shade: Scalar,
    saturation: Scalar,
) -> _Toned:
    """The roughness and the coat are replaced, and their inputs only keep what the BSDF had."""
    grey = (color * 0.0 + 1.0) * luminance(color)
    tone = mix(1.0, minimum(luminance(detail) / typical, 2.5), contrast) * shade
    return _Toned(mix(grey, color, saturation) * tone, detail_roughness, new_coat)


def retouch(
    material: bpy.types.Material, shade: float, saturation: float, coat: float, detail: Recipe | None, metre: float
) -> None:
    """Tone a material. One without a normal map also gets the relief and the mottling of the `detail`."""
    if not (bsdf := principled(material)):
        return
    detail = None if sockets.find(bsdf.inputs, "Normal").is_linked else detail
    if not (detail or coat) and (shade, saturation) == (1, 1):
        return
    lent, typical = _lent(detail, metre) if detail else ({}, 1.0)
    with stack.patching(material, stack.RETOUCH) as tree:
        sinks = stack.channel_inputs(bsdf, stack.RETOUCH)
        if lent:
            lender = splicing.add(tree, lent["color"].node, stack.RETOUCH, bsdf)
            lent = {
                name: emit.existing(type(value), sockets.port(lender.outputs, name)) for name, value in lent.items()
            }
        if "height" in lent:
            bump = splicing.add(tree, shading.bump(lent["height"] * metre).node, stack.RETOUCH, bsdf)
            stack.insert(bump, {"normal": sinks["normal"]})
        white = Color.of((1.0, 1.0, 1.0))
        mottling, roughness = lent.get("color", white), lent.get("roughness", 0.5)
        toned = _toned(white, 0.5, 0.0, mottling, roughness, coat, typical, 0.8, shade, saturation)
        changed = ["color", *(["roughness"] if "roughness" in lent else []), *(["coat"] if coat else [])]
        stack.insert(splicing.add(tree, toned.color.node, stack.RETOUCH, bsdf), {name: sinks[name] for name in changed})
        if coat:
            sockets.assign(sockets.find(bsdf.inputs, "Coat Weight"), coat)  # The export reads this, under the link.


def _lent(detail: Recipe, metre: float) -> tuple[dict[str, Any], float]:
    """The channels of the material that lends its detail, and its typical brightness."""
    definition, world = detail.material, spaces.world()
    space = world._replace(position=world.position * (1 / metre))
    values = {name: detail.values[name] for name in definition.parameters}
    colors = [values[name] for name, parameter in definition.parameters.items() if parameter.kind == "color"]
    typical = max(sum(colors[0]) / 3, 0.01) if colors else 0.3
    return definition.group(**space._asdict(), **pictures.inputs(definition, values, space)), typical
