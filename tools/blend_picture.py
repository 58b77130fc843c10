"""Render the picture of docs/blends.md: python tools/blend_picture.py [SAMPLES]."""

import sys

import bpy
import numpy as np
from _gallery_sets import light
from _pictures import look_from, write_jpeg
from mathutils import Vector, noise

import scaena
from scaena.scene.files.opening import new_scene

ROUTE = ((-0.6, -7), (0.3, -2.5), (-0.7, 1.5), (-3.2, 6), (-2.5, 13), (-9, 24))


def bank() -> bpy.types.Object:
    """Rolling ground, with a steep bank to the east."""
    bpy.ops.mesh.primitive_grid_add(x_subdivisions=170, y_subdivisions=170, size=2)
    ground = bpy.context.object
    for vertex in ground.data.vertices:
        x, y = np.sinh(np.array(vertex.co.xy) * 3.2) * 4 + (1, 1)
        swell, crags = noise.noise(Vector((x / 5, y / 5, 0))), noise.fractal(Vector((x, y, 3)) * 0.8, 0.9, 2.0, 4)
        step = 1 / (1 + np.exp(np.clip((2.3 - x - y * 0.25 + swell * 1.4 + crags * 0.35) * 3.2, -40, 40)))
        vertex.co = (x, y, swell * 0.3 + step * (1.7 + crags * 0.15) + max(y - 6, 0) * 0.16)
    ground.data.shade_smooth()
    return ground


def route() -> bpy.types.Object:
    data = bpy.data.curves.new("Route", "CURVE")
    points = data.splines.new("BEZIER").bezier_points
    points.add(len(ROUTE) - 1)
    for point, place in zip(points, ROUTE, strict=True):
        point.co, point.handle_left_type, point.handle_right_type = (*place, 0), "AUTO", "AUTO"
    bpy.context.scene.collection.objects.link(ob := bpy.data.objects.new("Route", data))
    return ob


if __name__ == "__main__":
    scene, path = new_scene(), route()
    blend = scaena.blend_materials("turf", "gravel", angle=36, transition=30)
    scaena.add_layer(blend, "soil", by=path, width=2.3, transition=0.6)
    scaena.add_layer(blend, "cobblestone", by=path, width=1.1, transition=0.9)
    scaena.assign_material(blend, bank())
    look_from(scene, (-1.3, -4.9, 1.9), (0.4, 0.6, 0.35), 30)
    light(scene, "turf")
    # The denoiser would smear the grass.
    scene.cycles.max_bounces, scene.cycles.use_denoising = 1, False
    samples = int(sys.argv[1]) if sys.argv[1:] else 10
    write_jpeg("blends", 84, (1000, 500), samples)
