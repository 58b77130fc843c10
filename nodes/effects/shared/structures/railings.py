"""The parts of a balustrade that is a metre high. A rail is modelled `BAY` metres long."""

from ..models import Take
from .shapes import arc, ball, bar, blocks, coarse, eased, mirrored, run, skin, spiral, squared, torus, turned

BAY = 2.0


def stone_post(piece: Take) -> None:
    foot = [(0.205, -0.02), (0.205, 0.17), (0.19, 0.185), (0.185, 0.205), (0.165, 0.225)]
    cap = [(0.165, 0.88), (0.18, 0.895), (0.185, 0.93), (0.22, 0.965), (0.22, 1.035), (0.21, 1.045), (0.1, 1.07)]
    squared(piece, "trim", coarse(piece, [*foot, *cap], 7))
    for turn in (0, 90, 180, 270) if piece.detail else ():
        with piece.at((0, 0, 0), (0, 0, turn)):
            panel = ((0.16, 0.115), (0.166, 0.115), (0.18, 0.09))
            skin(piece["trim"], [[(x, y, z) for y, z in mirrored([(w, 0.4 - w), (w, 0.7 + w)])] for x, w in panel])


def stone_newel(piece: Take) -> None:
    stone_post(piece)
    neck = (
        [(0.115, 1.05), (0.115, 1.095), (0.07, 1.115), (0.05, 1.15), (0.07, 1.17)] if piece.detail else [(0.09, 1.05)]
    )
    turned(piece, "trim", [*neck, *ball(piece, 0.135, 1.3)], piece.sides + 4 * piece.detail)


def stone_rail(piece: Take) -> None:
    plinth = [(0.15, -0.01), (0.15, 0.11), (0.14, 0.12), (0.13, 0.145), (0.11, 0.155)]
    rail = [(0.105, 0.835), (0.11, 0.865), (0.135, 0.89), (0.155, 0.9), (0.155, 0.955), (0.14, 0.975), (0.06, 0.995)]
    for half in (plinth, rail):
        blocks(piece, "trim", coarse(piece, half, 3), BAY, 2)


def stone_baluster(piece: Take) -> None:
    """Its blocks reach into the plinth and the rail, so that they also meet those on a slope."""
    if not piece.detail:
        turned(piece, "trim", [(0.05, 0.09), (0.09, 0.35), (0.04, 0.65), (0.07, 0.9)], 5)
        return
    squared(piece, "trim", [(0.078, 0.07), (0.078, 0.215)], 0.005)
    squared(piece, "trim", [(0.072, 0.78), (0.072, 0.92)], 0.005)
    vase = [(0.04, 0.255), (0.043, 0.275), (0.068, 0.3), (0.085, 0.34), (0.087, 0.385), (0.076, 0.44), (0.055, 0.52)]
    neck = [
        (0.04, 0.6),
        (0.034, 0.675),
        *torus(piece, 0.052, 0.685, 0.71),
        (0.036, 0.72),
        (0.042, 0.75),
        (0.066, 0.785),
    ]
    girth = 1 + piece.off(0.035)
    turned(piece, "trim", [(r * girth, z) for r, z in (*torus(piece, 0.072, 0.21, 0.245), *vase, *neck)])


def _iron_post(piece: Take, girth: float, top: float) -> None:
    foot = [(0.06, -0.02), (0.06, 0.015), (0.042, 0.025), (0.04, 0.17), (0.028, 0.19)]
    head = [(0.028, top - 0.03), (0.042, top - 0.015), (0.042, top), (0.012, top + 0.012)]
    squared(piece, "iron", [(r * girth, z) for r, z in coarse(piece, [*foot, *head])], 0.004)
    if piece.detail:
        turned(piece, "iron", [(0.014 * girth, top), *ball(piece, 0.036 * girth, top + 0.06 * girth)])


def iron_post(piece: Take) -> None:
    _iron_post(piece, 1.0, 1.05)


