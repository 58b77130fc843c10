"""A Roman harbour city on four terraces above basalt cliffs, at golden hour. urbs.toml is its look."""

from math import radians
from random import Random

from bpy.types import Scene

from .. import add_effect, add_plaque, create_material
from ..authoring.modelling import Kit, circle, corners, grown
from . import _harbour as harbour
from ._modelling import ball, box, camera, curve, cylinder, named, paint, paint_props, place_props, turned, wedge

CYCLES = {"filter_width": 1.2, "diffuse_bounces": 2}
QUAY, TOWN, FORUM, GARDEN, SUMMIT, CHANNEL = 1.35, 6.75, 9.9, 13.05, 16.2, 15.3
# Each has its top, the stretch of its south wall that takes the plaque, and the plaque's words.
TERRACES = (
    ((-7, 0, 34, 35), FORUM, (-5.5, 0.0), "FORVM"),
    ((1, 7.5, 30, 33), GARDEN, (2.5, 8.0), "HORTI"),
    ((8, 14, 25, 31), SUMMIT, (8.7, 12.9), "SPQR"),
)
# For each level, the footprint and the storeys of its houses.
HOUSES = {
    TOWN: (
        (-13.8, 3.5, -9.2, 9, 2), (-13.6, -2.6, -9.6, 3.5, 1), (-25.6, 22.5, -20.4, 27.5, 2), (-25.8, 27.5, -21, 33, 3),
        (-19, 26, -13, 32, 2), (-12.4, 29, -7.6, 36, 3), (16.6, -7.4, 22.6, -2, 2), (22.6, -6.8, 28, -1.6, 3),
        (29.5, -9, 36, -3.6, 2), (24.6, -15.6, 31.4, -11, 1), (31.4, -17, 36.6, -10.6, 2), (30.4, -23.4, 36.4, -19, 1),
        (36.2, -1.5, 41, 5, 3), (35.6, 5, 41, 13, 2), (17, -22.8, 22.4, -18.6, 1),
    ),
    FORUM: ((-5.8, 22, -0.6, 27.8, 2), (-5.6, 27.8, -0.8, 34, 3), (27, 1.4, 33, 6, 2)),
    GARDEN: ((25.4, 9, 29.6, 15.6, 2), (2.2, 25, 6.8, 31.8, 2)),
}  # fmt: skip
LAWNS = (((-26, 10, -16, 15.8), TOWN), ((19.6, 8.6, 24.8, 13.2), GARDEN), ((-6, 10.5, 0, 15.8), FORUM))
CYPRESSES = (
    *((x, y, SUMMIT) for x in (9.3, 23.7) for y in (20, 23.3, 26.6, 30)), (21, 12.4, GARDEN), (23.6, 12.4, GARDEN),
    (-8.4, 11, TOWN), (-8.6, 13.4, TOWN), (-19.3, 23, TOWN), (23.4, -10, TOWN), (29, -23.2, TOWN), (37.4, -7.5, TOWN),
    (32.3, 9, FORUM), (32.4, 12.5, FORUM), (15.2, -1.9, TOWN),
)  # fmt: skip
PINES = ((-24, 11.8, TOWN), (27.6, 21, GARDEN), (38.5, 18, TOWN), (-16.5, 33.4, TOWN), (26, -20.5, TOWN))
STALLS = ((10.4, -1.2), (13.2, -1.2), (-12.4, -5), (-9.4, -5.2), (-6.4, -5), (18.4, -11), (21.2, -12.4))
FIRES = ((13.2, 14.9, SUMMIT), (19.8, 14.9, SUMMIT), (2.2, 1, FORUM), (8.2, 1, FORUM), (8.2, -17.2, QUAY))
CROWDS = (
    ((-4, -7.5, 14, -5), TOWN, 18), ((0, 1.5, 14, 3), FORUM, 9), ((-6, 2, -4, 9), FORUM, 4),
    ((-2, -17.2, 12, -15), QUAY, 10), ((16.5, -17.5, 23.5, -14.5), TOWN, 7), ((14, 14.8, 19, 16), SUMMIT, 4),
)  # fmt: skip
SHIPS = (((2, -21, 0), 180, 1.0, None), ((-25, -4, 0), -60, 1.1, "crimson"), ((-9, -24, 0), -25, 0.55, "saffron"))


