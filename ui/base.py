"""What every panel shares."""

import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

import bpy
from bpy.types import Context, UILayout, bpy_struct

from ..core.parameters import Parameter
from ..nodes.graph import title

_LETTER_WIDTH, _ICON_WIDTH, _MARGINS = 6.2, 26, 52  # These are pixels, at an interface scale of 1.
_bindings: dict[str, tuple[Any, Any]] = {}


class Sidebar(bpy.types.Panel):
    """A panel in the Scaena tab. `bl_order`: Look 10, Materials 20, Effects 30, Plaques 40, Lens 50, Export 60."""

    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Scaena"


def draw_value(column: UILayout, owner: bpy_struct, path: str, label: str, unit: str = "") -> None:
    """One row. A number has its name inside the slider, since a long name does not fit beside it."""
    known = owner.bl_rna.properties.get(path)
    if unit and getattr(known, "unit", "NONE") == "NONE":
        label = f"{label} ({unit})"
    value = owner.path_resolve(path)
    if isinstance(value, int | float):
        column.prop(owner, path, text=label)
    elif known and known.type == "FLOAT" and known.array_length == 3 and known.subtype != "COLOR":
        column.label(text=label)
        column.row(align=True).prop(owner, path, text="")
    else:
        row = column.split(factor=0.3 if known and known.type == "POINTER" else 0.5, align=True)
        row.label(text=label)
        row.prop(owner, path, text="")


def draw_sockets(layout: UILayout, sockets: Any, parameters: Mapping[str, Parameter] = {}) -> None:
    """Sliders on a group node's own sockets: they can be keyframed, and moving one rebuilds nothing."""
    column, units = layout.column(align=True), {title(name): each.unit for name, each in parameters.items()}
    for socket in sockets:
        if socket is not None and not socket.is_linked:
            draw_value(column, socket, "default_value", socket.name.replace("Lut ", "LUT "), units.get(socket.name, ""))


def say(layout: Any, context: Any, message: str, icon: str = "NONE", share: float = 1.0) -> None:
    """Labels do not wrap by themselves. `share` is how much of the panel's width the layout has."""
    width = (context.region.width / context.preferences.system.ui_scale - _MARGINS) * share
    letters = int((width - (icon != "NONE") * _ICON_WIDTH) / _LETTER_WIDTH)
    column = layout.column(align=True)
    column.scale_y = 0.85
    for index, line in enumerate(textwrap.wrap(message, max(letters, 12), max_lines=8)):
        column.label(text=line, icon="BLANK1" if index and icon != "NONE" else icon, translate=False)


def say_all(layout: Any, context: Context, messages: Sequence[str], icon: str, most: int = 5) -> None:
    """Lines of a report, whose rest is in the Info editor or in its file."""
    for message in messages[:most]:
        say(layout, context, message.strip(), icon)
    if len(messages) > most:
        layout.label(text=f"{len(messages) - most} more in the report", icon="BLANK1")


def section(layout: Any, name: str, label: str, closed: bool = False) -> UILayout | None:
    """The body of a part of a panel that folds away, or None while it is folded."""
    header, body = layout.panel(f"scaena_{name}", default_closed=closed)
    header.label(text=label)
    return body


def bind(operator: str, key: str, value: str, **keymap: str) -> None:
    if keys := bpy.context.window_manager.keyconfigs.addon:
        items = keys.keymaps.new(**keymap).keymap_items  # pyright: ignore[reportArgumentType]
        _bindings[operator] = items, items.new(operator, key, value)  # pyright: ignore[reportArgumentType]


def unbind(operator: str) -> None:
    if operator in _bindings:
        items, item = _bindings.pop(operator)
        items.remove(item)
