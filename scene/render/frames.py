"""Frame ranges as they are typed, and the names of a sequence's files. No bpy, so a batch is planned without it."""

import re
from collections.abc import Iterable
from pathlib import PurePath

from ...core.errors import ScaenaError

type Frames = str | int | Iterable[int]

MOST_FRAMES = 100_000
LAST_FRAME = 1_048_574  # Blender's own limit, in both directions.

_SPAN = re.compile(r"\s*(-?\d{1,9})(?:\s*(?:-|–|\.\.)\s*(-?\d{1,9})(?:\s*[x:]\s*(\d{1,9}))?)?\s*", re.IGNORECASE)
_DIGITS = re.compile(r"#+(?=[^#/\\]*$)")


def is_whole_range(frames: object) -> bool:
    """Whether `frames` asks for the scene's own range."""
    return isinstance(frames, str) and frames.strip().lower() == "all"


def _span(text: str) -> range:
    if not (match := _SPAN.fullmatch(text)):
        raise ScaenaError(f"frames must be like 12, 1-48, 1-48x2, 1,10,20-24 or all, not {text!r:.60}")
    first, last, step = int(match[1]), int(match[2] or match[1]), int(match[3] or 1)
    if last < first or not step:
        raise ScaenaError(f"frames {text.strip()} holds no frame: a range counts upward")
    if max(abs(first), abs(last)) > LAST_FRAME:
        raise ScaenaError(f"frames {text.strip()} is past Blender's last frame, {LAST_FRAME:,}")
    return range(first, last + 1, step)


def parse_frames(frames: Frames) -> list[int]:
    """The frames in rising order, each once."""
    entries = frames if isinstance(frames, Iterable) and not isinstance(frames, str) else [frames]
    found = list[int]()
    for entry in entries:
        for text in str(entry).split(","):
            found += _span(text)
            if len(found) > MOST_FRAMES:
                raise ScaenaError(f"frames may name at most {MOST_FRAMES:,} frames")
    if not found:
        raise ScaenaError("frames is empty")
    return sorted(set(found))


def numbered(name: str, frame: int, several: bool = True) -> str:
    """A frame's file. The last run of # in its name is the number. With several frames and no #, _#### is added."""
    if not _DIGITS.search(name) and several:
        suffix = PurePath(name).suffix
        name = f"{name.removesuffix(suffix)}_####{suffix}"
    return _DIGITS.sub(lambda run: f"{frame:0{len(run[0])}}", name)
