"""The Effects panel. Its sliders are the inputs of the active object's modifier."""

from typing import Any

import bpy
from bpy.types import Context, Depsgraph, NodesModifier, Scene, UILayout

from ..nodes.graph import title
from . import buildings, coasts, pickers, plants
from .base import Sidebar, draw_sockets, draw_value, say, section
from .packs import draw_missing


def _draw_choice(layout: Any, topic: str, choice: str, current: str | None, icon: str) -> None:
    row = layout.row(align=True)
    label = f"{title(current)} {topic.title()}" if current else f"Set {'Light Rig' if topic == 'rig' else 'Camera'}"
    row.operator_menu_enum(f"scaena.set_{topic}", choice, text=label, icon=icon)
    if current:
        row.operator(f"scaena.remove_{topic}", text="", icon="X")


def _draw_fog(layout: UILayout, scene: Scene) -> None:
    from ..nodes.targets.blender.patches.distance_fog import key
    from ..scene.effects import distance_fog

    if not distance_fog.is_on(scene):
        layout.operator("scaena.set_distance_fog", text="Add Distance Fog", icon="VOLUME_DATA")
        return
    header, body = layout.panel("scaena_distance_fog", default_closed=True)
    header.label(text="Distance Fog")
    header.operator("scaena.set_distance_fog", text="", icon="FILE_REFRESH", emboss=False)
    header.operator("scaena.remove_distance_fog", text="", icon="X", emboss=False)
    if body:
        column = body.column(align=True)
        for name, parameter in distance_fog.PARAMETERS.items():
            if key(name) in scene:
                draw_value(column, scene, f'["{key(name)}"]', title(name), parameter.unit)


def _draw_day(layout: UILayout, scene: Scene) -> None:
    from ..scene.lighting import day

    if day.is_on(scene) and (body := section(layout, "day", "Day")):
        column = body.column(align=True)
        for name in day.sliders(scene):
            draw_value(column, scene, f'["{day.key(name)}"]', title(name), day.DAY[name].unit)


def _draw_effect(layout: UILayout, effect: Any, modifier: Any) -> None:
    from ..scene.effects import inputs
    from ..scene.modifiers import is_effect

    header, body = layout.panel(f"scaena_effect_{effect.name}")
    header.label(text=title(effect.name))
    if is_effect(modifier.id_data):
        header.prop(modifier.id_data, "hide_select", text="", emboss=False)
    header.operator("scaena.remove_effect", text="", icon="X", emboss=False).effect = effect.name
    if not body:
        return
    draw_missing(body, bpy.context, effect)
    if effect.heeds_surroundings:
        buildings.draw(body, modifier)
    column = body.column(align=True)
    links = [name for name, part in effect.parts.items() if part.shown]
    for name, found in inputs.inputs(modifier, [*effect.parameters, *links]).items():
        draw_value(column, found, "value", title(name), "" if name in links else effect.parameters[name].unit)
    for name, found in inputs.inputs(modifier, effect.parts).items():
        if found.value and (sockets := effect.parts[name].sliders(found.value)):
            body.label(text=found.value.name, icon="MATERIAL")
            draw_sockets(body, sockets)
    if "falloff_linear" in effect.parameters and _has_own_falloff(modifier):
        say(body, bpy.context, "EEVEE only has inverse square: it matches this falloff at Matched At", "INFO")


def _has_own_falloff(modifier: NodesModifier) -> bool:
    from ..scene.effects import inputs

    return any(found.value for found in inputs.inputs(modifier, ["falloff_constant", "falloff_linear"]).values())


@bpy.app.handlers.persistent
def _separate_duplicates(scene: Scene, graph: Depsgraph) -> None:
    """Blender copies an effect's modifier but not its lights. No render needs this: a copy shines without it."""
    from ..scene.effects import inputs

    if graph.id_type_updated("COLLECTION") or graph.id_type_updated("SCENE"):
        for ob in [update.id.original for update in graph.updates if isinstance(update.id, bpy.types.Object)]:
            if ob.modifiers and not ob.library:
                inputs.own_parts(ob)


class SCAENA_MT_placed(bpy.types.Menu):
    """Choose one of the scene's effects, to tune it"""

    bl_label = "In This Scene"

    def draw(self, context: Context) -> None:
        from ..scene.modifiers import effects_on

        layout: Any = self.layout
        names = sorted(ob.name for ob in context.view_layer.objects if any(effects_on(ob)))
        for name in names:
            layout.operator("scaena.pick_effect", text=name, translate=False).name = name
        if not names:
            layout.label(text="No effects yet")


class SCAENA_PT_effects(Sidebar):
    bl_label, bl_order = "Effects", 30

    @classmethod
    def register(cls) -> None:
        bpy.app.handlers.depsgraph_update_post.append(_separate_duplicates)
        coasts.watch()

    @classmethod
    def unregister(cls) -> None:
        bpy.app.handlers.depsgraph_update_post.remove(_separate_duplicates)
        coasts.stop()

    def draw(self, context: Context) -> None:
        from ..scene.lighting import cameras, rigs
        from ..scene.modifiers import effects_on

        layout: Any = self.layout
        scene = context.scene
        pickers.draw(layout, context, "effect").menu("SCAENA_MT_placed")
        for effect, modifier in effects_on(context.object) if context.object else ():
            _draw_effect(layout, effect, modifier)
        _draw_fog(layout, scene)
        plants.draw_wind(layout, scene)
        _draw_choice(layout, "rig", "rig", rigs.applied(scene), "LIGHT_SUN")
        _draw_day(layout, scene)
        _draw_choice(layout, "camera", "kind", cameras.applied(scene), "OUTLINER_OB_CAMERA")


CLASSES = (SCAENA_MT_placed, SCAENA_PT_effects)
