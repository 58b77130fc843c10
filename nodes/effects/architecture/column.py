"""Columns in place of posts."""

from ....core.parameters import SEED, choice
from ...graph import (
    Float,
    Geometry,
    Integer,
    Scalar,
    Vector,
    cross,
    dot,
    floor,
    frame,
    group,
    minimum,
    mix,
    node,
    norm,
    vec,
)
from ...graph.geometry import LEVEL, TREE, UP, at_index, index, joined, position, realized, world_position
from ...graph.instancing import Material, Object, as_instance, either, own_axis, placed
from ...graph.meshes import (
    bounds,
    count_of,
    face_area,
    face_normal,
    hashed,
    island,
    kept,
    mesh_of,
    on_domain,
    other_than_mesh,
    sampled,
    unless,
)
from ...graph.modelling import before, captured, extent, face_points, nearest_index, total
from ..definitions import effect
from ..shared.dressing import apart, dressed, parts_of
from ..shared.houses.masses import flat
from ..shared.modelling import box_blockout
from ..shared.models import Models, fetched, in_roles, stood
from ..shared.solid import DETAIL, note, noted
from ..shared.structures import orders, posts
from ..shared.structures.stocks import CARVED, WOOD

MODELS = Models("Column", (*orders.ORDERS, posts.timber))
ORDERS = tuple(model.__name__ for model in MODELS.models)
BASE, NECK = (
    0.5,
    4.2,
)  # In all the models, the solids of a base end below the one, and a capital's start above the other.
MOST = 10_000


@group("Measured Posts", TREE)
def _measured(mesh: Geometry) -> Geometry:
    """A point for each face, with the notes of its part. `leads` is 1 on one upright face of each."""
    low, high = extent(position(), island())
    mesh, foot, height = captured(mesh, "POINT", (low + high) * (0.5, 0.5, 0.0) + vec(0, 0, low.z), (high - low).z)
    out, normal = (position() - foot) * LEVEL, face_normal()
    side = face_area() * (abs(normal.z) < 0.15)
    sides, reach = total(side, island(), "FACE"), on_domain(extent(norm(out), island())[1], "POINT")
    radius = total(side * abs(dot(out, normal)), island(), "FACE") / sides
    # Over its reach, the girth of a cylinder is 6.3, that of a square post 5.7, and that of a board or a cone less.
    is_post = (abs(sides / (height * reach) - 5.85) < 0.65) * (height > radius * 4.0) * (height > 0.8)
    mesh = noted(
        mesh,
        "FACE",
        is_post=is_post * (radius > reach * 0.55),
        leads=(side > 0.0) * (before(side, island(), "FACE") < 1e-9),
        foot=foot,
        height=height,
        radius=radius,
        is_round=radius > reach * 0.8,
        front=flat(normal),
    )
    return face_points(mesh, 1)


@group("Turned Posts", TREE)
def _turned(cloud: Geometry, seed: Scalar) -> Geometry:
    """The note `heading` runs along the row, or as near to that as the faces of a square post allow."""
    other = node("GeometryNodeIndexOfNearest")
    gap = (at_index(position(), other.out(Integer), "POINT") - position()) * LEVEL * other.out(Float, 1)
    row = flat(gap + own_axis((1.0, 0.0, 0.0)) * 1e-2 + own_axis((0.0, 1.0, 0.0)) * 1e-6)
    front = note("front", Vector)
    heading = mix(mix(front, cross(UP, front), abs(dot(front, row)) < 0.707), row, note("is_round", Float))
    # Half a turn shows the other side of the one model.
    return noted(cloud, heading=heading * (floor(hashed(index(), seed).x * 2.0) * 2.0 - 1.0))


@group("Stretched Columns", TREE)
def _columns(cloud: Geometry, model: Geometry) -> Geometry:
    """Base and capital keep their proportions, and the shaft takes up the rest of the height."""
    low, high = extent(position().z, island())
    base, capital = kept(model, high < BASE), kept(model, low > NECK)
    shaft = kept(model, (high > BASE) * (low < NECK))
    start, end = bounds(shaft)
    height, wide = note("height", Float), note("radius", Float) / end.x
    tall = minimum(wide, height / 2.8)
    stretch = (height - (orders.HEIGHT - end.z + start.z) * tall) / (end.z - start.z)
    pieces = (
        (base, tall, 0.0),
        (shaft, stretch, start.z * (tall - stretch)),
        (capital, tall, height - tall * orders.HEIGHT),
    )
    heading = note("heading", Vector)
    return joined(
        *(
            either(
                count_of(piece, "Face", "MESH"),
                stood(placed(cloud, position() + vec(0, 0, lift)), as_instance(piece), heading, vec(wide, wide, z), 0),
            )
            for piece, z, lift in pieces
        )
    )


@effect(
    section="Geometry",
    solid=True,
    on=("MESH",),
    replaces=True,
    blockout=box_blockout(0.5, 0.5, 4.0),
    roles=("trim", "wood"),
    variants={order: {"order": order} for order in ORDERS},
)
def column(
    host: Geometry,
    order: Integer = choice("tuscan", ORDERS, "A classical order, or a chamfered timber post with braces"),
    detail: Integer = DETAIL,
    seed: Integer = SEED,
    trim: Material = CARVED,
    wood: Material = WOOD,
    models: Object = MODELS.part,
) -> Geometry:
    """A column with base and capital, or a braced timber post, in place of each upright cylinder or square post."""
    with frame("Posts"):
        faces, is_post = _measured(parts_of(host)), note("is_post", Float)
        cloud = placed(kept(faces, is_post * note("leads", Float)), note("foot", Vector))
        count = count_of(cloud)
        cloud = _turned(unless(count > MOST, f"The mesh has more than {MOST:,} posts", cloud), seed)
    with frame("What is no post"):
        is_gone = sampled(faces, is_post, nearest_index(faces, world_position()))
        rest = either(count, joined(kept(mesh_of(host), 1 - is_gone, "FACE"), other_than_mesh(host)), host)
    built = apart(_columns(cloud, realized(fetched(models, order, detail))), trim)
    return dressed(rest, count, in_roles(built, trim=trim, wood=wood))
