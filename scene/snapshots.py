"""Reads the state of a data-block as plain values, to tell later which of them the user has changed.

A snapshot leaves out names, selection, layout and visibility switches, which are nobody's work, and what Scaena itself
changes behind the user's back: distance fog, measuring modifiers, coasts and the sun that rays follow.
"""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from math import isclose
from typing import Any
from zlib import crc32

import bpy
import numpy as np
from bpy.types import ID, Node, NodesModifier, NodeSocket, NodeTree, bpy_prop_array, bpy_struct

from ..nodes.graph import title
from ..nodes.surface.measures import MEASURING
from ..nodes.targets.blender import sockets, splicing, working_space
from ..nodes.targets.blender.patches import distance_fog
from .meshes import read
from .modifiers import is_empty

type Snapshot = dict[str, object]

_IGNORED = {
    *("rna_type", "name", "original", "tag", "use_fake_user", "use_extra_user", "is_runtime_data", "preview"),
    *("library", "library_weak_reference", "override_library", "animation_data", "animation_visualization"),
    *("hide_viewport", "hide_render", "hide_select", "select", "is_active", "use_pin_to_last", "use_nodes"),
    # These are other views of values that a snapshot has.
    *("matrix_world", "matrix_local", "matrix_basis", "dimensions", "angle_x", "angle_y", "blend_method"),
    # Blender rewrites these by itself, or makes them when a panel is first drawn.
    *("matrix_parent_inverse", "texspace_location", "texspace_size", "eval_time", "field", "collision"),
    *("frame_current", "paint_active_slot", "paint_clone_slot", "stereo", "display", "mist_settings"),
    # These are read by functions of their own.
    *("data", "parent", "node_tree", "properties", "inputs", "outputs", "modifiers", "constraints", "materials"),
}
_VIEWS = ("show_", "active_", "preview_", "use_preview_", "bl_", "lock_", "open_")
_NODE_LAYOUT = {"location", "location_absolute", "width", "height", "label", "color", "use_custom_color", "hide"}
_LISTS = {"elements", "curves", "points", "splines", "bezier_points", "background_images"}
_PASSING_LAYERS = ("material_index", "sharp_face", "scaena_dress", "scaena_pane")
SOCKET = "//"  # In a key, this stands between the name of a node and the identifier of its socket.
_SPACE = "working space"

_checksums = ContextVar[dict[tuple[int, bool], int]]("checksums")
_layouts: dict[type, tuple[list[list[str]], list[str]]] = {}


def _layout(struct: bpy_struct) -> list[list[str]]:
    """The names of a type's single values, arrays, pointers and lists."""
    found, registered = _layouts.get(type(struct), ([], []))
    # An add-on takes the properties that it registered along when it is disabled.
    if not found or (registered and not all(name in struct.bl_rna.properties for name in registered)):
        ignored = _IGNORED | ({*_NODE_LAYOUT, "color_mapping"} if isinstance(struct, Node) else set())
        found, registered = _layouts[type(struct)] = [[], [], [], []], []
        for each in struct.bl_rna.properties:
            name = each.identifier
            if name in ignored or name.startswith((*_VIEWS, "select_")):
                continue
            if each.is_runtime and not isinstance(struct, bpy.types.PropertyGroup):
                registered.append(name)
            if each.type == "POINTER":
                found[2].append(name)
            elif each.type == "COLLECTION":
                found[3].extend({name} & _LISTS)
            elif not (each.is_readonly or getattr(each, "is_enum_flag", False) or _is_matrix(each)):
                found[1 if getattr(each, "is_array", False) else 0].append(name)
    return found


def _is_matrix(prop: bpy.types.Property) -> bool:
    return getattr(prop, "is_array", False) and prop.subtype == "MATRIX"


def socket_key(socket: NodeSocket) -> str:
    return f"{socket.node.name}{SOCKET}{socket.identifier}"


