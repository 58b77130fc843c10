"""The gallery's sets for rock, ground, plants and water. Each is named after its material."""

from itertools import product
from math import cos, exp, floor, hypot, sin, sinh, tau
from random import Random

import bpy
from _gallery_buildings import fallen
from _gallery_land import Relief, boulder, clouds, diced, fused, hills, limb, mesh, sheet, stalks, strewn, terrain
from _gallery_props import Stage, dress, round_thing
from bpy.types import Object, Scene
from mathutils import Matrix, Vector, noise

from scaena.nodes.graph import Float, Shader, node, ramp, shading
from scaena.nodes.targets.blender import emit

DUSTY = {"cracks": 0.0, "clods": 0.0, "moisture": 0.0, "litter": 0.0, "clod_size": 0.02}  # Soil, on a loose stone.


def _stones(scene: Scene, relief: Relief, places: list[tuple[float, float, float]]) -> list[Object]:
    """Half-buried stones, each given as east, north and radius."""
    return [
        boulder(scene, (x, y, relief(x, y) + size * 0.05), (size, size * 0.8, size * 0.6), index, detail=4)
        for index, (x, y, size) in enumerate(places)
    ]


def _around(relief: Relief, places: list[tuple[float, float, float]], count: int) -> list[tuple[float, float, float]]:
    """Points on the ground at the foot of these stones."""
    dice = Random(4)
    spots = [(x, y, size * dice.uniform(0.9, 1.35), dice.uniform(0, tau)) for x, y, size in places * count]
    flat = [(x + cos(turn) * out, y + sin(turn) * out * 0.8) for x, y, out, turn in spots]
    return [(x, y, relief(x, y) - 0.01) for x, y in flat]


def _thin_leaves(ob: Object, colors: dict[float, str]) -> None:
    """Each separate piece takes one of these colours, and lets the sun through."""
    tint = ramp(node("ShaderNodeNewGeometry").out(Float, "Random Per Island"), colors)
    face = node("ShaderNodeBsdfPrincipled", {"Base Color": tint, "Specular IOR Level": 0.2}).out(Shader)
    both = shading.mix_shaders(face, node("ShaderNodeBsdfTranslucent", {"Color": tint}).out(Shader), 0.3)
    ob.active_material = material = bpy.data.materials.new("Leaves")
    material.node_tree.nodes.clear()
    emit.write(material.node_tree, [node("ShaderNodeOutputMaterial", {0: both})])


def _long_grass(scene: Scene, roots: list[tuple[float, float, float]], tall: float, count: int, dryness: float) -> None:
    green = 0.9 - dryness * 0.88
    _thin_leaves(stalks(scene, roots, tall, count), {0.0: "#6f9042", green: "#a6b865", green + 0.08: "#d6c798"})


def _toward_the_sun(stage: Stage, angle: float) -> Stage:
    """A set that faces south, turned to the west, with its views."""
    turn = Matrix.Rotation(-angle, 4, "Z")
    for ob in stage[0]:
        ob.data.transform(turn)
    return stage[0], [((turn @ Vector(eye))[:], (turn @ Vector(target))[:]) for eye, target in stage[1]]


def _bend(y: float) -> float:
    return -0.12 * y + 0.03 * min(y * y, 60.0)


def _track(x: float, y: float) -> float:
    """Two wheel ruts, with what the wheels have pushed aside."""
    aside = abs(abs(x + clouds(x, y, 0.5) * 0.04) - 0.8)
    berm = exp(-(((aside - 0.24) / 0.09) ** 2)) * (0.03 + clouds(x, y, 0.17) * 0.04)
    tread = max(min(sin(y * 34 + aside * 30) * 2, 1.0), -1.0) * max(0.011 - abs(y) * 0.002, 0.0)
    rut = exp(-((aside / 0.16) ** 4)) * (0.035 + clouds(x, y, 1.1) * 0.04 + tread)
    return hills(x, y) * 0.3 + clouds(x, y, 0.3) * 0.02 + berm - rut


