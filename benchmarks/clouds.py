"""A hamlet under clouds, beside the same one under a sky that has no nodes for clouds, in Cycles and in EEVEE."""

import subprocess
import sys
from math import radians
from statistics import median

import bpy
from _timing import cpu_seconds
from bpy.types import Scene

import scaena
from scaena.nodes.effects.shared.modelling import Solid
from scaena.nodes.targets.blender import sockets
from scaena.scene.files.opening import new_scene

SIZE = (480, 270)
SAMPLES = {"CYCLES": 16, "BLENDER_EEVEE": 4}
ROUNDS = 9


def hamlet() -> Scene:
    """Huts on paving, from eye level. A third of the picture is sky."""
    scene = new_scene()
    ground, huts = Solid(), Solid()
    ground.moulding((-100, -100, 100, 100), [(0, 0)])
    ground.place(scene, "Ground", scaena.create_material("cobblestone"))
    for x, y in ((x, y) for x in (-10, 5) for y in range(0, 40, 9)):
        huts.box((x, y, x + 5, y + 6), 0, 4)
    huts.place(scene, "Huts", scaena.create_material("travertine"))
    bpy.ops.object.camera_add(location=(0, -12, 1.7), rotation=(radians(90), 0, 0))
    scene.camera = bpy.context.object
    scene.camera.data.lens = 35
    scene.render.resolution_x, scene.render.resolution_y = SIZE
    # Both of these would hide the cost: denoising adds to each side, and adaptive sampling soon leaves the sky alone.
    scene.cycles.use_denoising = scene.cycles.use_adaptive_sampling = False
    return scene


def without_clouds(world: bpy.types.World) -> bpy.types.World:
    """A copy in which nothing reads the clouds, so that they are not compiled."""
    copy = world.copy()
    sky = sockets.using(copy.node_tree, "Daylight")
    sky.node_tree = tree = sky.node_tree.copy()
    for output in sockets.using(tree, "Clouds").outputs:
        for reader in sockets.readers(output):
            sockets.feed(reader, 0.0)
    return copy


def measure(engine: str) -> None:
    scene = hamlet()
    scene.render.engine = engine
    scene.cycles.samples = scene.eevee.taa_render_samples = SAMPLES[engine]
    scaena.set_rig("daylight", day={"clouds": 0.5})
    worlds = {"cloudy": scene.world, "clear": without_clouds(scene.world)}

    def seconds(name: str) -> float:
        scene.world = worlds[name]
        return cpu_seconds(bpy.ops.render.render)

    # Taking turns spreads other load over both. The first round compiles the shaders, and is left out.
    rounds = [{name: seconds(name) for name in sorted(worlds, reverse=bool(turn % 2))} for turn in range(ROUNDS + 1)][
        1:
    ]
    ratio, clear = median(each["cloudy"] / each["clear"] for each in rounds), median(each["clear"] for each in rounds)
    print(f"Clouds, {engine.split('_')[-1]}: {ratio:.2f}x a render without them, which takes {clear:.2f} CPU s")


def main() -> None:
    measure("CYCLES")
    # Without a working driver EEVEE kills its process.
    done = subprocess.run([sys.executable, __file__, "BLENDER_EEVEE"], capture_output=True, text=True, check=False)
    print(next((line for line in done.stdout.splitlines() if ", EEVEE: " in line), "EEVEE cannot render here"))


if __name__ == "__main__":
    measure(sys.argv[1]) if sys.argv[1:] else main()
