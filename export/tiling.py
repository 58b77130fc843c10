"""Lays one seamless tile over the faces of a job, and puts what varies over metres into vertex colours."""

from pathlib import Path
from typing import Any

import numpy as np

from ..core.steps import Step, Steps, within
from ..nodes.surface.limbs import UNROLLED
from ..nodes.targets.blender import flattening, portable, resizing
from ..nodes.targets.blender.assembly import assemble, recipe_of
from ..scene.meshes import Array
from . import grain, projection, rims, seeds, sheets, textures, tiles, tints
from .bake import Channels
from .charts import MAX_DENSITY
from .facings import Facing
from .pieces import Job, assign, write_uvs
from .scratch import scratch
from .stage import Stage
from .unfogged import name_of

APART, STEP = 0.02, 0.1  # Faces whose roughness lies so far outside a tile's own range get a material for each step.
LEAST_SHARE = 0.03  # Of a tile's area, for such a material.


def _finishes(whole: sheets.Triangles, real: Array, laid: Array, blocks: Array) -> dict[str, tuple[Array, float]]:
    """Masks of triangles, each with its roughness over the tile's. `real` and `laid` have both for each triangle.

    Vertex colours cannot carry roughness, so a damp band is a second material on the same textures.
    """
    areas = whole.areas() + 1e-12
    face = np.unique(whole.face, return_inverse=True)[1]
    own = (np.bincount(face, real * areas) / np.bincount(face, areas))[face]
    low, high = blocks.min() - APART, blocks.max() + APART
    step = (np.ceil((own - high).clip(0, None) / STEP) - np.ceil((low - own).clip(0, None) / STEP)).astype(int)
    for each in sorted(set(step.tolist()) - {0}, key=abs, reverse=True):  # A rare one joins the next that is nearer.
        if areas[mask := step == each].sum() < LEAST_SHARE * areas.sum():
            step[mask] -= np.sign(each)
    steps = sorted(set(step.tolist()), key=abs, reverse=True)
    names = [f"{'Matte' if each > 0 else 'Gloss'} {abs(each)}" for each in steps[:-1]]
    masks = dict(zip([*names, ""], (step == each for each in steps), strict=True))
    return {
        name: (mask, float(real[mask] @ areas[mask] / max(laid[mask] @ areas[mask], 1e-12)))
        for name, mask in masks.items()
    }


def _channels(job: Job, side: float, scale: float, samples: int, like: Any) -> Steps[Channels]:
    recipe, size = recipe_of(job.material), job.size
    while size // 2 >= max(side * scale * MAX_DENSITY, 64):
        size //= 2
    _, upward, foot = job.facing or Facing("", tiles.usual_slope(recipe))
    with scratch():
        material = assemble(recipe, side, "ground" if upward > tiles.LEVEL else "wall", scale)
        resizing.resize_relief(material, resizing.relief_of(job.material))
        seeds.make_typical(material, side, upward, foot, like, min(size * size, 1 << 16))
        channels = yield from tiles.baking(material, side, size, samples, like, upward, foot)
    if portable.is_roof_tile(job.material):  # Its relief is modelled.
        del channels["normal"]
    return channels


def bake(job: Job, stage: Stage, samples: int, spacing: float, folder: Path) -> Steps[dict[str, Any]]:
    """As `Atlases.bake`."""
    recipe, wanted = recipe_of(job.material), flattening.attributes(job.material) | {rims.TILT}
    wanted |= {UNROLLED} if portable.follows_limbs(job.material) else set()
    parts = [use.piece.triangles(use.faces, wanted) for use in job.uses()]
    whole, per_uv = sheets.joined(parts), portable.metres_per_uv(job.material)
    scale = round(projection.limb_density(whole) if per_uv is None else projection.density(whole, per_uv), 2)
    scale = float(np.clip(scale, *projection.TRUE_TO_SCALE)) / resizing.metre_of(job.material)
    side = tiles.tile_side(recipe) / scale
    baking = _channels(job, side, scale, samples, stage.source)
    channels = yield from within(0.0, 0.8, baking, f"Baking {name_of(job.material)}")
    size = len(channels["color"])
    yield Step(0.8, f"Laying {name_of(job.material)}")
    lie, pairs = recipe.material.lie, zip(job.pieces, parts, strict=True)
    metres = np.concatenate([projection.metres(part, piece.matrix, job.material, lie) for piece, part in pairs])
    seen = whole.facing[:, 2] > -0.5  # Undersides count only if there is nothing else.
    seen |= not whole.areas()[seen].any()
    shown, along = whole.picked(seen), sheets.frame(whole, metres)[0][seen, 0]
    spots = yield from within(0.8, 0.8, grain.spots(job.material, shown, along, size / side, stage.source))
    grain.match_relief(channels, spots)
    if not recipe.material.rows:  # Modelled panes show only a part of their tile, which is no measure for the rest.
        grain.match_roughness(channels, spots)
    uv = metres / (tiles.tile_side(recipe), tiles.tile_height(recipe)) - tiles.ORIGIN
    color, roughness = channels["color"], channels["surface"][..., 1:2]
    # Modelled panes and roof tiles lie on their very places in the rows, and not on what is between them.
    cells = size if recipe.material.rows else int(np.ceil(side / spacing * 6))
    blocks = tints.blurred(np.concatenate([color, roughness], axis=2), cells)
    real, laid, own_roughness = tints.measured(job.material, parts, uv, blocks, spacing / 3, stage.source)
    ratio = real[..., :3] / laid[..., :3]
    # Vertex colours and factors can only lower a value, so the textures are raised as far as they need and can bear.
    brightest = np.percentile(color[::2, ::2], 99.8, axis=(0, 1))
    gain = np.minimum(np.percentile(ratio, 99.8, axis=(0, 1)), 1 / np.maximum(brightest, 1e-4)).clip(1e-3, None)
    channels["color"] = color * gain.astype(np.float32)
    finishes = _finishes(whole, own_roughness, laid[..., 3].mean(axis=1), blocks[..., 3])
    roughness *= np.float32(roughest := max(1e-3, *(factor for _, factor in finishes.values())))
    shades = sheets.shares((ratio / gain).clip(0, 1), parts)
    for piece, part, own, tint in zip(job.pieces, parts, sheets.shares(uv, parts), shades, strict=True):
        write_uvs(piece.mesh, part.loops, np.round(own - np.floor(own.mean(axis=(0, 1))), 5))
        tints.write(piece.mesh, part.loops, tint)
    facts = {"layout": "tile", "pixels": size, "density": round(size / side, 3), "metres": round(side, 4)}
    facts |= textures.dress(job, channels, folder) | ({"facing": job.facing.name} if job.facing else {})
    for name, (mask, factor) in finishes.items():
        material = job.baked
        if name:
            job.finishes.append(material := job.baked.copy())
            material.name = stage.stand_in(f"{stage.names[job.baked.name]} {name}")
            for piece, part, own in zip(job.pieces, parts, sheets.shares(mask, parts), strict=True):
                assign(piece.mesh, part.face[own], material)
        textures.smoothen(material, factor / roughest)
    return facts
