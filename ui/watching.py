"""Work that follows the artist's edits, once they pause."""

from collections.abc import Callable

import bpy
from bpy.types import Depsgraph, Scene, Window

PAUSE = 0.3  # Seconds.


def _is_transforming(window: Window) -> bool:
    return any(
        operator.bl_idname.startswith(("TRANSFORM", "VIEW3D_OT_interactive")) for operator in window.modal_operators
    )


def watcher(
    is_due: Callable[[Scene, Depsgraph], bool], catch_up: Callable[[Scene, Depsgraph | None], None]
) -> tuple[Callable[[], None], Callable[[], None]]:
    """The functions that start and stop calling `catch_up` after each change for which it `is_due`."""

    def after_pause() -> float | None:
        from ..scene.context import current

        if any(map(_is_transforming, bpy.context.window_manager.windows)):
            return PAUSE
        catch_up(current(), None)
        return None

    @bpy.app.handlers.persistent
    def on_change(scene: Scene, graph: Depsgraph) -> None:
        if not is_due(scene, graph):
            return
        if bpy.app.background:  # No timer runs without a window.
            catch_up(scene, graph)
        elif not bpy.app.timers.is_registered(after_pause):
            bpy.app.timers.register(after_pause, first_interval=PAUSE)

    def start() -> None:
        bpy.app.handlers.depsgraph_update_post.append(on_change)

    def stop() -> None:
        bpy.app.handlers.depsgraph_update_post.remove(on_change)
        if bpy.app.timers.is_registered(after_pause):
            bpy.app.timers.unregister(after_pause)

    return start, stop


CLASSES = ()
