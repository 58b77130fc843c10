"""Edits a node tree in a time that does not grow with the file.

After each edit of a tree, Blender searches every other tree of the file for its users. That takes twenty times as long
as the edit in a file with 6,000 materials. A material's tree and a new group have no users, so Blender is shown an
empty file to search.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

import bpy
from bpy.types import ID


@contextmanager
def isolated(tree: Any) -> Iterator[None]:
    """For a block that edits only this tree and its private groups. A data-block must be copied `in_file`."""
    context: Any = bpy.context
    if context.blend_data != bpy.data:  # Another tree is isolated already.
        yield
        return
    try:
        # Blender forgets a window that it does not find in the context's file, so the window is set aside first.
        with (
            context.temp_override(window=None),
            bpy.data.temp_data() as empty,  # pyright: ignore[reportGeneralTypeIssues]
            context.temp_override(blend_data=empty),
        ):
            yield
    finally:
        tree.animation_data_create()  # This has the real file's dependency graphs rebuilt, for the tree's new groups.
        tidy_animation(tree)


def in_file() -> AbstractContextManager[object]:
    """A copy that is made in the block belongs to the real file, even while a tree is isolated."""
    context: Any = bpy.context
    return context.temp_override(blend_data=bpy.data)


def tidy_animation(block: ID) -> None:
    """Blender leaves an empty animation on a data-block when its last driver is deleted."""
    if (found := getattr(block, "animation_data", None)) and not (found.action or found.drivers or found.nla_tracks):
        block.animation_data_clear()
