"""A boardwalk under 37 lamps, that leads past a stilt shack into a cypress swamp at dusk."""

from itertools import pairwise
from math import radians
from random import Random
from typing import Any

import bpy
import numpy as np
from numpy.random import Generator, default_rng

from ..core.report import Report
from ..nodes.effects.shared.modelling import Point, placing
from ..nodes.surface.recipes import nested
from ..scene.effects.distance_fog import is_on, set_distance_fog
from ..scene.effects.editing import add_effect
from ..scene.looks import apply_look
from ..scene.materials.assigning import create_material
from ..scene.meshes import read
from . import _junk as junk
from . import _marsh as marsh
from ._lumber import Yard
from ._modelling import camera, curve, paint
from ._shaping import between, sagging
from ._stilts import FLOOR, HALF, PORCH, boardwalk, shack

LOOK, SAMPLES = "swamp", 12
DUSK = {
    **dict.fromkeys(("effects", "floor", "build", "guess", "layers", "weathering"), False),
    "sun": {"strength": 1.5, "color": "#bfe0dc", "azimuth": 290, "elevation": 38},
    "sky": {"zenith": "#5f8ca0", "horizon": "#7ba3ab", "glow": "#a5c4bc", "fill": 1.5, "backdrop": 0.6},
    "distance_fog": {"density": 0.0195, "color": "#628c9c", "brightness": 0.52, "sky": 0.4},
    "view": {"contrast": "medium", "exposure": 0.55},
    "lens": {"grade_saturation": 1.0, "vignette": 0.32},
}
SHACK, SHACK_HEADING = (4.8, 17.6, 0.0), 6.0
WALK = (
    (-1.2, 3.0),
    (-1.8, 5.8),
    (-1.9, 8.5),
    (-0.5, 12),
    (0.3, 16),
    (-1.4, 21),
    (-5, 27),
    (-4.2, 34),
    (-2, 42),
    (2, 49),
)
# The tops of the poles that carry the long string.
POLES = (
    (-2.75, 3.6, 3.7), (-2.85, 8.6, 3.85), (0.7, 13.4, 3.95), (-2.2, 19.2, 3.7), (-4.3, 24.4, 3.6), (-5.9, 29.5, 3.4),
    (-2.6, 35.0, 3.1), (-1.6, 41.0, 2.9), (1.0, 46.0, 2.7),
)  # fmt: skip
WALK_LAMPS, PORCH_LAMPS = 30, 7
BANKS = ((-4.9, 9.0, 2.3, 3.2), (5.9, 9.8, 2.4, 1.9), (-8.0, 19.0, 3.6, 2.2), (11.5, 20.0, 3.0, 2.6))
# Cypresses that the composition rests on: x, y, heading and scale. The rest of the wood is sown.
TREES = (
    (-5.6, 10.6, 40, 0.95), (7.2, 11.8, 90, 0.95),
    (-7.6, 19.5, 20, 1.1), (11.2, 21.5, 100, 1.15), (-11.5, 24, 200, 1.0), (7.5, 28, 310, 1.2), (-8.6, 31, 140, 1.0),
    (1.6, 35, 60, 0.95), (15.5, 29, 250, 1.0), (-16, 32, 0, 1.2), (-7.2, 52, 80, 0.8), (-1.5, 66, 170, 0.85),
)  # fmt: skip
# Patches on the water: x, y and radius.
REEDS = (
    (1.6, 2.0, 0.35), (2.6, 3.6, 0.45), (-1.2, 1.3, 0.3), (-3.3, 5.9, 0.6), (4.5, 7.2, 0.7), (-3.2, 12.5, 0.9),
    (-5.0, 16.5, 1.3), (8.0, 13.0, 1.2), (9.8, 17.0, 1.3), (-9.0, 16.5, 1.6), (1.4, 24.0, 1.5),
)  # fmt: skip
LILIES = ((0.3, 5.7, 1.1), (3.1, 6.3, 1.3), (2.2, 10.5, 1.2), (5.6, 13, 2.0), (-3.6, 15, 2.6))


