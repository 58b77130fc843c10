"""Takes overrides off again, whatever has become of the slots that they were put in."""

from collections.abc import Collection
from functools import cache
from typing import Any

import bpy
import numpy as np
from bpy.types import Material, Mesh, Object

from ..meshes import Array, slot_indices
from ..ownership import is_material_override
from ..record import forget, stored
from .material_slots import BY_HAND, LAYER, UNDRESSED, layer_of, originals

type Originals = dict[int, Material | None]
type Entries = dict[int, dict[str, Any]]  # What an object's record says of each slot that was changed.


def is_dressed(ob: Object) -> bool:
    """An object that others were joined into has their overrides, and no record of its own."""
    return "scaena_dress" in ob or any(is_material_override(slot.material) for slot in ob.material_slots)


def entries_of(ob: Object) -> Entries:
    data = stored(ob, "dress")
    return {int(index): entry for index, entry in data["slots"].to_dict().items()} if data else {}


def _indices(data: Any) -> Array:
    """The slot of each face. The slots of a curve or a text count as its faces."""
    return slot_indices(data) if isinstance(data, Mesh) else np.arange(len(data.materials))


def chosen_by_hand(ob: Object) -> dict[Material, Array]:
    """The faces that wear another override than they were given, by that override."""
    if ob.data is None or not ob.material_slots or (layer := layer_of(ob.data)) is None:
        return {}
    entries, indices, found = entries_of(ob), _indices(ob.data), dict[Material, Array]()
    for index, slot in enumerate(ob.material_slots):
        if (override := slot.material) and is_material_override(override):
            rightful = [place for place, entry in entries.items() if entry.get("given") == override]
            strays = indices == index
            for place in rightful:
                strays &= layer[:, 1] != place
            if strays.any():
                found[override] = strays | found[override] if override in found else strays
    return found


def undress(objects: Collection[Object]) -> list[Any]:
    """Give faces their own materials back. Returns the objects' data that nothing dressed uses any more."""
    users: dict[Any, list[Object]] = {ob.data: [] for ob in objects if ob.data}
    for ob in bpy.data.objects if users else ():
        if ob.data in users:
            users[ob.data].append(ob)
    known = cache(originals)
    for ob in objects:
        entries, slots = entries_of(ob), list(ob.material_slots)
        changed = {i: s.material for i, s in enumerate(slots) if s.link == "OBJECT" or is_material_override(s.material)}
        as_given = changed == {index: entry.get("given") for index, entry in entries.items()}
        if as_given and _is_in_place(ob, changed):
            for index, entry in entries.items():
                slots[index].material = entry.get("before")
                slots[index].link = entry.get("link", "DATA")
        elif ob.data:
            _recover(ob, entries, known())
        forget(ob, "dress")
    freed = [data for data, sharing in users.items() if not any("scaena_dress" in ob for ob in sharing)]
    for data in (data for data in freed if not data.library):
        if stored(data, "split"):
            _merge(data, users[data])
        if isinstance(data, Mesh) and (layer := data.attributes.get(LAYER)):
            data.attributes.remove(layer)
    return freed


def _is_in_place(ob: Object, changed: Collection[int]) -> bool:
    """Whether the overrides are still linked to the object, over the faces that they were given to."""
    if any(ob.material_slots[index].link == "DATA" for index in changed):
        return False
    if len(ob.material_slots) < 2 or (layer := layer_of(ob.data)) is None:
        return True
    return _is_as_given(layer, slot_indices(ob.data))


def _own(override: Material, key: int, known: Originals, may_stay: bool) -> Material | None:
    """A face's material before its override. If no look has dressed the face, the user chose the override."""
    if original := stored(override, "outfit").get("of"):
        return original
    return override if key == UNDRESSED and may_stay else known.get(key)


