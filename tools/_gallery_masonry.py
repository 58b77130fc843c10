"""The gallery's sets for walls, roofs and floors. Each is named after its material."""

from itertools import pairwise
from math import cos, pi, sin
from random import Random

from _gallery_buildings import door, fallen, surround, weeds
from _gallery_land import clouds, hills, terrain
from _gallery_props import Stage, dress, ground, plain, round_thing
from bpy.types import Object, Scene
from mathutils import Vector

import scaena
from scaena.demos._modelling import paint
from scaena.nodes.effects.shared.modelling import Point, Solid


def _roofs(scene: Scene, rise: float, under: str, thickness: float = 0.06) -> Stage:
    """A hipped cottage, and a round tower beside it."""
    scaena.assign_material(scaena.create_material("gravel"), ground(scene))
    roof, top = Solid(), 2.4 + rise
    eaves = [(-9, -3), (2, -3), (2, 4), (-9, 4)]
    ridge = [(-9, 0.5, top), (-1.0, 0.5, top), (-1.0, 0.5, top), (-9, 0.5, top)]
    roof.loft(
        [[(x * 0.99, y * 0.97, 2.4 - thickness) for x, y in eaves], [(x, y, 2.4) for x, y in eaves], ridge], cap=False
    )
    tower = round_thing("cylinder", radius=1.45, depth=3.2, location=(3.2, 0.8, 1.6))
    scaena.assign_material(scaena.create_material(under), [plain(scene, (-8.7, -2.6, 1.6, 3.6), 0, 2.45), tower])
    cone = round_thing("cone", radius1=1.75, depth=rise * 0.8, location=(3.2, 0.8, 3.1 + rise * 0.4))
    spot = (-3, -1.8, 2.4 + rise * 0.34)
    near = ((spot[0] + 0.55, spot[1] - 1.25, spot[2] + 0.55), spot)
    return [roof.place(scene, "Roof"), cone], [near, ((2.8, -8.6, 4.4), (0.3, 0, 2.5 + rise * 0.25))]


def terracotta(scene: Scene) -> Stage:
    objects, (near, far) = _roofs(scene, 1.8, "stucco")
    scaena.assign_material(scaena.create_material("terracotta"), objects[0])
    scaena.add_effect("roof-tiles", on=objects[0], rows=12)
    return objects, [((near[0][0] + 0.1, near[0][1] - 0.3, near[0][2] + 0.6), near[1]), far]


def slate(scene: Scene) -> Stage:
    """With clay tiles along the ridge and the hip, a chimney, a gutter, and a lead cap on the tower."""
    objects, (near, _) = _roofs(scene, 3.0, "rubble")
    dress(terrain(scene, lambda x, y: hills(x, y) * 0.2 + 0.4), "turf", variant="parched")
    capping, lead, stack = Solid(), Solid(), Solid()
    for foot, head in (((2, -3, 2.38), (-1, 0.5, 5.38)), ((-0.9, 0.5, 5.38), (-9, 0.5, 5.38))):
        joints = [Vector(foot).lerp(head, step / 15) + Vector((0, 0, sin(step * 5) * 0.008)) for step in range(16)]
        for low, high in pairwise(joints):
            capping.beam(low[:], high[:], 0.17, 0.14, 10)
    dress(capping.place(scene, "Capping", smooth=True), "concrete", variant="pavement", cement="#6f6762")
    lead.beam((-9, -3.04, 2.32), (2.05, -3.04, 2.32), 0.085, sides=10)
    lead.beam((1.4, -3.0, 2.3), (1.4, -2.68, 1.9), 0.055, sides=10)
    lead.beam((1.4, -2.68, 1.92), (1.4, -2.68, 0), 0.055, sides=10)
    lead.turned(3.2, 0.8, [(0.27, 5.16), (0.05, 5.5), (0.02, 5.7), (0.07, 5.77), (0.01, 5.85), (0.0, 6.1)])
    lead.moulding((-2.32, -0.92, -1.58, -0.28), [(0, 4), (0, 4.33)])
    dress(lead.place(scene, "Leadwork", smooth=True), "steel", paint="#4a4d50", rusting=0.1, chipping=0.1)
    stack.moulding((-2.3, -0.9, -1.6, -0.3), [(0, 4), (0, 5.5), (0.05, 5.5), (0.05, 5.66), (-0.1, 5.72)])
    dress(stack.place(scene, "Chimney"), "brick")
    return objects, [near, ((-1.2, -8.6, 3.2), (0.3, 0, 3.6))]


