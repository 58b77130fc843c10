"""Build Asset Library, and the welcome for what is dropped from it."""

from pathlib import Path
from typing import Any

import bpy
from bpy.props import StringProperty

from ..core.report import Report
from .base import Button

_arrived: set[int] = set()


class SCAENA_OT_build_assets(Button):
    """Write the materials and effects into a folder, and add it to the Asset Browser for drag and drop"""

    bl_idname, bl_label = "scaena.build_assets", "Build Asset Library"
    bl_options = set()

    directory: StringProperty(name="Folder", subtype="DIR_PATH")

    def invoke(self, context: Any, event: Any) -> set[Any]:
        return self.browse(context)

    def act(self, context: Any) -> Report:
        from ..scene.asset_library import build_asset_library

        # A folder of its own: the Asset Browser reads every .blend under a library's folder.
        chosen = Path(bpy.path.abspath(self.directory))
        folder = chosen if chosen.name == "Scaena Assets" else chosen / "Scaena Assets"
        report = build_asset_library(folder)
        libraries = context.preferences.filepaths.asset_libraries
        if not any(Path(library.path) == folder for library in libraries):
            libraries.new(name="Scaena", directory=str(folder)).import_method = "APPEND"
            context.preferences.is_dirty = True
        return report


def _settle() -> None:
    from ..scene.effects import adopt

    scene = bpy.context.scene
    adopt(scene, [ob for ob in scene.objects if ob.session_uid in _arrived])
    _arrived.clear()


@bpy.app.handlers.persistent
def _on_import(imported: Any, *_: Any) -> None:
    """An appended object is in no scene yet, so the rest waits for a moment."""
    blocks = (item.id for item in imported.import_items)
    _arrived.update(block.session_uid for block in blocks if block and not block.library and "scaena_effect" in block)
    if _arrived and not bpy.app.timers.is_registered(_settle):
        bpy.app.timers.register(_settle)


def register() -> None:
    bpy.app.handlers.blend_import_post.append(_on_import)


def unregister() -> None:
    bpy.app.handlers.blend_import_post.remove(_on_import)
    if bpy.app.timers.is_registered(_settle):
        bpy.app.timers.unregister(_settle)


CLASSES = (SCAENA_OT_build_assets,)
