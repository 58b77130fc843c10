"""Gives objects the modifiers that measure their meshes for their materials, and takes away those no longer needed."""

from collections.abc import Iterable
from functools import cache
from typing import Any, cast

import numpy as np
from bpy.types import Material, Mesh, Object

from ...nodes.surface.definitions import WRAP
from ...nodes.surface.measures import MEASURES
from ...nodes.surface.wrapping import SHARP
from ...nodes.targets.blender import portable
from ...nodes.targets.blender.assembly import definition_of
from ...nodes.targets.blender.patches import overlays
from .. import modifiers
from ..effects import coasts


def _needs(material: Material) -> set[str]:
    definitions = [definition_of(material), *overlays.overlays_on(material)] if material else []
    return {definition.needs for definition in definitions if definition}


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


def _move_before_ours(ob: Object) -> None:
    """The last modifier measures the user's shape, and not what effects grow on it. Adaptive subdivision stays last."""
    is_later = (m.name.startswith("Scaena ") or getattr(m, "use_adaptive_subdivision", False) for m in ob.modifiers)
    if (place := list(is_later).index(True)) < (last := len(ob.modifiers) - 1):
        ob.modifiers.move(last, place)


def prepare(objects: Iterable[Any], add: bool = True) -> None:
    needs, scenes = cache(_needs), set()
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
                modifiers.ensure(ob, group).show_expanded = False
                if name in (WRAP, "parts"):
                    _move_before_ours(ob)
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
    for scene in scenes:
        coasts.update(scene)
