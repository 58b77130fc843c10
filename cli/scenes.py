"""The steps that the commands on scenes share. Importing this imports bpy."""

from argparse import Namespace
from pathlib import Path
from typing import Any

from ..core.errors import ScaenaError
from ..core.files import output_file
from ..core.report import Report
from ..export.gltf import check_options, export_gltf
from ..scene import render
from ..scene.files import open_scene, save_blend
from ..scene.look_files import read_look
from ..scene.looks import apply_look
from .options import protect_input

PICTURES = tuple(render.FORMATS)


def fit(scene: Any, arguments: Namespace) -> None:
    """Store the render options in the scene. This comes before a look, whose camera fits the picture's shape."""
    for owner, name, value in render.settings(
        scene, *(getattr(arguments, key, None) for key in ("size", "samples", "engine"))
    ):
        setattr(owner, name, value)


def write(scene: Any, arguments: Namespace, before: Report) -> Report:
    """Write what the output's suffix asks for. The report also holds what was done `before`."""
    suffix = Path(arguments.output).suffix.lower()
    if suffix == ".blend":
        save_blend(arguments.output)
        report = Report(f"Wrote {arguments.output}")
    elif suffix == ".glb":
        report = export_gltf(arguments.output, scene=scene, **_export_options(arguments))
    else:
        report = render.render(arguments.output, scene)
    earlier = [before.summary, *before.notes] if before.summary else []
    return Report(report.summary, earlier + report.notes, before.warnings + report.warnings)


def _export_options(arguments: Namespace) -> dict[str, Any]:
    return check_options(
        {key: value for key in ("texture_size", "samples") if (value := getattr(arguments, key, None)) is not None}
    )


def convert(arguments: Namespace, suffixes: tuple[str, ...]) -> Report:
    """Open the input, apply the look if there is one, and write the output."""
    protect_input(
        arguments.input, output_file(arguments.output, suffixes), getattr(arguments, "overwrite_input", False)
    )
    overrides = dict(arguments.set)
    if arguments.look:
        read_look(arguments.look, overrides)  # A mistake in it should not wait for a large file to open.
    elif overrides:
        raise ScaenaError("--set changes a look, so it needs --look")
    scene = open_scene(arguments.input)
    fit(scene, arguments)
    return write(scene, arguments, apply_look(arguments.look, scene, **overrides) if arguments.look else Report())
