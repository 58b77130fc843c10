"""Buttons for the layers of a blend, and for paint along a curve."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from bpy.props import EnumProperty, IntProperty, StringProperty
from bpy.types import Context, Event, Object, Operator

from ..core.errors import ScaenaError
from ..core.report import Report
from .materials import OnMaterial, active_material, active_object, start_painting

if TYPE_CHECKING:
    from ..nodes.surface.blending import Rule

_ITEMS: list[tuple[str, str, str]] = []  # Blender needs the strings of a dynamic enum to stay alive.


def _rule_items(button: Operator, context: Context | None) -> list[tuple[str, str, str]]:
    from ..nodes.surface.blending import RULES

    if not _ITEMS:
        _ITEMS.extend((name, name.title(), rule.description) for name, rule in RULES.items())
    return _ITEMS


def _material_names(button: Operator, context: Context, typed: str) -> Iterator[tuple[str, str]]:
    from ..nodes.surface.definitions import material_names
    from ..scene.materials.naming import in_file

    yield from ((name, "In this file") for name in in_file())
    yield from ((name, "New, from Scaena's catalog") for name in material_names())


def _curve_names(button: Operator, context: Context, typed: str) -> list[str]:
    return [ob.name for ob in context.scene.objects if ob.type in ("CURVE", "CURVES")]


def material_property(description: str) -> object:
    return StringProperty(name="Material", description=description, search=_material_names, options={"SKIP_SAVE"})


def curve_property() -> object:
    return StringProperty(name="Curve", description="The curve to follow", search=_curve_names, options={"SKIP_SAVE"})


def selected_curve(context: Context) -> str:
    return next((ob.name for ob in context.selected_objects or () if ob.type in ("CURVE", "CURVES")), "")


def curve_named(context: Context, name: str) -> Object:
    if not (curve := context.scene.objects.get(name or selected_curve(context))):
        raise ScaenaError(f"The scene has no curve {name!r}" if name else "Choose the curve to follow")
    return curve


class _Choosing(OnMaterial):
    """A dialog for a layer's material and rule."""

    material: material_property("One of this file's materials, which is copied, or one of Scaena's")
    by: EnumProperty(name="By", description="Where the layer lies", items=_rule_items)
    curve: curve_property()

    has_rule = True

    @property
    def rule(self) -> "Rule":
        from ..nodes.surface.blending import RULES

        return RULES[self.by]

    def draw(self, context: Context) -> None:
        self.layout.use_property_split = True
        self.layout.prop(self, "material")
        if self.has_rule:
            self.layout.prop(self, "by")
            if self.rule.follows_curve:
                self.layout.prop(self, "curve")

    def values(self, context: Context, is_new: bool = True) -> dict[str, object]:
        """A new border by altitude starts half way up the object, where it can be seen."""
        values: dict[str, object] = {"by": curve_named(context, self.curve) if self.rule.follows_curve else self.by}
        if is_new and self.rule.level:
            from ..scene.materials.blends import halfway_up

            values |= halfway_up(self.rule, [active_object(context)])
        return values


class SCAENA_OT_add_layer(_Choosing):
    """Lay another material over this one: by slope, height, altitude, paint, or along a curve"""

    bl_idname, bl_label = "scaena.add_layer", "Add Layer"

    def invoke(self, context: Context, event: Event) -> set[str]:
        from ..nodes.surface.blending import ALONG_CURVE

        if curve := selected_curve(context):
            self.by, self.curve = ALONG_CURVE.name, curve
        return context.window_manager.invoke_props_dialog(self)  # pyright: ignore[reportReturnType]

    def act(self, context: Context) -> Report:
        from ..nodes.targets.blender.blends import is_blend
        from ..scene.context import all_or_nothing
        from ..scene.materials import blends
        from ..scene.materials.assigning import assign_material
        from ..scene.materials.naming import material_named

        if not self.material:
            raise ScaenaError("Choose the material of the new layer")
        base, upper, values = active_material(context), material_named(self.material), self.values(context)
        if is_blend(base) and not base.library:
            return blends.adding(base, upper, values)
        wearers = [
            ob for ob in {active_object(context), *(context.selected_objects or ())} if ob.active_material == base
        ]
        with all_or_nothing():
            assign_material(blend := blends.layered(base, {}, [(upper, values)], report := Report()), wearers)
        report.summary = f"Made the blend {blend.name!r}"
        return report


