"""The master sliders. Each is a custom property of the scene, which simple drivers read, with scripts disabled too."""

from collections.abc import Mapping
from typing import Any

from ...core.errors import ScaenaError
from ...core.parameters import checked
from ...nodes.graph import splicing
from ...presets import MASTERS
from ..context import editable
from ..record import Record


def key(name: str) -> str:
    return f"scaena_master_{name}"


def begin(scene: Any, values: Mapping[str, float]) -> None:
    for name, parameter in MASTERS.items():
        scene[key(name)] = float(values.get(name, parameter.default))
        limits = {"min": parameter.low, "max": parameter.high, "soft_max": min(parameter.high, 3.0)}
        scene.id_properties_ui(key(name)).update(description=parameter.description, default=1.0, **limits)


def end(scene: Any, with_keyframes: bool) -> None:
    for name in MASTERS:
        scene.pop(key(name), None)
        if with_keyframes:
            splicing.unanimate(scene, f'["{key(name)}"]')


def note(scene: Any, name: str) -> None:
    """Record that a slider steers something, so that the panel shows it."""
    Record(scene, "look").data["steered"][name] = True


def steer(scene: Any, name: str, holder: Any, path: str, expression: str = "") -> None:
    """Make a property follow a slider: as its present value times the slider, or by an expression of its name."""
    expression = expression or f"{getattr(holder, path):.6g}*{name}"
    curve = holder.driver_add(path)
    curve.keyframe_points.clear()  # Blender's default curve snaps values that lie near 0 and 1.
    variable = curve.driver.variables.new()
    variable.name, target = name, variable.targets[0]
    target.id_type, target.id, target.data_path = "SCENE", scene, f'["{key(name)}"]'
    curve.driver.expression = expression
    note(scene, name)


def change_look(scene: Any = None, **sliders: Any) -> None:
    """Move the master sliders of the scene's look: `wetness`, `fog`, `glow` and `sun`."""
    scene = editable(scene)
    values = checked(MASTERS, sliders, "Look")
    if Record(scene, "look").data is None:
        raise ScaenaError("The scene has no look")
    for name, value in values.items():
        scene[key(name)] = value
    scene.update_tag()


def release(block: Any) -> None:
    """Take the sliders' drivers off a data-block that outlasts the look."""
    drivers: Any = block.animation_data.drivers if block.animation_data else ()
    for curve in list(drivers):
        if any(key("") in variable.targets[0].data_path for variable in curve.driver.variables):
            block.animation_data.drivers.remove(curve)
