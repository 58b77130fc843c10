"""The gallery's sets for metal, wood, cloth, glass and lights. Each is named after its material or overlay."""

from collections.abc import Sequence
from itertools import pairwise, product
from math import cos, dist, hypot, pi, radians, sin, tau

import bpy
import numpy as np
from _gallery_props import Stage, ground, plain, round_thing
from bpy.types import Object, Scene
from mathutils import Euler, Matrix, Vector

import scaena
from scaena.demos._car import coupe
from scaena.demos._kit import Kit
from scaena.demos._modelling import paint
from scaena.demos._shaping import Row, block, circle, divided, rounded, tube
from scaena.demos._signs import lettering
from scaena.nodes.effects.shared.modelling import Point, Solid, placing


def _dressed(objects: Object | list[Object], name: str, **values: object) -> None:
    scaena.assign_material(scaena.create_material(name, **values), objects)


def _blocks(scene: Scene, *corners: tuple[Point, Point]) -> Object:
    solid = Solid()
    for (west, south, bottom), (east, north, top) in corners:
        solid.moulding((west, south, east, north), [(0, bottom), (0, top)])
        solid.face([(west, south, bottom), (west, north, bottom), (east, north, bottom), (east, south, bottom)])
    return solid.place(scene, "Blocks")


def _yard(scene: Scene, wall: str = "brick", floor: str = "wet-asphalt", **values: object) -> None:
    """The ground, and a long wall whose face is at y = 2."""
    _dressed(ground(scene), floor, **({"wetness": 0.0} if floor == "wet-asphalt" else {}))
    _dressed(plain(scene, (-30, 2, 30, 3), 0, 7), wall, **values)


def _distance(scene: Scene, **values: object) -> None:
    """Hills and clouds all around, for the horizon and for whatever shines to reflect."""
    painting = {"hill_height": 9.0, "horizon": 3.0, "peaks": 0.0, "clouds": 0.6} | values
    scaena.add_effect("backdrop", (0, 0, 0), scene, scale=(80, 80, 130), arc=360, **painting)


def _arcade(scene: Scene, x: float, south: float, north: float) -> None:
    """A front that faces the sun, with dark arches. Its reflection has strong, straight lines."""
    front, dark = Solid(), Solid()
    arches = [(along, 1.3, 0.0, 2.9) for along in np.arange(1.2, north - south - 1, 2.1).tolist()]
    front.wall((x, north, 0), (x, south, 0), 4.2, arches, 0.9, dark)
    front.moulding((x + 1, south, x + 4, north), [(0, 0), (0, 4.2), (1.2, 4.2), (1.2, 4.5)])
    _dressed(front.place(scene, "Arcade"), "marble")
    dark.place(scene, "Doors", paint("Door", (0.02, 0.02, 0.02)))


def _shed(scene: Scene, overhang: float = 0.25) -> tuple[Object, Object]:
    """The walls and the roof of a shed with a doorway, whose south wall is at y = 0."""
    sides = Solid()
    for west, east, foot in ((-5.0, -2.6, 0.0), (-2.6, -1.5, 2.05), (-1.5, 1.2, 0.0)):
        sides.moulding((west, 0, east, 0.12), [(0, foot), (0, 2.7)])
    sides.face([(-2.6, 0.11, 0), (-1.5, 0.11, 0), (-1.5, 0.11, 2.05), (-2.6, 0.11, 2.05)])
    for x in (-5.0, 1.2):
        gable = [(x, 0, 0), (x, 4, 0), (x, 4, 2.7), (x, 2, 3.9), (x, 0, 2.7)]
        sides.face(gable if x > 0 else gable[::-1])
    sides.face([(1.2, 4, 0), (-5, 4, 0), (-5, 4, 2.7), (1.2, 4, 2.7)])
    roof, eaves = Solid(), 2.72 - overhang * 0.6
    section = [(-overhang, eaves), (2, 3.92), (4 + overhang, eaves), (4 + overhang, eaves + 0.04), (2, 3.96)]
    rings = [[(x, y, z) for y, z in (*section, (-overhang, eaves + 0.04))] for x in (-5.2, 1.4)]
    roof.loft(rings)
    roof.face(rings[0][::-1])
    return sides.place(scene, "Walls"), roof.place(scene, "Roof")


