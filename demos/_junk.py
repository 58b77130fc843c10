"""What is left lying in a swamp. Each stands on the origin."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from math import cos, pi, radians, sin, tau

from mathutils import Matrix

from ..nodes.effects.shared.modelling import Point
from ._lumber import Yard
from ._shaping import between, circle, rounded, tube


@contextmanager
def tipped(kit: Yard, location: Point, heading: float, pitch: float = 0.0, roll: float = 0.0) -> Iterator[None]:
    with kit.at(location, heading):
        kit.matrix = kit.matrix @ Matrix.Rotation(radians(pitch), 4, "X") @ Matrix.Rotation(radians(roll), 4, "Y")
        yield


def drum(kit: Yard, key: str = "drum") -> None:
    hoops = [(0.29 + out, z + up) for z in (0.29, 0.59) for out, up in ((0, -0.025), (0.018, 0), (0, 0.025))]
    rim = [(0.29, 0.85), (0.303, 0.86), (0.303, 0.88), (0.28, 0.88), (0.275, 0.85)]
    kit[key].turned(0, 0, [(0, 0.02), (0.28, 0.02), (0.303, 0), (0.303, 0.025), (0.29, 0.03), *hoops, *rim], 24)
    kit["rust"].turned(0.17, 0, [(0.035, 0.85), (0.035, 0.875)], 8)


def tyre(kit: Yard) -> None:
    profile = [
        (0.2, 0.03),
        (0.26, 0),
        (0.32, 0.01),
        (0.345, 0.05),
        (0.345, 0.15),
        (0.32, 0.19),
        (0.26, 0.2),
        (0.2, 0.17),
    ]
    rings = [
        [
            ((r - (r > 0.33) * (i % 2) * 0.012) * u, (r - (r > 0.33) * (i % 2) * 0.012) * v, z)
            for i, (u, v) in enumerate(circle(0, 0, 1, 56)[:-1])
        ]
        for r, z in [*profile, (0.29, 0.1), profile[0]]
    ]
    kit["rubber"].loft(rings, cap=False)


def crate(kit: Yard) -> None:
    for heading in range(0, 360, 90):
        with kit.at((0, 0, 0), heading):
            for z in (0.07, 0.22, 0.37):
                kit["pale planks"].board((-0.3, -0.3, z), (0.3, -0.3, z), 0.11, (0, -1, 0), 0.018)
            kit["planks"].board((0.26, -0.27, 0), (0.26, -0.27, 0.44), 0.05, (0, -1, 0), 0.05)
    for x in (-0.22, -0.07, 0.23):
        kit["pale planks"].board((x, -0.31, 0.44), (x, 0.31, 0.44), 0.12, thickness=0.018)


def wheel(kit: Yard) -> None:
    tube(kit["rust"], [(u, v, 0) for u, v in circle(0, 0, 0.48, 24)], 0.025)
    for i in range(10):
        kit["rust"].beam((0, 0, 0.05), (0.48 * cos(tau * i / 10), 0.48 * sin(tau * i / 10), 0), 0.022)


def lantern(kit: Yard) -> None:
    """A hurricane lantern around a flame at the origin, on a crook that is stuck in the ground behind it."""
    kit["rust"].turned(0, 0, [(0, -0.15), (0.06, -0.15), (0.06, -0.11), (0.02, -0.09)], 10)
    kit["rust"].turned(0, 0, [(0, 0.09), (0.065, 0.08), (0.03, 0.12), (0.025, 0.16)], 10)
    kit["lit"].turned(0, 0, [(0.02, -0.09), (0.04, -0.03), (0.035, 0.03), (0.02, 0.08)], 8)
    bail = [(-0.06, 0, -0.13), (-0.09, 0, -0.05), (-0.08, 0, 0.14), (0, 0, 0.28), (0.08, 0, 0.14), (0.09, 0, -0.05)]
    tube(kit["rust"], rounded([*bail, (0.06, 0, -0.13)], 1), 0.006, 4)
    kit["poles"].limb(
        rounded([(0.42, 0.3, -1.4), (0.44, 0.3, -0.4), (0.3, 0.2, 0.3), (-0.1, -0.05, 0.26)]), 0.03, 0.012
    )


def skiff(kit: Yard) -> None:
    """A clinker-built boat with ribs, thwarts and an oar. Its bow points along +Y."""

    def hull(along: float, up: float, side: int, out: float = 0.0) -> Point:
        beam = 0.66 * (1 - max(along * 1.75 - 0.75, 0) ** 2.3) * (0.78 + 0.22 * min(along * 2.5, 1))
        sheer, y = 0.46 + 0.5 * (along - 0.35) ** 2, along * (3.3 + up * 0.35) - 1.8
        return (
            side * (beam * sin(up * pi / 2) ** 0.75 + out + 0.005),
            y,
            sheer * (1 - cos(up * pi / 2) ** 0.9 if up < 1 else 1),
        )

    stations = [i / 14 for i in range(15)]
    for side in (-1, 1):
        for i, (low, high) in enumerate(pairwise((0, 0.35, 0.58, 0.74, 0.88, 1))):
            section = ((low, 0.025), (high, 0.008), (high, -0.012), (low, 0.005))[::-side]
            kit["hull" if i != 3 else "pale planks"].piece(
                [[hull(s, up, side, out) for up, out in section] for s in stations]
            )
        kit["pale planks"].limb([hull(s, 1, side) for s in stations], 0.032, 0.03, 6)
        for along in stations[1:-1:2]:
            kit["planks"].limb([hull(along, up / 6, side, -0.025) for up in range(7)], 0.022, 0.022, 4)
    for along in (0.1, 0.42, 0.72):
        kit["pale planks"].board(hull(along, 0.88, -1), hull(along, 0.88, 1), 0.22)
    for up in (0.5, 0.68, 0.82, 0.94):
        kit["hull"].board(hull(0, up, -1), hull(0, up, 1), 0.13, (0, -1, 0))
    kit["planks"].limb([hull(1, 0, 1), hull(1, 0.7, 1), (0, 1.88, 0.78)], 0.035, 0.035, 5)
    grip, blade = (-0.35, 0.9, 0.68), (1.3, -0.5, 0.42)
    kit["pale planks"].limb([grip, blade], 0.022, 0.022)
    kit["pale planks"].board(between(grip, blade, 0.8), between(grip, blade, 1.1), 0.14, thickness=0.02)
