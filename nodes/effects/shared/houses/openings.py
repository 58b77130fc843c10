"""Chooses the door and the storeys of one house, and the windows and shopfronts of its bays."""

from typing import NamedTuple

from ....graph import (
    Float,
    Geometry,
    Scalar,
    Vector,
    cross,
    dot,
    floor,
    fract,
    frame,
    group,
    math,
    maximum,
    minimum,
    mix,
    normalize,
    random,
    vec,
)
from ....graph.geometry import LEVEL, TREE, UP, index, joined, position, realized, store
from ....graph.instancing import duplicated, either, placed
from ....graph.meshes import cast, flipped, kept, named, statistic
from ....graph.modelling import captured, extent
from ..solid import note, noted
from .kit import DOOR, FINISH, KIND, LOW_WINDOW, SHOP, WINDOW, against_wall, entry, pieces
from .pieces.piece import DEPTH, TREAD
from .walls import FACADE, RECESS, USES, fit, is_side

THRESHOLD = 0.12  # Metres from the ground to the floor.
RISER = 0.18


def _is_use(use: Float, name: str) -> Float:
    return abs(use - USES.index(name)) < 0.5


class Entrance(NamedTuple):
    bays: Geometry  # With the notes `door`, and `level` for the height of its threshold.
    floor: Float
    front: Vector


@group("Entrance", TREE)
def entrance(
    row: Geometry, recesses: Geometry, solid: Geometry, world: Geometry, around: Geometry, kit: Geometry,
    livery: Scalar, base: Scalar, front: Vector, number: Scalar,
) -> Entrance:  # fmt: skip
    """The door goes where there is ground to stand on and room before it, by choice toward the front."""
    out, bay, ground = (note(name, Vector) for name in ("out", "bay", "ground"))
    door, level = entry(kit, DOOR, livery, 0.0), maximum(ground.x, position().z) + THRESHOLD
    place = fit(solid, world, around, level, vec(minimum(door.width, bay.z), 0.0, minimum(door.height, 2.0)), 0.4)
    ahead = cast(world, place.origin + out * 0.1 + (0.0, 0.0, 1.3), out, 3.0)
    has_stairs = entry(kit, KIND["stilt"], livery, 0.0).piece > -0.5
    usable = place.fits * ground.y * (level - ground.x < mix(1.3, 4.0, has_stairs))
    off_centre = abs((bay.x + 0.5) / bay.y - 0.5)
    liking = dot(out, front) * 3.0 + mix(3.0, ahead.distance, ahead.found) * 4.0 - (level - ground.x) * 2.0 - off_centre
    marked = _is_use(place.use, "door")
    score = (liking + random(vec(index(), number)).x * 0.8 + ground.z * 6.0 + marked * 100.0 + 20.0) * usable
    row, score, marked, level = captured(row, "POINT", score, marked, level)
    with frame("A doorway that the artist has cut"):
        cut = kept(recesses, abs(note("kind", Float) - DOOR) < 0.5)
        has_cut = statistic(cut, 1, "Sum") > 0.5
    is_best = (score > 0.0) * (score > extent(score)[1] - 1e-5)
    best = kept(row, is_best)
    has_best = statistic(best, 1, "Sum") > 0.5
    # A shopfront that the artist has cut shows where the street is, even if it leaves no room for the door there.
    fronts = kept(recesses, note("kind", Float) > LOW_WINDOW + 0.5)
    chosen = either(statistic(fronts, 1, "Sum"), fronts, best)
    floor_level = mix(mix(base, statistic(best, level, "Max"), has_best), statistic(cut, position().z, "Min"), has_cut)
    is_marked_best = marked * (score > 0.0) * (score > extent(score, note("wall", Float))[1] - 1e-5)
    facing = vec(statistic(chosen, out.x, "Mean"), statistic(chosen, out.y, "Mean"))
    row = noted(row, door=maximum(is_best * (1 - has_cut), is_marked_best), level=level)
    return Entrance(row, floor_level, normalize(mix(front, facing, dot(facing, facing) > 0.1)))


