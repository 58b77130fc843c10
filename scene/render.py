"""Renders a scene to pictures or a movie. Each file appears whole or not at all."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..core.errors import ScaenaError
from ..core.files import PathLike, output_file, whole
from ..core.report import Report, listing
from . import coasts, distance_fog, movies, working_colors
from .assets import missing_files
from .context import current, overridden
from .formats import MOVIE, PICTURES, RENDERS
from .frames import Frames, numbered
from .lens import check_lens
from .render_options import ENGINES, render_options
from .render_result import render_to
from .timeline import Playhead, frames_of, rewound

# Metadata that would make two renders of one frame differ.
_PASSING_STAMPS = ("date", "render_time", "memory", "hostname", "filename")


def settings(
    scene: Any, size: tuple[int, int] | str | None, samples: int | None, engine: str | None
) -> list[tuple[Any, str, Any]]:
    """The scene's properties for those of the options that are given, as (owner, name, value)."""
    options = render_options(size, samples, engine)
    render, result = scene.render, list[tuple[Any, str, Any]]()
    if size is not None:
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
    """Write a suffix's format. The scene's own depth, quality and layers stay if it has that format."""
    image = scene.render.image_settings
    before = {name: getattr(image, name) for name in ("media_type", "file_format", "color_mode", "color_depth")}
    if image.file_format.removesuffix("_MULTILAYER") == PICTURES[suffix]:
        yield
        return
    try:
        image.media_type, image.file_format = "IMAGE", PICTURES[suffix]
        image.color_mode = "RGB" if image.file_format == "JPEG" else "RGBA"
        image.color_depth = "32" if image.file_format == "OPEN_EXR" else "8"
        yield
    finally:
        for name, value in before.items():
            setattr(image, name, value)


def has_denoiser() -> bool:
    return bool(getattr(sys.modules.get("_cycles"), "with_openimagedenoise", False))


@contextmanager
def _ready(scene: Any, suffix: str, report: Report) -> Iterator[None]:
    """Settings that let the scene render anywhere, into one file."""
    working_colors.catch_up()
    render = scene.render
    camera = scene.camera or next((ob for ob in scene.objects if ob.type == "CAMERA"), None)
    if not camera:
        raise ScaenaError(f"Scene {scene.name!r} has no camera: add one, or apply a look, which does")
    if not any(layer.use for layer in scene.view_layers):
        raise ScaenaError(f"Scene {scene.name!r} has nothing to render: every view layer is switched off")
    report.warnings += missing_files(scene)
    if clear := distance_fog.lacking(scene):
        report.warnings.append(f"Without the scene's distance fog: {listing(clear)}. Set the fog again to cover them")
    changes = [(scene, "camera", camera), (render, "compositor_device", "CPU"), (render, "use_multiview", False)]
    if render.use_multiview:
        report.warnings.append("Stereoscopy is left out: the picture is from the camera's centre")
    if not render.use_stamp:
        changes += [(render, f"use_stamp_{name}", False) for name in _PASSING_STAMPS]
    if render.engine == "CYCLES" and scene.cycles.use_denoising and not has_denoiser():
        changes.append((scene.cycles, "use_denoising", False))
        report.notes.append("This Blender has no denoiser")
    with overridden(*changes), file_format(scene, suffix):
        report.notes += check_lens(scene)  # Only now, since the format decides whether the view counts.
        yield


def render(
    path: PathLike,
    scene: Any = None,
    size: tuple[int, int] | str | None = None,
    samples: int | None = None,
    engine: str | None = None,
    frames: Frames | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Report:
    """Render to a .png, .jpg, .exr or .mp4 file. What is not given comes from the scene, which is left as it was.

    `frames` is like "1-48", "all" or [1, 10], and their numbers take the place of #### in a picture's name. Without it
    a picture is the current frame, and a movie is all frames. `progress` hears of the frames done and their total.
    """
    scene, target = current(scene), output_file(path, RENDERS)
    suffix, report = target.suffix.lower(), Report(f"Wrote {path}")
    coasts.update(scene)
    with overridden(*settings(scene, size, samples, engine)):
        if frames is None and suffix != MOVIE:
            with _ready(scene, suffix, report):
                render_to(scene, target)
            return report
        numbers = frames_of(scene, "all" if frames is None else frames)
        if suffix == MOVIE:
            movies.check_encoder()
            with whole(target) as scratch:
                files = {frame: scratch.with_name(f"{frame}.png") for frame in numbers}
                _sequence(scene, files, report, progress)
                report.notes += movies.encode(list(files.values()), scratch, movies.rate(scene)).notes
            report.summary += f": {len(numbers)} frames"
        else:
            names = {frame: numbered(os.fspath(path), frame, len(numbers) > 1) for frame in numbers}
            _sequence(scene, {frame: output_file(name, PICTURES) for frame, name in names.items()}, report, progress)
            rest = f" to {names[numbers[-1]]}: {len(numbers)} frames" if len(numbers) > 1 else ""
            report.summary = f"Wrote {names[numbers[0]]}{rest}"
    return report


def _sequence(
    scene: Any, files: dict[int, Path], report: Report, progress: Callable[[int, int], object] | None
) -> None:
    playhead, suffix = Playhead(scene), next(iter(files.values())).suffix.lower()
    with rewound(scene), _ready(scene, suffix, report), overridden((scene.render, "use_persistent_data", True)):
        for done, (frame, target) in enumerate(files.items()):
            if progress:
                progress(done, len(files))
            playhead.go(frame)
            render_to(scene, target)
