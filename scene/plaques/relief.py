"""A surface given by the heights of points and by the creases that join them."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..meshes import Array
from .planar import links, triangulate

STRIP = 20_000  # Creases. Blender's triangulation takes 3 kB for each, so a long text is done a strip at a time.


class Relief(NamedTuple):
    """`ink` marks the points that are in a letter or on its outline."""

    points: Array
    creases: Array
    ink: Array


def together(parts: Sequence[Relief]) -> Relief:
    starts = np.cumsum([0, *(len(part.points) for part in parts[:-1])])
    return Relief(
        np.concatenate([part.points for part in parts]),
        np.concatenate([part.creases + start for part, start in zip(parts, starts, strict=True)]),
        np.concatenate([part.ink for part in parts]),
    )


type Surface = tuple[Array, Array, Array]  # The points, the triangles, and which points are ink.


def _lifted(relief: Relief) -> Surface:
    places, triangles, source = triangulate(relief.points[:, :2], relief.creases)
    return np.column_stack([places, relief.points[source, 2]]), triangles, relief.ink[source]


def _cuts(relief: Relief, axis: int) -> Array:
    """Places along an axis that no crease crosses, with about STRIP creases between one and the next."""
    low, high = np.sort(relief.points[relief.creases, axis], axis=1).T
    order = np.argsort(low)
    reach, onward = np.maximum.accumulate(high[order])[:-1], low[order][1:]
    gaps = np.flatnonzero(onward - reach > 0.01)
    gaps = gaps[np.diff(gaps // STRIP, prepend=0) > 0]
    return (reach[gaps] + onward[gaps]) / 2


def _part(relief: Relief, kept: Array) -> Relief:
    creases = relief.creases[kept[relief.creases[:, 0]]]
    return Relief(relief.points[kept], (np.cumsum(kept) - 1)[creases], relief.ink[kept])


def _fence(stops: Sequence[float], side: float, axis: int) -> Relief:
    """A level rectangle from the first stop along an axis to the last, with a point on each side at every stop."""
    loop = np.array([(stop, way * side, 0.0) for way in (-1, 1) for stop in stops[::-way]])
    return Relief(loop[:, [axis, 1 - axis, 2]], links(np.roll(np.arange(len(loop)), -1)), np.zeros(len(loop), bool))


def _welded(parts: Sequence[Surface]) -> Surface:
    starts = np.cumsum([0, *(len(points) for points, _, _ in parts[:-1])])
    points, ink = (np.concatenate([part[index] for part in parts]) for index in (0, 2))
    triangles = np.concatenate([part[1] + start for part, start in zip(parts, starts, strict=True)])
    _, first, merged = np.unique(points[:, :2] @ (1, 1j), return_index=True, return_inverse=True)
    return points[first], merged[triangles], ink[first]


def surface(border: Relief, inside: Relief, field: Array) -> Surface:
    """The face of a slab. What is `inside` the border lies within `field` of the centre, on level ground.

    It is a triangulation of the plane, lifted. So it has no holes and never crosses itself, whatever the outlines do.
    """
    extent = np.abs(inside.points[:, :2]).max(axis=0)
    if len(inside.creases) < 2 * STRIP or (field - extent < 0.01).any():
        return _lifted(together([border, inside]))
    half = (field + extent) / 2
    cuts, axis = max(((_cuts(inside, axis), axis) for axis in (0, 1)), key=lambda found: len(found[0]))
    stops, side, along = [-half[axis], *cuts, half[axis]], half[1 - axis], inside.points[:, axis]
    points, triangles, ink = _lifted(together([border, _fence(stops, side, axis)]))
    around = triangles[(np.abs(points[triangles, :2].mean(axis=1)) > half).any(axis=1)]
    strips = [
        _lifted(together([_fence((start, end), side, axis), _part(inside, (along > start) & (along < end))]))
        for start, end in pairwise(stops)
    ]
    return _welded([(points, around, ink), *strips])
