"""A throwaway copy of a scene, in which meshes can be given UVs and baked materials. The user's own is only read."""

from collections import defaultdict
from hashlib import blake2b
from secrets import token_hex
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix

from ..core.errors import ScaenaError
from ..core.steps import Step, Steps
from ..nodes.effects.shared.parts import FAKE
from ..nodes.surface.measures import MEASURING
from ..nodes.targets.blender import sockets
from ..scene import suns
from ..scene.context import overridden, rendered
from ..scene.effects.plants import for_export
from ..scene.meshes import read
from ..scene.modifiers import effects_on
from ..scene.render.timeline import Playhead, rewound
from . import blender
from .contents import MOST_INSTANCES, Contents, Found, as_rendered
from .pieces import Piece, Place
from .studio import empty_scene
from .unfogged import unfogged

_KEPT = ("MESH", "EMPTY", "CAMERA", "LIGHT", "ARMATURE")
_MOTION = (
    *("rotation_mode", "location", "rotation_euler", "rotation_quaternion", "rotation_axis_angle", "scale"),
    *("delta_location", "delta_rotation_euler", "delta_rotation_quaternion", "delta_scale"),
)
_LIGHT = (
    *("energy", "color", "exposure", "temperature", "use_temperature"),
    *("spot_size", "spot_blend", "angle", "shadow_soft_size"),
)
_DEFORMERS = {"CLOTH", "SOFT_BODY", "OCEAN", "WAVE", "MESH_CACHE", "MESH_SEQUENCE_CACHE", "HOOK", "FLUID", "ARMATURE"}


