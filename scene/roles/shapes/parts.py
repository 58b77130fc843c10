"""What can be measured of a loose part. Lengths are metres, whatever the scene's units are."""

from dataclasses import dataclass, field
from math import cos, hypot, sin

import numpy as np

from ...meshes import Array, cross
from .soup import Soup

LEVEL, UPRIGHT = 0.996, 0.2  # The height of the normal of a floor, and of a wall.
RISER = 0.04  # Level faces that are nearer in height than this are one level.
TOUCH = 0.08  # Parts that are no further apart than this touch.
MOST_NEIGHBOURS = 60  # In a cell of the grid that finds them.


@dataclass(slots=True, eq=False)
class Part:
    number: int
    entry: int
    x: float  # The middle of the least rectangle around its plan.
    y: float
    heading: float  # Of that rectangle's long side, in radians.
    length: float
    width: float
    foot: float
    top: float
    plan: float  # The area of what looks up, as seen from above.
    volume: float
    level: float  # These are shares of its surface. What is left looks straight down.
    sloped: float
    upright: float
    overhung: float
    roundness: float  # 0 for a box, and 1 for a cylinder, a cone or a ball.
    lean: float  # 1 if all its slopes look one way, as on a ramp.
    levels: int
    thickness: float  # Of a wall of any outline.
    lumpiness: float  # How far its corners stray from an ellipsoid.
    kind: int | None = None
    is_named: bool = False
    is_broken: bool = False
    is_text: bool = False
    is_indoors: bool = False
    ground: float | None = None  # The height of what lies under its middle.
    support: "Part | None" = field(default=None, repr=False)
    near: list["Part"] = field(default_factory=list, repr=False)  # What touches it.
    whole: "Part | None" = field(default=None, repr=False)  # The body of its car, its house, or its post.

    @property
    def height(self) -> float:
        return self.top - self.foot

    @property
    def lift(self) -> float:
        """How far it floats, or if negative how deep it is sunk."""
        return 0.0 if self.ground is None else self.foot - self.ground

    @property
    def rise(self) -> float:
        """The height of what shows of it."""
        return self.height + min(self.lift, 0.0)

    @property
    def area(self) -> float:
        return self.length * self.width

    @property
    def depth(self) -> float:
        """Its mean thickness from top to bottom, which is less than its height if it is tilted."""
        return self.volume / (self.plan + 1e-9)

    @property
    def fullness(self) -> float:
        """The share of its box that it fills: 0.79 for a cylinder, and 0.26 for a cone."""
        return self.volume / (self.area * self.height + 1e-9)

    @property
    def is_bar(self) -> bool:
        """A rail, a joist or a spar that lies or leans."""
        return self.width < 0.5 and self.length > max(1.0, 4 * self.width) and self.depth < max(0.4, self.length / 10)

    @property
    def is_tumbled(self) -> bool:
        """A block that lies on none of its sides."""
        is_tilted = self.level < 0.01 and self.overhung > 0.6 * self.sloped > 0.05
        return is_tilted and self.length < 2.4 and self.fullness < 0.7 and self.depth > 0.25 * self.width

    @property
    def footprint(self) -> tuple[float, float, bool]:
        """Parts that are copies of one another in all but their height share it."""
        return round(self.length, 1), round(self.width, 1), self.roundness > 0.5

    def gap(self, other: "Part") -> float:
        """Between their middles, on the plan."""
        return hypot(self.x - other.x, self.y - other.y)

    def local(self, x: float, y: float) -> tuple[float, float]:
        """A point of the plan, along and across it."""
        c, s, x, y = cos(self.heading), sin(self.heading), x - self.x, y - self.y
        return x * c + y * s, y * c - x * s

    def covers(self, other: "Part", margin: float = 0.0) -> bool:
        """Whether the other's middle lies in its rectangle."""
        along, across = self.local(other.x, other.y)
        return abs(along) <= self.length / 2 + margin and abs(across) <= self.width / 2 + margin


def _rectangles(corners: Array, parts: Array, starts: Array, areas: Array) -> tuple[Array, Array, Array]:
    """The middles, headings and sides. Each lies along an edge of its part's largest triangle, or along the axes."""
    is_largest = areas >= np.maximum.reduceat(areas, starts)[parts]
    largest = corners[np.maximum.reduceat(np.arange(len(areas)) * is_largest, starts)]
    edges = (largest - largest[:, (1, 2, 0)])[..., :2] @ (1, 1j)
    plan, count = (corners[..., :2] @ (1, 1j)).ravel(), len(starts)
    best, middles, headings, sides = (
        np.full(count, np.inf),
        np.zeros(count, complex),
        np.zeros(count),
        np.zeros((count, 2)),
    )
    for angle in (np.zeros(count), *np.angle(edges).T):
        turned = (plan * np.exp(-1j * angle)[parts].repeat(3)).view(float).reshape(-1, 2)
        low, high = np.minimum.reduceat(turned, starts * 3), np.maximum.reduceat(turned, starts * 3)
        is_less = (area := (high - low + 1e-3).prod(axis=1)) < best * 0.995
        middle = (low + high) @ (0.5, 0.5j) * np.exp(1j * angle)
        for kept, value in ((best, area), (middles, middle), (headings, angle), (sides, high - low)):
            kept[is_less] = value[is_less]
    return middles, headings + (sides[:, 1] > sides[:, 0]) * (np.pi / 2), -np.sort(-sides)


