"""The rows that a building has above its sliders, and the handler that tells buildings of their neighbours."""

import bpy
from bpy.types import Depsgraph, NodesModifier, Object, Scene, UILayout

from ..nodes.graph import title
from .coasts import PAUSE, is_transforming

_changed = set[str]()  # The names of the objects that have been edited, or "" if any may have come or gone.


def draw(layout: UILayout, modifier: NodesModifier) -> None:
    from ..nodes.effects.shared.houses.kit_object import options_of
    from ..nodes.effects.shared.houses.walls import USES
    from ..scene.modifiers import setting

    options = options_of(setting(modifier, "kit").value)
    row = layout.row(align=True)
    row.operator_menu_enum("scaena.set_style", "style", text=title(options.style), icon="HOME")
    row.operator("scaena.load_style", text="", icon="FILEBROWSER")
    row.operator("scaena.use_own_pieces", text="", icon="OUTLINER_COLLECTION").collection = options.collection
    row = layout.row(align=True)
    for detail, label in enumerate(("Game", "Medium", "Close")):
        row.operator("scaena.set_building_detail", text=label, depress=detail == options.detail).detail = detail
    row = layout.row(align=True)
    for use in USES:
        row.operator("scaena.set_facade", text=title(use)).use = use


def _catch_up(given: Scene | None = None, graph: Depsgraph | None = None) -> float | None:
    from ..scene.context import current
    from ..scene.effects import surroundings

    if any(map(is_transforming, bpy.context.window_manager.windows)):
        return PAUSE
    scene, names = current(given), set(_changed)
    _changed.clear()
    edited = [ob for name in names if (ob := scene.objects.get(name))]
    surroundings.update(
        scene, None if "" in names else edited + surroundings.former_neighbours(scene, names), graph=graph
    )
    return None


@bpy.app.handlers.persistent
def _on_change(scene: Scene, graph: Depsgraph) -> None:
    from ..scene.effects import surroundings

    updates = (each for each in graph.updates if each.is_updated_geometry or each.is_updated_transform)
    names = {each.id.name for each in updates if isinstance(each.id, Object)}
    names |= {""} if graph.id_type_updated("COLLECTION") else set()
    if not (names and surroundings.is_kept(scene)):
        return
    _changed.update(names)
    if bpy.app.background:  # No timer runs without a window.
        _catch_up(scene, graph)
    elif not bpy.app.timers.is_registered(_catch_up):
        bpy.app.timers.register(_catch_up, first_interval=PAUSE)


def register() -> None:
    bpy.app.handlers.depsgraph_update_post.append(_on_change)


def unregister() -> None:
    bpy.app.handlers.depsgraph_update_post.remove(_on_change)
    if bpy.app.timers.is_registered(_catch_up):
        bpy.app.timers.unregister(_catch_up)


CLASSES = ()
