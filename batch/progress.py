"""How far a batch is, and how long the rest will take."""

import time
from collections import Counter, defaultdict
from dataclasses import dataclass

from .tasks import Outcome, Task


def clock(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"


@dataclass(frozen=True)
class Progress:
    """`done` counts the failed tasks too. `news` says what has just happened."""

    done: int
    total: int
    failed: int = 0
    seconds_left: float | None = None
    news: str = ""

    def __str__(self) -> str:
        parts = [f"{self.done}/{self.total}"]
        parts += [f"{self.failed} failed"] if self.failed else []
        parts += [f"{clock(self.seconds_left)} left"] if self.seconds_left and self.done < self.total else []
        return ", ".join(parts)


class Forecast:
    """Each job is timed by its own tasks, since one job's frames may take a hundred times another's."""

    def __init__(self, tasks: list[Task]) -> None:
        self._left, self._total = Counter((task.job, task.kind) for task in tasks), len(tasks)
        self._timed, self._spent = Counter[tuple[str, str]](), defaultdict[tuple[str, str], float](float)
        self._known_work, self._untimed = 0.0, len(tasks)
        self._done, self._failed, self._work, self._start = 0, 0, 0.0, time.monotonic()

    def _count(self, group: tuple[str, str], sign: int) -> None:
        if self._timed[group]:
            self._known_work += sign * self._left[group] * self._spent[group] / self._timed[group]
        else:
            self._untimed += sign * self._left[group]

    def after(self, task: Task, outcome: Outcome) -> Progress:
        self._count(group := (task.job, task.kind), -1)
        self._left[group] -= 1
        self._timed[group] += 1
        self._spent[group] += outcome.seconds
        self._count(group, 1)
        self._done, self._work = self._done + 1, self._work + outcome.seconds
        self._failed += outcome.status == "failed"
        # Time passed for each second of work says how many workers there are, on a cluster too.
        pace = (time.monotonic() - self._start) / max(self._work, 1e-3)
        left = pace * max(0.0, self._known_work + self._untimed * self._work / self._done)
        name = f"{task.into.output}, frame {task.frames}" if task.into else task.output
        return Progress(
            self._done, self._total, self._failed, left, f"{name}: {outcome.error}" if outcome.error else name
        )
