"""Finds text that cannot be set letter by letter."""

import re
import unicodedata

from .errors import ScaenaError

INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]")
# Marks of Latin, Greek and Cyrillic; and Unicode's classes of those that span two letters.
_ACCENTS, _SPANNING = re.compile("[\u0300-\u036f\u0483-\u0487\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff]"), (233, 234)
# Hangul's parts of syllables, Mongolian, Phags-pa, and the halves of flags, the skin tones and the tags of emoji.
_JOINING = re.compile(
    "[\u1100-\u11ff\ua960-\ua97f\ud7b0-\ud7ff\u1820-\u18aa\ua840-\ua873"
    "\U0001f1e6-\U0001f1ff\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]"
)
# Invisible characters that change what is seen: a right-to-left override, and a joiner between emoji.
_OVERRIDING = re.compile("\u202e|\u200d(?=[\u2600-\u2bff\U0001f300-\U0001faff])")


def _needs_shaping(character: str) -> bool:
    if unicodedata.category(character).startswith("M"):
        # An accent is set over or under its letter here. Any other mark moves, joins or changes what stands beside it.
        return not (_ACCENTS.match(character) and unicodedata.combining(character) not in (0, *_SPANNING))
    return unicodedata.bidirectional(character) in ("R", "AL") or bool(_JOINING.match(character))


def refuse_shaping(text: str, verb: str) -> None:
    """Letters are set one by one from the left, which would misspell text that runs the other way or joins up."""
    composed = unicodedata.normalize("NFC", INVISIBLE.sub("", text))
    joined = (found[0] for found in _OVERRIDING.finditer(text))
    if character := next(filter(_needs_shaping, composed), None) or next(joined, None):
        raise ScaenaError(
            f"Cannot {verb} U+{ord(character):04X} {unicodedata.name(character, '')}: letters are set one by one from "
            "the left, and this text runs from the right or must be shaped"
        )
