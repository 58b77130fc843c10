"""A district is a collection with a main plaque and secondary slabs, which show only while it is open.

A render sees only the stored `active` flag. Selection and the mouse open a district in the viewport alone.
"""

from collections.abc import Collection, Iterable
from typing import Any

import bpy

from ...core.errors import ScaenaError, unknown
from ...core.parameters import checked
from ..context import editable
from ..record import store, stored
from .settings import DISTRICT_OPTIONS


def districts(scene: bpy.types.Scene) -> list[Any]:
    return [c for c in scene.collection.children_recursive if c.is_editable and stored(c, "district")]


def district_of(ob: bpy.types.Object) -> bpy.types.Collection | None:
    return next((collection for collection in ob.users_collection if stored(collection, "district")), None)


def plaques_in(district: bpy.types.Collection) -> list[bpy.types.Object]:
    """The main plaque, and then the others, oldest first."""
    plaques = [ob for ob in district.objects if ob.is_editable and stored(ob, "plaque")]
    return sorted(plaques, key=lambda ob: (stored(ob, "plaque").get("order", 0), ob.name))


def find(scene: bpy.types.Scene, district: Any, may_be_new: bool = False) -> Any:
    """The collection that `district` is or names; or None, if one of that name `may_be_new`."""
    collections = scene.collection.children_recursive
    found: Any = district
    if isinstance(district, str) and district.strip():
        found = next((collection for collection in collections if collection.name == district), None)
        if not found and not may_be_new:
            raise unknown("district", district, [collection.name for collection in collections])
    elif not any(district == collection for collection in collections):
        raise ScaenaError(f"A district is a collection inside the scene, or its name, not {district!r:.60}")
    if found and not found.is_editable:
        raise ScaenaError(f"Collection {found.name!r} is linked from a library, and cannot be changed")
    return found


def _mark(collection: bpy.types.Collection) -> Any:
    return stored(collection, "district") or store(
        collection, "district", **{k: p.default for k, p in DISTRICT_OPTIONS.items()}
    )


def join(scene: bpy.types.Scene, ob: bpy.types.Object, district: Any, main: bool) -> None:
    """Move a plaque into a district, which is made if it is only a name. The first plaque there is the main one."""
    if not (collection := find(scene, district, may_be_new=True)):
        collection = bpy.data.collections.new(district)
        scene.collection.children.link(collection)
    _mark(collection)
    before = district_of(ob)
    orders = [stored(other, "plaque").get("order", 0) for other in plaques_in(collection) if other != ob]
    if main or before != collection:
        stored(ob, "plaque")["order"] = min(orders, default=1) - 1 if main else max(orders, default=-1) + 1
    for other in [other for other in ob.users_collection if other != collection]:
        other.objects.unlink(ob)
    if collection not in ob.users_collection:
        collection.objects.link(ob)
    for changed in {collection, before} - {None}:
        disclose(scene, changed)


def _shown(district: bpy.types.Collection, is_open: bool) -> dict[bpy.types.Object, bool]:
    plaques = plaques_in(district)
    tags = [ob for ob in plaques if stored(ob, "plaque")["values"]["style"] == "tag"]
    always = plaques[:1] if stored(district, "district")["keep_main"] else []
    return {ob: is_open or ob in always or ob in tags[:1] for ob in plaques}


def store_visibility(district: bpy.types.Collection) -> None:
    """Write what renders into the plaques themselves."""
    for ob, shown in _shown(district, stored(district, "district")["active"]).items():
        if ob.hide_render == shown:
            ob.hide_render = not shown


def preview(layer: bpy.types.ViewLayer, district: bpy.types.Collection, is_open: bool) -> None:
    """In a view layer's viewports, show the slabs if the district `is_open` or is active."""
    for ob, shown in _shown(district, is_open or stored(district, "district")["active"]).items():
        if layer.objects.get(ob.name) == ob:
            # Hiding would deselect the plaque that is being edited.
            hidden = not shown and not ob.select_get(view_layer=layer)
            if ob.hide_get(view_layer=layer) != hidden:
                ob.hide_set(hidden, view_layer=layer)


def disclose(scene: bpy.types.Scene, district: bpy.types.Collection) -> None:
    store_visibility(district)
    for layer in scene.view_layers:
        layer.update()
        preview(layer, district, bool(holding([district], set(layer.objects.selected))))


def pointed_at(scene: bpy.types.Scene, graph: bpy.types.Depsgraph, origin: Any, direction: Any) -> Any:
    """The first solid object along a ray, or None. Fog and glows, which cast no shadow, are looked through."""
    for _ in range(16):
        hit, location, _, _, ob, _ = scene.ray_cast(graph, origin, direction)
        if not hit or ob.visible_shadow:
            return ob.original if hit else None
        origin = location + direction * 0.001
    return None


def holding(among: Iterable[bpy.types.Collection], objects: Collection[bpy.types.Object]) -> set[bpy.types.Collection]:
    """The districts that hold any of the objects."""
    return {district for district in among if any(ob in objects for ob in district.all_objects)} if objects else set()


def set_district(
    district: bpy.types.Collection | str, scene: bpy.types.Scene | None = None, **options: object
) -> bpy.types.Collection:
    """Make a collection a district, or change one: `active=True` shows its secondary slabs, in renders too."""
    scene, options = editable(scene), checked(DISTRICT_OPTIONS, options, "District")
    collection = find(scene, district)
    _mark(collection).update(options)
    disclose(scene, collection)
    return collection
