"""A Roman harbour city on four terraces above basalt cliffs, at golden hour."""

from random import Random
from typing import Any

import bpy
from mathutils import Vector

from ..core.report import Report
from ..scene.effects import add_effect
from ..scene.lighting import direction
from ..scene.looks import apply_look
from ..scene.materials import assign_material, create_material
from ..scene.plaques.editing import add_plaque
from . import _harbour as harbour
from . import _plants as plants
from . import _roman as roman
from ._kit import Kit, repeat
from ._modelling import Point, Rect, Solid, corners, curve, grown, paint

LOOK, SAMPLES = "golden-hour", 12
QUAY, TOWN, FORUM, GARDEN, SUMMIT = 1.35, 6.75, 9.9, 13.05, 16.2
CLIFFS: tuple[Rect, ...] = ((-15, -9, 42, 38), (-27, 9, -14.9, 34), (15, -25, 38, -8.9))
# Each with its foot, its top, the stretch of its south wall that takes the plaque, and the plaque's words.
TERRACES = (
    ((-7, 0, 34, 35), TOWN, FORUM, (-5.5, 0.0), "FORVM"),
    ((1, 7.5, 30, 33), FORUM, GARDEN, (2.5, 8.0), "HORTI"),
    ((8, 14, 25, 31), GARDEN, SUMMIT, (8.5, 12.5), "SPQR"),
)
# Footprint, level, storeys, wash and whether the roof is hipped.
HOUSES = (
    ((-13.6, 3.5, -9.4, 9.0), TOWN, 2, "ochre", True),
    ((-13.4, -2.6, -9.8, 2.9), TOWN, 1, "cream", False),
    ((-25.6, 22.5, -20.4, 27.0), TOWN, 2, "cream", False),
    ((-25.8, 27.8, -21.0, 32.6), TOWN, 3, "ochre", True),
    ((-19.0, 26.0, -13.0, 32.0), TOWN, 2, "red", True),
    ((-12.4, 29.0, -8.0, 36.0), TOWN, 3, "cream", False),
    ((16.6, -7.4, 22.4, -2.2), TOWN, 2, "cream", True),
    ((23.0, -6.8, 28.0, -1.6), TOWN, 3, "ochre", False),
    ((29.5, -9.0, 36.0, -3.6), TOWN, 2, "red", True),
    ((24.6, -15.6, 30.6, -11.0), TOWN, 1, "red", False),
    ((31.4, -17.0, 36.6, -10.6), TOWN, 2, "cream", True),
    ((30.4, -23.4, 36.4, -19.0), TOWN, 1, "ochre", False),
    ((36.2, -1.5, 41.0, 5.0), TOWN, 3, "cream", True),
    ((35.6, 6.0, 41.0, 13.0), TOWN, 3, "ochre", False),
    ((-5.8, 22.0, -0.6, 27.4), FORUM, 2, "ochre", True),
    ((-5.6, 28.4, -0.8, 34.0), FORUM, 3, "cream", True),
    ((27.0, 1.4, 33.0, 6.0), FORUM, 1, "cream", True),
    ((25.8, 9.0, 29.4, 15.6), GARDEN, 2, "red", True),
    ((2.2, 25.0, 6.8, 31.8), GARDEN, 2, "cream", False),
)
STACKS = (
    (-43, 24, 1.8, 5.0),
    (-41, 17.5, 0.8, 2.0),
    (24, -37, 1.2, 3.0),
    (4, 62, 2.5, 6.0),
)  # Middle, half width and top.
FORGE: Rect = (17.0, -22.8, 22.4, -18.6)
AQUEDUCT_Y, CHANNEL = 18.0, 15.3
BRAZIERS: tuple[Point, ...] = (
    (13.2, 14.9, SUMMIT),
    (19.8, 14.9, SUMMIT),
    (2.2, 0.9, FORUM),
    (8.2, 0.9, FORUM),
    (-14.0, -8.0, TOWN),
    (8.2, -17.2, QUAY),
)
CYPRESSES = (
    *(((9.2, y, SUMMIT), 0.95) for y in (19.5, 23, 26.5, 30)),
    *(((23.9, y, SUMMIT), 1.1) for y in (16, 20, 24, 28)),
    *(((x, 12.6, GARDEN), 0.8) for x in (21.0, 23.5)),
    ((-8.2, 11.0, TOWN), 1.0), ((-8.3, 13.4, TOWN), 0.8), ((-19.8, 23.0, TOWN), 1.1), ((23.6, -10.0, TOWN), 1.0),
    ((29.0, -23.2, TOWN), 0.85), ((37.0, -7.5, TOWN), 1.2), ((32.3, 9.0, FORUM), 1.25),
    ((32.4, 12.5, FORUM), 1.1), ((14.8, -1.6, TOWN), 0.9),
)  # fmt: skip
PINES = (
    ((-24.0, 11.8, TOWN), 0.9),
    ((27.6, 21.0, GARDEN), 1.15),
    ((39.0, 18.0, TOWN), 1.5),
    ((-16.5, 35.0, TOWN), 1.3),
    ((26.0, -20.5, TOWN), 0.75),
)
LAWNS = (
    ((-26, 10, -17, 15.5), TOWN),
    ((2.0, 20.0, 7.2, 24.2), GARDEN),
    ((19.6, 8.6, 24.8, 13.2), GARDEN),
    ((-6.0, 10.5, 0.2, 15.8), FORUM),
    ((23.6, -24, 29.6, -17.2), TOWN),
)
# Lines of bushes that hang over walls and cliffs: start, run and count.
CREEPERS = (
    ((-15, -9.4, 4.9), (14, 0), 8),
    ((-15.5, -9, 4.9), (0, 17), 9),
    ((-27, 8.5, 4.9), (11, 0), 6),
    ((15, -25.5, 4.9), (23, 0), 13),
    ((14.6, -24, 4.9), (0, 12), 5),
    ((-7.3, 6, FORUM), (0, 9), 5),
    ((19, 7.3, GARDEN), (7, 0), 4),
    ((7.7, 21, SUMMIT), (0, 9), 5),
)
CROWDS = (
    ((-8.5, -7.5, 14, -4.2), TOWN, 20),
    ((-6, 1, 14, 6), FORUM, 16),
    ((-2.5, -17.2, 12, -14.8), QUAY, 11),
    ((16, -17.5, 23.5, -9), TOWN, 9),
    ((7.5, 8.4, 19, 9.6), GARDEN, 5),
)
CLOTH = {
    "linen": (0.72, 0.66, 0.54),
    "crimson": (0.42, 0.04, 0.03),
    "azure": (0.05, 0.16, 0.33),
    "saffron": (0.7, 0.38, 0.06),
    "green": (0.06, 0.14, 0.1),
    "skin": (0.45, 0.24, 0.15),
    "clay": (0.42, 0.17, 0.08),
    "dark": (0.02, 0.014, 0.01),
}


