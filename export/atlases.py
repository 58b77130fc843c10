"""Bakes a material into unique texels for every face that has it."""

from functools import cache
from pathlib import Path
from typing import Any

from ..core.errors import ScaenaError
from ..core.steps import Steps, within
from ..nodes.targets.blender import flattening, portable
from ..scene.meshes import Array
from . import charts, grain, haze, sheets, textures, traced
from .bake import bake
from .options import Options
from .pieces import Job, write_uvs
from .stage import Stage
from .unfogged import name_of


def _unwrapped(part: sheets.Triangles, positions: Array, job: Job) -> charts.Atlas:
    """An atlas of the job's size, or the next that holds all the charts."""
    while True:
        try:
            return charts.unwrap(positions, part.vertices, part.face, part.facing, job.size, job.enough)
        except charts.CrowdedError as error:
            if job.size >= charts.MAX_SIZE:
                raise ScaenaError(f"Cannot bake material {name_of(job.material)!r}: {error}") from None
            job.size *= 2


class Atlases:
    def __init__(self, stage: Stage, options: Options, folder: Path) -> None:
        self._stage, self._options, self._folder = stage, options, folder
        self._solids = cache(lambda: haze.solids(stage.pieces))

    def _effort(self, job: Job, part: sheets.Triangles, atlas: charts.Atlas) -> Steps[grain.Effort]:
        samples = self._options.samples
        if self._options.mode == "atlas" or samples < 4 or not job.pieces[0].solid:
            return grain.Effort(samples)
        return (yield from within(0, 0, grain.effort_for(job.material, part, atlas, samples, self._stage.source)))

    def bake(self, job: Job) -> Steps[dict[str, Any]]:
        """Fill the job's material and give its faces their UVs. Returns the facts of the result."""
        stage, wanted = self._stage, flattening.attributes(job.material)
        parts = [use.piece.triangles(use.faces, wanted).welded() for use in job.uses()]
        whole = sheets.joined(parts)
        if uniform := portable.is_uniform(job.material):  # One triangle then tells its values.
            whole, job.size = whole.picked(whole.areas().argmax(keepdims=True)), charts.MIN_SIZE
        is_haze = flattening.PREFIX + "gap" in wanted
        atlas = _unwrapped(whole, haze.evened(parts) if is_haze and not uniform else whole.values["position"], job)
        samples = self._options.samples
        if flattening.needs_real_mesh(job.material):
            channels = yield from traced.bake(job, parts, atlas, samples, stage.pieces, stage.source)
        elif is_haze:
            solids = None if job.pieces[0].is_sprite else self._solids()
            measured = haze.measured(whole, atlas, solids, stage.source.camera)
            channels = yield from bake(job.material, *measured, samples, stage.source)
        else:
            effort = grain.Effort(1) if uniform else (yield from self._effort(job, whole, atlas))
            channels = yield from grain.bake_with(effort, job.material, whole, atlas, stage.source)
            samples = effort.total
        if uniform:
            return {"layout": "plain", "pixels": 0, "density": 0} | textures.dress(job, channels, self._folder)
        for piece, part, flat in zip(job.pieces, parts, sheets.shares(atlas.flat, parts), strict=True):
            write_uvs(piece.mesh, part.loops, flat / atlas.side)
        facts = {"layout": "atlas", "pixels": atlas.size, "density": round(atlas.density, 3), "samples": samples}
        return facts | textures.dress(job, channels, self._folder)
