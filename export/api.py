"""`export_gltf`, whose signature declares an export's options. The flags and the dialog's fields are made from it.

Importing this does not import bpy, so that a command line can be checked before Blender loads.
"""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from ..core.files import PathLike
from ..core.parameters import checked, choice, declared, integer, plain_defaults, switch, text
from ..core.report import Report
from ..core.steps import Step, Steps, finish
from ..scene.render.frames import is_whole_range, parse_frames
from ..scene.render.options import IGNORE_PROBLEMS
from .options import Options

if TYPE_CHECKING:
    from bpy.types import Scene


def export_gltf(
    path: PathLike,
    texture_size: int = integer(2048, 64, 8192, "The largest side of an atlas, in pixels; a tile has half of it"),
    samples: int = integer(4, 1, 256, "Samples for each texel"),
    mode: str = choice(
        "auto", ("auto", "atlas", "tile"), "Unique textures, shared seamless ones, or what suits each object"
    ),
    scene: "Scene | None" = None,
    *,
    frames: str = text("", "Animate particles over these frames, such as 1-48 or all; otherwise they stand still"),
    cliff_triangles: int = integer(
        20_000, 0, 100_000_000, "Cliffs are thinned to so many triangles in all; 0 keeps them"
    ),
    full_detail: bool = switch(False, "Plants, props and structures are as they render, in place of their game level"),
    light_tiles: int = integer(
        0, 0, 10_000, "Meshes that may be added, by splitting those that more than 8 lights reach"
    ),
    lightmap: bool = switch(False, "Add a second UV set, for lightmaps"),
    ignore_problems: bool = IGNORE_PROBLEMS,
    check: bool = switch(False, "Import the file again, compare it with the scene, and fail if they differ"),
    progress: Callable[[Step], object] | None = None,
) -> Report:
    """Write everything that the scene renders to a .glb file, and its sky, fog and lens beside that.

    The scene is left as it is. `progress` hears of each step, and may raise to cancel.
    A missing file or another known fault is an error, which `ignore_problems` turns into a warning.
    """
    arguments = locals()
    return finish(exporting(path, {name: arguments[name] for name in OPTIONS}, scene), progress)


OPTIONS = declared(export_gltf)
plain_defaults(export_gltf)


def check_options(given: Mapping[str, object]) -> dict[str, Any]:
    values = checked(OPTIONS, given, "Export")
    if (frames := values.get("frames")) and not is_whole_range(frames):
        parse_frames(frames)
    return values


def exporting(path: PathLike, given: Mapping[str, object], scene: "Scene | None" = None) -> Steps[Report]:
    """Does what `export_gltf` does, step by step. An option that is not `given` has its default."""
    from .gltf import write

    options = Options(**{name: option.default for name, option in OPTIONS.items()} | check_options(given))
    return (yield from write(path, options, scene))
