"""What stands between the bays of one house and on its corners: piers, pipes, fire escapes, quoins and stilts."""

from math import pi

from ....graph import (
    Float,
    Geometry,
    Scalar,
    Vector,
    cross,
    dot,
    floor,
    frame,
    group,
    math,
    maximum,
    minimum,
    mix,
    random,
    vec,
)
from ....graph.geometry import LEVEL, TREE, UP, distance_to, joined, position
from ....graph.instancing import duplicated
from ....graph.meshes import cast, edge_ends, edge_points, face_normal, fold, kept, named, on_domain
from ....graph.modelling import captured, total
from ..solid import note
from .kit import KIND, against_wall, entry
from .masses import flat, inside
from .walls import FACADE, OUTER, is_side


@group("Between Bays", TREE)
def between_bays(
    row: Geometry, solid: Geometry, world: Geometry, around: Geometry,
    doors: Geometry, kit: Geometry, livery: Scalar, number: Scalar,
    floor_level: Scalar, storey: Scalar, storeys: Scalar, front: Vector, clutter: Scalar,
) -> Geometry:  # fmt: skip
    """`row` has a point on each border between bays, and `doors` the holes that are cut for the openings."""
    out, bay, ground = (note(name, Vector) for name in ("out", "bay", "ground"))
    wall, flats = note("wall", Float), kept(row, abs(note("shape", Vector).z) < 1e-6)
    grid, level = duplicated(flats, storeys)
    is_low, top = level < 0.5, (level + 1.0) * storey + floor_level
    foot = mix(top - storey, maximum(position().z, ground.x - 0.15), is_low)
    low = position() * LEVEL + vec(0, 0, maximum(foot, top - storey) + 0.4)
    face = cast(solid, low + out * 0.1, -out, 0.2, vec(wall, named(FACADE, Float)))
    is_whole = (
        face.found * (abs(face.value.x - wall) < 0.5) * (1 - cast(solid, low - out * 0.04, UP, storey - 0.7).found)
    )
    is_free = (1 - inside(world, low + out * 0.15, out)) * (1 - cast(world, low + out * 0.15, UP, storey - 1.0).found)
    room = cast(world, low + out * 0.1 + (0.0, 0.0, 1.0), out, 2.0).found < 0.5
    dice = random(vec(wall * 997.0 + bay.x, number, level + 4.0))
    grid, foot, top, is_whole, is_free, room, dice = captured(grid, "POINT", foot, top, is_whole, is_free, room, dice)
    column = wall * 997.0 + bay.x
    is_inner, is_front = (bay.x > 0.5) * (bay.x < bay.y - 0.5), dot(out, front) > 0.8
    is_clear = is_whole * is_free
    by_wall = random(vec(wall, number, 5.0))
    with frame("What stands there"):
        is_pipe = (
            (abs(bay.x - (by_wall.x < 0.5) * bay.y) < 0.5) * (by_wall.y < 0.55) * (total(1 - is_clear, column) < 0.5)
        )
        is_escape = (
            is_front * is_inner * (abs(bay.x - floor(bay.y * (by_wall.z * 0.5 + 0.3) + 0.5)) < 0.5) * (storeys > 2.5)
        )
        # A landing is wider than its bay, and a sign or a lamp may stand anywhere along it.
        landing = low + out * 0.8 + (0.0, 0.0, 0.7)
        left, middle, right = (distance_to(around, landing + cross(UP, out) * way)[0] for way in (-1.2, 0.0, 1.2))
        has_space = is_clear * room * (minimum(minimum(left, middle), right) > 0.75)
        is_escape = is_escape * (1 - is_low) * (total((1 - has_space) * (1 - is_low), column) < 0.5)
        is_prop = (
            is_low * is_clear * room * is_inner * (dice.x < clutter) * ground.y * (abs(ground.x - floor_level) < 0.9)
        )
        beside = [cast(joined(doors, around), low + out * 0.1, cross(UP, out) * way, 0.5).found for way in (1.0, -1.0)]
        is_prop = is_prop * (beside[0] + beside[1] < 0.5)
    kind = mix(mix(KIND["prop"], KIND["pipe"], is_pipe), mix(KIND["landing"], KIND["ladder"], level < 1.5), is_escape)
    grid, kind, wanted, is_prop, is_escape = captured(
        grid, "POINT", kind, is_pipe + is_escape + is_prop, is_prop, is_escape
    )
    piece, pier = entry(kit, kind, livery, dice.z), entry(kit, KIND["pier"], livery, 0.0)
    tall = mix((top - foot) / piece.height, 1.0, is_prop)
    size = vec(mix(1.0, minimum(bay.z * 1.7 / piece.width, 1.0), is_escape), 1.0, tall)
    where = position() * LEVEL + vec(0, 0, mix(foot, ground.x, is_prop)) + out * (pier.reach * is_inner)
    with frame("Stilts"):
        gap = position().z - ground.x
        stilt = mix(-1.0, entry(kit, KIND["stilt"], livery, 0.0).piece, ground.z * ground.y * (gap > 0.2))
    return joined(
        against_wall(kept(grid, wanted), piece.piece, livery, out, size, where),
        against_wall(
            kept(grid, is_whole * is_inner), pier.piece, livery, out, vec(1, 1, (top - foot) / pier.height),
            position() * LEVEL + vec(0, 0, foot),
        ),
        against_wall(row, stilt, livery, out, vec(1, 1, gap + 0.4), position()),
    )  # fmt: skip


@group("Corners", TREE)
def corners(solid: Geometry, world: Geometry, kit: Geometry, livery: Scalar, lowest: Scalar) -> Geometry:
    """Quoins or boards up each square outer corner, from `lowest`, unless a neighbour carries the wall on."""
    first, second = edge_ends()
    foot, top = maximum(minimum(first.z, second.z), lowest), maximum(first.z, second.z)
    is_corner = (on_domain(is_side(OUTER), "FACE") > 0.9) * (abs(fold() - pi / 2) < 0.06) * (top - foot > 0.3)
    solid, foot, top, out, is_corner = captured(solid, "EDGE", foot, top - 0.02, flat(face_normal()), is_corner)
    piece = entry(kit, KIND["corner"], livery, 0.0)
    count = maximum(math("ROUND", (top - foot) / piece.height), 1.0)
    stack, copy = duplicated(edge_points(solid, is_corner), count)
    rise = (top - foot) / count
    where = position() * LEVEL + vec(0, 0, copy * rise + foot)
    beside = (where + cross(UP, out) * way + vec(0, 0, rise * 0.5) - out * 0.05 for way in (0.25, -0.25))
    left, right = (inside(world, each, out) for each in beside)
    return against_wall(
        kept(stack, left + right < 0.5), piece.piece, livery, out, vec(1, 1, rise / piece.height), where
    )
