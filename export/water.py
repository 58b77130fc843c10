"""What a sea needs that other surfaces do not."""

import bpy
import numpy as np
from mathutils.bvhtree import BVHTree

from ..nodes.targets.blender import flattening
from ..nodes.targets.blender.assembly import definition_of
from ..scene.meshes import Array, read
from . import remesh
from .pieces import Piece

SHORE = "scaena_shore"
SURF = 3.0  # Metres from the shore.


def is_sea(material: bpy.types.Material) -> bool:
    return bool((definition := definition_of(material)) and definition.needs == "shore")


def mend(piece: Piece) -> None:
    """The Shore modifier quarters faces one by one. Rays never find the cracks between them, but a rasteriser does."""
    if SHORE in piece.mesh.attributes and not piece.deforms:
        cut = remesh.mended(read(piece.mesh.vertices, "co", 3) * (1, 1, 0), remesh.corners_of(piece.mesh)[1])
        piece.recut(cut, {name for each in piece.materials() if each.node_tree for name in flattening.attributes(each)})


def surf(piece: Piece, faces: Array, solids: BVHTree | None) -> Array:
    """Those of a sea's faces that have foam on them, which no tile can show."""
    part = piece.triangles(faces, {SHORE})
    offshore = part.values[SHORE][..., 0].min(axis=1)
    foamy, middles = offshore < SURF, part.values["position"].mean(axis=1) + (0, 0, 0.05)
    for row in np.flatnonzero(foamy & (offshore > SURF / 10)).tolist():
        normal = solids and solids.ray_cast(middles[row].tolist(), (0, 0, 1))[1]
        foamy[row] = normal is None or normal.z < 0  # Or else it is inside a rock.
    return np.isin(np.arange(len(faces)), part.face[foamy])
