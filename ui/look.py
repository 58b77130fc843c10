"""The Look panel."""

from typing import Any

from .. import presets
from ..nodes.graph import title
from .base import Sidebar


class SCAENA_PT_look(Sidebar):
    bl_label, bl_order = "Look", 10

    def draw(self, context: Any) -> None:
        from ..scene.looks import applied
        from ..scene.roles import role_of

        layout: Any = self.layout
        current = applied(context.scene)
        column = layout.column(align=True)
        column.scale_y = 1.3
        for name in presets.names("look"):
            column.operator(
                "scaena.apply_look", text=title(name), icon="LIGHT_SUN", depress=name == current
            ).look = name
        row = layout.row(align=True)
        row.operator("scaena.load_look", text="From File", icon="FILEBROWSER")
        row.operator("scaena.remove_look", text="Remove", icon="X")
        if ob := context.object:
            row = layout.row()
            row.label(text=ob.name, icon="OBJECT_DATA", translate=False)
            row.operator_menu_enum("scaena.set_role", "role", text=title(role_of(ob)))


CLASSES = (SCAENA_PT_look,)
