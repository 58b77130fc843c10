"""Renders a scene to pictures or a movie. Each file appears whole or not at all."""

import os
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

import bpy

from ...core import interrupts
from ...core.errors import ScaenaError
from ...core.files import PathLike, output_file, together, whole
from ...core.report import Report
from .. import working_colors
from ..context import current, overridden
from ..effects import coasts, distance_fog, outskirts, plants, surroundings, weather
from ..files import sources
from ..files.dependencies import strips_of
from ..files.formats import MOVIE, PICTURES, RENDERS
from ..files.preflight import Preflight, settle
from ..lens.editing import check_lens, lens_warnings
from ..materials import shelters
from . import graphics, movies
from .file_outputs import FileOutputs
from .frames import Frames, numbered
from .options import ENGINES, render_options
from .results import expose, save_views, stop_the_clock, view_files
from .timeline import Playhead, frames_of, rewound

# Metadata that would make two renders of one frame differ.
_PASSING_STAMPS = ("date", "render_time", "memory", "hostname", "filename")
_FORMAT_SETTINGS = ("media_type", "file_format", "color_mode", "color_depth", "views_format")

type Setting = tuple[object, str, object]
type Listener = Callable[[int, int], object]


def settings(
    scene: bpy.types.Scene, size: tuple[int, int] | str | None, samples: int | None, engine: str | None
) -> list[Setting]:
    """The scene's properties for those of the options that are given, as (owner, name, value)."""
    options = render_options(size, samples, engine)
    render, result = scene.render, list[Setting]()
    if size is not None:
        result += [
            (render, "resolution_x", options["width"]),
            (render, "resolution_y", options["height"]),
            (render, "resolution_percentage", 100),
        ]
    if samples:
        result += [
            (scene.cycles, "samples", options["samples"]),
            (scene.eevee, "taa_render_samples", options["samples"]),
        ]
    if engine:
        result.append((render, "engine", ENGINES[options["engine"]]))
    return result


@contextmanager
def file_format(scene: bpy.types.Scene, suffix: str) -> Iterator[None]:
    """Write a suffix's format. The scene's own depth, quality and layers stay if it has that format."""
    image = scene.render.image_settings
    before = {name: getattr(image, name) for name in _FORMAT_SETTINGS}
    if image.file_format.removesuffix("_MULTILAYER") == PICTURES[suffix]:
        yield
        return
    try:
        image.views_format = "STEREO_3D" if image.views_format == "STEREO_3D" else "INDIVIDUAL"
        image.media_type, image.file_format = "IMAGE", PICTURES[suffix]  # pyright: ignore[reportAttributeAccessIssue]
        image.color_mode = "RGB" if image.file_format == "JPEG" else "RGBA"
        image.color_depth = "32" if image.file_format == "OPEN_EXR" else "8"
        yield
    finally:
        for name, value in before.items():
            if value:  # Blender shows no value for a choice that the format does not offer.
                setattr(image, name, value)


def has_denoiser() -> bool:
    return bool(getattr(sys.modules.get("_cycles"), "with_openimagedenoise", False))


