"""What only geometry trees have: fields on a mesh, and the attributes that carry them to a shader."""

from typing import Any

from .values import Boolean, Color, Float, Geometry, Integer, Scalar, Triple, Value, Vector, node

TREE = "GeometryNodeTree"
UP = (0.0, 0.0, 1.0)
LEVEL = (1.0, 1.0, 0.0)  # A vector times this has no height.


class Collection(Value):
    socket_type = "NodeSocketCollection"


class Matrix(Value):
    socket_type = "NodeSocketMatrix"


_DATA_TYPES: dict[type[Value], str] = {
    Float: "FLOAT",
    Integer: "INT",
    Boolean: "BOOLEAN",
    Vector: "FLOAT_VECTOR",
    Color: "FLOAT_COLOR",
    Matrix: "FLOAT4X4",
}


def position() -> Vector:
    return node("GeometryNodeInputPosition").out(Vector)


def index() -> Integer:
    return node("GeometryNodeInputIndex").out(Integer)


def own_matrix() -> Matrix:
    """The matrix of the object that the modifier is on."""
    owner = node("GeometryNodeSelfObject").out(Value)
    return node("GeometryNodeObjectInfo", {"Object": owner}, transform_space="ORIGINAL").out(Matrix, "Transform")


def world_position() -> Vector:
    return node("FunctionNodeTransformPoint", {0: position(), 1: own_matrix()}).out(Vector)


def at_index[V: Value](field: V, where: Scalar, domain: str) -> V:
    """A field's value at another element."""
    settings = {"domain": domain, "data_type": _DATA_TYPES[type(field)]}
    return node("GeometryNodeFieldAtIndex", {"Value": field, "Index": where}, **settings).out(type(field))


def store(geometry: Geometry, name: str, field: Any, domain: str = "POINT") -> Geometry:
    """Write the attribute that `shading.attribute(name)` reads."""
    inputs = {"Geometry": geometry, "Name": f"scaena_{name}", "Value": field}
    return node("GeometryNodeStoreNamedAttribute", inputs, data_type=_DATA_TYPES[type(field)], domain=domain).out(
        Geometry
    )


def rgba(red: Scalar, green: Scalar, blue: Scalar, alpha: Scalar) -> Color:
    return node("FunctionNodeCombineColor", dict(enumerate((red, green, blue, alpha)))).out(Color)


def transformed(geometry: Geometry, matrix: Matrix) -> Geometry:
    return node("GeometryNodeTransform", {"Geometry": geometry, "Mode": "Matrix", "Transform": matrix}).out(Geometry)


def inverse(matrix: Matrix) -> Matrix:
    return node("FunctionNodeInvertMatrix", {0: matrix}).out(Matrix)


def realized(geometry: Geometry) -> Geometry:
    return node("GeometryNodeRealizeInstances", {"Geometry": geometry}).out(Geometry)


def distance_to(target: Geometry, start: Triple) -> tuple[Float, Boolean]:
    """The distance to the nearest face of `target`, and whether it has any."""
    nearest = node("GeometryNodeProximity", {"Target": target, "Source Position": start}, target_element="FACES")
    return nearest.out(Float, "Distance"), nearest.out(Boolean, "Is Valid")


def joined(*parts: Geometry) -> Geometry:
    """The elements and the material slots of the last part come first."""
    return node("GeometryNodeJoinGeometry", {f"Geometry#{i}": part for i, part in enumerate(parts)}).out(Geometry)
