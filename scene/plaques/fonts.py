"""Reads outlines from font files, through a text object that is gone afterward."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from itertools import batched
from pathlib import Path
from typing import Any, NamedTuple

import bpy
import numpy as np
from bpy.types import Spline

from ...core.errors import ScaenaError
from ...core.files import input_file
from ..meshes import Array, read
from .planar import bezier
from .settings import FONT_SUFFIXES

MAX_BYTES = 200_000_000
NO_CHARACTER = "\U0010fffd"
BATCH = 48  # Blender opens the font again for each text, and a long text loses precision.


class Drawing(NamedTuple):
    """A character's loops, which may overlap, and the distance to the next, in heights of the font's H."""

    loops: list[Array]
    advance: float


class Font:
    """A font file, or with no path Blender's built-in font, which falls back on all the bundled ones."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._drawings: dict[str, Drawing | None] = {}

    def drawing(self, character: str) -> Drawing | None:
        self.load(character)
        return self._drawings[character]

    def load(self, characters: Iterable[str]) -> None:
        if wanted := sorted(set(characters) - self._drawings.keys()):
            with self._text_object() as ob:
                for batch in batched(wanted, BATCH, strict=False):
                    box, *drawings = _drawn(ob, NO_CHARACTER + "".join(batch))
                    self._drawings |= {c: None if _same(d, box) else d for c, d in zip(batch, drawings, strict=True)}

    @contextmanager
    def _text_object(self) -> Iterator[Any]:
        with ExitStack() as stack:
            fonts = set(bpy.data.fonts)
            stack.callback(lambda: bpy.data.batch_remove(list(set(bpy.data.fonts) - fonts)))
            curve: Any = bpy.data.curves.new("Letters", "FONT")
            stack.callback(bpy.data.curves.remove, curve)  # Which removes its object too.
            if self.path:
                try:
                    curve.font = bpy.data.fonts.load(str(self.path))
                except RuntimeError as error:
                    raise ScaenaError(f"Cannot read {self.path}: it is not a font, or is damaged") from error
            yield bpy.data.objects.new("Letters", curve)


def _same(a: Drawing, b: Drawing) -> bool:
    shapes = [[loop.shape for loop in drawing.loops] for drawing in (a, b)]
    return shapes[0] == shapes[1] and all(np.allclose(p, q, atol=1e-3) for p, q in zip(a.loops, b.loops, strict=True))


def _flattened(spline: Spline) -> Array:
    at, back, out = (read(spline.bezier_points, name, 3)[:, :2] for name in ("co", "handle_left", "handle_right"))
    return bezier(np.stack([at, out, np.roll(back, -1, axis=0), np.roll(at, -1, axis=0)], axis=1), 12)


def _drawn(ob: Any, characters: str) -> list[Drawing]:
    """Blender gives no metrics, so each character is set between two H's, and measured from them."""
    ob.data.body = "HH" + "".join(character + "H" for character in characters)
    loops = defaultdict(list)
    for spline in ob.to_curve(bpy.context.evaluated_depsgraph_get()).splines:
        if len(spline.bezier_points) > 1:
            loops[spline.character_index].append(_flattened(spline))
    ob.to_curve_clear()
    if not loops[0]:
        return [Drawing([], 0.0)] * len(characters)
    height = max(loop[:, 1].max() for loop in loops[0])
    first, *lefts = (min(loop[:, 0].min() for loop in loops[i]) for i in (0, *range(1, 2 * len(characters) + 2, 2)))
    step = lefts[0] - first
    return [
        Drawing(
            [(loop - (lefts[i] - first + step, 0)) / height for loop in loops[2 * i + 2]],
            float((lefts[i + 1] - lefts[i] - step) / height),
        )
        for i in range(len(characters))
    ]


@lru_cache(maxsize=8)
def _font(path: Path | None, *_stamp: int) -> Font:
    return Font(path)


def from_file(path: str) -> Font:
    source = input_file(bpy.path.abspath(path), FONT_SUFFIXES)
    if (status := source.stat()).st_size > MAX_BYTES:
        raise ScaenaError(f"Cannot read {path}: a font file may hold at most {MAX_BYTES:,} bytes")
    return _font(source, status.st_mtime_ns, status.st_size)


def bundled() -> list[Font]:
    """Inter comes first, since the built-in font would mix its own letters with Inter's, at another size."""
    folder = bpy.utils.system_resource("DATAFILES", path="fonts")  # pyright: ignore[reportAttributeAccessIssue]
    inter = Path(folder, "Inter.woff2")
    return [_font(inter), _font(None)] if inter.is_file() else [_font(None)]
