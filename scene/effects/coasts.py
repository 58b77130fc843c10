"""Keeps, for each sea, a collection of what stands in it or lies under it.

The sea follows that collection's objects by itself, so this only brings in what was added, and lets go of what was
lifted out of the water.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from typing import Any, cast

import bpy
import numpy as np
from bpy.types import Depsgraph, LayerCollection, Object, Scene

from ...nodes.surface.measures import TIDE
from ...nodes.targets.blender.sockets import TAG
from .. import modifiers
from ..context import evaluated
from ..record import stored
from .hidden import fill, hidden_collection, kept_in, upkeep

_updating = Lock()
_GROUPS = ("Shore", "Sea")
SOLID = ("MESH", "SURFACE", "META", "FONT", "CURVE")


def _inputs(ob: Any) -> list[Any]:
    """The Coast input of each modifier that measures this object as water."""
    trees = ((m, m.node_group) for m in ob.modifiers if m.type == "NODES" and m.node_group)
    found = (m for m, tree in trees if tree.get(TAG, {}).get("group") in _GROUPS)
    return [modifiers.setting(modifier, "coast") for modifier in found]


def is_sea(ob: Object) -> bool:
    return bool(_inputs(ob))


def _heights(ob: Object, graph: Any) -> Any:
    shown = ob.evaluated_get(graph)
    matrix = np.array(shown.matrix_world)
    return np.array(shown.bound_box) @ matrix[2, :3] + matrix[2, 3]


def is_solid(ob: Any) -> bool:
    if ob.hide_render or not ob.visible_shadow or _inputs(ob):
        return False
    if ob.instance_type == "COLLECTION" and ob.instance_collection:
        return not any(map(_inputs, ob.instance_collection.all_objects))
    # Particles and lights would make the sea measure itself again on every frame.
    if stored(ob, "effect") or (ob.type == "CURVE" and ob.modifiers):
        return ob.type == "MESH" and bool(ob.data.polygons)
    return ob.type in SOLID


def _rendered(layer: LayerCollection) -> set[Object]:
    if layer.exclude or layer.collection.hide_render or stored(layer.collection, "coast"):
        return set()
    return set(layer.collection.objects).union(*map(_rendered, layer.children))


def solids(graph: Depsgraph) -> set[Object]:
    """The objects that are rendered, and that stand in the way of water or of snow."""
    return set(filter(is_solid, _rendered(graph.view_layer.layer_collection)))


def detach(ob: Object) -> None:
    """Let a sea forget its coast, so that it finds a new one in whichever scene it goes to."""
    for found in _inputs(ob):
        found.value = None


def is_kept(scene: Scene) -> bool:
    return bool(kept_in(scene, "coast"))


@contextmanager
def fresh(scene: Scene) -> Iterator[None]:
    """The coasts are up to date for the block, and afterwards as they were."""
    members = {coast: set(coast.objects) for coast in kept_in(scene, "coast")}
    bare = [ob for ob in scene.objects if not ob.library and not all(found.value for found in _inputs(ob))]
    try:
        update(scene, prune=False)
        yield
    finally:
        with _updating:
            for coast in kept_in(scene, "coast"):
                if coast in members:
                    fill(coast, members[coast])
                else:
                    bpy.data.collections.remove(coast)
            for ob in bare:
                ob.update_tag()


@upkeep(_updating)
def update(scene: Scene, graph: Depsgraph | None = None, prune: bool = True) -> None:
    """Bring the scene's coasts up to date, and change nothing if they are. One that the artist chose is left alone."""
    if scene.library:
        return
    waters = defaultdict(list)
    for ob in scene.objects:
        for found in () if ob.library else _inputs(ob):
            if not found.value:
                found.value = hidden_collection(scene, f"Coast of {ob.name}", "coast")
                ob.update_tag()
            waters[found.value].append(ob)
    for coast in kept_in(scene, "coast"):
        if coast not in waters:
            if prune:
                bpy.data.collections.remove(coast)
            continue
        for ob in [ob for ob in coast.objects if _inputs(ob)]:  # Before it is evaluated, and depends on itself.
            coast.objects.unlink(ob)
        graph = cast("Depsgraph", graph or evaluated(scene))
        level = max(_heights(water, graph).max() for water in waters[coast]) + TIDE
        wanted = {ob for ob in solids(graph) if ob.type == "EMPTY" or _heights(ob, graph).min() < level}
        fill(coast, wanted)
