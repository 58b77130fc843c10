"""Tells a complete file from one that is cut short.

On a full disk, Blender reports success for most of the formats that it writes. So each file is read back as far as its
own structure says that it goes.
"""

import errno
import re
import struct
from collections.abc import Callable
from mmap import ACCESS_READ, mmap
from pathlib import Path

from .errors import WriteError

_EXR_TILED, _EXR_MULTIPART = 0x200, 0x1000
_TIFF_BLOCKS = ((273, 279), (324, 325))  # The tags of the offsets and lengths of strips, and of tiles.
_TIFF_NUMBERS = {3: "H", 4: "I"}
_ZSTD_SEEK_TABLE = b"\xb1\xea\x92\x8f"


def _number(data: mmap, form: str, at: int) -> int:
    return struct.unpack_from(form, data, at)[0]


def _png(data: mmap) -> bool:
    at = 8
    while data[at + 4 : at + 8] != b"IEND":
        at += 12 + _number(data, ">I", at)
    return at + 12 <= len(data)


def _jpeg(data: mmap) -> bool:
    at = 2
    # Headers are skipped by their lengths, since one may hold a thumbnail with an end mark of its own.
    while data[at] == 0xFF and data[at + 1] != 0xDA:
        at += 1 if data[at + 1] == 0xFF else 2 + _number(data, ">H", at + 2)
    return data.find(b"\xff\xd9", at) >= 0


def _after_text(data: mmap, at: int) -> int:
    if (end := data.find(b"\0", at)) < 0:
        raise IndexError
    return end + 1


def _exr(data: mmap) -> bool:
    """The table of offsets is filled in last, and the chunk that lies furthest must end inside the file."""
    flags, at, parts = _number(data, "<I", 4), 8, list[dict[bytes, bytes]]()
    while not parts or (flags & _EXR_MULTIPART and data[at]):
        parts.append(header := {})
        while data[at]:
            name, at = data[at : (kind := _after_text(data, at)) - 1], _after_text(data, kind) + 4
            header[name] = data[at : (at := at + _number(data, "<I", at - 4))]
        at += 1
    at += bool(flags & _EXR_MULTIPART)
    first, last = len(data), 0
    while at < first:
        offset, at = _number(data, "<Q", at), at + 8
        if offset < at:
            return False
        first, last = min(first, offset), max(last, offset)
    if not last:
        return False
    header = parts[_number(data, "<I", last)] if flags & _EXR_MULTIPART else parts[0]
    kind = header.get(b"type", b"tiled" if flags & _EXR_TILED else b"")
    at = last + 4 * bool(flags & _EXR_MULTIPART) + (16 if b"tile" in kind else 4)
    if kind.startswith(b"deep"):
        return at + 24 + sum(struct.unpack_from("<2Q", data, at)) <= len(data)
    return at + 4 + _number(data, "<I", at) <= len(data)


def _tiff(data: mmap) -> bool:
    order, tags = "<" if data[:2] == b"II" else ">", dict[int, tuple[int, ...]]()
    if not (start := _number(data, f"{order}I", 4)):
        return False
    for at in range(start + 2, start + 2 + 12 * _number(data, f"{order}H", start), 12):
        tag, kind, count, offset = struct.unpack_from(f"{order}HHII", data, at)
        if kind in _TIFF_NUMBERS:
            form = f"{order}{count}{_TIFF_NUMBERS[kind]}"
            tags[tag] = struct.unpack_from(form, data, at + 8 if struct.calcsize(form) <= 4 else offset)
    blocks = [pair for a, b in _TIFF_BLOCKS for pair in zip(tags.get(a, ()), tags.get(b, ()), strict=False)]
    return bool(blocks) and all(length and offset + length <= len(data) for offset, length in blocks)


def _radiance(data: mmap) -> bool:
    if not (size := re.search(rb"\n\n[-+][XY] (\d+) [-+][XY] (\d+)\n", data[:4096])):
        return False
    at, rows, width = size.end(), int(size[1]), int(size[2])
    if data[at : at + 2] != b"\2\2" or not 8 <= width < 1 << 15:
        return at + 4 * rows * width <= len(data)
    for _ in range(rows):
        at, left = at + 4, 4 * width
        while left > 0:
            run = data[at]
            at, left = (at + 2, left - run + 128) if run > 128 else (at + 1 + run, left - run)
    return at <= len(data)


def _boxes(data: mmap, needed: set[bytes]) -> bool:
    """MP4 and AVIF. FFmpeg writes a movie's index, `moov`, after its frames."""
    at, found = 0, set[bytes]()
    while at < len(data):
        size = _number(data, ">I", at)
        if (size := _number(data, ">Q", at + 8) if size == 1 else size) < 8:
            return False
        found.add(data[at + 4 : at + 8])
        at += size
    return at == len(data) and needed <= found


def _blend(data: mmap) -> bool:
    """A compressed file ends in a table of its frames' lengths."""
    if data[:7] == b"BLENDER":
        return b"ENDB" in data[-32:]
    if data[-4:] != _ZSTD_SEEK_TABLE:
        return False
    table = len(data) - 9 - 8 * _number(data, "<I", len(data) - 9)
    return sum(packed for packed, _ in struct.iter_unpack("<II", data[max(table, 0) : -9])) == table - 8


def _states_length(form: str, at: int, more: int = 0) -> Callable[[mmap], bool]:
    return lambda data: 0 < _number(data, form, at) <= len(data) - more


_CHECKS: dict[str, Callable[[mmap], bool]] = {
    ".png": _png,
    ".jpg": _jpeg,
    ".jpeg": _jpeg,
    ".exr": _exr,
    ".tif": _tiff,
    ".tiff": _tiff,
    ".hdr": _radiance,
    ".webp": _states_length("<I", 4, more=8),
    ".bmp": _states_length("<I", 2),
    ".cin": _states_length(">I", 20),
    ".dpx": lambda data: _states_length(">I" if data[:4] == b"SDPX" else "<I", 16)(data),
    ".tga": lambda data: data[-18:] == b"TRUEVISION-XFILE.\0",
    ".jp2": lambda data: data[-2:] == b"\xff\xd9",
    ".j2c": lambda data: data[-2:] == b"\xff\xd9",
    ".avif": lambda data: _boxes(data, {b"mdat", b"meta"}),
    ".mp4": lambda data: _boxes(data, {b"mdat", b"moov"}),
    ".glb": _states_length("<I", 8),
    ".blend": _blend,
}


def is_complete(path: Path, suffix: str = "") -> bool:
    """Whether a file reaches its end. It has the format of `suffix`, or else of its own. Other formats always pass."""
    if not (check := _CHECKS.get(suffix or path.suffix.lower())):
        return True
    if not path.stat().st_size:
        return False
    with path.open("rb") as stream, mmap(stream.fileno(), 0, access=ACCESS_READ) as data:
        try:
            return check(data)
        except (IndexError, OverflowError, struct.error):
            return False


def check_written(path: Path) -> None:
    """Raise the error that Blender should have raised for a file that it has just written."""
    if not path.exists() or not is_complete(path):
        raise WriteError(errno.ENOSPC, "it was cut short, so the disk may be full", str(path))
