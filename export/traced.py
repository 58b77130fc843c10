"""Blender's own bake, for materials that trace rays or need the real mesh. It takes one bake for each channel."""

from typing import Any

import bpy
import numpy as np

from ..core import interrupts
from ..core.errors import ScaenaError, last_line
from ..core.steps import Step, Steps
from ..nodes.targets.blender import flattening, passes
from . import sheets
from .bake import Channels, finished, too_large
from .charts import Atlas
from .pieces import Job, Piece, Use, stand_up
from .scratch import scratch
from .studio import alone
from .unfogged import name_of

_UV = "Scaena Bake"


def _target(use: Use, part: sheets.Triangles, flat: Any, side: float) -> Any:
    """A copy of a mesh with the atlas's UVs and their tangents."""
    mesh = use.piece.mesh.copy()
    tangent, bitangent = sheets.frame(part, flat)
    for name, values in (("tangent", tangent), ("bitangent", bitangent)):
        corners = np.zeros((len(mesh.loops), 3), np.float32)
        corners[part.loops] = values
        mesh.attributes.new(flattening.PREFIX + name, "FLOAT_VECTOR", "CORNER").data.foreach_set(
            "vector", corners.ravel()
        )
    uv = np.zeros((len(mesh.loops), 2), np.float32)
    uv[part.loops] = flat / side
    mesh.uv_layers.new(name=_UV, do_init=False).uv.foreach_set("vector", uv.ravel())
    return mesh


def bake(
    job: Job, parts: list[sheets.Triangles], atlas: Atlas, samples: int, pieces: list[Piece], like: Any
) -> Steps[Channels]:
    """As `bake.bake`. The other `pieces` stand around, for the rays to hit."""
    material, uses, planes = job.material, job.uses(), {}
    with scratch():
        copy, blank = material.copy(), bpy.data.materials.new("Scaena Blank")
        flat = flattening.flatten(copy, on_sheet=False)
        scene, placed = stand_up([piece for piece in pieces if piece.solid or piece in job.pieces], like)
        scene.cycles.samples = samples
        targets, layer = [placed[use.piece][0] for use in uses], scene.view_layers[0]
        for ob, use, part, laid in zip(targets, uses, parts, sheets.shares(atlas.flat, parts), strict=True):
            ob.data = _target(use, part, laid, atlas.side)
            for index, other in enumerate(ob.data.materials):  # Blender would bake into the others' images too.
                ob.data.materials[index] = copy if other == job.baked else blank
            ob.select_set(True, view_layer=layer)
        image: Any = bpy.data.images.new(_UV, atlas.size, atlas.size, alpha=True, float_buffer=True, is_data=True)
        passes.bake_into(copy, image)
        context = {"active_object": targets[0], "selected_objects": targets}
        pixels = np.zeros((atlas.size, atlas.size, 4), np.float32)
        for done, (name, value) in enumerate(flat.values.items()):
            yield Step(done / len(flat.values), f"Baking {name_of(material)}")
            passes.put_out(copy, value + 1.0)  # So that black means only that nothing was baked.
            image.pixels.foreach_set(np.zeros(pixels.size, np.float32))
            try:
                with (
                    interrupts.deferred(),
                    alone(scene, **context, object=targets[0], selected_editable_objects=targets),
                ):
                    bpy.ops.object.bake(type="EMIT", margin=0, use_clear=False, uv_layer=_UV)
            except RuntimeError as error:
                raise ScaenaError(f"Cannot bake material {name_of(material)!r}: {last_line(error)}") from error
            image.pixels.foreach_get(pixels.ravel())
            if not (covered := pixels[..., :3].any(axis=2)).any():
                raise too_large(material)
            planes[name] = np.moveaxis(pixels[..., : 1 if name == "alpha" else 3], 2, 0) - np.float32(1)
    return finished(planes, covered, flat.lit)  # pyright: ignore[reportPossiblyUnboundVariable]
