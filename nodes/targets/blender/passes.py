"""Gets values out of a render: a material writes them to passes, and a compositor tree writes those to files."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import bpy

from ...graph import shading
from ...graph.values import Triple, node
from . import emit
from .sockets import feed, find
from .wiring import render_layers


def put_out(material: Any, shown: Triple, passes: Mapping[str, Triple] | None = None) -> None:
    """Make a material emit `shown`, and write `passes` as AOVs, in place of all that it did."""
    tree = material.node_tree
    for output in [n for n in tree.nodes if n.type in ("OUTPUT_MATERIAL", "OUTPUT_AOV")]:
        tree.nodes.remove(output)
    aovs = [node("ShaderNodeOutputAOV", {"Color": v}, aov_name=f"scaena_{name}") for name, v in (passes or {}).items()]
    emit.write(tree, [*aovs, node("ShaderNodeOutputMaterial", {"Surface": shading.emission(shown)})])
    material.cycles.emission_sampling = "NONE"


def bake_into(material: Any, image: Any) -> None:
    """Make `image` the one that Blender's own bake writes to."""
    nodes = material.node_tree.nodes
    nodes.active = target = nodes.new("ShaderNodeTexImage")
    target.image, target.select = image, True


def to_files(scene: bpy.types.Scene, folder: Path, names: Iterable[str]) -> Any:
    """A tree that writes the picture as `shown.exr`, and each AOV under its name: RGBA, in plain floats."""
    tree: Any = bpy.data.node_groups.new("Scaena Passes", "CompositorNodeTree")
    passes = {"shown": "Image"} | {name: f"scaena_{name}" for name in names}
    for name in list(passes.values())[1:]:
        scene.view_layers[0].aovs.add().name = name
    layers, files = render_layers(tree, scene), tree.nodes.new("CompositorNodeOutputFile")
    files.directory, files.file_name = str(folder).replace("{", "{{").replace("}", "}}"), ""
    files.format.media_type, files.format.file_format = "IMAGE", "OPEN_EXR"
    files.format.color_mode, files.format.color_depth, files.format.exr_codec = "RGBA", "32", "NONE"
    for index, (stem, name) in enumerate(passes.items()):
        files.file_output_items.new("RGBA", stem)
        feed(files.inputs[index], find(layers.outputs, name))
    tree.interface.new_socket("Image", in_out="OUTPUT", socket_type="NodeSocketColor")
    feed(tree.nodes.new("NodeGroupOutput").inputs[0], layers.outputs[0])
    return tree
