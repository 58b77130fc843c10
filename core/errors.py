"""The one error that users see."""

import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path

from .report import Report, listing

_API = (str(Path(__file__).parent), str(Path(__file__).parents[1] / "scene"))


class ScaenaError(Exception):
    """Something that the user can put right. The message is one line, and names the cause."""


class ScaenaWarning(UserWarning):
    """Part of a call could not be done. The message names that part."""


def unknown(kind: str, name: object, choices: Iterable[str]) -> ScaenaError:
    """The error for a name that is not among `choices`."""
    names = sorted(choices)
    close = get_close_matches(str(name).lower()[:100], names, n=1)
    hint = f"; did you mean {close[0]!r}?" if close else "."
    return ScaenaError(f"Unknown {kind} {name!r}{hint} Choices: {listing(names, 40) or 'none'}")


@contextmanager
def blaming(owner: str) -> Iterator[None]:
    """An error in the block starts with `owner`."""
    try:
        yield
    except ScaenaError as error:
        raise ScaenaError(f"{owner}: {error}") from None


def warn(report: Report) -> None:
    """For a call that returns something else than its report. Python shows each warning at the caller's line."""
    for line in report.warnings:
        warnings.warn(line, ScaenaWarning, skip_file_prefixes=_API)


def last_line(error: BaseException) -> str:
    """The cause in an error from a Blender operator, which may hold a whole traceback."""
    lines = [line.strip() for line in str(error).splitlines() if line.strip() and not line.startswith("Location:")]
    return lines[-1].removeprefix("Error: ") if lines else type(error).__name__