def _girder(solid: Solid, length: float, depth: float = 0.3, width: float = 0.26) -> None:
    """An I-beam up the Z axis, whose web faces south."""
    x, y, flange, web = depth / 2, width / 2, 0.022, 0.008
    half = [(x, -y), (x, y), (x - flange, y), (x - flange, web), (flange - x, web), (flange - x, y)]
    outline = [*half, *((-u, -v) for u, v in half)]
    solid.loft([[(u, v, z) for u, v in outline] for z in (0, length)])
    solid.face([(u, v, 0) for u, v in reversed(outline)])


def _facing_south(x: float, y: float, z: float) -> Matrix:
    return Matrix.Translation((x, y, z)) @ Matrix.Rotation(pi / 2, 4, "X")


def _nut(solid: Solid, x: float, y: float, z: float) -> None:
    solid.matrix = _facing_south(x, y, z) @ Matrix.Rotation(x * 70 + z * 40, 4, "Z")
    solid.turned(0, 0, [(0.021, 0.004), (0.021, 0.018), (0.018, 0.021)], 6)
    solid.turned(0, 0, [(0.01 + 0.0012 * (turn % 2), 0.021 + turn * 0.0015) for turn in range(9)], 12)


def _splice(solid: Solid, x: float, y: float, z: float, pitch: float = 0.125) -> None:
    """A bolted plate that faces south. Its washers are one mesh with it, so the Survey finds the seams around them."""
    steps = (-0.5, -0.25, 0.0, 0.25)
    square = [*((s, -0.5) for s in steps), *((0.5, s) for s in steps)]
    square += [(-u, -v) for u, v in square]
    for column, row in product(range(-3, 3), range(-1, 2)):
        u, v, is_bolted = (column + 0.5) * pitch, row * pitch, column not in (-1, 0)
        rings = [[(u + a * pitch, v + b * pitch, 0.0) for a, b in square]]
        for radius, out in ((0.027, 0), (0.027, 0.004), (0, 0.004)) if is_bolted else ((0, 0),):
            rings.append([(u + a * radius / hypot(a, b), v + b * radius / hypot(a, b), out) for a, b in square])
        solid.matrix = _facing_south(x, y, z)
        solid.loft(rings, cap=False)
        if is_bolted:
            _nut(solid, x + u, y, z + v)
    solid.matrix = _facing_south(x, y, z)
    rim = [*divided([(-3, -1.5), (3, -1.5)], 24)[:-1], *divided([(3, -1.5), (3, 1.5)], 12)[:-1]]
    rim += [(-u, -v) for u, v in rim]
    edge = ((1.008, -0.02), (1.008, -0.003), (1.0, 0.0))
    solid.loft([[(u * pitch * k, v * pitch * (2 * k - 1), out) for u, v in rim] for k, out in edge], cap=False)
    solid.matrix = None


def _steelwork(scene: Scene) -> list[Object]:
    """A bolted frame with a door and a tank behind it."""
    frame, plates = Solid(), []
    for x in (-4.8, -2.4, 0.0):
        frame.matrix = placing((x, 0, 0))
        _girder(frame, 3.4)
        plates += [((x - 0.26, -0.22, 0), (x + 0.26, 0.22, 0.04))]
        _splice(frame, x, -0.15, 1.42)
    for z, start, length in ((1.42, -2.25, 2.1), (1.42, 0.15, 1.4), (3.55, -6.0, 7.6)):
        frame.matrix = Matrix.Translation((start, 0, z)) @ Matrix.Rotation(pi / 2, 4, "Y")
        _girder(frame, length)
    frame.matrix = None
    frame.beam((-4.7, 0, 0.1), (-2.5, 0, 3.4), 0.12)
    hoops = [(0.7 + out, z + up) for z in (0.5, 1.3, 2.1) for out, up in ((0, 0), (0.03, 0), (0.03, 0.07), (0, 0.07))]
    frame.turned(-1.0, 1.1, [(0.7, 0), *hoops, (0.7, 2.4), (0.55, 2.58), (0.2, 2.68), (0.2, 2.8)], 40)
    return [frame.place(scene, "Frame", smooth=True), _blocks(scene, *plates)]


def steel(scene: Scene) -> Stage:
    _yard(scene)
    return _steelwork(scene), [((-0.52, -0.85, 1.58), (-0.07, 0, 1.41)), ((-3.7, -2.7, 1.6), (-1.45, 0.3, 1.55))]


