"""Finds flat patches of a mesh, and tells which of them are window panes."""

from typing import NamedTuple

import numpy as np

from ..meshes import Array, unit
from .faces import Faces

SMALLEST, WIDEST, TALLEST = 0.3, 7.0, 3.2  # A pane's sides, in metres.
LOWEST_SILL = 0.9  # Metres above the object's foot. What reaches lower is a door.


class Patches(NamedTuple):
    """Faces that are joined and lie in one plane. `along` and `up` are each corner's place in that plane."""

    of_face: Array
    along: Array
    up: Array
    low: Array  # For each patch, the least and the greatest of the two.
    high: Array
    sunken: Array  # The share of each patch's border where the surface does not fall away behind it.


def _twins(faces: Faces) -> tuple[Array, Array]:
    """The face across each corner's edge, or -1, and the edge's length. Vertices in one place count as one."""
    points = faces.points
    cell = max(float(np.ptp(points, axis=0).max()), 1e-9) * 1e-5
    x, y, z = np.rint((points - points.min(axis=0)) / cell).astype(np.int64).T
    start = np.unique(x << 40 | y << 20 | z, return_inverse=True)[1][faces.corner_vertices]
    following = np.arange(1, len(start) + 1)
    following[np.roll(faces.starts, -1) - 1] = faces.starts
    end = start[following]
    edges, reverse = start << 32 | end, end << 32 | start
    order = np.argsort(edges)
    twin = order[np.searchsorted(edges[order], reverse).clip(max=len(order) - 1)]
    corners = points[faces.corner_vertices]
    lengths = np.linalg.norm(corners[following] - corners, axis=1)
    return np.where(edges[twin] == reverse, faces.corner_faces[twin], -1), lengths


def connected(count: int, a: Array, b: Array) -> Array:
    """A number for each set of items that the pairs connect."""
    labels = np.arange(count)
    while (labels[a] != labels[b]).any():
        np.minimum.at(labels, np.maximum(labels[a], labels[b]), np.minimum(labels[a], labels[b]))
        while (labels != (shorter := labels[labels])).any():
            labels = shorter
    return np.unique(labels, return_inverse=True)[1]


def patches(faces: Faces, kinds: Array) -> Patches:
    """Join faces into flat patches. Only faces of the same kind are joined."""
    own, (other, lengths), normals = faces.corner_faces, _twins(faces), faces.normals
    flush = (other >= 0) & (np.einsum("ij,ij->i", normals[own], normals[other]) > 0.999) & (kinds[own] == kinds[other])
    of_face = connected(len(normals), own[flush], other[flush])
    patch, count = of_face[own], of_face.max() + 1
    across = unit(np.cross((0.0, 1e-4, 1.0), normals))
    corners = faces.points[faces.corner_vertices]
    place = np.stack([np.einsum("ij,ij->i", corners, axis[own]) for axis in (across, np.cross(normals, across))], 1)
    low, high = np.full((count, 2), np.inf), np.full((count, 2), -np.inf)
    np.minimum.at(low, patch, place)
    np.maximum.at(high, patch, place)
    rise = np.einsum("ij,ij->i", unit(faces.centers[other] - faces.centers[own]), normals[own])
    border = lengths * ~flush
    sunken = np.bincount(patch, border * ((other < 0) | (rise > -1e-3)), count)
    return Patches(of_face, place[:, 0], place[:, 1], low, high, sunken / (np.bincount(patch, border, count) + 1e-30))


def windows(faces: Faces, metre: float) -> Array:
    """Which faces are upright rectangles of a window's size, set back in the wall, and not of the wall's colour."""
    found = patches(faces, faces.slots)
    width, height = (found.high - found.low).T / metre
    area = np.bincount(found.of_face, faces.areas) / metre**2
    sill = (found.low[:, 1] - faces.points[:, 2].min()) / metre
    fitting = (np.minimum(width, height) > SMALLEST) & (width < WIDEST) & (height < TALLEST) & (sill > LOWEST_SILL)
    upright = abs(faces.normals[:, 2]) < 0.1
    panes = (fitting & (found.sunken > 0.95) & (area > 0.8 * width * height))[found.of_face] & upright
    if not (panes.any() and (walls := upright & ~panes).any()):
        return panes & False
    wall = faces.colors[np.argmax(faces.areas * walls)]
    return panes & (abs(faces.colors - wall).max(axis=1) > 0.04)


def coordinates(faces: Faces, glazed: Array) -> Array:
    """Map each corner of the `glazed` faces to a place in a wall of one-metre rooms where each pane has its own."""
    found = patches(faces, glazed)
    patch = found.of_face[faces.corner_faces]
    size = np.maximum(found.high - found.low, 1e-9)
    rooms = np.clip(np.rint(size[:, 0] / size[:, 1] * 0.8), 1, 8)[patch]
    # The sashes of one window lie one above the other, and share a room.
    spot = np.rint((found.low + found.high) / 2 / np.median(size[np.unique(found.of_face[glazed])], axis=0) * (2, 0.5))
    x, y = ((np.stack([found.along, found.up], 1) - found.low[patch]) / size[patch] * 0.998 + 0.001).T
    return np.stack([x * rooms + spot[patch, 0] % 61, np.ones(len(x)), y + spot[patch, 1] % 61], 1)