def _verges(scene: Scene, dryness: float) -> None:
    """Grass and a few stones on both sides of the track."""

    def ground(x: float, y: float) -> float:
        return _track(x - _bend(y), y)

    dice = Random(3)
    rows = [(dice.choice((-1, 1)) * (1.3 + dice.random() ** 0.7 * 3), dice.uniform(-1, 9)) for _ in range(1500)]
    roots = [(x + _bend(y), y, _track(x, y) - 0.01) for x, y in rows if clouds(x, y, 0.8) + abs(x) * 0.2 > 0.4]
    _long_grass(scene, roots, 0.22, 40, dryness)
    dress(_stones(scene, ground, [(-1.75, 1.3, 0.26), (-1.4, 0.9, 0.1), (1.5, 2.6, 0.2)]), "granite")


def _loose(scene: Scene, count: int, largest: float) -> Object:
    """Stones that the wheels have thrown out of the ruts."""
    dice = Random(2)
    spots = [(dice.gauss(0, 0.9), dice.gauss(0, 1.0), dice.random() ** 5 * largest + 0.005) for _ in range(count)]
    spots = [(x, y, size) for x, y, size in spots if abs(abs(x) - 0.8) > 0.17 and clouds(x, y, 0.5) > -0.1]
    return strewn(scene, [(x + _bend(y), y, _track(x, y) + size * 0.3 + largest * 0.1, size) for x, y, size in spots])


def soil(scene: Scene) -> Stage:
    _verges(scene, dryness=0.7)
    dress(_loose(scene, 3000, 0.028), "soil", dry_earth="#a3967f", **DUSTY)
    ground = diced(terrain(scene, _track, True, _bend))
    return [ground], [((0.05, -0.85, 0.62), (-0.05, -0.3, 0)), ((0.8, -2.0, 1.25), (0.0, 0.2, 0.0))]


def gravel(scene: Scene) -> Stage:
    def dust(x: float, y: float) -> float:
        """It lies under the stones, and comes up between them in the ruts."""
        return _track(x, y) - 0.03 + exp(-(((abs(x) - 0.8) / 0.24) ** 4)) * (0.031 + clouds(x, y, 0.6) * 0.012)

    _verges(scene, dryness=0.4)
    dress(terrain(scene, dust, True, _bend), "gravel", variant="path", stone_size=0.009, dust="#958875")
    dress(_loose(scene, 7000, 0.028), "soil", dry_earth="#a59c8e", damp_earth="#7d766b", **DUSTY)
    ground = diced(terrain(scene, _track, True, _bend), 1.5)
    return [ground], [((0.1, -0.42, 0.58), (0, 0, 0)), ((0.8, -2.0, 1.25), (0.0, 0.2, 0.0))]


def turf(scene: Scene) -> Stage:
    def pasture(x: float, y: float) -> float:
        return hills(x, y) * 0.6 + clouds(x, y, 0.45) * 0.06 + clouds(x, y, 0.17) * 0.02

    places = [(-1.4, 1.3, 0.42), (-0.8, 1.1, 0.17), (0.9, 3.2, 0.35)]
    dress(_stones(scene, pasture, places), "granite")
    _long_grass(scene, _around(pasture, places, 40), 0.22, 22, 0.35)
    return [terrain(scene, pasture, True)], [((0.25, -0.72, 0.62), (0, 0, 0)), ((0.9, -2.4, 1.15), (0.0, 0.3, 0.1))]


def sand(scene: Scene) -> Stage:
    def dunes(x: float, y: float) -> float:
        """Each climbs from the west to a brink, and slips down to the east."""
        phase = (x - 1.6) / 13 % 1.0
        profile = max(1 - phase * 5.0, (phase * 1.25 - 0.25) * abs(phase * 1.25 - 0.25), 0.0)
        tongues = abs(clouds(x * 0.15, y, 0.3)) * phase * max(1 - phase * 5.0, 0.0) * 1.6
        far = hills(x, y) * 0.25 * min(hypot(x, y) / 20, 1)
        return (profile - 0.72) * (1.5 + clouds(x * 0.3, y, 9) * 1.2) + tongues + far

    ground, level = terrain(scene, dunes, sway=lambda y: sin(y * 0.33) * -1.5 - y * 0.15), dunes(0, 0)
    _long_grass(scene, [(x, y, dunes(x, y) - 0.03) for x, y in ((-1.0, 0.6), (-0.9, 0.75), (-2.2, 2.4))], 0.4, 160, 0.6)
    near = ((0.75, -0.45, level + 0.55), (0.2, 0, level))
    return [diced(ground)], [near, ((1.2, -2.4, level + 1.15), (0.0, 1.5, level + 0.2))]