def _palette() -> dict[str, Any]:
    seated = {"grounding": {}}
    return {key: paint(key.title(), color) for key, color in CLOTH.items()} | {
        "cream": create_material("stucco", **seated),
        "ochre": create_material("stucco", variant="ochre", seed=1, **seated),
        "red": create_material("stucco", variant="red", seed=2, spalling=0.15),
        "marble": create_material("marble", variant="weathered", stone="#e6dfd0", weathering=0.5),
        "steps": create_material(
            "travertine", joints=False, ivory="#b9ad96", ochre="#a08c6c", weathering=0.7, edges={"width": 0.07}
        ),
        "inlay": create_material("opus-sectile", panel_size=1.2, wear=0.8),
        "timber": create_material("timber"),
        "hull": create_material("timber", wood="#4d3a2a", weathering=0.2),
        "beam": create_material("timber", variant="beam"),
        "bark": create_material("timber", variant="beam", wood="#54402f", weathering=0.1),
        "oak": create_material("timber", variant="beam", wood="#b08a58", weathering=0.15),
        "bronze": create_material("bronze", variant="polished"),
        "verdigris": create_material("bronze", variant="drowned"),
        "cypress": create_material("foliage", variant="cypress"),
        "leaves": create_material("foliage"),
        "olive": create_material("foliage", variant="olive"),
        "turf": create_material("foliage", variant="turf"),
        "channel": create_material("stream", variant="glowing", heading=270, glow=1.3),
        "pool": create_material("stream", variant="gentle", glow=0.8),
        "lit": create_material("neon", gas="#ffab40", brightness=0.25, unevenness=0.8),
        "fire": create_material("neon", gas="#ffa21e", brightness=1.5, unevenness=0.7),
    }


