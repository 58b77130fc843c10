"""A sun and a sky that follow the hour. The sliders are custom properties of the scene, which simple drivers read."""

from collections.abc import Collection, Mapping
from typing import cast

from bpy.types import ID, Light, Object, Scene, World

from ...core.errors import ScaenaError
from ...core.parameters import checked
from ...core.report import Report, listing
from ...nodes.effects.shared.drivers import SCENE_VARIABLES, Source, compute
from ...nodes.effects.shared.skies import chart
from ...nodes.effects.shared.skies.domes import daylight
from ...nodes.graph import group_of, key_of
from ...nodes.patterns import skylight
from ...nodes.targets.blender import sockets, splicing
from ...nodes.targets.blender.isolation import tidy_animation
from ...nodes.targets.blender.patches.distance_fog import key as fog_key
from ..context import editable, evaluated
from ..record import Record, style_property
from . import almanac, sun_and_sky
from .almanac import DAY


def key(name: str) -> str:
    """The scene's custom property for a slider."""
    return f"scaena_day_{name}"


def is_on(scene: Scene) -> bool:
    data = Record(scene, "rig").data
    return bool(data and data.get("day"))


def sliders(scene: Scene) -> dict[str, float]:
    return {name: scene[key(name)] for name in DAY if key(name) in scene}


def fog_color(scene: Scene) -> tuple[float, ...] | None:
    """The horizon's mean colour in the working space, and how far fog takes that, if the sky follows the hour."""
    if not (scene.world and skylight.key("level") in scene.world):
        return None
    world = scene.world.evaluated_get(evaluated(scene))
    away, sunward, sun = (world[skylight.key(name)] for name in ("away", "sunward", "sun_and_fog"))
    return *(far * 0.75 + near * 0.25 for far, near in zip(away, sunward, strict=True)), sun[3]


def _write(scene: Scene, values: Mapping[str, float]) -> None:
    for name, value in values.items():
        parameter = DAY[name]
        kind = int if parameter.kind == "integer" else float
        scene[key(name)] = kind(value)
        limits = {"min": kind(parameter.low), "max": kind(parameter.high), "default": kind(parameter.default)}
        style_property(scene, key(name), description=parameter.description, **limits)
    scene.update_tag()


def change_day(scene: Scene | None = None, **values: object) -> None:
    """Move the sliders of the scene's daylight rig, such as `hour` and `clouds`."""
    scene = editable(scene)
    given = checked(DAY, values, "day")
    if not is_on(scene):
        raise ScaenaError("The scene has no rig with a [day] table: set the daylight rig first")
    _write(scene, given)


def begin(scene: Scene, values: Mapping[str, float]) -> tuple[Object, World]:
    """Give the scene the sliders. Returns a sun and a world that follow them, and are in no scene yet."""
    _write(scene, values)
    chart.ensure_image()
    world = sun_and_sky.world_of(*group_of(daylight)().values())
    sources = {name: Source(None, path) for name, path in SCENE_VARIABLES.items()}
    sources |= {name: Source(None, f'["{key(name)}"]', fallback=values[name]) for name in DAY}
    sources["in_fog"] = Source(None, f'["{fog_key("daylight")}"]', fallback=0.0)
    for name, step in almanac.steps().items():
        sources[name] = sun_and_sky.note(world, name, step, sources)
    for socket in sockets.using(world.node_tree, "Daylight").inputs:
        name = key_of(socket.name)
        compute(socket, "default_value", (name, name, name, "1") if socket.type == "RGBA" else name, sources)
    sun = sun_and_sky.blank_sun()
    compute(sun, "rotation_euler", almanac.LAMP_TURN, sources)
    for name, step in almanac.LAMP.items():
        compute(cast("Light", sun.data), name, step, sources)
    return sun, world


def end(scene: Scene, kept: Collection[ID], report: Report) -> None:
    """Delete the sliders, but not animated ones, which the next daylight rig follows. What is `kept` stands still."""
    inner = (getattr(block, name, None) for block in kept for name in ("data", "node_tree"))
    for holder in filter(None, (*kept, *inner)):
        animation = getattr(holder, "animation_data", None)
        for curve in list(animation.drivers) if animation else ():
            paths = (curve.data_path, *(variable.targets[0].data_path for variable in curve.driver.variables))
            if any(skylight.key("") in path for path in paths) or curve.driver.expression.isdigit():
                animation.drivers.remove(curve)
        tidy_animation(holder)
    curves = {curve.data_path for curve in splicing.curves(scene)}
    animated = [name for name in DAY if f'["{key(name)}"]' in curves]
    for name in DAY.keys() - animated:
        scene.pop(key(name), None)
    if animated:
        report.notes.append(f"Kept the keyframes of these sliders: {listing(animated)}")
