"""Sorts faces by their slope. Puddles lie on floors and windows stand in walls, so one tile cannot serve both."""

from typing import NamedTuple

import numpy as np

from ..scene.meshes import Array

NAMES = ("under", "upright", "sloped", "level")
_BORDERS = (-0.5, 0.2, 0.96)  # Between those, as the height of a face's normal.
# A facing gets a tile of its own if it has this share of the area, or so many square metres. Slopes and undersides
# need more, unless the sorting is strict, as it must be for rows of windows.
LEAST_SHARE, AMPLE_AREA, LEAST_ODD_SHARE = 0.05, 40.0, 0.35


class Facing(NamedTuple):
    name: str
    upward: float  # The typical height of its faces' normals.
    foot: float | None = None  # For the faces that moss climbs, their typical height above their object's foot.


def sorted_by_facing(upward: Array, areas: Array, strict: bool) -> dict[Facing, Array]:
    """A mask of the faces for each facing, the most seen first. Those of a rare one join the nearest."""
    kind = np.digitize(upward, _BORDERS)
    totals = np.bincount(kind, areas + 1e-12, len(NAMES))
    least = np.full(len(NAMES), min(totals.sum() * LEAST_SHARE, AMPLE_AREA))
    if not strict:
        least[::2] = totals.sum() * LEAST_ODD_SHARE
    kept = [k for k in np.argsort(-totals * (0.01, 1, 1, 1), kind="stable") if totals[k] >= least[k]]
    typical = np.array([weighted_median(upward[kind == k], areas[kind == k]) for k in kept])
    nearest = abs(upward[:, None] - typical).argmin(axis=1)
    for index, k in enumerate(kept):
        nearest[kind == k] = index
    return {Facing(NAMES[k], round(float(typical[i]), 2)): nearest == i for i, k in enumerate(kept)}


def with_foot(facings: dict[Facing, Array], heights: Array, areas: Array, reach: float) -> dict[Facing, Array]:
    """The upright faces that are less than `reach` above their object's foot become a facing of their own."""
    for facing, mask in [each for each in facings.items() if each[0].name == "upright"]:
        if areas[low := mask & (heights < reach)].sum() >= min(areas.sum() * LEAST_SHARE, AMPLE_AREA):
            facings = facings | {facing: mask & ~low}
            facings[Facing("foot", facing.upward, round(weighted_median(heights[low], areas[low]), 2))] = low
    return {facing: mask for facing, mask in facings.items() if mask.any()}


def weighted_median(values: Array, weights: Array) -> float:
    return float(np.percentile(values, 50, weights=weights + 1e-12, method="inverted_cdf"))
