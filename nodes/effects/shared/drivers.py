"""Lights and probes whose settings follow an effect's parameters, through drivers that need no scripts."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import bpy

from ...targets.blender.sockets import TAG
from .parts import FORMAT, Owner, Part

_STEP = "scaena_step_"
SCENE_VARIABLES = {"fps": "render.fps", "fps_base": "render.fps_base"}


@dataclass(frozen=True)
class Driven(Part):
    """An object whose data follows the effect's parameters: `drivers` has a simple expression for each property.

    A name that is no property of the data is a step of the sum, which later expressions can use.
    """

    new: Callable[[Owner], Any]
    drivers: Mapping[str, str] = field(default_factory=dict)

    def make(self, owner: Owner) -> Any:
        data = self.new(owner)
        for name, expression in self.drivers.items():
            if hasattr(data, name):
                drive(data, name, expression, owner)
            else:
                data[_STEP + name] = 0.0
                drive(data, f'["{_STEP}{name}"]', expression, owner)
        ob = bpy.data.objects.new(data.name, data)
        ob[TAG], data[TAG] = {"format": FORMAT}, {"format": FORMAT}
        return ob

    def remake(self, old: Any, owner: Owner) -> Any:
        """A copy, with all that has been changed in it, that follows the new owner."""
        ob = old.copy()
        ob.data = data = old.data.copy()
        for variable in _variables(data):
            target = variable.targets[0]
            if variable.name in owner.paths:
                part = re.search(r"\[\d\]$", target.data_path)
                target.id, target.data_path = owner.ob, owner.paths[variable.name] + (part[0] if part else "")
            elif target.id == old.data:
                target.id = data
        return ob

    def borrowed(self, block: Any, ob: Any) -> bool:
        followed = (variable.targets[0] for variable in _variables(block.data))
        return TAG in block and any(each.id != ob and each.data_path.startswith("modifiers") for each in followed)


def _variables(data: Any) -> Iterator[bpy.types.DriverVariable]:
    """The variables of a light's or a probe's drivers that read a data-block."""
    for holder in (data, getattr(data, "node_tree", None)):
        for curve in holder.animation_data.drivers if holder and holder.animation_data else ():
            yield from (variable for variable in curve.driver.variables if variable.type == "SINGLE_PROP")


def follow_scene(curve: Any, name: str, path: str, fallback: float, expression: str) -> None:
    """Make a driver an expression of `name`: a property of whichever scene is evaluated, or `fallback` if it has none.

    A driver that pointed to one scene would steer every other from it, and drag it along when its owner is appended.
    """
    curve.keyframe_points.clear()  # Blender's default curve snaps values that lie near 0 and 1.
    for variable in list(curve.driver.variables):
        curve.driver.variables.remove(variable)
    _variable(curve, name, Source(None, path, fallback=fallback))
    curve.driver.expression = expression


def drive(holder: bpy.types.Node, name: str, expression: str, owner: Owner) -> None:
    """Make a property follow an expression of the effect's parameters, `frame`, `fps` and `fps_base`.

    A colour follows a colour. Blender evaluates such simple expressions with scripts disabled too.
    """
    block = holder.id_data
    steps = (key for key in block.keys() if key.startswith(_STEP))  # noqa: SIM118
    sources = {key.removeprefix(_STEP): Source(block, f'["{key}"]') for key in steps}
    sources |= {word: Source(None, path) for word, path in SCENE_VARIABLES.items()}
    sources |= {word: Source(owner.ob, path, is_array=True) for word, path in owner.paths.items()}
    compute(holder, name, expression, sources)


class Source(NamedTuple):
    """What a word in an expression reads. Without a block, that is a property of whichever scene is evaluated."""

    block: bpy.types.ID | None
    path: str
    is_array: bool = False  # Each part of a driven array then reads the same part of this one.
    fallback: float | None = None


def compute(
    holder: bpy.types.bpy_struct, path: str, expression: str | Sequence[str], sources: Mapping[str, Source]
) -> None:
    """Drive a property by an expression, or each part of an array by its own."""
    curves: Any = holder.driver_add(path)
    for curve in curves if isinstance(curves, list) else [curves]:
        text = expression if isinstance(expression, str) else expression[int(curve.array_index)]
        for word in dict.fromkeys(re.findall(r"[a-z_]+", text)):
            if source := sources.get(word):
                part = f"[{curve.array_index}]" if source.is_array and isinstance(curves, list) else ""
                _variable(curve, word, source._replace(path=source.path + part))
        curve.keyframe_points.clear()  # Blender's default curve snaps values that lie near 0 and 1.
        curve.driver.expression = text


def _variable(curve: bpy.types.FCurve, name: str, source: Source) -> None:
    variable, block = curve.driver.variables.new(), source.block
    variable.name, variable.type = name, "SINGLE_PROP" if block else "CONTEXT_PROP"
    target = variable.targets[0]
    if block:
        target.id_type, target.id = block.id_type, block
    else:
        target.context_property = "ACTIVE_SCENE"
    target.data_path = source.path
    if source.fallback is not None:
        target.use_fallback_value, target.fallback_value = True, source.fallback
