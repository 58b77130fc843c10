"""The gallery's sets for metal, wood, cloth, glass and lights. Each is named after its material or overlay."""

from collections.abc import Callable, Sequence
from itertools import pairwise, product
from math import atan2, cos, dist, exp, hypot, pi, radians, sin, tau

import bpy
import numpy as np
from _gallery_buildings import boards, door, weeds
from _gallery_props import Stage, dress, ground, plain, round_thing
from bpy.types import Object, Scene
from mathutils import Euler, Matrix, Vector, noise
from mathutils.geometry import delaunay_2d_cdt

import scaena
from scaena.authoring.modelling import Kit, Row, block, circle, divided, lettering, rounded, sagging, tube
from scaena.demos._car import coupe
from scaena.demos._modelling import paint
from scaena.nodes.effects.shared.modelling import Point, Rect, Solid, corners, placing
from scaena.nodes.effects.shared.streets.strokes import boxed


def _blocks(scene: Scene, *boxes: tuple[Point, Point]) -> Object:
    solid = Solid()
    for (west, south, bottom), (east, north, top) in boxes:
        solid.moulding((west, south, east, north), [(0, bottom), (0, top)])
        solid.face([(west, south, bottom), (west, north, bottom), (east, north, bottom), (east, south, bottom)])
    return solid.place(scene, "Blocks")


def _yard(scene: Scene, wall: str = "brick", floor: str = "wet-asphalt", **values: object) -> None:
    """The ground, and a long wall whose face is at y = 2."""
    dress(ground(scene), floor, **({"wetness": 0.0} if floor == "wet-asphalt" else {}))
    dress(plain(scene, (-30, 2, 30, 3), 0, 7), wall, **values)


def _distance(scene: Scene, **values: object) -> None:
    """Hills and clouds all around, for the horizon and for whatever shines to reflect."""
    painting = {"hill_height": 9.0, "horizon": 3.0, "peaks": 0.0, "clouds": 0.6} | values
    scaena.add_effect("backdrop", (0, 0, 0), scene, scale=(80, 80, 130), arc=360, **painting)


def _arcade(scene: Scene, x: float, south: float, north: float) -> Object:
    """A front that faces the sun, with dark arches and windows. Its reflection has strong, straight lines."""
    front, dark = Solid(), Solid()
    bays = np.arange(1.2, north - south - 1, 2.1).tolist()
    front.wall((x, north, 0), (x, south, 0), 3.5, [(along, 1.3, 0.0, 2.9) for along in bays], 0.3, dark)
    front.wall((x, north, 3.5), (x, south, 3.5), 5.6, [(along, 0.7, 0.4, 1.7) for along in bays], 0.15, dark)
    for z in (3.3, 5.6):
        block(front, (x - 0.2, south, z), (x + 0.1, north, z + 0.2))
    dark.place(scene, "Doors", paint("Door", (0.02, 0.02, 0.02)))
    return front.place(scene, "Arcade", paint("Limewash", (0.75, 0.7, 0.62)))


def _formed(scene: Scene, flat: Solid, shape: Callable[[float, float], Row]) -> Object:
    """A level sheet, bent into a shape. Its UV map stays as it was cut, in metres."""
    mesh = (ob := flat.place(scene, "Sheet")).data
    mesh.uv_layers.new().uv.foreach_set(
        "vector", [x for loop in mesh.loops for x in mesh.vertices[loop.vertex_index].co.xy]
    )
    for vertex in mesh.vertices:
        vertex.co = shape(*vertex.co.xy)
    mesh.shade_smooth()
    return ob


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
    dress(frame := _steelwork(scene), "steel", paint="#a9a896", chipping=0.15, rusting=0.2)
    return frame, [((-0.5, -1.1, 1.6), (-0.05, 0, 1.35)), ((-3.4, -4.3, 1.5), (-1.3, 0, 1.6))]


def _drums(scene: Scene, *places: tuple[float, float]) -> Object:
    drums = Solid()
    for x, y in places:
        hoops = [(0.29 + out, z + up) for z in (0.28, 0.56) for out, up in ((0, 0), (0.015, 0.02), (0, 0.04))]
        drums.turned(x, y, [(0.29, 0), *hoops, (0.29, 0.88)], 32)
    return drums.place(scene, "Drums", smooth=True)


def _porch(scene: Scene) -> list[Object]:
    """A brick hut with a lean-to, a bench and two drums, in a cobbled yard."""
    dress(floor := plain(scene, (-30, -12, 30, 40), -1, 0), "cobblestone")
    hut = _blocks(scene, ((-1, 0, 0), (4, 4, 2.8)), ((-9, 3.6, 0), (-1, 4, 1.3)), ((0.2, -0.5, 0), (1.9, 0, 0.4)))
    dress(hut, "brick")
    roof = Solid()
    section = [(-0.35, 2.65), (2, 3.9), (4.35, 2.65), (4.35, 2.75), (2, 4.0), (-0.35, 2.75)]
    rings = [[(x, y, z) for y, z in section] for x in (-1.2, 4.2)]
    roof.loft(rings)
    roof.face(rings[0][::-1])
    gable = Solid()
    gable.face([(-1, 4, 2.8), (-1, 0, 2.8), (-1, 2, 3.9)])
    dress(gable.place(scene, "Gable"), "brick")
    dress(slates := roof.place(scene, "Roof"), "slate")
    posts = [((-3.2, y, 0), (-3.08, y + 0.12, 2.0)) for y in (0.2, 2.6)]
    bench = [((x, -1.3, 0), (x + 0.08, -0.95, 0.4)) for x in (-2.1, -0.9)] + [((-2.3, -1.35, 0.4), (-0.6, -0.9, 0.46))]
    dress(wood := _blocks(scene, *posts, *bench, ((-3.4, 0, 2.0), (-1, 3, 2.1))), "timber", wood="#5c4630")
    dress(steel_drums := _drums(scene, (-0.3, -0.7), (-1.9, 1.2)), "steel", paint="#3c5670")
    return [floor, hut, slates, wood, steel_drums]


def snow_overlay(scene: Scene) -> Stage:
    return _porch(scene), [((-2.3, -2.9, 1.15), (-0.9, -0.8, 0.45)), ((-6.3, -6.3, 2.6), (-0.6, 0.8, 1.5))]


def dust(scene: Scene) -> Stage:
    return _porch(scene), [((-1.35, -2.2, 1.35), (-0.7, -0.9, 0.45)), ((-5.3, -5.0, 3.0), (-0.8, 0.5, 0.9))]


