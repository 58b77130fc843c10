"""Gets a finished render out of Blender: never an earlier one, and the same bytes whenever it is made."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import bpy

from ..core.errors import ScaenaError, last_line
from ..core.files import whole

_STOPWATCH = re.compile(rb"(cycles\.[^\0]{1,300}?_time(?::|\0string\0.{4}))([\d:.]+)", re.DOTALL)
_HEADER = 1 << 16


@contextmanager
def finishing() -> Iterator[None]:
    """Fail unless the render in the block runs to its end. The operator says FINISHED for a cancelled one too."""
    finished = []

    def note(*_: Any) -> None:
        finished.append(True)

    bpy.app.handlers.render_complete.append(note)
    try:
        yield
    except RuntimeError as error:
        raise ScaenaError(f"The render failed: {last_line(error)}") from error
    finally:
        bpy.app.handlers.render_complete.remove(note)
    if not finished:
        raise ScaenaError("The render was cancelled")


def pass_through(scene: Any) -> None:
    """For a scratch scene that only writes the pixels that it is given: no scaling, dither or metadata."""
    render = scene.render
    render.resolution_percentage, render.dither_intensity = 100, 0.0
    for name in (name for name in dir(render) if name.startswith("use_stamp")):
        setattr(render, name, False)


def expose(scene: Any) -> None:
    with finishing():
        bpy.ops.render.render(scene=scene.name)


def save_result(scene: Any, scratch: Path) -> None:
    """In the scene's own file format. Call it inside `whole`, which words a failed write."""
    result = next(image for image in bpy.data.images if image.type == "RENDER_RESULT")
    try:
        result.save_render(str(scratch), scene=scene)
    except RuntimeError as error:
        raise OSError(0, last_line(error)) from error


def render_to(scene: Any, path: Path) -> None:
    """Render the current frame."""
    expose(scene)
    with whole(path) as scratch:
        save_result(scene, scratch)
        _stop_the_clock(scratch)


def _stop_the_clock(path: Path) -> None:
    """Take out how long Cycles took, which it writes into every file and no setting turns off."""
    if path.suffix != ".png":
        with path.open("r+b") as stream:
            header = _STOPWATCH.sub(lambda found: found[1] + re.sub(rb"\d", b"0", found[2]), stream.read(_HEADER))
            stream.seek(0)
            stream.write(header)
        return
    data = path.read_bytes()
    kept, at = [data[:8]], 8
    while (kind := data[at + 4 : at + 8]) not in (b"IDAT", b""):
        chunk = data[at : (at := at + 12 + int.from_bytes(data[at : at + 4]))]
        if not (kind == b"tEXt" and re.match(rb"cycles\.[^\0]*_time\0", chunk[8:])):
            kept.append(chunk)
    path.write_bytes(b"".join([*kept, data[at:]]))
