"""The slab around the letters: its outline and its mouldings. The field that bears the letters is at z = 0."""

from dataclasses import dataclass

import numpy as np

from ..meshes import Array
from .planar import divided, joined, links, mitres
from .relief import Relief, together
from .wear import Random, along, chipped

CHAMFER = 0.022


@dataclass(frozen=True)
class Frame:
    """`moulding` is the border's section, from the slab's edge inward: (distance from the edge, height)."""

    moulding: tuple[tuple[float, float], ...]
    margin: tuple[float, float]
    thickness: float
    raised: bool = False
    handles: float = 0.0

    @property
    def surround(self) -> Array:
        """The distance from the text to the slab's edge, sideways and upward."""
        return np.array(self.margin) + self.moulding[-1][0] + (self.handles, 0.0)


# A flat fillet, a step, a cyma reversa and a bevel down to the field.
_CYMA = ((0.2, 0.17), (0.212, 0.135), (0.25, 0.133), (0.29, 0.118), (0.325, 0.085), (0.355, 0.056), (0.395, 0.04))
_BEAD = ((0.1, 0.1), (0.125, 0.055), (0.15, 0.055), (0.165, 0.078), (0.19, 0.086), (0.215, 0.074))

FRAMES = {
    "architrave": Frame((*_CYMA, (0.44, 0.036), (0.47, 0.0)), margin=(0.62, 0.46), thickness=0.32),
    "tablet": Frame((*_BEAD, (0.26, 0.0)), margin=(0.55, 0.42), thickness=0.14, raised=True, handles=1.0),
    "tag": Frame(((0.1, 0.06), (0.17, 0.0)), margin=(0.34, 0.26), thickness=0.22),
}


def _rectangle(half: Array) -> Array:
    return half * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


def _outline(half: Array, handle: float) -> Array:
    """The slab's outline, with the dovetailed handles of a tabula ansata if it has any."""
    if not handle:
        return _rectangle(half)
    x, y = half
    tail = min(y * 0.86, handle * 1.5)
    lower = np.array([(x, -y), (x, -tail * 0.36), (x + handle, -tail)])
    right = np.vstack([lower, lower[::-1] * (1, -1)])
    return np.vstack([right, right * -1])


def _ring(loop: Array, height: float | Array) -> Relief:
    points = np.column_stack([loop, np.broadcast_to(height, len(loop))])
    return Relief(points, links(joined([loop])[1]), np.zeros(len(loop), bool))


def _nail(centre: Array, radius: float, base: float) -> list[Relief]:
    turn = np.linspace(0, 2 * np.pi, 16, endpoint=False)
    circle = np.column_stack([np.cos(turn), np.sin(turn)]) * radius
    rings = [_ring(centre + circle * np.cos(a), base + radius * 0.6 * np.sin(a)) for a in (0.0, 0.45, 0.85, 1.2)]
    return [*rings, Relief(np.array([[*centre, base + radius * 0.6]]), np.empty((0, 2), int), np.zeros(1, bool))]


def border(frame: Frame, size: Array, scale: float, wear: float, random: Random) -> tuple[Relief, Array, Array]:
    """The border of a slab of this size, with its mouldings enlarged by `scale`; its outline; and half of its field."""
    handle, top = frame.handles * scale, frame.moulding[0][1] * scale
    half = size / 2 - (handle, 0.0)
    stretch = max(size.sum() / 28, 0.25 * scale)
    corners, following = joined([divided(_outline(half, handle), stretch)])
    chips = 0 if frame.raised else int(len(corners) * wear * 0.9)
    edge, share, loss = chipped(corners, following, chips, frame.moulding[0][0] * scale * 0.42, random)
    outline, inward = (along(part, following, edge, share) for part in (corners, mitres(corners, following, 2.0)))
    worn = CHAMFER * scale * (0.7 + random.random(len(edge)) ** 2 * wear * (0.3 if frame.raised else 1.0)) + loss
    parts = [
        _ring(outline, top - worn * random.uniform(0.7, 1.3, len(edge))),
        _ring(outline + inward * worn[:, None], top),
    ]

    # Every ring has its points in the same places, or the triangles between two rings would be needles.
    box = divided(_rectangle(half), stretch * 4)
    rings = [box * (1 - inset * scale / half) for inset, _ in frame.moulding]
    following = joined([box])[1]
    edge, share, loss = chipped(rings[0], following, chips, frame.moulding[0][0] * scale * 0.25, random)
    rings[0] = (
        along(rings[0], following, edge, share)
        - along(mitres(box, following, 2.0), following, edge, share) * loss[:, None]
    )
    parts += [_ring(ring, rise * scale) for ring, (_, rise) in zip(rings, frame.moulding, strict=True)]
    for side in (-1, 1) if handle else ():
        parts += _nail(np.array([side * (half[0] + handle * 0.58), 0.0]), handle * 0.17, top)
    return together(parts), outline, half - frame.moulding[-1][0] * scale