def input_key(modifier: NodesModifier, parameter: str) -> str:
    return f"{_label(modifier)}/{title(parameter)}"


def image_token(image: bpy.types.Image) -> str:
    """What stands for an image: not its name or its folder, which may change, if it has a file."""
    return bpy.path.basename(image.filepath) or image.name


def _label(modifier: Any) -> str:
    """Which of our groups a modifier runs, or else its type. The user may rename it."""
    tree = modifier.node_group if modifier.type == "NODES" else None
    return tree[sockets.TAG].get("group", "") if tree and sockets.TAG in tree else modifier.type


def _is_fog(node: Node) -> bool:
    return node.get(splicing.MARK) == distance_fog.MARK


class _Reader:
    """With `names`, pointers are told apart by the names of what they point to, and groups by what they hold."""

    def __init__(self, names: bool = False) -> None:
        self.values: Snapshot = {}
        self.names = names
        self._animated: dict[bpy_struct, dict[str, str]] = {}

    def animation(self, block: Any, prefix: str | None) -> None:
        """An animated value changes with the frame, so its keyframes or its driver stand in for it."""
        if not (animation := getattr(block, "animation_data", None)):
            curves = []
        else:  # A sun that scenes share is hidden by drivers of ours.
            curves = [c for c in splicing.curves(block) if not (c.driver and c.data_path.startswith("hide_"))]
        for curve in curves:
            parent, _, name = ("", "", path) if (path := curve.data_path).startswith("[") else path.rpartition(".")
            try:
                holder = block.path_resolve(parent) if parent else block
            except ValueError:  # The curve belongs to a node or a modifier that has been deleted.
                continue
            keys = [(*point.co, *point.handle_left, *point.handle_right) for point in curve.keyframe_points]
            token = f"={curve.driver.expression}" if curve.driver else f"~{crc32(repr(keys).encode())}"
            found = self._animated.setdefault(holder, {})
            found[name] = found.get(name, "") + token
        if prefix is not None:
            self.values[f"{prefix}animation"] = [len(curves), len(animation.nla_tracks) if animation else 0]

    def value(self, holder: Any, name: str) -> object:
        if self._animated and (token := self._animated.get(holder, {}).get(name)):
            return token
        value = holder.path_resolve(name) if name.startswith("[") else getattr(holder, name, None)
        if value is None or isinstance(value, float | int | str):
            return value
        return self._pointer(value) if isinstance(value, ID) else list(value)

    def _pointer(self, block: Any) -> object:
        if "scaena_coast" in block or (block.id_type == "OBJECT" and getattr(block.data, "type", "") == "SUN"):
            return None
        if block.id_type == "NODETREE" and sockets.TAG in block:
            return block[sockets.TAG].get("group")
        block = block.get(splicing.ORIGINAL) or block
        return block.name_full if self.names else image_token(block) if block.id_type == "IMAGE" else block.id_type

    def settings(self, struct: Any, prefix: str, depth: int = 3) -> None:
        singles, arrays, pointers, lists = _layout(struct)
        values = self.values
        for name in singles:
            values[prefix + name] = getattr(struct, name)
        for name in arrays:
            values[prefix + name] = list(getattr(struct, name)[:])
        for name, token in self._animated.get(struct, {}).items() if self._animated else ():
            values[prefix + name] = token
        for name in pointers:
            if (inner := getattr(struct, name)) is None or isinstance(inner, ID):
                values[prefix + name] = inner and self._pointer(inner)
            elif depth:
                values[prefix + name] = True
                self.settings(inner, f"{prefix}{name}.", depth - 1)
        for name in lists if depth else ():
            values[prefix + name] = len(items := getattr(struct, name))
            for index, item in enumerate(items):
                self.settings(item, f"{prefix}{name}[{index}].", depth - 1)

    def block(self, block: Any, prefix: str = "") -> None:
        self.values[f"{prefix}properties"] = sorted(key for key in block.keys() if not key.startswith("scaena"))  # noqa: SIM118
        if isinstance(block, NodeTree):
            self.tree(block, prefix)
            return
        self.animation(block, prefix)
        if isinstance(block, bpy.types.Mesh):
            self._mesh(block, prefix)
        else:
            self.settings(block, prefix)
        if isinstance(block, bpy.types.Object):
            self._object(block, prefix)
        elif tree := getattr(block, "node_tree", None):
            self.tree(tree, prefix)

    def _mesh(self, mesh: bpy.types.Mesh, prefix: str) -> None:
        layers = [name for name in mesh.attributes.keys() if not name.startswith(".") and name not in _PASSING_LAYERS]  # noqa: SIM118
        shape = [len(mesh.edges), len(mesh.polygons), crc32(read(mesh.vertices, "co", 3).tobytes())]
        self.values |= {f"{prefix}shape": shape, f"{prefix}attributes": sorted(layers)}
        self.values[f"{prefix}shape_keys"] = bool(mesh.shape_keys)

    def _object(self, ob: Any, prefix: str) -> None:
        modifiers = [
            modifier for modifier in ob.modifiers if _label(modifier) not in MEASURING and not is_empty(modifier)
        ]
        worn = (slot.material for slot in ob.material_slots if slot.material)
        self.values |= {
            f"{prefix}parent": ob.parent and "OBJECT",
            f"{prefix}modifiers": [_label(modifier) for modifier in modifiers],
            f"{prefix}constraints": [constraint.type for constraint in ob.constraints],
            f"{prefix}materials": sum("scaena_outfit" not in each and "scaena_plain" not in each for each in worn),
        }
        for index, constraint in enumerate(ob.constraints):
            self.settings(constraint, f"{prefix}constraints[{index}].")
        for modifier in modifiers:
            self.modifier(modifier, prefix)
        if ob.data:
            self.block(ob.data, f"{prefix}data.")

    def modifier(self, modifier: Any, prefix: str = "") -> None:
        if modifier.type != "NODES" or not modifier.node_group:
            return
        for item in modifier.node_group.interface.items_tree:
            is_input = item.item_type == "SOCKET" and item.in_out == "INPUT"
            if is_input and hasattr(found := getattr(modifier.properties.inputs, item.identifier, None), "value"):
                key, part = f"{prefix}{_label(modifier)}/{item.name}", found.value
                self.values[key] = self.value(found, "value")
                # A light or a probe belongs to one effect. A card is shared by all of its kind.
                if isinstance(part, bpy.types.Object) and sockets.TAG in part and part.type != "MESH":
                    self.block(part.data, f"{key}.")

    def tree(self, tree: bpy.types.NodeTree, prefix: str) -> None:
        self.animation(tree, f"{prefix}nodes.")
        nodes = [node for node in tree.nodes if not _is_fog(node)]
        feeders = {link.to_socket: link.from_socket for link in tree.links if not link.is_muted}
        self.values[f"{prefix}nodes"] = sorted(node.name for node in nodes)
        for node in nodes:
            self.node(node, feeders, prefix)

    def node(self, node: Any, feeders: dict[Any, Any], prefix: str) -> None:
        values, name = self.values, prefix + node.name
        self.settings(node, f"{name}/")
        name += SOCKET
        for socket in node.outputs if node.type in ("VALUE", "RGB") else node.inputs:
            key, fed = name + socket.identifier, feeders.get(socket)
            if fed and _is_fog(fed.node):
                if splicing.LIFTED in fed.node:  # The fog has moved this value into a node.
                    socket, fed = fed, None
                elif socket.type == "SHADER":
                    fed = feeders.get(fed.node.inputs[0])
                else:  # The fog has added this socket.
                    continue
            if fed:
                values[key] = f"<{socket_key(fed)}"
            elif self._animated and socket in self._animated:
                values[key] = self.value(socket, "default_value")
            elif type(value := getattr(socket, "default_value", None)) is float or value is None:
                values[key] = value
            elif type(value) is bpy_prop_array:
                values[key] = list(value[:])  # pyright: ignore[reportIndexIssue]
            else:
                values[key] = self.value(socket, "default_value")
        if inner := getattr(node, "node_tree", None):
            values[f"{prefix}{node.name}/node_tree"] = self._pointer(inner)
            # A private copy of the user's group goes with the material.
            if splicing.ORIGINAL in inner or (self.names and sockets.TAG not in inner):
                values[f"{prefix}{node.name}/inside"] = _group_checksum(inner, self.names)


