"""Reads Blender's shader nodes back into a description, with any edits that the user has made to them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import bpy
import numpy as np

from ....core.parameters import RGB
from ...graph import Color, Float, Group, Node, Port, Value, Vector, dot, key_of, math, shading, vec
from ...graph.groups import GROUP, GROUP_INPUT, GROUP_OUTPUT
from ...surface.description import converted
from . import sockets
from . import working_space as space
from .node_settings import settings_of

type Fed = Any  # What an input gets: a value, a constant, or None for the node's own default.

_VALUE_TYPES: dict[str, type[Value]] = {"VECTOR": Vector, "RGBA": Color}
_DATA = ("VALUE", "INT", "BOOLEAN", "VECTOR", "RGBA")
_LUMINANCE = (0.2126, 0.7152, 0.0722)


@dataclass
class Scope:
    """One use of a tree. The group node `caller`, in the scope `outer`, feeds a tree that is read in line."""

    caller: bpy.types.Node | None = None
    outer: "Scope | None" = None
    is_top: bool = False
    nodes: dict[bpy.types.Node, Node] = field(default_factory=dict)
    inner: dict[bpy.types.Node, "Scope"] = field(default_factory=dict)

    @property
    def is_outermost(self) -> bool:
        """Whether its nodes end up in the material's own function, and not in a group's."""
        return self.outer.is_outermost if self.outer else self.is_top

    def inside(self, caller: bpy.types.Node) -> "Scope":
        return self.inner.setdefault(caller, Scope(caller, self))


def node_of(socket: bpy.types.NodeSocket) -> bpy.types.Node:
    assert socket.node
    return socket.node


def tree_of(node: bpy.types.Node) -> bpy.types.NodeTree | None:
    return getattr(node, "node_tree", None)


def ends_of(tree: bpy.types.NodeTree) -> Sequence[bpy.types.NodeSocket]:
    """The inputs of a group's output node."""
    outputs = (node for node in tree.nodes if isinstance(node, bpy.types.NodeGroupOutput) and node.is_active_output)
    return next((node.inputs[:] for node in outputs), ())


def interface_of(tree: bpy.types.NodeTree, side: str) -> list[Any]:
    items: Any = tree.interface.items_tree
    return [item for item in items if item.item_type == "SOCKET" and item.in_out == side]


def index_of(socket: bpy.types.NodeSocket) -> int:
    return list(node_of(socket).outputs if socket.is_output else node_of(socket).inputs).index(socket)


def transformed(value: Value, rows: np.ndarray) -> Vector:
    """A vector times a matrix."""
    return vec(*(dot(value.to(Vector), tuple(row)) for row in rows.tolist()))


def _runs_once(node: bpy.types.Node) -> bool:
    """Whether a node is an end of a repeat zone with one iteration, such as those around our noise."""
    if not isinstance(node, bpy.types.GeometryNodeRepeatInput | bpy.types.GeometryNodeRepeatOutput):
        return False
    tree: Any = node.id_data
    starts = (each for each in tree.nodes if isinstance(each, bpy.types.GeometryNodeRepeatInput))
    counts = (sockets.find(start.inputs, 0) for start in starts if node in (start, start.paired_output))
    return any(not sockets.origin(count) and sockets.constant(count) == 1 for count in counts)


def _is_read_in_line(node: bpy.types.Node, tree: bpy.types.NodeTree) -> bool:
    """A function takes no shaders. The group around a noise must see which of its inputs are constants."""
    is_noise = sockets.TAG in tree and any(map(_runs_once, tree.nodes))
    return is_noise or any(each.type not in _DATA for each in (*node.inputs, *node.outputs))


def read_group(tree: bpy.types.NodeTree) -> Group:
    """A group whose colour constants are Linear Rec.709."""
    return Reader().group(tree)


