"""Trial bakes of small patches from all over a surface, which tell how grainy and how bumpy it is."""

from dataclasses import replace
from typing import Any, NamedTuple

import bpy
import numpy as np

from ..core.srgb import encoded
from ..core.steps import Steps
from ..scene.meshes import Array, unit
from . import sheets
from .bake import SQUARE, Channels, bake
from .charts import Atlas

PATCHES, PATCH = 9, 7  # A trial has so many patches along a side, each of so many texels.
SPOTS = 56  # Or so many single texels.
BUMP = 0.125  # Texels, over which a render takes a slope.
CHEAP, MOST = 1 << 20, 1 << 26  # Samples in all: so few cost less than a trial, and so many are the limit.
MEAN, TAIL = 2.0, 8.0  # Levels of 255, on average and at the 95th percentile. The rest of the limit is for JPEG.


class Effort(NamedTuple):
    samples: int
    halved: bool = False  # Each texel is then the mean of four, each with so many samples.
    bump: float = 0.0  # As for `bake`.
    lean: float = 1.0  # What the slopes are multiplied by.

    @property
    def total(self) -> int:
        return self.samples * 4**self.halved


def bake_with(
    effort: Effort, material: bpy.types.Material, part: sheets.Triangles, atlas: Atlas, like: Any
) -> Steps[Channels]:
    if effort.halved:
        channels = yield from _halved(material, part, atlas, effort.samples, like)
    else:
        channels = yield from bake(material, part, atlas, effort.samples, like, effort.bump)
    if effort.lean != 1:
        _lean(channels, effort.lean)
    return channels


def _lean(channels: Channels, by: float | Array) -> None:
    if "normal" in channels:
        tilt = unit(channels["normal"] - np.float32(0.5))
        tilt[..., :2] *= by
        tilt[..., 2] = np.sqrt((1 - tilt[..., 0] ** 2 - tilt[..., 1] ** 2).clip(0.01, None))
        channels["normal"] = unit(tilt) / 2 + np.float32(0.5)


def _halved(
    material: bpy.types.Material, part: sheets.Triangles, atlas: Atlas, samples: int, like: Any
) -> Steps[Channels]:
    finer = replace(atlas, size=atlas.size * 2, density=atlas.density * 2, margin=atlas.margin * 2)
    channels = yield from bake(material, part, finer, samples, like)

    def shrunk(values: Array) -> Array:
        return (values[::2, ::2] + values[::2, 1::2] + values[1::2, ::2] + values[1::2, 1::2]) / np.float32(4)

    if "color" in channels and (alpha := channels["surface"][..., :1]).min() < 1:  # What is clear has no colour.
        channels["color"] = shrunk(channels["color"] * (alpha + 1e-4)) / shrunk(alpha + 1e-4)
    channels = {name: values if len(values) == atlas.size else shrunk(values) for name, values in channels.items()}
    _lean(channels, 1.0)
    return channels


def _patches(
    part: sheets.Triangles, along: Array, density: float, across: int, texels: int
) -> tuple[sheets.Triangles, Atlas]:
    """Squares of texels side by side, whose rows run `along` each triangle. They may run on past it, in its plane."""
    count, ends, side = across**2, np.cumsum(part.areas()), texels / density
    patches = part.picked(rows := np.searchsorted(ends, (np.arange(count) + 0.5) / count * ends[-1]).repeat(2))
    edges = (patches.values["position"][:, 1:] - patches.values["position"][:, :1]).astype(float)
    facing = unit(np.cross(edges[:, 0], edges[:, 1]))
    along = unit(np.cross(np.cross(facing, along[rows] + (1e-6, 2e-6, 3e-6)), facing))
    square = np.tile(SQUARE, (count, 1, 1)) * side
    shares = (square - side / 2) @ np.stack([along, np.cross(facing, along)], axis=1) @ np.linalg.pinv(edges)
    middle = np.random.default_rng(0).dirichlet((1, 1, 1), count).repeat(2, axis=0)[:, None]
    weights = middle + np.concatenate([-shares.sum(axis=2, keepdims=True), shares], axis=2)
    turning = unit(weights @ patches.values["normal"])  # A patch bends on as its triangle does.
    patches.values = {name: sheets.carried(name, weights, values) for name, values in patches.values.items()}
    patches.values |= {"normal": turning} if texels > 1 else {}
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
            one, other = encoded(one), encoded(other)
        error = abs(one - other)[..., slice(1, 2) if name == "surface" else slice(3)] * 255
        if error.mean() > MEAN or np.percentile(error, 95) > TAIL:
            return False
    return True


def _best_lean(trial: Channels, truth: Channels) -> float:
    """A pore that is smaller than a texel tilts it less in a render than its depth says."""
    if "normal" not in trial or "normal" not in truth:
        return 1.0
    own, real = (_inside(channels["normal"])[..., :2] - 0.5 for channels in (trial, truth))
    best = float((own * real).sum() / max((own * own).sum(), 1e-9))
    return max(best, 0.6) if 0 < best < 0.95 else 1.0


def effort_for(
    material: bpy.types.Material, part: sheets.Triangles, atlas: Atlas, samples: int, like: Any
) -> Steps[Effort]:
    """The least with which the grain within a texel does not turn into noise."""
    exact = [Effort(count, bump=max(BUMP, count**-0.5)) for count in (16, 32, 64) if count > samples]
    efforts = [Effort(samples), Effort(samples, halved=True), *exact]
    # Cycles' own slopes take about twice as long.
    efforts[1:] = [each for each in efforts[1:] if each.total * (1 + bool(each.bump)) * atlas.size**2 <= MOST]
    if len(efforts) == 1 or efforts[-1].total * atlas.size**2 <= CHEAP:
        return efforts[-1]
    trial = _patches(part, sheets.frame(part, atlas.flat)[0][:, 0], atlas.density, PATCHES, PATCH)
    truth = yield from bake(material, *trial, 128, like, BUMP)
    chosen = efforts[0]
    for effort in efforts:
        found = yield from bake_with(effort, material, *trial, like)
        chosen = effort._replace(lean=_best_lean(found, truth))
        _lean(found, chosen.lean)
        if _is_close(found, truth):
            break
    return chosen


def spots(
    material: bpy.types.Material, part: sheets.Triangles, along: Array, density: float, like: Any
) -> Steps[Channels]:
    """Single texels from all over the real surface, as a render shows them."""
    return bake(material, *_patches(part, along, density, SPOTS, 1), 12, like, 12**-0.5)


def match_relief(tile: Channels, real: Channels) -> None:
    """Make a tile's normals lean as far as the `real` ones do.

    Strata are cut at another angle on each slope, and a sheer step shows less in a render than its height says.
    """
    if "normal" in real and "normal" in tile:
        leans = [np.sqrt(((each["normal"][..., :2] - 0.5) ** 2).mean(axis=(0, 1))) for each in (real, tile)]
        _lean(tile, (leans[0] / np.maximum(leans[1], 1e-6)).clip(0.5, 2.0))


def match_roughness(tile: Channels, real: Channels) -> None:
    """Make a tile's roughness vary as much as the `real` one does."""
    own, found = tile["surface"][..., 1], real["surface"][..., 1]
    # What the tile cannot show at all, such as a damp band, gets a material of its own.
    if (alike := found[(found > own.min() - 0.05) & (found < own.max() + 0.05)]).size > SPOTS:
        own += (own - own.mean()) * (np.clip(alike.std() / max(own.std(), 1e-6), 0.6, 1.4) - 1)
        own.clip(0, 1, out=own)
