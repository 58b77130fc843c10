"""Runs a jobs file."""

import os
import shutil
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from queue import Empty, SimpleQueue

from ..core import interrupts
from ..core.errors import ScaenaError, last_line
from ..core.files import PathLike, output_file
from ..core.parameters import checked, integer, without_none
from ..presets import packs
from . import receipts
from .jobs import SETTINGS
from .plan import Plan, plan_batch
from .progress import Forecast, Progress
from .results import BatchReport, summarize
from .tasks import Outcome, Task
from .workers import WorkerPool

OPTIONS = {"workers": integer(1, 1, 256, "Processes that work side by side")} | SETTINGS
OVERTAKEN = "An input changed while the batch ran, or an output cannot be seen from here: run it again"
NO_DASK = "--scheduler needs Dask and the Python package, not Blender's extension: pip install 'scaena[dask]'"

type Submit = Callable[[Task], Future[Outcome]]


class Batch:
    """One run. `stop` may be called from another thread."""

    def __init__(
        self,
        workers: int = 1,
        scheduler: str | None = None,
        timeout: float | None = None,
        device: str | None = None,
        progress: Callable[[Progress], object] | None = None,
        verbose: bool = False,
        ignore_problems: bool = False,
        trust_scripts: bool = False,
    ) -> None:
        given = {"workers": workers, "timeout": timeout, "device": device}
        given |= {"ignore_problems": ignore_problems or None, "trust_scripts": trust_scripts or None}
        self._overrides = checked(OPTIONS, without_none(given), "Batch")
        self._workers, self._scheduler = self._overrides.pop("workers"), scheduler
        packs.forget()  # A pack may have been edited since the last batch, and the workers will read it anew.
        self._progress = progress or (lambda _: None)
        self._pool, self._stopping, self._start = WorkerPool(verbose), threading.Event(), time.monotonic()

    def stop(self) -> None:
        self._stopping.set()
        self._pool.stop()

    def plan(self, jobs: PathLike, force: bool) -> Plan:
        return plan_batch(jobs, self._pool, force, **self._overrides)

    def run(
        self, jobs: PathLike, force: bool = False, dry_run: bool = False, report: PathLike | None = None
    ) -> BatchReport:
        try:
            plan = self.plan(jobs, force)
            if dry_run:
                return self.carry_out(plan, dry_run)
            path = output_file(report or Path(jobs).with_suffix(".report.json"), [".json"])
            receipts.clear_scratch([path])
            result = self.carry_out(plan)
            result.save(path)
            result.notes.append(f"Report: {path}")
            return result
        finally:
            self._pool.stop()

    def carry_out(self, plan: Plan, dry_run: bool = False) -> BatchReport:
        """Frames, stills and exports first, and then what is made of them."""
        outcomes, pending = dict(plan.settled), plan.pending()
        try:
            if pending and not dry_run:
                self._progress(Progress(0, len(pending)))
                with self._executor(len(pending)) as submit:
                    forecast = Forecast(pending)
                    for assembling in (False, True):
                        tasks = [task for task in pending if bool(task.parts) == assembling]
                        for task, outcome in self._finishing(tasks, submit):
                            outcomes[task.output] = outcome
                            self._progress(forecast.after(task, outcome))
        except KeyboardInterrupt:
            interrupts.handled()
            self._stopping.set()
        finally:
            self._pool.stop()
            if not dry_run:
                _tidy(plan, outcomes)
        _fail_overwriters(outcomes)
        for task in (task for task in pending if task.shot and not task.into and task.output in outcomes):
            if outcomes[task.output].status == "done" and not receipts.valid(task):
                outcomes[task.output].warnings.append(OVERTAKEN)
        return summarize(plan.tasks, outcomes, time.monotonic() - self._start, self._stopping.is_set())

    @contextmanager
    def _executor(self, total: int) -> Iterator[Submit]:
        if self._scheduler:
            self._pool.stop()
            try:
                from .cluster import connected  # The extension's zip leaves it out, and so holds no network code.
            except ImportError as error:
                raise ScaenaError(NO_DASK) from error
            with connected(self._scheduler, lambda news: self._progress(Progress(0, total, news=news))) as submit:
                yield submit
            return
        threads = ThreadPoolExecutor(self._workers)
        try:
            yield lambda task: threads.submit(self._pool.run, task)
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
            self._pool.stop()
            threads.shutdown()

    def _finishing(self, tasks: list[Task], submit: Submit) -> Iterator[tuple[Task, Outcome]]:
        finished, left = SimpleQueue[tuple[Task, Future[Outcome]]](), len(tasks)
        for task in () if self._stopping.is_set() else tasks:
            submit(task).add_done_callback(lambda future, task=task: finished.put((task, future)))
        while left and not self._stopping.is_set():
            try:
                task, future = finished.get(timeout=0.1)
            except Empty:
                continue
            left -= 1
            yield task, _outcome(future)


def _outcome(future: Future[Outcome]) -> Outcome:
    if future.cancelled():
        return Outcome("failed", "The scheduler dropped the task, or has gone")
    if error := future.exception():
        return Outcome("failed", f"The task could not be run: {last_line(error)}")
    return future.result()


def _fail_overwriters(outcomes: dict[str, Outcome]) -> None:
    """Fail tasks that wrote the same file. The files of File Output nodes are only known after a task has run."""
    writers: dict[str, str] = {}
    for output, outcome in outcomes.items():
        for file in outcome.files:
            if (other := writers.setdefault(os.path.realpath(file), output)) != output:
                outcome.status = "failed"
                outcome.error = f"It has replaced {file}, which was written for {other}: give one of them another name"


def _tidy(plan: Plan, outcomes: dict[str, Outcome]) -> None:
    """Remove what killed workers, of this run or an earlier one, have left."""
    receipts.clear_scratch(task.path() for task in plan.tasks)
    for task in plan.tasks:
        if task.kind == "movie" and task.output in outcomes and outcomes[task.output].status == "skipped":
            shutil.rmtree(task.path(str(receipts.frames_folder(task.output))), ignore_errors=True)


def run_batch(
    jobs: PathLike,
    workers: int = 1,
    *,
    scheduler: str | None = None,
    force: bool = False,
    dry_run: bool = False,
    report: PathLike | None = None,
    timeout: float | None = None,
    device: str | None = None,
    progress: Callable[[Progress], object] | None = None,
    ignore_problems: bool = False,
    trust_scripts: bool = False,
) -> BatchReport:
    """Do what a jobs file asks for and is not up to date, in other processes. The open scene is not touched.

    A mistake in the file raises before any work. A task that fails does not: see the result's `ok` and `errors`.
    """
    batch = Batch(workers, scheduler, timeout, device, progress, False, ignore_problems, trust_scripts)
    result = batch.run(jobs, force, dry_run, report)
    if result.interrupted:
        raise KeyboardInterrupt
    return result
