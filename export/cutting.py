"""Cuts meshes ahead of the bakes: for atlases that pack well, and for tiles that follow the surface."""

from typing import Any

import numpy as np

from ..core.report import Report
from ..nodes.surface.limbs import UNROLLED
from ..nodes.targets.blender import flattening, portable, resizing
from ..nodes.targets.blender.assembly import recipe_of
from ..scene.meshes import triangle_areas
from . import remesh, rims, sheets
from .pieces import Job, Piece

MOST_CUTS = 16  # Of one face, along its length.
FINEST = 0.9  # Metres between vertex colours.
VERTICES = 22_000  # About the most that are added to a scene.
VAST = 2500.0  # Square metres. Of a face larger than this, such as the open sea, only so much counts.


def _shorten(job: Job, keep: set[str]) -> None:
    """Cut faces that are longer than their atlas need be wide, such as a line down a road."""
    width = job.area**0.5 * 1.5
    for piece in job.pieces:
        if piece.solid and not piece.deforms and np.ptp(piece.points(), axis=0).sum() > width:
            corners = piece.corners()
            longest = sheets.longest(corners) * piece.faces_of(job.baked)[piece.faces()]
            if longest.max() > (limit := max(width, longest.max() / MOST_CUTS)) * 1.3:
                piece.recut(remesh.refined(corners, remesh.corners_of(piece.mesh)[1], limit, longest > limit), keep)


def _cut_at_tide(job: Job, keep: set[str]) -> None:
    """So that no face is half wet, since each gets one finish."""
    recipe = recipe_of(job.material)
    if not recipe.material.tide or portable.sticks_to_object(job.material):
        return
    level = recipe.material.tide(recipe.values) * resizing.metre_of(job.material)
    for piece in (piece for piece in job.pieces if not piece.deforms):
        if (heights := piece.corners()[..., 2] - level).min() < 0 < heights.max():
            piece.recut(remesh.sliced(heights, remesh.corners_of(piece.mesh)[1]), keep)


def _refine(jobs: list[Job], keep: set[str]) -> float:
    """Give large faces the vertices to hold colours. Returns the distance between those."""
    tiled: dict[Piece, list[Any]] = {}
    for job in (job for job in jobs if job.tiled):
        for piece in job.pieces:
            tiled.setdefault(piece, []).append(job.baked)
    found = {}
    for piece, materials in tiled.items():
        corners = piece.corners()
        wanted = np.any([piece.faces_of(material) for material in materials], axis=0)[piece.faces()]
        found[piece] = corners, triangle_areas(corners) * wanted, sheets.longest(corners)
    # A piece so large that it would take all the vertices, such as a sea, gets a coarser spacing of its own.
    totals = {piece: float(areas.sum()) for piece, (_, areas, _) in found.items()}
    spacing = max(FINEST, np.sqrt(3 * sum(min(total, VAST) for total in totals.values()) / VERTICES))
    for piece, (corners, areas, longest) in found.items():
        own = spacing * np.sqrt(max(totals[piece] / VAST, 1))
        # Slivers, such as a column's flutes, would take very many cuts for very little.
        if not piece.deforms and (wanted := (longest > own) & (areas * 2 > longest * own / 8)).any():
            piece.recut(remesh.refined(corners, remesh.corners_of(piece.mesh)[1], own, wanted), keep)
    return float(spacing)


def prepare(jobs: list[Job], report: Report) -> float:
    """Returns the distance between vertex colours."""
    keep = {name for job in jobs for name in flattening.attributes(job.material)} | {rims.TILT, UNROLLED}
    if rims.add(jobs, keep):  # First, while faces are still whole.
        report.notes.append(f"Among tiles, only the {rims.MOST_FACES:,} faces with the longest worn edges keep them")
    for job in jobs:
        (_cut_at_tide if job.tiled else _shorten)(job, keep)
    return _refine(jobs, keep)
