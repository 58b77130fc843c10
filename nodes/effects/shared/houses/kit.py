"""Reads a kit in geometry nodes. A kit is one object that holds all that a style places and paints.

Its mesh starts with a table, whose numbers are the positions of loose vertices, and with one small face for each
material. Its curves are the profiles of mouldings, and its instances are the pieces. `kit_object` writes it.
"""

from typing import NamedTuple

from ....graph import Float, Geometry, Integer, Scalar, Vector, cross, floor, group, math, random, vec
from ....graph.geometry import TREE, UP, Matrix, index, joined, position, realized, store
from ....graph.instancing import Object, as_instance, curves_of, instanced, instances_of, placed, points
from ....graph.meshes import (
    edge_curves,
    kept,
    mesh_of,
    named,
    on_domain,
    repeated,
    reversed_where,
    sampled,
    shape_of,
    varied,
    without,
)
from ....graph.modelling import around, captured, in_order, matrix, slot, split, with_matrix, with_slots
from ..solid import note, noted

# What a piece can be, and what a face can be made of. A kit stores the places in these lists, so new ones go last.
OPENINGS = ("window", "low_window", "door", "shop")
WINDOW, LOW_WINDOW, DOOR, SHOP = range(len(OPENINGS))
KINDS = (*OPENINGS, "pier", "pipe", "prop", "ladder", "landing", "corner", "step", "stilt")
KINDS += ("eave", "ridge", "gable", "chimney", "patch", "rooftop")
FINISHES = ("cladding", "trim", "roofing", "wood", "joinery", "iron", "cloth")
FINISHES += ("clay", "pale", "dark", "leaves", "fruit", "deck", "room")
MOULDINGS = ("plinth", "course", "cornice", "parapet", "frame", "lap")
KIND, FINISH, MOULDING = ({name: place for place, name in enumerate(names)} for names in (KINDS, FINISHES, MOULDINGS))

SCHEMES = 7  # Houses take turns among so many sets of colours and pieces.
GRADES = 3  # From well kept to run down.
SLOTS = 12  # Each kind has so many, and a likelier piece fills more of them.
COLUMNS = 4  # Vertices for each slot.
TABLE, SWATCH, PROFILE = -1, -2, -3  # These stand in for the number of a piece on the other vertices.


class Entry(NamedTuple):
    """A choice from the kit. A piece that it lacks is -1."""

    piece: Float
    fill: Float  # What stands in an opening: its sash or its leaf.
    cutter: Float
    width: Float
    height: Float
    sill: Float
    span: Float  # The metres of wall that it takes, with its shutters.
    reach: Float  # How far it stands out from the wall.
    stretch: Float  # 1 if it is widened to fill its bay.
    porch: Float  # Metres of floor that it has before the wall.


@group("Kit Entry", TREE)
def entry(kit: Geometry, kind: Scalar, livery: Scalar, chance: Scalar) -> Entry:
    """`livery` is the house's scheme and grade as one number. A `chance` of 0 gives the plainest piece."""
    row = ((kind * float(SCHEMES * GRADES) + livery) * SLOTS + floor(chance * (SLOTS - 0.01))) * COLUMNS
    pieces, size, bulk, more = (sampled(kit, position(), row + column) for column in range(COLUMNS))
    return Entry(pieces.x, pieces.y, pieces.z, size.x, size.y, size.z, bulk.x, bulk.y, bulk.z, more.x)


def livery_of(number: Float, wear: Scalar) -> Float:
    """Houses whose numbers follow each other differ in colour, and now and then in upkeep."""
    grade = floor((random(vec(number, 0.0)).x - 0.5) * 0.9 + wear * 2.9)
    return number % SCHEMES * GRADES + (grade > 0.5) + (grade > 1.5)


@group("Kit Spots", TREE)
def spots(cloud: Geometry, piece: Scalar, livery: Scalar, x: Vector, y: Vector, z: Vector, origin: Vector) -> Geometry:
    """Points that ask for a piece with these axes. Those whose piece is -1 are dropped."""
    number = floor(livery * (1 / GRADES) + 0.01) + piece * SCHEMES + (piece < 0.0) * -9.0
    cloud, number, pose = captured(cloud, "POINT", number, matrix(x, y, z, origin))
    # Realizing would put the points' attributes on vertices, and a later join would then blur those of faces.
    return noted(without(kept(cloud, number > -0.5), "*"), piece=number, pose=pose)


def against_wall(cloud: Geometry, piece: Scalar, livery: Scalar, out: Vector, size: Vector, origin: Vector) -> Geometry:
    """A piece is modelled with the wall in its XZ plane, and the street toward -Y."""
    return spots(cloud, piece, livery, cross(UP, out) * size.x, out * -size.y, vec(0, 0, size.z), origin)


@group("Kit Pieces", TREE)
def pieces(kit: Geometry, cloud: Geometry) -> Geometry:
    return with_matrix(
        varied(cloud, instances_of(kit), note("piece", Float), (0, 0, 0), (1, 1, 1)), note("pose", Matrix)
    )


def profile(kit: Geometry, name: str) -> Geometry:
    return kept(curves_of(kit), abs(position().z - MOULDING[name]) < 0.5, "CURVE")


def finished(mesh: Geometry, finish: Scalar) -> Geometry:
    return store(mesh, "finish", math("ROUND", finish).to(Integer), "FACE")


@group("Kit Materials", TREE)
def dressed(mesh: Geometry, kit: Geometry, livery: Scalar) -> Geometry:
    """Give each face the material and the role of its finish."""
    swatch = named("finish", Float) + livery * float(len(FINISHES))
    mesh, number, role = captured(
        mesh, "FACE", *(sampled(kit, f, swatch, "FACE") for f in (slot(), named("role", Integer)))
    )
    # One vertex of the kit lends its material slots, in their order, and then goes again.
    lender = kept(mesh_of(kit), index() < 0.5)
    return kept(with_slots(joined(store(mesh, "role", role, "FACE"), lender), number), index() > 0.5)


@group("Kit", TREE)
def unpacked(stored: Geometry) -> Geometry:
    """Turns the stored mesh into a kit, with a copy of each piece in the colours of each scheme."""
    piece = named("piece", Float)
    table = kept(stored, (piece < 0.0) * (piece > PROFILE + 0.5))
    outlines = edge_curves(kept(stored, piece < PROFILE + 0.5), 1)
    outlines = reversed_where(outlines, on_domain(cross(position(), around(position(), 1)).z, "POINT") < 0.0)
    row, scheme = captured(points(SCHEMES, (0, 0, 0)), "POINT", index())
    copies = realized(instanced(row, kept(stored, piece > -0.5)))
    swatch = (scheme * GRADES + 1.0) * len(FINISHES) + named("finish", Float)
    parts, number = split(with_slots(copies, sampled(table, slot(), swatch, "FACE")), piece * SCHEMES + scheme)
    return joined(table, outlines, in_order(parts, number, "INSTANCE"))


@group("Own Piece", TREE)
def with_own(kit: Geometry, model: Object, origin: Vector, scale: Vector) -> Geometry:
    """Adds the artist's object to a kit as its next piece, with its point `origin` at the piece's origin."""
    shape = placed(realized(shape_of(model)), (position() - origin) * scale)
    return joined(repeated(as_instance(shape), SCHEMES), kit)
