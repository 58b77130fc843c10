"""What every panel shares."""

import textwrap
from typing import Any

import bpy

_LETTER_WIDTH = 7.5  # In pixels, at an interface scale of 1.


class Sidebar(bpy.types.Panel):
    """A panel in the Scaena tab. `bl_order`: Look 10, Materials 20, Effects 30, Plaques 40, Lens 50, Export 60."""

    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Scaena"


def draw_sockets(layout: Any, sockets: Any) -> None:
    """Sliders on a group node's own sockets: they can be keyframed, and moving one rebuilds nothing."""
    column = layout.column(align=True)
    for socket in sockets:
        if socket is None or socket.is_linked:
            continue
        if socket.type == "RGBA":
            row = column.split(factor=0.55, align=True)
            row.label(text=socket.name)
            row.prop(socket, "default_value", text="")
        else:
            column.prop(socket, "default_value", text=socket.name)


def say(layout: Any, context: Any, message: str, icon: str = "NONE", share: float = 1.0) -> None:
    """Labels do not wrap by themselves. `share` is how much of the panel's width the layout has."""
    letters = int(context.region.width / (_LETTER_WIDTH * context.preferences.system.ui_scale) * share) - 10
    column = layout.column(align=True)
    for index, line in enumerate(textwrap.wrap(message, max(letters, 16))):
        column.label(text=line, icon="BLANK1" if index and icon != "NONE" else icon)


def section(layout: Any, name: str, label: str, closed: bool = False) -> Any:
    """The body of a part of a panel that folds away, or None while it is folded."""
    header, body = layout.panel(f"scaena_{name}", default_closed=closed)
    header.label(text=label)
    return body
