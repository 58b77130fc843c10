"""A sports coupé on a wet street at night, under neon and an elevated railway."""

from math import radians
from random import Random
from typing import Any

from ..core.report import Report
from ..nodes.effects.shared.modelling import placing
from ..nodes.surface.recipes import nested
from ..scene.effects.distance_fog import is_on as fog_is_on
from ..scene.effects.distance_fog import set_distance_fog
from ..scene.effects.editing import add_effect
from ..scene.looks import apply_look
from ..scene.materials.assigning import create_material
from ..scene.materials.overlays import make_wet
from . import _facades as facades
from . import _signs as signs
from . import _street as street
from ._car import HALF_LENGTH, coupe
from ._facades import BAY, PAVEMENT
from ._kit import Kit, repeat
from ._modelling import camera, paint
from ._street import EAST_FRONT, EAST_KERB, WEST_FRONT, WEST_KERB

LOOK, SAMPLES = "wet-night", 12
ROAD = {"wetness": 0.93, "puddles": 0.54, "puddle_size": 1.1, "aggregate_size": 0.016, "cracks": 0.7, "seed": 3}
# The look gives the road, the sky, the fog and the lens. The lamps and the rain are tuned for this camera.
STAGING = {
    **dict.fromkeys(
        ("floor", "textured", "glow", "lights", "effects", "build", "guess", "layers", "weathering"), False
    ),
    "scale": {"metre": 1.0, "air": 1.0},
    "road": {**ROAD, "binder": "#3a3a3c"},
    "sun": {"strength": 0.05},
    "sky": {"fill": 0.2, "backdrop": 0.12},
    "distance_fog": {"density": 0.008, "color": "#24465c", "brightness": 1.0, "sky": 0.75},
}
CAR, CAR_HEADING = (2.25, 6.7, 0.0), 17.0
ONCOMING, RAILWAY = (-2.3, 33.0, 0.0), 45.6
GASES = {"pink": "#ff2a6a", "cyan": "#19d3ff", "amber": "#ff8a1c", "green": "#19ffa0", "violet": "#8a4dff"}
# From south to north, each with its first bay, its wall, its storeys, its shops and whether it has a fire escape.
EAST = (
    (1, "brick", 3, ("cool", "lamplit"), False),
    (5, "plaster", 4, ("shutter", "cool red"), True),
    (9, "brick", 5, ("warm", "warm teal"), True),
    (13, "ashlar", 3, ("cool", "shutter"), False),
    (21, "brick", 5, ("warm", "cool", "shutter"), False),
    (27, "plaster", 4, ("warm", "shutter", "cool", "warm"), False),
)
WEST = (
    (1, "plaster", 3, ("cool", "shutter", "warm"), False),
    (7, "brick", 4, ("warm red", "cool"), True),
    (11, "plaster", 3, ("shutter", "warm", "cool teal"), True),
    (21, "brick", 4, ("cool", "warm", "shutter"), False),
    (27, "ashlar", 6, ("warm", "shutter", "cool", "warm"), False),
)
# Signs that stand out from a front: its x, then y, z, the kind, the words, their size, ink, rim, face and spill in W.
SIGNS = (
    (EAST_FRONT, 19.4, 5.25, signs.blade, "HOTEL", 0.54, "pink", "amber", "iron", 420),
    (EAST_FRONT, 12.4, 4.25, signs.banner, "RAMEN", 0.36, "cyan", "pink", "iron", 200),
    (EAST_FRONT, 23.8, 4.1, signs.banner, "TYRES", 0.33, "red", None, "lightbox", 0),
    (EAST_FRONT, 34.0, 9.3, signs.blade, "CLUB", 0.8, "cyan", "violet", "iron", 400),
    (EAST_FRONT, 35.0, 4.1, signs.banner, "SUSHI", 0.5, "amber", "pink", "iron", 0),
    (WEST_FRONT, 25.6, 6.0, signs.blade, "DINER", 0.62, "cyan", "cyan", "iron", 420),
    (WEST_FRONT, 31.4, 4.3, signs.banner, "BAR", 0.7, "pink", "violet", "iron", 300),
    (WEST_FRONT, 36.0, 7.9, signs.blade, "PAWN", 0.7, "amber", None, "iron", 0),
    (WEST_FRONT, 42.5, 3.2, signs.banner, "24H", 0.7, "green", "green", "iron", 0),
)
LAMPS = (
    (EAST_KERB + 0.5, 15.5),
    (WEST_KERB - 0.5, 7.5),
    (WEST_KERB - 0.5, 21),
    (EAST_KERB + 0.5, 37),
    (WEST_KERB - 0.5, 52),
    (EAST_KERB + 0.5, 64),
    (WEST_KERB - 0.5, 80),
)
# Place, width and height.
TOWERS = (
    ((-17, 150, 0), 22, 52),
    ((10, 175, 0), 24, 52),
    ((30, 140, 0), 20, 44),
    ((-6, 260, 0), 20, 50),
    ((-40, 190, 0), 26, 80),
)


