"""Curves, cameras and flat colours for the demos."""

from collections.abc import Sequence
from typing import Any

import bpy

from ..nodes.effects.shared.modelling import Point
from ..nodes.graph import Shader, node
from ..nodes.targets.blender import emit, working_space


def curve(scene: bpy.types.Scene, name: str, points: Sequence[Point]) -> Any:
    """A line of straight pieces, for an effect to follow."""
    data: Any = bpy.data.curves.new(name, "CURVE")
    data.dimensions = "3D"
    knots = data.splines.new("POLY").points
    knots.add(len(points) - 1)
    for knot, point in zip(knots, points, strict=True):
        knot.co = (*point, 1)
    ob = bpy.data.objects.new(name, data)
    scene.collection.objects.link(ob)
    return ob


def camera(
    scene: bpy.types.Scene, location: Any, rotation: Any, focus: tuple[float, float] | None = None, **settings: object
) -> Any:
    """The scene's camera. `focus` is a distance and an f-stop, and `settings` are those of its data."""
    lens: Any = bpy.data.cameras.new("Camera")
    for name, value in settings.items():
        setattr(lens, name, value)
    if focus:
        lens.dof.use_dof, (lens.dof.focus_distance, lens.dof.aperture_fstop) = True, focus
    scene.camera = ob = bpy.data.objects.new("Camera", lens)
    ob.location, ob.rotation_euler = location, rotation
    scene.collection.objects.link(ob)
    return ob


def paint(name: str, color: Point, roughness: float = 0.8, metallic: float = 0.0, coat: float = 0.0) -> Any:
    """A flat colour, which a look leaves alone. A `coat` of 1 is clear lacquer."""
    material: Any = bpy.data.materials.new(name)
    material.diffuse_color = (*working_space.from_rec709(color), 1)
    material.node_tree.nodes.clear()
    base = {"Base Color": color, "Roughness": roughness, "Metallic": metallic, "Specular IOR Level": 0.1}
    surface = node("ShaderNodeBsdfPrincipled", base | {"Coat Weight": coat})
    emit.write(material.node_tree, [node("ShaderNodeOutputMaterial", {"Surface": surface.out(Shader)})])
    return material
