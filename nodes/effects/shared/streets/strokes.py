"""Our single-stroke letterings, as a glass bender would draw them.

A drawing is on a grid where a capital is 12 high. Strokes are parted by semicolons, and stop short of each other, since
tubes cannot merge. A stroke passes through each `x,y` and bends toward each `~x,y`. Between two of those it passes
through the middle, as in a TrueType outline.
"""

import unicodedata
from collections.abc import Callable
from functools import cache
from itertools import pairwise
from typing import NamedTuple

type Stroke = list[tuple[float, float]]

GRID = 12.0
ROUNDNESS = 0.74  # The weight of a bend's control point. At 0.707 a right angle is a quarter circle.
STEPS = 6  # To a bend.
SLANT = 0.24

_O = "5.5,12 ~10,12 ~10,0 ~0,0 ~0,12 4.5,12"
_P = "0,0 0,12 4,12 ~7.4,12 ~7.4,5.4 4,5.4 1,5.4"
_BOWL = "5.4,6.6 ~4.8,8 3.2,8 ~0,8 ~0,0 3.2,0 ~4.8,0 5.4,1.4"
_LOBE = "1,6.6 ~1.6,8 3.2,8 ~6.4,8 ~6.4,0 3.2,0 ~1.6,0 1,1.4"
_ARCH = "0.9,6.4 ~1.6,8 3.2,8 ~6,8 6,5 6,0"
_BLOCK = {
    "A": "0,0 4.1,12 4.9,12 9,0;2.2,3.6 6.8,3.6",
    "B": "1,6.4 4,6.4 ~6.9,6.4 ~6.9,12 4,12 0,12 0,0 4.4,0 ~7.5,0 7.5,3 ~7.5,5.2 5.9,5.8",
    "C": "9,10.2 ~7.6,12 5.4,12 ~0,12 ~0,0 5.4,0 ~7.6,0 9,1.8",
    "D": "0,1 0,12 3.4,12 ~8.6,12 ~8.6,0 3.4,0 0,0",
    "E": "6.6,12 0,12 0,0 6.6,0;1,6.2 5.6,6.2",
    "F": "6.4,12 0,12 0,0;1,6.2 5.4,6.2",
    "G": "9,10.2 ~7.6,12 5.4,12 ~0,12 ~0,0 5.2,0 ~9.6,0 9.6,5.6 5.4,5.6",
    "H": "0,0 0,12;1,6.2 7,6.2;8,12 8,0",
    "I": "0,0 0,12",
    "J": "0,3 ~0,0 ~5.4,0 5.4,3.2 5.4,12",
    "K": "0,0 0,12;7.2,12 1,6.4 1,5.8 7.6,0",
    "L": "0,12 0,0 6.2,0",
    "M": "0,0 0,12 0.9,12 4.8,2.4 5.6,2.4 9.5,12 10.4,12 10.4,0",
    "N": "0,0 0,12 0.9,12 7.3,0 8.2,0 8.2,12",
    "O": _O,
    "P": _P,
    "Q": f"{_O};5.8,3.4 10.4,-1",
    "R": f"{_P};3.8,4.5 7.6,0",
    "S": "0,1.8 ~1.2,0 3.6,0 ~7.2,0 7.2,3.1 ~7.2,5.4 3.7,6.2 ~0.4,7 0.4,9.1 ~0.4,12 3.7,12 ~5.8,12 6.9,10.5",
    "T": "0,12 8,12;4,11 4,0",
    "U": "0,12 0,4 ~0,0 ~8,0 8,4 8,12",
    "V": "0,12 4.1,0 4.9,0 9,12",
    "W": "0,12 2.8,0 3.6,0 6.1,10 6.9,10 9.4,0 10.2,0 13,12",
    "X": "0,0 8,12;0,12 3.4,6.9;4.6,5.1 8,0",
    "Y": "0,12 3.8,5.8 4.6,5.8 8.4,12;4.2,4.8 4.2,0",
    "Z": "0.3,12 7.4,12 7.4,11.2 0,0.8 0,0 7.6,0",
    "a": f"{_BOWL};6.4,8 6.4,0",
    "b": f"0,12 0,0;{_LOBE}",
    "c": "6,6.7 ~5.1,8 3.5,8 ~0,8 ~0,0 3.5,0 ~5.1,0 6,1.3",
    "d": f"{_BOWL};6.4,12 6.4,0",
    "e": "1,4.2 6.6,4.2 ~6.6,8 3.4,8 ~0,8 ~0,0 3.5,0 ~5.2,0 6.2,1.3",
    "f": "1.6,0 1.6,9.6 ~1.6,12 4.4,12;0,7.8 4.2,7.8",
    "g": f"{_BOWL};6.4,8 6.4,-1 ~6.4,-4 3.2,-4 ~1.4,-4 0.6,-2.8",
    "h": f"0,12 0,0;{_ARCH}",
    "i": "0,0 0,8;0,10.4 0,11.4",
    "j": "0,-4 ~2,-4 2,-1.8 2,8;2,10.4 2,11.4",
    "k": "0,12 0,0;5.2,8 1,4.6 1,4 5.6,0",
    "l": "0,12 0,0",
    "m": "0,8 0,0;0.9,6.6 ~1.4,8 2.8,8 ~5,8 5,5.4 5,0;5.9,6.6 ~6.4,8 7.8,8 ~10,8 10,5.4 10,0",
    "n": f"0,8 0,0;{_ARCH}",
    "o": "4,8 ~7,8 ~7,0 ~0,0 ~0,8 3,8",
    "p": f"0,8 0,-4;{_LOBE}",
    "q": f"{_BOWL};6.4,8 6.4,-4",
    "r": "0,8 0,0;0.9,5.8 ~1.6,8 4,8",
    "s": "0,1.2 ~0.9,0 2.6,0 ~5.2,0 5.2,2.1 ~5.2,3.6 2.7,4.1 ~0.3,4.6 0.3,6.1 ~0.3,8 2.7,8 ~4.2,8 5,7",
    "t": "0,7.8 4.2,7.8;1.6,11 1.6,2.2 ~1.6,0 4.4,0",
    "u": "0,8 0,3 ~0,0 2.8,0 ~4.4,0 5.1,1.6;6,8 6,0",
    "v": "0,8 2.8,0 3.6,0 6.4,8",
    "w": "0,8 2,0 2.8,0 4.6,7 5.4,7 7.2,0 8,0 10,8",
    "x": "0,0 6,8;0,8 2.4,4.8;3.6,3.2 6,0",
    "y": "0,8 2.7,1.2;6.4,8 2.6,-2.6 ~2.1,-4 0.6,-4",
    "z": "0.2,8 5.4,8 5.4,7.2 0,0.8 0,0 5.6,0",
    "0": "4,12 ~7,12 7,7.6 7,4.4 ~7,0 ~0,0 0,4.4 0,7.6 ~0,12 3,12",
    "1": "0,9.6 2.6,12 3.4,12 3.4,0",
    "2": "0.2,9 ~0.2,12 ~6.8,12 6.8,8.8 ~6.8,7 4.8,5.2 0,0.8 0,0 7,0",
    "3": "0.4,10.4 ~1.4,12 3.4,12 ~6.5,12 ~6.5,6.5 2.6,6.5;5,5.8 ~7,5.2 7,3.2 ~7,0 3.4,0 ~1,0 0,1.8",
    "4": "8,3.2 0,3.2 0,4 5.1,12 6,12 6,0",
    "5": "6.4,12 1,12 0.6,7.4 3.4,7.4 ~7,7.4 ~7,0 3.2,0 ~1,0 0,1.6",
    "6": "5.4,12 ~0,11 0,4 ~0,0 ~7,0 ~7,7.2 3.6,7.2 ~2,7.2 1.1,6",
    "7": "0,12 7,12 7,11.2 2.2,0",
    "8": "4.4,6.8 ~6.5,7.6 6.5,9.3 ~6.5,12 ~0.5,12 0.5,9.3 ~0.5,7.3 3.5,6.3 ~7,5.2 7,3 ~7,0 ~0,0 0,3 ~0,4.9 2.5,5.7",
    "9": "1.6,0 ~7,1 7,8 ~7,12 ~0,12 ~0,4.8 3.4,4.8 ~5,4.8 5.9,6",
    "&": "9,0 2.6,7.6 ~1.6,8.8 1.6,9.8 ~1.6,12 ~6.2,12 6.2,9.8 ~6.2,8.2 4.2,7.2;"
    "2.6,6.1 ~0,4.8 0,3 ~0,0 3.4,0 ~6.8,0 8.4,5.4",
    "$": "0,2.4 ~1,1 3.2,1 ~6.4,1 6.4,3.5 ~6.4,5.4 3.3,6.1 ~0.3,6.8 0.3,8.6 ~0.3,11 3.3,11 ~5.2,11 6.1,9.8;"
    "3.2,13 3.2,-1",
    ".": "0,0 0,1",
    ",": "0.8,1 0,-1.8",
    ":": "0,7.6 0,6.6;0,1 0,0",
    "!": "0,12 0,3.4;0,1 0,0",
    "?": "0,9.4 ~0,12 ~6,12 6,9.2 ~6,7.4 4.4,6.6 ~3,5.8 3,3.6;3,1 3,0",
    "'": "0.4,12 0,9",
    "’": "0.8,12 0,9",
    '"': "0.4,12 0,9;2.4,12 2,9",
    "-": "0,5 4,5",
    "+": "0,6 7,6;3.5,9.5 3.5,2.5",
    "/": "0,-1 5,13",
    "(": "2.6,13 ~0,10 ~0,1 2.6,-2",
    ")": "0,13 ~2.6,10 ~2.6,1 0,-2",
    "→": "0,6 10,6;7,10 11,6.3 11,5.7 7,2",
    "←": "4,10 0,6.3 0,5.7 4,2;1,6 11,6",
    "♥": "5.6,0.4 ~0,5 0,8.6 ~0,12 3,12 ~5.2,12 5.7,9.4 6.3,9.4 ~6.8,12 9,12 ~12,12 12,8.6 ~12,5 6.4,0.4",
}

