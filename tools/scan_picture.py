"""Render the picture of scans, with baked tiles standing in for them: python tools/scan_picture.py."""

from pathlib import Path
from tempfile import TemporaryDirectory

import bpy
import numpy as np
from _pictures import IMAGES, aim, look_from, rendered

import scaena
from scaena.export.textures import save
from scaena.scene.files.opening import new_scene

SIZE, SAMPLES = (600, 400), 10
VIEWS = (((-2.2, 7.6, 1.0), (0.5, 10.0, 0.7)), ((-11.0, -14.0, 9.0), (0.0, 5.0, 0.5)))


def scan(name: str, metres: float) -> bpy.types.Material:
    """Without the tile's JSON file, so that the relief comes from the normal map as a download's does."""
    with TemporaryDirectory() as folder:
        scaena.bake_tile(name, folder, size=1024, metres=metres, samples=1)
        Path(folder, f"{name}.json").unlink()
        return scaena.load_scan(folder, size=metres)


def main() -> None:
    scene, mesh = new_scene(), bpy.ops.mesh
    brick, cobbles = scan("brick", 1.8), scan("cobblestone", 2.0)
    mesh.primitive_plane_add(size=200)
    scaena.assign_material(cobbles, bpy.context.object)
    mesh.primitive_cube_add(size=1, location=(0, 11, 3), scale=(30, 0.6, 6))
    scaena.assign_material(brick, bpy.context.object)
    mesh.primitive_cylinder_add(vertices=48, radius=1.6, depth=8, location=(2.2, 10.2, 4))
    bpy.ops.object.shade_smooth_by_angle()
    scaena.assign_material(brick, bpy.context.object)
    scaena.set_rig("golden-hour", scene, sun={"azimuth": 235, "elevation": 28, "strength": 5})
    camera, halves = look_from(scene, *VIEWS[0], 32), []
    scene.cycles.max_bounces = 1
    for eye, target in VIEWS:
        camera.location, camera.rotation_euler = eye, aim(eye, target)
        halves.append(rendered(scene, SIZE, SAMPLES))
    save(IMAGES / "scans.jpg", np.hstack(halves), quality=85)


if __name__ == "__main__":
    main()
