"""Inputs that are checked before they are read, and outputs that appear whole or not at all."""

import errno
import os
import re
import shutil
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from hashlib import sha256
from pathlib import Path
from secrets import token_hex
from tempfile import TemporaryDirectory
from threading import Lock

from . import interrupts
from .errors import ScaenaError
from .integrity import check_written

type PathLike = str | os.PathLike[str]

_watched: ContextVar[set[Path]] = ContextVar("watched")
_unfinished: set[Path] = set()
_replacing = Lock()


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
    if resolved.exists() and not resolved.is_file():
        raise ScaenaError(f"Cannot {verb} {path}: it is a device or a pipe")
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
        with suppress(FileNotFoundError):
            resolved.stat()  # This fails for a name that is too long, and for a link that leads to itself.
        if not (parent := next((folder for folder in resolved.parents if folder.exists()), None)):
            raise ScaenaError(f"Cannot write {path}: there is no such drive")
        with interrupts.deferred():
            _scratch_folder(parent, resolved).rmdir()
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


def _scratch_folder(parent: Path, target: Path) -> Path:
    """A new folder with the permissions of its parent.

    On Windows, `tempfile` makes folders that only their owner can read, and a file that is moved out stays so. There it
    also tries names without end in a folder that it may not write to.
    """
    folder = parent / f"{scratch_prefix(target)}{token_hex(4)}"
    folder.mkdir()
    return folder


@contextmanager
def together() -> Iterator[Callable[[Path], Path]]:
    """Yield a function that gives each output a scratch path to write to.

    The outputs are replaced only if the block succeeds and every file is complete. One that the block does not write is
    left alone. The scratch names are plain, since Blender rewrites `#` and `{}` in the names of its outputs.
    """
    staged: dict[Path, tuple[Path, Path]] = {}
    blamed: Path | None = None

    def place(path: Path) -> Path:
        nonlocal blamed
        blamed, target = path, Path(os.path.realpath(path))
        with interrupts.deferred():
            target.parent.mkdir(parents=True, exist_ok=True)
            scratch = _scratch_folder(target.parent, target) / ("output" + path.suffix.lower())
            staged[scratch] = (path, target)
            _unfinished.add(scratch.parent)
        return scratch

    try:
        yield place
        written = {scratch: names for scratch, names in staged.items() if scratch.exists()}
        for scratch, names in written.items():
            blamed = names[0]
            _finish(scratch, names[1])
        interrupts.check()
        with _replacing, interrupts.deferred():
            for scratch, names in written.items():
                blamed = names[0]
                scratch.replace(names[1])
    except (OSError, ScaenaError) as error:
        message = str(error)
        if isinstance(error, OSError):  # The fault may lie on another disk, such as that of the temporary folder.
            elsewhere = f"{error.filename}: " if error.filename and ".scaena-" not in str(error.filename) else ""
            message = f"Cannot write {blamed}: {elsewhere}{error.strerror or error}"
        for scratch, (path, _) in staged.items():  # A function that was given a scratch path names that.
            message = re.sub(rf"{re.escape(str(scratch.parent))}[^\s:']*", lambda _, path=path: str(path), message)
        raise (ScaenaError if isinstance(error, OSError) else type(error))(message) from error
    finally:
        with interrupts.deferred():
            for scratch in staged:
                shutil.rmtree(scratch.parent, ignore_errors=True)
                _unfinished.discard(scratch.parent)


def _finish(scratch: Path, target: Path) -> None:
    check_written(scratch)
    with scratch.open("r+b") as stream:
        os.fsync(stream.fileno())  # A network drive may report a full disk only now.
    with suppress(OSError):  # There may be no earlier file, and some file systems have no permissions.
        shutil.copymode(target, scratch)


@contextmanager
def whole(path: Path) -> Iterator[Path]:
    """Yield a scratch path to write to, which replaces `path` only if the block succeeds and the file is complete."""
    with together() as place:
        yield (scratch := place(path))
        if not scratch.exists():
            raise OSError(errno.ENOENT, "nothing was written")


@contextmanager
def temporary_folder() -> Iterator[Path]:
    """A folder for files that never become outputs."""
    with TemporaryDirectory(prefix="scaena-", ignore_cleanup_errors=True) as name:
        _unfinished.add(folder := Path(name))
        try:
            yield folder
        finally:
            _unfinished.discard(folder)


def abandon() -> None:
    """Delete all unfinished files, for a thread that is about to end the process. No output is replaced after this."""
    _replacing.acquire()
    for folder in tuple(_unfinished):
        shutil.rmtree(folder, ignore_errors=True)
