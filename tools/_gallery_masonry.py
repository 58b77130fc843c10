"""The gallery's sets for walls, roofs and floors. Each is named after its material."""

from math import cos, pi, sin

from _gallery_props import Stage, ground, plain, round_thing
from bpy.types import Scene

import scaena
from scaena.nodes.effects.shared.modelling import Solid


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
    return _roofs(scene, 3.0, "rubble")


def _court(scene: Scene, around: str, height: float, distance: float) -> Stage:
    """A floor with steps and columns, seen against the light."""
    props = [plain(scene, (-30, 4 + step * 0.35, 30, 9), 0, 0.16 * (step + 1)) for step in range(2)]
    props += [round_thing("cylinder", radius=0.3, depth=4, location=(x, 5.1, 2.3)) for x in range(-21, 6, 3)]
    props.append(plain(scene, (-30, 7, 30, 9), 0, 5))
    scaena.assign_material(scaena.create_material(around), props)
    near = ((1.3, -0.1, height), (0.6 + 0.25 * (height < 0.8), 0.55, 0))
    return [ground(scene)], [near, ((distance * 0.75, 1.5 - distance, 1.7), (0, 1.5, 0))]


def cobblestone(scene: Scene) -> Stage:
    return _court(scene, "rubble", 0.7, 3.2)


def opus_incertum(scene: Scene) -> Stage:
    return _court(scene, "travertine", 1.25, 3.6)


def opus_sectile(scene: Scene) -> Stage:
    objects, (near, _) = _court(scene, "travertine", 0.8, 3.0)
    return objects, [near, ((1.0, 0.4, 1.45), (-0.6, 2.4, 0))]


def mosaic(scene: Scene) -> Stage:
    return _court(scene, "marble", 0.75, 2.2)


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


def rubble(scene: Scene) -> Stage:
    return _towered(scene, 1.5, 5.5)


def stucco(scene: Scene) -> Stage:
    objects, (_, far) = _towered(scene, 1.4, 6.0)
    return objects, [((-1.4, -1.5, 1.7), (-1.7, 0, 1.7)), far]


def concrete(scene: Scene) -> Stage:
    return _towered(scene, 1.6, 6.0)


def travertine(scene: Scene) -> Stage:
    return _towered(scene, 1.3, 6.5)


def variation(scene: Scene) -> Stage:
    """A row of houses that share one material."""
    houses = [plain(scene, (x, x % 2 * 0.3, x + 2.95, 6), 0, 4.5 + x % 5 * 0.4) for x in range(-15, 6, 3)]
    scaena.assign_material(scaena.create_material("stucco", variant="ochre"), houses)
    ground(scene)
    return houses, [((-3.2, -4.5, 1.6), (-3, 0, 1.8)), ((-9, -17, 2), (-4.5, 0, 2.8))]
