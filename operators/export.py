"""Export glTF."""

from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, StringProperty

from ..core.report import Report
from .base import Button


class SCAENA_OT_export_gltf(Button):
    """Bake the scene's materials and write a .glb file. The scene is not changed"""

    bl_idname, bl_label = "scaena.export_gltf", "Export glTF"
    bl_options = set()

    filepath: StringProperty(name="File", subtype="FILE_PATH")
    filter_glob: StringProperty(default="*.glb", options={"HIDDEN"})
    check_existing: BoolProperty(default=True, options={"HIDDEN"})
    texture_size: EnumProperty(
        name="Texture Size",
        description="The largest side of a baked texture",
        items=[(str(2**power), f"{2**power} px", "") for power in range(8, 14)],
        default="2048",
    )

    def invoke(self, context: Any, event: Any) -> set[Any]:
        self.filepath = self.filepath or str(Path(bpy.data.filepath or "untitled").with_suffix(".glb"))
        return self.browse(context)

    def check(self, context: Any) -> bool:
        """Add the suffix while the name is typed, so that the browser can warn of a file that exists."""
        typed = self.filepath
        self.filepath = bpy.path.ensure_ext(typed, ".glb")
        return self.filepath != typed

    def act(self, context: Any) -> Report:
        from ..export.gltf import export_gltf

        return export_gltf(self.chosen_file(), int(self.texture_size), scene=context.scene)


CLASSES = (SCAENA_OT_export_gltf,)
