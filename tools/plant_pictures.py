"""Render the pictures of docs/plants.md.

python tools/plant_pictures.py [NAME ...] [--samples N] [--draft] [--folder DIR]
"""

from collections.abc import Callable

import bpy
import numpy as np
from _pictures import look_from
from _shots import main, shot
from bpy.types import Object, Scene
from mathutils import Vector, noise
from structure_pictures import mesh, terrace

import scaena
from scaena import add_effect


def day(north: float = -20, hour: float = 15.7) -> None:
    scaena.set_rig("daylight", day={"hour": hour, "north": north, "clouds": 0.3})
    bpy.context.scene.view_settings.exposure = 0.4


def land(scene: Scene, height: Callable[[float, float], float] = lambda x, y: 0.0, material: str = "turf") -> Object:
    """600 m across, and finest in the middle."""
    steps = (np.sinh(np.linspace(-4.5, 4.5, 101)) * 300 / np.sinh(4.5)).tolist()
    faces = [(i, i + 1, i + 102, i + 101) for i in range(101 * 100) if i % 101 < 100]
    ground = mesh(scene, [(x, y, height(x, y)) for y in steps for x in steps], faces)
    ground.data.shade_smooth()
    ground.data.materials.append(scaena.create_material(material))
    return ground


def hills(x: float, y: float) -> float:
    return noise.fractal(Vector((x / 90, y / 90, 0.3)), 1.0, 2.0, 3) * min(np.hypot(x, y) / 5, 16)


def meadow(scene: Scene, **values: object) -> Object:
    return add_effect("grass", on=land(scene), **values)


@shot()
def tree(scene: Scene) -> None:
    meadow(scene)
    places = {
        "oak": (-11, 4), "stone-pine": (6, 9), "cypress": (-1.5, 3), "olive": (3.5, -7), "fir": (16, 6),
        "bald-cypress": (-27, 22),
    }  # fmt: skip
    for species, (x, y) in places.items():
        add_effect("tree", (x, y, 0), species=species)
    day()
    look_from(scene, (0, -29, 1.7), (0, 0, 6.6), 26)


@shot()
def seasons(scene: Scene) -> None:
    meadow(scene, variant="dry")
    for x, values in enumerate(({}, {"season": "autumn"}, {"season": "bare"}, {"detail": 0})):
        add_effect("tree", (x * 13.5 - 20, 0, 0), **values)
    day()
    look_from(scene, (0, -56, 1.7), (0, 0, 10), 36)


@shot()
def shrub(scene: Scene) -> None:
    add_effect("grass", on=land(scene, material="soil"), variant="dry", blades=0.55)
    terrace((0, 3.2, 1), (30, 0.6, 2), "rubble")
    for species, x, y in (("laurel", -2.2, 0.6), ("oleander", 0.1, 1.4), ("broom", 2.0, 0)):
        add_effect("shrub", (x, y, 0), species=species)
    day(-40)
    look_from(scene, (0.4, -4.8, 1.4), (0, 0, 1.05), 30)


@shot()
def hedge(scene: Scene) -> None:
    meadow(scene, variant="lawn")
    add_effect("hedge", on=mesh(scene, [(-9, 3, 0), (1, 3, 0), (1, 12, 0)]))
    add_effect("hedge", on=mesh(scene, [(-4, -0.6, 0), (1.4, -0.6, 0)]), variant="box")
    add_effect("hedge", on=mesh(scene, [(4.4, 1, 0), (5, 8, 0), (3.5, 20, 0)]), variant="wild")
    add_effect("tree", (-7, 18, 0))
    day(-40)
    look_from(scene, (2.6, -4.6, 1.7), (1, 2, 1.2), 28)


@shot()
def ivy(scene: Scene) -> None:
    ground, house = land(scene), terrace((0, 3.5, 3.3), (11, 7, 6.6))
    look_from(scene, (-5.6, -6.6, 1.7), (-1.2, 0, 3.0), 26)
    add_effect("building", on=house, seed=1, bay_width=3.4, shops=0)
    add_effect("ivy", on=house, coverage=0.75, height=6)
    add_effect("grass", on=ground, height=0.18, weeds=0.6)
    day(-40)


@shot()
def grass(scene: Scene) -> None:
    def bed(x: float, y: float) -> float:
        return hills(x, y) * 0.3 - 1.5 * float(np.exp(-((((x - 3.5) / 5) ** 2 + ((y - 6.5) / 4.2) ** 2) ** 2)))

    ground = land(scene, bed)
    water = mesh(scene, [(-3, 0, -0.35), (11, 0, -0.35), (11, 13, -0.35), (-3, 13, -0.35)], [range(4)])
    water.data.materials.append(scaena.create_material("pond"))
    add_effect("scatter", on=ground, lowest=0.5, density=0.004)
    add_effect("grass", on=ground, flowers=0.6, lily_pads=0.5, reeds=0.45)
    day(0)
    look_from(scene, (-0.6, -1.6, 1.5), (1.6, 5, 0.1), 26)


@shot()
def scatter(scene: Scene) -> None:
    ground = land(scene, hills)
    track = mesh(scene, [(0, -20, 0), (2, 10, 0), (-6, 40, 0), (10, 80, 0), (0, 200, 0)])
    add_effect("scatter", on=ground, variant="fir", curve=track, nearest=14, density=0.012)
    add_effect("scatter", ground=ground, season="autumn", curve=track, nearest=12, farthest=30, density=0.003)
    add_effect("grass", on=ground)
    day(-10, 16.2)
    scaena.set_distance_fog(0.003, sky=0.2)
    bpy.context.view_layer.update()
    look_from(scene, (0, -10, 9), (0, 40, 7), 30)


@shot()
def rocks(scene: Scene) -> None:
    ground = land(scene, lambda x, y: hills(x, y) + float(np.tanh(y / 30)) * 5)
    add_effect("rocks", on=ground, density=0.16, size=2.0, clumping=0.3)
    add_effect("grass", on=ground, height=0.16, blades=0.75, dryness=0.55)
    day(0)
    look_from(scene, (0, -3, 1.5), (0, 5, 0.9), 28)


if __name__ == "__main__":
    main()
