"""Keeps rain, snow and leaves supplied with the scene's solid things.

Each of two hidden objects joins a collection into one mesh: what stands still, and what moves. Blender keeps the first
mesh and its ray-casting tree from frame to frame, so a town costs a frame no more than a shed does.
"""

from threading import Lock

import bpy
from bpy.types import ID, Collection, Material, NodesModifier, NodeTree, Object, Scene

from ...nodes.effects.shared.obstacles import merged
from ...nodes.effects.shared.parts import FORMAT
from ...nodes.graph import group_of
from ...nodes.targets.blender.sockets import TAG
from .. import modifiers
from ..context import rendered
from ..record import store, stored
from . import coasts, inputs
from .hidden import Links, exclude, fill, hidden_collection, kept_in, reaches, upkeep

TOPIC = "obstacles"
KINDS = ("still", "moving")
_TIMED_NODES = {"GeometryNodeInputSceneTime", "GeometryNodeSimulationOutput", "GeometryNodeInputActiveCamera"}
_TIMED_MODIFIERS = {"BUILD", "CLOTH", "MESH_CACHE", "MESH_SEQUENCE_CACHE", "SOFT_BODY", "WAVE"}


def is_kept(scene: Scene) -> bool:
    """Weather that was pasted or appended has no collections in this scene yet."""
    return bool(kept_in(scene, TOPIC)) or any(_weather_on(ob) for ob in scene.objects if ob.modifiers)


def _weather_on(ob: Object) -> list[NodesModifier]:
    """Rain from release 0.2.0 is left out, since it has nowhere to take the solids."""
    return [
        modifier for effect, modifier in modifiers.effects_on(ob) if effect.lands and inputs.inputs(modifier, KINDS)
    ]


def detach(ob: Object) -> None:
    """Let weather forget its scene, so that it lands on whichever one it goes to."""
    for modifier in _weather_on(ob):
        for found in inputs.inputs(modifier, KINDS).values():
            holder, found.value = found.value, None
            inputs.discard_parts([holder])


def _is_volume(material: Material | None) -> bool:
    output = material and material.node_tree and material.node_tree.get_output_node("ALL")
    return bool(output) and output.inputs[1].is_linked and not output.inputs[0].is_linked


def _is_obstacle(ob: Object) -> bool:
    """Water and roads stop rain too, though they make no coast. A box of fog does not."""
    if coasts.is_solid(ob):
        return not _is_volume(ob.active_material)
    return bool(ob.modifiers) and (coasts.is_sea(ob) or any(effect.solid for effect, _ in modifiers.effects_on(ob)))


def _is_animated(block: ID | None) -> bool:
    data = getattr(block, "animation_data", None)
    return bool(data and (data.action or data.nla_tracks or any("frame" in c.driver.expression for c in data.drivers)))


class _Motion:
    """Tells what may change with time. A wrong answer only costs speed."""

    def __init__(self) -> None:
        self._trees = dict[NodeTree, bool]()

    def _is_timed(self, tree: NodeTree | None) -> bool:
        if tree and tree not in self._trees:
            self._trees[tree] = _is_animated(tree) or any(
                node.bl_idname in _TIMED_NODES or self._is_timed(getattr(node, "node_tree", None))
                for node in tree.nodes
            )
        return bool(tree) and self._trees[tree]

    def _travels(self, ob: Object | None) -> bool:
        return bool(ob) and bool(_is_animated(ob) or ob.constraints or ob.rigid_body or self._travels(ob.parent))

    def moves(self, ob: Object) -> bool:
        if self._travels(ob) or _is_animated(ob.data) or _is_animated(getattr(ob.data, "shape_keys", None)):
            return True
        return any(m.type in _TIMED_MODIFIERS or self._is_timed(getattr(m, "node_group", None)) for m in ob.modifiers)


def _source(holder: Object | None) -> Collection | None:
    """The collection that one of the hidden objects joins."""
    modifier = holder and modifiers.find(holder, group_of(merged))
    return modifiers.setting(modifier, "collection").value if modifier else None


def _new_holder(collection: Collection) -> Object:
    mesh = bpy.data.meshes.new(collection.name)
    holder = bpy.data.objects.new(collection.name, mesh)
    mesh[TAG] = holder[TAG] = {"format": FORMAT}
    modifiers.setting(modifiers.add(holder, group_of(merged)), "collection").value = collection
    return holder


def _collection(scene: Scene, folder: Collection, kind: str) -> Collection:
    found = next((each for each in folder.children if (stored(each, TOPIC) or {}).get("kind") == kind), None)
    if not found:
        store(found := bpy.data.collections.new(f"{kind.title()} Obstacles"), TOPIC, kind=kind)
        folder.children.link(found)
        exclude(scene, folder)
    return found


def _supply(scene: Scene, weather: list[NodesModifier], kind: str, collection: Collection) -> None:
    settings = [modifiers.setting(modifier, kind) for modifier in weather]
    holder = next((each.value for each in settings if _source(each.value) == collection), None)
    for modifier, setting in zip(weather, settings, strict=True):
        ob, old = modifiers.carrier(modifier), setting.value
        # Scenes that share one object would otherwise take it from each other without end.
        homes = (folder for each in ob.users_scene for folder in kept_in(each, TOPIC))
        if not any(_source(old) in folder.children.values() for folder in homes):
            holder = setting.value = holder or _new_holder(collection)
            ob.update_tag()
            inputs.discard_parts([old])


@upkeep(Lock())
def update(scene: Scene) -> None:
    """Change nothing if all is up to date."""
    if not scene.library:
        _update(scene)


def _update(scene: Scene) -> None:
    carriers = {ob: found for ob in scene.objects if ob.modifiers and (found := _weather_on(ob))}
    weather = [modifier for ob, found in carriers.items() if not ob.library for modifier in found]
    folder = next(iter(kept_in(scene, TOPIC)), None)
    if not weather:
        if folder:
            _drop(scene, folder)
        return
    folder = folder or hidden_collection(scene, "Weather Obstacles", TOPIC)
    links, motion = Links(), _Motion()
    # Blender cannot compute an object from what is computed from it.
    solids = {ob for ob in rendered(scene) if _is_obstacle(ob) and not reaches(ob, carriers.__contains__, links)}
    moving = {ob for ob in solids if reaches(ob, motion.moves, links)}
    for kind, members in zip(KINDS, (solids - moving, moving), strict=True):
        fill(collection := _collection(scene, folder, kind), members)
        _supply(scene, weather, kind, collection)


def _drop(scene: Scene, folder: Collection) -> None:
    """A full copy of the scene still reads these collections until it is given its own."""
    others = [each for each in bpy.data.scenes if each != scene and not each.library and is_kept(each)]
    scene.collection.children.unlink(folder)
    if not any(folder in kept_in(each, TOPIC) for each in others):
        collections = list(folder.children)
        holders = [ob for ob in bpy.data.objects if TAG in ob and _source(ob) in collections]
        bpy.data.batch_remove([*collections, folder])
        inputs.discard_parts(holders)
    for other in others:
        _update(other)