def _farmyard(scene: Scene) -> list[Object]:
    """A shed with a wooden door, a fascia and posts, on bare soil among hills."""
    dress(ground(scene), "soil")
    _distance(scene, hill_height=7.0)
    posts = [((x, -0.05, 0), (x + 0.1, 0.1, 2.68)) for x in (-5.04, -2.68, -1.52, 1.14)]
    door = [((-2.6, 0.03, 0), (-1.5, 0.1, 2.05)), ((-2.72, -0.06, 2.03), (-1.38, 0.1, 2.16))]
    boards = [((-5.2, -0.06, 2.52), (1.4, 0, 2.66)), ((-1.4, -0.85, 0), (-0.85, -0.35, 0.45))]
    dress(_blocks(scene, *posts, *door, *boards), "timber", weathering=0.75, plank_width=0.16)
    dress(_drums(scene, (0.55, -0.45)), "steel", paint="#3c5670")
    return list(_shed(scene, 0.08))


def _loose_sheet(scene: Scene, foot: Point, turn: Point, length: float, index: int, rib: float = 0.009) -> Object:
    """A buckled sheet with modelled ribs and a lifted corner, which runs up from `foot` once it is turned."""
    west, south, place = index * 0.684, 0.03, Matrix.LocRotScale(foot, Euler(np.radians(turn).tolist()), None)

    def buckled(u: float, v: float) -> Row:
        x, y = u - west, v - south
        bend = noise.noise((u * 2.2, v * 1.7, 0)) * 0.025 + max(abs(index % 2 * 0.68 - x) * 0.6 - y - 0.1, 0) ** 2 * 0.9
        return place @ Vector((x, y, cos(x * tau / 0.076 - 0.9) * rib + bend))

    (flat := Solid()).sheet(
        [[(west + x, south + y, 0) for x in np.linspace(0.004, 0.67, 72)] for y in np.linspace(0, length, 24)]
    )
    return _formed(scene, flat, buckled)


def _loose_sheets(scene: Scene) -> list[Object]:
    """The lowest row of the shed's roof, and two spare sheets against its wall."""
    eaves = [
        ((x * 0.63 - 5.2, -0.22 + sin(x * 5) * 0.03, 2.66 + x % 2 * 0.012), (30, 0, sin(x * 3)), 1.3) for x in range(11)
    ]
    spare = [((-0.6, -0.38, 0), (78, 2, 3), 1.68), ((-3.9, -0.5, 0), (76, 0, -5), 1.85)]
    return [_loose_sheet(scene, *sheet, index) for index, sheet in enumerate(eaves + spare)]


def corrugated(scene: Scene) -> Stage:
    dress(_loose_sheets(scene), "corrugated", mapping="uv", rib_depth=0.0, dents=0.0, rusting=0.58)
    return _farmyard(scene), [((-1.05, -1.0, 1.7), (-0.42, 0, 1.7)), ((-4.3, -4.5, 1.65), (-1.6, 0.2, 1.65))]


def junk(scene: Scene) -> Stage:
    patches = (((-0.3, -0.03, 1.72), (90, 5, 0), 0.45, 20, 0.0), ((-4.9, -0.035, 1.0), (90, -7, 0), 0.7, 23, 0.0))
    dress(_loose_sheets(scene), "junk", mapping="uv", dents=0.1, plate_size=2.4, variety=0.8, rust=0.5)
    lids = [_loose_sheet(scene, *patch) for patch in patches]
    dress(lids, "junk", mapping="uv", dents=0.2, plate_size=2.4, variety=0.0, paint="#a19c8c", rust=0.3)
    return _farmyard(scene), [((-1.2, -1.25, 1.6), (-0.5, 0, 1.55)), ((-4.3, -4.5, 1.65), (-1.6, 0.2, 1.65))]


def timber(scene: Scene) -> Stage:
    """A boarded shed with a deck. Its door, trim, window and bench are separate pieces."""
    dress(ground(scene), "soil")
    sides, roof = _shed(scene)
    dress(roof, "corrugated")
    dress(plain(scene, (1.2, 1.5, 12, 2), 0, 4), "rubble")
    trim = [((x, -0.025, 0.2), (x + 0.11, 0.1, top)) for x, top in ((-2.7, 2.05), (-1.52, 2.05), (1.11, 2.7))]
    trim += [((-2.76, -0.035, 2.05), (-1.35, 0.1, 2.18)), ((0.2, -0.07, 1.3), (1.0, 0.1, 1.35))]
    trim += [((x, -0.03, 1.35), (x + wide, 0.1, 2.0)) for x, wide in ((0.24, 0.07), (0.585, 0.03), (0.89, 0.07))]
    trim += [((0.24, -0.028, z), (0.96, 0.1, z + tall)) for z, tall in ((1.66, 0.03), (1.99, 0.08))]
    bench = [((-1.1, y, 0.62), (0.6, y + 0.19, 0.67)) for y in (-0.5, -0.3)]
    bench += [((x, y, 0.2), (x + 0.07, y + 0.07, 0.62)) for x, y in product((-0.95, 0.38), (-0.48, -0.2))]
    deck = [((x * 0.18, -1.1 + sin(x * 7) * 0.02, 0.16), (x * 0.18 + 0.168, 0, 0.2)) for x in range(-22, 8)]
    pieces = boards(scene, *trim, *bench, *deck, ((-4, -1.0, 0), (1.4, -0.9, 0.16)))
    pieces += door(scene, -2.6, -1.5, 0.04, 0.21, 2.05)
    dress(pieces, "timber", gap=0.0, plank_width=0.6, plank_length=9.0, weathering=0.6, mapping="object")
    _blocks(scene, ((0.26, -0.008, 1.35), (0.94, 0, 2.0))).data.materials.append(paint("Pane", (0.01,) * 3, coat=1.0))
    weeds(scene, [(sin(index * 3.1) * 2.6 - 1, -1.14, 0) for index in range(24)], 0.26)
    return [sides], [((-0.45, -0.85, 1.45), (-0.6, 0, 1.4)), ((-3.0, -3.9, 1.55), (-0.9, 0, 1.25))]


def _flank(x: float, z: float) -> Vector:
    """A car's side, with a crease at its shoulder, a haunch, and a hollow for the door's handle."""
    side = (z - 0.56) ** 2 * 0.4 + hypot(z - 0.85, 0.005) * 0.09 + max(z - 0.85, 0) ** 2 * 3.2 + x * x * 0.012
    haunch = exp(-(((x - 0.75) / 0.5) ** 2) - ((z - 0.55) / 0.25) ** 2) * 0.07
    return Vector((x, side - haunch + exp(-((hypot((x + 0.2) / 0.055, (z - 0.785) / 0.036)) ** 4)) * 0.012, z))


