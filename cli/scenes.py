"""The steps that the commands on scenes share. Importing this imports bpy."""

from argparse import Namespace
from collections.abc import Callable

import bpy

from .. import pipeline
from ..core.errors import unknown
from ..core.files import output_file, protect_input
from ..core.report import Report
from ..scene.files import formats, sources
from ..scene.files.opening import open_scene
from . import options


def write(scene: bpy.types.Scene, arguments: Namespace, before: Report) -> Report:
    """Write what the output's suffix asks for. The report also holds what was done `before`."""
    ignore, samples = getattr(arguments, "ignore_problems", False), getattr(arguments, "samples", None)
    return pipeline.write(scene, arguments.output, before, ignore_problems=ignore, samples=samples)


def edit(
    arguments: Namespace, change: Callable[[bpy.types.Scene], Report], suffixes: tuple[str, ...] = formats.OUTPUTS
) -> Report:
    """Open the input, change its scene, and write the output."""
    target = output_file(arguments.output, suffixes)
    if not getattr(arguments, "overwrite_input", False):
        protect_input(arguments.input, target)
    shot, lost = options.shot(arguments), Report()
    scene = open_scene(arguments.input, shot.trust_scripts, getattr(arguments, "ignore_problems", False), lost)
    sources.protect([target], scene)  # The change may take away the last user of a file that the input needs.
    pipeline.fit(scene, shot)
    return write(scene, arguments, pipeline.joined(lost, change(scene)))


def picked[T: bpy.types.ID](kind: str, names: list[str], among: list[T]) -> list[T]:
    """The data-blocks with these names, or all of them if no name is given."""
    by_name = {block.name: block for block in among}
    for name in set(names) - by_name.keys():
        raise unknown(kind, name, by_name)
    return [by_name[name] for name in dict.fromkeys(names)] if names else among
