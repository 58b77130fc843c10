"""The meshes of an export, and where they stand."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import bpy
import numpy as np
from mathutils import Matrix

from ..scene.meshes import Array, normal_matrix, read, slot_indices, triangle_areas, unit
from . import remesh, sheets
from .facings import Facing
from .studio import empty_scene

MOST_STOOD_UP = 200  # Instances of one mesh in a scene that is only there to be measured.


@dataclass(eq=False)
class Place:
    """Where one mesh stands: as the object `ob`, or as instances under it."""

    ob: Any
    matrices: Array  # In the world: (count, 4, 4).
    values: dict[str, Array] = field(default_factory=dict)  # What shaders read from the object: (count, 4) each.
    instanced: bool = False
    particles: bool = False
    moments: Array | None = None  # For particles that move, the frame of each matrix: 0 is now, and then the range.

    def picked(self, which: Any) -> "Place":
        values = {name: value[which] for name, value in self.values.items()}
        moments = None if self.moments is None else self.moments[which]
        return Place(self.ob, self.matrices[which], values, self.instanced, self.particles, moments)


@dataclass(eq=False)
class Piece:
    """A copy of a mesh, which the export may change. It is baked as it looks at its first place."""

    name: str
    mesh: Any
    places: list[Place]
    solid: bool = True  # Haze and particles are not.
    deforms: bool = False  # Bones or shape keys move it, so its vertices must stay.
    casts_shadow: bool = True
    shrunk: bool = False  # Its first place has no size.
    typical: dict[str, Array] = field(default_factory=dict)  # Values to bake with, in place of the first place's.

    @property
    def is_sprite(self) -> bool:
        return self.places[0].particles

    @property
    def matrix(self) -> Array:
        """A sprite is baked at its own size, since a particle may have shrunk to nothing; and so is what has."""
        return np.eye(4) if self.is_sprite or self.shrunk else self.places[0].matrices[0]

    @property
    def matrices(self) -> Array:
        return np.concatenate([place.matrices for place in self.places])

    @property
    def count(self) -> int:
        return sum(len(place.matrices) for place in self.places)

    @property
    def values(self) -> dict[str, Array]:
        return {name: value[0] for name, value in self.places[0].values.items()} | self.typical

    def wear(self, mesh: bpy.types.Mesh) -> None:
        self.mesh = mesh
        for place in self.places:
            if not place.instanced:
                place.ob.data = mesh

    def recut(self, cut: remesh.Cut, keep: set[str]) -> None:
        """Take the triangles of `cut`, with the attributes to `keep`."""
        name, self.mesh.name = self.mesh.name, "Scaena Uncut"
        self.wear(remesh.rebuilt(self.mesh, cut, name, keep))

    def triangles(self, faces: Array, wanted: set[str]) -> sheets.Triangles:
        return sheets.triangles(self.mesh, self.matrix, faces, wanted, self.values)

    def corners(self) -> Array:
        """Those of every triangle, in the world."""
        return self.points()[read(self.mesh.loop_triangles, "vertices", 3, np.int32)]

    def faces(self) -> Array:
        """The face of each triangle."""
        return read(self.mesh.loop_triangle_polygons, "value", dtype=np.int32)

    def areas(self) -> Array:
        """Of each face, in the world."""
        return np.bincount(self.faces(), triangle_areas(self.corners()), len(self.mesh.polygons))

    def slopes(self) -> Array:
        """The height of each face's normal in the world, as it is shaded."""
        normals, starts = (
            read(self.mesh.corner_normals, "vector", 3),
            read(self.mesh.polygons, "loop_start", dtype=np.int32),
        )
        return unit(np.add.reduceat(normals, starts) @ normal_matrix(self.matrix))[:, 2]

    def heights(self, ground_level: float) -> Array:
        """Of each face above the foot of its object, if that was surveyed, or else above the ground."""
        vertices = read(self.mesh.loop_triangles, "vertices", 3, np.int32)
        loops = read(self.mesh.loop_triangles, "loops", 3, np.int32)
        foot = sheets.attribute(self.mesh, "scaena_foot", {"POINT": vertices, "CORNER": loops})
        above = np.where(foot[..., 2] > 0.5, foot[..., 0], self.corners()[..., 2] - ground_level).mean(axis=1)
        return np.bincount(self.faces(), above) / np.bincount(self.faces())

    def faces_of(self, material: bpy.types.Material) -> Array:
        return np.array([other == material for other in self.mesh.materials[:] or [None]])[slot_indices(self.mesh)]

    def materials(self) -> list[Any]:
        """Those that some face has."""
        slots = np.flatnonzero(np.bincount(slot_indices(self.mesh))).tolist() if self.mesh.materials else []
        return [material for material in dict.fromkeys(self.mesh.materials[slot] for slot in slots) if material]

    def points(self) -> Array:
        return read(self.mesh.vertices, "co", 3) @ self.matrix[:3, :3].T + self.matrix[:3, 3]


class Use(NamedTuple):
    """The faces of a piece that get one baked material."""

    piece: Piece
    faces: Array


@dataclass(eq=False)
class Job:
    """One bake. The faces that it is for already have the material `baked`, which is empty until then."""

    material: Any
    baked: Any
    tiled: bool
    pieces: list[Piece]
    area: float  # Of its faces, counting each mesh once.
    size: int  # The most texels along a side.
    enough: float  # Texels to a metre.
    facing: Facing | None = None  # For a tile of a material that has one for each slope.
    finishes: list[Any] = field(default_factory=list)  # Copies of `baked` with another roughness, for some faces.

    def uses(self) -> list[Use]:
        return [Use(piece, piece.faces_of(self.baked)) for piece in self.pieces]


def stand_up(pieces: list[Piece], like: Any) -> tuple[Any, dict[Piece, list[Any]]]:
    """A new scene of the pieces, and the objects for each."""
    scene, placed, root = empty_scene(like), {}, bpy.data.objects.new("Scaena Root", None)
    for index, piece in enumerate(pieces):
        placed[piece] = []
        for number, matrix in enumerate(piece.matrices[:MOST_STOOD_UP]):
            ob: Any = bpy.data.objects.new(f"Scaena {index} {number}", piece.mesh)
            # An object's own transform cannot hold a shear, such as that of a tree in the wind, and this matrix can.
            ob.parent, ob.matrix_parent_inverse = root, Matrix(matrix.tolist())
            scene.collection.objects.link(ob)
            placed[piece].append(ob)
    return scene, placed


def assign(mesh: bpy.types.Mesh, faces: Array, material: bpy.types.Material) -> None:
    slots = slot_indices(mesh)
    if material not in mesh.materials[:]:
        mesh.materials.append(material)
    slots[faces] = mesh.materials[:].index(material)
    mesh.polygons.foreach_set("material_index", slots)


def write_uvs(mesh: bpy.types.Mesh, loops: Array, uv: Array) -> None:
    """Give some corners other UVs, in the map that materials read by default."""
    layer = next((each for each in mesh.uv_layers if each.active_render), None) or mesh.uv_layers.new(do_init=False)
    values = read(layer.uv, "vector", 2)
    values[loops] = uv
    layer.uv.foreach_set("vector", values.ravel())
