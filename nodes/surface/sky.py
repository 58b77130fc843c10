"""Geometry nodes that find what is open to the sky, and that heap snow there. Lengths are in world space.

The attribute `sky` holds how sheltered a point is, from 0 to 1, or `HEAPED`; and then the snow and the dust that the
artist has painted. Those two ride along because EEVEE allows a material only so many attributes.
"""

from collections.abc import Mapping
from math import cos, sin, tau
from typing import NamedTuple

from ...core.parameters import length, named, vector
from ..graph import (
    Float,
    Geometry,
    Group,
    Integer,
    Port,
    Scalar,
    Value,
    Vector,
    cross,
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
    remap,
    vec,
)
from ..graph.geometry import LEVEL, TREE, UP, Collection, Matrix, store
from ..graph.instancing import direction_by, either, pick
from ..graph.meshes import on_domain
from ..graph.modelling import total
from .solids import solids

SKY = "sky"
HEAPED = -1.0  # In place of the shelter, on the faces of the heap itself.
SLOTS = 8  # Snow lies flat on the material slots after these.
REFINEMENTS = 12
SLANT = 0.07  # Snow and dust drift in by this share of a roof's height.
DRIP_SPACING, MOST_DRIPS = 0.25, 3000  # Metres; and the count past which faces are left larger.
MOST_RIM = 40_000  # Points around the rims of one object's heaps.
# The rim of a heap from its top down, in depths: how far out and how far up, and how much lumps add to each.
# It must clear the slab's own border, at (0, 1), or the dark gap under that would show.
_RIM = (
    (-1.0, 0.0, 0, 0),
    (-1.0, 0.9, 0, 0.05),
    (-0.4, 1.0, 0, 0.13),
    (0.03, 0.99, 0.1, 0.1),
    (0.16, 0.72, 0.4, 0.06),
    (0.14, 0.28, 0.45, -0.2),
    (0, 0, 0, 0),
)


def _facing() -> Vector:
    """A face's normal in the world, as long as the factor by which the object's scale changes its area."""
    turning = node("FunctionNodeTransposeMatrix", {0: instancing.to_local()}).out(Matrix)
    volume = node("FunctionNodeMatrixDeterminant", {0: geometry.own_matrix()}).out(Float)
    return direction_by(turning, meshes.face_normal()) * abs(volume)


def _upward() -> Float:
    return normalize(_facing()).z


@group("Overhead Share", TREE)
def _overhead(roofs: Geometry, point: Vector) -> Float:
    """The share of five slanting rays that meet something. They start a little apart, so that low eaves blur too."""
    ways = [(cos(turn), sin(turn)) for turn in (0.3 + tau * index / 5 for index in range(5))]
    first, *rest = (
        meshes.cast(roofs, point + (x * 0.02, y * 0.02, 0.05), (x * SLANT, y * SLANT, 1.0)).found for x, y in ways
    )
    return sum(rest, first) * 0.2


@group("Shelter", TREE)
def _shelter(roofs: Geometry, detail: Scalar) -> Float:
    here = geometry.world_position()
    # A point just inside a wall is measured outside it, or its shelter would spread over the face to the wall's foot.
    start = here + vec(0.0, 0.0, detail * 1.5 + 0.05)
    way = normalize(meshes.nearest(roofs, start) - start)
    wall = meshes.cast(roofs, start, way, detail * 1.5)
    is_buried = wall.found * (dot(wall.normal, way) > 0.0) * (abs(way.z) < 0.5)
    outside = here + way * LEVEL * ((wall.distance + 0.06) * is_buried)
    return on_domain(remap(_overhead(roofs, outside), 0.45, 1.0), "POINT")


@group("Drip Lines", TREE)
def _drips(roofs: Geometry, own: Geometry) -> Geometry:
    """Points on the mesh under the outline of what is above it. The shelter changes only near these."""
    a, b = (meshes.beside_edge(meshes.face_normal().z > 0.01, side) for side in (0, 1))
    outline = meshes.edge_curves(roofs, maximum(abs(a - b), meshes.faces_per_edge() < 1.5))
    inputs = {"Curve": outline, "Length": maximum(meshes.curve_length(outline) / 200_000, DRIP_SPACING)}
    points = node("GeometryNodeCurveToPoints", inputs, mode="LENGTH").out(Geometry)
    fall = meshes.cast(own, geometry.position() - (0.0, 0.0, 0.05), (0.0, 0.0, -1.0))
    landed = instancing.placed(meshes.kept(points, fall.found), fall.position)
    return meshes.kept(landed, abs(_overhead(roofs, geometry.position()) - 0.5) < 0.4)


