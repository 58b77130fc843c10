"""Beside each output, a note of what it was made from. A task is up to date if its receipt still holds.

The receipt is removed before the output is replaced and written after, so a kill at any moment costs one task at most.
"""

import hashlib
import json
import os
import shutil
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from ..core.files import scratch_prefix, whole
from .tasks import FORMAT, Part, Task, fingerprint

FOLDER = ".scaena"

type Digests = Mapping[str, str | None]


@lru_cache(maxsize=20_000)
def _digest(path: Path, *_stamp: int) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()[:32]


def _contents(path: Path) -> str | None:
    """By content, since copying a project or checking it out changes every date."""
    try:
        status = path.stat()
        return _digest(path, status.st_size, status.st_mtime_ns, status.st_ctime_ns) if path.is_file() else None
    except OSError:
        return None


def digests(task: Task, paths: Iterable[Path]) -> Digests:
    """None stands for a missing file, whose arrival is a change too."""
    folder = Path(task.folder).resolve()
    plain = (Path(os.path.normpath(path)) for path in paths)
    # Forward slashes, since another system may read the receipt.
    return {(p.relative_to(folder) if p.is_relative_to(folder) else p).as_posix(): _contents(p) for p in plain}


def unchanged(task: Task, reads: Digests) -> bool:
    return all(_contents(Path(task.folder, name)) == digest for name, digest in reads.items())


def _receipt(output: Path) -> Path:
    return output.parent / FOLDER / f"{fingerprint(output.name)}.json"


def frames_folder(movie: str) -> Path:
    """Where a movie's frames wait until all are there."""
    return _receipt(Path(movie)).with_suffix("")


def valid(task: Task, part: Part | None = None) -> dict[str, Any] | None:
    """The receipt of the task's output, or of a part, if it is up to date."""
    output, key = (task.path(part.output), part.key) if part else (task.path(), task.key)
    with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):  # A damaged receipt is no receipt.
        receipt = json.loads(_receipt(output).read_bytes())
        made = (receipt["format"], receipt["key"], receipt["bytes"])
        if made == (FORMAT, key, output.stat().st_size) and unchanged(task, receipt["reads"]):
            return receipt
    return None


def withdraw(task: Task) -> None:
    with suppress(OSError):  # If the folder cannot be written, the task says so.
        _receipt(task.path()).unlink()


def issue(task: Task, reads: Digests, **facts: Any) -> None:
    output = task.path()
    receipt = {"format": FORMAT, "output": output.name, "key": task.key, "bytes": output.stat().st_size, "reads": reads}
    with whole(_receipt(output)) as scratch:
        scratch.write_text(json.dumps(receipt | facts, sort_keys=True))


def clear_scratch(outputs: Iterable[Path]) -> None:
    """Delete what killed workers left of these outputs. Other batches' files in the same folders are not touched."""
    prefixes = defaultdict[Path, set[str]](set)
    for output in outputs:
        for path in (output.resolve(), _receipt(output)):
            prefixes[path.parent].add(scratch_prefix(path))
    for folder, ours in prefixes.items():
        for left in folder.glob(".scaena-*-*"):
            if left.name[: left.name.rindex("-") + 1] in ours:
                shutil.rmtree(left, ignore_errors=True)
                with suppress(OSError):
                    left.unlink()
