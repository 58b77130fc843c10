"""The gallery's sets for metal, cloth, glass and lights. Each is named after its material or overlay."""

from math import radians

import bpy
from _gallery_props import Stage, ground, plain, round_thing, walls
from bpy.types import Scene

import scaena


def neon(scene: Scene) -> Stage:
    ground(scene)
    scaena.assign_material(scaena.create_material("travertine", variant="weathered"), walls(scene))
    bpy.ops.object.text_add(location=(-2.2, -0.1, 1.7), rotation=(radians(90), 0, 0))
    sign = bpy.context.object
    sign.data.body, sign.data.fill_mode, sign.data.bevel_depth, sign.data.size = "TABERNA", "NONE", 0.009, 0.7
    return [sign], [((-0.2, -1.2, 1.8), (-0.7, 0, 1.95)), ((2.2, -6, 1.7), (-1.2, 0, 1.7))]


def window(scene: Scene) -> Stage:
    ground(scene)
    blocks = [plain(scene, (-14, 0, 2, 10), 0, 9), plain(scene, (4, 2, 12, 12), 0, 15)]
    return blocks, [((-3.4, -4.2, 4.0), (-4, 0, 4.5)), ((12, -24, 2.5), (-1, 0, 6))]


def backdrop(scene: Scene) -> Stage:
    return [round_thing("plane", size=200, rotation=(radians(90), 0, 0))], [
        ((9, -18, 5), (9, 0, 5)),
        ((0, -55, 10), (0, 0, 10)),
    ]


def bronze(scene: Scene) -> Stage:
    ground(scene)
    return walls(scene), [((2.0, -1.6, 0.95), (1.9, -0.4, 0.7)), ((4, -8.5, 1.7), (-1.6, 0, 2.0))]
