"""Opens the scenes that users bring, and saves them as .blend."""

from pathlib import Path
from typing import Any

import bpy

from ..core.errors import ScaenaError, last_line
from ..core.files import PathLike, input_file, output_file, whole
from .formats import IMPORTERS, SCENES


def new_scene() -> Any:
    """Start an empty file. Preferences and enabled add-ons stay as they are."""
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    scene = bpy.context.scene
    scene.render.engine = "CYCLES"  # pyright: ignore[reportAttributeAccessIssue]
    scene.render.resolution_x, scene.render.resolution_y = 1280, 720
    scene.cycles.samples = 32
    return scene


def open_scene(path: PathLike) -> Any:
    """Replace the open file with a .blend, or with an imported model. Scripts in a .blend are never run."""
    source = input_file(path, SCENES)
    suffix = source.suffix.lower()
    try:
        if suffix == ".blend":
            bpy.ops.wm.open_mainfile(filepath=str(source), load_ui=False, use_scripts=False)
            return bpy.context.scene
        scene = new_scene()
        family, name = IMPORTERS[suffix].split(".")
        getattr(getattr(bpy.ops, family), name)(filepath=str(source))
    except RuntimeError as error:
        raise ScaenaError(f"Cannot read {path}: it is damaged or incomplete ({last_line(error)})") from error
    if not any(ob.type != "MESH" or ob.data.polygons for ob in scene.objects):
        raise ScaenaError(f"Cannot read {path}: it holds no objects, or is damaged")
    _pack_images(path)
    return scene


def _pack_images(source: PathLike) -> None:
    for image in bpy.data.images:
        if image.source == "FILE" and not image.packed_file:
            if not Path(bpy.path.abspath(image.filepath)).is_file():
                raise ScaenaError(f"Cannot read {source}: its texture {image.filepath} is missing")
            image.pack()


def save_blend(path: PathLike) -> Path:
    """Save a copy of the open file."""
    target = output_file(path, [".blend"])
    with whole(target) as scratch:
        # Beside the target, not in the scratch folder: Blender writes paths relative to the file that it saves.
        beside = scratch.parent.with_name(scratch.parent.name + ".blend")
        try:
            bpy.ops.wm.save_as_mainfile(filepath=str(beside), copy=True, compress=True)
        except RuntimeError as error:
            raise ScaenaError(f"Cannot write {path}: {last_line(error)}") from error
        beside.replace(scratch)
    return target
