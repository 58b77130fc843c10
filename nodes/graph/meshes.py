"""Geometry nodes that read, cut and build meshes, curves and point clouds."""

from typing import NamedTuple

from .geometry import _DATA_TYPES, Matrix, at_index, joined, transformed
from .instancing import Object, Rotation, either, instances_of
from .values import Boolean, Color, Float, Geometry, Integer, Scalar, Triple, Value, Vector, node


def named[V: Value](name: str, value_type: type[V]) -> V:
    """What `geometry.store` wrote."""
    found = node("GeometryNodeInputNamedAttribute", {"Name": f"scaena_{name}"}, data_type=_DATA_TYPES[value_type])
    return found.out(value_type)


def without(geometry: Geometry, pattern: str, prefix: str = "scaena_") -> Geometry:
    """Drop those of our attributes that match a pattern with one star."""
    inputs = {"Geometry": geometry, "Pattern Mode": "Wildcard", "Name": prefix + pattern}
    return node("GeometryNodeRemoveAttribute", inputs).out(Geometry)


def shape_of(ob: Object) -> Geometry:
    """Another object's geometry, in its own space."""
    return node("GeometryNodeObjectInfo", {"Object": ob}, transform_space="ORIGINAL").out(Geometry, "Geometry")


def mesh_of(geometry: Geometry) -> Geometry:
    return node("GeometryNodeSeparateComponents", {0: geometry}).out(Geometry, "Mesh")


def carried(geometry: Geometry, matrix: Matrix) -> Geometry:
    """As `transformed`, but a mirroring matrix does not turn the faces inside out."""
    mirrors = node("FunctionNodeMatrixDeterminant", {0: matrix}).out(Float) < 0.0
    return flipped(transformed(geometry, matrix), mirrors)


def flipped(mesh: Geometry, selection: Scalar | None = None) -> Geometry:
    return node("GeometryNodeFlipFaces", {"Mesh": mesh, "Selection": selection}).out(Geometry)


def welded(mesh: Geometry, within: Scalar = 1e-4, selection: Scalar | None = None) -> Geometry:
    """Imported meshes come split along every sharp edge."""
    inputs = {"Geometry": mesh, "Distance": within, "Selection": selection}
    return node("GeometryNodeMergeByDistance", inputs).out(Geometry)


def kept(geometry: Geometry, selection: Scalar, domain: str = "POINT") -> Geometry:
    inputs = {"Geometry": geometry, "Selection": selection}
    return node("GeometryNodeSeparateGeometry", inputs, domain=domain).out(Geometry, "Selection")


def count_of(geometry: Geometry, element: str = "Point", component: str = "POINTCLOUD") -> Integer:
    return node("GeometryNodeAttributeDomainSize", {0: geometry}, component=component).out(Integer, f"{element} Count")


def statistic(geometry: Geometry, field: Scalar, which: str, domain: str = "POINT") -> Float:
    """The Min, Max, Mean or Sum of a field."""
    inputs = {"Geometry": geometry, "Attribute": field}
    return node("GeometryNodeAttributeStatistic", inputs, domain=domain).out(Float, which)


def bounds(geometry: Geometry) -> tuple[Vector, Vector]:
    box = node("GeometryNodeBoundBox", {"Geometry": geometry, "Use Radius": False})
    return box.out(Vector, "Min"), box.out(Vector, "Max")


def island() -> Integer:
    """The number of each connected piece of a mesh."""
    return node("GeometryNodeInputMeshIsland").out(Integer)


def on_domain[V: Value](field: V, domain: str) -> V:
    """A field as it is on one kind of element. Another kind reads the mean of its neighbours."""
    settings = {"domain": domain, "data_type": _DATA_TYPES[type(field)]}
    return node("GeometryNodeFieldOnDomain", {0: field}, **settings).out(type(field))


def sampled[V: Value](geometry: Geometry, field: V, where: Scalar, domain: str = "POINT") -> V:
    """A field's value at one element of another geometry."""
    inputs = {"Geometry": geometry, "Value": field, "Index": where}
    settings = {"data_type": _DATA_TYPES[type(field)], "domain": domain, "clamp": True}
    return node("GeometryNodeSampleIndex", inputs, **settings).out(type(field))


def face_normal() -> Vector:
    return on_domain(node("GeometryNodeInputNormal").out(Vector, "True Normal"), "FACE")


def face_area() -> Float:
    return node("GeometryNodeInputMeshFaceArea").out(Float)


def corners_per_face() -> Float:
    return node("GeometryNodeInputMeshFaceNeighbors").out(Float, "Vertex Count")


def faces_per_edge() -> Float:
    return node("GeometryNodeInputMeshEdgeNeighbors").out(Float)


def fold() -> Float:
    """The angle between an edge's two faces, in radians. It is positive on an outer edge."""
    return node("GeometryNodeInputMeshEdgeAngle").out(Float, "Signed Angle")


def is_open() -> Float:
    """1 on the edges at a mesh's border."""
    return on_domain(faces_per_edge() < 1.5, "EDGE")


