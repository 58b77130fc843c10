"""Where everything stands in the Roman harbour city, in metres."""

from ..nodes.effects.shared.modelling import Point, Rect

QUAY, TOWN, FORUM, GARDEN, SUMMIT = 1.35, 6.75, 9.9, 13.05, 16.2
CLIFFS: tuple[Rect, ...] = ((-15, -9, 42, 38), (-27, 9, -14.9, 34), (15, -25, 38, -8.9))
# Each with its foot, its top, the stretch of its south wall that takes the plaque, and the plaque's words.
TERRACES = (
    ((-7, 0, 34, 35), TOWN, FORUM, (-5.5, 0.0), "FORVM"),
    ((1, 7.5, 30, 33), FORUM, GARDEN, (2.5, 8.0), "HORTI"),
    ((8, 14, 25, 31), GARDEN, SUMMIT, (8.5, 12.5), "SPQR"),
)
# Footprint, level, storeys, wash and whether the roof is hipped.
HOUSES = (
    ((-13.6, 3.5, -9.4, 9.0), TOWN, 2, "ochre", True),
    ((-13.4, -2.6, -9.8, 2.9), TOWN, 1, "cream", False),
    ((-25.6, 22.5, -20.4, 27.0), TOWN, 2, "cream", False),
    ((-25.8, 27.8, -21.0, 32.6), TOWN, 3, "ochre", True),
    ((-19.0, 26.0, -13.0, 32.0), TOWN, 2, "red", True),
    ((-12.4, 29.0, -8.0, 36.0), TOWN, 3, "cream", False),
    ((16.6, -7.4, 22.4, -2.2), TOWN, 2, "cream", True),
    ((23.0, -6.8, 28.0, -1.6), TOWN, 3, "ochre", False),
    ((29.5, -9.0, 36.0, -3.6), TOWN, 2, "red", True),
    ((24.6, -15.6, 30.6, -11.0), TOWN, 1, "red", False),
    ((31.4, -17.0, 36.6, -10.6), TOWN, 2, "cream", True),
    ((30.4, -23.4, 36.4, -19.0), TOWN, 1, "ochre", False),
    ((36.2, -1.5, 41.0, 5.0), TOWN, 3, "cream", True),
    ((35.6, 6.0, 41.0, 13.0), TOWN, 3, "ochre", False),
    ((-5.8, 22.0, -0.6, 27.4), FORUM, 2, "ochre", True),
    ((-5.6, 28.4, -0.8, 34.0), FORUM, 3, "cream", True),
    ((27.0, 1.4, 33.0, 6.0), FORUM, 1, "cream", True),
    ((25.8, 9.0, 29.4, 15.6), GARDEN, 2, "red", True),
    ((2.2, 25.0, 6.8, 31.8), GARDEN, 2, "cream", False),
)
STACKS = (
    (-43, 24, 1.8, 5.0),
    (-41, 17.5, 0.8, 2.0),
    (24, -37, 1.2, 3.0),
    (4, 62, 2.5, 6.0),
)  # Middle, half width and top.
FORGE: Rect = (17.0, -22.8, 22.4, -18.6)
AQUEDUCT_Y, CHANNEL = 18.0, 15.3
BRAZIERS: tuple[Point, ...] = (
    (13.2, 14.9, SUMMIT),
    (19.8, 14.9, SUMMIT),
    (2.2, 0.9, FORUM),
    (8.2, 0.9, FORUM),
    (-14.0, -8.0, TOWN),
    (8.2, -17.2, QUAY),
)
CYPRESSES = (
    *(((9.2, y, SUMMIT), 0.95) for y in (19.5, 23, 26.5, 30)),
    *(((23.9, y, SUMMIT), 1.1) for y in (16, 20, 24, 28)),
    *(((x, 12.6, GARDEN), 0.8) for x in (21.0, 23.5)),
    ((-8.2, 11.0, TOWN), 1.0), ((-8.3, 13.4, TOWN), 0.8), ((-19.8, 23.0, TOWN), 1.1), ((23.6, -10.0, TOWN), 1.0),
    ((29.0, -23.2, TOWN), 0.85), ((37.0, -7.5, TOWN), 1.2), ((32.3, 9.0, FORUM), 1.25),
    ((32.4, 12.5, FORUM), 1.1), ((14.8, -1.6, TOWN), 0.9),
)  # fmt: skip
PINES = (
    ((-24.0, 11.8, TOWN), 0.9),
    ((27.6, 21.0, GARDEN), 1.15),
    ((39.0, 18.0, TOWN), 1.5),
    ((-16.5, 35.0, TOWN), 1.3),
    ((26.0, -20.5, TOWN), 0.75),
)
LAWNS = (
    ((-26, 10, -17, 15.5), TOWN),
    ((2.0, 20.0, 7.2, 24.2), GARDEN),
    ((19.6, 8.6, 24.8, 13.2), GARDEN),
    ((-6.0, 10.5, 0.2, 15.8), FORUM),
    ((23.6, -24, 29.6, -17.2), TOWN),
)
# Lines of bushes that hang over walls and cliffs: start, run and count.
CREEPERS = (
    ((-15, -9.4, 4.9), (14, 0), 8),
    ((-15.5, -9, 4.9), (0, 17), 9),
    ((-27, 8.5, 4.9), (11, 0), 6),
    ((15, -25.5, 4.9), (23, 0), 13),
    ((14.6, -24, 4.9), (0, 12), 5),
    ((-7.3, 6, FORUM), (0, 9), 5),
    ((19, 7.3, GARDEN), (7, 0), 4),
    ((7.7, 21, SUMMIT), (0, 9), 5),
)
CROWDS = (
    ((-8.5, -7.5, 14, -4.2), TOWN, 20),
    ((-6, 1, 14, 6), FORUM, 16),
    ((-2.5, -17.2, 12, -14.8), QUAY, 11),
    ((16, -17.5, 23.5, -9), TOWN, 9),
    ((7.5, 8.4, 19, 9.6), GARDEN, 5),
)
