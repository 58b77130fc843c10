"""Effects, light rigs, cameras and distance fog."""

from typing import Any

from bpy.props import BoolProperty, EnumProperty, FloatProperty, StringProperty
from bpy.types import Context

from ..core.report import Report
from ..scene.lighting import cameras
from .base import Button, Described, InObjectMode, Picked, menu, select_only
from .choices import choices, lasting


def _variants_of(button: Any, context: Any) -> Any:
    from ..nodes.effects.definitions import all_effects

    return lasting("default", *(all_effects()[button.effect].variants if button.effect else ()))


def is_airy(ob: Any) -> bool:
    """Whether an object was made for an effect other than a solid one, such as a cliff."""
    from ..nodes.effects.definitions import is_sheet
    from ..scene.record import stored

    return bool(stored(ob, "effect")) and not (ob.type == "MESH" and ob.data.polygons and not is_sheet(ob))


class SCAENA_OT_add_effect(Picked, Described, InObjectMode):
    """Add an effect at the 3D cursor, or fit it to the selection"""

    bl_idname, bl_label, takes = "scaena.add_effect", "Add Effect", "effect"

    effect: EnumProperty(name="Effect", items=choices("effects"))
    variant: EnumProperty(name="Variant", items=_variants_of, options={"SKIP_SAVE"})
    use_selection: BoolProperty(
        name="Fit Selection", description="Otherwise it lands at the 3D cursor", default=True, options={"SKIP_SAVE"}
    )

    def act(self, context: Any) -> None:
        from ..nodes.effects.definitions import all_effects
        from ..scene.effects.editing import add_effect

        effect = all_effects()[self.effect]
        # The effect that was added last is still selected, and is not what the next one is meant for.
        chosen = [ob for ob in context.selected_objects if self.use_selection and not is_airy(ob)]
        options = {"scene": context.scene, "variant": None if self.variant in ("default", "") else self.variant}
        if hosts := [ob for ob in chosen if ob.type in effect.on and effect.belongs_on(ob) and not ob.library]:
            made = add_effect(self.effect, on=hosts, **options)
        else:
            made = [add_effect(self.effect, fit=chosen or None, **options)]
        select_only(context, made)


class SCAENA_OT_pick_effect(InObjectMode):
    """Make this object the active one, so that the panel shows its effect"""

    bl_idname, bl_label, bl_options = "scaena.pick_effect", "Pick Effect", {"UNDO", "INTERNAL"}

    name: StringProperty()

    def act(self, context: Context) -> None:
        select_only(context, [context.view_layer.objects[self.name]])


class SCAENA_OT_remove_effect(Button):
    """Remove this effect. After the last one, the render settings that effects needed go back"""

    bl_idname, bl_label = "scaena.remove_effect", "Remove Effect"

    effect: StringProperty(options={"HIDDEN", "SKIP_SAVE"})

    @classmethod
    def poll(cls, context: Context) -> bool:
        return cls.needs(context.object and context.mode == "OBJECT", "Select an effect in Object Mode")

    def act(self, context: Any) -> None:
        from ..scene.effects.editing import remove_effect

        remove_effect(context.object, self.effect or None)


class SCAENA_OT_set_rig(Described, Button):
    """Light the scene with a sun and a sky, in place of its own"""

    bl_idname, bl_label, takes = "scaena.set_rig", "Set Light Rig", "rig"

    rig: EnumProperty(name="Rig", items=choices("rigs"))

    def act(self, context: Context) -> Report:
        from ..scene.lighting import rigs

        return rigs.set_rig(self.rig, context.scene)


class SCAENA_OT_remove_rig(Button):
    """Give back the scene's own sun and world"""

    bl_idname, bl_label = "scaena.remove_rig", "Remove Light Rig"

    def act(self, context: Context) -> Report:
        from ..scene.lighting import rigs

        return rigs.remove_rig(context.scene)


class SCAENA_OT_set_camera(Button):
    """Add a camera that holds the scene's subject, and render through it"""

    bl_idname, bl_label = "scaena.set_camera", "Set Camera"

    kind: EnumProperty(name="Camera", items=menu(list(cameras.KINDS)))

    def act(self, context: Context) -> None:
        given = {
            name: getattr(self, name) for name in cameras.KINDS[self.kind] if self.properties.is_property_set(name)
        }
        cameras.set_camera(self.kind, context.scene, **given)
        for name, parameter in cameras.KINDS[self.kind].items():
            setattr(self, name, given.get(name, parameter.default))

    def draw(self, context: Context) -> None:
        self.layout.use_property_split = True
        for name in cameras.KINDS[self.kind]:
            self.layout.prop(self, name)


SCAENA_OT_set_camera.__annotations__ |= {
    name: FloatProperty(name=p.label, description=p.description, min=p.low, max=p.high, options={"SKIP_SAVE"})
    for parameters in cameras.KINDS.values()
    for name, p in parameters.items()
}


class SCAENA_OT_remove_camera(Button):
    """Delete the camera that Scaena added, and go back to the one before"""

    bl_idname, bl_label = "scaena.remove_camera", "Remove Camera"

    def act(self, context: Context) -> Report:
        return cameras.remove_camera(context.scene)


class SCAENA_OT_set_distance_fog(Button):
    """Put distance fog on every material of the scene. Use it again after adding or rewiring materials"""

    bl_idname, bl_label = "scaena.set_distance_fog", "Set Distance Fog"

    def act(self, context: Context) -> Report:
        from ..scene.effects import distance_fog

        return distance_fog.set_distance_fog(scene=context.scene)


class SCAENA_OT_remove_distance_fog(Button):
    """Take the distance fog off every material"""

    bl_idname, bl_label = "scaena.remove_distance_fog", "Remove Distance Fog"

    def act(self, context: Context) -> Report:
        from ..scene.effects import distance_fog

        return distance_fog.remove_distance_fog(context.scene)


class SCAENA_OT_set_wind(Button):
    """Show the sliders of the wind that moves all plants"""

    bl_idname, bl_label = "scaena.set_wind", "Set Wind"

    def act(self, context: Context) -> Report:
        from ..scene.effects import wind

        return wind.set_wind(scene=context.scene)


class SCAENA_OT_remove_wind(Button):
    """Go back to a light breeze"""

    bl_idname, bl_label = "scaena.remove_wind", "Remove Wind"

    def act(self, context: Context) -> Report:
        from ..scene.effects import wind

        return wind.remove_wind(context.scene)


CLASSES = (
    *(SCAENA_OT_set_wind, SCAENA_OT_remove_wind),
    *(SCAENA_OT_add_effect, SCAENA_OT_pick_effect, SCAENA_OT_remove_effect, SCAENA_OT_set_rig, SCAENA_OT_remove_rig),
    *(SCAENA_OT_set_camera, SCAENA_OT_remove_camera, SCAENA_OT_set_distance_fog, SCAENA_OT_remove_distance_fog),
)
