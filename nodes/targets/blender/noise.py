"""Stands in for a shader's Noise Texture: the same node, inside a repeat zone that runs once.

Each Noise Texture is a loop in EEVEE. The time that Mesa's software driver takes to compile a shader doubles with every
loop that follows another, and passes minutes at about 17, which a material with bump and an overlay reaches. A loop
around each one breaks that chain. Cycles unrolls the zone, and so renders exactly what it would without.
"""

from typing import Any

import bpy
from bpy.types import NodeTree

from .isolation import isolated
from .sockets import TAG, find

KIND = "ShaderNodeTexNoise"
OUTPUT = "Fac"
_CARRIED = {"Vector": "VECTOR", "W": "FLOAT"}  # What enters through the zone, which puts the node inside it.
_SETTINGS = ("Scale", "Detail", "Roughness", "Lacunarity")


def group(dimensions: str, tag: dict[str, object]) -> NodeTree:
    """The file's group for noise in "1D" to "4D". Its sockets are named as the node's identifiers."""
    name = f"Noise {dimensions}"
    ours = (tree for tree in bpy.data.node_groups if not tree.library and tree.get(TAG, {}).get("group") == name)
    if tree := next(ours, None):
        return tree
    tree = bpy.data.node_groups.new(f"Scaena {name}", "ShaderNodeTree")
    tree.description = "A Noise Texture in a zone that runs once, which lets EEVEE compile it quickly on any driver"
    with isolated(tree):
        _fill(tree, dimensions)
    tree[TAG] = tag | {"group": name, "version": "1"}
    return tree


def _fill(tree: Any, dimensions: str) -> None:
    kinds = ("NodeGroupInput", "GeometryNodeRepeatInput", "ShaderNodeMath", KIND, "GeometryNodeRepeatOutput")
    entry, start, zero, noise, end, exit_ = nodes = [tree.nodes.new(kind) for kind in (*kinds, "NodeGroupOutput")]
    for column, node in enumerate(nodes):
        node.location, node.select = (column * 200, -260 if node == zero else 0), False
    noise.noise_dimensions, link = dimensions, tree.links.new
    start.pair_with_output(end)
    end.repeat_items.clear()
    start.inputs[0].default_value = 1
    for name in (*_CARRIED, *_SETTINGS):
        if (socket := find(noise.inputs, name)).enabled:
            kind = "NodeSocketVector" if socket.type == "VECTOR" else "NodeSocketFloat"
            tree.interface.new_socket(name, socket_type=kind).default_value = socket.default_value
            source = entry.outputs[name]
            if name in _CARRIED:
                end.repeat_items.new(_CARRIED[name], name)
                link(source, start.inputs[name])
                source = start.outputs[name]
            link(source, socket)
    # A plain 0 would be a uniform. The driver can see that this one is constant, and drops the code for distortion.
    zero.operation, zero.label = "GREATER_THAN", "Always 0"
    for socket in zero.inputs[:2]:
        link(start.outputs[0], socket)
    link(zero.outputs[0], find(noise.inputs, "Distortion"))
    end.repeat_items.new("FLOAT", OUTPUT)
    tree.interface.new_socket(OUTPUT, in_out="OUTPUT", socket_type="NodeSocketFloat")
    link(find(noise.outputs, OUTPUT), end.inputs[OUTPUT])
    link(end.outputs[OUTPUT], exit_.inputs[0])