def _land(scene: Scene) -> None:
    box(scene, "Water", (-150, -150, 150, 150), -3, 0)
    for rect in ((-15, -9, 42, 38), (-27, 9, -14.9, 35), (15, -25, 38, -8.9)):
        box(scene, "Town Pavement", rect, -2.5, TOWN)
    for rect, top in (((41.9, -12, 78, 24), 6.2), ((26, 23, 62, 52), 9), ((-12, 37.9, 27, 62), 7.6)):
        box(scene, "Headland Terrain", rect, -2.5, top)
    for x, y, half, top in ((-36, 22, 1.5, 4.2), (24, -33, 1.0, 2.4), (-24, 50, 2.6, 6)):
        box(scene, "Rock", grown((x, y, x, y), half), -2.5, top, 25)
        ball(scene, "Shrub", (x, y, top), half, half * 1.3)
    for rect, top, _, _ in TERRACES:
        box(scene, "Terrace Ground", rect, top - 3.15, top)
    for rect, top in (((-9, -18, 15, -9), QUAY), ((9, -28, 12.6, -18), QUAY - 0.03), ((8, -33, 13.4, -28), QUAY)):
        box(scene, "Quay Ground", rect, -1, top)
    for west, east, y, top in ((2.9, 7.5, -0.5, FORUM), (10, 14, 7, GARDEN), (13.7, 19.3, 13.5, SUMMIT)):
        wedge(scene, "Stairs", (west, y - 4.2, east, y + 0.5), top - 3.15, (west, y + 0.5, east, y + 0.5), top)
    wedge(scene, "Stairs", (-0.5, -13, 7.6, -10.8), QUAY, (7.6, -13, 7.6, -10.8), TOWN)
    box(scene, "Landing", (7.6, -13, 10.4, -8.9), QUAY, TOWN - 0.01)
    for west, east, y, top in ((7.6, 34, 0, FORUM), (14.1, 30, 7.5, GARDEN), (19.4, 25, 14, SUMMIT)):
        box(scene, "Arches", (west, y - 0.45, east, y), top - 3.15, top)
    for (x, south, _, north), top, _, _ in TERRACES:
        box(scene, "Arches", (x - 0.45, south, x, north), top - 3.15, top)
    for (x, y, east, _), top, left, right in zip(
        (each[0] for each in TERRACES), (FORUM, GARDEN, SUMMIT), (2.7, 9.8, 13.5), (7.7, 14.2, 19.5), strict=True
    ):
        curve(scene, "Balustrade", [(x, 16.6 if y < 14 else 30.8, top), (x, y + 0.2, top), (left, y + 0.2, top)])
        curve(scene, "Balustrade", [(right, y, top), (min(east, 25.2), y, top)])
    for rect in ((-15, -9, 7.4, -8.5), (-15, -8.5, -14.5, 9), (15, -25, 38, -24.5), (15, -24.5, 15.5, -9)):
        box(scene, "Parapet Wall", rect, TOWN, TOWN + 0.7)


