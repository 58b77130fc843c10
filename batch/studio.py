"""What a worker does with a task. It keeps a scene only for more pictures of that very shot, so nothing can leak."""

import os
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import bpy

from ..core.errors import ScaenaError, unknown
from ..core.files import as_path, output_file, protect_input, watching_inputs
from ..core.report import Report, listing
from ..scene import devices, movies
from ..scene.context import overridden
from ..scene.files import new_scene
from ..scene.formats import MOVIE, PICTURES, RENDERS
from ..scene.sources import source_files
from ..scene.timeline import Playhead, frames_of
from . import receipts, steps
from .sheets import contact_sheet
from .tasks import Outcome, Shot, Task


@dataclass
class _Loaded:
    source: tuple[str, Shot]
    scene: Any
    report: Report
    reads: receipts.Digests
    frame: int
    camera: Any
    playhead: Playhead


def _cameras(scene: Any) -> dict[str, Any]:
    return {ob.name: ob for ob in scene.objects if ob.type == "CAMERA"}


class Studio:
    """Answers the requests that a worker gets. `tell` sends news ahead of the answer."""

    def __init__(self, tell: Callable[..., object]) -> None:
        self._tell = tell
        self._loaded: _Loaded | None = None

    def answer(self, request: str, task: Task) -> Any:
        try:
            os.chdir(task.folder)
        except OSError as error:
            raise ScaenaError(f"The worker cannot reach {task.folder}: {error.strerror}") from error
        try:
            return {"check": self._check, "survey": self._survey, "probe": self._probe, "run": self._run}[request](task)
        except BaseException:
            self._loaded = None
            raise

    def _check(self, task: Task) -> None:
        assert task.shot
        steps.check(task.shot)
        if task.path().suffix.lower() == ".glb":
            steps.export_options(texture_size=task.texture_size, samples=task.shot.samples)
        if task.into:
            movies.check_encoder()

    def _survey(self, task: Task) -> dict[str, Any]:
        scene = self._load(task).scene
        return {"frames": frames_of(scene, "all"), "cameras": sorted(_cameras(scene))}

    def _probe(self, _: Task) -> None:
        self._loaded, scene = None, new_scene()
        steps.fit(scene, Shot("", size=(4, 4), samples=1, engine="eevee"))
        scene.camera = bpy.data.objects.new("Camera", bpy.data.cameras.new("Camera"))
        scene.collection.objects.link(scene.camera)
        self._tell(engine=scene.render.engine)
        bpy.ops.render.render()

    def _run(self, task: Task) -> dict[str, Any]:
        if task.key and not receipts.valid(task):  # One that holds is true of the new file too.
            receipts.withdraw(task)
        make = {"scene": self._scene, "movie": self._movie, "sheet": self._sheet}[task.kind]
        return vars(make(task))

    def _load(self, task: Task) -> _Loaded:
        shot = task.shot
        assert shot
        kept = self._loaded
        if kept and kept.source == (task.folder, shot) and receipts.unchanged(task, kept.reads):
            return kept
        self._loaded, opened = None, None if shot.is_demo else as_path(shot.input).absolute()
        # Read first: if the file is saved again while it loads, the next run must see a change.
        before = receipts.digests(task, [opened] if opened and task.key else [])
        with watching_inputs() as read:
            scene, report = steps.load(shot)
        reads = {**receipts.digests(task, read | source_files(opened) if task.key else []), **before}
        source = (task.folder, shot)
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
            receipts.issue(task, loaded.reads, rate=movies.rate(scene), warnings=outcome.warnings)
        if not is_render:
            self._loaded = None
        return outcome

    def _write(self, task: Task, loaded: _Loaded, device: str = "") -> Outcome:
        report = steps.write(
            loaded.scene,
            task.output,
            loaded.report,
            task.frames if isinstance(task.frames, str) else None,
            lambda done, total: self._tell(done=done, total=total),
            texture_size=task.texture_size,
            samples=task.shot.samples,
        )
        return Outcome("done", device=device, **vars(report))

    def _render(self, task: Task, loaded: _Loaded) -> Outcome:
        scene = loaded.scene
        self._tell(engine=scene.render.engine)
        if scene.render.engine != "CYCLES":
            return self._write(task, loaded)
        scene.render.use_persistent_data = True
        warnings = []
        if cards := task.device != "cpu" and devices.use_gpu(scene):
            try:
                return self._write(task, loaded, cards)
            except ScaenaError as error:
                if task.device == "gpu":
                    raise
                warnings.append(f"Rendered on the CPU, after this on {cards}: {error}")
        elif task.device == "gpu":
            raise ScaenaError(devices.outdated_drivers(scene) or "Cycles finds no GPU that can render this scene")
        elif task.device == "auto" and (cause := devices.outdated_drivers(scene)):
            warnings.append(f"Rendered on the CPU. {cause}")
        scene.cycles.device = "CPU"
        outcome = self._write(task, loaded, "CPU")
        outcome.warnings += warnings
        return outcome

    def _movie(self, task: Task) -> Outcome:
        found = [receipts.valid(task, part) for part in task.parts]
        if missing := [part.label for part, receipt in zip(task.parts, found, strict=True) if not receipt]:
            raise ScaenaError(
                f"The movie lacks frame {listing(missing)}, which failed or whose input has changed since"
            )
        frames = [task.path(part.output) for part in task.parts]
        report = movies.encode(frames, output_file(task.output, [MOVIE]), found[0]["rate"])  # pyright: ignore[reportOptionalSubscript]
        warnings = _issue_from_parts(task, found)
        shutil.rmtree(task.path(str(receipts.frames_folder(task.output))), ignore_errors=True)
        return Outcome("done", notes=report.notes, warnings=warnings)

    def _sheet(self, task: Task) -> Outcome:
        found = [receipts.valid(task, part) for part in task.parts]
        if not any(found):
            raise ScaenaError("None of the sheet's pictures was made")
        cells = [
            (task.path(part.output) if made else None, part.label) for part, made in zip(task.parts, found, strict=True)
        ]
        contact_sheet(cells, output_file(task.output, PICTURES))
        if not all(found):
            return Outcome("done", warnings=[f"The sheet lacks {found.count(None)} of its pictures"])
        return Outcome("done", warnings=_issue_from_parts(task, found))


def _issue_from_parts(task: Task, found: list[Any]) -> list[str]:
    """What is made of parts goes out of date with them, and inherits their warnings."""
    warnings = sorted({warning for receipt in found for warning in receipt["warnings"]})
    reads = {name: digest for receipt in found for name, digest in receipt["reads"].items()}
    receipts.issue(task, reads, warnings=warnings)
    return warnings
