"""Geometry nodes that measure a mesh, for materials and overlays that need to know it. Lengths are in world space."""

from typing import NamedTuple

from ...core.parameters import length, number
from ..graph import (
    Float,
    Geometry,
    Integer,
    Scalar,
    Vector,
    cross,
    distance,
    geometry,
    group,
    group_of,
    maximum,
    meshes,
    minimum,
    mix,
    node,
    norm,
    normalize,
    vec,
)
from ..graph.geometry import TREE, Collection
from .curve_measures import marking, path
from .limbs import limbs
from .sky import SKY, sky
from .solids import solids
from .wrapping import parts, wrap

REFINEMENTS = 13
OPEN_SEA = 1000.0  # Metres from any shore.
TIDE = 0.5  # Metres. What ends less than this above the water counts as coast.
AWASH = 0.15  # Metres. Rock this far under the surface still breaks the waves.


@group("Edge Nearness", TREE)
def _nearness(side: Integer, sharp_angle: Scalar) -> Vector:
    """For a corner: 1 less its distance from a side of its face, in x for an outer edge and in y for an inner one.

    The distance to a line is linear across a face, so it interpolates exactly, however coarse the mesh.
    """
    face = node("GeometryNodeFaceOfCorner").out(Integer, "Face Index")
    corner = node("GeometryNodeCornersOfFace", {"Face Index": face, "Sort Index": side}).out(Integer, "Corner Index")
    following = node("GeometryNodeOffsetCornerInFace", {"Corner Index": corner, "Offset": 1}).out(Integer)
    edge = node("GeometryNodeEdgesOfCorner", {"Corner Index": corner}).out(Integer, "Next Edge Index")
    fold = geometry.at_index(node("GeometryNodeInputMeshEdgeAngle").out(Float, "Signed Angle"), edge, "EDGE")
    here = geometry.world_position()
    start, end = (geometry.at_index(here, each, "CORNER") for each in (corner, following))
    near = 1 - norm(cross(here - start, normalize(end - start)))
    limit = sharp_angle * 0.017453
    return vec(near * (fold > limit), near * (fold < -limit))


@group("Survey", TREE)
def survey(
    mesh: Geometry, sharp_angle: Float = number(28.0, 1.0, 180.0, "Faces that meet at more than this make an edge", "°")
) -> Geometry:
    """Measures edges, crevices and the height above the foot, for Scaena's overlays."""
    many_sided = node("GeometryNodeInputMeshFaceNeighbors").out(Float, "Vertex Count") > 4.5
    mesh = node("GeometryNodeTriangulate", {"Mesh": mesh, "Selection": many_sided}).out(Geometry)
    a, b, c, d = (_nearness(side, sharp_angle) for side in range(4))  # pyright: ignore[reportArgumentType]
    for name, value in (("outer", vec(a.x, b.x, c.x)), ("inner", vec(a.y, b.y, c.y)), ("fourth", d)):
        mesh = geometry.store(mesh, name, value, "CORNER")
    height = geometry.world_position().z
    extent = node("GeometryNodeFieldMinAndMax", {"Value": height})
    above = height - extent.out(Float, "Min")
    return geometry.store(mesh, "foot", vec(above, above / (extent.out(Float, "Max") - extent.out(Float, "Min")), 1.0))


@group("Distance To Shore", TREE)
def _offshore(banks: Geometry) -> Float:
    """Measured along the water: a beach is close below the surface long before its waterline is."""
    here = geometry.world_position()
    gap = meshes.nearest(banks, here) - here
    straight = norm(gap)
    level = mix(straight, straight * straight / maximum(norm(gap * (1.0, 1.0, 0.0)), straight * 0.02), gap.z < 0.0)
    return mix(OPEN_SEA, minimum(level, OPEN_SEA), meshes.count_of(banks, "Face", "MESH"))


class _Refined(NamedTuple):
    finer: Geometry
    done: Geometry


@group("Refine Near Coast", TREE)
def _refined(water: Geometry, banks: Geometry, land: Geometry, detail: Scalar) -> _Refined:
    """Quarters the faces that are large for their distance from the shore, and more coarsely those over a seabed."""
    here = geometry.world_position()
    corner = node("GeometryNodeCornersOfFace").out(Integer, "Corner Index")
    reach = distance(here, geometry.at_index(here, corner, "CORNER"))
    bed, is_land = geometry.distance_to(land, here)
    shore = _offshore(banks)
    near_shore = (reach > detail) * (shore < reach * 5.0) * (shore < OPEN_SEA)
    over_bed = (reach > maximum(detail * 12.0, shore * 0.05)) * (bed < reach * 3.0)
    inputs = {"Geometry": water, "Selection": (near_shore + over_bed) * is_land}
    split = node("GeometryNodeSeparateGeometry", inputs, domain="FACE")
    return _Refined(meshes.subdivided(split.out(Geometry, "Selection"), 1), split.out(Geometry, "Inverted"))


DETAIL = length(0.3, 0.05, 100.0, "Size of the water's faces along the shore")
SLOPE = number(0.45, 0.01, 10.0, "Metres of depth for each metre from the shore, where there is no seabed")


@group("Shore", TREE)
def shore(water: Geometry, coast: Collection, detail: Float = DETAIL, slope: Float = SLOPE) -> Geometry:
    """Measures the distance to the coast and the depth, for Scaena's sea."""
    land, here = solids(coast), geometry.world_position()
    level = meshes.statistic(water, here.z, "Max")
    height = geometry.position().z - level
    land = meshes.kept(land, meshes.on_domain(height < TIDE, "POINT") > 0.0, "FACE")
    # Only what breaks the surface makes surf.
    banks = meshes.kept(land, meshes.on_domain(height > -AWASH, "POINT") > 0.0, "FACE")
    pieces = []
    for _ in range(REFINEMENTS):
        water, done = _refined(water, banks, land, detail)
        pieces.append(done)
    water = geometry.joined(water, *pieces)
    reach, sounding = _offshore(banks), meshes.cast(land, here, (0, 0, -1))
    return geometry.store(water, "shore", vec(reach, mix(reach * slope, sounding.distance, sounding.found), 1.0))


MEASURES = {
    "survey": group_of(survey),
    "shore": group_of(shore),
    "wrap": group_of(wrap),
    "parts": group_of(parts),
    "limbs": group_of(limbs),
    SKY: sky,
}
CURVE_MEASURES = {"path": group_of(path), "marking": group_of(marking)}  # An object has one of these for each curve.
MEASURING = {each.name for each in (*MEASURES.values(), *CURVE_MEASURES.values())}  # The names of all their groups.
