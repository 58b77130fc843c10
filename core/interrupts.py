"""Keeps Ctrl+C and SIGTERM from being lost.

Python raises a signal's exception in the next line of Python that runs. During a call into Blender, that is a line of
a handler, a driver or Cycles, and Blender prints the exception and carries on.
"""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

type Handler = Callable[[int, FrameType | None], object]

_raised: list[BaseException] = []


def stop_signals() -> list[int]:
    """Farms and service managers stop a process with SIGTERM, or on Windows with Ctrl+Break."""
    return [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGBREAK") if hasattr(signal, name)]


@contextmanager
def _relayed(relay: Callable[[Handler, int, FrameType | None], object]) -> Iterator[None]:
    """Pass each signal that has a Python handler through `relay`. Only the main thread gets signals."""
    is_main = threading.current_thread() is threading.main_thread()
    before = {number: found for number in stop_signals() if is_main and callable(found := signal.getsignal(number))}
    try:
        for number, handler in before.items():
            signal.signal(number, lambda number, frame, handler=handler: relay(handler, number, frame))
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


@contextmanager
def deferred() -> Iterator[None]:
    """A signal's handler runs after the block."""
    waiting: list[tuple[Handler, int, FrameType | None]] = []
    try:
        with _relayed(lambda *call: waiting.append(call)):
            yield
    finally:
        for handler, number, frame in waiting:
            handler(number, frame)


@contextmanager
def remembered() -> Iterator[None]:
    """If Blender swallows a signal's exception in the block, `check` raises it again, and so does the block's end."""

    def relay(handler: Handler, number: int, frame: FrameType | None) -> None:
        try:
            handler(number, frame)
        except BaseException as stop:
            _raised.append(stop)
            raise

    try:
        with _relayed(relay):
            yield
    finally:
        if _raised:  # Also in place of another error, since an operator turns the exception into one of its own.
            stop = _raised[0]
            _raised.clear()
            raise stop


def check() -> None:
    """Call it between two pieces of work, and before an output takes its place."""
    if _raised:
        raise _raised[0]


def handled() -> None:
    """For code that has caught the exception, and still has files to write."""
    _raised.clear()
