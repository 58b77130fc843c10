"""Fills the empty texels of an atlas from the nearest charts, so that no mip level mixes anything foreign in."""

import numpy as np

from ..scene.meshes import Array


def _halved(planes: Array) -> Array:
    """The sums of squares of four."""
    if planes.shape[-1] % 2:
        planes = np.pad(planes, ((0, 0), (0, 1), (0, 1)))
    rows = planes[:, ::2] + planes[:, 1::2]
    return rows[:, :, ::2] + rows[:, :, 1::2]


def _spread(sums: Array, weights: Array) -> Array:
    """Means where there is weight, and elsewhere those of the next coarser level."""
    means = sums / np.maximum(weights, np.float32(1e-9))
    if not weights.all() and weights.size > 1:
        _fill(means, _spread(_halved(sums), _halved(weights)), weights[0] == 0)
    return means


def _fill(planes: Array, coarse: Array, empty: Array) -> None:
    for plane, source in zip(planes, coarse, strict=True):
        np.copyto(plane, source.repeat(2, 1).repeat(2, 0)[: len(plane), : len(plane)], where=empty)


def pad(planes: Array, covered: Array) -> None:
    """Change square `planes` in place."""
    if not covered.all():
        weights = covered[None].astype(np.float32)
        planes *= weights
        _fill(planes, _spread(_halved(planes), _halved(weights)), ~covered)
