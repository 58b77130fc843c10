"""Keeps track of the effects that a look adds. They stand in a collection of their own."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from itertools import count
from typing import Any
from zlib import crc32

import bpy
import numpy as np
from bpy.types import ID, NodesModifier, Object, Scene

from ...core.parameters import Parameter
from ...core.report import Report
from ...nodes.effects.definitions import Effect, effect_of, find_effect
from .. import ownership, snapshots
from ..context import evaluated
from ..effects import editing, inputs
from ..modifiers import carrier, effects_on, errors_of
from ..record import Record, forget, stored, unlink
from . import masters
from .layout import scaled
from .reading import Placed

SCATTERED = "scaena_scattered"  # On a user's object, keys that start so hold the seals of a look's modifiers.
PLACEMENT = {"location", "rotation_euler", "rotation_quaternion", "rotation_mode", "scale", "parent", "constraints"}


def _lengths(effect: Effect) -> dict[str, Parameter]:
    """The parameters with the units by which they follow the scene's size."""
    free = {name: p for name, p in effect.parameters.items() if name not in effect.local_lengths}
    return {name: replace(p, unit="m") if name in effect.size_factors else p for name, p in free.items()}


def sized(effect: Effect, values: Mapping[str, object], by: float) -> dict[str, Any]:
    free = _lengths(effect)
    result = scaled(free, values, by)
    for name in result.keys() & free.keys():
        if free[name].kind in ("number", "vector"):
            result[name] = np.clip(result[name], free[name].low, free[name].high).tolist()
    return result


def collection(record: Record) -> bpy.types.Collection:
    """The look's collection. One that a copy of the scene shares is first replaced by a copy of its own."""
    scene, home = record.scene, record.data.get("collection")
    shown = home and home in scene.collection.children_recursive
    if shown and not (is_shared(scene, home) and home.name in scene.collection.children):
        return home
    record.data["collection"] = made = record.own(home.copy() if shown else bpy.data.collections.new("Scaena Look"))
    scene.collection.children.link(made)
    if shown:
        scene.collection.children.unlink(home)
        record.disown([home])
    return made


def is_shared(scene: Scene, home: bpy.types.Collection) -> bool:
    return any(home in each.collection.children_recursive for each in ownership.other_scenes(scene))


def modifier_of(entry: Any) -> NodesModifier | None:
    """The modifier of one of the look's effects, unless the user has deleted it or its object."""
    ob = entry.get("object")
    carried = effects_on(ob) if ob and ob.users_collection else ()
    return next((modifier for effect, modifier in carried if effect.name == entry["name"]), None)


def is_own(entry: Any) -> bool:
    """Whether an effect has an object of its own, which the user has not deleted."""
    ob = entry.get("object")
    return bool(ob and ob != entry.get("owner") and ob.users_collection)


def _topics(ob: Object) -> dict[str, str]:
    """For each effect that a look has put on an object, or on the one that it is a copy of: where its seal is."""
    topics = (key.removeprefix("scaena_") for key in ob.keys() if key.startswith(SCATTERED))  # noqa: SIM118
    return {stored(ob, topic)["name"]: topic for topic in topics}


def hosted(ob: Object) -> dict[str, NodesModifier | None]:
    """The effects that a look has put on an object. The user may have deleted a modifier."""
    return {name: modifier_of({"object": ob, "name": name}) for name in _topics(ob)}


def forget_hosted(ob: Object, name: str) -> None:
    if topic := _topics(ob).get(name):
        forget(ob, topic)


def _name_of(modifier: NodesModifier) -> str:
    return effect_of(modifier.node_group).name


def edits_of(modifier: NodesModifier) -> set[str]:
    """What the user has changed in an effect: in its object, or in its modifier alone if the object is another's."""
    ob = carrier(modifier)
    if topic := _topics(ob).get(_name_of(modifier)):
        return ownership.edits(ob, snapshots.of_modifier(modifier), topic)
    return ownership.edits(ob)


def seal_scattered(modifier: NodesModifier, name: str, edited: Collection[str] = ()) -> None:
    ob = carrier(modifier)
    topic = _topics(ob).get(name, f"scattered_{crc32(name.encode()):x}")
    ownership.seal(ob, snapshots.of_modifier(modifier), edited, topic)
    stored(ob, topic)["name"] = name


