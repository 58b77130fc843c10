"""Sets the wind that moves a scene's plants."""

import bpy
from bpy.types import Scene

from ...core.parameters import checked, without_none
from ...core.report import Report
from ...nodes.effects.shared.plants.wind import PARAMETERS, key
from ...nodes.targets.blender.sockets import TAG
from ..context import editable
from ..record import forget, store, stored, style_property


def is_set(scene: Scene) -> bool:
    return stored(scene, "wind") is not None


def set_wind(speed: float | None = None, scene: Scene | None = None, **parameters: object) -> Report:
    """Change the wind's `speed`, `heading` or `loop`. They are properties of the scene, and can be keyframed."""
    scene = editable(scene)
    values = checked(PARAMETERS, without_none({"speed": speed}) | parameters, "Wind")
    if not is_set(scene):
        store(scene, "wind")
    for name, parameter in PARAMETERS.items():
        scene[key(name)] = float(values.get(name, scene.get(key(name), parameter.default)))
        limits = {"min": parameter.low, "max": parameter.high, "default": parameter.default}
        style_property(scene, key(name), description=parameter.description, **limits)
    _follow(scene)
    return Report(f"The wind blows at {scene[key('speed')]:g} m/s")


def remove_wind(scene: Scene | None = None) -> Report:
    """Go back to the light breeze that plants have by default."""
    scene = editable(scene)
    forget(scene, "wind")
    for name in PARAMETERS:
        scene.pop(key(name), None)
    _follow(scene)
    return Report("The wind is a light breeze again")


def _follow(scene: Scene) -> None:
    """Blender links a driver to a property when it is compiled, and these may not have existed then."""
    scene.update_tag()
    for tree in bpy.data.node_groups:
        for curve in tree.animation_data.drivers if tree.animation_data and TAG in tree else ():
            curve.driver.expression = curve.driver.expression
