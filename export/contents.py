"""Reads what a scene renders: its objects, and the meshes and lights that they instance."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import bpy
import numpy as np

from ..core.errors import ScaenaError
from ..scene.context import evaluated, overridden, rendered
from ..scene.meshes import Array, read
from .sheets import attribute

MOST_INSTANCES = 500_000
_GEOMETRY = {"MESH", "CURVE", "SURFACE", "FONT", "META", "CURVES", "POINTCLOUD", "VOLUME", "GREASEPENCIL"}
_UNEXPORTED = {"pointcloud": "points", "volume": "a volume", "grease_pencil": "Grease Pencil strokes"}


class Found(NamedTuple):
    """Copies of one thing: of an evaluated object, or of a mesh that belongs to none."""

    ob: Any
    mesh: Any
    name: str
    matrices: Array
    values: dict[str, Array]
    instanced: bool


def _layers(layer: Any) -> Iterator[Any]:
    if not layer.exclude and not layer.collection.hide_render:
        yield layer
        for child in layer.children:
            yield from _layers(child)


@contextmanager
def as_rendered(scene: bpy.types.Scene) -> Iterator[None]:
    """For the block, the viewport evaluates what a render would. Python cannot ask for a render's own graph."""
    layers, objects = list(_layers(evaluated(scene).view_layer.layer_collection)), rendered(scene)
    wanted = [(owner, "hide_viewport", False) for owner in (*objects, *layers, *(each.collection for each in layers))]
    inside = {ob for each in objects if each.instance_collection for ob in each.instance_collection.all_objects}
    for modifier in (modifier for ob in {*objects, *inside} for modifier in ob.modifiers):
        wanted.append((modifier, "show_viewport", modifier.show_render))
        if modifier.type in ("SUBSURF", "MULTIRES"):
            wanted.append((modifier, "levels", modifier.render_levels))
    with overridden(*((owner, name, value) for owner, name, value in wanted if getattr(owner, name) != value)):
        yield


def _object_random(name: str) -> float:
    """Object Info's Random, as both renderers hash it from the name."""
    mask, key = 0xFFFFFFFF, 0
    for byte in name.encode():
        key = (key * 37 + byte - 256 * (byte > 127)) & mask
    state = [(0xDEADBEEF + 21 + key) & mask, 0xDEADBEEF + 21, 0xDEADBEEF + 21]
    for step, turn in enumerate((14, 11, 25, 16, 4, 14, 24)):
        own, other = (step + 2) % 3, state[(step + 1) % 3]
        state[own] = ((state[own] ^ other) - (other << turn | other >> 32 - turn)) & mask
    return state[2] / mask


def _own_values(ob: bpy.types.Object, count: int, instanced: bool) -> dict[str, Array]:
    def spread(value: Any) -> Array:
        parts = [value] * 3 if isinstance(value, int | float) else list(value)
        return np.broadcast_to(np.array([*parts, 0, 0, 0][:3] + [*parts[3:], 1][:1], np.float32), (count, 4))

    numbers = {key: v for key, v in ob.original.items() if isinstance(v, int | float) or hasattr(v, "to_list")}
    numbers = {key: v for key, v in numbers.items() if np.ndim(v) == 0 or np.size(v) <= 4}
    values = numbers | {"color": ob.color, "pass_index": ob.pass_index, "random": _object_random(ob.name)}
    spreads = {key: spread(value) for key, value in values.items()}
    return spreads | ({"random": np.random.default_rng(0).random((count, 1)) * np.ones(4)} if instanced else {})


