"""Inputs that are checked before they are read, and outputs that appear whole or not at all."""

import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from .errors import ScaenaError

type PathLike = str | os.PathLike[str]

_watched: ContextVar[set[Path]] = ContextVar("watched")


def as_path(path: object) -> Path:
    """A path as the user gave it. As in a shell, a `~` that is nobody's home is part of the name."""
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise ScaenaError(f"Expected a name or a path, not {path!r:.60}")
    return Path(os.path.expanduser(path))  # noqa: PTH111


def _resolve(path: PathLike, suffixes: Collection[str], verb: str) -> Path:
    resolved = as_path(path).absolute()
    if resolved.suffix.lower() not in suffixes:
        raise ScaenaError(f"Cannot {verb} {path}: the name must end in {', '.join(suffixes)}")
    if resolved.is_dir():
        raise ScaenaError(f"Cannot {verb} {path}: it is a folder")
    return resolved


def input_file(path: PathLike, suffixes: Collection[str]) -> Path:
    """The absolute path of a file that exists, is not empty and has one of `suffixes`."""
    try:
        resolved = _resolve(path, suffixes, "read")
        _watched.get(set()).add(resolved)
        with resolved.open("rb") as stream:
            if not stream.read(1):
                raise ScaenaError(f"Cannot read {path}: the file is empty")
    except OSError as error:
        raise ScaenaError(f"Cannot read {path}: {error.strerror}") from error
    return resolved


def output_file(path: PathLike, suffixes: Collection[str]) -> Path:
    """The absolute path of a file that can be written. Call it before the work, so that a bad path costs no time."""
    try:
        resolved = _resolve(path, suffixes, "write")
        with TemporaryFile(dir=next(folder for folder in resolved.parents if folder.exists())):
            pass
    except OSError as error:
        raise ScaenaError(f"Cannot write {path}: {error.strerror}") from error
    if resolved.exists() and not os.access(resolved, os.W_OK):
        raise ScaenaError(f"Cannot write {path}: the file is read-only")
    return resolved


def protect_input(source: PathLike, output: Path) -> None:
    """Refuse an output that is the input, also through a link or in another letter case."""
    if output.exists() and os.path.exists(path := as_path(source)) and output.samefile(path):  # noqa: PTH110
        raise ScaenaError(f"{source} is the input: choose another output, or add --overwrite-input")


def scratch_prefix(path: Path) -> str:
    """How the name starts of what `whole` leaves beside a file when its process is killed."""
    return f".scaena-{sha256(os.fsencode(path.name)).hexdigest()[:16]}-"


@contextmanager
def watching_inputs() -> Iterator[set[Path]]:
    """Collect every file that `input_file` is asked for in the block."""
    token = _watched.set(found := set[Path]())
    try:
        yield found
    finally:
        _watched.reset(token)


@contextmanager
def whole(path: Path) -> Iterator[Path]:
    """Yield a scratch path to write to, which replaces `path` only if the block succeeds.

    The scratch name is plain, since Blender rewrites `#` and `{}` in the names of its outputs.
    """
    try:
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=target.parent, prefix=scratch_prefix(target)) as folder:
            scratch = Path(folder, "output" + path.suffix.lower())
            yield scratch
            scratch.replace(target)
    except OSError as error:
        raise ScaenaError(f"Cannot write {path}: {error.strerror}") from error
