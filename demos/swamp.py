"""A boardwalk under 37 lamps, which leads past stilt shacks into a cypress swamp at dusk. swamp.toml is its look."""

from itertools import pairwise
from math import cos, pi, radians, sin
from random import Random

from bpy.types import Scene
from mathutils import Matrix, Vector, noise

from .. import add_effect, create_material
from ..authoring.modelling import Kit, Point, Solid, divided, rounded, sagging, tube
from ._modelling import ball, box, camera, curve, cylinder, named, paint_props, place_props

CYCLES = {"diffuse_bounces": 1}
DECK, FLOOR = 0.45, 1.15
WALK = ((-2.0, 1.0), (-2.0, 5.8), (-1.8, 8.5), (-0.5, 12), (0.3, 16), (-1.4, 21), (-5, 27), (-4.2, 34), (2, 49))
# These are the tops of the poles that carry the long string.
POLES = (
    (-2.95, 3.6, 3.8), (-2.85, 8.6, 3.85), (1.0, 12.6, 3.95), (-2.0, 19.2, 3.7), (-4.5, 24.4, 3.6), (-6.0, 29.5, 3.4),
    (-2.6, 35.0, 3.1), (-2.2, 41.0, 2.9), (1.8, 46.0, 2.7),
)  # fmt: skip
BANKS = ((-5.1, 9.0, 2.4, 3.4), (6.2, 9.4, 2.4, 1.9), (-8.0, 19.0, 3.6, 2.2), (12.5, 20.0, 3.0, 2.6))
# The composition rests on these cypresses, each with its height. The rest of the wood is sown.
TREES = (
    (-5.6, 10.6, 15), (7.4, 11.2, 15), (-9.4, 19.5, 18), (12.2, 21.5, 19), (-14.5, 26, 16), (9.5, 29, 22),
    (3.6, 40, 16), (15.5, 29, 16), (-16, 32, 20), (-7.2, 46, 14),
)  # fmt: skip
# These are patches on the water, each with its radius.
REEDS = ((1.9, 2.6, 0.35), (-3.3, 5.9, 0.6), (5.0, 7.0, 0.6), (-3.6, 12.5, 0.7), (-5, 16.5, 1.3), (9, 14, 1.4))
LILIES = ((0.6, 5.4, 1.1), (3.1, 6.3, 1.3), (2.8, 10.5, 1.2), (5.6, 12, 1.6), (-3.6, 15, 2.6))


def _skiff(kit: Kit) -> None:
    """A clinker-built boat with ribs, thwarts and an oar. Its bow points along +Y."""

    def hull(along: float, up: float, side: int, out: float = 0.0) -> Point:
        beam = 0.66 * (1 - max(along * 1.75 - 0.75, 0) ** 2.3) * (0.78 + 0.22 * min(along * 2.5, 1))
        sheer, y = 0.46 + 0.5 * (along - 0.35) ** 2, along * (3.3 + up * 0.35) - 1.8
        return side * (beam * sin(up * pi / 2) ** 0.75 + out + 0.005), y, sheer * (1 - abs(cos(up * pi / 2)) ** 0.9)

    stations, strakes = [i / 14 for i in range(15)], (0, 0.35, 0.58, 0.74, 0.88, 1)
    for side in (-1, 1):
        for low, high in pairwise(strakes):
            section = ((low, 0.025), (high, 0.008), (high, -0.012), (low, 0.005))[::-side]
            kit["hull"].loft([[hull(along, up, side, out) for up, out in section] for along in stations])
        tube(kit["planks"], [hull(along, 1, side) for along in stations], 0.032)
        for along in stations[1:-1:2]:
            tube(kit["planks"], [hull(along, up / 6, side, -0.025) for up in range(7)], 0.022, 4)
    for along in (0.08, 0.4, 0.68):
        edges = ((along, 0.84), (along + 0.06, 0.84), (along + 0.06, 0.89), (along, 0.89))
        kit["planks"].loft([[hull(at, up, side) for at, up in edges] for side in (-1, 1)])
    kit["hull"].sheet([[hull(0, up, side) for side in (-1, 1)] for up in strakes])
    tube(kit["planks"], [hull(1, 0, 1), hull(1, 0.7, 1), (0, 1.88, 0.78)], 0.035)
    kit["planks"].beam((-0.3, 0.9, 0.52), (0.95, -1.3, 0.56), 0.035, 0.06)


