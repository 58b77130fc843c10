"""The wind's sliders, and the handler that gives a plant a new model when its species, season or seed changes."""

from bpy.types import Depsgraph, Object, Scene, UILayout

from ..nodes.graph import title
from .base import draw_value
from .watching import watcher


def draw_wind(layout: UILayout, scene: Scene) -> None:
    from ..scene.effects import wind

    if not wind.is_set(scene):
        layout.operator("scaena.set_wind", icon="FORCE_WIND")
        return
    header, body = layout.panel("scaena_wind")
    header.label(text="Wind")
    header.operator("scaena.remove_wind", text="", icon="X", emboss=False)
    if body:
        column = body.column(align=True)
        for name, parameter in wind.PARAMETERS.items():
            draw_value(column, scene, f'["{wind.key(name)}"]', title(name), parameter.unit)


def _is_due(scene: Scene, graph: Depsgraph) -> bool:
    edited = [each.id.original for each in graph.updates if each.is_updated_geometry and isinstance(each.id, Object)]
    if not any(ob.modifiers for ob in edited):
        return False
    from ..scene.effects import plants

    return any(ob and plants.is_stale(ob) for ob in edited)


def _catch_up(scene: Scene, graph: Depsgraph | None) -> None:
    from ..scene.effects import plants

    plants.update(scene)


register, unregister = watcher(_is_due, _catch_up)

CLASSES = ()