def _panels(kit: Kit) -> None:
    """A door, a wing and a filler flap, whose edges roll into the gaps between them."""
    shut = np.array(divided(rounded([(-0.22, 0.3), (-0.17, 0.5), (-0.02, 0.68), (0.0, 0.85), (-0.02, 1.0)], 3), 6))
    flap = np.array(circle(0.17, 0.745, 0.068, 90))
    grid = np.array(list(product(np.arange(-1.9, 0.6, 0.008), np.arange(0.3, 1.001, 0.007))))
    apart = np.min([np.hypot(*(grid - point).T) for point in (*shut, *flap)], axis=0)
    points = [(x, z, 0.0) for x, z in grid[apart > 0.011]]
    roll = ((0.0014, 0.02), (0.0018, 0.0022), (0.0024, 0.001), (0.0034, 0.0003), (0.005, 0), (0.007, 0))
    for line, side, (out, depth) in product((shut, flap), (-1, 1), roll):
        across = np.gradient(line, axis=0)[:, ::-1] * (side, -side)
        points += [(x, z, depth) for x, z in line + across * out / np.hypot(*across.T)[:, None]]
    _, _, faces, sources, *_ = delaunay_2d_cdt([point[:2] for point in points], [], [], 0, 1e-5)
    for triangle in ([points[sources[index][0]] for index in face] for face in faces):
        key = "trim" if max(depth for *_, depth in triangle) > 0.01 else "body"
        kit[key].face([_flank(x, z) + Vector((0, depth, 0)) for x, z, depth in triangle])
    grip = rounded([(-0.31, 0.004), (-0.3, -0.022), (-0.2, -0.027), (-0.1, -0.022), (-0.09, 0.004)], 3)
    tube(kit["chrome"], [_flank(-0.1, 0.79) + Vector((x + 0.1, y, 0)) for x, y in grip], 0.011, 20)
    _rivet(kit["chrome"], kit.matrix @ _flank(-0.1, 0.735), (0, -1, 0), 0.012, 0.003)
    sill = [_flank(x, 0.995) for x in np.linspace(-1.9, 0.6, 40)]
    tube(kit["chrome"], sill, 0.008, 16)
    tube(kit["trim"], [point + Vector((0, 0.008, 0.009)) for point in sill], 0.007, 8)
    kit["glass"].sheet(
        [[point + Vector((0, 0.01 + up * 0.4 + up * up, up)) for point in sill] for up in np.linspace(0, 0.4, 12)]
    )


def car_paint(scene: Scene) -> Stage:
    dress(ground(scene), "wet-asphalt", wetness=0.0)
    dress(plain(scene, (-30, 2.6, 30, 3), 0, 1.1), "travertine")
    # Lacquer shows by what it reflects, so there are a wall and wires out of sight.
    _distance(scene, brightness=1.3)
    _blocks(scene, ((9, -40, 0), (10, -2, 2.2))).data.materials.append(paint("Limewash", (0.75, 0.7, 0.62)))
    bays = _blocks(scene, *(((x, -7, 0), (x + 0.12, -2.0, 0.002)) for x in (-4.4, -2.0, 0.4, 2.8, 5.2)))
    dress(bays, "concrete")
    with (kit := Kit()).at((0, -0.6, 0), -90):
        coupe(kit)
    # The near view needs finer panels than the coupé has.
    plain(scene, (-40, -14, -8, 2), 0, 0.01)
    with kit.at((-9, -1.5, 0)):
        _panels(kit)
    for x, y in ((-12.5, -7), (-15, -5.5), (-16, -11)):
        kit["trim"].beam((x, y, 0), (x, y, 6), 0.16, sides=8)
        for z in (5.2, 5.8):
            tube(kit["trim"], sagging((x, y, z), (x + 9, y - 7, z), 0.5), 0.02, 4)
    black, chrome = paint("Trim", (0.012, 0.012, 0.012), 0.5), paint("Chrome", (0.6, 0.6, 0.6), 0.26, 1.0)
    parts = dict.fromkeys(("trim", "carbon", "caliper"), black) | {"chrome": chrome, "alloy": chrome}
    parts |= dict.fromkeys(("tail", "ember", "amber"), paint("Lamp", (0.25, 0.01, 0.005), 0.3, coat=1.0))
    parts |= {"glass": paint("Screen", (0.005, 0.007, 0.008), 0.1, coat=1.0), "plate": paint("Plate", (0.6, 0.6, 0.55))}
    body = kit.place(scene, "Car", parts | {"rubber": scaena.create_material("rubber", variant="new")})["body"]
    return [body], [((-8.52, -2.0, 0.86), (-8.99, -1.5, 0.825)), ((-3.5, -4.3, 0.9), (-0.45, -0.9, 0.58))]


# What is left of a broken pane.
_SHARDS = (
    [(-0.222, -0.26), (0.06, -0.26), (0.03, -0.15), (-0.02, -0.07), (-0.222, 0.02)],
    [(0.062, -0.26), (0.222, -0.26), (0.222, -0.04), (0.09, -0.1), (0.032, -0.15)],
    [(-0.222, 0.022), (-0.07, -0.046), (-0.1, 0.09), (-0.06, 0.26), (-0.222, 0.26)],
    [(0.02, 0.26), (0.07, 0.05), (0.222, 0.15), (0.222, 0.26)],
)


