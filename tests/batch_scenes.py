"""A tiny animation, and ways to read its frames back."""

import json
import tempfile
import time
from pathlib import Path

import bpy
import numpy as np
from helpers import add, add_camera, read_image


def slider(scene):
    """A white square on dull blue. In 64x32 pixels its centre is in column 4 times the frame, over 8 frames."""
    scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 2, False
    scene.render.resolution_x, scene.render.resolution_y, scene.frame_end = 64, 32, 8
    scene.view_settings.view_transform = "Standard"
    scene.world = bpy.data.worlds.new("Blue")
    background = next(node for node in scene.world.node_tree.nodes if node.type == "BACKGROUND")
    background.inputs[0].default_value = (0.02, 0.08, 0.2, 1)
    white = bpy.data.materials.new("White")
    bsdf = next(node for node in white.node_tree.nodes if node.type == "BSDF_PRINCIPLED")
    bsdf.inputs["Emission Strength"].default_value = 1
    add_camera(width=8).name = "Top"
    square = add("plane", white, size=0.5)
    for frame in range(1, 16):
        square.location.x = frame / 2 - 4
        square.keyframe_insert("location", frame=frame)
    scene.frame_set(1)
    return square


def column_of(pixels):
    """Where the white square is."""
    red = np.clip(pixels[..., 0] - 0.4, 0, None).sum(axis=0)
    return round(float((red * (np.arange(len(red)) + 0.5)).sum() / red.sum()))


def movie_frames(path):
    """A movie's decoded frames, and its rate."""
    scene = bpy.data.scenes.new("Projector")
    strip = scene.sequence_editor_create().strips.new_movie("Movie", str(path), 1, 1)
    clip = bpy.data.movieclips.load(str(path))
    scene.render.resolution_x, scene.render.resolution_y = clip.size
    scene.view_settings.view_transform, scene.frame_end, rate = "Standard", clip.frame_duration, strip.fps
    with tempfile.TemporaryDirectory() as folder:
        scene.render.filepath = f"{folder}/"
        bpy.ops.render.render(animation=True, scene=scene.name)
        frames = [read_image(file) for file in sorted(Path(folder).iterdir())]
    bpy.data.scenes.remove(scene)
    bpy.data.movieclips.remove(clip)
    return frames, rate


def save_slider(path):
    """The animation as a file, with a second camera that sees it two metres further right."""
    scene = bpy.context.scene
    slider(scene)
    top = scene.camera
    add_camera(location=(-2, 0, 10), width=8).name = "Left"
    scene.camera = top
    bpy.ops.wm.save_as_mainfile(filepath=str(path))
    return path


def write_jobs(folder, *jobs):
    """JSON's strings, numbers and lists are TOML's too."""
    tables = ("[[job]]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in job.items()) for job in jobs)
    (folder / "jobs.toml").write_text("".join(tables))
    return folder / "jobs.toml"


def files(folder):
    """Every file below a folder, hidden ones too, with its bytes; and every folder."""
    return {str(path.relative_to(folder)): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited too long"
        time.sleep(0.01)
    return result
