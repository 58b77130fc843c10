"""Lettering in bent tube, and the signs that carry it. A sign faces -Y."""

from ..nodes.effects.shared.modelling import Point, Solid
from ..nodes.effects.shared.streets.strokes import boxed
from ._kit import Kit
from ._shaping import block, rounded, tube

PITCH, WIDEST = 0.92, 0.67  # From one letter to the next, and across one, in letter heights.


def lettering(solid: Solid, words: str, middle: Point, height: float, weight: float = 0.05) -> None:
    x, y, z = middle
    for index, letter in enumerate(words):
        centre = x + (index - (len(words) - 1) / 2) * height * PITCH
        for stroke in boxed(letter, WIDEST) if letter != " " else ():
            tube(solid, [(centre + u * height, y, z + (v - 0.5) * height) for u, v in stroke], height * weight, 5)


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
