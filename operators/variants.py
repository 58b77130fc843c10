"""Buttons that save, use and delete variants."""

from bpy.props import BoolProperty, StringProperty
from bpy.types import Context, Event

from ..core.report import Report
from .base import Button
from .materials import OnOurMaterial


class SCAENA_OT_save_variant(OnOurMaterial):
    """Save the values of this material and its overlays under a name, to pick again in any file"""

    bl_idname, bl_label, bl_property = "scaena.save_variant", "Save Variant", "name"
    bl_options = set()

    name: StringProperty(name="Name", options={"SKIP_SAVE"})
    replace: BoolProperty(name="Replace", description="Replace your variant of this name", options={"SKIP_SAVE"})

    def invoke(self, context: Context, event: Event) -> set[str]:
        return {*context.window_manager.invoke_props_dialog(self, confirm_text="Save")}

    def act(self, context: Context) -> Report:
        from ..scene.materials.variants import save_variant

        return save_variant(context.object.active_material, self.name, self.replace)  # pyright: ignore[reportArgumentType]


class SCAENA_OT_use_variant(OnOurMaterial):
    """Set this material to the variant's values, and put on the variant's overlays"""

    bl_idname, bl_label = "scaena.use_variant", "Use Variant"

    variant: StringProperty(options={"HIDDEN"})

    def act(self, context: Context) -> None:
        from ..scene.materials.assigning import change_material

        change_material(context.object.active_material, variant=self.variant)  # pyright: ignore[reportArgumentType]


class SCAENA_OT_delete_variant(Button):
    """Delete this variant from your Scaena folder. Materials that were made with it stay as they are"""

    bl_idname, bl_label = "scaena.delete_variant", "Delete Variant"
    bl_options = {"INTERNAL"}

    material: StringProperty(options={"HIDDEN"})
    variant: StringProperty(options={"HIDDEN"})

    def invoke(self, context: Context, event: Event) -> set[str]:
        message = f"Undo cannot bring {self.variant} back"
        return {*context.window_manager.invoke_confirm(self, event, message=message, confirm_text="Delete")}

    def act(self, context: Context) -> Report:
        from ..scene.materials.variants import delete_variant

        return delete_variant(self.material, self.variant)


CLASSES = (SCAENA_OT_save_variant, SCAENA_OT_use_variant, SCAENA_OT_delete_variant)
