"""Gives objects the modifiers that measure their meshes for their materials, and takes away those no longer needed."""

from collections.abc import Iterable
from functools import cache
from typing import cast

import bpy
import numpy as np
from bpy.types import Material, Mesh, NodesModifier, Object

from ...nodes.surface.definitions import WRAP
from ...nodes.surface.measures import CURVE_MEASURES, MEASURES
from ...nodes.surface.wrapping import SHARP
from ...nodes.targets.blender import blends, curves, flattening, portable, sockets, uvs
from ...nodes.targets.blender.assembly import definition_of, group_node
from ...nodes.targets.blender.patches import overlays
from .. import modifiers
from ..effects import coasts

MOST_ATTRIBUTES = 14  # Of the 16 inputs that a vertex has on a graphics card, the position and the normal take two.


def attribute_count(material: Material) -> int:
    """How many attributes of the mesh a material reads, with its UV maps."""
    names = {name for name in flattening.attributes(material) if not name.startswith(flattening.PREFIX)}
    return len(names | {"UV"} if uvs.reads_uvs(material) else names)


def eevee_warnings(material: Material) -> list[str]:
    if (count := attribute_count(material)) <= MOST_ATTRIBUTES:
        return []
    return [
        f"Only Cycles can render {material.name!r}: it reads {count} attributes, and EEVEE at most {MOST_ATTRIBUTES}"
    ]


def needs_of(material: Material | None) -> set[str]:
    """The names of the measures that a material reads."""
    if not material:
        return set()
    definitions = [definition_of(material), *overlays.overlays_on(material)]
    inherited = (need for layer in blends.layers_of(material) for need in layer.needs)
    needs = {definition.needs for definition in definitions if definition} - {""}
    if WRAP in needs and not ((main := group_node(material)) and sockets.port(main.inputs, WRAP)):
        needs.remove(WRAP)  # Its group is from a release that could not wrap.
    return needs.union(inherited) - {""}


def _may_be_curved(ob: Object) -> bool:
    """Boxes go without the Wrap modifier, so that a town of them stays quick."""
    mesh = cast("Mesh", ob.data)
    if any(not modifier.name.startswith("Scaena ") for modifier in ob.modifiers):
        return True
    if len(mesh.polygons) < 7 and mesh.normals_domain == "FACE":
        return False
    normals = np.empty((len(mesh.polygon_normals), 3), np.float32)
    mesh.polygon_normals.foreach_get("vector", normals.ravel())
    normals = np.unique(normals.round(2), axis=0)
    if len(normals) > 64:
        return True
    closeness = normals @ normals.T
    is_smoothed_roof = mesh.normals_domain != "FACE" and abs(normals).max(axis=1, initial=0).min(initial=1) < 0.99
    return bool(is_smoothed_roof or ((closeness > np.cos(SHARP)) & ~np.eye(len(normals), dtype=bool)).any())


def _move_before_ours(ob: Object, modifier: NodesModifier) -> None:
    """The modifier measures the user's shape, and not what effects grow on it. Adaptive subdivision stays last."""
    is_later = (m.name.startswith("Scaena ") or getattr(m, "use_adaptive_subdivision", False) for m in ob.modifiers)
    if (place := list(is_later).index(True)) < (own := ob.modifiers.find(modifier.name)):
        ob.modifiers.move(own, place)


def _readings(material: Material | None) -> set[curves.Reading]:
    return set(curves.readings(material.node_tree)) if material and material.node_tree else set()


def _reading_of(modifier: NodesModifier, measure: str) -> curves.Reading:
    attribute, curve = (modifiers.setting(modifier, name).value for name in ("attribute", "curve"))
    channel = modifiers.setting(modifier, "channel").value if measure == curves.PATH else 0
    return curves.Reading(measure, attribute, channel, curve)


def _follow_curves(ob: Object, wanted: set[curves.Reading], add: bool) -> None:
    """One modifier for each curve. They cut faces apart, so they are pinned below all others."""
    present = set()
    for measure, group in CURVE_MEASURES.items():
        for modifier in modifiers.running(ob, group):
            if (reading := _reading_of(modifier, measure)) in wanted - present:
                present.add(reading)
            else:
                modifiers.discard(modifier)
    for reading in sorted(wanted - present if add else (), key=lambda each: each[:3]):
        if reading.curve != ob:
            modifier = modifiers.add(ob, CURVE_MEASURES[reading.measure])
            modifier.use_pin_to_last, modifier.show_expanded = True, False
            for name in ("attribute", "curve", *(["channel"] if reading.measure == curves.PATH else [])):
                modifiers.setting(modifier, name).value = getattr(reading, name)
            ob.update_tag()


def wearers(materials: Iterable[Material]) -> list[Object]:
    worn = set(materials)
    return [ob for ob in bpy.data.objects if any(slot.material in worn for slot in ob.material_slots)]


def prepare(objects: Iterable[Object], add: bool = True) -> None:
    needs, readings, scenes = cache(needs_of), cache(_readings), set()
    for ob in objects:
        if ob.type != "MESH" or ob.library:
            continue
        for empty in [modifier for modifier in ob.modifiers if modifiers.is_empty(modifier)]:
            ob.modifiers.remove(empty)
        wanted = {need for slot in ob.material_slots for need in needs(slot.material)}
        if WRAP in wanted and not _may_be_curved(ob):
            wanted.remove(WRAP)
        for name, group in MEASURES.items():
            modifier = modifiers.find(ob, group)
            if name in wanted and add and not modifier:
                (modifier := modifiers.add(ob, group)).show_expanded = False
                if name in (WRAP, "parts"):
                    _move_before_ours(ob, modifier)
            elif name not in wanted and modifier:
                modifiers.remove(ob, group)
            else:
                continue
            scenes.update(ob.users_scene if name == "shore" else ())
        if WRAP in wanted and (modifier := modifiers.find(ob, MEASURES[WRAP])):
            wrapped = [slot.material for slot in ob.material_slots if WRAP in needs(slot.material)]
            setting, sticks = modifiers.setting(modifier, "with_object"), any(map(portable.sticks_to_object, wrapped))
            if setting.value != sticks:
                setting.value = sticks
                ob.update_tag()
        _follow_curves(ob, {each for slot in ob.material_slots for each in readings(slot.material)}, add)
    for scene in scenes:
        coasts.update(scene)
