"""Gives plants a material that glTF holds as it is: vertex colours, times the picture of a card. Nothing is baked.

Their wood keeps its bark, with less relief at the game level.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import cache

import bpy
import numpy as np
from bpy.types import Material

from ..nodes.effects.shared.plants.leaves import COLOR, MARK
from ..nodes.graph import Color, Float, Shader, blend, math, node
from ..nodes.surface.limbs import UNROLLED
from ..nodes.targets.blender import emit, portable, resizing
from ..scene.meshes import read
from . import variants
from .pieces import Piece
from .stage import Stage
from .textures import TINT
from .unfogged import name_of, rename

LIT_THROUGH = 1.3  # An engine's leaves let no light through, so they reflect this much more.
GAME_RELIEF = 0.35  # On a limb of three or four sides, the full relief of bark would turn normals into the wood.
SHADES = 1.5  # Instances share a mesh where their tints agree to one over this many stops.


def _plain(stage: Stage, material: Material) -> Material:
    made = bpy.data.materials.new(stage.stand_in(name_of(material)))
    made.node_tree.nodes.clear()
    color, alpha = node("ShaderNodeVertexColor", layer_name=TINT).out(Color), None
    for each in material.node_tree.nodes:
        if isinstance(each, bpy.types.ShaderNodeTexImage):
            picture = node("ShaderNodeTexImage", image=each.image, extension="EXTEND")
            color, alpha = blend("MULTIPLY", picture.out(Color), color), math("ROUND", picture.out(Float, "Alpha"))
    inputs = {"Base Color": color, "Alpha": alpha, "Roughness": 0.6, "Specular IOR Level": 0.25}
    emit.write(
        made.node_tree, [node("ShaderNodeOutputMaterial", {0: node("ShaderNodeBsdfPrincipled", inputs).out(Shader)})]
    )
    return made


def _by_tint(stage: Stage, piece: Piece) -> list[Piece]:
    for place in piece.places:
        tints = place.values.setdefault("scaena_tint", np.ones((len(place.matrices), 4)))
        place.values["shade"] = 2 ** (np.round(np.log2(tints.clip(1e-3)) * SHADES) / SHADES)
    return variants.clustered(stage, piece, ["shade"])


def _dye(piece: Piece, plain: Callable[[Material], Material]) -> None:
    mesh, tint = piece.mesh, np.concatenate([place.values["scaena_tint"] for place in piece.places]).mean(axis=0)
    own, dye = read(mesh.attributes[f"scaena_{COLOR}"].data, "color", 4), mesh.attributes.get("scaena_dye")
    dyes = (read(dye.data, "vector", 3) + 1 if dye else 1.0) * tint[:3]
    colors = np.ones((len(own), 4), np.float32)
    colors[:, :3] = (own[:, :3] * (1 + (dyes - 1) * own[:, 3:]) * LIT_THROUGH).clip(0, 1)
    corners = colors[read(mesh.loops, "vertex_index", dtype=np.int32)]
    mesh.attributes.new(TINT, "FLOAT_COLOR", "CORNER").data.foreach_set("color", corners.ravel())
    for index, material in enumerate(mesh.materials):
        if material and MARK in material:
            mesh.materials[index] = plain(material)


def _soften_bark(stage: Stage) -> None:
    """A small plant has narrower ridges, so their depth shrinks with it too."""
    wearers = defaultdict[Material, list[Piece]](list)
    for piece in (piece for piece in stage.pieces if UNROLLED in piece.mesh.attributes):
        for material in filter(portable.follows_limbs, piece.materials()):
            wearers[material].append(piece)
    for material, pieces in wearers.items():
        matrices = np.concatenate([piece.matrices for piece in pieces])
        size = float(np.median(abs(np.linalg.det(matrices[:, :3, :3])))) ** (1 / 3)
        gentler = material.copy()
        rename(gentler, name := f"{name_of(material)} Limbs")
        gentler.name = stage.stand_in(name)
        resizing.resize_relief(gentler, min(size, resizing.relief_of(material)) * GAME_RELIEF)
        for piece in pieces:
            for index in (index for index, each in enumerate(piece.mesh.materials) if each == material):
                piece.mesh.materials[index] = gentler


def simplify(stage: Stage) -> None:
    _soften_bark(stage)
    plain, pieces = cache(lambda material: _plain(stage, material)), list[Piece]()
    for piece in stage.pieces:
        has_leaves = f"scaena_{COLOR}" in piece.mesh.attributes and any(
            each and MARK in each for each in piece.mesh.materials
        )
        pieces += (parts := _by_tint(stage, piece) if has_leaves else [piece])
        for part in parts if has_leaves else ():
            _dye(part, plain)
    stage.pieces = pieces
