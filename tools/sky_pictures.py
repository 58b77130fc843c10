"""Render the pictures of docs/sky.md: python tools/sky_pictures.py [NAME ...]."""

import sys
from collections.abc import Callable, Iterator
from math import cos, radians, sin

import numpy as np
from _pictures import IMAGES, look_from, rendered
from bpy.types import Object, Scene

import scaena
from scaena.export.textures import save
from scaena.nodes.effects.shared.modelling import Solid
from scaena.scene.files.opening import new_scene

TILE, SAMPLES = (480, 270), 8
HOUSES = ((-9, -4, 8, 7, 6.5), (1, -2, 7, 9, 9.5), (-4, 8, 5, 5, 15), (10, 3, 9, 6, 3.6))  # X, Y and the three sizes.


def hamlet() -> tuple[Scene, Object]:
    """A few houses on a square of turf, which is returned too."""
    scene, turf = new_scene(), Solid()
    scene.cycles.max_bounces, scene.cycles.denoising_prefilter = 3, "FAST"
    turf.moulding((-30, -30, 30, 30), [(0, 0)])
    ground = turf.place(scene, "Ground", scaena.create_material("turf", bare_patches=0.1))
    for x, y, width, depth, height in HOUSES:
        house = Solid()
        house.box((x, y, x + width, y + depth), 0, height)
        scaena.add_effect("building", on=house.place(scene, "House", None), style="roman")
    scaena.set_rig("daylight")
    return scene, ground


def face(scene: Scene, bearing: float, height: float = 9.0, up: float = 7.0) -> None:
    """Look past the houses, which stand on the left."""
    x, y = sin(radians(bearing)), cos(radians(bearing))
    eye = (y * 24 - x * 62, -x * 24 - y * 62, height)
    look_from(scene, eye, (eye[0] + x, eye[1] + y, height + radians(up)), 28)


def hours(scene: Scene, ground: Object) -> Iterator[None]:
    scaena.add_effect("horizon", on=ground)
    for hour, bearing in ((6, 70), (12, 20), (17.5, 140), (18.42, 270), (19, 280), (23, 215)):
        scaena.change_day(hour=hour, moon=0.33)
        yield face(scene, bearing, up=12)


def clouds(scene: Scene, ground: Object) -> Iterator[None]:
    scaena.add_effect("horizon", on=ground, variant="farmland")
    face(scene, 50, up=15)
    for cover, cirrus in ((0.15, 0.7), (0.5, 0.1), (0.75, 0), (1, 0)):
        yield scaena.change_day(clouds=cover, cirrus=cirrus)
    for rig, stars in (("golden-hour", 0), ("night", 0.8)):
        scaena.set_rig(rig, sky={"clouds": 0.3, "stars": stars})
        yield


def horizons(scene: Scene, ground: Object) -> Iterator[None]:
    variants = {"mountains": 9, "dry-hills": 17.3, "coast": 14, "open-sea": 6.2}
    for variant, hour in (*variants.items(), ("city", 16), ("city", 19.3)):
        scaena.change_day(hour=hour)
        horizon = scaena.add_effect("horizon", on=ground, variant=variant)
        yield face(scene, 60, 18, 0)
        scaena.remove_effect(horizon)


SHEETS: dict[str, Callable[[Scene, Object], Iterator[None]]] = {
    each.__name__: each for each in (hours, clouds, horizons)
}


def main() -> None:
    for name in sys.argv[1:] or (*SHEETS, "horizon"):
        scene, ground = hamlet()
        if name in SHEETS:
            tiles = [rendered(scene, TILE, SAMPLES, "cycles") for _ in SHEETS[name](scene, ground)]
            save(IMAGES / f"sky-{name}.jpg", np.vstack([np.hstack(tiles[3:]), np.hstack(tiles[:3])]), quality=86)
        else:
            scaena.change_day(hour=17, clouds=0.4)
            scaena.add_effect("horizon", on=ground, distance=110, height=1000)
            face(scene, 25, 14, 3)
            save(IMAGES / "effect-horizon.jpg", rendered(scene, (1280, 720), SAMPLES, "cycles"), quality=86)


if __name__ == "__main__":
    main()
