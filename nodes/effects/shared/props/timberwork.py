"""Crates, barrels and furniture of boards. What is long runs along X."""

from itertools import pairwise, product
from math import sqrt, tau

import numpy as np

from ..houses.pieces import props
from .model import DARK, IRON, WOOD, Finish, Model, shares

BELLY = ((0.0, 0.255), (0.12, 0.287), (0.28, 0.313), (0.45, 0.322), (0.62, 0.313), (0.78, 0.287), (0.9, 0.255))


def planks(m: Model, length: float, width: float, top: float, thickness: float, count: int, gap: float = 0.0) -> None:
    count = count if m.detail else 1
    for y in shares(width, count):
        size = (length - abs(m.off(0.012)), width / count - gap, thickness)
        m.board(WOOD, (0, y, top - thickness / 2 - abs(m.off(0.001))), size, 0.005)


def disc(m: Model, radius: float, low: float, high: float, count: int) -> None:
    """Planks that are sawn to a circle."""
    count = count if m.detail else 1
    for near, far in pairwise(np.linspace(-1, 1, count + 1).clip(-0.995, 0.995)):
        turns = np.linspace(np.arcsin(near), np.arcsin(far), 7 if abs(near) > 0.9 or far > 0.9 else 4)
        end = np.stack([np.cos(turns), np.sin(turns)], axis=1) * radius
        m.slab(WOOD, np.concatenate([end, end[::-1] * (-1, 1)]), low, high - abs(m.off(0.001)))


def crate(m: Model) -> None:
    """It is 0.8 m each way."""
    count, gap = m.pick((5, 0.005), (4, 0.022), (6, 0.004))
    m.board(DARK if m.detail else WOOD, (0, 0, 0.395), (0.71, 0.71, 0.75), 0)
    for side in range(4):
        with m.at(degrees=(0, 0, side * 90)):
            for z in shares(0.77, count) if m.detail else ():
                m.board(WOOD, (0, -0.366 + m.off(0.002), z + 0.39), (0.75, 0.018, 0.77 / count - gap), 0)
            for x in (-0.345, 0.355):
                m.board(WOOD, (x, -0.388, 0.4), (0.088, 0.024, 0.8))
            for z in m.pick((0.047, 0.753), (), (0.047, 0.4, 0.753)):
                m.board(WOOD, (0.005, -0.387, z), (0.61, 0.022, 0.09))
            if m.take == 0 or (m.take == 1 and side % 2):
                m.bar(WOOD, (-0.3, -0.384, 0.09), (0.31, -0.384, 0.71), 0.085, 0.018)
            for x, z in product((-0.345, 0.355), (0.05, 0.75)) if m.detail > 1 else ():
                m.board(IRON, (x + m.off(0.01), -0.4, z + m.off(0.01)), (0.013, 0.004, 0.013), 0)
    planks(m, 0.76, 0.75, 0.798, 0.02, count, 0.006)


def slatted_box(m: Model) -> None:
    """It is 0.5 by 0.38 by 0.3 m."""
    m.board(DARK, (0, 0, 0.14), (0.45, 0.33, 0.26), 0)
    for way in (-1, 1):
        for z in shares(0.29, 3):
            m.board(WOOD, (0, way * 0.183, z + 0.14), (0.5, 0.013, 0.082), 0)
            m.board(WOOD, (way * 0.235, 0, z + 0.14), (0.016, 0.353, 0.09), 0)
        for y in (-0.15, 0.15):
            m.board(WOOD, (way * 0.247, y, 0.142), (0.014, 0.045, 0.284), 0)
    planks(m, 0.5, 0.38, 0.3, 0.015, 4, 0.012)


def hoop(m: Model, radii: tuple[float, float], low: float, high: float) -> None:
    lower, upper = radii
    m.turned(IRON, [(lower - 0.01, low), (lower + 0.005, low), (upper + 0.005, high), (upper - 0.01, high)])


