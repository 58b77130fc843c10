"""Lasting changes to a material that a look owns: its size, its tone, and detail lent by one of our materials."""

from typing import Any

from ..graph import Color, Float, Scalar, Vector, emit, group, luminance, minimum, mix, shading, sockets, splicing
from . import patches, pictures, spaces
from .assembly import group_node
from .recipes import Recipe


def principled(material: Any) -> Any:
    """The material's only shader, if that is a Principled BSDF outside any group."""
    found = list(patches.shaders(material.node_tree))
    alone = len(found) == 1 and found[0].type == "BSDF_PRINCIPLED" and found[0].id_data == material.node_tree
    return found[0] if alone else None


def fed_value(bsdf: Any, key: str, value_type: Any) -> Any:
    """What an input gets now, for new nodes to read."""
    fed = sockets.source(socket := sockets.find(bsdf.inputs, key))
    return emit.existing(value_type, fed) if fed else sockets.plain(socket)


def _feed(target: Any, socket: Any, value: Any) -> Any:
    made = splicing.add(target.id_data, value.node, None, target)
    sockets.feed(socket, sockets.find(made.outputs, value.socket))
    return made


def resize(material: Any, metre: float) -> None:
    """Make one of our materials suit a scene in which a metre is `metre` units long."""
    main = group_node(material)
    for name in ("position", "origin"):
        if fed := sockets.source(socket := sockets.port(main.inputs, name)):
            _feed(main, socket, emit.existing(Vector, fed) * (1 / metre))
    resize_relief(material, metre)


def resize_relief(material: Any, metre: float) -> None:
    for each in material.node_tree.nodes:
        if each.type in ("BUMP", "DISPLACEMENT"):
            sockets.assign(sockets.find(each.inputs, "Distance" if each.type == "BUMP" else "Scale"), metre)


def resizers(material: Any) -> list[Any]:
    """The nodes that `resize` put into a material."""
    main = group_node(material)
    feeds = (sockets.source(sockets.port(main.inputs, name)) for name in ("position", "origin"))
    found = [fed.node for fed in feeds if fed and fed.node.type == "VECT_MATH" and fed.node.operation == "SCALE"]
    return [each for each in found if not sockets.find(each.inputs, "Scale").is_linked]


def metre_of(material: Any) -> float:
    """How long a metre is in one of our materials."""
    scale = sockets.find(found[0].inputs, "Scale").default_value if (found := resizers(material)) else 1.0
    return 1 / scale if scale > 0 else 1.0


@group("Toned")
def _toned(color: Color, detail: Color, typical: Scalar, contrast: Scalar, shade: Scalar, saturation: Scalar) -> Color:
    grey = (color * 0.0 + 1.0) * luminance(color)
    return mix(grey, color, saturation) * (mix(1.0, minimum(luminance(detail) / typical, 2.5), contrast) * shade)


def retouch(material: Any, shade: float, saturation: float, coat: float, detail: Recipe | None, metre: float) -> None:
    """Tone a material. One without a normal map also gets the relief and the mottling of the `detail`."""
    if not (bsdf := principled(material)):
        return
    if coat:
        sockets.feed(sockets.find(bsdf.inputs, "Coat Weight"), coat)
    normal, mottling, typical = sockets.find(bsdf.inputs, "Normal"), Color.of((1.0, 1.0, 1.0)), 1.0
    if detail and not normal.is_linked:
        definition, world = detail.material, spaces.world()
        space = world._replace(position=world.position * (1 / metre))
        values = {name: detail.values[name] for name in definition.parameters}
        channels = definition.group(**space._asdict(), **pictures.inputs(definition, values, space))
        lender = splicing.add(material.node_tree, channels["color"].node, None, bsdf)
        mottling = emit.existing(Color, sockets.port(lender.outputs, "color"))
        colors = [values[name] for name, parameter in definition.parameters.items() if parameter.kind == "color"]
        typical = max(sum(colors[0]) / 3, 0.01) if colors else 0.3
        if height := sockets.port(lender.outputs, "height"):
            _feed(bsdf, normal, shading.bump(emit.existing(Float, height) * metre))
        if roughness := sockets.port(lender.outputs, "roughness"):
            sockets.feed(sockets.find(bsdf.inputs, "Roughness"), roughness)
    elif (shade, saturation) == (1, 1):
        return
    toned = _toned(fed_value(bsdf, "Base Color", Color), mottling, typical, 0.8, shade, saturation)
    _feed(bsdf, sockets.find(bsdf.inputs, "Base Color"), toned)
