"""Finds where the two walls of a V-cut meet: the medial axis of an outline."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import cos, radians

import numpy as np

from ..meshes import Array, unit
from .planar import cross, divided, dot, essential, inward, joined, leaders, left_of, links, sides, triangulate, winding

SPACING = 0.011
# Walls that meet at a blunter angle than this are one curved wall, and have no ridge between them.
BLUNT = cos(radians(42))


def _centres(corners: Array) -> Array:
    """The centre of the circle through each triangle's corners."""
    b, c = corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]
    towards = c * dot(b, b)[:, None] - b * dot(c, c)[:, None]
    return corners[:, 0] - left_of(towards) / (2 * np.maximum(cross(b, c), 1e-14))[:, None]


def _chains(pairs: Array) -> Iterator[list[int]]:
    """The paths between the forks and ends of a graph, and its rings."""
    near = defaultdict(list)
    for a, b in pairs.tolist():
        near[a].append(b)
        near[b].append(a)
    stops = {node for node, others in near.items() if len(others) != 2}
    for start in (*sorted(stops), *near):
        while near[start]:
            path = [start]
            while len(path) == 1 or (path[-1] not in stops and path[-1] != start):
                onward = near[path[-1]].pop()
                near[onward].remove(path[-1])
                path.append(onward)
            yield path


def _graph(loops: Sequence[Array]) -> tuple[Array, Array]:
    """Points of the axis, with their distance from the outline, and the pairs that are joined.

    The circle through a Delaunay triangle of close points on the outline touches it three times, so its centre is on
    the axis.
    """
    samples, following = joined([divided(loop, SPACING) for loop in loops])
    places, triangles, source = triangulate(samples, links(following))
    before, after = (normals[source] for normals in inward(samples, following))
    outline = joined(loops)
    triangles = triangles[winding(places[triangles].mean(axis=1), *outline) != 0]
    corners = places[triangles]
    centres = _centres(corners)
    # In a tip that is thinner than the samples are apart, the centre can fall outside.
    astray = winding(centres, *outline) == 0
    centres[astray] = corners[astray].mean(axis=1)
    # Measured from the walls, not from their corners: where strokes meet, a chisel leaves a mitre and no cone.
    rays = centres[:, None] - corners
    reach = np.maximum(dot(rays, before[triangles]), dot(rays, after[triangles]))
    depth = np.where(astray, reach.min(axis=1), reach.max(axis=1)).clip(1e-4)

    start, end, twin = sides(triangles)
    own = np.arange(len(start)) // 3
    middle = (centres[own] + centres[twin // 3]) / 2
    apart = dot(unit(places[start] - middle), unit(places[end] - middle)) < BLUNT
    ridge = (twin > np.arange(len(start))) & apart
    pairs = np.column_stack([own, twin // 3])[ridge]

    tips = np.flatnonzero(((cross(before, after) > 0) & (dot(before, after) < BLUNT))[start])
    tips = tips[np.argsort(-depth[own[tips]], kind="stable")]
    tips = tips[np.unique(start[tips], return_index=True)[1]]
    to_tips = np.column_stack([own[tips], len(centres) + np.arange(len(tips))])
    nodes = np.column_stack([np.vstack([centres, places[start[tips]]]), np.append(depth, np.zeros(len(tips)))])
    return nodes, np.vstack([pairs, to_tips])


def ridges(loops: Sequence[Array], tolerance: float) -> tuple[Array, Array]:
    """Points (x, y, distance from the outline), and the pairs of them that ridges join. A ridge may end on a corner."""
    nodes, pairs = _graph(loops)
    paths = list(_chains(pairs))
    if not paths:
        return nodes[nodes[:, 2].argsort()[-1:]], np.empty((0, 2), int)
    order = np.concatenate(paths)
    ends = np.cumsum([len(path) for path in paths])
    fixed = np.zeros(len(order), bool)
    fixed[[0, *ends[:-1], *(ends - 1)]] = True
    keep = essential(nodes[order], fixed, np.minimum(tolerance, nodes[order, 2] / 2 + 1e-3))
    kept = np.array(
        [pair for path in np.split(np.where(keep, order, -1), ends[:-1]) for pair in pairwise(path[path >= 0])]
    )
    # Forks that nearly coincide, as in a round dot, become one.
    short = np.linalg.norm(nodes[kept[:, 0]] - nodes[kept[:, 1]], axis=1) < nodes[kept, 2].min(axis=1) * 0.12
    alias = np.array(leaders(len(nodes), kept[short].tolist()))
    used, joins = np.unique(alias[kept], return_inverse=True)
    return nodes[used], joins[joins[:, 0] != joins[:, 1]]
