"""Blocks and towers on a grid of streets."""

from ....graph import Float, Geometry, Scalar, Vector, floor, group, maximum, mix, random, remap, smoothstep, vec
from ....graph.geometry import TREE, UP, index, position, realized, store
from ....graph.instancing import duplicated, grid, instanced, moved, pick, placed, vertices
from ....graph.meshes import cast, kept, named
from ....graph.modelling import captured, cube
from ..solid import note, noted
from .country import patches

LOT = 44.0  # Metres from one building to the next.
DEEPEST = 2200.0  # Metres from the first buildings to the last.
MOST_LOTS = 170  # Along a side.
TURN = 0.5  # Of the streets, in radians. A view along an axis then sees two sides of each building.


@group("Far City", TREE)
def city_on(land: Geometry, middle: Vector, radius: Scalar, towers: Scalar, seed: Scalar) -> Geometry:
    """`radius` is that of the first buildings. Each is three boxes: a base, a shaft and what stands on its roof."""
    half = vec(1, 1, 1).x * radius + DEEPEST
    count = floor(remap(half, 0.0, LOT * MOST_LOTS / 2, 0.0, MOST_LOTS))
    lots = moved(vertices(grid(count, count)), middle, (0.0, 0.0, TURN), vec(half, half, 1.0))
    under = cast(land, position() + vec(0.0, 0.0, 1e4), -vec(*UP), 2e4, named("lie", Vector))
    dice = random(vec(index(), seed, 2.0))
    lots, foot, lie, dice = captured(lots, "POINT", under.position, under.value, dice)
    more = random(dice)
    # Far off, only what looks over the roofs in front is worth building.
    downtown = smoothstep(patches(position() + seed * 331.0, 1100.0), 0.46, 0.68) * smoothstep(lie.x, 150.0, 800.0)
    height = (dice.z**2.0 * 24.0 + 9.0) * remap(lie.x, 0.0, 700.0, 0.75, 1.4)
    height = height + towers * (
        downtown * more.x**4.0 + smoothstep(more.x, 0.96, 1.0) * smoothstep(lie.x, 50.0, 500.0) * 0.25
    )
    lots, height = captured(lots, "POINT", height)
    lots = kept(lots, (lie.z > 0.5) * (more.y < remap(lie.x - height * 9.0, 300.0, 1500.0, 0.92, 0.2)))
    boxes, tier = duplicated(lots, 3)
    is_tower = smoothstep(height, 40.0, 90.0)
    top = height * pick(tier, mix(0.5, 0.9, more.z), 1.0, 1.0) + pick(
        tier, 0.0, 0.0, dice.x**6.0 * is_tower * 40.0 + 3.5
    )
    narrow = pick(tier, 1.0, mix(0.62, 0.92, more.y), mix(0.3, 0.04, dice.x**3.0 * is_tower))
    size = vec(dice.x * 0.45 + 0.5, dice.y * 0.45 + 0.5) * (narrow * LOT)
    shift = (more - 0.5) * (1.0, 1.0, 0.0) * ((1.5 - narrow) * 11.0)
    boxes = noted(
        store(boxes, "block", vec(maximum(dice.y, is_tower * more.z * 1.15), dice.x, dice.z)), foot=foot.z, top=top
    )
    boxes = placed(boxes, foot + shift + vec(0.0, 0.0, top * 0.5 - 5.0))
    boxes = noted(boxes, beyond=lie.x)
    built = realized(instanced(boxes, cube(), (0.0, 0.0, TURN), size + vec(0.0, 0.0, top + 10.0)))
    above = position().z - note("foot", Float)
    return store(built, "lie", vec(above, note("top", Float) - above))
