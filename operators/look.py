"""The buttons of the Look panel."""

from collections.abc import Mapping
from typing import Any

from bpy.props import BoolProperty, EnumProperty, FloatProperty, IntProperty, StringProperty
from bpy.types import Context, Event, Object, OperatorProperties, Scene

from .. import presets
from ..core.report import Report
from .base import Button, Described, OnFaces, Picked, menu
from .blends import material_property
from .choices import choices

BUILD = "Grow houses, trees, streets and a horizon on the blockout. Off, its geometry stays as it is"
_MEANINGS = {"auto": "Go back to guessing", "keep": "Leave it out of every look"}


def _roles() -> Any:
    items = [(role, label, _MEANINGS.get(role, "")) for role, label, _ in menu(list(presets.ROLE_CHOICES))]
    return EnumProperty(name="Role", items=items)


def switches(context: Context) -> Mapping[str, object]:
    return context.scene.get("scaena_look", {}).get("switches", {})


def builds(context: Context) -> bool:
    """The switch of the scene's look, or else the one that the panel shows before there is a look."""
    return bool(switches(context).get("build", getattr(context.window_manager, "scaena_build", True)))


def _dress(context: Context, look: str | None = None, preview: bool = False) -> Report:
    """Apply a look, or the scene's own again, and make the viewport ready for the work on it."""
    from ..scene.looks import apply_look, refresh_look

    if look is None:
        report = refresh_look(context.scene)
    else:
        report = apply_look(look, context.scene, **({} if builds(context) else {"build": False}))
    if preview and context.area and context.area.type == "VIEW_3D":
        shading = context.area.spaces.active.shading
        shading.use_scene_lights = shading.use_scene_world = True
        shading.type = "RENDERED" if shading.type == "RENDERED" else "MATERIAL"
    return report


def _refreshed(context: Context, summary: str) -> Report:
    """A new role shows at once in a scene that has a look."""
    return Report(summary, warnings=_dress(context).warnings if "scaena_look" in context.scene else [])


def _preview() -> Any:
    return BoolProperty(name="Show in Viewport", description="Light a solid viewport as the render is", default=True)


class SCAENA_OT_apply_look(Picked, Described, Button):
    """Dress the scene: materials by role, light, atmosphere, particles and lens. It replaces the look that it has"""

    bl_idname, bl_label, takes = "scaena.apply_look", "Apply Look", "look"

    look: EnumProperty(name="Look", items=choices("looks"))
    preview: _preview()

    def act(self, context: Context) -> Report:
        return _dress(context, self.look, self.preview)


class _OnFile(Button):
    filepath: StringProperty(name="File", subtype="FILE_PATH")
    filter_glob: StringProperty(default="*.toml", options={"HIDDEN"})

    def invoke(self, context: Context, event: Event) -> set[str]:
        return self.browse(context)


class _OnLook(Button):
    @classmethod
    def poll(cls, context: Context) -> bool:
        return cls.needs("scaena_look" in context.scene, "The scene has no look")


class SCAENA_OT_load_look(_OnFile):
    """Dress the scene in a look from a .toml file"""

    bl_idname, bl_label = "scaena.load_look", "Apply Look File"

    preview: _preview()

    def act(self, context: Context) -> Report:
        return _dress(context, self.chosen_file(), self.preview)


class SCAENA_OT_save_look(_OnFile, _OnLook):
    """Write the look as it is set now, with the roles that you have given, to a .toml file"""

    bl_idname, bl_label, bl_options = "scaena.save_look", "Save Look", {"REGISTER"}

    def invoke(self, context: Context, event: Event) -> set[str]:
        self.filepath = self.filepath or f"my-{context.scene['scaena_look']['name']}.toml"
        return self.browse(context)

    def act(self, context: Context) -> Report:
        from ..scene.looks import save_look

        return save_look(self.chosen_file(), context.scene)


class SCAENA_OT_refresh_look(_OnLook):
    """Take in new objects or a camera that has moved. What you have changed is kept"""

    bl_idname, bl_label = "scaena.refresh_look", "Refresh Look"

    def act(self, context: Context) -> Report:
        return _dress(context)


class SCAENA_OT_rebuild_look(_OnLook):
    """Change what the look does. What you have changed is kept"""

    bl_idname, bl_label = "scaena.rebuild_look", "Rebuild Look"

    build: BoolProperty(name="Build", description=BUILD, options={"SKIP_SAVE", "HIDDEN"})
    view: IntProperty(
        name="View",
        description="Move to a view that the look has found, where 1 is the best, or go back to your own camera",
        min=0,
        max=presets.MOST_VIEWS,
        options={"SKIP_SAVE", "HIDDEN"},
    )
    placeholders: EnumProperty(
        name="Replace",
        description="Which materials the look may replace",
        items=[(name, name.title(), about) for name, about in presets.PLACEHOLDERS.items()],
        options={"SKIP_SAVE", "HIDDEN"},
    )

    @staticmethod
    def _given(properties: OperatorProperties) -> list[str]:
        return [name for name in ("build", "view", "placeholders") if properties.is_property_set(name)]

    @classmethod
    def description(cls, context: Context, properties: OperatorProperties) -> str:
        return "\n".join(properties.bl_rna.properties[name].description for name in cls._given(properties))

    def act(self, context: Context) -> Report:
        from ..scene.looks import rebuild_look

        return rebuild_look(context.scene, **{name: getattr(self, name) for name in self._given(self.properties)})