class _Split(NamedTuple):
    finer: Geometry
    done: Geometry


@group("Split Near Drips", TREE)
def _split(mesh: Geometry, drips: Geometry, detail: Scalar) -> _Split:
    here = geometry.world_position()
    first = node("GeometryNodeCornersOfFace").out(Integer, "Corner Index")
    a, b, c = (geometry.at_index(here, first + step, "CORNER") for step in range(3))
    reach = maximum(distance(here, a), maximum(distance(here, b), distance(here, c)))
    # Area decides, since quartering a long ledge until its pieces are short would make far too many.
    is_large = norm(cross(a - b, c - b)) > detail * detail * 2.0
    is_near = distance(meshes.nearest(drips, here, "POINTS"), here) < reach * 1.2 + DRIP_SPACING
    inputs = {"Geometry": mesh, "Selection": is_large * is_near * (_upward() > 0.2)}
    parts = node("GeometryNodeSeparateGeometry", inputs, domain="FACE")
    return _Split(meshes.subdivided(parts.out(Geometry, "Selection"), 1), parts.out(Geometry, "Inverted"))


@group("Refine Near Drips", TREE)
def _refined(mesh: Geometry, drips: Geometry, detail: Scalar) -> Geometry:
    """A mesh with small faces near the drips. It keeps its normals, so that the seams do not show."""
    normal = node("GeometryNodeInputNormal").out(Vector)
    finer = store(mesh, "sky_normal", normal, "CORNER")
    finer = node("GeometryNodeTriangulate", {"Mesh": finer, "Selection": meshes.corners_per_face() > 4.5}).out(Geometry)
    pieces = []
    for _ in range(REFINEMENTS):
        finer, done = _split(finer, drips, detail)
        pieces.append(done)
    inputs = {"Mesh": geometry.joined(finer, *pieces), "Custom Normal": normalize(meshes.named("sky_normal", Vector))}
    smooth = node("GeometryNodeSetMeshNormal", inputs, mode="FREE", domain="CORNER").out(Geometry)
    return either(meshes.count_of(drips) > 0.0, smooth, mesh)


def _moved(mesh: Geometry, by: Vector) -> Geometry:
    return instancing.placed(mesh, geometry.position() + direction_by(instancing.to_local(), by))


def _edge_ends() -> tuple[Vector, Vector]:
    a, b = map(instancing.own_point, meshes.edge_ends())
    return a, b


def _piece_total(field: Float, domain: str) -> Float:
    return on_domain(total(field, meshes.island(), domain), domain)


@group("Snow Rim", TREE)
def _rim(tops: Geometry, roofs: Geometry, detail: Scalar) -> Geometry:
    """A lumpy, overhanging roll around the borders of the faces."""
    a, b = _edge_ends()
    along, away = normalize((b - a) * LEVEL), ((a + b) * 0.5 - meshes.beside_edge(geometry.world_position(), 0)) * LEVEL
    outward = on_domain(normalize(away - along * dot(away, along)) * meshes.is_open(), "EDGE")
    curves = meshes.edge_curves(store(tops, "sky_out", normalize(outward)), meshes.is_open())
    step = maximum(meshes.statistic(tops, distance(a, b) * meshes.is_open(), "Sum", "EDGE") / MOST_RIM, detail * 0.6)
    following, _ = meshes.next_on_curve(geometry.world_position())
    cuts = distance(following, geometry.world_position()) / step
    curves = node("GeometryNodeSubdivideCurve", {"Curve": curves, "Cuts": cuts}).out(Geometry)
    depth, out = meshes.named("sky_depth", Float), meshes.named("sky_out", Vector)
    curves = store(curves, "sky_depth", depth * (1 - _shelter(roofs, detail)))
    curves = store(curves, "sky_lump", remap(meshes.clouds(geometry.world_position(), 0.4, 2, 0.75), 0.33, 0.67))
    profile = store(instancing.line(len(_RIM), vec(0.0, 0.0, 0.0)), "sky_ring", geometry.index())
    ring, lump = meshes.named("sky_ring", Integer), meshes.named("sky_lump", Float)
    reach, rise, wider, taller = (pick(ring, *map(float, column)) for column in zip(*_RIM, strict=True))
    offset = out * (reach + wider * lump) + vec(0.0, 0.0, rise + taller * lump)
    roll = store(meshes.swept(curves, profile), "sky_middle", geometry.world_position() + (UP - out) * (depth * 0.4))
    roll = meshes.kept(_moved(roll, offset * depth), depth > 0.002, "FACE")
    from_middle = geometry.position() - instancing.point_by(instancing.to_local(), meshes.named("sky_middle", Vector))
    return meshes.shaded(meshes.flipped(roll, dot(meshes.face_normal(), from_middle) < 0.0), 1.1)


