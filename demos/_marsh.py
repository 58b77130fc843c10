"""The mud and the water of a swamp."""

import numpy as np
from mathutils import Vector, noise

from ._lumber import Yard

type Bank = tuple[float, float, float, float]  # The middle's x and y, and the reach along each.


def mud_height(bank: Bank, x: float, y: float) -> float:
    dome = 1 - ((x - bank[0]) / bank[2]) ** 2 - ((y - bank[1]) / bank[3]) ** 2
    return min(dome * 0.5, dome * 0.2 + 0.1) + noise.fractal(Vector((x * 0.9, y * 0.9, 0)), 1.0, 2.1, 4) * 0.13


def mud(kit: Yard, bank: Bank) -> None:
    """A low hump. Only what stands out of the water is made, so debris lands on nothing else."""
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


def water(kit: Yard) -> None:
    """A fan from the camera to the horizon, with a swell of millimetres that makes the reflections waver."""

    def point(across: float, far: float) -> tuple[float, float, float]:
        x, y = across * (far + 12), far - 3
        return x, y, noise.noise(Vector((x * 0.9, y * 2.6, 0))) * 0.007

    rows = np.concatenate([np.geomspace(1, 5, 6)[:-1], np.geomspace(5, 40, 230), np.geomspace(44, 200, 8)])
    kit["water"].sheet(
        [[point(across, far) for across in np.linspace(-0.8, 0.8, 70).tolist()] for far in rows.tolist()]
    )