def rust(scene: Scene) -> Stage:
    _yard(scene)
    _dressed(frame := _steelwork(scene), "steel", paint="#a9a896", chipping=0.15, rusting=0.2)
    return frame, [((-0.5, -1.1, 1.6), (-0.05, 0, 1.35)), ((-3.4, -4.3, 1.5), (-1.3, 0, 1.6))]


def _drums(scene: Scene, *places: tuple[float, float]) -> Object:
    drums = Solid()
    for x, y in places:
        hoops = [(0.29 + out, z + up) for z in (0.28, 0.56) for out, up in ((0, 0), (0.015, 0.02), (0, 0.04))]
        drums.turned(x, y, [(0.29, 0), *hoops, (0.29, 0.88)], 32)
    return drums.place(scene, "Drums", smooth=True)


def _porch(scene: Scene) -> list[Object]:
    """A brick hut with a lean-to, a bench and two drums, in a cobbled yard."""
    _dressed(floor := plain(scene, (-30, -12, 30, 40), -1, 0), "cobblestone")
    hut = _blocks(scene, ((-1, 0, 0), (4, 4, 2.8)), ((-9, 3.6, 0), (-1, 4, 1.3)), ((0.2, -0.5, 0), (1.9, 0, 0.4)))
    _dressed(hut, "brick")
    roof = Solid()
    section = [(-0.35, 2.65), (2, 3.9), (4.35, 2.65), (4.35, 2.75), (2, 4.0), (-0.35, 2.75)]
    rings = [[(x, y, z) for y, z in section] for x in (-1.2, 4.2)]
    roof.loft(rings)
    roof.face(rings[0][::-1])
    gable = Solid()
    gable.face([(-1, 4, 2.8), (-1, 0, 2.8), (-1, 2, 3.9)])
    _dressed(gable.place(scene, "Gable"), "brick")
    _dressed(slates := roof.place(scene, "Roof"), "slate")
    posts = [((-3.2, y, 0), (-3.08, y + 0.12, 2.0)) for y in (0.2, 2.6)]
    bench = [((x, -1.3, 0), (x + 0.08, -0.95, 0.4)) for x in (-2.1, -0.9)] + [((-2.3, -1.35, 0.4), (-0.6, -0.9, 0.46))]
    _dressed(wood := _blocks(scene, *posts, *bench, ((-3.4, 0, 2.0), (-1, 3, 2.1))), "timber", wood="#5c4630")
    _dressed(steel_drums := _drums(scene, (-0.3, -0.7), (-1.9, 1.2)), "steel", paint="#3c5670")
    return [floor, hut, slates, wood, steel_drums]


def snow_overlay(scene: Scene) -> Stage:
    return _porch(scene), [((-2.3, -2.9, 1.15), (-0.9, -0.8, 0.45)), ((-6.3, -6.3, 2.6), (-0.6, 0.8, 1.5))]


def dust(scene: Scene) -> Stage:
    return _porch(scene), [((-1.35, -2.2, 1.35), (-0.7, -0.9, 0.45)), ((-5.3, -5.0, 3.0), (-0.8, 0.5, 0.9))]


def _farmyard(scene: Scene) -> list[Object]:
    """A shed with a wooden door, a fascia and posts, on bare soil among hills."""
    _dressed(ground(scene), "soil")
    _distance(scene, hill_height=7.0)
    posts = [((x, -0.05, 0), (x + 0.1, 0.1, 2.68)) for x in (-5.04, -2.68, -1.52, 1.14)]
    door = [((-2.6, 0.03, 0), (-1.5, 0.1, 2.05)), ((-2.72, -0.06, 2.03), (-1.38, 0.1, 2.16))]
    boards = [((-5.2, -0.23, 2.45), (1.4, -0.2, 2.58)), ((-1.3, -0.85, 0), (-0.75, -0.35, 0.45))]
    _dressed(_blocks(scene, *posts, *door, *boards), "timber", weathering=0.75, plank_width=0.16)
    _dressed(_drums(scene, (0.55, -0.45), (-3.3, -0.5)), "steel", paint="#3c5670")
    return list(_shed(scene))


def corrugated(scene: Scene) -> Stage:
    return _farmyard(scene), [((-0.65, -1.15, 1.48), (-0.2, 0, 1.68)), ((-4.3, -4.5, 1.65), (-1.6, 0.2, 1.65))]