@group("Recesses", TREE)
def recesses(found: Geometry, world: Geometry, kit: Geometry, livery: Scalar, base: Scalar) -> Geometry:
    """Points for what fills the backs of the artist's recesses, with the notes that `openings` gives."""
    shape, out = note("shape", Vector), note("out", Vector)
    backs = kept(found, is_side(RECESS) * (shape.y < 4.5) * (abs(shape.z) < 1e-6))
    under = cast(world, position() + out * 0.05 + vec(0, 0, shape.y - 0.1), (0, 0, -1), shape.y)
    sill = mix(position().z, maximum(under.position.z, position().z), under.found)
    street = cast(world, vec(position().x, position().y, sill + 0.6) + out * 1.0, (0, 0, -1), 1.2)
    height = position().z + shape.y - sill
    is_low = maximum(street.found, sill < base + 0.5) * (height > 1.6)
    kind = mix(WINDOW, mix(DOOR, SHOP, shape.x > 2.2), is_low)
    backs, sill, height, kind = captured(backs, "POINT", sill, height, kind)
    count = maximum(math("ROUND", shape.x / maximum(entry(kit, kind, livery, 0.0).width, 1.2) - 0.2), 1.0)
    row, column = duplicated(backs, count)
    along = ((column + 0.5) / count - 0.5) * shape.x
    origin = position() * LEVEL + cross(UP, out) * along + out * (DEPTH + 0.01) + vec(0, 0, sill)
    return noted(
        placed(noted(row, kind=kind, size=vec(shape.x / count - (count > 1.5) * 0.03, 0.0, height)), origin),
        chance=along * 0.0,
    )


@group("Openings", TREE)
def openings(
    row: Geometry, solid: Geometry, world: Geometry, around: Geometry, kit: Geometry, livery: Scalar, number: Scalar,
    floor_level: Scalar, storey: Scalar, storeys: Scalar, front: Vector, windows: Scalar, shops: Scalar,
) -> Geometry:  # fmt: skip
    """A point on the sill of each opening, with notes of its `kind`, its `size` and the `chance` that picked it."""
    out, bay, ground = (note(name, Vector) for name in ("out", "bay", "ground"))
    grid, storey_number = duplicated(row, storeys + 1.0)
    foot, is_low = storey_number * storey + floor_level, storey_number < 0.5
    middle = position() * LEVEL + vec(0, 0, foot + 1.4)
    use = cast(solid, middle + out * 0.45, -out, 0.9, vec(named(FACADE, Float), 0.0)).value.x
    column = vec(note("wall", Float) * 997.0 + bay.x, number)
    by_column, by_bay = random(column), random(column + vec(0, 0, storey_number + 1.0))
    is_front = dot(out, front) > 0.8
    with frame("Kind"):
        is_door = is_low * note("door", Float)
        is_level = ground.y * (abs(note("level", Float) - floor_level) < 0.35)
        trades = is_front * (random(vec(number, 2.0)).x < shops) * (by_bay.x < shops + 0.3)
        is_shop = is_low * maximum(trades * is_level, _is_use(use, "shop") * ground.y) * (1 - is_door)
        on_ground = maximum(is_door, is_shop)
        low_kind = mix(mix(LOW_WINDOW, SHOP, is_shop), DOOR, is_door)
        kind = mix(WINDOW, low_kind, is_low * ground.y)
        wanted = maximum(
            maximum(is_front, on_ground), fract(bay.x * 0.618 + random(vec(note("wall", Float), number)).x) < windows
        )
        room = cast(world, middle + out * 0.15, out, 3.0)
    grid, kind, chance, wanted, foot, room, on_ground = captured(
        grid, "POINT", kind, mix(by_bay.z, by_column.z, by_bay.y < 0.4), wanted,
        mix(foot, note("level", Float), on_ground), mix(3.0, room.distance, room.found), on_ground,
    )  # fmt: skip
    with frame("Size"):
        # Balconies, awnings and porches need room, and only the front has balconies.
        reach = entry(kit, kind, livery, chance).reach
        chance = chance * (reach < 0.55 + maximum(is_front, on_ground) * (room - 1.0) * 1.2)
        piece = entry(kit, kind, livery, chance)
        wide = mix(
            minimum((bay.z + mix(-0.12, 1.4, on_ground * (piece.span > 2.5))) / piece.span, 1.0),
            minimum((bay.z - 0.04) / piece.span, 1.5),
            piece.stretch,
        )
        tall = minimum((storey - 0.5) / (piece.sill + piece.height), 1.12)
        size = vec(piece.width * wide, 0.0, piece.height * tall)
        sill = mix(foot, floor_level, is_shop * is_level) + piece.sill * tall
    grid, chance, size, sill, wanted = captured(grid, "POINT", chance, size, sill, wanted * (piece.cutter > -0.5))
    place = fit(solid, world, around, sill, size, mix(-0.12, 0.45, on_ground))
    grid, fits, origin = captured(kept(grid, wanted), "POINT", place.fits, place.origin)
    return noted(placed(kept(grid, fits), origin), kind=kind, size=size, chance=chance)


