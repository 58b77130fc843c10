"""What a modern street has, of steel, plastic and card."""

from itertools import product

import numpy as np

from ..houses.pieces import props
from .model import DARK, IRON, Finish, Model, arc, shares
from .timberwork import disc, legs, pallet, planks

ZINC, PLASTIC = Finish("#9a9ea0", 0.42, 0.9, 0.7), Finish("#1d1f21", 0.45, wear=0.3)
LABEL, TAPE = Finish("#cfcbbf", 0.7), Finish("#8a6a3e", 0.3, wear=0.2)


def lantern(m: Model) -> None:
    """Four panes that widen upward, in an iron frame under a cap. It is 0.36 m wide and 0.5 m high."""
    with m.at(degrees=(0, 0, 45)):
        m.turned(IRON, [(0.0, 0.0), (0.05, 0.0), (0.07, 0.035), (0.145, 0.05), (0.145, 0.075), (0.0, 0.075)], 4)
        m.turned(Finish(role="lamp"), [(0.125, 0.075), (0.205, 0.34)], 4)
        m.turned(IRON, [(0.0, 0.335), (0.255, 0.335), (0.255, 0.355), (0.08, 0.44), (0.05, 0.47), (0.0, 0.5)], 4)
    for x, y in product((-1, 1), repeat=2):
        m.tube(IRON, [(x * 0.092, y * 0.092, 0.07), (x * 0.15, y * 0.15, 0.34)], 0.013, 4)
    for x, y in ((-1, 0), (1, 0), (0, -1), (0, 1)) if m.detail else ():
        m.tube(IRON, [(x * 0.09, y * 0.09, 0.07), (x * 0.147, y * 0.147, 0.34)], 0.005, 4)


def carton(m: Model, size: tuple[float, float, float] = (0.5, 0.4, 0.35)) -> None:
    length, width, height = size
    card = Finish(m.dice.choice(("#a5835a", "#94734c", "#b0926a")), 0.85, wear=0.3)
    m.board(card, (0, 0, height / 2), size, 0.006)
    if m.detail:
        m.board(TAPE, (0, 0, height - 0.04), (length + 0.002, 0.05, 0.081), 0)
        m.board(LABEL, (m.off(length / 4), 0, height * 0.6), (0.1, width + 0.002, 0.07), 0)
        m.board(Finish("#3d3128"), (m.off(length / 5), 0, height * 0.25), (0.13, width + 0.002, 0.018), 0)


def laden_pallet(m: Model) -> None:
    pallet(m)
    across, layers = m.pick((2, 2), (3, 3), (2, 3))
    for x, y, layer in product(shares(0.98, 2), shares(0.98, across), range(layers)):
        with m.at((x + m.off(0.008), y + m.off(0.008), 0.13 + layer * 0.84 / layers), (0, 0, m.off(2.5))):
            carton(m, (0.465, 0.98 / across - 0.025, 0.84 / layers))


def dumpster(m: Model) -> None:
    paint = Finish(m.pick("#2f5a42", "#2c4a6b", "#6b3a2c"), 0.45, wear=0.9)
    plan = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)], float)
    levels = [(0.84, 0.46, 0.17), (0.9, 0.54, 1.0), (0.935, 0.585, 1.0), (0.935, 0.585, 1.07)]
    m.sheet(paint, np.array([plan * (x, y, 0) + (0, 0, z) for x, y, z in levels]), closed=True, capped=True)
    for way in (-1, 1):
        m.board(paint, (way * 0.93, 0, 0.72), (0.13, 0.8, 0.15), 0.01)
        m.board(DARK, (way * 0.94, 0, 0.72), (0.08, 0.803, 0.11), 0)
        m.board(paint, (0, way * 0.465, 0.21), (1.72, 0.05, 0.08))
        for x in shares(2.0, 4):
            m.bar(paint, (x, way * 0.465, 0.2), (x, way * 0.545, 1.0), 0.07, 0.06)
        m.bar(LABEL, (0.02, way * 0.507, 0.62), (0.02, way * 0.526, 0.82), 0.28, 0.008)
        m.bar(Finish("#a8832a"), (-0.5, way * 0.521, 0.76), (-0.5, way * 0.532, 0.88), 0.16, 0.008)
        with m.at((way * 0.46, 0.56, 1.14), (m.pick(2.5, 1.0, 2.5) if way > 0 else 2.8, 0, 0)):
            m.board(PLASTIC, (0, -0.57, 0), (0.9, 1.16, 0.05), 0.015)
            for x in shares(0.85, 5) if m.detail else ():
                m.board(PLASTIC, (x, -0.57, 0.03), (0.07, 1.0, 0.03), 0.011)
        for y in (-0.36, 0.36):
            m.board(ZINC, (way * 0.7, y, 0.13), (0.09, 0.07, 0.1), 0)
            m.tube(PLASTIC, [(way * 0.72, y - 0.025, 0.07), (way * 0.72, y + 0.025, 0.07)], 0.07, 12)
    m.board(DARK, (0, 0.02, 1.085), (1.78, 1.08, 0.05), 0)


def dustbin(m: Model) -> None:
    # That of the houses stands against a wall, and is sunk into the ground.
    with m.at((0, 0.42, 0.09), scale=(1, 1, 0.9)):
        m.borrow(props.dustbin, iron=ZINC)
    for rib in range(14) if m.detail else ():
        with m.at(degrees=(0, 0, rib * 360 / 14)):
            m.bar(ZINC, (0.222, 0, 0.08), (0.258, 0, 0.66), 0.016, 0.03)


