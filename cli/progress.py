"""Shows progress on the terminal, for commands whose work is done by worker processes."""

import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..batch import receipts
from ..batch.progress import Progress
from ..batch.tasks import Task
from ..batch.workers import Worker
from ..core.errors import ScaenaError
from ..core.files import output_file
from ..core.report import Report
from ..core.shot import Shot
from ..scene.files.formats import RENDERS
from ..scene.render.frames import is_whole_range, parse_frames
from .console import rewritten, say


@contextmanager
def watching() -> Iterator[Callable[[Progress], None]]:
    """Yields what shows progress: one line that is rewritten on a terminal, and a line for each task in a log."""
    live = sys.stderr.isatty()

    def show(progress: Progress) -> None:
        line = "".join(c if c.isprintable() else " " for c in f"[{progress}] {progress.news}".rstrip())
        say(rewritten(line) if live else line + "\n", sys.stderr, end="")

    try:
        yield show
    finally:
        if live:
            say(rewritten(""), sys.stderr, end="")


def make(shot: Shot, arguments: Namespace, suffixes: tuple[str, ...]) -> Report:
    """Write one output in a worker. Blender dies if EEVEE has no driver, and ignores Ctrl+C while it renders."""
    target = output_file(arguments.output, suffixes)
    if arguments.frames is not None:
        if target.suffix.lower() not in RENDERS:
            raise ScaenaError(f"--frames is for {', '.join(RENDERS)}, and not for {target.suffix}")
        if not is_whole_range(arguments.frames):
            parse_frames(arguments.frames)
    options: dict[str, Any] = {key: getattr(arguments, key, None) for key in ("camera", "frames", "texture_size")}
    options["ignore_problems"] = arguments.ignore_problems
    task = Task(str(Path.cwd()), arguments.output, shot, device=arguments.device or "auto", **options)
    worker, started = Worker(arguments.verbose), list[float]()

    def advance(done: int, total: int) -> None:
        started[:] = started if done else [time.monotonic()]
        if total > 1:
            left = (time.monotonic() - started[0]) / done * (total - done) if done else None
            show(Progress(done, total, seconds_left=left, news=arguments.output))

    with watching() as show:
        try:
            outcome = worker.run(task, advance)
        finally:
            worker.stop()
            receipts.clear_scratch([target])
    if outcome.error:
        raise ScaenaError(outcome.error)
    notes = [f"Rendered on {outcome.device}"] if outcome.device not in ("", "CPU") else []
    return Report(outcome.summary, outcome.notes + notes, outcome.warnings)
