"""A whole batch in another process, for a Blender window. Blender does not support threads that outlive a script."""

import os
import subprocess
import sys
import traceback
from contextlib import suppress

from ..core.errors import ScaenaError, ending, last_line
from . import pipes
from .progress import Progress
from .results import BatchReport
from .runner import Batch
from .workers import start_process

STOP_SECONDS = 5


class BackgroundBatch:
    """`poll` brings `progress` up to date. When the batch has ended, there is a `report` or an `error`.

    The report has no rows for the tasks. Those are in the JSON report.
    """

    def __init__(self, jobs: str, workers: int = 1, force: bool = False, **permissions: bool) -> None:
        self.progress: Progress | None = None
        self.report: BatchReport | None = None
        self.error = ""
        self._unread, self._said = b"", ""
        self._process = start_process("background", stderr=subprocess.STDOUT)
        assert self._process.stdin and self._process.stdout
        self._requests, self._output = self._process.stdin, self._process.stdout
        os.set_blocking(self._output.fileno(), False)
        with suppress(OSError):  # It has died already, which `poll` reports.
            self._requests.write(
                pipes.encode({"jobs": jobs, "workers": workers, "force": force, "permissions": permissions})
            )
            self._requests.flush()

    def poll(self) -> bool:
        """Whether the batch still runs. This never waits."""
        if self._output.closed:
            return False
        code = self._process.poll()  # Before reading, so that the last words of an ended process are not missed.
        self._read()
        if code is None:
            return True
        self.close()
        if not self.report and not self.error:
            self.error = f"The batch's process ended early ({ending(code)})" + (self._said and f": {self._said}")
        return False

    def stop(self) -> None:
        """Ask the batch to stop its workers and write its report."""
        with suppress(OSError):
            self._requests.close()

    def close(self) -> None:
        """Stop the batch, and wait for its process to end."""
        self.stop()
        self._output.close()
        try:
            self._process.wait(STOP_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()

    def _read(self) -> None:
        with suppress(BlockingIOError):
            while data := os.read(self._output.fileno(), 1 << 16):
                self._unread += data
        *lines, self._unread = self._unread.split(b"\n")
        for line in lines:
            message = pipes.decode(line)
            if message is None:
                self._said = line.decode(errors="replace").strip()[:300] or self._said
            elif "progress" in message:
                self.progress, self._said = Progress(**message["progress"]), ""
            elif "report" in message:
                self.report = BatchReport(**message["report"])
            else:
                self.error = message["error"]
                print(message.get("traceback", ""), end="", file=sys.stderr)


def serve() -> None:
    """The other process. It stops when asked to, and when the Blender that started it quits or crashes."""
    window = pipes.Parent()
    request = next(window.requests())
    try:
        batch = Batch(
            request["workers"], progress=lambda progress: window.tell(progress=vars(progress)), **request["permissions"]
        )
        with window.on_hangup(batch.stop):
            report = batch.run(request["jobs"], request["force"])
        window.tell(report=vars(report) | {"tasks": []})
    except ScaenaError as error:
        window.tell(error=str(error))
    except Exception as error:
        window.tell(error=f"Unexpected {type(error).__name__}: {last_line(error)}", traceback=traceback.format_exc())
