"""Geometry nodes that draw, bend and thicken lines."""

from .geometry import index
from .instancing import duplicated, placed
from .meshes import is_cyclic, threaded
from .modelling import captured
from .values import Float, Geometry, Scalar, Vector, node


def strands(cloud: Geometry, count: Scalar, cyclic: Scalar | None = None) -> tuple[Geometry, Float]:
    """For each point, a curve of `count` copies of it that are yet to be placed; and how far along each is, to 1."""
    cloud, number = captured(cloud, "POINT", index())
    cloud, copy = duplicated(cloud, count)
    return threaded(cloud, number, cyclic), copy / (count - 1.0)


def spans(cloud: Geometry, start: Vector, end: Vector) -> Geometry:
    """A straight curve for each point."""
    cloud, start, end = captured(cloud, "POINT", start, end)
    curves, share = strands(cloud, 2)
    return placed(curves, start + (end - start) * share)


def rods(curves: Geometry, radius: Scalar, sides: Scalar) -> Geometry:
    """Closed tubes, with the attributes of the curves."""
    profile = node("GeometryNodeCurvePrimitiveCircle", {"Resolution": sides}).out(Geometry)
    inputs = {"Curve": curves, "Profile Curve": profile, "Scale": radius, "Fill Caps": True}
    return node("GeometryNodeCurveToMesh", inputs).out(Geometry)


def filleted(curves: Geometry, radius: Scalar, steps: Scalar) -> Geometry:
    """With round corners, but for those whose radius is 0."""
    inputs = {"Curve": curves, "Radius": radius, "Limit Radius": True, "Mode": "Poly", "Count": steps}
    return node("GeometryNodeFilletCurve", inputs).out(Geometry)


def trimmed(curves: Geometry, start: Scalar, end: Scalar) -> Geometry:
    """Between two lengths along each curve. A closed one is opened."""
    inputs = {"Curve": curves, "Start_001": start, "End_001": end}
    return node("GeometryNodeTrimCurve", inputs, mode="LENGTH").out(Geometry)


def flattened(curves: Geometry) -> Geometry:
    """As poly curves of the same shape."""
    return node("GeometryNodeResampleCurve", {"Curve": curves, "Mode": "Evaluated"}).out(Geometry)


def control_points(curves: Geometry) -> Geometry:
    """Poly curves through the points that the artist has set."""
    return node("GeometryNodeCurveSplineType", {"Curve": curves}, spline_type="POLY").out(Geometry)


def filled(loops: Geometry) -> Geometry:
    """Triangles in XY over all that anticlockwise loops cover. The loops' own sides stay as edges."""
    return node("GeometryNodeFillCurve", {"Curve": loops, "Fill Rule": "Non-Zero"}).out(Geometry)


def is_tip(first: int = 1, last: int = 1) -> Float:
    """1 on so many points at each end of a curve."""
    return node("GeometryNodeCurveEndpointSelection", {"Start Size": first, "End Size": last}).out(Float)


def is_curve_end() -> Float:
    """1 on the first and the last point of a curve that is not closed."""
    return is_tip() * (1 - is_cyclic())


def cloud_of(geometry: Geometry) -> Geometry:
    return node("GeometryNodeSeparateComponents", {0: geometry}).out(Geometry, "Point Cloud")
