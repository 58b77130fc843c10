"""Triangles laid flat, which carry what a shader needs to know about the real surface."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import bpy
import numpy as np

from ..nodes.targets.blender.flattening import PREFIX
from ..scene.meshes import Array, normal_matrix, read, triangle_areas, unit
from .charts import Atlas, edge_keys

_COORDINATES = {"position", "local", "generated", "UV"}
_FIELDS = {
    "FLOAT": ("value", 1),
    "INT": ("value", 1),
    "BOOLEAN": ("value", 1),
    "FLOAT2": ("vector", 2),
    "FLOAT_VECTOR": ("vector", 3),
    "FLOAT_COLOR": ("color", 4),
    "BYTE_COLOR": ("color", 4),
}


@dataclass
class Triangles:
    """Part of one mesh. Arrays have a row for each triangle; all but `face` and `facing`, one for each corner in it."""

    loops: Array
    vertices: Array
    face: Array
    facing: Array
    values: dict[str, Array]

    def picked(self, which: Array) -> "Triangles":
        values = {name: value[which] for name, value in self.values.items()}
        return Triangles(self.loops[which], self.vertices[which], self.face[which], self.facing[which], values)

    def welded(self) -> "Triangles":
        """With one vertex for each place. Imported meshes are cut along every seam, and would make as many charts."""
        _, first, index = np.unique(self.vertices.ravel(), return_index=True, return_inverse=True)
        points = np.ascontiguousarray(self.values["local"].reshape(-1, 3)[first] + np.float32(0))
        same = np.unique(points.view("V12").ravel(), return_inverse=True)[1]
        return replace(self, vertices=same[index].reshape(-1, 3))

    def areas(self) -> Array:
        return triangle_areas(self.values["position"])


def longest(corners: Array) -> Array:
    """The longest edge of each triangle."""
    return np.linalg.norm(np.roll(corners, 1, axis=1) - corners, axis=2).max(axis=1)


def attribute(mesh: bpy.types.Mesh, name: str, domains: dict[str, Array]) -> Array:
    """An attribute at each corner, as four numbers. It is zero where the mesh lacks it."""
    if name == "UV" and "CORNER" in domains:
        name = next((layer.name for layer in mesh.uv_layers if layer.active_render), "")
    elif name == "Color" and name not in mesh.attributes and "CORNER" in domains:
        name = mesh.color_attributes.default_color_name
    result = np.zeros((*domains["POINT"].shape, 4), np.float32)
    result[..., 3] = 1
    if (stored := mesh.attributes.get(name)) and stored.data_type in _FIELDS and stored.domain in domains:
        field, width = _FIELDS[stored.data_type]
        values = read(stored.data, field, width, {"INT": np.int32, "BOOLEAN": bool}.get(stored.data_type, np.float32))
        result[..., : 3 if width == 1 else width] = values.reshape(-1, width)[domains[stored.domain]]
    return result


def triangles(
    mesh: bpy.types.Mesh, matrix: Array, faces: Array, wanted: set[str], owner: Mapping[str, Array] | None = None
) -> Triangles:
    """The triangles of the faces that the mask `faces` picks, in world space, with the `wanted` attributes.

    `owner` has the values that a shader reads from the object or its instancer.
    """
    face = read(mesh.loop_triangle_polygons, "value", dtype=np.int32)
    loops = read(mesh.loop_triangles, "loops", 3, np.int32)[faces[face]]
    face = face[faces[face]]
    if np.linalg.det(matrix[:3, :3]) < 0:  # A mirrored triangle would lie face down, which turns its bump over.
        loops = loops[:, ::-1]
    vertices = read(mesh.loops, "vertex_index", dtype=np.int32)[loops]
    local, turn = read(mesh.vertices, "co", 3)[vertices], normal_matrix(matrix)
    constants = dict[str, Array](zip(("x_axis", "y_axis", "z_axis", "origin"), matrix[:3].T, strict=True))
    for name in (name.removeprefix(PREFIX) for name in wanted if name.startswith(PREFIX + "@")):
        constants[name] = (owner or {}).get(name[1:], np.zeros(4))
    local_normal = read(mesh.corner_normals, "vector", 3)[loops]
    values = {name: np.broadcast_to(value, (*loops.shape, len(value))) for name, value in constants.items()} | {
        "position": local @ matrix[:3, :3].T + matrix[:3, 3],
        "normal": unit(local_normal @ turn),
        "local": local,
        "local_normal": local_normal,
        "generated": (local - np.array(mesh.texspace_location)) / (2 * np.array(mesh.texspace_size)) + 0.5,
    }
    domains = {"CORNER": loops, "POINT": vertices, "FACE": np.repeat(face[:, None], 3, axis=1)}
    values |= {name: attribute(mesh, name, domains) for name in wanted | {"UV"} if not name.startswith(PREFIX)}
    return Triangles(loops, vertices, face, unit(read(mesh.polygon_normals, "vector", 3)[face] @ turn), values)


def shares(array: Array, parts: list[Triangles]) -> list[Array]:
    """An array for the triangles of `joined(parts)`, as one for each part."""
    return np.split(array, np.cumsum([len(part.face) for part in parts[:-1]]))


def joined(parts: list[Triangles]) -> Triangles:
    """Several meshes as one, in which no vertex or face is shared between them."""

    def renumbered(arrays: list[Array]) -> Array:
        starts = np.cumsum([0, *(int(array.max()) + 1 for array in arrays)])
        return np.concatenate([array + start for array, start in zip(arrays, starts, strict=False)])

    return Triangles(
        np.concatenate([part.loops for part in parts]),
        renumbered([part.vertices for part in parts]),
        renumbered([part.face for part in parts]),
        np.concatenate([part.facing for part in parts]),
        {name: np.concatenate([part.values[name] for part in parts]) for name in parts[0].values},
    )


def _tangents(positions: Array, normals: Array, uv: Array) -> tuple[Array, Array]:
    """At each corner, the direction in which u grows, square to the normal; and 1 where v is to its left, else -1."""
    edges, steps = positions[:, 1:] - positions[:, :1], uv[:, 1:, :2] - uv[:, :1, :2]
    turn = np.where(steps[:, 0, 0] * steps[:, 1, 1] < steps[:, 0, 1] * steps[:, 1, 0], -1, 1)[:, None]
    along = ((edges[:, 0] * steps[:, 1, 1:] - edges[:, 1] * steps[:, 0, 1:]) * turn)[:, None]
    across = ((edges[:, 1] * steps[:, 0, :1] - edges[:, 0] * steps[:, 1, :1]) * turn)[:, None]
    tangents = unit(along - normals * (along * normals).sum(axis=2, keepdims=True))
    return tangents, np.where(
        (np.cross(normals, tangents) * across).sum(axis=2, keepdims=True) < 0, -1.0, 1.0
    ) * np.ones(3)


def frame(part: Triangles, flat: Array) -> tuple[Array, Array]:
    """The real directions of a texture's X and Y at each corner."""
    tangent, sign = _tangents(part.values["position"], part.values["normal"], flat)
    return tangent, np.cross(part.values["normal"], tangent) * sign


