"""The effects that a look adds: its lights, air and particles. They stand in a collection of their own."""

from collections.abc import Mapping
from dataclasses import replace
from math import radians
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix, Vector

from ...core.parameters import Parameter
from ...core.report import Report
from ...nodes.effects.definitions import Effect
from .. import effect_parts, effects
from ..look_files import Look, Placed
from ..look_tables import PLACE
from ..record import Record, store, stored
from ..roles.guessing import Guess
from ..roles.names import CODES, GROUND, ROAD
from . import masters
from .layout import Layout, scaled
from .viewpoint import Focus

# Lengths that an effect measures in its own space, so that the object's scale has already changed them.
OWN_SPACE = {"street-lamp": ("height", "glow_length"), "headlights": ("spacing", "glow_length")}
LARGEST_PROP = 2.0  # Times life size.
MOST_SCRAPS = 2500
FLOOR_REACH = 400.0  # Metres of air, to each side.


def steered(effect: Effect) -> dict[str, str]:
    """The master slider for each parameter of an effect that follows one."""
    if effect.name == "rain":
        return {"opacity": "wetness"}
    wanted = {"power": "glow", "glow": "glow"} if effect.section == "Light" else {"opacity": "fog"}
    return {name: master for name, master in wanted.items() if name in effect.parameters}


def _lengths(effect: Effect) -> dict[str, Parameter]:
    """The parameters with the units by which they follow the scene's size."""
    free = {name: p for name, p in effect.parameters.items() if name not in OWN_SPACE.get(effect.name, ())}
    return {name: replace(p, unit="m") if name == "lamp_size" else p for name, p in free.items()}


def sized(effect: Effect, values: Mapping[str, Any], by: float) -> dict[str, Any]:
    free = _lengths(effect)
    result = scaled(free, values, by)
    for name in result.keys() & free.keys():
        if free[name].kind in ("number", "vector"):
            result[name] = np.clip(result[name], free[name].low, free[name].high).tolist()
    return result


def collection(record: Record) -> Any:
    if not record.data.get("collection"):
        record.data["collection"] = made = record.own(bpy.data.collections.new("Scaena Look"))
        record.scene.collection.children.link(made)
    return record.data["collection"]


def add(record: Record, key: str, placed: Placed, unit: float, changes: Mapping[str, Any], **where: Any) -> Any:
    """An effect whose lengths are `unit` times those of the look. `changes` lie over the look's values."""
    effect, scene = placed.effect, record.scene
    defaults = {name: p.default for name, p in _lengths(effect).items() if p.unit}
    values = sized(effect, defaults | placed.values | dict(changes), unit)
    ob = effects.add_effect(effect.name, scene=scene, **where, **values)
    entries = record.data["effects"]
    entries[str(len(entries))] = {"key": key, "object": ob, "name": effect.name, "unit": unit}
    if "on" not in where:
        home = bpy.context.collection if ob.name in bpy.context.collection.objects else scene.collection
        home.objects.unlink(ob)
        collection(record).objects.link(ob)
        # Rain and rays fill the view, and would catch the clicks that are meant for the walls behind them.
        ob.hide_select, modifier = effect.section in ("Atmosphere", "Particles"), ob.modifiers[0]
        for name, found in effect_parts.inputs(modifier, steered(effect)).items():
            master = steered(effect)[name]
            expression = f"min({found.value:.6g}*{master},{effect.parameters[name].high:g})"
            masters.steer(scene, master, found, "value", expression)
        for found in effect_parts.inputs(modifier, effect.parts.keys() & {"spot"}).values():
            found.value.data.shadow_soft_size *= unit
            found.value.data.shadow_maximum_resolution *= unit
    return ob


def add_air(
    record: Record, look: Look, layout: Layout, guesses: list[Guess], focus: Focus, metre: float, report: Report
) -> None:
    added = []
    for key, placed in look.effects.items():
        place = {name: PLACE[name].default for name in ("at", "turn", "life_size", "most")} | placed.place
        if "unless" in place and len(having(guesses, CODES[place["unless"]])):
            continue
        unit = min(focus.air, LARGEST_PROP * metre) if place["life_size"] else focus.air
        if placed.effect.needs_host:
            added += [key] * _scatter(record, key, placed, layout, guesses, focus, unit, place["most"])
            continue
        spread = np.array([focus.air, focus.air, unit])
        location = focus.point + Matrix.Rotation(focus.heading, 3, "Z") @ Vector(spread * place["at"])
        size = np.multiply(place.get("size", placed.effect.scale), spread if placed.effect.path else unit)
        scale = size.clip(1e-4, 1e6).tolist()
        rotation = (0, 0, focus.heading + radians(place["turn"]))
        add(
            record, f"effects.{key}", placed, unit, {}, location=location, rotation=rotation, scale=scale
        ).name = f"Scaena {key.replace('-', ' ').title()}"
        added.append(key)
    if added:
        report.notes.append(f"Added {', '.join(added)}")


