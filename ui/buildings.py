"""The rows that a building has above its sliders, and the handler that tells buildings of their neighbours."""

from bpy.types import Depsgraph, NodesModifier, Object, Scene, UILayout

from ..nodes.graph import title
from .watching import watcher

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


def _note_changes(scene: Scene, graph: Depsgraph) -> bool:
    from ..scene.effects import surroundings

    updates = (each for each in graph.updates if each.is_updated_geometry or each.is_updated_transform)
    names = {each.id.name for each in updates if isinstance(each.id, Object)}
    names |= {""} if graph.id_type_updated("COLLECTION") else set()
    if not (names and surroundings.is_kept(scene)):
        return False
    _changed.update(names)
    return True


def _catch_up(scene: Scene, graph: Depsgraph | None) -> None:
    from ..scene.effects import surroundings

    names = set(_changed)
    _changed.clear()
    edited = [ob for name in names if (ob := scene.objects.get(name))]
    surroundings.update(
        scene, None if "" in names else edited + surroundings.former_neighbours(scene, names), graph=graph
    )


register, unregister = watcher(_note_changes, _catch_up)

CLASSES = ()
