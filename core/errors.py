"""The one error that users see."""

from collections.abc import Iterable
from difflib import get_close_matches

from .report import listing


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


def last_line(error: BaseException) -> str:
    """The cause in an error from a Blender operator, which may hold a whole traceback."""
    lines = [line.strip() for line in str(error).splitlines() if line.strip() and not line.startswith("Location:")]
    return lines[-1].removeprefix("Error: ") if lines else type(error).__name__
