"""The gallery's sets for metal, wood, cloth, glass and lights. Each is named after its material or overlay."""

from collections.abc import Sequence
from math import cos, pi, radians, sin, tau

import bpy
import numpy as np
from _gallery_props import Stage, ground, plain, round_thing
from bpy.types import Object, Scene
from mathutils import Matrix

import scaena
from scaena.demos._car import coupe
from scaena.demos._kit import Kit
from scaena.demos._modelling import Point, Solid, paint, placing
from scaena.demos._shaping import block, rounded, tube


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


def _bolt(solid: Solid, x: float, y: float, z: float) -> None:
    solid.matrix = _facing_south(x, y, z)
    solid.turned(0, 0, [(0.026, 0), (0.026, 0.004)])
    solid.matrix @= Matrix.Rotation(x * 70 + z * 40, 4, "Z")
    solid.turned(0, 0, [(0.02, 0.004), (0.02, 0.02)], 6)
    solid.turned(0, 0, [(0.01, 0.02), (0.01, 0.03)], 12)
    solid.matrix = None


def _steelwork(scene: Scene) -> list[Object]:
    """A bolted frame with a door and a tank behind it."""
    frame, plates = Solid(), []
    for x in (-4.8, -2.4, 0.0):
        frame.matrix = placing((x, 0, 0))
        _girder(frame, 3.4)
        plates += [((x - 0.26, -0.22, 0), (x + 0.26, 0.22, 0.04)), ((x - 0.36, -0.15, 1.22), (x + 0.36, -0.13, 1.62))]
        for across in (-0.29, -0.2, 0.2, 0.29):
            for z in (1.3, 1.42, 1.54):
                _bolt(frame, x + across, -0.15, z)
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
    return _steelwork(scene), [((-0.42, -0.95, 1.62), (-0.05, 0, 1.4)), ((-3.4, -4.3, 1.5), (-1.3, 0, 1.6))]


def rust(scene: Scene) -> Stage:
    _yard(scene)
    _dressed(frame := _steelwork(scene), "steel", paint="#a9a896", chipping=0.15, rusting=0.2)
    return frame, [((-0.5, -1.1, 1.6), (-0.05, 0, 1.35)), ((-3.4, -4.3, 1.5), (-1.3, 0, 1.6))]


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
    drums = Solid()
    for x, y in ((-0.3, -0.7), (-1.9, 1.2)):
        hoops = [(0.29 + out, z + up) for z in (0.28, 0.56) for out, up in ((0, 0), (0.015, 0.02), (0, 0.04))]
        drums.turned(x, y, [(0.29, 0), *hoops, (0.29, 0.88)], 32)
    _dressed(steel_drums := drums.place(scene, "Drums", smooth=True), "steel", paint="#3c5670")
    return [floor, hut, slates, wood, steel_drums]


def snow_overlay(scene: Scene) -> Stage:
    return _porch(scene), [((-2.3, -2.9, 1.15), (-0.9, -0.8, 0.45)), ((-6.3, -6.3, 2.6), (-0.6, 0.8, 1.5))]


def dust(scene: Scene) -> Stage:
    return _porch(scene), [((-1.35, -2.2, 1.35), (-0.7, -0.9, 0.45)), ((-5.3, -5.0, 3.0), (-0.8, 0.5, 0.9))]


def corrugated(scene: Scene) -> Stage:
    _dressed(ground(scene), "wet-asphalt", wetness=0.0)
    return list(_shed(scene)), [((-1.3, -1.6, 1.55), (-0.5, 0, 1.5)), ((-6.6, -5.6, 2.6), (-2.0, 0.6, 1.8))]


def junk(scene: Scene) -> Stage:
    _dressed(ground(scene), "wet-asphalt", wetness=0.0)
    return list(_shed(scene)), [((-0.8, -1.5, 1.3), (-0.3, 0, 1.3)), ((-5.0, -5.2, 1.7), (-1.8, 0.3, 1.6))]


