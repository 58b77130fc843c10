"""Geometry nodes for effects: points, instances, other objects and the camera."""

from typing import Any, NamedTuple

from .functions import mix, normalize
from .geometry import Matrix, inverse, own_matrix, transformed
from .groups import title
from .values import Boolean, Color, Float, Geometry, Integer, Scalar, Triple, Value, Vector, node


class Object(Value):
    socket_type = "NodeSocketObject"


class Material(Value):
    socket_type = "NodeSocketMaterial"


class Menu(Value):
    socket_type = "NodeSocketMenu"


class Rotation(Value):
    socket_type = "NodeSocketRotation"


def chosen(menu: Menu, choices: tuple[str, ...]) -> Integer:
    """The index of the item that a menu shows."""
    inputs = {0: menu} | {place + 1: place for place in range(len(choices))}
    return node("GeometryNodeMenuSwitch", inputs, data_type="INT", enum_items=tuple(map(title, choices))).out(Integer)


def pick(index: Scalar, *options: Scalar) -> Float:
    """The option with this index."""
    result = mix(options[0], options[1], index)
    for place, option in enumerate(options[2:], 1):
        result = mix(result, option, index - place)
    return result


def either(condition: Scalar, yes: Geometry, no: Geometry | None = None) -> Geometry:
    """Only the side that is chosen is computed."""
    inputs = {"Switch": condition, "True": yes, "False": no}
    return node("GeometryNodeSwitch", inputs, input_type="GEOMETRY").out(Geometry)


def points(count: Scalar, position: Triple | None = None) -> Geometry:
    return node("GeometryNodePoints", {"Count": count, "Position": position}).out(Geometry)


def instanced(
    on: Geometry, shape: Geometry, rotation: Rotation | Triple | None = None, scale: Triple | Scalar | None = None
) -> Geometry:
    """`shape` at each point of `on`. Attributes of the points pass to the instances."""
    inputs = {"Points": on, "Instance": shape, "Rotation": rotation, "Scale": scale}
    return node("GeometryNodeInstanceOnPoints", inputs).out(Geometry)


def as_instance(geometry: Geometry) -> Geometry:
    return node("GeometryNodeGeometryToInstance", {0: geometry}).out(Geometry)


def whole(ob: Object) -> Geometry:
    """Another object as one instance, at the origin. It may be a light or a probe, and keeps its ray visibility."""
    return node("GeometryNodeObjectInfo", {"Object": ob, "As Instance": True}).out(Geometry, "Geometry")


def curves_of(geometry: Geometry) -> Geometry:
    return node("GeometryNodeSeparateComponents", {0: geometry}).out(Geometry, "Curve")


def instances_of(geometry: Geometry) -> Geometry:
    return node("GeometryNodeSeparateComponents", {0: geometry}).out(Geometry, "Instances")


def instance_points(instances: Geometry) -> Geometry:
    return node("GeometryNodeInstancesToPoints", {0: instances}).out(Geometry)


def vertices(geometry: Geometry) -> Geometry:
    return node(
        "GeometryNodeMeshToPoints",
        {"Mesh": node("GeometryNodeSeparateComponents", {0: geometry}).out(Geometry, "Mesh")},
    ).out(Geometry)


def between(curves: Geometry, count: Scalar) -> Geometry:
    """`count` points on each curve, each in the middle of an equal part of it."""
    ends = 1 - node("GeometryNodeInputSplineCyclic").out(Boolean)
    halves = resampled(curves, ends + count * 2.0)
    inputs = {"Geometry": halves, "Selection": node("GeometryNodeSplineParameter").out(Integer, "Index") % 2.0 < 0.5}
    middles = node("GeometryNodeDeleteGeometry", inputs, domain="POINT").out(Geometry)
    return node("GeometryNodeCurveToPoints", {"Curve": middles}, mode="EVALUATED").out(Geometry)


def resampled(curves: Geometry, count: Scalar) -> Geometry:
    return node("GeometryNodeResampleCurve", {"Curve": curves, "Count": count}).out(Geometry)


def curve_factor() -> Float:
    """From 0 at the start of a curve to 1 at its end."""
    return node("GeometryNodeSplineParameter").out(Float, "Factor")


def line(count: Scalar, position: Triple) -> Geometry:
    """A curve through `count` points."""
    return placed(resampled(node("GeometryNodeCurvePrimitiveLine").out(Geometry), count), position)


def tube(curves: Geometry, radius: Scalar, sides: int = 8) -> Geometry:
    profile = node("GeometryNodeCurvePrimitiveCircle", {"Resolution": sides}).out(Geometry)
    return node("GeometryNodeCurveToMesh", {"Curve": curves, "Profile Curve": profile, "Scale": radius}).out(Geometry)


