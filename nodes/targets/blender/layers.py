"""Turns any material into a layer of a blend: a node group that gives its shader and its height."""

from collections.abc import Iterator
from typing import NamedTuple, cast

import bpy
from bpy.types import Material, Node, NodeSocket, NodeTree

from ....core.errors import ScaenaError
from ....core.parameters import Kind, Parameter
from ...graph import Float, key_of, title
from . import assembly, emit, flattening, sockets, splicing
from .closures import given
from .copying import copy_nodes
from .isolation import in_file, isolated
from .patches import overlays
from .reading import interface_of, node_of, tree_of

BAKED_IN = "layer "  # This goes before the mark of what was a patch on the source, and is now part of the layer.
_KINDS: dict[str, Kind] = {
    "NodeSocketInt": "integer",
    "NodeSocketBool": "switch",
    "NodeSocketColor": "color",
    "NodeSocketVector": "vector",
}
_PLAIN_SLIDERS = {"Base Color": "Color", "Roughness": "Roughness", "Metallic": "Metallic"}


class Slider(NamedTuple):
    name: str
    socket: NodeSocket
    declared: bpy.types.NodeTreeInterfaceSocket | None


def surface_of(material: Material) -> NodeSocket:
    """The input that takes a material's shader."""
    if not (surface := flattening.surface_of(material)) or not sockets.origin(surface):
        raise ScaenaError(f"Material {material.name!r} has no surface shader, so it cannot be a layer")
    return surface


def losses(material: Material) -> Iterator[str]:
    """What a layer cannot keep of a material."""
    inputs = surface_of(material).node.inputs
    if sockets.origin(sockets.find(inputs, "Volume")):
        yield f"The volume of {material.name!r} is left out of the blend"
    if fed := sockets.origin(sockets.find(inputs, "Displacement")):
        if fed.node.type != "DISPLACEMENT":
            yield f"The {fed.node.bl_label} of {material.name!r} is left out of the blend"
        elif material.displacement_method != "BUMP":
            yield f"The displacement of {material.name!r} is a bump in the blend"


def _height(material: Material) -> Float | None:
    """In metres, and about zero on the face. The user's height maps are taken to lie around a half."""
    live = splicing.live_nodes(material.node_tree)
    if own := overlays.height_in(sockets.top_tree(material)):
        return emit.existing(Float, own)
    for kind, scale in (("DISPLACEMENT", "Scale"), ("BUMP", "Distance")):
        for node in live:
            if node.type == kind and isinstance(height := given(node, "Height"), Float):
                strength = given(node, "Strength") * (-1.0 if node.invert else 1.0) if kind == "BUMP" else 1.0
                return (height - 0.5) * (given(node, scale) * strength)
    return None


def _declared_sliders(holder: Node | None) -> Iterator[Slider]:
    """In our own groups, only parameters have a description."""
    for item in holder.node_tree.interface.items_tree if holder else ():  # pyright: ignore[reportAttributeAccessIssue]
        if item.item_type == "SOCKET" and item.in_out == "INPUT" and item.description:
            yield Slider(item.name, sockets.find(holder.inputs, item.identifier), item)


def _sliders(material: Material) -> list[Slider]:
    """The values to show on the layer's node. One that is keyed stays inside with its keys."""
    definition, main = assembly.definition_of(material), assembly.main_node(material)
    found = list(_declared_sliders(main))
    if not main and len(shaders := list(_principled(material))) == 1:
        found = [Slider(name, sockets.find(shaders[0].inputs, key), None) for key, name in _PLAIN_SLIDERS.items()]
    for overlay in overlays.overlays_on(material):
        lent = definition.overlays.get(overlay.name, ()) if definition else ()
        for slider in _declared_sliders(overlays.controls(material, overlay)):
            is_lent = key_of(slider.name) in lent
            found.append(slider if is_lent else slider._replace(name=f"{title(overlay.name)} {slider.name}"))
    return [each for each in found if not each.socket.is_linked and not splicing.is_animated(each.socket)]


def _principled(material: Material) -> Iterator[Node]:
    return (node for node in splicing.live_nodes(material.node_tree) if node.type == "BSDF_PRINCIPLED")


def _new_socket(tree: NodeTree, name: str, side: str, kind: str, about: str = "") -> bpy.types.NodeTreeInterfaceSocket:
    return tree.interface.new_socket(name, in_out=side, socket_type=kind, description=about)  # pyright: ignore[reportArgumentType]


def _add_slider(tree: NodeTree, slider: Slider) -> str:
    kind = (
        slider.declared.socket_type
        if slider.declared
        else f"NodeSocket{'Color' if slider.socket.type == 'RGBA' else 'Float'}"
    )
    about = slider.declared.description if slider.declared else f"{slider.name} of this layer"
    item = _new_socket(tree, slider.name, "INPUT", kind, about)
    for name, plain in (("subtype", "FACTOR"), ("min_value", 0.0), ("max_value", 1.0)):
        if hasattr(item, name):
            setattr(item, name, getattr(slider.declared, name, plain))
            item = interface_of(tree, "INPUT")[-1]  # The subtype changes the item's class.
    item.default_value = sockets.constant(slider.socket)  # pyright: ignore[reportAttributeAccessIssue]
    return item.identifier