def timber(scene: Scene) -> Stage:
    _dressed(ground(scene), "cobblestone")
    sides, roof = _shed(scene)
    _dressed(roof, "corrugated")
    deck = _blocks(scene, ((-5.2, -1.4, 0), (1.4, 0, 0.2)), ((-0.9, -0.6, 0.2), (0.5, -0.1, 0.8)))
    return [sides, deck], [((-0.35, -0.95, 1.45), (-0.1, 0, 1.4)), ((-3.6, -4.4, 1.7), (-1.2, 0, 1.25))]


def car_paint(scene: Scene) -> Stage:
    _yard(scene)
    # Lacquer shows by what it reflects, so there is a street behind the camera too.
    across = _blocks(scene, *(((x, -14, 0), (x + 3.5, -9, 5 + x % 4)) for x in range(-7, 14, 5)))
    _dressed(across, "window", lit=0.0)
    with (kit := Kit()).at((0, -0.6, 0), -90):
        coupe(kit)
    black, chrome = paint("Trim", (0.012, 0.012, 0.012), 0.5), paint("Chrome", (0.6, 0.6, 0.6), 0.25, 1.0)
    parts = dict.fromkeys(("trim", "carbon", "caliper"), black) | {"chrome": chrome, "alloy": chrome}
    parts |= dict.fromkeys(("tail", "ember", "amber"), paint("Lamp", (0.25, 0.01, 0.005), 0.3, coat=1.0))
    parts |= {"glass": paint("Screen", (0.005, 0.007, 0.008), 0.1, coat=1.0), "plate": paint("Plate", (0.6, 0.6, 0.55))}
    body = kit.place(scene, "Car", parts | {"rubber": scaena.create_material("rubber", variant="new")})["body"]
    return [body], [((-2.75, -2.15, 1.2), (-1.55, -1.3, 0.78)), ((-4.0, -4.2, 1.35), (-0.35, -0.7, 0.6))]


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
    across = _blocks(scene, *(((x, -13, 0), (x + 4, -9, 3 + x % 5)) for x in range(-9, 22, 5)))
    _dressed(across, "window", lit=0.0)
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
    panes = [((x + 0.01, 0.068, z + 0.01), (x + 0.44, 0.072, z + 0.515)) for x in xs[:-1] for z in zs[:-1]]
    return [_blocks(scene, *panes)], [((-1.5, -0.95, 1.15), (-0.75, 0, 1.25)), ((-3.9, -3.1, 1.4), (-0.9, 0, 1.75))]


def _tyre(solid: Solid) -> None:
    """About the Z axis, with a block tread."""
    wall = [(0.2, 0.07), (0.215, 0.085), (0.222, 0.085), (0.226, 0.093), (0.26, 0.108), (0.285, 0.11), (0.287, 0.113)]
    wall += [(0.293, 0.113), (0.295, 0.109), (0.325, 0.1), (0.342, 0.085), (0.346, 0.04)]
    section, angles = [(0.31, 0), *((r, -z) for r, z in wall), *wall[::-1], (0.31, 0)], np.arange(64) * tau / 64
    solid.loft([[(r * cos(a), r * sin(a), z) for a in angles] for r, z in section], cap=False)
    for step in range(44):
        for row, (low, high) in enumerate(((-0.1, -0.056), (-0.047, -0.005), (0.005, 0.047), (0.056, 0.1))):
            start, slant = (step + row * 0.4) * tau / 44, 0.05 * (-1) ** row
            corners = ((start, low), (start + 0.115, low), (start + 0.115 + slant, high), (start + slant, high))
            rings = [
                [((r := radius - z * z * 0.9) * cos(a), r * sin(a), z) for a, z in corners] for radius in (0.325, 0.358)
            ]
            solid.loft(rings)


def rubber(scene: Scene) -> Stage:
    _yard(scene)
    tyres = Solid()
    for x, y, count in ((0.55, 1.45, 5), (1.3, 1.3, 3), (-1.15, 0.7, 1), (0.9, 0.5, 2)):
        for level in range(count):
            tyres.matrix = placing(
                (x + sin(level * 5) * 0.04, y + cos(level * 3) * 0.04, 0.11 + level * 0.222), level * 9
            )
            _tyre(tyres)
    for x, y, heading in ((-0.2, 0.9, 25), (-0.75, 1.65, -10)):
        tyres.matrix = placing((x, y, 0.355), heading) @ Matrix.Rotation(radians(80), 4, "X")
        _tyre(tyres)
    views = [((-0.62, 0.28, 0.7), (-0.3, 0.85, 0.5)), ((-1.5, -1.7, 1.25), (0.1, 1.1, 0.42))]
    return [tyres.place(scene, "Tyres", smooth=True)], views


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


