"""Turns what was typed into the lines that are cut."""

import re
import unicodedata

from ...core.errors import ScaenaError
from .settings import MAX_CHARACTERS

INTERPUNCT = "·"
MOST_ACCENTS = 6

_CLASSICAL = str.maketrans("UJ", "VI")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]")
# Marks of Latin, Greek and Cyrillic; and Unicode's classes of those that span two letters.
_ACCENTS, _SPANNING = re.compile("[\u0300-\u036f\u0483-\u0487\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff]"), (233, 234)
# Hangul's parts of syllables, Mongolian, Phags-pa, and the halves of flags, the skin tones and the tags of emoji.
_JOINING = re.compile(
    "[\u1100-\u11ff\ua960-\ua97f\ud7b0-\ud7ff\u1820-\u18aa\ua840-\ua873"
    "\U0001f1e6-\U0001f1ff\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]"
)
# Invisible characters that change what is seen: a right-to-left override, and a joiner between emoji.
_OVERRIDING = re.compile("\u202e|\u200d(?=[\u2600-\u2bff\U0001f300-\U0001faff])")


def lines_of(text: str, capitals: bool, classical: bool) -> list[str]:
    """Blank lines at the ends are dropped, and any run of white space is one space."""
    if len(text) > MAX_CHARACTERS:
        raise ScaenaError(f"A plaque takes at most {MAX_CHARACTERS:,} characters, and this text has {len(text):,}")
    _refuse_shaping(text)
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


def _needs_shaping(character: str) -> bool:
    if unicodedata.category(character).startswith("M"):
        # An accent is set over or under its letter here. Any other mark moves, joins or changes what stands beside it.
        return not (_ACCENTS.match(character) and unicodedata.combining(character) not in (0, *_SPANNING))
    return unicodedata.bidirectional(character) in ("R", "AL") or bool(_JOINING.match(character))


def _refuse_shaping(text: str) -> None:
    """Letters are set one by one from the left, which would misspell text that runs the other way or joins up."""
    composed = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    joined = (found[0] for found in _OVERRIDING.finditer(text))
    if character := next(filter(_needs_shaping, composed), None) or next(joined, None):
        raise ScaenaError(
            f"Cannot carve U+{ord(character):04X} {unicodedata.name(character, '')}: letters are set one by one from "
            "the left, and this text runs from the right or must be shaped"
        )
