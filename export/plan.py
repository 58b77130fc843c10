"""Decides what becomes of each material on each mesh: it passes as it is, goes into an atlas, or gets a tile."""

from collections import defaultdict
from functools import cache
from typing import Any, NamedTuple

import bpy
import numpy as np

from ..core.report import Report, listing
from ..nodes.surface import flattening, portable
from ..nodes.surface.assembly import definition_of, recipe_of
from ..scene.meshes import Array, slot_indices
from . import budget, sheets, tiles, variants
from .charts import MAX_DENSITY
from .options import Options
from .pieces import Job, Piece
from .stage import Stage

MOST_SINGLES = 5000  # Instances of one mesh that each get texels of their own.
UNIQUE_AREA = 38.0  # Square metres. One atlas holds so much about as sharply as a tile does.
PASSABLE, FIXTURE_DENSITY = 48.0, 128.0  # Texels to a metre.
MOST_FACES = 1500  # More would leave a small atlas little but margins.
FILL = 0.6  # The share of an atlas that its charts cover.
SURF = 3.0  # Metres from the shore.
SPRITE_DENSITY, HAZE_DENSITY, LEAST_EFFECT_SIZE = 32.0, 48.0, 256
_SURVEYED = {f"scaena_{name}" for name in ("outer", "inner", "fourth", "foot", "shore")}


class _Traits(NamedTuple):
    baked: bool
    tileable: bool = False
    placed: bool = False
    wanted: frozenset[str] = frozenset()

    @property
    def is_haze(self) -> bool:
        return flattening.PREFIX + "gap" in self.wanted


class _Claim(NamedTuple):
    piece: Piece
    material: Any
    faces: Array
    area: float


def _traits(material: Any) -> _Traits:
    if portable.is_expressible(material):
        return _Traits(baked=False, wanted=frozenset(flattening.attributes(material) if material.node_tree else ()))
    wanted = frozenset(flattening.attributes(material))
    return _Traits(True, portable.is_tileable(material), portable.depends_on_place(material), wanted)


