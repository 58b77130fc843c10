"""Renders a scene to a file that appears whole or not at all."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import bpy

from ..core.errors import ScaenaError, last_line
from ..core.files import PathLike, output_file, whole
from ..core.parameters import checked, choice, integer
from ..core.report import Report
from .assets import missing_images
from .context import current, overridden

FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".exr": "OPEN_EXR"}
ENGINES = {"cycles": "CYCLES", "eevee": "BLENDER_EEVEE"}
OPTIONS = {
    "width": integer(1280, 4, 16384, "Width of the picture"),
    "height": integer(720, 4, 16384, "Height of the picture"),
    "samples": integer(32, 1, 65536, "Samples for each pixel"),
    "engine": choice("cycles", tuple(ENGINES), "The renderer"),
}


def settings(
    scene: Any, size: tuple[int, int] | None, samples: int | None, engine: str | None
) -> list[tuple[Any, str, Any]]:
    """The scene's properties for those of the options that are given, as (owner, name, value)."""
    given = {"width": size and size[0], "height": size and size[1], "samples": samples, "engine": engine}
    options = checked(OPTIONS, {key: value for key, value in given.items() if value is not None}, "Render")
    render, result = scene.render, list[tuple[Any, str, Any]]()
    if size:
        result += [
            (render, "resolution_x", options["width"]),
            (render, "resolution_y", options["height"]),
            (render, "resolution_percentage", 100),
        ]
    if samples:
        result += [
            (scene.cycles, "samples", options["samples"]),
            (scene.eevee, "taa_render_samples", options["samples"]),
        ]
    if engine:
        result.append((render, "engine", ENGINES[options["engine"]]))
    return result


@contextmanager
def file_format(scene: Any, suffix: str) -> Iterator[None]:
    """Write the format that a suffix stands for. The scene's own depth and quality stay if it has that format."""
    image = scene.render.image_settings
    before = {name: getattr(image, name) for name in ("media_type", "file_format", "color_mode", "color_depth")}
    try:
        if image.file_format != FORMATS[suffix]:
            image.media_type, image.file_format = "IMAGE", FORMATS[suffix]
            image.color_mode = "RGB" if image.file_format == "JPEG" else "RGBA"
        yield
    finally:
        for name, value in before.items():
            setattr(image, name, value)


def _has_denoiser() -> bool:
    return bool(getattr(sys.modules.get("_cycles"), "with_openimagedenoise", False))


def render(
    path: PathLike,
    scene: Any = None,
    size: tuple[int, int] | None = None,
    samples: int | None = None,
    engine: str | None = None,
) -> Report:
    """Render the current frame to a .png, .jpg or .exr file. What is not given comes from the scene."""
    scene, target = current(scene), output_file(path, FORMATS)
    changes = settings(scene, size, samples, engine)
    if not scene.camera:
        raise ScaenaError(f"Scene {scene.name!r} has no camera: add one, or apply a look, which does")
    report = Report(f"Wrote {path}", warnings=[f"Image {name!r} is missing" for name in missing_images(scene)])
    changes += [(scene.render, "compositor_device", "CPU"), (scene.render, "use_file_extension", False)]
    if scene.cycles.use_denoising and not _has_denoiser():
        changes.append((scene.cycles, "use_denoising", False))
        report.notes.append("This Blender has no denoiser")
    with whole(target) as scratch, overridden(*changes), file_format(scene, target.suffix.lower()):
        _render(scene, scratch)
    return report


def _render(scene: Any, path: Path) -> None:
    try:
        if "FINISHED" not in bpy.ops.render.render(scene=scene.name):
            raise ScaenaError("The render was cancelled")
        result = next(image for image in bpy.data.images if image.type == "RENDER_RESULT")
        result.save_render(str(path), scene=scene)
    except RuntimeError as error:
        raise ScaenaError(f"The render failed: {last_line(error)}") from error
