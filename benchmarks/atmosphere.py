"""A fog bank beside a real noise volume, and a string of 37 lamps beside one lamp, in Cycles and in EEVEE."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from math import radians
from typing import Any

import bpy
import numpy as np

import scaena
from scaena.nodes.effects.shared.modelling import Solid
from scaena.nodes.graph import Float, Shader, dot, node, saturate, shading, smoothstep
from scaena.nodes.targets.blender import emit
from scaena.scene.files.opening import new_scene

SIZE = (320, 180)
SAMPLES = {"CYCLES": 16, "BLENDER_EEVEE": 4}
ROUNDS = {"CYCLES": 2, "BLENDER_EEVEE": 3}
DENSITY = 0.23  # At which the volume hides as much of the picture as the bank does.
BANK = (7.0, 4.0, 2.8)


def courtyard() -> Any:
    """Paving, and two rows of columns that lead away from a camera at eye level."""
    scene = new_scene()
    ground, columns = Solid(), Solid()
    ground.moulding((-100, -100, 100, 100), [(0, 0)])
    ground.place(scene, "Ground", scaena.create_material("cobblestone"))
    for x, y in ((x, y) for x in (-4, 4) for y in range(-3, 40, 4)):
        columns.turned(x, y, [(0.4, 0), (0.3, 0.3), (0.26, 5)])
    columns.place(scene, "Columns", scaena.create_material("travertine", joints=False), smooth=True)
    scaena.set_rig("swamp")
    bpy.ops.object.camera_add(location=(0, -12, 1.7), rotation=(radians(89), 0, 0))
    scene.camera = bpy.context.object
    scene.camera.data.lens, scene.cycles.use_denoising = 35, False
    scene.render.resolution_x, scene.render.resolution_y = SIZE
    scene.render.dither_intensity, scene.cycles.use_adaptive_sampling = 0, False
    scene.cycles.volume_bounces = 4  # With none, the volume is much darker than the bank.
    return scene


def noise_volume() -> Any:
    """The bank's own dome and noise, as the density of a stock Principled Volume."""
    point = shading.coordinates("Object")
    dome = saturate(1 - dot(point, point))
    inputs = {"Vector": shading.position() * (1.0, 1.0, 1.45), "Scale": 1 / 1.5, "Detail": 2.0, "Roughness": 0.55}
    clouds = node("ShaderNodeTexNoise", inputs).out(Float, "Fac")
    density = dome * smoothstep(clouds + dome * 0.16, 0.42, 0.84) * DENSITY
    volume = node("ShaderNodeVolumePrincipled", {"Color": (0.9, 0.95, 1.0), "Density": density}).out(Shader)
    material = bpy.data.materials.new("Volume")
    material.node_tree.nodes.clear()
    emit.write(material.node_tree, [node("ShaderNodeOutputMaterial", {"Volume": volume})])
    box = Solid()
    box.loft([[(-1, -1, z), (1, -1, z), (1, 1, z), (-1, 1, z)] for z in (-0.05, 1)])
    box.face([(-1, -1, -0.05), (-1, 1, -0.05), (1, 1, -0.05), (1, -1, -0.05)])
    ob = box.place(bpy.context.scene, "Volume", material)
    ob.scale = BANK
    return ob


def lamps(count: int) -> Any:
    """Along 46 m of the colonnade. A single lamp hangs near the camera, where the nearest of the 37 do."""
    middle, stretch = (19, 3.3) if count > 1 else (-3.4, 0.1)
    place = {"rotation": (0, 0, radians(90)), "scale": (stretch, 1, 1)}
    return scaena.add_effect("lamp-string", (2, middle, 3.6), count=count, spans=4 if count > 1 else 1, **place)


CASES: dict[str, Callable[[], Any]] = {
    "bare": lambda: bpy.data.objects.new("Nothing", None),
    "bank": lambda: scaena.add_effect("fog-bank", (0, 0, 0), scale=BANK),
    "volume": noise_volume,
    "one": lambda: lamps(1),
    "string": lambda: lamps(37),
}


def shoot(scene: Any, objects: dict[str, Any], shown: str, seed: int) -> tuple[float, np.ndarray]:
    """The CPU time of a render with one of the objects, and its pixels."""
    for name, ob in objects.items():
        ob.hide_render = name != shown
    scene.cycles.seed, start = seed, time.process_time()
    bpy.ops.render.render()
    seconds = time.process_time() - start
    with tempfile.TemporaryDirectory() as folder:
        bpy.data.images["Render Result"].save_render(f"{folder}/picture.png")
        return seconds, np.array(bpy.data.images.load(f"{folder}/picture.png").pixels[:]).reshape(-1, 4)[:, :3]


def measure(engine: str) -> None:
    scene, label = courtyard(), engine.split("_")[-1]
    scene.render.engine = engine
    scene.cycles.samples = scene.eevee.taa_render_samples = SAMPLES[engine]
    objects = {name: make() for name, make in CASES.items()}
    # Taking turns spreads other load on the machine over all of them. The best round has no shaders to compile.
    # The order turns round, so that no case always follows the same one.
    orders = [list(CASES)[:: -1 if turn % 2 else 1] for turn in range(ROUNDS[engine])]
    rounds = [{name: shoot(scene, objects, name, seed) for name in order} for seed, order in enumerate(orders)]
    best = {name: min(shots[name][0] for shots in rounds) for name in CASES}

    def compare(volume: float, how: str) -> None:
        added = best["bank"] - best["bare"], volume - best["bare"]
        times = f"{added[0]:+.2f} against {added[1]:+.2f} CPU s, on {best['bare']:.2f}"
        share = f"{added[0] / added[1]:.3f}" if min(added) > 0 else "an unmeasurable share"
        print(f"Fog bank, {label}: adds {share} of what a noise volume adds {how} ({times})")

    compare(best["volume"], "at the same samples")
    if engine == "CYCLES":
        # A volume is grainy and planes are not, so it takes more samples to look like them. Two seeds show the grain.
        foggy = np.abs(rounds[0]["bank"][1] - rounds[0]["bare"][1]).max(axis=1) > 0.02
        grain = {name: np.var((rounds[0][name][1] - rounds[1][name][1])[foggy]) for name in ("bank", "volume")}
        scene.cycles.samples = round(SAMPLES[engine] * grain["volume"] / grain["bank"])
        compare(shoot(scene, objects, "volume", 0)[0], f"at the same grain, with {scene.cycles.samples} samples")
    times = f"{best['string']:.2f} against {best['one']:.2f} CPU s"
    print(f"37 lamps with glows, {label}: {best['string'] / best['one']:.2f}x one lamp ({times})", flush=True)


def main() -> None:
    measure("CYCLES")
    # Without a working driver EEVEE kills its process.
    done = subprocess.run([sys.executable, __file__, "BLENDER_EEVEE"], capture_output=True, text=True, check=False)
    lines = [line for line in done.stdout.splitlines() if ", EEVEE: " in line]
    print("\n".join(lines) or "EEVEE cannot render on this machine")


if __name__ == "__main__":
    measure(sys.argv[1]) if sys.argv[1:] else main()