class _Planner:
    def __init__(self, stage: Stage, options: Options, report: Report) -> None:
        self.stage, self.options, self.report, self.traits = stage, options, report, cache(_traits)

    def parted(self, piece: Piece) -> list[Piece]:
        """A piece's instances, as several pieces if they cannot all look alike."""
        traits = [each for each in map(self.traits, piece.materials()) if each.baked]
        if piece.count == 1 or not traits or piece.deforms:
            return [piece]
        unique = any(each.is_haze or (each.placed and piece.solid and self.options.mode == "atlas") for each in traits)
        if unique and not piece.is_sprite and piece.count <= MOST_SINGLES:
            return variants.singles(self.stage, piece)
        mark = flattening.PREFIX + "@"
        names = sorted({name.removeprefix(mark) for each in traits for name in each.wanted if name.startswith(mark)})
        return variants.clustered(self.stage, piece, names) if names else [piece]

    def claims(self) -> list[_Claim]:
        found = []
        for piece in self.stage.pieces:
            if materials := [material for material in piece.materials() if self.traits(material).baked]:
                areas = np.bincount(piece.faces(), sheets.areas(piece.corners()), len(piece.mesh.polygons))
                for material in materials:
                    faces = piece.faces_of(material)
                    surf = self._surf(piece, material, faces)
                    found += [
                        _Claim(piece, material, f, float(areas[f].sum())) for f in (surf, faces & ~surf) if f.any()
                    ]
        return found

    def _surf(self, piece: Piece, material: Any, faces: Array) -> Array:
        """The faces of a sea that have foam on them, which no tile can show."""
        definition, stored = definition_of(material), piece.mesh.attributes.get("scaena_shore")
        if not (definition and definition.needs == "shore" and stored and self.options.mode == "auto"):
            return np.zeros_like(faces)
        part = piece.triangles(faces, {"scaena_shore"})
        return np.isin(np.arange(len(faces)), part.face[part.values["scaena_shore"][..., 0].min(axis=1) < SURF])

    def _must_be_unique(self, claim: _Claim) -> bool:
        piece = claim.piece
        # A mesh has one set of vertex colours in glTF, and a tile would take it.
        colors = {"Color", *piece.mesh.color_attributes.keys()}
        plain = [traits for traits in map(self.traits, piece.materials()) if not traits.baked]
        tinted = any(traits.wanted & colors for traits in plain)
        return self.options.mode == "atlas" or not self.traits(claim.material).tileable or tinted

    def _wants_to_be_unique(self, claim: _Claim) -> bool:
        """Whether the look is tied to this very mesh: by paint, or by a shore."""
        painted = (self.traits(claim.material).wanted - _SURVEYED) & set(claim.piece.mesh.attributes.keys())
        if painted and claim.area * PASSABLE**2 < FILL * self.options.texture_size**2:
            return True
        return bool(self._surf(claim.piece, claim.material, claim.faces).any())

    def unique(self, claims: list[_Claim]) -> tuple[set[int], float]:
        """Which claims go into atlases, and the texel density for those that had the choice.

        The smallest objects get unique texels for as long as one atlas could hold them all sharply.
        """
        chosen = {index for index, claim in enumerate(claims) if self._must_be_unique(claim)}
        texels, area, faces = FILL * self.options.texture_size**2, 0.0, defaultdict[Any, int](int)
        for index in sorted(range(len(claims)), key=lambda i: claims[i].area) if self.options.mode == "auto" else ():
            claim = claims[index]
            crowded = faces[claim.material] + claim.faces.sum() > MOST_FACES
            if index in chosen or claim.piece.count > 1:
                continue
            if self._wants_to_be_unique(claim) or (area + claim.area <= UNIQUE_AREA and not crowded):
                chosen.add(index)
                faces[claim.material] += int(claim.faces.sum())
                area += claim.area
        return chosen, min(MAX_DENSITY, 0.6 * (texels / np.clip(area, 1e-9, UNIQUE_AREA)) ** 0.5)

    def jobs(self) -> list[Job]:
        claims, size = self.claims(), self.options.texture_size
        chosen, density = self.unique(claims)
        sorted_claims = defaultdict[tuple[Any, bool], list[_Claim]](list)
        for index, claim in enumerate(claims):
            sorted_claims[claim.material, index not in chosen].append(claim)
        jobs, wants = [], []
        for (material, tiled), own in sorted(
            sorted_claims.items(), key=lambda item: (item[0][0].name_full, item[0][1])
        ):
            pieces = list(dict.fromkeys(claim.piece for claim in own))
            name = f"{material.name} Atlas" if not tiled and (material, True) in sorted_claims else material.name
            job = Job(material, bpy.data.materials.new(self.stage.stand_in(name)), tiled, pieces, size, MAX_DENSITY)
            if tiled:
                job.size = max(size // 2, 64)
            elif all(piece.is_sprite for piece in pieces):
                job.size, job.enough = max(size // 4, LEAST_EFFECT_SIZE), SPRITE_DENSITY
            elif self.traits(material).is_haze:
                job.size, job.enough = max(size // 2, LEAST_EFFECT_SIZE), HAZE_DENSITY
            elif not self.traits(material).tileable and material.get("scaena"):
                job.size, job.enough = max(size // 2, LEAST_EFFECT_SIZE), FIXTURE_DENSITY
            elif self.options.mode == "auto" and self.traits(material).tileable:
                job.enough = density
            for claim in own:
                _assign(claim.piece.mesh, claim.faces, job.baked)
            self._note(job)
            jobs.append(job)
            if material.get("scaena") and (tiled or self.options.mode != "atlas"):
                area = sum(claim.area for claim in own)
                metres = tiles.tile_side(recipe_of(material)) if tiled else (area / FILL) ** 0.5
                seen = sum(claim.area * (claim.piece.count if claim.piece.solid else 0.02) for claim in own)
                if (definition := definition_of(material)) and definition.needs == "shore":
                    seen = budget.WIDE if not tiled else min(seen, budget.WIDE / 2)  # Surf is fine, and a swell smooth.
                wants.append(budget.Want(job, metres, seen))
        budget.share_texels(wants, size)
        return jobs

    def _note(self, job: Job) -> None:
        material, traits, report = job.material, self.traits(job.material), self.report
        ours, name = bool(material.get("scaena")), f"Material {material.name!r}"
        if not ours and (found := flattening.viewing(material)):
            report.warnings.append(f"{name} changes with the view, and is baked as seen square on: {listing(found)}")
        if found := portable.losses(material):
            (report.notes if ours else report.warnings).append(f"{name} is exported without its {listing(found)}")
        if portable.moves(material):
            report.notes.append(f"{name} moves, and is baked as it is on this frame")
        if self.options.mode == "tile" and not job.tiled and any(piece.solid for piece in job.pieces):
            report.notes.append(f"{name} has no seamless form, so it has an atlas")
        if traits.placed and (shared := [piece.name for piece in job.pieces if piece.count > 1 and piece.solid]):
            report.notes.append(f"{name} has one pattern on all instances of {listing(shared)}, which stay shared")


def _assign(mesh: Any, faces: Array, material: Any) -> None:
    slots = slot_indices(mesh)
    if material not in mesh.materials[:]:
        mesh.materials.append(material)
    slots[faces] = mesh.materials[:].index(material)
    mesh.polygons.foreach_set("material_index", slots)


def plan(stage: Stage, options: Options, report: Report) -> list[Job]:
    """The bakes. Faces get the materials that those will fill."""
    planner = _Planner(stage, options, report)
    stage.pieces = [part for piece in stage.pieces for part in planner.parted(piece)]
    return planner.jobs()
