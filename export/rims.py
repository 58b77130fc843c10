"""Worn edges for tiles. A tile cannot know where a face ends, so the face gets a narrow rim, whose normals turn."""

from typing import Any

import numpy as np

from ..nodes.surface.definitions import find_overlay
from ..nodes.targets.blender.assembly import recipe_of
from ..scene.meshes import Array, normal_matrix, read, unit
from . import remesh, sheets
from .pieces import Job, Piece

TILT = "scaena_rim"  # What is to be added to each corner's normal, in the world.
MOST_FACES = 2000  # In a scene; those with the longest edges come first. Each becomes up to ten triangles.


def _bevel(job: Job) -> tuple[float, float] | None:
    """The width and the roundness of the edges that an overlay gives the job's material, if one does."""
    for name, values in recipe_of(job.material).overlays.items():
        if keys := find_overlay(name).bevel:
            return values[keys[0]], values[keys[1]]
    return None


def _worn_sides(piece: Piece, faces: Array, sides: int) -> tuple[Array, Array, Array]:
    """Flat faces of so many `sides`, some of them outer edges: their indices, their loops, and which those are."""
    mesh = piece.mesh
    index = np.flatnonzero(faces & (read(mesh.polygons, "loop_total", dtype=np.int32) == sides))
    loops = read(mesh.polygons, "loop_start", dtype=np.int32)[index, None] + np.arange(sides)
    domains = {"CORNER": loops, "POINT": read(mesh.loops, "vertex_index", dtype=np.int32)[loops]}
    outer, fourth = (sheets.attribute(mesh, f"scaena_{name}", domains) for name in ("outer", "fourth"))
    worn = np.einsum("fkk->fk", np.concatenate([outer[..., :3], fourth[..., :1]], axis=2)[..., :sides]) > 0.5
    points = piece.points()[domains["POINT"]]
    ahead = unit(np.roll(points, -1, axis=1) - points)
    turns = unit(np.cross(np.roll(ahead, 1, axis=1), ahead))
    convex = (np.einsum("fkx,fx->fk", turns, turns[:, 0]) > 0.99999).all(axis=1)
    wanted = convex & worn.any(axis=1)
    return index[wanted], loops[wanted], worn[wanted]


def _inset(points: Array, worn: Array, width: float, slope: float) -> tuple[Array, Array, Array]:
    """The outer and inner points of each face, the triangles between those, and the tilt at the triangles' corners."""
    count, sides = worn.shape
    steps = np.roll(points, -1, axis=1) - points
    ahead, spans = unit(steps), np.cross(points[:, 2] - points[:, 0], points[:, -1] - points[:, 1])
    back = -np.roll(ahead, 1, axis=1)
    sines = np.linalg.norm(np.cross(ahead, back), axis=2)
    # At this width a side would shrink to nothing, and the rim fold over.
    eaten = (1 + (ahead * back).sum(axis=2)) / np.maximum(sines, 1e-6)
    widest = (np.linalg.norm(steps, axis=2) / (eaten + np.roll(eaten, -1, axis=1))).min(axis=1)
    reach = np.minimum(width, 0.9 * widest)[:, None]
    inner = points + (ahead + back) * (reach / np.maximum(sines, 1e-6))[..., None]
    outward = np.cross(ahead, unit(spans)[:, None]) * (worn * slope)[..., None]
    own, following = np.arange(sides), (np.arange(sides) + 1) % sides
    rim = np.stack([own, following, following + sides, own, following + sides, own + sides], axis=1).reshape(-1, 3)
    middle = np.array([[0, k, k + 1] for k in range(1, sides - 1)]) + sides
    tilt = outward.repeat(2, axis=1)[:, :, None] * (rim < sides)[..., None]
    tilt = np.concatenate([tilt, np.zeros((count, len(middle), 3, 3))], axis=1)
    return np.concatenate([points, inner], axis=1), np.concatenate([rim, middle]), tilt


def _cut(piece: Piece, chosen: list[tuple[Array, Array, Array, tuple[float, float]]]) -> tuple[remesh.Cut, Array]:
    corners, vertices, face = piece.corners(), remesh.corners_of(piece.mesh)[1], piece.faces()
    of_loop = read(piece.mesh.loops, "vertex_index", dtype=np.int32)
    rest = np.flatnonzero(~np.isin(face, np.concatenate([index for index, *_ in chosen])))
    cuts, tilts = [remesh.uncut(vertices).picked(rest)], [np.zeros((len(rest), 3, 3))]
    first = len(piece.mesh.vertices)
    for index, loops, worn, values in chosen:
        points, triangles, tilt = _inset(piece.points()[of_loop[loops]], worn, *values)
        parent = np.searchsorted(face, index)
        base = corners[parent].astype(float)
        shares = (points - base[:, :1]) @ np.linalg.pinv(base[:, 1:] - base[:, :1])
        weights = np.concatenate([1 - shares.sum(axis=2, keepdims=True), shares], axis=2)
        numbers = np.column_stack([of_loop[loops], first + np.arange(loops.size).reshape(loops.shape)])
        first += loops.size
        rows = (weights[:, triangles].reshape(-1, 3, 3), numbers[:, triangles].reshape(-1, 3))
        cuts.append(remesh.Cut(parent.repeat(len(triangles)), *rows))
        tilts.append(tilt.reshape(-1, 3, 3))
    return remesh.Cut(*map(np.concatenate, zip(*cuts, strict=True))), np.concatenate(tilts)


def add(jobs: list[Job], keep: set[str]) -> bool:
    """Give rims to the faces of tiles whose overlay rounds edges. Returns whether there were too many for that."""
    found = [
        (use.piece, *_worn_sides(use.piece, use.faces, sides), values)
        for job in jobs
        if job.tiled and (values := _bevel(job))
        for use in job.uses()
        for sides in (3, 4)
        if not use.piece.deforms
    ]
    lengths = []
    for piece, _, loops, worn, _ in found:
        points = piece.points()[read(piece.mesh.loops, "vertex_index", dtype=np.int32)[loops]]
        lengths.append((np.linalg.norm(np.roll(points, -1, axis=1) - points, axis=2) * worn).sum(axis=1) * piece.count)
    ranked = np.argsort(-np.concatenate([[], *lengths]), kind="stable")
    allowed = np.split(np.argsort(ranked) < MOST_FACES, np.cumsum([len(each) for each in lengths]))
    chosen: dict[Piece, list[Any]] = {}
    for (piece, index, loops, worn, values), own in zip(found, allowed, strict=False):
        if own.any():
            chosen.setdefault(piece, []).append((index[own], loops[own], worn[own], values))
    for piece, own in chosen.items():
        cut, tilt = _cut(piece, own)
        piece.recut(cut, keep)
        piece.mesh.attributes.new(TILT, "FLOAT_VECTOR", "CORNER").data.foreach_set("vector", tilt.ravel())
    return len(ranked) > MOST_FACES


def on_edge(part: sheets.Triangles) -> Array:
    """Which triangles are a worn rim. It is too thin for a colour to fade across: multisampling would overshoot."""
    return abs(part.values[TILT][..., :3]).sum(axis=(1, 2)) > 0.01


def turn_normals(piece: Piece) -> None:
    """This comes last, since a tile is laid and measured by the normals as they were."""
    if stored := piece.mesh.attributes.get(TILT):
        turn = normal_matrix(piece.matrix)
        world = unit(read(piece.mesh.corner_normals, "vector", 3) @ turn) + read(stored.data, "vector", 3)
        piece.mesh.attributes["custom_normal"].data.foreach_set("vector", unit(world @ np.linalg.pinv(turn)).ravel())
