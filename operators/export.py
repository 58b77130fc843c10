"""Export glTF."""

from collections.abc import Callable
from pathlib import Path
from time import monotonic
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, IntProperty, StringProperty

from ..core.report import Report
from ..export.options import OPTIONS
from .base import Button, menu

SLICE = 0.1  # Seconds of work between two looks at the keyboard, if the steps are that short.


def _property(name: str, kind: Callable[..., Any], label: str = "", **more: Any) -> Any:
    option = OPTIONS[name]
    limits = {"min": int(option.low), "max": int(option.high)} if kind is IntProperty else {}
    return kind(
        name=label or name.replace("_", " ").title(),
        description=option.description,
        **{"default": option.default} | limits | more,
    )


class Latest:
    """What the panel shows of the export that runs, or of the last one."""

    running = False
    report: Report | None = None


class SCAENA_OT_export_gltf(Button):
    """Bake the scene's materials and write a .glb file. The scene is not changed"""

    bl_idname, bl_label = "scaena.export_gltf", "Export glTF"
    # The export takes the distance fog off and on again. An undo that did not know of that would reuse freed groups.
    bl_options = {"PRESET", "UNDO"}

    filepath: StringProperty(name="File", subtype="FILE_PATH")
    filter_glob: StringProperty(default="*.glb", options={"HIDDEN"})
    check_existing: BoolProperty(default=True, options={"HIDDEN"})
    mode: _property("mode", EnumProperty, items=menu(list(OPTIONS["mode"].choices)))
    texture_size: _property(
        "texture_size", EnumProperty, items=[(str(2**n), f"{2**n} px", "") for n in range(8, 14)], default="2048"
    )
    samples: _property("samples", IntProperty)
    frames: _property("frames", StringProperty, "Particle Frames")
    cliff_triangles: _property("cliff_triangles", IntProperty)
    light_tiles: _property("light_tiles", IntProperty)
    lightmap: _property("lightmap", BoolProperty, "Lightmap UVs")
    verify: _property("check", BoolProperty)  # An operator's `check` is a method.

    _browsed = False

    @classmethod
    def poll(cls, context: Any) -> bool:
        return cls.needs(not Latest.running, "An export is running")

    def invoke(self, context: Any, event: Any) -> set[Any]:
        self.filepath = self.filepath or str(Path(bpy.data.filepath or "untitled").with_suffix(".glb"))
        self._browsed = True
        return self.browse(context)

    def check(self, context: Any) -> bool:
        """Add the suffix while the name is typed, so that the browser can warn of a file that exists."""
        typed = self.filepath
        self.filepath = bpy.path.ensure_ext(typed, ".glb")
        return self.filepath != typed

    def execute(self, context: Any) -> set[Any]:
        """A script waits for the export. Someone who clicked sees it advance, and can cancel it."""
        from ..export.gltf import exporting

        given = {name: getattr(self, "verify" if name == "check" else name) for name in OPTIONS}
        self._steps, Latest.report = exporting(self.chosen_file(), given, context.scene), None
        if not self._browsed:
            return super().execute(context)
        manager, Latest.running = context.window_manager, True
        self._timer = manager.event_timer_add(0.01, window=context.window)
        manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def act(self, context: Any) -> Report | None:
        from ..core.steps import finish

        if not self._browsed:
            Latest.report = finish(self._steps)
            return Latest.report
        end = monotonic() + SLICE
        try:
            while (step := next(self._steps)) and monotonic() < end:
                pass
        except StopIteration as last:
            Latest.report = last.value
            return Latest.report

        def draw(bar: Any, _: Any) -> None:
            row = bar.layout.row()
            row.ui_units_x = 8
            row.progress(factor=step.done, text=f"{step.done:.0%}")
            bar.layout.label(text=step.doing, translate=False)
            bar.layout.label(text="Cancel", icon="EVENT_ESC")

        context.workspace.status_text_set(draw)
        return None

    def modal(self, context: Any, event: Any) -> set[Any]:
        """No event gets past, since the scene must not change under the export."""
        outcome = {"CANCELLED"}
        try:
            if event.type == "ESC":
                self.report({"INFO"}, "The export was cancelled")
            elif event.type != "TIMER" or ((outcome := super().execute(context)) == {"FINISHED"} and not Latest.report):
                outcome = {"RUNNING_MODAL"}
        finally:
            if outcome != {"RUNNING_MODAL"}:
                self.cancel(context)
        return outcome

    def cancel(self, context: Any) -> None:
        """Also called if the browser or the window is closed."""
        if Latest.running:
            Latest.running = False
            self._steps.close()
            context.window_manager.event_timer_remove(self._timer)
            context.workspace.status_text_set(None)
            for area in context.screen.areas:
                area.tag_redraw()


CLASSES = (SCAENA_OT_export_gltf,)
