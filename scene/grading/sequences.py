"""The files that `grade_image` reads and writes."""

import re
from itertools import pairwise
from pathlib import Path

from ...core.errors import ScaenaError
from ...core.files import PathLike, as_path, input_file, output_file, protect_input
from ...core.report import listing
from ..render.frames import numbered

FORMATS = {
    ".png": "PNG",
    ".jpg": "JPEG",
    ".jpeg": "JPEG",
    ".tif": "TIFF",
    ".tiff": "TIFF",
    ".webp": "WEBP",
    ".exr": "OPEN_EXR",
    ".hdr": "HDR",
}

_NUMBER = re.compile(r"(.*?)(#+)([^#]*)")


def _frames(pattern: Path) -> dict[int, Path]:
    """The files that a name such as `shot_####.png` stands for, by frame. A plain name has none."""
    if not (parts := _NUMBER.fullmatch(pattern.name)) or pattern.exists():
        return {}
    name = re.compile(rf"{re.escape(parts[1])}(\d+){re.escape(parts[3])}")
    numbers = {int(match[1]) for path in pattern.parent.glob("*") if (match := name.fullmatch(path.name))}
    if frames := {number: path for number in sorted(numbers) if (path := _numbered(pattern, number)).exists()}:
        return frames
    raise ScaenaError(f"Cannot read {pattern}: no file has that name with {len(parts[2])} digits for the #")


def _numbered(pattern: Path, number: int) -> Path:
    if not _NUMBER.fullmatch(pattern.name):
        raise ScaenaError(f"Cannot write {pattern}: a sequence needs # for the frame number, as in shot_####.png")
    return pattern.with_name(numbered(pattern.name, number))


def pairs(source: PathLike, output: PathLike, overwrite_input: bool) -> tuple[list[tuple[Path, Path]], str]:
    """Each input with its output, both checked; and the gaps in a sequence, in words."""
    frames = _frames(as_path(source))
    named = [(path, _numbered(as_path(output), number)) for number, path in frames.items()] or [(source, output)]
    jobs = [(input_file(path, FORMATS), output_file(target, FORMATS)) for path, target in named]
    inputs = {path.resolve() for path, _ in jobs}
    for path, target in jobs:
        if not overwrite_input:
            protect_input(target if target.resolve() in inputs else path, target)
    gaps = [(before + 1, after - 1) for before, after in pairwise(frames) if after - before > 1]
    return jobs, listing([f"{first}-{last}" if last > first else str(first) for first, last in gaps])
