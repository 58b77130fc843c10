"""Finds the data that decides how a scene renders: what is hidden, muted or unconnected is left out.

Blender's own dependency graph cannot say this. Python only gets that of the viewport, which also holds unconnected
nodes, and the originals that Scaena keeps for Remove.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple, cast

import bpy
import numpy as np
from bpy.types import ID, bpy_struct

from ...nodes.targets.blender.sockets import TAG
from .. import compat

# Pointers that lead to the editor's state, to library bookkeeping, or to what is followed by a rule of its own.
_NOT_FOLLOWED = {"rna_type", "original", "library", "annotation", "instance_collection", "active_texture"}
_MAY_CHANGE_SLOTS = {"BEVEL", "BOOLEAN", "NODES", "PARTICLE_SYSTEM", "SOLIDIFY", "WIREFRAME"}
_MAY_INSTANCE = {"BOOLEAN", "NODES"}
_SIDE_OUTPUTS = {"OUTPUT_AOV", "OUTPUT_FILE"}

_pointer_names: dict[type, tuple[str, ...]] = {}


class Use(NamedTuple):
    """A node, modifier, strip or data-block, and the material, object or other data-block that a user knows it by."""

    part: bpy_struct
    owner: ID


def holder(part: bpy_struct) -> ID:
    """The data-block that holds a node, a modifier or a strip."""
    assert part.id_data
    return part.id_data


def label(block: ID) -> str:
    """How a message names a data-block, such as "material 'Wood'"."""
    rna = cast(bpy.types.Struct, block.bl_rna)
    while rna.base and rna.base.identifier != "ID":
        rna = rna.base
    return f"{re.sub(r'(?<=.)(?=[A-Z])', ' ', rna.identifier).lower()} {block.name!r}"


def _pointers(struct: bpy_struct) -> Iterator[ID]:
    """The data-blocks that a struct's own properties name."""
    if (kind := type(struct)) not in _pointer_names:
        pointers = (each for each in struct.bl_rna.properties if each.type == "POINTER" and not each.is_runtime)
        _pointer_names[kind] = tuple(each.identifier for each in pointers if each.identifier not in _NOT_FOLLOWED)
    return (value for name in _pointer_names[kind] if isinstance(value := getattr(struct, name, None), ID))


def _curves(block: ID) -> Iterator[bpy.types.FCurve]:
    if animation := getattr(block, "animation_data", None):
        yield from animation.drivers
        actions = [animation.action, *(strip.action for track in animation.nla_tracks for strip in track.strips)]
        strips = (strip for action in actions if action for layer in action.layers for strip in layer.strips)
        yield from (curve for strip in strips for bag in strip.channelbags for curve in bag.fcurves)


def _may_show(ob: bpy.types.Object) -> bool:
    return not ob.hide_render or any(curve.data_path == "hide_render" for curve in _curves(ob))


def _is_on(modifier: bpy.types.Modifier) -> bool:
    curves = _curves(holder(modifier))
    return modifier.show_render or any(curve.data_path == modifier.path_from_id("show_render") for curve in curves)


def is_ours(modifier: bpy_struct) -> bool:
    return isinstance(modifier, bpy.types.NodesModifier) and bool(modifier.node_group and TAG in modifier.node_group)


def _worn(ob: bpy.types.Object) -> Iterator[bpy.types.Material]:
    """The materials of an object's faces."""
    slots = list(ob.material_slots)
    changes = any(each.type in _MAY_CHANGE_SLOTS and not is_ours(each) for each in ob.modifiers)
    if isinstance(mesh := ob.data, bpy.types.Mesh) and len(slots) > 1 and not changes and not mesh.is_editmode:
        indices = np.zeros(len(mesh.polygons), np.int32)
        mesh.polygons.foreach_get("material_index", indices)
        slots = [slots[index] for index in np.unique(indices.clip(0, len(slots) - 1))]
    return (slot.material for slot in slots if slot.material)


