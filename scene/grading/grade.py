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

from ...core.errors import ScaenaError
from ...core.files import PathLike, output_file, whole
from ...core.parameters import Parameter, without_none
from ...core.report import Report
from ...nodes.graph import Color, Group
from ...nodes.graph.compositing import TREE, coverage, picture, recolored
from ...nodes.lens import chain, lookup
from ...nodes.targets.blender import emit
from ...presets import cube
from .. import compat
from ..context import current
from ..lens import luts, recipes, views
from ..lens.editing import install, remove_lens, scene_recipe, view_node
from ..lens.recipes import Recipe
from ..record import discard
from ..render.results import expose, pass_through, save_result
from .sequences import FORMATS, pairs
from .source_images import LINEAR, SourceImage, load_source_image

OPAQUE = ("JPEG", "HDR")
REC709 = "Linear Rec.709"

_EXPOSURE = Parameter("number", 0.0, "Exposure in stops", -32, 32, name="exposure")
_CUBE_SIZE = Parameter("integer", 33, "Entries along each axis", 3, cube.MAX_SIZE[3], name="size")


def _recipe(lens: PathLike | None, scene: bpy.types.Scene | None, parameters: Mapping[str, object]) -> Recipe:
    given = without_none(parameters)
    return scene_recipe(current(scene), given)[0] if lens is None else recipes.recipe(lens, given)


@contextmanager
def _compositing_scene() -> Iterator[Any]:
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


def _composite(scene: bpy.types.Scene, image: Color) -> bpy.types.NodeTree:
    compat.start_compositor(scene, tree := emit.build(Group("Darkroom", [], lambda _: {"image": image}, TREE)))
    return tree


def _render_to(scene: bpy.types.Scene, size: tuple[int, int], path: Path) -> None:
    scene.render.resolution_x, scene.render.resolution_y = size
    expose(scene)
    save_result(scene, path)


def _set_view(scene: bpy.types.Scene, view: str, look: str) -> None:
    for setting, value in (("view_transform", view), ("look", look)):
        try:
            setattr(scene.view_settings, setting, value)
        except TypeError as error:
            choices = str(error).partition("not found in ")[2].strip("()").replace("'", "")
            raise ScaenaError(f"Unknown {setting.replace('_', ' ')} {value!r}. Choices: {choices}") from None


def _set_format(scene: bpy.types.Scene, file_format: str, deep: bool, alpha: bool) -> None:
    settings: Any = scene.render.image_settings
    settings.file_format = file_format
    settings.color_mode = "RGBA" if alpha and file_format not in OPAQUE else "RGB"
    settings.quality = 95 if file_format == "JPEG" else 100  # WebP is lossless at 100.
    if file_format in ("PNG", "TIFF"):
        settings.color_depth = "16" if deep else "8"
    elif file_format == "OPEN_EXR":
        settings.color_depth = "32"


def _keep_space(scene: bpy.types.Scene, source_image: SourceImage) -> None:
    """Write a scene-linear file in its source's colour space, whatever the open file's working space is."""
    settings: Any = scene.render.image_settings
    # A Radiance file cannot name its space, and is taken for Rec.709.
    space = source_image.space if source_image.space and settings.file_format != "HDR" else REC709
    if space != bpy.data.colorspace.working_space and space in views.color_spaces():
        settings.color_management, settings.linear_colorspace_settings.name = "OVERRIDE", space