def edge_ends() -> tuple[Vector, Vector]:
    ends = node("GeometryNodeInputMeshEdgeVertices")
    return ends.out(Vector, "Position 1"), ends.out(Vector, "Position 2")


def beside_edge[V: Value](field: V, side: int) -> V:
    """A field's value on an edge's first or second face."""
    corner = node("GeometryNodeCornersOfEdge", {"Sort Index": side}).out(Integer, "Corner Index")
    return at_index(on_domain(field, "FACE"), corner, "CORNER")


def edge_points(mesh: Geometry, selection: Scalar) -> Geometry:
    return node("GeometryNodeMeshToPoints", {"Mesh": mesh, "Selection": selection}, mode="EDGES").out(Geometry)


def edge_curves(mesh: Geometry, selection: Scalar) -> Geometry:
    return node("GeometryNodeMeshToCurve", {"Mesh": mesh, "Selection": selection}).out(Geometry)


def scattered(mesh: Geometry, density: Scalar, seed: Scalar) -> tuple[Geometry, Vector]:
    """Random points, so many to the square metre, and the normal under each."""
    found = node("GeometryNodeDistributePointsOnFaces", {"Mesh": mesh, "Density": density, "Seed": seed})
    return found.out(Geometry), found.out(Vector, "Normal")


def identified(geometry: Geometry, number: Scalar) -> Geometry:
    """Renderers match instances by this number from one moment to the next."""
    return node("GeometryNodeSetID", {"Geometry": geometry, "ID": number}).out(Geometry)


class Hit(NamedTuple):
    found: Boolean
    position: Vector
    normal: Vector
    distance: Float
    value: Vector  # What the field `read` is there.


def cast(target: Geometry, start: Triple, direction: Triple, reach: Scalar = 1e4, read: Vector | None = None) -> Hit:
    inputs = {"Target Geometry": target, "Source Position": start, "Ray Direction": direction, "Ray Length": reach}
    ray = node(
        "GeometryNodeRaycast", inputs | {"Attribute": read}, **{} if read is None else {"data_type": "FLOAT_VECTOR"}
    )
    return Hit(ray.out(Boolean, 0), ray.out(Vector, 1), ray.out(Vector, 2), ray.out(Float, 3), ray.out(Vector, 4))


def nearest(target: Geometry, start: Triple, element: str = "FACES") -> Vector:
    inputs = {"Target": target, "Source Position": start}
    return node("GeometryNodeProximity", inputs, target_element=element).out(Vector, "Position")


def curve_length(curves: Geometry) -> Float:
    return node("GeometryNodeCurveLength", {0: curves}).out(Float)


def spline_length() -> Float:
    return node("GeometryNodeSplineLength").out(Float, "Length")


def tangent() -> Vector:
    return node("GeometryNodeInputTangent").out(Vector)


def next_on_curve[V: Value](field: V) -> tuple[V, Boolean]:
    """A field's value at a curve's next point, and whether there is one."""
    following = node("GeometryNodeOffsetPointInCurve", {"Offset": 1})
    return at_index(field, following.out(Integer, "Point Index"), "POINT"), following.out(Boolean, "Is Valid Offset")


def reversed_where(curves: Geometry, selection: Scalar) -> Geometry:
    return node("GeometryNodeReverseCurve", {"Curve": curves, "Selection": selection}).out(Geometry)


def along(curves: Geometry, metres: Scalar, which: Scalar | None = None) -> tuple[Vector, Vector]:
    """The position and tangent so far along one curve, or along all of them laid end to end."""
    inputs = {"Curves": curves, "Length": metres, "Curve Index": which}
    found = node("GeometryNodeSampleCurve", inputs, mode="LENGTH", use_all_curves=which is None)
    return found.out(Vector, "Position"), found.out(Vector, "Tangent")


def swept(curves: Geometry, profile: Geometry | None = None, capped: bool | None = None) -> Geometry:
    """A vertex for each pair of a curve's point and a profile's, with the attributes of both."""
    inputs = {"Curve": curves, "Profile Curve": profile, "Fill Caps": capped}
    return node("GeometryNodeCurveToMesh", inputs).out(Geometry)


def curve_points(curves: Geometry) -> Geometry:
    return node("GeometryNodeCurveToPoints", {"Curve": curves}, mode="EVALUATED").out(Geometry)


def hull(geometry: Geometry) -> Geometry:
    return node("GeometryNodeConvexHull", {0: geometry}).out(Geometry)


def ball(subdivisions: Scalar) -> Geometry:
    return node("GeometryNodeMeshIcoSphere", {"Subdivisions": subdivisions}).out(Geometry)


def subdivided(mesh: Geometry, levels: Scalar) -> Geometry:
    return node("GeometryNodeSubdivideMesh", {"Mesh": mesh, "Level": levels}).out(Geometry)


def shaded(mesh: Geometry, smooth_below: float) -> Geometry:
    """Smooth across the edges that fold by less than an angle, in radians."""
    faces = node("GeometryNodeSetShadeSmooth", {"Geometry": mesh}, domain="FACE").out(Geometry)
    inputs = {"Geometry": faces, "Shade Smooth": abs(fold()) < smooth_below}
    return node("GeometryNodeSetShadeSmooth", inputs, domain="EDGE").out(Geometry)