# Each small letter ends in a flick that reaches for the next one.
_OVAL = "4.1,6 ~3.7,7 2.6,7 ~0,7 ~0,0 2,0 ~3.4,0 4.1,2"
_FLICK = "5,1.6 ~5,0 6.1,0 ~7.4,0 8.2,3"
_TAIL = "5,-2.4 ~5,-5 3.2,-5 ~1.7,-5 1.7,-3.6 ~1.7,-2 4.6,-0.6 ~7.2,0.6 8.2,3"
_HUMP = f"1.3,4.4 ~2.2,7 3.6,7 ~5,7 5,5.2 {_FLICK}"
_LOOP = "0,4.6 ~3.4,8 3.4,11 ~3.4,13 2.1,13 ~0.7,13 0.7,10"
_CUP = "0.2,7 0.2,2 ~0.2,0 1.8,0 ~3.2,0 4.1,2.6"
_SCRIPT = {
    "a": f"{_OVAL};5,7 {_FLICK}",
    "b": f"{_LOOP} 0.7,2.6 ~0.7,0 2.7,0 ~5.2,0 5.2,4 ~5.2,6.8 4.2,6.8 ~3.2,6.8 3.4,5.6 ~3.8,3.8 7.2,4.4",
    "c": "4.4,5.8 ~4,7 2.7,7 ~0,7 ~0,0 2.6,0 ~5,0 6.2,3",
    "d": f"{_OVAL};5,12.6 {_FLICK}",
    "e": "0.9,3 ~4.2,3.4 4.2,5.5 ~4.2,7 2.6,7 ~0,7 ~0,0 2.6,0 ~5,0 6.2,3",
    "f": f"{_LOOP} 0.7,-3 ~0.7,-5 1.9,-5 ~3.2,-5 3.2,-3 ~3.2,-0.4 1.6,1 ~4.2,0.6 5,3",
    "g": f"{_OVAL};5,7 {_TAIL}",
    "h": f"{_LOOP} 0.5,0;{_HUMP}",
    "i": "0.3,10.2 0.3,9.3;0.3,7 0.3,1.7 ~0.3,0 1.5,0 ~2.8,0 3.6,3",
    "j": "0.6,10.2 0.6,9.3;0.6,7 0.6,-2.4 ~0.6,-5 -1.2,-5 ~-2.7,-5 -2.7,-3.6 ~-2.7,-2 0.2,-0.6 ~2.8,0.6 3.8,3",
    "k": f"{_LOOP} 0.5,0;1.3,4.8 ~2.2,7 3.6,7 ~5,7 5,5.6 ~5,3.8 2,3.6 ~3.8,0 5.4,0 ~6.8,0 7.6,3",
    "l": f"{_LOOP} 0.7,2.2 ~0.7,0 2.3,0 ~3.9,0 4.7,3",
    "m": "0.3,7 0.3,0;1.2,4.4 ~2,7 3.2,7 ~4.4,7 4.4,5.2 4.4,0;"
    "5.3,4.4 ~6.1,7 7.3,7 ~8.6,7 8.6,5.2 8.6,1.6 ~8.6,0 9.7,0 ~11,0 11.8,3",
    "n": f"0.4,7 0.4,0;{_HUMP}",
    "o": "2.2,7 ~0,6.6 0,3.3 ~0,0 ~5,0 5,4 ~5,7 3.8,7 ~2.8,7 3,5.8 ~3.4,3.8 7,4.4",
    "p": "0.3,7.4 0.3,-5;1.2,4.8 ~2,7 3.5,7 ~5.4,7 5.4,4 ~5.4,0 1.3,0;4.4,0 ~6.8,0.2 7.8,3",
    "q": f"{_OVAL};5,7 5,-3.4 ~5,-5 6.1,-5 ~7.2,-5 7.2,-3.4 ~7.2,-1 5.9,0.2 ~7.6,0.8 8.4,3",
    "r": "0,3.6 0.9,7.6 1.6,6.6 4.2,6.6 ~3.6,3.6 3.6,1.8 ~3.6,0 4.8,0 ~6.1,0 6.9,3",
    "s": "0,3.6 1.7,7.4 2.3,7.4 ~4.6,4 4.6,2.2 ~4.6,0 2.6,0 ~1.2,0 0.7,1.1;4.8,0.3 ~6.2,0.9 7,3",
    "t": "-1.2,7.4 3.2,7.4;0.7,11 0.7,2 ~0.7,0 2.1,0 ~3.6,0 4.4,3",
    "u": f"{_CUP};5,7 {_FLICK}",
    "v": "0.2,7 0.4,3 ~0.6,0 2.2,0 ~4.8,0 4.8,5 ~4.8,7 3.9,7 ~3,7 3.2,5.8 ~3.6,3.9 6.8,4.4",
    "w": "0.2,7 0.2,2 ~0.2,0 1.6,0 ~2.8,0 3.4,2;"
    "4.2,7 4.2,2 ~4.2,0 5.8,0 ~8.4,0 8.4,5 ~8.4,7 7.5,7 ~6.6,7 6.8,5.8 ~7.2,3.9 10.4,4.4",
    "x": "5.2,7 0.4,0;0,6 ~0.6,7 1.2,7 ~2.2,7 2.8,3.5 ~3.4,0 4.8,0 ~6.2,0 7,3",
    "y": f"{_CUP};5,7 {_TAIL}",
    "z": "0.2,7 4.6,7 4.6,6.3 0.2,0.7 0.2,0 3.4,0 ~5.6,0 6.6,3",
}
# About their middle and their foot. The cedilla hangs from the baseline.
_ACCENTS = {
    "\u0300": "-1.2,2 1,0",
    "\u0301": "-1,0 1.2,2",
    "\u0302": "-2,0 -0.3,1.9 0.3,1.9 2,0",
    "\u0303": "-2.4,0.2 ~-1.4,2.2 0,0.8 ~1.4,-0.6 2.4,1.4",
    "\u0308": "-1.6,0 -1.6,1;1.6,1 1.6,0",
    "\u030a": "0.4,0 ~1.2,0.2 1.2,1.1 ~1.2,2.3 ~-1.2,2.3 -1.2,1.1 ~-1.2,0.2 -0.4,0",
    "\u030c": "-2,1.9 -0.3,0 0.3,0 2,1.9",
    "\u0327": "0.4,-0.9 ~1.6,-1.4 1.4,-2.2 ~1.2,-3.2 -0.8,-3",
}