def _live_nodes(tree: bpy.types.NodeTree, engine: str) -> list[bpy.types.Node]:
    feeders = defaultdict[bpy.types.Node | None, list[bpy.types.Node]](list)
    for link in tree.links:
        if link.from_node and not link.is_muted and link.to_socket.enabled:
            passed = not link.to_node.mute or any(i.from_socket == link.to_socket for i in link.to_node.internal_links)
            feeders[link.to_node] += [link.from_node] if passed else []
    waiting = [node for node in tree.nodes if node.type in _SIDE_OUTPUTS and not node.mute]
    if isinstance(tree, bpy.types.ShaderNodeTree) and tree.is_embedded_data:
        waiting += filter(None, [tree.get_output_node("CYCLES" if engine == "CYCLES" else "EEVEE")])
    else:
        waiting += (
            node for node in tree.nodes if isinstance(node, bpy.types.NodeGroupOutput) and node.is_active_output
        )
    waiting += (node for node in tree.nodes if _holds_side_output(node))
    found = dict.fromkeys(waiting)
    while waiting:
        fresh = dict.fromkeys(node for node in feeders[waiting.pop()] if node not in found)
        found |= fresh
        waiting += fresh
    return [node for node in found if not node.mute]


def _holds_side_output(node: bpy.types.Node) -> bool:
    """A File Output node runs in a group that leads nowhere too."""
    if not isinstance(node, bpy.types.CompositorNodeGroup) or node.mute or not node.node_tree:
        return False
    return any(inner.type == "OUTPUT_FILE" or _holds_side_output(inner) for inner in node.node_tree.nodes)


def strips_of(scene: bpy.types.Scene) -> list[bpy.types.Strip]:
    """The strips that give a render its picture, in place of the scene's camera."""
    editor = scene.sequence_editor
    if not editor or not scene.render.use_sequencer or all(strip.type == "SOUND" for strip in editor.strips):
        return []
    return [strip for strip in editor.strips_all if not strip.mute and strip.type != "SOUND"]


