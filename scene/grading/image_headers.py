"""Reads what a PNG, JPEG, TIFF or WebP file says about its pixels, which Blender does not pass on."""

import struct
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ...core.errors import ScaenaError

MOST_PROFILE_BYTES = 16_000_000

_ORIENTATION, _SAMPLE_FORMAT, _PROFILE = 274, 339, 34675  # TIFF tags, which EXIF shares.
_FLOAT_SAMPLES = 3
_SRGB_CODE_POINTS = (b"\1\15", b"\1\1")  # In ITU-T H.273 these mean Rec.709, with sRGB's curve or its own.
_HDR_CURVES = (16, 18)  # PQ and HLG.


class Header(NamedTuple):
    orientation: int = 1  # EXIF numbers the orientations from 1 to 8.
    profile: bytes = b""  # An ICC profile.
    gamma: float | None = None  # Only a PNG without a profile has one, and only if it is unlike sRGB's.
    is_float: bool = False


def _tags(tiff: bytes) -> dict[int, tuple[int, bytes]]:
    """The tags of the first directory, each with its first value as a short number, and with its values as bytes."""
    order = "<" if tiff[:2] == b"II" else ">"
    is_big = struct.unpack_from(f"{order}H", tiff, 2)[0] == 43
    count_code, word, width = ("Q", "Q", 8) if is_big else ("H", "I", 4)
    (start,) = struct.unpack_from(order + word, tiff, width)
    (count,) = struct.unpack_from(order + count_code, tiff, start)
    entry, found = struct.Struct(f"{order}HH{word}{width}s"), {}
    for index in range(count):
        tag, kind, length, data = entry.unpack_from(tiff, start + struct.calcsize(count_code) + index * entry.size)
        if tag in (_ORIENTATION, _SAMPLE_FORMAT, _PROFILE):
            code = {3: "H", 4: "I"}.get(kind, "B")
            if (size := length * struct.calcsize(code)) > width:
                (at,) = struct.unpack(order + word, data)
                data = tiff[at : at + size]
            found[tag] = struct.unpack_from(order + code, data)[0], data
    return found


def _orientation(exif: bytes) -> int:
    """Viewers take a missing, unreadable or impossible value for upright, and so does this."""
    try:
        value = _tags(exif.removeprefix(b"Exif\0\0")).get(_ORIENTATION, (1, b""))[0]
    except struct.error:
        return 1
    return value if 1 <= value <= 8 else 1


def _tiff(data: bytes) -> Header:
    tags = _tags(data)
    is_float = tags.get(_SAMPLE_FORMAT, (1, b""))[0] == _FLOAT_SAMPLES
    return Header(_orientation(data), tags.get(_PROFILE, (0, b""))[1], is_float=is_float)


def _segments(data: bytes) -> Iterator[tuple[int, int, bytes]]:
    """The marker, the place and the content of each segment of a JPEG file, up to the one that starts its pixels."""
    at, marker = 2, 0
    while marker != 0xDA and (at := data.find(b"\xff", at)) >= 0:
        if (marker := data[at + 1]) in (0, 0xFF):
            at += 1
            continue
        end = at + 2 + int.from_bytes(data[at + 2 : at + 4])
        yield marker, at, data[at + 4 : end]
        at = end


def _jpeg(data: bytes) -> Header:
    segments = list(_segments(data))
    # Blender fills the rest of a picture that stops early with grey. A thumbnail has an end mark of its own.
    if data.find(b"\xff\xd9", segments[-1][1]) < 0:
        raise ValueError
    exif = next((body for marker, _, body in segments if marker == 0xE1 and body.startswith(b"Exif\0")), b"")
    parts = sorted(body[12:] for marker, _, body in segments if marker == 0xE2 and body.startswith(b"ICC_PROFILE\0"))
    return Header(_orientation(exif), b"".join(part[2:] for part in parts))


def _png(data: bytes) -> Header:
    chunks, at = dict[bytes, bytes](), 8
    while at < len(data) and b"IEND" not in chunks:
        length, kind = struct.unpack_from(">I4s", data, at)
        chunks[kind] = b"" if kind == b"IDAT" else data[at + 8 : at + 8 + length]
        at += 12 + length
    if b"acTL" in chunks:
        raise ScaenaError("it is an animation. Save its frames as a sequence")
    header, code_points = Header(_orientation(chunks.get(b"eXIf", b""))), chunks.get(b"cICP", b"")[:2]
    if code_points in _SRGB_CODE_POINTS:
        return header
    if code_points and (code_points[1] in _HDR_CURVES or b"iCCP" not in chunks):
        raise ScaenaError("it is marked as HDR or as wide-gamut video. Save it as an EXR, or as sRGB")
    if b"iCCP" in chunks:
        packed = chunks[b"iCCP"].partition(b"\0")[2][1:]
        return header._replace(profile=zlib.decompressobj().decompress(packed, MOST_PROFILE_BYTES))
    stated = 0 if b"sRGB" in chunks else int.from_bytes(chunks.get(b"gAMA", b""))
    return header._replace(gamma=100_000 / stated) if stated and not 44_000 < stated < 47_000 else header


def _webp(data: bytes) -> Header:
    chunks, at = dict[bytes, bytes](), 12
    while at + 8 <= len(data):
        kind, length = struct.unpack_from("<4sI", data, at)
        chunks[kind] = data[at + 8 : at + 8 + length]
        at += 8 + length + length % 2
    if b"ANIM" in chunks:
        raise ScaenaError("it is an animation. Save its frames as a sequence")
    return Header(_orientation(chunks.get(b"EXIF", b"")), chunks.get(b"ICCP", b""))


# A file's first bytes decide, since Blender too reads a file by its content, whatever its name.
_READERS = {b"\x89P": _png, b"\xff\xd8": _jpeg, b"II": _tiff, b"MM": _tiff, b"RI": _webp}


def read_header(path: Path) -> Header:
    """The defaults, for a file of another kind."""
    with path.open("rb") as stream:
        if (reader := _READERS.get(start := stream.read(2))) is None:
            return Header()
        try:
            return reader(start + stream.read())
        except (struct.error, zlib.error, ValueError, IndexError, OverflowError):
            raise ScaenaError("it is damaged or incomplete") from None
