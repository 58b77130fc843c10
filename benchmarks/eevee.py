"""EEVEE's first frame of a cube on a plane under each look, beside the plain scene's. The shader cache is off."""

import os
import subprocess
import sys

import bpy
from _timing import cpu_seconds

import scaena
from scaena.scene.files.opening import new_scene

PLAIN = "plain"


def first_frame(look: str) -> float:
    scene = new_scene()
    bpy.ops.mesh.primitive_cube_add(location=(0, 0, 1))
    bpy.ops.mesh.primitive_plane_add(size=20)
    bpy.ops.object.light_add(type="SUN", rotation=(0.7, 0.2, 0.5))
    bpy.ops.object.camera_add(location=(6, -6, 4), rotation=(1.15, 0, 0.78))
    scene.camera, scene.world = bpy.context.object, bpy.data.worlds.new("World")
    scene.render.resolution_x, scene.render.resolution_y = 160, 90
    scene.render.engine, scene.eevee.taa_render_samples = "BLENDER_EEVEE", 1
    if look != PLAIN:
        scaena.apply_look(look, build=False)
    return cpu_seconds(bpy.ops.render.render)


def in_new_process(look: str) -> float:
    environment = os.environ | {"MESA_SHADER_CACHE_DISABLE": "true", "VK_DRIVER_FILES": "/nonexistent"}
    done = subprocess.run([sys.executable, __file__, look], env=environment, capture_output=True, text=True, check=True)
    return float(done.stdout.rpartition("seconds ")[2].split()[0])


def main() -> None:
    plain = in_new_process(PLAIN)
    print(f"{'':14}{'CPU s':>7}{'x plain':>9}\n{PLAIN:14}{plain:7.1f}")
    for look in scaena.catalog()["looks"]:
        seconds = in_new_process(look)
        print(f"{look:14}{seconds:7.1f}{seconds / plain:9.1f}", flush=True)


if __name__ == "__main__":
    print("seconds", first_frame(sys.argv[1])) if sys.argv[1:] else main()