class PlacedEffects:
    """Brings the look's effects up to date. Each is known by its table, the object it belongs to, and its place there.

    An effect that the user has deleted stays deleted, and one that another scene shares stays as it is.
    """

    def __init__(self, record: Record) -> None:
        self.record, self._shared = record, ownership.elsewhere(record.scene)
        self._counts, entries = Counter[tuple[str, Object | None]](), record.data["effects"]
        self._earlier = {(e["key"], e.get("owner"), e["index"]): place for place, e in entries.items()}
        self._places = map(str, count(max(map(int, entries.keys()), default=-1) + 1))
        kept = ((data, ob) for ob in record.scene.objects if (data := stored(ob, "kept")))
        self._deleted = {key[:2] for key, place in self._earlier.items() if not modifier_of(entries[place])}
        self._kept = {(data["key"], data["name"], ob.parent if data["owned"] else None) for data, ob in kept}

    def was_deleted(self, key: str, owner: Object) -> bool:
        return (key, owner) in self._deleted

    def place(
        self,
        key: str,
        placed: Placed,
        unit: float,
        changes: Mapping[str, object],
        owner: Object | None = None,
        **where: object,
    ) -> bool:
        """An effect whose lengths are `unit` times those of the look. `changes` lie over the look's values.

        It stands `where`, as a child of its `owner`, or else goes on that. Returns whether the look has it now.
        """
        effect, entries = placed.effect, self.record.data["effects"]
        is_sized = unit != 1 or not key.startswith("build.")  # A generator's own values may depend on its object.
        defaults = {name: p.default for name, p in _lengths(effect).items() if p.unit and is_sized}
        values = sized(effect, defaults | placed.values | dict(changes), unit)
        index = self._counts[key, owner]
        self._counts[key, owner] += 1
        if (place := self._earlier.pop((key, owner, index), None)) is not None:
            if (modifier := modifier_of(entries[place])) and carrier(modifier) not in self._shared:
                self._update(entries[place], effect, modifier, values, unit, where)
            return modifier is not None
        if (key, effect.name, owner) in self._kept:  # The user's own version of it has outlasted an earlier look.
            return False
        if owner and not where and editing.already_on(owner, effect, self.record.scene):
            return False
        ob = editing.add_effect(effect.name, scene=self.record.scene, **(where or {"on": owner}), **values)
        entry = {"key": key, "object": ob, "name": effect.name, "unit": unit, "owner": owner, "index": index}
        entries[next(self._places)] = entry
        modifier = next(each for carried, each in effects_on(ob) if carried is effect)
        if where or effect.around:
            self._settle_in(ob, key, effect, owner if where else None)
            self._tune(effect, modifier, effect.parameters, unit)
        else:
            seal_scattered(modifier, effect.name)
        return True

    def _settle_in(self, ob: Object, key: str, effect: Effect, owner: Object | None) -> None:
        ob.name = f"Scaena {key.partition('.')[2].replace('-', ' ').title()}"
        home = bpy.context.collection if ob.name in bpy.context.collection.objects else self.record.scene.collection
        home.objects.unlink(ob)
        collection(self.record).objects.link(ob)
        # Rain and rays fill the view, and would catch the clicks that are meant for the walls behind them.
        ob.hide_select = effect.fills_view or effect.particles
        _hang(ob, owner)

    def _tune(self, effect: Effect, modifier: NodesModifier, written: Collection[str], growth: float) -> None:
        """Tie the values that have just been written to the master sliders, and size the effect's light."""
        for name, found in inputs.inputs(modifier, effect.masters.keys() & written).items():
            master = effect.masters[name]
            expression = f"min({found.value:.6g}*{master},{effect.parameters[name].high:g})"
            masters.steer(self.record.scene, master, found, "value", expression)
        for found in inputs.inputs(modifier, effect.parts.keys() & {"spot"}).values():
            if found.value and growth != 1:
                found.value.data.shadow_soft_size *= growth
                found.value.data.shadow_maximum_resolution *= growth

    def _update(
        self,
        entry: Any,
        effect: Effect,
        modifier: NodesModifier,
        values: Mapping[str, Any],
        unit: float,
        where: Mapping[str, Any],
    ) -> None:
        """Write what the user has not edited. A place counts as one, so a moved effect also keeps its turn and size."""
        ob, edited = carrier(modifier), edits_of(modifier)
        links = {name for name, value in values.items() if isinstance(value, Object) and name != effect.around}
        # A house's level of detail is no input, but part of its kit.
        level = {"detail": values["detail"]} if "detail" in values and not edited else {}
        values = {name: values[name] for name in values.keys() & {*effect.parameters, *links}}
        values = {name: value for name, value in values.items() if snapshots.input_key(modifier, name) not in edited}
        values |= level
        if not (where or effect.around):
            editing.change_effect(ob, effect.name, **values)
            seal_scattered(modifier, effect.name, edited)
        else:
            if where and not edited & PLACEMENT and ob.parent in (None, entry.get("owner")):
                ob.location, ob.rotation_euler, ob.scale = where["location"], where["rotation"], where["scale"]
                _hang(ob, entry.get("owner"))
            editing.change_effect(ob, effect.name, **values)
            is_resized = any(".shadow_" in key for key in edited)
            self._tune(effect, modifier, values, 1.0 if is_resized else unit / entry["unit"])
            ownership.seal(ob, edited=edited)
        entry["unit"] = unit

    def finish(self) -> None:
        """Delete the effects that the look no longer calls for, unless the user has worked on them."""
        entries = self.record.data["effects"]
        stale = [place for place in self._earlier.values() if modifier_of(entries[place])]
        kept = user_owned(self.record, [entries[place] for place in stale])
        stale = [place for place in stale if entries[place]["object"] not in kept]
        carried = [(find_effect(entries[place]["name"]), modifier_of(entries[place])) for place in stale]
        for place in stale:
            del entries[place]
        delete(self.record, carried)


