"""Beside each output, a note of what it was made from.

A task is up to date if this version wrote its receipt, for the same settings, and every file that was read or written
is as it was then. The receipt is removed before the output is replaced and written after, so a kill at any moment
costs one task at most.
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
from .version import current_version

FOLDER = ".scaena"

type Digests = Mapping[str, str | None]
type Receipt = dict[str, Any]


@lru_cache(maxsize=20_000)
def _digest(path: Path, *_stamp: int) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()[:32]


def _contents(path: Path) -> str | None:
    """A digest of a file's content. Dates are no use, since copying a project or checking it out changes every date."""
    try:
        status = path.stat()
        return _digest(path, status.st_size, status.st_mtime_ns, status.st_ctime_ns) if path.is_file() else None
    except OSError:
        return None


def digests(task: Task, paths: Iterable[Path]) -> Digests:
    """None stands for a missing file, whose arrival is a change too."""
    folder = Path(task.folder).resolve()
    return {_stored_name(folder, path): _contents(path) for path in map(Path, map(os.path.normpath, paths))}


def _stored_name(folder: Path, path: Path) -> str:
    """Relative, and with forward slashes, so that the project can move to another folder or system."""
    return (path.relative_to(folder) if path.is_relative_to(folder) else path).as_posix()


def unchanged(task: Task, reads: Digests) -> bool:
    return all(_contents(Path(task.folder, name)) == digest for name, digest in reads.items())


def _receipt(output: Path) -> Path:
    return output.parent / FOLDER / f"{fingerprint(output.name)}.json"


def frames_folder(movie: str) -> Path:
    """Where a movie's frames wait until all are there."""
    return _receipt(Path(movie)).with_suffix("")


def valid(task: Task, part: Part | None = None) -> Receipt | None:
    """The receipt of the task's output, or of a part, if it is up to date."""
    output, key = (task.path(part.output), part.key) if part else (task.path(), task.key)
    with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):  # A damaged receipt is no receipt.
        receipt = json.loads(_receipt(output).read_bytes())
        if (receipt["format"], receipt["version"], receipt["key"]) != (FORMAT, current_version(), key):
            return None
        is_allowed = task.ignore_problems or not receipt["ignored_problems"]
        if is_allowed and unchanged(task, receipt["reads"]) and unchanged(task, _written(output, receipt)):
            return receipt
    return None


def _written(output: Path, receipt: Receipt) -> Digests:
    """The output's own files are stored by name, so that its folder can be renamed with the job's `output`."""
    return {str(output.with_name(name)): digest for name, digest in receipt["beside"]} | receipt["elsewhere"]


def files_of(task: Task, receipt: Receipt, part: Part | None = None) -> list[str]:
    """All that was written with the task's output, or with a part. The picture comes first."""
    output = task.path(part.output if part else None)
    return [os.path.normpath(Path(task.folder, name)) for name in _written(output, receipt)]


def exists(task: Task) -> bool:
    """Whether a batch has written the task's output before, even if it is out of date."""
    return _receipt(task.path()).exists()


def withdraw(task: Task) -> None:
    with suppress(OSError):  # If the folder cannot be written, the task says so.
        _receipt(task.path()).unlink()


def issue(task: Task, reads: Digests, files: Iterable[str], warnings: list[str], **facts: object) -> None:
    """`files` are all that the task has written."""
    output, paths = task.path(), list(map(Path, files))
    home = output.parent.resolve()
    beside = [path for path in paths if path.parent.resolve() == home]
    receipt = {
        "format": FORMAT,
        "version": current_version(),
        "output": output.name,
        "key": task.key,
        "reads": reads,
        "beside": [(path.name, _contents(path)) for path in beside],
        "elsewhere": digests(task, (path for path in paths if path not in beside)),
        "warnings": warnings,
        "ignored_problems": task.ignore_problems and bool(warnings),
    }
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
