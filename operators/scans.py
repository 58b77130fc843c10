"""Load Scan."""

from bpy.props import BoolProperty, FloatProperty, StringProperty
from bpy.types import Context, Event

from ..core.report import Report
from .base import Button
from .materials import takers


class SCAENA_OT_load_scan(Button):
    """Give the selected objects a material made of a folder of PBR maps, as from Poly Haven or ambientCG"""

    bl_idname, bl_label = "scaena.load_scan", "Load Scan"

    # The browser gives the folder alone if no file is picked.
    filepath: StringProperty(name="Folder or Map", subtype="FILE_PATH", options={"SKIP_SAVE"})
    filter_image: BoolProperty(default=True, options={"HIDDEN"})
    filter_folder: BoolProperty(default=True, options={"HIDDEN"})
    size: FloatProperty(
        name="Width",
        description="The scan's width in the world, as its web page gives it. 0 asks its files",
        unit="LENGTH",
        min=0.0,
        max=10_000.0,
        options={"SKIP_SAVE"},
    )

    @classmethod
    def poll(cls, context: Context) -> bool:
        return cls.needs(any(takers(context)), "Select a mesh, a curve or a text")

    def invoke(self, context: Context, event: Event) -> set[str]:
        return self.browse(context)

    def act(self, context: Context) -> Report:
        from ..scene.context import all_or_nothing
        from ..scene.materials.assigning import assign_material
        from ..scene.materials.scans.loading import scanned

        with all_or_nothing():
            material, report = scanned(self.chosen_file(), {"size": self.size} if self.size else {})
            assign_material(material, list(takers(context)))
        return report


CLASSES = (SCAENA_OT_load_scan,)