def junk(scene: Scene) -> Stage:
    return _farmyard(scene), [((-0.8, -1.5, 1.3), (-0.3, 0, 1.3)), ((-4.3, -4.5, 1.65), (-1.6, 0.2, 1.65))]


def timber(scene: Scene) -> Stage:
    _dressed(ground(scene), "cobblestone")
    sides, roof = _shed(scene)
    _dressed(roof, "corrugated")
    deck = _blocks(scene, ((-5.2, -1.4, 0), (1.4, 0, 0.2)), ((-0.9, -0.6, 0.2), (0.5, -0.1, 0.8)))
    return [sides, deck], [((-0.35, -0.95, 1.45), (-0.1, 0, 1.4)), ((-3.6, -4.4, 1.7), (-1.2, 0, 1.25))]


def car_paint(scene: Scene) -> Stage:
    _dressed(ground(scene), "wet-asphalt", wetness=0.0)
    _dressed(plain(scene, (-30, 2.6, 30, 3), 0, 1.1), "travertine")
    # Lacquer shows by what it reflects, so there is a street behind the camera too.
    _distance(scene, brightness=1.3)
    _arcade(scene, 6.0, -17.0, -2.2)
    bays = _blocks(scene, *(((x, -7, 0), (x + 0.12, -2.0, 0.002)) for x in (-4.4, -2.0, 0.4, 2.8, 5.2)))
    _dressed(bays, "concrete")
    with (kit := Kit()).at((0, -0.6, 0), -90):
        coupe(kit)
    black, chrome = paint("Trim", (0.012, 0.012, 0.012), 0.5), paint("Chrome", (0.6, 0.6, 0.6), 0.25, 1.0)
    parts = dict.fromkeys(("trim", "carbon", "caliper"), black) | {"chrome": chrome, "alloy": chrome}
    parts |= dict.fromkeys(("tail", "ember", "amber"), paint("Lamp", (0.25, 0.01, 0.005), 0.3, coat=1.0))
    parts |= {"glass": paint("Screen", (0.005, 0.007, 0.008), 0.1, coat=1.0), "plate": paint("Plate", (0.6, 0.6, 0.55))}
    body = kit.place(scene, "Car", parts | {"rubber": scaena.create_material("rubber", variant="new")})["body"]
    return [body], [((-2.35, -2.5, 1.0), (-0.95, -1.45, 0.68)), ((-3.7, -3.9, 1.05), (-0.4, -0.8, 0.58))]


def glass(scene: Scene) -> Stage:
    _dressed(ground(scene), "cobblestone")
    piers = [
        ((-3.2, 0, 0), (-2.4, 0.25, 3.4)),
        ((-3.2, 1.2, 0), (-3, 3, 3.2)),
        ((1.2, 0, 0), (6, 0.25, 3.4)),
        ((-2.4, 0, 0), (1.2, 0.25, 0.8)),
    ]
    room = [((-2.4, 0, 2.9), (1.2, 0.25, 3.4)), ((-3.2, 3, 0), (6, 3.2, 3.4)), ((-3.2, 1.2, 3.2), (6, 3, 3.4))]
    _dressed(_blocks(scene, *piers, *room, ((2.2, 0.25, 0), (2.4, 3, 3.4))), "brick")
    _dressed(_blocks(scene, ((-2.5, -0.07, 0.72), (1.3, 0.05, 0.81))), "travertine")
    _distance(scene, brightness=1.5)
    _arcade(scene, 7.0, -18.0, -2.5)
    xs, zs = np.linspace(-2.4, 1.2, 9).tolist(), np.linspace(0.8, 2.9, 5).tolist()
    bars = [((x - 0.016, 0.04, 0.8), (x + 0.016, 0.1, 2.9)) for x in xs]
    bars += [((-2.4, 0.045, z - 0.016), (1.2, 0.095, z + 0.016)) for z in zs]
    _dressed(_blocks(scene, *bars), "steel", paint="#39463f")
    _dressed(_blocks(scene, ((-2.4, 0.25, 0.7), (1.2, 1.3, 0.8))), "timber")
    pots = Solid()
    for x, size in ((-1.7, 1.0), (-0.75, 1.3), (-0.35, 0.8), (0.6, 1.1)):
        outline = rounded([(0.05, 0), (0.11, 0.12), (0.1, 0.24), (0.035, 0.3), (0.05, 0.38)])
        pots.turned(x + 0.3, 0.72 + (x + 1.7) * 0.17, [(r * size, 0.8 + z * size) for r, z in outline], 24)
    _dressed(pots.place(scene, "Pots", smooth=True), "marble")
    panes, dice = Solid(), np.random.default_rng(2)
    for x, z in product(xs[:-1], zs[:-1]):
        # No two panes sit at quite the same angle in their putty.
        panes.matrix = Matrix.LocRotScale((x + 0.225, 0.07, z + 0.2625), Euler(dice.normal(0, 0.012, 3)), None)
        block(panes, (-0.215, -0.002, -0.2525), (0.215, 0.002, 0.2525))
    return [panes.place(scene, "Panes")], [
        ((-1.75, -0.85, 1.25), (-0.85, 0, 1.3)),
        ((-3.6, -2.3, 1.5), (-0.9, 0, 1.75)),
    ]


