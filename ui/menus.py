"""Scaena in the Add menu, which also puts each entry into F3's search."""

from typing import Any

import bpy
from bpy.types import Context

from ..scene.plaques.settings import STYLES
from . import pickers


class _Choices(bpy.types.Menu):
    kind = ""

    def draw(self, context: bpy.types.Context) -> None:
        self.draw_entries(self.layout, pickers.items(self.kind))

    def draw_entries(self, layout: Any, items: Any) -> None:
        for name, label, _, icon, _ in items:
            button = layout.operator(f"scaena.{pickers.PICKERS[self.kind].operator}", text=label, icon_value=icon)
            setattr(button, self.kind, name)


class SCAENA_MT_looks(_Choices):
    bl_label, kind = "Look", "look"


class SCAENA_MT_materials(_Choices):
    bl_label, kind = "Material", "material"


class SCAENA_MT_effects(_Choices):
    bl_label, kind = "Effect", "effect"

    def draw(self, context: Context) -> None:
        from ..nodes.effects.definitions import all_effects

        row, effects = self.layout.row(), all_effects()
        for section in sorted({effect.section for effect in effects.values()}):
            column = row.column()
            column.label(text=section)
            column.separator()
            self.draw_entries(column, [item for item in pickers.items("effect") if effects[item[0]].section == section])


class SCAENA_MT_add(bpy.types.Menu):
    bl_label = "Scaena"

    def draw(self, context: Context) -> None:
        layout: Any = self.layout
        layout.menu("SCAENA_MT_looks", icon="LIGHT_SUN")
        layout.menu("SCAENA_MT_materials", icon="MATERIAL")
        layout.operator("scaena.load_scan", text="Material from Scan", icon="FILEBROWSER")
        layout.operator_menu_enum("scaena.add_overlay", "overlay", text="Overlay", icon="MOD_FLUIDSIM")
        layout.menu("SCAENA_MT_effects", icon="PARTICLES")
        layout.separator()
        for style in STYLES:
            layout.operator("scaena.add_plaque", text=f"Plaque: {style.title()}", icon="FONT_DATA").style = style
        layout.separator()
        layout.operator_menu_enum("scaena.set_lens", "lens", text="Lens", icon="CAMERA_DATA")
        layout.operator("scaena.remove_look", icon="X")


def _draw_entry(menu: Any, context: Context | None = None) -> None:
    menu.layout.menu("SCAENA_MT_add", icon="SCENE_DATA")


def register() -> None:
    bpy.types.VIEW3D_MT_add.append(_draw_entry)


def unregister() -> None:
    bpy.types.VIEW3D_MT_add.remove(_draw_entry)


CLASSES = (SCAENA_MT_looks, SCAENA_MT_materials, SCAENA_MT_effects, SCAENA_MT_add)
