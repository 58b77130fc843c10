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

from math import cos, radians, tau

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
from ..graph.geometry import LEVEL, TREE, UP, position
from ..graph.instancing import either
from ..graph.meshes import face_area, face_normal, island, on_domain
from ..graph.modelling import extent, total
from . import spaces

FULL = 0.999  # The girth at a patch's widest. Below 1, so that its inverse is a full mix factor.
SHARP = radians(40)  # A ring of ten sides is round, and an octagon has corners.
FLAT = 0.997  # The height of the normal of a face that counts as level.
STEEP = 0.75  # Masonry follows a patch only if some of its normals are lower than this.
MISFIT = 0.002  # The mean square of the sine by which normals may miss a shape.


def _noted(mesh: Geometry, domain: str, **fields: Float | Vector) -> Geometry:
    """Keep fields in order. One that is not kept is computed again by each node that sums it or reads it elsewhere."""
    for name, field in fields.items():
        mesh = geometry.store(mesh, name, field, domain)
    return mesh


def _number(name: str) -> Float:
    return meshes.named(name, Float)


def _vector(name: str) -> Vector:
    return meshes.named(name, Vector)


def _least(field: Float, domain: str = "POINT", among: Integer | None = None) -> Float:
    return extent(field, meshes.named("patch", Integer) if among is None else among, domain)[0]


def _first(among: Scalar) -> Integer:
    """The index of each patch's first vertex that is among these."""
    return _least(geometry.index() + (1 - among) * 1e9).to(Integer)


def _total[V: (Float, Vector)](field: V) -> V:
    """Over the faces of each patch."""
    return total(field, meshes.named("patch", Integer), "FACE")


def _mean[V: (Float, Vector)](field: V) -> V:
    """Over the area of each patch."""
    return _total(field * _number("share"))


def _walked(start: Scalar, cost: Scalar) -> Float:
    """For each vertex, the least cost of a path along edges from any of the starts."""
    return node("GeometryNodeInputShortestEdgePaths", {"End Vertex": start, "Edge Cost": cost}).out(Float, "Total Cost")


@group("Rejoined", TREE)
def _rejoined(mesh: Geometry) -> Geometry:
    """An import is split along its UV seams and hard edges. Faces and corners keep their indices here."""
    inputs = {"Geometry": mesh, "Selection": on_domain(meshes.is_open(), "POINT") > 0.0, "Distance": 1e-5}
    welded = node("GeometryNodeMergeByDistance", inputs).out(Geometry)
    before, after = (meshes.count_of(each, "Face Corner", "MESH") for each in (mesh, welded))
    return either(after < before, mesh, welded)


@group("Parts", TREE)
def parts(mesh: Geometry) -> Geometry:
    """Numbers the loose parts of a mesh, for Scaena's variation overlay."""
    return geometry.store(
        mesh, "part", meshes.sampled(_rejoined(mesh), island().to(Float), geometry.index(), "FACE"), "FACE"
    )


@group("Smooth Patches", TREE)
def _patches(mesh: Geometry) -> Geometry:
    """Split at sharp edges, around level faces, and along hips and ridges however gentle."""
    mesh = _noted(mesh, "FACE", normal=face_normal())
    normal = _vector("normal")
    a, b = (meshes.beside_edge(normal, side) for side in (0, 1))
    turns = dot(normalize(a * LEVEL), normalize(b * LEVEL)) < cos(SHARP)
    is_level = minimum(abs(a.z), abs(b.z)) > 0.99999
    sharp = (dot(a, b) < cos(SHARP)) + turns * (1 - is_level) + (abs(meshes.faces_per_edge() - 2.0) > 0.5)
    mesh = node("GeometryNodeSplitEdges", {"Mesh": mesh, "Selection": sharp}).out(Geometry)
    mesh = _noted(_noted(mesh, "POINT", patch=island()), "FACE", share=face_area() / _total(face_area()))
    return _noted(mesh, "FACE", middle=_mean(position()), facing=_mean(normal))


@group("Fit Patches", TREE)
def _fitted(mesh: Geometry) -> Geometry:
    """Notes whether each patch is turned or drawn out, and about or along what axis."""
    normal, facing, middle, spread, pull = map(_vector, ("normal", "facing", "middle", "spread", "pull"))
    aside, is_curved = cross(UP, normal), norm(facing) < 0.995
    with frame("Upright axis"):  # The point that the normals miss least, seen from above.
        products = aside * aside + vec(0.0, 0.0, aside.x * aside.y)
        mesh = _noted(mesh, "FACE", spread=_mean(products), pull=_mean(aside * dot(position() - middle, aside)))
        determinant = spread.x * spread.y - spread.z * spread.z
        shift = vec(spread.y * pull.x - spread.z * pull.y, spread.x * pull.y - spread.z * pull.x) * (1 / determinant)
        mesh = _noted(mesh, "FACE", hub=middle + shift)
        misfit = _mean(dot(normalize((position() - _vector("hub")) * LEVEL), normalize(aside)) ** 2)
        is_round = (determinant > (spread.x + spread.y) ** 2 * 0.02) * (_total(face_area() > 0.0) > 3.5)
        mesh = _noted(mesh, "FACE", turned=(misfit < MISFIT) * is_round)
    with frame("Straight axis"):
        is_wall, level = spread.x + spread.y > 0.98, normalize(cross(UP, facing))
        fits = maximum(is_wall, _mean(dot(normal, level) ** 2) < MISFIT) * is_curved * (1 - _number("turned"))
    return _noted(mesh, "FACE", drawn=fits, axis=mix(level, UP, is_wall))