def _glow(gas: str, brightness: float, unevenness: float = 0.2) -> Any:
    return create_material("neon", gas=gas, brightness=brightness, unevenness=unevenness)


def _palette() -> dict[str, Any]:
    def marking(color: str) -> Any:
        return create_material("wet-asphalt", binder=color, wet={"rain_rings": 0.4}, **ROAD)

    def masonry(**values: Any) -> Any:
        return create_material("travertine", weathering=0.8, **values)

    def beaded(material: Any) -> Any:
        return make_wet(material, wetness=0.4, puddles=0.0, streaks=0.0, beads=0.7)

    rooms = {"room_width": BAY, "storey_height": facades.STOREY, "glazing": facades.GLAZING}
    palette = {key: _glow(gas, 3.0) for key, gas in GASES.items()} | {
        "white line": marking("#d8d8d0"),
        "yellow line": marking("#e0a820"),
        "flags": create_material("concrete", variant="pavement", cement="#6c6a66", wet={}),
        "kerb": masonry(joints=False, ivory="#8c8a85", ochre="#73716c", wet={}),
        "brick": create_material("brick", course_height=0.085, brick_length=0.255, weathering=0.8),
        "ashlar": masonry(ivory="#958d80", ochre="#756c5e"),
        "plaster": create_material("stucco", paint="#7d8582", weathering=0.9),
        "stone": create_material("stucco", paint="#958e82", spalling=0.0, weathering=0.9),
        "shutter": create_material("junk", rust=0.3, variety=0.0, dents=0.0, plate_size=5.0),
        "rooms": create_material("window", **rooms, lit=0.55, brightness=1.6),
        "offices": create_material("window", variant="offices", glazing=0.7, lit=0.55, brightness=7.0),
        "tail": _glow("#ff0402", 1.2, 0.0),
        "ember": _glow("#ff0604", 0.12, 0.5),
        "plate": _glow("#e8f0ff", 0.4, 0.1),
        "lightbox": _glow("#ffe2a0", 1.2),
        "carriage": _glow("#c8ffe8", 1.1, 0.5),
        "warm": _glow("#ffa850", 0.42, 0.1),
        "cool": _glow("#80dcff", 0.7, 0.1),
        "body": beaded(paint("Car Paint", (0.7, 0.74, 0.8), 0.33, metallic=0.86, coat=1.0)),
        "glass": paint("Tinted Glass", (0.003, 0.004, 0.005), 0.05, coat=1.0),
        "carbon": paint("Carbon", (0.012, 0.012, 0.014), 0.4, coat=1.0),
        "chrome": paint("Chrome", (0.8, 0.8, 0.8), 0.18, metallic=1.0),
        "alloy": paint("Alloy", (0.9, 0.66, 0.4), 0.24, metallic=0.9),
        "steel": paint("Steel", (0.35, 0.37, 0.38), 0.35, metallic=0.6),
        "rubber": paint("Rubber", (0.025, 0.025, 0.025), 0.4, coat=0.5),
        "lamplit": paint("Shop Interior", (0.7, 0.55, 0.38)),
        "fascia": paint("Fascia", (0.04, 0.055, 0.065), 0.5),
        "trim": paint("Trim", (0.008, 0.008, 0.009), 0.4),
    }
    flat = {
        "iron": (0.02, 0.022, 0.025), "girder": (0.05, 0.11, 0.1), "red": (0.45, 0.03, 0.025),
        "caliper": (0.6, 0.02, 0.01), "yellow": (0.7, 0.45, 0.05), "ivory": (0.6, 0.58, 0.52),
        "teal": (0.02, 0.2, 0.22), "coat": (0.025, 0.025, 0.03),
    }  # fmt: skip
    palette |= {key: paint(key.title(), color, 0.5, coat=0.5) for key, color in flat.items()}
    for material in palette.values():
        material.cycles.emission_sampling = "NONE"  # Thousands of tiny lit faces are noisy lamps; light pools stand in.
    return palette


