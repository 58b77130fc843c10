"""Gives faces other materials, and takes them off again.

The new materials go into slots that are linked to the object. Its mesh keeps its own materials, and at most gains
copies of a slot whose faces get several, so anything else that uses the mesh looks as it did.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from typing import Any

import bpy
import numpy as np

from .context import overridden
from .meshes import Array, slot_indices
from .record import forget, store, stored

MANY = 500  # Meshes. From here on, their slots are added all at once.


def dress(plans: Mapping[Any, Array], outfit: Callable[[int, Any], Any]) -> None:
    """`plans` holds a number for each face of each object. `outfit` gives a material for that and the one worn."""
    sharing = defaultdict(list)
    for ob in plans:
        sharing[ob.data].append(ob)
    before = {ob: [(slot.link, slot.material) for slot in ob.material_slots] or [("DATA", None)] for ob in plans}
    splits = {data: _split(data, [plans[ob] for ob in objects]) for data, objects in sharing.items()}
    _add_slots(sharing, splits)
    for data, objects in sharing.items():
        slots = splits[data]
        for ob in objects:
            entries, plan, owned = {}, plans[ob], before[ob]
            for index, (slot, (origin, face)) in enumerate(zip(ob.material_slots, slots, strict=False)):
                link, own = owned[origin]
                given = outfit(plan.item(face), own) if face is not None else None
                if given or link == "OBJECT" or (index != origin and data.materials[index] != own):
                    slot.link, slot.material = "OBJECT", given or own
                    entries[str(index)] = {"given": given or own}
                    if link == "OBJECT":
                        entries[str(index)] |= {"link": link, "before": own}
                elif slot.link != link:
                    slot.link = link
            store(ob, "dress", slots=entries)


def _split(data: Any, plans: list[Array]) -> list[tuple[int, int | None]]:
    """Give each mix of numbers a slot. Returns, for each slot, the one that it came from and a face that is in it."""
    count, is_mesh = len(data.materials), isinstance(data, bpy.types.Mesh)
    if not is_mesh:
        indices = np.arange(len(plans[0]))
    else:
        indices = slot_indices(data) if count > 1 else np.zeros(len(plans[0]), np.int32)
    mixes = indices.astype(np.int64)
    distinct = {plan.tobytes(): plan for plan in {id(plan): plan for plan in plans}.values()}
    for step, plan in enumerate(distinct.values()):
        mixes = (np.unique(mixes, return_inverse=True)[1] if step % 5 == 4 else mixes) * 64 + plan + 1
    # Read backward, so that the first face of each mix is what stays.
    firsts = dict(zip(mixes[::-1].tolist(), range(len(mixes) - 1, -1, -1), strict=True))
    slots: list[tuple[int, int | None]] = [(index, None) for index in range(max(count, 1))]
    for mix, face in sorted(firsts.items()):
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


def _add_slots(sharing: Mapping[Any, list[Any]], splits: Mapping[Any, list[tuple[int, Any]]]) -> None:
    """Adding a slot to a mesh makes Blender visit every object of the file. Copying slots between objects does not."""
    lacking = [data for data, slots in splits.items() if len(slots) > len(data.materials)]
    by_count = defaultdict(list)
    for data in lacking:
        # Copied slots are empty in the mesh, which no object may see that is not dressed with them.
        if len(lacking) > MANY and data.users == len(sharing[data]):
            by_count[len(splits[data])] += sharing[data]
        else:
            for origin, _ in splits[data][len(data.materials) :]:
                data.materials.append(data.materials[origin] if data.materials else None)
    if by_count:
        _copy_slots(by_count)


def _copy_slots(by_count: Mapping[int, list[Any]]) -> None:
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


def undress(materials: Collection[Any], spared: Collection[Any]) -> tuple[list[Any], list[Any]]:
    """Take `materials` off the objects that wear them, but the `spared`. A slot that the user has changed stays.

    Returns those objects, and their data that nothing dressed uses any more.
    """
    undressed = {}
    for ob in bpy.data.objects:
        if ob.library or ob in spared or not (record := stored(ob, "dress")):
            continue
        entries = record["slots"].to_dict()
        # A material that has been deleted leaves None, and no other look's claim.
        given = [entry.get("given") for entry in entries.values() if entry.get("given") != entry.get("before")]
        if any(given) and not any(material in materials for material in given):
            continue
        undressed[ob] = []
        for index, slot in enumerate(ob.material_slots):
            if slot.link == "OBJECT" and (slot.material is None or slot.material in materials):
                entry = entries.get(str(index), {})
                slot.material = entry.get("before")
                slot.link = entry.get("link", "DATA")
        forget(ob, "dress")
    users = {ob.data: [] for ob in undressed}
    for ob in bpy.data.objects:
        if ob.data in users:
            users[ob.data].append(ob)
    freed = [data for data, objects in users.items() if not any(stored(ob, "dress") for ob in objects)]
    for data in freed:
        if stored(data, "split"):
            _shorten(data, _merge(data, users[data]))
    return list(undressed), freed


def _merge(data: Any, objects: list[Any]) -> int:
    """Fold the added slots back into those they came from, wherever that changes no material. Returns how many stay."""
    record = stored(data, "split")
    is_mesh, count = isinstance(data, bpy.types.Mesh), len(data.materials)
    worn = [[slot.material for slot in ob.material_slots] for ob in objects]
    origins, indexed, was_bare = record["origins"].to_dict(), record["indexed"], not record["count"]
    forget(data, "split")
    is_bare = was_bare and not any(map(any, worn))
    if is_bare and not indexed:
        return 0  # The faces' indices go with the last slot.
    moves = np.arange(max(count, 1), dtype=np.int32)
    for index, origin in ((int(key), origin) for key, origin in origins.items()):
        if index < count and all(slots[index] in (None, slots[origin]) for slots in worn):
            moves[index] = origin
    if is_mesh and origins:
        data.polygons.foreach_set("material_index", indices := moves[slot_indices(data)])
        if not indexed and not indices.any():
            data.attributes.remove(data.attributes["material_index"])
        data.update_tag()
    while count > 1 and moves[count - 1] != count - 1:
        count -= 1
    return 0 if is_bare else count


def _shorten(data: Any, count: int) -> None:
    if not count:
        data.materials.clear()
    while len(data.materials) > count:
        data.materials.pop()