def _court(scene: Scene, around: str, height: float, distance: float) -> Stage:
    """A floor with steps and columns, seen against the light."""
    props = [plain(scene, (-30, 4 + step * 0.35, 30, 9), 0, 0.16 * (step + 1)) for step in range(2)]
    props += [round_thing("cylinder", radius=0.3, depth=4, location=(x, 5.1, 2.3)) for x in range(-21, 6, 3)]
    props.append(plain(scene, (-30, 7, 30, 9), 0, 5))
    scaena.assign_material(scaena.create_material(around), props)
    near = ((1.3, -0.1, height), (0.6 + 0.25 * (height < 0.8), 0.55, 0))
    return [ground(scene)], [near, ((distance * 0.75, 1.5 - distance, 1.7), (0, 1.5, 0))]


def _peristyle(scene: Scene, bay: float = 1.8) -> list[Object]:
    """The corner of a court. The sun comes through the columns on its west side."""
    kerb, columns = Solid(), Solid()
    base = [(0.3, 0.15), (0.33, 0.2), (0.3, 0.25), (0.26, 0.27), (0.25, 0.3), (0.28, 0.34), (0.23, 0.39), (0.2, 3.6)]
    for rect in ((-3.5, -9, -2.5, 3.8), (-3.5, 3.8, 9, 4.8)):
        kerb.box(rect, 0, 0.15, 0.015)
    for x, y in [(-3.0, 4.3 - step * bay) for step in range(6)] + [(step * bay - 3.0, 4.3) for step in range(1, 5)]:
        columns.turned(x, y, base, 40)
    dress(kerb.place(scene, "Kerb"), "travertine", course_height=2.0, pitting=0.3)
    dress(columns.place(scene, "Columns", smooth=True), "travertine", joints=False, pitting=0.3, weathering=0.3)
    dress([plain(scene, (-7, 6, 9, 7), 0, 4), plain(scene, (-7, -9, -6, 6), 0, 1.5)], "stucco", spalling=0.1)
    return [ground(scene)]


def cobblestone(scene: Scene) -> Stage:
    return _court(scene, "rubble", 0.7, 3.2)


def opus_incertum(scene: Scene) -> Stage:
    floor = _peristyle(scene)
    weeds(scene, [(x, y + 3.9, z) for x, y, z in _foot(160, -6, 3, 0.05)], 0.16)
    return floor, [((1.4, 0.2, 1.05), (0.7, 0.85, 0)), ((2.2, -1.0, 1.6), (-0.3, 2.3, 0))]


def opus_sectile(scene: Scene) -> Stage:
    """Polish shows in what it mirrors, so both views look toward the columns."""
    return _peristyle(scene), [((1.45, 2.05, 0.7), (0.68, 2.5, 0)), ((1.7, 0.6, 1.3), (-1.2, 2.3, 0))]


def mosaic(scene: Scene) -> Stage:
    return _peristyle(scene, 2.3), [((0.85, 1.2, 0.6), (0.4, 1.6, 0)), ((1.3, 0.4, 1.5), (-0.7, 2.4, 0))]


def _towered(scene: Scene, near: float, far: float) -> Stage:
    """A wall with an arch, and a round tower at its corner."""
    scaena.assign_material(scaena.create_material("opus-incertum"), ground(scene))
    tower = round_thing("cylinder", radius=1.1, depth=7, location=(1.2, 0.3, 3.5))
    wall = plain(scene, (-14, 0, 1.2, 9), -0.2, 6.3)
    outline = [
        (-4.6, -0.1),
        (-2.6, -0.1),
        *((cos(turn * pi / 32) - 3.6, sin(turn * pi / 32) + 2.2) for turn in range(33)),
    ]
    opening = Solid()
    opening.loft(rings := [[(x, y, z) for x, z in outline] for y in (0.6, -1)])
    opening.face(rings[0][::-1])
    cut = wall.modifiers.new("Arch", "BOOLEAN")
    cut.object, cut.use_hole_tolerant = opening.place(scene, "Opening"), True
    cut.object.hide_render = True
    return [wall, tower], [
        ((-1.0, -near, 1.45), (-1.3, 0, 1.4)),
        ((-3.2 - far * 0.3, -far, 1.6), (-1.3, 0, 1.2 + far * 0.1)),
    ]


def brick(scene: Scene) -> Stage:
    return _towered(scene, 0.95, 4.6)


def _foot(count: int, west: float, east: float, reach: float) -> list[Point]:
    """Clumps of points on the ground along a wall that faces south, most of them close to it."""
    dice = Random(count)
    spots = [(dice.uniform(west, east), -0.08 - dice.random() ** 3 * reach, 0.0) for _ in range(count)]
    return [spot for spot in spots if clouds(spot[0], 0, 0.5) > -0.05]


