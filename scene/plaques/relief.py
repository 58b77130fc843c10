"""A surface given by the heights of points and by the creases that join them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..meshes import Array
from .planar import triangulate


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


def surface(relief: Relief) -> tuple[Array, Array, Array]:
    """The points, the triangles, and which points are ink.

    The whole face is one triangulation of the plane, lifted. So it has no holes and never crosses itself, whatever the
    outlines do.
    """
    places, triangles, source = triangulate(relief.points[:, :2], relief.creases)
    return np.column_stack([places, relief.points[source, 2]]), triangles, relief.ink[source]
