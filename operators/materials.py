"""Buttons for materials, overlays, painting and tiles."""

from collections.abc import Iterator
from typing import Any, cast

import bpy
from bpy.props import BoolProperty, EnumProperty, IntProperty, StringProperty
from bpy.types import Context, Event, Object

from ..core.parameters import RGB
from ..core.report import Report
from ..core.steps import Steps
from .base import Button, Described, Picked
from .choices import choices, overlays_here, variants_of
from .effects import is_airy
from .progress import LongButton


def _variants_of(button: Any, context: Any) -> Any:
    return variants_of(button.material)


def takers(context: Any) -> Iterator[Object]:
    return (ob for ob in context.selected_objects if hasattr(ob.data, "materials") and not is_airy(ob))


def active_object(context: Context) -> Object:
    """A button's `poll` has made sure that there is one."""
    return cast("Object", context.object)


def active_material(context: Context) -> bpy.types.Material:
    return cast("bpy.types.Material", active_object(context).active_material)


def start_painting(context: Context, layer: bpy.types.Attribute, color: RGB) -> None:
    cast("bpy.types.Mesh", active_object(context).data).color_attributes.active_color = layer
    bpy.ops.object.mode_set(mode="VERTEX_PAINT")
    settings = context.tool_settings.vertex_paint
    for holder in filter(None, (settings.unified_paint_settings, settings.brush)):
        holder.color = color


class OnMaterial(Button):
    @classmethod
    def poll(cls, context: Context) -> bool:
        return cls.needs(context.object and context.object.active_material, "Select an object that has a material")


class OnOurMaterial(Button):
    @classmethod
    def poll(cls, context: Context) -> bool:
        material = context.object and context.object.active_material
        return cls.needs(
            material and "material" in material.get("scaena", {}), "Select an object with a Scaena material"
        )


class SCAENA_OT_assign_material(Picked, Described, Button):
    """Give the selected objects a new Scaena material"""

    bl_idname, bl_label, bl_property = "scaena.assign_material", "Assign Material", "material"
    takes = "material"

    material: EnumProperty(name="Material", items=choices("materials"))
    variant: EnumProperty(name="Variant", items=_variants_of, options={"SKIP_SAVE"})
    mapping: EnumProperty(
        name="Mapping",
        items=[
            ("world", "World", "The pattern runs on from one object to the next"),
            ("object", "Object", "The pattern moves with the object"),
            ("uv", "UV", "The pattern follows the UV map"),
        ],
    )
    displacement: BoolProperty(name="Displacement", description="Move the mesh in place of a bump. It needs many faces")

    @classmethod
    def poll(cls, context: Context) -> bool:
        return cls.needs(any(takers(context)), "Select a mesh, a curve or a text")

    def act(self, context: Context) -> None:
        from ..scene.context import all_or_nothing
        from ..scene.materials.assigning import assign_material, create_material

        variant = None if self.variant in ("default", "") else self.variant
        with all_or_nothing():
            material = create_material(
                self.material, variant=variant, mapping=self.mapping, displacement=self.displacement
            )
            assign_material(material, list(takers(context)))


class SCAENA_OT_pick_slot(Button):
    """Tune this one of the object's materials, or replace it from the thumbnail"""

    bl_idname, bl_label, bl_options = "scaena.pick_slot", "Pick Material Slot", {"UNDO", "INTERNAL"}

    index: IntProperty(min=0)

    def act(self, context: Context) -> None:
        context.object.active_material_index = self.index


class SCAENA_OT_add_overlay(Described, OnMaterial):
    """Put an overlay on the materials of the selected objects, whether they are Scaena's or your own"""

    bl_idname, bl_label, takes = "scaena.add_overlay", "Add Overlay", "overlay"

    overlay: EnumProperty(name="Overlay", items=choices("overlays"))

    def act(self, context: Any) -> Report:
        from ..scene.materials.overlays import materials_of, overlay_all

        objects = [context.object, *context.selected_objects]
        return overlay_all(materials_of(objects), self.overlay, {}, objects)


class SCAENA_OT_remove_overlay(OnMaterial):
    """Take this overlay off the material"""

    bl_idname, bl_label = "scaena.remove_overlay", "Remove Overlay"

    overlay: EnumProperty(name="Overlay", items=overlays_here)

    def act(self, context: Context) -> None:
        from ..scene.materials.overlays import remove_overlay

        remove_overlay(context.object.active_material, self.overlay)


class SCAENA_OT_paint_overlay(OnMaterial):
    """Paint where this overlay goes: white adds it. The mesh needs enough vertices to hold the strokes"""

    bl_idname, bl_label = "scaena.paint_overlay", "Paint"

    overlay: EnumProperty(name="Overlay", items=overlays_here)

    def act(self, context: Any) -> None:
        from ..scene.materials.overlays import paint_layer

        start_painting(context, paint_layer(context.object, self.overlay), (1.0, 1.0, 1.0))


class SCAENA_OT_load_picture(OnMaterial):
    """Use an image of your own. It is packed into the file"""

    bl_idname, bl_label = "scaena.load_picture", "Use Image"

    filepath: StringProperty(name="File", subtype="FILE_PATH")
    filter_image: BoolProperty(default=True, options={"HIDDEN"})
    filter_folder: BoolProperty(default=True, options={"HIDDEN"})
    overlay: StringProperty(options={"HIDDEN", "SKIP_SAVE"})
    parameter: StringProperty(options={"HIDDEN"})

    def invoke(self, context: Context, event: Event) -> set[str]:
        return self.browse(context)

    def act(self, context: Any) -> None:
        from ..scene.materials.assigning import change_material
        from ..scene.materials.overlays import add_overlay

        material, values = context.object.active_material, {self.parameter: self.chosen_file()}
        add_overlay(material, self.overlay, **values) if self.overlay else change_material(material, **values)


class SCAENA_OT_bake_tile(LongButton, OnMaterial):
    """Write the material, as it is set now, as a seamless set of textures"""

    bl_idname, bl_label = "scaena.bake_tile", "Bake Seamless Tile"
    bl_options = set()

    directory: StringProperty(name="Folder", subtype="DIR_PATH")
    size: EnumProperty(
        name="Size", items=[(str(2**power), f"{2**power} px", "") for power in range(6, 14)], default="1024"
    )
    normal: EnumProperty(
        name="Normal Map", items=[("opengl", "OpenGL", "Blender, Godot, Unity, glTF"), ("directx", "DirectX", "Unreal")]
    )

    def invoke(self, context: Context, event: Event) -> set[str]:
        return self.browse(context)

    def steps(self, context: Context) -> Steps[Report]:
        from ..export.tiles import source_of, writing_tile

        wanted, options = source_of(active_material(context), {}), {"size": int(self.size), "normal": self.normal}
        return (yield from writing_tile(wanted, bpy.path.abspath(self.directory), options))


CLASSES = (
    SCAENA_OT_assign_material,
    SCAENA_OT_pick_slot,
    SCAENA_OT_add_overlay,
    SCAENA_OT_remove_overlay,
    SCAENA_OT_paint_overlay,
    SCAENA_OT_load_picture,
    SCAENA_OT_bake_tile,
)
