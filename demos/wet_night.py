"""A sports coupé on a wet street at night, under neon and an elevated railway. wet-night.toml is its look."""

from math import radians

from bpy.types import Scene

from .. import add_effect, create_material, make_wet
from ..authoring.modelling import Kit, Point, block, circle, placing, rounded, tube
from ._car import HALF_LENGTH, coupe
from ._modelling import box, camera, curve, cylinder, named, paint, paint_props, place_props

CYCLES = {"max_bounces": 2, "diffuse_bounces": 1}
WEST_KERB, EAST_KERB, WEST, EAST, PAVEMENT = -4.2, 5.6, -6.6, 8.2, 0.14
CAR, CAR_HEADING, RAILWAY = (2.25, 6.7, 0.0), 17.0, 45.6
PINK, CYAN, AMBER, GREEN, VIOLET = "#ff2a6a", "#19d3ff", "#ff8a1c", "#19ffa0", "#8a4dff"
# For each side of the street: where a house starts and ends, and its storeys.
HOUSES = {
    EAST: (
        (-3, 7, 3),
        (7, 16.4, 4),
        (16.4, 25.6, 5),
        (25.6, 34, 3),
        (34, 43, 4),
        (49, 61, 6),
        (61, 76, 4),
        (76, 95, 7),
    ),
    WEST: ((1, 14, 3), (14, 23.4, 4), (23.4, 32.6, 3), (32.6, 43, 4), (49, 62, 5), (62, 78, 7), (78, 95, 4)),
}
# The middle of each sign, its width and height, its text, its style, its two colours and the watts that it spills.
SIGNS = (
    ((7.2, 19.4, 5.6), 1.1, 4.0, "HOTEL", "deco", PINK, AMBER, 420),
    ((6.9, 12.6, 4.3), 2.0, 0.9, "Ramen", "script", CYAN, PINK, 160),
    ((6.9, 25.0, 4.0), 2.0, 0.8, "Tattoo", "script", AMBER, PINK, 0),
    ((7.0, 34.0, 8.6), 1.3, 4.4, "CLUB", "block", CYAN, VIOLET, 400),
    ((-5.7, 25.6, 6.3), 1.1, 4.2, "DINER", "deco", CYAN, CYAN, 420),
    ((-5.0, 31.4, 4.4), 2.5, 1.2, "Bar Luna", "script", PINK, VIOLET, 300),
    ((-5.6, 37.0, 8.2), 1.1, 3.6, "PAWN", "block", AMBER, AMBER, 0),
)
LAMPS = ((EAST_KERB, 15.5), (WEST_KERB, 7.5), (WEST_KERB, 21), (EAST_KERB, 37), (WEST_KERB, 54), (EAST_KERB, 66))
TOWERS = ((-17, 150, 22, 52), (10, 175, 24, 60), (30, 140, 20, 44), (-6, 260, 20, 90), (2, 118, 30, 19))


def _railway(kit: Kit) -> None:
    """A girder bridge along X about the origin, with a train on it."""
    iron, low, high = kit["girder"], 5.3, 6.6
    block(iron, (-30, -2, low), (30, 2, high))
    for index in range(-9, 11):
        x = index * 1.2
        block(iron, (x - 0.04, -2.16, low), (x + 0.04, -2, high + 1.0))
        iron.beam((x, -2.1, (low, high)[index % 2]), (x + 1.2, -2.1, (high, low)[index % 2]), 0.1)
    for z in (low, high, high + 1.0):
        iron.beam((-30, -2.15, z), (30, -2.15, z), 0.12)
    for x, way in ((WEST_KERB - 0.5, 1), (EAST_KERB + 0.5, -1)):
        block(iron, (x - 0.2, -1.9, 0), (x + 0.2, -1.5, low))
        tube(iron, rounded([(x, -1.7, 3.3), (x + way * 0.4, -1.7, 4.9), (x + way * 2.0, -1.7, low)]), 0.11, 4)
    section = rounded([(-1.3, 6.9), (-1.45, 7.6), (-1.4, 9.3), (-0.8, 9.7), (0.8, 9.7), (1.4, 9.3), (1.4, 6.9)], 1, 0.1)
    for west in (-21.0, -9.0, 3.0):
        kit["steel"].loft([[(x, y, z) for y, z in section] for x in (west + 11.5, west)])
        for pane in range(7):
            x = west + 0.6 + pane * 1.52
            block(kit["carriage"], (x, -1.47, 8.05), (x + 1.15, -1.3, 8.9))