def bronze(scene: Scene) -> Stage:
    _yard(scene, "travertine", "cobblestone")
    _dressed(_blocks(scene, ((-1.9, 0.2, 0), (1.7, 2, 0.4))), "travertine")
    cast = Solid()
    bowl = rounded([(0.12, 0.56), (0.4, 0.66), (0.52, 0.92), (0.46, 1.15), (0.38, 1.22)], 3)
    rim = [(0.38, 1.24), (0.45, 1.29), (0.455, 1.31), (0.44, 1.32), (0.36, 1.26), (0.4, 1.0)]
    cast.turned(0, 0.9, [(0.27, 0.4), (0.27, 0.44), (0.15, 0.48), *bowl, *rim], 64)
    jar = rounded([(0.1, 0.44), (0.24, 0.7), (0.3, 1.05), (0.1, 1.25), (0.08, 1.45), (0.15, 1.55)], 3)
    cast.turned(-1.15, 1.1, [(0.17, 0.4), *jar, (0.13, 1.55), (0.05, 1.4)], 48)
    for turn in (-2.2, 0.94):
        x, y = 0.53 * cos(turn), 0.9 + 0.53 * sin(turn)
        ring = [
            (x - sin(turn) * 0.09 * cos(a), y + cos(turn) * 0.09 * cos(a), 1.0 + 0.09 * sin(a))
            for a in np.linspace(0, tau, 25)
        ]
        tube(cast, ring, 0.013, 10)
        cast.beam((x * 0.85, 0.9 + (y - 0.9) * 0.85, 1.09), (x * 1.04, 0.9 + (y - 0.9) * 1.04, 1.09), 0.045, sides=12)
    cast.matrix = Matrix.Translation((1.05, 1.75, 0.98)) @ Matrix.Rotation(radians(75), 4, "X")
    cast.turned(0, 0, [(0.6, 0), (0.6, 0.02), (0.52, 0.02), *rounded([(0.5, 0.04), (0.36, 0.13), (0.0, 0.17)], 3)], 64)
    views = [((-0.85, -0.25, 1.4), (-0.1, 0.7, 1.0)), ((-1.9, -2.2, 1.6), (-0.05, 1.1, 0.95))]
    return [cast.place(scene, "Vessels", smooth=True)], views


def _arc(x: float, z: float, wide: float, tall: float, start: float, end: float) -> list[tuple[float, float]]:
    return [(x + wide * cos(a), z + tall * sin(a)) for a in np.radians(np.linspace(start, end, 9))]


_LETTERS = {
    "O": [[*_arc(0.3, 0.7, 0.3, 0.3, 80, 180), *_arc(0.3, 0.3, 0.3, 0.3, 180, 360), *_arc(0.3, 0.7, 0.3, 0.3, 0, 55)]],
    "P": [[(0, 0), (0, 1), *_arc(0.28, 0.72, 0.28, 0.28, 90, -90), (0.1, 0.44)]],
    "E": [[(0.52, 1), (0, 1), (0, 0), (0.52, 0)], [(0.1, 0.52), (0.42, 0.52)]],
    "N": [[(0, 0), (0, 1), (0.06, 1), (0.52, 0), (0.58, 0), (0.58, 1)]],
}