def drum(m: Model) -> None:
    """Or a bin."""
    if m.take == 2:
        return dustbin(m)
    paint = Finish(m.pick("#2b4f7d", "#8a3324"), 0.4, wear=0.95)
    ribs = [(0.285 + out, z + up) for z in (0.3, 0.59) for out, up in ((0, -0.025), (0.011, 0), (0, 0.025))]
    rims = [(0.285, 0.86), (0.295, 0.862), (0.295, 0.88), (0.278, 0.88), (0.276, 0.858), (0, 0.858)]
    m.turned(paint, [(0.295, 0), (0.295, 0.018), (0.285, 0.02), *ribs, *rims])
    m.tube(ZINC, [(0.19, 0, 0.85), (0.19, 0, 0.872)], 0.032, 8)
    m.sheet(LABEL, np.array([[(x, y, z) for x, y in arc(0.287, 0, 45, 3)] for z in (0.37, 0.52)]))


def hydrant(m: Model) -> None:
    paint = Finish(m.pick("#9c241b", "#b58f22", "#8f2a20"), 0.4, wear=0.75)
    trunk = [(0.135, 0), (0.135, 0.035), (0.09, 0.04), (0.085, 0.12), (0.085, 0.57), (0.125, 0.58), (0.125, 0.61)]
    m.turned(paint, [*trunk, *((x, z * 1.3 + 0.615) for x, z in arc(0.095, 0, 90, 4))])
    m.tube(paint, [(0, 0, 0.72), (0, 0, 0.78)], 0.022, 5)
    for turn, radius in ((0, 0.045), (90, 0.06), (180, 0.045)):
        with m.at((0, 0, 0.49 - (radius - 0.045) * 4), (90, 0, turn)):
            cap = [(radius + 0.01, 0.105), (radius + 0.01, 0.13), (0.018, 0.137), (0.018, 0.16), (0, 0.16)]
            m.turned(paint, [(radius, 0.05), (radius, 0.105), *cap], 12)
    for x, y in arc(0.11, 0, 300, 5) if m.detail else ():
        m.tube(IRON, [(x, y, 0.03), (x, y, 0.052)], 0.012)


def post(m: Model) -> None:
    """It holds a table top up, and passes for a bollard without one."""
    foot, head = [(0.08, 0), (0.08, 0.02), (0.055, 0.04)], [(0.055, 0.71), (0.07, 0.72), (0.07, 0.75), (0, 0.75)]
    m.turned(IRON, [*foot, *head])


def _on_steel_legs(m: Model, width: float, height: float, count: int, gap: float) -> None:
    planks(m, 1.8, width, height, 0.035, count, gap)
    for x in (-0.74, 0.74):
        m.board(IRON, (x, 0, height - 0.055), (0.04, width - 0.04, 0.04))
        for way in (-1, 1):
            m.board(IRON, (x, way * (width / 2 - 0.05), height / 2 - 0.03), (0.038, 0.038, height - 0.06))
    m.board(IRON, (0, 0, height - 0.055), (1.48, 0.03, 0.038))


def steel_bench(m: Model) -> None:
    _on_steel_legs(m, 0.42, 0.45, m.pick(5, 4, 6), 0.012)


def steel_table(m: Model) -> None:
    _on_steel_legs(m, 0.9, 0.75, m.pick(6, 5, 7), 0.0)


def steel_stool(m: Model) -> None:
    disc(m, 0.175, 0.42, 0.45, 2)
    legs(m, IRON, 4, 0.012)


def wheelie_bin(m: Model) -> None:
    plastic = Finish(m.pick("#2c4a35", "#33373b", "#24456e"), 0.42, wear=0.55)
    corner = np.array(arc(0.06, 0, 90, 2)) + np.array((0.17, 0.17))
    plan = np.concatenate([corner, corner[::-1] * (-1, 1), -corner, corner[::-1] * (1, -1)]) @ np.eye(2, 3)
    levels = [(0.78, 0), (1.0, 0.88), (1.08, 0.89), (1.08, 0.94), (1.02, 0.942), (1.1, 0.95), (1.1, 0.975), (0.9, 1.01)]
    m.sheet(plastic, np.array([plan * size + (0, 0, z) for size, z in levels]), closed=True, capped=True)
    m.tube(plastic, [(-0.18, 0.265, 0.96), (0.18, 0.265, 0.96)], 0.015)
    m.bar(LABEL, (0, -0.213, 0.6), (0, -0.221, 0.73), 0.14, 0.004)
    for way in (-1, 1):
        m.tube(PLASTIC, [(way * 0.19, 0.15, 0.09), (way * 0.23, 0.15, 0.09)], 0.09, 12)


def cone(m: Model) -> None:
    orange = Finish("#c9491a", 0.45, wear=0.6)
    m.board(PLASTIC, (0, 0, 0.015), (0.34, 0.34, 0.03), 0.01)
    for finish, low, high in ((orange, 0.03, 0.28), (LABEL, 0.28, 0.42), (orange, 0.42, 0.62)):
        m.turned(finish, [(0.13 - z * 0.17, z) for z in (low, high)])
    m.turned(DARK, [(0.025, 0.618), (0, 0.618)])
