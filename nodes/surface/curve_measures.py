"""Geometry nodes that measure a mesh from a curve, as seen from above, for paths and road markings.

A shader interpolates what is stored on the corners of faces, so the faces near the curve are quartered until that is
close to the truth. The surface keeps its shape and its normals.
"""

from typing import NamedTuple

from ...core.parameters import length
from ..graph import (
    Boolean,
    Float,
    Geometry,
    Integer,
    Scalar,
    Value,
    Vector,
    distance,
    dot,
    geometry,
    group,
    instancing,
    maximum,
    meshes,
    minimum,
    mix,
    node,
    norm,
    normalize,
    vec,
)
from ..graph.geometry import TREE
from ..graph.instancing import Object, either

REFINEMENTS = 14
FAR = 1000.0  # Metres. Distances are stored less this, so that a mesh without the attribute is far from every curve.
PAINTED = "layers"  # The colour attribute in whose red, green and blue the layers of a blend are painted.
SMOOTHNESS = 48  # Straight pieces between two control points.
_PLAN = (1.0, 1.0, 0.0)

DETAIL = length(0.5, 0.05, 100.0, "Size of the faces along the curve")


class Text(Value):
    socket_type = "NodeSocketString"


def _here() -> Vector:
    return geometry.world_position() * _PLAN


@group("Curve In Plan", TREE)
def plan_of(curve: Object) -> Geometry:
    """A curve as edges on the ground. Each point knows how far along it is, the whole length, and its radius."""
    shape = geometry.transformed(meshes.shape_of(curve), instancing.matrix_of(curve))
    # Blender hands a bevelled curve over as a mesh.
    lines = geometry.joined(instancing.curves_of(shape), meshes.edge_curves(meshes.mesh_of(shape), True))
    smooth = node("GeometryNodeSetSplineResolution", {"Geometry": lines, "Resolution": SMOOTHNESS}).out(Geometry)
    radius = node("GeometryNodeInputNamedAttribute", {"Name": "radius"}, data_type="FLOAT")
    dense = node("GeometryNodeResampleCurve", {"Curve": smooth, "Mode": "Evaluated"}).out(Geometry)
    flat = instancing.placed(dense, geometry.position() * _PLAN)
    metres = node("GeometryNodeSplineParameter").out(Float, "Length")
    is_loop = node("GeometryNodeInputSplineCyclic").out(Boolean)
    width = mix(1.0, radius.out(Float), radius.out(Boolean, "Exists"))
    return meshes.swept(geometry.store(flat, "plan", vec(metres, meshes.spline_length() * (1 - is_loop), width)))


class _Nearest(NamedTuple):
    point: Vector
    heading: Vector
    along: Float  # Metres from the start. They run on past the ends.
    total: Float  # The length of the curve, or 0 if it is closed.
    radius: Float


@group("Nearest On Curve", TREE)
def _nearest(plan: Geometry) -> _Nearest:
    here = _here()
    edge = node("GeometryNodeSampleNearest", {"Geometry": plan, "Sample Position": here}, domain="EDGE").out(Integer)
    ends = node("GeometryNodeInputMeshEdgeVertices")
    start, end = (meshes.sampled(plan, each, edge, "EDGE") for each in meshes.edge_ends())
    first, last = (
        meshes.sampled(
            plan, geometry.at_index(meshes.named("plan", Vector), ends.out(Integer, i), "POINT"), edge, "EDGE"
        )
        for i in (0, 1)
    )
    heading, span = normalize(end - start), distance(start, end)
    past = dot(here - start, heading)
    point = mix(start, end, past / span)
    return _Nearest(point, heading, first.x + past, first.y, mix(first.z, last.z, past / span))


def _reach() -> Float:
    """For a face: the mean distance from its middle to its corners."""
    return meshes.on_domain(distance(_here(), meshes.on_domain(_here(), "FACE")), "CORNER")


class _Split(NamedTuple):
    coarse: Geometry
    done: Geometry


@group("Coarse Near Curve", TREE)
def _split(mesh: Geometry, plan: Geometry, detail: Scalar) -> _Split:
    """Sets apart the faces that are large for their distance from the curve."""
    gap = distance(_here(), meshes.nearest(plan, _here(), "EDGES"))
    inputs = {"Geometry": mesh, "Selection": (_reach() > detail * 0.5) * (gap < _reach() * 5.0)}
    parts = node("GeometryNodeSeparateGeometry", inputs, domain="FACE")
    return _Split(parts.out(Geometry, "Selection"), parts.out(Geometry, "Inverted"))


