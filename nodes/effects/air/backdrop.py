"""A painted distance, on a curved wall."""

from math import radians
from typing import Any

import bpy

from ....core.parameters import Parameter, amount, number
from ...graph import Float, Geometry, Vector, cos, key_of, maximum, mix, shading, sin, smoothstep, vec
from ...graph.geometry import position, store
from ...graph.instancing import Material, grid, own_size, painted, placed
from ...surface.definitions import find_material
from ...surface.recipes import recipe
from ...targets.blender import emit, sockets
from ...targets.blender.assembly import assemble, main_node
from ..definitions import Fit, effect
from ..shared.parts import Owner, Part

FOOT = 0.12  # This much of the wall is below the object's origin, so that no gap shows under it.


class Painting(Part):
    """The `backdrop` material, laid along the wall. Each wall has its own, whose sliders the panel shows."""

    @property
    def parameters(self) -> dict[str, Parameter]:
        return {name: p for name, p in find_material("backdrop").parameters.items() if name != "picture_size"}

    def make(self, owner: Owner) -> Any:
        material = assemble(recipe("backdrop", {k: v for k, v in owner.values.items() if k in self.parameters}))
        tree, main = material.node_tree, main_node(material)
        canvas = shading.attribute("canvas").out(Vector, "Vector")
        metres = shading.attribute("canvas_metres").out(Vector, "Vector")
        sockets.feed(sockets.port(main.inputs, "position"), emit.write_value(tree, metres))
        sockets.feed(sockets.port(main.inputs, "normal"), (0.0, -1.0, 0.0))
        for picture in [node for node in tree.nodes if node.type == "TEX_IMAGE"]:
            sockets.feed(picture.inputs[0], emit.write_value(tree, canvas))
        bsdf = next(node for node in tree.nodes if node.type == "BSDF_PRINCIPLED")
        sockets.feed(sockets.find(bsdf.inputs, "Alpha"), emit.write_value(tree, _solid(canvas)))
        material.surface_render_method, material.diffuse_color = "BLENDED", (0.3, 0.35, 0.4, 0.3)
        return material

    def remake(self, old: Any, owner: Owner) -> Any:
        if "picture" in owner.values or not main_node(old):
            kept = {key_of(socket.name): sockets.plain(socket) for socket in self.sliders(old)}
            return self.make(owner._replace(values=kept | dict(owner.values)))
        material = old.copy() if self.borrowed(old, owner.ob) else old
        for name in self.parameters.keys() & owner.values.keys():
            sockets.assign(sockets.port(main_node(material).inputs, name), owner.values[name])
        return material

    def sliders(self, block: bpy.types.ID) -> list[Any]:
        main = main_node(block)
        return [sockets.port(main.inputs, name) for name in self.parameters if name != "picture"] if main else []

    def borrowed(self, block: Any, ob: bpy.types.Object) -> bool:
        return sockets.TAG in block and block.users > 1


def _solid(canvas: Vector) -> Float:
    """The painting melts into the sky at its top and sides. The attribute's z is the width of that rim."""
    return smoothstep(canvas.y, 1.0, 1 - canvas.z) * smoothstep(abs(canvas.x - 0.5), 0.5, 0.5 - canvas.z * 0.3)


PAINTING: Any = Painting()


def _fit(width: float, depth: float, height: float) -> Fit:
    radius = max(width, depth) * 0.75
    return Fit(scale=(radius, radius, max(radius * 0.7, height * 2)))


@effect(scale=(45.0, 45.0, 34.0), fit=_fit, unlit=True, fake=True, mirrored=True, fills_view=True)
def backdrop(
    host: Geometry,
    arc: Float = number(200.0, 5.0, 360.0, "How far the wall curves around the object's origin", "°"),
    feather: Float = amount(0.35, "How much of its top and sides melts into the sky"),
    painting: Material = PAINTING,
) -> Geometry:
    """Unlit hills and sky, or your own picture, on a wall toward +Y. X and Y scale its distance, and Z its height."""
    flat, size = position(), own_size()
    turn, up = flat.x * arc * radians(0.5), flat.y * 0.5 + 0.5
    height = mix(-FOOT, 1.0, up)
    wall = store(grid(65, 2), "canvas", vec(flat.x * 0.5 + 0.5, up, maximum(feather, 1e-4)))
    wall = store(wall, "canvas_metres", vec(turn * (size.x + size.y) * 0.5, 0.0, height * size.z))
    return painted(placed(wall, vec(sin(turn), cos(turn), height)), painting)