def carried(name: str, weights: Array, values: Array) -> Array:
    """Values at points that may lie beyond their triangle. Coordinates run on; the rest stay as at its border."""
    if name not in _COORDINATES:
        weights = weights.clip(0, None) / weights.clip(0, None).sum(axis=2, keepdims=True)
    return weights @ values


def _skirts(vertices: Array, atlas: Atlas) -> tuple[Array, Array]:
    """A margin beyond each edge of each chart: the triangles that own them, and their corners as weights."""
    edges = np.unique(edge_keys(vertices).ravel(), return_inverse=True)[1]
    _, index, counts = np.unique(np.repeat(atlas.chart, 3) * len(edges) + edges, return_index=True, return_counts=True)
    owner, edge = np.divmod(index[(counts == 1) & (atlas.margin > 0)], 3)
    basis = atlas.flat[owner, 1:] - atlas.flat[owner, :1]
    area = np.linalg.det(basis)
    owner, edge, basis, area = (array[abs(area) > 1e-12] for array in (owner, edge, basis, area))
    start, end = atlas.flat[owner, edge], atlas.flat[owner, (edge + 1) % 3]
    # Two margins never quite meet, so that no slope is taken from one chart to the next.
    along = unit(end - start) * (atlas.margin - 0.55) / atlas.density
    outward = along[:, ::-1] * (1, -1) * np.sign(area)[:, None]
    quad = np.stack([start - along, start - along + outward, end + along + outward, end + along], axis=1)
    weights = (quad - atlas.flat[owner, :1]) @ np.linalg.inv(basis)
    weights = np.concatenate([1 - weights.sum(axis=2, keepdims=True), weights], axis=2)
    return np.repeat(owner, 2), weights[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3, 3)


def triangle_mesh(name: str, points: Array, vertices: Array) -> Any:
    mesh: Any = bpy.data.meshes.new(name)
    mesh.vertices.add(len(points))
    mesh.loops.add(vertices.size)
    mesh.polygons.add(vertices.size // 3)
    mesh.attributes["position"].data.foreach_set("vector", points.astype(np.float32).ravel())
    mesh.loops.foreach_set("vertex_index", vertices.astype(np.int32).ravel())
    mesh.polygons.foreach_set("loop_start", np.arange(0, vertices.size, 3, dtype=np.int32))
    mesh.update(calc_edges=True)
    return mesh


def sheet(part: Triangles, atlas: Atlas, wanted: set[str]) -> Any:
    """The flat mesh, with the `wanted` attributes. Its margins show the true surface beyond each chart's border."""
    values = {"facing": np.broadcast_to(part.facing[..., None, :], part.values["position"].shape)} | part.values
    if PREFIX + "tangent" in wanted:
        values["tangent"], values["bitangent"] = frame(part, atlas.flat)
    if PREFIX + "uv_tangent" in wanted:
        values["uv_tangent"], values["uv_sign"] = _tangents(values["position"], values["normal"], values["UV"])
    owner, weights = _skirts(part.vertices, atlas)

    def with_skirts(name: str, array: Array) -> Array:
        whole = np.concatenate([array, carried(name, weights, array[owner])], dtype=np.float32)
        return whole.reshape(-1, array.shape[2])

    flat = with_skirts("position", atlas.flat)
    depth = np.where(np.arange(len(flat)) < atlas.flat.shape[0] * 3, 0, -0.01)
    mesh = triangle_mesh("Scaena Sheet", np.column_stack([flat, depth]), np.arange(len(flat)))
    mesh.uv_layers.new(name="UV").uv.foreach_set("vector", with_skirts("UV", values["UV"][..., :2]).ravel())
    # As an attribute they would move with a bump's samples, and draw a step where a pattern turns on a column.
    normals = unit(with_skirts("normal", values["normal"]))
    mesh.attributes.new("custom_normal", "FLOAT_VECTOR", "POINT").data.foreach_set("vector", normals.ravel())
    for name in wanted - {"UV"}:
        if (key := name.removeprefix(PREFIX)) not in values:
            continue
        array = with_skirts(key, values[key])
        kind, field = ("FLOAT_COLOR", "color") if array.shape[1] == 4 else ("FLOAT_VECTOR", "vector")
        mesh.attributes.new(name, kind, "POINT").data.foreach_set(field, array.ravel())
    return mesh