def glass(scene: Scene) -> Stage:
    dress(ground(scene), "cobblestone")
    piers = [
        ((-3.2, 0, 0), (-2.4, 0.25, 3.4)),
        ((-3.2, 0.25, 0), (-3, 3, 3.2)),
        ((1.2, 0, 0), (6, 0.25, 3.4)),
        ((-2.4, 0, 0), (1.2, 0.25, 0.8)),
    ]
    room = [((-2.4, 0, 2.9), (1.2, 0.25, 3.4)), ((-3.2, 3, 0), (6, 3.2, 3.4)), ((-3.2, 0.25, 3.2), (6, 3, 3.4))]
    dress(_blocks(scene, *piers, room[0]), "brick")
    _blocks(scene, *room[1:], ((2.2, 0.25, 0), (2.4, 3, 3.4))).data.materials.append(paint("Room", (0.3, 0.27, 0.23)))
    dress(_blocks(scene, ((-2.5, -0.07, 0.72), (1.3, 0.05, 0.81))), "travertine")
    _distance(scene, brightness=2.4)
    dress(_arcade(scene, 15.0, -17.0, -1.0), "travertine")
    street = Solid()
    street.beam((7, -6.5, 0), (7, -6.5, 7), 0.18, sides=8)
    street.beam((7, -7.3, 6.4), (7, -5.7, 6.4), 0.1)
    for y, end in product((-7.2, -6.5, -5.8), ((15, -1, 5.5), (-6, -16, 6.5))):
        tube(street, sagging((7, y, 6.5), end, 0.7), 0.018, 4)
    street.place(scene, "Pole", paint("Pole", (0.03, 0.025, 0.02)))
    xs, zs = np.linspace(-2.4, 1.2, 9).tolist(), np.linspace(0.8, 2.9, 5).tolist()
    bars = [((x - 0.005, 0.04, 0.8), (x + 0.005, 0.1, 2.9)) for x in xs]
    bars += [((-2.4, 0.042, z - 0.005), (1.2, 0.095, z + 0.005)) for z in zs]
    dress(_blocks(scene, *bars), "steel", paint="#4d5a52", chip_size=0.04)
    dress(_blocks(scene, ((-2.4, 0.25, 0.7), (1.2, 1.3, 0.8))), "timber")
    pots = Solid()
    for x, size in ((-1.7, 1.0), (-0.75, 1.3), (-0.35, 0.8), (0.6, 1.1)):
        outline = rounded([(0.05, 0), (0.11, 0.12), (0.1, 0.24), (0.035, 0.3), (0.05, 0.38)])
        pots.turned(x + 0.45, 0.3, [(r * size, 0.8 + z * size) for r, z in outline], 24)
    dress(pots.place(scene, "Pots", smooth=True), "marble")
    panes, putty, dice = Solid(), Solid(), np.random.default_rng(2)
    whole = (-0.222, -0.26, 0.222, 0.26)
    for (column, x), (row, z) in product(enumerate(xs[:-1]), enumerate(zs[:-1])):
        putty.matrix = _facing_south(x + 0.225, 0.07, z + 0.2625)
        rim = divided([*corners(whole, 0), corners(whole, 0)[0]], 40)[:-1]
        thumbed = [1 - 0.075 - noise.fractal((u * 14 + x, v * 14 + z, 0), 0.7, 2, 3) * 0.014 for u, v, _ in rim]
        putty.loft(
            [
                [(u, v, 0.022) for u, v, _ in rim],
                [(u * k, v * k, -0.004) for (u, v, _), k in zip(rim, thumbed, strict=True)],
            ],
            False,
        )
        for piece in _SHARDS if (column, row) in ((2, 1), (6, 3)) else [[point[:2] for point in corners(whole, 0)]]:
            # No two sit at quite the same angle. They have no backs, which would double the time to render them.
            panes.matrix = putty.matrix @ Euler(dice.normal(0, 0.016, 3) * (1, 1, 0)).to_matrix().to_4x4()
            panes.loft([[(u, v, depth) for u, v in piece] for depth in (-0.004, 0)])
    dress(putty.place(scene, "Putty"), "concrete", paint={"tint": "#46514b", "patch_size": 0.12, "peeling": 0.5})
    views = [((-1.72, -0.55, 1.3), (-1.23, 0, 1.38)), ((-3.1, -1.9, 1.45), (-1.15, 0, 1.65))]
    return [panes.place(scene, "Panes")], views


def _moulded(solid: Solid, words: str, radius: float, turn: float, height: float, weight: float) -> None:
    """Raised letters around both walls of a tyre."""
    lettering(flat := Solid(), words, (0, 0, 0), height, weight)
    points = list(flat.points)
    for side, face in product((-1, 1), flat.faces):
        letter = (points[index] for index in face)
        bent = [(radius + z, turn - side * x / radius, y) for x, y, z in letter]
        solid.face([(r * cos(a), r * sin(a), side * (_bulge(r) - max(y * 1.2, -0.0018))) for r, a, y in bent])


def _bulge(radius: float) -> float:
    return 0.11 - (radius - 0.28) ** 2 * 4.6


def _tyre(wear: float) -> Solid:
    """About the Z axis, with a block tread that is bald at one shoulder at a `wear` of 1, and lettered walls."""
    solid, dice = Solid(), np.random.default_rng(1)
    beads = (0.219, 0.236, 0.305)
    wall = [(r + out, _bulge(r + out) + up) for r in beads for out, up in ((-0.002, 0), (0, 0.0016), (0.002, 0))]
    wall += [(r, _bulge(r)) for r in (0.205, 0.212, 0.228, 0.25, 0.262, 0.274, 0.286, 0.296, 0.315, 0.325)]
    wall = [(0.26, 0.095), (0.2, 0.062), (0.198, 0.075), *sorted(wall), (0.336, 0.088), (0.345, 0.04)]
    section = [(0.325, 0), *((r, -z) for r, z in wall), *wall[::-1], (0.325, 0)]
    solid.loft([[(r * cos(a), r * sin(a), z) for a in np.arange(96) * tau / 96] for r, z in section], cap=False)
    ribs = ((-0.104, -0.056), (-0.047, -0.005), (0.005, 0.047), (0.056, 0.104))
    for step, (row, (low, high)), half in product(range(44), enumerate(ribs), (0.0, 0.059)):
        start, slant = (step + row * 0.4 + sin(step * 1.7) * 0.06) * tau / 44 + half, 0.05 * (-1) ** row
        top, rings = 0.358 - dice.random() * 0.0015 - half * 0.015, []
        outline = ((0, 0), (1, 0), (1.2, 0.35), (0.85, 0.65), (1, 1), (0, 1), (-0.15, 0.65), (0.2, 0.35))
        worn = dice.random(8) ** 8 * 0.004 + 0.0008
        for radius, out in ((0.326, 0.002), (0.3455, 0.002), (0.346, 0), (top - 0.001, 0), (top, -1)):
            grown = worn * out if out < 0 else np.full(8, out)
            corners = [
                (start + u * 0.054 + v * slant + (u * 2 - 1) * by * 3, low + v * (high - low) + (v * 2 - 1) * by)
                for (u, v), by in zip(outline, grown, strict=True)
            ]
            lost = max(radius - 0.346, 0) * wear
            rings.append(
                [((r := radius - z**4 * 130 - lost * (0.6 + z * 3)) * cos(a), r * sin(a), z) for a, z in corners]
            )
        solid.loft(rings)
    for side, turn in product((-1, 1), np.arange(300) * tau / 300):
        if 1.0 < (turn + 0.25) % pi - 1.0 < 1.9:
            ends = [(r * cos(a), r * sin(a), side * _bulge(r)) for r, a in ((0.266, turn), (0.296, turn + 0.05))]
            solid.beam(*ends, 0.0022, sides=3)
    for turn in (0.75, 0.75 + pi):
        _moulded(solid, "NOTTE  247 R24", 0.279, turn, 0.034, 0.12)
        _moulded(solid, "TUBELESS STEEL BELTED RADIAL  LOAD 742 KG", 0.249, turn + 1.1, 0.011, 0.1)
    return solid


