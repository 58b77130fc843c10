"""What every button shares."""

from typing import Any

import bpy

from ..core.errors import ScaenaError
from ..core.report import Report


class Button(bpy.types.Operator):
    """One undo step, which calls the API in `act` and shows its report or its error."""

    bl_options = {"REGISTER", "UNDO"}

    def act(self, context: Any) -> Report | None:
        raise NotImplementedError

    def execute(self, context: Any) -> set[Any]:
        try:
            report = self.act(context)
        except ScaenaError as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        if report:
            for line in (*report.notes, report.summary):
                self.report({"INFO"}, line)
            for line in report.warnings:
                self.report({"WARNING"}, line)
        return {"FINISHED"}

    def browse(self, context: Any) -> set[Any]:
        """For `invoke`, in an operator with a `filepath`."""
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def chosen_file(self) -> str:
        return bpy.path.abspath(getattr(self, "filepath", ""))

    @classmethod
    def needs(cls, condition: object, reason: str) -> bool:
        """For `poll`: a disabled button says why."""
        if not condition:
            cls.poll_message_set(reason)
        return bool(condition)


class Picked:
    """For a button that a thumbnail starts. Blender drops the reports of an operator that Python calls, unless it
    finishes later, so this one waits for the next event."""

    def invoke(self, context: Any, event: Any) -> set[Any]:
        self._timer = context.window_manager.event_timer_add(0.01, window=context.window)
        context.window_manager.modal_handler_add(self)
        context.window.cursor_set("WAIT")
        return {"RUNNING_MODAL"}

    def modal(self: Any, context: Any, event: Any) -> set[Any]:
        context.window_manager.event_timer_remove(self._timer)
        context.window.cursor_set("DEFAULT")
        return self.execute(context)


def menu(names: list[str]) -> list[tuple[str, str, str]]:
    """Enum items for kebab-case names."""
    return [(name, name.replace("-", " ").title(), "") for name in names]
