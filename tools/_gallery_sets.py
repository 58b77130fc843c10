"""The set, the two views and the light for each material of the gallery."""

from itertools import pairwise
from math import radians
from random import Random
from typing import Any

import bpy

import scaena
from scaena.demos import _plants as plants
from scaena.demos._kit import Kit
from scaena.demos._modelling import Solid, paint
from scaena.nodes.surface.definitions import find_material

AT_NIGHT = {"neon", "window", "wet-asphalt"}


def plain(scene: Any, rect: tuple, bottom: float, top: float, name: str = "Prop") -> Any:
    solid = Solid()
    solid.moulding(rect, [(0, bottom), (0, top)])
    return solid.place(scene, name, paint("Prop", (0.2, 0.19, 0.175)))


def round_thing(kind: str, **options: Any) -> Any:
    getattr(bpy.ops.mesh, f"primitive_{kind}_add")(**options)
    bpy.context.object.data.shade_smooth()
    bpy.context.object.data.set_sharp_from_angle(angle=0.7)
    return bpy.context.object


def walls(scene: Any) -> list[Any]:
    solid = Solid()
    solid.wall((-14, 0, 0), (1.2, 0, 0), 6.3, [(10.4, 2.0, 0.0, 3.2)], 0.9, None)
    solid.wall((1.2, 0, 0), (1.2, 9, 0), 6.3, [], 0, None)
    solid.moulding((-14, 0, 1.2, 9), [(0, 4.05), (0.25, 4.2), (0.25, 4.5), (0, 4.5)], cap=False)
    solid.box((-1.9, -0.55, -0.7, 0.0), 0, 0.45, 0.0)
    column = round_thing("cylinder", radius=0.33, depth=3.0, location=(-6.0, -1.1, 1.5))
    return [solid.place(scene, "Wall"), column, round_thing("uv_sphere", radius=0.5, location=(2.3, -0.6, 0.5))]


