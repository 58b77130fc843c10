"""Script nodes, which run OSL in Cycles."""

from typing import Any

import bpy

from ....core.errors import ScaenaError


def is_supported() -> bool:
    return bool(bpy.app.build_options.cycles_osl)  # pyright: ignore[reportAttributeAccessIssue]


def load(script: Any, name: str, source: str) -> None:
    """Compile `source` into a Script node. The code is kept in the file, so no folder needs to be writable."""
    bpy.utils.expose_bundled_modules()  # Without it the node gets no sockets, and nothing is raised.
    from cycles import osl  # pyright: ignore[reportMissingImports]

    text = bpy.data.texts.new(name)
    text.from_string(source)
    text.use_fake_user = False
    script.mode, script.script = "INTERNAL", text
    if not script.outputs and not osl.update_script_node(script, lambda *_: None):
        bpy.data.texts.remove(text)
        raise ScaenaError(f"Blender's OSL compiler rejected {name}; its console says why")
