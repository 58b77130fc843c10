"""The Effects panel. Its sliders are the inputs of the active object's modifier."""

from typing import Any

import bpy

from ..nodes.graph import title
from . import coasts, pickers
from .base import Sidebar, draw_sockets, say


def _draw_choice(layout: Any, topic: str, choice: str, current: str | None, icon: str) -> None:
    row = layout.row(align=True)
    label = f"{title(current)} {topic.title()}" if current else f"Set {topic.title()}"
    row.operator_menu_enum(f"scaena.set_{topic}", choice, text=label, icon=icon)
    if current:
        row.operator(f"scaena.remove_{topic}", text="", icon="X")


def _draw_fog(layout: Any, scene: Any) -> None:
    from ..nodes.surface.distance_fog import key
    from ..scene import distance_fog

    if not distance_fog.is_on(scene):
        layout.operator("scaena.set_distance_fog", text="Add Distance Fog", icon="VOLUME_DATA")
        return
    header, body = layout.panel("scaena_distance_fog")
    header.label(text="Distance Fog")
    header.operator("scaena.set_distance_fog", text="", icon="FILE_REFRESH", emboss=False)
    header.operator("scaena.remove_distance_fog", text="", icon="X", emboss=False)
    if body:
        column = body.column(align=True)
        column.use_property_split = True
        for name in (name for name in distance_fog.PARAMETERS if key(name) in scene):
            column.prop(scene, f'["{key(name)}"]', text=title(name))


def _draw_effect(layout: Any, effect: Any, modifier: Any) -> None:
    from ..scene import effect_parts

    header, body = layout.panel(f"scaena_effect_{effect.name}")
    header.label(text=title(effect.name))
    header.operator("scaena.remove_effect", text="", icon="X", emboss=False).effect = effect.name
    if not body:
        return
    column = body.column(align=True)
    column.use_property_split = True
    links = [name for name, part in effect.parts.items() if part.shown]
    for name, found in effect_parts.inputs(modifier, [*effect.parameters, *links]).items():
        column.prop(found, "value", text=title(name))
    for name, found in effect_parts.inputs(modifier, effect.parts).items():
        if found.value and (sockets := effect.parts[name].sliders(found.value)):
            body.label(text=found.value.name, icon="MATERIAL")
            draw_sockets(body, sockets)
    if "falloff_linear" in effect.parameters and _has_own_falloff(modifier):
        say(body, bpy.context, "EEVEE only has inverse square: it matches this falloff at Matched At", "INFO")


def _has_own_falloff(modifier: Any) -> bool:
    from ..scene import effect_parts

    return any(found.value for found in effect_parts.inputs(modifier, ["falloff_constant", "falloff_linear"]).values())


@bpy.app.handlers.persistent
def _separate_duplicates(scene: Any, graph: Any) -> None:
    """Blender copies an effect's modifier but not its lights. No render needs this: a copy shines without it."""
    from ..scene import effect_parts

    if graph.id_type_updated("COLLECTION") or graph.id_type_updated("SCENE"):
        for ob in [update.id.original for update in graph.updates if isinstance(update.id, bpy.types.Object)]:
            if ob.modifiers and not ob.library:
                effect_parts.own_parts(ob)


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

    def draw(self, context: Any) -> None:
        from ..scene import cameras, effect_parts, rigs

        layout: Any = self.layout
        scene = context.scene
        pickers.draw(layout, context, "effect")
        _draw_choice(layout, "rig", "rig", rigs.applied(scene), "LIGHT_SUN")
        _draw_choice(layout, "camera", "kind", cameras.applied(scene), "OUTLINER_OB_CAMERA")
        _draw_fog(layout, scene)
        for effect, modifier in effect_parts.effects_on(context.object) if context.object else ():
            _draw_effect(layout, effect, modifier)


CLASSES = (SCAENA_PT_effects,)
