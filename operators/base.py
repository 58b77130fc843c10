"""What every button shares."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, ClassVar, cast

import bpy
from bpy.types import Context, Event, Mesh, Object, OperatorProperties

from ..core.errors import ScaenaError
from ..core.report import Report


class Button(bpy.types.Operator):
    """One undo step, which calls the API in `act` and shows its report or its error."""

    bl_options = {"REGISTER", "UNDO"}

    @classmethod
    def poll(cls, context: Context) -> bool:
        return True

    def act(self, context: Context) -> Report | None:
        raise NotImplementedError

    def execute(self, context: Context) -> set[str]:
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

    def browse(self, context: Context) -> set[str]:
        """Open the file browser. An operator with a `filepath` calls this from `invoke`."""
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def chosen_file(self) -> str:
        return bpy.path.abspath(getattr(self, "filepath", ""))

    @classmethod
    def needs(cls, condition: object, reason: str) -> bool:
        """Whether the condition holds. If it does not, the disabled button shows the reason."""
        if not condition:
            cls.poll_message_set(reason)
        return bool(condition)


class OnFaces(Button):
    """A button for the faces that are selected in Edit Mode."""

    @classmethod
    def poll(cls, context: Context) -> bool:
        meshes = (ob.data for ob in context.objects_in_mode or () if isinstance(ob.data, Mesh))
        return cls.needs(any(mesh.total_face_sel for mesh in meshes), "Select faces in Edit Mode")

    @staticmethod
    @contextmanager
    def selected(context: Context) -> Iterator[dict[Object, list[int]]]:
        """Each mesh's selected faces. The block runs in Object Mode."""
        from ..scene.context import object_mode
        from ..scene.meshes import read

        objects = list(context.objects_in_mode_unique_data or ())
        with object_mode():
            flags = {ob: read(cast("Mesh", ob.data).polygons, "select", dtype=bool) for ob in objects}
            if not any(each.any() for each in flags.values()):
                raise ScaenaError("No face is selected")
            yield {ob: each.nonzero()[0].tolist() for ob, each in flags.items()}


class InObjectMode(Button):
    @classmethod
    def poll(cls, context: Context) -> bool:
        return cls.needs(context.mode == "OBJECT", "Switch to Object Mode")


class Picked:
    """A mixin for a button that a thumbnail starts.

    Blender drops the reports of an operator that Python calls, unless it finishes later, so this waits for an event.
    """

    def invoke(self: Any, context: Context, event: Event) -> set[str]:
        self._timer = context.window_manager.event_timer_add(0.01, window=context.window)
        context.window_manager.modal_handler_add(self)
        context.window.cursor_set("WAIT")
        context.workspace.status_text_set(f"{self.bl_label}…")
        return {"RUNNING_MODAL"}

    def modal(self: Any, context: Context, event: Event) -> set[str]:
        context.window_manager.event_timer_remove(self._timer)
        try:
            return self.execute(context)
        finally:
            context.window.cursor_set("DEFAULT")
            context.workspace.status_text_set(None)


class Described:
    """A mixin for a button that takes a name from the catalog. Its tooltip says what that entry is."""

    takes: ClassVar[str]  # The property that holds the name.

    @classmethod
    def description(cls: Any, context: Context, properties: OperatorProperties) -> str:
        from ..scene.catalog import summary

        about = summary(cls.takes + "s", getattr(properties, cls.takes))
        return f"{about}\n{cls.__doc__}" if properties.is_property_set(cls.takes) else cls.__doc__


def select_only(context: Any, objects: list[Object]) -> None:
    """The first becomes active, so that the panels show it."""
    for ob in context.selected_objects:
        ob.select_set(False)
    for ob in objects:
        ob.select_set(True)
    context.view_layer.objects.active = objects[0]


def menu(names: list[str]) -> list[tuple[str, str, str]]:
    """Enum items for kebab-case names."""
    return [(name, name.replace("-", " ").title(), "") for name in names]
