"""The steps that the commands on scenes share. Importing this imports bpy."""

from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..batch import steps
from ..batch.workers import check_eevee
from ..core.errors import unknown
from ..core.files import output_file, protect_input
from ..core.report import Report
from ..scene import formats
from ..scene.files import open_scene
from . import options


def write(scene: Any, arguments: Namespace, before: Report) -> Report:
    """Write what the output's suffix asks for. The report also holds what was done `before`."""
    if scene.render.engine == "BLENDER_EEVEE" and Path(arguments.output).suffix.lower() in formats.RENDERS:
        check_eevee()
    return steps.write(scene, arguments.output, before, samples=getattr(arguments, "samples", None))


def edit(arguments: Namespace, change: Callable[[Any], Report], suffixes: tuple[str, ...] = formats.OUTPUTS) -> Report:
    """Open the input, change its scene, and write the output."""
    target = output_file(arguments.output, suffixes)
    if not getattr(arguments, "overwrite_input", False):
        protect_input(arguments.input, target)
    scene = open_scene(arguments.input)
    steps.fit(scene, options.shot(arguments))
    return write(scene, arguments, change(scene))


def picked(kind: str, names: list[str], among: list[Any]) -> list[Any]:
    """The data-blocks with these names, or all of them if no name is given."""
    by_name = {block.name: block for block in among}
    for name in set(names) - by_name.keys():
        raise unknown(kind, name, by_name)
    return [by_name[name] for name in dict.fromkeys(names)] if names else among
