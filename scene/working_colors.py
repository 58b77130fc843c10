"""Converts those of our colours that Blender leaves behind when a file's working space changes.

Blender converts sockets, ramps and lights, but neither a modifier's inputs nor a custom property, which is where
effects and distance fog keep theirs. So each notes the primaries that its numbers are in.
"""

from collections.abc import Sequence
from typing import Any

import bpy
import numpy as np

from ..nodes.targets.blender import working_space
from ..nodes.targets.blender.patches.distance_fog import key
from ..nodes.targets.blender.sockets import TAG
from .record import stored

_NOTE = "primaries"


def _conversion(notes: Any, primaries: np.ndarray) -> np.ndarray | None:
    """The matrix from the noted space to the present one, if those differ. From now on the present one is noted."""
    before = np.reshape(notes[_NOTE].to_list(), (3, 3)) if _NOTE in notes else None
    if before is not None and abs(before - primaries).max() < 1e-4:
        return None
    notes[_NOTE] = primaries.ravel().tolist()
    return None if before is None else np.linalg.solve(before, primaries)


def _converted(color: Sequence[float], matrix: np.ndarray) -> list[float]:
    return [*np.maximum(color[:3] @ matrix, 0).tolist(), *color[3:]]


def _convert_inputs(ob: bpy.types.Object, matrices: dict[bpy.types.NodeTree, np.ndarray]) -> None:
    modifiers: Any = ob.modifiers
    for modifier in (each for each in modifiers if each.type == "NODES" and each.node_group in matrices):
        for item in modifier.node_group.interface.items_tree:
            if item.item_type == "SOCKET" and (item.in_out, item.socket_type) == ("INPUT", "NodeSocketColor"):
                given = getattr(modifier.properties.inputs, item.identifier)
                given.value = _converted(given.value[:], matrices[modifier.node_group])
        ob.update_tag()


def catch_up() -> None:
    """Convert what was written in another working space, here or in the file that it was appended from.

    Call it before writing such a colour, and before reading or rendering one.
    """
    primaries = working_space.primaries()
    ours = (tree for tree in bpy.data.node_groups if tree.type == "GEOMETRY" and TAG in tree and not tree.library)
    found = {tree: _conversion(tree[TAG], primaries) for tree in ours}
    if matrices := {tree: matrix for tree, matrix in found.items() if matrix is not None}:
        for ob in (ob for ob in bpy.data.objects if not ob.library):
            _convert_inputs(ob, matrices)
    for scene in bpy.data.scenes:
        fog = None if scene.library else stored(scene, "fog")
        if fog is not None and (matrix := _conversion(fog, primaries)) is not None and key("color") in scene:
            scene[key("color")] = _converted(scene[key("color")][:], matrix)
            scene.update_tag()
