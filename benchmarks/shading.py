"""What each material costs to render and to build, and with --eevee to compile."""

import os
import statistics
import sys
from functools import partial
from math import radians
from typing import Any

os.environ["MESA_SHADER_CACHE_DISABLE"] = "true"

import bpy
from _timing import cpu_seconds

import scaena
from scaena.scene.files.opening import new_scene


def rig() -> Any:
    """A floor, a wall and a ball that fill the picture, under a low sun and an even sky."""
    scene = new_scene()
    bpy.ops.mesh.primitive_plane_add()
    bpy.ops.mesh.primitive_plane_add(location=(0, 1, 1), rotation=(radians(90), 0, 0))
    bpy.ops.mesh.primitive_uv_sphere_add(radius=0.35, location=(0.3, 0.3, 0.35))
    bpy.context.object.data.shade_smooth()
    bpy.ops.object.light_add(type="SUN", rotation=(radians(54), 0, radians(55)))
    bpy.ops.object.camera_add(location=(0, -1.8, 1.3), rotation=(radians(73), 0, 0))
    scene.camera, scene.world = bpy.context.object, bpy.data.worlds.new("Sky")
    scene.render.resolution_x = scene.render.resolution_y = 320
    scene.cycles.samples, scene.cycles.use_denoising, scene.cycles.use_adaptive_sampling = 12, False, False
    return scene


def render_seconds(scene: Any, material: Any, repeats: int = 1) -> float:
    scaena.assign_material(material, [ob for ob in scene.objects if ob.type == "MESH"])
    return cpu_seconds(bpy.ops.render.render, repeats)


def main() -> None:
    names, builds = scaena.catalog()["materials"], {}
    scaena.create_material("neon")  # Imports Scaena itself.
    for name in names:
        new_scene()
        create = partial(scaena.create_material, name)
        builds[name] = cpu_seconds(create), cpu_seconds(create, 3)

    scene = rig()
    plain = render_seconds(scene, bpy.data.materials.new("Plain"), 3)
    costs = {name: render_seconds(scene, scaena.create_material(name)) / plain for name in names}
    print(f"{'material':14} {'x plain BSDF':>12} {'first build':>12} {'next build':>11}")
    for name, (first, later) in builds.items():
        print(f"{name:14} {costs[name]:11.1f}x {first * 1000:9.0f} ms {later * 1000:8.1f} ms")
    print(f"{'median':14} {statistics.median(costs.values()):11.1f}x")
    for name in scaena.catalog()["overlays"]:
        cost = render_seconds(scene, scaena.create_material("travertine", **{name: {}})) / plain
        print(f"{name:14} adds {cost - costs['travertine']:.1f}x to travertine")

    if "--eevee" in sys.argv:
        scene.render.engine, scene.render.resolution_percentage, scene.eevee.taa_render_samples = "BLENDER_EEVEE", 8, 1
        warm = render_seconds(scene, bpy.data.materials.new("Plain"), 3)
        for name in names:
            print(f"{name:14} compiles in {render_seconds(scene, scaena.create_material(name)) - warm:.1f} s in EEVEE")


if __name__ == "__main__":
    main()
