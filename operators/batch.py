"""Run Jobs and Stop."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import bpy
from bpy.props import BoolProperty, IntProperty, StringProperty

from ..core.steps import Step
from ..scene.render.options import IGNORE_PROBLEMS, TRUST_SCRIPTS
from .base import Button
from .progress import redraw_sidebars

if TYPE_CHECKING:
    from ..batch.background import BackgroundBatch
    from ..batch.progress import Progress
    from ..batch.results import BatchReport

POLL_SECONDS = 0.25


@dataclass
class Run:
    """The latest batch, which runs in another process.

    It is no `LongButton`, since Blender does not autosave while a modal operator runs, and a batch can take hours.
    Reading `running` or `progress` polls the process too, since no timer fires while a script runs.
    """

    jobs: str = ""
    batch: "BackgroundBatch | None" = None

    def start(self, jobs: str, workers: int, force: bool, **permissions: bool) -> None:
        from ..batch.background import BackgroundBatch

        self.jobs, self.batch = jobs, BackgroundBatch(jobs, workers, force, **permissions)
        if not bpy.app.timers.is_registered(_poll):
            bpy.app.timers.register(_poll, persistent=True)

    def close(self) -> None:
        if bpy.app.timers.is_registered(_poll):
            bpy.app.timers.unregister(_poll)
        if self.batch:
            self.batch.close()
        self.jobs, self.batch = "", None

    @property
    def running(self) -> bool:
        return bool(self.batch and self.batch.poll())

    @property
    def progress(self) -> "Progress | None":
        if not self.batch:
            return None
        self.batch.poll()
        return self.batch.progress

    @property
    def report(self) -> "BatchReport | None":
        return self.batch and self.batch.report

    @property
    def error(self) -> str:
        return self.batch.error if self.batch else ""

    @property
    def step(self) -> Step:
        progress = self.progress
        return Step(progress.done / progress.total if progress else 0.0, str(progress or "Checking"))


RUN = Run()


def _poll() -> float | None:
    running = RUN.running
    redraw_sidebars()
    for window in bpy.context.window_manager.windows:
        # Python can only redraw the status bar by clearing its text, which a running tool may be using.
        if not window.modal_operators:
            with bpy.context.temp_override(window=window):  # pyright: ignore[reportGeneralTypeIssues]
                window.workspace.status_text_set(None)
    return POLL_SECONDS if running else None


class SCAENA_OT_run_batch(Button):
    """Render and export what a jobs file lists, in the background. It reads scenes as they are saved on disk"""

    bl_idname, bl_label = "scaena.run_batch", "Run Jobs File"
    bl_options = set()

    filepath: StringProperty(name="File", subtype="FILE_PATH")
    filter_glob: StringProperty(default="*.toml", options={"HIDDEN"})
    workers: IntProperty(name="Workers", description="Processes that work side by side", default=1, min=1, max=256)
    force: BoolProperty(name="Redo All", description="Also redo what is up to date", options={"SKIP_SAVE"})
    ignore_problems: BoolProperty(
        name="Ignore Problems", description=IGNORE_PROBLEMS.description, options={"SKIP_SAVE"}
    )
    trust_scripts: BoolProperty(name="Trust Scripts", description=TRUST_SCRIPTS.description, options={"SKIP_SAVE"})

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return cls.needs(not RUN.running, "A batch is running")

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        return self.execute(context) if self.properties.is_property_set("filepath") else self.browse(context)

    def act(self, context: bpy.types.Context) -> None:
        permissions = {"ignore_problems": self.ignore_problems, "trust_scripts": self.trust_scripts}
        RUN.start(str(Path(self.chosen_file()).absolute()), self.workers, self.force, **permissions)
        if bpy.data.is_dirty and bpy.data.filepath:
            self.report({"INFO"}, "The batch reads files from disk, without your unsaved changes")

    @classmethod
    def unregister(cls) -> None:
        """Blender also calls this when it quits."""
        RUN.close()


class SCAENA_OT_stop_batch(Button):
    """Stop the batch. What is finished stays, and the next run does the rest"""

    bl_idname, bl_label = "scaena.stop_batch", "Stop Batch"
    bl_options = set()

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return cls.needs(RUN.running, "No batch is running")

    def act(self, context: bpy.types.Context) -> None:
        RUN.batch.stop()


CLASSES = (SCAENA_OT_run_batch, SCAENA_OT_stop_batch)