def staves(m: Model, profile: list[tuple[float, float]], count: int) -> None:
    """Each has its own grain, and a groove to the next."""
    radii, heights = np.array(profile).T[..., None]
    ends = (np.arange(count + 1) + np.r_[0, [m.off(0.22) for _ in range(count - 1)], 0]) * tau / count
    for start, end in pairwise(ends):
        turns = np.array((start, start + 0.012, (start + end) / 2, end - 0.012, end))
        out = radii * (np.array((0.975, 1, 1, 1, 0.975)) + m.off(0.003))
        m.sheet(WOOD, np.stack([out * np.cos(turns), out * np.sin(turns), heights + turns * 0], axis=-1))


def barrel(m: Model) -> None:
    """It is 0.9 m tall."""
    if not m.detail:
        # That of the houses stands against a wall, and is sunk into the ground.
        with m.at((0, 0.44, 0.092), scale=(1, 1, 0.92)):
            m.borrow(props.barrel, wood=WOOD, iron=IRON)
        return
    staves(m, [*((radius, z) for z, radius in BELLY), (0.232, 0.9), (0.236, 0.85)], m.pick(18, 16, 20))
    disc(m, 0.245, 0.84, 0.868, 4)
    heights, radii = np.array(BELLY).T
    for low in m.pick((0.01, 0.13, 0.28), (0.015, 0.23), (0.01, 0.075, 0.26)):
        for z in (low, 0.858 - low):
            lower, upper = np.interp((z, z + 0.042), heights, radii)
            hoop(m, (lower, upper), z, z + 0.042)


def bench(m: Model) -> None:
    planks(m, 1.8, 0.38, 0.46, 0.05, m.pick(2, 1, 3), 0.004)
    for x in (-0.68, 0.68):
        m.board(WOOD, (x, 0, 0.385), (0.07, 0.35, 0.05))
        with m.at((x, 0, 0), (0, 0, 90)):
            for way in (-1, 1):
                m.bar(WOOD, (way * 0.15, 0, 0.004), (way * 0.1, 0, 0.39), 0.06, 0.06)
            m.board(WOOD, (0, 0, 0.17), (0.27, 0.035, 0.05))
    m.board(WOOD, (0, 0, 0.17), (1.48, 0.03, 0.06))


def table(m: Model) -> None:
    planks(m, 1.8, 0.9, 0.76, 0.045, m.pick(5, 4, 6))
    for way in (-1, 1):
        m.board(WOOD, (0, way * 0.345, 0.665), (1.5, 0.025, 0.1))
        m.board(WOOD, (way * 0.76, 0, 0.665), (0.025, 0.66, 0.1))
        m.board(WOOD, (way * 0.76, 0, 0.17), (0.04, 0.66, 0.06))
        for y in (-0.34, 0.34):
            m.board(WOOD, (way * 0.76, y, 0.358), (0.085, 0.085, 0.716), 0.008)
    m.board(WOOD, (0, 0, 0.17), (1.52, 0.06, 0.04))


def counter(m: Model) -> None:
    """One bay, panelled all round. Its top runs on into the next."""
    for y in shares(0.7, 3):
        m.board(WOOD, (0, y, 1.07), (1.8, 0.7 / 3, 0.06), 0.006)
    m.board(DARK if m.detail else WOOD, (0, 0, 0.52), (1.7, 0.48, 1.04), 0)
    for turn, length, out in ((0, 1.8, 0.25), (90, 0.54, 0.86), (180, 1.8, 0.25), (270, 0.54, 0.86)):
        with m.at(degrees=(0, 0, turn)):
            count = round(length / 0.16)
            for x in shares(length - 0.06, count) if m.detail else ():
                m.board(WOOD, (x, -out + m.off(0.002), 0.52), ((length - 0.06) / count - 0.005, 0.02, 1.04), 0)
            for z, height in ((0.08, 0.16), (0.98, 0.12)):
                m.board(WOOD, (0, -out - 0.02, z), (length - 0.01, 0.03, height))
            for x in (0.05 - length / 2, length / 2 - 0.05, 0)[: 2 + (length > 1)]:
                m.board(WOOD, (x, -out - 0.018, 0.54), (0.09, 0.024, 0.76))


