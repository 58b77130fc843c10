"""A throwaway copy of a scene, in which meshes can be given UVs and baked materials. The user's own is only read."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from secrets import token_hex
from typing import Any

import bpy
import numpy as np

from ..scene.context import evaluated, rendered
from ..scene.framing import SURFACES
from ..scene.meshes import Array


@dataclass
class Piece:
    """A mesh of the stage that has a material to bake, and where it stands."""

    mesh: Any
    matrix: Array


class Stage:
    """`names` maps the stand-in name of each copy to the name that it is to have in the file."""

    def __init__(self, source: Any, needs_baking: Callable[[Any], bool]) -> None:
        self.scene: Any = bpy.data.scenes.new("Scaena Export")
        self.names: dict[str, str] = {}
        self.pieces: list[Piece] = []
        self.frozen: list[str] = []  # Objects whose deformation is lost.
        self._token, self._needs_baking = token_hex(4), needs_baking
        self._graph = evaluated(source)
        self._shared: dict[Any, Any] = {}
        self.scene.name = self.stand_in(source.name)
        for name in ("frame_start", "frame_end", "frame_current"):
            setattr(self.scene, name, getattr(source, name))
        self.scene.render.fps, self.scene.render.fps_base = source.render.fps, source.render.fps_base
        self._copy(source)

    def stand_in(self, name: str) -> str:
        """A free name for a copy. The original keeps its own, so the file gets it only after it is written."""
        self.names[key := f"{self._token}-{len(self.names):07}"] = name
        return key

    def _copy(self, source: Any) -> None:
        instances = defaultdict(list)
        shown = set()
        for each in self._graph.object_instances:
            if not each.is_instance:
                shown.add(each.object.original)
            elif each.object.type == "MESH" and each.parent.original.type in ("MESH", "EMPTY"):
                # Only an instance's data outlasts this loop.
                materials = [slot.material and slot.material.original for slot in each.object.material_slots]
                instances[each.parent.original].append(
                    (each.object.name, each.object.data, materials, each.matrix_world.copy())
                )
        shown_in_render = rendered(source)
        wanted = [ob for ob in source.objects if ob in shown_in_render]
        copies = {ob: self._object(ob, instances[ob], ob in shown) for ob in wanted}
        for ob, copy in copies.items():
            if ob.parent in copies:
                copy.parent = copies[ob.parent]
                copy.parent_type, copy.parent_bone = ob.parent_type, ob.parent_bone
                copy.matrix_parent_inverse = ob.matrix_parent_inverse
            elif ob.parent:
                copy.parent, copy.matrix_world = None, ob.matrix_world
            for modifier in copy.modifiers:
                if modifier.type == "ARMATURE" and modifier.object in copies:
                    modifier.object = copies[modifier.object]

    def _object(self, ob: Any, instances: list[Any], shown: bool) -> Any:
        copy = ob.copy()
        copy.hide_viewport = False
        self.scene.collection.objects.link(copy)
        own = []
        if ob.type in SURFACES:
            # What is hidden in the viewport but renders is evaluated here instead.
            result = ob.evaluated_get(self._graph) if shown else copy.evaluated_get(evaluated(self.scene))
            own = [slot.material and slot.material.original for slot in result.material_slots]
            if any(map(self._needs_baking, own)) or _any_baked(instances, self._needs_baking):
                mesh = self._place(bpy.data.meshes.new_from_object(result), ob.data.name, own, ob.matrix_world)
                if getattr(ob.data, "shape_keys", None) or any(m.type == "ARMATURE" for m in ob.modifiers):
                    self.frozen.append(ob.name)
                copy = self._replace(copy, mesh if mesh.polygons else None)
        if _any_baked(instances, self._needs_baking):
            copy.instance_type = "NONE"
            for name, data, materials, matrix in instances:
                child = bpy.data.objects.new(self.stand_in(name), self._instance(data, name, materials, matrix))
                child.parent, child.matrix_basis = copy, ob.matrix_world.inverted_safe() @ matrix
                self.scene.collection.objects.link(child)
        copy.name = self.stand_in(ob.name)
        return copy

    def _replace(self, copy: Any, mesh: Any) -> Any:
        """An object that moves as `copy` does, with `mesh` and no modifiers."""
        plain: Any = bpy.data.objects.new(self._token, mesh)
        for name in (
            "rotation_mode",
            "location",
            "rotation_euler",
            "rotation_quaternion",
            "rotation_axis_angle",
            "scale",
        ):
            setattr(plain, name, getattr(copy, name))
        for name in ("delta_location", "delta_rotation_euler", "delta_rotation_quaternion", "delta_scale"):
            setattr(plain, name, getattr(copy, name))
        for constraint in copy.constraints:
            plain.constraints.copy(constraint)
        if (animation := copy.animation_data) and animation.action:
            plain.animation_data_create().action = animation.action
            plain.animation_data.action_slot = animation.action_slot
        self.scene.collection.objects.unlink(copy)
        self.scene.collection.objects.link(plain)
        return plain

    def _instance(self, data: Any, name: str, materials: list[Any], matrix: Any) -> Any:
        """A mesh of its own for an instance that is baked where it stands, and a shared one for any other."""
        key = (data.as_pointer(), *materials)
        if key not in self._shared or any(map(self._needs_baking, materials)):
            self._shared[key] = self._place(data.copy(), name, materials, matrix)
        return self._shared[key]

    def _place(self, mesh: Any, name: str, materials: list[Any], matrix: Any) -> Any:
        mesh.name = self.stand_in(name)
        for index, material in enumerate(materials):
            if index < len(mesh.materials):
                mesh.materials[index] = material
            else:
                mesh.materials.append(material)
        if mesh.polygons and any(map(self._needs_baking, materials)):
            self.pieces.append(Piece(mesh, np.array(matrix)))
        return mesh


def _any_baked(instances: list[Any], needs_baking: Callable[[Any], bool]) -> bool:
    return any(needs_baking(material) for _, _, materials, _ in instances for material in materials)
