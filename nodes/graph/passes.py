"""A compositor tree that writes render passes to files, which is the only way for Python to get at their pixels."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import bpy

from .sockets import feed, find


def to_files(scene: Any, folder: Path, passes: Mapping[str, str], exact: bool) -> Any:
    """`passes` maps a file's stem to a pass of `scene`. The files are EXR, in half floats unless `exact`."""
    tree: Any = bpy.data.node_groups.new("Scaena Passes", "CompositorNodeTree")
    layers, files = tree.nodes.new("CompositorNodeRLayers"), tree.nodes.new("CompositorNodeOutputFile")
    layers.scene = scene
    files.directory, files.file_name = str(folder).replace("{", "{{").replace("}", "}}"), ""
    files.format.media_type, files.format.file_format = "IMAGE", "OPEN_EXR"
    files.format.color_mode, files.format.color_depth, files.format.exr_codec = "RGB", "32" if exact else "16", "NONE"
    for index, (stem, name) in enumerate(passes.items()):
        files.file_output_items.new("RGBA", stem)
        feed(files.inputs[index], find(layers.outputs, name))
    tree.interface.new_socket("Image", in_out="OUTPUT", socket_type="NodeSocketColor")
    feed(tree.nodes.new("NodeGroupOutput").inputs[0], layers.outputs[0])
    return tree