class Reader:
    """Every input is given by its identifier, except a group's, which go by index."""

    def __init__(self, in_working_space: bool = False) -> None:
        """Arithmetic on the working space's own numbers is what Cycles does, so only that matches it in any tree."""
        self.groups: dict[bpy.types.NodeTree, Group] = {}
        self.convert: Callable[[Sequence[float]], RGB] = space.to_rec709
        self.primaries: np.ndarray | None = None
        if in_working_space:
            self.convert = lambda color: (color[0], color[1], color[2])
            self.primaries = None if space.is_rec709() else space.primaries()

    def from_rec709(self, color: Value) -> Value:
        return color if self.primaries is None else converted(transformed(color, self.primaries.T), Color)

    def generated(self) -> Vector:
        """Generated coordinates, for a mesh that is two metres wide."""
        return shading.coordinates("Object") * 0.5 + 0.5

    def constant(self, socket: bpy.types.NodeSocket, scope: Scope) -> Fed:
        """What a socket that nothing feeds holds."""
        if socket.type not in _DATA or not hasattr(socket, "default_value"):
            return None
        value = sockets.constant(socket)
        return self.convert(value) if socket.type == "RGBA" else (*value, 0.0)[:3] if socket.type == "VECTOR" else value

    def fed(self, socket: bpy.types.NodeSocket, scope: Scope) -> Fed:
        node = node_of(socket)
        if (source := sockets.origin(socket)) is None:
            if socket.identifier == "Vector" and node.type.startswith("TEX_") and socket.hide_value:
                return None if node.type in ("TEX_IMAGE", "TEX_WHITE_NOISE") else self.generated()
            is_implied = socket.hide_value and socket.type == "VECTOR" and "Normal" in socket.identifier
            return None if is_implied and node.type != "GROUP" else self.constant(socket, scope)
        value = self.output(source, scope)
        if socket.type in ("VALUE", "INT", "BOOLEAN") and source.type == "RGBA":
            value = self._luminance(value)
        if socket.type == "INT" and source.type not in ("INT", "BOOLEAN"):
            return math("TRUNC", value)
        return math("GREATER_THAN", value, 0.0) if socket.type == "BOOLEAN" != source.type else value

    def _luminance(self, color: Fed) -> Fed:
        """The conversion that a description implies has the weights of Rec.709."""
        if self.primaries is None:
            return color
        return dot(color, tuple(np.linalg.solve(self.primaries, _LUMINANCE).tolist()))

    def output(self, socket: bpy.types.NodeSocket, scope: Scope) -> Fed:
        node, value_type = node_of(socket), _VALUE_TYPES.get(socket.type, Float)
        if node.type == "GROUP_INPUT" and scope.caller and scope.outer:
            return self._as(socket, self.fed(scope.caller.inputs[index_of(socket)], scope.outer))
        if (tree := tree_of(node)) and _is_read_in_line(node, tree):
            ends = ends_of(tree)
            return self._as(socket, self.fed(ends[index_of(socket)], scope.inside(node)) if ends else 0.0)
        if _runs_once(node):
            carried = (self.fed(own, scope) for own in node.inputs if own.identifier == socket.identifier)
            return self._as(socket, next(carried, 0.0))  # The zone's other output is the iteration.
        if node.type in ("VALUE", "RGB"):
            return self._as(socket, self.constant(socket, scope))
        if node.type == "RGBTOBW":
            return self._as(socket, self._luminance(self._as(node.inputs[0], self.fed(node.inputs[0], scope))))
        if (special := self._special(socket)) is not None:
            return special
        key = index_of(socket) if node.type in ("GROUP", "GROUP_INPUT") else socket.identifier
        value = self._node(node, scope).out(value_type, key)
        image = getattr(node, "image", None)
        is_picture = node.type == "VERTEX_COLOR" or (image and not image.colorspace_settings.is_data)
        return self.from_rec709(value) if is_picture and socket.type == "RGBA" else value

    def _special(self, socket: bpy.types.NodeSocket) -> Fed:
        node = node_of(socket)
        if isinstance(node, bpy.types.ShaderNodeTexCoord) and not node.from_instancer:
            if socket.identifier == "Generated":
                return self.generated()
            if socket.identifier == "Object" and node.object:
                inverse = np.array(node.object.matrix_world.inverted_safe())
                return transformed(shading.position(), inverse[:3, :3]) + tuple(inverse[:3, 3].tolist())
        is_alpha = isinstance(node, bpy.types.ShaderNodeTexImage) and socket.identifier == "Alpha"
        return 1.0 if is_alpha and (image := getattr(node, "image", None)) and image.alpha_mode == "NONE" else None

    def _as(self, socket: bpy.types.NodeSocket, value: Fed) -> Value:
        """A value that has passed through a socket, and so has its type."""
        result, node = converted(0.0 if value is None else value, _VALUE_TYPES.get(socket.type, Float)), node_of(socket)
        result.node.frame = node.parent.label if node.parent else ""
        return result.named(node.label if node.type == "GROUP" else "")

    def _node(self, node: bpy.types.Node, scope: Scope) -> Node:
        if node not in scope.nodes:
            inputs: dict[str | int, Fed]
            if tree := tree_of(node):
                kind, settings = GROUP, {"node_tree": self.group(tree)}
                inputs = {index: self.fed(socket, scope) for index, socket in enumerate(node.inputs)}
            elif node.type == "GROUP_INPUT":
                kind, settings, inputs = GROUP_INPUT, {}, {}
            else:
                kind, settings = node.bl_idname, settings_of(node, self.convert)
                data = (socket for socket in node.inputs if socket.enabled and socket.type in _DATA)
                inputs = {socket.identifier: self.fed(socket, scope) for socket in data}
            inputs = {key: value for key, value in inputs.items() if value is not None}
            scope.nodes[node] = Node(kind, inputs, settings, node.label, node.parent.label if node.parent else "")
        return scope.nodes[node]

    def group(self, tree: bpy.types.NodeTree) -> Group:
        if tree not in self.groups:
            kinds = {"NodeSocketVector": Vector, "NodeSocketColor": Color}
            inputs, outputs = (
                tuple(Port(key_of(item.name), kinds.get(item.socket_type, Float)) for item in interface_of(tree, side))
                for side in ("INPUT", "OUTPUT")
            )
            name = tree[sockets.TAG]["group"] if sockets.TAG in tree else tree.name
            group, scope = Group(name, inputs, lambda _: {}, description=tree.description), Scope()
            # Nodes come in the order of their making, which keeps those of a frame together.
            for node in (node for node in tree.nodes if not node.mute and node.type != "REROUTE"):
                for socket in (socket for socket in node.outputs if socket.is_linked):
                    self.output(socket, scope)
            ends: dict[str | int, Fed] = {
                index: self.fed(end, scope) for index, end in enumerate(ends_of(tree)[: len(outputs)])
            }
            group.outputs, group.root = outputs, Node(GROUP_OUTPUT, ends, {})
            self.groups[tree] = group
        return self.groups[tree]
