"""Variants, as a part of the Materials panel."""

import bpy
from bpy.types import Context

from ..nodes.graph import title
from .base import Sidebar


def _active_name(context: Context) -> str:
    material = context.object and context.object.active_material
    return material.get("scaena", {}).get("material", "") if material else ""


class SCAENA_MT_variants(bpy.types.Menu):
    """Set the material to one of its variants"""

    bl_label = "Use Variant"

    def draw(self, context: Context) -> None:
        from ..nodes.surface.recipes import variant_names

        for name in (names := variant_names(_active_name(context))):
            self.layout.operator("scaena.use_variant", text=title(name), translate=False).variant = name
        if not names:
            self.layout.label(text="It has none yet")


class SCAENA_PT_variants(Sidebar):
    bl_label, bl_order, bl_parent_id = "Variants", 21, "SCAENA_PT_materials"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Context) -> None:
        from ..nodes.surface.definitions import material_names
        from ..scene.materials.variants import list_variants

        row, active = self.layout.row(align=True), _active_name(context)
        row.enabled = bool(active)
        row.menu("SCAENA_MT_variants")
        row.operator("scaena.save_variant", text="Save", icon="FILE_TICK")
        column = self.layout.column(align=True)
        for material, name in ((material, name) for material, names in list_variants().items() for name in names):
            row, label = column.row(align=True), f"{title(material)}: {title(name)}"
            if material == active:
                row.operator("scaena.use_variant", text=label, translate=False).variant = name
            elif material in material_names():
                button = row.operator("scaena.assign_material", text=label, translate=False)
                button.material, button.variant = material, name
            else:  # It is of a scan, or of a pack that is missing.
                row.label(text=label, translate=False)
            button = row.operator("scaena.delete_variant", text="", icon="X")
            button.material, button.variant = material, name


CLASSES = (SCAENA_MT_variants, SCAENA_PT_variants)
