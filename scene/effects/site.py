"""Reads the solid things of a scene, for the effects that heed their surroundings."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import radians, tan
from typing import NamedTuple, cast

import bpy
import numpy as np
from bpy.types import Depsgraph, Mesh, NodesModifier, Object, Scene
from mathutils import Matrix, Vector
from mathutils.bvhtree import BVHTree

from ...nodes.effects.shared.houses.roofs import HIGHEST
from ...nodes.effects.shared.solid import is_plain
from .. import modifiers
from ..context import evaluated, rendered
from ..meshes import Array, read
from .coasts import SOLID

REACH = 3.5  # Metres around a building within which things matter to it.
DEEPEST = 60.0  # Metres below it at which ground is still looked for.
MARGIN = (REACH, REACH, DEEPEST)


class _Shape(NamedTuple):
    triangles: Array  # Their corners, in the world.
    low: Array  # The least and the greatest corner of each.
    high: Array


def heeding(ob: Object) -> NodesModifier | None:
    """The modifier of an object that makes it a building."""
    return (
        next((m for effect, m in modifiers.effects_on(ob) if effect.heeds_surroundings), None) if ob.modifiers else None
    )


def _replacing(ob: Object) -> NodesModifier | None:
    """The modifier that turns an object into props or cars. They are instances, so its mesh no longer shows them."""
    return next((m for effect, m in modifiers.effects_on(ob) if effect.replaces and effect.solid), None)


def is_walkable(ob: Object) -> bool:
    return bool(ob.modifiers) and any(effect.walkable for effect, _ in modifiers.effects_on(ob))


def _is_as_stored(ob: Object) -> bool:
    """Whether an object's own mesh and transform are all that there is to its shape."""
    if ob.parent or ob.constraints or (ob.type in SOLID and ob.type != "MESH"):
        return False
    is_bare = isinstance(ob.data, Mesh) and not ob.data.polygons  # Only then can it be a road's line.
    return is_plain(ob) and ob.instance_type != "COLLECTION" and not (is_bare and is_walkable(ob))


def _moves(ob: Object | None) -> bool:
    return bool(ob) and (bool(ob.animation_data and ob.animation_data.action) or _moves(ob.parent))


def _triangles(mesh: Mesh | None, matrix: Array) -> Array:
    if not (mesh and mesh.polygons):
        return np.empty((0, 3, 3))
    points = read(mesh.vertices, "co", 3) @ matrix[:3, :3].T + matrix[:3, 3]
    corners = read(mesh.loop_triangles, "vertices", 3, np.int32)
    return points[corners[:, ::-1] if np.linalg.det(matrix[:3, :3]) < 0 else corners]


