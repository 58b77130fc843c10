"""Decides, for each material on each mesh, whether it passes as it is, goes into an atlas, or gets a tile."""

from collections import defaultdict
from functools import cache
from typing import Any, NamedTuple

import bpy
import numpy as np

from ..nodes.surface.limbs import UNROLLED
from ..nodes.targets.blender import flattening, portable, resizing
from ..nodes.targets.blender.assembly import recipe_of
from ..scene.meshes import Array
from . import haze, projection, tiles, variants, water
from .charts import MAX_DENSITY
from .options import Options
from .pieces import Piece
from .stage import Stage
from .textures import TINT

MOST_SINGLES = 5000  # Instances of one mesh that each get texels of their own.
UNIQUE_AREA = 38.0  # Square metres. One atlas holds so much about as sharply as a tile does.
PASSABLE = 48.0  # Texels to a metre.
MOST_FACES = 1500  # More would leave a small atlas little but margins.
FILL = 0.6  # The share of an atlas that its charts cover.
_MEASURED = {
    *portable.ROOF_TILE,
    *(f"scaena_{name}" for name in ("outer", "inner", "fourth", "foot", "shore", "wrap", "limbs")),
}


class Traits(NamedTuple):
    baked: bool
    tileable: bool = False
    placed: bool = False
    wanted: frozenset[str] = frozenset()

    @property
    def is_haze(self) -> bool:
        return flattening.PREFIX + "gap" in self.wanted


class Claim(NamedTuple):
    """Some faces of a piece that must be baked."""

    piece: Piece
    material: Any
    faces: Array
    area: float
    is_surf: bool


class Choice(NamedTuple):
    needed: set[int]  # The claims that must go into atlases.
    wished: set[int]  # Others that would do well in one.
    density: float  # Texels to a metre, for materials that had the choice.


def _traits(material: bpy.types.Material) -> Traits:
    if portable.is_expressible(material):
        return Traits(baked=False, wanted=frozenset(flattening.attributes(material) if material.node_tree else ()))
    wanted = frozenset(flattening.attributes(material))
    return Traits(True, portable.is_tileable(material), portable.depends_on_place(material), wanted)


def tile_side(material: bpy.types.Material) -> float:
    """In the world."""
    return tiles.tile_side(recipe_of(material)) * resizing.metre_of(material)


def is_unrolled(piece: Piece, material: bpy.types.Material) -> bool:
    """Whether a tile can run along each limb. In an atlas most limbs would be a texel or two wide."""
    return UNROLLED in piece.mesh.attributes and portable.follows_limbs(material)


class Judge:
    def __init__(self, stage: Stage, options: Options) -> None:
        self.stage, self.options, self.traits = stage, options, cache(_traits)
        self._solids = cache(lambda: haze.solids(stage.pieces))

    def parted(self, piece: Piece) -> list[Piece]:
        """A piece's instances, as several pieces if they cannot all look alike."""
        if piece.count == 1 or piece.deforms:
            return [piece]
        traits = [each for each in map(self.traits, piece.materials()) if each.baked]
        unique = any(each.is_haze or (each.placed and piece.solid and self.options.mode == "atlas") for each in traits)
        if unique and not piece.is_sprite and piece.count <= MOST_SINGLES:
            return variants.singles(self.stage, piece)
        mark = flattening.PREFIX + "@"
        names = sorted({name.removeprefix(mark) for each in traits for name in each.wanted if name.startswith(mark)})
        return variants.clustered(self.stage, piece, names) if names else [piece]

    def claims(self) -> list[Claim]:
        found = []
        for piece in self.stage.pieces:
            if materials := [material for material in piece.materials() if self.traits(material).baked]:
                if not (areas := piece.areas()).any():
                    piece.shrunk = True
                    areas = piece.areas()
                coastal = self.options.mode == "auto" and water.SHORE in piece.mesh.attributes
                for material in materials:
                    surf = np.zeros_like(faces := piece.faces_of(material))
                    if coastal and water.is_sea(material):
                        surf = water.surf(piece, faces, self._solids())
                    parts = ((surf, True), (faces & ~surf, False))
                    found += [
                        Claim(piece, material, f, area, foamy) for f, foamy in parts if (area := float(areas[f].sum()))
                    ]
        return found

    def _cannot_tile(self, claim: Claim) -> bool:
        piece = claim.piece
        if self.options.mode == "atlas" or not self.traits(claim.material).tileable:
            return True
        # A mesh has one set of vertex colours in glTF, and a tile would take it. Leaves share the tile's own set.
        colors = {"Color", *piece.mesh.color_attributes.keys()} - {TINT}
        if any(traits.wanted & colors for traits in map(self.traits, piece.materials()) if not traits.baked):
            return True
        per_uv, (least, most) = portable.metres_per_uv(claim.material), projection.TRUE_TO_SCALE
        return per_uv is not None and not least < projection.density(piece.triangles(claim.faces, set()), per_uv) < most

    def _is_tied(self, claim: Claim) -> bool:
        """Whether the look is tied to this very mesh: by paint, or by a shore."""
        painted = (self.traits(claim.material).wanted - _MEASURED).intersection(claim.piece.mesh.attributes.keys())
        return claim.is_surf or (bool(painted) and claim.area * PASSABLE**2 < FILL * self.options.texture_size**2)

    def _smaller_than_a_tile(self, claims: list[Claim]) -> set[int]:
        """The claims of materials that cover so little that an atlas, which is exact, takes no more texels."""
        faces, areas = defaultdict[Any, int](int), defaultdict[Any, float](float)
        for claim in (claim for claim in claims if self.traits(claim.material).tileable):
            if is_unrolled(claim.piece, claim.material):
                continue
            faces[claim.material] += int(claim.faces.sum())
            areas[claim.material] += claim.area
        small = {each for each in faces if faces[each] <= MOST_FACES * 3 and areas[each] < tile_side(each) ** 2}
        return {index for index, claim in enumerate(claims) if claim.material in small}

    def choice(self, claims: list[Claim]) -> Choice:
        """The smallest objects get unique texels for as long as one atlas could hold them all sharply."""
        needed, wished = {index for index, claim in enumerate(claims) if self._cannot_tile(claim)}, set[int]()
        if self.options.mode != "auto":
            return Choice(needed, wished, MAX_DENSITY)
        area, faces = 0.0, defaultdict[Any, int](int)
        for index, claim in sorted(enumerate(claims), key=lambda each: each[1].area):
            if index in needed or claim.piece.count > 1 or is_unrolled(claim.piece, claim.material):
                continue
            fits = area + claim.area <= UNIQUE_AREA and faces[claim.material] + claim.faces.sum() <= MOST_FACES
            if (tied := self._is_tied(claim)) or fits:
                (needed if tied else wished).add(index)
                faces[claim.material] += int(claim.faces.sum())
                area += claim.area
        needed |= self._smaller_than_a_tile(claims)
        texels = FILL * self.options.texture_size**2
        return Choice(
            needed, wished - needed, min(MAX_DENSITY, 0.6 * (texels / np.clip(area, 1e-9, UNIQUE_AREA)) ** 0.5)
        )
