"""Trial bakes of small patches from all over a surface, which tell how grainy and how bumpy it is."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..core.steps import Steps
from ..scene.meshes import Array, unit
from . import sheets, textures
from .bake import SQUARE, Channels, bake
from .charts import Atlas

PATCHES, PATCH = 10, 8  # A trial has so many patches along a side, each of so many texels.
SPOTS = 56  # Or so many single texels.
FINEST, WIDEST = 4, 4096  # An atlas is baked at most so many times as fine, and so many pixels wide.
BUMP = 0.125  # Texels.
SMALL = 256  # Pixels. So small a bake is cheaper than its trial.
MEAN, TAIL = 1.9, 7.5  # Levels of 255, on average and at the 95th percentile. The rest of the limit is for JPEG.


def finely(material: Any, part: sheets.Triangles, atlas: Atlas, samples: int, fine: int, like: Any) -> Steps[Channels]:
    """As `bake`, with each texel the mean of `fine` by `fine` smaller ones. The finest also has Cycles' own slopes."""
    finer = replace(atlas, size=atlas.size * fine, density=atlas.density * fine, margin=atlas.margin * fine)
    channels = yield from bake(material, part, finer, samples, like, BUMP * fine * (fine >= FINEST))
    if fine == 1:
        return channels

    def shrunk(values: Array) -> Array:
        return np.add.reduce([values[y::fine, x::fine] for y in range(fine) for x in range(fine)]) / np.float32(fine**2)

    if "color" in channels and (alpha := channels["surface"][..., :1]).min() < 1:  # What is clear has no colour.
        channels["color"] = shrunk(channels["color"] * (alpha + 1e-4)) / shrunk(alpha + 1e-4)
    channels = {name: values if len(values) == atlas.size else shrunk(values) for name, values in channels.items()}
    if "normal" in channels:
        channels["normal"] = unit(channels["normal"] - np.float32(0.5)) / 2 + np.float32(0.5)
    return channels


def _patches(part: sheets.Triangles, density: float, across: int, texels: int) -> tuple[sheets.Triangles, Atlas]:
    """Squares of texels side by side. One that is larger than its triangle runs on in that one's plane."""
    count, ends, side = across**2, np.cumsum(part.areas()), texels / density
    patches = part.picked(np.searchsorted(ends, (np.arange(count) + 0.5) / count * ends[-1]).repeat(2))
    edges = (patches.values["position"][:, 1:] - patches.values["position"][:, :1]).astype(float)
    facing = unit(np.cross(edges[:, 0], edges[:, 1]))
    along = unit(np.cross(np.where(abs(facing[:, 2:]) > 0.9, (0, 1, 0), (0, 0, 1)), facing))  # As a tile lies.
    square = np.tile(SQUARE, (count, 1, 1)) * side
    shares = (square - side / 2) @ np.stack([along, np.cross(facing, along)], axis=1) @ np.linalg.pinv(edges)
    middle = np.random.default_rng(0).dirichlet((1, 1, 1), count).repeat(2, axis=0)[:, None]
    weights = middle + np.concatenate([-shares.sum(axis=2, keepdims=True), shares], axis=2)
    patches.values = {name: sheets.carried(name, weights, values) for name, values in patches.values.items()}
    cells = np.column_stack(np.divmod(np.arange(count), across)).repeat(2, axis=0)[:, None] * side
    return patches, Atlas(square + cells, np.arange(count).repeat(2), across * texels, density, margin=0)


def _inside(values: Array) -> Array:
    """Without the patches' borders, where a slope is taken from the next patch."""
    inside = np.isin(np.arange(len(values)) % PATCH, range(1, PATCH - 1))
    return values[inside][:, inside]


def _is_close(trial: Channels, truth: Channels) -> bool:
    seen = _inside(truth["surface"][..., 0]) > 0.5
    for name in truth.keys() & {"color", "surface", "normal"} if seen.any() else ():
        one, other = (_inside(channels[name])[seen] for channels in (trial, truth))
        if name == "color":
            one, other = textures.srgb(one), textures.srgb(other)
        error = abs(one - other)[..., slice(1, 2) if name == "surface" else slice(3)] * 255
        if error.mean() > MEAN or np.percentile(error, 95) > TAIL:
            return False
    return True


def fineness(material: Any, part: sheets.Triangles, atlas: Atlas, samples: int, like: Any) -> Steps[int]:
    """How many times as fine an atlas must be baked, if the grain within a texel is not to turn into noise."""
    if (most := min(FINEST, WIDEST // atlas.size)) < 2 or atlas.size * FINEST <= 2 * SMALL:
        return max(most, 1)
    trial = _patches(part, atlas.density, PATCHES, PATCH)
    truth = yield from finely(material, *trial, 4, FINEST + 1, like)
    for fine in range(1, most):
        if _is_close((yield from finely(material, *trial, samples, fine, like)), truth):
            return fine
    return most


def match_relief(tile: Channels, material: Any, part: sheets.Triangles, density: float, like: Any) -> Steps[None]:
    """Make a tile's normals lean as far as those of the real surface do in a render.

    Strata are cut at another angle on each slope, and a sheer step shows less in a render than its height says.
    """
    real = yield from bake(material, *_patches(part, density, SPOTS, 1), 12, like, 12**-0.5)
    if "normal" in real:
        tilt = tile["normal"] - np.float32(0.5)
        leans = (np.sqrt((each[..., :2] ** 2).mean(axis=(0, 1))) for each in (real["normal"] - 0.5, tilt[::2, ::2]))
        tilt[..., :2] *= (next(leans) / np.maximum(next(leans), 1e-6)).clip(0.5, 2.0)
        tile["normal"] = unit(tilt) / 2 + np.float32(0.5)