def having(guesses: list[Guess], *roles: int) -> list[int]:
    """The entries that have faces of these roles."""
    distinct = {id(guess): guess for guess in guesses}
    found = {key for key, guess in distinct.items() if not set(roles).isdisjoint(guess.present)}
    return [index for index, guess in enumerate(guesses) if id(guess) in found]


def _scatter(
    record: Record, key: str, placed: Placed, layout: Layout, guesses: list[Guess], focus: Focus, unit: float, most: int
) -> bool:
    """Put an effect on the pieces of ground that lie nearest to the focus, or else on the look's floor."""
    point = np.array(focus.point)
    gaps = np.linalg.norm(point.clip(layout.low, layout.high) - point, axis=1)
    grounds = sorted((i for i in having(guesses, GROUND, ROAD) if layout.flat[i]), key=gaps.__getitem__)
    hosts = {layout.objects[i]: layout.extents[i, :2].prod() for i in grounds if layout.objects[i] == layout.owners[i]}
    free = [ob for ob in hosts if ob.type == "MESH" and not (ob.library or ob.override_library)]
    free = [ob for ob in free if not any(effect_parts.effects_on(ob))][:most]
    parameter, changes = placed.effect.parameters.get("density"), {}
    if parameter and free:
        # The nearest pieces get their fill. Only if the very nearest is vast does it get thinned out.
        density = placed.values.get("density", parameter.default)
        counts = np.cumsum([hosts[ob] / unit**2 * density for ob in free])
        free = free[: max(np.searchsorted(counts, MOST_SCRAPS), 1)]
        changes["density"] = density * min(MOST_SCRAPS / max(counts[0], 1e-9), 1.0)
    for ob in free:
        add(record, f"effects.{key}", placed, unit, changes, on=ob)
    return bool(free)


def add_floor(record: Record, settings: Mapping[str, Any], layout: Layout, focus: Focus) -> list[Any]:
    """Lay a floor under a scene that has none, or whose ground ends within sight: a near square, and a far one."""
    low, high = layout.bounds
    shares = layout.extents[:, :2].prod(axis=1) / max((high - low)[:2].prod(), 1e-20)
    is_land = (shares > 0.6) & (layout.extents[:, 2] < layout.extents[:, :2].min(axis=1)) & (len(shares) > 8)
    covered = shares[layout.flat | is_land].sum()
    if not layout.objects or covered > (30.0 if settings["always"] else 0.3):
        return []
    floors, near = [], max(float((high - low)[:2].max()), 12 * focus.air)
    level = float(layout.low[:, 2].min() if covered > 0.3 else low[2]) - 0.002 * focus.air
    for name, reach, drop in (("Floor", near, 0.0), ("Far Floor", near + FLOOR_REACH * focus.air, 0.01 * focus.air)):
        mesh = bpy.data.meshes.new(f"Scaena {name}")
        mesh.from_pydata([(x * reach, y * reach, 0) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))], [], [range(4)])
        ob = record.own(bpy.data.objects.new(mesh.name, record.own(mesh)))
        ob.location = (focus.point.x, focus.point.y, level - drop)
        store(ob, "role", role=settings["role"])
        collection(record).objects.link(ob)
        floors.append(ob)
    return floors


def remove(record: Record) -> None:
    """Copies that the user has made of the effects stay, without their ties to the master sliders."""
    scene, home = record.scene, record.data.get("collection")
    entries = [(entry.get("object"), entry["name"]) for entry in record.data.get("effects", {}).values()]
    record.data["effects"] = {}
    others = [each for each in bpy.data.scenes if each != scene and "effects" in (stored(each, "look") or ())]
    if home and any(home in each.collection.children_recursive for each in others):  # A copy of the scene shares it.
        if home.name in scene.collection.children:
            scene.collection.children.unlink(home)
        home = None
    claimed = ((each, entry.get("object")) for each in others for entry in stored(each, "look")["effects"].values())
    shared = {ob for each, ob in claimed if ob and ob.name in each.objects}
    own = {(ob, name) for ob, name in entries if ob and ob not in shared}
    carried = [each for ob, name in own for each in effect_parts.effects_on(ob) if each[0].name == name]
    effects.remove_all(carried, scene)
    if home:
        made = set(record.data["made"].values())
        for ob in list(home.objects):
            if ob not in made and len(ob.users_collection) == 1:
                scene.collection.objects.link(ob)
                masters.release(ob)
            home.objects.unlink(ob)
        for child in home.children:
            scene.collection.children.link(child)
        bpy.data.collections.remove(home)
