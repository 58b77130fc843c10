"""A material's channels as pixels, seen through a real render of real geometry."""

import random
from math import radians

import bpy
import numpy as np
from helpers import add, add_camera, render

from scaena.core.steps import finish
from scaena.export.tiles import tile_steps
from scaena.nodes.targets.blender import sockets
from scaena.nodes.targets.blender.flattening import principled


def showing(material, channel="Base Color"):
    """A copy of a material that emits one input of its BSDF."""
    copy = material.copy()
    tree = copy.node_tree
    glow = tree.nodes.new("ShaderNodeEmission")
    value = sockets.feeder(sockets.find(principled(copy).inputs, channel))
    if channel == "Normal":
        # Emission cannot be negative.
        shift = tree.nodes.new("ShaderNodeVectorMath")
        shift.operation = "MULTIPLY_ADD"
        shift.inputs[1].default_value = shift.inputs[2].default_value = (0.5, 0.5, 0.5)
        sockets.feed(shift.inputs[0], value)
        value = shift.outputs[0]
    sockets.feed(glow.inputs[0], value)
    sockets.feed(tree.get_output_node("ALL").inputs[0], glow.outputs[0])
    copy.cycles.emission_sampling = "NONE"
    return copy


def channel(ob, name="Base Color", size=96, samples=1):
    """One channel of an object's material, through the scene's camera."""
    material = ob.active_material
    ob.active_material = copy = showing(material, name)
    pixels = render((size, size), samples)[..., :3]
    ob.active_material = material
    bpy.data.materials.remove(copy)
    return pixels * 2 - 1 if name == "Normal" else pixels


def floor(material, width=4.0):
    add_camera(width=width)
    return add("plane", material, size=width * 1.5)


def wall(material, width=4.0, turn=0.0, pitch=90.0):
    """A plane that faces south until it is turned, with a camera square to it."""
    rotation = (radians(pitch), 0, radians(turn))
    ob = add("plane", material, size=width * 1.5, location=(0, 0, width / 2), rotation=rotation)
    bpy.context.view_layer.update()
    add_camera(ob.location + ob.matrix_world.col[2].xyz * 10, rotation, width)
    return ob


def sunlit(strength=3.0):
    bpy.ops.object.light_add(type="SUN", rotation=(0.7, 0.3, 0))
    bpy.context.object.data.energy = strength


def dominant_period(profile, metres):
    """The length after which a row of values most strongly repeats."""
    spectrum = abs(np.fft.rfft((profile - profile.mean()) * np.hanning(len(profile)), len(profile) * 16))
    spectrum[: 16 * 4] = 0
    return metres * 16 / spectrum.argmax()


def tile_channels(wanted, side, size, samples):
    return finish(tile_steps(wanted, side, size, samples))


def random_values(definition, seed):
    """Amounts over their whole range, and other numbers up to twice or half their default."""
    dice, values = random.Random(seed), {}
    for name, p in definition.parameters.items():
        if p.kind == "color":
            values[name] = tuple(dice.uniform(0.05, 0.7) for _ in range(3))
        elif p.kind == "integer":
            values[name] = dice.randint(p.low, p.high)
        elif p.kind == "number":
            wide = (p.low, p.high) == (0, 1)
            values[name] = (
                dice.random() if wide else min(max((p.default or 0.3) * 2 ** dice.uniform(-1, 1), p.low), p.high)
            )
    return values
