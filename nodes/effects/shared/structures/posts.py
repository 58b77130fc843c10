"""A timber post, which is as high as a column of the orders is."""

from ..models import Take
from .orders import HEIGHT
from .shapes import bar, coarse, eased, mirrored, skin, squared

HALF = 0.11


def timber(piece: Take) -> None:
    """It stands on a pad stone, and two braces and a bolster spread its load along X. Its chamfers are stopped."""
    squared(piece, "trim", coarse(piece, [(0.18, -0.01), (0.18, 0.13), (0.165, 0.16), (0.135, 0.22)], 2), 0.015)
    stops = [(0.2, 0.005), (0.7, 0.005), (0.85, 0.032), (3.3, 0.032), (3.45, 0.005), (HEIGHT - 0.12, 0.005)]
    rings = [
        [(x, y, z) for x, y in mirrored([(HALF - c, -HALF), (HALF, c - HALF), (HALF, HALF - c), (HALF - c, HALF)])]
        for z, c in (stops if piece.detail else (stops[0], stops[-1]))
    ]
    skin(piece["wood"], rings)
    ends = [(-0.78, 0.06), (-0.66, 0.14), (0.66, 0.14), (0.78, 0.06)]
    skin(
        piece["wood"],
        [[(x, y, z) for y, z in mirrored(eased(piece, HALF + 0.008, HEIGHT - deep, HEIGHT))] for x, deep in ends],
    )
    for turn in (0, 180):
        with piece.at((0, 0, 0), (0, 0, turn)):
            bar(piece, "wood", [(0.05, 4.3), (0.27, 4.64), (0.58, 4.92)], 0.11, 0.1)
            for x, z in ((0.06, 4.38), (0.53, 4.93)) if piece.detail > 1 else ():
                piece["wood"].beam((x, -0.135, z), (x, 0.135, z), 0.022, sides=6)