class Dependencies:
    """`uses` has every part that counts, each once. Without `post`, the compositor and the sequencer do not."""

    def __init__(self, scene: bpy.types.Scene, post: bool = True) -> None:
        self.uses: list[Use] = []
        self.scenes: list[bpy.types.Scene] = []  # Those whose objects are rendered.
        self.shown: set[bpy.types.Object] = set()  # Other objects count only by their shape and their place.
        self._engine, self._post = scene.render.engine, post
        self._composited = {scene} if post else set()  # A Render Layers node takes only the objects of its scene.
        self._by_kind: dict[type, list] = {}
        self._seen: set[tuple[ID, bool]] = set()
        self._waiting: list[tuple[ID, ID, bool]] = [(scene, scene, True)]
        while self._waiting:
            self._visit(*self._waiting.pop())
        self.uses = list(dict.fromkeys(self.uses))

    def parts[T](self, kind: type[T]) -> list[tuple[T, ID]]:
        if kind not in self._by_kind:
            self._by_kind[kind] = [(part, owner) for part, owner in self.uses if isinstance(part, kind)]
        return self._by_kind[kind]

    def _follow(self, blocks: Iterable[ID | None], owner: ID, shown: bool = False) -> None:
        self._waiting += ((block, owner, shown) for block in blocks if block)

    def _part(self, part: bpy_struct, owner: ID, shown: bool = False) -> None:
        self.uses.append(Use(part, owner))
        self._follow(_pointers(part), owner, shown)

    def _visit(self, block: ID, owner: ID, shown: bool) -> None:
        if (block, shown) in self._seen or (block, True) in self._seen:
            return
        self._seen.add((block, shown))
        if isinstance(block, bpy.types.Object | bpy.types.Material | bpy.types.World | bpy.types.Scene):
            owner = block
        self.uses.append(Use(block, owner))
        if animation := getattr(block, "animation_data", None):
            variables = (variable for curve in animation.drivers for variable in curve.driver.variables)
            self._follow([animation.action, *(target.id for each in variables for target in each.targets)], owner)
        if isinstance(block, bpy.types.Scene):
            if shown:
                self._scene(block)
        elif isinstance(block, bpy.types.Object):
            self._object(block, shown)
        elif isinstance(block, bpy.types.Collection):
            self._follow((ob for ob in block.objects if not shown or _may_show(ob)), owner, shown)
            self._follow((each for each in block.children if not shown or not each.hide_render), owner, shown)
        elif isinstance(block, bpy.types.NodeTree):
            self._tree(block, owner)
        else:
            self._follow(_pointers(block), owner, shown and isinstance(block, bpy.types.ParticleSettings))

    def _scene(self, scene: bpy.types.Scene) -> None:
        strips = strips_of(scene) if scene in self._composited else []
        self._composited |= {strip.scene for strip in strips if isinstance(strip, bpy.types.SceneStrip) and strip.scene}
        for strip in strips:
            self._part(strip, scene, shown=True)
        if strips and not any(getattr(strip, "scene", None) == scene for strip in strips):
            return
        self.scenes.append(scene)
        self._follow([scene.world, scene.camera, *(marker.camera for marker in scene.timeline_markers)], scene)
        if self._post:
            layers = [layer for layer in scene.view_layers if layer.use]
            self._follow(compat.running_trees(scene) if scene in self._composited else (), scene)
            self._follow((each for layer in layers for each in (layer.material_override, layer.world_override)), scene)
        else:
            layers = [bpy.context.view_layer if scene == bpy.context.scene else scene.view_layers[0]]
        for layer in layers:
            self._layer(layer.layer_collection, scene)
        if scene.background_set:
            self._follow([scene.background_set.collection], scene, shown=True)

    def _layer(self, layer: bpy.types.LayerCollection, scene: bpy.types.Scene) -> None:
        if layer.collection.hide_render:
            return
        if not layer.exclude:
            self.uses.append(Use(layer.collection, scene))
            self._follow(filter(_may_show, layer.collection.objects), scene, shown=True)
        for child in layer.children:  # A child can be switched on again inside a collection that is excluded.
            self._layer(child, scene)

    def _object(self, ob: bpy.types.Object, shown: bool) -> None:
        self._follow([ob.parent, None if ob.type == "EMPTY" else ob.data], ob)
        if shown:
            self.shown.add(ob)
            self._follow(_worn(ob), ob)
        self._follow([ob.instance_collection] if ob.instance_type == "COLLECTION" else (), ob, shown)
        bones = ob.pose.bones if ob.pose else ()
        for constraint in (each for carrier in (ob, *bones) for each in carrier.constraints if each.enabled):
            self._part(constraint, ob)
        for modifier in filter(_is_on, ob.modifiers):
            self._part(modifier, ob, shown and modifier.type in _MAY_INSTANCE)
            if isinstance(modifier, bpy.types.NodesModifier) and modifier.node_group:
                self._follow(_inputs(modifier), ob, shown)
            elif isinstance(modifier, bpy.types.ParticleSystemModifier):
                settings = modifier.particle_system.settings
                self._follow([settings, *(slot.texture for slot in settings.texture_slots if slot)], ob, shown)
                self._follow([settings.instance_collection] if settings.render_type == "COLLECTION" else (), ob, shown)

    def _tree(self, tree: bpy.types.NodeTree, owner: ID) -> None:
        shows = tree.type != "SHADER"  # A shader takes only coordinates from an object.
        for node in _live_nodes(tree, self._engine):
            self._part(node, owner, shows)
            if tree.type == "GEOMETRY":
                values = (getattr(socket, "default_value", None) for socket in node.inputs if not socket.is_linked)
                self._follow((value for value in values if isinstance(value, ID)), owner, shows)


def _inputs(modifier: bpy.types.NodesModifier) -> Iterator[ID]:
    inputs = getattr(modifier.properties, "inputs", None)  # A group that is missing has none.
    for item in modifier.node_group.interface.items_tree:
        if isinstance(item, bpy.types.NodeTreeInterfaceSocket) and item.in_out == "INPUT":
            value = getattr(getattr(inputs, item.identifier, None), "value", None)
            yield from [value] if isinstance(value, ID) else ()
