"""Finds what an imported GLB is to be compared on, and where on those faces to look."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import bpy
import numpy as np
from mathutils import Matrix, Vector

from ..scene.meshes import Array, read, triangle_areas, unit
from .pieces import Piece
from .unfogged import key_of

REGION = 12.0  # Metres. In a smaller one, chance alone sets two samples of one material apart.


class Subject(NamedTuple):
    """The faces of one material that got an atlas, or those that got tiles."""

    source: Any
    materials: list[Any]
    objects: list[Any]
    corners: Array
    facts: dict[str, Any]


def _corners(ob: Any, material: Any) -> Array:
    """Those of an object's triangles that have a material, in the world."""
    slots = [index for index, other in enumerate(ob.data.materials) if other == material]
    triangles, matrix = ob.data.loop_triangles, np.array(ob.matrix_world)
    own = np.isin(read(triangles, "material_index", dtype=np.int32), slots)
    local = read(ob.data.vertices, "co", 3)[read(triangles, "vertices", 3, np.int32)[own]]
    return (local @ matrix[:3, :3].T + matrix[:3, 3])[:, :: -1 if np.linalg.det(matrix) < 0 else 1]


def _is_first(ob: bpy.types.Object, firsts: Array) -> bool:
    return bool((abs(firsts - np.array(ob.matrix_world.translation)).max(axis=1) < 1e-3).any())


def subjects_in(pieces: list[Piece], imported: Any) -> Iterator[Subject]:
    sources, sets = {key_of(m): m for piece in pieces for m in piece.materials()}, defaultdict(dict)
    firsts = np.array([piece.matrix[:3, 3] for piece in pieces]).reshape(-1, 3)
    # A shared mesh is baked as it looks at its first place, and the report says so.
    for ob in (ob for ob in imported.objects if ob.type == "MESH" and (ob.data.users == 1 or _is_first(ob, firsts))):
        for material in filter(None, ob.data.materials):
            if (facts := material.get("scaena")) and facts["source"] in sources and facts["density"]:
                sets[facts["source"], facts["layout"]][ob, material] = None
    for key in sorted(sets):
        objects, materials = (list(dict.fromkeys(column)) for column in zip(*sets[key], strict=True))
        corners = [
            np.concatenate([_corners(ob, material) for ob in objects if (ob, material) in sets[key]])
            for material in materials
        ]
        if (areas := np.array([triangle_areas(each).sum() for each in corners])).sum():
            density = np.exp(np.average(np.log([each["scaena"]["density"] for each in materials]), weights=areas))
            facts = materials[areas.argmax()]["scaena"].to_dict() | {"density": float(density)}
            yield Subject(sources[key[0]], materials, objects, np.concatenate(corners), facts)


def _weights(corners: Array) -> Array:
    """A vast face counts as a region's worth, or the open sea would get every probe."""
    return np.minimum(triangle_areas(corners), REGION * REGION)


def regions(corners: Array, most: int) -> list[Array]:
    """Halve a surface by its area, across its longest side, for as long as each half has a region's worth."""
    if most == 1 or len(corners) < 2 or _weights(corners).sum() < 2 * REGION * REGION:
        return [corners]
    middles = corners.mean(axis=1)
    corners = corners[np.argsort(middles[:, np.ptp(middles, axis=0).argmax()], kind="stable")]
    ends = np.cumsum(_weights(corners))
    halves = np.split(corners, [np.clip(np.searchsorted(ends, ends[-1] / 2), 1, len(ends) - 1)])
    return [region for half in halves for region in regions(half, most // 2)]


def aimed(corners: Array, count: int) -> Iterator[Matrix]:
    """Frames on faces. However few are taken, they are spread over the area."""
    ends = np.cumsum(_weights(corners))
    for a, b, c in corners[np.searchsorted(ends, (np.arange(count) * 0.618034 + 0.2) % 1 * ends[-1])]:
        facing = Vector(unit(np.cross(b - a, c - a)).tolist()).to_track_quat("Z", "Y").to_matrix().to_4x4()
        # Turned, so that its pixels never fall in step with texels or courses.
        yield Matrix.Translation((a + b + c) / 3) @ facing @ Matrix.Rotation(0.4636, 4, "Z")
