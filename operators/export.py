"""Export glTF."""

from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, IntProperty, StringProperty
from bpy.types import Context, Event

from ..core.parameters import Parameter
from ..core.report import Report
from ..core.steps import Steps
from ..export.api import OPTIONS, exporting
from .base import menu
from .progress import LongButton

_PROPERTIES = {"integer": IntProperty, "switch": BoolProperty, "choice": EnumProperty, "text": StringProperty}
_RENAMED = {"check": "verify"}  # An operator's `check` is a method.
# These keywords make a field differ from what its option's declaration gives. One that has `items` is a menu.
_FIELDS: dict[str, dict[str, object]] = {
    "texture_size": {"items": [(str(2**n), f"{2**n} px", "") for n in range(8, 14)]},
    "frames": {"name": "Particle Frames"},
    "lightmap": {"name": "Lightmap UVs"},
    "ignore_problems": {"options": {"SKIP_SAVE"}},
}


def _property(option: Parameter) -> object:
    keywords: dict[str, Any] = {"name": option.label, "description": option.description, "default": option.default}
    keywords |= {"items": menu(list(option.choices))} if option.choices else {}
    keywords |= _FIELDS.get(option.name, {})
    if "items" in keywords:
        keywords["default"] = str(option.default)
        return EnumProperty(**keywords)
    if option.kind == "integer":
        keywords.update(min=int(option.low), max=int(option.high))
    return _PROPERTIES[option.kind](**keywords)


class _OptionFields:
    """Gives an operator a property for each of the export's options. The dialog shows the choices first."""

    __annotations__ = {
        _RENAMED.get(option.name, option.name): _property(option)
        for option in sorted(OPTIONS.values(), key=lambda option: not option.choices)
    }


class Latest:
    """What the panel shows of the last export."""

    report: Report | None = None


class SCAENA_OT_export_gltf(_OptionFields, LongButton):
    """Bake the scene's materials and write a .glb file. The scene is not changed"""

    bl_idname, bl_label = "scaena.export_gltf", "Export glTF"
    bl_options = {"PRESET"}

    filepath: StringProperty(name="File", subtype="FILE_PATH")
    filter_glob: StringProperty(default="*.glb", options={"HIDDEN"})
    check_existing: BoolProperty(default=True, options={"HIDDEN"})

    def invoke(self, context: Context, event: Event) -> set[str]:
        self.filepath = self.filepath or str(Path(bpy.data.filepath or "untitled").with_suffix(".glb"))
        return self.browse(context)

    def check(self, context: Context) -> bool:
        """Add the suffix while the name is typed, so that the browser can warn of a file that exists."""
        typed = self.filepath
        self.filepath = bpy.path.ensure_ext(typed, ".glb")
        return self.filepath != typed

    def steps(self, context: Context) -> Steps[Report]:
        given = {name: getattr(self, _RENAMED.get(name, name)) for name in OPTIONS}
        Latest.report = None
        Latest.report = report = yield from exporting(self.chosen_file(), given, context.scene)
        return report


CLASSES = (SCAENA_OT_export_gltf,)
