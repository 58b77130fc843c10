"""Geometry nodes that model solids: extrusion, booleans, sums over groups of elements, and zones."""

from collections.abc import Callable
from typing import cast

from .geometry import _DATA_TYPES, Collection, Matrix, at_index, realized
from .instancing import Material, either
from .meshes import count_of, faces_per_edge, on_domain, statistic
from .values import ZONE, Boolean, Float, Geometry, Integer, Scalar, Triple, Value, Vector, node

NO_QUICK_SOLVER = "Boolean solver not available (compiled without it)"  # What Blender says in such a build.
_ITEM_TYPES: dict[type[Value], str] = {
    Float: "FLOAT",
    Integer: "INT",
    Boolean: "BOOLEAN",
    Vector: "VECTOR",
    Matrix: "MATRIX",
}


def captured[*Fields](geometry: Geometry, domain: str, *fields: *Fields) -> tuple[Geometry, *Fields]:
    """Compute fields once, together, and keep them on the geometry through later changes to it."""
    values = cast("tuple[Value, ...]", fields)
    kinds = tuple(_ITEM_TYPES[type(value)] for value in values)
    inputs = {"Geometry": geometry} | {place + 2: value for place, value in enumerate(values)}
    capture = node("GeometryNodeCaptureAttribute", inputs, domain=domain, capture_items=kinds)
    results = (capture.out(type(value), place + 2) for place, value in enumerate(values))
    return cast("tuple[Geometry, *Fields]", (capture.out(Geometry), *results))


def for_each(instances: Geometry, body: Callable[[Geometry, Integer], Geometry]) -> Geometry:
    """What `body` makes of each instance, realized, and of its number. Blender runs them in parallel."""
    start = node("GeometryNodeForeachGeometryElementInput", {"Geometry": instances})
    made = body(realized(start.out(Geometry, "Element")), start.out(Integer, "Index"))
    inputs = {ZONE: start.out(Value), "Generation_0": made}
    return node("GeometryNodeForeachGeometryElementOutput", inputs, domain="INSTANCE").out(Geometry, "Generation_0")


def split(geometry: Geometry, among: Scalar, domain: str = "POINT") -> tuple[Geometry, Integer]:
    """An instance for each number that `among` has, and that number."""
    parts = node("GeometryNodeSplitToInstances", {"Geometry": geometry, "Group ID": among}, domain=domain)
    return parts.out(Geometry), parts.out(Integer, "Group ID")


def in_order(geometry: Geometry, weight: Scalar, domain: str = "POINT") -> Geometry:
    return node("GeometryNodeSortElements", {"Geometry": geometry, "Sort Weight": weight}, domain=domain).out(Geometry)


def extruded(mesh: Geometry, offset: Vector, edges: Scalar | None = None) -> tuple[Geometry, Boolean]:
    """All faces moved, or some edges drawn out, with new faces along the way. The field selects what has moved."""
    inputs = {"Mesh": mesh, "Selection": edges, "Offset": offset, "Offset Scale": 1.0}
    made = (
        node("GeometryNodeExtrudeMesh", inputs | {"Individual": False}, mode="FACES")
        if edges is None
        else node("GeometryNodeExtrudeMesh", inputs, mode="EDGES")
    )
    return made.out(Geometry), made.out(Boolean, "Top")


def _boolean(operation: str, checked: Geometry, inputs: dict[str, Geometry]) -> Geometry:
    """The exact solver stands in for the quick one where `checked` is not closed, and in builds that lack that one."""
    quick, exact = (
        node("GeometryNodeMeshBoolean", inputs, operation=operation, solver=solver).out(Geometry)
        for solver in ("MANIFOLD", "EXACT")
    )
    quick = either(statistic(checked, abs(faces_per_edge() - 2.0), "Max", "EDGE") < 0.5, quick)
    return either(count_of(quick, "Face", "MESH"), quick, exact)


def difference(mesh: Geometry, *cutters: Geometry) -> Geometry:
    """Cutters that overlap must be separate arguments, or separate instances."""
    return _boolean("DIFFERENCE", mesh, {"Mesh 1": mesh} | {f"Mesh 2#{i}": each for i, each in enumerate(cutters)})


def union(mesh: Geometry, among: Scalar) -> Geometry:
    """One skin over those parts of a mesh that `among` numbers."""
    return _boolean("UNION", mesh, {"Mesh 2": split(mesh, among)[0]})


def cube() -> Geometry:
    """From -0.5 to 0.5 each way."""
    return node("GeometryNodeMeshCube").out(Geometry)


def face_groups(borders: Scalar) -> Integer:
    """A number for each patch of faces that the edges in `borders` fence in."""
    return node("GeometryNodeEdgesToFaceGroups", {0: borders}).out(Integer)