def cupboard(m: Model) -> None:
    """It is 1.1 by 0.55 by 1.9 m, and has doors on both sides, since either may face the room."""
    m.board(WOOD, (0, 0, 0.95), (1.0, 0.45, 1.8), 0)
    for z, height, out in ((0.06, 0.12, 0.08), (0.8, 0.04, 0.07), (1.82, 0.06, 0.06), (1.875, 0.05, 0.1)):
        m.board(WOOD, (0, 0, z), (1.0 + out, 0.45 + out, height), 0.008)
    for way, x, (low, high) in product((-1, 1), (-0.24, 0.24), ((0.14, 0.76), (0.84, 1.77))) if m.detail else ():
        y, middle = way * 0.235, (low + high) / 2
        for side in (-1, 1):
            m.board(WOOD, (x + side * 0.2, y, middle), (0.07, 0.025, high - low))
            m.board(WOOD, (x, y, middle + side * (high - low - 0.08) / 2), (0.33, 0.024, 0.08))
            m.board(IRON, (x * 1.75, y + way * 0.014, middle + side * (high - low) * 0.33), (0.12, 0.005, 0.025), 0)
        m.board(WOOD, (x, y - way * 0.004, middle), (0.26, 0.02, high - low - 0.23), 0.013)
        m.tube(IRON, [(x * 0.17, y, middle), (x * 0.17, y + way * 0.04, middle)], 0.014)


def top(m: Model) -> None:
    planks(m, 1.8, 0.9, 0.06, 0.06, m.pick(5, 4, 6))


def round_top(m: Model) -> None:
    disc(m, 0.6, 0.0, 0.06, m.pick(6, 7, 5))
    if m.take != 1:
        hoop(m, (0.604, 0.604), 0.014, 0.044)


def leg(m: Model) -> None:
    foot = [(0.08, 0), (0.08, 0.05), (0.062, 0.065), (0.045, 0.1), (0.062, 0.125), (0.04, 0.15)]
    vase = m.pick(
        [(0.06, 0.2), (0.076, 0.27), (0.07, 0.34), (0.046, 0.46), (0.036, 0.56)],
        [(0.04, 0.2), (0.048, 0.33), (0.068, 0.45), (0.074, 0.51), (0.04, 0.57)],
    )
    m.turned(WOOD, [*foot, *vase, (0.06, 0.59), (0.04, 0.62), (0.06, 0.67), (0.08, 0.69), (0.08, 0.75), (0, 0.75)])


def legs(m: Model, finish: Finish, count: int, radius: float) -> None:
    """Those of a stool: they are splayed, and joined by rungs."""
    for place in range(count):
        with m.at(degrees=(0, 0, place * 360 / count)):
            m.tube(finish, [(0.165, 0, 0), (0.162, 0, 0.02), (0.1, 0, 0.42)], radius, 8)
            x, y, z = np.cos(tau / count) * 0.138, np.sin(tau / count) * 0.138, 0.16 + 0.02 * (place % 2)
            m.tube(finish, [(0.138, 0, z), (x, y, z)], radius * 0.6)


def stool(m: Model) -> None:
    disc(m, 0.18, 0.41, 0.46, m.pick(2, 3, 2))
    legs(m, WOOD, m.pick(3, 4, 4), 0.021)


def pallet(m: Model) -> None:
    """It is a metre square, and 0.13 m high."""
    for place in (-0.45, 0, 0.45):
        m.board(WOOD, (0, place, 0.01), (1, 0.1, 0.02), 0)
        m.board(WOOD, (place, 0, 0.065), (0.06, 1, 0.09), 0)
    planks(m, 1, 1.04, 0.13, 0.02, 6, 0.05)


def log(m: Model, length: float, radius: float) -> None:
    """A split billet that lies along Y, with pale ends."""
    corners = m.dice.choice((5, 6, 7))
    with m.at(degrees=(90, m.off(180), m.off(4))):
        turns = (np.arange(corners) + [m.off(0.3) for _ in range(corners)]) * tau / corners
        ring = np.stack([np.cos(turns), np.sin(turns), turns * 0], axis=1) * radius * sqrt(1.15)
        end = Finish(m.dice.choice(("#b08f62", "#94744c", "#c2a578")), 0.85, wear=0.55)
        sides = [m.dice.choice((Finish("#43352a", 0.95, wear=1.0), WOOD)) for _ in range(corners)]
        m.sheet([*sides, end, end], ring + np.array([[(0, 0, -length / 2)], [(0, 0, length / 2)]]), True, True)
