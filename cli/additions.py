"""What `scaena add` does. Importing this imports bpy."""

from argparse import Namespace
from itertools import product
from math import radians
from pathlib import Path
from typing import Any

from bpy.types import Scene

from .. import presets
from ..core.errors import ScaenaError
from ..core.parameters import checked, vector
from ..core.report import Report, listing
from ..nodes.effects.definitions import all_effects
from ..presets import packs
from ..scene.checks import listed
from ..scene.effects import distance_fog, editing, wind
from ..scene.effects.facades import set_facade
from ..scene.lighting import cameras, rigs
from . import options
from .scenes import edit, picked

_PLACING = ("location", "rotation", "scale", "fit", "on")
_DEGREES = {"rotation": vector((0.0, 0.0, 0.0), -3600.0, 3600.0, "Euler angles", "°")}


def add(arguments: Namespace) -> Report:
    name, values = arguments.name, options.keywords(arguments, *_PLACING, "name", "kind", "scene")
    known = [
        *all_effects(),
        *presets.names("rig"),
        *(f"{kind}-camera" for kind in cameras.KINDS),
        "distance-fog",
        "wind",
    ]
    if name not in known and Path(name).suffix.lower() != ".toml":
        raise packs.unknown("name", name, known)
    if name not in all_effects() and (given := [key for key in _PLACING if getattr(arguments, key)]):
        raise ScaenaError(f"--{given[0]} places an effect, which {name} is not")
    if arguments.facade and not (name in all_effects() and all_effects()[name].heeds_surroundings):
        raise ScaenaError(f"--facade directs a building, which {name} is not")
    return edit(arguments, lambda scene: _add(scene, name, arguments, values))


def _add(scene: Scene, name: str, arguments: Namespace, values: dict[str, Any]) -> Report:
    if name in all_effects():
        made = listed(editing.add_effect(name, scene=scene, **_placement(scene, arguments), **values))
        for ob, given in product(made, arguments.facade or ()):
            set_facade(ob, *_facade(given))
        report = Report(f"Added {name} as {listing([repr(ob.name) for ob in made])}")
    elif name == "distance-fog":
        report = distance_fog.set_distance_fog(scene=scene, **values)
    elif name == "wind":
        report = wind.set_wind(scene=scene, **values)
    elif name.endswith("-camera"):
        report = Report(f"Added {cameras.set_camera(name.removesuffix('-camera'), scene, **values).name!r}")
    else:
        report = rigs.set_rig(name, scene, **values)
    return report


def _facade(given: str) -> tuple[str, list[int]]:
    use, _, faces = given.partition("=")
    try:
        return use, [int(face) for face in faces.split(",")]
    except ValueError:
        raise ScaenaError(f"--facade takes a use and face numbers, such as blank=1,3, not {given!r:.60}") from None


def _placement(scene: Scene, arguments: Namespace) -> dict[str, Any]:
    degrees = arguments.rotation and checked(_DEGREES, {"rotation": arguments.rotation}, arguments.name)["rotation"]
    return {
        "location": arguments.location,
        "rotation": degrees and tuple(map(radians, degrees)),
        "scale": arguments.scale,
        "fit": arguments.fit and picked("object", arguments.fit, list(scene.objects)),
        "on": arguments.on and picked("object", arguments.on, list(scene.objects)),
    }
