"""Models the Roman harbour city after its site plan."""

from math import tau
from random import Random
from typing import Any

import bpy

from ..nodes.effects.shared.modelling import corners, grown
from ..scene.effects.editing import add_effect
from . import _harbour as harbour
from . import _roman as roman
from ._kit import Kit
from ._site_plan import (
    AQUEDUCT_Y,
    BRAZIERS,
    CHANNEL,
    CREEPERS,
    CROWDS,
    CYPRESSES,
    FORGE,
    FORUM,
    GARDEN,
    HOUSES,
    LAWNS,
    PINES,
    QUAY,
    STACKS,
    SUMMIT,
    TERRACES,
    TOWN,
)


def terraces(scene: bpy.types.Scene, palette: dict[str, Any]) -> list[Any]:
    """Returns the retaining walls."""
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


def buildings(scene: bpy.types.Scene, palette: dict[str, Any], dice: Random) -> list[Any]:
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


def life(scene: bpy.types.Scene, palette: dict[str, Any], dice: Random) -> None:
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


def ships(scene: bpy.types.Scene, palette: dict[str, Any], dice: Random) -> None:
    kit = Kit()
    for place, heading, scale, sail in (
        ((3.0, -20.8, 0), 180, 1.0, None),
        ((-29, -3, 0), -60, 1.05, "crimson"),
        ((6.6, -27, 0), 100, 0.55, None),
        ((58, 8, 0), 120, 0.9, "azure"),
        ((-8, -27, 0), -25, 0.5, "saffron"),
    ):
        with kit.at(place, heading, scale):
            harbour.ship(kit, dice, sail)
    kit.place(scene, "Ships", palette)


def greenery(scene: bpy.types.Scene, palette: dict[str, Any], dice: Random) -> None:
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
    for effect, species, height, places in (
        ("tree", "cypress", 7.0, CYPRESSES),
        ("tree", "stone-pine", 6.6, PINES),
        ("shrub", "laurel", 1.6, bushes),
    ):
        for seed, (place, scale) in enumerate(places):
            values = {"species": species, "height": height, "seed": seed % 2, "detail": 1, "tint": "#b8b0a8"}
            add_effect(effect, place, scene, rotation=(0, 0, dice.uniform(0, tau)), scale=scale, **values)
