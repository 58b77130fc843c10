"""Save as Shader."""

from pathlib import Path

import bpy
from bpy.props import BoolProperty, EnumProperty, StringProperty

from ..core.report import Report
from .materials import OnMaterial

_LANGUAGES = [
    (".gdshader", "Godot", "A spatial shader for Godot 4"),
    (".hlsl", "HLSL", "For Unity's Custom Function node and Unreal's Custom node"),
    (".glsl", "GLSL", "A function to include in a fragment shader"),
    (".osl", "OSL", "Open Shading Language, for other renderers"),
]


class SCAENA_OT_save_shader(OnMaterial):
    """Write the material and its overlays, as they are set now, as one shader for a game engine or another renderer"""

    bl_idname, bl_label = "scaena.save_shader", "Save as Shader"
    bl_options = set()

    filepath: StringProperty(name="File", subtype="FILE_PATH")
    filter_glob: StringProperty(default=";".join(f"*{suffix}" for suffix, *_ in _LANGUAGES), options={"HIDDEN"})
    check_existing: BoolProperty(default=True, options={"HIDDEN"})
    language: EnumProperty(name="Language", items=_LANGUAGES, description="For a file name without a suffix")

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        self.filepath = bpy.path.clean_name(context.object.active_material.name) + self.language
        return self.browse(context)

    def act(self, context: bpy.types.Context) -> Report:
        from ..scene.materials.shaders import write_shader

        path, material = self.chosen_file(), context.object.active_material
        assert material
        return write_shader(material, path if Path(path).suffix else path + self.language)


CLASSES = (SCAENA_OT_save_shader,)
