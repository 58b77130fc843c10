"""A Roman harbour city on four terraces above basalt cliffs, at golden hour."""

from random import Random
from typing import Any

from mathutils import Vector

from ..core.report import Report
from ..nodes.effects.shared.modelling import Point, Solid, grown
from ..scene.compass import direction
from ..scene.effects.editing import add_effect
from ..scene.looks import apply_look
from ..scene.materials.assigning import assign_material, create_material
from ..scene.plaques.editing import add_plaque
from . import _city as city
from ._modelling import camera, curve, paint
from ._site_plan import (
    AQUEDUCT_Y,
    BRAZIERS,
    CHANNEL,
    CLIFFS,
    QUAY,
    STACKS,
    TERRACES,
    TOWN,
)

LOOK, SAMPLES = "golden-hour", 12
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
        "oak": create_material("timber", variant="beam", wood="#b08a58", weathering=0.15),
        "bronze": create_material("bronze", variant="polished"),
        "verdigris": create_material("bronze", variant="drowned"),
        "turf": create_material("foliage", variant="turf"),
        "channel": create_material("stream", variant="glowing", heading=270, glow=1.3),
        "pool": create_material("stream", variant="gentle", glow=0.8),
        "lit": create_material("neon", gas="#ffab40", brightness=0.25, unevenness=0.8),
        "fire": create_material("neon", gas="#ffa21e", brightness=1.5, unevenness=0.7),
    }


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
        water=create_material("sea", clarity=24, wavelength=4.5, surf_width=2.0, glints=0.2),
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
    walls = city.terraces(scene, palette)
    roofs = city.buildings(scene, palette, dice)
    for model in (city.life, city.ships, city.greenery):
        model(scene, palette, dice)
    toward = direction(225, 30)
    eye, turn = Vector((4.5, 3.5, 12.0)) + toward * 150, toward.to_track_quat("Z", "Y").to_euler()
    camera(scene, eye, turn, type="ORTHO", ortho_scale=102, clip_end=600)
    scene.cycles.filter_width = 1.2
    scene.cycles.max_bounces, scene.cycles.adaptive_threshold = 3, 0.05
    report = apply_look(
        LOOK,
        scene,
        **dict.fromkeys(("atmosphere", "floor", "build", "guess", "layers"), False) | {"rig": LOOK, **overrides},
    )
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
