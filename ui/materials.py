"""The Materials panel."""

from typing import Any

import bpy

from ..nodes.graph import title
from ..nodes.targets.blender import sockets
from ..operators.plaques import is_plaque
from . import pickers
from .base import Sidebar, draw_sockets, section
from .packs import draw_missing

MOST_SLOTS = 4  # More go into a menu.


def _draw_slots(layout: Any, ob: Any) -> None:
    """Not as a UIList, which renders a preview of each material, shown or not. That can freeze the window for long."""
    for index, slot in enumerate(ob.material_slots):
        button = layout.operator(
            "scaena.pick_slot", text=slot.name or "Empty", translate=False, depress=index == ob.active_material_index
        )
        button.index = index


class SCAENA_MT_slots(bpy.types.Menu):
    """Choose which of the object's materials to tune or replace"""

    bl_label = "Material Slot"

    def draw(self, context: bpy.types.Context) -> None:
        _draw_slots(self.layout, context.object)


class SCAENA_PT_materials(Sidebar):
    bl_label, bl_order = "Materials", 20

    def draw(self, context: Any) -> None:
        from ..nodes.targets.blender import assembly, curves
        from ..nodes.targets.blender.patches import overlays
        from ..nodes.targets.osl import switching

        layout: Any = self.layout
        beside = pickers.draw(layout, context, "material")
        row = beside.row()
        row.active = bool(context.object and context.object.active_material)
        row.operator_menu_enum("scaena.add_overlay", "overlay", text="Add Overlay")
        beside.operator("scaena.add_layer", text="Add Layer")
        beside.operator("scaena.load_scan", text="From Scan", icon="FILEBROWSER")
        beside.operator("scaena.build_assets", text="Asset Library")
        if not (ob := context.object) or not ob.material_slots:
            return
        if len(ob.material_slots) > MOST_SLOTS:
            name = ob.material_slots[ob.active_material_index].name or "Empty"
            layout.menu("SCAENA_MT_slots", text=name, icon="MATERIAL", translate=False)
        elif len(ob.material_slots) > 1:
            _draw_slots(layout.grid_flow(row_major=True, columns=2, even_columns=True, align=True), ob)
        if not (material := ob.active_material):
            return
        # On a plaque these start folded, so that its text is on the screen.
        prefix = "scaena_on_plaque" if (folded := is_plaque(ob)) else "scaena"
        if (definition := assembly.definition_of(material)) and (main := assembly.main_node(material)):
            header, body = layout.panel(f"{prefix}_material", default_closed=folded)
            header.label(text=title(definition.name))
            if body:
                _draw_parameters(body, definition, main, "")
                row, is_on = body.row(align=True), switching.is_on(material)
                row.operator("scaena.use_osl", depress=is_on).enabled = not is_on
                row.operator("scaena.save_osl")
        _draw_layers(layout, ob, material)
        layout.operator("scaena.bake_tile", icon="TEXTURE")
        layout.operator_menu_enum("scaena.save_shader", "language", icon="EXPORT")
        for overlay in overlays.overlays_on(material):
            header, body = layout.panel(f"{prefix}_{overlay.name}", default_closed=folded or overlay.folded)
            header.label(text=title(overlay.name))
            header.operator("scaena.remove_overlay", text="", icon="X", emboss=False).overlay = overlay.name
            if body and (controls := overlays.controls(material, overlay)):
                _draw_parameters(body, overlay, controls, overlay.name)
                if overlay.follows:
                    text = f"Along {curve.name}" if (curve := curves.followed(controls, overlay)) else "Along Curve"
                    body.operator("scaena.follow_curve", text=text, icon="CURVE_DATA").overlay = overlay.name
                if overlay.painted and ob.type == "MESH":
                    body.operator("scaena.paint_overlay", icon="BRUSH_DATA").overlay = overlay.name


def _draw_layers(layout: bpy.types.UILayout, ob: bpy.types.Object, material: bpy.types.Material) -> None:
    """The top layer comes first, as in a paint program."""
    from ..nodes.targets.blender import blends

    layers = blends.layers_of(material)
    for index, layer in reversed(list(enumerate(layers))):
        header, body = layout.panel(f"scaena_layer_{index}", default_closed=not index)
        where = f"along {layer.curve.name}" if layer.curve else f"by {layer.rule.name}" if layer.rule else "base"
        header.label(text=f"{layer.name}, {where}", translate=False)
        buttons = header.row(align=True)
        shown = {"reload": layer.source and "FILE_REFRESH", "change": "PREFERENCES", "remove": len(layers) > 1 and "X"}
        for verb, icon in shown.items():
            if icon:
                buttons.operator(f"scaena.{verb}_layer", text="", icon=icon, emboss=False).index = index
        if not body or not layer.group:
            continue
        if (rule := layer.rule) and layer.border:
            draw_sockets(body, (sockets.port(layer.border.inputs, name) for name in rule.parameters), rule.parameters)
            if rule.painted and ob.type == "MESH":
                body.operator("scaena.paint_layer", icon="BRUSH_DATA").index = index
            body = section(body, f"layer_{index}_material", "Material", closed=True)
        if body:
            draw_sockets(body, layer.sliders().values())


def _draw_parameters(layout: bpy.types.UILayout, definition: Any, node: bpy.types.Node, overlay: str) -> None:
    from ..nodes.targets.blender.pictures import width_socket

    draw_missing(layout, bpy.context, definition)
    names = (name for name in definition.parameters if name not in definition.pictures)
    draw_sockets(layout, (sockets.port(node.inputs, name) for name in names), definition.parameters)
    for name in definition.pictures:
        button = layout.operator("scaena.load_picture", text=f"Use {title(name)}", icon="IMAGE_DATA")
        button.overlay, button.parameter = overlay, name
        draw_sockets(layout, [width_socket(node, name)])


CLASSES = (SCAENA_MT_slots, SCAENA_PT_materials)
