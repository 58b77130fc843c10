"""The one-pass bake: a single render of a flat mesh gives all the channels of a material."""

from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ..core.errors import ScaenaError
from ..nodes.graph import passes
from ..nodes.surface import flattening
from ..scene import compat
from ..scene.meshes import Array
from . import sheets
from .charts import Atlas
from .scratch import scratch


def _studio(mesh: Any, atlas: Atlas, samples: int, like: Any) -> Any:
    """A scene that holds only the flat mesh and a camera above it, at the same moment as the scene `like`."""
    studio: Any = bpy.data.scenes.new("Scaena Bake")
    lens: Any = bpy.data.cameras.new("Scaena Bake")
    lens.type, lens.ortho_scale = "ORTHO", atlas.side
    studio.camera = bpy.data.objects.new("Scaena Bake", lens)
    studio.camera.location = (atlas.side / 2, atlas.side / 2, 1)
    studio.collection.objects.link(studio.camera)
    studio.collection.objects.link(bpy.data.objects.new("Scaena Sheet", mesh))
    studio.frame_current, studio.render.fps, studio.render.fps_base = (
        like.frame_current,
        like.render.fps,
        like.render.fps_base,
    )
    studio.render.engine, studio.render.compositor_device = "CYCLES", "CPU"
    studio.render.resolution_x = studio.render.resolution_y = atlas.size
    cycles = studio.cycles
    cycles.samples, cycles.max_bounces, cycles.pixel_filter_type = samples, 0, "BOX"
    cycles.use_denoising = cycles.use_adaptive_sampling = False
    cycles.device = like.cycles.device
    return studio


def _read(path: Path) -> Array:
    image: Any = bpy.data.images.load(str(path))
    image.colorspace_settings.is_data = True
    pixels = np.empty((image.size[1], image.size[0], 4), np.float32)
    image.pixels.foreach_get(pixels.ravel())
    bpy.data.images.remove(image)
    return pixels[..., :3]


def bake(
    material: Any, part: sheets.Triangles, atlas: Atlas, samples: int, scene: Any, with_height: bool = False
) -> dict[str, Array]:
    """The channels of `material` on `part`, as `flattening.flatten` names them: linear, rows from the bottom up."""
    with scratch() as folder:
        flat = material.copy()
        names = flattening.flatten(flat, with_height)
        mesh = sheets.sheet(part, atlas, flattening.attributes(flat))
        mesh.materials.append(flat)
        studio = _studio(mesh, atlas, samples, scene)
        for name in names:
            studio.view_layers[0].aovs.add().name = f"scaena_{name}"
        outputs = {"cover": "Image"} | {name: f"scaena_{name}" for name in names}
        compat.start_compositor(studio, passes.to_files(studio, folder, outputs, exact=with_height))
        if "FINISHED" not in bpy.ops.render.render(scene=studio.name):
            raise ScaenaError("The bake was cancelled")
        cover = np.ascontiguousarray(_read(folder / "cover.exr")[..., :1])
        if not (covered := cover > 0.01).any():
            raise ScaenaError(
                f"Cycles could not run material {material.name!r}: it may be too large for the shader stack"
            )
        return {name: _filled(_read(folder / f"{name}.exr"), cover, covered) for name in names}


def _filled(pixels: Array, cover: Array, covered: Array) -> Array:
    """Texels that no chart covers get the mean of the rest, so that distant mip levels do not darken."""
    mean = np.einsum("yxc->yc", pixels).sum(axis=0, dtype=np.float64) / cover.sum(dtype=np.float64)
    return np.where(covered, pixels / np.maximum(cover, 0.01), mean.astype(np.float32))
