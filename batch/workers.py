"""Warm Blender processes, seen from outside. Whatever happens to one costs only the task that it held."""

import os
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from socket import gethostname
from typing import IO, Any

from ..core import home
from ..core.errors import NO_DRIVER, ScaenaError, ending
from ..presets import packs
from . import pipes
from .tasks import Outcome, Task

START_SECONDS = 300

type Listener = Callable[[int, int], object]


def blender_program() -> str:
    """The Blender that this code runs in, or "" in plain Python."""
    return sys.modules["bpy"].app.binary_path if "bpy" in sys.modules else ""


def _command() -> list[str]:
    script = str(Path(__file__).with_name("serve.py"))
    if blender := blender_program():
        return [blender, "--background", "--factory-startup", "--disable-autoexec", "--python", script]
    return [sys.executable, "-P", script]


def start_process(
    module: str, stderr: int = subprocess.PIPE, pack_folders: str | None = None
) -> subprocess.Popen[bytes]:
    """Another Blender, or Python, which runs `serve` in a module of this folder.

    It has this process's packs, unless it is given other `pack_folders`.
    """
    named = packs.named_folders() if pack_folders is None else pack_folders
    try:
        # It gets its own process group, so that Ctrl+C reaches its parent alone and is not taken for a crash.
        return subprocess.Popen(
            [*_command(), "--", module],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
            env=os.environ | {packs.VARIABLE: named, home.VARIABLE: str(home.user_folder())},
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
    except OSError as error:
        raise ScaenaError(f"A worker could not be started: {error.strerror}") from error


class Worker:
    """One process, which is started when it is first asked and again after it has died."""

    def __init__(self, verbose: bool = False, pack_folders: str | None = None) -> None:
        self._verbose, self._stopped, self.pack_folders = verbose, False, pack_folders
        self._process: subprocess.Popen[bytes] | None = None
        self._starting, self._readers = threading.Lock(), list[threading.Thread]()

    @property
    def pid(self) -> int | None:
        return self._process and self._process.pid

    def ask(self, request: str, task: Task, progress: Listener | None = None) -> Any:
        if not self._process or self._process.poll() is not None:
            self._start()
        assert self._process and self._process.stdin
        with suppress(OSError, ValueError):  # It has just died, which the missing answer shows.
            self._process.stdin.write(pipes.encode([request, task.packed()]))
            self._process.stdin.flush()
        return self._answer(task.timeout, progress)

    def run(self, task: Task, progress: Listener | None = None) -> Outcome:
        self._asked = time.monotonic()
        try:
            outcome = Outcome(**self.ask("run", task, progress))
        except ScaenaError as error:
            outcome = Outcome("waiting") if self._stopped else Outcome("failed", str(error))
        outcome.seconds, outcome.worker = round(time.monotonic() - self._asked, 3), f"{gethostname()}:{self.pid}"
        return outcome

    def stop(self) -> None:
        """Stop all workers, and start no more. Any thread may call this."""
        with self._starting:
            self._stopped = True
            self._kill()

    def _kill(self) -> None:
        if self._process and self._process.stdin:
            self._process.kill()
            self._process.wait()
            with suppress(OSError):
                self._process.stdin.close()
        self._join_readers()

    def _join_readers(self) -> None:
        """Blender does not support threads that outlive the script that started them."""
        for reader in self._readers:
            reader.join(2)

    def _start(self) -> None:
        with self._starting:
            if self._stopped:
                raise ScaenaError("Interrupted")
            self._kill()
            self._process = start_process("serve", pack_folders=self.pack_folders)
            self._messages, self._said = SimpleQueue[dict[str, Any] | None](), deque[str](maxlen=1)
            self._readers = [
                threading.Thread(target=self._log, args=(self._process.stderr, self._said), daemon=True),
                threading.Thread(target=_relay, args=(self._process.stdout, self._messages), daemon=True),
            ]
            for reader in self._readers:
                reader.start()
        try:
            self._answer(START_SECONDS, None)
        except ScaenaError as error:
            if self._stopped:
                raise
            raise ScaenaError(f"Blender could not be started. {error}") from None
        self._asked = time.monotonic()

    def _log(self, stream: IO[bytes], said: deque[str]) -> None:
        with stream:
            for line in stream:
                if text := line.decode(errors="replace").strip():
                    said.append(text[:300])
                if self._verbose:
                    os.write(2, line)

    def _answer(self, seconds: float | None, progress: Listener | None) -> Any:
        deadline, needs_driver = time.monotonic() + (seconds or float("inf")), ""
        self._said.clear()
        while time.monotonic() < deadline:
            try:
                message = self._messages.get(timeout=0.1)  # Windows delivers Ctrl+C only between waits.
            except Empty:
                continue
            if message is None:
                raise ScaenaError(self._cause(needs_driver))
            if "error" in message:
                raise ScaenaError(message["error"])
            if "answer" in message:
                return message["answer"]
            needs_driver = message.get("needs_driver", needs_driver)
            if progress and "done" in message:
                progress(message["done"], message["total"])
        self._kill()
        raise ScaenaError(f"Timed out after {seconds:g} s")

    def _cause(self, needs_driver: str) -> str:
        assert self._process
        how = ending(self._process.wait())
        self._join_readers()
        if self._stopped:
            return "Interrupted"
        if how in ("SIGKILL", "SIGTERM", "SIGINT", "SIGHUP"):
            return f"The worker was killed ({how}), by someone or for lack of memory"
        if needs_driver:
            return NO_DRIVER.format(user=needs_driver, how=how)
        return f"The worker crashed ({how})" + "".join(f": {line}" for line in self._said)


def _relay(stream: IO[bytes], messages: SimpleQueue[dict[str, Any] | None]) -> None:
    with stream:
        for line in stream:
            if message := pipes.decode(line):
                messages.put(message)
    messages.put(None)


class WorkerPool:
    """Lends workers to threads, and starts another whenever all are busy."""

    def __init__(self, verbose: bool = False) -> None:
        self._verbose, self._stopped, self._lock = verbose, False, threading.Lock()
        self._all, self._idle = list[Worker](), list[Worker]()

    @contextmanager
    def worker(self) -> Iterator[Worker]:
        with self._lock:
            worker = self._idle.pop() if self._idle else Worker(self._verbose)
            if worker not in self._all:
                self._all.append(worker)
            if self._stopped:
                worker.stop()
        try:
            yield worker
        finally:
            self._idle.append(worker)

    def ask(self, request: str, task: Task) -> Any:
        with self.worker() as worker:
            return worker.ask(request, task)

    def run(self, task: Task) -> Outcome:
        with self.worker() as worker:
            return worker.run(task)

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
            for worker in self._all:
                worker.stop()
