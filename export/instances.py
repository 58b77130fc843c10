"""Puts instances into a GLB as nodes that share a mesh. Blender's exporter takes milliseconds for each one."""

from typing import Any, NamedTuple

import numpy as np

from ..scene.meshes import Array
from .glb import Glb
from .pieces import Piece, Place
from .stage import Stage

_Y_UP = np.array([[1.0, 0, 0, 0], [0, 0, 1, 0], [0, -1, 0, 0], [0, 0, 0, 1]])


class Poses(NamedTuple):
    translation: Array
    rotation: Array
    scale: Array

    def nodes(self) -> list[dict[str, Any]]:
        columns = (np.round(array.astype(float), 6).tolist() for array in self)
        return [dict(zip(self._fields, row, strict=True)) for row in zip(*columns, strict=True)]


def _quaternions(turns: Array) -> Array:
    (a, b, c), (d, e, f), (g, h, i) = np.moveaxis(turns, 0, 2)
    # Each row is the answer times one of its own parts. The largest is the most exact.
    rows = np.array(
        [
            [1 + a - e - i, b + d, c + g, h - f],
            [b + d, 1 - a + e - i, f + h, c - g],
            [c + g, f + h, 1 - a - e + i, d - b],
            [h - f, c - g, d - b, 1 + a + e + i],
        ]
    )
    best = rows[np.einsum("kkn->kn", rows).argmax(axis=0), :, np.arange(len(turns))]
    return best / np.linalg.norm(best, axis=1, keepdims=True)


def _factored(linear: Array) -> tuple[Array, Array, Array]:
    """A turn, a scale and a turn whose product is each matrix."""
    left, scale, right = np.linalg.svd(linear)
    for turn in (left.swapaxes(1, 2), right):
        sign = np.sign(np.linalg.det(turn))
        turn[:, 2] *= sign[:, None]
        scale[:, 2] *= sign
    return left, scale, right


def poses(matrices: Array) -> tuple[Poses, Array]:
    """The nearest poses, and which of the matrices are sheared and so have none."""
    linear = matrices[:, :3, :3]
    lengths = np.maximum(np.linalg.norm(linear, axis=1, keepdims=True), 1e-12)
    mirror = np.where(np.linalg.det(linear) < 0, -1.0, 1.0)[:, None, None]
    left, _, right = _factored(linear / lengths * mirror)
    turn = left @ right
    scale = np.einsum("nij,nij->nj", turn, linear)
    sheared = (abs(turn * scale[:, None] - linear) > lengths * 2e-3 + 1e-7).any(axis=(1, 2))
    return Poses(matrices[:, :3, 3], _quaternions(turn), scale), sheared


def prototypes(stage: Stage) -> dict[Piece, str]:
    """Add an object for each instanced mesh, so that the exporter writes it. Returns their names."""
    instanced = (piece for piece in stage.pieces if any(place.instanced for place in piece.places))
    return {piece: stage.add(piece.name, piece.mesh).name for piece in instanced}


class _Writer:
    def __init__(self, glb: Glb, seconds: Array) -> None:
        self.glb, self.nodes, self.roots = glb, glb.document["nodes"], glb.document["scenes"][0]["nodes"]
        self.index = {node.get("name"): index for index, node in enumerate(self.nodes)}
        self.animation: dict[str, Any] = {"name": "Particles", "channels": [], "samplers": []}
        self.seconds, self._clock, self._groups = seconds, None, dict[str, int]()
        self.spare: list[int] = []

    def add(self, node: dict[str, Any], parent: int) -> int:
        """A prototype's node is used again, since removing it would renumber all the rest."""
        if self.spare:
            self.nodes[index := self.spare.pop()] = node
        else:
            index = self.glb.append("nodes", node)
        self.nodes[parent].setdefault("children", []).append(index)
        return index

    def standing(self, place: Place, mesh: int, names: list[str]) -> None:
        local = _Y_UP @ np.linalg.pinv(np.array(place.ob.matrix_world)) @ place.matrices @ _Y_UP.T
        local[:, 3] = (0, 0, 0, 1)
        simple, sheared = poses(local)
        # glTF has no shear, but a turned node inside a stretched one gives any.
        left, scale, right = _factored(local[sheared, :3, :3])
        outer = iter(Poses(simple.translation[sheared], _quaternions(left), scale).nodes())
        inner = iter(np.round(_quaternions(right), 6).tolist())
        for name, node, is_sheared in zip(names, simple.nodes(), sheared.tolist(), strict=True):
            parent = self.index[place.ob.name]
            if is_sheared:
                parent, node = self.add({"name": f"{name} Frame"} | next(outer), parent), {"rotation": next(inner)}
            self.add({"name": name, "mesh": mesh} | node, parent)

    def moving(self, place: Place, moments: Array, mesh: int, name: str) -> None:
        """A node shows a different particle on each frame, as its colour demands, so it jumps and never glides."""
        if place.ob.name not in self._groups:
            self._groups[place.ob.name] = self.glb.append("nodes", {"name": f"{place.ob.name} Particles"})
            self.roots.append(self._groups[place.ob.name])
        if self._clock is None:
            span: dict[str, Any] = {
                "min": [float(np.float32(self.seconds[0]))],
                "max": [float(np.float32(self.seconds[-1]))],
            }
            self._clock = self.glb.accessor(self.glb.view(self.seconds), len(self.seconds), 1, **span)
        rank, frames = np.arange(len(moments)) - np.searchsorted(moments, moments), len(self.seconds)
        tracks = []
        for values, idle in zip(poses(_Y_UP @ place.matrices @ _Y_UP.T)[0], (0.0, (0, 0, 0, 1.0), 0.0), strict=True):
            tracks.append(np.zeros((rank.max() + 1, frames + 1, values.shape[1])) + idle)
            tracks[-1][rank, moments] = values
        views = [self.glb.view(track[:, 1:]) for track in tracks]
        for number, node in enumerate(Poses(*(track[:, 0] for track in tracks)).nodes()):
            index = self.add({"name": f"{name} {number + 1}", "mesh": mesh} | node, self._groups[place.ob.name])
            for path, view, track in zip(Poses._fields, views, tracks, strict=True):
                output = self.glb.accessor(view, frames, track.shape[2], number * frames)
                target = {"sampler": len(self.animation["samplers"]), "target": {"node": index, "path": path}}
                self.animation["channels"].append(target)
                self.animation["samplers"].append({"input": self._clock, "output": output, "interpolation": "STEP"})


def write(glb: Glb, models: dict[Piece, str], seconds: Array) -> None:
    """Put the instances in place of their prototypes. `seconds` has the time of each frame on which particles move."""
    writer = _Writer(glb, seconds)
    meshes = {piece: writer.nodes[writer.index[name]]["mesh"] for piece, name in models.items()}
    writer.spare = [writer.index[name] for name in models.values()][::-1]
    writer.roots[:] = sorted(set(writer.roots) - set(writer.spare))
    for piece, mesh in meshes.items():
        first = 1
        for place in (place for place in piece.places if place.instanced):
            if place.moments is not None:
                writer.moving(place, place.moments, mesh, piece.name)
                continue
            numbers = range(first, first := first + len(place.matrices))
            writer.standing(place, mesh, [f"{piece.name} {n}" if piece.count > 1 else piece.name for n in numbers])
    if writer.animation["channels"]:
        glb.append("animations", writer.animation)