def snow(scene: Scene) -> Stage:
    places = [(-1.9, 1.3, 0.5), (-1.3, 0.6, 0.16), (-1.5, 4.2, 0.4)]

    def drifted(x: float, y: float) -> float:
        level = hills(x, y) * 0.6 + clouds(x * 0.45, y, 0.7) * 0.13 - x * 0.12
        for east, north, size in places:
            # The wind scours a moat around a stone, and leaves a tail behind it.
            along, aside = (x - east) / size, (y - north - (x - east) * 0.36) / size
            tail = exp(-abs(aside) * 1.5 - ((along - 1.2) / (2.6 if along > 1.2 else 0.8)) ** 2)
            level += size * (tail * 0.5 - exp(-(((hypot(along + 0.2, aside) - 1.1) / 0.35) ** 2)) * 0.13)
        return level

    dress(_stones(scene, drifted, places), "granite", feldspar="#8c857c", snow={"coverage": 0.6, "depth": 0.03})
    _long_grass(scene, _around(drifted, places, 3), 0.4, 9, 1.0)
    return [terrain(scene, drifted, True)], [((0.2, -1.1, 0.8), (-0.6, -0.6, 0.05)), ((1.9, -1.4, 1.5), (-0.6, 0.8, 0))]


def granite(scene: Scene) -> Stage:
    dress(terrain(scene), "turf", variant="parched", bare_patches=0.3, dryness=0.55)
    tor = [
        ((-0.6, 1.2, 0.4), (1.1, 1.3, 0.75)),
        ((1.1, 1.3, 0.5), (0.7, 1.2, 1.2)),
        ((-0.45, 1.25, 1.4), (1.05, 1.15, 0.36)),
        ((0.3, 1.5, 2.15), (1.35, 1.1, 0.6)),
        ((-2.6, 2.0, 0.4), (1.2, 1.2, 1.0)),
        ((2.5, 0.9, 0.2), (0.9, 0.9, 0.7)),
        ((-1.7, -0.2, 0.0), (0.55, 0.45, 0.35)),
        ((3.0, 4.5, 0.8), (1.8, 1.5, 1.6)),
    ]
    rocks = [boulder(scene, middle, half, index + 3, 30.0, 6) for index, (middle, half) in enumerate(tor)]
    feet = [(x, y - 0.1, half[0] * 0.95) for (x, y, z), half in tor if z < 1]
    _long_grass(scene, _around(hills, feet, 90), 0.36, 22, 0.7)
    rocks += fallen(scene, _around(hills, [(x, y - 0.3, size) for x, y, size in feet], 9), 0.25)
    return rocks, [((-1.0, -0.9, 1.1), (-0.7, 0.05, 0.74)), ((0.6, -6.0, 1.9), (0, 1, 1.15))]


def sandstone(scene: Scene) -> Stage:
    dress(terrain(scene, lambda x, y: hills(x, y) * 0.4), "sand")

    def face(i: int, j: int) -> tuple[float, float, float]:
        """Thick and thin beds, each broken into blocks that stand out or have fallen."""
        x, z, out = i * 0.06, j * 0.035, 0.0
        for thick, long, depth in ((1.0, 1.7, 0.17), (0.3, 0.7, 0.08)):
            bed = floor(z / thick + sin(z * 2.3 / thick) * 0.4)
            block = floor(x / long + sin(bed * 7.0) * 9 + sin(x * 1.9 / long + bed) * 0.4)
            out += (noise.cell((0.5, bed + 0.5, thick)) + noise.cell((block + 0.5, bed + 0.5, 7.5))) * depth * 0.7
        out += abs(clouds(x, 9, 3.2, z * 0.25)) * -1.0 + clouds(x, 2, 0.6, z * 2) * 0.08 + clouds(x, 4, 0.15, z) * 0.02
        east = x + clouds(x, 3, 0.5, z) * 0.1 + clouds(x, 5, 0.12, z) * 0.025
        up = z + clouds(x, 0, 5) * z * 0.15 + clouds(x, 7, 0.3, z) * 0.03
        return east, out + z * 0.2 + max(z - 3.4, 0.0) ** 3 * 1.2 + 0.6, up

    wall = sheet(scene, "Bluff", [[face(i, j) for i in range(-110, 110)] for j in range(-15, 135)])
    wall.data.set_sharp_from_angle(angle=0.5)
    dice = Random(5)
    scree = [(dice.uniform(-4, 5), 0.2 - dice.random() * 1.5, 0.04 + dice.random() ** 5 * 0.35) for _ in range(70)]
    fallen = [boulder(scene, (x, y, r * 0.2), (r, r * 0.8, r * 0.5), i, 60.0, 3) for i, (x, y, r) in enumerate(scree)]
    for stone in fallen:
        stone.data.set_sharp_from_angle(angle=0.3)
    views = [((1.0, -1.1, 1.7), (0.9, 0.2, 1.6)), ((1.6, -7.2, 1.9), (0, 0, 1.75))]
    return _toward_the_sun(([wall, *fallen], views), 0.25)


