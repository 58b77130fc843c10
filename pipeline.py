"""From an input to an output: the steps that commands and batch tasks share. Importing this imports bpy."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import bpy

from . import demos
from .core import discovery
from .core.errors import ScaenaError
from .core.parameters import without_none
from .core.report import Report
from .core.shot import Shot
from .export.api import check_options, export_gltf
from .scene.files.opening import new_scene, open_scene, save_blend
from .scene.looks import apply_look
from .scene.looks.reading import read_look
from .scene.render import renderer
from .scene.render.options import render_options


def _demo(shot: Shot) -> Any:
    return discovery.module(demos.__name__, shot.input, "demo")


def check(shot: Shot) -> None:
    """Find the mistakes that should not wait for a large file to open."""
    render_options(shot.size, shot.samples, shot.engine)
    if shot.look is not None:
        read_look(shot.look, shot.set, is_open=shot.is_demo)
    elif shot.set and shot.is_demo:
        if look := getattr(_demo(shot), "LOOK", None):
            read_look(look, shot.set)
    elif shot.set:
        raise ScaenaError("--set changes a look, so it needs --look")


def fit(scene: bpy.types.Scene, shot: Shot) -> None:
    """Store the render options in the scene. This comes before a look, whose camera fits the picture's shape."""
    for owner, name, value in renderer.settings(scene, shot.size, shot.samples, shot.engine):
        setattr(owner, name, value)


def dress(scene: bpy.types.Scene, shot: Shot) -> Report:
    return apply_look(shot.look, scene, **shot.set) if shot.look else Report()


def load(shot: Shot, ignore_problems: bool = False) -> tuple[bpy.types.Scene, Report]:
    """Replace the open file with the shot's scene, in its look."""
    check(shot)
    lost = Report()
    scene = new_scene() if shot.is_demo else open_scene(shot.input, shot.trust_scripts, ignore_problems, lost)
    if shot.is_demo:
        scene.cycles.samples = _demo(shot).SAMPLES  # pyright: ignore[reportAttributeAccessIssue]
    fit(scene, shot)
    if shot.is_demo and not shot.look:
        return scene, _demo(shot).build(scene, **shot.set)
    if shot.is_demo:
        _demo(shot).build(scene)
    return scene, joined(lost, dress(scene, shot))


def export_options(**options: object) -> dict[str, Any]:
    return check_options(without_none(options))


def write(
    scene: bpy.types.Scene,
    output: str,
    before: Report,
    progress: Callable[[int, int], object] | None = None,
    ignore_problems: bool = False,
    **export: int | None,
) -> Report:
    """Write what the output's suffix asks for. The report also holds what was done `before`."""
    suffix = Path(output).suffix.lower()
    if suffix == ".blend":
        report = Report(f"Wrote {output}", files=[str(save_blend(output))])
    elif suffix == ".glb":
        tell = progress and (lambda step: progress(round(step.done * 100), 100))
        options = export_options(**export, ignore_problems=ignore_problems)
        report = export_gltf(output, scene=scene, progress=tell, **options)
    else:
        report = renderer.render(output, scene, progress=progress, ignore_problems=ignore_problems)
    return joined(before, report)


def joined(before: Report, report: Report) -> Report:
    earlier = [before.summary, *before.notes] if before.summary else []
    warnings = list(dict.fromkeys(before.warnings + report.warnings))
    return Report(report.summary, earlier + report.notes, warnings, files=report.files)
