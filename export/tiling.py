"""Lays one seamless tile over every face of a material, and puts what varies over metres into vertex colours."""

from pathlib import Path
from typing import Any

import numpy as np

from ..core.steps import Step, Steps, within
from ..nodes.graph import passes
from ..nodes.surface import flattening, portable, spaces
from ..nodes.surface.assembly import recipe_of
from ..scene.meshes import Array, read, unit
from . import remesh, sheets, textures, tiles
from .bake import aim, sheet_scene, too_large
from .charts import MAX_DENSITY, Atlas, sums
from .pieces import Job, Piece, write_uvs
from .scratch import scratch
from .stage import Stage
from .studio import studio

FINEST = 0.9  # Metres between vertex colours.
VERTICES = 22_000  # About the most that are added to a scene.
VAST = 2500.0  # Square metres. Of a face larger than this, such as the open sea, only so much counts.
MOST_PROBES = 40_000
ALIKE = 4  # Instances whose colours are averaged for a shared mesh.
_SPOTS = np.random.default_rng(0).dirichlet((1, 1, 1), 24)


def refine(stage: Stage, jobs: list[Job]) -> float:
    """Give large faces the vertices to hold colours. Returns the distance between those."""
    tiled: dict[Piece, list[Any]] = {}
    for job in (job for job in jobs if job.tiled):
        for piece in job.pieces:
            tiled.setdefault(piece, []).append(job.baked)
    found = {}
    for piece, materials in tiled.items():
        corners = piece.corners()
        wanted = np.any([piece.faces_of(material) for material in materials], axis=0)[piece.faces()]
        longest = np.linalg.norm(np.roll(corners, 1, axis=1) - corners, axis=2).max(axis=1)
        found[piece] = corners, sheets.areas(corners) * wanted, longest
    # A piece so large that it would take all the vertices, such as a sea, gets a coarser spacing of its own.
    totals = {piece: float(areas.sum()) for piece, (_, areas, _) in found.items()}
    spacing = max(FINEST, np.sqrt(3 * sum(min(total, VAST) for total in totals.values()) / VERTICES))
    keep = {name for job in jobs for name in flattening.attributes(job.material)}
    for piece, (corners, areas, longest) in found.items():
        own = spacing * np.sqrt(max(totals[piece] / VAST, 1))
        # Slivers, such as a column's flutes, would take very many cuts for very little.
        if not piece.deforms and (wanted := (longest > own) & (areas * 2 > longest * own / 8)).any():
            cut = remesh.refined(corners, remesh.corners_of(piece.mesh)[1], own, wanted)
            piece.wear(remesh.rebuilt(piece.mesh, cut, stage.stand_in(piece.name), keep))
    return float(spacing)


def _up_the_slope(height: Array, sine_squared: Array, steps: int) -> Array:
    return height * 2 ** (np.rint(np.log2(np.maximum(sine_squared, 1e-6)) * (-steps / 2)) / steps)


def projected(position: Array, normal: Array, origin: Array, lie: spaces.Lie) -> Array:
    """Metres along and up each face, as `spaces` lays a pattern on it. `normal` has one row for each triangle."""
    x, y, z = np.moveaxis(normal[:, None], 2, 0)
    exact, sine_squared = np.arctan2(y, x), 1 - z * z
    heading = np.floor((exact + spaces.SECTOR_TURN) / spaces.SECTOR) * spaces.SECTOR

    def along(point: Array, turn: Array) -> Array:
        return point[..., 1] * np.cos(turn) - point[..., 0] * np.sin(turn)

    if lie == "roof":
        local = position - origin
        radius = (
            np.maximum(abs((local[:, :1] * normal[:, None]).sum(axis=2)), 0.25) / np.maximum(sine_squared, 0.25) ** 0.5
        )
        across = along(local, exact) + along(origin, heading) + (exact - heading) * radius
        flat, level = np.stack([across, _up_the_slope(position[..., 2], sine_squared, 8)], axis=2), 0.004
    else:
        flat, level = (
            np.stack([along(position, heading), _up_the_slope(position[..., 2], sine_squared, 4)], axis=2),
            0.19,
        )
    return np.where((sine_squared < level)[..., None], position[..., :2], flat)


