"""Run Jobs and Stop."""

import threading
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, IntProperty, StringProperty

from ..core.errors import ScaenaError, last_line
from ..core.steps import Step
from .base import Button
from .progress import redraw_sidebars


@dataclass
class Run:
    """The latest batch. Its thread only waits for worker processes, and never touches Blender's data.

    It is no `LongButton`, since Blender does not autosave while a modal operator runs, and a batch can take hours.
    """

    jobs: str = ""
    batch: Any = None
    progress: Any = None
    report: Any = None
    error: str = ""
    running: bool = False

    def start(self, jobs: str, workers: int, force: bool) -> None:
        from ..batch.runner import Batch

        self.batch = Batch(workers, progress=lambda progress: setattr(self, "progress", progress))
        self.jobs, self.progress, self.report, self.error, self.running = jobs, None, None, "", True
        threading.Thread(target=self._work, args=(force,), daemon=True).start()
        if not bpy.app.timers.is_registered(_redraw):
            bpy.app.timers.register(_redraw, persistent=True)

    @property
    def step(self) -> Step:
        progress = self.progress
        return Step(progress.done / progress.total if progress else 0.0, str(progress or "Checking"))

    def _work(self, force: bool) -> None:
        try:
            self.report = self.batch.run(self.jobs, force)
        except ScaenaError as error:
            self.error = str(error)
        except Exception as error:
            self.error = f"Unexpected {type(error).__name__}: {last_line(error)}"
            raise
        finally:
            self.running = False


RUN = Run()


def _redraw() -> float | None:
    running = RUN.running  # Read first, so that the last redraw shows the result.
    redraw_sidebars()
    for window in bpy.context.window_manager.windows:
        # Python can only redraw the status bar by clearing its text, which a running tool may be using.
        if not window.modal_operators:
            with bpy.context.temp_override(window=window):  # pyright: ignore[reportGeneralTypeIssues]
                window.workspace.status_text_set(None)
    return 0.5 if running else None


class SCAENA_OT_run_batch(Button):
    """Render and export what a jobs file lists, in the background. It reads scenes as they are saved on disk"""

    bl_idname, bl_label = "scaena.run_batch", "Run Jobs File"
    bl_options = set()

    filepath: StringProperty(name="File", subtype="FILE_PATH")
    filter_glob: StringProperty(default="*.toml", options={"HIDDEN"})
    workers: IntProperty(name="Workers", description="Processes that work side by side", default=1, min=1, max=256)
    force: BoolProperty(name="Redo All", description="Also redo what is up to date", options={"SKIP_SAVE"})

    @classmethod
    def poll(cls, context: Any) -> bool:
        return cls.needs(not RUN.running, "A batch is running")

    def invoke(self, context: Any, event: Any) -> set[Any]:
        return self.execute(context) if self.properties.is_property_set("filepath") else self.browse(context)

    def act(self, context: Any) -> None:
        RUN.start(str(Path(self.chosen_file()).absolute()), self.workers, self.force)
        if bpy.data.is_dirty and bpy.data.filepath:
            self.report({"INFO"}, "The batch reads files from disk, without your unsaved changes")

    @classmethod
    def unregister(cls) -> None:
        """Also called as Blender quits, which would otherwise wait for the batch."""
        if RUN.running:
            RUN.batch.stop()
        if bpy.app.timers.is_registered(_redraw):
            bpy.app.timers.unregister(_redraw)


class SCAENA_OT_stop_batch(Button):
    """Stop the batch. What is finished stays, and the next run does the rest"""

    bl_idname, bl_label = "scaena.stop_batch", "Stop Batch"
    bl_options = set()

    @classmethod
    def poll(cls, context: Any) -> bool:
        return cls.needs(RUN.running, "No batch is running")

    def act(self, context: Any) -> None:
        RUN.batch.stop()


CLASSES = (SCAENA_OT_run_batch, SCAENA_OT_stop_batch)