def rubber(scene: Scene) -> Stage:
    _yard(scene)
    stacks = ((0.55, 1.45, 5), (1.3, 1.3, 3), (-1.55, 1.3, 2), (0.9, 0.5, 2))
    places = [
        placing((x + sin(level * 5) * 0.04, y + cos(level * 3) * 0.04, 0.11 + level * 0.222), level * 70)
        for x, y, count in stacks
        for level in range(count)
    ]
    for x, y, heading in ((-0.2, 0.9, -8), (-0.75, 1.65, -25)):
        places.append(placing((x, y, 0.355), heading) @ Matrix.Rotation(radians(80), 4, "X"))
    tyres = [_tyre(wear).place(scene, "Tyre", smooth=True) for wear in (1.0, 0.15)]
    for index in range(2, len(places)):
        tyres.append(tyres[index % 3 != 1].copy())
        scene.collection.objects.link(tyres[-1])
    for tyre, place in zip(tyres, places, strict=True):
        tyre.matrix_world = place
    stones, dice = Solid(), np.random.default_rng(3)
    stones.matrix = places[-2]
    for turn, z in zip(dice.random(40) * tau, dice.choice((-0.052, 0.0, 0.052), 40), strict=True):
        middle = Vector((0.35 * cos(turn), 0.35 * sin(turn), z))
        stones.beam(middle, middle + Vector(dice.normal(0, 0.003, 3)), 0.009, 0.005, 5)
    dress(stones.place(scene, "Grit"), "concrete")
    return tyres, [((-0.85, 0.42, 0.78), (-0.3, 0.88, 0.52)), ((-1.35, -1.2, 1.15), (0.05, 1.1, 0.42))]


def _awning(u: float, v: float) -> Point:
    """The cloth at `u` metres along the front bar and `v` up from it. The valance hangs below."""
    if v < 0:
        swing = noise.noise((u * 5, v * 2, 0)) * 0.3 + noise.noise((u * 16 + v * 9, v * 4, 3)) * 0.1
        return u, 0.5 - 0.022 * (1 - exp(v * 60)) + swing * v, 2.3 + v * (1 - 0.5 * exp(v * 40))
    bay, span = abs(sin(u * pi / 0.88)), sin(v * pi / 1.8)
    # Wrinkles fan out from where each rib meets the front bar.
    aside = (u + 0.44) % 0.88 - 0.44
    fan = noise.noise((atan2(aside, v + 0.06) * 5.5, v * 1.2, round(u / 0.88))) * cos(aside * pi / 0.88) ** 0.5
    sag = bay**0.9 * abs(span) ** 0.6 * 0.075 + fan * min(v * 0.2, 0.028) * exp(-v * 1.3) * min(bay * 4, 1)
    return u, 0.5 + v * 0.83, 2.3 + v * 0.555 - sag


def canvas(scene: Scene) -> Stage:
    _yard(scene, floor="cobblestone")
    flat, frame, binding = Solid(), Solid(), Solid()
    hem = [(u, -0.17 - 0.06 * abs(cos(u * pi / 0.22)) ** 0.7) for u in np.linspace(-1.76, 0.88, 265).tolist()]
    valance = [[(u, v * share, 0.0) for u, v in hem] for share in np.linspace(1, 0, 18)[:-1] ** 1.4]
    flat.sheet(valance + [[(u, v, 0.0) for u, _ in hem] for v in np.linspace(0, 1, 70) ** 1.6 * 1.8])
    tube(binding, [_awning(*point) for point in hem], 0.004)
    for u, v in hem[::3]:
        tip = Vector(_awning(u, v)) + noise.noise_vector((u * 90, 0, 0)) * 0.012
        binding.beam(_awning(u, v), tip - Vector((0, 0, max(noise.noise((u * 7, 0, 0)), 0) * 0.05)), 0.0014)
    dress(binding.place(scene, "Binding", smooth=True), "canvas", stripes=0.0)
    frame.beam((-1.82, 0.51, 2.28), (0.94, 0.51, 2.28), 0.025, sides=12)
    frame.beam((-1.82, 1.97, 3.3), (0.94, 1.97, 3.3), 0.06, sides=12)
    for x, z in product((-1.78, 0.9), (2.0, 3.27)):
        frame.beam((x, 0.51, 2.28), (x, 2, z), 0.02, sides=8)
    dress(frame.place(scene, "Frame", smooth=True), "steel", variant="cast")
    dress(_blocks(scene, ((-1.5, 1.95, 0), (0.65, 2, 2.5))), "timber")
    return [_formed(scene, flat, _awning)], [
        ((-1.17, 0.03, 2.5), (-0.86, 0.55, 2.29)),
        ((-2.6, -1.3, 2.75), (-0.62, 1.0, 2.55)),
    ]


def ceramic(scene: Scene) -> Stage:
    """A tiled shop front. Glaze shows in what it mirrors, so both views look toward a sunlit arcade."""
    dress(ground(scene), "cobblestone")
    _distance(scene, brightness=1.5)
    _arcade(scene, 5.0, -16.0, -0.6)
    plain(scene, (-6.1, -2.3, -6, 0), 3.9, 7)  # Its shade lets the reflections show.
    piers = [((x, -0.1, 0), (x + 0.6, 0.1, 3.6)) for x in (-3.0, 0.2, 2.8)]
    front = _blocks(scene, ((-6, 0, 0), (0.4, 0.3, 3.6)), ((0.4, 0, 0), (6, 0.3, 0.9)), *piers)
    ledges = Solid()
    block(ledges, (0.8, -0.08, 0.9), (2.8, 0.3, 0.97), 0.01)
    block(ledges, (-6, -0.13, 0), (6, 0, 0.2), 0.02)
    dress(ledges.place(scene, "Ledges"), "marble", variant="weathered")
    bars = [((x, 0.1, 0.97), (x + 0.06, 0.17, 3.6)) for x in (0.8, 1.45, 2.1, 2.74)]
    dress(_blocks(scene, *bars, ((0.8, 0.11, 0.97), (2.8, 0.17, 1.05))), "steel", paint="#2a2d2c")
    _blocks(scene, ((0.8, 0.15, 0.9), (6, 0.3, 3.6))).data.materials.append(
        paint("Pane", (0.005, 0.005, 0.005), coat=1.0)
    )
    tap = Solid()
    tube(tap, _bent([(-0.3, -0.03, 0), (-0.3, -0.03, 0.85), (-0.3, -0.14, 0.85), (-0.3, -0.14, 0.79)]), 0.011, 12)
    tap.turned(-0.3, -0.09, [(0.016, 0.83), (0.016, 0.88), (0.005, 0.885), (0.005, 0.91), (0.03, 0.91), (0.03, 0.92)])
    dress(tap.place(scene, "Tap", smooth=True), "bronze", hammering=0.0)
    return [front], [((-1.5, -0.42, 1.2), (-1.1, 0, 1.2)), ((-2.1, -1.3, 1.15), (-0.55, 0, 0.98))]


