"""Keeps the Sky modifiers supplied: each with a collection of what stands over its object, and with its snow's depth.

The modifiers follow those objects and the overlay's sliders by themselves, so a render needs nothing from here.
"""

from collections import defaultdict
from collections.abc import Iterable
from threading import Lock
from typing import cast

import bpy
import numpy as np
from bpy.types import Collection, Depsgraph, Modifier, Object, Scene

from ...nodes.surface.sky import FALLS, sky
from ...nodes.targets.blender import sockets
from ...nodes.targets.blender.patches import overlays
from .. import modifiers
from ..context import evaluated
from ..effects import coasts, weather
from ..effects.hidden import exclude, fill, hidden_collection, kept_in, reaches, read_by, upkeep
from ..meshes import Array
from ..record import store, stored

TOPIC = "shelter"
_CLEAR = 0.05  # Metres. What is less than this above a face does not shelter it.
_SUNK = 0.3  # Metres by which a building may be let into its ground.


def _wearers(objects: Iterable[Object]) -> dict[Object, Modifier]:
    return {ob: found for ob in objects if ob.modifiers and not ob.library and (found := modifiers.find(ob, sky))}


def _folder(scene: Scene) -> Collection | None:
    """The collection that holds those of all the scene's objects."""
    return next(iter(kept_in(scene, TOPIC)), None)


def is_kept(scene: Scene) -> bool:
    return bool(_folder(scene))


def catch_up(objects: Iterable[Object]) -> None:
    """After the materials or the overlays of these objects have changed."""
    worn = {scene for ob in _wearers(objects) for scene in ob.users_scene}
    for scene in worn.union(filter(is_kept, bpy.data.scenes)):
        update(scene)
        weather.update(scene)  # What lies under a roof that carries rain now depends on that rain.


@upkeep(Lock())
def update(scene: Scene, graph: Depsgraph | None = None) -> None:
    """Change nothing if all is up to date. A collection that the artist chose is left alone."""
    if scene.library:
        return
    wearers, folder = _wearers(scene.objects), _folder(scene)
    if not wearers:
        if folder:
            bpy.data.batch_remove([*folder.children, folder])
        return
    folder = folder or hidden_collection(scene, "Shelters", TOPIC)
    for ob, modifier in wearers.items():
        _move_last(ob, modifier)
        _follow_snow(ob, modifier)
    free, used = set(folder.children), set[Collection]()
    for ob, roofs in _roofs(list(wearers), graph or evaluated(scene)).items():
        setting = modifiers.setting(wearers[ob], "overhead")
        if setting.value and not stored(setting.value, TOPIC):
            continue
        own = setting.value if roofs and setting.value in free - used else None  # A copy of an object shares it.
        if roofs and not own:
            store(own := bpy.data.collections.new(f"Over {ob.name}"), TOPIC)
            folder.children.link(own)
        if own:
            used.add(own)
            fill(own, roofs)
        if setting.value != own:
            setting.value = own
            ob.update_tag()
    if used - free:  # Once, since this evaluates the scene.
        exclude(scene, folder)
    if unused := free - used:
        bpy.data.batch_remove(list(unused))


def _move_last(ob: Object, modifier: Modifier) -> None:
    """Snow lies on what effects have grown, and the other measures need the mesh before it is split."""
    stack = list(ob.modifiers)
    last = max(index for index, each in enumerate(stack) if each == modifier or each.name.startswith("Scaena "))
    if stack[last] != modifier:
        ob.modifiers.move(stack.index(modifier), last)


def _sliders(material: bpy.types.Material | None) -> list[str]:
    """The paths in a material's tree of its snow's depth and coverage."""
    for overlay in overlays.overlays_on(material) if material else ():
        if material and overlay.heaps and (holder := overlays.controls(material, overlay)):
            return [sockets.port(holder.inputs, name).path_from_id("default_value") for name in overlay.heaps]
    return []


def _follow_snow(ob: Object, modifier: Modifier) -> None:
    """Drivers that only copy a value run without the add-on, and with scripts disabled."""
    materials = [slot.material for slot in ob.material_slots]
    for name, material in zip(FALLS, [*materials, *[None] * len(FALLS)], strict=False):
        setting = modifiers.setting(modifier, name)
        path, wanted = setting.path_from_id("value"), [(material, f"node_tree.{each}") for each in _sliders(material)]
        curves = [curve for curve in ob.animation_data.drivers if curve.data_path == path] if ob.animation_data else []
        if wanted == [(t.id, t.data_path) for curve in curves for v in curve.driver.variables for t in v.targets[:1]]:
            continue
        ob.driver_remove(path)
        setting.value = (0.0, 0.0, 0.0)
        for index, (block, source) in enumerate(wanted):
            curve = cast("bpy.types.FCurve", ob.driver_add(path, index))
            curve.keyframe_points.clear()  # Blender's default curve snaps values that lie near 0 and 1.
            curve.driver.type, target = "SUM", curve.driver.variables.new().targets[0]
            target.id_type, target.id, target.data_path = "MATERIAL", block, source
        ob.update_tag()


def _box(ob: Object, graph: Depsgraph) -> Array:
    """The least and the greatest corner in the world."""
    shown = ob.evaluated_get(graph)
    points, matrix = np.array(shown.bound_box), np.array(shown.matrix_world)
    if ob.instance_type == "COLLECTION" and (inside := ob.instance_collection) and inside.all_objects:
        points = np.vstack([_box(each, graph) for each in inside.all_objects]) - inside.instance_offset
        points = np.stack(np.meshgrid(*np.stack([points.min(axis=0), points.max(axis=0)]).T), axis=-1).reshape(-1, 3)
    points = points @ matrix[:3, :3].T + matrix[:3, 3]
    return np.stack([points.min(axis=0), points.max(axis=0)])


def _roofs(wearers: list[Object], graph: Depsgraph) -> dict[Object, set[Object]]:
    """What may stand over each. Two modifiers cannot read each other, so of two objects only the likelier counts."""
    solids = sorted((ob for ob in coasts.solids(graph) if not modifiers.is_effect(ob)), key=lambda ob: ob.name)
    low, high = np.array([_box(ob, graph) for ob in solids]).reshape(-1, 2, 3).swapaxes(0, 1)
    pairs = list[tuple[tuple[bool, bool, float], Object, Object]]()
    for ob in sorted(wearers, key=lambda ob: ob.name):
        foot, top = _box(ob, graph)
        over = (low < top)[:, :2].all(axis=1) & (high > foot)[:, :2].all(axis=1) & (high[:, 2] > foot[2] + _CLEAR)
        for index in np.flatnonzero(over):
            lift, area = low[index, 2] - foot[2], float(np.prod((high - low)[index, :2]))
            # What starts higher is above. Of two that start level, the wider is the ground.
            pairs.append(((lift < _SUNK, lift < -_SUNK, area), ob, solids[index]))
    reads = defaultdict(set, {ob: read_by(ob) for ob in (*solids, *wearers)})
    found = {ob: set[Object]() for ob in wearers}
    for _, ob, roof in sorted(pairs, key=lambda pair: pair[0]):
        if not reaches(roof, ob.__eq__, reads):
            reads[ob].add(roof)
            found[ob].add(roof)
    return found
