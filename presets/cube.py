"""Reads and writes .cube files, in the Iridas (Adobe) and the Resolve dialect."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import batched
from pathlib import Path

import numpy as np

from ..core.errors import ScaenaError
from ..core.files import PathLike, input_file, whole

MAX_SIZE = {1: 65536, 3: 129}
MAX_BYTES = 200_000_000
MAX_VALUE = 1e30  # Well inside single precision, so that sums of entries are finite too.

_BATCH = 2048  # Lines that are read at once.
_SIZES = {"LUT_1D_SIZE": 1, "LUT_3D_SIZE": 3}
_COUNTS = {"DOMAIN_MIN": 3, "DOMAIN_MAX": 3, "LUT_1D_INPUT_RANGE": 2, "LUT_3D_INPUT_RANGE": 2}
_VIDEO_FLAGS = ("LUT_IN_VIDEO_RANGE", "LUT_OUT_VIDEO_RANGE")
_VIDEO_BLACK, _VIDEO_SPAN = 64 / 1023, 876 / 1023


@dataclass(frozen=True)
class Table:
    """`values` is (size, 3) for curves, or (blue, green, red, 3) for a lattice. They span inputs `low` to `high`."""

    values: np.ndarray
    low: tuple[float, ...] = (0.0, 0.0, 0.0)
    high: tuple[float, ...] = (1.0, 1.0, 1.0)

    @property
    def axes(self) -> int:
        return self.values.ndim - 1


class _LineError(Exception):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")


type _Header = dict[str, tuple[int, list[float]]]


def read(path: PathLike) -> list[Table]:
    """A file's tables in the order in which they apply: curves, a lattice, or a shaper and then a lattice."""
    source = input_file(path, [".cube"])
    if source.stat().st_size > MAX_BYTES:
        raise ScaenaError(f"Cannot read {path}: a .cube file may hold at most {MAX_BYTES:,} bytes")
    try:
        # Titles and comments come in any encoding, and are not used.
        with source.open(encoding="utf-8-sig", errors="replace") as stream:
            return _parse(stream)
    except _LineError as fault:
        raise ScaenaError(f"Cannot read {path}, {fault}") from None


def _parse(lines: Iterable[str]) -> list[Table]:
    header: _Header = {}
    rows = np.empty((0, 3), np.float32)
    count, last = 0, 1
    for index, batch in enumerate(batched(lines, _BATCH, strict=False)):
        if count + len(batch) <= len(rows) and (plain := _plain_rows(batch)) is not None:
            rows[count : count + len(batch)] = plain
            count, last = count + len(batch), index * _BATCH + len(batch)
            continue
        for line, text in enumerate(batch, index * _BATCH + 1):
            if not (words := text.partition("#")[0].split()):
                continue
            last = line
            if words[0][0] not in "+-.0123456789" and words[0].lower() not in ("nan", "inf", "infinity"):
                _keyword(header, line, words)
                continue
            if not count:
                rows = np.empty((_row_count(_sizes(header, line)), 3), np.float32)
            if count == len(rows):
                raise _LineError(line, f"the table has more than the {len(rows):,} rows that its size calls for")
            rows[count] = _numbers(line, words, 3)
            count += 1
    sizes = _sizes(header, last)
    if count < (needed := _row_count(sizes)):
        raise _LineError(last, f"the table ends after {count:,} of {needed:,} rows")
    return _tables(header, sizes, rows)


def _row_count(sizes: dict[int, int]) -> int:
    return sum(size**axes for axes, size in sizes.items())


def _plain_rows(lines: Sequence[str]) -> np.ndarray | None:
    """The values, if every line is just three good numbers. This is quick, but cannot say which line is at fault."""
    try:
        rows = np.loadtxt(lines, comments=None, ndmin=2) if lines[0].strip() else np.empty(0)
    except ValueError:
        return None
    return rows if rows.shape == (len(lines), 3) and (abs(rows) <= MAX_VALUE).all() else None


