"""Turns jobs into tasks, and refuses a batch whose files would clash."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

from ..core.errors import ScaenaError, blaming, unknown
from ..core.files import PathLike, as_path, output_file
from ..scene.files.formats import OUTPUTS, RENDERS
from ..scene.render.frames import numbered
from . import receipts
from .jobs import Job, Variant, check_count, read_jobs
from .tasks import Kind, Outcome, Part, Task, fingerprint
from .workers import WorkerPool

MOST_CELLS = 400
LONGEST_NAME = 255

_FIELD = re.compile(r"\{\{|\}\}|\{([^{}]*)\}")
_UNSAFE = re.compile(r"[/\\\x00-\x1f]|^\.+$" + ('|[:*?"<>|]' if os.name == "nt" else ""))


@dataclass
class Plan:
    """`settled` has the outcomes, by output, that are known before any work."""

    tasks: list[Task] = field(default_factory=list)
    settled: dict[str, Outcome] = field(default_factory=dict)

    def pending(self) -> list[Task]:
        return [task for task in self.tasks if task.output not in self.settled]

    def skip_what_is_done(self) -> None:
        movies = {task.into: task for task in self.tasks if task.into}
        finished = cache(lambda movie: receipts.valid(movies[movie], movie))
        for task in self.pending():
            if task.into and (receipt := finished(task.into)):
                self.settled[task.output] = Outcome("skipped", warnings=receipt["warnings"])
            elif receipt := receipts.valid(task):
                files = receipts.files_of(task, receipt)
                self.settled[task.output] = Outcome("skipped", warnings=receipt["warnings"], files=files)


def _filled(pattern: str, values: dict[str, str]) -> str:
    """A value is only ever part of a name: it cannot lead to another folder."""

    def fill(found: re.Match[str]) -> str:
        if found[1] is None:
            return found[0][0]
        if found[1] not in values:
            raise ScaenaError(f"{unknown('field', found[1], values)}. For a brace in a name, write it twice")
        return _UNSAFE.sub("_", values[found[1]])

    return _FIELD.sub(fill, pattern)


def _stills(job: Job, variant: Variant, frames: list[int] | None, blank: Task) -> list[tuple[Task, str]]:
    """A variant's pictures or exports, each with its frame in words."""
    result, several = [], len(frames or ()) > 1
    for frame in frames or [None]:
        if job.is_movie:
            output = str(receipts.frames_folder(_filled(job.output, variant.values)) / f"{frame}.png")
        else:
            output = _filled(job.output if frame is None else numbered(job.output, frame, several), variant.values)
        key = fingerprint(variant.shot, variant.camera, frame, job.texture_size)
        task = replace(blank, output=output, shot=variant.shot, camera=variant.camera, frames=frame, key=key)
        result.append((task, str(frame)))
    return result


def _assembly(kind: Kind, output: str, parts: Iterable[tuple[Task, str]], blank: Task) -> Task:
    listed = tuple(Part(task.output, task.key, label) for task, label in parts)
    key = fingerprint(kind, [(part.key, part.label) for part in listed])
    return replace(blank, kind=kind, output=output, parts=listed, key=key)


