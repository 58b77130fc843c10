"""The one-pass bake against Blender's own at its best: one joined mesh, and one bake for each map."""

from functools import partial
from math import radians
from tempfile import TemporaryDirectory
from typing import Any

import bpy
import numpy as np
from _timing import cpu_seconds

import scaena
from scaena.export import charts, sheets
from scaena.export.bake import bake
from scaena.scene.files import new_scene

SIZE, SAMPLES = 768, 2


def blocks(count: int, name: str) -> Any:
    """One mesh of `count` turned boxes."""
    scene = new_scene()
    bpy.ops.mesh.primitive_cube_add(rotation=(0, 0, radians(20)))
    ob = bpy.context.object
    ob.modifiers.new("Row", "ARRAY").count = count
    ob.modifiers[0].relative_offset_displace[0] = 1.5
    bpy.ops.object.modifier_apply(modifier="Row")
    scaena.assign_material(scaena.create_material(name), ob)
    scene.cycles.samples, scene.cycles.use_denoising = SAMPLES, False
    return ob


def ours(ob: Any) -> charts.Atlas:
    part = sheets.triangles(ob.data, np.array(ob.matrix_world), np.ones(len(ob.data.polygons), bool), set())
    atlas = charts.unwrap(part.values["position"], part.vertices, part.face, part.facing, SIZE)
    bake(ob.active_material, part, atlas, SAMPLES, bpy.context.scene)
    uv = np.zeros((len(ob.data.loops), 2), np.float32)
    uv[part.loops] = atlas.flat / atlas.side
    ob.data.uv_layers[0].uv.foreach_set("vector", uv.ravel())  # So that Blender shades the same texels.
    return atlas


def stock(ob: Any) -> None:
    nodes = ob.active_material.node_tree.nodes
    nodes.active = target = nodes.new("ShaderNodeTexImage")
    for kind in ("DIFFUSE", "ROUGHNESS", "NORMAL"):
        target.image = bpy.data.images.new(kind, SIZE, SIZE)
        bpy.ops.object.bake(type=kind, margin=4, **({"pass_filter": {"COLOR"}} if kind == "DIFFUSE" else {}))


def main() -> None:
    print(f"Colour, roughness and normal at {SIZE} px and {SAMPLES} samples, in CPU seconds")
    for count, name in ((1, "travertine"), (50, "terracotta"), (1000, "wet-asphalt")):
        ob = blocks(count, name)
        one_pass, own = cpu_seconds(partial(ours, ob), 2), cpu_seconds(partial(stock, ob))
        print(f"{count:5} boxes of {name:12} Scaena {one_pass:5.2f}  Blender {own:5.2f}  {own / one_pass:.1f}x")
    with TemporaryDirectory() as folder:
        print(f"A 1024 px tile of travertine: {cpu_seconds(lambda: scaena.bake_tile('travertine', folder)):.1f}")


if __name__ == "__main__":
    main()