def _buildings(kit: Kit, dice: Random) -> None:
    for bay, wall, storeys, shops, escape in EAST:
        with kit.at((EAST_FRONT, (bay + 2 * len(shops)) * BAY, 0), -90):
            facades.tenement(kit, wall, storeys, shops[::-1], escape, dice)
    for bay, wall, storeys, shops, escape in WEST:
        with kit.at((WEST_FRONT, bay * BAY, 0), 90):
            facades.tenement(kit, wall, storeys, shops, escape, dice)
    for place, width, height in TOWERS:
        with kit.at(place):
            facades.tower(kit, width, height)


def _inward(front: float) -> int:
    return -1 if front > 0 else 1


def _signs(kit: Kit) -> None:
    for front, y, z, kind, words, size, ink, rim, face, _ in SIGNS:
        out = kind(Kit(), words, size, ink) / 2 + 0.4
        with kit.at((front + _inward(front) * out, y, z)):
            kind(kit, words, size, ink, rim, face)
        for lift in (-0.3, 0.3):
            kit["iron"].beam((front, y + 0.1, z + lift * 2), (front + _inward(front) * 0.5, y + 0.1, z + lift), 0.05)
    with kit.at((EAST_FRONT - 0.3, 10.1, 3.2), -90):
        signs.banner(kit, "OPEN LATE", 0.27, "amber")


def _furniture(kit: Kit, dice: Random) -> None:
    street.roadway(kit, dice)
    street.wires(kit, dice)
    for model, place in (
        (street.manhole, (-1.5, 5.6, 0)),
        (street.manhole, (1.2, 17.5, 0)),
        (street.railway, (0, RAILWAY, 0)),
        (street.hydrant, (WEST_KERB - 0.45, 16.0, PAVEMENT)),
        (street.hydrant, (EAST_KERB + 0.45, 11.4, PAVEMENT)),
        (street.bin_, (WEST_KERB - 0.6, 19.6, PAVEMENT)),
        (street.walker, (WEST_KERB + 0.5, 22.5, 0)),
        *(
            (street.meter, (kerb, y, PAVEMENT))
            for kerb in (WEST_KERB - 0.35, EAST_KERB + 0.35)
            for y in (11, 18, 28, 34)
        ),
    ):
        with kit.at(place):
            model(kit)
    with kit.at((EAST_KERB + 0.5, 25.0, PAVEMENT)):
        street.signal(kit, 3.6)


