"""One bay of an arcade, `BAY` metres long, in courses from the ground up. Half a pier stands at each end of it."""

from functools import partial
from math import cos, pi, sin

from ..modelling import Span
from ..models import Model, Take
from .shapes import Profile, arc, blocks, coarse, eased, returned, skin, slab

BAY, PIER, PILASTER = 3.4, 0.56, 0.2  # The last two are half widths.
WALL, FACE = 0.35, 0.45  # From the middle of the wall to its face, and to a pilaster's.
RADIUS = BAY / 2 - PIER
SPANDREL, CORNICE = 1.75, 0.62  # Heights.

# The sections through a pilaster. A corner or an end is as thick as that all along.
PLINTH: Profile = (
    (FACE + 0.06, -0.02),
    (FACE + 0.06, 0.38),
    (FACE + 0.03, 0.41),
    (FACE + 0.02, 0.45),
    (FACE - 0.01, 0.48),
)
SHAFT: Profile = ((FACE, 0.0), (FACE, 1.0))
HEAD: Profile = (
    (FACE, 0.0),
    (FACE, SPANDREL - 0.2),
    (FACE + 0.025, SPANDREL - 0.19),
    (FACE + 0.06, SPANDREL - 0.08),
    (FACE + 0.06, SPANDREL),
)
TOP: Profile = (
    *((FACE, 0.0), (FACE, 0.24), (FACE + 0.035, 0.25), (FACE + 0.05, 0.31), (FACE + 0.1, 0.36), (FACE + 0.22, 0.37)),
    *((FACE + 0.22, 0.47), (FACE + 0.25, 0.49), (FACE + 0.28, 0.55), (FACE + 0.28, 0.58), (0.1, CORNICE)),
)


def _at_both_ends(piece: Take, finish: str, reach: float, half: Profile) -> None:
    for x in ((0.0, reach), (BAY - reach, BAY)):
        slab(piece, finish, x, half)


def plinths(piece: Take) -> None:
    _at_both_ends(piece, "trim", PILASTER + 0.05, coarse(piece, PLINTH, 2))
    _at_both_ends(piece, "trim", PIER + 0.05, [(WALL + 0.05, -0.01), (WALL + 0.05, 0.36), (WALL + 0.01, 0.4)])


def piers(piece: Take) -> None:
    """They are a metre high, to be stretched."""
    _at_both_ends(piece, "cladding", PILASTER, SHAFT)
    _at_both_ends(piece, "cladding", PIER, [(WALL, 0.0), (WALL, 1.0)])


def _voussoir(piece: Take, start: float, end: float, length: float, proud: float) -> None:
    """A wedge between two shares of the arch. The wall behind it shows in the joints as mortar."""
    inner, gap = RADIUS + piece.worn(piece.off(0.005)), 0.003 * bool(piece.detail)

    def at(share: float, radius: float, aside: float) -> Span:
        angle = pi * share + aside / radius
        return BAY / 2 + radius * cos(angle), radius * sin(angle)

    def outline(inset: float) -> list[Span]:
        near, far, side = inner + inset, RADIUS + length - inset, gap + inset
        if not piece.detail:
            return [at(start, near, 0), at(start, far, 0), at(end, far, 0), at(end, near, 0)]
        soffit = [at(end, near + 0.012, -side), at(end, near, -side - 0.012), at(start, near, side + 0.012)]
        return [at(start, near + 0.012, side), at(start, far, side), at(end, far, -side), *soffit]

    face, chamfer = WALL + proud, 0.012 + piece.dice.random() * 0.01
    rings = [(face, chamfer), (face - chamfer, 0.0)] if piece.detail > 1 else [(face, 0.0)]
    rings += [(-y, inset) for y, inset in reversed(rings)]
    skin(piece["trim"], [[(x, y, z) for x, z in outline(inset)] for y, inset in rings])


def arch(piece: Take) -> None:
    """It springs at a height of 0."""
    count = (7, 13, 13)[piece.detail]
    for stone in range(count):
        is_key = stone == count // 2
        length = 0.55 if is_key else 0.33 + (piece.dice.random() * 0.035 if piece.detail else 0.0)
        _voussoir(piece, stone / count, (stone + 1) / count, length, 0.09 if is_key else 0.035 + piece.off(0.01))
    top = SPANDREL + 0.04  # It reaches into the cornice, so that no light comes through the joints of that.
    soffit = [(0.0, 0.0), *arc((BAY / 2, 0), (RADIUS + 0.03, RADIUS + 0.03), 1, 0, count), (BAY, 0.0)]
    skin(piece["cladding"], [[(x, -WALL, z), (x, WALL, z), (x, WALL, top), (x, -WALL, top)] for x, z in soffit])
    _at_both_ends(piece, "cladding", PILASTER, coarse(piece, HEAD, 2))
    if piece.detail:
        _at_both_ends(piece, "trim", PIER + 0.025, eased(piece, WALL + 0.03, -0.21, -0.1))
    _at_both_ends(piece, "trim", PIER + 0.06, eased(piece, WALL + 0.07, -0.11, 0.004))


def cornice(piece: Take) -> None:
    blocks(piece, "trim", coarse(piece, TOP, 5), BAY, 3)


def _corner(finish: str, half: Profile, piece: Take) -> None:
    slab(piece, finish, (0.0, BAY), coarse(piece, half, 2))


def _end(finish: str, half: Profile, piece: Take) -> None:
    returned(piece, finish, coarse(piece, half, 2))


def cornice_end(piece: Take) -> None:
    returned(piece, "trim", coarse(piece, TOP, 5))


# For each course under the cornice: its bay, what fills a corner, and its end.
COURSES: tuple[tuple[Model, Model, Model], ...] = tuple(
    (bay, partial(_corner, finish, half), partial(_end, finish, half))
    for bay, finish, half in ((plinths, "trim", PLINTH), (piers, "cladding", SHAFT), (arch, "cladding", HEAD))
)
MODELS = (*(model for course in COURSES for model in course), cornice, cornice_end)
