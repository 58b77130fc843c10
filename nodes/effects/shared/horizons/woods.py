"""Trees that are only ever seen from afar, in woods and along hedges."""

from math import tau

from ....graph import Float, Geometry, Scalar, Vector, group, minimum, norm, normalize, random, remap, smoothstep, vec
from ....graph.geometry import TREE, index, joined, position, realized, store
from ....graph.instancing import Material, aligned, as_instance, grid, instanced, moved, painted, placed, points
from ....graph.meshes import ball, face_normal, kept, named, scattered, swirl, varied
from ....graph.modelling import captured
from ..solid import note, noted
from .country import field, wooded

CLOSE = 260.0  # Trees within so many metres of the first have finer crowns.
SHADOW_REACH = 2.2  # In heights of its tree.
DEEPEST = 1500.0  # Metres beyond the first trees. Further off, woods are only painted.


@group("Far Crown", TREE)
def _crown(clump_count: Scalar, leaf_count: Scalar, core: Scalar, leaf: Scalar) -> Geometry:
    """About 1 high and 1 wide: scraps of foliage around solid clumps, so that its outline is ragged."""
    dice = random(vec(index(), 3.0, 0.0))
    middle = normalize(dice - 0.5) * (0.36, 0.36, 0.33) * (random(dice).x * 0.5 + 0.5) + (0.0, 0.0, 0.56)
    clumps = noted(points(clump_count, middle), clump=position())
    cores = realized(instanced(clumps, placed(ball(1), position() + swirl(position(), 0.7)), dice * tau, core))
    around = points(leaf_count, normalize(random(vec(index(), 5.0, 0.0)) - 0.5) * (dice.x * 0.6 + 0.6))
    spots = realized(instanced(clumps, around, dice * tau, (dice.y * 0.5 + 1.1) * core))
    scrap = placed(grid(2, 2), position() * (position().x * 0.5 + 1.0))
    scraps = realized(instanced(noted(spots, tone=dice.z), scrap, dice * tau, (dice.x + 0.7) * leaf))
    trunk = moved(ball(1), scale=(0.035, 0.035, 0.5))
    crown, outward = joined(cores, scraps, trunk), position() - (0.0, 0.0, 0.48)
    crown = store(crown, "bulge", normalize(normalize(position() - note("clump", Vector)) * 0.8 + normalize(outward)))
    light = smoothstep(norm(outward), 0.15, 0.55, 0.35, 1.0) * remap(position().z, 0.15, 0.75, 0.25, 1.1)
    return store(crown, "leaf", vec(light, note("tone", Float)))


@group("Far Woods", TREE)
def woods_on(land: Geometry, woods: Scalar, seed: Scalar, leaves: Material, shade: Material) -> Geometry:
    """`land` has the attributes that `far_land` reads. Trees get fewer and larger with distance."""
    lie, plan = named("lie", Vector), named("plan", Vector)
    beyond = lie.x
    near = kept(
        land, (beyond > -40.0) * (note("out", Float) > 30.0) * (beyond < DEEPEST) * (face_normal().z > 0.85), "FACE"
    )
    # The ring around a vast ground has room for far more trees than can be seen.
    crowding = minimum(500.0 / note("radius", Float), 1.0)
    spots, normal = scattered(near, crowding * 0.016 / (remap(beyond, 0.0, DEEPEST, 1.0, 4.5) ** 2.0), seed)
    spots, dice = captured(spots, "POINT", random(vec(index(), seed, 1.0)))
    plot = field(plan)
    in_hedge = (plot.hedge < 5.0) * (dice.x < woods * 2.5) * (wooded(plan * 3.0, 0.62, 1e3) > 0.0)
    is_tree = ((wooded(plan, woods, beyond) > dice.x * 0.05) + in_hedge) * (lie.z < 0.5) + (dice.x < woods * 0.012)
    spots = kept(spots, is_tree * (note("dry", Float) > 1.5))
    spots, dice = captured(spots, "POINT", random(dice))
    size = (dice.y**3.0 * 12.0 + 6.0) * remap(beyond, 0.0, DEEPEST, 1.0, 1.4)
    spread = (dice.z * 0.6 + 0.8) * remap(beyond, 0.0, DEEPEST, 1.0, 1.7)
    spots = store(spots, "tree", vec(dice.z, named("cover", Vector).y))
    sunk = placed(spots, position() - vec(0.0, 0.0, size * remap(size, 6.0, 11.0, 0.3, 0.08)))
    crowns = (painted(_crown(*shape), leaves) for shape in ((11, 9, 0.18, 0.035), (34, 60, 0.1, 0.011)))
    shapes = joined(*map(as_instance, crowns))
    trees = varied(sunk, shapes, beyond > CLOSE, vec(0.0, 0.0, dice.x * 999.0), vec(spread, spread, 1.0) * size)
    # The horizon casts no shadows, and without one a tree in the open seems to float.
    lone = kept(placed(spots, position() + (0.0, 0.0, 0.3)), (beyond < CLOSE) * (wooded(plan, woods, beyond) < 0.02))
    square = painted(moved(grid(2, 2), scale=SHADOW_REACH), shade)
    return joined(trees, instanced(lone, square, aligned("Z", normal, "X", (1.0, 0.0, 0.0)), size))
