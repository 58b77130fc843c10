"""Keeps Blender's chatter off the terminal, so that a command's result or error stands alone."""

import ctypes
import errno
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from io import StringIO, TextIOWrapper
from pathlib import Path
from typing import TextIO

from ..core.errors import ScaenaError

_saved: dict[int, int] = {}


def real_stderr() -> int:
    """The descriptor of standard error, also while it is silenced."""
    return _saved.get(2, 2)


def terminal() -> int | None:
    """The descriptor of the real standard error, if a person is watching it."""
    return stream if os.isatty(stream := real_stderr()) else None


def rewritten(line: str) -> str:
    """What replaces a terminal's last line. Spaces erase it, since Windows' console prints escape codes as text."""
    width = shutil.get_terminal_size().columns - 1
    return f"\r{' ' * width}\r{line[:width]}"


def open_streams() -> None:
    """A service may start a command with its standard streams closed. The next files to open would take their place."""
    while (stream := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(stream, True)
    os.close(stream)
    sys.stdout, sys.stderr = sys.stdout or StringIO(), sys.stderr or StringIO()
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A farm's locale may lack the letters of a file's name.


def say(text: object, stream: TextIO | None = None, end: str = "\n") -> None:
    """Print to standard output, or to `stream`. The work goes on if the reader has gone, as `head` does."""
    stream = stream or sys.stdout
    try:
        print(text, end=end, file=stream, flush=True)
    except OSError as error:
        with Path(os.devnull).open("wb") as nowhere:  # Python would try what is left again as it exits.
            os.dup2(nowhere.fileno(), stream.fileno())
        # Windows reports a closed pipe as an invalid argument.
        if stream is sys.stdout and error.errno not in (errno.EPIPE, errno.EINVAL):
            raise ScaenaError(f"Cannot write to standard output: {error.strerror}") from error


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
        with ExitStack() as own:  # The caller may have its own `sys.stdout`.
            for redirect in (redirect_stdout, redirect_stderr) if enabled else ():
                own.enter_context(redirect(StringIO()))
            yield
    finally:
        _flush()
        for stream, original in saved.items():
            os.dup2(original, stream)
            os.close(original)
            _saved.pop(stream, None)
