"""Renders the pictures of docs/looks.md from the tests' blockouts: python tools/look_pictures.py [LOOK ...]"""

import sys
from importlib import import_module

import bpy
import numpy as np
from _pictures import IMAGES, rendered

import scaena
from scaena.export.textures import save
from scaena.pipeline import show_plainly
from scaena.scene.files.opening import new_scene

SIZE, SAMPLES = (640, 360), 6
SCENES = {
    "noon": "castle",
    "golden-hour": "hill_village",
    "overcast": "canal_street",
    "winter": "hill_village",
    "wet-night": "downtown_crossing",
    "swamp": "farm",
    "hearth": "great_hall",
}


def blockout(look: str) -> bpy.types.Scene:
    scene = new_scene()
    getattr(import_module("blockouts.first"), SCENES[look])(scene)
    scene.render.engine, scene.cycles.max_bounces = "CYCLES", 4
    scene.render.resolution_x, scene.render.resolution_y = SIZE
    return scene


def main() -> None:
    sys.path.append(str(IMAGES.parents[1] / "tests"))
    for look in sys.argv[1:] or SCENES:
        scaena.apply_look(look, scene := blockout(look))
        save(IMAGES / f"look-{look}.jpg", after := rendered(scene, SIZE, SAMPLES), quality=86)
        if look == "golden-hour":
            scene.camera.location.z += 0.001  # A camera that has been moved outlasts its look.
            scaena.remove_look()
            show_plainly(scene)
            save(IMAGES / "look-before-after.jpg", np.hstack([rendered(scene, SIZE, 2), after]), quality=86)


if __name__ == "__main__":
    main()
