"""Render the pictures of docs/effects.md. Under the picture of an effect that moves is a strip of four frames.

python tools/effect_pictures.py [NAME ...] [--engine eevee] [--samples N] [--draft] [--folder DIR]
"""

from math import cos, radians, sin, tau
from random import Random
from typing import Any

from _pictures import look_from
from _sets import arcade, brazier, ground, street
from _shots import main, shot

import scaena
from scaena.demos import urbs
from scaena.demos._modelling import paint
from scaena.nodes.effects.shared.modelling import Solid


def marsh(scene: Any) -> None:
    ground(scene, scaena.make_wet(paint("Mud", (0.11, 0.11, 0.05)), wetness=0.6, puddles=0.65, puddle_size=3.0))
    trunks, dice = Solid(), Random(4)
    for _ in range(70):
        x, y, girth = dice.choice((-1, 1)) * dice.uniform(3.2, 26), dice.uniform(-2, 55), dice.uniform(0.12, 0.32)
        trunks.turned(x, y, [(girth * 2.4, -0.1), (girth * 1.5, 0.4), (girth * 1.1, 1.2), (girth * 0.5, 22)], 9)
    trunks.place(scene, "Trunks", paint("Bark", (0.14, 0.12, 0.08)), smooth=True)
    scaena.set_rig("swamp")
    look_from(scene, (0.5, -11, 1.7), (0, 4, 2.2))


@shot(step=36, middle=(0.3, 0.4))
def fog_bank(scene: Any) -> None:
    marsh(scene)
    scaena.set_rig("swamp", sky={"backdrop": 0.16})
    scaena.add_effect("fog-bank", (-2.5, 0, 0))
    scaena.add_effect("fog-bank", (6, 8, 0), seed=3)
    scaena.set_distance_fog(0.02)


@shot(step=2, middle=(0.5, 0.45))
def lamp_glow(scene: Any) -> None:
    street(scene, "cobblestone")
    for x, variant, color in ((-3.4, "cone", "#ffb45e"), (0, "spotlight", "#bfe0ff"), (3.4, "halo", "#ffb45e")):
        scaena.add_effect("lamp-glow", (x, 0, 3.2 if variant != "halo" else 2.2), variant=variant, color=color)
    look_from(scene, (0, -9.5, 1.7), (0, 0, 1.8))


@shot()
def street_lamp(scene: Any) -> None:
    street(scene)
    for x in (-9, -1.5, 6, 13.5):
        scaena.add_effect("street-lamp", (x, 4.2, 0))
    look_from(scene, (-8.5, -6.5, 1.2), (0, 4, 2.0))


@shot()
def headlights(scene: Any) -> None:
    street(scene)
    car = Solid()
    car.moulding((-0.9, -2.1, 0.9, 2.1), [(-0.1, 0.25), (0, 0.4), (0, 0.78), (-0.12, 0.92)])
    car.moulding((-0.8, -0.9, 0.8, 1.6), [(0, 0.9), (-0.22, 1.4), (-0.35, 1.44)])
    for x, y in ((x, y) for x in (-0.88, 0.64) for y in (-1.35, 1.3)):
        rim = [(y + 0.33 * cos(i * tau / 16), 0.33 + 0.33 * sin(i * tau / 16)) for i in range(16)]
        car.loft([[(side, *point) for point in rim] for side in (x, x + 0.24)])
    body = car.place(scene, "Car", paint("Paint", (0.25, 0.02, 0.02), 0.25))
    body.location, body.rotation_euler.z = (3, 2, 0), radians(-58)
    scaena.add_effect("headlights", fit=body)
    scaena.add_effect("street-lamp", (5.5, 5.2, 0))
    look_from(scene, (-4.5, -7, 1.2), (0.5, 2, 0.9))


@shot(step=3, middle=(0.28, 0.4))
def light_pool(scene: Any) -> None:
    street(scene, "cobblestone")
    bowl = brazier(scene)
    bowl.location = (-2, 4.2, 0)
    scaena.add_effect("light-pool", fit=bowl)
    scaena.add_effect("light-pool", (4, 6.6, 0.6), variant="water")
    look_from(scene, (-3, -4, 2.2), (0.3, 5, 1.5))


@shot()
def lamp_string(scene: Any) -> None:
    marsh(scene)
    scaena.set_rig("swamp", sun={"strength": 0.2}, sky={"fill": 0.1, "backdrop": 0.08})
    for x, turn, count in ((-2.6, 88, 18), (2.9, 93, 19)):
        place = {"rotation": (0, 0, radians(turn)), "scale": (4, 1, 1)}
        scaena.add_effect("lamp-string", (x, 23, 3.9), count=count, spans=6, seed=count, **place)
    scaena.set_distance_fog(0.032)


@shot(step=48)
def god_rays(scene: Any) -> None:
    ground(scene, scaena.create_material("opus-incertum"))
    arcade(scene, 5, 14)
    scaena.set_rig("golden-hour", sun={"azimuth": 75}, sky={"fill": 0.3})
    scaena.add_effect("god-rays", (-4, 0, 0))
    look_from(scene, (-2, -17, 1.8), (0, 0, 4.4))


@shot(step=48, middle=(0.33, 0.72))
def mist_ribbons(scene: Any) -> None:
    urbs.blockout(scene)
    scaena.apply_look("golden-hour", build=False, atmosphere=False)
    scaena.add_effect("mist-ribbons", (1, 1, 0), rotation=(0, 0, radians(-45)), scale=(30, 22, 15))


@shot()
def distance_fog(scene: Any) -> None:
    marsh(scene)
    scaena.set_distance_fog(0.035)


@shot()
def backdrop(scene: Any) -> None:
    marsh(scene)
    scaena.add_effect("backdrop", (0, 10, 0), brightness=0.8)
    scaena.set_distance_fog(0.009)


@shot()
def limited_camera(scene: Any) -> None:
    ground(scene, scaena.create_material("cobblestone"))
    columns = Solid()
    for x, y in ((x, y) for x in (-2.5, 2.5) for y in range(-9, 10, 3)):
        columns.turned(x, y, [(0.4, 0), (0.4, 0.2), (0.3, 0.3), (0.26, 3.2), (0.42, 3.4), (0.42, 3.55)])
    columns.place(scene, "Columns", scaena.create_material("travertine", joints=False), smooth=True)
    scaena.set_rig("golden-hour")
    scaena.set_camera("limited", azimuth=192, elevation=1, focal_length=28)


if __name__ == "__main__":
    main()
