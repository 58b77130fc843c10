"""Ends a command soon after Ctrl+C or SIGTERM, also while Blender renders or bakes in this process."""

import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ..core import files, interrupts
from .console import real_stderr

GRACE_SECONDS = 2.0


@contextmanager
def interruptible() -> Iterator[None]:
    """Every request to stop raises KeyboardInterrupt. Blender would take Ctrl+C for itself."""
    is_main = threading.current_thread() is threading.main_thread()
    before = {n: signal.signal(n, signal.default_int_handler) for n in interrupts.stop_signals() if is_main}
    try:
        with interrupts.remembered():
            yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler or signal.SIG_DFL)


@contextmanager
def ended_if_busy() -> Iterator[None]:
    """End the process if the block goes on after a request to stop.

    Python handles a signal only once Blender returns, which may take hours. It does tell a pipe at once, though.
    """
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    (heard, told), finished = os.pipe(), threading.Event()

    def watch() -> None:
        while number := os.read(heard, 1):
            if number[0] in interrupts.stop_signals() and not finished.wait(GRACE_SECONDS):
                files.abandon()
                with suppress(OSError):
                    os.write(real_stderr(), b"scaena: Interrupted\n")
                os._exit(1)

    os.set_blocking(told, False)
    before, watcher = signal.set_wakeup_fd(told), threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        finished.set()
        signal.set_wakeup_fd(before)
        os.close(told)
        watcher.join()
        os.close(heard)