class Stage:
    """`names` maps the stand-in name of each copy to the name that it is to have in the file."""

    def __init__(self, source: Any, game_level: bool = True) -> None:
        self.source, self.scene = source, empty_scene(source)
        self.names: dict[str, str] = {}
        self.pieces: list[Piece] = []
        self.cliffs: list[Piece] = []
        self.frozen: list[str] = []  # Objects whose deformation is lost.
        self._token, self._shared, self._clear = token_hex(4), dict[Any, Piece](), dict[Any, Any]()
        self.scene.name = self.stand_in(source.name)
        suns.reevaluate(source)
        objects = sorted(rendered(source), key=lambda ob: ob.name_full)
        # Bones move their meshes, shown or not.
        bones = {m.object for ob in objects for m in ob.modifiers if m.type == "ARMATURE" and m.object}
        objects += sorted(bones - set(objects), key=lambda ob: ob.name)
        with for_export(source, game_level) as simpler, as_rendered(source):
            self.simpler = sorted(ob.name for ob in simpler if ob in objects)
            rigged = [ob for ob in objects if _is_rigged(ob)]
            at_rest = ((m, "show_viewport", False) for ob in rigged for m in ob.modifiers if m.type == "ARMATURE")
            with overridden(*at_rest):
                contents = Contents(source)
                self.copies = {ob: self._copy(ob, contents) for ob in objects}
        self.left_out = contents.left_out
        for ob, copy in self.copies.items():
            self._relate(ob, copy)
        if sum(piece.count for piece in self.pieces) > MOST_INSTANCES:
            raise ScaenaError(f"Cannot export: scene {source.name!r} has more than {MOST_INSTANCES:,} instances")

    def stand_in(self, name: str) -> str:
        """A free name for a copy. The original keeps its own, so the file gets it only after it is written."""
        self.names[key := f"{self._token}-{len(self.names):07}"] = name
        return key

    def add(self, name: str, data: Any, parent: bpy.types.Object | None = None) -> Any:
        ob: Any = bpy.data.objects.new(self.stand_in(name), data)
        ob.parent = parent
        self.scene.collection.objects.link(ob)
        return ob

    def _copy(self, ob: bpy.types.Object, contents: Contents) -> Any:
        found, effects = list(contents.of(ob)), [effect for effect, _ in effects_on(ob)]
        if not ob.visible_camera and any(each.mesh for each in found):
            found, contents.left_out[ob.name] = [e for e in found if not e.mesh], "a mesh that the camera cannot see"
        elif any(effect.sight for effect in effects):
            found, contents.left_out[ob.name] = [], "a horizon"
        fake = any(effect.fake for effect in effects)
        pieces = [each.mesh and self._piece(each, fake, ob.visible_shadow) for each in found]
        own = next((piece for piece, each in zip(pieces, found, strict=True) if piece and not each.instanced), None)
        if ob.type in _KEPT and (own or ob.type != "MESH"):
            copy = self._twin(ob, own)
        else:
            copy = self._likeness(ob, own and own.mesh)
        if own and any(effect.decimate for effect in effects) and own not in self.cliffs:
            self.cliffs.append(own)
        moving = any(effect.particles for effect in effects)
        for piece, each in zip(pieces, found, strict=True):
            if piece:
                particles = moving and each.instanced and not piece.solid
                piece.places.append(Place(copy, each.matrices, each.values, each.instanced, particles))
            elif each.instanced:
                self._lamps(each, ob, copy)
            else:
                copy.data = self._light(each.ob, ob.data.name)
        if own and not own.deforms and (_shape_keys(ob) or any(m.type in _DEFORMERS for m in ob.modifiers)):
            self.frozen.append(ob.name)
        inside = {each.ob.original for each in found if each.instanced and each.ob and each.mesh}
        self.frozen += sorted(each.name for each in inside if each.animation_data and each.animation_data.action)
        return copy

    def _twin(self, ob: bpy.types.Object, piece: Piece | None) -> Any:
        copy = ob.copy()
        copy.name, copy.instance_type = self.stand_in(ob.name), "NONE"
        copy.hide_viewport = copy.hide_render = False
        for modifier in [m for m in copy.modifiers if not (m.type == "ARMATURE" and piece and piece.deforms)]:
            copy.modifiers.remove(modifier)
        if piece:
            copy.data = piece.mesh
            for slot in copy.material_slots:
                slot.link = "DATA"
        self.scene.collection.objects.link(copy)
        return copy

    def _likeness(self, ob: bpy.types.Object, mesh: Any) -> Any:
        """An object of another type, which moves as `ob` does."""
        plain = self.add(ob.name, mesh)
        for name in _MOTION:
            setattr(plain, name, getattr(ob, name))
        for constraint in ob.constraints:
            plain.constraints.copy(constraint)
        if (animation := ob.animation_data) and animation.action:
            plain.animation_data_create().action = animation.action
            plain.animation_data.action_slot = animation.action_slot
        return plain

    def _relate(self, ob: Any, copy: Any) -> None:
        if ob.parent in self.copies and ob.parent_type in ("OBJECT", "BONE", "ARMATURE"):
            copy.parent = self.copies[ob.parent]
            copy.parent_type, copy.parent_bone = ob.parent_type, ob.parent_bone
            copy.matrix_parent_inverse = ob.matrix_parent_inverse
        elif ob.parent:
            copy.parent, copy.matrix_world = None, ob.matrix_world
        for modifier in copy.modifiers:
            modifier.object = self.copies.get(modifier.object)
        if _moves_without_keys(copy):
            # The exporter samples only what has keyframes. Constraints and drivers act on top of these.
            for path in ("location", _rotation_path(copy), "scale"):
                for frame in (self.scene.frame_start, self.scene.frame_end):
                    copy.keyframe_insert(path, frame=frame)
            copy.animation_data.action.name = self.stand_in(ob.name)

    def _unfogged(self, material: bpy.types.Material) -> Any:
        if material not in self._clear:
            if (clear := unfogged(material)) and clear != material:
                clear.name = self.stand_in(material.name)
            self._clear[material] = clear
        return self._clear[material]

    def _piece(self, found: Found, fake: bool, shadow: bool) -> Piece:
        ob, materials = found.ob, [self._unfogged(material) for material in _materials(found)]
        shadow = shadow and (not ob or ob.visible_shadow)
        rigged = bool(ob) and not found.instanced and _is_rigged(ob.original)
        if (key := (_identity(found), rigged, shadow, *materials)) in self._shared:
            return self._shared[key]
        if rigged and _shape_keys(ob.original):
            mesh = ob.original.data.copy()
        elif ob and ob.type == "MESH":
            mesh = bpy.data.meshes.new_from_object(ob)
        else:
            mesh = found.mesh.copy()
        if ob and ob.type == "MESH":  # Generated coordinates come from the mesh before its modifiers.
            space = ob.original.data.texspace_location.copy(), ob.original.data.texspace_size.copy()
            if min(space[1]) > 1e-4 and ob.original.data.polygons:
                mesh.use_auto_texspace, (mesh.texspace_location, mesh.texspace_size) = False, space
        mesh.name = self.stand_in(found.name)
        _wear(mesh, materials)
        solid = not fake and FAKE not in mesh.attributes
        piece = self._shared[key] = Piece(found.name, mesh, [], solid, rigged, shadow)
        self.pieces.append(piece)
        return piece

    def _light(self, ob: Any, name: str) -> Any:
        """A plain light with the values that `ob` has now. glTF has no area lights: a wide spot is nearest."""
        source = ob.data
        light: Any = bpy.data.lights.new(self.stand_in(name), "SPOT" if source.type == "AREA" else source.type)
        for key in (key for key in _LIGHT if hasattr(source, key)):
            setattr(light, key, getattr(source, key))
        if not source.normalize:
            light.energy *= source.area(matrix_world=ob.matrix_world)
        if source.type == "AREA":
            light.energy, light.spot_size, light.spot_blend = light.energy * 4, source.spread * 0.99, 1.0
            light.shadow_soft_size = source.size / 2
        if light.type == "SPOT":
            light.spot_blend = blender.written_blend(light)
        return light

    def _lamps(self, found: Found, ob: bpy.types.Object, owner: Any) -> None:
        light = self._light(found.ob, found.name)
        for number, matrix in enumerate(found.matrices, 1):
            location, rotation, _ = Matrix(matrix.tolist()).decompose()
            lamp = self.add(f"{found.name} {number}", light, owner)
            lamp.matrix_basis = ob.matrix_world.inverted_safe() @ Matrix.LocRotScale(location[:], rotation, None)

    def play(self, frames: list[int]) -> Steps[None]:
        """Add where the particles are on each of `frames` to where they are now."""
        owners = {place.ob for piece in self.pieces for place in piece.places if place.particles}
        seen: dict[tuple[Piece, Any], list[Any]] = defaultdict(list)
        with as_rendered(self.source), rewound(self.source):
            playhead, total = Playhead(self.source), 0
            for index, frame in enumerate([self.source.frame_current, *frames] if owners else ()):
                yield Step(index / (len(frames) + 1), f"Following the particles to frame {frame}")
                playhead.go(frame)
                contents = Contents(self.source)
                for ob, copy in ((ob, copy) for ob, copy in self.copies.items() if copy in owners):
                    for found in (each for each in contents.of(ob) if each.instanced and each.ob and each.mesh):
                        if not (piece := self._piece(found, False, ob.visible_shadow)).solid:
                            seen[piece, copy].append(
                                (found.matrices, found.values, np.full(len(found.matrices), index))
                            )
                            total += len(found.matrices)
                if total > MOST_INSTANCES * 10:
                    raise ScaenaError(f"Cannot animate more than {MOST_INSTANCES * 10:,} particles times frames")
        for piece in self.pieces:
            piece.places = [place for place in piece.places if (piece, place.ob) not in seen or not place.particles]
        for (piece, copy), shots in seen.items():
            matrices, values, moments = zip(*shots, strict=True)
            joined = {name: np.concatenate([each[name] for each in values]) for name in values[0]}
            piece.places.append(Place(copy, np.concatenate(matrices), joined, True, True, np.concatenate(moments)))
        self.pieces = [piece for piece in self.pieces if piece.places]


