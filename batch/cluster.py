"""Runs tasks on Dask distributed. Each Dask thread drives a warm worker of ours, so a crash never takes Dask down."""

import os
import threading
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from typing import Any

from distributed import Client

from ..core.errors import ScaenaError, last_line
from ..presets import packs
from .tasks import Outcome, Task
from .workers import Worker

CONNECT_SECONDS = 10

# On a Dask worker, this holds each thread's Blender and the batch that used it last.
_held: dict[int, tuple[str, Worker]] = {}


def render_task(batch: str, task: dict[str, Any], pack_folders: str = "") -> Outcome:
    """The worker has the packs of its own machine, and those of the batch's `pack_folders` that it can reach."""
    thread, named = threading.get_ident(), os.pathsep.join([packs.named_folders(), pack_folders])
    worker = _held[thread][1] if thread in _held else Worker(pack_folders=named)
    if worker.pack_folders != named:
        worker.stop()
        worker = Worker(pack_folders=named)
    _held[thread] = (batch, worker)
    return worker.run(Task.unpacked(task))


def release(batch: str) -> None:
    """Stop a batch's renders, and give their memory back."""
    for thread, (owner, worker) in list(_held.items()):
        if owner == batch:
            del _held[thread]
            worker.stop()


@contextmanager
def connected(address: str, tell: Callable[[str], object]) -> Iterator[Callable[[Task], Future[Outcome]]]:
    try:
        client: Any = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise ScaenaError(f"Cannot reach a Dask scheduler at {address}: {last_line(error)}") from error
    batch, executor = uuid.uuid4().hex, client.get_executor(pure=False)
    try:
        if not client.nthreads():
            tell(f"Waiting for workers to join {address}")
        yield lambda task: executor.submit(render_task, batch, task.packed(), packs.named_folders())
    finally:
        # The scheduler may be gone by now, and workers that lack Scaena have failed their tasks already.
        with suppress(Exception):
            executor.shutdown(wait=False)
            client.run(release, batch, on_error="ignore", callback_timeout=CONNECT_SECONDS)
        client.close(timeout=CONNECT_SECONDS)