def _metres(part: sheets.Triangles, matrix: Array, material: Any, lie: spaces.Lie) -> Array:
    position, origin = part.values["position"], matrix[:3, 3]
    normal = part.facing if lie == "roof" else unit(part.values["normal"].sum(axis=1))
    # Smooth shading can turn a normal far from its face, along which the tile would be drawn out.
    normal = np.where((abs((normal * part.facing).sum(axis=1)) > 0.9)[:, None], normal, part.facing)
    if portable.sticks_to_object(material):
        axes = unit(matrix[:3, :3].T).T
        position, normal, origin = (position - origin) @ axes, normal @ axes, origin * 0
    return projected(position, normal, origin, lie)


def mean_colors(material: Any, part: sheets.Triangles, like: Any) -> tuple[Array, Array]:
    """The mean colour of each triangle, and whether any sample met it. Each is shrunk into one pixel."""
    count = len(part.face)
    side = max(int(np.ceil(np.sqrt(count))), 4)
    cells = np.column_stack(np.divmod(np.arange(count), side)[::-1])
    atlas = Atlas(
        cells[:, None] + np.array([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]]), np.arange(count), side, 1.0, margin=0
    )
    with scratch():
        copy = material.copy()
        passes.put_out(copy, (0.0, 0.0, 0.0), {"color": flattening.flatten(copy).values["color"]})
        with studio(
            sheet_scene(copy, sheets.sheet(part, atlas, flattening.attributes(copy)), like), ["color"]
        ) as camera:
            aim(camera, side, (side / 2, side / 2))
            planes = camera.shoot(side, side, int(np.clip(200_000 // count, 12, 128)))["color"]
    found = planes.reshape(4, -1).T[:count]
    if not found[:, 3].any():
        raise too_large(material)
    return found[:, :3] / np.maximum(found[:, 3:], 1e-6), found[:, 3] > 0


def _tile_colors(color: Array, uv: Array, cells: int) -> Array:
    """The mean of a tile under each triangle, blurred to so many `cells` along a side."""
    starts = np.linspace(0, len(color), min(cells, len(color)) + 1).astype(int)
    blocks = np.add.reduceat(np.add.reduceat(color, starts[:-1], axis=0), starts[:-1], axis=1)
    blocks /= np.outer(np.diff(starts), np.diff(starts))[..., None]
    spots = np.floor(_SPOTS @ uv * len(blocks)).astype(np.int64) % len(blocks)
    return blocks[spots[..., 1], spots[..., 0]].mean(axis=1)


def _pools(part: sheets.Triangles, owner: Array, cell: float) -> Array:
    """A label for each corner, the same for those of one mesh that lie together and face the same way."""
    normal = part.values["normal"]
    axis = abs(normal + (0.0, 1e-3, 2e-3)).argmax(axis=2)
    way = axis * 2 + (np.take_along_axis(normal, axis[..., None], 2)[..., 0] > 0)
    place = np.floor(part.values["position"] / cell + 0.371).astype(np.int64)
    keys = place @ (73856093, 19349663_000, 83492791_000_000) + way + owner[:, None] * 7919
    return np.unique(keys.ravel(), return_inverse=True)[1]


def _ratios(
    job: Job, parts: list[sheets.Triangles], uv: Array, color: Array, cells: int, cell: float, like: Any
) -> Array:
    """For each corner, the colour around it in the scene over that of the tile."""
    whole, wanted = sheets.joined(parts), flattening.attributes(job.material)
    areas, owner = whole.areas(), np.repeat(np.arange(len(parts)), [len(part.face) for part in parts])
    # Where there are too many triangles, the large ones are the likelier to be probed, and then count the same.
    chance = np.minimum(areas / max(np.sort(areas)[-MOST_PROBES // 2 :].min(), 1e-12), 1.0)
    chance *= min(MOST_PROBES / max(chance.sum(), 1.0), 1.0)
    probed = np.random.default_rng(0).random(len(areas)) <= chance
    probes, rows = [whole.picked(probed)], [np.flatnonzero(probed)]
    for index, use in enumerate(job.uses()):
        own = probed[owner == index]
        for matrix in use.piece.matrices[1 :: max(use.piece.count // ALIKE, 1)][: ALIKE - 1] if own.any() else ():
            probes.append(sheets.triangles(use.piece.mesh, matrix, use.faces, wanted).picked(own))
            rows.append(np.flatnonzero(probed & (owner == index)))
    real, met = mean_colors(job.material, sheets.joined(probes), like)
    row = np.concatenate(rows)
    weight = (met * areas[row] / np.maximum(chance[row], 1e-12))[:, None]
    both = np.column_stack([real, _tile_colors(color, uv[row], cells)]) * weight
    pools = _pools(whole, owner, cell).reshape(-1, 3)
    pooled = np.zeros((pools.max() + 1, 6))
    found = sums(pools[row].ravel(), both.repeat(3, axis=0))
    pooled[: len(found)] = found
    # A little of the overall mean steadies the pools that few samples met, and stands in for those that none did.
    pooled += both.sum(axis=0) / max(weight.sum(), 1e-12) * (cell * cell * 0.002) + 1e-12
    return (pooled[:, :3] / pooled[:, 3:])[pools]


def bake(job: Job, stage: Stage, samples: int, spacing: float, folder: Path) -> Steps[dict[str, Any]]:
    """As `Atlases.bake`."""
    recipe, wanted = recipe_of(job.material), flattening.attributes(job.material)
    side, size = tiles.tile_side(recipe), job.size
    while size // 2 >= max(side * MAX_DENSITY, 64):
        size //= 2
    channels = yield from within(
        0.0, 0.8, tiles.baking(recipe, side, size, samples, stage.source), f"Baking {job.material.name}"
    )
    yield Step(0.8, f"Laying {job.material.name}")
    parts = [use.piece.triangles(use.faces, wanted) for use in job.uses()]
    lie = recipe.material.lie
    laid = [_metres(part, piece.matrix, job.material, lie) for piece, part in zip(job.pieces, parts, strict=True)]
    uv, color = np.concatenate(laid) / side - tiles.ORIGIN, channels["color"]
    ratio = _ratios(job, parts, uv, color, int(np.ceil(side / spacing * 6)), spacing / 3, stage.source)
    # Vertex colours can only darken, so the texture is made as much brighter as they need and it can bear.
    brightest = np.percentile(color[::2, ::2], 99.8, axis=(0, 1))
    gain = np.minimum(np.percentile(ratio, 99.8, axis=(0, 1)), 1 / np.maximum(brightest, 1e-4)).clip(1e-3, None)
    channels["color"] = color * gain.astype(np.float32)
    tints = (ratio / gain).clip(0, 1)
    for piece, part, own, tint in zip(
        job.pieces, parts, sheets.shares(uv, parts), sheets.shares(tints, parts), strict=True
    ):
        write_uvs(piece.mesh, part.loops, np.round(own - np.floor(own.mean(axis=(0, 1))), 5))
        _write_tints(piece.mesh, part.loops, tint)
    facts = {"layout": "tile", "pixels": size, "density": round(size / side, 3), "metres": side}
    return facts | textures.dress(job, channels, folder)


def _write_tints(mesh: Any, loops: Array, tint: Array) -> None:
    if stored := mesh.attributes.get(textures.TINT):
        values = read(stored.data, "color", 4)
    else:
        stored, values = (
            mesh.attributes.new(textures.TINT, "FLOAT_COLOR", "CORNER"),
            np.ones((len(mesh.loops), 4), np.float32),
        )
    values[loops, :3] = tint
    stored.data.foreach_set("color", values.ravel())