def checksum(snapshot: Snapshot) -> int:
    return crc32(repr(snapshot).encode(errors="replace")) >> 1


def _group_checksum(tree: NodeTree, names: bool) -> int:
    known, key = _checksums.get({}), (tree.session_uid, names)
    if key not in known:
        known[key] = checksum(of_block(tree, names))
    return known[key]


@contextmanager
def caching() -> Iterator[None]:
    """Read each group only once, in a block that edits none. Thousands of materials may share a large one."""
    token = _checksums.set({})
    try:
        yield
    finally:
        _checksums.reset(token)


def of_block(block: ID, names: bool = False) -> Snapshot:
    """An object's snapshot takes in its data, and the lights of its effects."""
    (reader := _Reader(names)).block(block)
    return reader.values


def of_modifier(modifier: NodesModifier) -> Snapshot:
    (reader := _Reader()).animation(modifier.id_data, None)
    reader.modifier(modifier)
    return reader.values


def of_sliders(node: Node) -> Snapshot:
    """The inputs of a group node, whatever the node is named."""
    (reader := _Reader()).animation(node.id_data, None)
    return {each.name: each.is_linked or reader.value(each, "default_value") for each in node.inputs}


def of_properties(block: ID, keys: Iterable[str]) -> Snapshot:
    """Some of a data-block's custom properties."""
    (reader := _Reader()).animation(block, None)
    return {key: reader.value(block, f'["{key}"]') for key in keys if key in block}


