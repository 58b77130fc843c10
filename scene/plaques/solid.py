"""Closes the carved face into a solid, and writes it to a mesh."""

from math import cos, radians
from typing import Any, NamedTuple

import numpy as np

from ...core.report import Report
from ..meshes import Array, unit
from .carving import DEEPEST, carve
from .frames import FRAMES, Frame, border
from .layout import Layout, lay_out
from .planar import dot, filled, joined, rims, sides, winding
from .relief import Surface, surface, together
from .wear import pits

POINTS_A_LETTER = 248  # Each point makes two triangles.
CREASE = cos(radians(33))


class Solid(NamedTuple):
    """A plaque's mesh. It is in metres and faces -Y, and its origin is the middle of its back."""

    points: Array
    triangles: Array
    normals: Array  # There is one for each corner of each triangle.
    lettering: Array  # Which triangles belong to letters.
    sheltered: Array  # This says for each corner, from 0 to 1, how well dirt would lodge there.
    letter_height: float

    @property
    def size(self) -> Array:
        return np.ptp(self.points, axis=0)


def _smooth_normals(points: Array, triangles: Array, rounded: Array) -> Array:
    """Averaged around each point up to the creases, and weighted by area, so that a long wall stays true."""
    a, b, c = points[triangles].transpose(1, 0, 2)
    weighted = np.cross(b - a, c - a)
    facing = unit(weighted)
    level = (a[:, 2] == b[:, 2]) & (a[:, 2] == c[:, 2])
    twin = sides(triangles)[2]
    own, other = np.arange(len(twin)) // 3, twin // 3
    downhill = unit(facing[:, :2])  # It shows a mitre even between shallow slopes.
    alike = (dot(facing[own], facing[other]) > CREASE) & (dot(downhill[own], downhill[other]) > 0.4)
    alike |= rounded[own] & rounded[other]
    smooth = np.flatnonzero((twin >= 0) & ~level[own] & ~level[other] & alike)
    # Each corner leads to the next around its point. Doubling the stride finds a fan's end, or a ring's least.
    onward, least = np.arange(len(twin)), np.arange(len(twin))
    onward[smooth] = other[smooth] * 3 + (twin[smooth] + 1) % 3
    for _ in range(6):
        least, onward = np.minimum(least, least[onward]), onward[onward]
    fan = least[onward]
    sums = np.column_stack([np.bincount(fan, weighted[own, axis]) for axis in range(3)])
    return unit(sums[fan] + (0.0, 0.0, 1e-18))


def _face(values: dict[str, Any], frame: Frame, report: Report) -> tuple[Layout, Surface, Array, Array]:
    """The layout, the whole face, the slab's outline, and half the size of its field."""
    wear, detail = values["wear"], values["detail"]
    for fineness in (detail, detail * 0.7, detail * 0.5, detail * 0.35):
        random = np.random.default_rng(values["seed"])
        layout = lay_out(values | {"detail": fineness}, frame, report if fineness == detail else Report())
        edging, outline, field = border(frame, layout.size, layout.border, wear, random)
        letters = carve(layout.letters, frame.raised, values["depth"], wear, fineness, random)
        spare = POINTS_A_LETTER * max(len(layout.letters), 40) * max(detail, 1) ** 2 - len(letters.points)
        spare -= len(edging.points) + len(outline)
        # Only a text that is nearly all round letters is cut again. Other fonts' letters may simply need more.
        if spare >= 0 or any(letter.glyph.advance is not None for letter in layout.letters):
            break
    count = min(wear * (30 if frame.raised else 100 + 12 * len(layout.letters)), max(spare, 0) / 7)
    inside = together([letters, pits(field, letters, int(count), random)])
    return layout, surface(edging, inside, field), outline, field


def _closed(points: Array, triangles: Array, back: float) -> tuple[Array, Array]:
    """A face with flanks, and with a back at this height. That is in triangles too, or glTF would get no tangents."""
    rim = np.array(rims(triangles)[0])
    behind = len(points) + np.arange(len(rim))
    onward, behind_onward = np.roll(rim, -1), np.roll(behind, -1)
    flanks = np.column_stack([onward, rim, behind, onward, behind, behind_onward]).reshape(-1, 3)
    _, rear, source = filled(*joined([points[rim, :2]]))
    points = np.vstack([points, np.column_stack([points[rim, :2], np.full(len(rim), back)])])
    return points, np.vstack([triangles, flanks, behind[source[rear[:, ::-1]]]])


def build(values: dict[str, Any], report: Report) -> Solid:
    """The plaque that these settings describe."""
    frame = FRAMES[values["style"]]
    layout, (points, triangles, ink), outline, field = _face(values, frame, report)
    # The triangulation fills the convex hull, and so the notches beside the handles too.
    doubtful = np.flatnonzero((np.abs(points[:, :2]) > field).any(axis=1)[triangles].all(axis=1))
    outside = winding(points[triangles[doubtful], :2].mean(axis=1), *joined([outline.astype(np.float32)])) == 0
    triangles = np.delete(triangles, doubtful[outside], axis=0)

    points, triangles = _closed(points, triangles, back := -frame.thickness * layout.border)
    ink = np.pad(ink, (0, len(points) - len(ink)))
    lettering = ink[triangles].sum(axis=1) >= (1 if frame.raised else 3)
    pitted = (~ink & (points[:, 2] < 0) & (points[:, 2] > back))[triangles].any(axis=1)
    heights = points[triangles, 2]
    sheltered = lettering[:, None] * (heights <= 0) * (0.3 - 0.55 * heights / (DEEPEST * values["depth"])).clip(0, 1)
    upright = np.array([(1, 0, 0), (0, 0, 1), (0, -1, 0)])
    normals = _smooth_normals(points, triangles, pitted) @ upright
    points = (points - (0, 0, back)) @ upright * layout.scale
    return Solid(points, triangles, normals, lettering, sheltered.ravel(), layout.scale)


def write(solid: Solid, mesh: Any) -> None:
    """Replace a mesh's geometry. The letters take its second material."""
    corners = solid.triangles.ravel().astype(np.int32)
    mesh.clear_geometry()
    mesh.vertices.add(len(solid.points))
    mesh.loops.add(len(corners))
    mesh.polygons.add(len(solid.triangles))
    mesh.attributes["position"].data.foreach_set("vector", solid.points.astype(np.float32).ravel())
    mesh.attributes[".corner_vert"].data.foreach_set("value", corners)
    mesh.polygons.foreach_set("loop_start", np.arange(len(mesh.polygons), dtype=np.int32) * 3)
    mesh.update(calc_edges=True)
    flat = solid.points[corners][:, ::2]
    for name, kind, domain, field, values in (
        ("material_index", "INT", "FACE", "value", solid.lettering * (len(mesh.materials) > 1)),
        ("custom_normal", "FLOAT_VECTOR", "CORNER", "vector", solid.normals),
        ("UVMap", "FLOAT2", "CORNER", "vector", flat / solid.size[::2].max() + 0.5),
        ("scaena_grime", "FLOAT", "CORNER", "value", solid.sheltered),
    ):
        data = mesh.attributes.new(name, kind, domain).data
        data.foreach_set(field, values.astype(np.int32 if kind == "INT" else np.float32).ravel())
