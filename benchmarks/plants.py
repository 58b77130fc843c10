"""Trees, a forest, and four hectares of grass against the same tufts on Blender's particle system."""

import resource
import subprocess
import sys
from functools import partial
from itertools import product
from math import radians

import bpy
from _timing import cpu_seconds
from bpy.types import Modifier, Object
from buildings import box, seconds

import scaena
from scaena.nodes.effects.shared.plants.species import TREES
from scaena.nodes.effects.shared.viewing import SPACING
from scaena.scene.context import overridden
from scaena.scene.files.opening import new_scene


def field(side: float) -> Object:
    """Turf, seen from eye level at its edge, with the horizon a third of the way down the picture."""
    scene = new_scene()
    bpy.ops.object.camera_add(location=(0, 5 - side / 2, 1.7), rotation=(radians(84), 0, 0))
    scene.camera, bpy.context.object.data.lens, bpy.context.object.data.clip_end = bpy.context.object, 35, 2000
    bpy.ops.mesh.primitive_grid_add(size=side, x_subdivisions=100, y_subdivisions=100)
    bpy.context.object.data.materials.append(scaena.create_material("turf"))
    scaena.set_rig("golden-hour")
    return bpy.context.object


def render(size: tuple[int, int] = (480, 270), samples: int = 16, denoise: bool = True) -> float:
    scene = bpy.context.scene
    scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", samples, denoise
    scene.render.resolution_x, scene.render.resolution_y = size
    return cpu_seconds(bpy.ops.render.render)


def trees() -> None:
    scaena.catalog()
    for species in TREES:
        new_scene()
        first, other, copy = (seconds(partial(scaena.add_effect, "tree", species=species, seed=n)) for n in (0, 1, 1))
        print(f"{species}: {other:.2f} s; the first in a file {first:.2f} s, and a copy {copy:.3f} s")


def forest(density: float) -> None:
    """In a process of its own, for the sake of the memory's peak."""
    ground = field(1000)
    took = seconds(lambda: scaena.add_effect("scatter", on=ground, density=density, spacing=0, preview=1e7))
    geometry = ground.evaluated_get(bpy.context.evaluated_depsgraph_get()).evaluated_geometry()
    count = len(geometry.instances_pointcloud().points)
    render((160, 90), 1, denoise=False)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    print(f"A wood of {count:,} oaks: {took:.2f} s, and {peak:.2f} GB at the peak of a Cycles render")


def particles(ground: Object) -> None:
    """What is instanced costs nothing until a render, so any object will do."""
    system = ground.modifiers.new("Tufts", "PARTICLE_SYSTEM").particle_system.settings
    system.type, system.hair_step, system.count = "HAIR", 2, round(200**2 / SPACING**2)
    system.render_type, system.instance_object = "OBJECT", bpy.data.objects.new("Tuft", bpy.data.meshes.new("Tuft"))


def grass() -> None:
    ground = field(200)
    added = seconds(lambda: scaena.add_effect("grass", on=ground, preview=1))
    moved = seconds(lambda: bpy.context.scene.camera.location.__setitem__(1, -94))
    print(f"Four hectares of grass: added in {added:.2f} s, and {moved:.2f} s after the camera moves")
    modifier = ground.modifiers[-1]
    compare("An empty field", modifier)
    houses = [box(place) for place in range(6)]
    for house, place in zip(houses, product((-9, 9), (-78, -66, -52)), strict=True):
        house.location.xy = place
    scaena.add_effect("building", on=houses)
    scaena.change_effect(ground, "grass")
    compare("A hamlet", modifier)
    ground.modifiers.remove(modifier)
    even = seconds(lambda: particles(ground))
    print(f"A particle system that is as dense all over: {even:.2f} s, {even / moved:.0f}× as long")


def compare(label: str, modifier: Modifier) -> None:
    for denoise in (True, False):
        grown = render(denoise=denoise)
        with overridden((modifier, "show_render", False)):
            bare = render(denoise=denoise)
        print(f"{label}, {'' if denoise else 'not '}denoised: {grown:.1f} s against {bare:.1f} s, {grown / bare:.2f}×")


if __name__ == "__main__":
    if sys.argv[1:]:
        forest(float(sys.argv[1]))
    else:
        trees()
        for density in ("0.00002", "0.005"):
            subprocess.run([sys.executable, __file__, density], check=True)
        grass()
