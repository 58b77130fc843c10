"""The gallery's sets for rock, ground, plants and water. Each is named after its material."""

from math import exp, hypot, sin, tanh, tau
from random import Random

from _gallery_land import Relief, boulder, clouds, hills, limb, mesh, sheet, terrain
from _gallery_props import Stage, plain, round_thing
from bpy.types import Object, Scene
from mathutils import Vector, noise

import scaena

UNDERFOOT = ((0.25, -0.75, 0.75), (0.0, 0.0, 0.0))
ACROSS = ((0.9, -2.9, 1.15), (-0.5, 1.5, 0.35))


def _dressed(objects: Object | list[Object], name: str, **values: object) -> None:
    scaena.assign_material(scaena.create_material(name, **values), objects)


def _stones(scene: Scene, relief: Relief, places: list[tuple[float, float, float]]) -> list[Object]:
    """Half-buried stones, each given as east, north and radius."""
    return [
        boulder(scene, (x, y, relief(x, y) + size * 0.05), (size, size * 0.8, size * 0.6), index, detail=4)
        for index, (x, y, size) in enumerate(places)
    ]


def _track(x: float, y: float) -> float:
    """Hills with two wheel ruts across them."""
    aside = abs(x + 0.6 + y * 0.12 - sin(y * 0.2) * 1.2) - 0.75
    return hills(x, y) + (0.05 * exp(-((aside / 0.45) ** 2)) - 0.12 * exp(-((aside / 0.22) ** 2))) * min(hypot(x, y), 1)


def soil(scene: Scene) -> Stage:
    return [terrain(scene, _track)], [UNDERFOOT, ACROSS]


def gravel(scene: Scene) -> Stage:
    return [terrain(scene, _track)], [((0.2, -0.55, 0.6), (0, 0, 0)), ((0.8, -2.6, 1.1), (-0.5, 1.5, 0.1))]


def turf(scene: Scene) -> Stage:
    _dressed(_stones(scene, hills, [(-2.6, 3.2, 0.55), (-1.8, 2.8, 0.22), (2.0, 8.0, 0.5)]), "granite")
    return [terrain(scene)], [((0.3, -0.75, 0.85), (0, 0, 0)), ACROSS]


def _dunes(x: float, y: float) -> float:
    crest = 1 - abs(sin((x * 0.8 + y * 0.5 + clouds(x, y, 14) * 9) * 0.17 - 1.2))
    return hills(x, y) * 0.6 + crest**1.5 * min(hypot(x, y) / 16, 1.0) ** 2 * 2.2 * exp(-((hypot(x, y) / 35) ** 2))


def sand(scene: Scene) -> Stage:
    return [terrain(scene, _dunes)], [UNDERFOOT, ((1.2, -3.6, 1.5), (-0.5, 1.5, 0.6))]


def snow(scene: Scene) -> Stage:
    def drifted(x: float, y: float) -> float:
        return hills(x, y) + clouds(x * 0.5, y, 0.7) * 0.1 + clouds(x * 0.6, y, 2.2) * min(hypot(x, y) * 0.15, 0.5)

    _dressed(
        _stones(scene, drifted, [(-2.6, 2.4, 0.6), (-1.7, 2.0, 0.2), (1.6, 7.0, 0.5)]), "granite", feldspar="#8c857c"
    )
    _dressed(limb(scene, (-6.0, 1.6, -0.5), (-6.2, 1.7, 7.0), (0.2, 0.12)), "bark")
    return [terrain(scene, drifted)], [((0.7, -0.6, 0.6), (0, 0, 0)), ((1.2, -3.6, 1.5), (-0.5, 1.5, 0.6))]


def granite(scene: Scene) -> Stage:
    _dressed(terrain(scene), "turf", variant="parched", bare_patches=0.3, dryness=0.55)
    tor = [
        ((0, 1.2, 0.6), (1.7, 1.3, 1.2)),
        ((0.3, 1.5, 2.15), (1.35, 1.1, 0.6)),
        ((-2.6, 2.0, 0.4), (1.2, 1.2, 1.0)),
        ((2.5, 0.9, 0.2), (0.9, 0.9, 0.7)),
        ((-1.7, -0.2, 0.0), (0.55, 0.45, 0.35)),
        ((3.0, 4.5, 0.8), (1.8, 1.5, 1.6)),
    ]
    rocks = [boulder(scene, middle, half, index + 3, 12.0) for index, (middle, half) in enumerate(tor)]
    return rocks, [((-0.2, -1.15, 1.3), (-0.25, 0.0, 1.05)), ((0.6, -6.0, 1.9), (0, 1, 1.15))]