def _accumulated[V: (Float, Vector)](field: V, among: Scalar, domain: str, which: str) -> V:
    kind = Vector if isinstance(field, Vector) else Float
    inputs = {"Value": field, "Group Index": among}
    sums = node("GeometryNodeAccumulateField", inputs, data_type=_DATA_TYPES[kind], domain=domain)
    return cast("V", sums.out(kind, which))


def total[V: (Float, Vector)](field: V, among: Scalar = 0, domain: str = "POINT") -> V:
    """The sum over the elements that have the same number in `among`."""
    return _accumulated(field, among, domain, "Total")


def before(field: Float, among: Scalar = 0, domain: str = "POINT") -> Float:
    """As `total`, over the earlier elements only."""
    return _accumulated(field, among, domain, "Trailing")


def extent[V: (Float, Vector)](field: V, among: Scalar = 0, domain: str = "POINT") -> tuple[V, V]:
    """The least and the greatest value among the elements that have the same number."""
    kind = Vector if isinstance(field, Vector) else Float
    inputs = {"Value": field, "Group Index": among}
    found = node("GeometryNodeFieldMinAndMax", inputs, data_type=_DATA_TYPES[kind], domain=domain)
    return cast("tuple[V, V]", (found.out(kind, "Min"), found.out(kind, "Max")))


def edge_run() -> Vector:
    """From one end of an edge to the other, the way that its first face runs around."""
    corner = node("GeometryNodeCornersOfEdge").out(Integer, "Corner Index")
    following = node("GeometryNodeOffsetCornerInFace", {"Corner Index": corner, "Offset": 1}).out(Integer)
    here = node("GeometryNodeInputPosition").out(Vector)
    return on_domain(at_index(here, following, "CORNER") - at_index(here, corner, "CORNER"), "EDGE")


def is_twisted() -> Float:
    """1 on an edge whose two faces look to different sides."""
    corners = (node("GeometryNodeCornersOfEdge", {"Sort Index": side}).out(Integer, "Corner Index") for side in (0, 1))
    first, second = (node("GeometryNodeVertexOfCorner", {0: corner}).out(Integer) for corner in corners)
    return on_domain((abs(first - second) < 0.5) * (abs(faces_per_edge() - 2.0) < 0.5), "EDGE")


def triangulated(mesh: Geometry) -> Geometry:
    return node("GeometryNodeTriangulate", {"Mesh": mesh}).out(Geometry)


def around[V: Value](field: V, steps: int) -> V:
    """A field's value so many points further along a closed curve."""
    other = node("GeometryNodeOffsetPointInCurve", {"Offset": steps}).out(Integer, "Point Index")
    return at_index(field, other, "POINT")


def face_points(mesh: Geometry, selection: Scalar) -> Geometry:
    return node("GeometryNodeMeshToPoints", {"Mesh": mesh, "Selection": selection}, mode="FACES").out(Geometry)


def spaced(
    mesh: Geometry, selection: Scalar, gap: Scalar, seed: Scalar, density: Scalar = 0.7
) -> tuple[Geometry, Vector]:
    """Random points on some faces, no nearer to each other than `gap`, and the normal under each."""
    inputs = {"Mesh": mesh, "Selection": selection, "Distance Min": gap, "Density Max": density, "Seed": seed}
    found = node("GeometryNodeDistributePointsOnFaces", inputs, distribute_method="POISSON")
    return found.out(Geometry), found.out(Vector, "Normal")


def nearest_index(cloud: Geometry, point: Triple) -> Integer:
    return node("GeometryNodeSampleNearest", {"Geometry": cloud, "Sample Position": point}).out(Integer)


def with_slots(mesh: Geometry, slot: Scalar) -> Geometry:
    return node("GeometryNodeSetMaterialIndex", {"Geometry": mesh, "Material Index": slot}).out(Geometry)


def slot() -> Integer:
    return node("GeometryNodeInputMaterialIndex").out(Integer)


def is_given(block: Material | Collection) -> Boolean:
    kind = "COLLECTION" if isinstance(block, Collection) else "MATERIAL"
    return node("FunctionNodeCompare", {"A": block}, data_type=kind, operation="NOT_EQUAL").out(Boolean)


def matrix(x: Vector, y: Vector, z: Vector, origin: Vector) -> Matrix:
    """With these axes, whose lengths are its scale."""
    cells = {
        column * 4 + row: part for column, v in enumerate((x, y, z, origin)) for row, part in enumerate((v.x, v.y, v.z))
    }
    return node("FunctionNodeCombineMatrix", cells).out(Matrix)


def with_matrix(instances: Geometry, transform: Matrix) -> Geometry:
    return node("GeometryNodeSetInstanceTransform", {"Instances": instances, "Transform": transform}).out(Geometry)


def posed(instances: Geometry, x: Vector, y: Vector, z: Vector, origin: Vector) -> Geometry:
    return with_matrix(instances, matrix(x, y, z, origin))
