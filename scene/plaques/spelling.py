"""Turns what was typed into the lines that are cut."""

import re
import unicodedata

from ...core.errors import ScaenaError
from ...core.shaping import INVISIBLE, refuse_shaping
from .settings import MAX_CHARACTERS

INTERPUNCT = "·"
MOST_ACCENTS = 6

_CLASSICAL = str.maketrans("UJ", "VI")


def lines_of(text: str, capitals: bool, classical: bool) -> list[str]:
    """Blank lines at the ends are dropped, and any run of white space is one space."""
    if len(text) > MAX_CHARACTERS:
        raise ScaenaError(f"A plaque takes at most {MAX_CHARACTERS:,} characters, and this text has {len(text):,}")
    refuse_shaping(text, "carve")
    text = unicodedata.normalize("NFD", INVISIBLE.sub("", text)).strip()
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
