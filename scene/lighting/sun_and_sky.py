"""The sun and the sky."""

from collections.abc import Mapping, Sequence
from math import radians
from typing import Any, NamedTuple

import bpy
from bpy.types import Object, World
from mathutils import Vector

from ...core.parameters import color, declared, number
from ...nodes.effects.shared.drivers import Source, compute
from ...nodes.effects.shared.skies import chart
from ...nodes.effects.shared.skies.domes import weather
from ...nodes.effects.shared.sky import SUNWARD_FOCUS, sky
from ...nodes.graph import Shader, node
from ...nodes.patterns import skylight
from ...nodes.targets.blender import emit, sockets
from ...nodes.targets.blender.working_space import from_rec709
from ..compass import direction


def blank_sun() -> Object:
    return bpy.data.objects.new("Scaena Sun", bpy.data.lights.new("Scaena Sun", "SUN"))


def new_sun(
    azimuth: float = number(135.0, 0.0, 360.0, "Where the sun stands, clockwise from north (+Y)", "°"),
    elevation: float = number(36.0, -10.0, 90.0, "Height above the horizon", "°"),
    strength: float = number(5.0, 0.0, 1000.0, "Irradiance", "W/m²"),
    color: tuple[float, float, float] = color("#ffd2a0", "Colour of the light"),
    softness: float = number(2.5, 0.0, 90.0, "Width of the sun's disc, which blurs the shadows", "°"),
) -> Any:
    """A sun object that is in no scene yet."""
    sun = blank_sun()
    light: Any = sun.data
    light.energy, light.color, light.angle = strength, from_rec709(color), radians(softness)
    sun.rotation_euler = direction(azimuth, elevation).to_track_quat("Z", "Y").to_euler()
    return sun


SUN = declared(new_sun)
GRADIENT = {name: parameter for name, parameter in declared(sky).items() if name != "sun_direction"}
WEATHER = declared(weather)
SKY = GRADIENT | WEATHER


class _Skylight(NamedTuple):
    """The values of a gradient that tell what light the sky gives."""

    horizon: tuple[float, float, float]
    fill: float


def _skylight(values: Mapping[str, Any]) -> _Skylight:
    return _Skylight._make(values[name] for name in _Skylight._fields)


def world_of(shader: Shader) -> World:
    world: Any = bpy.data.worlds.new("Scaena Sky")
    world.node_tree.nodes.clear()
    world.cycles.sampling_method, world.cycles.sample_map_resolution = "MANUAL", 64  # A gradient needs no finer map.
    emit.write(world.node_tree, [node("ShaderNodeOutputWorld", {"Surface": shader})])
    return world


def new_world(values: Mapping[str, Any], toward_sun: Vector) -> World:
    """A gradient. It gets the nodes for clouds and stars only if it has some."""
    x, y, z = toward_sun
    shader = sky((x, y, z), **{name: values[name] for name in GRADIENT})  # pyright: ignore[reportArgumentType]
    if values["clouds"] or values["cirrus"] or values["stars"]:
        chart.ensure_image()
        shader = weather(shader, **{name: values[name] for name in WEATHER})
    world = world_of(shader)
    world.color = from_rec709(_skylight(values).horizon)
    _publish(world)
    return world


def _publish(world: World) -> None:
    """Tell other shaders the colours of a gradient's horizon, also after the user has changed them."""
    inputs = sockets.using(world.node_tree, "Sky").inputs
    ports = {name: sockets.port(inputs, name) for name in declared(sky)}
    sources = {
        name: Source(world, f"node_tree.{port.path_from_id('default_value')}", is_array=port.type != "VALUE")
        for name, port in ports.items()
    }
    published = {
        "away_and_focus": (*("horizon*backdrop",) * 3, str(SUNWARD_FOCUS)),
        "sunward_and_murk": (*("glow*backdrop",) * 3, "0"),
        "sun_and_fog": (*("sun_direction",) * 3, "0"),
    }
    for name, step in published.items():
        note(world, name, step, sources)


def note(world: World, name: str, step: str | Sequence[str], sources: Mapping[str, Source]) -> Source:
    """Give a world a custom property that follows an expression, or an array that follows several."""
    world[skylight.key(name)] = 0.0 if isinstance(step, str) else [0.0] * len(step)
    compute(world, path := f'["{skylight.key(name)}"]', step, sources)
    return Source(world, path, is_array=not isinstance(step, str))


def daylight(tables: Mapping[str, Mapping[str, Any]]) -> dict[str, Any]:
    """How a rig's sun and sky light the haze: its `brightness`, about 1 on a sunny day, and its `color`."""
    if "sun" not in tables or "sky" not in tables:
        return {}
    horizon, fill = _skylight(tables["sky"])
    sun, sky = 0.1 * tables["sun"]["strength"], 0.5 * fill
    tint = Vector(tables["sun"]["color"]) * (sun * 0.5) + Vector(horizon).normalized() * (sky * 1.7)
    return {"brightness": sun + sky, "color": list(tint * (0.6 / max(*tint, 1e-6)))}