def _tyre() -> Solid:
    """About the Z axis, with a siped block tread, and ribs and lettering on its walls."""
    solid = Solid()
    wall = [(0.2, 0.07), (0.215, 0.085), (0.222, 0.085), (0.226, 0.093), (0.24, 0.101), (0.241, 0.104), (0.244, 0.105)]
    wall += [(0.246, 0.104), (0.265, 0.109), (0.295, 0.109), (0.297, 0.111), (0.3, 0.111), (0.302, 0.108), (0.325, 0.1)]
    wall += [(0.336, 0.088), (0.343, 0.04)]
    section, angles = [(0.31, 0), *((r, -z) for r, z in wall), *wall[::-1], (0.31, 0)], np.arange(96) * tau / 96
    solid.loft([[(r * cos(a), r * sin(a), z) for a in angles] for r, z in section], cap=False)
    ribs = ((-0.1, -0.056), (-0.047, -0.005), (0.005, 0.047), (0.056, 0.1))
    for step, (row, (low, high)), half in product(range(44), enumerate(ribs), (0.0, 0.059)):
        start, slant = (step + row * 0.4) * tau / 44 + half, 0.05 * (-1) ** row
        top, rings = 0.359 - 0.0012 * sin(step * 2.3 + row) - half * 0.015, []
        for radius, out in ((0.33, 0.004), (0.3465, 0.004), (0.347, 0), (top - 0.0012, 0), (top, -0.0012)):
            first, last, near, far = start - out * 3, start + 0.055 + out * 3, low - out, high + out
            corners = ((first, near), (last, near), (last + slant, far), (first + slant, far))
            rings.append([((r := radius - z * z * 1.1) * cos(a), r * sin(a), z) for a, z in corners])
        solid.loft(rings)
    for words, turn in (("NOTTE", 0.9), ("247", 2.5), ("ALL TERRAIN", 4.6)):
        lettering(flat := Solid(), words, (0, 0, 0), 0.03, 0.09)
        points = list(flat.points)
        for side, face in product((-1, 1), flat.faces):
            letter = (points[index] for index in face)
            bent = [(0.277 + z, turn - side * x / 0.277, side * (0.109 - y * 0.7)) for x, y, z in letter]
            solid.face([(r * cos(a), r * sin(a), z) for r, a, z in bent])
    return solid


def rubber(scene: Scene) -> Stage:
    _yard(scene)
    stacks = ((0.55, 1.45, 5), (1.3, 1.3, 3), (-1.15, 0.7, 1), (0.9, 0.5, 2))
    places = [
        placing((x + sin(level * 5) * 0.04, y + cos(level * 3) * 0.04, 0.11 + level * 0.222), level * 70)
        for x, y, count in stacks
        for level in range(count)
    ]
    for x, y, heading in ((-0.2, 0.9, -8), (-0.75, 1.65, -25)):
        places.append(placing((x, y, 0.355), heading) @ Matrix.Rotation(radians(80), 4, "X"))
    tyres = [_tyre().place(scene, "Tyre", smooth=True)]
    for _ in places[1:]:
        tyres.append(tyres[0].copy())
        scene.collection.objects.link(tyres[-1])
    for tyre, place in zip(tyres, places, strict=True):
        tyre.matrix_world = place
    return tyres, [((-0.85, 0.42, 0.78), (-0.3, 0.88, 0.52)), ((-1.35, -1.2, 1.15), (0.05, 1.1, 0.42))]


