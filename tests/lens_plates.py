"""Test pictures for the lens tests, fed to the compositor in place of a render."""

import bpy
import numpy as np
from helpers import render

from scaena.nodes.graph import Group
from scaena.nodes.graph.compositing import TREE, picture
from scaena.nodes.targets.blender import emit
from scaena.scene import compat


def use_plate(pixels, scene=None):
    """Make scene-linear, premultiplied pixels the user's compositor. Returns a function that changes them."""
    scene = scene or bpy.context.scene
    scene.render.compositor_device = "CPU"
    image = bpy.data.images.new("Plate", 4, 4, float_buffer=True, alpha=True)
    compat.start_compositor(scene, emit.build(Group("Plate", [], lambda _: {"image": picture(image)}, TREE)))

    def show(values):
        height, width, channels = values.shape
        image.generated_width, image.generated_height = width, height
        image.pixels.foreach_set(np.dstack([values, np.ones((height, width, 4 - channels))]).astype("f").ravel())
        image.update()
        scene.render.resolution_x, scene.render.resolution_y = width, height

    show(pixels)
    return show


def _develop(file_format, depth, **options):
    settings = bpy.context.scene.render
    settings.image_settings.file_format = file_format
    settings.image_settings.color_depth, settings.image_settings.exr_codec = depth, "NONE"
    return render((settings.resolution_x, settings.resolution_y), 1, file_format, **options)


def linear_result():
    return _develop("OPEN_EXR", "32")


def levels(**options):
    """The picture as an 8-bit PNG holds it."""
    return np.rint(_develop("PNG", "8", **options) * 255).astype(int)


def flat(value, size=8):
    return np.full((size, size, 3), value, float)


def light(size, at=(0.5, 0.5), radius=0.002, brightness=200.0):
    """A small, smooth light on black. Its place and radius are shares of the frame."""
    width, height = size
    x, y = (np.arange(width) + 0.5) / width - at[0], (np.arange(height) + 0.5 - at[1] * height) / width
    return (np.outer(np.exp(-((y / radius) ** 2) / 2), np.exp(-((x / radius) ** 2) / 2)) * brightness)[
        ..., None
    ] * np.ones(3)


def decoded(values):
    return np.where(values <= 0.04045, values / 12.92, ((values + 0.055) / 1.055) ** 2.4)


def display_colors(count=48):
    """Random display values, with greys, primaries and ties between channels among them."""
    random = np.random.default_rng(1)
    colors = random.random((count, count, 3))
    colors[:6] = random.integers(0, 5, (6, count, 3)) / 4
    colors[6] = np.linspace(0, 1, count)[:, None]
    return colors


def cube_file(folder, text, name="grade.cube"):
    (folder / name).write_text(text)
    return folder / name


def rows(values):
    return "".join(f"{r:.6f} {g:.6f} {b:.6f}\n" for r, g, b in np.reshape(values, (-1, 3)).tolist())


HALVE = "LUT_1D_SIZE 2\n0 0 0\n0.5 0.5 0.5\n"
