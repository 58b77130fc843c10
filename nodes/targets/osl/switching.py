"""Switches a material between its nodes and its OSL.

Each of our groups gets a Script node beside it, with the same inputs. The group stays, and is used wherever the script
does not run, so EEVEE, or a Blender without OSL, still renders the material.
"""

from functools import partial
from typing import Any

import bpy

from ....core.errors import ScaenaError
from ...graph import (
    Color,
    Float,
    Group,
    Node,
    Port,
    Value,
    Vector,
    group,
    group_of,
    key_of,
    mix,
    node,
    seconds,
    shading,
    title,
)
from ...graph.rec709 import from_rec709, to_rec709
from ...surface.definitions import Definition
from .. import inputs
from ..blender import assembly, emit, scripts, sockets, splicing
from ..blender.materials import CHOOSER
from ..blender.patches import overlays
from ..blender.reading import read_group
from ..inputs import Input
from .shaders import Shader, shader

MARK = "osl"
_TYPES: dict[str, type[Value]] = {"RGBA": Color, "VECTOR": Vector}
_SCENE = {
    inputs.POSITION: shading.position,
    inputs.NORMAL: shading.normal,
    inputs.INCOMING: shading.incoming,
    inputs.TIME: seconds,
    inputs.RANDOM: shading.object_random,
    inputs.UV: partial(shading.coordinates, "UV"),
}


def _ports(sockets_: Any) -> list[Port]:
    return [Port(key_of(socket.name), _TYPES.get(socket.type, Float)) for socket in sockets_]


@group("To Rec.709")
def _for_script(color: Color) -> Color:
    """A script's constants are text, which Blender cannot convert, so it works in Rec.709 in any working space."""
    return to_rec709(color)


def _chooser(results: list[Port]) -> Group:
    def body(given: dict[str, Any]) -> dict[str, Value]:
        ran = given["ran"] > 0.75  # Without OSL, Cycles drops the link and reads this node's own default, 0.5.
        scripted = {port.name: given[f"osl_{port.name}"] for port in results}
        scripted |= {name: from_rec709(value) for name, value in scripted.items() if isinstance(value, Color)}
        return {name: mix(given[name], value, ran) for name, value in scripted.items()}

    ports = [*results, *(Port(f"osl_{port.name}", port.value_type) for port in results), Port("ran", Float)]
    return Group(CHOOSER, ports, body, description="The script's channels where it runs, and otherwise the group's")


def _ours(material: Any) -> list[tuple[Any, Definition]]:
    """The top tree's group nodes that compute a material or an overlay."""
    tree, found = material.node_tree, list[tuple[Any, Definition]]()
    if (definition := assembly.definition_of(material)) and (main := sockets.using(tree, definition.group.name)):
        found.append((main, definition))
    for overlay in overlays.overlays_on(material):
        found += ((each, overlay) for each in tree.nodes if sockets.group_name(each) == overlay.group.name)
    return found


def is_on(material: Any) -> bool:
    return bool(material.node_tree and splicing.marked(material.node_tree, MARK))


def shaders_of(material: Any) -> list[tuple[Any, Definition, Shader]]:
    """Generated first, so that a node that cannot be translated stops the switch before it starts."""
    return [
        (each, definition, shader(definition, read_group(each.node_tree), {})) for each, definition in _ours(material)
    ]


def switch_on(material: Any, generated: list[tuple[Any, Definition, Shader]]) -> None:
    try:
        for group_node, definition, source in generated:
            _add_twin(group_node, definition, source)
    except BaseException:
        switch_off(material)
        raise


def _add_twin(twin: Any, definition: Definition, source: Shader) -> None:
    tree = twin.id_data
    script = splicing.add(tree, node("ShaderNodeScript"), MARK, twin)
    scripts.load(script, f"scaena_{definition.key}.osl", source.text)
    if unlinked := [socket for socket in twin.inputs if not socket.is_linked]:
        _share_values(twin, definition, unlinked)
    for socket, name in zip(twin.inputs, source.inputs, strict=True):
        fed = sockets.source(socket)
        if socket.type == "RGBA":
            fed = splicing.add(tree, _for_script(emit.existing(Color, fed)).node, MARK, script).outputs[0]
        sockets.feed(sockets.find(script.inputs, name), fed)
    for read, name in source.scene.items():
        if read in (inputs.ORIGIN, *inputs.AXES):  # The script asks Cycles for these.
            continue
        value = _from_scene(read)
        sockets.feed(
            sockets.find(script.inputs, name),
            sockets.find(splicing.add(tree, value.node, MARK, script).outputs, value.socket),
        )

    results, readers = _ports(twin.outputs), [[link.to_socket for link in output.links] for output in twin.outputs]
    given = {port.name: emit.existing(Vector, output) for port, output in zip(results, twin.outputs, strict=True)}
    for port, name in zip([*results, None], [*source.outputs, "out_ran"], strict=True):
        given[f"osl_{port.name}" if port else "ran"] = emit.existing(Vector, sockets.find(script.outputs, name))
    chooser = splicing.add(tree, _first(_chooser(results)(**given)), MARK)
    for output, targets in zip(chooser.outputs, readers, strict=True):
        for target in targets:
            sockets.feed(target, output)


def _from_scene(read: Input) -> Value:
    if read.role == "attribute":
        found = node("ShaderNodeAttribute", attribute_name=read.source)
        return found.out(Float, "Fac") if read.kind == "float" else found.out(Vector, "Vector")
    if read not in _SCENE:
        raise ScaenaError(f"A script in Blender cannot be given what this group reads: {read.description}")
    return _SCENE[read]()


def _first(results: dict[str, Any]) -> Node:
    return next(iter(results.values())).node


def _share_values(twin: Any, definition: Definition, unlinked: list[Any]) -> None:
    """Move a group node's own values, with their keyframes, to a node that can feed the script too."""
    known = {title(port.name): port for port in definition.group.inputs}
    ports = [known.get(socket.name, port) for socket, port in zip(unlinked, _ports(unlinked), strict=True)]
    values = splicing.add(twin.id_data, _first(Group(assembly.VALUES, ports, lambda given: given)()), MARK, twin)
    for socket, held, output in zip(unlinked, values.inputs, values.outputs, strict=True):
        splicing.hand_over(socket, held)
        sockets.feed(socket, output)


def switch_off(material: Any) -> None:
    added = splicing.marked(material.node_tree, MARK)
    texts = [each.script for each in added if each.type == "SCRIPT" and each.script]
    groups = [each for each in added if each.type == "GROUP"]
    converters = [each for each in groups if sockets.group_name(each) == group_of(_for_script).name]
    for each in converters:
        sockets.feed(each.inputs[0], None)
    groups = [each for each in groups if each not in converters]
    for each in groups:  # Nothing may be handed to a script, since keyframes move only once.
        for link in [link for output in each.outputs for link in output.links if link.to_node.type == "SCRIPT"]:
            sockets.feed(link.to_socket, None)
    for each in groups:
        splicing.bypass(each, [output.name for output in each.outputs])
    splicing.remove(material.node_tree, added)
    bpy.data.batch_remove([text for text in texts if not text.users])