def sandstone(scene: Scene) -> Stage:
    _dressed(terrain(scene, lambda x, y: hills(x, y) * 0.4), "sand")

    def face(x: float, z: float) -> tuple[float, float, float]:
        ledges = tanh(clouds(x * 0.12, 0, 0.7, z) * 9) * 0.14 + clouds(x * 0.15, 5, 0.2, z) * 0.09
        buttresses = abs(clouds(x, 9, 3.2, z * 0.25)) * -1.4 + clouds(x, 2, 0.9, z) * 0.2
        return x, ledges + buttresses + z * 0.12 + max(z - 4.2, 0.0) ** 3 * 1.2 + 0.6, z + clouds(x, 0, 5) * z * 0.2

    wall = sheet(scene, "Bluff", [[face(i * 0.07, j * 0.04) for i in range(-110, 110)] for j in range(-15, 140)])
    fallen = _stones(scene, lambda x, y: 0.0, [(-2.0, -1.4, 0.6), (-1.0, -1.8, 0.25), (3.0, -1.2, 0.4)])
    return [wall, *fallen], [((1.2, -1.6, 1.7), (0.9, 0.2, 1.6)), ((2.0, -8.5, 1.8), (0, 0, 2.3))]


def basalt(scene: Scene) -> Stage:
    _dressed(terrain(scene, lambda x, y: hills(x, y) * 0.2), "gravel", variant="shingle", pale_stone="#85827c")
    block = plain(scene, (-9, 2, 7, 9), -0.5, 6)
    scaena.add_effect("cliff", on=block, wall_height=0)
    return [block], [((-11.3, -1.9, 2.3), (-9.3, 1.2, 2.3)), ((-14.0, -7.5, 1.8), (-7.5, 2, 2.8))]


def bark(scene: Scene) -> Stage:
    _dressed(terrain(scene), "turf")
    parts = [
        limb(scene, (0, 0, -0.2), (0.15, 0, 6.0), (0.42, 0.22), 0.9),
        limb(scene, (0, 0, 1.55), (-2.4, -0.2, 4.4), (0.24, 0.1), 0.25),
        limb(scene, (0.05, 0, 2.0), (2.4, 0.4, 4.6), (0.25, 0.1)),
        limb(scene, (-3.5, 5, -0.3), (-3.7, 5, 8), (0.33, 0.2), 0.8),
        limb(scene, (2.4, 8, -0.3), (2.7, 8, 9), (0.36, 0.2), 0.8),
    ]
    return parts, [((-0.2, -1.05, 1.2), (-0.02, 0, 1.2)), ((-1.0, -3.3, 1.4), (-0.2, 0, 1.1))]


def _shrub(scene: Scene, middle: tuple[float, float, float], half: tuple[float, float, float], blunt: float) -> Object:
    """A clipped shape, made shaggy at the scale of its twigs."""
    ob = round_thing("ico_sphere", subdivisions=7 if max(half) > 1.5 else 6)
    for vertex in ob.data.vertices:
        point = vertex.co / sum(abs(part) ** blunt for part in vertex.co) ** (1 / blunt) * Vector(half) + Vector(middle)
        vertex.co = point + vertex.co * (noise.noise(point * 2.2) * 0.12 + noise.noise(point * 7.0) * 0.06)
    ob.data.shade_smooth()
    return ob


def _sprigs(scene: Scene, shrub: Object, count: int) -> Object:
    """Small faces that stand out of a shrub, and break its outline."""
    dice, points = Random(1), []
    for vertex in dice.sample([each for each in shrub.data.vertices if each.co.z > 1.45 or each.co.x < -1.2], count):
        along = (vertex.normal + Vector([dice.gauss(0, 0.7) for _ in range(3)])).normalized() * 0.06
        side, foot = along.orthogonal().normalized() * 0.016, vertex.co + vertex.normal * dice.uniform(-0.01, 0.04)
        points += [foot, foot + along * 0.4 + side, foot + along, foot + along * 0.4 - side]
    return mesh(scene, "Sprigs", points, [range(start, start + 4) for start in range(0, len(points), 4)])