def stage(scene: Any, name: str) -> tuple[list[Any], list[tuple]]:
    """The objects that wear the material, and the near and the far view as (eye, target)."""
    floor = plain(scene, (-90, -90, 90, 90), -1, 0, "Floor")
    lie = find_material(name).lie if name in scaena.catalog()["materials"] else "wall"
    if name == "sea":
        bpy.data.objects.remove(floor)
        rocks = [
            round_thing("ico_sphere", subdivisions=2, radius=r, location=(x, y, -0.3 * r))
            for x, y, r in ((-7, 7, 5), (0, 6, 2.2), (3.2, 3, 0.9), (-3, 1, 1.3))
        ]
        for rock in rocks:
            rock.data.shade_flat()
        scaena.assign_material(scaena.create_material("basalt"), rocks)
        return [round_thing("plane", size=400)], [((5.5, -2.5, 3), (2, 3, 0)), ((13, -17, 15), (-1, 3, 0))]
    if name == "stream":
        water = Solid()
        path = [(14, 2.0), (0.0, 2.0), (-0.25, 1.88), (-0.5, 1.4), (-0.7, 0.1), (-14, 0.1)]
        for (y, z), (next_y, next_z) in pairwise(path):
            water.face([(-0.9, y, z), (-0.9, next_y, next_z), (0.9, next_y, next_z), (0.9, y, z)])
        banks = [
            plain(scene, (x, y, x + 0.5, y + 14), 0, top)
            for x in (-1.4, 0.9)
            for y, top in ((-0.2, 2.15), (-14.2, 0.3))
        ]
        scaena.assign_material(scaena.create_material("travertine"), [*banks, floor])
        return [water.place(scene, "Stream", smooth=True)], [
            ((0.4, -4.2, 1.5), (0, -2.8, 0)),
            ((2.2, -7, 4), (0, -0.8, 0.9)),
        ]
    if name == "neon":
        scaena.assign_material(scaena.create_material("travertine", variant="weathered"), walls(scene))
        bpy.ops.object.text_add(location=(-2.2, -0.1, 1.7), rotation=(radians(90), 0, 0))
        sign = bpy.context.object
        sign.data.body, sign.data.fill_mode, sign.data.bevel_depth, sign.data.size = "TABERNA", "NONE", 0.009, 0.7
        return [sign], [((-0.2, -1.2, 1.8), (-0.7, 0, 1.95)), ((2.2, -6, 1.7), (-1.2, 0, 1.7))]
    if name == "foliage":
        objects = []
        for model, place in ((plants.cypress, (-3, 5, 0)), (plants.pine, (2.5, 6, 0)), (plants.bush, (0, 0.8, 0))):
            with (kit := Kit()).at(place):
                model(kit, Random(1))
            placed = kit.place(
                scene, "Tree", {"bark": scaena.create_material("timber", variant="beam", weathering=0.1)}
            )
            objects += (ob for key, ob in placed.items() if key != "bark")
        scaena.assign_material(scaena.create_material("foliage", variant="turf"), floor)
        return objects, [((0.6, -2.2, 1.5), (0, 0.5, 0.5)), ((2, -11, 3.5), (0, 4, 2.8))]
    if name == "window":
        blocks = [plain(scene, (-14, 0, 2, 10), 0, 9), plain(scene, (4, 2, 12, 12), 0, 15)]
        return blocks, [((-3.4, -4.2, 4.0), (-4, 0, 4.5)), ((12, -24, 2.5), (-1, 0, 6))]
    if name == "backdrop":
        bpy.data.objects.remove(floor)
        return [round_thing("plane", size=200, rotation=(radians(90), 0, 0))], [
            ((9, -18, 5), (9, 0, 5)),
            ((0, -55, 10), (0, 0, 10)),
        ]
    if lie == "roof":
        roof = Solid()
        roof.loft(
            [
                [(-9, -3, 1), (2, -3, 1), (2, 4, 1), (-9, 4, 1)],
                [(-9, 0.5, 2.7), (-1.5, 0.5, 2.7), (-1.5, 0.5, 2.7), (-9, 0.5, 2.7)],
            ],
            cap=False,
        )
        plain(scene, (-8.7, -2.7, 1.7, 3.7), 0, 1.0)
        dome = round_thing("uv_sphere", radius=1.9, location=(4.6, 1.5, 0))
        return [roof.place(scene, "Roof"), dome], [
            ((-2.6, -3.1, 2.5), (-3, -1.8, 1.55)),
            ((4.5, -10.5, 7), (-0.5, 0, 1.2)),
        ]
    if lie == "ground":
        for x in range(-14, 14, 4):
            plain(scene, (x, 7, x + 1.4, 8.4), 0, 5)
        return [floor], [((0.2, -1.0, 0.65), (0, 0, 0)), ((1.5, -7, 2.0), (0, 1.5, 0))]
    far = ((6, -19, 2.5), (-4, 0, 3.2)) if name == "basalt" else ((4, -8.5, 1.7), (-1.6, 0, 2.0))
    near = ((2.0, -1.6, 0.95), (1.9, -0.4, 0.7)) if name == "bronze" else ((0.4, -1.1, 1.3), (0.05, 0, 1.3))
    if name in scaena.catalog()["overlays"]:
        near = ((0.3, -2.3, 1.1), (-0.8, -0.3, 0.55))
    return [*walls(scene), *([floor] if name == "wet" else [])], [near, far]


def light(scene: Any, name: str) -> None:
    scaena.apply_look(
        "golden-hour",
        scene,
        atmosphere=False,
        floor=False,
        sun={"azimuth": 252 if name != "sea" else 135, "elevation": 24, "color": "#ffe6c8", "strength": 6.0},
        sky={"fill": 1.0, "zenith": "#7f9bc9", "horizon": "#c4c3c8"},
    )
    if name in AT_NIGHT:
        scaena.apply_look(
            "golden-hour",
            scene,
            atmosphere=False,
            floor=False,
            sun={"strength": 0.25, "color": "#a9c1ff", "azimuth": 240},
            sky={"fill": 1.2 if name == "window" else 0.35, "backdrop": 0.35, "glow": "#56608c"},
        )
    if name == "wet-asphalt":
        for x, gas in ((-5.3, "#ff2d6f"), (-1.3, "#ffb25e"), (2.7, "#19d3ff")):
            scaena.assign_material(
                scaena.create_material("neon", gas=gas, brightness=5),
                plain(scene, (x - 0.3, 6.8, x + 0.3, 7), 0.8, 3.6),
            )
        bpy.ops.object.light_add(location=(-1.5, 0.5, 4))
        bpy.context.object.data.energy, bpy.context.object.data.color = 600, (1, 0.8, 0.55)
