"""The shells of road cars of no make. Each stands on the origin with its nose toward +Y, and is modelled by halves."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..modelling import Span
from ..plants.shapes import Floats
from .model import Finish

PAINT = Finish(roughness=0.33, wear=1.0, takes_paint=True)
TRIM, GLOSS = Finish("#1c1d1e", 0.55, wear=0.7), Finish("#0c0d0e", 0.25, wear=0.3)
CABIN, PANE = Finish("#232222", 0.9, wear=0.0), Finish(is_clear=True)


class Body(NamedTuple):
    """In metres. `posts` are the edges of the side windows, from the rear, as y at the belt and y at the roof."""

    length: float
    width: float
    height: float
    floor: float
    axles: Span
    tyre: float  # Its radius.
    deck: tuple[Span, ...]  # The height of boot, belt and bonnet along y, from the tail to the nose.
    belt: Span  # Where the glasshouse starts and ends.
    roof: tuple[float, float, float]  # Where it starts and ends, and its height.
    lean: float  # How far a side of the glasshouse leans in.
    posts: tuple[Span, ...]
    window_top: float = 0.86  # As a share of the glasshouse's height.
    is_working: bool = False  # It has bare bumpers and steel wheels, and no rear window.

    @property
    def tail(self) -> float:
        return self.deck[0][0]

    @property
    def nose(self) -> float:
        return self.deck[-1][0]

    @property
    def half(self) -> float:
        return self.width / 2 - 0.025

    def deck_at(self, y: Floats | float) -> Floats:
        places, heights = np.array(self.deck).T
        return np.asarray(np.interp(np.add.outer(y, (-0.14, -0.07, 0, 0.07, 0.14)), places, heights).mean(axis=-1))


BODIES = {
    "saloon": Body(
        4.5, 1.8, 1.44, 0.18, (-1.3, 1.38), 0.325,
        ((-2.25, 0.97), (-1.7, 1.0), (-0.4, 0.94), (0.9, 0.93), (1.6, 0.86), (2.25, 0.72)),
        (-1.72, 1.16), (-1.0, 0.3, 1.44), 0.19, ((-1.22, -0.8), (-0.26, -0.36), (-0.16, -0.28), (0.82, 0.12)),
    ),
    "hatchback": Body(
        3.9, 1.72, 1.48, 0.18, (-1.17, 1.15), 0.305,
        ((-1.95, 1.0), (-1.2, 0.99), (0.0, 0.94), (1.0, 0.92), (1.5, 0.86), (1.95, 0.73)),
        (-1.86, 1.17), (-1.53, 0.32, 1.48), 0.17, ((-1.28, -1.08), (-0.28, -0.36), (-0.18, -0.28), (0.83, 0.14)),
    ),
    "van": Body(
        5.0, 1.98, 2.05, 0.24, (-1.45, 1.62), 0.345,
        ((-2.5, 1.17), (0.5, 1.17), (1.6, 1.15), (2.1, 1.06), (2.5, 0.92)),
        (-2.44, 1.84), (-2.37, 1.12, 2.05), 0.11, ((0.42, 0.38), (1.52, 0.92)), 0.75, True,
    ),
    "lorry": Body(
        6.6, 2.25, 3.05, 0.4, (-1.75, 2.32), 0.42,
        ((1.38, 1.48), (2.8, 1.45), (3.3, 1.4)),
        (1.44, 3.17), (1.5, 2.86, 2.36), 0.1, ((1.98, 1.98), (2.9, 2.64)), 0.78, True,
    ),
}  # fmt: skip
# From the sill to the spine: the share of the way up to the deck, and how far side, tail and nose are drawn in.
_CONTOURS = np.array([
    (0.0, 0.07, 0.2, 0.12), (0.08, 0.028, 0.07, 0.025), (0.11, 0.016, 0.055, 0.02), (0.2, 0.026, 0.025, 0.008),
    (0.32, 0.022, 0.004, 0.0), (0.44, 0.01, 0.0, 0.0), (0.48, 0.007, 0.008, 0.004), (0.52, 0.005, 0.04, 0.012),
    (0.65, 0.002, 0.044, 0.028), (0.77, 0.002, 0.046, 0.052), (0.8, -0.003, 0.047, 0.06), (0.83, 0.008, 0.05, 0.07),
    (0.91, 0.028, 0.056, 0.105), (0.965, 0.05, 0.07, 0.16), (0.995, 0.08, 0.105, 0.22), (1.012, 0.16, 0.18, 0.29),
    (1.028, 0.38, 0.29, 0.36), (1.036, 0.65, 0.37, 0.41), (1.038, 9.0, 0.42, 0.43),
])  # fmt: skip
CORNER = 0.45  # How far the corners of the tail and the nose run along the side.
ARCH_GAP = 0.045
SILL = 0.05  # The glass starts so far above the deck, which is cambered.


def shell(body: Body, detail: int) -> tuple[Floats, list[Finish]]:
    """The right half below the glass, and the finish of each face."""
    contours = _CONTOURS if detail else _CONTOURS[[0, 1, 4, 5, 7, 10, 13, 15, 18]]
    level, side, tail, nose = contours.T[..., None]
    start, end, arch = body.tail + CORNER, body.nose - CORNER, body.tyre + ARCH_GAP
    axles = np.array([y for y in body.axles if y > start])
    over = np.r_[-1.005, np.cos(np.linspace(np.pi, 0, (7, 11, 19)[detail])), 1.005] * arch
    plain = np.linspace(start, end, (6, 16, 34)[detail])[1:-1]
    plain = plain[abs(plain[:, None] - axles).min(axis=1) > arch + 0.02]
    along = np.sort(np.r_[plain, (axles[:, None] + over).ravel()])
    turn = np.linspace(0, 1, (5, 9, 15)[detail]) ** 1.35 * np.pi / 2
    out, back = np.sin(turn) ** 0.7, np.cos(turn).clip(0) ** 0.7
    y = np.hstack([start - (CORNER - tail) * back, along + level * 0, end + (CORNER - nose) * back[::-1]])
    deck, from_axle = body.deck_at(y) - body.floor, abs(y[..., None] - axles).min(axis=-1)
    rim = np.where(from_axle < arch + 1e-4, body.tyre + np.sqrt((arch**2 - from_axle**2).clip(0)), 0)
    # The contours that would cross a wheel gather on its arch.
    raised = np.maximum(level, (rim - body.floor) / deck + level * 0.01)
    side = np.where(raised > level, np.interp(raised, _CONTOURS[:, 0], _CONTOURS[:, 1]), side)
    z = body.floor + raised * deck
    flare = np.exp(-(((np.hypot(from_axle, (z - body.tyre).clip(0)) - arch - 0.035).clip(0) / 0.07) ** 2))
    x = (body.half - side).clip(0) * np.r_[out, np.ones(len(along)), out[::-1]]
    x *= 1 + 0.025 * flare - 0.045 * abs(y * 2 / body.length) ** 4
    bumper = np.r_[np.ones(len(turn)), np.zeros(len(along) - 1), np.ones(len(turn))] * body.is_working
    is_bare = level[1:] < 0.09 + bumper * 0.36
    return np.stack([x, y, z], axis=-1), [TRIM if each else PAINT for each in is_bare.ravel()]


def _outline(half: float, rear: float, front: float, bow: float, places: Floats) -> Floats:
    """Places run from 0 to 1 across the rear, on to 2 along the side, and on to 3 across the front."""
    near = (
        places[:, None]
        + np.linspace(-1, 1, 7) * np.interp(places, (0, 1, 1.1, 1.9, 2, 3), (0, 0.1, 0.02, 0.02, 0.1, 0))[:, None]
    )
    across = np.interp(near, (0, 1, 2, 3), (0, 1, 1, 0))
    y = np.interp(near, (1, 2), (rear, front)) + np.interp(near, (1, 2), (bow * 0.5, -bow)) * across**2.4
    x = across * half * (1 - 0.05 * (near.clip(1, 2) * 2 - 3) ** 2)
    return np.stack([x.mean(axis=1), y.mean(axis=1)], axis=-1)


def _columns(body: Body, detail: int) -> tuple[Floats, list[Finish]]:
    """The places at the belt and at the roof, and what fills the window band between each two."""
    spans = (body.belt, body.roof[:2])
    posts = [
        [1 + (y - rear - 0.1) / (front - rear - 0.3) for y, (rear, front) in zip(pair, spans, strict=True)]
        for pair in body.posts
    ]
    rear, seal = (PAINT, PAINT) if body.is_working else (PANE, TRIM)
    stops = [((0, 0), rear, 4), ((0.8, 0.8), seal, 1), ((0.84, 0.85), PAINT, 3), ((1.02, 1.02), PAINT, 3)]
    stops += [(np.subtract(posts[0], 0.01), TRIM, 1)]
    stops += [(np.minimum(post, 1.975), *((TRIM, 1) if place % 2 else (PANE, 4))) for place, post in enumerate(posts)]
    stops += [((1.985, 1.985), PAINT, 3), ((2.1, 2.11), TRIM, 1), ((2.14, 2.16), PANE, 5), ((3, 3), PANE, 0)]
    places, fills = list[Floats](), list[Finish]()
    for (start, fill, steps), (end, _, _) in pairwise(stops):
        count = steps if detail else (steps + 2) // 3
        places.append(np.linspace(start, end, count, endpoint=False))
        fills += [fill] * count
    return np.concatenate([*places, [(3, 3)]]), fills


def glasshouse(body: Body, detail: int) -> tuple[Floats, list[Finish]]:
    """The right half, from a floor at the height of the sills to the spine of the roof."""
    places, fills = _columns(body, detail)
    low = _outline(body.half - 0.07, *body.belt, 0.2, places[:, 0])
    high = _outline(body.half - 0.07 - body.lean, *body.roof[:2], 0.2, places[:, 1])
    middle, reach = sum(body.roof[:2]) / 2, (body.roof[1] - body.roof[0]) / 2
    sill, top = body.deck_at(low[:, 1]) + SILL, body.window_top
    eaves = body.roof[2] - 0.05 - (0.02 if body.is_working else 0.045) * ((high[:, 1] - middle) / reach) ** 2
    inside, buried = low + ((0, middle) - low) * 0.012, sill - SILL - 0.03
    rows = [np.c_[inside * (0, 1), sill], np.c_[inside, sill], np.c_[inside, buried], np.c_[low * (1.02, 1), buried]]
    ups = (-0.02, 0.03, top / 3, top * 2 / 3, top + 0.03, top + 0.07, 1.0)
    for up in ups:
        swell = (low - (0, middle)) / np.linalg.norm(low - (0, middle), axis=1, keepdims=True) * up * (1 - up) * 0.13
        rows.append(np.c_[low + (high - low) * up + swell, sill + (eaves - sill) * up])
    for inward, rise in ((0.045, 0.02), (0.14, 0.034), (0.5, 0.046), (1.0, 0.05)):
        rows.append(np.c_[high + ((0, middle) - high) * (inward, inward * 0.45), eaves + rise])
    seals = [PAINT if fill is PAINT else TRIM for fill in fills]
    bands = [[CABIN] * len(fills) * 3, [PAINT] * len(fills), seals, fills, fills, fills, seals]
    return np.array(rows), [each for band in bands for each in band] + [PAINT] * len(fills) * (len(rows) - 10)