def _recover(ob: Any, entries: Entries, known: Originals) -> None:
    """Undress an object whose slots have been joined, moved, added to or changed."""
    data, indices, layer = ob.data, _indices(ob.data), layer_of(ob.data)
    keys = np.full(len(indices), UNDRESSED) if layer is None else layer[:, 0]
    given = {entry.get("given") for entry in entries.values()}
    linked = [(entry.get("given"), entry.get("before")) for entry in entries.values() if "link" in entry]
    before, was_dressed = indices.copy(), "scaena_dress" in ob
    for index in range(len(ob.material_slots)):
        slot = ob.material_slots[index]
        if not is_material_override(override := slot.material):
            if slot.link == "OBJECT" and override is None and entries:  # The override has been deleted.
                slot.link = "DATA"
            elif override is None and (entry := entries.get(index)) and not entry.get("given"):
                data.materials[index] = entry.get("under")
            continue
        if slot.link == "DATA" and data.library:
            continue
        found = np.unique(keys[before == index]).tolist() or [UNDRESSED]
        may_stay = not was_dressed or (layer is not None and slot.link == "DATA")
        owns = {key: _own(override, key, known, may_stay) for key in found}
        first = next((own for own in owns.values() if own == override), owns[found[0]])
        if slot.link == "OBJECT":
            earlier = [own for each, own in linked if each == override and (layer is None or own == first)]
            swapped_in = override not in given and bool(stored(override, "outfit").get("of"))
            if earlier or swapped_in or first == override:
                slot.material = earlier[0] if earlier else first
                continue
            slot.material = None
            slot.link = "DATA"
            if data.library or (slot.material and not is_material_override(slot.material)):
                continue
            if slot.material:  # A Boolean has put the faces of two overrides into this slot.
                owns = {key: known.get(key, own) for key, own in owns.items()}
                first = owns[found[0]]
        data.materials[index] = first
        for key in (key for key, own in owns.items() if own != first):
            indices[(before == index) & (keys == key)] = _slot_for(ob, owns[key])
    if isinstance(data, Mesh) and (indices != before).any():
        data.polygons.foreach_set("material_index", indices)
        data.update_tag()


def _slot_for(ob: Any, material: Material | None) -> int:
    for index, slot in enumerate(ob.material_slots):
        if slot.link == "DATA" and slot.material == material:
            return index
    ob.data.materials.append(material)
    return len(ob.material_slots) - 1


def _merge(data: Any, objects: list[Object]) -> None:
    """Fold as many slots as were added into others that have the same material on every object."""
    record = stored(data, "split")
    origins, indexed, count = record["origins"].to_dict(), record["indexed"], record["count"]
    forget(data, "split")
    worn = list(zip(*([slot.material for slot in ob.material_slots] for ob in objects), strict=True))
    if not count and not indexed and not any(map(any, worn)):
        data.materials.clear()  # The faces' indices go with the last slot.
        return
    indices = _indices(data)
    if _are_unmoved(len(worn), origins, indices, layer_of(data)):
        order = sorted(map(int, origins), reverse=True)
        for index in order:  # A slot that was added in bulk is empty in the mesh.
            worn[index] = tuple(a or b for a, b in zip(worn[index], worn[origins[str(index)]], strict=True))
    else:
        order = sorted(range(len(worn)), key=lambda index: (data.materials[index] is not None, -index))
    moves, spare = np.arange(max(len(worn), 1), dtype=np.int32), len(origins)
    for index in order:
        twins = [other for other, each in enumerate(worn) if each == worn[index] and other == moves[other] != index]
        if spare and twins:
            moves[moves == index] = origins[str(index)] if origins.get(str(index)) in twins else twins[0]
            spare -= 1
    if isinstance(data, Mesh) and origins:
        data.polygons.foreach_set("material_index", moves[indices])
        data.update_tag()
    _drop_slots(data, objects, np.flatnonzero(moves != np.arange(len(moves))).tolist())
    if isinstance(data, Mesh) and origins and not indexed and not slot_indices(data).any():
        data.attributes.remove(data.attributes["material_index"])
    if not count and not any(map(any, worn)):
        data.materials.clear()


def _drop_slots(data: Any, objects: list[Any], indices: list[int]) -> None:
    """Blender moves a mesh's later materials up, but not those that are linked to its objects."""
    staying = [index for index in range(len(data.materials)) if index not in indices]
    shifted = [(new, old) for new, old in enumerate(staying) if new != old]
    moving = [(ob, new, ob.material_slots[old]) for ob in objects if not ob.library for new, old in shifted]
    moving = [(ob, new, slot.link, slot.material) for ob, new, slot in moving]
    for index in reversed(indices):
        data.materials.pop(index=index)
    for ob, index, link, material in moving:
        slot = ob.material_slots[index]
        slot.link = "OBJECT"
        slot.material = material if link == "OBJECT" else None
        slot.link = link


def _are_unmoved(count: int, origins: dict[str, int], indices: Array, layer: Array | None) -> bool:
    """Whether the slots that were added to a mesh are still where they were put."""
    return all(int(index) < count for index in origins) and (layer is None or _is_as_given(layer, indices))


def _is_as_given(layer: Array, indices: Array) -> bool:
    return bool(((layer[:, 1] == indices) | (layer[:, 1] == BY_HAND)).all())
