"""A street that runs north: its kerbs, markings and furniture, and the railway that crosses it."""

from random import Random

from ..nodes.effects.shared.modelling import corners
from ._facades import PAVEMENT
from ._kit import Kit
from ._shaping import block, circle, rounded, tube, wire

WEST_KERB, EAST_KERB, WEST_FRONT, EAST_FRONT = -4.2, 5.6, -6.4, 8.2
SOUTH, NORTH, CENTRE = -12.0, 130.0, 0.35
PAINT = 0.003  # How thick the markings lie.


def roadway(kit: Kit, dice: Random) -> None:
    kit["road"].face(corners((-60, SOUTH, 60, 300), 0))
    for kerb, front, way in ((WEST_KERB, WEST_FRONT, -1), (EAST_KERB, EAST_FRONT, 1)):
        block(kit["flags"], (kerb + way * 0.18, SOUTH, -0.1), (front + way * 0.3, NORTH, PAVEMENT - 0.005))
        for y in range(0, 70):
            block(kit["kerb"], (kerb, y, -0.1), (kerb + way * 0.18, y + 0.985, PAVEMENT + dice.uniform(0, 0.012)), 0.02)
        kit["white line"].face(corners((kerb - way * 0.5 - 0.05, SOUTH, kerb - way * 0.5 + 0.05, 19.5), PAINT))
        for y in (9.0, 17.0, 29.0):
            kit["trim"].face(corners((kerb - way * 0.22 - 0.2, y, kerb - way * 0.22 + 0.2, y + 0.7), PAINT))
            for bar in range(8):
                block(kit["iron"], (kerb, y + bar * 0.095, 0), (kerb - way * 0.42, y + bar * 0.095 + 0.04, 0.012))
    for x in (CENTRE - 0.95, CENTRE - 0.73):
        for south, north in ((SOUTH, 19.5), (25.5, NORTH)):
            kit["yellow line"].face(corners((x - 0.05, south, x + 0.05, north), PAINT))
    for stripe in range(10):
        x = WEST_KERB + 0.4 + stripe * 0.95
        kit["white line"].face(corners((x, 21, x + 0.5, 24), PAINT))


def manhole(kit: Kit) -> None:
    kit["iron"].turned(0, 0, [(0.4, 0), (0.39, 0.012), (0.345, 0.012), (0.34, 0.002), (0.33, 0.006)], 32)
    for radius, count in ((0.08, 5), (0.18, 12), (0.28, 19)):
        for x, y in circle(0, 0, radius, count)[1:]:
            kit["iron"].turned(x, y, [(0.034, 0.006), (0.028, 0.014)], 6)


def hydrant(kit: Kit) -> None:
    profile = [(0.15, 0), (0.15, 0.04), (0.1, 0.06), (0.1, 0.52), (0.14, 0.54), (0.11, 0.6), (0.07, 0.68), (0.02, 0.75)]
    kit["red"].turned(0, 0, profile)
    kit["red"].beam((-0.18, 0, 0.42), (0.18, 0, 0.42), 0.09, sides=8)


def bin_(kit: Kit) -> None:
    kit["steel"].turned(0, 0, [(0.24, 0), (0.28, 0.75), (0.31, 0.76), (0.31, 0.82), (0.2, 0.95), (0.0, 0.99)])
    for x, y in circle(0, 0, 0.28, 14)[1:]:
        kit["iron"].beam((x * 0.9, y * 0.9, 0), (x, y, 0.76), 0.03)


def meter(kit: Kit) -> None:
    kit["steel"].turned(0, 0, [(0.06, 0), (0.03, 0.1), (0.03, 1.05), (0.08, 1.12), (0.1, 1.3), (0.06, 1.42)], 10)


def walker(kit: Kit) -> None:
    """Someone in a long coat, under an umbrella."""
    for side in (-1, 1):
        tube(
            kit["coat"], [(0.09 * side, 0.22 * side, 0), (0.09 * side, 0.1 * side, 0.45), (0.08 * side, 0, 0.9)], 0.065
        )
    coat = rounded([(0.25, 0.58), (0.2, 1.0), (0.24, 1.38), (0.21, 1.47), (0.05, 1.53), (0.11, 1.66), (0.07, 1.78)], 1)
    kit["coat"].loft([[(x, y * 0.75, z) for x, y in circle(0, 0, r, 10)[1:]] for r, z in coat])
    tube(kit["coat"], [(0.22, 0, 1.4), (0.28, 0.05, 1.12), (0.14, 0.2, 1.3)], 0.055)
    kit["iron"].beam((0.14, 0.2, 1.25), (0.1, 0.1, 2.2), 0.015)
    kit["red"].turned(0.1, 0.1, [(0.56, 1.86), (0.44, 2.0), (0.24, 2.1), (0.0, 2.14)], 8)