class Contents:
    """Walks evaluated geometry. What it finds lasts as long as it does, and until the scene changes."""

    def __init__(self, scene: Any) -> None:
        self.graph = evaluated(scene)
        self.left_out: dict[str, str] = {}
        self._held: list[Any] = []

    def of(self, ob: bpy.types.Object) -> Iterator[Found]:
        result = ob.evaluated_get(self.graph)
        yield from self._object(result, np.array(result.matrix_world)[None], {}, instanced=False)
        if ob.particle_systems or ob.instance_type in ("VERTS", "FACES"):
            yield from self._duplicates(result)

    def _duplicates(self, owner: Any) -> Iterator[Found]:
        """The older kinds of instance, which only the graph knows of."""
        placed: dict[Any, list[Any]] = {}
        for each in self.graph.object_instances:
            if each.is_instance and each.parent == owner and each.object.type in ("MESH", "LIGHT"):
                placed.setdefault(each.instance_object.original, []).append(each.matrix_world.copy())
        if any(
            system.settings.render_type not in ("OBJECT", "COLLECTION", "NONE") for system in owner.particle_systems
        ):
            self.left_out[owner.name] = "hair or halos"
        for ob, matrices in placed.items():
            yield from self._object(ob.evaluated_get(self.graph), np.array(matrices), {}, instanced=True)

    def _object(
        self, ob: bpy.types.Object, matrices: Array, values: dict[str, Array], instanced: bool
    ) -> Iterator[Found]:
        if ob.type == "LIGHT":
            yield Found(ob, None, ob.name, matrices, {}, instanced)
        elif ob.type == "EMPTY" and ob.instance_type == "COLLECTION" and ob.instance_collection:
            yield from self._collection(ob.instance_collection, matrices, values)
        elif ob.type in _GEOMETRY:
            if ob.type == "CURVES":
                self.left_out[ob.name] = "hair curves"
            yield from self._geometry(ob.evaluated_geometry(), ob, ob, matrices, values, instanced)

    def _collection(
        self, collection: bpy.types.Collection, matrices: Array, values: dict[str, Array]
    ) -> Iterator[Found]:
        for ob in collection.all_objects:
            if not ob.hide_render:
                result = ob.original.evaluated_get(self.graph)
                local = np.array(result.matrix_world)
                local[:3, 3] -= collection.instance_offset
                yield from self._object(result, matrices @ local, values, instanced=True)

    def _geometry(
        self,
        geometry: Any,
        ob: bpy.types.Object | None,
        owner: Any,
        matrices: Array,
        values: dict[str, Array],
        instanced: bool,
    ) -> Iterator[Found]:
        self._held.append(geometry)
        if lost := [words for part, words in _UNEXPORTED.items() if getattr(geometry, part)]:
            self.left_out[owner.name] = " or ".join(lost)
        hides = ob and not ob.show_instancer_for_render and (ob.particle_systems or ob.instance_type != "NONE")
        if geometry.mesh and geometry.mesh.polygons and not hides:
            own = _own_values(owner, len(matrices), instanced) | values
            name = ob.original.data.name if ob and not instanced else ob.name if ob else geometry.name or owner.name
            yield Found(ob, geometry.mesh, name, matrices, own, instanced)
        if not (cloud := geometry.instances_pointcloud()):
            return
        if len(matrices) * len(cloud.points) > MOST_INSTANCES:
            raise ScaenaError(f"Cannot export: {owner.name!r} has more than {MOST_INSTANCES:,} instances")
        local = read(cloud.attributes["instance_transform"].data, "value", 16).reshape(-1, 4, 4).transpose(0, 2, 1)
        kinds = read(cloud.attributes[".reference_index"].data, "value", dtype=np.int32)
        names = [each.name for each in cloud.attributes if each.name not in ("position", "instance_transform")]
        stored = {name: attribute(cloud, name, {"POINT": np.arange(len(local))}) for name in names if name[0] != "."}
        for index, reference in enumerate(geometry.instance_references()):
            if reference is None or not (picked := np.flatnonzero(kinds == index)).size:
                continue
            inner = (matrices[:, None] @ local[picked]).reshape(-1, 4, 4)
            known = {name: value.repeat(len(picked), axis=0) for name, value in values.items()}
            known |= {name: np.tile(value[picked], (len(matrices), 1)) for name, value in stored.items()}
            if isinstance(reference, bpy.types.Object):
                yield from self._object(reference, inner, known, instanced=True)
            elif isinstance(reference, bpy.types.Collection):
                yield from self._collection(reference, inner, known)
            else:
                yield from self._geometry(reference, None, owner, inner, known, instanced=True)