def _slab(solid: Solid, rect: Rect, bottom: float, top: float) -> Solid:
    """A block whose upper edges are chipped."""
    rim = divided([*corners(rect, top), corners(rect, top)[0]], 60)[:-1]
    chips = [0.003 + max(noise.fractal(Vector(point) * 11, 0.6, 2.3, 3) - 0.22, 0) * 0.035 for point in rim]
    middle, half = np.add(rect[:2], rect[2:]) / 2, np.subtract(rect[2:], rect[:2]) / 2
    inner = [(*(middle + ((x, y) - middle) * (1 - by / half)), z) for (x, y, z), by in zip(rim, chips, strict=True)]
    solid.loft(
        [[(x, y, bottom) for x, y, _ in rim], [(x, y, z - by) for (x, y, z), by in zip(rim, chips, strict=True)], inner]
    )
    return solid


def marble(scene: Scene) -> Stage:
    """Fluted columns on steps, before a wall of slabs."""
    _distance(scene, brightness=0.9)
    _arcade(scene, 6.0, -12.0, 1.6)
    dress(ground(scene), "opus-sectile")
    dress(
        _blocks(scene, ((-6, 0.01, 0), (2, 3, 0.14)), ((-6, 0.41, 0), (2, 3, 0.29)), ((-6, 1.71, 0), (4, 3, 4))),
        "concrete",
    )
    stones, dice = [], np.random.default_rng(4)
    for index, (south, north, top) in product(range(-4, 4), ((0, 0.42, 0.15), (0.4, 1.7, 0.3))):
        west = index * 1.1 + south * 1.4 - 0.6
        stones.append(_slab(Solid(), (west, south, west + 1.096, north), top - 0.148, top))
    for column, row in product(range(-5, 5), range(3)):
        stones.append(slab := Solid())
        block(
            slab, (column * 0.8 - 0.4, 1.68, 0.55 + row * 1.1), (column * 0.8 + 0.396, 1.75, 1.646 + row * 1.1), 0.003
        )
    dress(_blocks(scene, ((-6, 1.65, 0.3), (4, 1.7, 0.55))), "marble", stone="#26292a", vein="#b5b2a8", veining=0.4)
    lower = [(0.3 + 0.04 * sin(a), 0.44 - 0.04 * cos(a)) for a in np.linspace(0, pi, 11)]
    upper = [(0.265 + 0.027 * sin(a), 0.567 - 0.027 * cos(a)) for a in np.linspace(0, pi, 9)]
    hollow = rounded([(0.295, 0.49), (0.255, 0.495), (0.255, 0.528), (0.272, 0.53)])
    flutes = [(a, abs(sin(a * 10)) ** 0.7 * 0.022) for a in np.arange(160) * tau / 160]
    for x in (-3.3, -1.7, -0.1):
        stones += [_slab(Solid(), (x - 0.35, 0.55, x + 0.35, 1.25), 0.302, 0.4), base := Solid()]
        base.turned(x, 0.9, [*lower, (0.295, 0.48), *hollow, (0.272, 0.54), *upper, (0.25, 0.594), (0.25, 0.61)], 72)
        for foot in (0.612, 1.5, 2.388):
            stones.append(drum := Solid())
            rings = [
                [(x + (0.24 - cut) * cos(a), 0.9 + (0.24 - cut) * sin(a), z) for a, cut in flutes]
                for z in (foot, foot + 0.884)
            ]
            drum.loft(rings)
    objects = [stone.place(scene, "Stone", smooth=True) for stone in stones]
    ball = round_thing("uv_sphere", radius=0.13, segments=64, ring_count=32, location=(-0.74, 0.66, 0.43))
    dress(ball, "marble", stone="#222b28", vein="#a9b0a6", veining=0.4, vein_spacing=0.35, vein_width=0.005, polish=1.0)
    for ob in objects:
        ob.matrix_world = Matrix.LocRotScale(dice.random(3) * 4, Euler(dice.random(3) * tau), None)
        ob.data.transform(ob.matrix_world.inverted())
    return objects, [((-1.05, -0.2, 0.62), (-0.45, 0.7, 0.46)), ((-2.35, -2.0, 0.95), (-0.75, 0.9, 0.75))]


def _banded(profile: Sequence[Row], *heights: float) -> list[Row]:
    """A rising profile with a raised band at each of these heights."""
    radii, levels = np.array(profile).T
    rows = [(r, z) for r, z in profile if all(abs(z - band) > 0.03 for band in heights)]
    bead = ((0, -0.012), (0.008, -0.009), (0.011, -0.003), (0.011, 0.003), (0.008, 0.009), (0, 0.012))
    rows += [(float(np.interp(z + up, levels, radii)) + out, z + up) for z in heights for out, up in bead]
    return sorted(rows, key=lambda row: row[1])


def _battered(ob: Object, wobble: float, *dents: tuple[Point, Point]) -> Object:
    """Out of true by about `wobble` metres, and pushed in at each (place, push)."""
    for vertex in ob.data.vertices:
        pushes = (Vector(push) * exp(-((dist(vertex.co, place) / 0.06) ** 2)) for place, push in dents)
        vertex.co += sum(pushes, noise.noise_vector(vertex.co * 4.0) * wobble)
    return ob


def _rivet(solid: Solid, place: Row, out: Row, radius: float, height: float) -> None:
    solid.matrix = Matrix.Translation(place) @ Vector(out).to_track_quat("Z", "Y").to_matrix().to_4x4()
    dome = ((1, -2.5), (1, 0.35), (0.85, 0.7), (0.5, 0.93), (0, 1))
    solid.turned(0, 0, [(r * radius, z * height) for r, z in dome], 20)
    solid.matrix = None


