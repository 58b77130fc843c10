"""The one error that users see."""

import signal
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from pathlib import Path

from .report import Report, listing

_API = (str(Path(__file__).parent), str(Path(__file__).parents[1] / "scene"))

NO_DRIVER = (
    "{user} needs a working OpenGL or Vulkan driver, and Blender crashed ({how}). "
    "Install one (on Debian: libegl1 libegl-mesa0 libgl1-mesa-dri), or render without {user}"
)


class ScaenaError(Exception):
    """Something that the user can put right. The message is one line, and names the cause."""


class WriteError(ScaenaError, OSError):
    """A write that failed inside Blender. It is made as an OSError is: of a number, a cause and a file's name."""

    def __str__(self) -> str:
        return f"Cannot write {self.filename}: {self.strerror}"


class ScaenaWarning(UserWarning):
    """Part of a call could not be done. The message names that part."""


def unknown(kind: str, name: object, choices: Iterable[str]) -> ScaenaError:
    """The error for a name that is not among `choices`."""
    names = sorted(choices)
    spelled = {each.lower(): each for each in names}
    close = get_close_matches(str(name).lower()[:100], spelled, n=1)
    hint = f"; did you mean {spelled[close[0]]!r}?" if close else "."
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


def ending(code: int) -> str:
    """How a process ended. Windows reports a crash as a status, which is known by its hexadecimal form."""
    with suppress(ValueError):
        return signal.Signals(-code).name
    return f"exit code 0x{code:X}" if code > 255 else f"exit code {code}"
