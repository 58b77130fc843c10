"""Render the pictures of docs/particles.md and docs/geometry.md. Under one that moves is a strip of four frames.

python tools/particle_pictures.py [NAME ...] [--engine eevee] [--samples N] [--draft] [--folder DIR]
"""

from math import radians
from typing import Any

import bpy
from _pictures import look_from
from _sets import brazier, ground, street
from _shots import main, shot
from bpy.types import Scene
from mathutils import noise

import scaena
from scaena.demos._modelling import paint


def block(name: str, location: tuple, size: tuple, material: Any = None, turn: float = 0.0) -> Any:
    bpy.ops.mesh.primitive_cube_add(size=1, location=location, rotation=(0, 0, radians(turn)))
    ob: Any = bpy.context.object
    ob.name, ob.scale = name, size
    if material:
        scaena.assign_material(material, ob)
    return ob


def yard(scene: Any) -> None:
    ground(scene, scaena.create_material("opus-incertum"))
    scaena.set_rig("golden-hour")


def house(scene: Any, location: tuple, turn: float, hip: float) -> Any:
    """A plain roof on plain walls."""
    block("Walls", (location[0], location[1], 1.5), (6.2, 4.2, 3), scaena.create_material("travertine"), turn)
    corners = [(-3.5, -2.5, 0), (3.5, -2.5, 0), (3.5, 2.5, 0), (-3.5, 2.5, 0), (hip - 3.5, 0, 1.3), (3.5 - hip, 0, 1.3)]
    mesh = bpy.data.meshes.new("Roof")
    mesh.from_pydata(corners, [], [(0, 1, 5, 4), (2, 3, 4, 5), (1, 2, 5), (3, 0, 4), (3, 2, 1, 0)])
    mesh.materials.append(paint("Plaster", (0.55, 0.45, 0.33)))
    roof = bpy.data.objects.new("Roof", mesh)
    roof.location, roof.rotation_euler.z = (location[0], location[1], 3), radians(turn)
    scene.collection.objects.link(roof)
    return roof


def island(scene: Any) -> None:
    paving = scaena.create_material("opus-incertum")
    scaena.add_effect("cliff", on=block("Terrace", (0, 0, 4), (24, 16, 11), paving, 8))
    scaena.add_effect("sea")
    scaena.set_rig("golden-hour")


@shot(step=4)
def embers(scene: Any) -> None:
    street(scene, "cobblestone")
    brazier(scene)
    scaena.add_effect("light-pool", (0, 0, 1.05), power=160, glow=0.25, glow_size=1.3)
    scaena.add_effect("embers", (0, 0, 0.9))
    scene.cycles.caustics_reflective = False
    scaena.set_lens("night")
    look_from(scene, (0.3, -4.2, 1.9), (0.3, 0, 1.85))


@shot(step=18, middle=(0.45, 0.55))
def smoke(scene: Any) -> None:
    yard(scene)
    scaena.add_effect("roof-tiles", on=house(scene, (0, 0), 20, 0))
    block("Chimney", (-1.5, 0, 4), (0.7, 0.7, 2), scaena.create_material("travertine"), 20)
    scaena.add_effect("smoke", (-1.5, 0, 4.9))
    look_from(scene, (3, -17, 6.5), (1, 0, 7.2))


@shot(step=3)
def spray(scene: Any) -> None:
    scaena.add_effect("sea")
    scaena.set_rig("golden-hour")
    scaena.add_effect("cliff", on=block("Rock", (0, 6, 2), (12, 6, 7)))
    scaena.add_effect("spray", (0, -1, 0))
    look_from(scene, (0.5, -5.6, 1.3), (0, -1, 0.8))


@shot(step=3, middle=(0.48, 0.45))
def chisel(scene: Any) -> None:
    yard(scene)
    block("Cloth", (0, 2.5, 1.5), (9, 0.1, 3), paint("Cloth", (0.012, 0.016, 0.03)))
    stone = block("Block", (0, 0, 0.35), (1.3, 0.8, 0.7), scaena.create_material("travertine", joints=False), 25)
    scaena.add_effect("chamfer", on=stone)
    scaena.add_effect("chisel", (0, -0.1, 0.7), rotation=(0, radians(20), 0))
    scene.frame_set(16)
    look_from(scene, (0.3, -2.0, 1.1), (0.1, 0, 0.95))


@shot(step=3)
def trail(scene: Any) -> None:
    ground(scene, scaena.create_material("cobblestone"))
    scaena.set_rig("golden-hour")
    scaena.set_lens("golden-hour")
    scaena.add_effect("trail", (0, 0, 0.8))
    look_from(scene, (2.5, -4.2, 2.6), (0.4, 0, 0.8))


@shot(step=1, middle=(0.24, 0.6))
def rain(scene: Any) -> None:
    street(scene)
    for x in (-3, 4):
        scaena.add_effect("street-lamp", (x, 3, 0))
    scaena.add_effect("rain", radius=8)
    look_from(scene, (-3, -6, 0.8), (0, 3, 1.6))