@group("Refine Near Curve", TREE)
def _refined(mesh: Geometry, plan: Geometry, detail: Scalar) -> Geometry:
    # Faces that are set apart would lose their smooth shading, and a bent quad would leave cracks.
    smooth = geometry.store(mesh, "smooth", node("GeometryNodeInputNormal").out(Vector, "Normal"), "CORNER")
    first, done = _split(smooth, plan, detail)
    coarse = node("GeometryNodeTriangulate", {"Mesh": first, "Quad Method": "Fixed"}).out(Geometry)
    pieces = [done]
    for _ in range(REFINEMENTS):
        coarse, done = _split(meshes.subdivided(coarse, 1), plan, detail)
        pieces.append(done)
    inputs = {"Mesh": geometry.joined(*pieces, coarse), "Custom Normal": normalize(meshes.named("smooth", Vector))}
    shaded = node("GeometryNodeSetMeshNormal", inputs, mode="FREE", domain="CORNER").out(Geometry)
    return either(meshes.count_of(first, "Face", "MESH"), meshes.without(shaded, "smooth*"), mesh)


def _of_corner(near: _Nearest) -> _Nearest:
    """Worked out once for each vertex."""
    return _Nearest(*(meshes.on_domain(field, "POINT") for field in near))  # pyright: ignore[reportArgumentType]


def _of_face(near: _Nearest) -> _Nearest:
    return _Nearest(*(meshes.on_domain(field, "FACE") for field in near))  # pyright: ignore[reportArgumentType]


def _measured(whole: Geometry, plan: Geometry, detail: Float, name: Text, value: Vector) -> Geometry:
    """What other modifiers have scattered on the mesh passes by."""
    mesh = meshes.mesh_of(whole)
    mesh = either(meshes.count_of(plan, "Edge", "MESH"), _refined(mesh, plan, detail), mesh)
    inputs = {"Geometry": mesh, "Name": name, "Value": value}
    stored = node("GeometryNodeStoreNamedAttribute", inputs, data_type="FLOAT_VECTOR", domain="CORNER").out(Geometry)
    return geometry.joined(stored, meshes.other_than_mesh(whole))


@group("Path", TREE)
def path(mesh: Geometry, curve: Object, attribute: Text, channel: Integer, detail: Float = DETAIL) -> Geometry:
    """Measures the distance from a curve, for a layer of a Scaena blend."""
    plan = plan_of(curve)
    corner, face = _of_corner(near := _nearest(plan)), _of_face(near)
    # With a sign, the distance runs straight across the curve, and so interpolates exactly. Each face has its own sign.
    away = meshes.on_domain(_here(), "FACE") - face.point + vec(-face.heading.y, face.heading.x) * 1e-4
    side = (dot(_here() - face.point, away) > 0.0) * 2.0 - 1.0
    reach = minimum(distance(_here(), corner.point) / maximum(corner.radius, 0.01), FAR) * side - FAR
    stored = node("GeometryNodeInputNamedAttribute", {"Name": attribute}, data_type="FLOAT_VECTOR")
    earlier = mix(meshes.named(PAINTED, Vector), stored.out(Vector), stored.out(Boolean, "Exists"))
    reach = mix(0.0, reach, meshes.count_of(plan, "Edge", "MESH"))
    parts = (mix(reach, old, abs(channel - place)) for place, old in enumerate((earlier.x, earlier.y, earlier.z)))
    return _measured(mesh, plan, detail, attribute, vec(*parts))


def _placed(near: _Nearest, offset: Float, along: Float) -> Vector:
    return vec(offset, along, mix(FAR, minimum(along, near.total - along), near.total > 0.0))


@group("Marking", TREE)
def marking(mesh: Geometry, curve: Object, attribute: Text, detail: Float = DETAIL) -> Geometry:
    """Measures metres to the right of a curve, along it, and from its nearer end, for Scaena's road markings."""
    plan, here = plan_of(curve), _here()
    corner, face = _of_corner(near := _nearest(plan)), _of_face(near)
    exact, straight = (
        _placed(each, dot(here - each.point, vec(each.heading.y, -each.heading.x)), along)
        for each, along in (
            (corner, corner.along),
            (face, face.along + dot(here - meshes.on_domain(here, "FACE"), face.heading)),
        )
    )
    # Where another part of the curve becomes the nearest, the values jump. A face across that would draw false lines.
    jumps = norm((exact - straight) * _PLAN) > meshes.on_domain(_reach(), "FACE") * 0.6
    return _measured(
        mesh, plan, detail, attribute, mix(exact, straight, jumps) * (meshes.count_of(plan, "Edge", "MESH") > 0.0)
    )