def _walker(kit: Kit) -> None:
    """Someone in a long coat, under an umbrella."""
    for way in (-1, 1):
        tube(kit["trim"], [(0.09 * way, 0.22 * way, 0), (0.09 * way, 0.1 * way, 0.45), (0.08 * way, 0, 0.9)], 0.065)
    coat = rounded([(0.25, 0.58), (0.2, 1.0), (0.24, 1.38), (0.21, 1.47), (0.05, 1.53), (0.11, 1.66), (0.07, 1.78)], 1)
    kit["trim"].loft([[(x, y * 0.75, z) for x, y in circle(0, 0, r, 10)[1:]] for r, z in coat])
    kit["trim"].beam((0.14, 0.2, 1.25), (0.1, 0.1, 2.2), 0.015)
    kit["caliper"].turned(0.1, 0.1, [(0.56, 1.86), (0.44, 2.0), (0.24, 2.1), (0.0, 2.14)], 8)


def blockout(scene: Scene) -> None:
    box(scene, "Road", (-60, -12, 60, 300), -0.3, 0)
    for front, kerb in ((WEST, WEST_KERB), (EAST, EAST_KERB)):
        back = front + (10 if front > 0 else -10)
        box(scene, "Pavement", (min(kerb, back * 2), -6, max(kerb, back * 2), 96), 0, PAVEMENT)
        for south, north, storeys in HOUSES[front]:
            box(scene, "House", (min(front, back), south, max(front, back), north), PAVEMENT, 0.6 + storeys * 3.3)
    for x, y, width, height in TOWERS:
        box(scene, "Skyline", (x - width / 2, y, x + width / 2, y + width), 0, height)
    for (x, y, z), width, height, *_ in SIGNS:
        box(scene, "Sign", (x - width / 2, y, x + width / 2, y + 0.22), z - height / 2, z + height / 2)
    for x, y, heading in ((-1.9, 27, 180), (4.5, 30, 0), (2.0, 56, 0)):
        box(scene, "Car", (x - 0.9, y - 2.25, x + 0.9, y + 2.25), 0, 1.45, heading)
    cylinder(scene, "Hydrant", (WEST_KERB - 0.5, 14.6, PAVEMENT), 0.14, 0.75)
    curve(scene, "Centre Line", [(-0.5, -12, 0), (-0.5, 100, 0)])
    for west, east, z in ((17, 15, 7.4), (24, 28, 8.4), (38, 35, 9.5)):
        curve(scene, "Wires", [(WEST, west, z), (EAST, east, z + 0.4)])
    with (kit := Kit()).at(CAR, CAR_HEADING):
        coupe(kit, steering=-14)
    for model, place in ((_railway, (0, RAILWAY, 0)), (_walker, (WEST_KERB - 0.7, 18.5, PAVEMENT))):
        with kit.at(place):
            model(kit)
    place_props(scene, kit)
    camera(scene, (0.15, 0.4, 0.58), (radians(92.5), radians(1.5), radians(-12)), (5.8, 2.0), lens=31, clip_end=600)


def before_look(scene: Scene) -> None:
    """Each sign has words of its own, and the lines and wires follow curves."""
    for sign, (_, width, height, text, style, color, rim, _) in zip(named(scene, "Sign"), SIGNS, strict=True):
        shape = {"lettering": style, "backing": "cabinet", "upright": height > width, "tube_width": 0.036}
        add_effect("neon-sign", scene=scene, on=sign, text=text, color=color, border_color=rim, detail=1, **shape)
    add_effect("cables", scene=scene, on=named(scene, "Wires"), variant="alley", count=3, lift=0, thickness=0.03)


def _pool(scene: Scene, place: Point, color: str, power: float, radius: float, glow: float = 0.0) -> None:
    add_effect("light-pool", place, scene, color=color, power=power, radius=radius, glow=glow, glow_size=6, flicker=0)


