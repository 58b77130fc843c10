"""Encodes frames as H.264, with the FFmpeg that Blender holds."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import bpy
import imbuf

from ..core.errors import ScaenaError
from ..core.files import whole
from ..core.report import Report
from .render_result import finishing, pass_through

type Rate = tuple[int, float]  # Frames, and the seconds that they take: 29.97 is (30, 1.001).


def rate(scene: Any) -> Rate:
    return scene.render.fps, scene.render.fps_base


def check_encoder() -> None:
    if not bpy.app.build_options.codec_ffmpeg:  # pyright: ignore[reportAttributeAccessIssue]
        raise ScaenaError("This Blender was built without FFmpeg, so it cannot write .mp4: write .png frames")


@contextmanager
def picture(path: Path) -> Iterator[Any]:
    """A file's pixels, outside the open .blend."""
    try:
        image = imbuf.load(str(path))
    except (OSError, ValueError) as error:
        raise ScaenaError(f"Cannot read {path}: it is missing or damaged") from error
    try:
        yield image
    finally:
        image.free()


def _cutting_room(scene: Any, frames: Sequence[Path], size: tuple[int, int]) -> None:
    render, (width, height) = scene.render, size
    render.resolution_x, render.resolution_y = width - width % 2, height - height % 2
    pass_through(scene)
    render.use_compositing = False
    scene.view_settings.view_transform = "Standard"  # The frames have had their view transform.
    render.image_settings.media_type = "VIDEO"
    render.ffmpeg.format, render.ffmpeg.codec, render.ffmpeg.constant_rate_factor = "MPEG4", "H264", "PERC_LOSSLESS"
    scene.frame_start, scene.frame_end = 1, len(frames)
    strip = scene.sequence_editor_create().strips.new_image("Frames", str(frames[0]), 1, 1, fit_method="ORIGINAL")
    strip.transform.filter = "NEAREST"  # An odd side puts the picture half a pixel off centre.
    for frame in frames[1:]:
        strip.elements.append(frame.name)


def encode(frames: Sequence[Path], target: Path, speed: Rate) -> Report:
    """Write .png or .jpg files, all in one folder, as a movie."""
    check_encoder()
    with picture(frames[0]) as first:
        size = first.size
    report = Report(f"Wrote {target}")
    if size[0] % 2 or size[1] % 2:
        report.notes.append(f"H.264 needs even sides, so the movie is {size[0] // 2 * 2}x{size[1] // 2 * 2}")
    scene: Any = bpy.data.scenes.new("Scaena Movie")
    try:
        _cutting_room(scene, frames, size)
        scene.render.fps, scene.render.fps_base = speed
        with whole(target) as scratch:
            scene.render.filepath = str(scratch).replace("{", "{{").replace("}", "}}")
            with finishing():
                bpy.ops.render.render(animation=True, scene=scene.name)
    finally:
        bpy.data.scenes.remove(scene)
    return report
