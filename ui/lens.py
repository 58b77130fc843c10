"""The Lens panel. Its sliders are the sockets of the lens's own node."""

from pathlib import PureWindowsPath
from typing import Any

import bpy

from ..nodes.graph import title
from ..nodes.targets.blender.sockets import port
from ..operators.lens import DISPLAY_VALUES
from .base import Sidebar, draw_sockets, say, section


def _sliders(layout: bpy.types.UILayout, node: bpy.types.Node, *stages: str) -> None:
    from ..nodes.lens import STAGES

    draw_sockets(layout, [port(node.inputs, name) for stage in stages for name in STAGES[stage]])


def _draw_lut(layout: bpy.types.UILayout, node: bpy.types.Node, values: dict[str, Any]) -> None:
    row = layout.row(align=True)
    # A Windows path splits at either slash, and the .blend may come from any system.
    row.operator("scaena.load_lut", text=PureWindowsPath(values["lut"]).name or "Load LUT", icon="FILEBROWSER")
    if values["lut"]:
        row.operator("scaena.remove_lut", text="", icon="X")
        layout.operator_menu_enum("scaena.set_lut_space", "space", text=values["lut_space"] or DISPLAY_VALUES)
        _sliders(layout, node, "lut")


def _draw_view(layout: bpy.types.UILayout, context: bpy.types.Context, view: Any) -> None:
    from ..scene.lens import views

    column = layout.column(align=True)
    column.prop(view.view_settings, "view_transform", text="View")
    column.prop(view.view_settings, "look", text="Look")
    layout.prop(views.view_settings(context.scene), "exposure")


class SCAENA_PT_lens(Sidebar):
    bl_label = "Lens"
    bl_order = 50

    def draw(self, context: bpy.types.Context) -> None:
        from ..scene.lens import editing

        layout: Any = self.layout
        scene = context.scene
        settings, node, view = editing.lens_settings(scene), editing.lens_node(scene), editing.view_node(scene)
        row = layout.row(align=True)
        name = title(PureWindowsPath(settings["lens"]).stem) if settings else "Set Lens"
        row.operator_menu_enum("scaena.set_lens", "lens", text=name, icon="CAMERA_DATA")
        row.operator("scaena.open_lens", text="", icon="FILEBROWSER")
        warnings = editing.lens_warnings(scene)
        if node or warnings:
            row.operator("scaena.remove_lens", text="", icon="X")
        for warning in warnings:
            say(layout, context, warning, "ERROR")
        if not settings:
            return
        if warnings:
            layout.operator("scaena.update_lens", icon="FILE_REFRESH")
        _draw_lut(layout, node, settings["parameters"])
        self._draw_state(layout, context, view)
        if body := section(layout, "lens_bloom", "Bloom", closed=True):
            _sliders(body, node, "bloom")
        if body := section(layout, "lens_edge", "Vignette and Aberration", closed=True):
            _sliders(body, node, "vignette", "aberration")
        if body := section(layout, "lens_grade", "Grade", closed=True):
            if view:
                _draw_view(body, context, view)
                _sliders(body, node, "grade")
                body.operator("scaena.save_cube", icon="EXPORT")
            else:
                body.operator("scaena.add_grade", icon="ADD")
        layout.operator("scaena.grade_image", icon="IMAGE_DATA")

    def _draw_state(self, layout: bpy.types.UILayout, context: bpy.types.Context, view: Any) -> None:
        from ..scene.lens import views

        shading = context.space_data.shading
        layout.prop(shading, "use_compositor", text="Viewport")
        if shading.type not in ("MATERIAL", "RENDERED") and shading.use_compositor != "DISABLED":
            say(layout, context, "Solid shading does not show it", "INFO")
        if view and context.scene.render.image_settings.file_format in views.LINEAR_FORMATS:
            say(layout, context, "The output is scene-linear, so the view and the grade step aside", "INFO")


@bpy.app.handlers.persistent
def _on_change(scene: bpy.types.Scene, graph: bpy.types.Depsgraph) -> None:
    if "scaena_lens_view" in scene and graph.id_type_updated("NODETREE"):
        from ..scene.lens import editing

        editing.cover_outputs(scene)


def register() -> None:
    bpy.app.handlers.depsgraph_update_post.append(_on_change)


def unregister() -> None:
    bpy.app.handlers.depsgraph_update_post.remove(_on_change)


CLASSES = (SCAENA_PT_lens,)