def _gateway(scene: Scene, tones: tuple[str, ...], ledge: float | None = None) -> list[Object]:
    """A wall with a door under a stone arch and a round tower, and perhaps a string course at the height of `ledge`."""
    dress(ground(scene), "opus-incertum")
    wall, tower = Solid(), Solid()
    wall.wall((-14, 0, 0), (12, 0, 0), 6.3, [(10.5, 1.6, 0.0, 2.55)], 0.45, None)
    tower.turned(1.5, 0.5, [(1.2, 0), (1.1, 1.35), (1.1, 7)], 64)
    if ledge:
        profile = [(0, 0), (0.04, 0), (0.05, 0.06), (0.14, 0.15), (0.14, 0.22), (0, 0.26)]
        course = Solid()
        course.moulding((-14, 0, 12, 1), [(out, ledge + up) for out, up in profile], cap=False)
        course.turned(1.5, 0.5, [(1.1 + out, ledge + up) for out, up in profile], 64)
        dress(course.place(scene, "String Course", smooth=True), "travertine", weathering=0.8, course_height=2.0)
    surround(scene, -3.5, 0.7, 1.75, tones)
    dress(
        door(scene, -4.3, -2.7, 0.3, 0.02, 2.6), "timber", gap=0.0, plank_width=0.6, mapping="object", weathering=0.55
    )
    weeds(scene, _foot(70, -2.5, 0.5, 0.2))
    return [wall.place(scene, "Wall"), tower.place(scene, "Tower", smooth=True)]


def rubble(scene: Scene) -> Stage:
    objects = _gateway(scene, ("#aaa08e", "#8f8c85", "#a39478"))
    dress(fallen(scene, _foot(90, -2.3, 0.4, 0.7), 0.16), "granite", feldspar="#a39884")
    return objects, [((-0.9, -1.45, 1.45), (-1.2, 0, 1.4)), ((-4.3, -5.2, 1.5), (-1.9, 0, 1.45))]


def stucco(scene: Scene) -> Stage:
    objects = _gateway(scene, ("#c4baa6", "#aaa394", "#bba988"), 3.1)
    fallen_plaster = fallen(scene, _foot(160, -2.3, 0.4, 0.6), 0.06)
    return [*objects, *fallen_plaster], [((-1.6, -1.3, 1.85), (-1.72, 0, 1.9)), ((-4.4, -5.5, 1.6), (-1.6, 0, 1.65))]


def concrete(scene: Scene) -> Stage:
    """A retaining wall with a stair, under a deck on piers."""
    dress(ground(scene), "concrete", variant="pavement", cement="#85827a")
    cast, rail = Solid(), Solid()
    cast.moulding((-14, 0, 12, 3), [(0, 0), (0, 6)])
    cast.moulding((-14, -0.35, 12, 1), [(-0.4, 3.3), (0, 3.3), (0, 3.9)])
    for x in (-6.6, 2.9):
        cast.moulding((x, -0.45, x + 0.6, 0.5), [(0, 0), (0, 3.4)])
    steps = [(-0.6 + step * 0.28, step * 0.17) for step in range(13)]
    side = [*((x, z + up) for x, z in steps for up in (0, 0.17)), (3.0, 2.21), (3.0, 0.0)]
    cast.loft([[(x, y, z) for x, z in side[::-1]] for y in (0.1, -1.0)])
    for x, z in steps[1::3]:
        rail.beam((x + 0.14, -0.92, z), (x + 0.14, -0.92, z + 1.1), 0.03, sides=8)
    rail.beam((-0.32, -0.92, 1.185), (2.9, -0.92, 3.14), 0.035, sides=8)
    rail.place(scene, "Handrail", paint("Iron", (0.05, 0.03, 0.022), 0.5), smooth=True)
    weeds(scene, _foot(50, -3.9, -0.6, 0.1))
    (works := cast.place(scene, "Works")).modifiers.new("Chamfer", "BEVEL").width = 0.018
    return [works], [((-1.25, -1.25, 1.4), (-1.55, 0, 1.35)), ((-4.4, -5.6, 1.6), (-1.2, 0, 1.65))]


def travertine(scene: Scene) -> Stage:
    objects = _gateway(scene, ("#d8ccb3", "#c9bfab", "#c6b18c"), 3.15)
    return objects, [((-1.15, -1.2, 1.45), (-1.42, 0, 1.4)), ((-4.4, -5.5, 1.6), (-1.6, 0, 1.65))]


def variation(scene: Scene) -> Stage:
    """A row of houses that share one material."""
    houses = [plain(scene, (x, x % 2 * 0.3, x + 2.95, 6), 0, 4.5 + x % 5 * 0.4) for x in range(-15, 6, 3)]
    scaena.assign_material(scaena.create_material("stucco", variant="ochre"), houses)
    ground(scene)
    return houses, [((-3.2, -4.5, 1.6), (-3, 0, 1.8)), ((-9, -17, 2), (-4.5, 0, 2.8))]
