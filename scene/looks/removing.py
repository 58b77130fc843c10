"""Takes a look off a scene, and leaves the user's work standing."""

from collections.abc import Collection, Iterable

import bpy
from bpy.types import Material, NodesModifier, Object, Scene

from ...core.report import Report, listing
from ...nodes.effects.definitions import effect_of
from ...nodes.graph import title
from .. import ownership
from ..context import editable, object_mode
from ..effects import distance_fog
from ..lens.editing import remove_lens
from ..lighting import rigs
from ..modifiers import effects_on
from ..ownership import is_material_override
from ..record import Record, discard, forget, store
from . import assignment, grown, masters, migration, placed_effects, settings, stand_ins, weathering


def remove_look(scene: Scene | None = None) -> Report:
    """Give back the scene's own materials, world, lights, camera and settings.

    What the user has changed or built on is kept, and the report's notes name it. Objects that came dressed from
    another file or scene get their own materials back too.
    """
    scene = editable(scene)
    migration.upgrade()
    with object_mode(), distance_fog.lifted(scene):
        return take_off(scene)


def take_off(scene: Scene) -> Report:
    """The distance fog must have been lifted."""
    record, dressed = Record(scene, "look"), assignment.dressed_objects(scene)
    hosts = [ob for ob in scene.objects if not ob.library and placed_effects.hosted(ob)]
    if record.data is None and not dressed and not hosts:
        return Report("The scene has no look")
    report = Report(f"Removed {record.data['name']}" if record.data else f"Undressed {len({*dressed, *hosts})} objects")
    # All that the user has changed is found first, since taking one thing off changes others.
    worn = (slot.material for ob in dressed for slot in ob.material_slots)
    overrides = {each for each in (*record.made(), *worn) if isinstance(each, Material) and is_material_override(each)}
    edited = set(ownership.edited([*overrides, *ownership.shared_parts()]))
    ownership.keep_with_fake_user(edited, report)
    own = [entry for entry in placed_effects.entries_of(scene) if placed_effects.is_own(entry)]
    kept = placed_effects.user_owned(record, own, record.objects()) if record.data else set[Object]()
    kept |= stand_ins.settle(record) if record.data else set()
    theirs = {ob: keys for ob, keys in stand_ins.edits_in(scene).items() if len(ob.users_scene) > 1}
    assignment.undress(dressed)
    grown.undress(scene)
    weathering.take_off(scene)
    # The overrides go first, since all later deleting takes as long as the file is large.
    if record.data:
        record.disown(overrides)
    _hand_over(scene, [each for each in overrides if each in edited])
    discard(overrides)
    assignment.measure([], dressed, report)
    for ob, keys in theirs.items():
        ownership.seal(ob, edited=keys)
    _remove_settings(record, report)
    _remove_effects(record, kept, hosts, report)
    suns = Record(scene, "rig").objects() if settings.is_from_look(scene, "rig") else []
    names = [sun.name for sun in suns]
    if settings.is_from_look(scene, "rig"):
        report.notes += rigs.remove_rig(scene).notes  # After the rays, which hold its sun.
    shared = ownership.elsewhere(scene)
    for ob in {*kept, *(scene.objects[name] for name in names if name in scene.objects)} - shared:
        masters.release(scene, ob)
        forget(ob, "copy")
        if "scaena_floor" in ob:  # Its role is not meant for what the user has joined to it.
            forget(ob, "floor")
            forget(ob, "role")
    if record.data:
        ownership.release(record, kept, report)
    masters.end(scene, report)
    return report


def _remove_settings(record: Record, report: Report) -> None:
    """A lens or a fog that the user has changed becomes theirs."""
    scene = record.scene
    if settings.is_from_look(scene, "fog") and settings.edits(scene, "fog"):
        Record(scene, "fog").data["from_look"] = False
        report.notes.append("Kept the distance fog, which you have changed")
    elif settings.is_from_look(scene, "fog"):
        distance_fog.remove_distance_fog(scene)
    if settings.is_from_look(scene, "lens") and settings.edits(scene, "lens"):
        lens = Record(scene, "lens")
        lens.data["from_look"] = False
        record.hand_over("view_settings.", lens)
        report.notes.append("Kept the lens, which you have changed, and its view transform")
    elif settings.is_from_look(scene, "lens"):
        remove_lens(scene)


def _hand_over(scene: Scene, overrides: list[Material]) -> None:
    """Make edited overrides ordinary materials, unless the look of another scene still has them."""
    taken = {block for other in bpy.data.scenes for block in Record(other, "look").made()}
    for material in overrides:
        if material in taken:
            continue
        masters.release(scene, material)
        forget(material, "outfit")


def _remove_effects(record: Record, kept: Collection[Object], hosts: Iterable[Object], report: Report) -> None:
    """Delete the look's effects and its collection, and hand those that are `kept` over to the user.

    `hosts` may carry an effect that the record does not know of, since they are copies or came from another file.
    """
    scene, carried, tuned = record.scene, [], []
    entries = [entry.to_dict() for entry in placed_effects.entries_of(scene)]
    for ob in {*hosts, *(entry["object"] for entry in entries if entry.get("object"))}:
        for name, modifier in placed_effects.hosted(ob).items():
            if modifier and not placed_effects.edits_of(modifier):
                carried.append((effect_of(modifier.node_group), modifier))
            else:
                tuned += [ob.name] if modifier else []
                _remove_empty(ob, name)
                placed_effects.forget_hosted(ob, name)
    for entry in entries:
        if (ob := entry.get("object")) is None or ob == entry.get("owner"):
            continue
        if ob in kept and not placed_effects.modifier_of(
            entry
        ):  # The user has applied its modifier, which leaves an ordinary mesh.
            forget(ob, "effect")
        elif ob in kept:
            store(ob, "kept", key=entry["key"], name=entry["name"], owned=bool(entry.get("owner")))
        elif found := [each for each in effects_on(ob) if each[0].name == entry["name"]]:
            carried += found
        else:  # Its modifier has been deleted.
            record.own(ob)
            record.own(ob.data)
    if record.data:
        record.data["effects"] = {}
    placed_effects.delete(record, carried)
    if tuned:
        report.notes.append(f"Kept the effects that you changed on {listing(sorted(tuned))}")
    if record.data and (home := record.data.get("collection")):
        _dissolve(record, home, kept)


def _remove_empty(ob: Object, effect: str) -> None:
    """The user may have deleted the node group of a modifier."""
    found = ob.modifiers.get(f"Scaena {title(effect)}")
    if isinstance(found, NodesModifier) and not found.node_group:
        ob.modifiers.remove(found)


def _dissolve(record: Record, home: bpy.types.Collection, kept: Collection[Object]) -> None:
    """What the user has put into the look's collection, or has made theirs, moves up into the scene's."""
    scene, made, shared = record.scene, set(record.objects()) - set(kept), ownership.elsewhere(record.scene)
    if home not in scene.collection.children_recursive:
        return
    others = [each for each in (scene.collection, *scene.collection.children_recursive) if each != home]
    for ob in home.objects:
        if ob not in made and not any(ob.name in each.objects for each in others):
            scene.collection.objects.link(ob)
        if ob not in made and ob not in kept and ob not in shared:  # A copy that the user has made of an effect.
            masters.release(scene, ob)
            forget(ob, "seal")
    for child in home.children:
        if child.name not in scene.collection.children:
            scene.collection.children.link(child)
    if not placed_effects.is_shared(scene, home):
        bpy.data.collections.remove(home)
    elif home.name in scene.collection.children:
        scene.collection.children.unlink(home)
