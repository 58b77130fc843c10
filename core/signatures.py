"""Marks the files whose names Scaena chooses, so that it replaces its own earlier ones and never the user's."""

import json
import zlib
from pathlib import Path

from .errors import ScaenaError

_MARK = b"Written by Scaena, and replaced when it is written again"
_PNG_HEADER = 33


def sign(path: Path) -> None:
    """Put a comment into a .png, .hdr or .cube file."""
    data, chunk = path.read_bytes(), b"tEXtComment\0" + _MARK
    if path.suffix == ".png":
        at, comment = _PNG_HEADER, (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4)
    elif path.suffix == ".cube":  # Its first line is a comment already, and simple readers count the header's lines.
        at, comment = data.index(b"\n"), b". " + _MARK
    else:
        at, comment = data.index(b"\n") + 1, b"# " + _MARK + b"\n"
    path.write_bytes(data[:at] + comment + data[at:])


def head(path: Path) -> bytes:
    """The start of a file, or nothing if there is none."""
    if not path.exists():
        return b""
    with path.open("rb") as stream:
        return stream.read(1024)


def is_free(path: Path) -> bool:
    """Whether there is no file, an empty one, or one that `sign` has marked."""
    return not (start := head(path)) or _MARK in start


def read_index(path: Path) -> dict[str, object]:
    """What a JSON file that lists other files holds. It is empty if there is no such file."""
    try:
        index = json.loads(path.read_bytes())
    except (OSError, ValueError, RecursionError):
        return {}
    return index if isinstance(index, dict) else {}


def foreign(path: Path, remedy: str) -> ScaenaError:
    return ScaenaError(f"Cannot write {path}: Scaena did not make that file. Move it away, or {remedy}")