class Site:
    """The solid things of a scene, each with the box around it. Shapes are read only when they are asked for."""

    def __init__(self, scene: Scene, graph: Depsgraph | None = None) -> None:
        self.scene, every = scene, scene.objects
        self.objects = list(every)
        # Evaluating the scene after each of many buildings would take time that grows with the square of their number.
        self.graph = graph or (None if all(map(_is_as_stored, self.objects)) else evaluated(scene))
        self.matrices = (
            read(every, "matrix_world" if self.graph else "matrix_basis", 16).reshape(-1, 4, 4).swapaxes(1, 2)
        )
        corners = read(every, "bound_box", 24).reshape(-1, 8, 3) @ self.matrices[:, :3, :3].swapaxes(1, 2)
        self.low, self.high = (extreme(corners, axis=1) + self.matrices[:, :3, 3] for extreme in (np.min, np.max))
        self.places = {ob: place for place, ob in enumerate(self.objects)}
        self._shapes, self._solid, self._rises = dict[Object, _Shape](), dict[Object, bool](), dict[Object, float]()
        for ob in (ob for ob in self.objects if ob.instance_collection) if self.graph else ():
            if len((shape := self.shape(ob)).triangles):
                self.low[self.places[ob]], self.high[self.places[ob]] = shape.low.min(axis=0), shape.high.max(axis=0)

    @cached_property
    def _shown(self) -> set[Object] | None:
        """What is rendered, if any collection could hide something."""
        return rendered(self.scene) if self.scene.collection.children else None

    def is_solid(self, ob: Object) -> bool:
        """What moves is left out, or windows would come and go with it."""
        if ob not in self._solid:
            is_shown = not ob.hide_render and ob.visible_shadow and (self._shown is None or ob in self._shown)
            is_airy = ob.type == "CURVE" and modifiers.is_effect(ob) and not is_walkable(ob)
            has_faces = ob.instance_collection or (ob.type in SOLID and not is_airy)
            self._solid[ob] = bool(is_shown and has_faces and not _moves(ob))
        return self._solid[ob]

    def near(self, ob: Object) -> list[Object]:
        place = self.places[ob]
        return [each for each in self.within(self.low[place] - MARGIN, self.high[place] + MARGIN) if each != ob]

    def within(self, low: Array, high: Array) -> list[Object]:
        """The solid things that reach into a box."""
        found = (self.objects[i] for i in np.flatnonzero(((self.low < high) & (self.high > low)).all(axis=1)))
        return sorted((each for each in found if self.is_solid(each)), key=lambda each: each.name)

    def shape(self, ob: Object) -> _Shape:
        if ob not in self._shapes:
            triangles = np.concatenate(
                [np.empty((0, 3, 3)), *self._parts(ob, self.matrices[self.places[ob]].astype(float))]
            )
            self._shapes[ob] = _Shape(triangles, triangles.min(axis=1), triangles.max(axis=1))
        return self._shapes[ob]

    def _parts(self, ob: Object, matrix: Array) -> Iterator[Array]:
        if inside := ob.instance_collection:
            shift = matrix @ np.array(Matrix.Translation((-inside.instance_offset).to_tuple()))
            for each in (each for each in inside.all_objects if not each.hide_render):
                yield from self._parts(each, shift @ np.array(each.evaluated_get(self.graph).matrix_world))  # pyright: ignore[reportArgumentType]
        elif ob.type == "MESH" and is_plain(ob) and not (self.graph and is_walkable(ob)):
            yield _triangles(cast("Mesh", ob.data), matrix)
        elif ob.type in SOLID and (modifier := heeding(ob) or _replacing(ob)):
            yield _blockout(ob, modifier, matrix)
        elif ob.type in SOLID:
            shown = ob.evaluated_get(self.graph)  # pyright: ignore[reportArgumentType]
            yield _triangles(shown.to_mesh(), matrix)
            shown.to_mesh_clear()

    def box(self, ob: Object) -> tuple[Array, Array]:
        """Around a building's blockout. The object's own box grows when its house does."""
        shape, origin = self.shape(ob), self.matrices[self.places[ob], :3, 3]
        return (shape.low.min(axis=0), shape.high.max(axis=0)) if len(shape.low) else (origin, origin)

    def under(self, point: Sequence[float]) -> Object | None:
        """The object whose surface is nearest below a point, or else above it."""
        found = list[tuple[float, str, Object]]()
        for ob in self.within(np.add(point, (-1e-3, -1e-3, -DEEPEST)), np.add(point, (1e-3, 1e-3, DEEPEST))):
            shape = self.shape(ob)
            close = shape.triangles[((shape.low <= point) & (shape.high >= point))[:, :2].all(axis=1)]
            tree = BVHTree.FromPolygons(
                close.reshape(-1, 3).tolist(), np.arange(len(close) * 3).reshape(-1, 3).tolist()
            )
            for way, penalty in ((-1, 0.0), (1, DEEPEST)):
                if (gap := tree.ray_cast(Vector(point) + Vector((0, 0, 0.05)), (0, 0, way))[3]) is not None:
                    found.append((gap + penalty, ob.name, ob))
        return min((each for each in found if each[2].type == "MESH"), default=(0, "", None))[2]

    def rise(self, ob: Object) -> float:
        """How far the roof of a neighbour may rise above its flat top. It is 0 for what is no building."""
        if ob not in self._rises and (modifier := heeding(ob)):
            low, high = self.box(ob)
            slope = tan(radians(modifiers.setting(modifier, "roof_pitch").value))
            self._rises[ob] = max(min(slope * float((high - low)[:2].min()) / 2, HIGHEST) + 0.25, 0.9)
        return self._rises.get(ob, 0.0)


def _blockout(ob: Object, modifier: NodesModifier, matrix: Array) -> Array:
    """A building's triangles after the artist's own modifiers, and before ours."""
    stand_in, scratch = ob.copy(), bpy.data.scenes.new("Blockout")
    try:
        for later in list(stand_in.modifiers)[ob.modifiers.find(modifier.name) :]:
            stand_in.modifiers.remove(later)
        stand_in.hide_viewport = False
        scratch.collection.objects.link(stand_in)
        return _triangles(stand_in.evaluated_get(evaluated(scratch)).to_mesh(), matrix)
    finally:
        bpy.data.batch_remove([scratch, stand_in])
