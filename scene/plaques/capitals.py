"""Our Roman capitals, in the proportions of the inscription on Trajan's Column. A capital is 100 high.

O, C, D, G and Q fill a square, and B, E, F, L, P and S half of one. Strokes that fall to the right are thick, and
those that rise are thin. Round and pointed letters overshoot the lines, or they would look small.
"""

from collections.abc import Callable

from ..meshes import Array
from .brush import End, line, mirrored, moved, point, ring, sweep, turned, zigzag

THICK, BOWL, THIN, ARM = 10.6, 11.6, 5.4, 5.6
TOP, BOTTOM = 100 - ARM / 2, ARM / 2

FULL, LEFT = End(0, 10, 10), End(0, 10, 0)
FINE = End(0, 10.5, 10.5)
FALLING_FOOT, RISING_FOOT = End(0, 10, 9.5), End(0, 8.5, 13.5)
FALLING_HEAD, RISING_HEAD = End(0, 9, 11.5), End(0, 13.5, 8.5)
LOWER_BEAK = End(74, 0, 12.5, 20)


def _stem(x: float = 0, foot: End = FULL, head: End = FULL) -> Array:
    return line((x, 0), (x, 100), THICK, foot, head)


def _bar(left: float, right: float, y: float, end: End | None = None, start: End | None = None) -> Array:
    return sweep((left, y, ARM, 0), (right, y, ARM, 0), start=start, end=end)


def _arms(middle: float) -> list[Array]:
    return [_bar(0, 42, TOP, End(86, 10, 1.6, 16)), _bar(0, 39, middle, End(86, 6.5, 5, 13))]


def _foot(right: float) -> list[Array]:
    """The lowest arm of E and L, which leaves the stem in a curve."""
    return [_bar(0, right, BOTTOM, LOWER_BEAK), _fillet()]


def _fillet() -> Array:
    return sweep((2.4, 17, 5, -90), (16, BOTTOM - 0.1, ARM - 0.4, 0))


def _crescent(*tail: tuple[float, float, float, float], end: End | None) -> Array:
    """The back of C and G."""
    head = ((83, 92.5, 6.5, 158), (54, 99.2, 4.8, 180), (17, 83, 9.2, 228), (5.8, 50, BOWL, 271), (21, 13.5, 9.8, 318))
    return sweep(*head, *tail, start=End(86, 11, 2.2, 19), end=end)


def _o() -> list[Array]:
    return ring(50, 50, 50, 51.7, BOWL + 0.3, 4.9)


def _comma() -> list[Array]:
    return [sweep((3, 11, 9.5, -72), (3.5, -1, 6.5, -103), (-5, -16, 1.2, -135), start=End(25))]


def _apostrophe() -> list[Array]:
    return moved(_comma(), 0, 90)


def _stop(y: float = 6.5) -> Array:
    return point(0, y, 9, corners=4)


def _six() -> list[Array]:
    back = ((50, 100.5, 2.6, 190), (18, 78, 8.6, 238), (5.5, 37, BOWL - 0.6, 270), (31, 1, 4.8, 0))
    return [sweep(*back, (54, 30, 10.4, 90), (32, 57.5, 5.2, 180), (9, 48, 3.5, 222))]


def _bracket() -> list[Array]:
    return [sweep((24, 108, 1.6, 222), (4, 47, 8.6, 270), (24, -14, 1.6, 318))]


def _dash(length: float, y: float = 47) -> Array:
    return line((0, y), (length, y), 7, End(70), End(70))