def _light(scene: Any) -> None:
    def pool(place: Any, color: str, power: float, radius: float, glow: float = 0.0, size: float = 4.0) -> None:
        values = {"color": color, "power": power, "radius": radius, "glow": glow, "glow_size": size}
        add_effect("light-pool", tuple(place), scene, flicker=0.0, **values)

    for x, y in LAMPS:
        turn = (0, 0, radians(90 * _inward(x)))
        add_effect(
            "street-lamp", (x, y, PAVEMENT), scene, rotation=turn, height=5.4, power=1300, spread=150, seed=int(y)
        )
    for front, y, z, _, _, _, ink, _, _, power in SIGNS:
        if power:
            # Puddles mirror a light as a ball. The car hides the nearest, and the signs the others.
            place = (front - 1.3, y - 0.9, z) if front > 0 and y < 25 else (front + _inward(front) * 1.1, y + 0.7, z)
            pool(place, GASES[ink], power, 0.25, 0.2, 6.0)
    for place, heading, power, glow in ((CAR, CAR_HEADING, 500, 0.5), (ONCOMING, 180, 60, 2.2)):
        nose = placing(place, heading) @ placing((0, HALF_LENGTH + 0.05, 0.58))
        add_effect(
            "headlights",
            tuple(nose.translation),
            scene,
            rotation=(0, 0, radians(heading + 180)),
            power=power,
            glow=glow,
        )
    for x in (-0.62, 0.62):
        pool((placing(CAR, CAR_HEADING) @ placing((x, -HALF_LENGTH - 0.75, 0.45))).translation, "#ff0a08", 7, 0.07)
    for y in (8.7, 10.6):
        pool((EAST_FRONT + 0.6, y, 2.15), "#ffc080", 55, 0.1)
    # Shops and signs outside the frame, which light the car.
    pool((-4.5, 9.0, 3.0), "#58c8ff", 500, 0.7)
    pool((-1.5, 1.0, 4.5), "#b8e0ff", 500, 0.9)
    pool((6.5, 2.0, 3.0), "#ff5c8a", 350, 0.8)
    pool((5.5, RAILWAY - 6, 4.6), "#9fe0ff", 900, 0.3)
    add_effect("lamp-glow", (2, 95, 4), scene, variant="halo", color="#5fb4e0", width=90, strength=0.1, drizzle=0.0)


def _weather(scene: Any) -> None:
    add_effect(
        "rain", (1.5, 9.5, 0), scene, radius=8.0, height=6.0, count=20000, size=0.0045, opacity=0.4, splash_size=0.06
    )
    add_effect(
        "smoke", (1.2, 17.5, 0.15), scene, variant="steam", count=14, density=0.25, size=0.3, end_size=2.2, speed=1.4
    )
    add_effect("reflection-probe", (0, 40, 0), scene, scale=(8, 50, 1))
    add_effect("reflection-probe", (0, 5, 0), scene, scale=(6, 6, 1), shape="sphere")


def build(scene: Any, **overrides: Any) -> Report:
    palette, dice, kit = _palette(), Random(3), Kit()
    _buildings(kit, dice)
    _signs(kit)
    _furniture(kit, dice)
    kit.place(scene, "Street", palette)
    coupe(car := Kit(), steering=-14)
    repeat(scene, car.place(scene, "Car", palette), [(CAR, CAR_HEADING, 1.0), (ONCOMING, 180, 1.0)])
    camera(scene, (0.15, 0.4, 0.58), tuple(map(radians, (91.8, 1.5, -12))), focus=(5.8, 2.0), lens=31, clip_end=600)
    cycles = scene.cycles
    cycles.max_bounces, cycles.diffuse_bounces, cycles.adaptive_threshold = 2, 1, 0.05
    cycles.caustics_reflective = cycles.caustics_refractive = False
    scene.eevee.shadow_pool_size = "1024"  # The default overflows under this many lamps.
    report = apply_look(LOOK, scene, **nested(overrides, STAGING))
    _light(scene)
    _weather(scene)
    if fog_is_on(scene):
        set_distance_fog(scene=scene)  # Again, for the lamp posts.
    return report
