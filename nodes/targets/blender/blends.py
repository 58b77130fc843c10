"""The top tree of a blend: a group node for each layer, and above the base a rule and a Mix Shader for each.

Cycles skips whatever feeds only the side of a Mix Shader that has no weight, so a layer that is covered costs only
its height.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple, cast

import bpy
from bpy.types import Material, Node, NodeSocket, NodeTree, Object

from ....core.errors import ScaenaError
from ....core.parameters import RGB
from ...graph import Float, Shader, Vector, node, shading
from ...surface.blending import RULES, Rule
from ...surface.curve_measures import PAINTED
from ...surface.definitions import find_overlay
from ...surface.spaces import AXES, Lie
from . import curves, emit, sockets, splicing
from .assembly import overlay_values
from .isolation import isolated
from .layers import material_of, parameters
from .patches import overlays, stack
from .reading import tree_of
from .splicing import LAYER

KEY, FORMAT = "scaena_blend", 1
RULE = "scaena_rule"  # On the node of a layer's rule, and on its Mix Shader.
WIRING = "scaena_wiring"  # On the nodes that bring the rules their measures.
_COLUMN, _ROW, _SOCKET = 300, 120, 22


class Choice(NamedTuple):
    """A rule, and the values that are given for it."""

    rule: Rule
    values: Mapping[str, object]
    curve: Object | None = None


class Content(NamedTuple):
    """What a layer shows."""

    group: NodeTree
    name: str
    source: Material | None
    needs: set[str]  # The measures of the mesh that it reads.
    color: tuple[float, ...]  # For Solid shading.


@dataclass(frozen=True)
class Layer:
    node: Node
    border: Node | None  # The base has none of these two.
    mixer: Node | None

    @property
    def name(self) -> str:
        return self.node.label

    @property
    def source(self) -> Material | None:
        """The material that it was copied from, if that is in the file."""
        return self.node[LAYER].get("source")

    @property
    def needs(self) -> list[str]:
        return self.node[LAYER]["needs"].split()

    @property
    def channel(self) -> int:
        """Which of red, green and blue it is painted in. That stays when other layers come and go."""
        return self.node[LAYER]["channel"]

    @property
    def paint(self) -> RGB | None:
        """The colour that it is painted in, if it is painted."""
        return AXES[self.channel] if self.rule and self.rule.painted else None

    @property
    def rule(self) -> Rule | None:
        return RULES.get(self.border[RULE]["rule"]) if self.border and tree_of(self.border) else None

    @property
    def curve(self) -> Object | None:
        return self.border[RULE].get("curve") if self.border else None

    @property
    def group(self) -> NodeTree:
        return cast("NodeTree", tree_of(self.node))

    def sliders(self) -> dict[str, NodeSocket]:
        """The parameters of its material."""
        return {name: sockets.port(self.node.inputs, name) for name in parameters(self.group)}


def is_blend(material: Material | None) -> bool:
    return material is not None and KEY in material


def layers_of(material: Material) -> list[Layer]:
    """From the base up, as the nodes are linked now. Any other material has none."""
    if not is_blend(material):
        return []
    live = splicing.live_nodes(material.node_tree)
    mixers = {
        fed.node: each
        for each in live
        if each.type == "MIX_SHADER" and RULE in each and (fed := sockets.origin(each.inputs[2]))
    }
    found = []
    for each in sorted((each for each in live if LAYER in each), key=lambda each: each[LAYER]["place"]):
        fed = (mixer := mixers.get(each)) and sockets.origin(mixer.inputs[0])
        found.append(Layer(each, fed.node if fed and RULE in fed.node else None, mixer))
    return found


def checked_layers(material: Material) -> list[Layer]:
    """The layers of a blend that can be changed."""
    if not is_blend(material):
        raise ScaenaError(f"Material {material.name!r} is not a blend: make one with blend_materials")
    if (found := material[KEY]["format"]) > FORMAT:
        raise ScaenaError(f"Blend {material.name!r} is in format {found}: update Scaena to change it")
    layers = layers_of(material)
    if not layers or not all(layer.group for layer in layers) or not all(layer.rule for layer in layers[1:]):
        raise ScaenaError(f"Blend {material.name!r} has lost a layer or a rule in the Shader Editor")
    return layers


def level(material: Material) -> NodeSocket | None:
    """The height of whichever layer shows."""
    top = next(reversed(layers_of(material)), None)
    return top and sockets.port((top.border or top.node).outputs, "level")


def alone(blend: Material, index: int) -> Material | None:
    """A new material of one layer under the blend's overlays, or None if one of those cannot be put on it."""
    copy, values = blend.copy(), overlay_values(blend)
    for overlay in overlays.overlays_on(copy):
        if overlay.missing:
            return None
        stack.take_off(copy, overlay.name)
    material = material_of(layers_of(copy)[index].node)
    if any(stack.is_on(material, name) for name in values):
        return None
    for name, table in values.items() if overlays.can_take(material) else ():
        overlays.put_on(material, find_overlay(name), table)
    material.use_backface_culling = blend.use_backface_culling
    return material


