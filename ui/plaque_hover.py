"""Opens a district in the viewport while it is selected or under the mouse.

A key binding on mouse moves notes the ray and passes the event on, so nothing modal stays running. One timer does the
work shortly after, however many events there were.
"""

from typing import Any

import bpy
from bpy.app.handlers import persistent
from bpy.types import Context, Event
from bpy_extras import view3d_utils

from .base import bind, unbind

DELAY = 0.08

_ray: list[Any] = []
_hovered: set[int] = set()
# What each district was last shown as. While that holds, the artist can hide and show its plaques by hand.
_seen: dict[int, tuple[Any, ...]] = {}


def refresh() -> None:
    from ..scene.plaques import districts

    context = bpy.context
    scene, layer = context.scene, context.view_layer
    if not (found := districts.districts(scene)) or bpy.app.is_job_running("RENDER"):
        return
    if _ray:
        under = districts.pointed_at(scene, context.evaluated_depsgraph_get(), *_ray)
        _ray.clear()
        # Between two slabs the mouse is over their wall, which may belong to no district.
        still = {d for d in found if d.session_uid in _hovered and any(ob.parent == under for ob in d.objects)}
        _hovered.clear()
        _hovered.update(d.session_uid for d in (districts.holding(found, {under}) or still if under else ()))
    selected = districts.holding(found, set(layer.objects.selected))
    for district in found:
        is_open = district in selected or district.session_uid in _hovered
        members = [ob.session_uid for ob in districts.plaques_in(district)]
        state = (members, layer.name, is_open, district["scaena_district"].to_dict())
        if (before := _seen.get(district.session_uid)) != state:
            if before and before[0] != members:
                districts.store_visibility(district)
            districts.preview(layer, district, is_open)
            _seen[district.session_uid] = state


def point(origin: Any, direction: Any) -> None:
    _ray[:] = origin, direction
    _soon()


@persistent
def _soon(*_: object) -> None:
    if not bpy.app.timers.is_registered(refresh):
        bpy.app.timers.register(refresh, first_interval=DELAY)


@persistent
def _start_over(*_: object) -> None:
    for memory in (_ray, _hovered, _seen):
        memory.clear()
    _soon()


class SCAENA_OT_hover_district(bpy.types.Operator):
    """Show the secondary slabs of the district under the mouse"""

    bl_idname, bl_label, bl_options = "scaena.hover_district", "Open District Under Mouse", {"INTERNAL"}

    @classmethod
    def poll(cls, context: Context) -> bool:
        return bool(_seen) and context.mode == "OBJECT" and context.region_data is not None

    def invoke(self, context: Context, event: Event) -> set[str]:
        view = context.region, context.region_data, (event.mouse_region_x, event.mouse_region_y)
        point(view3d_utils.region_2d_to_origin_3d(*view), view3d_utils.region_2d_to_vector_3d(*view))
        return {"PASS_THROUGH"}


CLASSES = (SCAENA_OT_hover_district,)
_HANDLERS = {
    "depsgraph_update_post": _soon,
    "load_post": _start_over,
    "undo_post": _start_over,
    "redo_post": _start_over,
}


def register() -> None:
    for name, handler in _HANDLERS.items():
        getattr(bpy.app.handlers, name).append(handler)
    bind(SCAENA_OT_hover_district.bl_idname, "MOUSEMOVE", "ANY", name="3D View", space_type="VIEW_3D")
    _start_over()


def unregister() -> None:
    from ..scene.plaques import districts

    for name, handler in _HANDLERS.items():
        getattr(bpy.app.handlers, name).remove(handler)
    unbind(SCAENA_OT_hover_district.bl_idname)
    if bpy.app.timers.is_registered(refresh):
        bpy.app.timers.unregister(refresh)
    # While Blender quits, there is no scene to tidy.
    if _seen and (scene := getattr(bpy.context, "scene", None)):
        for district in districts.districts(scene):
            districts.preview(bpy.context.view_layer, district, False)
