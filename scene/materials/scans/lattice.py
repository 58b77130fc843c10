"""Finds the shifts of a scan that leave its joints where they are, such as by whole bricks and courses.

The shifts form a lattice. What they leave unchanged is the part of the scan's spectrum that lies on the dual lattice.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from ....nodes.surface.scans import MOST_STEPS
from ...meshes import Array

SIDE = 512  # Pixels. Finer detail is grain, and does not count.
BROAD = 6.0  # Waves across the scan. Longer ones are stains, and do not count either.
LINED = 0.07  # A scan has rows, or columns, if lines that cross it whole hold this share of its detail.
KEPT_LINES = 0.55  # The correlation of those lines that a shift must keep.
PATTERNED = 0.2  # It has a pattern if some lattice keeps this correlation of the rest.
KEPT_PATTERN = 0.7  # Of the best lattice's correlation.


class Lattice(NamedTuple):
    """A count of 0 stands for any shift along that axis, and 1 for none."""

    columns: int
    rows: int
    stagger: bool

    @property
    def shifts(self) -> int:
        return (self.columns or SIDE) * (self.rows or SIDE)


def _lattices() -> Iterator[Lattice]:
    for columns, rows in product(range(MOST_STEPS + 1), repeat=2):
        yield Lattice(columns, rows, False)
        if columns and rows and rows % 2 == 0:
            yield Lattice(columns, rows, True)


def _correlation(power: Array, lattice: Lattice) -> float:
    """Between the scan and a shifted copy, on average. `power` has a sum of 1, and is folded into one quadrant."""
    if lattice.shifts == 1:
        return 1.0
    across, up = lattice.columns or SIDE, lattice.rows or SIDE
    if lattice.stagger:
        kept = power[::up, :: 2 * across].sum() + power[up // 2 :: up, across :: 2 * across].sum()
    else:
        kept = power[::up, ::across].sum()
    return float(kept * lattice.shifts - 1) / (lattice.shifts - 1)


def _power(detail: Array, broad: float = BROAD) -> Array:
    """By waves up and across the scan, without their signs."""
    full = abs(np.fft.fft2(detail - detail.mean())) ** 2
    up, across = (abs(np.fft.fftfreq(count) * count).round().astype(int) for count in detail.shape)
    folded = np.zeros((up.max() + 1, across.max() + 1))
    np.add.at(folded, (up[:, None], across[None, :]), full)
    y, x = np.indices(folded.shape)
    folded = (folded * (1 - np.exp(-(x**2 + y**2) / broad**2)))[: SIDE // 2, : SIDE // 2]
    return folded / max(folded.sum(), 1e-30)


def find_lattice(detail: Array) -> Lattice:
    """The lattice with the most shifts that keep the scan's lines and pattern."""
    whole = _power(detail)
    rows, columns, rest = np.zeros_like(whole), np.zeros_like(whole), whole.copy()
    rows[:, 0], columns[0], rest[:, 0], rest[0] = whole[:, 0], whole[0], 0.0, 0.0
    lattices = list(_lattices())
    for lines in (each / each.sum() for each in (rows, columns) if each.sum() > LINED):
        lattices = [each for each in lattices if _correlation(lines, each) > KEPT_LINES]
    if rest.sum() > LINED:
        rest /= rest.sum()
        kept = {each: _correlation(rest, each) for each in lattices if each.shifts >= 4}
        if (best := max(kept.values(), default=0.0)) > PATTERNED:
            lattices = [each for each, own in kept.items() if own > best * KEPT_PATTERN]
    return max(lattices, key=lambda each: (each.shifts, _correlation(whole, each)))


def likeness(values: Array, lattice: Lattice, broad: float = BROAD) -> float:
    """The correlation between two patches, leaving out the waves that are `broad`."""
    return float(np.clip(_correlation(_power(values, broad), lattice), 0.0, 1.0))
