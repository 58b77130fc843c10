"""A throwaway scene whose renders come back as arrays."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ..core.integrity import check_written
from ..nodes.targets.blender import passes
from ..scene import compat
from ..scene.meshes import Array
from ..scene.render.results import finishing
from .scratch import scratch


def empty_scene(like: Any) -> Any:
    """A scene for Cycles, at the same moment as `like`, and with its numbers, which shaders can read."""
    scene: Any = bpy.data.scenes.new("Scaena Studio")
    scene.frame_start, scene.frame_end, scene.frame_current = like.frame_start, like.frame_end, like.frame_current
    scene.render.fps, scene.render.fps_base = like.render.fps, like.render.fps_base
    scene.render.engine, scene.render.compositor_device, scene.cycles.device = "CYCLES", "CPU", like.cycles.device
    scene.cycles.use_denoising = scene.cycles.use_adaptive_sampling = False
    for key, value in like.items():
        if isinstance(value, float | int) or hasattr(value, "to_list"):
            scene[key] = value
    return scene


def alone(scene: Any, **more: Any) -> Any:
    """A context to render `scene` in. After a render Blender evaluates the context's scene again, whichever it is."""
    return bpy.context.temp_override(scene=scene, view_layer=scene.view_layers[0], **more)


class Studio:
    """Renders `scene` through an orthographic camera, without light: materials put out values."""

    def __init__(self, scene: Any, folder: Path, names: Iterable[str]) -> None:
        self.scene, self._folder, self._names = scene, folder, list(names)
        self.lens: Any = bpy.data.cameras.new("Scaena Studio")
        self.lens.type, self.lens.sensor_fit = "ORTHO", "HORIZONTAL"
        self.camera = scene.camera = bpy.data.objects.new("Scaena Studio", self.lens)
        scene.collection.objects.link(self.camera)
        scene.cycles.max_bounces, scene.cycles.pixel_filter_type = 0, "BOX"
        scene.render.use_persistent_data = scene.render.film_transparent = True
        with alone(scene):  # A new Render Layers node counts as a user of the context's scene for ever.
            compat.start_compositor(scene, passes.to_files(scene, folder, self._names))

    def blur(self, pixels: float) -> None:
        """Spread each pixel's samples about as far as a square of this width would."""
        if (cycles := self.scene.cycles).filter_width != np.float32(width := max(pixels * 1.15, 0.01)):
            cycles.pixel_filter_type, cycles.filter_width = "GAUSSIAN", width

    def shoot(self, width: int, height: int, samples: int) -> dict[str, Array]:
        """`shown` and each named pass, as (4, height, width) from the bottom up. The fourth plane is the coverage.

        A single sample lies in the middle of its pixel.
        """
        render = self.scene.render
        if (render.resolution_x, render.resolution_y, self.scene.cycles.samples) != (width, height, samples):
            render.resolution_x, render.resolution_y, self.scene.cycles.samples = width, height, samples
        files = {name: self._folder / f"{name}.exr" for name in ("shown", *self._names)}
        for file in files.values():
            file.unlink(missing_ok=True)  # Blender only logs a failed write, and the last shot's file would be read.
        with finishing(), alone(self.scene):
            bpy.ops.render.render(scene=self.scene.name)
        return {name: _planes(file, width, height) for name, file in files.items()}


def _planes(path: Path, width: int, height: int) -> Array:
    """An uncompressed EXR ends in its rows: two numbers, and then A, B, G and R. Blender would copy them thrice."""
    check_written(path)
    row = 2 + 4 * width
    values = np.fromfile(path, "<f4", offset=path.stat().st_size - 4 * row * height).reshape(height, row)
    return values[::-1, 2:].reshape(height, 4, width).transpose(1, 0, 2)[::-1]


@contextmanager
def studio(scene: bpy.types.Scene, names: Iterable[str]) -> Iterator[Studio]:
    with scratch() as folder:
        try:
            yield Studio(scene, folder, names)
        finally:
            scene.render.use_persistent_data = False
