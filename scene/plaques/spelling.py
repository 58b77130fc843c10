"""Turns what was typed into the lines that are cut."""

import re
import unicodedata

from ...core.errors import ScaenaError
from .settings import MAX_CHARACTERS

INTERPUNCT = "·"
MOST_ACCENTS = 6

_CLASSICAL = str.maketrans("UJ", "VI")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]")


def lines_of(text: str, capitals: bool, classical: bool) -> list[str]:
    """Blank lines at the ends are dropped, and any run of white space is one space."""
    if len(text) > MAX_CHARACTERS:
        raise ScaenaError(f"A plaque takes at most {MAX_CHARACTERS:,} characters, and this text has {len(text):,}")
    text = unicodedata.normalize("NFD", _INVISIBLE.sub("", text)).strip()
    if not text:
        raise ScaenaError("A plaque needs some text, and this is empty")
    if capitals or classical:
        text = text.upper()
    lines = [" ".join(line.split()) for line in text.splitlines()]
    if classical:
        lines = [re.sub(f" ?{INTERPUNCT} ?|(?<=\\w) (?=\\w)", INTERPUNCT, line.translate(_CLASSICAL)) for line in lines]
    return [unicodedata.normalize("NFC", line) for line in lines]


def letters_of(line: str) -> list[str]:
    """Each character, with the accents that follow it."""
    letters: list[str] = []
    for character in line:
        if letters and letters[-1] != " " and unicodedata.combining(character):
            letters[-1] += character
            if len(letters[-1]) > MOST_ACCENTS + 1:
                raise ScaenaError(f"A letter takes at most {MOST_ACCENTS} accents, and {letters[-1][0]!r} has more")
        else:
            letters.append(character)
    return letters


def words_of(line: str) -> list[str]:
    """The pieces between which a line may break, each with the space or the point that follows it."""
    return re.findall(f"[^ {INTERPUNCT}]+[ {INTERPUNCT}]*|[ {INTERPUNCT}]+", line)


def needs_shaping(text: str) -> bool:
    """Whether the text runs from right to left, or is in a South Asian script whose letters combine."""
    return any(
        unicodedata.bidirectional(c) in ("R", "AL")
        or "\u0900" <= c <= "\u0dff"
        or "\u1000" <= c <= "\u109f"
        or "\u1780" <= c <= "\u17ff"
        for c in text
    )
