"""Encodes frames as H.264, with the FFmpeg that Blender holds."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import bpy
import imbuf

from ...core.errors import ScaenaError
from ...core.files import whole
from ...core.report import Report, listing
from .file_outputs import escaped
from .results import RenderError, finishing, pass_through

LEAST_SIDE = 16
ONE_VIEW = "A movie holds one picture a frame: set Output > Views Format to Stereo 3D, or render pictures"


class Playback(NamedTuple):
    """So many frames take so many seconds: 29.97 is 30 in 1.001. The aspect is that of a pixel."""

    fps: int
    fps_base: float
    pixel_aspect_x: float = 1.0
    pixel_aspect_y: float = 1.0


def playback(scene: bpy.types.Scene) -> Playback:
    return Playback(*(getattr(scene.render, name) for name in Playback._fields))


def sound_warnings(scene: bpy.types.Scene) -> list[str]:
    strips = scene.sequence_editor.strips_all if scene.sequence_editor else ()
    names = [strip.name for strip in strips if strip.type == "SOUND" and not strip.mute]
    speakers = (ob.data for ob in scene.objects if isinstance(ob.data, bpy.types.Speaker))
    names += [speaker.name for speaker in speakers if speaker.sound and not speaker.muted]
    return [f"Movies are silent, so this sound is left out: {listing(names)}"] if names else []


def check_size(render: bpy.types.RenderSettings) -> None:
    if min(render.resolution_x, render.resolution_y) * render.resolution_percentage // 100 < LEAST_SIDE:
        raise ScaenaError(f"A movie needs at least {LEAST_SIDE} pixels on each side")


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


def encode(frames: Sequence[Path], target: Path, speed: Playback) -> Report:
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
        for name, value in speed._asdict().items():
            setattr(scene.render, name, value)
        with whole(target) as scratch:
            scene.render.filepath = escaped(scratch)
            try:
                with finishing():
                    bpy.ops.render.render(animation=True, scene=scene.name)
            except RenderError as error:  # FFmpeg blames the codec if it cannot write the file's header.
                raise ScaenaError(f"Cannot write {target}, and the disk may be full. {error}") from error
    finally:
        bpy.data.scenes.remove(scene)
    return report
