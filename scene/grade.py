"""Applies a lens to image files with no 3D render, and saves a grade as a .cube file.

Both run the lens's own nodes in a scratch scene, so they cannot differ from a render.
"""

import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import bpy

from ..core.errors import ScaenaError
from ..core.files import PathLike, output_file, whole
from ..core.parameters import Parameter, without_none
from ..core.report import Report
from ..nodes.graph import Color, Group, emit
from ..nodes.graph.compositing import TREE, coverage, picture, recolored
from ..nodes.lens import chain, lookup
from ..presets import cube
from . import compat, lens_recipe, lens_tables, lens_view
from .context import current
from .grade_files import FORMATS, is_cut_jpeg, pairs
from .lens import install, remove_lens, scene_recipe, view_node
from .lens_recipe import Recipe
from .record import discard
from .render_result import expose, pass_through, save_result

LINEAR = ("OPEN_EXR", "HDR")
SIDES = range(4, 16385)  # Blender renders nothing smaller.

_EXPOSURE = Parameter("number", 0.0, "Exposure in stops", -32, 32, name="exposure")
_CUBE_SIZE = Parameter("integer", 33, "Entries along each axis", 3, cube.MAX_SIZE[3], name="size")


def _recipe(lens: PathLike | None, scene: Any, parameters: Mapping[str, Any]) -> Recipe:
    given = without_none(parameters)
    return scene_recipe(current(scene), given)[0] if lens is None else lens_recipe.recipe(lens, given)


@contextmanager
def _darkroom() -> Iterator[Any]:
    """A scene that only composites. It goes again, with every image and group that the block makes."""
    before = {*bpy.data.images, *bpy.data.node_groups}
    scene: Any = bpy.data.scenes.new("Scaena Darkroom")
    try:
        pass_through(scene)
        scene.render.compositor_device = "CPU"
        yield scene
    finally:
        remove_lens(scene)
        bpy.data.scenes.remove(scene)
        discard({*bpy.data.images, *bpy.data.node_groups} - before)


def _composite(scene: Any, image: Color) -> None:
    compat.start_compositor(scene, emit.build(Group("Darkroom", [], lambda _: {"image": image}, TREE)))


def _expose(scene: Any, size: tuple[int, int], path: Path) -> None:
    scene.render.resolution_x, scene.render.resolution_y = size
    expose(scene)
    save_result(scene, path)


def _set_view(scene: Any, view: str, look: str) -> None:
    for setting, value in (("view_transform", view), ("look", look)):
        try:
            setattr(scene.view_settings, setting, value)
        except TypeError as error:
            choices = str(error).partition("not found in ")[2].strip("()").replace("'", "")
            raise ScaenaError(f"Unknown {setting.replace('_', ' ')} {value!r}. Choices: {choices}") from None


def _load(plate: Any, path: Path) -> None:
    plate.filepath = str(path)
    if plate.size[0] == 0 and plate.type == "MULTILAYER":
        raise ScaenaError(f"Cannot read {path}: it has several layers. Save the one to grade as a plain EXR")
    if plate.size[0] == 0 or (plate.file_format == "JPEG" and is_cut_jpeg(path)):
        raise ScaenaError(f"Cannot read {path}: it is damaged or incomplete")
    if not all(side in SIDES for side in plate.size):
        raise ScaenaError(f"Cannot grade {path}: each side must be from {SIDES[0]} to {SIDES[-1]} pixels")


def _set_format(scene: Any, plate: Any, file_format: str) -> bool:
    """Keep the source's depth and alpha where the format has them. Returns whether alpha is lost."""
    settings = scene.render.image_settings
    settings.file_format = file_format
    transparent = plate.depth // (4 if plate.is_float else 1) in (16, 32)
    lost = transparent and file_format in ("JPEG", "HDR")
    settings.color_mode = "RGBA" if transparent and not lost else "RGB"
    settings.quality = 95 if file_format == "JPEG" else 100  # WebP is lossless at 100.
    if file_format in ("PNG", "TIFF"):
        settings.color_depth = "16" if plate.is_float and plate.file_format not in LINEAR else "8"
    elif file_format == "OPEN_EXR":
        settings.color_depth = "32"
    return lost and bool((lens_tables.pixels(plate)[..., 3] < 1).any())


