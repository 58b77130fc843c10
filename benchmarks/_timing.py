"""CPU time, which other work on the machine disturbs less than wall time."""

import os
import subprocess
import time
from collections.abc import Callable

from scaena.cli.console import quiet_blender


def cpu_seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The least of some runs, summed over all threads."""
    times = []
    for _ in range(repeats):
        with quiet_blender(enabled=True):
            start = time.process_time()
            work()
            times.append(time.process_time() - start)
    return min(times)


def child_seconds(*command: object) -> float:
    """Of a process and its children."""
    before = os.times()
    subprocess.run(list(map(str, command)), check=True, capture_output=True)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system
