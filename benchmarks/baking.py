"""Baking and exporting against Blender at its best: one joined mesh, and one bake for each map."""

import resource
import subprocess
import sys
from functools import partial
from math import ceil, sqrt
from tempfile import TemporaryDirectory
from typing import Any

import bpy
import numpy as np
from _timing import cpu_seconds

import scaena
from scaena.core.steps import finish
from scaena.export import charts, pieces, sheets
from scaena.export.bake import bake
from scaena.scene.files.opening import new_scene

SAMPLES = 4
# Objects, material and pixels. In the last two a face is a few texels wide, so the margins cost the most.
CASES = (
    *((1, "travertine", 512), (50, "terracotta", 512), (50, "stucco", 1024)),
    *((1000, "cobblestone", 2048), (1000, "cobblestone", 1024), (1000, "cobblestone", 512)),
)


def boxes(count: int, name: str) -> Any:
    """`count` turned boxes, each an object with a mesh of its own."""
    scene, material, side = new_scene(), scaena.create_material(name), ceil(sqrt(count))
    bpy.ops.mesh.primitive_cube_add(size=4 / side**0.5)
    model = bpy.context.object
    model.data.materials.append(material)
    for index in range(1, count):
        ob = bpy.data.objects.new(f"Box {index}", model.data.copy())
        ob.location, ob.rotation_euler.z = (index % side * 4, index // side * 4, 0), index
        scene.collection.objects.link(ob)
    scene.cycles.samples, scene.cycles.use_denoising = SAMPLES, False
    return scene


def join_and_unwrap() -> None:
    bpy.ops.object.select_all(action="SELECT")
    bpy.ops.object.join()
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.uv.smart_project(island_margin=0.002)
    bpy.ops.object.mode_set(mode="OBJECT")


def one_pass(ob: Any, size: int) -> None:
    part = sheets.triangles(ob.data, np.array(ob.matrix_world), np.ones(len(ob.data.polygons), bool), set())
    atlas = charts.unwrap(part.values["position"], part.vertices, part.face, part.facing, size)
    finish(bake(ob.active_material, part, atlas, SAMPLES, bpy.context.scene))
    pieces.write_uvs(ob.data, part.loops, atlas.flat / atlas.side)  # So that Blender shades the same texels.


def stock_bake(ob: Any, size: int) -> None:
    nodes = ob.active_material.node_tree.nodes
    nodes.active = target = nodes.new("ShaderNodeTexImage")
    for kind in ("DIFFUSE", "ROUGHNESS", "NORMAL"):
        target.image = bpy.data.images.new(kind, size, size, is_data=kind != "DIFFUSE")
        bpy.ops.object.bake(type=kind, margin=4, **({"pass_filter": {"COLOR"}} if kind == "DIFFUSE" else {}))


def stock_export(ob: Any, path: str) -> None:
    ob.active_material = bpy.data.materials.new("Baked")
    tree = ob.active_material.node_tree
    bsdf, tilt = tree.nodes["Principled BSDF"], tree.nodes.new("ShaderNodeNormalMap")
    tree.links.new(tilt.outputs[0], bsdf.inputs["Normal"])
    sockets = {
        "DIFFUSE": bsdf.inputs["Base Color"],
        "ROUGHNESS": bsdf.inputs["Roughness"],
        "NORMAL": tilt.inputs["Color"],
    }
    for kind, socket in sockets.items():
        texture = tree.nodes.new("ShaderNodeTexImage")
        texture.image = bpy.data.images[kind]
        tree.links.new(texture.outputs[0], socket)
    bpy.ops.export_scene.gltf(filepath=path)


def large_atlas(path: str) -> None:
    boxes(50, "wet-asphalt")
    cpu_seconds(partial(scaena.export_gltf, path, 4096, 1, "atlas"))
    print(f"Peak memory for a 4096 px atlas: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6:.2f} GB")


def ratios() -> None:
    print(f"Colour, roughness and normal at {SAMPLES} samples, in CPU seconds")
    with TemporaryDirectory() as folder:
        path = f"{folder}/boxes.glb"
        boxes(1, "marble")
        cpu_seconds(partial(scaena.export_gltf, path, 64))  # Loads Cycles and the exporter for both sides.
        for count, name, size in CASES:
            boxes(count, name)
            whole = cpu_seconds(partial(scaena.export_gltf, path, size, SAMPLES, "atlas"))
            preparing, ob = cpu_seconds(join_and_unwrap), bpy.context.object
            ours, theirs = cpu_seconds(partial(one_pass, ob, size)), cpu_seconds(partial(stock_bake, ob, size))
            stock = preparing + theirs + cpu_seconds(partial(stock_export, ob, path))
            print(
                f"{count:5} boxes of {name:12} {size:4} px   "
                f"bake {ours:5.2f} against {theirs:5.2f}: {theirs / ours:.1f}x"
                f"   export {whole:5.2f} against {stock:5.2f}: {stock / whole:.1f}x",
                flush=True,
            )


def main() -> None:
    ratios()
    with TemporaryDirectory() as folder:
        print(
            f"A 1024 px tile of travertine: {cpu_seconds(lambda: scaena.bake_tile('travertine', folder)):.1f}",
            flush=True,
        )
        subprocess.run([sys.executable, __file__, f"{folder}/large.glb"], check=True)


if __name__ == "__main__":
    large_atlas(sys.argv[1]) if sys.argv[1:] else main()
