"""What grows in a swamp: bald cypresses hung with moss, reeds and lily pads, and the mud and water under them."""

from collections.abc import Sequence
from math import cos, exp, sin, tau
from typing import Any

import numpy as np
from mathutils import Vector, noise
from numpy.random import Generator

from ._lumber import Lumber, Yard
from ._shaping import Row, rounded

type Bank = tuple[float, float, float, float]  # The middle's x and y, and the reach along each.

UP = np.array((0.0, 0.0, 1.0))


def _level(angles: Any) -> Any:
    return np.stack([np.cos(angles), np.sin(angles), np.zeros_like(angles)], axis=-1)


def beard(solid: Lumber, at: Row, length: float, dice: Generator, strands: int, width: float) -> None:
    """Spanish moss: a tangle that is broad where it hangs, and frays to a point."""
    start = dice.random(strands) ** 1.6 * 0.85
    down = np.minimum(start[:, None] + np.linspace(0, 1, 5) * dice.uniform(0.08, 0.26, (strands, 1)), 1.1)[..., None]
    spread = dice.normal(0, 0.055 + length * 0.022, (strands, 1, 3)) * (1.08 - down) * (1, 1, 0.4)
    sway = np.sin(down * length * 3 + dice.uniform(0, tau, 3)) * down * 0.05
    spines = np.array(at) + spread + sway - UP * down * length + dice.normal(0, 0.016, (strands, 5, 3))
    solid.ribbons(
        spines, _level(dice.uniform(0, tau, (strands, 5)) * 0.15 + dice.uniform(0, tau, (strands, 1))) * width
    )


