"""A contact sheet: the pictures of a sweep side by side, each above its values."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import blf
import imbuf
import numpy as np

from ..core.files import whole
from ..scene.render.movies import picture

CELL, LEAST_CELL, WIDEST = 480, 200, 4096
GAP, LINE, TYPE_SIZE = 12, 18, 13
PAPER, EMPTY, INK = 24, 44, (0.85, 0.85, 0.85, 1.0)


def _columns(labels: Sequence[str]) -> int:
    """One row for each round of the value that changes fastest, so that rows and columns compare like with like."""
    first = labels[0].rpartition("\n")[0]
    run = sum(label.rpartition("\n")[0] == first for label in labels)
    return run if 1 < run <= 8 and len(labels) / run <= 3 * run else math.ceil(math.sqrt(len(labels)))


def _thumbnail(path: Path, width: int, height: int) -> np.ndarray:
    with picture(path) as image:
        scale = min(width / image.size[0], height / image.size[1])
        image.convert_buffer_type("BYTE")
        image.resize(tuple(max(1, round(side * scale)) for side in image.size), method="BILINEAR")
        with image.with_buffer() as buffer:
            pixels = np.array(buffer, np.float32)
    alpha = pixels[..., 3:] / 255
    return np.rint(pixels[..., :3] * alpha + EMPTY * (1 - alpha))


def _caption(text: str, x: int, top: int, width: int) -> None:
    for row, line in enumerate(text.split("\n"), 1):
        line = line[:200]
        while blf.dimensions(0, line)[0] > width:
            line = line[:-2] + "…"
        blf.position(0, x, top - row * LINE + 2, 0)
        blf.draw_buffer(0, line)


def contact_sheet(cells: Sequence[tuple[Path | None, str]], target: Path) -> None:
    """A cell is a picture and the lines below it. One without a picture is marked as failed."""
    columns, rows = (across := _columns([label for _, label in cells])), math.ceil(len(cells) / across)
    with picture(next(path for path, _ in cells if path)) as first:
        longest = max(LEAST_CELL, min(CELL, WIDEST // columns, max(first.size)))
        width, height = (max(LEAST_CELL // 2, round(side * longest / max(first.size))) for side in first.size)
    pitch_x, pitch_y = width + GAP, height + GAP + LINE * max(label.count("\n") + 1 for _, label in cells)
    sheet: Any = imbuf.new((columns * pitch_x + GAP, rows * pitch_y + GAP), planes=24)
    corners = [(GAP + i % columns * pitch_x, (rows - i // columns) * pitch_y - height) for i in range(len(cells))]
    try:
        with sheet.with_buffer(write=True) as buffer:
            canvas = np.asarray(buffer)
            canvas[...] = (PAPER, PAPER, PAPER, 255)
            for (path, _), (x, y) in zip(cells, corners, strict=True):
                pixels = _thumbnail(path, width, height) if path else np.full((height, width, 3), EMPTY)
                left, bottom = x + (width - pixels.shape[1]) // 2, y + (height - pixels.shape[0]) // 2
                canvas[bottom : bottom + pixels.shape[0], left : left + pixels.shape[1], :3] = pixels
            del canvas
        with blf.bind_imbuf(0, sheet):  # pyright: ignore[reportGeneralTypeIssues]
            blf.size(0, TYPE_SIZE)
            blf.color(0, *INK)
            for (path, label), (x, y) in zip(cells, corners, strict=True):
                _caption(label, x, y, width)
                if not path:
                    _caption("Failed", x + GAP, y + height - GAP // 2, width)
        sheet.file_type, sheet.quality = "PNG" if target.suffix.lower() == ".png" else "JPEG", 92
        with whole(target) as scratch:
            imbuf.write(sheet, filepath=str(scratch))
    finally:
        sheet.free()
