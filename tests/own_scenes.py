"""Materials as an artist would wire them, and curves."""

import bpy
import numpy as np

from scaena.nodes.targets.blender import sockets

RED, GREEN, BLUE = np.eye(3).tolist()


def flat(name, color, kind="ShaderNodeBsdfPrincipled"):
    material = bpy.data.materials.new(name)
    tree = material.node_tree
    tree.nodes.remove(tree.nodes["Principled BSDF"])
    shader = tree.nodes.new(kind)
    shader.name, shader.inputs[0].default_value = "Shader", (*color, 1)
    tree.links.new(shader.outputs[0], tree.nodes["Material Output"].inputs[0])
    return material


def glowing(color):
    """A picture of it shows this very colour."""
    material = flat(f"Glow {color}", color, "ShaderNodeEmission")
    material.cycles.emission_sampling = "NONE"
    return material


def wire(material, kind, inputs=None, /, **settings):
    """A new node. An input is a value or an output."""
    node = material.node_tree.nodes.new(f"ShaderNode{kind}")
    for name, value in settings.items():
        setattr(node, name, value)
    for key, value in (inputs or {}).items():
        sockets.feed(sockets.find(node.inputs, key), value)
    return node


def show(material, output):
    sockets.feed(material.node_tree.nodes["Shader"].inputs[0], output)
    return material


def picture(size=8):
    image = bpy.data.images.new("Picture", size, size)
    pixels = np.random.default_rng(1).random((size * size, 4))
    pixels[:, 3] = 1
    image.pixels = pixels.ravel()
    image.pack()
    return image


def curve(*splines, cyclic=False, kind="POLY", name="Route"):
    data = bpy.data.curves.new(name, "CURVE")
    data.dimensions = "3D"
    for places in splines:
        spline = data.splines.new(kind)
        points = spline.points if kind == "POLY" else spline.bezier_points
        points.add(len(places) - 1)
        spline.use_cyclic_u = cyclic
        for point, (x, y) in zip(points, places, strict=True):
            point.co = (x, y, 0, 1)[: len(point.co)]
            if kind == "BEZIER":
                point.handle_left_type = point.handle_right_type = "AUTO"
    ob = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(ob)
    return ob


def pixel_places(size, width):
    """The x and y of each pixel under `add_camera`."""
    return np.meshgrid(*[((np.arange(size) + 0.5) / size - 0.5) * width] * 2)
