"""Wells, troughs and bollards."""

from itertools import pairwise

from .model import IRON, STONE, Finish, Model, arc

WATER = Finish("#101a17", 0.03, wear=0.0)
MORTAR = Finish("#4d473d", 0.95, wear=0.9)


def well(m: Model) -> None:
    """A ring of masonry under a coping."""
    m.turned(MORTAR if m.detail else STONE, [(0.745, 0), (0.745, 0.7), (0.585, 0.7), (0.585, 0.3)])
    m.turned(WATER, [(0.6, 0.42), (0, 0.42)])
    courses = [(0, 0.25, 0.77, 11), (0.255, 0.47, 0.765, 13), (0.475, 0.68, 0.765, 12), (0.685, 0.8, 0.82, 8)]
    for low, high, radius, count in courses[0 if m.detail else -1 :]:
        start = m.off(180)
        joints = [start + (place + m.off(0.22) * (0 < place < count)) * 360 / count for place in range(count + 1)]
        for near, far in pairwise(joints):
            outline = [*arc(radius + m.off(0.008), near + 0.5, far - 0.5, 3), *arc(0.56, far - 0.5, near + 0.5, 2)]
            m.slab(STONE, outline, low, high - abs(m.off(0.005)), 0.014)


def trough(m: Model) -> None:
    for way in (-1, 1):
        m.board(STONE, (way * 0.55, 0, 0.05), (0.22, 0.58, 0.1), 0.015)
        m.board(STONE, (0, way * 0.255, 0.325), (1.8, 0.09, 0.45), 0.018)
        m.board(STONE, (way * 0.84, 0, 0.32), (0.1, 0.45, 0.44), 0.018)
    m.board(WATER, (0, 0, 0.28), (1.66, 0.46, 0.34), 0)


def bollard(m: Model) -> None:
    """Of stone, or of cast iron."""
    if m.take == 1:
        shaft = [(0.13, 0), (0.13, 0.1), (0.105, 0.13), (0.085, 0.56), (0.11, 0.58), (0.11, 0.61), (0.06, 0.64)]
        m.turned(IRON, [*shaft, *((x, z + 0.71) for x, z in arc(0.09, -50, 90, 6))])
    else:
        shaft = [(0.15, 0), (0.15, 0.12), (0.13, 0.14), (0.115, 0.6), (0.13, 0.61), (0.13, 0.65), (0.115, 0.66)]
        m.turned(STONE, [*shaft, *((x, z + 0.685) for x, z in arc(0.115, 0, 90, 4))], m.pick(0, 0, 8))