class Glyph(NamedTuple):
    """In capital heights. `advance` leads to the next letter."""

    strokes: list[Stroke]
    advance: float


def _stroke(written: str) -> Stroke:
    given = [(complex(*map(float, word.lstrip("~").split(","))), word[0] == "~") for word in written.split()]
    line = [given[0][0]]
    for (here, bends), (following, bends_again) in pairwise([*given[1:], given[-1]]):
        if not bends:
            line += [here] * (here != line[-1])
            continue
        start, end = line[-1], (here + following) / 2 if bends_again else following
        for t in (step / STEPS for step in range(1, STEPS)):
            a, b, c = (1 - t) ** 2, 2 * t * (1 - t) * ROUNDNESS, t * t
            line.append((start * a + here * b + end * c) / (a + b + c))
        line.append(end)
    return [(point.real, point.imag) for point in line]


@cache
def _strokes(drawing: str) -> list[Stroke]:
    return [_stroke(written) for written in drawing.split(";")]


def _warped(strokes: list[Stroke], warp: Callable[[float, float], tuple[float, float]]) -> list[Stroke]:
    return [[warp(x, y) for x, y in stroke] for stroke in strokes]


def _tall(x: float, y: float, size: float) -> tuple[float, float]:
    """Narrow, with a low waist."""
    return x * 0.66 * size, (y - 0.042 * max(y * (GRID - y), 0.0)) * size