# fmt: off
CAPITALS: dict[str, Callable[[], list[Array]]] = {
    "A": lambda: [
        *zigzag([(4, 0), (43.5, 105), (80, 0)], [THIN, THICK], RISING_FOOT, FALLING_FOOT),
        _bar(20, 63, 42),
    ],
    "B": lambda: [
        _stem(0, LEFT, LEFT), _fillet(),
        sweep((0, TOP, ARM, 0), (16, 97.7, 5.2, 0), (39.5, 77.5, 9.8, -90), (17, 55, 4.4, 185), (0, 54.6, 4.6, 180)),
        sweep((0, 54.6, 4.6, 0), (17, 54.8, 5.2, 0), (47, 27.5, BOWL - 0.4, -90), (21, 2, 5.2, 180),
              (0, BOTTOM, ARM, 180)),
    ],
    "C": lambda: [_crescent((55, 1, 5.2, 0), (83, 7, 6.5, 24), end=End(78, 1.6, 11, 19))],
    "D": lambda: [
        _stem(0, LEFT, LEFT), _fillet(),
        sweep((0, TOP, ARM, 0), (27, 97.8, 5.4, 0), (64, 84, 9.6, -43), (77.5, 49, BOWL + 0.2, -90),
              (64, 14, 8.6, -136), (30, 2, 5.4, 180), (0, BOTTOM, ARM, 180)),
    ],
    "E": lambda: [_stem(0, LEFT, LEFT), *_arms(53.5), *_foot(45)],
    "F": lambda: [_stem(0, FULL, LEFT), *_arms(52)],
    "G": lambda: [
        _crescent((55, 1, 5.2, 0), (83, 6.2, 5, 20), end=End(90)),
        line((80.3, 2.8), (80.3, 45), THICK - 0.6, End(17), End(0, 10.5, 7.5, 15)),
    ],
    "H": lambda: [_stem(0), _stem(68), _bar(0, 68, 53.5)],
    "I": lambda: [_stem()],
    "J": lambda: [
        sweep((0, 100, THICK, -90), (0, 55, THICK - 0.8, -90), (0, 14, 10, -90), (-7, -14, 7, -122),
              (-24, -26, 1.6, -165), start=FULL),
    ],
    "K": lambda: [
        _stem(),
        line((4, 49), (51, 100), THIN, End(90), End(0, 14, 9, 13)),
        sweep((9.6, 54.5, 9.4, -50), (45, 14.5, THICK, -46), (62, 3, 6.2, -22), (79, -0.2, 1, -2), start=End(47)),
    ],
    "L": lambda: [_stem(0, LEFT, FULL), *_foot(46)],
    "M": lambda: zigzag(
        [(3, 0), (16, 105), (56, -3), (97, 105), (107, 0)], [THIN, THICK, THIN, THICK], FINE, End(0, 8, 10)
    ),
    "N": lambda: zigzag([(3, 0), (1, 105), (82, -4), (80, 100)], [THIN + 0.4, THICK, THIN + 0.4], FINE, FINE),
    "O": _o,
    "P": lambda: [
        _stem(0, FULL, LEFT),
        sweep((0, TOP, ARM, 0), (17, 97.7, 5.4, 0), (45, 72, BOWL - 0.6, -90), (25, 46, 4.6, 184), (13, 47, 1.6, 166)),
    ],
    "Q": lambda: [
        *_o(),
        sweep((46, 1.8, 4.5, -12), (66, -5.5, 9, -26), (104, -22, 8.6, -17), (142, -26, 1.2, 7)),
    ],
    "R": lambda: [
        _stem(0, FULL, LEFT),
        sweep((0, TOP, ARM, 0), (17, 97.7, 5.4, 0), (43, 74.5, BOWL - 0.8, -90), (18, 49, 4.6, 184), (0, 49, 4.8, 180)),
        sweep((21.5, 49.5, 9.4, -54), (46, 15.5, THICK, -52), (61, 3.2, 6.6, -26), (76, -0.2, 1, -3), start=End(8)),
    ],
    "S": lambda: [
        sweep((46, 95, 6, 160), (29, 99.2, 4.8, 180), (6.5, 78.5, 8.2, 270), (26.5, 52, THICK + 0.4, 319),
              (47.5, 23.5, 9, 270), (22, 0.9, 5, 180), (1, 6.5, 6.5, 154),
              start=End(86, 11, 1.6, 15), end=End(92, 1.6, 13, 16)),
    ],
    "T": lambda: [
        line((0, 0), (0, 98), THICK, FULL),
        _bar(-39, 39, TOP, End(82, 9.5, 3, 19), End(78, 9.5, 3.6, 19)),
    ],
    "U": lambda: [
        sweep((0, 100, THICK, -90), (0, 66, THICK - 0.7, -90), (0, 40, THICK, -90), (36, 1.6, 6.2, 0),
              (69, 41, 6, 90), (69, 66, 5.6, 90), (69, 100, 6.2, 90), start=FULL, end=FINE),
    ],
    "V": lambda: zigzag([(4, 100), (43, -4.5), (81, 100)], [THICK, THIN], FALLING_HEAD, RISING_HEAD),
    "W": lambda: zigzag(
        [(4, 100), (37, -4.5), (66, 104), (97, -4.5), (128, 100)], [THICK, THIN, THICK, THIN], FALLING_HEAD, RISING_HEAD
    ),
    "X": lambda: [
        line((8, 100), (67, 0), THICK, End(0, 8, 11, 14), End(0, 11, 8, 14)),
        line((4, 0), (65, 100), THIN, End(0, 8, 14, 14), End(0, 14, 8, 14)),
    ],
    "Y": lambda: [
        line((36, 0), (36, 46), THICK, FULL),
        line((5, 100), (36.6, 43), THICK - 0.4, End(0, 8, 11, 14)),
        line((38.6, 43.5), (69, 100), THIN, None, End(0, 14, 8, 14)),
    ],
    "Z": lambda: [
        line((6.4, 0), (63.6, 100), THICK, End(0), End(0)),
        _bar(5, 63, TOP, None, End(80, 10.5, 2.6, 19)),
        _bar(7, 69, BOTTOM, LOWER_BEAK),
    ],
    "Æ": lambda: [
        *CAPITALS["E"](), _bar(-14, 0, TOP), _bar(-34, 0, 53.5),
        line((-62, 0), (-12.4, 100), THIN, RISING_FOOT, End(0)),
    ],
    "Œ": lambda: [
        *CAPITALS["E"](),
        sweep((0, TOP, ARM, 180), (-28, 98.4, 5, 180), (-61, 83, 9.2, 228), (-72, 50, BOWL, 271), (-58, 14, 9.8, 318),
              (-28, 1.6, 5.2, 0), (0, BOTTOM, ARM, 0)),
    ],
    "0": lambda: ring(34, 50, 34, 51.6, BOWL - 0.4, 4.8),
    "1": lambda: [line((0, 0), (0, 100), THICK, End(0, 13, 13), End(17, 15, 0, 17))],
    "2": lambda: [
        sweep((3, 81, 2.4, 68), (27, 99, 5.2, 0), (48, 75, THICK, -92), (30, 36, 7.4, -128), (3.6, 0, 5.4, -126),
              end=End(0)),
        sweep((6, 3.8, 7.6, 0), (55, 3.8, 7.6, 0), start=End(54), end=End(76, 0, 10, 18)),
    ],
    "3": lambda: [
        sweep((4, 86, 2.4, 56), (26, 99.2, 5, 0), (44, 79.5, 9.6, -90), (17, 53.5, 3.4, 195)),
        sweep((16.5, 53.4, 3.6, 14), (27, 54.6, 5.6, -3), (49.5, 29, BOWL - 0.6, -90), (21, 0.9, 5, 180),
              (1, 6.5, 6.5, 154), end=End(92, 1.6, 10, 15)),
    ],
    "4": lambda: [
        *zigzag([(68, 30), (-2, 27), (52, 104), (47, 0)], [6.4, THIN, THICK], End(80, 2, 3, 9), End(0, 9, 9, 14)),
    ],
    "5": lambda: [
        *zigzag([(51, 96.2), (10, 100), (7.4, 57)], [7.6, THIN], End(74, 0, 4, 12), End(0)),
        sweep((5, 59, 6.5, 2), (34, 52, 9.6, -31), (47.5, 27.5, THICK, -92), (20, 0.9, 5, 180), (1, 6, 6.5, 156),
              start=End(86), end=End(92, 1.6, 10, 15)),
    ],
    "6": _six,
    "7": lambda: [
        sweep((1, 96.2, 7.6, 0), (56, 96.2, 7.6, 0), start=End(80, 10, 1.6, 18), end=End(65)),
        sweep((57, 100, 5.4, -114), (34, 47, 7.6, -112), (18, 0, 11.5, -106), start=End(0), end=End(0)),
    ],
    "8": lambda: [
        sweep((29, 99.3, 4.6, 180), (8.5, 79, 8, 270), (29, 53, THICK, 322), (51.5, 24, 9, 270), (28, 0.8, 4.8, 180),
              (5, 24, 7.6, 90), (29, 53, 4.4, 33), (48.5, 79, 7, 90), (29, 99.3, 4.6, 180), (27, 99.2, 4.6, 186)),
    ],
    "9": lambda: turned(_six(), 30, 50),
    "·": lambda: [point(0, 51, 12.5, -82)],
    ".": lambda: [_stop()],
    ",": _comma,
    ":": lambda: [_stop(), _stop(60)],
    ";": lambda: [*moved(_comma(), -3), _stop(60)],
    "…": lambda: [_stop() + (x, 0) for x in (0, 30, 60)],
    "!": lambda: [sweep((0, 101, 12, -90), (0, 25, 3, -90), start=End(14)), _stop()],
    "?": lambda: [
        sweep((-16, 95, 6, 20), (0, 99, 5, 0), (22, 77, 10, -90), (7, 52, 7, -138), (0, 26, 2.6, -84),
              start=End(90, 10, 1.6, 12)),
        _stop(),
    ],
    "'": _apostrophe,
    "’": _apostrophe,
    "‘": lambda: turned(_apostrophe(), 0, 88),
    '"': lambda: [*_apostrophe(), *moved(_apostrophe(), 19)],
    "”": lambda: CAPITALS['"'](),
    "“": lambda: turned(CAPITALS['"'](), 0, 88),
    "-": lambda: [_dash(30)],
    "–": lambda: [_dash(55)],
    "—": lambda: [_dash(100)],
    "+": lambda: [_dash(52, 50), line((26, 24), (26, 76), 7, End(20), End(20))],
    "=": lambda: [_dash(52, 39), _dash(52, 61)],
    "/": lambda: [line((0, -8), (40, 104), 6.4, End(0), End(0))],
    "(": _bracket,
    ")": lambda: mirrored(_bracket()),
    "&": lambda: [
        sweep((97, -0.2, 1, 178), (78, 4, 6.6, 155), (57, 23, THICK, 131), (27, 59, 9.6, 127), (19, 81, 7.6, 90),
              (36, 99.2, 4.6, 0), (51, 83, 7, -90), (29, 56, 4.6, -147), (5.5, 26, 10, -90), (32, 1.3, 5.6, 0),
              (62, 20, 5, 55), (74, 52, 5.6, 78), end=End(0, 9, 9, 13)),
    ],
}
# fmt: on
