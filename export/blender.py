"""Blender's own glTF exporter and importer, run on a scene that the user does not see."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import acos, cos
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import bpy

from ..core.errors import ScaenaError, last_line
from . import colors
from .studio import alone

# Lights keep Blender's units, as emission does. In candela they would be 683 times too bright beside it.
_UNITS: Any = "COMPAT"


@contextmanager
def _inside(scene: bpy.types.Scene, tool: str) -> Iterator[None]:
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


def written_blend(spot: Any) -> float:
    """A spot's blend is a share of the cosine in a render, and of the angle to the exporter and the importer."""
    outer = spot.spot_size / 2
    return 1 - acos(min(cos(outer) + (1 - cos(outer)) * spot.spot_blend, 1)) / outer


def _rendered_blend(spot: Any) -> float:
    outer = spot.spot_size / 2
    return (cos(outer * (1 - spot.spot_blend)) - cos(outer)) / (1 - cos(outer))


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
    colors.to_rec709(path)


def read(scene: Any, path: Path) -> None:
    with TemporaryDirectory(prefix="scaena-") as folder, _inside(scene, "importer"):
        path = colors.for_importer(path, Path(folder))
        bpy.ops.import_scene.gltf(
            filepath=str(path), export_import_convert_lighting_mode=_UNITS, import_select_created_objects=False
        )
    for spot in {ob.data for ob in scene.objects if ob.type == "LIGHT" and ob.data.type == "SPOT"}:
        spot.spot_blend = _rendered_blend(spot)
