"""Our particles beside Blender's legacy particle system, and what a frame costs in a scene where nothing moves."""

from collections.abc import Iterable
from functools import partial
from math import pi
from statistics import median
from typing import Any

import bpy
from _timing import cpu_seconds
from buildings import box, seconds

import scaena
from scaena.nodes.graph import title
from scaena.scene.effects import weather

FRAMES, LIFE = 15, 62
WEATHER = ("rain", "snowfall", "falling-leaves")


def _empty_scene() -> Any:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    return bpy.context.scene


def _per_frame(scene: Any, frames: Iterable[int]) -> float:
    """The median CPU seconds."""
    return median(cpu_seconds(partial(scene.frame_set, frame)) for frame in frames)


def _legacy(count: int, forces: bool) -> float:
    """All are born at once, so that none is dead or waiting. With `forces` they do what embers do: they drift in the
    wind and in eddies, and point the way that they fly. Without, they only rise and jitter."""
    scene = _empty_scene()
    bpy.ops.mesh.primitive_cone_add(vertices=4)
    spark = bpy.context.object
    for kind in ("WIND", "TURBULENCE") if forces else ():
        bpy.ops.object.effector_add(type=kind)
    bpy.ops.mesh.primitive_plane_add(size=0.5)
    emitter: Any = bpy.context.object
    settings = emitter.modifiers.new("Particles", "PARTICLE_SYSTEM").particle_system.settings
    settings.count, settings.frame_start, settings.frame_end, settings.lifetime = count, 1, 1, LIFE
    settings.render_type, settings.instance_object = "OBJECT", spark
    settings.brownian_factor, settings.effector_weights.gravity = 0.0 if forces else 0.3, -0.05
    settings.use_rotations = settings.use_dynamic_rotation = forces
    scene.frame_set(1)
    return _per_frame(scene, range(2, 2 + FRAMES))


def _ours(name: str, count: int, starts: tuple[int, ...] = (2,)) -> list[float]:
    scene = _empty_scene()
    scaena.add_effect(name, count=count)
    scene.frame_set(1)
    return [_per_frame(scene, range(start, start + FRAMES)) for start in starts]


def _still() -> tuple[float, float]:
    """The first evaluation of a cliff in the sea with embers above it, and then each frame."""
    scene = _empty_scene()
    island = scaena.add_effect("cliff")
    scaena.add_effect("debris", on=island)
    scaena.add_effect("sea")
    scaena.add_effect("embers", (0, 0, 9))
    island.update_tag()
    return _per_frame(scene, [1]), _per_frame(scene, range(2, 2 + FRAMES))


def _town(count: int) -> None:
    """Rain in a street of houses, through which the camera and a car drive."""
    scene = _empty_scene()
    bpy.ops.mesh.primitive_plane_add(size=2000)
    scaena.add_effect("building", on=[box(place) for place in range(count)])
    car, camera = box(), bpy.data.objects.new("Camera", bpy.data.cameras.new("Camera"))
    scene.collection.objects.link(camera)
    scene.camera, camera.rotation_euler, car.scale = camera, (pi / 2, 0, -pi / 2), (4, 2, 1.5)
    for ob, ahead in ((camera, 0), (car, 9)):
        for frame in (1, 40):
            ob.location = (frame + ahead, 8, 1.7)
            ob.keyframe_insert("location", frame=frame)
    scene.frame_set(1)
    dry = _per_frame(scene, range(2, 2 + FRAMES))
    print(f"{count:,} houses: {dry * 1e3:.1f} ms a frame")
    for name in WEATHER:
        first = seconds(partial(scaena.add_effect, name))
        later = _per_frame(scene, range(2, 2 + FRAMES))
        print(f"  with {name}: {first:.2f} s once, then {later * 1e3:.0f} ms a frame")
        scaena.remove_effect(scene.objects[title(name)])
        bpy.context.view_layer.update()
    scaena.add_effect("rain")
    scene.frame_set(1)
    scene.objects["Plane"].location.z = 0.01
    print(f"  an edit under rain: {seconds(partial(weather.update, scene)):.2f} s")


def main() -> None:
    for count in (1000, 100_000):
        early, late = _ours("embers", count, (2, 10_000))
        print(f"{count:,} embers: {early * 1e3:.2f} ms a frame; frame 10,000 costs {late / early:.2f} times that")
        for label, forces in (("with wind, eddies and rotation", True), ("with no force field", False)):
            legacy = _legacy(count, forces)
            print(f"  legacy, {label}: {legacy * 1e3:.2f} ms, or {legacy / early:.1f} times as long")
    for name in ("smoke", "spray", "rain"):
        print(f"100,000 of {name}: {_ours(name, 100_000)[0] * 1e3:.1f} ms a frame")
    for name in (*WEATHER, "fire"):
        scene = _empty_scene()
        scaena.add_effect(name)
        print(f"{name} as it comes: {_per_frame(scene, range(1, 1 + FRAMES)) * 1e3:.1f} ms a frame")
    for count in (1, 100, 1000):
        _town(count)
    million = _ours("embers", 1_000_000)[0]
    print(f"1,000,000 embers: {million * 1e3:.0f} ms a frame")
    first, later = _still()
    print(f"Cliff, debris, sea and embers: {first * 1e3:.0f} ms once, then {later * 1e3:.2f} ms a frame")


if __name__ == "__main__":
    main()