def _terraces(scene: Any, palette: dict[str, Any]) -> list[Any]:
    walls = []
    for rect, foot, top, blank, _ in TERRACES:
        roman.terrace(kit := Kit(), rect, foot, top, blank)
        walls.append(kit.place(scene, "Terrace", palette)["wall"])
    for head, width, rise in (
        ((5.2, -0.28, FORUM), 4.2, 3.15),
        ((12.0, 7.22, GARDEN), 3.6, 3.15),
        ((16.5, 13.72, SUMMIT), 5.0, 3.15),
    ):
        roman.stairs(kit := Kit(), head, width, rise)
        kit.place(scene, "Stairs", palette)
    kit = Kit()
    rails = (
        ((-6.8, 0.2, FORUM), 9.2, 0),
        ((8.0, 0.2, FORUM), 18.5, 0),
        ((-6.8, 0.2, FORUM), 16.2, 90),
        ((1.2, 7.7, GARDEN), 8.3, 0),
        ((14.5, 7.7, GARDEN), 11, 0),
        ((1.2, 7.7, GARDEN), 9, 90),
        ((8.2, 14.2, SUMMIT), 5.1, 0),
        ((19.7, 14.2, SUMMIT), 5.1, 0),
        ((8.2, 14.2, SUMMIT), 16.6, 90),
    )
    for rail in rails:
        roman.balustrade(kit, *rail)
    for rect in (
        (-15, -9, 7.2, -8.6),
        (-15, -8.6, -14.6, 9),
        (-27, 9, -14.6, 9.4),
        (-27, 9.4, -26.6, 34),
        (15, -25, 38, -24.6),
        (15, -24.6, 15.4, -9),
        (10.6, -9, 15.4, -8.6),
    ):
        kit["wall"].moulding(rect, [(0, TOWN), (0, TOWN + 0.55), (0.07, TOWN + 0.6), (0.07, TOWN + 0.72)])
    for rect, level in LAWNS:
        kit["steps"].moulding(rect, [(0, level), (0, level + 0.22), (-0.2, level + 0.22), (-0.2, level)], cap=False)
        kit["turf"].face(corners(grown(rect, -0.2), level + 0.15))
    kit["inlay"].face(corners((-4.8, 1.2, 0.0, 8.4), FORUM + 0.01))
    kit["inlay"].face(corners((10.8, 14.4, 22.8, 18.0), SUMMIT + 0.01))
    kit["marble"].turned(-2.4, 4.8, [(1.5, FORUM), (1.55, FORUM + 0.55), (1.3, FORUM + 0.55), (1.3, FORUM + 0.3)], 20)
    kit["pool"].turned(-2.4, 4.8, [(1.32, FORUM + 0.42)], 20)
    kit.place(scene, "Street", palette)
    return walls


def _buildings(scene: Any, palette: dict[str, Any], dice: Random) -> list[Any]:
    """Returns the roofs."""
    kits = {level: Kit() for level in (QUAY, TOWN, FORUM, GARDEN, SUMMIT)}  # So that each wall is damp at its own foot.
    for rect, level, storeys, wash, hipped in HOUSES:
        roman.house(kits[level], rect, level, storeys, wash, dice, hipped)
    town = kits[TOWN]
    for side, length in roman.sides(town, FORGE, TOWN):
        town["wall"].wall(
            (0, 0, 0), (length, 0, 0), 3.0, [(length / 2, 2.2, 0.0, 2.4)] if side in (0, 3) else [], 1.1, town["fire"]
        )
    roman.roof(town, FORGE, TOWN + 3.0, False, "wall")
    town["wall"].moulding(
        (20.6, -20.4, 21.6, -19.4),
        [
            (0.1, TOWN + 3),
            (-0.05, TOWN + 5.8),
            (0.1, TOWN + 5.9),
            (0.1, TOWN + 6.1),
            (-0.2, TOWN + 6.1),
            (-0.2, TOWN + 5.5),
        ],
    )
    roman.aqueduct(town, -26.6, 8.0, AQUEDUCT_Y, TOWN, CHANNEL)
    roman.portico(kits[FORUM], (15.6, 3.6, 25.4, 7.2), FORUM)
    roman.rotunda(kits[GARDEN], 4.7, 11.6, GARDEN, 1.7)
    roman.temple(kits[SUMMIT], (11.8, 19.2, 21.2, 30.2), SUMMIT)

    quay = kits[QUAY]
    for rect, z in (((-9, -18, 15, -9), QUAY), ((9, -30, 12.6, -18), QUAY - 0.03), ((8, -35, 13.4, -30), QUAY)):
        quay["wall"].moulding(rect, [(0.25, -1), (0, z - 0.25), (0.1, z - 0.22), (0.1, z), (-0.5, z)], cap=False)
        quay["ground"].face(corners(grown(rect, -0.5), z))
    quay["wall"].box((7.4, -12.6, 10.4, -8.9), 0, TOWN - 0.01)
    roman.stairs(quay, (7.4, -11.4, TOWN), 1.7, TOWN - QUAY, 270)
    roman.lighthouse(quay, 10.7, -32.5, QUAY)
    placed = [kit.place(scene, "Building", palette) for kit in kits.values()]
    return [objects["roof"] for objects in placed if "roof" in objects]


