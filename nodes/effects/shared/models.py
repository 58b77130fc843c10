"""Pieces that are modelled in Python, at three levels of detail, and the nodes that put them in place.

    MODELS = Models("Fence", (post, rail), takes=4)

    def fence(host: Geometry, ..., models: Object = MODELS.part) -> Geometry:
        upright = stood(cloud, fetched(models, MODELS.number(post), detail), heading, scale, any_take(seed))
        return brought_home(in_roles(upright, wood=wood, iron=iron))

Each take of a piece is modelled with other dice. A piece's UV map is in metres, with U along each face's longest side.
"""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from itertools import product
from random import Random
from typing import cast

import bpy
import numpy as np

from ....presets import ROLE_CHOICES
from ...graph import Float, Geometry, Integer, Scalar, Vector, floor, group, math, mix, vec
from ...graph.geometry import TREE, UP, index, position, realized, store
from ...graph.instancing import Material, Object, aligned, placed
from ...graph.meshes import hashed, kept, named, painted_where, shape_of, uv_shifted, varied, without
from ...graph.modelling import split
from ...targets.blender.sockets import TAG
from .houses.kit import FINISH
from .houses.kit_mesh import Sheet
from .houses.pieces import Piece
from .parts import FORMAT, Owner, Part, shared_block
from .routes import on_route
from .solid import note, noted

LEVELS = 3
UV_MAP = "UVMap"


@dataclass
class Take(Piece):
    number: int = 0


type Model = Callable[[Take], None]


def _along_the_grain(mesh: bpy.types.Mesh, sheet: Sheet) -> None:
    """Lay out a UV map, in which each take has a place of its own."""
    sizes, corners = np.array([len(face) for face in sheet.faces]), np.concatenate(sheet.faces)
    starts, faces = sizes.cumsum() - sizes, np.repeat(np.arange(len(sizes)), sizes)
    following = np.arange(1, len(corners) + 1)
    following[starts + sizes - 1] = starts
    points, normals = np.array(sheet.points)[corners], np.empty((len(sizes), 3), np.float32)
    mesh.polygons.foreach_get("normal", normals.ravel())
    sides = points[following] - points
    lengths = np.linalg.norm(sides, axis=1, keepdims=True)
    grain = (sides / lengths)[np.lexsort((-lengths[:, 0], faces))[starts]]
    # The faces of one board must agree on which way is along it.
    grain *= np.sign(grain @ (0.61, 0.53, 0.59))[:, None]
    axes = np.stack([grain, np.cross(normals, grain)], axis=1)[faces]
    places = np.einsum("ijk,ik->ij", axes, points) + np.array(sheet.numbers)[corners, None] % 16 * (3.7, 1.3)
    mesh.uv_layers.new(name=UV_MAP).data.foreach_set("uv", places.astype(np.float32).ravel())


@dataclass(frozen=True)
class Models(Part):
    """One hidden object, which all effects of a kind share."""

    name: str
    models: tuple[Model, ...]
    takes: int = 1

    @property
    def part(self) -> Object:
        """Itself, as the default of an effect's argument."""
        return cast("Object", self)

    def number(self, model: Model) -> int:
        return self.models.index(model)

    @cached_property
    def key(self) -> str:
        """A file that holds the models of another release gets new ones."""
        modules = dict.fromkeys(inspect.getmodule(getattr(model, "func", model)) for model in self.models)
        code = "".join(inspect.getsource(module) for module in modules if module)
        return f"{self.name} {blake2b(code.encode(), digest_size=8).hexdigest()}"

    def make(self, owner: Owner) -> bpy.types.Object:
        return shared_block(bpy.data.objects, self.key, self._build)

    @cached_property
    def _modelled(self) -> tuple[Sheet, list[int], list[int]]:
        """With the model and the take of each vertex."""
        sheet, numbers, takes = Sheet(), list[int](), list[int]()
        for (number, model), detail in product(enumerate(self.models), range(LEVELS)):
            for take in range(self.takes):
                model(piece := Take(1.0, 1.0, 0.0, detail, "", Random(number * 100 + take), number=take))
                sheet.add(piece)
                added = len(sheet.points) - len(numbers)
                numbers += [number * LEVELS + detail] * added
                takes += [take] * added
        return sheet, numbers, takes

    def _build(self) -> bpy.types.Object:
        sheet, numbers, takes = self._modelled
        mesh = bpy.data.meshes.new(f"Scaena {self.name} Models")
        mesh.from_pydata(sheet.points, [], sheet.faces, shade_flat=False)
        mesh.set_sharp_from_angle(angle=0.7)
        _along_the_grain(mesh, sheet)
        for name, domain, values in (
            ("model", "POINT", numbers),
            ("take", "POINT", takes),
            ("finish", "FACE", sheet.finishes),
        ):
            layer = mesh.attributes.new(f"scaena_{name}", "INT", domain)  # pyright: ignore[reportArgumentType]
            layer.data.foreach_set("value", np.array(values, np.int32))  # pyright: ignore[reportAttributeAccessIssue]
        mesh[TAG] = {"format": FORMAT}
        return bpy.data.objects.new(mesh.name, mesh)


@group("Fetch Model", TREE)
def fetched(models: Object, number: Scalar, detail: Scalar) -> Geometry:
    """An instance for each take of a model."""
    mesh = kept(shape_of(models), abs(named("model", Float) - number * LEVELS - detail) < 0.5)
    return without(without(split(mesh, named("take", Integer))[0], "model*"), "take*")


def any_take(seed: Scalar) -> Float:
    return floor(hashed(index(), seed).x * 840.0)


@group("Stand Models", TREE)
def stood(cloud: Geometry, takes: Geometry, heading: Vector, scale: Vector, take: Scalar) -> Geometry:
    """An upright instance at each point, with its X along `heading`."""
    return without(varied(cloud, takes, take, aligned("Z", UP, "X", heading), scale), "note_*")


@group("Lay Models", TREE)
def laid(line: Geometry, spans: Geometry, takes: Geometry, scale: Vector, shift: Vector, seed: Scalar) -> Geometry:
    """A mesh, with a take bent along each bay and mitred at its ends.

    Once it is scaled and shifted, a model's X runs from 0 to 1 along the bay, and its Y and Z are metres to the left
    and up. The note `local` keeps those, and the bay's notes stay too.
    """
    spans = noted(spans, scale=scale, shift=shift, grain=hashed(index(), seed + 1.0) * 40.0)
    copies = varied(placed(spans, note("shift", Vector)), takes, any_take(seed), (0, 0, 0), note("scale", Vector))
    mesh, local = noted(realized(copies), local=position()), position()
    left = mix(note("left", Vector), note("next_left", Vector), local.x)
    mesh = placed(mesh, on_route(line, note("length", Float) * local.x) + left * local.y + vec(0, 0, local.z))
    return uv_shifted(mesh, UV_MAP, note("grain", Vector))


def in_roles(geometry: Geometry, **finishes: Material | tuple[str, Material]) -> Geometry:
    """Give each finish its material, and the role of its own name or the one beside that. The first is the fallback."""
    role: Scalar = 0
    for place, (finish, given) in enumerate(finishes.items()):
        name, material = given if isinstance(given, tuple) else (finish, given)
        has_it = abs(named("finish", Float) - FINISH[finish]) < 0.5 if place else 1
        geometry, role = painted_where(geometry, material, has_it), mix(role, ROLE_CHOICES.index(name), has_it)
    return store(geometry, "role", math("ROUND", role).to(Integer), "FACE")
