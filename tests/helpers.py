"""Tiny scenes, and their pixels."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import bpy
import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[1]


def sample_data(name):
    """A third-party file or folder. SCAENA_TEST_DATA says where they are."""
    path = Path(os.environ.get("SCAENA_TEST_DATA", ROOT.parent / "shared" / "data"), name)
    if not path.exists():
        pytest.skip(f"third-party test data is absent: {name}")
    return path


def run_python(*arguments, **options):
    """Another process of this Python. Blender 5.3 crashes on some Vulkan drivers, so EEVEE is kept to OpenGL."""
    environment = os.environ | {"VK_DRIVER_FILES": "/nonexistent"} | options.pop("env", {})
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, env=environment, check=False, **options)


def read_image(path):
    """A file's values as they are stored, rows from the bottom up: (height, width, 4)."""
    image = bpy.data.images.load(str(path))
    image.colorspace_settings.name = "Non-Color"
    pixels = np.empty(len(image.pixels), np.float32)
    image.pixels.foreach_get(pixels)
    shape = (image.size[1], image.size[0], 4)
    bpy.data.images.remove(image)
    return pixels.reshape(shape)


def render(size=(64, 64), samples=4, file_format="OPEN_EXR", engine="CYCLES"):
    """The current scene's pixels: scene-linear from OPEN_EXR, display values from PNG."""
    scene = bpy.context.scene
    scene.render.engine = engine
    scene.render.resolution_x, scene.render.resolution_y = size
    scene.render.resolution_percentage = 100
    scene.render.dither_intensity = 0
    scene.cycles.samples = scene.eevee.taa_render_samples = samples
    scene.cycles.use_denoising = False
    scene.render.image_settings.file_format = file_format
    with tempfile.TemporaryDirectory() as folder:
        scene.render.filepath = f"{folder}/picture{scene.render.file_extension}"
        bpy.ops.render.render(write_still=True)
        return read_image(scene.render.filepath)


def add(primitive, material=None, **options):
    """A mesh primitive, such as add("cube", size=1)."""
    getattr(bpy.ops.mesh, f"primitive_{primitive}_add")(**options)
    if material:
        bpy.context.object.data.materials.append(material)
    return bpy.context.object


def add_camera(location=(0, 0, 10), rotation=(0, 0, 0), width=2.0):
    """An orthographic camera, looking down unless it is turned."""
    bpy.ops.object.camera_add(location=location, rotation=rotation)
    camera = bpy.context.scene.camera = bpy.context.object
    camera.data.type, camera.data.ortho_scale = "ORTHO", width
    return camera


def block_counts():
    """How many data-blocks of each kind the file holds, render results aside."""
    kinds = ("objects", "meshes", "materials", "node_groups", "worlds", "lights", "cameras", "collections", "scenes")
    counts = {kind: len(getattr(bpy.data, kind)) for kind in kinds}
    return counts | {"images": sum(image.source != "VIEWER" for image in bpy.data.images)}


def save_and_reload(path):
    bpy.ops.wm.save_as_mainfile(filepath=str(path))
    bpy.ops.wm.open_mainfile(filepath=str(path))


_ELSEWHERE = """
import sys, bpy
bpy.ops.wm.open_mainfile(filepath="scene.blend", use_scripts=False)
scene = bpy.context.scene
scene.frame_set(int(sys.argv[1]))
scene.eevee.taa_render_samples = 2
for scene.render.engine in ("CYCLES", "BLENDER_EEVEE"):
    scene.render.filepath = f"//{scene.render.engine}.exr"
    bpy.ops.render.render(write_still=True)
"""


def render_elsewhere(folder, frame=1):
    """The last `render` again in Cycles and in EEVEE, by a process that has neither the add-on nor scripts."""
    bpy.ops.wm.save_as_mainfile(filepath=str(folder / "scene.blend"))
    done = run_python("-c", _ELSEWHERE, frame, cwd=folder)
    assert done.returncode == 0, done.stderr
    return [read_image(folder / f"{engine}.exr")[..., :3] for engine in ("CYCLES", "BLENDER_EEVEE")]
