"""Keeps Blender's chatter off the terminal, so that a command's result or error stands alone."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout
from io import StringIO
from pathlib import Path

_saved: dict[int, int] = {}


def terminal() -> int | None:
    """The descriptor of the real standard error, if a person is watching it."""
    return stream if os.isatty(stream := _saved.get(2, 2)) else None


def _flush() -> None:
    sys.stdout.flush()
    sys.stderr.flush()
    ctypes.CDLL("ucrtbase" if os.name == "nt" else None).fflush(None)


@contextmanager
def quiet_blender(enabled: bool) -> Iterator[None]:
    """Silence both standard streams for the block. Blender writes to them from C, past Python's `sys.stdout`."""
    _flush()
    saved = {stream: os.dup(stream) for stream in (1, 2)} if enabled else {}
    _saved.update(saved)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            for stream in saved:
                os.dup2(nowhere.fileno(), stream)
        with redirect_stdout(StringIO()) if enabled else nullcontext():  # For a caller that has its own `sys.stdout`.
            yield
    finally:
        _flush()
        for stream, original in saved.items():
            os.dup2(original, stream)
            os.close(original)
            _saved.pop(stream, None)