def color_code(blend: Material) -> list[RGB]:
    """Make each layer of a blend, which must be a copy, show one plain colour. Returns those colours."""
    colors = [(0.0, 0.0, 0.0), *AXES]
    for layer, color in zip(layers_of(blend), colors, strict=False):
        plain = splicing.add(blend.node_tree, node("ShaderNodeBsdfDiffuse", {"Color": color}), None)
        for reader in sockets.readers(layer.node.outputs[0]):
            sockets.feed(reader, plain.outputs[0])
    return colors


def repeat_borders(blend: Material, period: float, lie: Lie) -> None:
    """Make the borders of a throwaway blend repeat with a tile."""
    for layer in layers_of(blend):
        if layer.rule and layer.border:
            layer.border.node_tree = emit.ensure(layer.rule.tile_group(lie))  # pyright: ignore[reportAttributeAccessIssue]
            sockets.assign(sockets.port(layer.border.inputs, "period"), period)


def show_relief(blend: Material) -> None:
    """Make a throwaway blend one plain BSDF with a bump of its height."""
    tree, raised = sockets.top_tree(blend), emit.existing(Float, cast("NodeSocket", level(blend)))
    bsdf = splicing.add(tree, node("ShaderNodeBsdfPrincipled", {"Normal": shading.bump(raised)}), None)
    for output in splicing.output_nodes(tree):
        sockets.feed(output.inputs[0], bsdf.outputs[0])


def _new_layer(tree: NodeTree, content: Content, place: int, channel: int) -> Node:
    made = cast("bpy.types.ShaderNodeGroup", tree.nodes.new("ShaderNodeGroup"))
    made.node_tree, made.label, made.width, made.select = content.group, content.name, 220, False  # pyright: ignore[reportAttributeAccessIssue]
    needs = " ".join(sorted(content.needs))
    made[LAYER] = {"format": FORMAT, "place": place, "channel": channel, "source": content.source, "needs": needs}
    return made


def _new_border(tree: NodeTree, choice: Choice) -> Node:
    made = splicing.add(tree, choice.rule.group(**choice.values)["cover"].node, None)
    made[RULE], made.label = {"format": FORMAT, "rule": choice.rule.name, "curve": choice.curve}, ""
    return made


def begin(base: Content) -> Material:
    """A new blend of one layer."""
    material = bpy.data.materials.new(base.name)
    material[KEY], material.diffuse_color = {"format": FORMAT}, base.color  # pyright: ignore[reportAttributeAccessIssue]
    with isolated(tree := sockets.top_tree(material)):
        tree.nodes.clear()
        made = _new_layer(tree, base, 0, -1)
        splicing.add(tree, node("ShaderNodeOutputMaterial", {"Surface": emit.existing(Shader, made.outputs[0])}), None)
        _connect(material)
    return material


