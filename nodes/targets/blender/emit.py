"""Writes described nodes into Blender's trees."""

from collections.abc import Iterable
from contextlib import nullcontext
from functools import cache
from itertools import chain
from typing import Any

import bpy
from bpy.types import NodeTree

from ....core.errors import ScaenaError
from ....core.parameters import Parameter
from ...graph.groups import GROUP, Group, Port, ordered, title
from ...graph.values import COLOR, ZONE, Node, Value
from ...surface.description import Texture
from . import layout, noise, working_space
from .isolation import isolated
from .pausing import at_once
from .sockets import TAG, assign, find, image_key, walk

FORMAT = 2  # In format 1, colours were written as Rec.709 in any working space, and noise had no zone.

_SUBTYPES = {"m": "DISTANCE", "s": "TIME_ABSOLUTE"}
_COLOR_NODES = {"ShaderNodeTree": "ShaderNodeRGB", "CompositorNodeTree": "CompositorNodeRGB"}
_DEPENDENCIES = {
    "rays": {"ShaderNodeLightPath", "ShaderNodeAmbientOcclusion", "ShaderNodeBevel", "ShaderNodeRaycast"},
    "view": {"ShaderNodeCameraData", "ShaderNodeLayerWeight", "ShaderNodeFresnel"},
    "time": {"GeometryNodeInputSceneTime"},
}


class Existing(Node):
    """A node that the tree already has, so that new nodes can read its outputs."""

    def __init__(self, real: Any) -> None:
        super().__init__("Existing", {}, {"real": real})


def existing[V: Value](value_type: type[V], output: bpy.types.NodeSocket) -> V:
    """A value for an output socket that the tree already has."""
    return Existing(output.node).out(value_type, output.identifier)


def write(tree: Any, roots: Iterable[Node]) -> dict[Node, Any]:
    """Add `roots` and all that they need to `tree`, laid out and framed. Returns the real node for each."""
    with isolated(tree) if tree.is_embedded_data else nullcontext():
        return _write(tree, roots)


def _write(tree: NodeTree, roots: Iterable[Node]) -> dict[Node, Any]:
    nodes, stand_in = ordered(roots)
    corners, groups = layout.place(nodes, stand_in), _groups_of(tree, nodes)
    real: dict[Node, Any] = {node: node.settings["real"] for node in nodes if isinstance(node, Existing)}
    new = list[Node]()

    def add_nodes() -> None:
        for block in layout.blocks(nodes):
            border = None
            if block[0].frame:
                border = tree.nodes.new("NodeFrame")
                border.label, border.select = block[0].frame, False
            for node in (each for each in block if each not in real):
                real[node] = made = _new_node(tree, node, groups.get(node))
                made.location = corners[node]
                if border:
                    made.parent = border
                if isinstance(start := node.inputs.get(ZONE), Value):
                    real[stand_in[start.node]].pair_with_output(made)
                new.append(node)

    def add_inputs() -> None:
        for node in new:
            inputs = real[node].inputs
            for key, value in (each for each in node.inputs.items() if each[0] != ZONE):
                if isinstance(value, Value):
                    tree.links.new(output(real[stand_in[value.node]], value), _socket(inputs, key))
                else:
                    assign(_socket(inputs, key), value)

    at_once(tree, add_nodes)
    at_once(tree, add_inputs)
    return {node: real[first] for node, first in stand_in.items()}


def _groups_of(tree: NodeTree, nodes: Iterable[Node]) -> dict[Node, NodeTree]:
    """The file's tree for each node that becomes a group node."""
    found, tag = dict[Node, NodeTree](), {"format": FORMAT, "depends": dict.fromkeys(_DEPENDENCIES, False)}
    trees, noises = cache(ensure), cache(lambda dimensions: noise.group(dimensions, tag))
    for node in nodes:
        if node.kind == GROUP:
            found[node] = trees(node.settings["node_tree"])
        elif node.kind == noise.KIND and tree.type == "SHADER":
            found[node] = noises(node.settings.get("noise_dimensions", "3D"))
    return found


