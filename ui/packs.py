"""The list of packs, in the sidebar and in the add-on's preferences."""

import bpy
from bpy.types import Context, UILayout

from ..core.entries import Entry
from .base import Sidebar, say, say_all


def draw_missing(layout: UILayout, context: Context, entry: Entry) -> None:
    if entry.missing:
        say(layout, context, f"Its pack, {entry.pack}, is missing. It renders as it did", "INFO")


def _draw_packs(layout: UILayout, context: Context) -> None:
    from ..scene.packs import list_packs

    for pack in list_packs():
        box = layout.box()
        row = box.row()
        row.label(text=pack.name, icon="PACKAGE", translate=False)
        if pack.source in ("kept", "session"):
            row.operator("scaena.remove_pack", text="", icon="X", emboss=False).folder = pack.folder
        say(box, context, pack.description or pack.folder)
        say_all(box, context, pack.problems, "ERROR")
    row = layout.row(align=True)
    row.operator("scaena.add_pack", icon="ADD")
    row.operator("scaena.reload_packs", text="", icon="FILE_REFRESH")


class SCAENA_PT_packs(Sidebar):
    bl_label, bl_order = "Packs", 90
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Context) -> None:
        _draw_packs(self.layout, context)  # pyright: ignore[reportArgumentType]


class SCAENA_AP_preferences(bpy.types.AddonPreferences):
    bl_idname = __name__.rsplit(".", 2)[0]

    def draw(self, context: Context) -> None:
        self.layout.label(text="Packs")
        _draw_packs(self.layout, context)


CLASSES = (SCAENA_PT_packs, SCAENA_AP_preferences)
