"""Buttons whose work takes long: the status bar shows how far it is, and Esc cancels it."""

from contextlib import ExitStack, closing
from time import monotonic

import bpy
from bpy.types import Context, Event, UILayout

from ..core.report import Report
from ..core.steps import Step, Steps, finish
from .base import Button

SLICE = 0.1  # Seconds of work between two looks at the keyboard, if the steps are that short.


def draw_progress(layout: UILayout, label: str, step: Step) -> None:
    bar = layout.row()
    bar.ui_units_x = 8
    bar.progress(factor=step.done, text=f"{step.done:.0%}")
    layout.label(text=f"{label}: {step.doing}", translate=False)
    layout.label(icon="EVENT_ESC")  # This icon is wider than its place.
    layout.separator()
    layout.label(text="Cancel")


class Work:
    """Steps that a window carries out between its redraws. There is one such piece of work at a time."""

    running: "Work | None" = None

    def __init__(self, context: Context, label: str, steps: Steps[Report]) -> None:
        self._label, self._steps, self._workspace = label, steps, context.workspace
        manager, window, self._cleanup = context.window_manager, context.window, ExitStack()
        Work.running = self
        self._cleanup.callback(setattr, Work, "running", None)
        self._cleanup.callback(manager.event_timer_remove, manager.event_timer_add(0.01, window=window))
        self._cleanup.callback(self._workspace.status_text_set, None)
        window.cursor_modal_set("WAIT")
        self._cleanup.callback(window.cursor_modal_restore)
        self._cleanup.enter_context(closing(steps))
        self._show(Step(0.0, "Starting"))

    def _show(self, step: Step) -> None:
        self.step = step
        self._workspace.status_text_set(lambda bar, _: draw_progress(bar.layout, self._label, step))

    def advance(self) -> Report | None:
        """Work for a moment, and return the report if that was the end."""
        end = monotonic() + SLICE
        try:
            # Something new may take long, so it is named on screen before it starts.
            while (step := next(self._steps)).doing == self.step.doing and monotonic() < end:
                pass
        except StopIteration as last:
            return last.value
        self._show(step)
        return None

    def stop(self) -> None:
        self._cleanup.close()


class LongButton(Button):
    """A script waits for its `steps`. Someone who clicked sees them advance, and can cancel."""

    _work: Work | None = None

    @classmethod
    def poll(cls, context: Context) -> bool:
        return super().poll(context) and cls.needs(not bpy.app.is_job_running("RENDER"), "Wait for the render to end")

    def steps(self, context: Context) -> Steps[Report]:
        """A generator, so that no error is raised before the first step."""
        raise NotImplementedError

    def act(self, context: Context) -> Report | None:
        if not self._work:
            return finish(self.steps(context))
        if report := self._work.advance():
            self._work.stop()
        return report

    def execute(self, context: Context) -> set[str]:
        if bpy.app.background or not self.options.is_invoke:
            return super().execute(context)
        _give_way()
        self._work = Work(context, self.bl_label, self.steps(context))
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: Context, event: Event) -> set[str]:
        """No event gets past, since the scene must not change under the work."""
        outcome = {"CANCELLED"}
        try:
            if event.type == "ESC" or Work.running is not self._work:
                self.report({"INFO"}, f"{self.bl_label} was cancelled")
            elif event.type != "TIMER" or ((outcome := super().execute(context)) == {"FINISHED"} and Work.running):
                outcome = {"RUNNING_MODAL"}
        finally:
            if outcome != {"RUNNING_MODAL"}:
                self.cancel(context)
        return outcome

    def cancel(self, context: Context) -> None:
        """Blender also calls this when the file browser or the window is closed."""
        if self._work:
            self._work.stop()
            redraw_sidebars()


def redraw_sidebars() -> None:
    areas = (area for window in bpy.context.window_manager.windows for area in window.screen.areas)
    for region in (region for area in areas if area.type == "VIEW_3D" for region in area.regions):
        if region.type == "UI":
            region.tag_redraw()


@bpy.app.handlers.persistent
def _give_way(*_: object) -> None:
    """Another window can still undo, save or start other work, none of which may meet half-made data."""
    if Work.running:
        Work.running.stop()


_HANDLERS = ("undo_pre", "redo_pre", "save_pre", "load_pre")


def register() -> None:
    for name in _HANDLERS:
        getattr(bpy.app.handlers, name).append(_give_way)


def unregister() -> None:
    _give_way()
    for name in _HANDLERS:
        getattr(bpy.app.handlers, name).remove(_give_way)