def foliage(scene: Scene) -> Stage:
    _dressed(terrain(scene, lambda x, y: hills(x, y) * 0.3), "turf", variant="lawn")
    shrubs = [
        _shrub(scene, (0.4, 0.6, 0.7), (2.4, 0.6, 1.0), 7.0),
        _shrub(scene, (-1.9, -0.9, 0.4), (0.6, 0.6, 0.55), 2.0),
    ]
    return [*shrubs, *(_sprigs(scene, shrub, 2500) for shrub in shrubs)], [
        ((0.75, -0.8, 1.15), (0.85, 0.0, 1.05)),
        ((-2.2, -4.4, 1.2), (-0.6, 0, 0.8)),
    ]


def pond(scene: Scene) -> Stage:
    def basin(x: float, y: float) -> float:
        out = hypot(x * 0.75, y) + clouds(x, y, 2.5) * 1.6 + clouds(x, y, 0.6) * 0.3
        return max(min((out - 4.2) * 0.45, 0.35), -0.5) + max(hills(x, y), 0.0) * min(out / 12, 1.0) ** 2

    _dressed(terrain(scene, basin), "turf", variant="pasture")
    _dressed(_stones(scene, basin, [(-2.2, 3.9, 0.7), (-1.2, 4.0, 0.4), (2.6, 3.7, 0.5)]), "granite")
    trunks = [
        limb(scene, (x, y, 0), (x + 0.3, y, 9), (0.24, 0.14), 0.8) for x, y in ((-3.6, 5.4), (0.4, 5.8), (3.4, 6))
    ]
    _dressed(trunks, "bark")
    return [round_thing("plane", size=16)], [((0.3, -1.9, 0.7), (1.0, -0.7, 0)), ((0.8, -4.2, 1.6), (-0.2, 1.0, 0))]


def sea(scene: Scene) -> Stage:
    reef = [(-7, 8, 4.0, 3.2), (-2.5, 9, 2.4, 1.9), (0, 6, 1.7, 1.2), (3.2, 3, 0.8, 0.6), (-3, 2, 1.2, 0.7)]
    rocks = [boulder(scene, (x, y, 0), (r, r * 0.8, h), i, 40.0, 4) for i, (x, y, r, h) in enumerate(reef)]
    _dressed(rocks, "basalt")
    return [round_thing("plane", size=3000)], [((-1.4, 2.4, 2.7), (3.4, 1.7, 0)), ((17, -17, 13), (0, 5, 0))]


def wet_asphalt(scene: Scene) -> Stage:
    """A street at night. The gallery's light adds the signs."""
    _dressed(plain(scene, (-30, 4.6, 30, 7), 0, 0.13), "travertine", wet={"puddles": 0.0})
    _dressed(plain(scene, (-30, 7, 30, 8), 0, 9), "brick")
    return [round_thing("plane", size=80)], [((0.2, -1.3, 0.7), (0, 0, 0)), ((1.5, -5.5, 1.7), (-0.3, 0.5, 0))]


def stream(scene: Scene) -> Stage:
    def level(y: float) -> float:
        share = min(max((y - 1.0) / 0.55, 0.0), 1.0)
        return 0.6 * sin(share * tau / 4) ** 1.5

    def banks(x: float, y: float) -> float:
        out = abs(x - sin(y * 0.5) * 0.4) + clouds(x, y, 0.9) * 0.4
        return level(y + 0.2) + min((out - 1.2) * 0.6, 0.3) + max(hills(x, y), 0.0) * min(out / 6, 1.0)

    _dressed(terrain(scene, banks), "turf", variant="pasture")
    scaena.add_effect(
        "waterfall",
        (0.25, 1.3, 0.58),
        scale=(0.55, 1, 1),
        drop=0.58,
        speed=1.0,
        ripples=1.6,
        count=300,
        mist=0.1,
        glints=0,
    )
    places = [
        (-1.1, 1.2, 0.65),
        (1.6, 1.2, 0.7),
        (-1.4, -0.4, 0.4),
        (1.1, -0.9, 0.3),
        (1.4, 0.0, 0.35),
        (-1.5, -1.3, 0.3),
        (-1.0, 3.2, 0.45),
        (1.9, 3.0, 0.5),
    ]
    _dressed(_stones(scene, banks, places), "granite", feldspar="#8c857c")
    ys = [-12.0, *(0.8 + step * 0.03 for step in range(32)), 30.0]
    rows = [[(x, y + clouds(x, 0, 0.5) * 0.25, level(y)) for x in (i * 0.08 for i in range(-30, 31))] for y in ys]
    return [sheet(scene, "Stream", rows)], [((0.2, -2.6, 0.7), (-0.1, -1.1, 0)), ((0.9, -3.6, 1.7), (0.1, 0.4, 0.1))]