def bronze(scene: Scene) -> Stage:
    _yard(scene, "concrete", "cobblestone")
    _distance(scene, brightness=1.5)
    _arcade(scene, 4.5, -12.0, 1.0)
    dress(_blocks(scene, ((-1.9, 0.2, 0), (1.7, 2, 0.4))), "travertine")
    cast = Solid()
    bowl = _banded(rounded([(0.12, 0.56), (0.4, 0.66), (0.52, 0.92), (0.46, 1.15), (0.38, 1.22)], 3), 0.8, 1.11)
    lip = [(0.445 + 0.016 * sin(a), 1.3 - 0.016 * cos(a)) for a in np.linspace(0, 4.2, 10)]
    rim = [(0.38, 1.24), (0.42, 1.28), *lip, (0.36, 1.26), (0.4, 1.0)]
    cast.turned(0, 0.9, [(0.27, 0.4), (0.27, 0.44), (0.15, 0.48), *bowl, *rim], 96)
    for turn in np.linspace(0, tau, 41)[1:]:
        x, y = cos(turn + sin(turn * 17) * 0.015), sin(turn + sin(turn * 17) * 0.015)
        _rivet(cast, (0.436 * x, 0.9 + 0.436 * y, 1.165), (x, y, 0.7), 0.012 + sin(turn * 29) * 0.002, 0.011)
    jar = rounded([(0.1, 0.44), (0.24, 0.7), (0.3, 1.05), (0.1, 1.25), (0.08, 1.45), (0.15, 1.55)], 3)
    cast.turned(-1.15, 1.1, [(0.17, 0.4), *_banded(jar, 0.55, 1.05, 1.32), (0.13, 1.55), (0.05, 1.4)], 48)
    for turn in (-2.2, 0.94):
        # A twisted ring hangs from an eye on a riveted plate.
        out, side, up = Vector((cos(turn), sin(turn), 0.16)), Vector((-sin(turn), cos(turn), 0)), Vector((0, 0, 1))
        mount = Vector((0.488 * out.x, 0.9 + 0.488 * out.y, 1.025))
        _rivet(cast, mount + out * 0.006, out, 0.066, 0.008)
        for u, v in circle(0, 0, 0.048, 6)[1:]:
            _rivet(cast, mount + side * u + up * v + out * (0.012 - v * 0.16), out, 0.008, 0.008)
        tube(cast, [mount + out * u + up * v for u, v in circle(0.028, 0, 0.022)], 0.01, 12)
        for strand in np.arange(3) * tau / 3:
            coil = [
                (a, 0.085 + 0.006 * cos(a * 7 + strand), 0.006 * sin(a * 7 + strand)) for a in np.linspace(0, tau, 99)
            ]
            tube(
                cast,
                [mount + side * r * cos(a) + up * (r * sin(a) - 0.09) + out * (0.03 + y) for a, r, y in coil],
                0.007,
                10,
            )
    cast.matrix = Matrix.Translation((1.05, 1.75, 0.98)) @ Matrix.Rotation(radians(75), 4, "X")
    cast.turned(0, 0, [(0.6, 0), (0.6, 0.02), (0.52, 0.02), *rounded([(0.5, 0.04), (0.36, 0.13), (0.0, 0.17)], 3)], 64)
    views = [((-0.72, -0.12, 1.33), (-0.12, 0.62, 1.04)), ((-1.75, -1.6, 1.45), (-0.2, 1.1, 0.98))]
    dents = (
        ((-0.47, 0.75, 0.9), (0.022, 0.008, 0)),
        ((-0.03, 0.41, 0.93), (0, 0.02, 0)),
        ((-0.2, 0.5, 1.3), (0, 0.01, -0.02)),
    )
    return [_battered(cast.place(scene, "Vessels", smooth=True), 0.009, *dents)], views


