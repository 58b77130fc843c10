"""A clipped or a wild hedge."""

from collections.abc import Mapping

import bpy

from ....core.parameters import SEED, amount, color, length
from ...graph import (
    Color,
    Float,
    Geometry,
    Integer,
    Scalar,
    Vector,
    frame,
    group,
    math,
    node,
    normalize,
    remap,
    vec,
)
from ...graph.geometry import TREE, index, position
from ...graph.instancing import Material, Object, either, painted, pick, placed
from ...graph.meshes import (
    clouds,
    count_of,
    face_area,
    face_normal,
    hashed,
    kept,
    other_than_mesh,
    scattered,
    shaded,
    statistic,
    swept,
    unless,
)
from ..definitions import effect
from ..shared.plants.leaves import CARDS
from ..shared.plants.models import Recipe, modelled, sprigs
from ..shared.plants.planting import leafed
from ..shared.routes import route, suits_route
from ..shared.solid import DETAIL, added, blockout, noted, unshaded
from ..shared.stock import stock

MODEL = modelled(lambda detail: Recipe(sprigs, ("laurel", detail)), "detail")
MOST_AREA = 10_000  # Square metres.
COAT = 0.14  # Metres of sprigs over the core.
VOXEL = 0.12


def _suit(ob: bpy.types.Object, values: Mapping[str, object]) -> Mapping[str, object]:
    return values if isinstance(ob.data, bpy.types.Mesh) and ob.data.polygons else suits_route(ob, values)


@group("Hedge Along Lines", TREE)
def _body(line: Geometry, height: Scalar, width: Scalar) -> Geometry:
    """A closed solid that is a little narrower at the top, as gardeners clip it."""
    inputs = {"Curve": line, "Mode": "Length", "Length": 0.3}
    line = node("GeometryNodeResampleCurve", inputs).out(Geometry)
    line = node("GeometryNodeSetCurveNormal", {"Curve": line, "Mode": "Z Up"}).out(Geometry)
    ring = node("GeometryNodeCurvePrimitiveCircle", {"Resolution": 14}).out(Geometry)
    x, y = (math("SIGN", each) * abs(each) ** 0.35 for each in (position().x, position().y))
    # A profile's -Y is up.
    profile = placed(ring, vec(x * width * (y * 0.04 + 0.46), (y - 1.0) * (height + 0.3) * 0.5 + 0.3))
    return swept(line, profile, capped=True)


@effect(
    section="Landscape",
    on=("CURVE", "MESH"),
    path=((-4.0, 0.0, 0.0), (0.0, 0.6, 0.0), (4.0, 0.0, 0.0)),
    suit=_suit,
    replaces=True,
    layer=1,
    needs=CARDS,
    variants={
        "box": {"height": 0.6, "width": 0.55, "wildness": 0.05, "leaf_size": 0.04},
        "wild": {"height": 2.2, "width": 1.6, "wildness": 1.0},
    },
)
def hedge(
    host: Geometry,
    height: Float = length(1.5, 0.3, 20.0, "Height along a curve; a volume has its own"),
    width: Float = length(0.9, 0.3, 20.0, "Width along a curve"),
    wildness: Float = amount(0.3, "From freshly clipped to grown out"),
    leaf_size: Float = length(0.06, 0.03, 0.3, "Length of a leaf"),
    color: Color = color("#486530", "Colour of the leaves"),
    detail: Integer = DETAIL,
    seed: Integer = SEED,
    core: Material = stock(
        "foliage", "What shows between the sprigs", shade_green="#182412", fresh_green="#2c4018", dryness=0.1
    ),
    model: Object = MODEL,
) -> Geometry:
    """A hedge along a curve, or in the shape of a volume."""
    scale, shift = leaf_size * (1 / 0.07), vec(seed * 0.71, 0.0)
    with frame("Shape"):
        volume = unshaded(blockout(host))
        is_volume = count_of(volume, "Face", "MESH")
        body = either(is_volume, volume, _body(route(host), height, width))
        area = statistic(body, face_area(), "Sum", "FACE")
        body = unless(area > MOST_AREA, f"The hedge has more than {MOST_AREA:,} m² of leaves", body)
        outward = node("GeometryNodeInputNormal").out(Vector)
        inner = shaded(placed(body, position() - outward * (scale * COAT + wildness * 0.12)), 1.2)
    with frame("Sprigs"):
        cloud, normal = scattered(
            kept(body, face_normal().z > -0.9, "FACE"), pick(detail, 24.0, 70.0, 80.0) / (scale * scale), seed
        )
        a, b = (hashed(index(), seed * 2.0 + throw) for throw in (0.0, 1.0))
        lumps = clouds(position() + shift, 0.9, 2, 0.6) - 0.5
        out = a.x * a.x * 0.1 * scale + lumps * (wildness * 0.75 + 0.08) + (a.y**14) * wildness * 0.2
        axis = normalize(normal * (wildness * 0.5 + 0.35) + (b - 0.5) * 1.6 + (0.0, 0.0, 0.45))
        fresh = remap(out, -0.1, 0.25) * 0.7 + normal.z * 0.2 + (clouds(position() - shift, 1.7) - 0.5) * 0.8
        tint = color * (vec(fresh * 0.9, fresh * 0.6, fresh * 0.1) + (a.z * 0.4 + 0.55))
        cloud = noted(cloud, axis=axis * (scale * pick(detail, 0.8, 1.0, 1.0)), up=normal + (0.0, 0.0, 0.6), tint=tint)
        cloud = placed(cloud, position() + normal * (out - scale * 0.07) - axis * (scale * 0.1))
    return added(either(is_volume, other_than_mesh(host)), painted(inner, core), leafed(cloud, model, detail, seed))
