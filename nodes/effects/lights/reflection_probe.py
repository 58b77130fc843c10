"""What EEVEE needs to mirror the things that are off the screen. Cycles needs nothing."""

from typing import Any

import bpy

from ....core.parameters import choice, length
from ...graph import Float, Geometry, Integer, maximum, vec
from ...graph.instancing import Object, either, from_world, moved, own_point, own_size, whole
from ..definitions import Fit, effect
from ..shared.drivers import Driven

SHAPES = ("plane", "sphere")
# Heights in metres. A probe that lay in the ground would see only the ground's underside.
CLEARANCE, EYE_HEIGHT = 0.02, 1.5


def _probe(kind: Any, **drivers: str) -> Any:
    return Driven(lambda owner: bpy.data.lightprobes.new(f"{owner.ob.name} {kind.title()}", kind), drivers)


@effect(
    section="Light",
    scale=(15.0, 15.0, 1.0),
    fit=lambda width, depth, height: Fit((0.0, 0.0, height), (width / 2, depth / 2, 1.0)),
    needs={"eevee.use_raytracing": True},
    variants={shape: {"shape": shape} for shape in SHAPES},
)
def reflection_probe(
    host: Geometry,
    shape: Integer = choice("plane", SHAPES, "A plane is exact on level ground; a sphere suits any surface, roughly"),
    reach: Float = length(0.3, 0.001, 1000.0, "How far above and below the plane a surface still mirrors by it"),
    plane: Object = _probe("PLANE", influence_distance="reach"),
    sphere: Object = _probe("SPHERE", clip_end="1000+reach"),
) -> Geometry:
    """Lets wet ground mirror the scene and the sky in EEVEE. Scale the object to cover the ground."""
    size = own_size()
    radius = maximum(size.x, size.y) / 2.5 * 1.5  # Blender's sphere reaches 2.5 m, and must hold the corners too.
    ball = from_world(moved(whole(sphere), own_point((0, 0, 0)) + (0.0, 0.0, EYE_HEIGHT), scale=radius))
    return either(shape, ball, moved(whole(plane), vec(0.0, 0.0, CLEARANCE / size.z), scale=vec(1.0, 1.0, 1 / size.z)))