def _wear(mesh: bpy.types.Mesh, materials: list[bpy.types.Material | None]) -> None:
    """Only those that some face has. A piece of a house has slots for its whole kit, and each later step visits all."""
    slots = read(mesh.polygons, "material_index", dtype=np.int32).clip(0, max(len(materials) - 1, 0))
    used, slots = np.unique(slots, return_inverse=True)
    mesh.materials.clear()
    for slot in used.tolist() if materials else ():
        mesh.materials.append(materials[slot])
    if len(used) > 1:
        mesh.polygons.foreach_set("material_index", slots.astype(np.int32))


def _materials(found: Found) -> list[Any]:
    materials = list(found.mesh.materials)
    for index, slot in enumerate(found.ob.material_slots if found.ob else ()):
        if slot.link == "OBJECT":
            materials[index : index + 1] = [slot.material]
    return [material and material.original for material in materials]


def _identity(found: Found) -> Any:
    """The same for copies of one mesh, also where each has been through modifiers of its own."""
    if not found.ob:
        return found.mesh.as_pointer()
    shape = blake2b(read(found.mesh.vertices, "co", 3).tobytes()).digest() if found.ob.modifiers else None
    return found.ob.original.data, shape, len(found.mesh.loops)


def _shape_keys(ob: bpy.types.Object) -> Any:
    return getattr(ob.data, "shape_keys", None)


def _is_rigged(ob: Any) -> bool:
    """Whether glTF can deform an object as Blender does. Shape keys do not outlast modifiers."""
    if ob.type != "MESH":
        return False
    active = [modifier for modifier in ob.modifiers if modifier.show_render]
    others = [m for m in active if m.type != "ARMATURE" and _group_name(m) not in MEASURING]
    return not others if _shape_keys(ob) else any(m.type == "ARMATURE" and m.object for m in active)


def _group_name(modifier: Any) -> str:
    tree = getattr(modifier, "node_group", None)
    return tree.get(sockets.TAG, {}).get("group", "") if tree else ""


def _rotation_path(ob: bpy.types.Object) -> str:
    return {"QUATERNION": "rotation_quaternion", "AXIS_ANGLE": "rotation_axis_angle"}.get(
        ob.rotation_mode, "rotation_euler"
    )


def _moves_without_keys(ob: bpy.types.Object) -> bool:
    animation = ob.animation_data
    if animation and (animation.action or animation.nla_tracks):
        return False
    driven = animation and any(curve.data_path in _MOTION for curve in animation.drivers)
    targets = (getattr(constraint, "target", None) for constraint in ob.constraints)
    return bool(driven) or any(t and (t.animation_data or getattr(t.data, "animation_data", None)) for t in targets)
