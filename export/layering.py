"""Spares a large ground one blurred atlas, if it wears a blend or a road marking.

Faces that show only one layer get that layer's own material, and those away from a marking one without it. Those can
be tiles, so the atlas is left for the borders.
"""

from collections.abc import Iterator

import bpy
import numpy as np
from bpy.types import Material

from ..nodes.surface.definitions import Overlay
from ..nodes.targets.blender import blends, curves, flattening, sockets
from ..nodes.targets.blender.patches import overlays, stack
from ..scene.meshes import Array, read
from . import remesh, tints
from .pieces import Piece, assign
from .scratch import scratch
from .stage import Stage
from .unfogged import name_of, rename

ATLAS_AREA = 400.0  # Square metres. Up to this, one atlas is exact, and sharp enough.
MARGIN = 0.05  # Metres beside a marking.
PROBES = 1 << 18


def _mend(piece: Piece) -> None:
    """Faces near a curve were quartered one by one. Rays never find the cracks between them, but a rasteriser does."""
    materials = [each for each in piece.materials() if each.node_tree]
    if not piece.deforms and any(
        reading.attribute in piece.mesh.attributes for each in materials for reading in curves.readings(each.node_tree)
    ):
        cut = remesh.mended(read(piece.mesh.vertices, "co", 3), remesh.corners_of(piece.mesh)[1])
        piece.recut(cut, {name for each in materials for name in flattening.attributes(each)})


def _whole_faces(piece: Piece, face: Array, holds: Array) -> Array:
    """A mask of the faces for all of whose triangles something holds."""
    count = len(piece.mesh.polygons)
    return (np.bincount(face, holds, count) > 0) & (np.bincount(face, ~holds, count) == 0)


def _markings(material: Material) -> Iterator[tuple[Overlay, bpy.types.Node, str]]:
    """Each overlay that runs along a curve, with the node that holds its values, and the attribute that it reads."""
    for overlay in overlays.overlays_on(material):
        holder = overlay.follows and overlays.controls(material, overlay)
        if holder and (reader := curves.reader_of(sockets.port(holder.inputs, overlay.follows))):
            yield overlay, holder, reader.attribute_name  # pyright: ignore[reportAttributeAccessIssue]


class _Splitter:
    def __init__(self, stage: Stage) -> None:
        self.stage, self._made = stage, dict[tuple[Material, str], Material | None]()

    def _named(self, material: Material, name: str) -> Material:
        rename(material, name)
        material.name = self.stage.stand_in(name)
        return material

    def unmark(self, piece: Piece, material: Material) -> None:
        for overlay, holder, attribute in _markings(material):
            if f"scaena_{overlay.painted}" in piece.mesh.attributes:
                continue
            part = piece.triangles(piece.faces_of(material), {attribute})
            width, offset = (sockets.port(holder.inputs, name).default_value for name in ("width", "offset"))
            across, inside = part.values[attribute][..., 0] - offset, part.values[attribute][..., 2]
            reach = width / 2 + MARGIN
            clear = (across.min(axis=1) > reach) | (across.max(axis=1) < -reach) | (inside.max(axis=1) <= 0)
            if (key := (material, overlay.name)) not in self._made:
                self._made[key] = copy = self._named(material.copy(), f"{name_of(material)} Unmarked")
                stack.take_off(copy, overlay.name)
            assign(piece.mesh, _whole_faces(piece, part.face, clear), self._made[key])  # pyright: ignore[reportArgumentType]

    def separate(self, piece: Piece, blend: Material) -> None:
        if not (count := len(blends.layers_of(blend))) or any(_markings(blend)):
            return
        part = piece.triangles(piece.faces_of(blend), flattening.attributes(blend))
        with scratch():
            colors = blends.color_code(probe := blend.copy())
            shown, met = tints.means(probe, part, self.stage.source, PROBES)
        for index in range(count):
            if not (
                faces := _whole_faces(piece, part.face, met & (abs(shown[:, :3] - colors[index]).max(axis=1) < 1e-3))
            ).any():
                continue
            if (key := (blend, str(index))) not in self._made:
                alone = blends.alone(blend, index)
                self._made[key] = alone and self._named(alone, f"{name_of(blend)} Layer {index}")
            if material := self._made[key]:
                assign(piece.mesh, faces, material)


def split(stage: Stage) -> None:
    """An export and its check both do this, so that they speak of the same materials."""
    splitter = _Splitter(stage)
    for piece in stage.pieces:
        _mend(piece)
        for step in (splitter.unmark, splitter.separate) if piece.count == 1 and piece.solid else ():
            for material in piece.materials():
                is_layered = material.node_tree and (blends.is_blend(material) or any(_markings(material)))
                if is_layered and piece.areas()[piece.faces_of(material)].sum() > ATLAS_AREA:
                    step(piece, material)
