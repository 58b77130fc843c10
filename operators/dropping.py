"""What follows a drop from the Asset Browser."""

from functools import partial
from typing import Any

import bpy
from bpy.types import Context, Object
from bpy_extras import view3d_utils
from mathutils import Vector

from ..nodes.targets.blender.sockets import TAG
from .base import Button

MOST_PLANES = 200  # That a drop falls through.


def _is_air(ob: Object) -> bool:
    """Whether an object is an effect that nothing stands on, or one of the cards that effects instance."""
    from ..scene.modifiers import effects_on, is_effect

    return TAG in ob or (is_effect(ob) and not any(effect.solid for effect, _ in effects_on(ob)))


def _ground(context: Context, dropped: Object) -> Vector:
    """Blender drops an object on the first surface under the mouse, even if that is a plane of fog."""
    view, spot = (context.region, context.region_data), dropped.location.copy()
    if (mouse := view3d_utils.location_3d_to_region_2d(*view, spot)) is None:
        return spot
    start = view3d_utils.region_2d_to_origin_3d(*view, mouse[:])
    heading = view3d_utils.region_2d_to_vector_3d(*view, mouse[:])
    graph = context.evaluated_depsgraph_get()
    for _ in range(MOST_PLANES):
        found, point, _, _, ob, _ = context.scene.ray_cast(graph, start, heading)
        if not found:
            break
        if ob != dropped and not _is_air(ob):
            return point
        start = point + heading * 1e-3
    return spot - heading * (spot.z / heading.z) if spot.z * heading.z < 0 else spot


class SCAENA_OT_land_effect(Button):
    """Stand a dropped effect upright on what is under the mouse"""

    bl_idname, bl_label, bl_options = "scaena.land_effect", "Land Effect", {"UNDO_GROUPED", "INTERNAL"}
    bl_undo_group = "Place Object Under Mouse"  # It takes the place of the drop's own undo step.

    @classmethod
    def poll(cls, context: Context) -> bool:
        return cls.needs(context.region_data and "scaena_effect" in (context.object or ()), "Drop an effect")

    def act(self, context: Any) -> None:
        from ..scene.modifiers import effects_on

        ob = context.object
        lift = max((effect.lift for effect, _ in effects_on(ob)), default=0.0)
        ob.location, ob.rotation_euler = _ground(context, ob) + Vector((0, 0, lift)), (0, 0, 0)


def _land(**place: Any) -> None:
    last = [operator.bl_idname for operator in bpy.context.window_manager.operators[-1:]]
    with bpy.context.temp_override(**place):  # pyright: ignore[reportGeneralTypeIssues]
        button = bpy.ops.scaena.land_effect  # pyright: ignore[reportAttributeAccessIssue]
        if last == ["OBJECT_OT_transform_to_mouse"] and button.poll():
            button("EXEC_DEFAULT", True)


@bpy.app.handlers.persistent
def _on_import(imported: Any, *_: object) -> None:
    blocks = [item.id for item in imported.import_items if item.id and not item.id.library]
    if not any(TAG in block for block in blocks):
        return
    from ..scene.asset_library import take_in

    context = bpy.context
    take_in(context.scene, blocks)
    if context.region_data and "APPEND_ASSET_DATA_CLEAR" in imported.options:  # Blender has yet to place it.
        bpy.app.timers.register(partial(_land, window=context.window, area=context.area, region=context.region))


def register() -> None:
    bpy.app.handlers.blend_import_post.append(_on_import)


def unregister() -> None:
    bpy.app.handlers.blend_import_post.remove(_on_import)


CLASSES = (SCAENA_OT_land_effect,)