def grade_image(
    source: PathLike,
    output: PathLike,
    lens: PathLike | None = "neutral",
    lut: PathLike | None = None,
    *,
    view: str | None = None,
    look: str = "None",
    exposure: float = 0.0,
    overwrite_input: bool = False,
    scene: Any = None,
    **parameters: Any,
) -> Report:
    """Apply a lens to an image, or to a sequence named like `shot_####.exr`. A `lens` of None is that of `scene`.

    Scene-linear files get AgX, or with the lens of `scene` its view. Others are display images, and get Standard.
    """
    recipe, stops = _recipe(lens, scene, parameters | {"lut": lut}), _EXPOSURE.check(exposure)
    jobs, missing = pairs(source, output, overwrite_input)
    reads, writes = (FORMATS[path.suffix.lower()] for path in jobs[0])
    if lens is None and view is None and reads in LINEAR:
        own = lens_view.view_settings(current(scene))
        shown = node.view_settings if (node := view_node(scene)) else own
        view, look, stops = shown.view_transform, shown.look, stops + own.exposure
    report = Report(f"Wrote {output}" + (f": {len(jobs)} frames" if len(jobs) > 1 else ""))
    if missing:
        report.warnings.append(f"The sequence has no frame {missing}")
    if recipe.graded and writes in LINEAR:
        report.warnings.append("The grade and the LUT were left out, since the output keeps scene-linear values")
    spreads = recipe.values["bloom"] or recipe.values["aberration"]
    idle = not (recipe.graded or spreads or recipe.values["vignette"] or view or look != "None" or stops)
    flattened = False
    with _darkroom() as darkroom:
        _set_view(darkroom, view or ("AgX" if reads in LINEAR else "Standard"), look)
        darkroom.view_settings.exposure = stops
        plate: Any = bpy.data.images.load(str(jobs[0][0]))
        image = picture(plate)
        if reads not in LINEAR:
            plate.colorspace_settings.name = "sRGB"
        if reads not in LINEAR and not spreads:
            # Colour under clear pixels, which textures rely on, is kept as long as it cannot spill into view.
            plate.alpha_mode = "CHANNEL_PACKED"
            image = recolored(image, image * coverage(image))
        _load(plate, jobs[0][0])  # Before any node is made: one for a multilayer file has other sockets.
        _composite(darkroom, image)
        install(darkroom, recipe)
        for path, target in jobs:
            _load(plate, path)
            flattened |= _set_format(darkroom, plate, writes)
            with whole(target) as scratch:
                if idle and reads == writes == "JPEG":
                    shutil.copyfile(path, scratch)  # Compressing it again would change it.
                else:
                    _expose(darkroom, plate.size[:], scratch)
    if flattened:
        report.warnings.append(f"Alpha was dropped, since {writes} has none")
    return report


def save_cube(
    path: PathLike,
    lens: PathLike | None = None,
    lut: PathLike | None = None,
    *,
    size: int = 33,
    scene: Any = None,
    **parameters: Any,
) -> Report:
    """Save the LUT and grade of a lens as one 3D table, on display values. A `lens` of None is that of `scene`."""
    recipe, size = _recipe(lens, scene, parameters | {"lut": lut}), _CUBE_SIZE.check(size)
    target = output_file(path, [".cube"])
    if recipe.values["lut_space"]:
        raise ScaenaError(f"Cannot write {path}: the lens's LUT takes {recipe.values['lut_space']}, not display values")
    if recipe.values["lut"] and target.resolve() == Path(recipe.values["lut"]).resolve():
        raise ScaenaError(f"Cannot write {path}: it is the lens's own LUT")
    with _darkroom() as darkroom, TemporaryDirectory() as folder:
        lattice = lens_tables.data_image("Lattice", lookup.laid_out(cube.identity(size)))
        tables = [lens_tables.pack(table) for table in recipe.tables]
        _composite(darkroom, chain.graded(picture(lattice), recipe.values, tables))
        _set_format(darkroom, lattice, "OPEN_EXR")
        _expose(darkroom, lattice.size[:], Path(folder, "table.exr"))
        result: Any = bpy.data.images.load(str(Path(folder, "table.exr")))
        result.colorspace_settings.is_data = True
        values = lookup.gathered(lens_tables.pixels(result)[..., :3], 3, size)
    cube.write(target, values, f"Scaena lens {Path(recipe.name).stem}: takes and gives display values")
    return Report(
        f"Wrote {path}", warnings=[] if recipe.graded else ["The lens has no grade, so the table changes nothing"]
    )
