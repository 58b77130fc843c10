"""Takes effects and fog along when the artist changes the file's working space."""

import bpy

_last_seen = [""]


@bpy.app.handlers.persistent
def _on_change(_scene: bpy.types.Scene, _graph: bpy.types.Depsgraph) -> None:
    if _last_seen[0] != bpy.data.colorspace.working_space:
        _catch_up()


@bpy.app.handlers.persistent
def _catch_up(*_: object) -> None:
    from ..scene import working_colors

    _last_seen[0] = bpy.data.colorspace.working_space
    working_colors.catch_up()


def _handlers() -> list[tuple[list, object]]:
    handlers = bpy.app.handlers
    after = (handlers.load_post, handlers.blend_import_post, handlers.undo_post, handlers.redo_post)
    return [(handlers.depsgraph_update_post, _on_change), *((event, _catch_up) for event in after)]


def register() -> None:
    for event, handler in _handlers():
        event.append(handler)


def unregister() -> None:
    for event, handler in _handlers():
        event.remove(handler)
