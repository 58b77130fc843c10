"""A clinker-built working boat, and a wheelhouse for it."""

from itertools import pairwise

import numpy as np

from ..plants.shapes import Floats
from .model import DARK, WOOD, Finish, Model, arc, shares

TAR, WHITE = Finish("#2a1d18", 0.6, wear=0.9), Finish("#cfc8b4", 0.5, wear=0.8)
ROPE, GLASS = Finish("#8a7550", 0.9, wear=0.6), Finish("#0b1214", 0.05, wear=0.0)
PAINTS = tuple(Finish(each, 0.45, wear=0.8) for each in ("#2c5670", "#8c3326", "#35594a"))
DECK = 0.88


def _hull(along: Floats, up: float, out: float = 0.0) -> Floats:
    """A line from stern to bow on the port side, at a share of the way from the keel to the gunwale."""
    breadth, turn = (1 - abs(along) ** 2.7) ** 0.85, up * np.pi / 2
    side = breadth * np.sin(turn) ** 0.65 + out + 0.02
    return np.stack([along * (2.45 + 0.5 * up), side, (1.08 + 0.26 * along**2) * (1 - np.cos(turn)) ** 0.85], axis=1)


def boat(m: Model) -> None:
    """It is 6 by 2 by 1.4 m, and pointed at both ends. Its deck lies above the water that passes through it."""
    along, count = np.sin(np.linspace(-1, 1, (9, 15, 25)[m.detail]) * np.pi / 2), (3, 7, 10)[m.detail]
    edges, paint = np.linspace(0, 1, count + 1) ** 0.55, m.pick(*PAINTS)
    for way in (1, -1):
        with m.at(degrees=(0, 0, 90 - 90 * way)):
            for low, high in pairwise(edges):
                finish = TAR if high < 0.72 else m.pick(WHITE, WOOD, WHITE) if high < 0.93 else paint
                rows = np.array([_hull(along, low), _hull(along, low, 0.022), _hull(along, high)])
                m.sheet(finish, rows[:, ::-1], grain=0)
            m.tube(WOOD, _hull(along, 1.0, 0.01), 0.045, 4)
            m.tube(WOOD, [(2.4, 0, 0), (2.75, 0, 0.3), (2.92, 0, 0.8), (3.0, 0, 1.42)], 0.05, 4)
            for place in np.linspace(-0.8, 0.8, 11) if m.detail else ():
                m.tube(WOOD, [_hull(np.array([place]), up, -0.03)[0] for up in (0.8, 0.9, 1.0)], 0.028, 4)
    rim = _hull(along, 0.86)[:, :2]
    m.slab(WOOD, np.concatenate([rim * (1, -1), rim[::-1]]), DECK - 0.12, DECK - 0.08)
    for x, width in ((-1.5, 1.72), (-0.2, 1.98), (1.2, 1.84)):
        m.board(WOOD, (x, 0, 1.0), (0.26, width, 0.04))
    if m.detail:
        m.tube(ROPE, [(x * (1 - i / 90) + 1.9, y * (1 - i / 90), DECK - 0.05 + i * 0.003) for i, (x, y) in
                      enumerate(arc(0.22, 0, 1440, 40))], 0.016, 4)  # fmt: skip
        for y in (-0.55, 0.45):
            m.bar(WOOD, (-1.9, y * 0.8, 1.05), (1.0, y, 1.05), 0.045, 0.045)


def wheelhouse(m: Model) -> None:
    """It is 1.7 by 1.4 by 2 m."""
    paint = m.pick(*PAINTS)
    m.board(GLASS, (0, 0, 1.0), (1.5, 1.2, 1.9), 0)
    for turn, length, out in ((0, 1.56, 0.62), (90, 1.26, 0.77), (180, 1.56, 0.62), (270, 1.26, 0.77)):
        with m.at(degrees=(0, 0, turn)):
            count = 9 if m.detail else 1
            for x in shares(length, count):
                m.board(WHITE, (x, -out, 0.58), (length / count - 0.006, 0.03, 1.16), 0)
            for z, height, finish in ((0.08, 0.16, paint), (1.18, 0.07, WOOD), (1.82, 0.2, WHITE)):
                m.board(finish, (0, -out - 0.012, z), (length + 0.03, 0.045, height))
            for x in (-0.48, -0.16, 0.16, 0.48):
                m.board(WHITE, (x * length, -out, 1.46), (0.07, 0.04, 0.56), 0)
    m.board(paint, (0, 0, 1.95), (1.74, 1.44, 0.06), 0.015)
    m.tube(DARK, [(-0.5, 0.3, 1.95), (-0.5, 0.3, 2.08)], 0.05)
