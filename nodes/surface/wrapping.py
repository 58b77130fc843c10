"""Geometry nodes that lead a flat pattern around the curved parts of a mesh, and that number its loose parts.

The mesh falls into patches at its sharp edges. Each patch is tried as three shapes:

- Turned about an upright axis: a column, a round tower, a cone or a dome.
- Drawn out along a line: a curved wall, an oval tower, or an arch or a vault of any outline.
- A plane, which only a roof needs, since smooth shading bends its normals.

The attribute holds, for each corner: metres around the patch times `z`; metres up it; and `z`, the girth here as a
share of the patch's greatest. All three are linear across a face, even on a cone. `z` is negative where only roofs
follow the attribute, and 0 where nothing does.

Around a closed ring the distance is counted both ways from one side, so any pattern meets itself at the other.
"""

from math import cos, pi, radians, tau
from typing import NamedTuple

from ...core.parameters import switch
from ..graph import (
    Boolean,
    Float,
    Geometry,
    Integer,
    Scalar,
    Vector,
    atan2,
    cross,
    dot,
    frame,
    geometry,
    group,
    maximum,
    meshes,
    minimum,
    mix,
    node,
    norm,
    normalize,
    sqrt,
    vec,
)
from ..graph.geometry import TREE, position
from ..graph.meshes import face_area, face_normal, on_domain
from . import spaces

UP, LEVEL = (0.0, 0.0, 1.0), (1.0, 1.0, 0.0)
FULL = 0.999  # The girth at a patch's widest. Below 1, so that its inverse is a full mix factor.
SHARP = radians(40)  # A ring of ten sides is round, and an octagon has corners.
FLAT = 0.997  # The height of the normal of a face that counts as level.
STEEP = 0.75  # Masonry follows a patch only if some of its normals are lower than this.
MISFIT = 0.002  # The mean square of the sine by which normals may miss a shape.


def _island() -> Integer:
    return node("GeometryNodeInputMeshIsland").out(Integer, "Island Index")


def _least(field: Float, among: Integer, domain: str = "POINT") -> Float:
    return node("GeometryNodeFieldMinAndMax", {"Value": field, "Group Index": among}, domain=domain).out(Float, "Min")


def _total[V: (Float, Vector)](field: V, domain: str) -> V:
    """Over each patch."""
    kind = "FLOAT_VECTOR" if isinstance(field, Vector) else "FLOAT"
    inputs = {"Value": field, "Group Index": _island()}
    return node("GeometryNodeAccumulateField", inputs, data_type=kind, domain=domain).out(type(field), "Total")


def _mean[V: (Float, Vector)](field: V) -> V:
    """Over the area of each patch."""
    return _total(field * face_area(), "FACE") * (1 / _total(face_area(), "FACE"))


def _first_point() -> Integer:
    return _least(geometry.index().to(Float), _island()).to(Integer)


def _walked(start: Scalar, cost: Scalar) -> Float:
    """For each vertex, the least cost of a path along edges from any of the starts."""
    return node("GeometryNodeInputShortestEdgePaths", {"End Vertex": start, "Edge Cost": cost}).out(Float, "Total Cost")


def _either(when: Scalar, no: Geometry, yes: Geometry) -> Geometry:
    return node("GeometryNodeSwitch", {"Switch": when, "False": no, "True": yes}, input_type="GEOMETRY").out(Geometry)


@group("Rejoined", TREE)
def _rejoined(mesh: Geometry) -> Geometry:
    """An import is split along its UV seams and hard edges. Faces and corners keep their indices here."""
    is_open = on_domain(meshes.faces_per_edge() < 1.5, "EDGE")
    inputs = {"Geometry": mesh, "Selection": on_domain(is_open, "POINT") > 0.0, "Distance": 1e-5}
    welded = node("GeometryNodeMergeByDistance", inputs).out(Geometry)
    before, after = (meshes.count_of(each, "Face Corner", "MESH") for each in (mesh, welded))
    return _either(after < before, welded, mesh)


@group("Parts", TREE)
def parts(mesh: Geometry) -> Geometry:
    """Numbers the loose parts of a mesh, for Scaena's variation overlay."""
    return geometry.store(
        mesh, "part", meshes.sampled(_rejoined(mesh), _island().to(Float), geometry.index(), "FACE"), "FACE"
    )


@group("Smooth Patches", TREE)
def _patches(mesh: Geometry) -> Geometry:
    """Split at sharp edges, around level faces, and along hips and ridges however gentle."""
    a, b = (meshes.beside_edge(face_normal(), side) for side in (0, 1))
    turns = dot(normalize(a * LEVEL), normalize(b * LEVEL)) < cos(SHARP)
    sharp = (dot(a, b) < cos(SHARP)) + turns + (meshes.faces_per_edge() > 2.5)
    return node("GeometryNodeSplitEdges", {"Mesh": mesh, "Selection": sharp}).out(Geometry)


class _Shape(NamedTuple):
    fits: Float
    wrap: Vector