def basalt(scene: Scene) -> Stage:
    dress(terrain(scene, lambda x, y: hills(x, y) * 0.1), "gravel", variant="ballast", fines=0.3)

    def face(x: float, z: float) -> tuple[float, float, float]:
        """Buttresses and gullies, which lean back in ledges along the dip."""
        bed = z + x * 0.35 + clouds(x, 0, 2.5) * 1.2
        back = (bed + sin(bed * 3.2) * 0.3) * 0.4 - x * 0.14 + max(z - 4.2 - x * 0.4, 0.0) ** 2 * 1.5
        return x, back - abs(clouds(x, 5, 2.6, z * 0.2)) * 1.7 + 1.0, z

    wall = sheet(scene, "Cliff", [[face(i * 0.1, j * 0.1) for i in range(-65, 65)] for j in range(-4, 62)])
    dice = Random(5)
    scree = [(dice.uniform(-4, 4), 0.7 - dice.random() * 1.7, 0.05 + dice.random() ** 4 * 0.3) for _ in range(150)]
    fallen = [boulder(scene, (x, y, r * 0.3), (r, r * 0.8, r * 0.7), i, 90.0, 3) for i, (x, y, r) in enumerate(scree)]
    for stone in fallen:
        stone.data.set_sharp_from_angle(angle=0.3)
    dress(diced(wall, 1.3), "basalt", cragginess=1.0, displacement=True)
    views = [((0.3, -1.6, 2.3), (0.4, 1.0, 1.9)), ((-0.4, -5.8, 1.9), (0.3, 1, 1.6))]
    return fallen, _toward_the_sun(([wall, *fallen], views), 0.3)[1]


def bark(scene: Scene) -> Stage:
    dress(terrain(scene), "turf")
    parts = [
        limb(scene, (0, 0, -0.5), (0.15, 0, 3.6), (0.39, 0.29), 0.9),
        limb(scene, (0, 0, 1.25), (-1.5, 0.6, 3.0), (0.21, 0.13), 0.35),
    ]
    for turn, reach in ((2.4, 0.7), (3.3, 0.85), (4.4, 0.7), (5.2, 0.9), (6.2, 0.7)):
        foot, toe = (cos(turn) * 0.2, sin(turn) * 0.2, 0.25), (cos(turn) * reach, sin(turn) * reach, -0.4)
        parts.append(limb(scene, foot, toe, (0.17, 0.13)))
    _long_grass(scene, _around(hills, [(0, 0, 0.7), (0, 0, 1.0)], 45), 0.18, 40, 0.3)
    others = [limb(scene, (x, y, -0.3), (x - 0.2, y, 8), (0.33, 0.2), 0.8) for x, y in ((-0.5, 6), (5.9, 4), (9, 12))]
    dress(others, "bark")
    tree = diced(fused(scene, parts, 0.04, 25), 1.5)
    return [tree], [((-0.42, -1.0, 0.9), (0.0, -0.05, 0.88)), ((-1.5, -2.7, 1.5), (-0.15, 0, 0.72))]


def _lathed(scene: Scene, middle: tuple[float, float], profile: list[tuple[float, float]]) -> Object:
    turns = [tau * step / 64 for step in range(64)]
    rings = [[(cos(turn) * radius, sin(turn) * radius, z) for turn in turns] for radius, z in profile]
    (ob := sheet(scene, "Lathed", rings, closed=True)).location = (*middle, 0)
    return ob


