"""The Plaques panel. Its fields read and write what the plaque itself stores."""

from collections.abc import Callable
from pathlib import PureWindowsPath
from typing import Any

import bpy
from bpy import props
from bpy.types import Context, Object, PropertyGroup, UILayout

from ..core.errors import ScaenaError
from ..core.parameters import Parameter
from ..nodes.graph import title
from ..operators.base import menu
from ..operators.choices import named
from ..operators.plaques import is_plaque, selected_plaque, selected_wall
from ..scene.plaques import districts
from ..scene.plaques.settings import DISTRICT_OPTIONS, PARAMETERS, STYLES
from .base import Sidebar, say, section

_SOFT_LIMITS = {"letter_height": 2.0, "width": 20.0, "height": 10.0}
# A field cannot report, so what the last change to a plaque had to say waits here for the panel.
_remarks: dict[int, list[str]] = {}


def _field(parameter: Parameter, read: Callable[[Any], Any], write: Callable[[Any, Any], None]) -> Any:
    common: dict[str, Any] = {"name": parameter.label, "description": parameter.description, "options": set()}
    if choices := parameter.choices:
        return props.EnumProperty(
            items=menu(list(choices)),
            get=lambda self: choices.index(read(self.id_data)),
            set=lambda self, index: write(self.id_data, choices[index]),
            **common,
        )
    common |= {"get": lambda self: read(self.id_data), "set": lambda self, value: write(self.id_data, value)}
    match parameter.kind:
        case "switch":
            return props.BoolProperty(default=parameter.default, **common)
        case "integer":
            return props.IntProperty(min=int(parameter.low), max=int(parameter.high), **common)
        case "number":
            common |= {"min": parameter.low, "max": parameter.high, "default": parameter.default}
            soft_max = _SOFT_LIMITS.get(parameter.name, parameter.high)
            return props.FloatProperty(soft_max=soft_max, unit="LENGTH" if parameter.unit else "NONE", **common)
    if parameter.name == "material":
        common["search"] = lambda self, context, text: [
            *(item[0] for item in named("materials")),
            *bpy.data.materials.keys(),
        ]
    return props.StringProperty(**common)


def _plaque_field(name: str) -> object:
    parameter = PARAMETERS[name]

    def read(ob: Object) -> object:
        return ob["scaena_plaque"]["values"].get(name, parameter.default) if is_plaque(ob) else parameter.default

    def write(ob: Object, value: object) -> None:
        from ..scene.plaques.editing import change_with_report

        if value != read(ob):
            try:
                _remarks[ob.session_uid] = change_with_report(ob, {name: value}, None, None, None).warnings
            except ScaenaError as error:
                _remarks[ob.session_uid] = [str(error)]

    return _field(parameter, read, write)


def _district_field(name: str) -> object:
    return _field(
        DISTRICT_OPTIONS[name],
        lambda collection: bool(collection.get("scaena_district", {}).get(name, DISTRICT_OPTIONS[name].default)),
        lambda collection, value: districts.set_district(collection, **{name: value}) and None,
    )


def _group(name: str, fields: dict[str, Any]) -> Any:
    return type(name, (bpy.types.PropertyGroup,), {"__annotations__": fields})


PlaqueFields = _group("SCAENA_PG_plaque", {name: _plaque_field(name) for name in PARAMETERS})
DistrictFields = _group("SCAENA_PG_district", {name: _district_field(name) for name in DISTRICT_OPTIONS})


def _draw_fields(layout: UILayout, fields: PropertyGroup, *names: str) -> None:
    column = layout.column(align=True)
    column.use_property_split, column.use_property_decorate = True, False
    for name in names:
        column.prop(fields, name)


def _draw_plaque(layout: UILayout, context: Context, ob: Any) -> None:
    fields = ob.scaena_plaque_fields
    layout.textbox(fields, "text")
    for remark in _remarks.get(ob.session_uid, ()):
        say(layout, context, remark, "ERROR")
    _draw_fields(layout, fields, "style", "material", "letters")
    if body := section(layout, "plaque_lettering", "Lettering"):
        row = body.row(align=True)
        row.operator("scaena.plaque_font", text=PureWindowsPath(fields.font).name or "Roman Capitals", icon="FILE_FONT")
        if fields.font:
            row.operator("scaena.plaque_capitals", text="", icon="X")
        _draw_fields(body, fields, "classical", "align", "tracking", "line_spacing")
    if body := section(layout, "plaque_size", "Size and Place"):
        free = body.column()
        free.active = not (fields.width or fields.height)
        _draw_fields(free, fields, "letter_height")
        _draw_fields(body, fields, "width", "height", *["wrap"] * bool(fields.width and fields.height), "facing")
        body.operator("scaena.mount_plaque", icon="SNAP_FACE")
    if body := section(layout, "plaque_cut", "Cut", closed=True):
        _draw_fields(body, fields, "depth", "wear", "detail", "seed")
    district = districts.district_of(ob)
    row = layout.row(align=True)
    row.operator("scaena.plaque_district", text=district.name if district else None, icon="OUTLINER_COLLECTION")
    if district:
        is_main = districts.plaques_in(district)[:1] == [ob]
        button = row.operator("scaena.plaque_district", text="", icon="SOLO_ON" if is_main else "SOLO_OFF")
        button.district, button.main = district.name, True


class SCAENA_PT_plaques(Sidebar):
    bl_label, bl_order = "Plaques", 40

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        wall = selected_wall(context)
        place = "beside this one" if selected_plaque(context) else "at the 3D cursor"
        layout.label(text=f"Add to {wall.name}" if wall else f"Add {place}", translate=False)
        row = layout.row(align=True)
        for style in STYLES:
            row.operator("scaena.add_plaque", text=title(style)).style = style
        if is_plaque(context.object):
            _draw_plaque(layout.column(), context, context.object)
        if (found := districts.districts(context.scene)) and (body := section(layout, "districts", "Districts")):
            for district in found:
                row = body.row(align=True)
                row.prop(district.scaena_district_fields, "active", text=district.name, translate=False)
                row.prop(district.scaena_district_fields, "keep_main", text="", icon="PINNED")


CLASSES = (PlaqueFields, DistrictFields, SCAENA_PT_plaques)
_OWNERS: dict[str, tuple[Any, Any]] = {
    "scaena_plaque_fields": (bpy.types.Object, PlaqueFields),
    "scaena_district_fields": (bpy.types.Collection, DistrictFields),
}


def register() -> None:
    for name, (owner, group) in _OWNERS.items():
        setattr(owner, name, props.PointerProperty(type=group))


def unregister() -> None:
    for name, (owner, _) in _OWNERS.items():
        delattr(owner, name)
    _remarks.clear()
