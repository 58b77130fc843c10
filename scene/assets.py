"""Finds the files that a scene needs and lacks."""

from pathlib import Path
from typing import Any

import bpy

from ..nodes.graph import splicing


def missing_in(tree: Any) -> list[str]:
    images = {image for node in splicing.reached(tree) if (image := getattr(node, "image", None))}
    unpacked = (image for image in images if image.source == "FILE" and not image.packed_file and not image.has_data)
    return [
        image.name for image in unpacked if not Path(bpy.path.abspath(image.filepath, library=image.library)).is_file()
    ]


def missing_images(scene: Any) -> list[str]:
    owners = {slot.material for ob in scene.objects for slot in ob.material_slots} | {scene.world}
    return sorted({name for owner in owners if owner and owner.node_tree for name in missing_in(owner.node_tree)})
