"""Where on its material's pattern each corner of a mesh lies, by the formulas of `nodes.surface.spaces`."""

import bpy
import numpy as np

from ..nodes.graph.groups import group_of
from ..nodes.surface import spaces
from ..nodes.surface.definitions import WRAP
from ..nodes.surface.limbs import UNROLLED
from ..nodes.targets.blender import portable, resizing
from ..scene.meshes import Array, triangle_areas, unit
from . import sheets
from .evaluation import evaluate
from .facings import weighted_median

# Smooth rock turns with every triangle, and each would get a patch of its own. It is projected from six sides instead.
CRUMPLED = 1.8  # Times as many vertices.
TRUE_TO_SCALE = (0.1, 10.0)  # The least and the most `density` at which a UV map can carry a tile.


def projected(position: Array, normal: Array, origin: Array, lie: spaces.Lie) -> Array:
    """Metres along and up each face. `normal` has one row for each triangle."""
    group = group_of(spaces.on_roof if lie == "roof" else spaces.on_face)
    return evaluate(group, position=position, normal=normal[:, None], origin=origin)[..., :2]


def metres(part: sheets.Triangles, matrix: Array, material: bpy.types.Material, lie: spaces.Lie) -> Array:
    """For each corner, its place on the pattern of a material that can be tiled."""
    metre = resizing.metre_of(material)
    if (per_uv := portable.metres_per_uv(material)) is not None:
        return part.values["UV"][..., :2] * (per_uv / metre)
    position, origin = part.values["position"] / metre, matrix[:3, 3] / metre
    if portable.is_roof_tile(material):
        position, normal = (part.values[name][..., :3] for name in portable.ROOF_TILE)
        return projected(position, unit(normal.sum(axis=1)), origin, lie)
    normal = part.facing if lie == "roof" else unit(part.values["normal"].sum(axis=1))
    # Smooth shading can turn a normal far from its face, along which the tile would be drawn out.
    normal = np.where((abs((normal * part.facing).sum(axis=1)) > 0.9)[:, None], normal, part.facing)
    if portable.sticks_to_object(material):
        axes = unit(matrix[:3, :3].T).T
        position, normal, origin = (position - origin) @ axes, normal @ axes, origin * 0
    flat = projected(position, normal, origin, lie)
    if lie != "roof" and _vertices(part, flat) > CRUMPLED * _vertices(part, flat[..., :0]):
        squared = np.eye(3)[axis := abs(normal).argmax(axis=1)] * np.sign(normal[np.arange(len(axis)), axis])[:, None]
        flat = projected(position, squared, origin, lie)
    if (unrolled := part.values.get(UNROLLED)) is not None:
        flat = np.where(unrolled[..., 2:3] > 0.5, unrolled[..., :2] / metre, flat)
    return flat if (wrap := part.values.get(f"scaena_{WRAP}")) is None else _wrapped(flat, wrap[..., :3], lie, metre)


def _wrapped(flat: Array, wrap: Array, lie: spaces.Lie, metre: float) -> Array:
    """As `spaces.laid`, but a whole triangle lies between two rings of a dome, and an apex in its middle."""
    girth = abs(wrap[..., 2]) if lie == "roof" else wrap[..., 2]
    mean = girth.mean(axis=1, keepdims=True)
    is_wrapped, mean = mean > 0, np.maximum(mean, 1e-6)
    middle = wrap[..., 0].mean(axis=1, keepdims=True) / mean
    exact = np.divide(wrap[..., 0], girth, out=middle.repeat(3, axis=1), where=girth > mean * 0.01)
    around = exact / np.floor(1 / mean + 0.5).clip(1, None)
    return np.where(is_wrapped[..., None], np.stack([around, wrap[..., 1]], axis=2) / metre, flat)


def _vertices(part: sheets.Triangles, uv: Array) -> int:
    """How many a file would need."""
    rows = np.concatenate([part.vertices[..., None], part.values["normal"] * 50, uv * 100], axis=2)
    return len(
        np.unique(np.rint(rows).astype(np.int64) @ np.random.default_rng(0).integers(1 << 40, size=rows.shape[2]))
    )


def density(part: sheets.Triangles, per_uv: float) -> float:
    """Metres of a UV-mapped pattern on a metre of surface, as most of the surface has it."""
    real, laid = part.areas(), triangle_areas(part.values["UV"][..., :3] * (per_uv, per_uv, 0))
    return weighted_median(np.sqrt(laid / (real + 1e-12)), real)


def limb_density(part: sheets.Triangles) -> float:
    """The same for bark, whose ridges grow and shrink with a modelled plant."""
    if (unrolled := part.values.get(UNROLLED)) is None:
        return 1.0
    real, laid = part.areas(), triangle_areas(unrolled[..., :3] * (1, 1, 0))
    return weighted_median(np.where(unrolled[:, 0, 2] > 0.5, np.sqrt(laid / (real + 1e-12)), 1.0), real)
