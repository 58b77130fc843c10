"""The Look panel."""

from typing import Any

from bpy.props import BoolProperty
from bpy.types import Context, UILayout, WindowManager

from .. import presets
from ..operators.look import BUILD, switches
from . import pickers
from .base import Sidebar, say, say_all, section


class SCAENA_PT_look(Sidebar):
    bl_label, bl_order = "Look", 10

    def draw(self, context: Context) -> None:
        from ..scene.lighting import day
        from ..scene.looks import masters

        layout: Any = self.layout
        scene, look = context.scene, context.scene.get("scaena_look")
        beside = pickers.draw(layout, context, "look")
        beside.operator("scaena.load_look", text="From File", icon="FILEBROWSER")
        row = beside.row(align=True)
        row.operator("scaena.remove_look", text="Remove", icon="X")
        row.operator("scaena.refresh_look", text="", icon="FILE_REFRESH")
        row.operator("scaena.save_look", text="", icon="FILE_TICK")
        _draw_switches(beside, layout, context)
        sliders = layout.column(align=True)
        if look and day.is_on(scene) and day.key("hour") in scene:
            sliders.prop(scene, f'["{day.key("hour")}"]', text="Hour", slider=True)
        for name in presets.MASTERS if look else ():
            if name in look.get("steered", ()) and masters.key(name) in scene:
                sliders.prop(scene, f'["{masters.key(name)}"]', text=name.title(), slider=True)
        report = look and look.get("report")
        say_all(layout, context, report["warnings"].splitlines() if report else [], "ERROR")
        if not (body := section(layout, "roles", "Roles", closed=True)):
            return
        _draw_roles(body, context)
        if report and (guesses := section(body, "guesses", "What Was Guessed")):
            say_all(guesses, context, report["notes"].splitlines(), "DOT", most=50)


def _draw_switches(beside: UILayout, layout: UILayout, context: Context) -> None:
    shown = switches(context)
    if "build" in shown:
        icon = "CHECKBOX_HLT" if shown["build"] else "CHECKBOX_DEHLT"
        button = beside.operator("scaena.rebuild_look", text="Build", icon=icon, depress=bool(shown["build"]))
        button.build = not shown["build"]
    elif "scaena_look" not in context.scene:
        beside.prop(context.window_manager, "scaena_build")
    if "view" in shown:
        row = layout.row(align=True)
        for view in range(presets.MOST_VIEWS + 1):
            label, icon = (str(view), "NONE") if view else ("", "OUTLINER_OB_CAMERA")
            row.operator("scaena.rebuild_look", text=label, icon=icon, depress=view == shown["view"]).view = view


def _draw_roles(layout: UILayout, context: Context) -> None:
    from ..scene.looks import worn_roles
    from ..scene.roles import marks

    if ob := context.object:
        row = layout.row()
        row.label(text=ob.name, icon="OBJECT_DATA", translate=False)
        row.operator_menu_enum("scaena.set_role", "role", text=marks.role_of(ob).title())
        if "scaena_look" in context.scene and ob.material_slots:
            worn = ", ".join(role if role != "none" else "no role" for role in worn_roles(ob))
            say(layout, context, f"Dressed as {worn}" if worn else "Left as it is", "INFO")
    row = layout.row(align=True)
    row.active = context.mode == "EDIT_MESH"
    row.operator_menu_enum("scaena.set_face_role", "role", text="These Faces")
    row.operator_menu_enum("scaena.set_color_role", "role", text="This Colour")
    if replaces := switches(context).get("placeholders"):
        layout.operator_menu_enum("scaena.rebuild_look", "placeholders", text=f"Replace Materials: {replaces}".title())
    layout.operator("scaena.set_role_material", icon="MATERIAL")
    for role, material in context.scene.get("scaena_look", {}).get("own", {}).items():
        row = layout.row(align=True)
        row.label(text=f"{role.title()}: {material.name if material else 'deleted'}", translate=False)
        row.operator_context = "EXEC_DEFAULT"
        row.operator("scaena.set_role_material", text="", icon="X", emboss=False).role = role
    for rule in marks.color_rules(context.scene):
        row = layout.row(align=True)
        swatch = row.row()
        swatch.ui_units_x = 1
        swatch.template_node_socket(color=(*marks.encoded(rule["color"]), 1.0))
        row.label(text=f"{marks.as_hex(rule['color'])}  {rule['role'].title()}", translate=False)
        row.operator("scaena.forget_color_role", text="", icon="X", emboss=False).color = marks.as_hex(rule["color"])


CLASSES = (SCAENA_PT_look,)


def register() -> None:
    setattr(WindowManager, "scaena_build", BoolProperty(name="Build", description=BUILD, default=True))  # noqa: B010


def unregister() -> None:
    delattr(WindowManager, "scaena_build")
