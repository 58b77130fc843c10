"""Makes many edits to a node tree for the price of one.

Blender analyses a whole tree after each edit, so the time to build one grows with the square of its size. It never
starts an update while another runs. So the edits are made from within the update of an empty tree in a scratch file.
"""

from collections.abc import Callable
from typing import cast

import bpy
from bpy.types import BlendData, Context, NodeTree

_waiting: list[Callable[[], None]] = []
_raised: list[BaseException] = []


class ScaenaPause(NodeTree):
    bl_label, bl_icon = "Scaena", "NODETREE"

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        """No editor offers it."""
        return False

    def update(self) -> None:
        _run()


def _run() -> None:
    try:
        while _waiting:
            _waiting.pop()()
    except BaseException as error:  # Blender would only print it.
        _raised.append(error)


def at_once(tree: NodeTree, edits: Callable[[], None]) -> None:
    """Call `edits`, and then update `tree`. Until then its nodes keep the sockets that they had."""
    if not ScaenaPause.is_registered:  # pyright: ignore[reportAttributeAccessIssue]
        bpy.utils.register_class(ScaenaPause)
    with bpy.data.temp_data() as scratch:  # pyright: ignore[reportGeneralTypeIssues]
        pause = cast("BlendData", scratch).node_groups.new("Pause", ScaenaPause.__name__)  # pyright: ignore[reportArgumentType]
        _waiting.append(edits)
        pause.interface_update(bpy.context)
    _run()  # They are still waiting if the caller is itself within an update.
    tree.interface_update(bpy.context)
    if _raised:
        raise _raised.pop()


def unregister() -> None:
    if ScaenaPause.is_registered:  # pyright: ignore[reportAttributeAccessIssue]
        bpy.utils.unregister_class(ScaenaPause)