def thatch(scene: Scene) -> Stage:
    """Two round houses, whose roofs have thick, rounded eaves and a cap that is bound down with withies."""
    dress(terrain(scene), "turf", variant="pasture")
    eaves = [(1.5, 1.62), (1.75, 1.62), (2.0, 1.78), (2.05, 1.84), (2.05, 1.91)]
    coat = [*eaves, *((2.0 - step * 0.15, 1.99 + step * 0.16) for step in range(10))]
    cap = [(0.6, 3.33), (0.78, 3.36), (0.8, 3.43), (0.5, 3.76), (0.17, 4.1), (0.11, 4.22), (0.17, 4.4), (0.0, 4.43)]
    roofs, dice, points = [], Random(3), []
    for middle in ((0, 0), (4.0, 4.2)):
        dress(_lathed(scene, middle, [(1.6, -0.5), (1.6, 1.7)]), "rubble")
        roofs += [diced(_lathed(scene, middle, profile), 2.0) for profile in (coat, cap)]
        for radius, z in ((0.72, 3.54), (0.64, 3.63), (0.13, 4.2)):
            withy = round_thing("torus", major_radius=radius, minor_radius=0.016, location=(*middle, z))
            dress(withy, "bark", furrows=0.1)
        for _ in range(3500):
            turn, radius = dice.uniform(0, tau), 2.03 - dice.random() ** 1.5 * 1.3
            out = Vector((cos(turn), sin(turn), 0))
            foot = out * radius + Vector((*middle, 4.11 - radius * 1.067))
            run = (out + Vector((0, 0, -0.85)) + noise.noise_vector(foot * 40) * 0.5) * dice.uniform(0.04, 0.15)
            side = Vector((-out.y, out.x, 0)) * 0.002
            points += [foot - side, foot + run - side, foot + run + side, foot + side]
    strays = mesh(scene, "Strays", points, [range(start, start + 4) for start in range(0, len(points), 4)])
    _thin_leaves(strays, {0.0: "#9b9488", 1.0: "#d0bf9b"})
    return roofs, [((0.05, -2.65, 2.4), (0.15, -1.8, 2.22)), ((0.3, -5.6, 1.9), (0.9, 0, 2.7))]


def _shrub(scene: Scene, middle: tuple[float, float, float], half: tuple[float, float, float], blunt: float) -> Object:
    """A clipped shape, made shaggy at the scale of its twigs."""
    ob = round_thing("ico_sphere", subdivisions=7 if max(half) > 1.5 else 6)
    for vertex in ob.data.vertices:
        point = vertex.co / sum(abs(part) ** blunt for part in vertex.co) ** (1 / blunt) * Vector(half) + Vector(middle)
        vertex.co = point + vertex.co * (noise.noise(point * 1.8) * 0.15 + noise.noise(point * 6.5) * 0.09)
    ob.data.shade_smooth()
    return ob


def _shoots(scene: Scene, shrub: Object, count: int) -> Object:
    """This year's growth stands out of a shrub, with folded leaves in pairs."""
    dice, points, faces = Random(1), [], []
    for vertex in dice.sample([each for each in shrub.data.vertices if each.normal.y < 0.5 and each.co.z > 0.1], count):
        run = (vertex.normal + Vector([dice.gauss(lift, 0.45) for lift in (0, 0, 0.6)])).normalized()
        side = (Matrix.Rotation(dice.uniform(0, tau), 3, run) @ run.orthogonal()).normalized()
        pairs, first = dice.randint(2, 4), len(points)
        points += [vertex.co - side * 0.002, vertex.co + side * 0.002, vertex.co + run * pairs * 0.025]
        faces.append(range(first, first + 3))
        for pair in range(1, pairs + 1):
            side = run.cross(side)
            for out in (side, -side):
                along = (out + run * dice.uniform(0.1, 1.2)).normalized() * dice.uniform(0.03, 0.052)
                foot, first = vertex.co + run * pair * 0.025, len(points)
                points += [foot, foot + along]
                for edge in (run.cross(along) * sign * 0.3 + run * 0.004 for sign in (-1, 1)):
                    points += [
                        foot + along * share + edge * wide for share, wide in ((0.78, 0.7), (0.5, 1), (0.2, 0.8))
                    ]
                faces += [(first, first + 1, *range(start, start + 3)) for start in (first + 2, first + 5)]
    (ob := mesh(scene, "Shoots", points, faces)).data.shade_flat()
    _thin_leaves(ob, {0.0: "#4d6a37", 0.7: "#7d9648", 1.0: "#a1ad5c"})
    return ob