@cache
def _primaries(_space: str) -> list[list[float]]:
    return working_space.primaries().tolist()


def dumps(snapshot: Snapshot) -> str:
    return json.dumps(snapshot | {_SPACE: _primaries(bpy.data.colorspace.working_space)}, separators=(",", ":"))


def differences(text: str, now: Snapshot) -> set[str]:
    """The keys whose values differ from a stored snapshot's. Another Blender has other keys, which do not count."""
    before = json.loads(text)
    if before | now == before:
        return set()
    keys = [key for key, value in now.items() if before.get(key, value) != value]
    keys = [key for key in keys if not _is_deletion(key, before[key], now[key])]
    # Blender converts every colour when the file's working space is changed.
    conversion = np.linalg.solve(before[_SPACE], working_space.primaries())
    return {key for key in keys if not any(_close(each, now[key]) for each in _readings(before[key], conversion))}


def _is_deletion(key: str, before: Any, now: Any) -> bool:
    """Deleting a modifier, or a data-block that we made for something, leaves no work to keep."""
    if key == "modifiers" and isinstance(before, list):
        return not Counter(now) - Counter(before)
    return now is None and before in ("OBJECT", "MATERIAL")


def _readings(value: object, conversion: Any) -> Iterator[object]:
    yield value
    if isinstance(value, list) and len(value) in (3, 4) and all(isinstance(part, float) for part in value):
        yield [*(value[:3] @ conversion).tolist(), *value[3:]]


def _close(a: object, b: object) -> bool:
    """Applying a parent's transform, for one, leaves rounding errors in its children."""
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(_close, a, b))
    if isinstance(a, float) and isinstance(b, float):
        return isclose(a, b, rel_tol=1e-6, abs_tol=1e-4)
    return a == b
