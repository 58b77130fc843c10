"""The Export panel."""

from typing import Any

from .base import Sidebar


class SCAENA_PT_export(Sidebar):
    bl_label, bl_order = "Export", 60

    def draw(self, context: Any) -> None:
        self.layout.operator("scaena.export_gltf", icon="EXPORT")


CLASSES = (SCAENA_PT_export,)
