"""The steps that the commands on scenes share. Importing this imports bpy."""

from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..core.errors import ScaenaError, unknown
from ..core.files import output_file, protect_input
from ..core.report import Report
from ..export.gltf import check_options, export_gltf
from ..scene import render
from ..scene.files import open_scene, save_blend
from ..scene.look_files import read_look
from ..scene.looks import apply_look

PICTURES = tuple(render.FORMATS)
OUTPUTS = (*PICTURES, ".blend", ".glb")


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


def edit(arguments: Namespace, change: Callable[[Any], Report], suffixes: tuple[str, ...] = OUTPUTS) -> Report:
    """Open the input, change its scene, and write the output."""
    target = output_file(arguments.output, suffixes)
    if not getattr(arguments, "overwrite_input", False):
        protect_input(arguments.input, target)
    scene = open_scene(arguments.input)
    fit(scene, arguments)
    return write(scene, arguments, change(scene))


def convert(arguments: Namespace, suffixes: tuple[str, ...]) -> Report:
    """`edit`, with the look if there is one."""
    look, overrides = arguments.look, dict(arguments.set)
    if look:
        read_look(look, overrides)  # A mistake in it should not wait for a large file to open.
    elif overrides:
        raise ScaenaError("--set changes a look, so it needs --look")
    return edit(arguments, lambda scene: apply_look(look, scene, **overrides) if look else Report(), suffixes)


def picked(kind: str, names: list[str], among: list[Any]) -> list[Any]:
    """The data-blocks with these names, or all of them if no name is given."""
    by_name = {block.name: block for block in among}
    for name in set(names) - by_name.keys():
        raise unknown(kind, name, by_name)
    return [by_name[name] for name in names] if names else among