@group("Snow Heap", TREE)
def _heap(tops: Geometry, roofs: Geometry, drips: Geometry, detail: Scalar) -> Geometry:
    """A slab over faces that carry their depth. It thins to nothing under a roof."""
    tops = meshes.welded(store(tops, "sky_depth", meshes.named("sky_asked", Float)))
    a, b = _edge_ends()
    area, border = (
        _piece_total(meshes.face_area() * norm(_facing()), "FACE"),
        _piece_total(distance(a, b) * meshes.is_open(), "EDGE"),
    )
    # A narrow rail holds less than a roof does.
    depth = meshes.named("sky_depth", Float)
    tops = store(tops, "sky_depth", minimum(depth, area / border * 1.1))
    # Where it runs out, the overlay frays it.
    slab = store(_refined(tops, drips, detail), SKY, vec(mix(HEAPED, 1.0, _shelter(roofs, detail)), 0.0, 0.0))
    slab = store(slab, "sky_depth", depth * remap(meshes.named(SKY, Vector).x, 0.8, HEAPED))
    slab = meshes.kept(_moved(slab, vec(0.0, 0.0, depth * 0.98)), depth > 0.002, "FACE")
    return geometry.joined(store(_rim(tops, roofs, detail), SKY, vec(HEAPED, 0.0, 0.0)), slab)


def _sky(mesh: Geometry, overhead: Collection, detail: Float, falls: list[Vector]) -> Geometry:
    own = meshes.mesh_of(mesh)
    placed = meshes.carried(own, geometry.own_matrix())
    roofs = geometry.joined(placed, solids(overhead))
    drips = _drips(roofs, meshes.kept(placed, meshes.face_normal().z > 0.2, "FACE"))
    detail = detail * maximum(meshes.count_of(drips) / MOST_DRIPS, 1.0)
    snow, dust = (meshes.named(name, Float) for name in ("snow", "dust"))
    measured = store(_refined(own, drips, detail), SKY, vec(_shelter(roofs, detail), snow, dust))

    slot = node("GeometryNodeInputMaterialIndex").out(Integer)
    fall = vec(0.0, 0.0, 0.0)
    for index, each in enumerate(falls):
        fall = mix(fall, each, abs(slot - index) < 0.5)
    asked = fall.x * maximum(remap(fall.y, 0.5, 0.75), remap(snow, 0.5, 1.0)) * remap(_upward(), 0.5, 0.7)
    tops = store(own, "sky_asked", asked, "FACE")
    tops = meshes.kept(tops, meshes.named("sky_asked", Float) > 0.005, "FACE")
    has_heap = meshes.count_of(tops, "Face", "MESH") > 0.0
    # The mesh that is joined last decides the order of the material slots, and which UV map is active.
    whole = geometry.joined(either(has_heap, _heap(tops, roofs, drips, detail)), measured)
    # A rim is made from curves, which know nothing of materials.
    nearest = node("GeometryNodeSampleNearest", {"Geometry": tops}, domain="FACE").out(Integer)
    inputs = {"Geometry": whole, "Selection": meshes.named("sky_ring", Integer) > 0.0}
    inputs["Material Index"] = meshes.sampled(tops, slot, nearest, "FACE")
    whole = node("GeometryNodeSetMaterialIndex", inputs).out(Geometry)
    return geometry.joined(meshes.without(whole, "sky_*"), meshes.other_than_mesh(mesh))


FALLS = [f"slot_{index + 1}" for index in range(SLOTS)]
_SETTINGS = named(
    {"detail": length(0.1, 0.02, 10.0, "Size of the faces along the edge of a shelter")}
    | dict.fromkeys(FALLS, vector((0.0, 0.0, 0.0), 0.0, 100.0, "The depth and the coverage of this slot's snow"))
)


def _body(given: Mapping[str, Value]) -> dict[str, Value]:
    mesh, overhead, detail = given["mesh"].to(Geometry), given["overhead"].to(Collection), given["detail"].to(Float)
    return {SKY: _sky(mesh, overhead, detail, [given[name].to(Vector) for name in FALLS])}


sky = Group(
    "Sky",
    [Port("mesh", Geometry), Port("overhead", Collection), *map(Port.of, _SETTINGS.values())],
    _body,
    TREE,
    "Measures what is open to the sky, for Scaena's snow and dust, and gives deep snow its thickness.",
)
