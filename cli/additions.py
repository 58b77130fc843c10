"""What `scaena add` does. Importing this imports bpy."""

from argparse import Namespace
from math import radians
from pathlib import Path
from typing import Any

from bpy.types import Scene

from .. import presets
from ..core.errors import ScaenaError
from ..core.parameters import checked, vector
from ..core.report import Report
from ..nodes.effects.definitions import all_effects
from ..presets import packs
from ..scene.effects import distance_fog, editing
from ..scene.lighting import cameras, rigs
from . import options
from .scenes import edit, picked

_PLACING = ("location", "rotation", "scale", "fit", "on")
_DEGREES = {"rotation": vector((0.0, 0.0, 0.0), -3600.0, 3600.0, "Euler angles", "°")}


def add(arguments: Namespace) -> Report:
    name, values = arguments.name, options.keywords(arguments, *_PLACING, "name", "kind", "scene")
    known = [*all_effects(), *presets.names("rig"), *(f"{kind}-camera" for kind in cameras.KINDS), "distance-fog"]
    if name not in known and Path(name).suffix.lower() != ".toml":
        raise packs.unknown("name", name, known)
    if name not in all_effects() and (given := [key for key in _PLACING if getattr(arguments, key)]):
        raise ScaenaError(f"--{given[0]} places an effect, which {name} is not")
    return edit(arguments, lambda scene: _add(scene, name, arguments, values))


def _add(scene: Scene, name: str, arguments: Namespace, values: dict[str, Any]) -> Report:
    if name in all_effects():
        ob = editing.add_effect(name, scene=scene, **_placement(scene, arguments), **values)
        report = Report(f"Added {name} as {ob.name!r}")
    elif name == "distance-fog":
        report = distance_fog.set_distance_fog(scene=scene, **values)
    elif name.endswith("-camera"):
        report = Report(f"Added {cameras.set_camera(name.removesuffix('-camera'), scene, **values).name!r}")
    else:
        report = rigs.set_rig(name, scene, **values)
    return report


def _placement(scene: Scene, arguments: Namespace) -> dict[str, Any]:
    degrees = arguments.rotation and checked(_DEGREES, {"rotation": arguments.rotation}, arguments.name)["rotation"]
    return {
        "location": arguments.location,
        "rotation": degrees and tuple(map(radians, degrees)),
        "scale": arguments.scale,
        "fit": arguments.fit and picked("object", arguments.fit, list(scene.objects)),
        "on": arguments.on and picked("object", [arguments.on], list(scene.objects))[0],
    }