def grid(columns: Scalar, rows: Scalar) -> Geometry:
    """A square from -1 to 1 in XY, with so many vertices each way."""
    inputs = {"Size X": 2.0, "Size Y": 2.0, "Vertices X": columns, "Vertices Y": rows}
    return node("GeometryNodeMeshGrid", inputs).out(Geometry)


def painted(geometry: Geometry, material: Material) -> Geometry:
    return node("GeometryNodeSetMaterial", {"Geometry": geometry, "Material": material}).out(Geometry)


def moved(
    geometry: Geometry,
    translation: Triple | None = None,
    rotation: Rotation | Triple | None = None,
    scale: Triple | Scalar | None = None,
) -> Geometry:
    inputs = {"Geometry": geometry, "Translation": translation, "Rotation": rotation, "Scale": scale}
    return node("GeometryNodeTransform", inputs).out(Geometry)


def placed(geometry: Geometry, position: Triple) -> Geometry:
    return node("GeometryNodeSetPosition", {"Geometry": geometry, "Position": position}).out(Geometry)


def aligned(primary: str, along: Triple, secondary: str, toward: Triple) -> Rotation:
    """Turns the axis `primary` exactly `along` one direction, and `secondary` as near as it can `toward` another."""
    axes = {"primary_axis": primary, "secondary_axis": secondary}
    return node("FunctionNodeAxesToRotation", {0: along, 1: toward}, **axes).out(Rotation)


def point_by(matrix: Matrix, point: Triple) -> Vector:
    return node("FunctionNodeTransformPoint", {0: point, 1: matrix}).out(Vector)


def direction_by(matrix: Matrix, direction: Triple) -> Vector:
    return node("FunctionNodeTransformDirection", {0: direction, 1: matrix}).out(Vector)


def to_local() -> Matrix:
    """From the world to the object that the modifier is on."""
    return inverse(own_matrix())


def from_world(geometry: Geometry) -> Geometry:
    """Geometry that was laid out in the world, so that the object's scale and tilt do not distort it."""
    return transformed(geometry, to_local())


def own_size() -> Vector:
    return abs(scale_of(own_matrix()))


def own_point(point: Triple) -> Vector:
    """A point of the object, in the world."""
    return point_by(own_matrix(), point)


def own_axis(direction: Triple) -> Vector:
    return normalize(direction_by(own_matrix(), direction))


def matrix_of(ob: Object) -> Matrix:
    return node("GeometryNodeObjectInfo", {"Object": ob}, transform_space="ORIGINAL").out(Matrix, "Transform")


def scale_of(matrix: Matrix) -> Vector:
    return node("FunctionNodeSeparateTransform", {0: matrix}).out(Vector, "Scale")


def exists(ob: Object) -> Float:
    """1 if the socket holds an object, and otherwise 0."""
    return abs(node("GeometryNodeObjectInfo", {"Object": ob}).out(Vector, "Scale").x) > 0.0


class Viewer(NamedTuple):
    """The scene's camera, in the world. `back` points from what it sees toward it."""

    present: Float
    position: Vector
    back: Vector
    orthographic: Boolean
    width: Float  # Of an orthographic view.


def viewer() -> Viewer:
    camera = node("GeometryNodeInputActiveCamera").out(Object)
    matrix = matrix_of(camera)
    lens = node("GeometryNodeCameraInfo", {0: camera})
    orthographic, width = lens.out(Boolean, "Is Orthographic"), lens.out(Float, "Orthographic Scale")
    return Viewer(exists(camera), point_by(matrix, (0, 0, 0)), direction_by(matrix, (0, 0, 1)), orthographic, width)


def from_instancer(name: str) -> tuple[Color, Float]:
    """In a shader: the colour and alpha of an attribute of ours on the instance."""
    found: Any = node("ShaderNodeAttribute", attribute_type="INSTANCER", attribute_name=f"scaena_{name}")
    return found.out(Color, "Color"), found.out(Float, "Alpha")


def in_viewport() -> Boolean:
    return node("GeometryNodeIsViewport").out(Boolean)


def duplicated(cloud: Geometry, count: Scalar) -> tuple[Geometry, Integer]:
    """`count` copies of each point, and which copy each is."""
    copies = node("GeometryNodeDuplicateElements", {"Geometry": cloud, "Amount": count}, domain="POINT")
    return copies.out(Geometry), copies.out(Integer, "Duplicate Index")
