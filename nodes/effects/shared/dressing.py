"""What the effects share that lay stones on the user's mesh and leave its faces alone.

They may be put on a mesh by guess, so each finds the parts that suit it and passes the others by.
"""

from ...graph import Float, Geometry, Scalar, Vector, cross, distance, group, node, norm, sqrt
from ...graph.geometry import TREE, UP, joined, own_matrix, position, store
from ...graph.instancing import Material, as_instance, either, from_world, placed
from ...graph.meshes import (
    carried,
    cast,
    count_of,
    curve_length,
    edge_curves,
    edge_ends,
    face_area,
    face_normal,
    is_open,
    island,
    kept,
    mesh_of,
    on_domain,
    other_than_mesh,
    painted_where,
    reversed_where,
    unless,
    welded,
    without,
)
from ...graph.modelling import around, extent, total
from . import routes
from .houses.masses import flat
from .solid import note, noted, right_side_out, unshaded

DOWN = (0.0, 0.0, -1.0)
LONGEST = 10_000  # Metres of outline on one object.
SPARE_SLOTS = 8


def faces_in(mesh: Geometry) -> Float:
    return count_of(mesh, "Face", "MESH")


@group("Blockout Parts", TREE)
def parts_of(host: Geometry) -> Geometry:
    """The mesh in the world, with the note `floor`, the lowest height of each part. Boxes that touch stay apart."""
    # A Raycast node complains of a mesh that has no faces.
    mesh = carried(unshaded(without(either(faces_in(host), mesh_of(host)), "*")), own_matrix())
    mesh = welded(mesh, 1e-4, on_domain(is_open(), "POINT") > 0.0)
    mesh = noted(mesh, floor=extent(position().z, island())[0])
    # The extra centimetre also turns a flat sheet up.
    return right_side_out(mesh, position().z - note("floor", Float) + 0.01)


@group("Blockout Tops", TREE)
def tops_of(mesh: Geometry, least: Scalar) -> Geometry:
    """The faces whose normal is at least so high. Each patch has the notes `area` and `breadth`."""
    tops = welded(kept(mesh, face_normal().z > least, "FACE"), 0.002)
    area, rim = total(face_area(), island(), "FACE"), total(distance(*edge_ends()) * is_open(), island(), "EDGE")
    # This is the short side of the rectangle that has the same area and perimeter.
    return noted(tops, area=area, breadth=(rim - sqrt(rim * rim - area * 16.0)) * 0.25)


@group("Lies On", TREE)
def lies_on(tops: Geometry, point: Vector) -> Float:
    return cast(tops, point + (1.3e-4, 0.7e-4, 0.06), DOWN, 0.12).found * 1.0


@group("Outline", TREE)
def outline(tops: Geometry) -> Geometry:
    """A route around each patch, with the outside on its left."""
    rim, step = edge_curves(tops, is_open()), around(position(), 1) - position()
    middle, aside = position() + step * 0.5, flat(cross(UP, step)) * 0.01
    inward = (lies_on(tops, middle + aside) - lies_on(tops, middle - aside)) * norm(step)
    rim = reversed_where(rim, on_domain(inward, "POINT") > 0.0)
    return routes.cornered(unless(curve_length(rim) > LONGEST, f"The outline is longer than {LONGEST:,} m", rim))


def outward() -> Vector:
    """For a bay of an outline."""
    return cross(UP, note("heading", Vector))


@group("Outer Bays", TREE)
def outer_bays(line: Geometry, tops: Geometry, spacing: Scalar) -> Geometry:
    """A point in the middle of each bay of an outline, but for those where another part goes on at the same height."""
    bays = placed(routes.bays(routes.stations(line, spacing)), routes.on_route(line, note("length", Float) * 0.5))
    return kept(bays, 1 - lies_on(tops, position() + outward() * 0.06))


@group("Inside Solids", TREE)
def is_within(solids: Geometry, point: Vector) -> Float:
    """From inside a solid, a ray that goes up meets the back of a face."""
    return cast(solids, point, (0.003, 0.002, 1.0)).normal.z > 0.0


@group("Spare Slots", TREE)
def apart(built: Geometry, material: Material) -> Geometry:
    """As instances whose first slots are empty. A slot that is linked to the object overrides those of its instances
    too, and a join with the user's mesh would renumber the slots of that."""
    built = without(built, "note_*")
    # With this number, the `variation` overlay gives each stone a tone of its own.
    stones = store(mesh_of(built), "part", island() + 1.0, "FACE")
    built = joined(other_than_mesh(built), either(faces_in(built), as_instance(stones)))
    for _ in range(SPARE_SLOTS):
        inputs = {"Geometry": painted_where(built, material, 1), "Old": material}
        built = node("GeometryNodeReplaceMaterial", inputs).out(Geometry)
    return built


def dressed(host: Geometry, suits: Scalar, built: Geometry) -> Geometry:
    """The object's own geometry, and what was built in the world and set `apart`, unless nothing suits."""
    return joined(either(suits, from_world(built)), host)