def _hang(ob: Object, owner: Object | None) -> None:
    if owner:
        ob.parent, ob.matrix_parent_inverse = owner, owner.matrix_world.inverted_safe()


def _is_laid_by_look(user: ID, guide: Object) -> bool:
    """Whether an object only follows a guide through the look's layers, or its untouched effects."""
    if not (stored(guide, "guide") and isinstance(user, Object)) or user.parent == guide:
        return False
    curves = ((m, found.value) for _, m in effects_on(user) for found in inputs.inputs(m, ["curve"]).values())
    return all(m in hosted(user).values() and not edits_of(m) for m, curve in curves if curve == guide)


def worked_on(record: Record, objects: Collection[Object]) -> set[Object]:
    """Those of the look's objects that the user has edited or built on."""
    scenes = list(bpy.data.scenes) if objects else []  # A copy of the scene has a look that uses the same things.
    ours = [block for scene in scenes for block in Record(scene, "look").made()]
    ours += (entry["object"] for scene in scenes for entry in entries_of(scene) if is_own(entry))
    return ownership.user_owned(record.scene, objects, ours, _is_laid_by_look)


def user_owned(record: Record, entries: Collection[Any], also: Iterable[Object] = ()) -> set[Object]:
    """The objects of these effects, and of `also`, that the user has worked on. On a host, only the effect counts."""
    hosts = {carrier(m) for entry in entries if not is_own(entry) and (m := modifier_of(entry)) and edits_of(m)}
    own = [(entry["object"], entry.get("owner")) for entry in entries if is_own(entry)]
    rehung = {ob for ob, owner in own if ob.parent not in (None, owner)}
    return hosts | rehung | worked_on(record, [*(ob for ob, _ in own), *also])


def delete(record: Record, carried: list[tuple[Effect, Any]]) -> None:
    """An effect's object that another scene has too only leaves this one."""
    scene, shared = record.scene, ownership.elsewhere(record.scene)
    if leaving := [carrier(m) for _, m in carried if carrier(m) in shared and not _topics(carrier(m))]:
        collection(record)
        unlink(scene, leaving)
    scattered = {entry.get("object") for other in ownership.other_scenes(scene) for entry in entries_of(other)} & shared
    carried = [(effect, m) for effect, m in carried if carrier(m) not in {*leaving, *scattered}]
    for effect, modifier in carried:
        forget_hosted(carrier(modifier), effect.name)
    editing.remove_all(carried, scene)


def drop_failed(scene: Scene, report: Report) -> bool:
    """Delete the generators that cannot use their objects, as the user might. Returns whether there were any."""
    built = [m for entry in entries_of(scene) if entry["key"].startswith("build.") and (m := modifier_of(entry))]
    if built:
        evaluated(scene)
    failed = [(find_effect(_name_of(each)), each) for each in built if errors_of(each) and not edits_of(each)]
    for effect, modifier in failed:
        report.notes.append(f"Built no {effect.name} on {carrier(modifier).name}: {errors_of(modifier)[0]}")
    if failed:
        editing.remove_all(failed, scene)
    return bool(failed)


def hosts_of(scene: Scene) -> set[Object]:
    """The objects on which the scene's look has put modifiers."""
    return {ob for entry in entries_of(scene) if (ob := entry.get("object")) and ob == entry.get("owner")}


def drop(record: Record, owners: Collection[Object]) -> None:
    """Delete the look's effects on and around objects that are about to go."""
    entries = record.data["effects"]
    places = [place for place, entry in entries.items() if entry.get("owner") in owners]
    carried = [(find_effect(entries[place]["name"]), m) for place in places if (m := modifier_of(entries[place]))]
    for place in places:
        del entries[place]
    delete(record, carried)


def entries_of(scene: Scene) -> list[Any]:
    data = Record(scene, "look").data
    return list(data["effects"].values()) if data else []