def _sprays(solid: Lumber, along: Any, dice: Generator, count: int, size: float) -> None:
    """Feathery sprigs in flat, drooping fans about the points `along` a twig."""
    fans = count // 12
    roots = along[dice.integers(len(along) // 3, len(along), fans)] + dice.normal(0, 0.16, (fans, 3)) * (1, 1, 0.5)
    runs = _level(dice.uniform(0, tau, fans)) + UP * dice.normal(-0.35, 0.3, (fans, 1))
    stems = (roots[:, None] + runs[:, None] * np.linspace(0, size * 3, 12)[:, None]).reshape(-1, 3)
    toward = (np.repeat(runs, 12, 0) * 0.6 + dice.normal(0, 0.5, stems.shape)) * size
    across = np.cross(toward, dice.normal(0, 1, stems.shape))
    across *= size * 0.13 / np.linalg.norm(across, axis=1, keepdims=True)
    solid.ribbons(np.stack([stems, stems + toward], 1), across[:, None] * np.array([[1.0], [0.25]]))


def bough(kit: Yard, path: Sequence[Row], radius: float, dice: Generator, fineness: float = 1.0) -> None:
    """A crooked limb with twigs, leaves and moss. Near the camera it needs a `fineness` of 2 or 3."""
    line = np.array(rounded(path))
    line[1:] += dice.normal(0, radius * 0.2, line[1:].shape)
    kit["bark"].limb(line.tolist(), radius, 0.015, 12)
    reach = float(np.linalg.norm(line[-1] - line[0]))
    for _ in range(round(reach * 1.5)):
        root = line[dice.integers(len(line) // 3, len(line))]
        steps = _level(np.array(dice.uniform(0, tau))) * 0.2 + dice.normal(0, 0.08, (5, 3)) + UP * 0.06
        twig = np.vstack([root, root + np.cumsum(steps, 0)])
        kit["bark"].limb(twig.tolist(), radius * 0.16, 0.005, 3)
        _sprays(kit["needles"], twig, dice, round(110 * fineness**1.7), 0.2 / fineness)
    for _ in range(round(reach * (1.2 + fineness))):
        i = dice.integers(2, len(line) - 1)
        at, length = line[i] + (line[i + 1] - line[i]) * dice.random(), 0.5 + dice.random() ** 2 * 2.1
        beard(kit["moss"], at, length, dice, round(17 * fineness**2 * (0.4 + length)), 0.015 / fineness**1.6)


def trunk(kit: Yard, girth: float, height: float, lean: float, dice: Generator, sides: int = 56) -> Any:
    """A bole that flares into fluted buttresses, among its knees. Returns its middle at a height."""
    phase, angles = dice.uniform(0, tau, 4), np.linspace(0, tau, sides, endpoint=False)
    flutes = (1 - np.abs(np.sin(angles * 4.5 + np.sin(angles * 2 + phase[0]) * 0.9))) ** 1.1
    flutes *= 1 + 0.35 * np.sin(angles * 3 + phase[1])

    def middle(z: float) -> Any:
        return np.array((lean * z + 0.12 * sin(z * 0.45 + phase[2]), 0.12 * sin(z * 0.4 + phase[3]), z))

    rings = []
    for z in (np.linspace(0, 1, sides // 2) ** 2 * height - 0.25).tolist():
        ridges = np.array([noise.noise(Vector((cos(a) * 9, sin(a) * 9, z * 0.9 + phase[0]))) for a in angles.tolist()])
        # Bark peels in long strips, each at its own depth.
        strips = np.array([noise.cell(Vector((i // 2, z * 1.1 + i // 2 * 0.37, 0))) for i in range(sides)])
        flare = exp(-z / 1.0) * (0.45 + flutes * 1.05) + exp(-z / 3.2) * (0.25 + flutes * 0.25)
        radius = girth * (
            1 - 0.9 * (max(z, 0) / height) ** 1.5 + flare + np.abs(ridges) ** 0.7 * 0.26 + strips * 0.035 - 0.1
        )
        rings.append(middle(z) + _level(angles + z * 0.04) * radius[:, None])
    kit["bark"].piece(rings, coarseness=2.0)
    for angle in dice.uniform(0, tau, 9):
        x, y, _ = _level(np.array(angle)) * (girth * 3 + dice.uniform(0.1, 1.2))
        tall, tilt = dice.uniform(0.2, 0.65), dice.normal(0, 0.12)
        profile = ((0.3, -0.2), (0.17, 0.1), (0.11, 0.45), (0.085, 0.8), (0.065, 0.95), (0.025, 1.0))
        rim = _level(np.arange(14) * tau / 14) * dice.uniform(0.88, 1.12, (14, 1))
        kit["bark"].piece([rim * r * (tall + 0.4) + (x + tilt * h * tall, y, h * tall) for r, h in profile])
    return middle


def bald_cypress(kit: Yard, dice: Generator, girth: float, height: float, lowest: float) -> None:
    middle = trunk(kit, girth, height, dice.normal(0, 0.025), dice, 40)
    for i, z in enumerate(np.linspace(lowest, height - 0.6, 13).tolist()):
        out = _level(np.array(i * 2.4 + dice.normal(0, 0.4))) * dice.uniform(2.6, 4.8) * (1.15 - z / height * 0.6)
        rises = ((0, 0), (0.3, 0.55), (0.65, 0.8), (1, 0.6))
        path = [middle(z) + out * part + UP * rise + dice.normal(0, 0.25, 3) * part for part, rise in rises]
        bough(kit, path, girth * 0.3 * (1.2 - z / height), dice)


def reeds(kit: Yard, at: Row, radius: float, height: float, count: int, dice: Generator, heads: int = 0) -> None:
    """A clump of arching blades, with `heads` cattails."""
    part = np.linspace(0, 1, 8)[:, None]
    angles, tall = dice.uniform(0, tau, (count, 1)), dice.uniform(0.45, 1.0, (count, 1, 1)) * height
    droop, out = dice.random((count, 1, 1)) ** 2, _level(angles)
    roots = np.array(at) + out * dice.random((count, 1, 1)) * radius
    spines = roots + (out * (part * 0.12 + part**3 * droop * 0.6) + UP * (part - part**4 * droop * 0.42)) * tall
    kit["reeds"].ribbons(spines, _level(angles + dice.normal(1.57, 0.6, (count, 1))) * (1.04 - part**2.5) * 0.009)
    for _ in range(heads):
        foot = np.array(at) + dice.normal(0, radius * 0.5, 3) * (1, 1, 0)
        run = (UP + dice.normal(0, 0.08, 3)) * height * dice.uniform(0.85, 1.1)
        kit["reeds"].limb([foot, foot + run], 0.007, 0.004, 4)
        kit["cattails"].limb([foot + run * 0.93 - run / height * i * 0.04 for i in range(5)], 0.013, 0.014, 6)


def lilies(kit: Yard, x: float, y: float, reach: float, count: int, dice: Generator) -> None:
    """A raft of notched pads that never overlap, in a drift of duckweed."""
    pads: list[tuple[float, float, float]] = []
    for u, v in (dice.normal(0, reach * 0.5, (count, 2)) + np.array((x, y))).tolist():
        size = dice.uniform(0.06, 0.18)
        if all((u - a) ** 2 + (v - b) ** 2 > (size + c) ** 2 for a, b, c in pads):
            pads.append((u, v, size))
            angles = np.linspace(0.18, tau - 0.18, 15) + dice.uniform(0, tau)
            curl = np.maximum(np.sin(angles * 2 + u * 9), 0)[:, None] * UP * size * dice.uniform(0, 0.16)
            rim = _level(angles) * size + curl + (u, v, 0.014)
            kit["pads"].sheet([[(u, v, 0.012)] * len(rim), rim.tolist()])
    drifts = dice.normal(0, reach * 0.6, (count // 4, 1, 3))
    specks = (drifts + dice.normal(0, 0.16, (count // 4, 70, 3))).reshape(-1, 1, 3) * (1, 1, 0) + (x, y, 0.009)
    turns, sizes = dice.uniform(0, tau, (len(specks), 1)), dice.uniform(0.005, 0.016, (len(specks), 1, 1))
    kit["pads"].ribbons(specks + _level(turns) * sizes * np.array([[-1], [1]]), _level(turns - 1.57) * sizes)


def mud_height(bank: Bank, x: float, y: float) -> float:
    dome = 1 - ((x - bank[0]) / bank[2]) ** 2 - ((y - bank[1]) / bank[3]) ** 2
    return min(dome * 0.5, dome * 0.2 + 0.1) + noise.fractal(Vector((x * 0.9, y * 0.9, 0)), 1.0, 2.1, 4) * 0.13


def mud(kit: Yard, bank: Bank, dice: Generator) -> None:
    """A low hump with tussocks. Only what stands out of the water is made, so debris lands on nothing else."""
    x, y, wide, deep = bank
    steps = np.linspace(-1.25, 1.25, 44).tolist()
    rows = [
        [(u, v, mud_height(bank, u, v)) for u in (x + s * wide for s in steps)] for v in (y + s * deep for s in steps)
    ]
    for j in range(1, len(steps)):
        for i in range(1, len(steps)):
            quad = [rows[j - 1][i - 1], rows[j - 1][i], rows[j][i], rows[j][i - 1]]
            if max(point[2] for point in quad) > -0.02:
                kit["mud"].face(quad)
    for angle in dice.uniform(0, tau, round(wide * deep * 5)).tolist():
        out = dice.uniform(0.3, 1.05)
        u, v = x + cos(angle) * wide * out, y + sin(angle) * deep * out
        reeds(kit, (u, v, min(mud_height(bank, u, v), 0.2) - 0.03), 0.12, dice.uniform(0.2, 0.55), 26, dice)


def water(kit: Yard) -> None:
    """A fan from the camera to the horizon, with a swell of millimetres that makes the reflections waver."""

    def point(across: float, far: float) -> tuple[float, float, float]:
        x, y = across * (far + 12), far - 3
        return x, y, noise.noise(Vector((x * 0.9, y * 2.6, 0))) * 0.007

    rows = np.concatenate([np.geomspace(1, 5, 6)[:-1], np.geomspace(5, 40, 230), np.geomspace(44, 200, 8)])
    kit["water"].sheet(
        [[point(across, far) for across in np.linspace(-0.8, 0.8, 70).tolist()] for far in rows.tolist()]
    )
