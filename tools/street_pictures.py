"""Render the pictures of docs/streets.md.

python tools/street_pictures.py [NAME ...] [--samples N] [--draft] [--folder DIR]
"""

from itertools import pairwise

import bpy
from _pictures import look_from
from _sets import ground
from _shots import main, shot
from bpy.types import Object, Scene

import scaena
from scaena.nodes.effects.shared.modelling import Point


def slab(middle: Point, size: Point) -> Object:
    bpy.ops.mesh.primitive_cube_add(size=1, location=middle)
    bpy.context.object.scale = size
    return bpy.context.object


def edges(*lines: list[Point]) -> Object:
    points = list(dict.fromkeys(point for line in lines for point in line))
    mesh = bpy.data.meshes.new("Line")
    mesh.from_pydata(points, [(points.index(a), points.index(b)) for line in lines for a, b in pairwise(line)], [])
    bpy.context.scene.collection.objects.link(ob := bpy.data.objects.new("Line", mesh))
    return ob


def houses(style: str, *plots: tuple[float, float, float, float, float], **values: object) -> None:
    """Each plot is west, south, east, north and height."""
    boxes = [slab(((w + e) / 2, (s + n) / 2, top / 2), (e - w, n - s, top)) for w, s, e, n, top in plots]
    scaena.add_effect("building", on=boxes, style=style, **values)


@shot()
def road(scene: Scene) -> None:
    ground(scene, scaena.create_material("turf"))
    scaena.add_effect("road", on=edges([(-30, 0, 0), (0, 0, 0), (36, 0, 0), (70, 24, 0)], [(0, 0, 0), (0, 50, 0)]))
    houses("tenement", (5.5, 5.5, 15, 16, 10), (15, 5.5, 24, 15, 13.2), (24, 5.5, 33, 15, 10), (-16, 5.5, -5.5, 16, 7))
    houses(
        "tenement",
        (42, -10, 54, -3, 10),
        (58, -2, 70, 8, 13.2),
        (12, -14, 26, -5.5, 4.2),
        (26, -14, 40, -5.5, 7),
        front=90,
    )
    scaena.set_rig("golden-hour", sun={"azimuth": 205, "elevation": 30})
    look_from(scene, (-12.5, -3.2, 2.6), (2, 2.6, 0.2), 28)


def avenue(scene: Scene) -> None:
    """A slab for the road between two for the pavements, with houses beside those."""
    scaena.assign_material(
        scaena.create_material("wet-asphalt", wetness=0.15), [surface := slab((0, 30, -0.1), (9, 70, 0.2))]
    )
    ground(scene, scaena.create_material("soil")).location.z = -0.05
    pavements = [slab((side * 6, 30, 0.0), (3, 70, 0.28)) for side in (-1, 1)]
    scaena.assign_material(scaena.create_material("concrete", variant="pavement"), pavements)
    houses(
        "tenement",
        (7.5, -2, 16, 10, 10),
        (7.5, 10, 16, 24, 13.2),
        (7.5, 24, 16, 44, 10),
        (-9, 64, 14, 72, 13.2),
        front=180,
    )
    houses("tenement", (-16, 14, -7.5, 30, 7), (-16, 30, -7.5, 50, 10), front=0)
    scaena.add_effect("kerbs", on=pavements, furniture=1, drain_spacing=9)
    scaena.add_effect("markings", on=surface)
    scaena.set_rig("golden-hour", sun={"azimuth": 235, "elevation": 30})


@shot()
def kerbs(scene: Scene) -> None:
    avenue(scene)
    look_from(scene, (2.2, -1.5, 1.5), (5, 5, 1.15), 26)


@shot()
def markings(scene: Scene) -> None:
    avenue(scene)
    look_from(scene, (-1.5, -6, 2.8), (0.6, 4, 0), 28)


@shot()
def awning(scene: Scene) -> None:
    ground(scene, scaena.create_material("cobblestone"))
    houses(
        "roman", (0, 0, 7, 7, 7), (7, 0, 13, 7, 6.6), (13, 0, 20, 7, 9.4), (-9, 11, 2, 18, 9), shops=0.0, clutter=0.0
    )
    scaena.add_effect("awning", on=edges([(0, 4.5, 3.45), (0, 0, 3.45), (6.7, 0, 3.45)]))
    scaena.add_effect("awning", on=slab((10, -0.55, 3.0), (4.6, 1.1, 0.95)), variant="dutch")
    scaena.add_effect("awning", on=edges([(13.5, 0, 3.3), (19.5, 0, 3.3)]), variant="market")
    scaena.set_rig("golden-hour", sun={"azimuth": 140, "elevation": 26})
    look_from(scene, (-2.2, -6.6, 2.0), (4.2, 0, 3.0), 31)


@shot()
def cables(scene: Scene) -> None:
    ground(scene, scaena.create_material("turf"))
    scaena.add_effect("road", on=edges([(-30, -4, 0), (60, -4, 0), (200, 50, 0)]), variant="country")
    scaena.add_effect("cables", on=edges([(-24, 1, 0), (0, 0, 0), (22, 0.5, 0), (58, 1, 0), (190, 52, 0)]), span=24)
    houses("warehouse", (6, 7, 24, 17, 6.5), (34, 8, 50, 20, 8.9))
    scaena.add_effect("cables", on=edges([(0, 0, 5.3), (8, 7, 5.2)]), variant="alley", count=2, sag=4)
    scaena.set_rig("golden-hour", sun={"azimuth": 215, "elevation": 24})
    look_from(scene, (-7.5, -3.2, 4.6), (3, 1.2, 5.3), 32)


@shot()
def neon_sign(scene: Scene) -> None:
    ground(scene, scaena.create_material("wet-asphalt"))
    scaena.assign_material(scaena.create_material("brick"), [slab((0, 2, 4), (30, 4, 8))])
    scaena.add_effect("neon-sign", on=slab((0.1, -0.08, 3.05), (2.3, 0.16, 0.9)), text="Café Luna", variant="diner")
    scaena.add_effect("neon-sign", on=slab((-0.3, -0.07, 2.1), (1.4, 0.14, 0.6)), border_color="#3d9bff")
    small = slab((1.1, -0.07, 2.1), (1.1, 0.14, 0.62))
    scaena.add_effect("neon-sign", on=small, text="Cold beer\n24 hours", variant="window", color="#3dff8a")
    blade = slab((2.1, -0.3, 2.8), (0.24, 0.6, 2.1))
    scaena.add_effect("neon-sign", on=blade, text="HOTEL", variant="hotel", color="#fff0d0")
    scaena.set_rig("night")
    scaena.add_effect("light-pool", (-3.2, -2.2, 4.6), power=420, glow=0, flicker=0, color="#ffd9ae")
    scaena.set_lens("night")
    look_from(scene, (-1.9, -3.1, 1.9), (0.45, 0, 2.68), 30)


if __name__ == "__main__":
    main()
