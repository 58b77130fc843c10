"""What the gallery's sets are built from."""

import bpy
from bpy.types import Object, Scene

import scaena
from scaena.demos._modelling import paint
from scaena.nodes.effects.shared.modelling import Point, Solid

# The objects that wear the material, and the near and the far view as (eye, target).
type Stage = tuple[list[Object], list[tuple[Point, Point]]]


def plain(scene: Scene, rect: tuple, bottom: float, top: float, name: str = "Prop") -> Object:
    solid = Solid()
    solid.moulding(rect, [(0, bottom), (0, top)])
    return solid.place(scene, name, paint("Prop", (0.2, 0.19, 0.175)))


def round_thing(kind: str, **options: object) -> Object:
    getattr(bpy.ops.mesh, f"primitive_{kind}_add")(**options)
    bpy.context.object.data.shade_smooth()
    bpy.context.object.data.set_sharp_from_angle(angle=0.7)
    return bpy.context.object


def walls(scene: Scene) -> list[Object]:
    solid = Solid()
    solid.wall((-14, 0, 0), (1.2, 0, 0), 6.3, [(10.4, 2.0, 0.0, 3.2)], 0.9, None)
    solid.wall((1.2, 0, 0), (1.2, 9, 0), 6.3, [], 0, None)
    solid.moulding((-14, 0, 1.2, 9), [(0, 4.05), (0.25, 4.2), (0.25, 4.5), (0, 4.5)], cap=False)
    solid.box((-1.9, -0.55, -0.7, 0.0), 0, 0.45, 0.0)
    column = round_thing("cylinder", radius=0.33, depth=3.0, location=(-6.0, -1.1, 1.5))
    return [solid.place(scene, "Wall"), column, round_thing("uv_sphere", radius=0.5, location=(2.3, -0.6, 0.5))]


def ground(scene: Scene) -> Object:
    return plain(scene, (-90, -90, 90, 90), -1, 0, "Floor")


def dress(objects: Object | list[Object], name: str, **values: object) -> None:
    scaena.assign_material(scaena.create_material(name, **values), objects)
