"""The Export panel, and the entry in File > Export."""

from typing import Any

import bpy
from bpy.types import Context

from ..operators.export import Latest
from .base import Sidebar, say, say_all, section


class SCAENA_PT_export(Sidebar):
    bl_label, bl_order = "Export", 60

    def draw(self, context: Any) -> None:
        self.layout.operator("scaena.export_gltf", icon="EXPORT")
        if not (report := Latest.report):
            return
        say(self.layout, context, report.summary, "CHECKMARK")
        say_all(self.layout, context, report.warnings, "ERROR")
        if body := section(self.layout, "export_report", "Report", closed=True):
            say_all(body, context, report.notes, "DOT", most=50)


def _entry(menu: Any, context: Context) -> None:
    menu.layout.operator("scaena.export_gltf", text="glTF, Baked by Scaena (.glb)")


def register() -> None:
    bpy.types.TOPBAR_MT_file_export.append(_entry)  # pyright: ignore[reportArgumentType]


def unregister() -> None:
    bpy.types.TOPBAR_MT_file_export.remove(_entry)  # pyright: ignore[reportArgumentType]


CLASSES = (SCAENA_PT_export,)