class _Planner:
    def __init__(self, path: Path, pool: WorkerPool) -> None:
        self.plan, self._path, self._pool = Plan(), path, pool
        self.subfolders: dict[str, str] = {}  # Each output gets a name from its job and its combination.
        self._surveys: dict[str, dict[str, Any] | ScaenaError] = {}

    def _survey(self, variant: Variant, blank: Task) -> dict[str, Any] | ScaenaError:
        """The frames and cameras of an input. One that cannot be opened fails its own tasks, not the batch."""
        shot = variant.shot
        if (
            source := fingerprint(shot.input, shot.look, shot.trust_scripts, blank.ignore_problems)
        ) not in self._surveys:
            try:
                self._surveys[source] = self._pool.ask("survey", replace(blank, shot=shot, key=source))
            except ScaenaError as error:
                self._surveys[source] = error
        return self._surveys[source]

    def add(self, job: Job) -> None:
        blank = Task(str(self._path.parent), "", job=job.name, texture_size=job.texture_size)
        blank = replace(blank, device=job.device, timeout=job.timeout, ignore_problems=job.ignore_problems)
        tasks, cells = self.plan.tasks, list[tuple[Task, str]]()
        check_count(len(tasks) + len(job.variants) * (len(job.frames) if isinstance(job.frames, list) else 1))
        for each in job.variants:
            variant = replace(each, shot=replace(each.shot, trust_scripts=job.trust_scripts))
            found = self._survey(variant, blank) if job.frames == "all" or variant.camera else {}
            if isinstance(found, ScaenaError):
                tasks.append(replace(blank, output=_filled(job.output, variant.values), shot=variant.shot))
                self.plan.settled[tasks[-1].output] = Outcome("failed", str(found))
                cells.append((tasks[-1], variant.label))
                continue
            if variant.camera and variant.camera not in found["cameras"]:
                raise unknown("camera", variant.camera, found["cameras"])
            frames = found["frames"] if isinstance(job.frames, str) else job.frames
            check_count(len(tasks) + len(frames or ()))
            stills = _stills(job, variant, frames, blank)
            name = re.sub(r"\s+", "-", _UNSAFE.sub("_", " ".join([job.name, *variant.label.split()])))
            self.subfolders |= {task.output: name for task, _ in stills}
            movie = job.output if job.is_movie else job.movie
            made = [_assembly("movie", _filled(movie, variant.values), stills, blank)] if movie else []
            into = Part(made[0].output, made[0].key) if job.is_movie else None
            tasks += [*(replace(task, into=into) for task, _ in stills), *made]
            if len(job.variants) > 1 or not frames:
                cells.append((stills[len(stills) // 2][0], variant.label))
            else:
                cells += [(task, f"frame {frame}") for task, frame in stills[:: -(-len(stills) // MOST_CELLS)]]
        if job.sheet:
            self._add_sheets(job, cells, blank)

    def _add_sheets(self, job: Job, cells: list[tuple[Task, str]], blank: Task) -> None:
        if isinstance(job.sheet, str):
            name = _filled(job.sheet, {})
        else:
            folder = os.path.commonpath([Path(task.output).parent for task, _ in cells])
            name = str(Path(folder, _UNSAFE.sub("_", f"{self._path.stem} {job.name} sheet.jpg").replace(" ", "-")))
        pages = range(0, len(cells), MOST_CELLS)
        for page, first in enumerate(pages, 1):
            output = numbered(name, page) if len(pages) > 1 else name
            self.plan.tasks.append(_assembly("sheet", output, cells[first : first + MOST_CELLS], blank))


def _identity(path: Path) -> str:
    """The same for two names of one file, on file systems that ignore letter case and accents' encoding too."""
    return unicodedata.normalize("NFC", os.path.realpath(path)).casefold()


def _inputs(tasks: list[Task]) -> Iterator[Path]:
    named = {task.shot.input: task for task in tasks if task.shot and not task.shot.is_demo}
    return (task.path(name) for name, task in named.items())


def _check_files(tasks: list[Task]) -> None:
    inputs, writers, folders = {_identity(path) for path in _inputs(tasks)}, dict[str, Task](), set[Path]()
    for task in tasks:
        path = task.path()
        if (other := writers.setdefault(identity := _identity(path), task)) is not task:
            name = task.into.output if task.into else task.output
            if other.job != task.job:
                raise ScaenaError(f"{other.job} and {task.job} would both write {name}")
            raise ScaenaError(
                f"{task.job} would write {name} more than once: put what varies into the name, as in {{camera}}"
            )
        if identity in inputs:
            raise ScaenaError(f"{task.job} would write {task.output}, which is an input of this batch")
        if len(os.fsencode(path.name)) > LONGEST_NAME:
            raise ScaenaError(f"{task.job}: the name {path.name!r:.60} is too long for a file")
        if path.parent not in folders or os.path.lexists(path):
            with blaming(task.job):
                output_file(path, OUTPUTS)
            folders.add(path.parent)


def _separate_passes(tasks: list[Task], subfolders: dict[str, str]) -> list[Task]:
    """File Output nodes keep their own folders, unless the batch renders a frame of their file more than once."""
    renders = [task for task in tasks if task.shot and task.output.lower().endswith(RENDERS)]
    counts = Counter((task.shot.input, task.frames) for task in renders)
    shared = {source for (source, _), count in counts.items() if count > 1}
    return [
        replace(task, passes=subfolders.get(task.output, "")) if task.shot and task.shot.input in shared else task
        for task in tasks
    ]


def _check_sources(plan: Plan, pool: WorkerPool) -> None:
    """Refuse an output that an input of any job uses. Inputs are opened for this only if a file is at stake."""
    foreign = {task.output: task for task in plan.pending() if task.path().exists() and not receipts.exists(task)}
    shots = {(task.shot.input, task.shot.look): task for task in plan.tasks if task.shot and task.key}
    for task in shots.values() if foreign else ():
        if task.shot.is_demo and not (task.shot.look or task.shot.set):
            continue  # It reads none of the user's files.
        try:
            used = pool.ask("uses", replace(task, parts=tuple(Part(output, "") for output in foreign)))
        except ScaenaError:
            continue  # An input that cannot be opened fails its own tasks.
        for output, user in used.items():
            raise ScaenaError(f"{foreign[output].job} would write {output}, which {task.shot.input} uses for {user}")


def plan_batch(path: PathLike, pool: WorkerPool, force: bool, **overrides: object) -> Plan:
    """Every task of a jobs file, checked. What needs Blender to check is asked of a worker, which then stays warm."""
    jobs, planner = read_jobs(path), _Planner(as_path(path).absolute(), pool)
    with blaming(str(path)):
        for job in jobs:
            with blaming(job.name):
                planner.add(replace(job, **overrides))
        plan = planner.plan
        _check_files(plan.tasks)
        plan.tasks = _separate_passes(plan.tasks, planner.subfolders)
        if not force:
            plan.skip_what_is_done()
        # What is up to date has passed this check before, so a batch with nothing to do needs no worker.
        unproven = (task for task in plan.tasks if task.shot and not (task.key and task.output in plan.settled))
        kinds = {
            fingerprint(task.shot, task.texture_size, task.path().suffix, bool(task.into)): task for task in unproven
        }
        for task in kinds.values():
            with blaming(task.job):
                pool.ask("check", replace(task, timeout=None))
        _check_sources(plan, pool)
    return plan