def foliage(scene: Scene) -> Stage:
    dress(terrain(scene, lambda x, y: hills(x, y) * 0.1), "turf", variant="lawn")
    shrubs = [
        _shrub(scene, (0.4, 0.6, 0.92), (2.4, 0.6, 0.75), 5.0),
        _shrub(scene, (-1.9, -0.8, 0.6), (0.55, 0.55, 0.47), 2.0),
    ]
    feet = [(-1.9, -0.85), *((x * 0.35 - 1.7, 0.35) for x in range(12))]
    stems = [limb(scene, (x, y, -0.1), (x + lean, y, 0.6), (0.025, 0.015)) for x, y in feet for lean in (-0.2, 0.15)]
    beds = [
        boulder(scene, (0.4, 0.5, 0), (2.7, 0.85, 0.08), 1, 8.0),
        boulder(scene, (-1.9, -0.8, 0), (0.6, 0.6, 0.06), 2, 3.0),
    ]
    dress(stems, "bark", ridge_width=0.01)
    dress(beds, "soil", variant="tilled", litter=1.0)
    shoots = [_shoots(scene, shrub, count) for shrub, count in zip(shrubs, (2200, 600), strict=True)]
    views = [((0.5, -0.95, 1.15), (0.7, 0.0, 1.05)), ((-1.5, -3.9, 1.0), (-0.9, 0, 0.85))]
    return shrubs, _toward_the_sun(([*shrubs, *shoots, *stems, *beds], views), 0.4)[1]


def _lilies(scene: Scene, places: list[tuple[float, float]]) -> None:
    """Flowers, each of three whorls of petals."""
    points = []
    for (x, y), whorl, petal in product(places, range(3), range(10)):
        turn, rise = (petal + whorl * 0.4) * tau / 10, 0.3 + whorl * 0.42
        along = Vector((cos(turn) * cos(rise), sin(turn) * cos(rise), sin(rise))) * (0.06 - whorl * 0.008)
        foot, side = Vector((x, y, 0.004)), Vector((-sin(turn), cos(turn), 0)) * 0.011
        points += [foot, foot + along * 0.55 - side, foot + along + Vector((0, 0, 0.008)), foot + along * 0.55 + side]
    petals = mesh(scene, "Lilies", points, [range(start, start + 4) for start in range(0, len(points), 4)])
    _thin_leaves(petals, {0.0: "#eee8dc", 1.0: "#ecd5d2"})


def pond(scene: Scene) -> Stage:
    def basin(x: float, y: float) -> float:
        out = hypot(x * 0.75, y) + clouds(x, y, 2.5) * 1.6 + clouds(x, y, 0.6) * 0.3
        return max(min((out - 4.2) * 0.45, 0.35), -0.5) + max(hills(x, y), 0.0) * min(out / 12, 1.0) ** 2

    dress(terrain(scene, basin), "turf")
    dress(_stones(scene, basin, [(-2.2, 3.7, 0.5), (-1.4, 3.8, 0.28), (2.6, 3.7, 0.4)]), "granite")
    dice = Random(6)
    spots = [(dice.uniform(-6, 4), dice.uniform(1, 6)) for _ in range(2200)]
    roots = [(x, y, basin(x, y)) for x, y in spots if abs(basin(x, y)) < 0.22 and clouds(x, y, 1.3) > 0.0]
    _long_grass(scene, roots, 0.95, 18, 0.4)
    trunks = [limb(scene, (x, y, 0), (x + 0.3, y, 9), (0.24, 0.14), 0.8) for x, y in ((-3.6, 5.4), (0.4, 5.8))]
    dress(trunks, "bark")
    _lilies(scene, [(1.12, -0.42), (1.55, 0.25), (0.85, -0.05)])
    return [round_thing("plane", size=16)], [((0.7, -1.15, 0.62), (1.25, -0.25, 0)), ((1.9, -2.9, 1.5), (0.3, 0.9, 0))]


