"""The Batch panel."""

import textwrap
from pathlib import Path
from typing import Any

from ..operators.batch import RUN
from .base import Sidebar

MOST_MESSAGES = 5


def _paragraph(layout: Any, context: Any, text: str, icon: str) -> None:
    letters = max(12, int((context.region.width / context.preferences.system.ui_scale - 70) / 6.2))
    column = layout.column(align=True)
    column.scale_y = 0.8
    for index, line in enumerate(textwrap.wrap(text, letters, max_lines=8)):
        column.label(text=line, icon="BLANK1" if index else icon, translate=False)


class SCAENA_PT_batch(Sidebar):
    bl_label, bl_order = "Batch", 70
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        layout.operator("scaena.run_batch", text="Run Jobs File", icon="FILEBROWSER")
        if not RUN.jobs:
            return
        row = layout.row(align=True)
        row.label(text=Path(RUN.jobs).name, icon="TEXT", translate=False)
        row.operator("scaena.run_batch", text="", icon="FILE_REFRESH").filepath = RUN.jobs
        row.operator("wm.path_open", text="", icon="FILE_FOLDER").filepath = str(Path(RUN.jobs).parent)
        if RUN.running:
            progress, row = RUN.progress, layout.row(align=True)
            row.progress(factor=progress.done / progress.total if progress else 0, text=str(progress or "Checking"))
            row.operator("scaena.stop_batch", text="", icon="X")
        elif report := RUN.report:
            _paragraph(layout, context, report.summary, "CHECKMARK" if report.ok else "INFO")
            messages = [(line, "CANCEL") for line in report.errors] + [(line, "ERROR") for line in report.warnings]
            for line, icon in messages[:MOST_MESSAGES]:
                _paragraph(layout, context, line, icon)
            if len(messages) > MOST_MESSAGES:
                layout.label(text=f"{len(messages) - MOST_MESSAGES} more in the report", icon="BLANK1")
        else:
            _paragraph(layout, context, RUN.error.removeprefix(f"{RUN.jobs}: "), "CANCEL")


CLASSES = (SCAENA_PT_batch,)
