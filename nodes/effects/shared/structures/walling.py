"""The stones that dress a wall. Those of a course run from 0 to 1 in X, and the wall's face looks toward +Y."""

from ..models import Take
from .shapes import Profile, coarse, run, skin

COPING_DEPTH = 0.5  # How far a coping stone reaches in from the face, as it is modelled.
BUTTRESS = 4.0  # Its height.


def _stone(piece: Take, front: Profile, back: float, settled: float) -> None:
    """`front` runs upward. Each stone has `settled` in its own way."""
    out, up = (piece.off(settled) * bool(piece.detail) for _ in range(2))
    front = [(y + out, z + up * (z > 0)) for y, z in coarse(piece, front, 3)]
    section = [(back, front[0][1]), *front, (back, front[-1][1])]
    run(piece, "trim", list(dict.fromkeys(section)), (0, 1), 0.007, 0.03, (1, 1, 5)[piece.detail])


def coping_stone(piece: Take) -> None:
    """Its top falls outward, so that two rows of them make a saddle."""
    nose = [(0.02, -0.04), (0.075, -0.015), (0.09, 0.0), (0.09, 0.1), (0.07, 0.125)]
    out, up = (piece.off(0.012) * bool(piece.detail) for _ in range(2))
    front = [(y + out, z + up) for y, z in coarse(piece, nose, 3)]
    section = [(-COPING_DEPTH, -0.04), *front, (-COPING_DEPTH, 0.19 + up * 0.5)]
    run(piece, "trim", section, (0, 1), 0.007, 0.03, (1, 1, 5)[piece.detail])


def plinth_stone(piece: Take) -> None:
    """A metre high, with a splayed top."""
    _stone(piece, [(0.1, 0.0), (0.1, 0.5), (0.1, 0.86), (0.085, 0.89), (0.02, 1.0)], -0.04, 0.014)


def string_stone(piece: Take) -> None:
    _stone(piece, [(0.02, -0.1), (0.085, -0.04), (0.1, -0.02), (0.1, 0.05), (0.02, 0.12)], -0.04, 0.008)


def block(piece: Take) -> None:
    """A unit cube, for quoins and ring stones."""
    c = piece.worn(0.05)
    section = [(c, 0), (1 - c, 0), (1, c), (1, 1 - c), (1 - c, 1), (c, 1), (0, 1 - c), (0, c)]
    run(piece, "trim", list(dict.fromkeys(section)), (0, 1), 0.012, 0.028, (1, 1, 3)[piece.detail])


def buttress(piece: Take) -> None:
    """It steps back twice, under sloping stones that shed the rain."""

    def prism(finish: str, half: float, section: Profile) -> None:
        skin(piece[finish], [[(x, y, z) for y, z in section] for x in (-half, half)])

    def weathering(low: float, high: float, out: float, back: float) -> None:
        section = [(-0.05, low), (out + 0.04, low), (out + 0.05, low + 0.08), (back, high), (-0.05, high)]
        run(piece, "trim", section, (-0.45, 0.45), 0.006, 0.025, (1, 1, 4)[piece.detail])

    prism("cladding", 0.4, [(-0.05, -0.6), (0.85, -0.6), (0.85, 1.95), (0.5, 1.95), (0.5, 3.4), (-0.05, 3.4)])
    weathering(1.92, 2.4, 0.85, 0.51)
    weathering(3.38, BUTTRESS, 0.5, 0.0)
    foot = [(-0.05, -0.7), (0.95, -0.7), (0.95, 0.55), (0.87, 0.66), (-0.05, 0.66)]
    run(piece, "trim", foot, (-0.49, 0.49), 0.01, 0.03, (1, 1, 4)[piece.detail])


MODELS = (coping_stone, plinth_stone, string_stone, block, buttress)
