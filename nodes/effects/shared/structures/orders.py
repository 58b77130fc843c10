"""The classical orders, for a column that is `HEIGHT` metres high, with the entablature over a bay of `BAY` metres."""

from functools import partial
from itertools import pairwise
from math import cos, pi, sin, tau
from typing import NamedTuple

from ..modelling import Point
from ..models import Model, Take
from .shapes import arc, bar, blocks, coarse, eased, returned, skin, slab, spiral, squared, torus, turned

HEIGHT, BAY = 5.0, 2.8
FACE = 0.29  # From the middle of an architrave to its face.
FRIEZE, CORNICE = 0.4, 0.8  # Heights above the capital.
TAPER = 0.17  # The share of its radius that a shaft loses.


def _sides(piece: Take) -> int:
    return (8, 16, 28)[piece.detail]


def _shaft(piece: Take, radius: float, low: float, high: float, flutes: int = 0) -> None:
    """Drums that sit a little off each other. The taper grows toward the top, which is the entasis."""
    per_flute = (0, 2, 4)[piece.detail] * bool(flutes)
    sides = flutes * per_flute or _sides(piece)
    hollows = [0.062 * sin(pi * (side % per_flute) / per_flute) ** 0.8 if per_flute else 0.0 for side in range(sides)]

    def ring(z: float, inset: float, shift: tuple[float, float], chipping: float) -> list[Point]:
        girth = radius * (1 - TAPER * ((z - low) / (high - low)) ** 1.8) - inset
        radii = (girth * (1 - hollow) - chipping * piece.dice.random() ** 6 * (not hollow) for hollow in hollows)
        return [
            (r * cos(tau * i / sides) + shift[0], r * sin(tau * i / sides) + shift[1], z) for i, r in enumerate(radii)
        ]

    if not piece.detail:
        skin(piece["trim"], [ring(z, 0, (0, 0), 0) for z in (low, (low + high) / 2, high)])
        return
    beds = [low, *(low + (high - low) * (bed + piece.off(0.22)) / 4 for bed in (1, 2, 3)), high]
    for foot, top in pairwise(beds):
        shift, chip = (piece.off(0.003), piece.off(0.003)), piece.worn(0.018)
        levels = [(foot, 0.009, chip), (foot + 0.006, 0, chip), (foot + 0.09, 0, 0), ((foot + top) / 2, 0, chip * 0.4)]
        levels += [(top - 0.09, 0, 0), (top - 0.006, 0, chip), (top, 0.009, chip)]
        chosen = levels if piece.detail > 1 else [*levels[:2], *levels[-2:]]
        skin(piece["trim"], [ring(z, inset, shift, chipping) for z, inset, chipping in chosen])


def _block(piece: Take, half: float, low: float, high: float) -> None:
    squared(piece, "trim", eased(piece, half, low, high, 0.012), 0.014)


def _round(piece: Take, profile: list[tuple[float, float]]) -> None:
    turned(piece, "trim", coarse(piece, profile), _sides(piece))


def _attic_base(piece: Take, r: float) -> None:
    """Two tori with a hollow between them, on a plinth."""
    _block(piece, r * 1.4, -0.01, 0.11)
    hollow = [(r * 1.24, 0.205), (r * 1.14, 0.22), (r * 1.12, 0.24), (r * 1.16, 0.26)]
    _round(
        piece,
        [
            *torus(piece, r * 1.37, 0.105, 0.2),
            *hollow,
            *torus(piece, r * 1.24, 0.265, 0.33),
            (r * 1.07, 0.335),
            (r * 1.06, 0.355),
            (r * 0.92, 0.42),
        ],
    )


def _necking(piece: Take, r: float, z: float) -> list[tuple[float, float]]:
    return [(r * 0.92, z - 0.05), (r + 0.012, z - 0.005), *torus(piece, r + 0.035, z, z + 0.04)]


def tuscan(piece: Take) -> None:
    r, neck = 0.335, 0.335 * (1 - TAPER)
    _block(piece, r * 1.35, -0.01, 0.16)
    _round(
        piece,
        [*torus(piece, r * 1.32, 0.155, 0.3), (r * 1.1, 0.305), (r * 1.1, 0.335), (r * 1.02, 0.36), (r * 0.95, 0.42)],
    )
    _shaft(piece, r, 0.3, 4.6)
    echinus = arc((neck + 0.025, 4.87), (0.1, 0.11), -0.5, 0, 2 * piece.detail + 1)
    _round(piece, [*_necking(piece, neck, 4.58), (neck, 4.625), (neck, 4.73), (neck + 0.025, 4.735), *echinus])
    _block(piece, neck + 0.135, 4.865, HEIGHT)