def _palette() -> dict[str, Any]:
    def wood(color: str, weathering: float, **values: Any) -> Any:
        whole = {"mapping": "uv", "gap": 0.0, "plank_width": 2.0, "plank_length": 20.0}
        return create_material("timber", wood=color, weathering=weathering, **whole, **values)

    def leaves(shade: str, fresh: str, dryness: float, **values: Any) -> Any:
        return create_material("foliage", shade_green=shade, fresh_green=fresh, dryness=dryness, **values)

    def scrap(color: str, rust: float) -> Any:
        return create_material("junk", paint=color, rust=rust, variety=0.0, dents=0.3, plate_size=4.0)

    damp = {"coverage": 0.36, "patch_size": 0.5, "in_hollows": 0.3}
    trodden = {"moss": damp | {"coverage": 0.44}, "wet": {"wetness": 0.62, "puddles": 0.22, "puddle_size": 0.5}}
    lit: Any = create_material("neon", gas="#ffa030", brightness=0.8, unevenness=0.8)
    lit.cycles.emission_sampling = "NONE"
    return {
        "planks": wood("#574632", 0.45, grain=1.0, moss=damp),
        "pale planks": wood("#6f5f49", 0.65, grain=1.0, moss=damp),
        "dark planks": wood("#3a2f23", 0.25, grain=1.0, moss=damp),
        "deck": wood("#4e3f2d", 0.55, grain=1.0, **trodden),
        "worn deck": wood("#5d503e", 0.85, grain=1.0, **trodden),
        "sodden deck": wood("#352b20", 0.3, grain=1.0, **trodden),
        "litter": leaves("#4a2c16", "#8a5a26", 0.3, clump_size=0.1),
        "painted": wood("#3f6360", 0.4),
        "hull": wood("#6fa3a0", 0.4, moss=damp),
        "poles": wood("#403426", 0.5, grain=1.0, moss={"coverage": 0.58, "patch_size": 0.4}),
        "mud": leaves("#241d14", "#38361e", 0.0, leaf_size=0.05, wet={"puddles": 0.2, "wetness": 0.6}),
        "tin": scrap("#9aa19c", 0.6),
        "rust": scrap("#77604c", 0.85),
        "drum": scrap("#4d8aa0", 0.6),
        "red drum": scrap("#94452c", 0.7),
        "lit": lit,
        "water": paint("Black Water", (0.002, 0.004, 0.003), 0.05, coat=1.0),
        "rope": paint("Rope", (0.15, 0.12, 0.08)),
        "cloth": paint("Cloth", (0.5, 0.2, 0.08)),
        "rubber": paint("Rubber", (0.014, 0.015, 0.014), 0.55),
    }


def _at_shack(point: Point) -> Any:
    return tuple((placing(SHACK, SHACK_HEADING) @ placing(point)).translation)


def _buildings(kit: Yard, dice: Random) -> None:
    boardwalk(kit, WALK, dice)
    for i, (x, y, z) in enumerate(POLES):
        kit["poles"].pole((x + (0.1 if i % 2 else -0.22), y + 0.1, -0.2), (x, y, z + 0.25), 0.065)
    with kit.at(SHACK, SHACK_HEADING):
        shack(kit, dice)
        kit["rope"].beam((0.9, -PORCH - 0.2, 1.0), (0.9, -PORCH - 0.05, FLOOR + 0.05), 0.03)
        for model, place, heading, pitch in (
            (junk.drum, (3.3, -0.7, FLOOR), 0, 0),
            (junk.crate, (2.5, -0.6, FLOOR), 15, 0),
            (junk.crate, (2.55, -0.55, FLOOR + 0.45), 40, 0),
            (junk.tyre, (0.9, -PORCH - 0.12, 0.75), 0, 90),
        ):
            with junk.tipped(kit, place, heading, pitch):
                model(kit)


def _junk(kit: Yard) -> None:
    for key, place, heading, pitch in (
        ("drum", (-3.95, 8.2, 0.1), 30, 7),
        ("red drum", (-3.75, 7.5, 0.3), 70, 84),
        ("red drum", (-3.6, 9.7, 0.02), 100, -12),
        ("red drum", (4.5, 9.8, -0.05), 60, 16),
        ("drum", (7.6, 14.6, -0.3), 110, 50),
    ):
        with junk.tipped(kit, place, heading, pitch):
            junk.drum(kit, key)
    for model, place, heading, pitch, roll in (
        (junk.skiff, (0.55, 8.7, -0.23), -14, 8, 11),
        (junk.tyre, (-3.1, 6.2, 0.08), 20, 30, 0),
        (junk.tyre, (3.75, 9.2, 0.0), -10, 50, 0),
        (junk.crate, (-2.2, 9.0, 0.48), 25, 0, 0),
        (junk.wheel, (4.95, 9.1, 0.4), -50, 72, 0),
    ):
        with junk.tipped(kit, place, heading, pitch, roll):
            model(kit)


def _undergrowth(scene: Any, water: Any, mud: bpy.types.Object) -> None:
    add_effect("grass", scene=scene, on=mud, blades=0.45, flowers=0.0, reeds=0.0, height=0.36, color="#465a2a")
    places = read(water.data.vertices, "co", 3)[:, None, :2]
    for variant, patches in (("reeds", np.array(REEDS)), ("lily-pads", np.array(LILIES))):
        inside = 1 - (np.linalg.norm(places - patches[:, :2], axis=2) / patches[:, 2]).min(axis=1)
        water.data.attributes.new(variant, "FLOAT", "POINT").data.foreach_set("value", (inside * 3).clip(0, 1))
        add_effect("grass", scene=scene, variant=variant, ground=water, vertex_group=variant, color="#4a5e2e")