def _town(scene: Scene, dice: Random) -> None:
    for level, houses in HOUSES.items():
        for west, south, east, north, storeys in houses:
            box(scene, "House", (west, south, east, north), level, level + 0.5 + storeys * 2.8)
    for half, bottom, top in ((1.9, 0, 4.6), (1.3, 4.6, 8.2)):
        box(scene, "Light Tower", grown((10.7, -30.5, 10.7, -30.5), half), QUAY + bottom, QUAY + top)
    box(scene, "Temple Floor", (11.4, 18.8, 21.6, 30.6), SUMMIT, SUMMIT + 1.2)
    wedge(scene, "Stairs", (12.8, 16.7, 20.2, 18.8), SUMMIT, (12.8, 18.8, 20.2, 18.8), SUMMIT + 1.2)
    box(scene, "Cella", (13.7, 22.2, 19.3, 29), SUMMIT + 1.2, SUMMIT + 7.4)
    curve(scene, "Peristyle", corners((12.3, 19.7, 20.7, 29.7), SUMMIT + 1.2), True)
    wedge(scene, "Temple Roof", (11.7, 19.1, 21.3, 30.3), SUMMIT + 7.55, (16.5, 19.1, 16.5, 30.3), SUMMIT + 9.6)
    wedge(scene, "Cella", (13, 19.05, 20, 19.2), SUMMIT + 7.75, (16.5, 19.05, 16.5, 19.2), SUMMIT + 9.2)
    curve(scene, "Stoa", [(16, 6.8, FORUM), (16, 3.6, FORUM), (25.4, 3.6, FORUM), (25.4, 6.8, FORUM)])
    wedge(scene, "Stoa Roof", (15.5, 3.1, 25.9, 7.2), FORUM + 3.95, (17.6, 5.2, 23.8, 5.2), FORUM + 4.9)
    curve(scene, "Stoa", [(x, y, GARDEN) for x, y in circle(4.8, 11.8, 1.8, 10)[1:]], True)
    turned(scene, "Dome Metal", (4.8, 11.8, GARDEN + 3.7), [(r, z * 0.75) for r, z in circle(0, 0, 2.05, 24)[:7]], 20)
    box(scene, "Aqueduct", (-26.8, 17, 1, 19), TOWN, 12.3)
    box(scene, "Aqueduct", (-26.8, 17.1, 7.6, 18.9), 12.3, CHANNEL - 0.35)
    for south in (17.1, 18.55):
        box(scene, "Parapet Wall", (-27.6, south, 8, south + 0.35), CHANNEL - 0.35, CHANNEL)
    box(scene, "Channel", (-27.6, 17.45, 8, 18.55), CHANNEL - 0.5, CHANNEL - 0.1)
    cylinder(scene, "Well Prop", (-2.4, 4.8, FORUM), 1.4, 0.7)
    for x, y in STALLS:
        box(scene, "Counter Prop", (x - 1.1, y - 1.9, x + 1.1, y - 1.2), TOWN, TOWN + 0.9)
        curve(scene, "Stall", [(x - 1.25, y, TOWN + 2.6), (x + 1.25, y, TOWN + 2.6)])
    for x, y in ((4.5, -14.2), (12, -14), (13, -16.5), (11.3, -21), (11.4, -25), (0.5, -14.2), (-7.5, -11.5)):
        box(scene, "Crate", (x, y, x + 0.9, y + 0.8), QUAY, QUAY + dice.choice((0.7, 1.4)), dice.uniform(-20, 20))
        cylinder(scene, "Barrel", (x - 0.6, y + dice.uniform(-0.3, 0.3), QUAY), 0.33, 0.85)
    for (west, south, east, north), level in LAWNS:
        box(scene, "Lawn", (west, south, east, north), level, level + 0.15)
        for _ in range(5):
            x, y = dice.uniform(west + 1, east - 1), dice.uniform(south + 1, north - 1)
            ball(scene, "Shrub", (x, y, level + 0.15), 0.9, dice.uniform(1.3, 2))
    for foot in CYPRESSES:
        ball(scene, "Tree", foot, 0.8, dice.uniform(5.8, 8), 0.06)
    for foot in PINES:
        ball(scene, "Tree", foot, 3, dice.uniform(6.3, 8), 0.6)


def blockout(scene: Scene) -> None:
    dice, kit = Random(4), Kit()
    _land(scene)
    _town(scene, dice)
    for (west, south, east, north), level, count in CROWDS:
        for _ in range(count):
            with kit.at((dice.uniform(west, east), dice.uniform(south, north), level), dice.uniform(0, 360)):
                harbour.figure(kit, dice.choice(harbour.CLOTHS))
    for place, scale in (((-2.4, 4.8, FORUM), 0.9), ((9.8, 15.8, SUMMIT), 0.9), ((23.2, 15.6, SUMMIT), 0.9)):
        with kit.at(place, 0, scale):
            harbour.statue(kit)
    with kit.at((-5.6, -14.9, QUAY), 40):
        harbour.crane(kit)
    for place, heading, scale, sail in SHIPS:
        with kit.at(place, heading, scale):
            harbour.ship(kit, sail)
    place_props(scene, kit)
    camera(
        scene,
        (-87.4, -88.4, 87.5),
        (radians(60), 0, radians(-45)),
        type="ORTHO",
        ortho_scale=106,
        shift_y=-0.03,
        clip_end=600,
    )