def doric(piece: Take) -> None:
    """Greek, so it has no base."""
    r, neck = 0.4, 0.4 * (1 - TAPER)
    _shaft(piece, r, -0.01, 4.64, 20)
    annulets = [
        (neck + out, 4.6 + z) for out, z in ((-0.03, 0), (0.006, 0.005), (0.008, 0.025), (0.02, 0.028), (0.022, 0.05))
    ]
    _round(piece, [*annulets, (neck + 0.09, 4.715), (neck + 0.14, 4.77), (neck + 0.155, 4.8), (neck + 0.14, 4.825)])
    _block(piece, neck + 0.16, 4.82, HEIGHT)


def ionic(piece: Take) -> None:
    r, neck = 0.295, 0.295 * (1 - TAPER)
    _attic_base(piece, r)
    _shaft(piece, r, 0.34, 4.66, 24)
    _round(piece, [*_necking(piece, neck, 4.63), *arc((neck + 0.01, 4.8), (0.09, 0.12), -0.5, 0, 3)])
    slab(piece, "trim", (-0.32, 0.32), [(0.275, 4.78), (0.275, 4.93)])
    bolster = [(0.165, -0.285), (0.165, -0.24), (0.12, -0.12), (0.105, 0), (0.12, 0.12), (0.165, 0.24), (0.165, 0.285)]
    for turn in (0, 180):
        with piece.at((0, 0, 0), (0, 0, turn)):
            with piece.at((0.32, 0, 4.755), (90, 0, 0)):
                turned(piece, "trim", coarse(piece, bolster, 3), (6, 12, 18)[piece.detail])
            for y in (-0.29, 0.29) if piece.detail else ():
                volute = spiral((0.32, 4.755), 0.165, 0.5, -2.4, 16 * piece.detail, 0.13)
                bar(piece, "trim", [(0, 4.92), *volute], 0.026, 0.05, y)
    squared(piece, "trim", coarse(piece, [(0.3, 4.925), (0.335, 4.96), (0.345, 4.965), (0.345, HEIGHT)], 2))


def _leaf(piece: Take, r: float, foot: float, height: float) -> None:
    """An acanthus leaf: lobes about a raised rib, and a tip that curls over."""
    path = [
        (0, 0),
        (0.008, 0.2),
        (0.008, 0.38),
        (0.016, 0.55),
        (0.022, 0.7),
        (0.042, 0.86),
        (0.078, 1),
        (0.112, 0.97),
        (0.125, 0.83),
    ]
    widths = [0.14, 0.175, 0.125, 0.175, 0.115, 0.15, 0.1, 0.085, 0.03]
    step = 1 if piece.detail > 1 else 2
    spine = [(r + out, foot + share * height) for out, share in path][::step]
    bar(piece, "trim", spine, 0.03, widths[::step])
    if piece.detail > 1:
        bar(piece, "trim", [(x + 0.012, z - 0.008) for x, z in spine[:-2]], 0.03, 0.03)


def corinthian(piece: Take) -> None:
    r, neck = 0.275, 0.275 * (1 - TAPER)
    _attic_base(piece, r)
    _shaft(piece, r, 0.34, 4.32, 24)
    bell = [(neck - 0.01, 4.34), (neck, 4.7), (neck + 0.03, 4.83), (neck + 0.09, 4.91)]
    _round(piece, [*_necking(piece, neck, 4.29), *bell])
    for eighth in range(8 * bool(piece.detail)):
        for turn, out, height in ((22.5, 0.022, 0.22), (0, 0.002, 0.41)):
            with piece.at((0, 0, 0), (0, 0, eighth * 45 + turn)):
                _leaf(piece, neck + out, 4.33, height)
        # The volutes under the corners are larger than those between them.
        reach, size = (0.435, 0.07) if eighth % 2 else (0.3, 0.045)
        with piece.at((0, 0, 0), (0, 0, eighth * 45)):
            curl = spiral((reach, 4.9 - size), size, 0.65, -1.5, 8 * piece.detail, 0.25)
            bar(piece, "trim", [(neck - 0.01, 4.6), ((neck + reach) / 2 - size * 0.7, 4.78), *curl], 0.028, 0.075)
    side = [(0.335, -0.385), (0.385, -0.335), (0.335, -0.17), (0.32, 0), (0.335, 0.17)][: 5 if piece.detail else 1]
    outline = [
        (x * cos(a) - y * sin(a), x * sin(a) + y * cos(a)) for a in (tau * q / 4 for q in range(4)) for x, y in side
    ]
    skin(
        piece["trim"],
        [[(x * k, y * k, z) for x, y in outline] for k, z in ((0.94, 4.9), (1.0, 4.955), (1.05, 4.96), (1.05, HEIGHT))],
    )