class SCAENA_OT_change_layer(_Choosing):
    """Give this layer another rule or another material, or copy its material again"""

    bl_idname, bl_label = "scaena.change_layer", "Change Layer"

    index: IntProperty(min=0, options={"HIDDEN"})

    @property
    def has_rule(self) -> bool:  # pyright: ignore[reportIncompatibleVariableOverride]
        return self.index > 0

    def invoke(self, context: Context, event: Event) -> set[str]:
        from ..nodes.targets.blender.blends import layers_of

        for layer in layers_of(active_material(context))[self.index :][:1]:
            if layer.rule:
                self.by, self.curve = layer.rule.name, layer.curve.name if layer.curve else selected_curve(context)
        return context.window_manager.invoke_props_dialog(self)  # pyright: ignore[reportReturnType]

    def act(self, context: Context) -> Report:
        from ..scene.materials import blends
        from ..scene.materials.naming import material_named

        blend, values = active_material(context), {}
        if self.has_rule and self.properties.is_property_set("by", ghost=False):
            values = self.values(context, is_new=blends.layer_at(blend, self.index).rule is not self.rule)
        return blends.changing(blend, self.index, material_named(self.material) if self.material else None, values)


class _OnLayer(OnMaterial):
    index: IntProperty(min=0, options={"HIDDEN"})


class SCAENA_OT_reload_layer(_OnLayer):
    """Copy this layer's material again, with the changes that it has had since"""

    bl_idname, bl_label = "scaena.reload_layer", "Reload Layer"

    def act(self, context: Context) -> Report:
        from ..scene.materials import blends

        layer = blends.layer_at(blend := active_material(context), self.index)
        if not layer.source:
            raise ScaenaError(f"Layer {layer.name} was not copied from a material of this file")
        return blends.changing(blend, self.index, layer.source, {})


class SCAENA_OT_remove_layer(_OnLayer):
    """Take this layer out of the blend"""

    bl_idname, bl_label = "scaena.remove_layer", "Remove Layer"

    def act(self, context: Context) -> None:
        from ..scene.materials.blends import remove_layer

        remove_layer(active_material(context), self.index)


class SCAENA_OT_paint_layer(_OnLayer):
    """Paint this layer in its own colour; black takes it away. The mesh needs enough vertices to hold the strokes"""

    bl_idname, bl_label = "scaena.paint_layer", "Paint"

    def act(self, context: Context) -> None:
        from ..scene.materials.blends import layer_at
        from ..scene.materials.overlays import paint_layer

        painted = paint_layer(active_object(context), self.index)
        start_painting(context, painted, layer_at(active_material(context), self.index).paint or (1.0, 1.0, 1.0))


class SCAENA_OT_follow_curve(OnMaterial):
    """Make this paint a road marking along a curve. Without a curve it lies everywhere again"""

    bl_idname, bl_label = "scaena.follow_curve", "Along Curve"

    overlay: StringProperty(options={"HIDDEN"})
    curve: curve_property()

    def invoke(self, context: Context, event: Event) -> set[str]:
        self.curve = selected_curve(context)
        return context.window_manager.invoke_props_dialog(self)  # pyright: ignore[reportReturnType]

    def act(self, context: Context) -> Report:
        from ..scene.materials.overlays import CURVE, overlay_all

        values = {CURVE: curve_named(context, self.curve) if self.curve else None}
        return overlay_all([active_material(context)], self.overlay, values, [active_object(context)])


CLASSES = (
    SCAENA_OT_follow_curve,
    SCAENA_OT_add_layer,
    SCAENA_OT_change_layer,
    SCAENA_OT_reload_layer,
    SCAENA_OT_remove_layer,
    SCAENA_OT_paint_layer,
)
