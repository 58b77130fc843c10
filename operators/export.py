"""Export glTF."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, IntProperty, StringProperty

from ..core.report import Report
from ..core.steps import Steps
from ..export.options import OPTIONS
from .base import menu
from .progress import LongButton


def _property(name: str, kind: Callable[..., Any], label: str = "", **more: Any) -> Any:
    option = OPTIONS[name]
    limits = {"min": int(option.low), "max": int(option.high)} if kind is IntProperty else {}
    return kind(
        name=label or name.replace("_", " ").title(),
        description=option.description,
        **{"default": option.default} | limits | more,
    )


class Latest:
    """What the panel shows of the last export."""

    report: Report | None = None


class SCAENA_OT_export_gltf(LongButton):
    """Bake the scene's materials and write a .glb file. The scene is not changed"""

    bl_idname, bl_label = "scaena.export_gltf", "Export glTF"
    bl_options = {"PRESET"}

    filepath: StringProperty(name="File", subtype="FILE_PATH")
    filter_glob: StringProperty(default="*.glb", options={"HIDDEN"})
    check_existing: BoolProperty(default=True, options={"HIDDEN"})
    mode: _property("mode", EnumProperty, items=menu(list(OPTIONS["mode"].choices)))
    texture_size: _property(
        "texture_size", EnumProperty, items=[(str(2**n), f"{2**n} px", "") for n in range(8, 14)], default="2048"
    )
    samples: _property("samples", IntProperty)
    frames: _property("frames", StringProperty, "Particle Frames")
    cliff_triangles: _property("cliff_triangles", IntProperty)
    light_tiles: _property("light_tiles", IntProperty)
    lightmap: _property("lightmap", BoolProperty, "Lightmap UVs")
    ignore_problems: _property("ignore_problems", BoolProperty, options={"SKIP_SAVE"})
    verify: _property("check", BoolProperty)  # An operator's `check` is a method.

    def invoke(self, context: Any, event: Any) -> set[Any]:
        self.filepath = self.filepath or str(Path(bpy.data.filepath or "untitled").with_suffix(".glb"))
        return self.browse(context)

    def check(self, context: Any) -> bool:
        """Add the suffix while the name is typed, so that the browser can warn of a file that exists."""
        typed = self.filepath
        self.filepath = bpy.path.ensure_ext(typed, ".glb")
        return self.filepath != typed

    def steps(self, context: Any) -> Steps[Report]:
        from ..export.gltf import exporting

        given = {name: getattr(self, "verify" if name == "check" else name) for name in OPTIONS}
        Latest.report = None
        Latest.report = report = yield from exporting(self.chosen_file(), given, context.scene)
        return report


CLASSES = (SCAENA_OT_export_gltf,)
