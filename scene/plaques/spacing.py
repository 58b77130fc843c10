"""Spaces letters as a letter-cutter does: by the area between them, not by their widths."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..meshes import Array
from .glyphs import Glyph

ROW = 0.04
LEVELS = np.arange(-0.4, 1.41, ROW)
BODY = (LEVELS > -ROW / 2) & (LEVELS < 1 + ROW / 2)

AIR = 0.40  # The mean gap between two capitals.
NEAREST, TIGHTEST, BESIDE_POINT = 0.09, 0.035, 0.2  # No gap between letters is smaller than these.
REACH = 0.27  # The eye counts no more of an open side, as of C, L or T, toward the gap.
WORD_SPACE = 0.46
KERNING = 0.6  # How much of the slack in a pair such as AV is taken out of a font's own spacing.


class _Side(NamedTuple):
    """How far a letter stands out to one side at each level: truly, and as the eye takes it."""

    ink: Array
    seen: Array


@lru_cache(maxsize=4096)
def _side(glyph: Glyph, direction: int) -> _Side:
    x, y = glyph.samples.T
    ink = np.full(len(LEVELS), -np.inf)
    np.maximum.at(ink, np.rint((y - LEVELS[0]) / ROW).astype(int).clip(0, len(LEVELS) - 1), x * direction)
    extreme = ink[BODY].max() if np.isfinite(ink[BODY]).any() else ink.max()
    beside = (ink[None, :] - np.abs(LEVELS[:, None] - LEVELS) * 1.5).max(axis=1)
    return _Side(beside, np.maximum(ink[BODY], extreme - REACH))


@lru_cache(maxsize=16384)
def step(first: Glyph, second: Glyph) -> float:
    """The advance from one letter's origin to the next one's."""
    right, left = _side(first, 1), _side(second, -1)
    if first.advance is None or second.advance is None:
        nearest = BESIDE_POINT if min(np.ptp(glyph.bounds[:, 1]) for glyph in (first, second)) < 0.3 else NEAREST
        even, touching = (right.seen + left.seen).mean() + AIR, (right.ink + left.ink).max()
        # Feet that meet, as in RA, may all but touch, or there would be a hole in the word.
        return float(max(even, touching + (TIGHTEST if touching > even + 0.02 and nearest == NEAREST else nearest)))
    slack = right.seen.max() + left.seen.max() - (right.seen + left.seen).max()
    # Ideographs stand in squares, whatever their shape.
    return first.advance - (float(slack) * KERNING if max(first.advance, second.advance) < 1.2 else 0.0)


def word_step(first: Glyph, second: Glyph) -> float:
    return step(first, second) + WORD_SPACE