def _bake_in(tree: NodeTree) -> None:
    """The source's overlays must not be taken for those of the blend, which come off by their marks."""
    for item in (*interface_of(tree, "INPUT"), *interface_of(tree, "OUTPUT")):
        if item.description.startswith(splicing.MARK):
            item.description = ""
    for node in tree.nodes:
        if splicing.MARK in node:
            node[splicing.MARK] = BAKED_IN + node[splicing.MARK]
        elif (inner := tree_of(node)) and any(splicing.MARK in each for each in sockets.walk(inner)):
            with in_file():
                node.node_tree = inner = inner.copy()  # pyright: ignore[reportAttributeAccessIssue]
            inner.pop(splicing.ORIGINAL, None)
            inner[splicing.LAYER] = {"format": 1}
            _bake_in(inner)


def layer_group(material: Material, name: str) -> NodeTree:
    """A new group that does what a material does. The material must be a copy, since this changes it."""
    height = _height(material)
    raised = emit.write_value(material.node_tree, height) if height is not None else None
    flattening.displacement_as_bump(material)
    shader, sliders = sockets.source(surface_of(material)), _sliders(material)
    tree = bpy.data.node_groups.new(f"Layer {name}", "ShaderNodeTree")
    tree[splicing.LAYER] = {"format": 1, "of": material.get(sockets.TAG, {})}
    with isolated(tree):
        _new_socket(tree, "Shader", "OUTPUT", "NodeSocketShader")
        _new_socket(tree, "Level", "OUTPUT", "NodeSocketFloat")
        identifiers = [_add_slider(tree, slider) for slider in sliders]
        copies = copy_nodes(sockets.top_tree(material), tree)

        def twin(socket: NodeSocket) -> NodeSocket:
            node = copies[node_of(socket)]
            return sockets.find(node.outputs if socket.is_output else node.inputs, socket.identifier)

        start, end = tree.nodes.new("NodeGroupInput"), tree.nodes.new("NodeGroupOutput")
        start.location = (min(copy.location_absolute.x for copy in copies.values()) - 300, 0)
        end.location = copies[node_of(surface_of(material))].location_absolute
        for slider, identifier in zip(sliders, identifiers, strict=True):
            sockets.feed(twin(slider.socket), sockets.find(start.outputs, identifier))
        sockets.feed(end.inputs[0], twin(shader))
        sockets.feed(end.inputs[1], twin(raised) if raised else 0.0)
        for output in [copy for copy in copies.values() if copy.type == "OUTPUT_MATERIAL"]:
            tree.nodes.remove(output)
        _bake_in(tree)
    return tree


def material_of(layer: Node) -> Material:
    """A new material that does what a layer's node does, with its values. The reverse of `layer_group`."""
    group, material = cast("NodeTree", tree_of(layer)), bpy.data.materials.new(layer.label)
    if tag := group[splicing.LAYER]["of"]:
        material[sockets.TAG] = tag
    with isolated(tree := sockets.top_tree(material)):
        tree.nodes.clear()
        copies = list(copy_nodes(group, tree).values())
        for copy in copies:
            if splicing.MARK in copy:
                copy[splicing.MARK] = copy[splicing.MARK].removeprefix(BAKED_IN)
        # A material's tree has no interface, so its links to the group's own inputs and outputs are made afresh.
        for link in group.links:
            start, end = (tree.nodes[each.name] for each in (link.from_node, link.to_node))
            if start.type == "GROUP_INPUT":
                value = sockets.constant(sockets.find(layer.inputs, link.from_socket.identifier))
                sockets.feed(sockets.find(end.inputs, link.to_socket.identifier), value)
            elif end.type == "GROUP_OUTPUT" and link.to_socket.type == "SHADER":
                output = tree.nodes.new("ShaderNodeOutputMaterial")
                sockets.feed(output.inputs[0], sockets.find(start.outputs, link.from_socket.identifier))
        splicing.remove(tree, [copy for copy in copies if copy.type in ("GROUP_INPUT", "GROUP_OUTPUT")])
    return material


def parameters(group: NodeTree) -> dict[str, Parameter]:
    """The sliders of a layer. Its other inputs carry the values of the blend's overlays."""
    items = (item for item in interface_of(group, "INPUT") if not item.description.startswith(splicing.MARK))
    limits = ((item, getattr(item, "min_value", 0.0), getattr(item, "max_value", 1.0)) for item in items)
    return {
        key_of(item.name): Parameter(_KINDS.get(item.socket_type, "number"), None, item.description, low, high)
        for item, low, high in limits
    }
