"""A plaque beside a text object cut from a slab with Blender's exact boolean, and the time for longer texts."""

import random
import time
from collections.abc import Callable
from math import pi

import bpy
import numpy as np

import scaena
from scaena.scene.meshes import read
from scaena.scene.plaques import carving, compiled, glyphs, spacing

TEXTS = ("SENATVS·POPVLVSQVE·ROMANVS·IMP·CAESARI·D", "PACK MY BOX WITH FIVE DOZEN LIQUOR JUGS.")
ROUNDS = 5


def _boolean(text: str) -> bpy.types.Object:
    """With Blender's default font and curve resolution. The letters have a flat floor, and the slab no border."""
    curve = bpy.data.curves.new("Text", "FONT")
    curve.body, curve.extrude, curve.align_x, curve.align_y = text, 0.05, "CENTER", "CENTER"
    cutter = bpy.data.objects.new("Cutter", bpy.data.meshes.new_from_object(bpy.data.objects.new("Text", curve)))
    cutter.location.y, cutter.rotation_euler.x = -0.2, pi / 2
    bpy.context.scene.collection.objects.link(cutter)
    bpy.ops.mesh.primitive_cube_add(size=1, scale=(len(text), 0.4, 2))
    slab = bpy.context.object
    modifier = slab.modifiers.new("Cut", "BOOLEAN")
    modifier.object, modifier.solver = cutter, "EXACT"
    slab.data = bpy.data.meshes.new_from_object(slab.evaluated_get(bpy.context.evaluated_depsgraph_get()))
    return slab


def _again(text: str) -> bpy.types.Object:
    return scaena.add_plaque(text, material=bpy.data.materials.new("Plain"))


def _first(text: str) -> bpy.types.Object:
    """As the first plaque after Blender starts, with nothing cached."""
    for cached in (compiled._table, glyphs._glyph, carving._cut, spacing._side, spacing.step):
        cached.cache_clear()
    return _again(text)


def _measure(build: Callable[[str], bpy.types.Object], text: str) -> tuple[float, int, int]:
    """CPU seconds, triangles, and edges that are not manifold."""
    bpy.data.batch_remove([*bpy.data.objects, *bpy.data.meshes])
    start = time.process_time()
    ob = build(text)
    seconds = time.process_time() - start
    faces = np.bincount(read(ob.data.loops, "edge_index", dtype=np.int32), minlength=len(ob.data.edges))
    return seconds, len(ob.data.loop_triangles), int((faces != 2).sum())


def main() -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    for text in TEXTS:
        rounds = [[_measure(build, text) for build in (_boolean, _first, _again)] for _ in range(ROUNDS)]
        boolean, first, again = (min(results) for results in zip(*rounds, strict=True))
        print(
            f"Plaque, {text!r}: {boolean[0] / first[0]:.2f}x as fast as the exact boolean ({first[0]:.3f} against "
            f"{boolean[0]:.3f} CPU s), {boolean[0] / again[0]:.2f}x with its letters cached; {first[1]:,} triangles; "
            f"{first[2]} open edges against {boolean[2]}"
        )
    chance = random.Random(0)
    texts = {n * 40: "\n".join("".join(chance.sample(TEXTS[0], 40)) for _ in range(n)) for n in (1, 5, 20, 48)}
    # Taking turns spreads other load on the machine over all of them.
    times = [{count: _measure(_again, text)[0] for count, text in texts.items()} for _ in range(3)]
    each = {count: min(taken[count] for taken in times) / count for count in texts}
    for count, seconds in each.items():
        print(f"Plaque, {count:,} characters: {seconds * 1000:.2f} CPU ms each, {seconds / each[40]:.2f}x that of 40")


if __name__ == "__main__":
    main()
