"""Lettering in bent tube, and the signs that carry it. A sign faces -Y."""

from ..nodes.effects.shared.modelling import Point, Solid
from ._kit import Kit
from ._shaping import block, rounded, tube

# Strokes on a grid 4 wide and 6 high, as pairs of digits.
_STROKES = {
    "A": "00 26 40,12 32", "B": "00 06,06 46 43 03,03 43 40 00", "C": "45 36 16 05 01 10 30 41",
    "D": "00 06,06 36 45 41 30 00", "E": "46 06,06 00,00 40,03 33", "G": "45 36 16 05 01 10 30 41 43,43 23",
    "H": "00 06,40 46,03 43", "I": "20 26,10 30,16 36", "K": "00 06,46 02,13 40", "L": "06 00,00 40",
    "M": "00 06,06 22,22 46,46 40", "N": "00 06,06 40,40 46", "O": "26 16 05 01 10 30 41 45 36 26",
    "P": "00 06,06 36 45 44 33 03", "R": "00 06,06 36 45 44 33 03,23 40", "S": "45 36 16 05 04 13 33 42 41 30 10 01",
    "T": "06 46,26 20", "U": "06 01 10 30 41 46", "V": "06 20 46", "W": "06 10,10 24,24 30,30 46",
    "Y": "06 23,46 23,23 20", "Z": "06 46,46 00,00 40", "2": "05 16 36 45 44 01 00,00 40", "4": "30 36,36 02,02 42",
    "7": "06 46,46 10", " ": "",
}  # fmt: skip
PITCH = 0.92  # From one letter to the next, in letter heights.


def lettering(solid: Solid, words: str, middle: Point, height: float, weight: float = 0.05) -> None:
    x, y, z = middle
    for index, letter in enumerate(words):
        centre = x + (index - (len(words) - 1) / 2) * height * PITCH
        for stroke in filter(None, _STROKES[letter].split(",")):
            path = [(centre + (int(u) - 2) * height / 6, y, z + (int(v) - 3) * height / 6) for u, v in stroke.split()]
            tube(solid, rounded(path, 1, 0.2) if len(path) > 3 else path, height * weight, 5)


def _board(kit: Kit, width: float, height: float, face: str, rim: str | None) -> None:
    x, z = width / 2, height / 2
    block(kit["iron"], (-x, 0, -z), (x, 0.2, z), 0.02)
    block(kit[face], (0.05 - x, -0.01, 0.05 - z), (x - 0.05, 0, z - 0.05))
    if rim:
        x, z = x - 0.09, z - 0.09
        loop = [(0, z), (x - 0.15, z), (x, z), (x, z - 0.15), (x, 0.15 - z), (x, -z), (x - 0.15, -z), (0, -z)]
        for side in (-1, 1):
            tube(kit[rim], rounded([(u * side, -0.07, v) for u, v in loop], 1), 0.016)


def banner(kit: Kit, words: str, size: float, ink: str, rim: str | None = None, face: str = "iron") -> float:
    """A level sign about the origin. Returns its width."""
    width = size * (PITCH * len(words) + 0.9)
    _board(kit, width, size * 1.5 + 0.25, face, rim)
    lettering(kit[ink], words, (0, -0.07, 0), size, 0.05 if face == "iron" else 0.09)
    return width


def blade(kit: Kit, words: str, size: float, ink: str, rim: str | None = None, face: str = "iron") -> float:
    """An upright sign about the origin, with one letter under another. Returns its width."""
    step, width = size * 1.3, size + 0.45
    _board(kit, width, step * len(words) + 0.4, face, rim)
    for index, letter in enumerate(words):
        middle = (0, -0.07, ((len(words) - 1) / 2 - index) * step)
        lettering(kit[ink], letter, middle, size, 0.05 if face == "iron" else 0.09)
    return width
