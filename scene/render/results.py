"""Gets a finished render out of Blender: never an earlier one, and the same bytes whenever it is made."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import bpy

from ...core import interrupts
from ...core.errors import ScaenaError, WriteError, last_line
from ...core.files import whole
from ...core.integrity import check_written
from ..context import overridden

_STOPWATCH = re.compile(rb"(cycles\.[^\0]{1,300}?_time(?::|\0string\0.{4}))([\d:.]+)", re.DOTALL)
_HEADER = 1 << 16


class RenderError(ScaenaError):
    """The renderer itself has failed, so another device may succeed."""


@contextmanager
def finishing() -> Iterator[None]:
    """Fail unless the render in the block runs to its end. The operator says FINISHED for a cancelled one too."""
    finished = []

    def note(*_: object) -> None:
        finished.append(True)

    bpy.app.handlers.render_complete.append(note)
    try:
        with interrupts.deferred():
            yield
    except RuntimeError as error:
        raise RenderError(f"The render failed: {last_line(error)}") from error
    finally:
        bpy.app.handlers.render_complete.remove(note)
    if not finished:
        raise RenderError("The render was cancelled")


def pass_through(scene: bpy.types.Scene) -> None:
    """Make a scratch scene write the pixels that it is given, with no scaling, dither or metadata."""
    render = scene.render
    render.resolution_percentage, render.dither_intensity = 100, 0.0
    for name in (name for name in dir(render) if name.startswith("use_stamp")):
        setattr(render, name, False)


def expose(scene: bpy.types.Scene, as_animation: bool = False) -> None:
    """Render the current frame. Only in an animation do File Output nodes put its number into their files' names."""
    if not as_animation:
        with finishing():
            bpy.ops.render.render(scene=scene.name)
        return
    # With the scene's own output off, an earlier file there neither skips the frame nor is replaced.
    changes = {"save_output": False, "use_overwrite": True, "use_placeholder": False}
    frame = scene.frame_current
    with overridden(*((scene.render, name, value) for name, value in changes.items())), finishing():
        bpy.ops.render.render(scene=scene.name, animation=True, frame_start=frame, frame_end=frame)


def view_files(scene: bpy.types.Scene, path: Path) -> list[Path]:
    """The files that Blender saves for `path`: one for each view, if the scene is stereoscopic and asks for that."""
    render = scene.render
    if not render.use_multiview or render.image_settings.views_format != "INDIVIDUAL":
        return [path]
    views = [view for view in (render.stereo_views if render.views_format == "STEREO_3D" else render.views) if view.use]
    return [path.with_stem(path.stem + view.file_suffix) for view in views] if len(views) > 1 else [path]


def _save(scene: bpy.types.Scene, path: Path) -> None:
    result = next(image for image in bpy.data.images if image.type == "RENDER_RESULT")
    if scene.render.image_settings.file_format == "WEBP":
        # Blender crashes if the disk fills up while it writes this format, so the room is tried first.
        scale = scene.render.resolution_percentage / 100
        path.write_bytes(bytes(round(scene.render.resolution_x * scene.render.resolution_y * scale**2 * 4) + _HEADER))
    try:
        result.save_render(str(path), scene=scene)
    except RuntimeError as error:
        cause = str(error).splitlines()[0].removeprefix("Error: ").removeprefix("Could not write image: ")
        raise WriteError(0, cause, str(path)) from error


def save_result(scene: bpy.types.Scene, scratch: Path) -> None:
    """Save the render in the scene's own file format. Call it inside `whole`, which explains a failed write."""
    scratch.unlink(missing_ok=True)
    _save(scene, scratch)
    check_written(scratch)


def save_views(scene: bpy.types.Scene, scratch: Path) -> list[Path]:
    """Save the render of a scene that may be stereoscopic, and return the files."""
    files = view_files(scene, scratch)
    # Blender reports a failure whenever it saves views apart, so only the files tell.
    with suppress(*[OSError] * (len(files) > 1)):
        _save(scene, scratch)
    for file in files:
        stop_the_clock(file)
    return files


def render_to(scene: bpy.types.Scene, path: Path) -> None:
    """Render the current frame of a scene that Scaena has made."""
    expose(scene)
    with whole(path) as scratch:
        _save(scene, scratch)
        stop_the_clock(scratch)


def stop_the_clock(path: Path) -> None:
    """Check a new file, and take out how long Cycles took, which it writes into every file and no setting turns off."""
    check_written(path)
    if path.suffix.lower() in (".jpg", ".jpeg", ".exr"):
        with path.open("r+b") as stream:
            header = _STOPWATCH.sub(lambda found: found[1] + re.sub(rb"\d", b"0", found[2]), stream.read(_HEADER))
            stream.seek(0)
            stream.write(header)
    if path.suffix.lower() != ".png":
        return
    data = path.read_bytes()
    kept, at = [data[:8]], 8
    while (kind := data[at + 4 : at + 8]) not in (b"IDAT", b""):
        chunk = data[at : (at := at + 12 + int.from_bytes(data[at : at + 4]))]
        if not (kind == b"tEXt" and re.match(rb"cycles\.[^\0]*_time\0", chunk[8:])):
            kept.append(chunk)
    path.write_bytes(b"".join([*kept, data[at:]]))
