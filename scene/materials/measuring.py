"""Gives objects the modifiers that measure their meshes for their materials, and takes away those no longer needed."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from bpy.types import Material

from ...nodes.surface.measures import MEASURES
from ...nodes.targets.blender.assembly import definition_of
from ...nodes.targets.blender.patches import overlays
from .. import modifiers
from ..effects import coasts


def _needs(material: Material) -> set[str]:
    definitions = [definition_of(material), *overlays.overlays_on(material)] if material else []
    return {definition.needs for definition in definitions if definition}


def prepare(objects: Iterable[Any], add: bool = True) -> None:
    needs, scenes = cache(_needs), set()
    for ob in objects:
        if ob.type != "MESH" or ob.library:
            continue
        for empty in [modifier for modifier in ob.modifiers if modifiers.is_empty(modifier)]:
            ob.modifiers.remove(empty)
        wanted = {need for slot in ob.material_slots for need in needs(slot.material)}
        for name, group in MEASURES.items():
            modifier = modifiers.find(ob, group)
            if name in wanted and add and not modifier:
                modifiers.ensure(ob, group).show_expanded = False
            elif name not in wanted and modifier:
                modifiers.remove(ob, group)
            else:
                continue
            scenes.update(ob.users_scene if name == "shore" else ())
    for scene in scenes:
        coasts.update(scene)
