"""What a worker does with a task. It keeps a scene only for more pictures of that very shot, so nothing can leak."""

import os
import shutil
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import bpy

from .. import pipeline
from ..core.errors import ScaenaError, unknown
from ..core.files import as_path, output_file, protect_input, watching_inputs
from ..core.report import Report, listing
from ..core.shot import Shot
from ..scene.context import overridden
from ..scene.files import sources
from ..scene.files.formats import MOVIE, PICTURES, RENDERS
from ..scene.render import devices, graphics, movies
from ..scene.render.renderer import Renderer
from ..scene.render.results import RenderError
from ..scene.render.timeline import Playhead, frames_of
from . import receipts
from .contact_sheets import contact_sheet
from .tasks import Outcome, Part, Task


@dataclass
class _Loaded:
    source: tuple[str, Shot, bool]
    scene: bpy.types.Scene
    report: Report
    reads: receipts.Digests
    frame: int
    camera: bpy.types.Object | None
    playhead: Playhead
    renderers: dict[str | None, Renderer] = field(default_factory=dict)  # The key is a camera's name.


def _cameras(scene: bpy.types.Scene) -> dict[str, bpy.types.Object]:
    return {ob.name: ob for ob in scene.objects if ob.type == "CAMERA"}


class WorkerSession:
    """Answers the requests that a worker gets. `tell` sends news ahead of the answer."""

    def __init__(self, tell: Callable[..., object]) -> None:
        self._tell = tell
        self._loaded: _Loaded | None = None
        handlers = (getattr(bpy.app.handlers, name) for name in dir(bpy.app.handlers))
        self._handlers = [(each, each.copy()) for each in handlers if isinstance(each, list)]
        graphics.announce = lambda user: tell(needs_driver=user)

    def answer(self, request: str, task: Task) -> object:
        try:
            os.chdir(task.folder)
        except OSError as error:
            raise ScaenaError(f"The worker cannot reach {task.folder}: {error.strerror}") from error
        try:
            return {"check": self._check, "survey": self._survey, "uses": self._uses, "run": self._run}[request](task)
        except BaseException:
            self._loaded = None
            raise

    def _check(self, task: Task) -> None:
        assert task.shot
        pipeline.check(task.shot)
        if task.path().suffix.lower() == ".glb":
            pipeline.export_options(texture_size=task.texture_size, samples=task.shot.samples)
        if task.into:
            movies.check_encoder()

    def _survey(self, task: Task) -> dict[str, object]:
        scene = self._load(task).scene
        return {"frames": frames_of(scene, "all"), "cameras": sorted(_cameras(scene))}

    def _uses(self, task: Task) -> dict[str, str]:
        """The task's parts that its scene uses as files, each with the data-block that uses it."""
        names = {task.path(part.output): part.output for part in task.parts}
        return {names[path]: user for path, user in sources.in_use(names, self._load(task).scene).items()}

    def _run(self, task: Task) -> dict[str, object]:
        if task.key and not receipts.valid(task):  # One that holds is true of the new file too.
            receipts.withdraw(task)
        make = {"scene": self._scene, "movie": self._movie, "sheet": self._sheet}[task.kind]
        return vars(make(task))

    def _load(self, task: Task) -> _Loaded:
        shot = task.shot
        assert shot
        kept = self._loaded
        source = (task.folder, shot, task.ignore_problems)
        if kept and kept.source == source and receipts.unchanged(task, kept.reads):
            return kept
        self._loaded, opened = None, None if shot.is_demo else as_path(shot.input).absolute()
        # Read first: if the file is saved again while it loads, the next run must see a change.
        before = receipts.digests(task, [opened] if opened and task.key else [])
        for handlers, own in self._handlers:  # A trusted script may have added some that outlast its file.
            handlers[:] = own
        with watching_inputs() as read:
            scene, report = pipeline.load(shot, task.ignore_problems)
        reads = {**receipts.digests(task, read | sources.source_files(opened) if task.key else []), **before}
        self._loaded = _Loaded(source, scene, report, reads, scene.frame_current, scene.camera, Playhead(scene))
        return self._loaded

    def _scene(self, task: Task) -> Outcome:
        assert task.shot
        if not task.key:
            protect_input(task.shot.input, task.path())
        is_render = task.path().suffix.lower() in RENDERS
        if not is_render:
            self._loaded = None  # A saved file must not hold the settings that rendering added.
        loaded = self._load(task)
        scene, cameras = loaded.scene, _cameras(loaded.scene)
        if task.camera and task.camera not in cameras:
            raise unknown("camera", task.camera, cameras)
        # A marker that is bound to a camera would take over from the one that was asked for.
        with overridden(*((marker, "camera", None) for marker in scene.timeline_markers if task.camera)):
            scene.camera = cameras[task.camera] if task.camera else loaded.camera
            if not isinstance(task.frames, str):
                loaded.playhead.go(loaded.frame if task.frames is None else task.frames)
            outcome = self._render(task, loaded) if is_render else self._write(task, loaded)
        if task.key:
            facts = {"playback": movies.playback(scene), "sound": movies.sound_warnings(scene)}
            receipts.issue(task, loaded.reads, outcome.files, outcome.warnings, **facts)
        if not is_render:
            self._loaded = None
        return outcome

    def _write(self, task: Task, loaded: _Loaded, device: str = "") -> Outcome:
        def progress(done: int, total: int) -> None:
            self._tell(done=done, total=total)

        if task.path().suffix.lower() not in RENDERS:
            export = {"texture_size": task.texture_size, "samples": task.shot.samples}
            report = pipeline.write(loaded.scene, task.output, Report(), progress, task.ignore_problems, **export)
        else:
            renderer = loaded.renderers.setdefault(task.camera, Renderer(loaded.scene, task.ignore_problems))
            if isinstance(task.frames, int):
                report = renderer.picture(task.output, True, task.passes, for_movie=bool(task.into))
            else:
                report = renderer.write(task.output, task.frames, progress, task.passes)
        report = pipeline.joined(loaded.report, report)
        return Outcome("done", device=device, **vars(report))

    def _render(self, task: Task, loaded: _Loaded) -> Outcome:
        scene = loaded.scene
        if scene.render.engine != "CYCLES":
            return self._write(task, loaded)
        scene.render.use_persistent_data = True
        warnings = []
        if cards := task.device != "cpu" and devices.use_gpu(scene):
            try:
                return self._write(task, loaded, cards)
            except RenderError as error:
                if task.device == "gpu":
                    raise
                warnings.append(f"Rendered on the CPU, after this on {cards}: {error}")
        elif task.device == "gpu":
            raise ScaenaError(devices.outdated_drivers(scene) or "Cycles finds no GPU that can render this scene")
        elif task.device == "auto" and (cause := devices.outdated_drivers(scene)):
            warnings.append(f"Rendered on the CPU. {cause}")
        scene.cycles.device = "CPU"  # pyright: ignore[reportAttributeAccessIssue]
        outcome = self._write(task, loaded, "CPU")
        outcome.warnings += warnings
        return outcome

    def _movie(self, task: Task) -> Outcome:
        found = _receipts_of_parts(task)
        if missing := [part.label for part in task.parts if part not in found]:
            raise ScaenaError(
                f"The movie lacks frame {listing(missing)}, which failed, or was made by another version, "
                "or whose input has changed since"
            )
        frames = [task.path(part.output) for part in task.parts]
        written = [Path(name) for part in task.parts for name in receipts.files_of(task, found[part], part)]
        if not {frame.name for frame in frames} <= {path.name for path in written}:
            raise ScaenaError(movies.ONE_VIEW)
        first, target = found[task.parts[0]], output_file(task.output, [MOVIE])
        report = movies.encode(frames, target, movies.Playback(*first["playback"]))
        # Frames that were only made for the movie go, so it answers for what their File Output nodes wrote.
        folder = task.path(str(receipts.frames_folder(task.output)))
        kept = frames[0].parent != folder
        files = [str(target), *(str(path) for path in written if not kept and path.parent.name != folder.name)]
        warnings = _issue_from_parts(task, found, files, first["sound"])
        shutil.rmtree(folder, ignore_errors=True)
        return Outcome("done", notes=report.notes, warnings=warnings, files=files[:1])

    def _sheet(self, task: Task) -> Outcome:
        if not (found := _receipts_of_parts(task)):
            raise ScaenaError("None of the sheet's pictures was made")
        pictures = {part: Path(receipts.files_of(task, receipt, part)[0]) for part, receipt in found.items()}
        target = output_file(task.output, PICTURES)
        contact_sheet([(pictures.get(part), part.label) for part in task.parts], target)
        if lacking := len(task.parts) - len(found):
            return Outcome("done", warnings=[f"The sheet lacks {lacking} of its pictures"], files=[str(target)])
        return Outcome("done", warnings=_issue_from_parts(task, found, [str(target)], []), files=[str(target)])


def _receipts_of_parts(task: Task) -> dict[Part, receipts.Receipt]:
    return {part: receipt for part in task.parts if (receipt := receipts.valid(task, part))}


def _issue_from_parts(task: Task, found: dict[Part, receipts.Receipt], files: list[str], own: list[str]) -> list[str]:
    """What is made of parts goes out of date with them, and has their warnings besides its `own`."""
    warnings = sorted({*own, *(warning for receipt in found.values() for warning in receipt["warnings"])})
    reads = {name: digest for receipt in found.values() for name, digest in receipt["reads"].items()}
    receipts.issue(task, reads, files, warnings)
    return warnings
