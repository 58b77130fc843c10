"""Hides the stand-ins that a generator on another object replaces, and takes apart meshes that hold unlike things.

A generator is a modifier on a whole object. So a mesh with houses, trees and ground in it is hidden, and a copy of each
kind stands in its place.
"""

from collections.abc import Iterable, Sequence
from typing import cast

import bmesh
import bpy
import numpy as np
from bpy.types import Depsgraph, Mesh, Object, Scene

from ...presets import ROLES
from .. import ownership
from ..meshes import Array
from ..record import Record, discard, store, stored, unlink
from ..roles import names
from ..roles.shapes.parts import Part
from . import placed_effects
from .understanding import Reading

_SWITCHES = ("hide_render", "hide_viewport")
_FAMILIES = {names.TOWER: names.FACADE, names.ROOF: names.FACADE, names.TYRE: names.VEHICLE, names.TABLE: names.PROP}
GROUNDS = (names.TERRAIN, names.ROAD, names.PAVEMENT, names.WATER, names.GROUND)
MOST_COPIES = 40


def family(part: Part) -> int | None:
    return _FAMILIES.get(part.kind, part.kind) if part.kind is not None else None


def copies(record: Record) -> list[Object]:
    return [ob for ob in record.objects() if stored(ob, "copy") and ob.users_collection]


def edits_in(scene: Scene) -> dict[Object, set[str]]:
    """The user's edits to the copies and floors of any look. They are sealed again once a look has dressed them."""
    made = {ob for each in bpy.data.scenes for ob in Record(each, "look").objects() if ob.name in scene.objects}
    return {ob: ownership.edits(ob) for ob in made if stored(ob, "copy") or stored(ob, "floor")}


def hide(record: Record, objects: Iterable[Object]) -> None:
    """The record of each switch is kept apart from the look's others, which are searched at each change."""
    hidden = record.data.get("hidden", {})
    entries = [entry.to_dict() for entry in hidden.values()]
    for ob in objects:
        entries.append({"object": ob, **{name: getattr(ob, name) for name in _SWITCHES}})
        ob.hide_render = ob.hide_viewport = True
    if entries:
        record.data["hidden"] = {str(place): entry for place, entry in enumerate(entries)}


def _show(record: Record, but: set[Object | None]) -> None:
    """What the look of another scene has hidden too stays hidden."""
    others = (Record(each, "look").data or {} for each in ownership.other_scenes(record.scene))
    theirs = {entry.get("object") for data in others for entry in data.get("hidden", {}).values()}
    entries = [entry.to_dict() for entry in record.data.get("hidden", {}).values()]
    for entry in entries:
        if (ob := entry.get("object")) and ob not in but | theirs:
            for name in _SWITCHES:
                setattr(ob, name, getattr(ob, name) and bool(entry[name]))
    record.data["hidden"] = {
        str(place): entry for place, entry in enumerate(e for e in entries if e.get("object") in but)
    }


def settle(record: Record) -> set[Object]:
    """Show the stand-ins again. Returns the copies of each mesh on one of whose copies the user has worked."""
    made = copies(record)
    others = ownership.other_scenes(record.scene) if made else []
    worked = placed_effects.worked_on(record, made) | {
        ob for e in others for ob in Record(e, "look").objects() if ob in made
    }
    worked |= {
        ob for ob in made if any(each and placed_effects.edits_of(each) for each in placed_effects.hosted(ob).values())
    }
    sources = {stored(ob, "copy").get("of") for ob in worked}
    if "hidden" in record.data:
        _show(record, sources - {None})
    kept = {ob for ob in made if stored(ob, "copy").get("of") in sources}
    for other in others:  # Its look has gone, and it showed these only while their mesh was hidden.
        unlink(other, set(made) - kept)
    return kept


def lift(record: Record) -> set[int]:
    """Go back to the user's own objects, as far as that loses no work. Returns the `id` of each copy that has gone."""
    if spare := set(copies(record)) - settle(record):
        placed_effects.drop(record, spare)
        record.disown(blocks := {*spare, *(cast("Mesh", ob.data) for ob in spare)})
        unlink(record.scene, spare)
        discard(blocks)
    return set(map(id, spare))


def _groups(parts: Sequence[Part]) -> list[list[Part]]:
    is_few = sum(each.kind in GROUNDS for each in parts) < MOST_COPIES
    groups = dict[tuple[int | None, int], list[Part]]()
    for part in parts:
        groups.setdefault((family(part), part.number * (part.kind in GROUNDS and is_few)), []).append(part)
    return list(groups.values())


def is_mixed(parts: Sequence[Part]) -> bool:
    return len({family(each) for each in parts}) > 1


def take_apart(record: Record, reading: Reading, entries: Sequence[int], graph: Depsgraph) -> None:
    for entry in entries:
        _take_apart(record, reading, entry, graph)
    hide(record, (reading.layout.objects[entry] for entry in entries))


def _take_apart(record: Record, reading: Reading, entry: int, graph: Depsgraph) -> None:
    ob, survey = reading.layout.objects[entry], reading.survey
    whole = bpy.data.meshes.new_from_object(ob.evaluated_get(graph), preserve_all_data_layers=True, depsgraph=graph)
    for group in _groups(reading.parts(entry)):
        name = f"Scaena {'Part' if (kind := family(group[0])) is None else ROLES[kind].title()}"
        faces = np.concatenate([survey.soup.faces[survey.rows(part)] for part in group])
        copy = record.own(bpy.data.objects.new(name, mesh := record.own(_only(whole, faces))))
        mesh.name, copy.parent = name, ob
        for slot, own in zip(range(len(mesh.materials)), ob.material_slots, strict=False):
            mesh.materials[slot] = own.material
        store(copy, "copy", of=ob)
        placed_effects.collection(record).objects.link(copy)
    bpy.data.meshes.remove(whole, do_unlink=False)


def _only(whole: Mesh, faces: Array) -> Mesh:
    mesh, editable, kept = cast("Mesh", whole.copy()), bmesh.new(), set(faces.tolist())
    editable.from_mesh(mesh)
    bmesh.ops.delete(editable, geom=[face for face in editable.faces if face.index not in kept], context="FACES")
    editable.to_mesh(mesh)
    editable.free()
    return mesh
