"""Gives objects the modifiers that measure their meshes for their materials, and takes away those no longer needed."""

from collections.abc import Iterable
from functools import cache
from typing import Any

import bpy
import numpy as np

from ..nodes.surface import patches
from ..nodes.surface.assembly import definition_of
from ..nodes.surface.measures import MEASURES
from . import modifiers
from .context import evaluated
from .record import store, stored

TIDE = 0.5  # Metres. What ends less than this above the water counts as coast.


def _needs(material: Any) -> set[str]:
    definitions = [definition_of(material), *patches.overlays_on(material)] if material else []
    return {definition.needs for definition in definitions if definition}


def prepare(objects: Iterable[Any], add: bool = True) -> None:
    needs = cache(_needs)
    for ob in objects:
        if ob.type != "MESH" or ob.library:
            continue
        wanted = {need for slot in ob.material_slots for need in needs(slot.material)}
        for name, group in MEASURES.items():
            modifier = modifiers.find(ob, group)
            if name in wanted and add and not modifier:
                modifier = modifiers.ensure(ob, group)
                modifier.show_expanded = False
                if name == "shore":
                    modifiers.setting(modifier, "coast").value = _coast(ob, needs)
            elif name not in wanted and modifier:
                coast = modifiers.setting(modifier, "coast").value if name == "shore" else None
                modifiers.remove(ob, group)
                if coast and stored(coast, "coast") and coast.users <= 1:
                    bpy.data.collections.remove(coast)


def _heights(ob: Any) -> Any:
    matrix = np.array(ob.matrix_world)
    return np.array(ob.bound_box) @ matrix[2, :3] + matrix[2, 3]


def _coast(water: Any, needs: Any) -> Any:
    """A collection of what stands in the water or lies under it. The artist can add to it."""
    coast = bpy.data.collections.new(f"Coast of {water.name}")
    store(coast, "coast")
    for scene in water.users_scene[:1]:
        evaluated(scene)
        level = _heights(water).max()
        for ob in scene.objects:
            solid = ob.type == "MESH" and not ob.hide_render and ob.visible_shadow
            if (
                solid
                and _heights(ob).min() < level + TIDE
                and not any("shore" in needs(s.material) for s in ob.material_slots)
            ):
                coast.objects.link(ob)
        # In the scene, so that deleting an object takes it out; excluded, so that it shows nothing that is hidden.
        scene.collection.children.link(coast)
        for layer in scene.view_layers:
            layer.layer_collection.children[coast.name].exclude = True
    return coast