def _place() -> Float:
    """Each patch starts elsewhere in the pattern, so that a row of columns does not repeat."""
    return dot(_vector("middle"), (1.0, 0.61, 0.0)) % 31.4


def _measured(mesh: Geometry, shape: str, wrap: Vector) -> Geometry:
    is_steep = _least(abs(_vector("normal").z), "FACE") < STEEP
    signed = wrap * vec(1.0, 1.0, is_steep * 2.0 - 1.0)
    return _noted(mesh, "CORNER", wrap=mix(_vector("wrap"), signed, _number(shape)))


@group("Around Upright Axis", TREE)
def _turned(mesh: Geometry) -> Geometry:
    hub, out, widest = _vector("hub"), _vector("out"), _number("widest")
    with frame("Around"):
        mesh = _noted(mesh, "POINT", out=(position() - hub) * LEVEL, widest=-_least(-norm(out)))
        lopsided = _mean(normalize(out))
        is_ring = norm(lopsided) < 0.2
        # A ring starts at one of its vertices, and anything else in the middle of its gap.
        first = mix(-lopsided, geometry.at_index(out, _first(norm(out) > widest * 0.99), "POINT"), is_ring)
        angle = atan2(cross(first, out).z, dot(first, out))
        girth = norm(out) / widest * (FULL - 1e-4) + 1e-4
        along = (mix(angle % tau, abs(angle), is_ring) * widest + _place()) * girth
    with frame("Up"):
        a, b = meshes.edge_ends()
        rise, inward = abs(a.z - b.z), norm((a - hub) * LEVEL) - norm((b - hub) * LEVEL)
        lowest = (position().z < _least(position().z) + 1e-4) * _number("turned")
        up = position().z + _walked(lowest, sqrt(rise * rise + inward * inward) - rise)
    return _measured(mesh, "turned", on_domain(vec(along, up, girth), "POINT"))


@group("Along Straight Axis", TREE)
def _drawn_out(mesh: Geometry) -> Geometry:
    axis, order, face = _vector("axis"), _number("order"), node("GeometryNodeFaceOfCorner").out(Integer, "Face Index")
    is_wall = axis.z > 0.5
    with frame("Across"):
        a, b = meshes.edge_ends()

        def walked(among: Scalar) -> Float:
            return _walked((abs(geometry.index() - _first(among)) < 0.5) * _number("drawn"), norm(cross(a - b, axis)))

        # A wall starts at one of its ends, which lies farthest from any vertex. A vault starts at its foot.
        mesh = _noted(mesh, "POINT", order=mix(position().z, -walked(1.0), is_wall))
        start = mix(_least(position().z), _place(), is_wall)
        mesh = _noted(mesh, "POINT", walked=walked(order < _least(order) + 1e-5) + start)
    with frame("Faces"):
        # A path that winds around an opening is too long, so each face takes its best corner and is flat from there.
        step = dot(position() - on_domain(position(), "FACE"), normalize(cross(axis, _vector("normal"))))
        forward, back = (_least(_number("walked") - step * sign, "CORNER", face) for sign in (1.0, -1.0))
        metres = mix(forward + step, back - step, back > forward)
        flat = mix(vec(dot(position(), axis), metres), vec(metres, position().z), is_wall)
    return _measured(mesh, "drawn", flat * (FULL, 1.0, 0.0) + (0.0, 0.0, FULL))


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
    patches = _fitted(_patches(node("GeometryNodeSetPosition", posed).out(Geometry)))
    facing = _vector("facing")
    is_plane = (norm(facing) > 0.97) * (abs(facing.z) > 0.05) * (abs(facing.z) < FLAT)
    plane = roof_plane(position(), normalize(facing), origin * (1 - with_object))
    patches = _noted(patches, "CORNER", wrap=plane * is_plane)
    for shape, measure in (("turned", _turned), ("drawn", _drawn_out)):
        patches = either(meshes.statistic(patches, _number(shape), "Max", "FACE") > 0.5, measure(patches), patches)
    return geometry.store(mesh, "wrap", meshes.sampled(patches, _vector("wrap"), geometry.index(), "CORNER"), "CORNER")
