"""Gives faces other materials.

The new materials, or overrides, go into slots that are linked to the object. Its mesh keeps its own materials, and at
most gains copies of a slot whose faces get several, so anything else that uses the mesh looks as it did.

Join and Boolean move overrides into the mesh and merge their slots, so each face also records what it wore before: an
override has a table of the materials that it stands for, and the face holds a key into that table.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any
from zlib import crc32

import bpy
import numpy as np
from bpy.types import ID, Material, Mesh, Object

from ..context import overridden
from ..meshes import Array, read, slot_indices
from ..ownership import is_material_override
from ..record import store, stored

MANY = 500  # With more meshes than this, their slots are added all at once.
LAYER = "scaena_dress"  # This face attribute holds the key of a face's own material, and the slot it was given.
UNDRESSED, BARE = 0, 1  # The keys of a face that no look has seen, and of one that had no material.
BY_HAND = -1  # This stands in place of the slot of a face whose override the user chose.

type Slots = list[tuple[int, int | None]]  # For each slot, the one that it came from and a face that is in it.


def layer_of(data: ID | None) -> Array | None:
    """A row for each face, if this is a mesh that has been dressed."""
    layer = data.attributes.get(LAYER) if isinstance(data, Mesh) else None
    return read(layer.data, "value", 2, np.int32) if layer and layer.data_type == "INT32_2D" else None


def originals() -> dict[int, Material | None]:
    """The materials that the file's overrides stand for, by their keys."""
    tables = (stored(each, "outfit").get("originals", {}) for each in bpy.data.materials if is_material_override(each))
    return {int(key): material for table in tables for key, material in table.items()}


class Keys:
    """Numbers the materials that overrides stand for. A key comes from the name, so files do not share keys."""

    def __init__(self) -> None:
        self._taken = originals()
        self._keys = {material: key for key, material in self._taken.items()}

    def of(self, own: Material | None, override: Material | None) -> int:
        if own is None or is_material_override(own):
            return BARE if own is None else UNDRESSED
        if own not in self._keys:
            key = crc32(own.name_full.encode(errors="replace")) >> 2
            while key in self._taken or key <= BARE:
                key += 1
            self._taken[key], self._keys[own] = own, key
        if is_material_override(override):
            if "originals" not in (data := stored(override, "outfit")):
                data["originals"] = {}
            data["originals"][str(self._keys[own])] = own
        return self._keys[own]


def dress(
    plans: Mapping[Object, Array],
    override: Callable[[int, Material | None], Material | None],
    by_hand: Mapping[Object, Array],
) -> None:
    """`plans` holds a number for each face of each object. `override` gives a material for that and the one worn.

    `by_hand` tells, for some of the objects, the faces whose number the user chose.
    """
    sharing, keys = defaultdict[Any, list[Object]](list), Keys()
    for ob in plans:
        sharing[ob.data].append(ob)
    before: dict[Object, list[Any]] = {
        ob: [(slot.link, slot.material) for slot in ob.material_slots] or [("DATA", None)] for ob in plans
    }
    splits = {data: _split(data, [plans[ob] for ob in objects]) for data, objects in sharing.items()}
    _add_slots(sharing, splits)
    for data, objects in sharing.items():
        slots, own_keys = splits[data], {}
        for ob in objects:
            entries, plan, owned = {}, plans[ob], before[ob]
            for index, (slot, (origin, face)) in enumerate(zip(ob.material_slots, slots, strict=False)):
                link, own = owned[origin]
                given = override(plan.item(face), own) if face is not None else None
                own_keys.setdefault(index, keys.of(own, given))
                if given or link == "OBJECT" or (index != origin and data.materials[index] != own):
                    slot.link, slot.material = "OBJECT", given or own
                    entries[str(index)] = {"given": given or own}
                    if link == "OBJECT":
                        entries[str(index)] |= {"link": link, "before": own}
                elif slot.link != link:
                    slot.link = link
            store(ob, "dress", slots=entries)
        if isinstance(data, Mesh):
            write_layer(data, list(own_keys.values()), [by_hand[ob] for ob in objects if ob in by_hand])


def write_layer(mesh: Mesh, keys: list[int], by_hand: list[Array]) -> None:
    """Record on each face its slot and the key of its own material. `keys` has one key for each slot."""
    rows = np.array([(key, index) for index, key in enumerate(keys)], np.int32)
    rows = rows[slot_indices(mesh)] if len(keys) > 1 else rows.repeat(len(mesh.polygons), axis=0)
    for chosen in by_hand:
        rows[chosen, 1] = BY_HAND
    if (layer := mesh.attributes.get(LAYER)) is None:
        active = mesh.attributes.active_index
        layer = mesh.attributes.new(LAYER, "INT32_2D", "FACE")
        if mesh.attributes.active_index != active:
            mesh.attributes.active_index = active
    layer.data.foreach_set("value", rows.ravel())  # pyright: ignore[reportAttributeAccessIssue]