def signal(kit: Kit, reach: float) -> None:
    """A mast whose arm runs to -X, and holds a traffic light at green."""
    kit["iron"].turned(0, 0, [(0.16, 0), (0.16, 0.5), (0.09, 0.6), (0.07, 5.6)], 10)
    tube(kit["iron"], rounded([(0, 0, 4.6), (-1.2, 0, 5.5), (-reach - 0.4, 0, 5.7)]), 0.05)
    block(kit["trim"], (-reach - 0.18, -0.15, 4.6), (-reach + 0.18, 0.12, 5.65), 0.03)
    for key, z in (("glass", 5.45), ("glass", 5.13), ("green", 4.81)):
        kit[key].face([(x, -0.16, v) for x, v in circle(-reach, z, 0.115, 12)[1:]])
        kit["trim"].sheet([[(x, y, v) for x, v in circle(-reach, z, 0.13, 12)[:7]] for y in (-0.15, -0.35)])


def wires(kit: Kit, dice: Random) -> None:
    for y in (15, 16, 22, 35, 35.5, 38):
        ends = (WEST_FRONT, y + dice.uniform(-3, 3), dice.uniform(7, 9)), (EAST_FRONT, y, dice.uniform(6.8, 9))
        wire(kit["trim"], *ends, dice.uniform(0.4, 1.1), 0.016)


def railway(kit: Kit) -> None:
    """A girder bridge along X about the origin, with a train on it."""
    iron, low, high = kit["girder"], 5.3, 6.6
    block(iron, (-30, -2, low), (30, 2, high))
    for z in (low, high):
        block(iron, (-30, -2.2, z - 0.06), (30, 2.2, z + 0.06))
    for index in range(-9, 11):
        x = index * 1.2
        block(iron, (x - 0.04, -2.16, low), (x + 0.04, -2, high))
        iron.beam((x, -2.04, (low, high)[index % 2]), (x + 1.2, -2.04, (high, low)[index % 2]), 0.09)
    for x in range(-4, 7, 2):
        block(kit["lightbox"], (x - 0.2, -2.1, low - 0.16), (x + 0.2, -1.9, low - 0.06))
    for x, way in ((WEST_KERB - 0.5, 1), (EAST_KERB + 0.5, -1)):
        for y in (-1.7, 1.7):
            block(iron, (x - 0.2, y - 0.2, 0), (x + 0.2, y + 0.2, low))
            tube(iron, rounded([(x, y, 3.3), (x + way * 0.4, y, 4.9), (x + way * 2.0, y, low)]), 0.11, 4)
    section = rounded([(-1.3, 6.9), (-1.45, 7.6), (-1.4, 9.3), (-0.8, 9.7), (0.8, 9.7), (1.4, 9.3), (1.4, 6.9)], 1, 0.1)
    for west in (-21.0, -9.0, 3.0):
        kit["steel"].loft([[(x, y, z) for y, z in section] for x in (west + 11.5, west)])
        block(kit["red"], (west, -1.46, 7.6), (west + 11.5, -1.3, 7.8))
        for pane in range(7):
            x, sill = west + 0.6 + pane * 1.52, 7.3 if pane in (1, 5) else 8.0
            block(kit["carriage"], (x, -1.47, sill), (x + 1.15, -1.3, 8.9))
            if sill > 7.5 and pane % 3 != 2:  # A passenger.
                kit["coat"].turned(
                    x + 0.2 + pane * 0.11,
                    -1.4,
                    [(0.24, 8.0), (0.22, 8.25), (0.07, 8.33), (0.12, 8.45), (0.07, 8.58)],
                    8,
                )
            block(kit["trim"], (x + 0.55, -1.48, sill), (x + 0.6, -1.3, 8.9))