def _wood(scene: Any, dice: Generator) -> None:
    places = list[tuple[float, float, float, float]](TREES)
    for y in np.linspace(37, 85, 30).tolist():
        bearing = dice.uniform(-0.68, 0.68)
        if not -0.2 < bearing < 0.04:  # The lamps lead into a clearing, which shows the backdrop.
            places.append((bearing * y, y, dice.uniform(0, 360), dice.uniform(0.75, 1.2)))
    for index, (x, y, heading, scale) in enumerate(places):
        values = {"species": "bald-cypress", "seed": index % 3, "tint": "#9aa4a0"}
        add_effect("tree", (x, y, 0), scene, rotation=(0, 0, radians(heading)), scale=scale, **values)


def _lamps(scene: Any, kit: Yard) -> None:
    def string(name: str, hooks: Any, count: int, sag: float, **values: Any) -> None:
        # The spans differ in length, so the curve droops in place of the effect's even sag.
        wire = [hooks[0]]
        for span in pairwise(hooks):
            wire += sagging(*span, sag)[1:]
        path = curve(scene, name, wire)
        add_effect("lamp-string", scene=scene, on=path, count=count, sag=0.0, spans=8, color="#ffae55", **values)

    string("Walk Lamps", POLES, WALK_LAMPS, 0.4, power=120, spread=125, lamp_size=0.62, glow=0.55, glow_length=2.1)
    eave = [_at_shack((x, -PORCH - 0.35, 3.38)) for x in (-HALF - 0.3, HALF + 0.4)]
    hooks = [eave[0], between(eave[0], eave[1], 0.5), eave[1], _at_shack((HALF + 1.9, 0.1, 2.9))]
    string("Porch Lamps", hooks, PORCH_LAMPS, 0.1, power=95, spread=150, lamp_size=0.45, glow=0.3, glow_length=0.9)
    add_effect("light-pool", _at_shack((0, 1.8, 3.0)), scene, variant="window", color="#ffa646", power=1100)
    for place, power in (((-3.2, 7.0, 1.2), 24), ((3.75, 8.4, 1.05), 40)):
        with kit.at(place):
            junk.lantern(kit)
        flame = {"color": "#ffa548", "radius": 0.03, "flicker": 0.15, "glow": 1.4, "glow_size": 0.9}
        add_effect("light-pool", place, scene, power=power, **flame)


def _air(scene: Any) -> None:
    for seed, (place, scale, opacity) in enumerate(
        (
            ((-7, 16, 0), (6, 2.5, 2.2), 0.55),
            ((8, 24, 0), (11, 3, 4.5), 0.6),
            ((-6, 30, 0), (14, 4, 3.5), 0.7),
            ((7, 14, 0), (6, 1.5, 1.1), 0.5),
        )
    ):
        values = {"color": "#8fb4ba", "brightness": 0.52, "wisp_size": 1.3, "planes": 2, "seed": seed}
        add_effect("fog-bank", place, scene, scale=scale, opacity=opacity, **values)
    painting = {
        "sky": "#54809c",
        "haze": "#a6d0d6",
        "land": "#6a96a6",
        "hill_height": 17.0,
        "clouds": 0.9,
        "forest": 1.0,
        "peaks": 0.0,
    }
    known = set(bpy.data.materials)
    add_effect("backdrop", (0, 0, 0), scene, scale=(110, 110, 75), arc=110, brightness=0.44, **painting)
    for material in set(bpy.data.materials) - known:
        material["scaena_no_distance_fog"] = True  # Its haze is painted in.
    add_effect(
        "smoke",
        _at_shack((-1.5, 1.6, 6.4)),
        scene,
        variant="steam",
        count=22,
        density=0.6,
        size=0.25,
        wind=(-0.6, 0, 0),
    )
    swarm = {"hot": "#e4ff7a", "cool": "#b6e63c", "speed": 0.1, "life": 9.0, "size": 0.016, "brightness": 9.0}
    add_effect("embers", (0, 14, 0.5), scene, count=90, radius=8.0, **swarm)
    add_effect("reflection-probe", (0, 30, 0), scene, scale=(40, 35, 1))


def build(scene: Any, **overrides: Any) -> Report:
    camera(scene, (0, -0.4, 1.85), (radians(89.5), 0, 0), focus=(11.0, 2.4), lens=32, clip_end=400)
    # The look comes first, for its light, fog and lens: everything here is dressed piece by piece.
    report = apply_look(LOOK, scene, **nested(overrides, DUSK))
    palette, kit = _palette(), Yard()
    _buildings(kit, Random(5))
    _junk(kit)
    marsh.water(kit)
    for bank in BANKS:
        marsh.mud(kit, bank)
    _lamps(scene, kit)
    placed = kit.place(scene, "Swamp", palette)
    placed["lit"].visible_shadow = False  # The lanterns' lights are inside their glass.
    _wood(scene, default_rng(3))
    _undergrowth(scene, placed["water"], placed["mud"])
    cycles = scene.cycles
    cycles.max_bounces, cycles.diffuse_bounces, cycles.adaptive_threshold = 3, 1, 0.05
    cycles.caustics_reflective = cycles.caustics_refractive = False
    add_effect("debris", scene=scene, on=placed["mud"], density=5.0, size=0.5)
    _air(scene)
    if is_on(scene):
        set_distance_fog(scene=scene)
    return report
