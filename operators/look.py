"""Apply Look, Remove Look and Set Role."""

from typing import Any

from bpy.props import EnumProperty, StringProperty

from .. import presets
from ..core.report import Report
from .base import Button, menu


class SCAENA_OT_apply_look(Button):
    """Dress the scene: materials by role, sun, sky and lens. It replaces the look that the scene has"""

    bl_idname, bl_label = "scaena.apply_look", "Apply Look"

    look: EnumProperty(name="Look", items=menu(presets.names("look")))

    def act(self, context: Any) -> Report:
        from ..scene.looks import apply_look

        return apply_look(self.look, context.scene)


class SCAENA_OT_load_look(Button):
    """Dress the scene in a look from a .toml file"""

    bl_idname, bl_label = "scaena.load_look", "Apply Look File"

    filepath: StringProperty(name="File", subtype="FILE_PATH")
    filter_glob: StringProperty(default="*.toml", options={"HIDDEN"})

    def invoke(self, context: Any, event: Any) -> set[Any]:
        return self.browse(context)

    def act(self, context: Any) -> Report:
        from ..scene.looks import apply_look

        return apply_look(self.chosen_file(), context.scene)


class SCAENA_OT_remove_look(Button):
    """Give back the scene's own materials, world, lights and settings"""

    bl_idname, bl_label = "scaena.remove_look", "Remove Look"

    @classmethod
    def poll(cls, context: Any) -> bool:
        return cls.needs("scaena_look" in context.scene, "The scene has no look")

    def act(self, context: Any) -> Report:
        from ..scene.looks import remove_look

        return remove_look(context.scene)


class SCAENA_OT_set_role(Button):
    """Say what the selected objects are, in place of the guess. It counts when a look is next applied"""

    bl_idname, bl_label = "scaena.set_role", "Set Role"

    role: EnumProperty(name="Role", items=menu(list(presets.ROLE_CHOICES)))

    @classmethod
    def poll(cls, context: Any) -> bool:
        return cls.needs(context.selected_editable_objects, "Select an object")

    def act(self, context: Any) -> None:
        from ..scene.roles import set_role

        for ob in context.selected_editable_objects:
            set_role(ob, self.role)


CLASSES = (SCAENA_OT_apply_look, SCAENA_OT_load_look, SCAENA_OT_remove_look, SCAENA_OT_set_role)
