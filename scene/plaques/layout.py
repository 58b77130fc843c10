"""Sets letters in lines, and finds the size of the slab and of the letters."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from ...core.errors import ScaenaError
from ...core.report import Report
from ..meshes import Array
from .frames import Frame
from .glyphs import Glyph, glyphs_for
from .settings import PARAMETERS
from .spacing import step, word_step
from .spelling import INTERPUNCT, letters_of, lines_of, words_of


class Placed(NamedTuple):
    glyph: Glyph
    at: Array

    @property
    def bounds(self) -> Array:
        return self.glyph.bounds + self.at


class Layout(NamedTuple):
    """Letters about the slab's centre. `size` is the slab's, and `scale` the metres in a capital's height."""

    letters: list[Placed]
    size: Array
    border: float
    scale: float


class _Line(NamedTuple):
    """One line of letters. Its ink starts at 0, and ends at `width`."""

    glyphs: list[Glyph]
    origins: list[float]
    width: float


def _set(line: str, glyphs: Mapping[str, Glyph], tracking: float) -> _Line:
    row: list[Glyph] = []
    origins: list[float] = []
    apart = False
    for letter in letters_of(line):
        if glyph := glyphs.get(letter):
            origins.append(origins[-1] + (word_step if apart else step)(row[-1], glyph) + tracking if row else 0.0)
            row.append(glyph)
        apart = glyph is None
    if not row:
        return _Line([], [], 0.0)
    edges = np.array([glyph.bounds[:, 0] for glyph in row]) + np.array(origins)[:, None]
    return _Line(row, [origin - edges.min() for origin in origins], float(np.ptp(edges)))


def _wrapped(lines: Sequence[str], widths: Mapping[str, float], measure: float) -> list[str]:
    result = []
    for line in lines:
        result.append("")
        used = 0.0
        for word in words_of(line):
            if used and used + widths[word] > measure:
                result[-1] = result[-1].rstrip(" " + INTERPUNCT)
                result.append("")
                used = 0.0
            result[-1] += word
            used += widths[word]
    return result


def _laid(lines: Sequence[_Line], frame: Frame, values: Mapping[str, Any]) -> Layout:
    share = {"left": 0.0, "center": 0.5, "right": 1.0}[values["align"]]
    widest, last = max(line.width for line in lines), (len(lines) - 1) * values["line_spacing"]
    heights = [g.bounds[:, 1] + last - i * values["line_spacing"] for i, line in enumerate(lines) for g in line.glyphs]
    # Tails and accents may hang into the margin, so that they do not push the text off centre.
    overhang = max(-float(np.min(heights)), float(np.max(heights)) - last - 1, 0.0)
    border = len(lines) ** 0.35
    block = np.array([widest, last + 1 + 2 * max(overhang - frame.margin[1] * border + 0.14, 0.0)])
    needed = block + 2 * frame.surround * border
    given = np.array([values["width"], values["height"]])
    scale = float((given / needed)[given > 0].min()) if given.any() else values["letter_height"]
    size = np.where(given > 0, given / scale, needed)
    measure = widest + size[0] - needed[0]
    letters = [
        Placed(glyph, np.array([x + (measure - line.width) * share - measure / 2, (last - 1) / 2 - drop]))
        for line, drop in zip(lines, np.arange(len(lines)) * values["line_spacing"], strict=True)
        for glyph, x in zip(line.glyphs, line.origins, strict=True)
    ]
    return Layout(letters, size, border, scale)


def _best_breaks(lines: list[str], glyphs: Mapping[str, Glyph], frame: Frame, values: Mapping[str, Any]) -> list[str]:
    """The line breaks that give the largest letters. The lines as typed win unless others are clearly better."""
    words = {word for line in lines for word in words_of(line)}
    widths = {word: _set(word.rstrip(" " + INTERPUNCT), glyphs, values["tracking"]).width + 0.6 for word in words}
    longest = max(sum(widths[word] for word in words_of(line)) for line in lines)

    def scale(broken: list[str]) -> float:
        widest = max(sum(widths[word] for word in words_of(line) if word in widths) for line in broken)
        block = np.array([widest - 0.6, (len(broken) - 1) * values["line_spacing"] + 1])
        return ((values["width"], values["height"]) / (block + 2 * frame.surround * len(broken) ** 0.35)).min()

    widths |= {word.rstrip(" " + INTERPUNCT): width for word, width in widths.items()}
    best = max((_wrapped(lines, widths, m) for m in np.geomspace(max(widths.values()), longest, 48)), key=scale)
    return best if scale(best) > 1.1 * scale(lines) else lines


def lay_out(values: Mapping[str, Any], frame: Frame, report: Report) -> Layout:
    lines = lines_of(values["text"], capitals=not values["font"], classical=values["classical"])
    letters = {letter for line in lines for letter in letters_of(line)} - {" "}
    if not (glyphs := glyphs_for(letters, values["font"], values["detail"], report)):
        raise ScaenaError("A plaque needs some text, and these characters are all blank")
    if values["wrap"] and values["width"] and values["height"]:
        lines = _best_breaks(lines, glyphs, frame, values)
    layout = _laid([_set(line, glyphs, values["tracking"]) for line in lines], frame, values)
    if layout.scale < (least := PARAMETERS["letter_height"].low) * 0.999:
        raise ScaenaError(f"The slab is too small for this text: its letters would be under {least * 1000:g} mm high")
    return layout
