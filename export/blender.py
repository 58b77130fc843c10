"""Blender's own glTF exporter and importer, run on a scene that the user does not see."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import bpy

from ..core.errors import ScaenaError, last_line
from .studio import alone

# Lights keep Blender's units, as emission does. In candela they would be 683 times too bright beside it.
_UNITS: Any = "COMPAT"


@contextmanager
def _inside(scene: Any, tool: str) -> Iterator[None]:
    window = bpy.context.window
    shown = window and (window.scene, window.view_layer)
    try:
        if window:  # Both tools look at the window's scene, whatever the context says.
            window.scene = scene
        with alone(scene, collection=scene.collection):
            yield
    except RuntimeError as error:
        raise ScaenaError(f"Blender's glTF {tool} failed: {last_line(error)}") from error
    finally:
        if shown:
            window.scene, window.view_layer = shown


def write(scene: Any, path: Path) -> None:
    scene.render.engine = "BLENDER_EEVEE"  # Under Cycles, the exporter takes a sun's strength from its nodes alone.
    with _inside(scene, "exporter"):
        bpy.ops.export_scene.gltf(
            filepath=str(path),
            use_active_scene=True,
            export_cameras=True,
            export_lights=True,
            export_import_convert_lighting_mode=_UNITS,
            export_all_vertex_colors=False,
            export_active_vertex_color_when_no_material=False,
            export_current_frame=True,
        )


def read(scene: Any, path: Path) -> None:
    with _inside(scene, "importer"):
        bpy.ops.import_scene.gltf(
            filepath=str(path), export_import_convert_lighting_mode=_UNITS, import_select_created_objects=False
        )
