"""The Materials panel."""

from typing import Any

import bpy

from ..nodes.graph import sockets, title
from . import pickers
from .base import Sidebar, draw_sockets


class SCAENA_UL_slots(bpy.types.UIList):
    """Slots by name alone. Blender's own list renders a preview of each material, which holds up the window."""

    def draw_item(self, context: Any, layout: Any, data: Any, item: Any, icon: int, active: Any, name: str) -> None:
        layout.label(text=item.name or "Empty", icon="MATERIAL", translate=False)


class SCAENA_PT_materials(Sidebar):
    bl_label, bl_order = "Materials", 20

    def draw(self, context: Any) -> None:
        from ..nodes.osl import switching
        from ..nodes.surface import assembly, patches

        layout: Any = self.layout
        beside = pickers.draw(layout, context, "material")
        beside.operator_menu_enum("scaena.add_overlay", "overlay", text="Add Overlay")
        beside.operator("scaena.build_assets", text="Asset Library")
        if not (ob := context.object) or not ob.material_slots:
            return
        if len(ob.material_slots) > 1:
            layout.template_list("SCAENA_UL_slots", "", ob, "material_slots", ob, "active_material_index", rows=2)
        if not (material := ob.active_material):
            return
        if (definition := assembly.definition_of(material)) and (main := assembly.main_node(material)):
            header, body = layout.panel("scaena_material")
            header.label(text=title(definition.name))
            if body:
                _draw_parameters(body, definition, main, "")
                body.operator("scaena.bake_tile", icon="TEXTURE")
                row, is_on = body.row(align=True), switching.is_on(material)
                row.operator("scaena.use_osl", depress=is_on).enabled = not is_on
                row.operator("scaena.save_osl")
        for overlay in patches.overlays_on(material):
            header, body = layout.panel(f"scaena_{overlay.name}")
            header.label(text=title(overlay.name))
            header.operator("scaena.remove_overlay", text="", icon="X", emboss=False).overlay = overlay.name
            if body and (controls := patches.controls(material, overlay)):
                _draw_parameters(body, overlay, controls, overlay.name)
                if overlay.painted and ob.type == "MESH":
                    body.operator("scaena.paint_overlay", icon="BRUSH_DATA").overlay = overlay.name


def _draw_parameters(layout: Any, definition: Any, node: Any, overlay: str) -> None:
    from ..nodes.surface.pictures import width_socket

    draw_sockets(
        layout, (sockets.port(node.inputs, name) for name in definition.parameters if name not in definition.pictures)
    )
    for name in definition.pictures:
        button = layout.operator("scaena.load_picture", text=f"Use {title(name)}", icon="IMAGE_DATA")
        button.overlay, button.parameter = overlay, name
        draw_sockets(layout, [width_socket(node, name)])


CLASSES = (
    SCAENA_UL_slots,
    SCAENA_PT_materials,
)
