"""From an input to an output: the steps that commands and batch tasks share. Importing this imports bpy."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from .. import demos
from ..core import discovery
from ..core.errors import ScaenaError
from ..core.parameters import without_none
from ..core.report import Report
from ..export.gltf import export_gltf
from ..export.options import check_options
from ..scene import render
from ..scene.files import new_scene, open_scene, save_blend
from ..scene.frames import Frames
from ..scene.look_files import read_look
from ..scene.looks import apply_look
from ..scene.render_options import render_options
from .tasks import Shot


def _demo(shot: Shot) -> Any:
    return discovery.module(demos.__name__, shot.input, "demo")


def check(shot: Shot) -> None:
    """Find the mistakes that should not wait for a large file to open."""
    render_options(shot.size, shot.samples, shot.engine)
    if shot.look:
        read_look(shot.look, shot.set)
    elif shot.set and shot.is_demo:
        if look := getattr(_demo(shot), "LOOK", None):
            read_look(look, shot.set)
    elif shot.set:
        raise ScaenaError("--set changes a look, so it needs --look")


def fit(scene: Any, shot: Shot) -> None:
    """Store the render options in the scene. This comes before a look, whose camera fits the picture's shape."""
    for owner, name, value in render.settings(scene, shot.size, shot.samples, shot.engine):
        setattr(owner, name, value)


def dress(scene: Any, shot: Shot) -> Report:
    return apply_look(shot.look, scene, **shot.set) if shot.look else Report()


def load(shot: Shot) -> tuple[Any, Report]:
    """Replace the open file with the shot's scene, in its look."""
    check(shot)
    scene = new_scene() if shot.is_demo else open_scene(shot.input)
    if shot.is_demo:
        scene.cycles.samples = _demo(shot).SAMPLES
    fit(scene, shot)
    if shot.is_demo and not shot.look:
        return scene, _demo(shot).build(scene, **shot.set)
    if shot.is_demo:
        _demo(shot).build(scene)
    return scene, dress(scene, shot)


def export_options(**options: Any) -> dict[str, Any]:
    return check_options(without_none(options))


def write(
    scene: Any,
    output: str,
    before: Report,
    frames: Frames | None = None,
    progress: Callable[[int, int], object] | None = None,
    **export: Any,
) -> Report:
    """Write what the output's suffix asks for. The report also holds what was done `before`."""
    suffix = Path(output).suffix.lower()
    if suffix == ".blend":
        save_blend(output)
        report = Report(f"Wrote {output}")
    elif suffix == ".glb":
        tell = progress and (lambda step: progress(round(step.done * 100), 100))
        report = export_gltf(output, scene=scene, progress=tell, **export_options(**export))
    else:
        report = render.render(output, scene, frames=frames, progress=progress)
    return joined(before, report)


def joined(before: Report, report: Report) -> Report:
    earlier = [before.summary, *before.notes] if before.summary else []
    return Report(report.summary, earlier + report.notes, list(dict.fromkeys(before.warnings + report.warnings)))