def canvas(scene: Scene) -> Stage:
    _yard(scene, floor="cobblestone")
    cloth, poles = Solid(), Solid()
    xs = np.linspace(-2.2, 1.32, 129).tolist()
    for down in (np.linspace(1, 0, 24).tolist(),):
        sag = [[0.035 * abs(sin((x + 0.88) * pi / 0.88)) * sin(t * pi) + 0.09 * sin(t * pi) for x in xs] for t in down]
        cloth.sheet(
            [
                [(x, 2 - 1.5 * t, 3.3 - t - s) for x, s in zip(xs, row, strict=True)]
                for t, row in zip(down, sag, strict=True)
            ]
        )
    hem = [(x, 0.49 + 0.012 * sin(x * 9), 2.12 - 0.07 * abs(sin(x * pi / 0.22))) for x in xs]
    cloth.sheet([hem, [(x, 0.5, 2.3) for x in xs]])
    for x in (-2.2, 1.32):
        poles.beam((x, 0.53, 2.27), (x, 2, 1.9), 0.025, sides=8)
    _dressed(poles.place(scene, "Poles"), "steel", variant="cast")
    _dressed(_blocks(scene, ((-1.9, 1.95, 0), (1.0, 2, 2.5))), "timber")
    views = [((-0.2, 0.38, 2.78), (-0.06, 0.82, 2.46)), ((-3.0, -2.3, 3.3), (-0.5, 1.1, 2.5))]
    return [cloth.place(scene, "Awning", smooth=True)], views


def _banded(profile: Sequence[Row], *heights: float) -> list[Row]:
    """A rising profile with a raised band at each of these heights."""
    radii, levels = np.array(profile).T
    rows = [(r, z) for r, z in profile if all(abs(z - band) > 0.03 for band in heights)]
    bead = ((0, -0.012), (0.008, -0.009), (0.011, -0.003), (0.011, 0.003), (0.008, 0.009), (0, 0.012))
    rows += [(float(np.interp(z + up, levels, radii)) + out, z + up) for z in heights for out, up in bead]
    return sorted(rows, key=lambda row: row[1])


def bronze(scene: Scene) -> Stage:
    _yard(scene, "concrete", "cobblestone")
    _distance(scene, brightness=1.5)
    _arcade(scene, 4.5, -12.0, 1.0)
    _dressed(_blocks(scene, ((-1.9, 0.2, 0), (1.7, 2, 0.4))), "travertine")
    cast = Solid()
    bowl = _banded(rounded([(0.12, 0.56), (0.4, 0.66), (0.52, 0.92), (0.46, 1.15), (0.38, 1.22)], 3), 0.8, 1.11)
    lip = [(0.445 + 0.016 * sin(a), 1.3 - 0.016 * cos(a)) for a in np.linspace(0, 4.2, 10)]
    rim = [(0.38, 1.24), (0.42, 1.28), *lip, (0.36, 1.26), (0.4, 1.0)]
    cast.turned(0, 0.9, [(0.27, 0.4), (0.27, 0.44), (0.15, 0.48), *bowl, *rim], 96)
    for turn in np.linspace(0, tau, 41)[1:]:
        out = Vector((cos(turn), sin(turn), 0.7))
        cast.matrix = Matrix.Translation((0.436 * out.x, 0.9 + 0.436 * out.y, 1.165))
        cast.matrix @= out.to_track_quat("Z", "Y").to_matrix().to_4x4()
        cast.turned(0, 0, [(0.012, -0.006), (0.012, 0.005), (0.01, 0.01), (0.006, 0.014), (0, 0.015)], 12)
    cast.matrix = None
    jar = rounded([(0.1, 0.44), (0.24, 0.7), (0.3, 1.05), (0.1, 1.25), (0.08, 1.45), (0.15, 1.55)], 3)
    cast.turned(-1.15, 1.1, [(0.17, 0.4), *_banded(jar, 0.55, 1.05, 1.32), (0.13, 1.55), (0.05, 1.4)], 48)
    for turn in (-2.2, 0.94):
        x, y = 0.53 * cos(turn), 0.9 + 0.53 * sin(turn)
        ring = [
            (x - sin(turn) * 0.09 * cos(a), y + cos(turn) * 0.09 * cos(a), 1.0 + 0.09 * sin(a))
            for a in np.linspace(0, tau, 41)
        ]
        tube(cast, ring, 0.013, 16)
        cast.beam((x * 0.85, 0.9 + (y - 0.9) * 0.85, 1.09), (x * 1.04, 0.9 + (y - 0.9) * 1.04, 1.09), 0.045, sides=12)
    cast.matrix = Matrix.Translation((1.05, 1.75, 0.98)) @ Matrix.Rotation(radians(75), 4, "X")
    cast.turned(0, 0, [(0.6, 0), (0.6, 0.02), (0.52, 0.02), *rounded([(0.5, 0.04), (0.36, 0.13), (0.0, 0.17)], 3)], 64)
    views = [((-0.85, -0.25, 1.4), (-0.1, 0.7, 1.0)), ((-1.75, -1.6, 1.45), (-0.2, 1.1, 0.98))]
    return [cast.place(scene, "Vessels", smooth=True)], views