def _life(scene: Any, palette: dict[str, Any], dice: Random) -> None:
    kit = Kit()
    for (west, south, east, north), level, count in CROWDS:
        for _ in range(count):
            with kit.at(
                (dice.uniform(west, east), dice.uniform(south, north), level),
                dice.uniform(0, 360),
                dice.uniform(0.92, 1.05),
            ):
                harbour.figure(kit, dice.choice(harbour.CLOTHS))
    for place, heading in (
        ((9.8, -0.9, TOWN), 0),
        ((12.6, -0.9, TOWN), 0),
        ((-10.5, -4.8, TOWN), 0),
        ((-7.4, -4.9, TOWN), 0),
        ((19, -11.0, TOWN), 0),
        ((22.2, -12.6, TOWN), 270),
    ):
        with kit.at(place, heading):
            harbour.stall(kit, dice)
    for place in (
        (5.5, -14, QUAY),
        (7.8, -14.2, QUAY),
        (4.5, -16.6, QUAY),
        (12.5, -15, QUAY),
        (11.4, -22, QUAY),
        (10.8, -26, QUAY),
        (-13, -6, TOWN),
        (16.8, -16.4, TOWN),
    ):
        with kit.at(place, dice.uniform(-30, 30)):
            harbour.cargo(kit, dice)
    for place, scale in (
        ((-2.4, 4.8, FORUM), 0.9),
        ((9.6, 15.6, SUMMIT), 0.9),
        ((23.2, 15.0, SUMMIT), 0.9),
        ((16.5, 18.9, SUMMIT + 9.0), 0.55),
    ):
        with kit.at(place, 0, scale):
            harbour.statue(kit)
    for place, scale in (*((place, 1.0) for place in BRAZIERS), ((10.7, -32.5, QUAY + 8.1), 1.5)):
        with kit.at(place, 0, scale):
            harbour.brazier(kit)
    with kit.at((-5.6, -14.9, QUAY), 40):
        harbour.crane(kit)
    for x, y, z in ((-0.6, -16.4, 0), (1.2, -14.4, 0), (1.1, -14.3, 0.7), (2.6, -14.5, 0)):
        kit["steps"].box((x - 0.6, y - 0.4, x + 0.6, y + 0.4), QUAY + z, QUAY + z + 0.7)
    kit.place(scene, "Life", palette)

    ships = Kit()
    for place, heading, scale, sail in (
        ((3.0, -20.8, 0), 180, 1.0, None),
        ((-29, -3, 0), -60, 1.05, "crimson"),
        ((6.6, -27, 0), 100, 0.55, None),
        ((58, 8, 0), 120, 0.9, "azure"),
        ((-8, -27, 0), -25, 0.5, "saffron"),
    ):
        with ships.at(place, heading, scale):
            harbour.ship(ships, dice, sail)
    ships.place(scene, "Ships", palette)

    bushes = [
        ((dice.uniform(w + 0.7, e - 0.7), dice.uniform(s + 0.7, n - 0.7), level), dice.uniform(0.6, 1.2))
        for (w, s, e, n), level in LAWNS
        for _ in range(4)
    ]
    bushes += (
        ((x + dice.uniform(-0.8, 0.8), y + dice.uniform(-0.8, 0.8), top), half * 0.8)
        for x, y, half, top in STACKS
        for _ in range(2)
    )
    for (x, y, z), (dx, dy), count in CREEPERS:
        for share in (dice.random() for _ in range(count)):
            bushes.append(((x + dx * share, y + dy * share, z - dice.uniform(0, 0.7)), dice.uniform(0.6, 1.1)))
    for model, places in ((plants.cypress, CYPRESSES), (plants.pine, PINES), (plants.bush, bushes)):
        model(kit := Kit(), dice)
        repeat(
            scene, kit.place(scene, "Tree", palette), [(place, dice.uniform(0, 360), scale) for place, scale in places]
        )


