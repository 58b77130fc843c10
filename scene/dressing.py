"""Gives faces the materials of their roles, and takes them off again.

The new materials go into slots that are linked to the object. Its mesh keeps its own materials, and at most gains
copies of a slot whose faces have several roles, so anything else that uses the mesh looks as it did.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Any

import bpy
import numpy as np

from .meshes import Array, slot_indices
from .record import forget, store, stored


def dress(roles: Mapping[Any, Array], materials: Mapping[int, Any]) -> None:
    """`roles` holds, for each object, the role of each face. A role without a material is left as it is."""
    sharing = defaultdict(list)
    for ob in roles:
        sharing[ob.data].append(ob)
    for data, objects in sharing.items():
        variants, variant_of = np.unique([roles[ob] for ob in objects], axis=0, return_inverse=True)
        before = [[(slot.link, slot.material) for slot in ob.material_slots] for ob in objects]
        slots = _split(data, variants)
        for ob, variant, owned in zip(objects, variant_of, before, strict=True):
            entries = {}
            for index, (origin, slot_roles) in slots.items():
                link, own = owned[origin] if owned else ("DATA", None)
                given = materials.get(slot_roles[variant])
                if given or (link == "OBJECT" and index != origin):
                    slot = ob.material_slots[index]
                    slot.link = "OBJECT"
                    slot.material = given or own
                    entries[str(index)] = {
                        "link": link,
                        "given": slot.material,
                        "before": own if link == "OBJECT" else None,
                    }
            store(ob, "dress", slots=entries)


def _split(data: Any, variants: Array) -> dict[int, tuple[int, list[int]]]:
    """Give each mix of roles a slot. Returns, for each, the slot that it came from and its role in each variant."""
    is_mesh = isinstance(data, bpy.types.Mesh)
    indices = slot_indices(data) if is_mesh else np.arange(variants.shape[1])
    classes, class_of = np.unique(np.vstack([indices, variants]), axis=1, return_inverse=True)
    count = len(data.materials)
    if not count:
        data.materials.append(None)
    slots: dict[int, tuple[int, list[int]]] = {}
    for origin, *slot_roles in classes.T.tolist():
        if origin in slots:
            data.materials.append(data.materials[origin])
        slots[len(data.materials) - 1 if origin in slots else origin] = (origin, slot_roles)
    if len(data.materials) > count:
        earlier = stored(data, "split")
        origins = {str(index): origin for index, (origin, _) in slots.items() if index != origin}
        if earlier:
            earlier["origins"].update(origins)
        else:
            store(data, "split", count=count, origins=origins, indexed=is_mesh and "material_index" in data.attributes)
        if origins:
            data.polygons.foreach_set("material_index", np.array(list(slots), np.int32)[class_of.ravel()])
            data.update()
    return slots


def undress(materials: Collection[Any]) -> list[Any]:
    """Take `materials` off the objects that were dressed in them, and return those. A changed slot stays."""
    undressed = []
    for ob in bpy.data.objects:
        if ob.library or not (record := stored(ob, "dress")):
            continue
        entries = record["slots"].to_dict()
        if not any(entry.get("given") in materials for entry in entries.values()):
            continue
        for index, slot in enumerate(ob.material_slots):
            if slot.link == "OBJECT" and slot.material in materials:
                entry = entries.get(str(index), {})
                slot.material = entry.get("before")
                slot.link = entry.get("link", "DATA")
        forget(ob, "dress")
        undressed.append(ob)
    freed = {ob.data for ob in undressed}
    users = defaultdict(list)
    for ob in bpy.data.objects:
        if ob.data in freed:
            users[ob.data].append(ob)
    for data, objects in users.items():
        if not any(stored(ob, "dress") for ob in objects):
            _merge(data, objects)
    return undressed


def _merge(data: Any, objects: list[Any]) -> None:
    """Fold the added slots back into those they came from, wherever that changes no material."""
    if not (record := stored(data, "split")):
        return
    for index, origin in sorted(((int(key), value) for key, value in record["origins"].items()), reverse=True):
        if index < len(data.materials) and all(
            ob.material_slots[index].material == ob.material_slots[origin].material for ob in objects
        ):
            indices = slot_indices(data)
            data.polygons.foreach_set("material_index", np.where(indices == index, origin, indices).astype(np.int32))
            if index == len(data.materials) - 1:
                data.materials.pop()
    if not record["count"] and len(data.materials) == 1 and not any(ob.material_slots[0].material for ob in objects):
        data.materials.clear()
    if isinstance(data, bpy.types.Mesh):
        if not record["indexed"] and "material_index" in data.attributes and not slot_indices(data).any():
            data.attributes.remove(data.attributes["material_index"])
        data.update()
    forget(data, "split")