def iron_newel(piece: Take) -> None:
    _iron_post(piece, 1.45, 1.1)


def iron_rail(piece: Take) -> None:
    handrail = coarse(piece, [(0.02, 0.97), (0.026, 0.98), (0.022, 0.993), (0.01, 1.0)], 2)
    for half in (handrail, [(0.016, 0.845), (0.016, 0.86)], [(0.018, 0.09), (0.018, 0.11)]):
        run(piece, "iron", mirrored(half), (0, BAY))


def iron_baluster(piece: Take) -> None:
    """Every other bar has scrolls, and those between have a knuckle."""
    bar(piece, "iron", [(0, 0.1), (0, 0.852 if piece.detail else 0.98)], 0.015, 0.015)
    if not piece.detail:
        return
    bar(piece, "iron", arc((0, 0.915), (0.053, 0.053), -0.5, 1.48, 6 * piece.detail + 2), 0.009, 0.014)
    if piece.number % 2:
        turned(
            piece,
            "iron",
            [
                (0.008, 0.43),
                (0.016, 0.445),
                (0.012, 0.455),
                (0.024, 0.475),
                (0.012, 0.495),
                (0.016, 0.505),
                (0.008, 0.52),
            ],
            6,
        )
        return
    curl = spiral((0.057, 0.135), 0.048, 1, -1.3, 6 * piece.detail + 2, 0.3)
    for turn in (0, 180):
        with piece.at((0, 0, 0.475), (0, 0, turn)):
            bar(piece, "iron", [*((x, -z) for x, z in reversed(curl)), (0.011, 0), *curl], 0.008, 0.012)
    with piece.at((0, 0, 0.475)):
        squared(piece, "iron", [(0.019, -0.012), (0.019, 0.012)], 0.003)


def timber_post(piece: Take, top: float = 0.975) -> None:
    with piece.at((0, 0, 0), (piece.off(0.7), piece.off(0.7), piece.off(3))):
        squared(piece, "wood", [(0.058, -0.04), (0.056, top + 0.06), (0.02, top + 0.085)])
        for z in (0.2, 0.9) if piece.detail > 1 else ():
            piece["iron"].beam((0, -0.063, z), (0, 0.063, z), 0.018, sides=6)


def timber_newel(piece: Take) -> None:
    squared(piece, "wood", [(0.072, -0.04), (0.072, 1.12)], 0.011)
    squared(piece, "wood", coarse(piece, [(0.088, 1.11), (0.095, 1.118), (0.095, 1.145), (0.012, 1.185)], 3), 0.004)


def timber_rail(piece: Take) -> None:
    """Two rails, with two crosses between them."""
    for half, low, high in ((0.048, 0.95, 1.0), (0.024, 0.865, 0.955), (0.026, 0.15, 0.24)):
        run(piece, "wood", mirrored(eased(piece, half, low, high, 0.006)), (0, BAY), rough=0.005, steps=4)
    bar(piece, "wood", [(BAY / 2, 0.2), (BAY / 2, 0.9)], 0.07, 0.044)
    for start, end in ((0.03, BAY / 2), (BAY - 0.03, BAY / 2)):
        for y, low, high in ((0.006, 0.2, 0.9), (-0.006, 0.9, 0.2)):
            shares = (0, 0.5, 1) if piece.detail else (0, 1)
            bar(piece, "wood", [(start + (end - start) * s, low + (high - low) * s) for s in shares], 0.06, 0.028, y)


def no_baluster(piece: Take) -> None:
    """A timber rail brings its own braces."""


# For each form: a post, a newel for ends and corners, a rail and a baluster.
MODELS = (
    *(stone_post, stone_newel, stone_rail, stone_baluster),
    *(iron_post, iron_newel, iron_rail, iron_baluster),
    *(timber_post, timber_newel, timber_rail, no_baluster),
)
