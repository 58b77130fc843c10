"""The gallery's sets for rock, ground, plants and water. Each is named after its material."""

from itertools import pairwise
from random import Random

from _gallery_land import terrain
from _gallery_props import Stage, ground, plain, round_thing, walls
from bpy.types import Scene

import scaena
from scaena.demos import _plants as plants
from scaena.demos._kit import Kit
from scaena.demos._modelling import Solid


def sea(scene: Scene) -> Stage:
    rocks = [
        round_thing("ico_sphere", subdivisions=2, radius=r, location=(x, y, -0.3 * r))
        for x, y, r in ((-7, 7, 5), (0, 6, 2.2), (3.2, 3, 0.9), (-3, 1, 1.3))
    ]
    for rock in rocks:
        rock.data.shade_flat()
    scaena.assign_material(scaena.create_material("basalt"), rocks)
    return [round_thing("plane", size=400)], [((5.5, -2.5, 3), (2, 3, 0)), ((13, -17, 15), (-1, 3, 0))]


def stream(scene: Scene) -> Stage:
    floor = ground(scene)
    water = Solid()
    path = [(14, 2.0), (0.0, 2.0), (-0.25, 1.88), (-0.5, 1.4), (-0.7, 0.1), (-14, 0.1)]
    for (y, z), (next_y, next_z) in pairwise(path):
        water.face([(-0.9, y, z), (-0.9, next_y, next_z), (0.9, next_y, next_z), (0.9, y, z)])
    banks = [
        plain(scene, (x, y, x + 0.5, y + 14), 0, top) for x in (-1.4, 0.9) for y, top in ((-0.2, 2.15), (-14.2, 0.3))
    ]
    scaena.assign_material(scaena.create_material("travertine"), [*banks, floor])
    return [water.place(scene, "Stream", smooth=True)], [
        ((0.4, -4.2, 1.5), (0, -2.8, 0)),
        ((2.2, -7, 4), (0, -0.8, 0.9)),
    ]


def foliage(scene: Scene) -> Stage:
    floor = ground(scene)
    objects = []
    for model, place in ((plants.cypress, (-3, 5, 0)), (plants.pine, (2.5, 6, 0)), (plants.bush, (0, 0.8, 0))):
        with (kit := Kit()).at(place):
            model(kit, Random(1))
        placed = kit.place(scene, "Tree", {"bark": scaena.create_material("timber", variant="beam", weathering=0.1)})
        objects += (ob for key, ob in placed.items() if key != "bark")
    scaena.assign_material(scaena.create_material("foliage", variant="turf"), floor)
    return objects, [((0.6, -2.2, 1.5), (0, 0.5, 0.5)), ((2, -11, 3.5), (0, 4, 2.8))]


def basalt(scene: Scene) -> Stage:
    ground(scene)
    return walls(scene), [((0.4, -1.1, 1.3), (0.05, 0, 1.3)), ((6, -19, 2.5), (-4, 0, 3.2))]


def _hillside(scene: Scene) -> Stage:
    return [terrain(scene)], [((0.25, -0.75, 0.75), (0, 0, 0)), ((1.5, -4.5, 1.7), (-0.5, 1.5, 0.55))]


soil = turf = gravel = sand = snow = _hillside