@group("Around Upright Axis", TREE)
def _turned(place: Scalar) -> _Shape:
    with frame("Axis"):  # The point that the normals miss least, seen from above.
        here, aside = position() - _mean(position()), cross(UP, face_normal())
        spread, pull = (
            _mean(aside * vec(aside.x, aside.y) + vec(0, 0, aside.x * aside.y)),
            _mean(aside * dot(here, aside)),
        )
        determinant = spread.x * spread.y - spread.z * spread.z
        middle = vec(spread.y * pull.x - spread.z * pull.y, spread.x * pull.y - spread.z * pull.x) * (1 / determinant)
        axis = on_domain(_mean(position()) + middle, "FACE")
        out = (position() - axis) * LEVEL
        misfit = _mean(dot(normalize(out), normalize(aside)) ** 2)
        fits = (
            (misfit < MISFIT)
            * (determinant > (spread.x + spread.y) ** 2 * 0.02)
            * (_total(face_area() > 0.0, "FACE") > 3.5)
        )
    with frame("Around"):
        radius, lopsided = norm(out), on_domain(_mean(normalize(out)), "FACE")
        is_ring = norm(lopsided) < 0.2
        # A ring starts at one of its vertices, and anything else in the middle of its gap.
        outermost = _least(-radius, _island())
        start = _least(geometry.index() + (radius < outermost * -0.99) * 1e9, _island())
        first = mix(-lopsided, geometry.at_index(out, start, "POINT"), is_ring)
        angle = atan2(cross(first, out).z, dot(first, out))
        true_radius = -outermost
        girth = radius / true_radius * (FULL - 1e-4) + 1e-4
        along = (mix(angle % tau, abs(angle), is_ring) * true_radius + place) * girth
    with frame("Up"):
        a, b = meshes.edge_ends()
        rise, inward = abs(a.z - b.z), norm((a - axis) * LEVEL) - norm((b - axis) * LEVEL)
        lowest = position().z < _least(position().z, _island()) + 1e-4
        up = position().z + _walked(lowest, sqrt(rise * rise + inward * inward) - rise)
    return _Shape(fits, on_domain(vec(along, up, girth), "POINT"))


@group("Along Straight Axis", TREE)
def _drawn_out(place: Scalar) -> _Shape:
    normal, face = face_normal(), node("GeometryNodeFaceOfCorner").out(Integer, "Face Index")
    with frame("Axis"):
        is_wall = _mean(normal.z * normal.z) < 0.02
        level = normalize(cross(UP, _mean(normal)))
        axis = on_domain(mix(level, UP, is_wall), "FACE")
        is_curved = norm(_mean(normal)) < 0.995
        fits = maximum(is_wall, _mean(dot(normal, level) ** 2) < MISFIT) * is_curved
    with frame("Across"):
        a, b = meshes.edge_ends()
        cost = norm(cross(a - b, axis))
        # A wall starts at one of its ends, which lies farthest from any vertex. A vault starts at its foot.
        order = mix(position().z, -_walked(abs(geometry.index() - _first_point()) < 0.5, cost), is_wall)
        start = _least(geometry.index() + (order > _least(order, _island()) + 1e-5) * 1e9, _island())
        walked = _walked(abs(geometry.index() - start) < 0.5, cost) + mix(
            _least(position().z, _island()), place, is_wall
        )
    with frame("Faces"):
        # A path that winds around an opening is too long, so each face takes its best corner and is flat from there.
        across = on_domain(normalize(cross(axis, normal)), "FACE")
        step = dot(on_domain(position(), "POINT") - on_domain(position(), "FACE"), across)
        forward, back = (_least(on_domain(walked, "POINT") - step * sign, face, "CORNER") for sign in (1.0, -1.0))
        metres = mix(forward + step, back - step, back > forward)
        wrap = mix(vec(dot(position(), axis) * FULL, metres), vec(metres * FULL, position().z), is_wall)
    return _Shape(fits, wrap + (0.0, 0.0, FULL))


@group("Roof Plane", TREE)
def roof_plane(point: Vector, normal: Vector, origin: Vector) -> Vector:
    """The attribute for a point of a flat roof. It gives what `spaces.on_roof` does with this normal."""
    flat = spaces.on_roof.__wrapped__(point, normal, origin)  # pyright: ignore[reportFunctionMemberAccess]
    return vec(flat.x * FULL, flat.y, -FULL)


@group("Wrap", TREE)
def wrap(
    mesh: Geometry, with_object: Boolean = switch(False, "Measure in the object's own frame, for object mapping")
) -> Geometry:
    """Measures the way around columns, towers, arches, domes and roofs, for Scaena's masonry and tiles."""
    scale = node("FunctionNodeSeparateTransform", {0: geometry.own_matrix()}).out(Vector, "Scale")
    origin = node("FunctionNodeSeparateTransform", {0: geometry.own_matrix()}).out(Vector, "Translation")
    posed = {"Geometry": _rejoined(mesh), "Position": mix(geometry.world_position(), position() * scale, with_object)}
    patches = _patches(node("GeometryNodeSetPosition", posed).out(Geometry))
    # Each patch starts elsewhere in the pattern, so that a row of columns does not repeat.
    place = on_domain(dot(_mean(position()), (1.0, 0.61, 0.0)) % (pi * 10), "FACE")
    turned, drawn, normal = _turned(place), _drawn_out(place), on_domain(_mean(face_normal()), "FACE")
    is_plane = (norm(normal) > 0.97) * (abs(normal.z) > 0.05) * (abs(normal.z) < FLAT)
    plane = roof_plane(position(), normalize(normal), origin * (1 - with_object)) * is_plane
    is_steep = _least(abs(face_normal().z), _island(), "FACE") < STEEP
    curved = mix(drawn.wrap, turned.wrap, turned.fits) * vec(1.0, 1.0, is_steep * 2.0 - 1.0)
    measured = mix(plane, curved, minimum(turned.fits + drawn.fits, 1.0))
    return geometry.store(mesh, "wrap", meshes.sampled(patches, measured, geometry.index(), "CORNER"), "CORNER")