def _arc(x: float, z: float, wide: float, tall: float, start: float, end: float) -> list[tuple[float, float]]:
    return [(x + wide * cos(a), z + tall * sin(a)) for a in np.radians(np.linspace(start, end, 9))]


_LETTERS = {
    "O": [[*_arc(0.3, 0.7, 0.3, 0.3, 80, 180), *_arc(0.3, 0.3, 0.3, 0.3, 180, 360), *_arc(0.3, 0.7, 0.3, 0.3, 0, 55)]],
    "P": [[(0, 0), (0, 1), *_arc(0.28, 0.72, 0.28, 0.28, 90, -90), (0.1, 0.44)]],
    "E": [[(0.52, 1), (0, 1), (0, 0), (0.52, 0)], [(0.1, 0.52), (0.42, 0.52)]],
    "N": [[(0, 0), (0, 1), (0.06, 1), (0.52, 0), (0.58, 0), (0.58, 1)]],
}


def _bent(points: Sequence[Row]) -> list[Row]:
    """A line of straight pieces with the round bends of heated glass."""
    line = np.array(points)
    bends = [line[0]]
    for before, here, after in zip(line, line[1:], line[2:], strict=False):
        a, b = (here + (to - here) * min(0.48, 0.025 / np.linalg.norm(to - here)) for to in (before, after))
        bends += [a * (1 - t) ** 2 + here * 2 * t * (1 - t) + b * t * t for t in (0, 0.25, 0.5, 0.75, 1)]
    return [tuple(point) for point in (*bends, line[-1])]


