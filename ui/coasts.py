"""Brings what the artist adds to a scene into its sea's coast, and among the shelters from its snow."""

import bpy
from bpy.types import Depsgraph, Scene, Window

PAUSE = 0.3  # Seconds.


def _catch_up() -> float | None:
    from ..scene.effects import coasts
    from ..scene.materials import shelters

    if any(map(is_transforming, bpy.context.window_manager.windows)):
        return PAUSE
    coasts.update(bpy.context.scene)
    shelters.update(bpy.context.scene)
    return None


def is_transforming(window: Window) -> bool:
    return any(
        operator.bl_idname.startswith(("TRANSFORM", "VIEW3D_OT_interactive")) for operator in window.modal_operators
    )


@bpy.app.handlers.persistent
def _on_change(scene: Scene, graph: Depsgraph) -> None:
    from ..scene.effects import coasts
    from ..scene.materials import shelters

    if not (graph.id_type_updated("OBJECT") or graph.id_type_updated("COLLECTION")):
        return
    if not (coasts.is_kept(scene) or shelters.is_kept(scene)):
        return
    if bpy.app.background:  # No timer runs without a window.
        coasts.update(scene, graph)
        shelters.update(scene, graph)
    elif not bpy.app.timers.is_registered(_catch_up):
        bpy.app.timers.register(_catch_up, first_interval=PAUSE)


def watch() -> None:
    bpy.app.handlers.depsgraph_update_post.append(_on_change)


def stop() -> None:
    bpy.app.handlers.depsgraph_update_post.remove(_on_change)
    if bpy.app.timers.is_registered(_catch_up):
        bpy.app.timers.unregister(_catch_up)


CLASSES = ()