def _lantern(kit: Kit) -> None:
    """A hurricane lantern around a flame at the origin, with its foot 0.15 m below."""
    kit["rust"].turned(0, 0, [(0, -0.15), (0.06, -0.15), (0.06, -0.11), (0.02, -0.09)], 10)
    kit["rust"].turned(0, 0, [(0, 0.09), (0.065, 0.08), (0.03, 0.12), (0.025, 0.16)], 10)
    kit["flame"].turned(0, 0, [(0.02, -0.09), (0.04, -0.03), (0.035, 0.03), (0.02, 0.08)], 8)
    bail = [(-0.06, 0, -0.13), (-0.09, 0, -0.05), (-0.08, 0, 0.14), (0, 0, 0.28), (0.08, 0, 0.14), (0.09, 0, -0.05)]
    tube(kit["rust"], rounded([*bail, (0.06, 0, -0.13)], 1), 0.006, 4)


def _marsh(scene: Scene, dice: Random) -> None:
    box(scene, "Water", (-120, -10, 120, 220), -0.5, 0)
    for x, y, wide, deep in BANKS:
        steps, mud = [i / 10 - 1.2 for i in range(25)], Solid()
        dome = [[(x + u * wide, y + v * deep, 0.24 * (1 - u * u - v * v)) for u in steps] for v in steps]
        mud.sheet([[(u, v, z + 0.12 * noise.noise(Vector((u, v, 0)))) for u, v, z in row] for row in dome])
        mud.place(scene, "Mud Terrain", smooth=True)
    trees = list[Point](TREES)
    for index in range(36):
        y, bearing = 42 + index * 1.5, dice.uniform(-0.65, 0.65)
        if y > 75 or not -0.16 < bearing < 0.2:  # The lamps lead into a clearing.
            trees.append((bearing * y, y, dice.uniform(13, 20)))
    for x, y, height in trees:
        ball(scene, "Tree", (x, y, -0.1), height * 0.24, height, 0.45).rotation_euler.z = dice.uniform(0, 6)


def blockout(scene: Scene) -> None:
    dice, kit = Random(5), Kit()
    _marsh(scene, dice)
    curve(scene, "Walk", rounded([(x, y, 0) for x, y in WALK], 3))
    curve(scene, "Veranda", [(1.6, 15.2, 0), (9.2, 15.2, 0)])
    curve(scene, "Railing", [(4.1, 14.4, FLOOR), (9.1, 14.4, FLOOR), (9.1, 16, FLOOR)])
    box(scene, "House", (2.4, 16.1, 7.2, 22), FLOOR, FLOOR + 2.9)
    box(scene, "House", (7.2, 16.6, 9.4, 20), FLOOR, FLOOR + 2.3)
    box(scene, "House", (-13, 30, -8.2, 34.5), FLOOR, FLOOR + 2.9, 20)
    box(scene, "Porch Roof", (2, 14.2, 7.6, 16.2), FLOOR + 2.48, FLOOR + 2.52).rotation_euler.x = 0.3
    for x in (2.3, 4.1, 5.8, 7.4):
        box(scene, "Porch Column", (x - 0.06, 14.34, x + 0.06, 14.46), FLOOR, FLOOR + 2.24)
    for x, y, z in POLES:
        line = divided([(x + dice.uniform(-0.2, 0.2), y, -0.3), (x, y, z + 0.25)], 4)
        tube(kit["poles"], rounded([(u + dice.gauss(0, 0.02), v, w) for u, v, w in line], 1), 0.055, 8)
    for x, y, z in ((-3.7, 7.6, 0.02), (-4.1, 8.3, 0.1), (4.9, 9.2, -0.1), (8.3, 15.6, FLOOR)):
        cylinder(scene, "Barrel", (x, y, z), 0.3, 0.88)
    for x, y, z, heading in ((-3.3, 9.4, 0.0, 25), (6.2, 15.3, FLOOR, 10), (4.2, 8.6, -0.15, 40)):
        box(scene, "Crate", (x - 0.35, y - 0.3, x + 0.35, y + 0.3), z, z + 0.6, heading)
    with kit.at((1.1, 8.4, -0.1), -38):
        kit.matrix @= Matrix.Rotation(radians(7), 4, "Y")
        _skiff(kit)
    for place in ((-3.7, 7.6, 1.05), (4.2, 8.6, 0.6)):
        with kit.at(place):
            _lantern(kit)
    place_props(scene, kit)
    camera(scene, (-0.2, -0.2, 2.1), (radians(88.5), 0, radians(-2)), focus=(11.0, 2.4), lens=32, clip_end=400)


