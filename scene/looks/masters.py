"""The master sliders. Each is a custom property of the scene, which simple drivers read, with scripts disabled too."""

from collections.abc import Mapping
from typing import Any

from bpy.types import ID, Scene, bpy_struct

from ...core.errors import ScaenaError
from ...core.parameters import checked
from ...core.report import Report, listing
from ...nodes.effects.shared.drivers import follow_scene
from ...nodes.targets.blender import splicing
from ...nodes.targets.blender.isolation import tidy_animation
from ...presets import MASTERS
from ..context import editable
from ..lighting import day
from ..record import Record, style_property


def key(name: str) -> str:
    return f"scaena_master_{name}"


def _animated(scene: Scene) -> list[str]:
    paths = {curve.data_path for curve in splicing.curves(scene)}
    return [name for name in MASTERS if f'["{key(name)}"]' in paths]


def begin(scene: Scene, values: Mapping[str, float]) -> None:
    """Give the scene the sliders that it lacks."""
    for name, parameter in MASTERS.items():
        if key(name) not in scene:
            scene[key(name)] = float(values.get(name, parameter.default))
            limits = {"min": parameter.low, "max": parameter.high, "soft_max": min(parameter.high, 3.0)}
            style_property(scene, key(name), description=parameter.description, default=1.0, **limits)


def end(scene: Scene, report: Report) -> None:
    """Delete the sliders, but not those that the user has animated, which the next look then follows."""
    kept = _animated(scene)
    for name in MASTERS.keys() - kept:
        scene.pop(key(name), None)
    if kept:
        report.notes.append(f"Kept the keyframes of these sliders: {listing(kept)}")


def note(scene: Scene, name: str) -> None:
    """Record that a slider steers something, so that the panel shows it."""
    Record(scene, "look").data["steered"][name] = True


def steer(scene: Scene, name: str, holder: bpy_struct, path: str, expression: str = "") -> None:
    """Make a property follow a slider: as its present value times the slider, or by an expression of its name."""
    expression = expression or f"{getattr(holder, path):.6g}*{name}"
    follow_scene(holder.driver_add(path), name, f'["{key(name)}"]', 1.0, expression)
    note(scene, name)


def change_look(scene: Scene | None = None, **sliders: object) -> None:
    """Move the master sliders of the scene's look: `wetness`, `fog`, `glow`, `sun` and `hour`."""
    scene = editable(scene)
    values = checked(MASTERS | {"hour": day.DAY["hour"]}, sliders, "Look")
    if Record(scene, "look").data is None:
        raise ScaenaError("The scene has no look")
    if "hour" in values:
        if not day.is_on(scene):
            raise ScaenaError("The look's sky has no hour: apply it with one, as with day={'hour': 21}")
        day.change_day(scene, hour=values.pop("hour"))
    for name, value in values.items():
        scene[key(name)] = value
    scene.update_tag()


def release(scene: Scene, block: ID) -> None:
    """Take the sliders' drivers off a data-block that outlasts the look, but not those of animated sliders."""
    paths = {f'["{key(name)}"]' for name in MASTERS.keys() - _animated(scene)}
    holders: list[Any] = [block, getattr(block, "data", None), getattr(block, "node_tree", None)]
    for holder in (each for each in holders if each and getattr(each, "animation_data", None)):
        for curve in list(holder.animation_data.drivers):
            if any(variable.targets[0].data_path in paths for variable in curve.driver.variables):
                holder.animation_data.drivers.remove(curve)
        tidy_animation(holder)