def _split(data: Any, plans: list[Array]) -> Slots:
    """Split a mesh's slots until all faces in one slot get the same override, on every object that uses it."""
    count, is_mesh = len(data.materials), isinstance(data, Mesh)
    if not is_mesh:
        indices = np.arange(len(plans[0]))
    else:
        indices = slot_indices(data) if count > 1 else np.zeros(len(plans[0]), np.int32)
    mixes = indices.astype(np.int64)
    distinct = {plan.tobytes(): plan for plan in {id(plan): plan for plan in plans}.values()}
    for step, plan in enumerate(distinct.values()):
        mixes = (np.unique(mixes, return_inverse=True)[1] if step % 5 == 4 else mixes) * 128 + plan + 1
    # Read backward, so that the first face of each mix is what stays.
    firsts = dict(zip(mixes[::-1].tolist(), range(len(mixes) - 1, -1, -1), strict=True))
    slots: Slots = [(index, None) for index in range(max(count, 1))]
    # The faces that a Boolean cuts get the first slot, and they are walls, so upright faces stay in theirs.
    tilts = abs(read(data.polygon_normals, "vector", 3)[:, 2]) if is_mesh and len(firsts) > max(count, 1) else None
    for mix, face in sorted(firsts.items(), key=lambda item: (tilts is not None and tilts[item[1]] > 0.5, item[0])):
        if slots[origin := indices.item(face)][1] is None:
            slots[origin] = (origin, face)
        else:
            indices[mixes == mix] = len(slots)
            slots.append((origin, face))
    if len(slots) > count:
        origins = {str(index): origin for index, (origin, _) in enumerate(slots) if index != origin}
        if earlier := stored(data, "split"):
            earlier["origins"].update(origins)
        else:
            store(data, "split", count=count, origins=origins, indexed=is_mesh and "material_index" in data.attributes)
        if origins:
            data.polygons.foreach_set("material_index", indices)
            data.update_tag()
    return slots


def _add_slots(sharing: Mapping[Any, list[Object]], splits: Mapping[Any, Slots]) -> None:
    """Adding a slot to a mesh makes Blender visit every object of the file. Copying slots between objects does not."""
    lacking = [data for data, slots in splits.items() if len(slots) > len(data.materials)]
    by_count, counts = defaultdict(list), {data: len(data.materials) for data in lacking}
    for data in lacking:
        # Copied slots are empty in the mesh, which no object may see that is not dressed with them.
        if len(lacking) > MANY and data.users == len(sharing[data]):
            by_count[len(splits[data])] += sharing[data]
        else:
            for origin, _ in splits[data][len(data.materials) :]:
                data.materials.append(data.materials[origin] if data.materials else None)
    if by_count:
        _copy_slots(by_count)
    shared = {data for data in lacking if data.users > len(sharing[data])}
    dressed = {ob for data in shared for ob in sharing[data]}
    for ob in bpy.data.objects if shared else ():
        if ob.data in shared and ob not in dressed and not ob.library:
            _follow_split(ob, splits[ob.data], counts[ob.data])


def _follow_split(ob: Object, slots: Slots, count: int) -> None:
    """Another user of a mesh may have a material of its own in a slot, which the faces that left it must keep."""
    entries = data["slots"] if (data := stored(ob, "dress")) else {}
    for index, (origin, _) in list(enumerate(slots))[count:]:
        if (source := ob.material_slots[origin]).link == "OBJECT":
            ob.material_slots[index].link, ob.material_slots[index].material = "OBJECT", source.material
            if str(origin) in entries:
                entries[str(index)] = entries[str(origin)].to_dict()


def _copy_slots(by_count: Mapping[int, list[Object]]) -> None:
    """The operator runs in an empty scene, since it would rebuild the dependency graph of any other."""
    # The copies are linked as an object's active slot is, and in the mesh they would overwrite its materials.
    for slot in (slot for objects in by_count.values() for ob in objects for slot in ob.material_slots):
        slot.link = "OBJECT"
    mesh, empty = bpy.data.meshes.new("Scaena Slots"), bpy.data.scenes.new("Scaena Slots")
    context: Any = bpy.context
    donor, preferences = bpy.data.objects.new(mesh.name, mesh), context.preferences
    where = {"scene": empty, "view_layer": empty.view_layers[0], "object": donor, "active_object": donor}
    with overridden((preferences.edit, "material_link", "OBJECT"), (preferences, "is_dirty", True)):
        for count in range(1, max(by_count) + 1):
            mesh.materials.append(None)
            with context.temp_override(**where, selected_editable_objects=by_count.get(count, [])):
                bpy.ops.object.material_slot_copy()
    bpy.data.batch_remove([donor, mesh, empty])
