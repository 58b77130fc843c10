"""Finds out whether a renderer that needs a graphics driver has one. Without it, Blender ends the process."""

import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import bpy

from ...core.errors import NO_DRIVER, ScaenaError, ending
from ..files.dependencies import Dependencies

_ENGINES = {"BLENDER_EEVEE": "EEVEE", "BLENDER_WORKBENCH": "Workbench"}
_TRIAL = """
import bpy
bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
scene = bpy.context.scene
scene.render.engine, scene.eevee.taa_render_samples = {engine!r}, 1
scene.render.resolution_x = scene.render.resolution_y = 4
scene.camera = bpy.data.objects.new("Camera", bpy.data.cameras.new("Camera"))
scene.collection.objects.link(scene.camera)
bpy.ops.render.render()
"""

_proven: set[str] = set()

# A worker sets this to tell its batch what is about to need a driver. The batch then names the cause of a crash.
announce: Callable[[str], object] | None = None


def _users(needed: Dependencies) -> dict[str, str]:
    """What needs a driver, by the engine that shows whether there is one."""
    users = {engine: _ENGINES[engine] for scene in needed.scenes if (engine := scene.render.engine) in _ENGINES}
    if not users and any(ob.type == "GREASEPENCIL" for ob in needed.shown):
        return {"BLENDER_WORKBENCH": "Grease Pencil"}
    return users


def _try(engine: str) -> int:
    """The exit code of a tiny render in another process."""
    command, environment = [bpy.app.binary_path, "--background", "--factory-startup", "--python-expr"], None
    if not bpy.app.binary_path:  # The program may have found bpy on a path that it added itself.
        # Blender's own folders stay out, since one holds another package that is named bpy.
        folders = (each for each in sys.path if not Path(each).is_relative_to(bpy.utils.resource_path("LOCAL")))
        command, environment = [sys.executable, "-P", "-c"], os.environ | {"PYTHONPATH": os.pathsep.join(folders)}
    silent, script = subprocess.DEVNULL, _TRIAL.format(engine=engine)
    return subprocess.call([*command, script], stdin=silent, stdout=silent, stderr=silent, env=environment)


def check_driver(needed: Dependencies) -> None:
    """Raise if a needed graphics driver is missing. Only a real render tells, so another process tries one.

    A Blender that has a window has a driver too.
    """
    for engine, user in _users(needed).items():
        if announce:
            announce(user)
        elif bpy.app.background and engine not in _proven:
            if code := _try(engine):
                raise ScaenaError(NO_DRIVER.format(user=user, how=ending(code)))
            _proven.add(engine)
