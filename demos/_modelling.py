"""The plain shapes that the blockouts are made of. A look reads their roles in their names."""

from collections.abc import Mapping, Sequence
from math import pi, sin
from typing import cast

import bpy
from bpy.types import Material, Object, Scene

from .. import assign_material, set_role
from ..authoring.modelling import Kit, Point, Rect, Row, Solid, block, corners, placing


def box(scene: Scene, name: str, rect: Rect, bottom: float, top: float, heading: float = 0.0) -> Object:
    west, south, east, north = rect
    x, y = (east - west) / 2, (north - south) / 2
    block(solid := Solid(), (-x, -y, 0), (x, y, top - bottom))
    ob = solid.place(scene, name)
    ob.matrix_basis = placing((west + x, south + y, bottom), heading)
    return ob


def wedge(scene: Scene, name: str, rect: Rect, bottom: float, ridge: Rect, top: float) -> Object:
    """A ramp or a roof, which rises from `rect` to the line `ridge`."""
    (solid := Solid()).loft([corners(rect, bottom), corners(ridge, top)])
    solid.face(corners(rect, bottom)[::-1])
    return solid.place(scene, name)


def turned(scene: Scene, name: str, foot: Point, profile: Sequence[tuple[float, float]], sides: int = 16) -> Object:
    """A profile of (radius, height), turned about `foot`."""
    (solid := Solid()).turned(0, 0, profile, sides)
    solid.face(list(solid.points)[:sides][::-1])
    ob = solid.place(scene, name)
    ob.location = foot
    return ob


def cylinder(scene: Scene, name: str, foot: Point, radius: float, height: float) -> Object:
    return turned(scene, name, foot, [(radius, 0), (radius, height)])


def ball(scene: Scene, name: str, foot: Point, radius: float, height: float, stick: float = 0.0) -> Object:
    """A stand-in for a plant. The share `stick` of its height is a trunk."""
    trunk = [(radius * 0.1, 0.0)] if stick else []
    rings = ((radius * max(sin(pi * i / 6), 0.1), (1 - sin(pi / 2 + pi * i / 6)) / 2) for i in range(7))
    return turned(scene, name, foot, trunk + [(r, height * (stick + (1 - stick) * up)) for r, up in rings], 10)


def curve(scene: Scene, name: str, points: Sequence[Row], is_closed: bool = False) -> Object:
    """A line of straight pieces, for an effect to follow."""
    data = bpy.data.curves.new(name, "CURVE")
    data.dimensions = "3D"
    spline = data.splines.new("POLY")
    spline.points.add(len(points) - 1)
    spline.points.foreach_set("co", [value for point in points for value in (*point, 1.0)])
    spline.use_cyclic_u = is_closed
    scene.collection.objects.link(ob := bpy.data.objects.new(name, data))
    return ob


def camera(
    scene: Scene, location: Row, rotation: Row, focus: tuple[float, float] | None = None, **settings: object
) -> Object:
    """The scene's camera. `focus` is a distance and an f-stop, and `settings` are those of its data."""
    lens = bpy.data.cameras.new("Camera")
    for name, value in settings.items():
        setattr(lens, name, value)
    if focus:
        lens.dof.use_dof, (lens.dof.focus_distance, lens.dof.aperture_fstop) = True, focus
    scene.camera = ob = bpy.data.objects.new("Camera", lens)
    ob.location, ob.rotation_euler = location, rotation
    scene.collection.objects.link(ob)
    return ob


def paint(name: str, color: Point, roughness: float = 0.8, metallic: float = 0.0, coat: float = 0.0) -> Material:
    """A flat colour. A `coat` of 1 is clear lacquer."""
    material = bpy.data.materials.new(name)
    material.diffuse_color = (*color, 1)  # pyright: ignore[reportAttributeAccessIssue]
    surface = next(node for node in material.node_tree.nodes if node.type == "BSDF_PRINCIPLED")
    values = {"Base Color": (*color, 1), "Roughness": roughness, "Metallic": metallic, "Coat Weight": coat}
    for key, value in (values | {"Specular IOR Level": 0.1}).items():
        cast("bpy.types.NodeSocketFloat", surface.inputs[key]).default_value = value
    return material


def named(scene: Scene, name: str) -> list[Object]:
    """The object of this name, and its numbered copies."""
    return [ob for ob in scene.objects if ob.name.partition(".")[0] == name]


def place_props(scene: Scene, kit: Kit) -> None:
    """Hero props stay out of the look."""
    for ob in kit.place(scene, "Hero").values():
        set_role(ob, "keep")


def paint_props(scene: Scene, palette: Mapping[str, Material]) -> None:
    for key, material in palette.items():
        assign_material(material, named(scene, f"Hero {key.title()}"))
