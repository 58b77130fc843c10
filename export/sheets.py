"""Triangles laid flat, which carry what a shader needs to know about the real surface."""

from dataclasses import dataclass
from typing import Any

import bpy
import numpy as np

from ..scene.meshes import Array, normal_matrix, read, unit
from .charts import Atlas, edge_keys

# Coordinates run on in a straight line past a chart's border; everything else keeps its value at the border.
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


def _attribute(mesh: Any, name: str, domains: dict[str, Array]) -> Array:
    """An attribute at each corner, as four numbers. It is zero where the mesh lacks it."""
    if name == "UV":
        name = next((layer.name for layer in mesh.uv_layers if layer.active_render), "")
    elif name == "Color" and name not in mesh.attributes:
        name = mesh.color_attributes.default_color_name
    result = np.zeros((*domains["CORNER"].shape, 4), np.float32)
    result[..., 3] = 1
    if (stored := mesh.attributes.get(name)) and stored.data_type in _FIELDS and stored.domain in domains:
        field, width = _FIELDS[stored.data_type]
        result[..., : 3 if width == 1 else width] = read(stored.data, field, width).reshape(-1, width)[
            domains[stored.domain]
        ]
    return result


def triangles(mesh: Any, matrix: Array, faces: Array, wanted: set[str]) -> Triangles:
    """The triangles of the faces that the mask `faces` picks, in world space, with the `wanted` attributes."""
    face = read(mesh.loop_triangle_polygons, "value", dtype=np.int32)
    loops = read(mesh.loop_triangles, "loops", 3, np.int32)[faces[face]]
    face = face[faces[face]]
    if np.linalg.det(matrix[:3, :3]) < 0:  # A mirrored triangle would lie face down, which turns its bump over.
        loops = loops[:, ::-1]
    vertices = read(mesh.loops, "vertex_index", dtype=np.int32)[loops]
    local, turn = read(mesh.vertices, "co", 3)[vertices], normal_matrix(matrix)
    constants = dict(zip(("x_axis", "y_axis", "z_axis", "origin"), matrix[:3].T, strict=True))
    values = {name: np.broadcast_to(value, local.shape) for name, value in constants.items()} | {
        "position": local @ matrix[:3, :3].T + matrix[:3, 3],
        "normal": unit(read(mesh.corner_normals, "vector", 3)[loops] @ turn),
        "local": local,
        "generated": (local - np.array(mesh.texspace_location)) / (2 * np.array(mesh.texspace_size)) + 0.5,
    }
    domains = {"CORNER": loops, "POINT": vertices, "FACE": np.repeat(face[:, None], 3, axis=1)}
    values |= {name: _attribute(mesh, name, domains) for name in wanted | {"UV"} if not name.startswith("scaena_flat_")}
    return Triangles(loops, vertices, face, unit(read(mesh.polygon_normals, "vector", 3)[face] @ turn), values)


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


def _skirts(vertices: Array, atlas: Atlas) -> tuple[Array, Array]:
    """A margin beyond each edge of each chart: the triangles that own them, and their corners as weights."""
    keys = np.column_stack([np.repeat(atlas.chart, 3), edge_keys(vertices).ravel()])
    _, index, counts = np.unique(keys, axis=0, return_index=True, return_counts=True)
    owner, edge = np.divmod(index[counts == 1], 3)
    basis = atlas.flat[owner, 1:] - atlas.flat[owner, :1]
    area = np.linalg.det(basis)
    owner, edge, basis, area = (array[abs(area) > 1e-12] for array in (owner, edge, basis, area))
    start, end = atlas.flat[owner, edge], atlas.flat[owner, (edge + 1) % 3]
    along = unit(end - start) * atlas.margin / atlas.density
    outward = along[:, ::-1] * (1, -1) * np.sign(area)[:, None]
    quad = np.stack([start - along, start - along + outward, end + along + outward, end + along], axis=1)
    weights = (quad - atlas.flat[owner, :1]) @ np.linalg.inv(basis)
    weights = np.concatenate([1 - weights.sum(axis=2, keepdims=True), weights], axis=2)
    return np.repeat(owner, 2), weights[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3, 3)


def sheet(part: Triangles, atlas: Atlas, wanted: set[str]) -> Any:
    """The flat mesh, with the `wanted` attributes. Its margins show the true surface beyond each chart's border."""
    values = dict(part.values)
    values["tangent"], sign = _tangents(values["position"], values["normal"], atlas.flat)
    values["bitangent"] = np.cross(values["normal"], values["tangent"]) * sign
    if "scaena_flat_uv_tangent" in wanted:
        values["uv_tangent"], values["uv_sign"] = _tangents(values["position"], values["normal"], values["UV"])
    owner, weights = _skirts(part.vertices, atlas)
    held = weights.clip(0, None) / weights.clip(0, None).sum(axis=2, keepdims=True)

    def with_skirts(array: Array, runs_on: bool) -> Array:
        return (
            np.concatenate([array, (weights if runs_on else held) @ array[owner]])
            .astype(np.float32)
            .reshape(-1, array.shape[2])
        )

    flat = with_skirts(atlas.flat, runs_on=True)
    depth = np.where(np.arange(len(flat)) < atlas.flat.shape[0] * 3, 0, -0.01)
    mesh: Any = bpy.data.meshes.new("Scaena Sheet")
    mesh.vertices.add(len(flat))
    mesh.loops.add(len(flat))
    mesh.polygons.add(len(flat) // 3)
    mesh.vertices.foreach_set("co", np.column_stack([flat, depth]).astype(np.float32).ravel())
    mesh.loops.foreach_set("vertex_index", np.arange(len(flat), dtype=np.int32))
    mesh.polygons.foreach_set("loop_start", np.arange(0, len(flat), 3, dtype=np.int32))
    mesh.update(calc_edges=True)
    mesh.uv_layers.new(name="UV").uv.foreach_set("vector", with_skirts(values["UV"][..., :2], runs_on=True).ravel())
    for name in wanted - {"UV"}:
        if (key := name.removeprefix("scaena_flat_")) not in values:
            continue
        array = with_skirts(values[key], key in _COORDINATES)
        kind, field = ("FLOAT_COLOR", "color") if array.shape[1] == 4 else ("FLOAT_VECTOR", "vector")
        mesh.attributes.new(name, kind, "POINT").data.foreach_set(field, array.ravel())
    return mesh
