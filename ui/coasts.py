"""Brings what the artist adds to a scene into its sea's coast, and among what keeps snow and rain off."""

from bpy.types import Depsgraph, Scene

from .watching import watcher


def _is_due(scene: Scene, graph: Depsgraph) -> bool:
    from ..scene.effects import coasts, weather
    from ..scene.materials import shelters

    has_changed = graph.id_type_updated("OBJECT") or graph.id_type_updated("COLLECTION")
    return has_changed and any(kept.is_kept(scene) for kept in (coasts, shelters, weather))


def _catch_up(scene: Scene, graph: Depsgraph | None) -> None:
    from ..scene.effects import coasts, weather
    from ..scene.materials import shelters

    coasts.update(scene, graph)
    shelters.update(scene, graph)
    weather.update(scene)


watch, stop = watcher(_is_due, _catch_up)

CLASSES = ()
