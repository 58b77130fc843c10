"""Chooses a tile's seed. A tile is one small sample of a material, and by chance may have no lichen, or all of it."""

from typing import Any

import numpy as np

from ..nodes.graph import Float, shading
from ..nodes.targets.blender import emit, sockets
from ..nodes.targets.blender.assembly import main_node
from ..nodes.targets.blender.patches import overlays
from . import sheets, tiles, tints
from .bake import SQUARE

SEEDS, CELLS = 16, 4  # Each seed's tile is sampled in so many squares along a side.
NEAR = 0.003  # The material's own seed stays unless another is this much more typical.


def _traits(means: Any) -> Any:
    """The mean and the contrast of lightness and of roughness, from the last axis of `tints.means`."""
    light, roughness = means[..., 4], means[..., 3]
    spreads = (means[..., :3] @ tints.GREY - light**2, means[..., 5] - roughness**2)
    return np.stack([light, roughness, *np.sqrt(np.maximum(spreads, 0))], axis=-1)


def make_typical(material: Any, side: float, upward: float, foot: float | None, like: Any, samples: int) -> None:
    """Give a throwaway tile material the seed with which it is most like all its seeds together."""
    holders = [main_node(material), *(overlays.controls(material, each) for each in overlays.overlays_on(material))]
    seeds = {socket: socket.default_value for socket in (sockets.port(each.inputs, "seed") for each in holders)}
    for socket, seed in seeds.items():
        sockets.feed(socket, emit.write_value(material.node_tree, shading.attribute("seed").out(Float, "Fac") + seed))
    cells = np.indices((CELLS, CELLS)).reshape(2, -1).T[:, None, None] + SQUARE
    parts = [tiles.square(cells.reshape(-1, 3, 2) * side / CELLS, side, upward, foot) for _ in range(SEEDS)]
    for shift, part in enumerate(parts):
        part.values["scaena_seed"] = np.full((*part.vertices.shape, 3), shift, np.float32)
    means = tints.means(material, sheets.joined(parts), like, samples)[0].reshape(SEEDS, len(parts[0].face), -1)
    misses = abs(_traits(means.mean(axis=1)) - _traits(means.mean(axis=(0, 1)))).sum(axis=1)
    misses[0] -= NEAR
    for socket, seed in seeds.items():
        sockets.feed(socket, seed + int(misses.argmin()))
