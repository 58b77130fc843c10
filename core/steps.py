"""Long work is a generator, which pauses to say how far it is. Closing it cancels the work, and cleans up."""

from collections.abc import Callable, Generator
from contextlib import closing
from typing import NamedTuple

from . import interrupts


class Step(NamedTuple):
    done: float  # From 0 to 1.
    doing: str


type Steps[R] = Generator[Step, None, R]


def finish[R](steps: Steps[R], watch: Callable[[Step], object] | None = None) -> R:
    with interrupts.remembered(), closing(steps):
        while True:
            try:
                step = next(steps)
            except StopIteration as end:
                return end.value
            interrupts.check()
            if watch:
                watch(step)


def within[R](start: float, end: float, steps: Steps[R], name: str = "") -> Steps[R]:
    """`steps` as a part of larger work, which may have its own `name` for all of them."""
    with closing(steps):
        while True:
            try:
                done, doing = next(steps)
            except StopIteration as last:
                return last.value
            yield Step(start + done * (end - start), name or doing)
