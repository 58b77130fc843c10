"""The Batch panel, and a running batch in the status bar."""

from pathlib import Path
from typing import Any

import bpy
from bpy.types import Context

from ..operators.batch import RUN
from ..operators.progress import draw_progress
from .base import Sidebar, bind, say, say_all, unbind


class SCAENA_PT_batch(Sidebar):
    bl_label, bl_order = "Batch", 70
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Context) -> None:
        layout: Any = self.layout
        layout.operator("scaena.run_batch", icon="FILEBROWSER")
        if not RUN.jobs:
            return
        row = layout.row(align=True)
        row.label(text=Path(RUN.jobs).name, icon="TEXT", translate=False)
        row.operator("scaena.run_batch", text="", icon="FILE_REFRESH").filepath = RUN.jobs
        row.operator("wm.path_open", text="", icon="FILE_FOLDER").filepath = str(Path(RUN.jobs).parent)
        if RUN.running:
            row = layout.row(align=True)
            row.progress(factor=RUN.step.done, text=RUN.step.doing)
            row.operator("scaena.stop_batch", text="", icon="X")
        elif report := RUN.report:
            say(layout, context, report.summary, "CHECKMARK" if report.ok else "INFO")
            say_all(layout, context, report.errors, "CANCEL")
            say_all(layout, context, report.warnings, "ERROR")
        else:
            say(layout, context, RUN.error.removeprefix(f"{RUN.jobs}: "), "CANCEL")


def _draw_status(bar: Any, context: Context) -> None:
    if RUN.running:
        draw_progress(bar.layout, "Batch", RUN.step)


def register() -> None:
    bpy.types.STATUSBAR_HT_header.prepend(_draw_status)  # pyright: ignore[reportArgumentType]
    bind("scaena.stop_batch", "ESC", "PRESS", name="Window")  # Esc stops Blender's own renders too.


def unregister() -> None:
    bpy.types.STATUSBAR_HT_header.remove(_draw_status)  # pyright: ignore[reportArgumentType]
    unbind("scaena.stop_batch")


CLASSES = (SCAENA_PT_batch,)