class SCAENA_OT_remove_look(Button):
    """Give back the scene's own materials, world, lights and settings. What you have changed is kept"""

    bl_idname, bl_label = "scaena.remove_look", "Remove Look"

    @classmethod
    def poll(cls, context: Context) -> bool:
        # An object that was appended from another file may be dressed in a scene that has no look.
        slots = context.object.material_slots if context.object else ()
        is_dressed = any(slot.material and "scaena_outfit" in slot.material for slot in slots)
        return cls.needs("scaena_look" in context.scene or is_dressed, "The scene has no look")

    def act(self, context: Context) -> Report:
        from ..scene.looks import remove_look

        # The status bar shows only the last line, which must say what was kept.
        report = remove_look(context.scene)
        return Report(". ".join([report.summary, *report.notes]), warnings=report.warnings)


class SCAENA_OT_set_role(Button):
    """Say what the selected objects are, in place of the guess"""

    bl_idname, bl_label = "scaena.set_role", "Set Role"

    role: _roles()

    @classmethod
    def poll(cls, context: Context) -> bool:
        return cls.needs(context.selected_editable_objects, "Select an object")

    def act(self, context: Any) -> Report:
        from ..scene.roles import set_role

        for ob in (objects := context.selected_editable_objects):
            set_role(ob, self.role)
        return _refreshed(context, f"Set {len(objects)} objects to {self.role}")


class SCAENA_OT_set_role_material(_OnLook):
    """Dress a role in a material of your own, a blend, or another of Scaena's. Yours is copied, and stays as it is"""

    bl_idname, bl_label = "scaena.set_role_material", "Material for Role"

    role: EnumProperty(name="Role", items=menu(list(presets.ROLES)), default="wall")
    material: material_property("Leave it empty to go back to the look's own")

    def invoke(self, context: Context, event: Event) -> set[str]:
        return context.window_manager.invoke_props_dialog(self)  # pyright: ignore[reportReturnType]

    def act(self, context: Context) -> Report:
        from ..scene.looks import set_role_material
        from ..scene.materials.naming import material_named

        return set_role_material(self.role, material_named(self.material) if self.material else None, context.scene)


class _OnFaces(OnFaces):
    role: _roles()

    def mark(self, ob: Object, faces: list[int], scene: Scene) -> None:
        raise NotImplementedError

    def act(self, context: Any) -> Report:
        with self.selected(context) as chosen:
            for ob, faces in chosen.items():
                self.mark(ob, faces, context.scene)
            return _refreshed(context, f"{self.bl_label}: {self.role}")


class SCAENA_OT_set_face_role(_OnFaces):
    """Say what the selected faces are, in every object that uses their mesh"""

    bl_idname, bl_label = "scaena.set_face_role", "Set Role of Faces"

    def mark(self, ob: Object, faces: list[int], scene: Scene) -> None:
        from ..scene.roles import set_role

        set_role(ob, self.role, faces)


class SCAENA_OT_set_color_role(_OnFaces):
    """Say what every face in the scene is that has the colour of the selected faces"""

    bl_idname, bl_label = "scaena.set_color_role", "Set Role of Colour"

    tolerance: FloatProperty(
        name="Tolerance", description="How far a face's colour may differ", default=presets.TOLERANCE, min=0, max=1
    )

    def mark(self, ob: Object, faces: list[int], scene: Scene) -> None:
        from ..scene.roles import marks

        for color in marks.face_colors(ob, faces):
            marks.set_color_role(color, self.role, scene, tolerance=self.tolerance)


class SCAENA_OT_forget_color_role(Button):
    """Go back to guessing what faces of this colour are"""

    bl_idname, bl_label = "scaena.forget_color_role", "Forget Role of Colour"

    color: StringProperty(options={"HIDDEN"})

    def act(self, context: Context) -> Report:
        from ..scene.roles import set_color_role

        set_color_role(self.color, "auto", context.scene)
        return _refreshed(context, f"Forgot {self.color}")


CLASSES = (
    SCAENA_OT_apply_look,
    SCAENA_OT_load_look,
    SCAENA_OT_save_look,
    SCAENA_OT_refresh_look,
    SCAENA_OT_rebuild_look,
    SCAENA_OT_remove_look,
    SCAENA_OT_set_role,
    SCAENA_OT_set_role_material,
    SCAENA_OT_set_face_role,
    SCAENA_OT_set_color_role,
    SCAENA_OT_forget_color_role,
)
