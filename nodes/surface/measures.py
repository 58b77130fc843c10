"""Geometry nodes that measure a mesh, for materials and overlays that need to know it. Lengths are in world space."""

from ...core.parameters import length, number
from ..graph import (
    Boolean,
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
    minimum,
    mix,
    node,
    norm,
    normalize,
    vec,
)
from ..graph.geometry import TREE, Collection

REFINEMENTS = 11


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


@group("Refine Near Coast", TREE)
def _refined(water: Geometry, land: Geometry, detail: Scalar) -> Geometry:
    """Quarters the faces that are large for their distance from the land."""
    here = geometry.world_position()
    corner = node("GeometryNodeCornersOfFace").out(Integer, "Corner Index")
    reach = distance(here, geometry.at_index(here, corner, "CORNER"))
    shore, is_land = geometry.distance_to(land, here)
    coarse = (reach > detail) * (shore < reach * 5.0) * is_land
    parts = node("GeometryNodeSeparateGeometry", {"Geometry": water, "Selection": coarse}, domain="FACE")
    finer = node("GeometryNodeSubdivideMesh", {"Mesh": parts.out(Geometry, "Selection")}).out(Geometry)
    return geometry.joined(finer, parts.out(Geometry, "Inverted"))


@group("Shore", TREE)
def shore(
    water: Geometry,
    coast: Collection,
    detail: Float = length(0.3, 0.05, 100.0, "Size of the water's faces along the shore"),
    slope: Float = number(0.45, 0.01, 10.0, "Metres of depth for each metre from the shore, where there is no seabed"),
) -> Geometry:
    """Measures the distance to the coast and the depth, for Scaena's sea."""
    land = geometry.realized(
        node("GeometryNodeCollectionInfo", {"Collection": coast}, transform_space="ORIGINAL").out(Geometry)
    )
    for _ in range(REFINEMENTS):
        water = _refined(water, land, detail)
    here = geometry.world_position()
    reach, is_land = geometry.distance_to(land, here)
    sounding = node(
        "GeometryNodeRaycast",
        {"Target Geometry": land, "Source Position": here, "Ray Direction": (0, 0, -1), "Ray Length": 1e4},
    )
    depth = mix(reach * slope, sounding.out(Float, "Hit Distance"), sounding.out(Boolean, "Is Hit"))
    return geometry.store(water, "shore", vec(minimum(reach, 1000.0), depth, is_land))


MEASURES = {"survey": group_of(survey), "shore": group_of(shore)}
