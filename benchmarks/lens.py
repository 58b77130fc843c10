"""The lens beside Blender's own Streaks, Bloom, chromatic aberration and vignette, on the CPU."""

from functools import partial
from pathlib import Path

import bpy
import numpy as np
from _timing import cpu_seconds

import scaena
from scaena.nodes.graph import Color, Group, node
from scaena.nodes.graph.compositing import TREE, picture
from scaena.nodes.targets.blender import emit
from scaena.scene import compat
from scaena.scene.lens.luts import data_image

SIZES = {"1080p": (1920, 1080), "4K": (3840, 2160)}
LENSES = ("night", "golden-hour", "swamp")
ROUNDS = 5


def _stock(image: Color) -> Color:
    """Blender's nodes and bundled groups, with their default settings."""
    library = Path(bpy.utils.system_resource("DATAFILES"), "assets", "nodes", "compositing_nodes_essentials.blend")
    with bpy.data.libraries.load(str(library)) as (_, wanted):
        wanted.node_groups = ["Chromatic Aberration", "Vignette"]
    for kind in ("Streaks", "Bloom"):
        image = node("CompositorNodeGlare", {"Image": image, "Type": kind}).out(Color)
    for tree in wanted.node_groups:
        image = node("CompositorNodeGroup", {0: image}, node_tree=tree).out(Color)
    return image


def _scene(image: Color, size: tuple[int, int]) -> bpy.types.Scene:
    scene = bpy.data.scenes.new("Benchmark")
    scene.render.compositor_device = "CPU"
    scene.render.resolution_x, scene.render.resolution_y = size
    compat.start_compositor(scene, emit.build(Group("Benchmark", [], lambda _: {"image": image}, TREE)))
    return scene


def main() -> None:
    for label, size in SIZES.items():
        bpy.ops.wm.read_factory_settings(use_empty=True)
        noise = np.random.default_rng(0).random((size[1], size[0], 3), np.float32)
        plate = picture(data_image("Plate", noise * 0.5 + (noise > 0.999) * 50))
        scenes = {"stock": _scene(_stock(plate), size)}
        for name in LENSES:
            scenes[name] = _scene(plate, size)
            scaena.set_lens(name, scene=scenes[name], grade=0, aberration=0.2)
        renders = {name: partial(bpy.ops.render.render, scene=scene.name) for name, scene in scenes.items()}
        # Taking turns spreads other load on the machine over all of them.
        rounds = [{name: cpu_seconds(render) for name, render in renders.items()} for _ in range(ROUNDS)]
        best = {name: min(times[name] for times in rounds) for name in scenes}
        for name in LENSES:
            times = f"{best[name]:.3f} against {best['stock']:.3f} CPU s"
            print(f"Lens, {label}, {name}: {best['stock'] / best[name]:.2f}x as fast as Blender's nodes ({times})")


if __name__ == "__main__":
    main()