def add(material: Material, content: Content, choice: Choice) -> None:
    layers = layers_of(material)
    top, taken = (layers[-1].mixer or layers[-1].node).outputs[0], {layer.channel for layer in layers[1:]}
    with isolated(tree := sockets.top_tree(material)):
        made = _new_layer(tree, content, layers[-1].node[LAYER]["place"] + 1, min({0, 1, 2} - taken))
        readers, mixer = sockets.readers(top), tree.nodes.new("ShaderNodeMixShader")
        mixer[RULE], mixer.select = {"format": FORMAT}, False
        for socket, fed in zip(mixer.inputs, (_new_border(tree, choice).outputs[0], top, made.outputs[0]), strict=True):
            sockets.feed(socket, fed)
        for reader in readers:
            sockets.feed(reader, mixer.outputs[0])
        overlays.extend(material, made)
        _connect(material)


def replace_material(material: Material, layer: Layer, content: Content) -> None:
    with isolated(tree := sockets.top_tree(material)):
        made = _new_layer(tree, content, layer.node[LAYER]["place"], layer.channel)
        for reader in sockets.readers(layer.node.outputs[0]):
            sockets.feed(reader, made.outputs[0])
        tree.nodes.remove(layer.node)
        overlays.extend(material, made)
        _connect(material)


def replace_rule(material: Material, layer: Layer, choice: Choice) -> None:
    """The same rule keeps its node, with its values and keyframes."""
    assert layer.border
    assert layer.mixer
    with isolated(tree := sockets.top_tree(material)):
        if choice.rule is layer.rule:
            layer.border[RULE]["curve"] = choice.curve
            for name, value in choice.values.items():
                sockets.assign(sockets.port(layer.border.inputs, name), value)
        else:
            sockets.feed(layer.mixer.inputs[0], _new_border(tree, choice).outputs[0])
            splicing.remove(tree, [layer.border])
        _connect(material)


def remove(material: Material, index: int) -> None:
    """If the base goes, the next layer takes its place, and loses its rule."""
    layers = layers_of(material)
    upper = layers[max(index, 1)]
    assert upper.mixer
    with isolated(tree := sockets.top_tree(material)):
        staying = sockets.source(upper.mixer.inputs[1 if index else 2])
        for reader in sockets.readers(upper.mixer.outputs[0]):
            sockets.feed(reader, staying)
        splicing.remove(tree, [layers[index].node, upper.mixer, upper.border])
        _connect(material)


def _measures(tree: NodeTree, layers: list[Layer]) -> Iterator[tuple[Layer, NodeSocket]]:
    """A channel for each layer that is painted or follows a curve. The Path modifier passes the paint on too."""
    paths = [layer for layer in layers if layer.rule and layer.rule.follows_curve]
    if not (wanting := [layer for layer in layers if layer.paint or layer in paths]):
        return
    if followed := {layer.channel: layer.curve for layer in paths if layer.curve}:
        curves.follow(reader := curves.add_reader(tree, curves.PATH, None), followed)
    else:
        reader = splicing.add(tree, shading.attribute(PAINTED), None)
    parts = splicing.add(tree, emit.existing(Vector, sockets.find(reader.outputs, "Vector")).x.node, None)
    for column, each in enumerate((parts, reader)):
        each[WIRING], each.location = FORMAT, (-160 - 180 * column, 240)
    yield from ((layer, parts.outputs[layer.channel]) for layer in wanting)


def _connect(material: Material) -> None:
    """Give each rule the two heights and its measure, and lay the nodes out."""
    tree, layers = sockets.top_tree(material), layers_of(material)
    splicing.remove(tree, [each for each in tree.nodes if WIRING in each])
    for layer, measure in _measures(tree, layers):
        sockets.feed(sockets.port(layer.border.inputs, "measure"), measure)
    under, y = None, 0
    for column, layer in enumerate(layers):
        over = sockets.port(layer.node.outputs, "level")
        layer.node.location, y = (-_COLUMN, y), y - _ROW - _SOCKET * len(layer.node.inputs)
        if layer.border and layer.mixer:
            sockets.feed(sockets.port(layer.border.inputs, "under"), under)
            sockets.feed(sockets.port(layer.border.inputs, "over"), over)
            layer.border.location, layer.mixer.location = (column * _COLUMN - 200, -160), (column * _COLUMN - 20, 0)
            over = sockets.port(layer.border.outputs, "level")
        under = over
    for output in splicing.output_nodes(tree):
        output.location = (len(layers) * _COLUMN, 0)
