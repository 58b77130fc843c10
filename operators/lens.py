"""The buttons of the Lens panel."""

from functools import cache
from pathlib import Path

from bpy.props import EnumProperty, IntProperty, StringProperty
from bpy.types import Context
from bpy_extras.io_utils import ExportHelper, ImportHelper

from ..core.errors import ScaenaError
from ..core.report import Report
from ..core.steps import Step, Steps
from ..presets.cube import MAX_SIZE
from ..scene.grading.sequences import FORMATS, pairs
from .base import Button
from .choices import choices
from .progress import LongButton

DISPLAY_VALUES = "Display Values"


@cache  # Blender needs the strings of a dynamic enum to stay alive.
def _spaces() -> list[tuple[str, str, str]]:
    from ..scene.lens import views

    about = "The picture after the view transform, which is what most creative LUTs expect"
    return [(DISPLAY_VALUES, DISPLAY_VALUES, about), *((space, space, "") for space in views.color_spaces())]


def _space(choice: str) -> str:
    return "" if choice == DISPLAY_VALUES else choice


class _OnLens(Button):
    @classmethod
    def poll(cls, context: Context) -> bool:
        from ..scene.lens import editing

        return cls.needs(editing.lens_node(context.scene), "The scene has no lens")


class SCAENA_OT_set_lens(Button):
    """Give the scene a lens, in place of the one it has"""

    bl_idname = "scaena.set_lens"
    bl_label = "Set Lens"

    lens: EnumProperty(name="Lens", items=choices("lenses"))

    def act(self, context: Context) -> Report:
        from ..scene.lens import editing

        return editing.set_lens(self.lens, scene=context.scene)


class SCAENA_OT_open_lens(Button, ImportHelper):
    """Give the scene a lens from a .toml file"""

    bl_idname = "scaena.open_lens"
    bl_label = "Open Lens"

    filepath: StringProperty(subtype="FILE_PATH")
    filter_glob: StringProperty(default="*.toml", options={"HIDDEN"})

    def act(self, context: Context) -> Report:
        from ..scene.lens import editing

        return editing.set_lens(self.filepath, scene=context.scene)


class SCAENA_OT_remove_lens(Button):
    """Take the lens off, and give back your compositor and view transform"""

    bl_idname = "scaena.remove_lens"
    bl_label = "Remove Lens"

    def act(self, context: Context) -> Report:
        from ..scene.lens import editing

        return editing.remove_lens(context.scene)


class SCAENA_OT_update_lens(_OnLens):
    """Switch the lens on, and take the scene's present view transform, look and curves into it"""

    bl_idname = "scaena.update_lens"
    bl_label = "Update Lens"

    def act(self, context: Context) -> Report:
        from ..scene.lens import editing

        return editing.change_lens(context.scene)


class SCAENA_OT_add_grade(_OnLens):
    """Switch the built-in grade on. The view transform moves into the lens"""

    bl_idname = "scaena.add_grade"
    bl_label = "Add Grade"

    def act(self, context: Context) -> Report:
        from ..scene.lens import editing

        return editing.change_lens(context.scene, grade=1.0)


class SCAENA_OT_load_lut(_OnLens, ImportHelper):
    """Grade with a .cube file, which is packed into the .blend"""

    bl_idname = "scaena.load_lut"
    bl_label = "Load LUT"

    filepath: StringProperty(subtype="FILE_PATH")
    filter_glob: StringProperty(default="*.cube", options={"HIDDEN"})
    space: EnumProperty(name="Input", description="What the LUT expects", items=lambda self, context: _spaces())

    def act(self, context: Context) -> Report:
        from ..scene.lens import editing

        return editing.change_lens(context.scene, lut=self.filepath, lut_space=_space(self.space))


class SCAENA_OT_set_lut_space(_OnLens):
    """Choose what the LUT expects: display values, or the colour space of log footage"""

    bl_idname = "scaena.set_lut_space"
    bl_label = "LUT Input"

    space: EnumProperty(name="Input", items=lambda self, context: _spaces())

    def act(self, context: Context) -> Report:
        from ..scene.lens import editing

        return editing.change_lens(context.scene, lut_space=_space(self.space))


class SCAENA_OT_remove_lut(_OnLens):
    """Take the LUT out of the lens"""

    bl_idname = "scaena.remove_lut"
    bl_label = "Remove LUT"

    def act(self, context: Context) -> Report:
        from ..scene.lens import editing

        return editing.change_lens(context.scene, lut="")


class SCAENA_OT_save_cube(_OnLens, ExportHelper):
    """Save the LUT and the grade as one .cube file, for game engines and editors"""

    bl_idname = "scaena.save_cube"
    bl_label = "Save as .cube"
    bl_options = {"REGISTER"}
    filename_ext = ".cube"

    filepath: StringProperty(subtype="FILE_PATH")
    filter_glob: StringProperty(default="*.cube", options={"HIDDEN"})
    size: IntProperty(name="Size", description="Entries along each axis", default=33, min=3, max=MAX_SIZE[3])

    def act(self, context: Context) -> Report:
        from ..scene.grading import grade

        return grade.save_cube(self.filepath, size=self.size, scene=context.scene)


class SCAENA_OT_grade_image(LongButton, _OnLens, ImportHelper):
    """Apply this lens to an image file, and save the result beside it. For a sequence, type # for each digit"""

    bl_idname = "scaena.grade_image"
    bl_label = "Grade Image"
    bl_options = {"REGISTER"}

    filepath: StringProperty(subtype="FILE_PATH")
    filter_glob: StringProperty(default=";".join(f"*{suffix}" for suffix in FORMATS), options={"HIDDEN"})
    ending: StringProperty(name="Ending", description="Follows the name in the result's name", default="-graded.png")

    def steps(self, context: Context) -> Steps[Report]:
        from ..scene.grading import grade

        source = Path(self.filepath)
        if not source.name:
            raise ScaenaError("Choose an image to grade")
        output = source.parent / (source.stem + self.ending)
        jobs, missing = pairs(source, output, overwrite_input=False)
        notes, warnings = [f"The sequence has no frame {missing}"] if missing else [], list[str]()
        for index, (path, target) in enumerate(jobs):
            yield Step(index / len(jobs), path.name)
            warnings += grade.grade_image(path, target, None, scene=context.scene).warnings
        return Report(f"Wrote {output}", notes, list(dict.fromkeys(warnings)))


CLASSES = (
    SCAENA_OT_set_lens,
    SCAENA_OT_open_lens,
    SCAENA_OT_remove_lens,
    SCAENA_OT_update_lens,
    SCAENA_OT_add_grade,
    SCAENA_OT_load_lut,
    SCAENA_OT_set_lut_space,
    SCAENA_OT_remove_lut,
    SCAENA_OT_save_cube,
    SCAENA_OT_grade_image,
)
