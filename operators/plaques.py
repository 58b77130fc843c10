"""The buttons of the Plaques panel."""

from typing import Any

from bpy.props import BoolProperty, EnumProperty, StringProperty
from bpy.types import Context, Event, Object
from bpy_extras.io_utils import ImportHelper

from ..core.report import Report
from ..scene.plaques.settings import FONT_SUFFIXES, PARAMETERS, STYLES
from .base import Button, InObjectMode, menu, select_only
from .effects import is_airy


def is_plaque(ob: Object | None) -> bool:
    return ob is not None and "scaena_plaque" in ob


def selected_plaque(context: Context) -> Any:
    return context.object if is_plaque(context.object) and context.object.select_get() else None


def selected_wall(context: Any) -> Object | None:
    """The active object comes first. Fog and embers are meshes too, and stay selected after they are added."""
    candidates = (ob for ob in (context.object, *context.selected_objects) if ob and ob.select_get())
    return next((ob for ob in candidates if ob.type == "MESH" and not is_plaque(ob) and not is_airy(ob)), None)


class SCAENA_OT_add_plaque(InObjectMode):
    """Add a plaque on the selected wall, or at the 3D cursor. With a plaque selected, add one beside it"""

    bl_idname, bl_label = "scaena.add_plaque", "Add Plaque"

    text: StringProperty(name="Text", default=PARAMETERS["text"].default)
    style: EnumProperty(name="Style", items=menu(list(STYLES)))
    mount: BoolProperty(
        name="Mount on Wall", description="Otherwise it lands at the 3D cursor", default=True, options={"SKIP_SAVE"}
    )

    def act(self, context: Context) -> Report:
        from ..scene.plaques.districts import district_of
        from ..scene.plaques.editing import add_with_report, wall_of

        beside = selected_plaque(context)
        wall = (selected_wall(context) or (beside and wall_of(beside))) if self.mount else None
        values = {"text": self.text, "style": self.style, "location": None if wall else context.scene.cursor.location}
        source = beside or wall
        plaque, report = add_with_report(values, wall, source and district_of(source), context.scene)
        context.view_layer.update()
        if context.view_layer.objects.get(plaque.name):
            plaque.hide_set(False)
            select_only(context, [plaque])
        return report


class _OnPlaque(Button):
    @classmethod
    def poll(cls, context: Context) -> bool:
        return cls.needs(is_plaque(context.object) and context.mode == "OBJECT", "Select a plaque in Object Mode")

    def change(self, context: Any, wall: Object | None = None, district: Any = None, **values: object) -> Report:
        from ..scene.plaques.editing import change_with_report

        return change_with_report(context.object, values, wall, district, context.scene)


class SCAENA_OT_mount_plaque(_OnPlaque):
    """Hang the active plaque on the front of the other selected object"""

    bl_idname, bl_label = "scaena.mount_plaque", "Mount on Selected"

    @classmethod
    def poll(cls, context: Context) -> bool:
        return super().poll(context) and cls.needs(selected_wall(context), "Select a wall, and then the plaque")

    def act(self, context: Context) -> Report:
        return self.change(context, wall=selected_wall(context))


class SCAENA_OT_plaque_font(_OnPlaque, ImportHelper):
    """Cut the text in a font of your own"""

    bl_idname, bl_label = "scaena.plaque_font", "Choose Font"

    filepath: StringProperty(subtype="FILE_PATH")
    filter_glob: StringProperty(default=";".join(f"*{suffix}" for suffix in FONT_SUFFIXES), options={"HIDDEN"})

    def act(self, context: Context) -> Report:
        return self.change(context, font=self.filepath)


class SCAENA_OT_plaque_capitals(_OnPlaque):
    """Go back to the Roman capitals"""

    bl_idname, bl_label = "scaena.plaque_capitals", "Use Roman Capitals"

    def act(self, context: Context) -> Report:
        return self.change(context, font="")


class SCAENA_OT_plaque_district(_OnPlaque):
    """Move the plaque into a district: a collection whose secondary slabs show only while it is open"""

    bl_idname, bl_label = "scaena.plaque_district", "Move to District"

    district: StringProperty(
        name="District",
        description="A collection, which is made if there is none of that name",
        default="District",
        search=lambda self, context, text: [each.name for each in context.scene.collection.children_recursive],
    )
    main: BoolProperty(name="Main Plaque", options={"SKIP_SAVE"})

    def invoke(self, context: Context, event: Event) -> set[str]:
        return self.execute(context) if self.main else context.window_manager.invoke_props_dialog(self)

    def act(self, context: Context) -> Report:
        return self.change(context, district=self.district, main=self.main)


CLASSES = (
    SCAENA_OT_add_plaque,
    SCAENA_OT_mount_plaque,
    SCAENA_OT_plaque_font,
    SCAENA_OT_plaque_capitals,
    SCAENA_OT_plaque_district,
)
