"""Render the pictures of docs/structures.md.

python tools/structure_pictures.py [NAME ...] [--samples N] [--draft] [--folder DIR]
"""

from collections.abc import Sequence
from math import pi

import bpy
from _pictures import look_from
from _sets import ground
from _shots import main, shot
from bpy.types import Object, Scene

import scaena
from scaena.nodes.effects.shared.modelling import Point


def mesh(scene: Scene, points: Sequence[Point], faces: Sequence[Sequence[int]] = ()) -> Object:
    """Without faces, a chain of edges."""
    data = bpy.data.meshes.new("Blockout")
    data.from_pydata(points, [] if faces else [(i, i + 1) for i in range(len(points) - 1)], faces)
    scene.collection.objects.link(ob := bpy.data.objects.new(data.name, data))
    return ob


def sun(azimuth: float = 235, elevation: float = 24) -> None:
    scaena.set_rig("golden-hour", sun={"azimuth": azimuth, "elevation": elevation})


def terrace(middle: Point, size: Point, material: str = "travertine") -> Object:
    bpy.ops.mesh.primitive_cube_add(size=1, location=middle)
    bpy.context.object.scale = size
    bpy.context.object.data.materials.append(scaena.create_material(material))
    return bpy.context.object


@shot()
def balustrade(scene: Scene) -> None:
    ground(scene, scaena.create_material("opus-incertum"))
    scaena.add_effect("stairs", (0.2, 5.2, 0), cheeks=False)
    terrace((0, 10.8, 0.85), (40, 8, 1.7))
    stone = [(-5.2, 1.6, 0), (-1.1, 1.6, 0), (-1.1, 3.4, 0), (-1.1, 6.9, 1.7), (-12, 6.9, 1.7)]
    scaena.add_effect("balustrade", on=mesh(scene, stone))
    scaena.add_effect("balustrade", on=mesh(scene, [(0.2, 0.4, 0), (2.1, 0.4, 0), (2.1, 2.2, 0)]), form="iron")
    scaena.add_effect("balustrade", on=mesh(scene, [(1.6, 3.6, 0.1), (1.6, 6.9, 1.7), (12, 6.9, 1.7)]), form="timber")
    sun()
    look_from(scene, (0.6, -3.6, 1.6), (0.1, 1, 1.05), 30)


@shot()
def stairs(scene: Scene) -> None:
    ground(scene, scaena.create_material("cobblestone"))
    scaena.add_effect("stairs", (0, 0, 0), wear=0.8)
    terrace((0, 5.6, 0.85), (30, 8, 1.7))
    for side in (-1, 1):
        scaena.add_effect("balustrade", on=mesh(scene, [(1.33 * side, 1.85, 1.7), (14 * side, 1.85, 1.7)]))
    sun(250, 28)
    look_from(scene, (2.2, -5.6, 1.75), (-0.1, 0, 1.25), 32)


@shot()
def steps(scene: Scene) -> None:
    ground(scene, scaena.create_material("cobblestone"))
    flight = terrace((0, 0, -0.31), (3.4, 0.5, 1), "rubble")
    array = flight.modifiers.new("Array", "ARRAY")
    array.count, array.relative_offset_displace = 9, (0, 0.8, 0.19)
    walls = [terrace((x, 2.6, 1.1), (9, 0.6, 2.2), "rubble") for x in (-6.3, 6.3)]
    scaena.add_effect("steps", on=flight, wear=0.7)
    scaena.add_effect("coping", on=walls)
    sun(240, 28)
    look_from(scene, (2.3, -3.2, 1.7), (0, 1, 0.75), 32)


@shot()
def coping(scene: Scene) -> None:
    ground(scene, scaena.create_material("cobblestone"))
    wall, merlons = terrace((-6, 0, 2.5), (24, 1.2, 6), "rubble"), terrace((5.4, -0.35, 5.9), (1, 0.5, 0.8), "rubble")
    array = merlons.modifiers.new("Array", "ARRAY")
    array.count, array.relative_offset_displace = 12, (-2, 0, 0)
    gate = terrace((0, 0, 0.75), (3, 3, 3.5))
    bpy.ops.mesh.primitive_cylinder_add(radius=1.5, depth=3.2, location=(0, 0, 2.5), rotation=(pi / 2, 0, 0))
    for cutter in (gate, bpy.context.object):
        wall.modifiers.new("Boolean", "BOOLEAN").object, cutter.hide_render = cutter, True
    scaena.add_effect("coping", on=[wall, merlons], buttresses=0.9, cladding=wall.active_material)
    sun(232, 26)
    look_from(scene, (4.5, -11, 1.7), (-1, 0, 3.2), 27)


@shot()
def column(scene: Scene) -> None:
    ground(scene, scaena.create_material("opus-incertum"))
    terrace((0, 2.6, 2.5), (20, 0.5, 5), "brick")
    for x, order in enumerate(("tuscan", "doric", "ionic", "corinthian", "timber")):
        girth = 0.24 if x == 4 else 0.46
        scaena.add_effect("column", on=terrace((x * 1.4 - 2.8, 0, 1.7), (girth, girth, 3.4)), order=order)
    sun(230, 28)
    look_from(scene, (1.2, -6.6, 1.7), (0.1, 0, 1.7), 30)


@shot()
def colonnade(scene: Scene) -> None:
    ground(scene, scaena.create_material("opus-incertum"))
    for x, order in enumerate(("tuscan", "doric", "ionic", "corinthian")):
        line = mesh(scene, [(x * 4.6, 0, 0), (x * 4.6 + 2.3, 0, 0), (x * 4.6 + 2.3, 4.8, 0)])
        scaena.add_effect("colonnade", on=line, order=order, steps=2)
    sun(135)
    look_from(scene, (17.5, -10.5, 1.8), (10, 0, 3.2), 29)


@shot()
def arcade(scene: Scene) -> None:
    ground(scene, scaena.create_material("cobblestone"))
    scaena.add_effect("arcade", on=mesh(scene, [(-14, 0, 0), (0, 0, 0), (0, 11, 0)]))
    sun(225)
    look_from(scene, (2.2, -8.6, 1.7), (-2.9, 0, 3.0), 26)


@shot()
def boardwalk(scene: Scene) -> None:
    ground(scene, scaena.create_material("pond"))
    scaena.add_effect("boardwalk", on=mesh(scene, [(-5, -2, 0), (0, 0, 0), (1, 5, 0), (7, 9, 0), (9, 22, 0.5)]))
    sun(150)
    look_from(scene, (-2.2, -4.6, 3.6), (0.3, 1.2, 0.5), 34)


@shot()
def timbering(scene: Scene) -> None:
    ground(scene, scaena.create_material("timber"))
    room = terrace((0, 0, 1.5), (8.6, 6.6, 3.6), "stucco")
    for middle, size in (((0, 0, 1.4), (8, 6, 3.2)), *(((4, y, 1.8), (2, 1.2, 1.2)) for y in (-1.2, 1.4))):
        (cutter := terrace(middle, size, "stucco")).hide_render = True
        room.modifiers.new("Cut", "BOOLEAN").object = cutter
    scaena.add_effect("timbering", on=room)
    scaena.add_effect("light-pool", (-1, -1, 2.2), power=150, color="#ffe2bd", glow=0.0, radius=0.6)
    sun(105, 22)
    look_from(scene, (-2.6, -2.4, 1.5), (2.6, 2.4, 1.45), 22)


if __name__ == "__main__":
    main()
