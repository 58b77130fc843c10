"""The sun and the sky."""

from collections.abc import Mapping
from math import radians
from typing import Any

import bpy
from bpy.types import World
from mathutils import Vector

from ...core.parameters import color, declared, number
from ...nodes.effects.shared.sky import sky
from ...nodes.graph import node
from ...nodes.targets.blender import emit
from ...nodes.targets.blender.working_space import from_rec709
from ..compass import direction


def new_sun(
    azimuth: float = number(135.0, 0.0, 360.0, "Where the sun stands, clockwise from north (+Y)", "°"),
    elevation: float = number(36.0, -10.0, 90.0, "Height above the horizon", "°"),
    strength: float = number(5.0, 0.0, 1000.0, "Irradiance", "W/m²"),
    color: tuple[float, float, float] = color("#ffd2a0", "Colour of the light"),
    softness: float = number(2.5, 0.0, 90.0, "Width of the sun's disc, which blurs the shadows", "°"),
) -> Any:
    """A sun object that is in no scene yet."""
    light: Any = bpy.data.lights.new("Scaena Sun", "SUN")
    light.energy, light.color, light.angle = strength, from_rec709(color), radians(softness)
    sun = bpy.data.objects.new("Scaena Sun", light)
    sun.rotation_euler = direction(azimuth, elevation).to_track_quat("Z", "Y").to_euler()
    return sun


SUN = declared(new_sun)
SKY = {name: parameter for name, parameter in declared(sky).items() if name != "sun_direction"}


def new_world(values: Mapping[str, Any], toward_sun: Vector) -> World:
    world: Any = bpy.data.worlds.new("Scaena Sky")
    world.node_tree.nodes.clear()
    world.color = from_rec709(values["horizon"])
    world.cycles.sampling_method, world.cycles.sample_map_resolution = "MANUAL", 64  # A gradient needs no finer map.
    x, y, z = toward_sun
    emit.write(world.node_tree, [node("ShaderNodeOutputWorld", {"Surface": sky((x, y, z), **values)})])  # pyright: ignore[reportArgumentType]
    return world


def daylight(tables: Mapping[str, Mapping[str, Any]]) -> dict[str, Any]:
    """How a rig's sun and sky light the haze: its `brightness`, about 1 on a sunny day, and its `color`."""
    if "sun" not in tables or "sky" not in tables:
        return {}
    sun, sky = 0.1 * tables["sun"]["strength"], 0.5 * tables["sky"]["fill"]
    tint = Vector(tables["sun"]["color"]) * (sun * 0.5) + Vector(tables["sky"]["horizon"]).normalized() * (sky * 1.7)
    return {"brightness": sun + sky, "color": list(tint * (0.6 / max(*tint, 1e-6)))}
