"""Keeps a look's materials on the right faces under a modifier that adds geometry.

A look links its materials to the object. Such a slot goes by its number, over whatever a modifier has put there, and a
join of geometry renumbers slots. So they are moved into the mesh, as Blender's Join moves them.
"""

from collections.abc import Iterable

import bpy
from bpy.types import Mesh, Object

from .record import stored


def bind(objects: Iterable[Object]) -> None:
    """A mesh is left as it is if any of its users wears something else."""
    users = {ob.data: [ob] for ob in objects if isinstance(ob.data, Mesh) and stored(ob, "dress")}
    for ob in bpy.data.objects if any(mesh.users > 1 for mesh in users) else ():
        if ob.data in users and ob not in users[ob.data]:
            users[ob.data].append(ob)
    for mesh, sharing in users.items():
        records = [(stored(ob, "dress") or {}).get("slots", {}) for ob in sharing]
        for index, slots in enumerate(zip(*(ob.material_slots for ob in sharing), strict=True)):
            entries, worn = [each.get(str(index), {}) for each in records], slots[0].material
            is_given = all(entry.get("given") == worn and "link" not in entry for entry in entries)
            if worn and is_given and all(slot.link == "OBJECT" and slot.material == worn for slot in slots):
                for entry in entries if mesh.materials[index] else ():  # The user may delete the override.
                    entry["under"] = mesh.materials[index]
                mesh.materials[index] = worn
                for slot in slots:
                    slot.material, slot.link = None, "DATA"
