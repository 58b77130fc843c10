"""Finds an outline for each letter: in the user's font, in our capitals, or in Blender's fonts."""

import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from ...core.errors import ScaenaError
from ...core.report import Report, listing
from ..meshes import Array
from . import compiled, fonts
from .capitals import CAPITALS
from .planar import divided, union
from .ridges import ridges

TOLERANCE = 0.0016  # How far an outline may stray from its curves, at a detail of 1.
ACCENT_GAP = 0.09
ABOVE, BELOW, ATTACHED_BELOW = 230, 220, 202  # Unicode's classes of combining marks.


@dataclass(frozen=True, eq=False)
class Glyph:
    """Loops that do not overlap, with the ink on their left. Our capitals have no `advance`: they are spaced by eye."""

    loops: list[Array]
    advance: float | None = None
    known_ridges: tuple[Array, Array] | None = None

    def ridges(self, detail: float) -> tuple[Array, Array]:
        return self.known_ridges or ridges(self.loops, tolerance(detail) * 1.6)

    @cached_property
    def samples(self) -> Array:
        """Points close together along the outline."""
        return np.concatenate([divided(loop, 0.02) for loop in self.loops])

    @cached_property
    def bounds(self) -> Array:
        return _bounds(self.loops)


def _bounds(loops: Sequence[Array]) -> Array:
    points = np.concatenate(loops)
    return np.array([points.min(axis=0), points.max(axis=0)])


def tolerance(detail: float) -> float:
    """A curve takes twice the points for a quarter of the error."""
    return TOLERANCE / detail**2 if detail > 1 else TOLERANCE / detail


def _accented(loops: list[Array], mark: list[Array], place: int) -> list[Array]:
    (low, high), (mark_low, mark_high) = _bounds(loops), _bounds(mark)
    rise = {
        ABOVE: high[1] + ACCENT_GAP - mark_low[1],
        BELOW: low[1] - ACCENT_GAP - mark_high[1],
        ATTACHED_BELOW: max(low[1], -0.02) + 0.03 - mark_high[1],
    }.get(place, 0.0)
    shift = ((low + high - mark_low - mark_high)[0] / 2, rise)
    # An accent from another font may run the other way round, and would cancel the letter where they overlap.
    return union(loops, TOLERANCE / 20) + [loop + shift for loop in union(mark, TOLERANCE / 20)]


def _first(character: str, sources: Sequence[fonts.Font]) -> fonts.Drawing | None:
    return next((drawing for font in sources if (drawing := font.drawing(character))), None)


def _parts(letter: str) -> str:
    """An accented capital as our capital and its accents, so that it matches the rest of its word."""
    parts = unicodedata.normalize("NFD", letter)
    fitting = all(unicodedata.combining(mark) in (ABOVE, BELOW, ATTACHED_BELOW) for mark in parts[1:])
    return parts if parts[0] in CAPITALS and fitting else letter


def drawn(letter: str, font: fonts.Font | None, detail: float) -> Glyph | None:
    own = font.drawing(letter[0]) if font else None
    base, *marks = letter if own else _parts(letter)
    if own:
        loops, advance = own
    elif base in CAPITALS:
        loops, advance = [stroke / 100 for stroke in CAPITALS[base]()], None
    elif drawing := _first(base, fonts.bundled()):
        loops, advance = drawing
    else:
        return None
    for mark in marks:
        if not (drawing := _first(mark, [*filter(None, [font]), *fonts.bundled()])):
            return None
        if loops and drawing.loops:
            loops = _accented(loops, drawing.loops, unicodedata.combining(mark))
    return Glyph(union(loops, tolerance(detail)), advance)


@lru_cache(maxsize=4096)
def _glyph(letter: str, font: fonts.Font | None, detail: float) -> Glyph | None:
    if letter in CAPITALS and not font and detail == 1:
        loops, known_ridges = compiled.entry(letter)
        return Glyph(loops, None, known_ridges)
    return drawn(letter, font, detail)


def _named(letters: Collection[str]) -> str:
    codes = ((letter, " ".join(f"U+{ord(c):04X}" for c in letter[:4])) for letter in sorted(letters))
    return listing([f"{letter[:4]} ({code})" if letter.isprintable() else code for letter, code in codes])


def glyphs_for(letters: Collection[str], font_file: str, detail: float, report: Report) -> dict[str, Glyph]:
    """A glyph for each of the letters. One that no font has is an error, since the inscription would be wrong."""
    if controls := {letter for letter in letters if unicodedata.category(letter[0]) in ("Cc", "Cs")}:
        raise ScaenaError(f"No font has {_named(controls)}")
    font = fonts.from_file(font_file) if font_file else None
    lacking = set(letters)
    if font:
        font.load("".join(letters))
        lacking = {letter for letter in letters if not font.drawing(letter[0])}
    foreign = {character for letter in lacking for character in _parts(letter)} - CAPITALS.keys()
    for source in fonts.bundled():
        source.load(foreign)
        foreign = {character for character in foreign if not source.drawing(character)}
    found = {letter: _glyph(letter, font, detail) for letter in letters}
    if missing := [letter for letter, glyph in found.items() if glyph is None]:
        raise ScaenaError(f"No font has {_named(missing)}: choose a font file that does")
    if font and lacking:
        report.warnings.append(f"{font_file} lacks {_named(lacking)}, so another font stands in")
    return {letter: glyph for letter, glyph in found.items() if glyph and glyph.loops}
