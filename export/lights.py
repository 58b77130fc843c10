"""Counts the lights that reach each mesh, as a mobile renderer would, and splits meshes that get too many."""

from dataclasses import replace
from heapq import heappop, heappush
from typing import Any, NamedTuple

import numpy as np

from ..core.report import Report, listing
from ..scene.context import evaluated
from ..scene.meshes import Array, read, unit
from . import remesh
from .pieces import Piece, Place
from .stage import Stage

MOST_LIGHTS = 8
FAINT = 0.02  # Watts on a square metre. A light's range ends where it gives less.
_CUTS = 48  # A mesh that is split gets edges of at most this share of its width.


class Lamps(NamedTuple):
    """The lights that have a range. A point light is a cone that opens all the way."""

    position: Array
    aim: Array
    reach: Array
    angle: Array

    def count(self, points: Array) -> int:
        """How many reach the box around `points`."""
        low, high = points.min(axis=0), points.max(axis=0)
        near = np.linalg.norm(self.position.clip(low, high) - self.position, axis=1) < self.reach
        toward, radius = (low + high) / 2 - self.position, np.linalg.norm(high - low) / 2
        distance = np.maximum(np.linalg.norm(toward, axis=1), 1e-9)
        aside = np.arccos(((toward * self.aim).sum(axis=1) / distance).clip(-1, 1))
        inside = (distance < radius) | (aside - np.arcsin(np.minimum(radius / distance, 1)) < self.angle)
        return int((near & inside).sum())


def _ranged(stage: Stage) -> Lamps:
    """Give each light its range, without which an engine must take it to reach everything."""
    if lamps := [ob for ob in stage.scene.objects if ob.type == "LIGHT" and ob.data.type != "SUN"]:
        evaluated(stage.scene)
    for light in {ob.data for ob in lamps}:
        intensity = light.energy * 2**light.exposure * max(light.color) / (4 * np.pi)
        light.use_custom_distance, light.cutoff_distance = True, max(np.sqrt(max(intensity, 0) / FAINT), 0.01)
    matrices = np.array([ob.matrix_world for ob in lamps]).reshape(-1, 4, 4)
    reach = np.array([ob.data.cutoff_distance for ob in lamps])
    angle = np.array([ob.data.spot_size / 2 if ob.data.type == "SPOT" else 4.0 for ob in lamps])
    return Lamps(matrices[:, :3, 3], -unit(matrices[:, :3, 2]), reach, angle)


def _most(piece: Piece, lamps: Lamps) -> int:
    local = read(piece.mesh.vertices, "co", 3)
    box = np.array(np.meshgrid(*zip(local.min(axis=0), local.max(axis=0), strict=True))).reshape(3, -1).T
    return max(lamps.count(box @ matrix[:3, :3].T + matrix[:3, 3]) for matrix in piece.matrices[:1000])


def _split(stage: Stage, crowded: list[Piece], lamps: Lamps, budget: int) -> None:
    """Halve the part that gets the most lights, again and again."""
    cuts, corners, waiting, parts = {}, {}, [], {piece: list[Array]() for piece in crowded}

    def offer(piece: Piece, rows: Array) -> None:
        count = lamps.count(corners[piece][rows].reshape(-1, 3))
        heappush(waiting, (-count, crowded.index(piece), int(rows[0]), rows))

    for piece in crowded:
        whole = piece.corners()
        width = float(np.ptp(whole.reshape(-1, 3), axis=0).max())
        cuts[piece] = remesh.refined(whole, remesh.corners_of(piece.mesh)[1], width / _CUTS)
        corners[piece] = cuts[piece].of(whole)
        offer(piece, np.arange(len(corners[piece])))
    while waiting:
        count, index, _, rows = heappop(waiting)
        middles = corners[piece := crowded[index]][rows].mean(axis=1)
        along = middles[:, np.ptp(middles, axis=0).argmax()]
        if budget and -count > MOST_LIGHTS and (far := along > (along.min() + along.max()) / 2).any():
            budget -= 1
            offer(piece, rows[far])
            offer(piece, rows[~far])
        else:
            parts[piece].append(rows)
    for piece, own in ((piece, own) for piece, own in parts.items() if len(own) > 1):
        whole, (place,) = piece.mesh, piece.places
        for number, rows in enumerate(sorted(own, key=lambda rows: rows[0])):
            name = f"{piece.name} {number + 1}"
            mesh = remesh.rebuilt(whole, cuts[piece].picked(rows), stage.stand_in(name), set())
            if number:
                ob: Any = stage.add(f"{stage.names[place.ob.name]} {number + 1}", mesh, place.ob)
                stage.pieces.append(replace(piece, name=name, mesh=mesh, places=[Place(ob, place.matrices)]))
            else:
                piece.wear(mesh)


def share_out(stage: Stage, budget: int, report: Report) -> None:
    """Set the lights' ranges, split meshes into at most `budget` more, and report those that still get too many."""
    if len((lamps := _ranged(stage)).reach) <= MOST_LIGHTS:
        return
    crowded = [piece for piece in stage.pieces if piece.solid and _most(piece, lamps) > MOST_LIGHTS]
    free = [piece for piece in crowded if piece.count == 1 and not piece.deforms and not piece.places[0].instanced]
    if budget and free:
        before = len(stage.pieces)
        _split(stage, free, lamps, budget)
        crowded += stage.pieces[before:]
        report.notes.append(f"Split meshes for their lights, which added {len(stage.pieces) - before} tiles")
    counts = sorted(
        ((_most(piece, lamps), stage.names[piece.places[0].ob.name]) for piece in crowded),
        key=lambda item: (-item[0], item[1]),
    )
    if names := [f"{name} ({count})" for count, name in counts if count > MOST_LIGHTS]:
        advice = "raise light_tiles" if budget else "light_tiles splits them"
        report.warnings.append(
            f"Mobile renderers take {MOST_LIGHTS} lights a mesh, and these get more: {listing(names, 20)}; {advice}"
        )
