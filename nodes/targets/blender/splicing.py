"""Puts nodes into a tree that the user owns, and takes them out again without a trace."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import bpy

from ...graph.values import Node
from . import sockets
from .emit import discard_unused, write
from .isolation import in_file

MARK = "scaena_patch"
LIFTED = "scaena_lifted"  # On a node that holds a value for an input, so that a patch can read it too.
ORIGINAL = "scaena_original"
LAYER = "scaena_layer"  # On the node that is one layer of a blend, and on the groups that were made for it.


def output_nodes(tree: Any) -> list[Any]:
    """The nodes that a render reads: a material's outputs for each engine, or a group's."""
    if tree.is_embedded_data:
        return list(dict.fromkeys(filter(None, (tree.get_output_node(engine) for engine in ("CYCLES", "EEVEE")))))
    return [node for node in tree.nodes if node.type == "GROUP_OUTPUT" and node.is_active_output]


def live_nodes(tree: Any) -> list[Any]:
    """The nodes of one tree that reach its output."""
    feeders = defaultdict(list)
    for link in tree.links:
        if not link.is_muted and link.to_socket.enabled:
            feeders[link.to_node].append(link.from_node)
    found = dict.fromkeys(waiting := output_nodes(tree))
    while waiting:
        fresh = dict.fromkeys(node for node in feeders[waiting.pop()] if node not in found)
        found |= fresh
        waiting += fresh
    return [node for node in found if not node.mute]


def reached(tree: bpy.types.NodeTree) -> Iterator[Any]:
    """The nodes that reach a tree's output, inside groups too."""
    for node in live_nodes(tree):
        yield node
        if node.type == "GROUP" and node.node_tree:
            yield from reached(node.node_tree)


def curves(block: Any) -> Iterator[bpy.types.FCurve]:
    """A data-block's drivers, and the curves of its action."""
    if animation := block.animation_data:
        yield from animation.drivers
        for layer in animation.action.layers if animation.action and animation.action_slot else ():
            for strip in layer.strips:
                if bag := strip.channelbag(animation.action_slot):
                    yield from bag.fcurves


def is_animated(socket: Any) -> bool:
    path = f"{socket.path_from_id()}.default_value"
    return any(curve.data_path == path for curve in curves(socket.id_data))


def hand_over(old: Any, new: Any) -> None:
    """Feed the input `new` as `old` is fed: by its link, or by its value with any keyframes and drivers."""
    sockets.feed(new, sockets.feeder(old))
    if not old.id_data.animation_data or not is_animated(old):
        return
    _own_action(old.id_data)
    before, after = (f"{socket.path_from_id()}.default_value" for socket in (old, new))
    for curve in curves(old.id_data):
        if curve.data_path == before:
            curve.data_path = after


def _own_action(tree: bpy.types.NodeTree) -> None:
    """A copy of a material shares the original's action, whose curves must keep their paths."""
    animation = tree.animation_data
    with in_file():
        is_shared = (slot := animation.action_slot) and len(slot.users()) > 1
    if is_shared:
        with in_file():
            animation.action = action = animation.action.copy()
        animation.action_slot = action.slots[slot.identifier]
        action.use_fake_user, action[sockets.TAG] = False, {"format": 1}


def add(tree: Any, root: Node, mark: str | None, near: Any = None) -> Any:
    """Write `root` and what it needs below the tree's other nodes, marked. Returns the real node for `root`."""
    before = set(tree.nodes)
    floor = min((node.location_absolute.y for node in before), default=0) - 420
    made = write(tree, [root])[root]
    x, y = (near.location_absolute.x - 260 if near else 0) - made.location.x, floor - made.location.y
    for node in set(tree.nodes) - before:
        if mark:
            node[MARK] = mark
        node.location = (node.location.x + x, node.location.y + y)
    return made


def marked(tree: Any, mark: str) -> list[Any]:
    return [node for node in tree.nodes if node.get(MARK) == mark]


def remove(tree: Any, nodes: list[Any]) -> None:
    """Delete nodes, and those of our groups and images that only they used."""
    groups = [node.node_tree for node in nodes if node.type == "GROUP"]
    images = {node.image for node in nodes if node.type == "TEX_IMAGE" and node.image}
    for node in nodes:
        tree.nodes.remove(node)
    discard_unused(groups)
    if unused := [image for image in images if sockets.TAG in image and not image.users]:
        bpy.data.batch_remove(unused)


def prune(inputs: list[Any]) -> None:
    """Unlink some inputs of one node, and delete the nodes that fed nothing else."""
    tree = inputs[0].id_data
    before = live_nodes(tree)
    for socket in inputs:
        sockets.feed(socket, None)
    after = set(live_nodes(tree))
    remove(tree, [node for node in before if node not in after])


def bypass(node: bpy.types.Node, names: Iterable[str]) -> None:
    """Give whatever reads these outputs of a group node what its inputs of the same names get."""
    for name in names:
        for reader in [link.to_socket for link in sockets.port(node.outputs, name).links]:
            hand_over(sockets.port(node.inputs, name), reader)