def _losses(source_image: SourceImage, file_format: str) -> Iterator[str]:
    if source_image.has_alpha and file_format in OPAQUE and (luts.pixels(source_image.image)[..., 3] < 1).any():
        yield f"Alpha was dropped, since {file_format} has none"
    if source_image.is_vivid:
        yield "Colours that sRGB lacks were clipped"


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
    scene: bpy.types.Scene | None = None,
    **parameters: object,
) -> Report:
    """Apply a lens to an image, or to a sequence named like `shot_####.exr`. A `lens` of None is that of `scene`.

    Scene-linear files get AgX, or with the lens of `scene` its view. Others are display images, and get Standard.
    """
    recipe, stops = _recipe(lens, scene, parameters | {"lut": lut}), _EXPOSURE.check(exposure)
    jobs, missing = pairs(source, output, overwrite_input)
    reads, writes = (FORMATS[path.suffix.lower()] for path in jobs[0])
    report = Report(f"Wrote {output}" + (f": {len(jobs)} frames" if len(jobs) > 1 else ""))
    if missing:
        report.notes.append(f"The sequence has no frame {missing}")
    if recipe.graded and writes in LINEAR:
        report.warnings.append("The grade and the LUT were left out, since the output keeps scene-linear values")
    spreads = recipe.values["bloom"] or recipe.values["aberration"]
    idle = not (recipe.graded or spreads or recipe.values["vignette"] or view or look != "None" or stops)
    with _compositing_scene() as staging:
        # Colour under clear pixels, which textures rely on, is kept as long as it cannot spill into view.
        first = source_image = load_source_image(jobs[0][0], straight=not spreads)
        if lens is None and view is None and first.is_linear:
            own = views.view_settings(current(scene))
            shown = node.view_settings if (node := view_node(scene)) else own
            view, look, stops = shown.view_transform, shown.look, stops + own.exposure
        _set_view(staging, view or ("AgX" if first.is_linear else "Standard"), look)
        staging.view_settings.exposure = stops
        image = picture(first.image)
        tree = _composite(staging, recolored(image, image * coverage(image)) if first.is_straight else image)
        reader = next(node for node in tree.nodes if isinstance(node, bpy.types.CompositorNodeImage))
        install(staging, recipe)
        for index, (path, target) in enumerate(jobs):
            if index:
                bpy.data.images.remove(source_image.image)
                source_image = load_source_image(path, straight=not spreads)
                reader.image = source_image.image
            if source_image.is_linear != first.is_linear:
                raise ScaenaError(f"Cannot grade {path}: its sequence mixes scene-linear frames with display images")
            with whole(target) as scratch:
                if idle and reads == writes == source_image.file_format == "JPEG":
                    shutil.copyfile(path, scratch)  # Compressing it again would change it.
                    continue
                deep = source_image.is_deep and source_image.file_format not in LINEAR
                _set_format(staging, writes, deep, source_image.has_alpha)
                if writes in LINEAR:
                    _keep_space(staging, source_image)
                _render_to(staging, source_image.size, scratch)
            report.warnings += [loss for loss in _losses(source_image, writes) if loss not in report.warnings]
    return report


def save_cube(
    path: PathLike,
    lens: PathLike | None = None,
    lut: PathLike | None = None,
    *,
    size: int = 33,
    scene: bpy.types.Scene | None = None,
    **parameters: object,
) -> Report:
    """Save the LUT and grade of a lens as one 3D table, on display values. A `lens` of None is that of `scene`."""
    recipe, size = _recipe(lens, scene, parameters | {"lut": lut}), _CUBE_SIZE.check(size)
    target = output_file(path, [".cube"])
    if recipe.values["lut_space"]:
        raise ScaenaError(f"Cannot write {path}: the lens's LUT takes {recipe.values['lut_space']}, not display values")
    if recipe.values["lut"] and target.resolve() == Path(recipe.values["lut"]).resolve():
        raise ScaenaError(f"Cannot write {path}: it is the lens's own LUT")
    with _compositing_scene() as staging, TemporaryDirectory() as folder:
        lattice = luts.data_image("Lattice", lookup.laid_out(cube.identity(size)))
        tables = [luts.pack(table) for table in recipe.tables]
        _composite(staging, chain.graded(picture(lattice), recipe.values, tables))
        _set_format(staging, "OPEN_EXR", deep=True, alpha=False)
        _render_to(staging, lattice.size[:], Path(folder, "table.exr"))
        result: Any = bpy.data.images.load(str(Path(folder, "table.exr")))
        result.colorspace_settings.is_data = True
        values = lookup.gathered(luts.pixels(result)[..., :3], 3, size)
    cube.write(target, values, f"Scaena lens {Path(recipe.name).stem}: takes and gives display values")
    return Report(
        f"Wrote {path}", notes=[] if recipe.graded else ["The lens has no grade, so the table changes nothing"]
    )
