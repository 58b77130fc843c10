"""The timbers of a boardwalk that is `WIDTH` metres wide, with its deck at a height of 0."""

from math import cos, sin, tau

from ..models import Take
from .shapes import arc, bar, eased, mirrored, run, skin

WIDTH, BAY, PLANK, PILE = 1.8, 2.2, 0.19, 3.0
JOISTS = (-0.68, 0.0, 0.68)
PILE_RADIUS = 0.085


def plank(piece: Take) -> None:
    """It lies across the way, a little askew and twisted, with two nails over each joist."""
    half = PLANK / 2 - 0.005 - piece.dice.random() * 0.009
    with piece.at((PLANK / 2, 0, 0), (piece.off(1.6), piece.off(0.25), 90 + piece.off(0.25))):
        section = mirrored(eased(piece, half, -0.048, 0, 0.005))
        run(piece, "wood", section, (-WIDTH / 2, WIDTH / 2), rough=0.008, steps=(1, 2, 5)[piece.detail])
        for joist in JOISTS if piece.detail > 1 else ():
            for side in (-0.5, 0.5):
                x, y = joist + piece.off(0.015), half * side + piece.off(0.01)
                piece["iron"].beam((x, y, -0.01), (x, y, 0.002), 0.011, sides=5)


def joists(piece: Take) -> None:
    for y in JOISTS:
        with piece.at((0, y, 0)):
            run(piece, "wood", mirrored(eased(piece, 0.04, -0.21, -0.025)), (0, BAY), steps=(2, 4, 4)[piece.detail])


def bearer(piece: Take) -> None:
    """It reaches a metre each way along X."""
    section = mirrored(eased(piece, 0.055, -0.36, -0.17))
    run(piece, "wood", section, (-1.15 + piece.off(0.03), 1.15 + piece.off(0.03)), rough=0.01, steps=1 + piece.detail)


def brace(piece: Take) -> None:
    way = 1 if piece.number % 2 else -1
    bar(piece, "wood", [(-1.08 * way, -0.42), (1.08 * way, -1.4)], 0.12, 0.045, PILE_RADIUS * 0.8)


def pile(piece: Take) -> None:
    """A trunk that hangs from its sawn top, a little crooked, and thicker toward its foot."""
    sides, lean = (5, 8, 12)[piece.detail], (piece.off(0.025), piece.off(0.025))
    girths = [1 + piece.off(0.07) for _ in range(sides)]
    levels = [(-PILE, 1.2), (-2.0, 1.12), (-1.0, 1.06), (-0.4, 1.0), (-0.02, 1.0), (0.0, 0.84)]
    rings = []
    for z, size in levels if piece.detail else (levels[0], levels[-1]):
        x, y = (each * z + piece.off(0.008) * (z < -0.1) for each in lean)
        spokes = ((PILE_RADIUS * size * girth, tau * side / sides) for side, girth in enumerate(girths))
        rings.append([(x + r * cos(a), y + r * sin(a), z + r * cos(a) * lean[1] * 6) for r, a in spokes])
    skin(piece["wood"], rings)


def rope(piece: Take) -> None:
    """It sags from pile to pile. In a close view its three strands show."""
    steps, sides, sag = (4, 10, 90)[piece.detail], (3, 5, 6)[piece.detail], 0.14 + piece.dice.random() * 0.14
    rings = []
    for step in range(steps + 1):
        share, twist = step / steps, piece.worn(step * 0.55)
        spokes = ((0.02 - piece.worn(0.009) * (side % 2), tau * side / sides + twist) for side in range(sides))
        rings.append([(BAY * share, r * cos(a), r * sin(a) - sag * 4 * share * (1 - share)) for r, a in spokes])
    skin(piece["cloth"], rings)


def lashing(piece: Take) -> None:
    for turn in range(3 * bool(piece.detail)):
        with piece.at((0, 0, (turn - 1) * 0.03), (90 + piece.off(4), 0, piece.off(180))):
            radius = PILE_RADIUS + 0.012
            bar(piece, "cloth", arc((0, 0), (radius, radius), 0, 1.99, 6 * piece.detail), 0.03, 0.03, sides=6)


MODELS = (plank, joists, bearer, brace, pile, rope, lashing)