def _bent_tube(glass: Solid, fittings: Solid, path: Sequence[tuple[float, float]]) -> None:
    """A tube in front of the sign's board, whose ends turn back into black electrodes."""
    points = np.array([(*path[0], 0.05), *((x, z, 0) for x, z in path), (*path[-1], 0.05)])[:, (0, 2, 1)] + (0, 1.86, 0)
    bends = [points[0]]
    for before, here, after in zip(points, points[1:], points[2:], strict=False):
        a, b = (here + (to - here) * min(0.5, 0.02 / np.linalg.norm(to - here)) for to in (before, after))
        bends += [a * 0.98 + here * 0.02, (a + b) / 4 + here / 2, b * 0.98 + here * 0.02]
    tube(glass, [tuple(point) for point in (*bends, points[-1])], 0.0065, 10)
    for x, y, z in (points[0], points[-1]):
        fittings.beam((x, y - 0.025, z), (x, 1.95, z), 0.019, sides=10)
    for x, y, z in ((points[1] + points[2]) / 2, (points[-2] + points[-3]) / 2):
        fittings.beam((x, y + 0.006, z), (x, 1.95, z), 0.008, sides=6)
        tube(
            fittings,
            [(x + 0.007 * cos(a), y + 0.008 * sin(a), z + 0.007 * cos(a)) for a in np.linspace(0, tau, 9)],
            0.003,
            5,
        )


def neon(scene: Scene) -> Stage:
    _dressed(ground(scene), "wet-asphalt")
    _dressed(plain(scene, (-30, 2, 30, 3), 0, 7), "brick")
    _dressed(_blocks(scene, ((-0.95, 1.95, 1.42), (0.72, 2, 2.22))), "steel", paint="#54585c", gloss=0.8, chipping=0.4)
    letters, border, fittings = Solid(), Solid(), Solid()
    for place, letter in enumerate("OPEN"):
        for stroke in _LETTERS[letter]:
            _bent_tube(letters, fittings, [(-0.72 + place * 0.325 + x * 0.4, 1.62 + z * 0.4) for x, z in stroke])
    corners = ((0.52, 2.02, 0), (-0.75, 2.02, 90), (-0.75, 1.62, 180), (0.52, 1.62, 270))
    outline = [point for x, z, turn in corners for point in _arc(x, z, 0.12, 0.12, turn, turn + 90)]
    _bent_tube(border, fittings, [(0.64, 1.85), *outline, (0.64, 1.79)])
    tube(fittings, rounded([(0.7, 1.97, 1.6), (0.85, 1.97, 1.35), (1.0, 1.98, 1.4), (1.02, 1.98, 1.1)]), 0.006, 6)
    block(fittings, (0.92, 1.92, 0.85), (1.12, 2, 1.12), 0.006)
    fittings.place(scene, "Fittings", paint("Black", (0.02, 0.02, 0.02), 0.35), smooth=True)
    _dressed(border.place(scene, "Border", smooth=True), "neon", variant="cyan", brightness=2.5)
    bpy.ops.object.light_add(location=(-3.0, 0.4, 3.6))
    bpy.context.object.data.energy, bpy.context.object.data.color = 70, (1, 0.85, 0.7)
    views = [((-0.95, 1.15, 1.7), (-0.38, 1.9, 1.83)), ((-1.5, -0.6, 1.45), (-0.05, 2, 1.7))]
    return [letters.place(scene, "Letters", smooth=True)], views


def window(scene: Scene) -> Stage:
    _dressed(ground(scene), "wet-asphalt")
    plots = (((-14, 0, 2, 10), 12), ((4, 2, 14, 12), 18), ((-28, -2, -16, 10), 15), ((-12, 16, 4, 26), 24))
    trim = Solid()
    for rect, top in plots:
        trim.moulding(rect, [(0, top - 0.3), (0.3, top), (0.3, top + 0.25), (0, top + 0.25), (0, top + 0.7)])
        trim.moulding(rect, [(0, 2.85), (0.12, 2.9), (0.12, 3.1), (0, 3.12)], cap=False)
    _dressed(trim.place(scene, "Cornices"), "travertine")
    for x in (-19, -6.5, 1, 9):
        bpy.ops.object.light_add(location=(x, -4.5, 4.5))
        bpy.context.object.data.energy, bpy.context.object.data.color = 260, (1, 0.8, 0.58)
    blocks = [plain(scene, rect, 0, top) for rect, top in plots]
    return blocks, [((-8.6, -5.4, 6.2), (-10.6, 0, 7.2)), ((9, -21, 2.5), (-3, 0, 7.5))]


def backdrop(scene: Scene) -> Stage:
    return [round_thing("plane", size=200, rotation=(radians(90), 0, 0))], [
        ((9, -20, 4.5), (9, 0, 4.5)),
        ((0, -42, 8), (0, 0, 8)),
    ]
