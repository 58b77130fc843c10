"""How a child process talks to its parent: lines of JSON on the standard streams, until the parent closes its input.

No thread may wait in a read of standard input while the process works. On Windows, loading a library such as NumPy
inspects that pipe, and so waits for the read to return (https://github.com/numpy/numpy/issues/24290).
"""

import json
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

POLL_SECONDS = 0.1


def encode(message: object) -> bytes:
    return json.dumps(message).encode() + b"\n"


def decode(line: bytes) -> dict[str, Any] | None:
    """A child's message, or None for other output. Blender prints its version before a script runs."""
    with suppress(ValueError):  # A message is cut short if the child dies while it writes.
        return json.loads(line) if line.startswith(b'{"') else None
    return None


class Parent:
    """The process that started this one. It sends a request only when the last one has been answered."""

    def __init__(self) -> None:
        self._requests, self._answers = os.fdopen(0, "rb", closefd=False), os.dup(1)
        os.dup2(2, 1)  # Blender's own messages must not mix with the answers.

    def requests(self) -> Iterator[Any]:
        return (json.loads(line) for line in self._requests if line.endswith(b"\n"))

    def tell(self, **message: object) -> None:
        # If the parent has gone, the end of its requests says so.
        with suppress(OSError), os.fdopen(self._answers, "wb", closefd=False) as answers:
            answers.write(b"\n" + encode(message))

    @contextmanager
    def on_hangup(self, stop: Callable[[], object]) -> Iterator[None]:
        """Call `stop` from another thread if the parent closes the pipe, or dies, while the block runs."""
        finished = threading.Event()

        def watch() -> None:
            while not finished.is_set():
                with suppress(BlockingIOError):
                    if not os.read(0, 1):
                        stop()
                        return
                finished.wait(POLL_SECONDS)

        os.set_blocking(0, False)
        watcher = threading.Thread(target=watch, daemon=True)
        watcher.start()
        try:
            yield
        finally:
            finished.set()
            watcher.join()
            os.set_blocking(0, True)
