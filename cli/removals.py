"""What `scaena remove` does. Importing this imports bpy."""

from argparse import Namespace
from collections.abc import Callable
from functools import partial
from typing import Any

from bpy.types import Scene

from ..core.errors import ScaenaError, unknown
from ..core.report import Report, listing
from ..nodes.effects.definitions import all_effects
from ..scene import looks
from ..scene.effects import distance_fog, editing, wind
from ..scene.lens.editing import remove_lens
from ..scene.lighting import cameras, rigs
from ..scene.modifiers import effects_in
from .scenes import edit, picked

_REMOVERS: dict[str, Callable[[Any], Report]] = {
    "look": looks.remove_look,
    "lens": remove_lens,
    "rig": rigs.remove_rig,
    "camera": cameras.remove_camera,
    "distance-fog": distance_fog.remove_distance_fog,
    "wind": wind.remove_wind,
}


def remove(arguments: Namespace) -> Report:
    name = arguments.name
    if name not in _REMOVERS:
        return edit(arguments, partial(_remove_effect, name, arguments.object))
    if arguments.object:
        raise ScaenaError(f"--object names what carries an effect, which {name} is not")
    return edit(arguments, _REMOVERS[name])


def _remove_effect(name: str, wanted: list[str], scene: Scene) -> Report:
    carriers = list(dict.fromkeys(modifier.id_data for effect, modifier in effects_in(scene) if effect.name == name))
    if not carriers and name not in all_effects():  # The scene may hold an effect whose pack is missing.
        raise unknown("name", name, {*_REMOVERS, *all_effects(), *(effect.name for effect, _ in effects_in(scene))})
    if not (objects := picked(f"object with {name}", wanted, carriers)):
        return Report(f"The scene has no {name}")
    report = Report(f"Removed {name}: {listing([ob.name for ob in objects])}")
    editing.remove_all([each for ob in objects for each in editing.carried_by(ob, name)])
    return report
