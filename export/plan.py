"""Gathers the faces that must be baked into jobs, and gives each its size and its name."""

from collections import defaultdict
from functools import cache
from typing import Any

import bpy
import numpy as np

from ..core.report import Report, listing
from ..nodes.surface.definitions import find_overlay
from ..nodes.targets.blender import flattening, portable
from ..nodes.targets.blender.assembly import recipe_of
from . import budget, water
from .charts import MAX_DENSITY
from .claims import FILL, Claim, Judge, Traits, is_unrolled, tile_side
from .facings import Facing, sorted_by_facing, with_foot
from .options import Options
from .pieces import Job, Piece, assign
from .stage import Stage
from .unfogged import key_of, name_of

SPRITE_DENSITY, HAZE_DENSITY, FIXTURE_DENSITY = 32.0, 20.0, 128.0  # Texels to a metre.
LEAST_EFFECT_SIZE = 256
HARDLY_SEEN = 0.02  # What the area of particles and undersides counts for.


def _by_facing(material: bpy.types.Material, claims: list[Claim]) -> dict[Facing | None, list[Claim]]:
    if not portable.varies_by_slope(material):
        return {None: claims}
    recipe, areas = recipe_of(material), [claim.piece.areas()[claim.faces] for claim in claims]
    slopes = np.concatenate([claim.piece.slopes()[claim.faces] for claim in claims])
    facings = sorted_by_facing(slopes, np.concatenate(areas), strict=bool(recipe.material.rows))
    for name, values in recipe.overlays.items():
        if not (rises := find_overlay(name).rises):
            continue
        ground, reach = (values[key] for key in rises)
        heights = np.concatenate([claim.piece.heights(ground)[claim.faces] for claim in claims])
        facings = with_foot(facings, heights, np.concatenate(areas), reach / 2)
    found = defaultdict[Facing | None, list[Claim]](list)
    for facing, mask in facings.items():
        shares = np.split(mask, np.cumsum([len(each) for each in areas]))
        for claim, area, own in zip(claims, areas, shares, strict=False):
            faces = claim.faces.copy()
            faces[claim.faces] = own
            found[facing] += [claim._replace(faces=faces, area=float(area[own].sum()))] if own.any() else []
    return found


