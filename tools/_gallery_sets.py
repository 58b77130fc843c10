"""Chooses the set, the two views and the light for each material of the gallery."""

import _gallery_made
import _gallery_masonry
import _gallery_nature
from _gallery_props import Stage, ground, plain, round_thing, walls
from bpy.types import Scene

import scaena
from scaena.nodes.effects.shared.modelling import Solid
from scaena.nodes.surface.definitions import Material, find_definition

AT_NIGHT = {"neon", "window", "wet-asphalt"}
# A ray either passes a pane or bounces off it, so the denoiser's guides need filtering.
THROUGH_GLASS = {"glass", "neon"}
# Only a few rays in each pixel find a faint reflection or a thin blade, so these take so many times the samples.
MIRRORING = {"glass": 5, "neon": 3, "ceramic": 2, "wet-asphalt": 2, "car-paint": 2, "window": 2, "turf": 2}
# Cloth follows its UV map, and each block of stone is cut from the quarry its own way.
MAPPINGS = {"canvas": "uv", "marble": "object"}
# Exposure, as a photographer would set it.
STOPS = {
    "neon": 0.55,
    "marble": -0.1,
    "corrugated": 0.25,
    "junk": 0.3,
    "rubber": 0.3,
    "glass": 0.4,
    "ceramic": 0.6,
    "snow": 0.5,
    "pond": 0.4,
    "wet-asphalt": 0.8,
    "basalt": 0.5,
    "foliage": -0.2,
    "sand": -0.3,
    "opus-sectile": 0.25,
    "mosaic": 0.25,
    "concrete": 0.25,
    "timber": 0.2,
    "rubble": 0.15,
    "opus-incertum": 0.2,
}


def stage(scene: Scene, name: str) -> Stage:
    """An entry's own set, or else one that suits the way it lies."""
    for sets in (_gallery_masonry, _gallery_nature, _gallery_made):
        if (own := getattr(sets, name.replace("-", "_"), None)) and own.__module__ == sets.__name__:
            return own(scene)
    floor, entry = ground(scene), find_definition(name)
    lie = entry.lie if isinstance(entry, Material) else "wall"
    if lie == "roof":
        roof = Solid()
        roof.loft(
            [
                [(-9, -3, 1), (2, -3, 1), (2, 4, 1), (-9, 4, 1)],
                [(-9, 0.5, 2.7), (-1.5, 0.5, 2.7), (-1.5, 0.5, 2.7), (-9, 0.5, 2.7)],
            ],
            cap=False,
        )
        plain(scene, (-8.7, -2.7, 1.7, 3.7), 0, 1.0)
        dome = round_thing("uv_sphere", radius=1.9, location=(4.6, 1.5, 0))
        return [roof.place(scene, "Roof"), dome], [
            ((-2.6, -3.1, 2.5), (-3, -1.8, 1.55)),
            ((4.5, -10.5, 7), (-0.5, 0, 1.2)),
        ]
    if lie == "ground":
        for x in range(-14, 14, 4):
            plain(scene, (x, 7, x + 1.4, 8.4), 0, 5)
        return [floor], [((0.2, -1.0, 0.65), (0, 0, 0)), ((1.5, -7, 2.0), (0, 1.5, 0))]
    near = ((0.4, -1.1, 1.3), (0.05, 0, 1.3)) if isinstance(entry, Material) else ((0.3, -2.3, 1.1), (-0.8, -0.3, 0.55))
    return [*walls(scene), *([floor] if name == "wet" else [])], [near, ((4, -8.5, 1.7), (-1.6, 0, 2.0))]


def light(scene: Scene, name: str) -> None:
    elevation = 21 if name == "sand" else 28  # Ripples need a low sun.
    scaena.apply_look(
        "golden-hour",
        scene,
        atmosphere=False,
        floor=False,
        sun={
            "azimuth": 252 if name != "sea" else 135,
            "elevation": elevation,
            "color": "#fff0dc",
            "strength": 6.0,
        },
        sky={"fill": 1.0, "zenith": "#7f9bc9", "horizon": "#c4c3c8"},
    )
    if name in AT_NIGHT:
        scaena.apply_look(
            "golden-hour",
            scene,
            atmosphere=False,
            floor=False,
            sun={"strength": 0.25, "color": "#a9c1ff", "azimuth": 240},
            sky={"fill": 3.0 if name == "window" else 0.35, "backdrop": 0.35, "glow": "#56608c"},
        )
    scene.view_settings.exposure += STOPS.get(name, 0.0)
    scene.world.cycles.sampling_method = "NONE"  # Every shadow ray then goes to the sun, which halves the grain.
