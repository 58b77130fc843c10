"""Use OSL, and Save as OSL."""

from typing import Any

import bpy
from bpy.props import BoolProperty, StringProperty

from ..core.report import Report
from .materials import OnMaterial, OnOurMaterial


class SCAENA_OT_use_osl(OnMaterial):
    """Render the material through its OSL shader, or through its nodes again. Nodes are faster"""

    bl_idname, bl_label = "scaena.use_osl", "Use OSL"

    enabled: BoolProperty(name="Use OSL", default=True)

    @classmethod
    def poll(cls, context: Any) -> bool:
        from ..nodes.targets.blender import scripts
        from ..nodes.targets.osl import switching

        return super().poll(context) and cls.needs(
            scripts.is_supported() or switching.is_on(context.object.active_material),
            "This Blender was built without OSL",
        )

    def act(self, context: Any) -> Report:
        from ..scene.materials.osl import use_osl

        return use_osl(context.object.active_material, self.enabled, context.scene)


class SCAENA_OT_save_osl(OnOurMaterial):
    """Write the material, as it is set now, as one OSL file for another renderer"""

    bl_idname, bl_label = "scaena.save_osl", "Save as OSL"
    bl_options = set()

    filepath: StringProperty(name="File", subtype="FILE_PATH")
    filter_glob: StringProperty(default="*.osl", options={"HIDDEN"})
    check_existing: BoolProperty(default=True, options={"HIDDEN"})

    def invoke(self, context: Any, event: Any) -> set[Any]:
        self.filepath = bpy.path.clean_name(context.object.active_material.name) + ".osl"
        return self.browse(context)

    def act(self, context: Any) -> Report:
        from ..scene.materials.osl import write_osl

        return write_osl(context.object.active_material, self.chosen_file())


CLASSES = (SCAENA_OT_use_osl, SCAENA_OT_save_osl)
