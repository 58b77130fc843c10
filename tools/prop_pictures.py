"""Render the pictures of docs/props.md.

python tools/prop_pictures.py [NAME ...] [--samples N] [--draft] [--folder DIR]
"""

import bpy
from _pictures import look_from
from _sets import ground
from _shots import main, shot
from bpy.types import Object, Scene

import scaena
from scaena.nodes.effects.shared.modelling import Point


def box(x: float, y: float, size: Point, turn: float = 0.0) -> Object:
    bpy.ops.mesh.primitive_cube_add(size=1, location=(x, y, size[2] / 2), rotation=(0, 0, turn))
    bpy.context.object.scale = size
    return bpy.context.object


def cylinder(x: float, y: float, radius: float, height: float, foot: float = 0.0) -> Object:
    bpy.ops.mesh.primitive_cylinder_add(radius=radius, depth=height, location=(x, y, foot + height / 2))
    return bpy.context.object


def wall(material: str, *boxes: Object) -> None:
    scaena.assign_material(scaena.create_material(material), list(boxes))


@shot()
def prop(scene: Scene) -> None:
    ground(scene, scaena.create_material("cobblestone"))
    wall("stucco", box(0, 3.4, (30, 2, 6)))
    bpy.ops.mesh.primitive_ico_sphere_add(radius=0.3, location=(-1.35, -0.1, 0.3))
    stand_ins = [
        *(bpy.context.object, box(-2.5, 0.3, (0.8, 0.8, 0.8), 0.4), box(-2.3, 1.8, (1.6, 0.8, 1.6))),
        *(cylinder(-0.9, 0.9, 0.35, 0.95), cylinder(-0.6, 1.9, 0.33, 0.9), cylinder(2.9, 1.2, 0.8, 0.8)),
        *(cylinder(0.4, -0.2, 0.6, 0.06, 0.72), cylinder(0.4, -0.2, 0.08, 0.72), cylinder(-0.4, -0.7, 0.18, 0.46)),
        *(cylinder(1.25, -0.6, 0.18, 0.46), box(1.0, 2.1, (1.8, 0.4, 0.46))),
    ]
    scaena.add_effect("prop", on=stand_ins)
    scaena.add_effect("clutter", on=stand_ins[6], variant="table")
    scaena.set_rig("golden-hour", sun={"azimuth": 125, "elevation": 28})
    look_from(scene, (0.4, -3.9, 1.7), (0.0, 0.6, 0.6), 30)


@shot()
def car(scene: Scene) -> None:
    ground(scene, scaena.create_material("wet-asphalt", wetness=0.0))
    wall("brick", box(-8, 0, (2, 80, 9)), box(0, -22, (40, 2, 9)), box(14, 0, (2, 80, 7)))
    scaena.add_effect("car", on=box(0, 0, (1.8, 4.5, 1.44)), paint="#7a161a")
    others = [box(-3.6, 1.2, (1.72, 3.9, 1.48)), box(-3.8, -5, (2, 5, 2.05)), box(0.6, -10, (2.25, 6.6, 3.05))]
    scaena.add_effect("car", on=others, seed=3)
    scaena.change_effect(others[0], paint="#52738c")
    scaena.set_rig("golden-hour", sun={"azimuth": 50, "elevation": 34})
    look_from(scene, (3.6, 5.2, 1.35), (-0.5, 0, 0.8), 33)


@shot()
def clutter(scene: Scene) -> None:
    street = ground(scene, scaena.create_material("cobblestone"))
    wall("stucco", box(-3, 2, (12, 4, 5)), box(5, -3, (4, 14, 5)))
    look_from(scene, (-1.6, -4.4, 1.4), (1.2, -0.9, 0.45), 30)
    scaena.add_effect("clutter", on=street, density=1.0, seed=13)
    scaena.set_rig("golden-hour", sun={"azimuth": 250, "elevation": 30})


if __name__ == "__main__":
    main()