def lane(scene: Scene, road: str, style: str) -> None:
    ground(scene, scaena.create_material(road))
    places = [(side * 7.5, 4 + row * 8.2, 3.3 + (row + side) % 3) for side in (-1, 1) for row in range(3)]
    blocks = [block("House", place, (7, 8, place[2] * 2)) for place in (*places, (0, 34, 5))]
    look_from(scene, (-0.8, -2, 1.3), (1.2, 12, 1.9))
    scaena.add_effect("building", on=blocks, style=style, lit=0.5)


@shot(step=6, middle=(0.6, 0.55))
def snowfall(scene: Scene) -> None:
    lane(scene, "snow", "tenement")
    scaena.set_rig("night")
    for place in ((3.2, 5, 0), (-3.2, 16, 0)):
        scaena.add_effect("street-lamp", place, drizzle=0.0, glow=0.3)
    scaena.add_effect("snowfall")


@shot(step=4, middle=(0.5, 0.4))
def falling_leaves(scene: Scene) -> None:
    lane(scene, "cobblestone", "roman")
    scaena.set_rig("golden-hour", sun={"azimuth": 195})
    scaena.add_effect("falling-leaves")
    scene.camera.location.z = 0.8


@shot(step=2, middle=(0.48, 0.62))
def fire(scene: Scene) -> None:
    ground(scene, scaena.create_material("opus-incertum"))
    block("Wall", (0, 5, 3), (18, 0.4, 6), scaena.create_material("rubble"))
    scaena.set_rig("night")
    scaena.add_effect("fire", fit=brazier(scene))
    scaena.add_effect("fire", (1.45, 1.1, 0), variant="hearth", seed=1)
    for seed, (variant, x, y, radius, height, color) in enumerate(
        (("torch", -1.1, 0.0, 0.02, 1.2, (0.05, 0.03, 0.02)), ("candle", -0.05, -2.3, 0.018, 0.92, (0.8, 0.7, 0.5))), 2
    ):
        bpy.ops.mesh.primitive_cylinder_add(radius=radius, depth=height, location=(x, y, height / 2))
        scaena.assign_material(paint(variant, color), stick := bpy.context.object)
        scaena.add_effect("fire", fit=stick, variant=variant, seed=seed)
    scaena.add_effect("light-pool", (0.1, -2.6, 1.0), power=1.5, radius=0.02, glow=0)  # Wax would glow from within.
    look_from(scene, (0.1, -2.8, 1.05), (0.05, 0, 0.92))


@shot(step=4, middle=(0.5, 0.28))
def waterfall(scene: Any) -> None:
    island(scene)
    block("Channel", (0, -8.5, 9.0), (2.8, 5.6, 0.9), scaena.create_material("travertine"))
    scaena.add_effect("waterfall", (0, -11.3, 9.47), drop=9.47)
    look_from(scene, (12, -31, 10), (0, -12, 4))


@shot()
def cliff(scene: Any) -> None:
    island(scene)
    look_from(scene, (27, -29, 11), (2, -2, 3.2))


@shot(step=12, middle=(0.55, 0.3))
def sea(scene: Any) -> None:
    island(scene)
    look_from(scene, (26, -30, 30), (5, -7, 0))


@shot()
def roof_tiles(scene: Any) -> None:
    yard(scene)
    scaena.add_effect("roof-tiles", on=house(scene, (0, 0), 17, 2.5))
    scaena.add_effect("roof-tiles", on=house(scene, (0.5, 7.5), -12, 0), rows=50)
    look_from(scene, (5.6, -4.6, 4.7), (0.8, 0.3, 3.2))


@shot()
def chamfer(scene: Any) -> None:
    yard(scene)
    stone = scaena.create_material("travertine", joints=False)
    block("Plain", (-0.8, 0, 0.35), (1.1, 0.8, 0.7), stone, 30)
    scaena.add_effect("chamfer", on=block("Chamfered", (0.8, 0, 0.35), (1.1, 0.8, 0.7), stone, 30))
    look_from(scene, (0.2, -3.2, 1.6), (0, 0, 0.3))


@shot()
def debris(scene: Any) -> None:
    bpy.ops.mesh.primitive_grid_add(x_subdivisions=40, y_subdivisions=40, size=30)
    mud: Any = bpy.context.object
    for vertex in mud.data.vertices:
        vertex.co.z = noise.noise(vertex.co * 0.25) * 0.9
    mud.data.shade_smooth()
    scaena.assign_material(scaena.create_material("wet-asphalt", wetness=0.3), mud)
    scaena.add_effect("debris", on=mud)
    scaena.set_rig("golden-hour")
    look_from(scene, (1, -4.5, 1.5), (0, -1, -0.1))


if __name__ == "__main__":
    main()
