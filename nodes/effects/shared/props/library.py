"""The hidden object that holds a set of models, each as one instance. All effects that ask for the same share it."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import cast

import bpy
import numpy as np
from bpy.types import Material, Mesh, NodesModifier, Object
from numpy.typing import ArrayLike

from .....core.parameters import linear
from .....presets import ROLE_CHOICES
from ....graph import Float, Geometry, Integer, Vector, group, group_of, instancing
from ....graph.geometry import TREE
from ....graph.meshes import named, painted_where, uv_shifted, without
from ....graph.modelling import in_order, split
from ....targets.blender import emit
from ....targets.blender.sockets import TAG
from ....targets.blender.working_space import pixels_from_rec709
from ..models import UV_MAP
from ..parts import FORMAT
from ..plants.shapes import Floats
from .model import Finish, Model

type Modeller = Callable[[Model], None]

_KINDS = {
    "INT": ("value", np.int32),
    "FLOAT": ("value", np.float32),
    "FLOAT2": ("vector", np.float32),
    "FLOAT_VECTOR": ("vector", np.float32),
    "FLOAT_COLOR": ("color", np.float32),
}


def takes_of(modellers: Iterable[Modeller], detail: int, takes: int) -> list[Model]:
    models = list[Model]()
    for modeller in modellers:
        for take in range(takes):
            models.append(Model(detail, take, Random(len(models))))
            modeller(models[-1])
    return models


def points_of(model: Model) -> Floats:
    return np.concatenate([patch.points for patch in model.patches])


def _write(mesh: Mesh, name: str, kind: str, domain: str, values: ArrayLike) -> None:
    field, dtype = _KINDS[kind]
    mesh.attributes.new(name, kind, domain).data.foreach_set(field, np.asarray(values, dtype).ravel())  # pyright: ignore


def _write_finishes(mesh: Mesh, models: Sequence[Model]) -> None:
    known, numbers = dict[Finish, int](), list[int]()
    for _, _, faces, finish in (patch for model in models for patch in model.patches):
        if isinstance(finish, Finish):
            numbers += [known.setdefault(finish, len(known))] * len(faces.sizes)
        else:
            numbers += [known.setdefault(each, len(known)) for each in finish]
    colors, faces = pixels_from_rec709(np.array([linear(each.color) for each in known])), np.array(numbers)
    for name, kind, values in (
        ("scaena_color", "FLOAT_COLOR", np.c_[colors, [each.takes_paint for each in known]]),
        ("scaena_surface", "FLOAT_VECTOR", [(each.roughness, each.metal, each.wear) for each in known]),
        ("scaena_glow", "FLOAT", [each.glow for each in known]),
        ("scaena_role", "INT", [ROLE_CHOICES.index(each.role) for each in known]),
        ("material_index", "INT", [each.is_clear for each in known]),
    ):
        _write(mesh, name, kind, "FACE", np.asarray(values)[faces])


@group("Unpack Props", TREE)
def _unpacked(mesh: Geometry) -> Geometry:
    shapes, number = split(mesh, named("part", Integer))
    return without(in_order(shapes, number, "INSTANCE"), "part*")


def library(name: str, models: Sequence[Model], *materials: Material, fitted: Sequence[Floats] = ()) -> Object:
    """Clear faces wear the second material. `fitted` has other places for the points of each model."""
    patches, points = [patch for model in models for patch in model.patches], list(map(points_of, models))
    starts = np.cumsum([0, *(len(patch.points) for patch in patches)])
    sizes = np.concatenate([patch.faces.sizes for patch in patches])
    corners = np.concatenate([patch.faces.corners + start for patch, start in zip(patches, starts, strict=False)])
    mesh = bpy.data.meshes.new(name)
    mesh.vertices.add(int(starts[-1]))
    mesh.loops.add(len(corners))
    mesh.polygons.add(len(sizes))
    places = mesh.attributes["position"].data  # pyright: ignore[reportAttributeAccessIssue]
    places.foreach_set("vector", np.concatenate(points).astype(np.float32).ravel())
    mesh.attributes[".corner_vert"].data.foreach_set("value", corners.astype(np.int32))  # pyright: ignore[reportAttributeAccessIssue]
    mesh.polygons.foreach_set("loop_start", (sizes.cumsum() - sizes).astype(np.int32))
    mesh.update(calc_edges=True)
    # Which edges are sharp follows from the true shapes, so it is settled before they are fitted.
    mesh.set_sharp_from_angle(angle=0.74)
    if fitted:
        mesh.attributes["position"].data.foreach_set("vector", np.concatenate(fitted).astype(np.float32).ravel())  # pyright: ignore[reportAttributeAccessIssue]
        mesh.update()
    _write(mesh, UV_MAP, "FLOAT2", "CORNER", np.concatenate([patch.uvs for patch in patches])[corners])
    mesh.uv_layers.active = mesh.uv_layers[0]
    mesh.uv_layers[0].active_render = True
    _write(mesh, "scaena_part", "INT", "POINT", np.arange(len(models)).repeat(list(map(len, points))))
    _write_finishes(mesh, models)
    for material in materials:
        mesh.materials.append(material)
    mesh[TAG] = {"format": FORMAT}
    ob = bpy.data.objects.new(name, mesh)
    cast("NodesModifier", ob.modifiers.new("Scaena Unpack", "NODES")).node_group = emit.ensure(group_of(_unpacked))
    return ob


def in_roles(things: Geometry, grain: Vector, **materials: instancing.Material) -> Geometry:
    """Give the faces of each role its material. `grain` is random, and gives an object other planks than the next."""
    for role, material in materials.items():
        things = painted_where(things, material, abs(named("role", Float) - ROLE_CHOICES.index(role)) < 0.5)
    return uv_shifted(things, UV_MAP, grain * (40.0, 0.0, 0.0))
