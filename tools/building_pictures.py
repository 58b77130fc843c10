"""Render the pictures of docs/buildings.md.

python tools/building_pictures.py [NAME ...] [--samples N] [--draft] [--folder DIR]
"""

from random import Random

import bpy
from _pictures import look_from
from _sets import ground
from _shots import main, shot
from bpy.types import Object, Scene

import scaena


def box(middle: tuple[float, float], size: tuple[float, float, float], foot: float = 0.0) -> Object:
    bpy.ops.mesh.primitive_cube_add(size=1, location=(*middle, foot + size[2] / 2))
    bpy.context.object.scale = size
    return bpy.context.object


def row(
    scene: Scene, style: str, widths: tuple[float, float], heights: list[float], gap: float, foot: float = 0.0
) -> None:
    """Ten boxes along the north side of a street."""
    dice, x, boxes = Random(2), 0.0, []
    for _ in range(10):
        width = dice.uniform(*widths)
        boxes.append(
            box((x + width / 2, 4 + dice.uniform(0, 0.5)), (width, 8 if gap < 2 else 5, dice.choice(heights)), foot)
        )
        x += width + gap
    scaena.add_effect("building", on=boxes, style=style, front=-90)
    scaena.set_rig("golden-hour", sun={"azimuth": 225, "elevation": 28})


@shot()
def building(scene: Scene) -> None:
    ground(scene, scaena.create_material("cobblestone"))
    row(scene, "roman", (5.5, 8.5), [6.3, 6.6, 9.2, 9.6], 0.0)
    look_from(scene, (-2, -13, 2.0), (14, 0, 4.9), 28)


@shot()
def tenement(scene: Scene) -> None:
    ground(scene, scaena.create_material("concrete", variant="pavement"))
    row(scene, "tenement", (7.5, 11), [10, 13.2, 13.4, 16.6], 0.0)
    look_from(scene, (-2, -18, 1.8), (16, 0, 7.6), 26)


@shot()
def shack(scene: Scene) -> None:
    ground(scene, scaena.create_material("soil"))
    row(scene, "shack", (4.6, 6.5), [2.8, 3.0, 3.2], 2.4, foot=0.7)
    look_from(scene, (-3, -8, 2.2), (8, 2, 2.4), 30)


@shot()
def warehouse(scene: Scene) -> None:
    ground(scene, scaena.create_material("wet-asphalt", wetness=0.3))
    row(scene, "warehouse", (12, 17), [5.2, 8.9, 9.2, 13.3], 1.5)
    look_from(scene, (-2, -17, 1.8), (18, 0, 5.6), 28)


if __name__ == "__main__":
    main()