def step_aside(node: Any) -> None:
    """Give the user's nodes what they would get without this one, if it holds a lifted value or wraps a shader."""
    readers = [link.to_socket for link in node.outputs[0].links] if node.outputs else []
    if LIFTED in node:
        for reader in readers:
            sockets.feed(reader, None)
        for reader in (reader for reader in readers if MARK not in reader.node):
            hand_over(node.outputs[0], reader)
    elif readers and node.inputs and node.inputs[0].type == node.outputs[0].type == "SHADER":
        for reader in readers:
            hand_over(node.inputs[0], reader)


def make_private(node: Any) -> Any:
    """The tree of a group node, copied first if anything else uses it. The copy remembers its original."""
    tree = node.node_tree
    if tree.library or tree.users > 1 or tree.asset_data:
        with in_file():
            copy = tree.copy()
        copy.use_fake_user = False
        if ORIGINAL not in copy and not any(MARK in inner for inner in sockets.walk(tree)):
            copy[ORIGINAL] = tree
        node.node_tree = copy
    return node.node_tree


def _state(tree: bpy.types.NodeTree) -> Any:
    """All that decides what a tree computes."""

    def settings(struct: Any, skip: Iterable[str], depth: int = 0) -> Iterator[Any]:
        for prop in struct.bl_rna.properties:
            if prop.identifier in skip or prop.identifier in ("rna_type", "select"):
                continue
            value: Any = getattr(struct, prop.identifier)
            if prop.type == "COLLECTION":
                yield [list(settings(item, (), depth + 1)) for item in value if depth < 3]
            elif prop.type == "POINTER" and value is not None and not hasattr(value, "users"):
                yield list(settings(value, (), depth + 1)) if depth < 3 else None
            else:
                yield tuple(value or ()) if getattr(prop, "is_array", False) else value

    def inputs(node: bpy.types.Node) -> Iterator[Any]:
        for socket in node.inputs:
            fed = sockets.feeder(socket)
            yield (fed.node.name, fed.identifier) if hasattr(fed, "is_output") else fed

    common = set(bpy.types.Node.bl_rna.properties.keys()) - {"mute"}  # pyright: ignore[reportAttributeAccessIssue]
    return {
        node.name: (
            list(settings(node, common)),
            list(inputs(node)),
            [sockets.constant(s) for s in node.outputs if node.type in ("VALUE", "RGB")],
        )
        for node in tree.nodes
    }


def share_again(node: Any) -> Any:
    """Give a group node its original tree back, unless the copy still differs from it. Returns the copy if so freed."""
    copy = node.node_tree
    original = copy.get(ORIGINAL)
    if original is None or any(MARK in inner for inner in sockets.walk(copy)):
        return None
    del copy[ORIGINAL]
    if _state(copy) != _state(original):
        return None
    node.node_tree = original
    return copy


def thread(node: Any, outputs: dict[str, Any], mark: str) -> dict[str, Any]:
    """Carry `outputs` of the outer tree into a group node's tree. Returns the outputs that give them inside."""
    tree = node.node_tree
    entry = tree.nodes.new("NodeGroupInput")
    entry[MARK] = mark
    entry.location = (
        min(n.location_absolute.x for n in tree.nodes),
        min(n.location_absolute.y for n in tree.nodes) - 420,
    )
    identifiers = {}
    for name, output in outputs.items():
        kind = {"RGBA": "NodeSocketColor", "VECTOR": "NodeSocketVector"}.get(output.type, "NodeSocketFloat")
        identifiers[name] = tree.interface.new_socket(
            output.name, socket_type=kind, description=f"{MARK} {mark}"
        ).identifier
    _take_sockets(node)
    for name, identifier in identifiers.items():
        sockets.feed(sockets.find(node.inputs, identifier), outputs[name])
    return {name: sockets.find(entry.outputs, identifier) for name, identifier in identifiers.items()}


def thread_out(node: Any, output: bpy.types.NodeSocket, name: str, mark: str) -> Any:
    """Carry a colour out of a group node's tree. Returns the output that gives it outside."""
    tree = node.node_tree
    made = tree.interface.new_socket(name, in_out="OUTPUT", socket_type="NodeSocketColor", description=f"{MARK} {mark}")
    sockets.feed(sockets.find(output_nodes(tree)[0].inputs, made.identifier), output)
    _take_sockets(node)
    return sockets.find(node.outputs, made.identifier)


def unthread(node: Any, mark: str) -> None:
    interface = node.node_tree.interface
    for item in [item for item in interface.items_tree if item.description == f"{MARK} {mark}"]:
        interface.remove(item)
    _take_sockets(node)


def _take_sockets(node: Any) -> None:
    """While its tree is `isolated`, a group node does not hear of changes to the group's interface."""
    node.node_tree = node.node_tree
