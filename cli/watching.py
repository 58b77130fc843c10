"""For commands whose work is done by worker processes: progress on the terminal, and Ctrl+C."""

import shutil
import signal
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..batch import receipts
from ..batch.progress import Progress
from ..batch.tasks import Shot, Task
from ..batch.workers import Worker
from ..core.errors import ScaenaError
from ..core.files import output_file
from ..core.report import Report
from ..scene.formats import RENDERS
from ..scene.frames import is_whole_range, parse_frames

# Farms and service managers stop a process with SIGTERM, or on Windows with Ctrl+Break.
_STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGBREAK")


@contextmanager
def interruptible() -> Iterator[None]:
    """Every request to stop raises KeyboardInterrupt. Blender would take Ctrl+C for itself."""
    numbers = (getattr(signal, name) for name in _STOP_SIGNALS if hasattr(signal, name))
    before = {number: signal.signal(number, signal.default_int_handler) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler or signal.SIG_DFL)


def _rewritten(line: str) -> str:
    """What replaces a terminal's last line. Spaces erase it, since Windows' console prints escape codes as text."""
    width = shutil.get_terminal_size().columns - 1
    return f"\r{' ' * width}\r{line[:width]}"


@contextmanager
def watching() -> Iterator[Callable[[Progress], None]]:
    """Yields what shows progress: one line that is rewritten on a terminal, and a line for each task in a log."""
    live = sys.stderr.isatty()

    def show(progress: Progress) -> None:
        line = "".join(c if c.isprintable() else " " for c in f"[{progress}] {progress.news}".rstrip())
        print(_rewritten(line) if live else line + "\n", end="", file=sys.stderr, flush=True)

    try:
        with interruptible():
            yield show
    finally:
        if live:
            print(_rewritten(""), end="", file=sys.stderr, flush=True)


def make(shot: Shot, arguments: Namespace, suffixes: tuple[str, ...]) -> Report:
    """Write one output in a worker. Blender dies if EEVEE has no driver, and ignores Ctrl+C while it renders."""
    target = output_file(arguments.output, suffixes)
    if arguments.frames is not None:
        if target.suffix.lower() not in RENDERS:
            raise ScaenaError(f"--frames is for {', '.join(RENDERS)}, and not for {target.suffix}")
        if not is_whole_range(arguments.frames):
            parse_frames(arguments.frames)
    options: dict[str, Any] = {key: getattr(arguments, key, None) for key in ("camera", "frames", "texture_size")}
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