class Entablature(NamedTuple):
    fasciae: int = 1  # Bands on the architrave.
    triglyphs: bool = False
    dentils: bool = False
    modillions: bool = False

    def profiles(self, piece: Take) -> list[list[tuple[float, float]]]:
        """Of the architrave, the frieze and the cornice. They overlap, so that no light comes through their beds."""
        band = 0.33 / self.fasciae
        bands = [(FACE + 0.016 * i, band * (i + up)) for i in range(self.fasciae) for up in (0, 1)]
        crown = bands[-1][0] + 0.035
        bed = [(0.0, 0), (0.04, 0.035), (0.04, 0.13), (0.11, 0.135), (0.14, 0.18), (0.14, 0.2)]
        corona = [
            (0.3, 0.2),
            (0.3, 0.185),
            (0.33, 0.185),
            (0.33, 0.29),
            (0.35, 0.3),
            (0.365, 0.345),
            (0.41, 0.385),
            (0.42, 0.42),
            (-0.2, 0.47),
        ]
        return [
            coarse(piece, [*bands, (crown, 0.345), (crown, FRIEZE)], 2),
            [(FACE - 0.005, FRIEZE - 0.04), (FACE - 0.005, CORNICE + 0.04)],
            coarse(piece, [(FACE + out, CORNICE + z) for out, z in (*bed, *corona)], 5),
        ]

    def ornament(self, piece: Take, start: float, end: float) -> None:
        """Each piece of it goes right through, and so shows on both faces."""

        def row(pitch: float, offsets: tuple[float, ...], width: float, out: float, low: float, high: float) -> None:
            for middle in (pitch * i + offset for i in range(-4, round(BAY / pitch) + 1) for offset in offsets):
                x = max(middle - width / 2, start), min(middle + width / 2, end)
                if x[1] - x[0] > 0.012:
                    slab(piece, "trim", x, [(FACE + out, low), (FACE + out, high)])

        if self.triglyphs:
            row(BAY / 3, (-0.115, 0, 0.115), 0.08, 0.028, FRIEZE - 0.01, CORNICE - 0.04)
            row(BAY / 3, (0,), 0.33, 0.042, CORNICE - 0.05, CORNICE + 0.01)
            row(
                BAY / 3,
                (-0.125, -0.075, -0.025, 0.025, 0.075, 0.125) if piece.detail > 1 else (),
                0.028,
                0.026,
                0.295,
                0.35,
            )
        if self.dentils:
            row(BAY / 22, (BAY / 44,), 0.08, 0.1, CORNICE + 0.04, CORNICE + 0.14)
        if self.modillions:
            row(BAY / 6, (BAY / 12,), 0.13, 0.29, CORNICE + 0.125, CORNICE + 0.21)


def _bay(entablature: Entablature, piece: Take) -> None:
    """The architrave is one beam from column to column."""
    for count, half in enumerate(entablature.profiles(piece), 1):
        blocks(piece, "trim", half, BAY, count)
    if piece.detail:
        entablature.ornament(piece, 0.0, BAY)


def _end(entablature: Entablature, piece: Take) -> None:
    for half in entablature.profiles(piece):
        returned(piece, "trim", half)
    for turn, start in ((0, 0.0), (90, -FACE)) if piece.detail else ():
        with piece.at((0, 0, 0), (0, 0, turn)):
            entablature.ornament(piece, start, FACE - 0.015)


def step(piece: Take) -> None:
    """A metre to each side and a metre deep."""
    blocks(piece, "trim", eased(piece, 1, -1, 0, 0.02), BAY, 2)


def step_end(piece: Take) -> None:
    returned(piece, "trim", eased(piece, 1, -1, 0, 0.02))


ORDERS = {
    tuscan: Entablature(),
    doric: Entablature(triglyphs=True, modillions=True),
    ionic: Entablature(3, dentils=True),
    corinthian: Entablature(3, dentils=True, modillions=True),
}
# For each order: its column, a bay of its entablature, and the end of that.
MODELS: tuple[Model, ...] = (
    *(model for column, top in ORDERS.items() for model in (column, partial(_bay, top), partial(_end, top))),
    step,
    step_end,
)