def bevelled(mesh: Geometry, selection: Scalar, width: Scalar, segments: Scalar) -> Geometry:
    widths = {f"{end} {side} Offset": width for end in ("Start", "End") for side in ("Left", "Right")}
    inputs = {"Mesh": mesh, "Selection": selection, "Segments": segments, **widths}
    return node("GeometryNodeMeshBevel", inputs).out(Geometry)


def painted_where(geometry: Geometry, material: Value, selection: Scalar) -> Geometry:
    inputs = {"Geometry": geometry, "Material": material, "Selection": selection}
    return node("GeometryNodeSetMaterial", inputs).out(Geometry)


def varied(on: Geometry, shapes: Geometry, which: Scalar, rotation: Rotation | Triple, scale: Triple) -> Geometry:
    """At each point, one of the instances in `shapes`."""
    inputs = {"Points": on, "Instance": instances_of(shapes), "Pick Instance": True, "Instance Index": which}
    return node("GeometryNodeInstanceOnPoints", inputs | {"Rotation": rotation, "Scale": scale}).out(Geometry)


def unwrapped(geometry: Geometry) -> Geometry:
    """Realize the outermost instances, and leave those inside them. A depth of 0 would realize none."""
    return node("GeometryNodeRealizeInstances", {"Geometry": geometry, "Realize All": False, "Depth": 1}).out(Geometry)


def members(collection: Value) -> Geometry:
    """Each object of a collection as an instance, where it stands in the world."""
    inputs = {"Collection": collection, "Separate Children": True}
    return node("GeometryNodeCollectionInfo", inputs, transform_space="ORIGINAL").out(Geometry)


def unless(refused: Scalar, message: str, geometry: Geometry) -> Geometry:
    """Nothing, and an error on the modifier, where `refused` holds."""
    shown = node("GeometryNodeWarning", {"Show": refused, "Message": message}).out(Boolean)
    return either(1 - shown, geometry)


def clouds(point: Triple, size: Scalar, detail: float = 0, roughness: float = 0.5) -> Float:
    """Noise around 0.5, in any kind of tree."""
    inputs = {"Vector": point, "Scale": 1 / size, "Detail": detail, "Roughness": roughness}
    return node("ShaderNodeTexNoise", inputs, noise_dimensions="3D").out(Float, "Fac")


def swirl(point: Triple, size: Scalar, detail: float = 0) -> Vector:
    """Three noises around 0."""
    inputs = {"Vector": point, "Scale": 1 / size, "Detail": detail}
    return node("ShaderNodeTexNoise", inputs, noise_dimensions="3D").out(Color, "Color").to(Vector) - 0.5


def other_than_mesh(geometry: Geometry) -> Geometry:
    parts = node("GeometryNodeSeparateComponents", {0: geometry})
    return joined(*(parts.out(Geometry, kind) for kind in ("Curve", "Point Cloud", "Volume", "Instances")))


def repeated(instance: Geometry, count: Scalar) -> Geometry:
    """So many of one instance. With `posed`, this takes a third of the time of instancing on points."""
    return node("GeometryNodeDuplicateElements", {"Geometry": instance, "Amount": count}, domain="INSTANCE").out(
        Geometry
    )


def hashed(number: Scalar, seed: Scalar) -> Vector:
    """As `random` for two whole numbers, at a third of the cost."""
    return node("FunctionNodeRandomValue", {"ID": number, "Seed": seed}, data_type="FLOAT_VECTOR").out(Vector)


def is_cyclic() -> Boolean:
    return node("GeometryNodeInputSplineCyclic").out(Boolean)


def metres_along() -> Float:
    """From the start of a curve to each of its points."""
    return node("GeometryNodeSplineParameter").out(Float, "Length")


def with_resolution(curves: Geometry, steps: Scalar) -> Geometry:
    return node("GeometryNodeSetSplineResolution", {0: curves, "Resolution": steps}).out(Geometry)


def threaded(cloud: Geometry, among: Scalar, cyclic: Scalar | None = None) -> Geometry:
    """A poly curve through each set of points that have the same number, in their order."""
    curves = node("GeometryNodePointsToCurves", {"Points": cloud, "Curve Group ID": among}).out(Geometry)
    return (
        curves if cyclic is None else node("GeometryNodeSetSplineCyclic", {0: curves, "Cyclic": cyclic}).out(Geometry)
    )


def uv_shifted(mesh: Geometry, name: str, shift: Vector) -> Geometry:
    old = node("GeometryNodeInputNamedAttribute", {"Name": name}, data_type="FLOAT_VECTOR").out(Vector)
    return with_uv(mesh, name, old + shift)


def with_uv(mesh: Geometry, name: str, uv: Vector) -> Geometry:
    inputs = {"Geometry": mesh, "Name": name, "Value": uv}
    return node("GeometryNodeStoreNamedAttribute", inputs, data_type="FLOAT2", domain="CORNER").out(Geometry)