def _arc(x: float, z: float, wide: float, tall: float, start: float, end: float) -> list[tuple[float, float]]:
    return [(x + wide * cos(a), z + tall * sin(a)) for a in np.radians(np.linspace(start, end, 9))]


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
    line, tips = _bent([(x, 1.925, z) for x, z in path]), []
    tube(kit[gas], line, 0.003, 8)
    tube(kit["glass"], line, 0.0082, 12)
    for end, inward in (path[:2], path[:-3:-1]):
        way = np.subtract(inward, end) / dist(end, inward)
        bend = ((0, 1.925), (-0.02, 1.925), (-0.02, 1.962), (0.02, 1.962), (0.055, 1.962), (0.085, 1.962))
        *turn, shell, tip = ((end[0] + way[0] * by, y, end[1] + way[1] * by) for by, y in bend)
        tube(kit["boots"], _bent(turn), 0.0075, 10)
        kit["metal"].beam(turn[-1], shell, 0.011, sides=12)
        kit["boots"].beam(shell, tip, 0.017, 0.011, 12)
        tips.append(tip)
    for index in {len(line) // 4, (len(line) - 1) * 3 // 4}:
        x, y, z = line[index]
        turned = (Vector(line[index + 1]) - Vector(line[index])).to_track_quat("Z", "Y")
        kit["metal"].beam((x, y + 0.008, z), (x, 2, z), 0.006, sides=8)
        kit["metal"].beam((x, 1.994, z), (x, 2, z), 0.02, sides=12)
        tube(
            kit["metal"],
            [Vector((x, y, z)) + turned @ Vector((u, v, 0)) for u, v in circle(0, 0, 0.009, 10)],
            0.0018,
            4,
        )
    return tips


def neon(scene: Scene) -> Stage:
    dress(ground(scene), "wet-asphalt")
    dress(plain(scene, (-30, 2, 30, 3), 0, 7), "brick")
    kit, tips = Kit(), []
    for place, letter in enumerate("OPEN"):
        for stroke in boxed(letter, 0.58):
            tips += _neon_tube(kit, "letters", [(-0.6 + place * 0.325 + x * 0.4, 1.62 + z * 0.4) for x, z in stroke])
    corners = ((0.52, 2.02, 0), (-0.75, 2.02, 90), (-0.75, 1.62, 180), (0.52, 1.62, 270))
    outline = [point for x, z, turn in corners for point in _arc(x, z, 0.12, 0.12, turn, turn + 90)]
    tips += _neon_tube(kit, "border", [(0.64, 1.85), *outline, (0.64, 1.79)])
    # The tubes are wired in series, from the transformer and back.
    chain = [(-0.5, 1.95, 1.4), *tips, (-0.3, 1.95, 1.4)]
    for start, end in zip(chain[::2], chain[1::2], strict=True):
        slack = ((start[0] + end[0]) / 2, 2.0, (start[2] + end[2]) / 2 - 0.07)
        tube(kit["boots"], rounded([start, slack, end], 4), 0.0022, 6)
    block(kit["box"], (-0.53, 1.91, 1.29), (-0.27, 2, 1.41), 0.008)
    kit["box"].beam((-0.4, 1.98, 0), (-0.4, 1.98, 1.3), 0.02, sides=10)
    parts = {"glass": scaena.create_material("glass", frosting=0.18, tint="#ffffff", dirt=0.0, rain_marks=0.0)}
    parts |= {"border": scaena.create_material("neon", variant="cyan"), "box": scaena.create_material("steel")}
    parts |= {"boots": paint("Boots", (0.03, 0.03, 0.03), 0.3), "metal": paint("Metal", (0.6, 0.6, 0.6), 0.35, 1.0)}
    letters = kit.place(scene, "Sign", parts)["letters"]
    bpy.ops.object.light_add(location=(-2.6, 0.2, 3.4))
    bpy.context.object.data.energy, bpy.context.object.data.color = 70, (1, 0.85, 0.7)
    return [letters], [((-0.88, 1.36, 1.74), (-0.47, 1.93, 1.85)), ((-0.95, 0.3, 1.55), (-0.15, 2, 1.72))]


def wet_asphalt(scene: Scene) -> Stage:
    """A street at night, with signs and lamps for the road to mirror."""
    dress(plain(scene, (-30, 4.6, 30, 7), 0, 0.13), "travertine", wet={"puddles": 0.0})
    dress(plain(scene, (-30, 7, 30, 8), 0, 9), "brick")
    kit = Kit()
    for x, words, gas in ((-4.3, "HOTEL", "red"), (2.2, "BAR", "cyan")):
        for index, letter in enumerate(words[::-1]):
            lettering(kit[gas], letter, (x, 6.7, 1.5 + index * 0.62), 0.5, 0.085)
    for x, z in product((-1.9, -1.35, -0.8, -0.25), (1.3, 1.9, 2.5, 3.1)):
        block(kit["panes"], (x, 6.98, z), (x + 0.47, 7, z + 0.52))
    for x in (-7.0, -1.6):
        kit["iron"].beam((x, 5, 0), (x, 5, 3.2), 0.1, 0.05, 8)
        bpy.ops.object.light_add(location=(x, 4.2, 3.4), radius=0.08)
        bpy.context.object.data.energy, bpy.context.object.data.color = 130, (1, 0.75, 0.45)
    for y in (1.0, 1.2):
        edge = [(x, y + noise.noise((x * 25, y * 9, 0)) * 0.012) for x in np.linspace(-6, 5, 600).tolist()]
        kit["lines"].sheet([[(x, v, 0.0005) for x, v in edge], [(x, 2 * y + 0.1 - v, 0.0005) for x, v in edge]])
    parts = {"red": {"brightness": 22}, "cyan": {"variant": "cyan", "brightness": 22}}
    parts |= {"panes": {"gas": "#ffb25e", "brightness": 2.0}}
    palette = {key: scaena.create_material("neon", **values) for key, values in parts.items()}
    palette |= {
        "lines": scaena.create_material("wet-asphalt", binder="#a59058"),
        "iron": paint("Iron", (0.03, 0.03, 0.03)),
    }
    kit.place(scene, "Street", palette)
    bpy.ops.object.light_add(location=(-2.5, 0.5, 1.2))
    bpy.context.object.data.energy, bpy.context.object.data.color = 480, (0.8, 0.88, 1)
    return [round_thing("plane", size=80)], [((2.8, -0.75, 0.3), (2.58, -0.05, 0)), ((3.0, -3.3, 1.3), (1.3, 0.5, 0))]


def _balcony(iron: Solid, west: float, east: float, z: float) -> None:
    block(iron, (west, -0.6, z - 0.05), (east, 0, z))
    rail = [(west, 0), (west, -0.6), (east, -0.6), (east, 0)]
    for start, end in pairwise(rail):
        iron.beam((*start, z + 0.95), (*end, z + 0.95), 0.04)
        for x, y in divided([start, end], round(dist(start, end) / 0.15)):
            iron.beam((x, y, z), (x, y, z + 0.95), 0.016)


def window(scene: Scene) -> Stage:
    dress(ground(scene), "wet-asphalt")
    plots = (((-14, 0, 2, 10), 12), ((4, 2, 14, 12), 18), ((-28, -2, -16, 10), 15), ((-12, 16, 4, 26), 24))
    trim = Solid()
    for rect, top in plots:
        trim.moulding(rect, [(0, top - 0.3), (0.3, top), (0.3, top + 0.25), (0, top + 0.25), (0, top + 0.7)])
        trim.moulding(rect, [(0, 2.85), (0.12, 2.9), (0.12, 3.1), (0, 3.12)], cap=False)
    for x, z in ((x, z) for x in range(-13, 2, 2) for z in (3.6, 6.6, 9.6)):
        trim.block((x - 0.72, x + 0.72), (-0.13, 0.02), (z - 0.1, z), 0.012)
        trim.block((x - 0.74, x + 0.74), (-0.05, 0.02), (z + 1.8, z + 2.04), 0.012)
    dress(trim.place(scene, "Cornices"), "travertine", variant="weathered")
    iron = Solid()
    for x in (-12.0, -4.0, 6.0):
        iron.beam((x, 1.9 if x > 0 else -0.1, 0), (x, 1.9 if x > 0 else -0.1, 11.7), 0.09, sides=8)
    for west, z in ((-7.9, 3.45), (-7.9, 6.45), (-7.9, 9.45), (-1.9, 6.45), (-1.9, 9.45)):
        _balcony(iron, west, west + (3.7 if west < -5 else 1.8), z)
    dress(iron.place(scene, "Ironwork", smooth=True), "steel", paint="#2f3534")
    _distance(scene, sky="#34507f", haze="#8f93a3", clouds=0.45, brightness=0.55, hill_height=20.0)
    for x in (-19, -10.5, 1, 9):
        bpy.ops.object.light_add(location=(x, -3.5, 4.0))
        bpy.context.object.data.energy, bpy.context.object.data.color = 160, (1, 0.8, 0.58)
    # The block across the street shows in the dark panes.
    blocks = [plain(scene, rect, 0, top) for rect, top in (*plots, ((-24, -24, -7, -14), 15))]
    return blocks, [((3.0, -8.0, 7.6), (-2.4, 0, 8.9)), ((7, -20, 2.0), (-3.5, 0, 7.5))]


def backdrop(scene: Scene) -> Stage:
    return [round_thing("plane", size=200, rotation=(radians(90), 0, 0))], [
        ((14, -22, 4.2), (14, 0, 4.2)),
        ((3, -42, 7), (3, 0, 7)),
    ]
