"""Boulders and stones."""

from functools import partial
from math import tau

from ....core.parameters import SEED, amount, length, number
from ...graph import (
    Float,
    Geometry,
    Inputs,
    Integer,
    Scalar,
    Vector,
    cos,
    frame,
    group,
    maximum,
    minimum,
    mix,
    node,
    normalize,
    random,
    remap,
    sin,
    vec,
)
from ...graph.geometry import LEVEL, TREE, index, position
from ...graph.instancing import Material, Object, aligned, as_instance, duplicated, painted, placed, points
from ...graph.meshes import clouds, hull, kept, nearest, repeated, shaded, swirl, varied, without
from ...graph.modelling import for_each
from ..definitions import effect
from ..shared.emitters import beside
from ..shared.solid import DETAIL, note, noted
from ..shared.sowing import (
    CLUMPING,
    CURVE,
    GROUND,
    checked_ground,
    clear,
    dice,
    drifts,
    land,
    not_steeper,
    patch,
    rules,
    sown,
    suited,
)
from ..shared.stock import stock
from ..shared.surroundings import SURROUNDINGS, dry_in, nearby

RULES = rules(steepest=50.0, nearest=1.2)
TAKES, CORNERS, CHIPS = 8, 20, 5


def _scars(point: Vector, size: float) -> Float:
    """Shallow hollows that meet in ridges, where flakes have split off."""
    return (node("ShaderNodeTexVoronoi", {"Vector": point, "Scale": 1 / size}).out(Float, "Distance") ** 2 - 0.3) * size


@group("Boulder", TREE)
def _boulder(roundness: Scalar, detail: Scalar, number: Scalar) -> Geometry:
    """About a metre across: a block with broken corners, worn round and chipped."""
    corner = normalize(random(vec(index(), number)) - 0.5)
    boxed = corner * (1 / maximum(maximum(abs(corner.x), abs(corner.y)), abs(corner.z)))
    block = hull(points(CORNERS, mix(corner, boxed, 0.55) * (roundness * 0.1 + 0.48)))
    inputs = {"Mesh": block, "Level": detail * 2.0, "Edge Crease": remap(roundness, 0.8, 0.0) ** 1.5}
    skin = node("GeometryNodeSubdivisionSurface", inputs).out(Geometry)
    here = position() + vec(number * 0.37, 0.0, 1.3)
    bedded = (here + swirl(here, 0.3) * 0.12) * (1.0, 1.0, 1.8)
    chips = (_scars(bedded, 0.5) * 0.2 + _scars(bedded, 0.17) * 0.13) * (1 - roundness * 0.9)
    relief = chips + (clouds(here, 0.45, 2, 0.45) - 0.5) * 0.07
    return shaded(placed(skin, position() + normalize(position()) * relief), 0.6)


@effect(
    section="Landscape",
    solid=True,
    on=("MESH",),
    scale=(8.0, 8.0, 8.0),
    fit=patch,
    suit=partial(checked_ground, "rocks", "rocks"),
    keeps_clear=True,
    layer=1,
    variants={
        "boulders": {"size": 3.5, "density": 0.006},
        "scree": {"size": 0.5, "density": 3.0, "roundness": 0.0, "chips": 0.3},
        "pebbles": {"size": 0.16, "density": 40.0, "roundness": 1.0, "chips": 0.0, "detail": 1},
    },
)
def rocks(
    host: Geometry,
    density: Float = number(0.05, 0.0, 10_000.0, "Rocks on each square metre, on average", "/m²"),
    size: Float = length(1.5, 0.005, 100.0, "Length of a large one"),
    variety: Float = amount(0.8, "How much they differ in size"),
    roundness: Float = amount(0.35, "From freshly split to worn by water"),
    chips: Float = amount(0.7, "Small stones around the large ones"),
    clumping: Float = CLUMPING,
    where: Inputs = RULES,
    detail: Integer = DETAIL,
    seed: Integer = SEED,
    stone: Material = stock("granite", "The rocks", feldspar="#8f8b80", quartz="#6c6b68", weathering=0.8, lichen=0.4),
    curve: Object = CURVE,
    ground: Object = GROUND,
    surroundings: Object = SURROUNDINGS,
) -> Geometry:
    """Boulders that lie half sunk in a ground, a few large among many small, clear of buildings and roads."""
    soil, normal = land(host, ground, where), note("normal", Vector)
    with frame("Places"):
        share = suited(normal, note("paint", Float), curve, where) * drifts(size * 7.0, clumping, seed)
        spots = sown(not_steeper(soil, where), "rocks", density, share, seed)
        spots = noted(spots, size=mix(0.8, dice(seed, 1).x ** 3.5 * 1.1 + 0.1, variety) * size)
    with frame("Chips"):
        spots, chip = duplicated(spots, note("size", Float) / size * chips * CHIPS * 1.6 + 1.3)
        a, is_chip = random(vec(note("number", Float), chip, seed)), minimum(chip, 1.0)
        aside = vec(cos(a.x * tau), sin(a.x * tau)) * (note("size", Float) * (a.y * a.y * 0.9 + 0.45) * is_chip)
        spots = placed(spots, nearest(soil, position() + aside))
        spots = noted(spots, size=note("size", Float) * mix(1.0, a.z * a.z * 0.3 + 0.06, is_chip))
    with frame("Poses"):
        b, c = (random(vec(note("number", Float), chip + throw, seed)) for throw in (100.0, 200.0))
        long = note("size", Float)
        # Rocks may lie in water, and stand out of it.
        free = clear(dry_in(nearby(surroundings)), long * 0.4)
        scale = vec(1.0, b.x * 0.35 + 0.6, b.y * 0.35 + 0.42) * long
        spots = placed(
            kept(spots, free.is_free * (free.room > long * 0.45)), position() + normal * (scale.z * (b.z * 0.25 - 0.05))
        )
        turn = aligned("Z", normal + (c - 0.5) * LEVEL * 0.7, "X", vec(cos(c.z * tau), sin(c.z * tau)))
    takes = repeated(as_instance(points(1)), TAKES)
    shapes = for_each(
        takes, lambda _, take: as_instance(painted(_boulder(roundness, detail, seed * TAKES + take), stone))
    )
    return beside(host, without(varied(spots, shapes, a.y * 997.0, turn, scale), "note_*"))