def sea(scene: Scene) -> Stage:
    reef = [(-5.5, 8.5, 2.6, 1.4), (-2.5, 8.5, 2.2, 1.3), (0, 6, 1.7, 0.9), (3.2, 3, 0.9, 0.55), (-3, 2.5, 1.3, 0.5)]
    reef += [(4.2, 2.4, 0.45, 0.2), (1.4, 4.7, 0.7, 0.3), (-1.6, 3.6, 0.6, 0.2)]
    rocks = [boulder(scene, (x, y, -0.1), (r * 1.1, r * 0.8, h), i, 12.0, 3) for i, (x, y, r, h) in enumerate(reef)]
    rock = {"bed_thickness": 0.7, "fracture_spacing": 1.7, "cragginess": 0.95, "damp_height": 0.7}
    dress([diced(each) for each in rocks], "basalt", coastal_moss=0.15, displacement=True, **rock)
    steps = [sinh(i / 26) * 6 for i in range(-62, 63)]
    water = diced(sheet(scene, "Sea", [[(x, y + 3, 0) for x in steps] for y in steps]), 2.5)
    return [water], [((0.3, -0.6, 2.2), (2.8, 2.6, 0)), ((-5, -4.5, 4.9), (-0.8, 4.1, 0))]


def stream(scene: Scene) -> Stage:
    def level(x: float, y: float) -> float:
        """The water drops over two ragged ledges, and boils under each."""
        height = 0.0
        for ledge, drop in ((0.75, 0.22), (1.6, 0.3)):
            past = y - ledge + clouds(x, ledge * 9, 0.55) * 0.45
            boil = exp(-(((past + 0.08) / 0.36) ** 2)) * (clouds(x, y, 0.17) * 0.05 + clouds(x, y, 0.05) * 0.016)
            boil += min(max(past + 0.3, 0.0), 0.3) * 0.3 * (past < 0.32) * (1 - max(past / 0.32, 0.0))
            height += drop * sin(min(max(past / 0.32, 0.0), 1.0) * tau / 4) + boil
        return height

    def banks(x: float, y: float) -> float:
        out = abs(x - sin(y * 0.5) * 0.4) + clouds(x, y, 0.9) * 0.4
        return min(max(y * 0.4 - 0.15, 0.0), 0.55) + min((out - 1.45) * 0.5, 0.2) + hills(x, y) * min(out / 9, 1.0)

    dress(terrain(scene, banks), "turf")
    dice = Random(7)
    rows = [(dice.choice((-1, 1)) * dice.uniform(1.1, 1.65), dice.uniform(-2, 5), dice.random()) for _ in range(170)]
    places = [(x + sin(y * 0.5) * 0.4, y, 0.07 + share**4 * 0.33) for x, y, share in rows]
    places += [(-0.55, 0.9, 0.27), (0.55, 0.85, 0.2), (0.1, 1.75, 0.25), (1.1, 1.6, 0.35), (-0.75, 1.8, 0.38)]
    for water, start, end in ((0.0, -9, 0.75), (0.22, 0.75, 1.6), (0.52, 1.6, 9)):
        beside = [place for place in places if start <= place[1] < end]
        stones = _stones(scene, lambda x, y: max(level(x, y) - 0.03, banks(x, y)), beside)
        rock = {"dark_rock": "#62625f", "light_rock": "#9c9a92", "damp_height": 0.09, "cragginess": 0.6}
        dress(stones, "basalt", waterline=water, **rock)
    verge = [(x * 1.4 + sin(y * 0.5) * 0.4, y) for x, y, _ in rows]
    _long_grass(scene, [(x, y, banks(x, y)) for x, y in verge], 0.35, 70, 0.25)
    ys = [-12.0, *(step * 0.014 - 0.4 for step in range(185)), 30.0]
    water = sheet(scene, "Stream", [[(x, y, level(x, y)) for x in (i * 0.014 for i in range(-150, 170))] for y in ys])
    return [water], [((0.1, -1.35, 0.58), (0.0, -0.42, 0)), ((-0.2, -2.1, 1.2), (0.25, 0.7, 0.15))]