def _numbers(line: int, words: list[str], count: int) -> list[float]:
    try:
        numbers = [float(word) for word in words]
    except ValueError:
        numbers = []
    if len(numbers) != count:
        wanted = f"{count} numbers" if count > 1 else "a number"
        raise _LineError(line, f"expected {wanted}, not {' '.join(words)[:60]!r}")
    for number in numbers:
        if not abs(number) <= MAX_VALUE:
            raise _LineError(line, f"{number} is not a finite number within ±{MAX_VALUE:g}".replace("nan", "NaN", 1))
    return numbers


def _keyword(header: _Header, line: int, words: list[str]) -> None:
    keyword = words[0].upper()
    if keyword == "TITLE":
        return
    if keyword not in (*_SIZES, *_COUNTS, *_VIDEO_FLAGS):
        raise _LineError(line, f"{words[0][:40]!r} is not a keyword of a .cube file, which is plain UTF-8 text")
    if keyword in header:
        raise _LineError(line, f"{keyword} was already given on line {header[keyword][0]}")
    numbers = [] if keyword in _VIDEO_FLAGS else _numbers(line, words[1:], _COUNTS.get(keyword, 1))
    if (axes := _SIZES.get(keyword)) and not (numbers[0].is_integer() and 2 <= numbers[0] <= MAX_SIZE[axes]):
        raise _LineError(line, f"{keyword} must be a whole number from 2 to {MAX_SIZE[axes]}, not {words[1]:.20}")
    header[keyword] = line, numbers


def _sizes(header: _Header, line: int) -> dict[int, int]:
    if sizes := {axes: int(header[keyword][1][0]) for keyword, axes in _SIZES.items() if keyword in header}:
        return sizes
    raise _LineError(line, "LUT_1D_SIZE or LUT_3D_SIZE must come before the table")


def _domain(header: _Header, axes: int, first: bool) -> tuple[np.ndarray, np.ndarray]:
    """Resolve gives each table a range. An Iridas domain is that of the file, and so of its first table."""
    line, low, high = 1, [0.0] * 3, [1.0] * 3
    if stated := header.get(f"LUT_{axes}D_INPUT_RANGE"):
        line, low, high = stated[0], [stated[1][0]] * 3, [stated[1][1]] * 3
    elif first:
        line, low = header.get("DOMAIN_MIN", (line, low))
        line, high = header.get("DOMAIN_MAX", (line, high))
    if not (np.float32(low) < np.float32(high)).all():  # pyright: ignore[reportArgumentType]
        raise _LineError(line, "the domain's maximum must be above its minimum")
    return np.array(low), np.array(high)


def _tables(header: _Header, sizes: dict[int, int], rows: np.ndarray) -> list[Table]:
    tables: list[Table] = []
    for axes, size in sizes.items():
        values, rows = rows[: size**axes].reshape((size,) * axes + (3,)), rows[size**axes :]
        low, high = _domain(header, axes, first=not tables)
        if not tables and _VIDEO_FLAGS[0] in header:
            low, high = (low - _VIDEO_BLACK) / _VIDEO_SPAN, (high - _VIDEO_BLACK) / _VIDEO_SPAN
        if not len(rows) and _VIDEO_FLAGS[1] in header:
            values = (values - _VIDEO_BLACK) / _VIDEO_SPAN
        tables.append(Table(values, tuple(low.tolist()), tuple(high.tolist())))
    return tables


def identity(size: int) -> np.ndarray:
    """The lattice that changes nothing."""
    steps = np.linspace(0, 1, size, dtype=np.float32)
    return np.stack(np.meshgrid(steps, steps, steps, indexing="ij")[::-1], axis=-1)


def write(path: Path, lattice: np.ndarray, title: str) -> None:
    """Save a lattice over inputs from 0 to 1, in the form that both dialects share."""
    header = f"# {' '.join(title.split())}\nLUT_3D_SIZE {len(lattice)}"
    with whole(path) as scratch:
        np.savetxt(scratch, lattice.reshape(-1, 3), fmt="%.6f", header=header, comments="", encoding="utf-8")