class Fitted(NamedTuple):
    cutters: Geometry
    panes: Geometry
    spots: Geometry


@group("Fill Openings", TREE)
def fitted(new: Geometry, cut: Geometry, kit: Geometry, livery: Scalar, number: Scalar, lit: Scalar) -> Fitted:
    """The pieces for `new` openings and for those that the artist has `cut`, and a room behind each."""
    new, is_new = captured(new, "POINT", index() > -1.0)
    out, size = note("out", Vector), note("size", Vector)
    piece = entry(kit, note("kind", Float), livery, note("chance", Float))
    dice = random(vec(index(), number, 3.0))
    is_shop = abs(note("kind", Float) - SHOP) < 0.5
    light = (dice.x < lit * (is_shop * 2.0 + 1.0)) * (dice.y * dice.y + 0.3)
    cloud, out, size, origin, scale, numbers, room = captured(
        joined(cut, new), "POINT", out, size, position(), vec(size.x / piece.width, 1.0, size.z / piece.height),
        vec(mix(-1.0, piece.piece, is_new), piece.fill, piece.cutter), vec(floor(dice.z * 9999.0), light, is_shop),
    )  # fmt: skip
    dress, fill, hole = (
        against_wall(cloud, each, livery, out, scale, origin) for each in (numbers.x, numbers.y, numbers.z)
    )
    cutters = realized(pieces(kit, hole))
    panes = flipped(kept(cutters, abs(named("finish", Float) - FINISH["room"]) < 0.5, "FACE"))
    here = position() - origin
    panes = store(panes, "pane_point", vec(dot(here, cross(UP, out)) / size.x, here.z / size.z - 0.5, room.x))
    panes = store(panes, "pane_room", vec(size.x * mix(1.0, -1.0, room.z), size.z, room.y))
    return Fitted(kept(cutters, is_new), panes, joined(dress, fill))


@group("Steps", TREE)
def steps(new: Geometry, world: Geometry, kit: Geometry, livery: Scalar) -> Geometry:
    """Spots for a flight from each door, or from its porch, down to the ground."""
    out, start = note("out", Vector), position()
    porch = entry(kit, DOOR, livery, note("chance", Float)).porch

    def drop_at(ahead: Float) -> Float:
        under = cast(world, start + out * (porch + ahead) + (0.0, 0.0, 0.3), (0, 0, -1), 6.0)
        return mix(start.z - note("ground", Vector).x, under.distance - 0.3, under.found)

    # On a hillside the ground falls away under the flight, which must then be longer.
    drop = drop_at(drop_at(drop_at(porch * 0.0 + TREAD) * (TREAD / RISER)) * (TREAD / RISER))
    doors, drop, porch = captured(
        kept(new, abs(note("kind", Float) - DOOR) < 0.5), "POINT", maximum(drop, THRESHOLD), porch
    )
    count = maximum(math("ROUND", drop / RISER), 1.0)
    flight, step = duplicated(doors, count)
    where = start + out * (step * TREAD + porch) - vec(0, 0, step * drop / count)
    size = vec(note("size", Vector).x + 0.3, 1.0, drop + 0.6)
    return against_wall(flight, entry(kit, KIND["step"], livery, 0.0).piece, livery, out, size, where)