_ACCENTED = (unicodedata.normalize("NFD", chr(code)) for code in range(0xC0, 0x180))
CHARACTERS = "".join(_BLOCK) + "".join(
    unicodedata.normalize("NFC", each) for each in _ACCENTED if each[0] in _BLOCK and each[1:] in _ACCENTS
)
LETTERINGS = ("block", "script", "deco")


def glyph(character: str, lettering: str = "block") -> Glyph:
    """One of `CHARACTERS` in one of `LETTERINGS`."""
    letter, *accents = unicodedata.normalize("NFD", character)
    is_joined = lettering == "script" and letter in _SCRIPT
    if lettering == "deco":
        strokes = _warped(_strokes(_BLOCK[letter.upper()]), lambda x, y: _tall(x, y, 0.8 if letter.islower() else 1))
    else:
        strokes = _strokes((_SCRIPT if is_joined else _BLOCK)[letter])
    if accents and letter in "ij":
        strokes = [max(strokes, key=lambda stroke: abs(stroke[0][1] - stroke[-1][1]))]  # The accent replaces the dot.
    width, top = (max(point[axis] for stroke in strokes for point in stroke) for axis in (0, 1))
    for accent in accents:
        middle, foot = (width - 3 * is_joined) / 2, 0.0 if unicodedata.combining(accent) < 230 else top + 1.4
        strokes = [*strokes, *([(x + middle, y + foot) for x, y in each] for each in _strokes(_ACCENTS[accent]))]
    slant = SLANT if lettering == "script" else 0.0
    gap = 0.55 if is_joined else 2.0 if slant or letter in "AFLPTVWYrvwy" else 2.8
    return Glyph(_warped(strokes, lambda x, y: ((x + y * slant) / GRID, y / GRID)), (width + gap) / GRID)


def boxed(character: str, widest: float) -> list[Stroke]:
    """A block letter about x = 0, narrowed if need be, for signs whose letters stand at even steps."""
    strokes = glyph(character).strokes
    width = max(x for stroke in strokes for x, _ in stroke)
    return _warped(strokes, lambda x, y: ((x - width / 2) * widest / max(width, widest), y))
