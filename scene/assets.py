"""Finds the files that a scene needs and lacks."""

from collections.abc import Iterable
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


def with_instanced(objects: Iterable[Any]) -> set[Any]:
    """Objects, and those of the collections that they instance."""
    found, waiting = set(), list(objects)
    while waiting:
        if (ob := waiting.pop()) not in found:
            found.add(ob)
            waiting += ob.instance_collection.all_objects if ob.instance_collection else ()
    return found


def missing_libraries() -> list[str]:
    """A warning for each linked file that is gone. Blender shows nothing in place of what came from it."""
    return [f"Linked file {each.filepath} is missing" for each in bpy.data.libraries if each.is_missing]


def missing_files(scene: Any) -> list[str]:
    """A warning for each file that a render of the scene would be without."""
    owners = {slot.material for ob in with_instanced(scene.objects) for slot in ob.material_slots} | {scene.world}
    images = {name for owner in owners if owner and owner.node_tree for name in missing_in(owner.node_tree)}
    return [f"Image {name!r} is missing" for name in sorted(images)] + missing_libraries()
