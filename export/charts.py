"""Automatic UVs: cuts faces into flat charts, and packs those into a square at one texel density."""

from dataclasses import dataclass

import numpy as np

from ..core.errors import ScaenaError
from ..scene.meshes import Array, triangle_areas, unit

MAX_DENSITY = 512.0  # Texels to a metre. A small job gets a smaller texture, not a finer one.
MIN_SIZE, MAX_SIZE = 64, 8192


class CrowdedError(ScaenaError):
    """There are more charts than texels for them."""


@dataclass
class Atlas:
    flat: Array  # For each triangle's corner, its place on the sheet in metres: (triangles, 3, 2).
    chart: Array  # The chart of each triangle.
    size: int  # Texels along a side.
    density: float  # Texels to a metre.
    margin: int  # Texels around each chart.

    @property
    def side(self) -> float:
        return self.size / self.density


def edge_keys(vertices: Array) -> Array:
    """A number for each edge of each triangle, the same from both its sides. Edge k runs from corner k to k + 1."""
    start, end = vertices.astype(np.int64), np.roll(vertices, -1, axis=1).astype(np.int64)
    return np.minimum(start, end) * (int(vertices.max()) + 1) + np.maximum(start, end)


def _components(count: int, a: Array, b: Array) -> Array:
    """A label from 0 up for each of `count` things, the same for things that the pairs (a, b) connect."""
    label = np.arange(count)
    while (apart := label[a] != label[b]).any():
        one, other = label[a[apart]], label[b[apart]]
        np.minimum.at(label, np.maximum(one, other), np.minimum(one, other))
        while ((jumped := label[label]) != label).any():
            label = jumped
    return np.unique(label, return_inverse=True)[1]


def sums(label: Array, values: Array) -> Array:
    return np.stack([np.bincount(label, column) for column in values.T], axis=1)


def _extents(label: Array, points: Array) -> tuple[Array, Array]:
    """The lowest and highest coordinates of each chart."""
    order = np.argsort(label, kind="stable")
    starts = np.flatnonzero(np.diff(label[order], prepend=-1))
    return np.minimum.reduceat(points.min(axis=1)[order], starts), np.maximum.reduceat(
        points.max(axis=1)[order], starts
    )


def _join(vertices: Array, face: Array, kind: Array) -> Array:
    """Charts: the triangles of a face, and those of the same `kind` that meet along an edge."""
    keys = edge_keys(vertices).ravel()
    order = np.lexsort((np.repeat(kind, 3), keys))
    a, b = order[:-1] // 3, order[1:] // 3
    joined = (keys[order[:-1]] == keys[order[1:]]) & (kind[a] == kind[b])
    first = np.unique(face, return_index=True, return_inverse=True)
    everyone = np.arange(len(face))
    return _components(
        len(face), np.concatenate([a[joined], everyone]), np.concatenate([b[joined], first[1][first[2]]])
    )


def _project(positions: Array, normals: Array, chart: Array) -> Array:
    """Each corner in its chart's frame: along, up, and out of the plane."""
    facing = unit(sums(chart, normals))
    edges = np.roll(positions, -1, axis=1) - positions
    # A triangle's longest edge is often a quad's diagonal, so the middle one leads.
    lengths = np.linalg.norm(edges, axis=2)
    middle = np.argsort(lengths, axis=1)[:, 1]
    rows = np.arange(len(chart))
    order = np.lexsort((lengths[rows, middle], chart))
    leader = order[np.flatnonzero(np.diff(chart[order], append=-1))]
    across = unit(np.cross(facing, edges[leader, middle[leader]]))
    uphill = unit(np.cross(facing, np.cross((0, 0, 1), facing)))

    def laid(up: Array) -> tuple[Array, Array]:
        local = np.einsum("tcx,tax->tca", positions, np.stack([np.cross(up, facing), up, facing], axis=1)[chart])
        low, high = _extents(chart, local)
        return local, (high - low)[:, :2].prod(axis=1)

    # Courses and rows of tiles are level, and alias least along the texels.
    (level, level_area), (snug, snug_area) = laid(uphill), laid(across)
    return np.where(((abs(facing[:, 2]) < 0.999) & (level_area < 1.3 * snug_area))[chart, None, None], level, snug)


def _layers(local: Array, chart: Array, face: Array) -> Array:
    """1 for the far half of each chart that passes over itself, as a spiral ramp does, and 0 for everything else."""
    middle, reach = local.mean(axis=1), np.ptp(local[:, :, :2], axis=1).max(axis=1)
    step = (np.bincount(chart, reach) / np.bincount(chart))[chart] + 1e-9
    squares = np.column_stack([chart, np.floor(middle[:, :2] / step[:, None])]).astype(np.int64)
    square = np.unique(squares, axis=0, return_inverse=True)[1].ravel()
    low, high = _extents(square, middle[:, None, 2:])
    folded = np.isin(chart, chart[(high - low)[square, 0] > 0.9 * step])
    depth = (np.bincount(face, middle[:, 2]) / np.maximum(np.bincount(face), 1))[face]
    return folded & (depth > (np.bincount(chart, depth) / np.bincount(chart))[chart] + 1e-6)


