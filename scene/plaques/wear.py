"""What time does to a slab: chips out of its edges, and pits and scratches in its face."""

import numpy as np

from ..meshes import Array
from .planar import links, runs
from .relief import Relief

type Random = np.random.Generator

_CHIP = np.array([-1.0, -0.45, 0.35, 1.0])  # Where a chip's points lie along its edge.
_PIT = np.linspace(0, 2 * np.pi, 6, endpoint=False)


def chipped(points: Array, following: Array, count: int, size: float, random: Random) -> tuple[Array, Array, Array]:
    """Adds points to loops for about `count` chips, most of them far smaller than `size`.

    Returns, for each point, the edge that it is on, how far along that edge, and how much is broken away there.
    """
    lengths = np.linalg.norm(points[following] - points, axis=1)
    struck = np.flatnonzero(np.bincount(np.searchsorted(np.cumsum(lengths), random.random(count) * lengths.sum())))
    counts = np.ones(len(points), int)
    counts[struck] += len(_CHIP)
    edge, place = runs(counts)
    sizes = size * (0.3 + 0.7 * random.random((len(struck), 1)) ** 2)
    half = np.minimum(sizes * 1.3 / lengths[struck, None], 0.42)
    share, loss = np.zeros(len(edge)), np.zeros(len(edge))
    share[place > 0] = (0.5 + random.uniform(-1, 1, half.shape) * (0.45 - half) + half * _CHIP).ravel()
    bite = np.minimum(sizes, half * lengths[struck, None]) * random.uniform(0.45, 1.0, (len(struck), len(_CHIP)))
    loss[place > 0] = (bite * (np.abs(_CHIP) < 1)).ravel()
    return edge, share, loss


def along(values: Array, following: Array, edge: Array, share: Array) -> Array:
    """Values of a loop's points, at places along its edges."""
    return values[edge] + (values[following[edge]] - values[edge]) * share.reshape(-1, *[1] * (values.ndim - 1))


def drifted(points: Array, wear: float, random: Random) -> Array:
    """No hand cuts a letter twice alike. The drift is smooth, so that neighbours keep their distance."""
    waves = np.sin(points @ random.normal(0, 2.2, (2, 6)) + random.uniform(0, 7, 6))
    return points + waves.reshape(-1, 2, 3).sum(axis=2) * 0.007 * wear


def pits(half: Array, letters: Relief, count: int, random: Random) -> Relief:
    """Small hollows in a field of this half size, in drifts, and clear of the letters and of one another."""
    cell = 0.16
    drifts = random.uniform(-half, half, (count // 5 + 1, 2))
    cells = np.rint((drifts[random.integers(len(drifts), size=count)] + random.normal(0, 0.45, (count, 2))) / cell)
    start, end = letters.points[letters.creases, :2].transpose(1, 0, 2)
    edge, place = runs((np.linalg.norm(end - start, axis=1) / 0.04).astype(int) + 1)
    marks = start[edge] + (end - start)[edge] * (place / np.bincount(edge)[edge])[:, None]
    free = set((cells @ (1, 1j)).tolist()) - set((np.rint(marks / cell) @ (1, 1j)).tolist())
    centres = np.sort(np.array(list(free), complex)) * cell
    centres = centres[(np.abs(centres.real) < half[0] - cell) & (np.abs(centres.imag) < half[1] - cell)]
    count, corners = len(centres), len(_PIT)
    radius = 0.011 + 0.028 * random.random(count) ** 3
    long = np.where(random.random(count) < 0.25, 0.06, radius * 1.5)  # Some are scratches.
    centres += random.uniform(-1, 1, (count, 2)) @ (1, 1j) * (0.065 - long)
    rims = (np.outer(long, np.cos(_PIT)) + 0.8j * np.outer(radius, np.sin(_PIT))) * random.uniform(
        0.75, 1, (count, corners)
    )
    places = np.append(rims * np.exp(1j * random.uniform(0, 7, (count, 1))) + centres[:, None], centres)
    heights = np.append(np.zeros(rims.size), -radius * random.uniform(0.15, 0.35, count))
    following = np.roll(np.arange(rims.size).reshape(rims.shape), -1, axis=1).ravel()
    return Relief(np.column_stack([places.real, places.imag, heights]), links(following), np.zeros(len(places), bool))
