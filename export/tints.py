"""Measures how the real surface differs from the tile that lies on it, from metre to metre."""

from typing import Any

import bpy
import numpy as np

from ..nodes.graph import dot, sqrt, vec
from ..nodes.targets.blender import flattening, passes
from ..nodes.targets.blender.working_space import pixels_from_rec709, pixels_to_rec709
from ..scene.meshes import Array, read
from . import rims, sheets, textures
from .bake import aim, sheet_scene, too_large
from .charts import Atlas, sums
from .scratch import scratch
from .studio import studio

FEWEST_PROBES, MOST_PROBES = 1500, 40_000
GREY = (0.3, 0.6, 0.1)
SPOTS = 48


def means(material: bpy.types.Material, part: sheets.Triangles, like: Any, samples: int) -> tuple[Array, Array]:
    """For each triangle, which is shrunk into one pixel: its means, and whether any sample met it.

    They are of the colour and the roughness, and then of the root of the luminance and of the roughness squared.
    """
    count = len(part.face)
    side = max(int(np.ceil(np.sqrt(count))), 4)
    cells = np.column_stack(np.divmod(np.arange(count), side)[::-1])
    flat = cells[:, None] + np.array([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]])
    with scratch():
        copy = material.copy()
        values = flattening.flatten(copy).values
        color, roughness = vec(0, 0, 0) + values["color"], values["surface"].x
        passes.put_out(copy, color, {"surface": vec(roughness, sqrt(dot(color, GREY)), roughness * roughness)})
        mesh = sheets.sheet(part, Atlas(flat, np.arange(count), side, 1.0, margin=0), flattening.attributes(copy))
        with studio(sheet_scene(copy, mesh, like), ["surface"]) as camera:
            aim(camera, side, (side / 2, side / 2))
            shot = camera.shoot(side, side, int(np.clip(samples // count, 12, 128)))
    found = np.concatenate([shot["shown"][:3], shot["surface"]]).reshape(7, -1).T[:count]
    found[:, :3] = pixels_to_rec709(found[:, :3])
    if not found[:, -1].any():
        raise too_large(material)
    return found[:, :-1] / np.maximum(found[:, -1:], 1e-6), found[:, -1] > 0


def blurred(tile: Array, cells: int) -> Array:
    """The means of so many `cells` along a side."""
    starts = np.linspace(0, len(tile), min(cells, len(tile)) + 1).astype(int)
    blocks = np.add.reduceat(np.add.reduceat(tile, starts[:-1], axis=0), starts[:-1], axis=1)
    return blocks / np.outer(np.diff(starts), np.diff(starts))[..., None]


def _under(blocks: Array, uv: Array) -> Array:
    """The mean of a tile under each triangle. Each has spots of its own, or a row of windows would all err alike."""
    spots = np.floor(np.random.default_rng(0).dirichlet((1, 1, 1), (len(uv), SPOTS)) @ uv * len(blocks)).astype(
        np.int64
    ) % len(blocks)
    return blocks[spots[..., 1], spots[..., 0]].mean(axis=1)


def _pools(part: sheets.Triangles, owner: Array, cell: float) -> Array:
    """A label for each corner, the same for those of one mesh that lie together and face the same way."""
    normal = part.values["normal"]
    axis = abs(normal + (0.0, 1e-3, 2e-3)).argmax(axis=2)
    way = axis * 2 + (np.take_along_axis(normal, axis[..., None], 2)[..., 0] > 0)
    way += 6 * rims.on_edge(part)[:, None]
    place = np.floor(part.values["position"] / cell + 0.371).astype(np.int64)
    keys = place @ (73856093, 19349663_000, 83492791_000_000) + way + owner[:, None] * 7919
    return np.unique(keys.ravel(), return_inverse=True)[1].reshape(-1, 3)


def measured(
    material: bpy.types.Material, parts: list[sheets.Triangles], uv: Array, blocks: Array, cell: float, like: Any
) -> tuple[Array, Array, Array]:
    """For each corner, the colour and roughness around it: in the scene, and on the tile, which `blocks` holds.

    The third is each triangle's own roughness in the scene.
    """
    whole = sheets.joined(parts)
    areas, owner = whole.areas(), np.repeat(np.arange(len(parts)), [len(part.face) for part in parts])
    # Where there are too many triangles, the large ones are the likelier to be probed, and then count the same.
    most = int(np.clip(areas.sum() / cell**2 * 8, FEWEST_PROBES, MOST_PROBES))
    chance = np.minimum(areas / max(np.sort(areas)[-most // 2 :].min(), 1e-12), 1.0)
    chance *= min(most / max(chance.sum(), 1.0), 1.0)
    row = np.flatnonzero(np.random.default_rng(0).random(len(areas)) <= chance)
    real, met = means(material, whole.picked(row), like, min(most * 24, 200_000))
    weight = (met * areas[row] / np.maximum(chance[row], 1e-12))[:, None]
    both = np.column_stack([real[:, :4], _under(blocks, uv[row]), np.ones(len(row))]) * weight
    pools = _pools(whole, owner, cell)
    pooled = np.zeros((pools.max() + 1, both.shape[1]))
    found = sums(pools[row].ravel(), both.repeat(3, axis=0))
    pooled[: len(found)] = found
    # A little of the overall mean steadies the pools that few samples met, and stands in for those that none did.
    pooled += both.sum(axis=0) / max(weight.sum(), 1e-12) * (cell * cell * 0.002) + 1e-12
    around = (pooled[:, :-1] / pooled[:, -1:])[pools]
    own = around[..., 3].mean(axis=1)
    own[row[met]] = real[met, 3]
    return around[..., :4], around[..., 4:], own


def write(mesh: Any, loops: Array, tint: Array) -> None:
    if stored := mesh.attributes.get(textures.TINT):
        values = read(stored.data, "color", 4)
    else:
        stored = mesh.attributes.new(textures.TINT, "FLOAT_COLOR", "CORNER")
        values = np.ones((len(mesh.loops), 4), np.float32)
    values[loops, :3] = pixels_from_rec709(tint)
    stored.data.foreach_set("color", values.ravel())