def _light(scene: Scene) -> None:
    for kerb, y in LAMPS:
        place, turn = (kerb + (0.5 if kerb > 0 else -0.5), y, PAVEMENT), (0, 0, radians(-90 if kerb > 0 else 90))
        add_effect("street-lamp", place, scene, rotation=turn, height=5.4, power=1500, spread=160, seed=int(y))
    for (x, y, z), *_, color, _, power in (sign for sign in SIGNS if sign[-1]):
        # Puddles mirror a light as a ball. The car hides the nearest, and the signs hide the others.
        _pool(scene, (x - 0.3, y - 0.9, z) if x > 0 and y < 25 else (x, y + 0.7, z), color, power, 0.25, 0.2)
    x, y, z = (placing(CAR, CAR_HEADING) @ placing((0, HALF_LENGTH + 0.05, 0.58))).translation
    add_effect("headlights", (x, y, z), scene, rotation=(0, 0, radians(CAR_HEADING + 180)), power=500, glow=0.5)
    add_effect("headlights", (-1.9, 24.6, 0.68), scene, power=90, glow=1.6)
    for side in (-0.62, 0.62):
        x, y, z = (placing(CAR, CAR_HEADING) @ placing((side, -HALF_LENGTH - 0.75, 0.45))).translation
        _pool(scene, (x, y, z), "#ff0a08", 7, 0.07)
    # These stand for shops and signs outside the frame, and they light the car and the bridge.
    _pool(scene, (-4.5, 9.0, 3.0), "#58c8ff", 500, 0.7)
    _pool(scene, (-1.5, 1.0, 4.5), "#b8e0ff", 500, 0.9)
    _pool(scene, (6.5, 2.0, 3.0), "#ff5c8a", 350, 0.8)
    _pool(scene, (5.5, RAILWAY - 6, 4.6), "#9fe0ff", 900, 0.3)
    add_effect("lamp-glow", (2, 95, 4), scene, variant="halo", color="#5fb4e0", width=90, strength=0.08, drizzle=0.0)


def after_look(scene: Scene) -> None:
    _light(scene)
    yellow = create_material("wet-asphalt", binder="#d8a020", wetness=0.9, puddles=0.5, puddle_size=1.1, seed=3)
    lines = {"curve": named(scene, "Centre Line")[0], "centre_line": "double", "crossings": False, "paint": yellow}
    add_effect("markings", scene=scene, on=named(scene, "Road")[0], edge_lines=False, **lines)
    add_effect("smoke", (0.6, 17.5, 0.1), scene, variant="steam", count=14, density=0.2, size=0.3, end_size=2.2)
    add_effect("reflection-probe", (0, 5, 0), scene, scale=(6, 6, 1), shape="sphere")
    scene.eevee.shadow_pool_size = "1024"  # The default overflows under this many lamps.
    lamps = {"tail": ("#ff0402", 1.2), "ember": ("#ff0604", 0.12), "plate": ("#e8f0ff", 0.3), "amber": (AMBER, 3.0)}
    body = paint("Car Paint", (0.7, 0.74, 0.8), 0.33, metallic=0.86, coat=1.0)
    palette = {key: create_material("neon", gas=gas, brightness=level) for key, (gas, level) in lamps.items()} | {
        "body": make_wet(body, wetness=0.4, puddles=0.0, streaks=0.0, beads=0.7),
        "glass": paint("Tinted Glass", (0.003, 0.004, 0.005), 0.05, coat=1.0),
        "carbon": paint("Carbon", (0.012, 0.012, 0.014), 0.4, coat=1.0),
        "chrome": paint("Chrome", (0.8, 0.8, 0.8), 0.18, metallic=1.0),
        "alloy": paint("Alloy", (0.9, 0.66, 0.4), 0.24, metallic=0.9),
        "rubber": paint("Rubber", (0.025, 0.025, 0.025), 0.4, coat=0.5),
        "caliper": paint("Caliper", (0.6, 0.02, 0.01), 0.5, coat=0.5),
        "trim": paint("Trim", (0.008, 0.008, 0.009), 0.4),
        "steel": create_material("steel", variant="brushed"),
        "girder": create_material("steel", paint="#40605a"),
        "carriage": create_material("window", variant="pane", lit=1.0, warm_light="#c8ffe8", brightness=1.5),
    }
    paint_props(scene, palette)
