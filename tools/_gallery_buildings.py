"""Dressed stone, joinery and weeds for the gallery's walls, roofs and floors."""

from collections.abc import Sequence
from itertools import product
from math import cos, pi, sin
from random import Random

from _gallery_land import boulder, mesh, stalks
from _gallery_props import dress
from bpy.types import Object, Scene
from mathutils import Matrix, Vector, noise

from scaena.demos._modelling import paint
from scaena.nodes.effects.shared.modelling import Point, Solid

type Outline = Sequence[tuple[float, float]]  # East and up, anticlockwise from the south.


def _anchored(ob: Object, frame: Matrix) -> Object:
    """Where it was, but with another origin and axes, which an object-mapped material follows."""
    ob.data.transform(frame.inverted())
    ob.matrix_world = frame
    return ob


def hewn(scene: Scene, outline: Outline, front: float, back: float) -> Object:
    """A block with four sides and chipped arrises, bedded along the first side."""
    steps = (0.0, 0.04, *(step / 12 for step in range(1, 12)), 0.96, 1.0)
    last, (a, b, c, d) = len(steps) - 1, (Vector((x, front, z)) for x, z in outline)
    middle = (a + b + c + d) / 4 + Vector((0, (back - front) / 2, 0))
    points: dict[tuple[int, ...], int] = {}
    faces = []
    for axis, side, i, j in product(range(3), (0, last), range(last), range(last)):
        quad = [(side, i, j), (side, i + 1, j), (side, i + 1, j + 1), (side, i, j + 1)][:: 1 if side else -1]
        faces.append([points.setdefault(key[-axis:] + key[:-axis], len(points)) for key in quad])

    def placed(key: tuple[int, ...]) -> Vector:
        u, v, w = (steps[index] for index in key)
        point = a.lerp(b, u).lerp(d.lerp(c, u), w) + Vector((0, (back - front) * v, 0))
        arris = sum(max(1 - min(index, last - index) * 0.45, 0.0) for index in key) - 1
        chip = max(noise.fractal(point * 6, 0.6, 2.3, 3) - 0.1, 0.0) * 0.05 + 0.005
        return point + (middle - point).normalized() * (chip * max(arris, 0.0) ** 2 * 0.8)

    ob = mesh(scene, "Block", [placed(key) for key in points], faces)
    ob.data.set_sharp_from_angle(angle=0.35)
    bed = Vector((1, 0, 0)).rotation_difference(b - a).to_matrix().to_4x4()
    return _anchored(ob, Matrix.Translation(middle * 3.7) @ bed)


def surround(scene: Scene, x: float, radius: float, spring: float, tones: Sequence[str]) -> None:
    """Long and short jamb stones and a ring of voussoirs, around an arch in a wall that faces south."""
    dice, count, outlines = Random(2), 11, []
    for index in range(count):
        deep = 0.56 if index == count // 2 else dice.uniform(0.38, 0.47)
        start, end = (pi * (index + share) / count for share in (0.008, 0.992))
        corners = ((radius, start), (radius + deep, start), (radius + deep, end), (radius, end))
        outlines.append([(x + cos(turn) * out, spring + sin(turn) * out) for out, turn in corners])
    for side, course in product((-1, 1), range(4)):
        west, east = sorted(x + side * out for out in (radius, radius + dice.uniform(0.5, 0.6) - course % 2 * 0.22))
        foot, top = course * spring / 4 + 0.002, (course + 1) * spring / 4 - 0.002
        outlines.append([(west, foot), (east, foot), (east, top), (west, top)])
    blocks = [hewn(scene, outline, dice.uniform(-0.05, -0.025), 0.4) for outline in outlines]
    dice.shuffle(blocks)
    for index, tone in enumerate(tones):
        stone = {"ivory": tone, "ochre": tones[index - 1], "weathering": 0.65, "seed": index}
        dress(blocks[index :: len(tones)], "travertine", joints=False, mapping="object", **stone)


def boards(scene: Scene, *corners: tuple[Point, Point]) -> list[Object]:
    """Boxes with eased edges, each turned so that object-mapped timber runs along its longest side."""
    dice, made = Random(corners[0][0][0]), []
    for low, high in corners:
        solid, rect = Solid(), (*low[:2], *high[:2])
        solid.moulding(rect, [(-0.02, low[2]), (0, low[2]), (0, high[2])])
        ob, size = solid.place(scene, "Board"), Vector(high) - Vector(low)
        ob.modifiers.new("Eased", "BEVEL").width = 0.004
        along = Vector([float(part == max(size)) for part in size])
        turn = Vector((1, 0, 0)).rotation_difference(along).to_matrix().to_4x4()
        made.append(_anchored(ob, Matrix.Translation([dice.uniform(-9, 9) for _ in range(3)]) @ turn))
    return made


def door(scene: Scene, west: float, east: float, y: float, foot: float, top: float) -> list[Object]:
    """Upright boards on strap hinges."""
    count, iron = round((east - west) / 0.17), Solid()
    wide = (east - west) / count
    for z in (foot + 0.35, foot + 1.6):
        iron.box((west, y - 0.016, west + (east - west) * 0.6, y), z, z + 0.05, 0.004)
    iron.beam((east - 0.2, y - 0.04, foot + 0.9), (east - 0.2, y - 0.04, foot + 1.1), 0.025)
    iron.place(scene, "Hinges", paint("Iron", (0.035, 0.022, 0.016), 0.6))
    lefts = [west + index * wide for index in range(count)]
    planks = [((x, y + sin(x * 40) * 0.005, foot + x * 7 % 0.04), (x + wide - 0.009, y + 0.05, top)) for x in lefts]
    return boards(scene, *planks)


def weeds(scene: Scene, spots: Sequence[Point], tall: float = 0.2) -> None:
    """Green and dead grass."""
    for share, color in ((spots[::2], (0.1, 0.14, 0.035)), (spots[1::2], (0.3, 0.26, 0.12))):
        stalks(scene, share, tall, 26).data.materials.append(paint("Grass", color, 0.6))


def fallen(scene: Scene, spots: Sequence[Point], largest: float) -> list[Object]:
    """Angular pieces, most of them small."""
    dice = Random(7)
    sizes = [largest * (0.12 + dice.random() ** 5) for _ in spots]
    return [
        boulder(scene, (x, y, z + size * 0.3), (size, size * 0.75, size * 0.5), index, 40.0, 3)
        for index, ((x, y, z), size) in enumerate(zip(spots, sizes, strict=True))
    ]
