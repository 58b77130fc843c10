"""Decides what becomes of each material on each mesh: it passes as it is, goes into an atlas, or gets a tile."""

from collections import defaultdict
from functools import cache
from typing import Any, NamedTuple

import bpy
import numpy as np

from ..core.report import Report, listing
from ..nodes.surface import flattening, portable, retouching
from ..nodes.surface.assembly import definition_of, recipe_of
from ..scene.meshes import Array, read
from . import budget, haze, projection, remesh, tiles, variants
from .charts import MAX_DENSITY
from .facings import Facing, sorted_by_facing, with_foot
from .options import Options
from .pieces import Job, Piece, assign
from .stage import Stage
from .unfogged import key_of, name_of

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
    is_surf: bool


def _traits(material: Any) -> _Traits:
    if portable.is_expressible(material):
        return _Traits(baked=False, wanted=frozenset(flattening.attributes(material) if material.node_tree else ()))
    wanted = frozenset(flattening.attributes(material))
    return _Traits(True, portable.is_tileable(material), portable.depends_on_place(material), wanted)


class _Planner:
    def __init__(self, stage: Stage, options: Options, report: Report) -> None:
        self.stage, self.options, self.report, self.traits = stage, options, report, cache(_traits)
        self.nearness = cache(lambda piece: budget.nearness(piece, stage.source.camera))
        self.solids = cache(lambda: haze.solids(stage.pieces))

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
                areas = piece.areas()
                for material in materials:
                    faces = piece.faces_of(material)
                    surf = self._surf(piece, material, faces)
                    parts = ((surf, True), (faces & ~surf, False))
                    found += [_Claim(piece, material, f, float(areas[f].sum()), foamy) for f, foamy in parts if f.any()]
        return found

    def _surf(self, piece: Piece, material: Any, faces: Array) -> Array:
        """The faces of a sea that have foam on them, which no tile can show."""
        if not (_is_sea(material) and "scaena_shore" in piece.mesh.attributes and self.options.mode == "auto"):
            return np.zeros_like(faces)
        part = piece.triangles(faces, {"scaena_shore"})
        offshore = part.values["scaena_shore"][..., 0].min(axis=1)
        foamy, tree = offshore < SURF, self.solids()
        for row in np.flatnonzero(foamy & (offshore > SURF / 10)).tolist() if tree else ():
            normal = tree.ray_cast((part.values["position"][row].mean(axis=0) + (0, 0, 0.05)).tolist(), (0, 0, 1))[1]
            foamy[row] = normal is None or normal.z < 0  # Or else it is inside a rock.
        return np.isin(np.arange(len(faces)), part.face[foamy])

    def _must_be_unique(self, claim: _Claim) -> bool:
        piece = claim.piece
        # A mesh has one set of vertex colours in glTF, and a tile would take it.
        colors = {"Color", *piece.mesh.color_attributes.keys()}
        plain = [traits for traits in map(self.traits, piece.materials()) if not traits.baked]
        tinted = any(traits.wanted & colors for traits in plain)
        if self.options.mode == "atlas" or not self.traits(claim.material).tileable or tinted:
            return True
        per_uv = portable.metres_per_uv(claim.material)
        least, most = projection.TRUE_TO_SCALE
        return per_uv is not None and not least < projection.density(piece.triangles(claim.faces, set()), per_uv) < most

    def _wants_to_be_unique(self, claim: _Claim) -> bool:
        """Whether the look is tied to this very mesh: by paint, or by a shore."""
        painted = (self.traits(claim.material).wanted - _SURVEYED - {*portable.ROOF_TILE}) & set(
            claim.piece.mesh.attributes.keys()
        )
        if painted and claim.area * PASSABLE**2 < FILL * self.options.texture_size**2:
            return True
        return claim.is_surf

    def _smaller_than_a_tile(self, claims: list[_Claim]) -> set[int]:
        """The claims of materials that cover so little that an atlas, which is exact, takes no more texels."""
        found, by_material = set[int](), defaultdict[Any, list[int]](list)
        for index, claim in enumerate(claims):
            by_material[claim.material].append(index)
        for material, indices in by_material.items():
            own = [claims[index] for index in indices]
            if sum(claim.faces.sum() for claim in own) <= MOST_FACES * 3 and self.traits(material).tileable:
                found.update(indices * (sum(c.area for c in own) < _tile_side(material) ** 2))
        return found

    def unique(self, claims: list[_Claim]) -> tuple[set[int], set[int], float]:
        """Which claims need an atlas, which others would do well in one, and the texel density for those.

        The smallest objects get unique texels for as long as one atlas could hold them all sharply.
        """
        needed, chosen = {index for index, claim in enumerate(claims) if self._must_be_unique(claim)}, set()
        texels, area, faces = FILL * self.options.texture_size**2, 0.0, defaultdict[Any, int](int)
        for index in sorted(range(len(claims)), key=lambda i: claims[i].area) if self.options.mode == "auto" else ():
            claim = claims[index]
            crowded = faces[claim.material] + claim.faces.sum() > MOST_FACES
            if index in needed or claim.piece.count > 1:
                continue
            if (wants := self._wants_to_be_unique(claim)) or (area + claim.area <= UNIQUE_AREA and not crowded):
                (needed if wants else chosen).add(index)
                faces[claim.material] += int(claim.faces.sum())
                area += claim.area
        if self.options.mode == "auto":
            needed |= self._smaller_than_a_tile(claims)
        return needed, chosen - needed, min(MAX_DENSITY, 0.6 * (texels / np.clip(area, 1e-9, UNIQUE_AREA)) ** 0.5)

    def _by_facing(self, material: Any, claims: list[_Claim]) -> dict[Facing | None, list[_Claim]]:
        if not portable.varies_by_slope(material):
            return {None: claims}
        recipe = recipe_of(material)
        slopes = [claim.piece.slopes()[claim.faces] for claim in claims]
        areas = [claim.piece.areas()[claim.faces] for claim in claims]
        found = defaultdict[Facing | None, list[_Claim]](list)
        facings = sorted_by_facing(np.concatenate(slopes), np.concatenate(areas), recipe.material.by_slope)
        if moss := recipe.overlays.get("moss"):
            heights = np.concatenate([claim.piece.heights(moss["ground_level"])[claim.faces] for claim in claims])
            facings = with_foot(facings, heights, np.concatenate(areas), moss["damp_height"] / 2)
        for facing, mask in facings.items():
            shares = np.split(mask, np.cumsum([len(each) for each in areas]))
            for claim, area, own in zip(claims, areas, shares, strict=False):
                faces = claim.faces.copy()
                faces[claim.faces] = own
                found[facing] += [claim._replace(faces=faces, area=float(area[own].sum()))] if own.any() else []
        return found

    def _sized(self, claims: list[_Claim], chosen: set[int], density: float) -> dict[Job, list[_Claim]]:
        """The jobs, still without their baked materials, if the `chosen` claims go into atlases."""
        grouped, jobs = defaultdict[tuple[Any, bool], list[_Claim]](list), dict[Job, list[_Claim]]()
        for index, claim in enumerate(claims):
            grouped[claim.material, index not in chosen].append(claim)
        for material, tiled in sorted(grouped, key=lambda key: (key_of(key[0]), key[1])):
            everyone = grouped[material, tiled]
            for facing, own in self._by_facing(material, everyone).items() if tiled else [(None, everyone)]:
                pieces = list(dict.fromkeys(claim.piece for claim in own))
                jobs[
                    Job(
                        material,
                        None,
                        tiled,
                        pieces,
                        sum(c.area for c in own),
                        *self._limits(material, tiled, pieces, density),
                        facing,
                    )
                ] = own
        shared = (job for job in jobs if job.material.get("scaena") and (job.tiled or self.options.mode != "atlas"))
        shared = (
            job for job in shared if job.pieces[0].is_sprite or not self.traits(job.material).is_haze
        )  # It packs small.
        budget.share_texels([self._want(job, jobs[job]) for job in shared], self.options.texture_size)
        return jobs

    def _want(self, job: Job, claims: list[_Claim]) -> budget.Want:
        metres = _tile_side(job.material) if job.tiled else (job.area / FILL) ** 0.5
        seen = sum(claim.area * (claim.piece.count if claim.piece.solid else 0.02) for claim in claims)
        if job.facing and job.facing.name == "under":
            seen *= 0.02
        if _is_sea(job.material):
            seen = min(seen, budget.WIDE / 2) if job.tiled else budget.SURF  # Surf is fine, and a swell smooth.
        nearness = max(self.nearness(claim.piece) for claim in claims)
        return budget.Want(job, metres, seen, nearness)

    def _limits(self, material: Any, tiled: bool, pieces: list[Piece], density: float) -> tuple[int, float]:
        """The most texels along a side, and enough of them to a metre."""
        size, traits = self.options.texture_size, self.traits(material)
        if tiled:
            return max(size // 2, 64), MAX_DENSITY
        if self.options.mode == "auto" and _is_sea(material):
            return max(size * 3 // 8, 64), MAX_DENSITY
        if all(piece.is_sprite for piece in pieces):
            return max(size // 4, LEAST_EFFECT_SIZE), SPRITE_DENSITY
        if traits.is_haze:
            return max(size // 4, LEAST_EFFECT_SIZE), HAZE_DENSITY
        if not traits.tileable and material.get("scaena"):
            return max(size // 2, LEAST_EFFECT_SIZE), FIXTURE_DENSITY
        return size, density if self.options.mode == "auto" and traits.tileable else MAX_DENSITY

    def jobs(self) -> list[Job]:
        claims = self.claims()
        needed, chosen, density = self.unique(claims)
        jobs = self._sized(claims, needed | chosen, density)
        # In a large scene a small atlas gets few texels, and may be less sharp than its material's tile is anyway.
        sharpness = {
            (job.material, job.tiled): job.size / self._want(job, own).metres for job, own in reversed(jobs.items())
        }
        blurred = {m for (m, tiled), own in sharpness.items() if not tiled and own < sharpness.get((m, True), 0)}
        if demoted := {index for index in chosen if claims[index].material in blurred}:
            jobs = self._sized(claims, needed | chosen - demoted, density)
        has_tile, named = {job.material for job in jobs if job.tiled}, set[Any]()
        for job, own in jobs.items():
            if not job.tiled:
                suffix = " Atlas" * (job.material in has_tile)
            else:
                suffix = f" {job.facing.name.title()}" if job.facing and job.material in named else ""
                named.add(job.material)
            job.baked = bpy.data.materials.new(self.stage.stand_in(name_of(job.material) + suffix))
            for claim in own:
                assign(claim.piece.mesh, claim.faces, job.baked)
            self._note(job)
        return list(jobs)

    def _note(self, job: Job) -> None:
        material, traits, report = job.material, self.traits(job.material), self.report
        ours, name = bool(material.get("scaena")), f"Material {name_of(material)!r}"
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


def _tile_side(material: Any) -> float:
    return tiles.tile_side(recipe_of(material)) * retouching.metre_of(material)


def _is_sea(material: Any) -> bool:
    return bool((definition := definition_of(material)) and definition.needs == "shore")


def _mend_water(piece: Piece) -> None:
    """The Shore modifier quarters faces one by one. Rays never find the cracks between them, but a rasteriser does."""
    if "scaena_shore" in piece.mesh.attributes and not piece.deforms:
        cut = remesh.mended(read(piece.mesh.vertices, "co", 3) * (1, 1, 0), remesh.corners_of(piece.mesh)[1])
        piece.recut(cut, {name for material in piece.materials() for name in _traits(material).wanted})


def plan(stage: Stage, options: Options, report: Report) -> list[Job]:
    """The bakes. Faces get the materials that those will fill."""
    planner = _Planner(stage, options, report)
    for piece in stage.pieces:
        _mend_water(piece)
    stage.pieces = [part for piece in stage.pieces for part in planner.parted(piece)]
    return planner.jobs()