def before_look(scene: Scene) -> None:
    """These generators follow curves, and the look then dresses what they make."""
    add_effect("boardwalk", scene=scene, on=named(scene, "Walk"), width=1.4, height=DECK, unevenness=1.0, missing=0.03)
    add_effect("boardwalk", scene=scene, on=named(scene, "Veranda"), height=FLOOR, ropes=False, unevenness=0.3)
    add_effect("balustrade", scene=scene, on=named(scene, "Railing"), form="timber", height=0.85, spacing=1.7)


def after_look(scene: Scene) -> None:
    eave = [(2.1, 14.2, 3.33), (4.8, 14.2, 3.33), (7.5, 14.2, 3.33), (9.3, 16.5, 3.2)]
    for hooks, sag, values in (
        (POLES, 0.4, {"count": 30, "power": 130, "spread": 135, "lamp_size": 0.62, "glow": 0.45, "glow_length": 2.1}),
        (eave, 0.1, {"count": 7, "power": 95, "spread": 160, "lamp_size": 0.45, "glow": 0.3, "glow_length": 0.9}),
    ):
        # The spans differ in length, so the curve droops in place of the effect's even sag.
        wire = curve(scene, "Lamps", [hooks[0], *(p for span in pairwise(hooks) for p in sagging(*span, sag)[1:])])
        add_effect("lamp-string", scene=scene, on=wire, sag=0.0, spans=8, color="#ffae55", **values)
    for place in ((-3.7, 7.6, 1.05), (4.2, 8.6, 0.6)):
        flame = {"color": "#ffa548", "radius": 0.03, "flicker": 0.15, "glow": 1.4, "glow_size": 0.9}
        add_effect("light-pool", place, scene, power=35, **flame)
    named(scene, "Hero Flame")[0].visible_shadow = False  # The lanterns' lights are inside their glass.
    for variant, patches in (("reeds", REEDS), ("lily-pads", LILIES)):
        for x, y, radius in patches:
            growth = {"variant": variant, "color": "#4a5e2e", "ground": named(scene, "Water")[0], "patch": True}
            add_effect("grass", (x, y, 0), scene, scale=radius, **growth)
    for seed, (place, scale) in enumerate(
        (((-7, 16, 0), (6, 2.5, 2.2)), ((8, 25, 0), (11, 3, 4.5)), ((-6, 28, 0), (14, 4, 3)), ((7, 13, 0), (6, 1.2, 1)))
    ):
        mist = {"color": "#8fb4ba", "brightness": 0.52, "opacity": 0.55, "wisp_size": 1.3, "planes": 2}
        add_effect("fog-bank", place, scene, scale=scale, seed=seed, **mist)
    add_effect("smoke", (3.6, 18.5, 5.6), scene, variant="steam", count=22, density=0.5, size=0.25, wind=(-0.6, 0, 0))
    palette = {
        "hull": create_material(
            "timber", variant="beam", paint={"tint": "#5f8f8c", "peeling": 0.55, "patch_size": 0.2}
        ),
        "planks": create_material("timber", variant="beam", wood="#6f5f49", weathering=0.6),
        "poles": create_material("bark", outer="#51483a", inner="#352c21", ridge_width=0.02),
        "rust": create_material("junk", variant="rusted"),
        "flame": create_material("neon", gas="#ffa030", brightness=0.8, unevenness=0.8),
    }
    paint_props(scene, palette)
