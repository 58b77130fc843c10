"""Made-up inputs of any size."""

import random
from pathlib import Path
from string import ascii_uppercase
from textwrap import fill
from typing import Any

import bpy
import numpy as np

from scaena.demos._modelling import camera, paint
from scaena.export.textures import save
from scaena.nodes.effects.shared.modelling import Solid, corners
from scaena.presets import cube
from scaena.scene.files.opening import new_scene


def town(count: int) -> None:
    """Houses of a dozen shapes, all selected."""
    scene, dice, grey = new_scene(), random.Random(count), paint("Material", (0.5, 0.5, 0.5))
    models = []
    for _ in range(12):
        half, top = dice.uniform(2, 4), dice.uniform(3, 9)
        rect = (-half, -3, half, 3)
        (solid := Solid()).loft([corners(rect, 0), corners(rect, top), corners((-1, 0, 1, 0), top + 1.5)], cap=False)
        models.append(solid.place(scene, "House", grey))
    for _ in range(count - len(models)):
        scene.collection.objects.link(dice.choice(models).copy())
    for index, ob in enumerate(scene.objects):
        ob.location = (*(12 * place for place in divmod(index, round(count**0.5))), 0)
    bpy.context.view_layer.objects.active = models[0]
    bpy.ops.object.select_all(action="SELECT")
    camera(scene, (-20, -20, 15), (1.25, 0, -0.8))


def block(width: float, height: float) -> Any:
    """A box named Block, south of the town. It alone is selected."""
    (solid := Solid()).moulding((0, -10 - width, width, -10), [(0, -1), (0, height)])
    bpy.ops.object.select_all(action="DESELECT")
    bpy.context.view_layer.objects.active = ob = solid.place(bpy.context.scene, "Block")
    ob.select_set(True)
    return ob


def land() -> None:
    """A sheet named Land, under the whole town and 20 m around it. It alone is selected."""
    side = max(ob.location.x for ob in bpy.context.scene.objects) + 40
    bpy.ops.object.select_all(action="DESELECT")
    bpy.ops.mesh.primitive_plane_add(size=side, location=(side / 2 - 20, side / 2 - 20, 0))
    bpy.context.object.name = "Land"


def prose(words: int) -> str:
    dice = random.Random(words)
    return fill(" ".join("".join(dice.choices(ascii_uppercase, k=5)) for _ in range(words)), 42)


def write_lut(path: Path, size: int) -> None:
    cube.write(path, cube.identity(size) ** (0.9, 1.0, 1.15), "Warm")


def write_plate(path: Path, width: int, height: int) -> None:
    """A gradient with grain, so that the file is as hard to compress as a photo."""
    grain = np.random.default_rng(0).random((height, width, 3), np.float32) * 0.04
    save(path, grain + np.linspace(0, 0.95, width, dtype=np.float32)[:, None], quality=90)
