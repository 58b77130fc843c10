"""Polygons in the plane: curves, simplification, winding, triangulation and union."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

import bpy  # noqa: F401  It supplies mathutils.
import numpy as np
from mathutils.geometry import delaunay_2d_cdt

from ..meshes import Array, unit

WELD = 2e-5  # Points closer than this are one.
LONGEST_SPAN = 2000  # Points. On a longer path, such as that around a line of joined letters, splitting is quadratic.
PAIRS_AT_ONCE = 2_000_000
SPECK = 2e-5  # A loop of less area is an accident of two edges that nearly coincide.


def cross(a: Array, b: Array) -> Array:
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]


def dot(a: Array, b: Array) -> Array:
    return np.einsum("...i,...i->...", a, b)


def left_of(directions: Array) -> Array:
    return directions[..., ::-1] * (-1, 1)


def area(loop: Array) -> float:
    """Positive for a loop that runs anticlockwise."""
    return float(cross(loop[:-1], loop[1:]).sum() + cross(loop[-1], loop[0])) / 2


def bezier(controls: Any, steps: int) -> Array:
    """Points along cubic curves, (curves, 4, dimensions), without the end of each."""
    t = np.arange(steps)[:, None] / steps
    weights = np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3])
    points = weights @ np.asarray(controls)
    return points.reshape(-1, points.shape[-1])


def runs(counts: Array) -> tuple[Array, Array]:
    """Lay runs of these lengths end to end, and return the run that each item is in and its place there."""
    run = np.repeat(np.arange(len(counts)), counts)
    return run, np.arange(len(run)) - (np.cumsum(counts) - counts)[run]


def joined(loops: Sequence[Array]) -> tuple[Array, Array]:
    """The points of all loops, and the index of the point that follows each."""
    counts = np.array([len(loop) for loop in loops])
    following, ends = np.arange(1, counts.sum() + 1), np.cumsum(counts)
    following[ends - 1] = ends - counts
    return np.concatenate(loops), following


def links(following: Array) -> Array:
    return np.column_stack([np.arange(len(following)), following])


def inward(points: Array, following: Array) -> tuple[Array, Array]:
    """The normals of the edges before and after each point. They point left, which is into the shape."""
    after = left_of(unit(points[following] - points))
    before = np.empty_like(after)
    before[following] = after
    return before, after


def mitres(points: Array, following: Array, limit: float) -> Array:
    """How each point moves when the edges move inward by 1."""
    before, after = inward(points, following)
    return unit(before + after) / np.maximum(np.linalg.norm(before + after, axis=1, keepdims=True) / 2, 1 / limit)


def divided(loop: Array, longest: float) -> Array:
    """The same loop, with no edge longer than `longest`."""
    step = np.roll(loop, -1, axis=0) - loop
    counts = np.maximum(np.ceil(np.linalg.norm(step, axis=1) / longest), 1).astype(int)
    edge, place = runs(counts)
    return loop[edge] + step[edge] * (place / counts[edge])[:, None]


def essential(points: Array, fixed: Array, tolerance: float | Array) -> Array:
    """Which points of a path keep it within `tolerance`, besides the `fixed` ones, which include both ends.

    This is Douglas and Peucker's method, on all spans at once.
    """
    keep = fixed.copy()
    keep[::LONGEST_SPAN] = True
    while True:
        kept = np.flatnonzero(keep)
        span = np.cumsum(keep) - 1
        start = points[kept[span]]
        chord, offset = points[kept[np.minimum(span + 1, len(kept) - 1)]] - start, points - start
        miss = offset - chord * (dot(offset, chord) / np.maximum(dot(chord, chord), 1e-18)).clip(0, 1)[:, None]
        error = dot(miss, miss) / tolerance**2
        worst = np.flatnonzero((error > 1) & (error == np.maximum.reduceat(error, kept)[span]))
        if not len(worst):
            return keep
        keep[worst[np.diff(span[worst], prepend=-1) > 0]] = True


def simplified(loops: Sequence[Array], tolerance: float) -> list[Array]:
    if not loops:
        return []
    # Starting at an extreme point, which is usually a corner, saves a vertex.
    closed = [loop[(np.arange(len(loop) + 1) + loop[:, 0].argmin()) % len(loop)] for loop in loops]
    ends = np.cumsum([len(loop) for loop in closed])
    points = np.concatenate(closed)
    fixed = np.zeros(len(points), bool)
    fixed[[0, *ends[:-1], *(ends - 1)]] = True
    keep = np.split(essential(points, fixed, tolerance), ends[:-1])
    return [loop[kept][:-1] for loop, kept in zip(closed, keep, strict=True) if kept.sum() > 3]


def winding(queries: Array, points: Array, following: Array) -> Array:
    """How often the loops wind around each query point. An edge meets only the queries below and above it."""
    order = np.argsort(queries[:, 0])
    start, end = points, points[following]
    first, last = np.searchsorted(queries[order, 0], np.sort([start[:, 0], end[:, 0]], axis=0))
    turns = np.zeros(len(queries))
    for batch in np.array_split(np.arange(len(points)), (last - first).sum() // PAIRS_AT_ONCE + 1):
        run, place = runs((last - first)[batch])
        edge = batch[run]
        query, step = order[first[edge] + place], (end - start)[edge]
        sense = np.sign(step[:, 0])
        above = cross(step, queries[query] - start[edge]) * sense > 0
        turns += np.bincount(query, sense * above, len(queries))
    return turns


def triangulate(points: Array, edges: Array) -> tuple[Array, Array, Array]:
    """The constrained Delaunay triangulation: its points, its anticlockwise triangles, and each point's source.

    Edges may cross, which adds points. The source of such a point is that of its nearest neighbour.
    """
    found, _, faces, *_ = delaunay_2d_cdt(points.tolist(), edges.tolist(), [], 0, WELD, False)
    # Slicing a Vector is several times as quick as iterating over it.
    places = np.fromiter(chain.from_iterable(point[:] for point in found), float).reshape(-1, 2)
    triangles = np.fromiter(chain.from_iterable(faces), int).reshape(-1, 3)
    # Matching the points by their bits is far quicker than having Blender list their sources.
    given, returned = (np.ascontiguousarray(p + 0.0, np.float32).view(np.int64).ravel() for p in (points, places))
    order = np.argsort(given, kind="stable")
    source = order[np.searchsorted(given[order], returned).clip(max=len(order) - 1)]
    known = given[source] == returned
    start, end = triangles.ravel(), triangles[:, [1, 2, 0]].ravel()
    while len(reaching := np.flatnonzero(known[start] & ~known[end])):
        a, b = start[reaching], end[reaching]
        nearest_last = np.argsort(-np.linalg.norm(places[a] - places[b], axis=1))
        source[b[nearest_last]], known[b] = source[a[nearest_last]], True
    return places, triangles, source


def sides(triangles: Array) -> tuple[Array, Array, Array]:
    """The half-edges of the triangles: where each starts, where it ends, and its twin, or -1."""
    start, end = triangles.ravel(), triangles[:, [1, 2, 0]].ravel()
    key = np.minimum(start, end) * (1 << 32) + np.maximum(start, end)
    order = np.argsort(key)
    pairs = np.flatnonzero(key[order[1:]] == key[order[:-1]])
    twin = np.full(len(start), -1)
    twin[order[pairs]], twin[order[pairs + 1]] = order[pairs + 1], order[pairs]
    return start, end, twin


def leaders(count: int, pairs: Iterable[Sequence[int]]) -> list[int]:
    """Find the connected components of `count` items, and return for each item the one that stands for its own."""
    leader = list(range(count))

    def find(index: int) -> int:
        while leader[index] != index:
            leader[index] = leader[leader[index]]
            index = leader[index]
        return index

    for a, b in pairs:
        leader[find(b)] = find(a)
    return [find(index) for index in range(count)]


def filled(points: Array, following: Array) -> tuple[Array, Array, Array]:
    """Triangulate the inside of loops, by the non-zero rule that fonts use."""
    places, triangles, source = triangulate(points, links(following))
    return places, triangles[winding(places[triangles].mean(axis=1), points, following) != 0], source


def rims(triangles: Array) -> list[list[int]]:
    """The loops of points around a region, each with the region on its left."""
    start, end, twin = sides(triangles)
    onward = defaultdict(list)
    for a, b in zip(start[twin < 0].tolist(), end[twin < 0].tolist(), strict=True):
        onward[a].append(b)
    loops = []
    for point in list(onward):
        loop = []
        while onward[point]:
            loop.append(point)
            point = onward[point].pop()
        if loop:
            loops.append(loop)
    return loops


def union(loops: Sequence[Array], tolerance: float) -> list[Array]:
    """The outline of loops that may overlap, with the ink on its left, true to within `tolerance`."""
    loops = simplified(loops, tolerance / 5)
    if not loops:
        return []
    places, triangles, _ = filled(*joined(loops))
    return [loop for loop in simplified([places[rim] for rim in rims(triangles)], tolerance) if abs(area(loop)) > SPECK]


def renumbered(following: Array, edge: Array) -> Array:
    """The point that follows each, once points have been added to loops. `edge` says which edge each now starts on."""
    last = np.diff(edge, append=-1) != 0
    return np.where(last, np.searchsorted(edge, following[edge]), np.arange(len(edge)) + 1)