def _neon_tube(kit: Kit, gas: str, path: Sequence[tuple[float, float]]) -> list[Point]:
    """Gas in a glass tube that stands off the wall. Its ends double back into electrodes, whose tips it returns."""
    ends = []
    for end, inward in (path[:2], path[:-3:-1]):
        x, z = np.array(end) + np.subtract(inward, end) * (0.05 / dist(end, inward))
        ends.append([(x, 1.91, z), (end[0], 1.91, end[1])])
    line = _bent([*ends[0], *((x, 1.86, z) for x, z in path), *ends[1][::-1]])
    tube(kit[gas], line, 0.0036, 8)
    tube(kit["glass"], line, 0.0085, 12)
    tips = [tuple(np.array(tip) * 1.8 - np.array(bend) * 0.8) for tip, bend in ends]
    for (start, _), tip in zip(ends, tips, strict=True):
        kit["boots"].beam(start, tip, 0.017, 0.012, 12)
    for x, y, z in (line[len(line) // 3], line[len(line) * 3 // 4]):
        kit["glass"].beam((x, y + 0.009, z), (x, 1.97, z), 0.009, sides=12)
        kit["metal"].beam((x, 1.96, z), (x, 2, z), 0.012, 0.022, 12)
        tube(kit["metal"], [(x + u * 0.7, y + v, z + u * 0.7) for u, v in circle(0, 0, 0.011, 10)], 0.0013, 4)
    return tips


def neon(scene: Scene) -> Stage:
    _dressed(ground(scene), "wet-asphalt")
    _dressed(plain(scene, (-30, 2, 30, 3), 0, 7), "brick")
    kit, tips = Kit(), []
    for place, letter in enumerate("OPEN"):
        for stroke in _LETTERS[letter]:
            tips += _neon_tube(kit, "letters", [(-0.72 + place * 0.325 + x * 0.4, 1.62 + z * 0.4) for x, z in stroke])
    corners = ((0.52, 2.02, 0), (-0.75, 2.02, 90), (-0.75, 1.62, 180), (0.52, 1.62, 270))
    outline = [point for x, z, turn in corners for point in _arc(x, z, 0.12, 0.12, turn, turn + 90)]
    tips += _neon_tube(kit, "border", [(0.64, 1.85), *outline, (0.64, 1.79)])
    # The tubes are wired in series, from the transformer and back.
    chain = [(0.8, 1.95, 1.5), *tips, (0.84, 1.95, 1.5)]
    for start, end in zip(chain[::2], chain[1::2], strict=True):
        slack = ((start[0] + end[0]) / 2, 2.02, min(start[2], end[2]) - 0.1)
        tube(kit["boots"], rounded([start, slack, end], 4), 0.0028, 6)
    block(kit["box"], (0.74, 1.9, 1.26), (0.92, 2, 1.5), 0.008)
    kit["box"].beam((0.83, 1.98, 0), (0.83, 1.98, 1.26), 0.02, sides=10)
    parts = {"glass": scaena.create_material("glass", frosting=0.3, tint="#ffffff", dirt=0.0, rain_marks=0.0)}
    parts |= {"border": scaena.create_material("neon", variant="cyan"), "box": scaena.create_material("steel")}
    parts |= {"boots": paint("Boots", (0.03, 0.03, 0.03), 0.3), "metal": paint("Metal", (0.6, 0.6, 0.6), 0.35, 1.0)}
    letters = kit.place(scene, "Sign", parts)["letters"]
    bpy.ops.object.light_add(location=(-2.6, 0.2, 3.4))
    bpy.context.object.data.energy, bpy.context.object.data.color = 45, (1, 0.85, 0.7)
    return [letters], [((-0.95, 1.2, 1.7), (-0.4, 1.9, 1.83)), ((-1.1, 0.0, 1.55), (0.0, 2, 1.74))]


def _balcony(iron: Solid, west: float, east: float, z: float) -> None:
    block(iron, (west, -0.6, z - 0.05), (east, 0, z))
    rail = [(west, 0), (west, -0.6), (east, -0.6), (east, 0)]
    for start, end in pairwise(rail):
        iron.beam((*start, z + 0.95), (*end, z + 0.95), 0.04)
        for x, y in divided([start, end], round(dist(start, end) / 0.15)):
            iron.beam((x, y, z), (x, y, z + 0.95), 0.016)


def window(scene: Scene) -> Stage:
    _dressed(ground(scene), "wet-asphalt")
    plots = (((-14, 0, 2, 10), 12), ((4, 2, 14, 12), 18), ((-28, -2, -16, 10), 15), ((-12, 16, 4, 26), 24))
    trim = Solid()
    for rect, top in plots:
        trim.moulding(rect, [(0, top - 0.3), (0.3, top), (0.3, top + 0.25), (0, top + 0.25), (0, top + 0.7)])
        trim.moulding(rect, [(0, 2.85), (0.12, 2.9), (0.12, 3.1), (0, 3.12)], cap=False)
    _dressed(trim.place(scene, "Cornices"), "travertine")
    iron = Solid()
    for x in (-12.0, -4.0, 6.0):
        iron.beam((x, 1.9 if x > 0 else -0.1, 0), (x, 1.9 if x > 0 else -0.1, 11.7), 0.09, sides=8)
    for west, z in ((-7.9, 3.45), (-7.9, 6.45), (-7.9, 9.45), (-1.9, 6.45), (-1.9, 9.45)):
        _balcony(iron, west, west + (3.7 if west < -5 else 1.8), z)
    _dressed(iron.place(scene, "Ironwork", smooth=True), "steel", paint="#2f3534")
    _distance(scene, sky="#34507f", haze="#8f93a3", clouds=0.45, brightness=0.55, hill_height=20.0)
    for x in (-19, -10.5, 1, 9):
        bpy.ops.object.light_add(location=(x, -3.5, 4.0))
        bpy.context.object.data.energy, bpy.context.object.data.color = 160, (1, 0.8, 0.58)
    blocks = [plain(scene, rect, 0, top) for rect, top in plots]
    return blocks, [((1.8, -8.2, 7.4), (-1.6, 0, 9.0)), ((7, -20, 2.0), (-3.5, 0, 7.5))]


def backdrop(scene: Scene) -> Stage:
    return [round_thing("plane", size=200, rotation=(radians(90), 0, 0))], [
        ((14, -22, 4.2), (14, 0, 4.2)),
        ((3, -42, 7), (3, 0, 7)),
    ]
