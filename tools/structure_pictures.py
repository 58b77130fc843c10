"""Render the pictures of docs/structures.md.

python tools/structure_pictures.py [NAME ...] [--samples N] [--draft] [--folder DIR]
"""

from collections.abc import Sequence

import bpy
from _pictures import look_from
from _sets import ground
from _shots import main, shot
from bpy.types import Object, Scene

import scaena
from scaena.nodes.effects.shared.modelling import Point


def mesh(scene: Scene, points: Sequence[Point], faces: Sequence[Sequence[int]] = ()) -> Object:
    """Without faces, a chain of edges."""
    data = bpy.data.meshes.new("Blockout")
    data.from_pydata(points, [] if faces else [(i, i + 1) for i in range(len(points) - 1)], faces)
    scene.collection.objects.link(ob := bpy.data.objects.new(data.name, data))
    return ob


def sun(azimuth: float = 235, elevation: float = 24) -> None:
    scaena.set_rig("golden-hour", sun={"azimuth": azimuth, "elevation": elevation})


@shot()
def balustrade(scene: Scene) -> None:
    ground(scene, scaena.create_material("opus-incertum"))
    scaena.add_effect("balustrade", on=mesh(scene, [(-2.4, 5.5, 0), (-2.4, 1, 0), (-0.2, 1, 0), (-0.2, 3.2, 0)]))
    scaena.add_effect("balustrade", on=mesh(scene, [(0.5, 0, 0), (2.5, 0, 0), (2.5, 2, 0)]), form="iron")
    scaena.add_effect("balustrade", (3, 5.5, 0), form="timber")
    sun()
    look_from(scene, (-0.9, -3.6, 1.9), (0.2, 1, 0.65), 32)


if __name__ == "__main__":
    main()