def before_look(scene: Scene) -> None:
    """These generators go on single objects, and the look then dresses what they make."""
    for name, effect, values in (
        ("Arches", "arcade", {"spacing": 2.3}),
        ("Aqueduct", "arcade", {"spacing": 4.0}),
        ("Balustrade", "balustrade", {}),
        ("Peristyle", "colonnade", {"order": "corinthian", "height": 5.2, "spacing": 1.7, "steps": 0}),
        ("Stoa", "colonnade", {"order": "ionic", "height": 2.9, "spacing": 1.55, "steps": 2}),
    ):
        add_effect(effect, scene=scene, on=named(scene, name), detail=1, **values)  # pyright: ignore
    for index, stall in enumerate(named(scene, "Stall")):
        cloth = create_material("canvas", stripe=("#8f2018", "#24557a", "#b87a1c")[index % 3], stripe_width=0.42)
        add_effect("awning", scene=scene, on=stall, reach=1.9, drop=0.5, cloth=cloth, detail=1)


def after_look(scene: Scene) -> None:
    for wall, (rect, top, (left, right), words) in zip(named(scene, "Terrace Ground"), TERRACES, strict=True):
        place = ((left + right) / 2, rect[1], top - 1.6)
        size = {"width": right - left, "height": 1.5, "style": "tablet", "letters": "gilded", "detail": 0.5}
        add_plaque(words, wall=wall, scene=scene, location=place, facing="south", **size)
    rock = create_material("basalt", dark_rock="#4c4a4a", light_rock="#837a6c")
    for name, wall_height in (("Town Pavement", 1.8), ("Headland Terrain", 0.0), ("Rock", 0.0)):
        for seed, land in enumerate(named(scene, name)):
            add_effect("cliff", scene=scene, on=land, seed=seed, wall_height=wall_height, rock=rock)
    colors = {"shallows": "#154a58", "inshore": "#0c2c3e"}
    sea = create_material("sea", clarity=24, wavelength=4.5, surf_width=2.2, glints=0.2, **colors)
    add_effect("sea", (0, 0, 0), scene, scale=(4, 4, 1), water=sea)
    named(scene, "Water")[0].hide_render = named(scene, "Water")[0].hide_viewport = True
    lip = curve(scene, "Waterfall", [(-27.6, y, CHANNEL - 0.1) for y in (18.55, 17.45)])
    add_effect("waterfall", scene=scene, on=lip, drop=CHANNEL - 0.1, count=900, glow=0.15)
    for x, y, z in (*FIRES, (10.7, -30.5, QUAY + 8.2)):
        cylinder(scene, "Hero Bronze", (x, y, z), 0.3, 1.0)
        add_effect("fire", (x, y, z + 1.0), scene, variant="brazier", size=1.5, power=120, sparks=10)
    add_effect("smoke", (21.1, -19.9, TOWN + 5), scene, count=40, end_size=4.0, speed=1.4, density=0.5)
    add_effect("mist-ribbons", (14, 24, 1.5), scene, rotation=(0, 0, -0.785), scale=(62, 30, 13), wisp_size=7.0,
               brightness=0.6, thickness=0.5)  # fmt: skip
    flat = {
        "linen": (0.72, 0.66, 0.54), "crimson": (0.36, 0.04, 0.03), "azure": (0.05, 0.16, 0.33),
        "saffron": (0.7, 0.38, 0.06), "skin": (0.45, 0.24, 0.15), "clay": (0.42, 0.17, 0.08),
        "dark": (0.02, 0.01, 0.01),
    }  # fmt: skip
    palette = {key: paint(key.title(), color) for key, color in flat.items()} | {
        "marble": create_material("marble", variant="weathered"),
        "timber": create_material("timber"),
        "hull": create_material("timber", wood="#4d3a2a", weathering=0.2),
        "beam": create_material("timber", variant="beam", wood="#a07c4e", weathering=0.15),
        "bronze": create_material("bronze", variant="polished"),
    }
    paint_props(scene, palette)