def _loose(local: Array, chart: Array, face: Array, areas: Array) -> Array:
    """1 for the far half of each large chart that leaves most of its box empty, as a ring of surf does."""
    low, high = _extents(chart, local[:, :, :2])
    spans = high - low
    is_loose = (np.bincount(chart, areas) < 0.55 * spans.prod(axis=1)) & (spans.max(axis=1) > areas.sum() ** 0.5 / 8)
    is_loose |= spans.max(axis=1) > areas.sum() ** 0.5 * 1.3  # Or is so long that it would set the atlas's width.
    if not is_loose.any():
        return is_loose[chart]
    along = np.take_along_axis(
        local[:, :, :2] - ((low + high) / 2)[chart, None], spans.argmax(axis=1)[chart, None, None], 2
    )
    far = is_loose[chart] & (np.bincount(face, along.sum(axis=(1, 2)))[face] > 0)
    # Halves that are as long as the whole, as slivers side by side are, would only add margins.
    halves, index = np.unique(chart * 2 + far, return_inverse=True)
    longest = np.zeros(len(spans))
    np.maximum.at(longest, halves // 2, np.ptp(_extents(index, along), axis=0)[:, 0])
    return far & (longest < 0.8 * spans.max(axis=1))[chart]


def _shelve(sizes: Array, side: int) -> Array | None:
    """The corner of each rectangle, tallest first along shelves, or None if they do not fit."""
    order = np.argsort(-sizes[:, 1], kind="stable")
    ends = np.concatenate([[0], np.cumsum(sizes[order, 0])])
    corners, start, floor = np.empty_like(sizes), 0, 0
    while start < len(order):
        stop = int(np.searchsorted(ends, ends[start] + side, side="right")) - 1
        if stop == start or floor + sizes[order[start], 1] > side:
            return None
        corners[order[start:stop], 0], corners[order[start:stop], 1] = ends[start:stop] - ends[start], floor
        start, floor = stop, floor + sizes[order[start], 1]
    return corners


def _pack(extents: Array, size: int, enough: float) -> tuple[Array, int, float, int]:
    """The corners in texels, the texture's size, the density and the margin."""

    def attempt(density: float, side: int, margin: int) -> Array | None:
        return _shelve(np.ceil(extents * density).astype(np.int64) + 2 * margin, side)

    # Margins may take a quarter of the texture at most, so very many charts get thin ones. Under 2 texels, a
    # small chart could slip between the samples.
    margin = int(np.clip(size / np.sqrt(len(extents)) / 12, 2, 4))
    while size // 2 >= MIN_SIZE and attempt(enough, size // 2, margin) is not None:
        size //= 2
    low, high = 1e-6, enough * 4
    if (corners := attempt(low, size, margin)) is None:
        raise CrowdedError(f"{len(extents):,} separate pieces do not fit into a texture of {size} pixels")
    while high / low > 1.01:
        middle = float(np.sqrt(low * high))
        if (fitted := attempt(middle, size, margin)) is None:
            high = middle
        else:
            low, corners = middle, fitted
    return corners + margin, size, low, margin


def unwrap(
    positions: Array, vertices: Array, face: Array, normals: Array, size: int, enough: float = MAX_DENSITY
) -> Atlas:
    """`positions` (n, 3, 3) and `vertices` (n, 3) are the triangles' corners; `normals` (n, 3) are their faces'.

    The atlas is smaller than `size` if that still gives `enough` texels to a metre.
    """
    positions = positions.astype(np.float64)
    areas = triangle_areas(positions)
    # 26 directions, so that no face is more than about 25° off its chart's plane.
    kind = (
        np.rint(normals / np.maximum(abs(normals).max(axis=1, keepdims=True), 1e-9) * 1.17).astype(np.int64) + 1
    ) @ (1, 3, 9)
    while True:
        chart = _join(vertices, face, kind)
        local = _project(positions, normals, chart)
        if not (far := _layers(local, chart, face)).any() and not (far := _loose(local, chart, face, areas)).any():
            break
        kind = chart * 2 + far
    flat = local[:, :, :2]
    low, high = _extents(chart, flat)
    tall = ((high - low)[:, 1] > (high - low)[:, 0])[chart]
    flat = np.where(tall[:, None, None], flat[:, :, ::-1] * (1, -1), flat)
    low, high = _extents(chart, flat)
    corners, size, density, margin = _pack(high - low, size, enough)
    return Atlas(flat + (corners / density - low)[chart, None], chart, size, density, margin)