class Renderer:
    """Renders one scene, which must not be edited in between. It keeps what it knows of it for further frames."""

    def __init__(self, scene: bpy.types.Scene, ignore_problems: bool = False) -> None:
        self._scene, self._ignore = scene, ignore_problems

    @cached_property
    def _preflight(self) -> Preflight:
        return Preflight(self._scene)

    def write(
        self, path: PathLike, frames: Frames | None = None, progress: Listener | None = None, passes: str = ""
    ) -> Report:
        """Do what `render` does. File Output nodes write into the subfolder `passes` of their own folders."""
        scene, target = self._scene, output_file(path, RENDERS)
        if frames is None and target.suffix.lower() != MOVIE:
            return self.picture(path, passes=passes)
        numbers, report = frames_of(scene, "all" if frames is None else frames), Report(f"Wrote {path}")
        if target.suffix.lower() == MOVIE:
            movies.check_encoder()
            sources.protect([target], scene)
            with whole(target) as scratch:
                files = {frame: scratch.with_name(f"{frame}.png") for frame in numbers}
                _, extra = self._sequence(files, report, progress, passes, for_movie=True)
                report.notes += movies.encode(list(files.values()), scratch, movies.playback(scene)).notes
            report.summary += f": {len(numbers)} frames"
            report.warnings += movies.sound_warnings(scene)
            report.files = [str(file) for file in (target, *extra)]
            return report
        names = {frame: numbered(os.fspath(path), frame, len(numbers) > 1) for frame in numbers}
        files = {frame: output_file(name, PICTURES) for frame, name in names.items()}
        pictures, extra = self._sequence(files, report, progress, passes)
        start, end = (Path(names[numbers[index]]).with_name(pictures[index].name) for index in (0, -1))
        span = f"{start} to {end}: {len(numbers)} frames" if len(numbers) > 1 else _named(start, pictures)
        report.summary, report.files = f"Wrote {span}", [str(file) for file in (*pictures, *extra)]
        return report

    def picture(self, path: PathLike, numbered: bool = False, passes: str = "", for_movie: bool = False) -> Report:
        """The current frame. If it is `numbered`, File Output nodes name their files as in an animation."""
        target, report = output_file(path, PICTURES), Report()
        self._catch_up()
        outputs = FileOutputs(self._scene, self._preflight.needed, passes)
        with self._ready({self._scene.frame_current: target}, report, for_movie):
            pictures, extra = self._frame(target, outputs, numbered)
        report.summary = f"Wrote {_named(path, pictures)}"
        report.files = [str(file) for file in (*pictures, *extra)]
        return report

    def _catch_up(self) -> None:
        """Without the add-on, nothing has told plants, seas, snow, buildings and rain of the latest edits."""
        for kept in (plants, coasts, shelters, surroundings, weather):
            kept.update(self._scene)

    def _sequence(
        self, files: dict[int, Path], report: Report, progress: Listener | None, passes: str, for_movie: bool = False
    ) -> tuple[list[Path], list[Path]]:
        """Render the frames, and return the pictures and the files of File Output nodes."""
        self._catch_up()
        scene = self._scene
        outputs, playhead = FileOutputs(self._scene, self._preflight.needed, passes), Playhead(scene)
        pictures, extra = list[Path](), dict[Path, None]()
        with rewound(scene):
            playhead.go(next(iter(files)))
            with self._ready(files, report, for_movie), overridden((scene.render, "use_persistent_data", True)):
                for done, (frame, target) in enumerate(files.items()):
                    if progress:
                        progress(done, len(files))
                    if done:
                        playhead.go(frame)
                        settle(self._preflight.evaluation_errors(), self._ignore, f"render frame {frame}", report)
                    own, others = self._frame(target, outputs, numbered=True)
                    pictures += own
                    extra |= dict.fromkeys(others)
        report.warnings = list(dict.fromkeys(report.warnings))
        return pictures, list(extra)

    @contextmanager
    def _ready(self, files: dict[int, Path], report: Report, for_movie: bool) -> Iterator[None]:
        """Checks all that can be checked, and gives the scene settings that let it render anywhere."""
        scene, render, needed = self._scene, self._scene.render, self._preflight.needed
        camera = scene.camera or next((ob for ob in scene.objects if ob.type == "CAMERA"), None)
        if not camera and not strips_of(scene):
            raise ScaenaError(f"Scene {scene.name!r} has no camera: add one, or apply a look, which does")
        if not any(layer.use for layer in scene.view_layers):
            raise ScaenaError(f"Scene {scene.name!r} has nothing to render: every view layer is switched off")
        settle(self._preflight.problems(list(files)), self._ignore, "render", report)
        working_colors.catch_up()
        changes: list[Setting] = [(scene, "camera", camera), *outskirts.short_sighted(scene)]
        for each in {scene, *needed.scenes}:
            changes.append((each.render, "compositor_device", "CPU"))
            if each.render.engine == "CYCLES" and getattr(each.cycles, "use_denoising", False) and not has_denoiser():
                changes.append((each.cycles, "use_denoising", False))
                report.notes.append("This Blender has no denoiser")
        if not render.use_stamp:
            changes += [(render, f"use_stamp_{name}", False) for name in _PASSING_STAMPS]
        with overridden(*changes), file_format(scene, next(iter(files.values())).suffix.lower()):
            targets = [view for target in files.values() for view in view_files(scene, target)]
            if for_movie and len(targets) > len(files):
                raise ScaenaError(movies.ONE_VIEW)
            if for_movie:
                movies.check_size(render)
            try:
                report.notes += check_lens(scene)  # Only now, since the format decides whether the view counts.
            except ScaenaError:
                if not self._ignore:
                    raise
                report.warnings += lens_warnings(scene)
            sources.protect(targets, scene)
            graphics.check_driver(needed)
            with distance_fog.completed(scene):
                yield

    def _frame(self, target: Path, outputs: FileOutputs, numbered: bool) -> tuple[list[Path], list[Path]]:
        scene = self._scene
        interrupts.check()
        with together() as place:
            views = {view: place(view) for view in view_files(scene, target)}
            folder = next(iter(views.values())).parent
            with outputs.caught(folder) as extra:
                expose(scene, as_animation=numbered and outputs.are_certain)
            for scratch, file in zip(views.values(), save_views(scene, folder / f"view{target.suffix}"), strict=True):
                file.replace(scratch)
            _check_places(list(extra), list(views), scene)
            for path, file in extra.items():
                shutil.move(file, scratch := place(path))
                stop_the_clock(scratch)
        return list(views), list(extra)


def _named(path: PathLike, views: Sequence[Path]) -> str:
    """The files of one frame, with their folder as it was typed."""
    return " and ".join(str(Path(path).with_name(view.name)) for view in views)


def _check_places(extra: Sequence[Path], pictures: Sequence[Path], scene: bpy.types.Scene) -> None:
    """Check where File Output nodes write. What their templates stand for is only known after a render."""
    taken = {os.path.realpath(path) for path in pictures}
    for path in extra:
        if os.path.realpath(output_file(path, [path.suffix.lower()])) in taken:
            raise ScaenaError(f"Cannot write {path}: a File Output node writes that file too")
    sources.protect(extra, scene)


def render(
    path: PathLike,
    scene: bpy.types.Scene | None = None,
    size: tuple[int, int] | str | None = None,
    samples: int | None = None,
    engine: str | None = None,
    frames: Frames | None = None,
    progress: Listener | None = None,
    *,
    ignore_problems: bool = False,
) -> Report:
    """Render to a .png, .jpg, .exr or .mp4 file. What is not given comes from the scene, which is left as it was.

    `frames` is like "1-48", "all" or [1, 10], and their numbers take the place of #### in a picture's name. Without it
    a picture is the current frame, and a movie is all frames. `progress` hears of the frames done and their total.
    A missing file or another known fault is an error, which `ignore_problems` turns into a warning.
    """
    chosen = current(scene)
    output_file(path, RENDERS)
    with interrupts.remembered(), overridden(*settings(chosen, size, samples, engine)):
        return Renderer(chosen, ignore_problems).write(path, frames, progress)