def write_value(tree: Any, value: Value) -> Any:
    """Add the nodes for one value to `tree`. Returns its output socket."""
    return output(write(tree, [value.node])[value.node], value)


def output(made: Any, value: Value) -> Any:
    """The socket for a value, on the real node that was written for it."""
    return _socket(made.outputs, value.socket) if value.node.kind == noise.KIND else find(made.outputs, value.socket)


def _socket(sockets: Any, key: str | int) -> Any:
    """The sockets of the group that stands in for a Noise Texture have its identifiers as their names."""
    is_stand_in = isinstance(key, str) and sockets.data.type == "GROUP" and key in sockets
    return sockets[key] if is_stand_in else find(sockets, key)


def _new_node(tree: Any, node: Node, group: NodeTree | None) -> Any:
    if node.kind == noise.KIND and group:
        made = tree.nodes.new("ShaderNodeGroup")
        made.node_tree, made.select = group, False
        made.label, made.show_options = node.label or "Noise", False
        return made
    by_tree = {
        GROUP: tree.bl_idname.replace("Tree", "Group"),
        COLOR: _COLOR_NODES.get(tree.bl_idname, "FunctionNodeInputColor"),
    }
    made = tree.nodes.new(by_tree.get(node.kind, node.kind))
    made.select = False
    if node.kind == GROUP:
        made.width = layout.WIDE[GROUP]
    if node.label:
        made.label = node.label
    for name, value in node.settings.items():
        if name == "color" and made.bl_idname == "FunctionNodeInputColor":
            made.value = (*working_space.from_rec709(value), 1.0)
        elif name == "color":
            assign(made.outputs[0], value)
        elif name == "color_ramp":
            _fill_ramp(made.color_ramp, *value)
        elif name == "enum_items":
            made.enum_items.clear()
            for item in value:
                made.enum_items.new(item)
        elif name == "sample_attribute_items":
            for item in value:
                made.sample_attribute_items.new("FLOAT", item)
        elif name == "capture_items":
            for place, kind in enumerate(value):
                made.capture_items.new(kind, f"Value {place}")
        elif name == "driver":
            _drive(made.outputs[0], *value)
        elif isinstance(value, Texture):
            made.image = _packed(value)
        elif isinstance(value, Group):
            made.node_tree = group
        else:
            *path, last = name.split("__")  # image_user__frame_offset sets image_user.frame_offset.
            owner = made.path_resolve(".".join(path)) if path else made
            if getattr(owner, last) != value:
                setattr(owner, last, value)
    return made


def _packed(texture: Texture) -> bpy.types.Image:
    """A scan's map, which a description knows only by its key."""
    found = (image for image in bpy.data.images if image_key(image) == texture.name)
    if not (image := min(found, key=lambda image: bool(image.library), default=None)):
        raise ScaenaError(f"The {texture.description} map of a scan is no longer in the file: load the scan again")
    return image


def _drive(socket: Any, path: str, expression: str, fallback: float | None = None) -> None:
    """Make a socket follow a property of whichever scene is evaluated, or be `fallback` if that has none."""
    curve = socket.driver_add("default_value")
    curve.keyframe_points.clear()  # Blender's default curve snaps values that lie near 0 and 1.
    driver = curve.driver
    variable = driver.variables.new()
    variable.name, variable.type = "value", "CONTEXT_PROP"
    variable.targets[0].context_property, variable.targets[0].data_path = "ACTIVE_SCENE", path
    if fallback is not None:
        variable.targets[0].use_fallback_value, variable.targets[0].fallback_value = True, fallback
        socket.default_value = fallback
    driver.expression = expression


def _fill_ramp(ramp: Any, interpolation: str, stops: tuple[tuple[float, tuple[float, ...]], ...]) -> None:
    ramp.interpolation = interpolation
    ramp.elements.remove(ramp.elements[1])
    ramp.elements[0].position = stops[0][0]
    for index, (position, color) in enumerate(stops):
        stop = ramp.elements.new(position) if index else ramp.elements[0]
        stop.color = (*working_space.from_rec709(color), 1.0)


