"""Objects, materials and images for the tests of shaders."""

from unittest.mock import patch

import bpy
import numpy as np
import pytest
from helpers import add, add_camera

import scaena
from scaena.nodes.graph import Shader, node
from scaena.nodes.targets.blender import emit, noise

ROW = 5  # Balls in a row.


def on_cube(material, size=3.0):
    """The camera sees the top and two sides of a turned cube."""
    add("cube", size=1, location=(2, 0, 1)).visible_camera = False  # A coast.
    ob = add("cube", size=size, rotation=(0, 0, 0.3), location=(0.03, 0.02, 0.01))
    scaena.assign_material(material, ob)
    ob.pass_index = 1
    add_camera((0, -20, 20), (np.pi / 4, 0, 0), size * 1.1)
    bpy.context.scene.frame_set(17)
    return ob


def material_of(value):
    """`value` is a shader, or the colour of a Principled BSDF."""
    material = bpy.data.materials.new("Case")
    material.node_tree.nodes.clear()
    bsdf = value.node if isinstance(value, Shader) else node("ShaderNodeBsdfPrincipled", {"Base Color": value})
    with patch.object(noise, "KIND", ""):  # The user's Noise Texture has no group around it.
        emit.write(material.node_tree, [node("ShaderNodeOutputMaterial", {0: bsdf.out(Shader)})])
    for made in material.node_tree.nodes:
        if made.type == "VALTORGB":
            made.color_ramp.elements[1].color[3] = 0.4
        for index, curve in enumerate(made.mapping.curves if "Curve" in made.bl_idname else ()):
            curve.points.new(0.3 + index * 0.1, 0.6 - index * 0.07)
            made.mapping.update()
    return material


def ball(material, index=0):
    """It is turned and stretched, and has two UV maps, a colour attribute and a number."""
    place = (index % ROW * 2.4 - 4.8, index // ROW * 2.4 - 4.8, 0.3)
    ob = add("uv_sphere", material, segments=24, ring_count=12, location=place, rotation=(0.9, 0.5, 0.3))
    ob.scale, ob.pass_index, mesh = (1.1, 1.0, 0.95), index + 1, ob.data
    mesh.shade_smooth()
    points = np.array([vertex.co for vertex in mesh.vertices])
    corners = points[[loop.vertex_index for loop in mesh.loops]] * 0.4 + 0.5
    mesh.uv_layers.new(name="second").uv.foreach_set("vector", corners[:, 1:].ravel())
    mesh.attributes.new("paint", "FLOAT_COLOR", "CORNER").data.foreach_set("color", corners[:, [2, 0, 1, 0]].ravel())
    mesh.attributes.new("weight", "FLOAT", "POINT").data.foreach_set("value", points[:, 0] * points[:, 1])
    return ob


@pytest.fixture
def images(tmp_path):
    x, y = np.meshgrid(*[np.arange(40) / 40 * 2 * np.pi] * 2)
    waves = np.dstack([np.sin(x), np.sin(y + np.cos(x)), np.cos(x - y), np.sin(y)]) * 0.3 + 0.55
    for name in ("photo", "data", "cutout"):
        image = bpy.data.images.new(name, 40, 40, alpha=name == "cutout")
        image.pixels = np.dstack(
            [waves[..., :3], waves[..., 3] * 0.6 + 0.49 if name == "cutout" else np.ones_like(x)]
        ).ravel()
        image.save(filepath=str(tmp_path / f"{name}.png"))
        bpy.data.images.remove(image)
        bpy.data.images.load(str(tmp_path / f"{name}.png")).colorspace_settings.is_data = name == "data"