class _Sizer:
    def __init__(self, judge: Judge, density: float) -> None:
        self.options, self.traits, self.density = judge.options, judge.traits, density
        self._nearness = cache(lambda piece: budget.nearness(piece, judge.stage.source.camera))

    def _limits(self, material: bpy.types.Material, tiled: bool, pieces: list[Piece]) -> tuple[int, float]:
        """The most texels along a side, and enough of them to a metre."""
        size, traits = self.options.texture_size, self.traits(material)
        if tiled:
            return max(size // (4 if all(is_unrolled(each, material) for each in pieces) else 2), 64), MAX_DENSITY
        if all(piece.is_sprite for piece in pieces):
            return max(size // 4, LEAST_EFFECT_SIZE), SPRITE_DENSITY
        if traits.is_haze:
            return max(size // 4, LEAST_EFFECT_SIZE), HAZE_DENSITY
        if not traits.tileable and material.get("scaena"):
            return max(size // 2, LEAST_EFFECT_SIZE), FIXTURE_DENSITY
        if self.options.mode == "auto" and water.is_sea(material):
            return max(size // 3 // 32 * 32, 64), MAX_DENSITY
        return size, self.density if traits.tileable else MAX_DENSITY

    def _shares_budget(self, job: Job) -> bool:
        """Haze is exempt, since it packs so small."""
        is_haze = self.traits(job.material).is_haze and not job.pieces[0].is_sprite
        return bool(job.material.get("scaena")) and not is_haze and (job.tiled or self.options.mode != "atlas")

    def want(self, job: Job, claims: list[Claim]) -> budget.Want:
        metres = tile_side(job.material) if job.tiled else (job.area / FILL) ** 0.5
        seen = sum(claim.area * (claim.piece.count if claim.piece.solid else HARDLY_SEEN) for claim in claims)
        if job.facing and job.facing.name == "under":
            seen *= HARDLY_SEEN
        if water.is_sea(job.material):
            seen = min(seen, budget.WIDE / 2) if job.tiled else budget.SURF  # Surf is fine, and a swell smooth.
        return budget.Want(job, metres, seen, max(map(self._nearness, job.pieces)))

    def jobs(self, claims: list[Claim], unique: set[int]) -> dict[Job, list[Claim]]:
        """The jobs, still without their baked materials, if the `unique` claims go into atlases."""
        grouped, jobs = defaultdict[tuple[Any, bool], list[Claim]](list), dict[Job, list[Claim]]()
        for index, claim in enumerate(claims):
            grouped[claim.material, index not in unique].append(claim)
        for material, tiled in sorted(grouped, key=lambda key: (key_of(key[0]), key[1])):
            everyone = grouped[material, tiled]
            for facing, own in _by_facing(material, everyone).items() if tiled else [(None, everyone)]:
                pieces, area = list(dict.fromkeys(claim.piece for claim in own)), sum(claim.area for claim in own)
                jobs[Job(material, None, tiled, pieces, area, *self._limits(material, tiled, pieces), facing)] = own
        wants = [self.want(job, own) for job, own in jobs.items() if self._shares_budget(job)]
        budget.share_texels(wants, self.options.texture_size, any(self.traits(job.material).is_haze for job in jobs))
        return jobs


def _jobs(judge: Judge) -> dict[Job, list[Claim]]:
    needed, wished, density = judge.choice(claims := judge.claims())
    jobs = (sizer := _Sizer(judge, density)).jobs(claims, needed | wished)
    if not wished:
        return jobs
    # In a large scene a small atlas gets few texels, and may be less sharp than its material's main tile is anyway.
    sharpness = {(job.material, job.tiled): job.size / sizer.want(job, jobs[job]).metres for job in reversed(jobs)}
    blurred = {each for (each, tiled), own in sharpness.items() if not tiled and own < sharpness.get((each, True), 0)}
    kept = {index for index in wished if claims[index].material not in blurred}
    return jobs if kept == wished else sizer.jobs(claims, needed | kept)


def _note(job: Job, traits: Traits, options: Options, report: Report) -> None:
    material = job.material
    ours, name = bool(material.get("scaena")), f"Material {name_of(material)!r}"
    if not ours and (found := flattening.viewing(material)):
        report.warnings.append(f"{name} changes with the view, and is baked as seen square on: {listing(found)}")
    if found := portable.losses(material):
        (report.notes if ours else report.warnings).append(f"{name} is exported without its {listing(found)}")
    if portable.moves(material):
        report.notes.append(f"{name} moves, and is baked as it is on this frame")
    if portable.is_outdated(material):
        report.notes.append(f"{name} is from an older release, so it has an atlas: make it again to get a sharper tile")
    elif options.mode == "tile" and not job.tiled and any(piece.solid for piece in job.pieces):
        report.notes.append(f"{name} has no seamless form, so it has an atlas")
    if job.tiled and any(find_overlay(each).in_crevices for each in recipe_of(material).overlays):
        report.notes.append(f"{name} is a tile, on which the seams in crevices are soft")
    if traits.placed and (shared := [piece.name for piece in job.pieces if piece.count > 1 and piece.solid]):
        report.notes.append(f"{name} has one pattern on all instances of {listing(shared)}, which stay shared")


def plan(stage: Stage, options: Options, report: Report) -> list[Job]:
    """The bakes. Faces get the materials that those will fill."""
    judge = Judge(stage, options)
    for piece in stage.pieces:
        water.mend(piece)
    stage.pieces = [part for piece in stage.pieces for part in judge.parted(piece)]
    jobs = _jobs(judge)
    has_tile, named = {job.material for job in jobs if job.tiled}, set[Any]()
    for job, claims in jobs.items():
        if job.tiled:
            suffix = f" {job.facing.name.title()}" if job.facing and job.material in named else ""
            named.add(job.material)
        else:
            suffix = " Atlas" * (job.material in has_tile)
        job.baked = bpy.data.materials.new(stage.stand_in(name_of(job.material) + suffix))
        for claim in claims:
            assign(claim.piece.mesh, claim.faces, job.baked)
        _note(job, judge.traits(job.material), options, report)
    return list(jobs)