def ensure(group: Group) -> Any:
    """The file's tree for `group`, built if there is none.

    A stored tree is never written to again, so the user's edits inside it stay, and are shared. One from another
    version of the group, or whose sockets the user has changed, is left alone, and a new one is built beside it.
    """
    # By its name first, since a file may have thousands of groups.
    for tree in chain(filter(None, [bpy.data.node_groups.get(f"Scaena {group.name}")]), bpy.data.node_groups):
        tag = tree.get(TAG)
        if tag and tag.get("version") == group.version and not tree.library and _fits(tree, group):
            return tree
    return build(group)


def _fits(tree: Any, group: Group) -> bool:
    if tree[TAG].get("format") == 1 and (_has_bare_noise(tree) or not working_space.is_rec709()):
        return False
    names = [item.name for item in tree.interface.items_tree if item.item_type == "SOCKET"]
    return tree[TAG].get("group") == group.name and names == [title(p.name) for p in group.outputs + group.inputs]


def _has_bare_noise(tree: bpy.types.NodeTree) -> bool:
    found = (node for node in walk(tree) if node.bl_idname == noise.KIND)
    return tree.type == "SHADER" and any(node.id_data.get(TAG, {}).get("format") == 1 for node in found)


def build(group: Group) -> Any:
    """A new tree for `group`."""
    inner = [ensure(node.settings["node_tree"]) for node in group.nodes if node.kind == GROUP]
    tree: Any = bpy.data.node_groups.new(f"Scaena {group.name}", group.tree_type)  # pyright: ignore[reportArgumentType]
    try:
        with isolated(tree):
            tree.description = group.description
            for port in group.outputs:
                _add_socket(tree, port, "OUTPUT")
            for port in group.inputs:
                _add_socket(tree, port, "INPUT")
            write(tree, [group.root])
            for port in group.inputs:
                if port.parameter and port.parameter.kind == "choice":  # A menu has no items until it is linked.
                    tree.interface.items_tree[title(port.name)].default_value = title(port.parameter.default)
    except BaseException:
        bpy.data.node_groups.remove(tree)
        raise
    kinds = {node.kind for node in group.nodes}
    depends = {
        name: bool(kinds & readers) or any(other[TAG]["depends"][name] for other in inner)
        for name, readers in _DEPENDENCIES.items()
    }
    tree[TAG] = {"format": FORMAT, "group": group.name, "version": group.version, "depends": depends}
    if group.record:
        tree[TAG]["entry"] = group.record
    return tree


def _add_socket(tree: Any, port: Port, side: str) -> None:
    parameter = port.parameter
    description = parameter.description if parameter else ""
    kind = port.value_type.socket_type
    socket = tree.interface.new_socket(title(port.name), in_out=side, socket_type=kind, description=description)
    if parameter and parameter.kind != "choice":
        if subtype := _subtype(parameter):
            socket.subtype = subtype
            socket = tree.interface.items_tree[socket.index]  # The subtype changes the item's class.
        if parameter.kind in ("number", "integer", "vector"):
            socket.min_value, socket.max_value = parameter.low, parameter.high
        default = parameter.check(parameter.default)
        socket.default_value = (*working_space.from_rec709(default), 1.0) if parameter.kind == "color" else default


def _subtype(parameter: Parameter) -> str | None:
    if parameter.kind != "number":
        return None
    return _SUBTYPES.get(parameter.unit) or ("FACTOR" if (parameter.low, parameter.high) == (0, 1) else None)


def discard_unused(trees: Iterable[Any]) -> None:
    """Delete those of our groups among `trees`, and inside them, that nothing uses any more."""
    waiting = {tree for tree in trees if tree and TAG in tree and not tree.library}
    while unused := [tree for tree in waiting if not tree.users]:
        inner = {node.node_tree for tree in unused for node in tree.nodes if node.type == "GROUP"}
        waiting = (waiting | {tree for tree in inner if tree and TAG in tree and not tree.library}) - set(unused)
        bpy.data.batch_remove(unused)
