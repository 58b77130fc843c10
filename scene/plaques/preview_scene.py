"""A camera and a raking light, for a picture of a plaque on its own."""

from math import pi, radians
from typing import Any

import bpy
from bpy.types import Object, Scene
from mathutils import Vector

from ...nodes.targets.blender.working_space import from_rec709
from ..context import evaluated

SUNLIGHT = Vector((0.78, 0.3, -0.5))


def light(scene: Any) -> None:
    """A low sun from the upper left, for what faces -Y, under an even sky."""
    scene.world = bpy.data.worlds.new("Sky")
    sky: Any = next(node for node in scene.world.node_tree.nodes if node.type == "BACKGROUND")
    sky.inputs[0].default_value = (*from_rec709((0.17, 0.21, 0.29)), 1.0)
    lamp: Any = bpy.data.lights.new("Sun", "SUN")
    lamp.energy, lamp.color, lamp.angle = 8.5, from_rec709((1.0, 0.89, 0.74)), radians(1)
    sun = bpy.data.objects.new("Sun", lamp)
    sun.rotation_euler = SUNLIGHT.to_track_quat("-Z", "Y").to_euler()
    scene.collection.objects.link(sun)
    scene.view_settings.look = "AgX - Medium High Contrast"


def face(scene: Scene, plaque: Object) -> None:
    """A camera that the plaque just fills."""
    width, _, height = plaque.evaluated_get(evaluated(scene)).dimensions
    aspect = scene.render.resolution_x / scene.render.resolution_y
    span = max(width, height * aspect) * 1.12
    lens: Any = bpy.data.cameras.new("Camera")
    lens.sensor_fit, lens.lens, lens.clip_start, lens.clip_end = (
        "HORIZONTAL",
        3 * lens.sensor_width,
        span / 10,
        span * 10,
    )
    scene.camera = bpy.data.objects.new("Camera", lens)
    scene.camera.location, scene.camera.rotation_euler = plaque.location - Vector((0, 3 * span, 0)), (pi / 2, 0, 0)
    scene.collection.objects.link(scene.camera)