def _camera(scene: Any) -> None:
    lens: Any = bpy.data.cameras.new("Camera")
    lens.type, lens.ortho_scale, lens.clip_end = "ORTHO", 102, 600
    scene.camera = camera = bpy.data.objects.new("Camera", lens)
    camera.location = Vector((4.5, 3.5, 12.0)) + direction(225, 30) * 150
    camera.rotation_euler = direction(225, 30).to_track_quat("Z", "Y").to_euler()
    scene.collection.objects.link(camera)


def _coast(scene: Any, palette: dict[str, Any]) -> None:
    paving = create_material(
        "cobblestone", stone_size=0.26, joint_width=0.02, dark_stone="#615f5c", light_stone="#938a7a"
    )
    rock = create_material("basalt", dark_rock="#4c4c4f", light_rock="#7a756d")
    for index, rect in enumerate(CLIFFS):
        (solid := Solid()).moulding(rect, [(0, -2.5), (0, TOWN)])
        assign_material(paving, block := solid.place(scene, "Headland"))
        add_effect("cliff", scene=scene, on=block, seed=index, wall_height=1.8, rock=rock)
    for index, (x, y, half, top) in enumerate(STACKS):
        (solid := Solid()).moulding(grown((x, y, x, y), half), [(0, -2.5), (0, top)])
        assign_material(palette["turf"], stack := solid.place(scene, "Stack"))
        add_effect("cliff", scene=scene, on=stack, seed=index + 5, wall_height=0.0, rock=rock)
    add_effect(
        "sea",
        (0, 0, 0),
        scene,
        scale=(4, 4, 1),
        water=create_material("sea", clarity=24, wavelength=4.5, surf_width=2.4, glints=0.2),
    )


def _air(scene: Any) -> None:
    def add(name: str, location: Point | None = None, **values: Any) -> None:
        add_effect(name, location, scene, **values)

    lip = [(-28.25, AQUEDUCT_Y + way, CHANNEL - 0.1) for way in (0.66, -0.66)]
    add("waterfall", on=curve(scene, "Waterfall", lip), variant="glowing", drop=CHANNEL - 0.1, count=900)
    viaduct = [(x, AQUEDUCT_Y, CHANNEL + 0.8) for x in (7, -27)]
    add("trail", on=curve(scene, "Tokens", viaduct), size=0.6, tail=3.5)
    for x, y, z in (*BRAZIERS, (10.7, -32.5, QUAY + 8.8)):
        add("light-pool", (x, y, z + 2.1), variant="brazier", power=150, color="#ffab45")
        add("embers", (x, y, z + 1.4), count=50, size=0.035)
    add("light-pool", (16.9, -20.7, TOWN + 1.0), variant="furnace", power=170, color="#ffa040")
    add("smoke", (21.1, -19.9, TOWN + 6.1), count=50, end_size=5.0, speed=1.4)
    add("chisel", (-0.6, -16.4, QUAY + 0.75), size=0.03, count=70)
    add(
        "mist-ribbons",
        (6, 14, 1.5),
        rotation=(0, 0, -0.785),
        scale=(62, 30, 13),
        wisp_size=7.0,
        brightness=0.7,
        thickness=0.5,
    )
    add("god-rays", (-30, 40, 2), scale=(22, 20, 34), count=9, width=1.0, strands=0.5, brightness=0.9)


def build(scene: Any, **overrides: Any) -> Report:
    palette, dice = _palette(), Random(4)
    walls = _terraces(scene, palette)
    roofs = _buildings(scene, palette, dice)
    _life(scene, palette, dice)
    _camera(scene)
    scene.cycles.filter_width = 1.2
    scene.cycles.max_bounces, scene.cycles.adaptive_threshold = 3, 0.05
    report = apply_look(LOOK, scene, **{"atmosphere": False, "floor": False, **overrides})
    for wall, ((_, south, _, _), foot, _, (left, right), words) in zip(walls, TERRACES, strict=True):
        place = ((left + right) / 2, south, foot + 1.45)
        add_plaque(
            words,
            wall=wall,
            scene=scene,
            location=place,
            facing="south",
            width=right - left,
            height=1.3,
            style="tablet",
            letters="gilded",
            detail=0.5,
        )
    for each in roofs:
        add_effect("roof-tiles", scene=scene, on=each, rows=1)
    _coast(scene, palette)
    _air(scene)
    return report
