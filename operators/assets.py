"""Build Asset Library."""

from pathlib import Path

import bpy
from bpy.props import StringProperty
from bpy.types import Context, Event

from ..core.report import Report
from ..core.steps import Steps
from .progress import LongButton


class SCAENA_OT_build_assets(LongButton):
    """Write the materials and effects into a folder, and add it to the Asset Browser for drag and drop"""

    bl_idname, bl_label = "scaena.build_assets", "Build Asset Library"
    bl_options = set()

    directory: StringProperty(name="Folder", subtype="DIR_PATH")

    def invoke(self, context: Context, event: Event) -> set[str]:
        return self.browse(context)

    def steps(self, context: Context) -> Steps[Report]:
        from ..scene.asset_library import building_library

        # A folder of its own: the Asset Browser reads every .blend under a library's folder.
        chosen = Path(bpy.path.abspath(self.directory))
        folder = chosen if chosen.name == "Scaena Assets" else chosen / "Scaena Assets"
        report = yield from building_library(folder)
        libraries = context.preferences.filepaths.asset_libraries
        if not any(Path(library.path) == folder for library in libraries):
            libraries.new(name="Scaena", directory=str(folder)).import_method = "APPEND"
            context.preferences.is_dirty = True
        report.summary += ". Open the Asset Browser, and choose Scaena"
        return report


CLASSES = (SCAENA_OT_build_assets,)
