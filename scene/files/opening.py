"""Opens the scenes that users bring, and saves them as .blend."""

from pathlib import Path

import bpy

from ...core import interrupts
from ...core.errors import ScaenaError, last_line
from ...core.files import PathLike, input_file, output_file, whole
from ...core.report import Report
from . import sources
from .formats import IMPORTERS, SCENES
from .preflight import settle


def new_scene() -> bpy.types.Scene:
    """Start an empty file. Preferences and enabled add-ons stay as they are."""
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    scene = bpy.context.scene
    scene.render.engine = "CYCLES"  # pyright: ignore[reportAttributeAccessIssue]
    scene.render.resolution_x, scene.render.resolution_y = 1280, 720
    scene.cycles.samples = 32
    return scene


def open_scene(
    path: PathLike, trust_scripts: bool = False, ignore_problems: bool = False, report: Report | None = None
) -> bpy.types.Scene:
    """Replace the open file with a .blend, or with an imported model. Scripts in a .blend run only if trusted.

    A model that lacks one of its files is refused, or with `ignore_problems` gets a warning in `report`.
    """
    source = input_file(path, SCENES)
    suffix = source.suffix.lower()
    try:
        if suffix == ".blend":
            bpy.ops.wm.open_mainfile(filepath=str(source), load_ui=False, use_scripts=trust_scripts)
            return bpy.context.scene
        scene = new_scene()
        family, name = IMPORTERS[suffix].split(".")
        getattr(getattr(bpy.ops, family), name)(filepath=str(source))
    except RuntimeError as error:
        raise ScaenaError(f"Cannot read {path}: it is damaged or incomplete ({last_line(error)})") from error
    if not any(not isinstance(ob.data, bpy.types.Mesh) or ob.data.polygons for ob in scene.objects):
        raise ScaenaError(f"Cannot read {path}: it holds no objects, or is damaged")
    settle([*sources.lost_parts(source), *_pack_images()], ignore_problems, f"read {path}", report or Report())
    return scene


def _pack_images() -> list[str]:
    """Pack the file's images, and return a line for each one that is missing."""
    missing = []
    for image in bpy.data.images:
        if image.source == "FILE" and not image.packed_file:
            if Path(bpy.path.abspath(image.filepath)).is_file():
                image.pack()
            else:
                missing.append(f"its texture {image.filepath} is missing")
    return missing


def save_blend(path: PathLike) -> Path:
    """Save a copy of the open file."""
    target = output_file(path, [".blend"])
    sources.protect([target], bpy.context.scene)
    with whole(target) as scratch:
        # Beside the target, not in the scratch folder: Blender writes paths relative to the file that it saves.
        beside = scratch.parent.with_name(scratch.parent.name + ".blend")
        with interrupts.deferred():
            try:
                bpy.ops.wm.save_as_mainfile(filepath=str(beside), copy=True, compress=True)
            except RuntimeError as error:
                beside.with_suffix(".blend@").unlink(missing_ok=True)
                raise ScaenaError(f"Cannot write {path}: {last_line(error)}") from error
            beside.replace(scratch)
    return target