def measured(soup: Soup) -> list[Part]:
    corners, parts = soup.corners, soup.parts
    if not len(parts):
        return []
    starts = np.flatnonzero(np.diff(parts, prepend=-1))

    def total(values: Array) -> Array:
        return np.add.reduceat(values, starts)

    spans = cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]) / 2
    areas, heights = np.linalg.norm(spans, axis=1) + 1e-12, corners[..., 2]
    foot, top = np.minimum.reduceat(heights.ravel(), starts * 3), np.maximum.reduceat(heights.ravel(), starts * 3)
    # A sheet may look down, and a solid may be inside out.
    volume = total(spans[:, 2] * (heights.mean(axis=1) - foot[parts] + 1e-3))
    spans = spans * np.where(volume < 0, -1.0, 1.0)[parts, None]
    upward, outward, surface = spans[:, 2] / areas, spans[:, :2] @ (1, 1j), total(areas)
    is_level, is_sloped = upward > LEVEL, (upward > UPRIGHT) & (upward <= LEVEL)
    kinds = (is_level, is_sloped, abs(upward) <= UPRIGHT, (upward < -UPRIGHT) & (upward >= -LEVEL))
    shares = [total(areas * is_kind) / surface for is_kind in kinds]
    sides, plan = abs(outward), total(np.maximum(spans[:, 2], 0.0))
    roundness = 1 - (abs(total(outward**4 / (sides + 1e-12) ** 3)) + 1e-9) / (total(sides) + 1e-9)
    lean = abs(total(outward * is_sloped)) / (total(sides * is_sloped) + 1e-9)
    steps = np.rint((heights[is_level, 0] - foot[parts[is_level]]) / RISER).clip(0, 2**20).astype(np.int64)
    levels = np.bincount(np.unique(parts[is_level] << 21 | steps) >> 21, minlength=len(starts))
    middles, headings, size = _rectangles(corners, parts, starts, areas)
    thickness = np.minimum(2 * plan * (top - foot) / (shares[2] * surface + 1e-9) * 1.15, size[:, 1])
    flat = ((corners[:, 0, :2] @ (1, 1j) - middles[parts]) * np.exp(-1j * headings)[parts]).view(float).reshape(-1, 2)
    rising = (heights[:, 0] - (foot + top)[parts] / 2) / (top - foot + 1e-6)[parts]
    radii = 2 * np.hypot(np.linalg.norm(flat / (size[parts] + 1e-6), axis=1), rising)
    counts = total(np.ones(len(parts)))
    lumpiness = np.sqrt(np.maximum(total(radii**2) / counts - (total(radii) / counts) ** 2, 0.0))
    columns = (
        *(np.arange(len(starts)), soup.entries[starts], middles.real, middles.imag, headings, *size.T, foot, top),
        *(plan, abs(volume), *shares, roundness, lean, levels, thickness, lumpiness),
    )
    return [Part(*row) for row in zip(*(column.tolist() for column in columns), strict=True)]


def _candidates(low: Array, high: Array) -> Array:
    """The pairs of boxes that share a cell of a grid. A box meets the smaller ones in a grid of its own size."""
    ranks = np.ceil(np.log2((high - low)[:, :2].max(axis=1) + 0.5) / 2).astype(int)
    found = [np.empty((0, 2), int)]
    for rank in np.unique(ranks).tolist():
        members = np.flatnonzero(ranks <= rank)
        first, last = (np.floor(end[members, :2] / 4.0**rank).astype(np.int64) for end in (low, high))
        cells = np.stack([x[:, 0] * 1_000_003 + y[:, 1] for x in (first, last) for y in (first, last)], axis=1)
        is_new = np.diff(cells := np.sort(cells), prepend=cells[:, :1] - 1) > 0
        cells, owners = cells[is_new], members.repeat(4).reshape(-1, 4)[is_new]
        is_own = ranks[owners] == rank
        order = np.argsort(cells[is_own], kind="stable")
        start, end = (np.searchsorted(cells[is_own][order], cells, side) for side in ("left", "right"))
        counts = np.minimum(end - start, MOST_NEIGHBOURS)
        places = np.arange(counts.sum()) + (start - counts.cumsum() + counts).repeat(counts)
        a, b = owners.repeat(counts), owners[is_own][order][places]
        meet = (a != b) & (low[a] < high[b]).all(axis=1) & (low[b] < high[a]).all(axis=1)
        found.append(np.sort(np.stack([a[meet], b[meet]], axis=1)))
    pairs = np.concatenate(found)
    return np.stack(np.divmod(np.unique(pairs[:, 0] * len(low) + pairs[:, 1]), len(low)), axis=1)


def link(parts: list[Part]) -> None:
    """Tell each part which others touch it, going by their turned boxes."""
    rows = np.array([(p.x, p.y, p.heading, p.length / 2, p.width / 2, p.foot, p.top) for p in parts]).reshape(-1, 7)
    middles, turns, halves = rows[:, :2], np.exp(1j * rows[:, 2]), rows[:, 3:5] + TOUCH / 2

    def reach(turn: Array, half: Array) -> Array:
        c, s = abs(turn.real)[:, None], abs(turn.imag)[:, None]
        return half * c + half[:, ::-1] * s

    span = reach(turns, halves)
    low, high = np.c_[middles - span, rows[:, 5] - TOUCH / 2], np.c_[middles + span, rows[:, 6] + TOUCH / 2]
    pairs = _candidates(low, high)
    for _ in range(2):
        a, b = pairs.T
        apart = abs((((middles[b] - middles[a]) @ (1, 1j)) / turns[a]).view(float).reshape(-1, 2))
        pairs = pairs[(apart < halves[a] + reach(turns[b] / turns[a], halves[b])).all(axis=1), ::-1]
    for a, b in pairs.tolist():
        parts[a].near.append(parts[b])
        parts[b].near.append(parts[a])
