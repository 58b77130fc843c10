"""Trees, shrubs or the artist's own things, scattered over a ground."""

from collections.abc import Mapping
from typing import NamedTuple

import bpy

from ....core.errors import ScaenaError
from ....core.parameters import SEED, amount, choice, number
from ...graph import (
    Color,
    Float,
    Geometry,
    Inputs,
    Integer,
    Vector,
    cross,
    floor,
    frame,
    group,
    maximum,
    mix,
    norm,
    normalize,
    vec,
)
from ...graph.geometry import LEVEL, TREE, Collection, index, joined, position, store
from ...graph.instancing import Object, either, in_viewport, pick, placed, points, whole
from ...graph.meshes import bounds, count_of, identified, kept, members, sampled, statistic
from ...graph.modelling import for_each, split
from ...surface.solids import solid_parts
from ..definitions import effect
from ..shared.emitters import beside
from ..shared.parts import link
from ..shared.plants.leaves import CARDS
from ..shared.plants.models import Recipe, modelled, plant
from ..shared.plants.planting import (
    CANOPY,
    SEASON,
    SWAY,
    TAKES,
    TINT,
    give,
    natural,
    shade_of,
    standing,
    turned,
)
from ..shared.plants.species import SPECIES, TREES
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
from ..shared.surroundings import SURROUNDINGS, nearby

VERTICES = (4e3, 2e5, 7e5)  # About so many has a tree at each level of detail.
RULES = rules(steepest=38.0, nearest=3.0)


def _model(take: int) -> Object:
    def recipe(species: str, season: str, detail: int, things: object) -> Recipe | None:
        return None if things else Recipe(plant, (species, season, detail, take))

    return modelled(recipe, "species", "season", "detail", "things")


FIRST, SECOND, THIRD = map(_model, range(TAKES))


def _suit(ob: bpy.types.Object, values: Mapping[str, object]) -> Mapping[str, object]:
    if isinstance(things := values.get("things"), bpy.types.Collection):
        if ob in set(things.all_objects):
            raise ScaenaError(f"scatter: the collection {things.name!r} holds {ob.name!r} itself")
        if not things.all_objects:
            raise ScaenaError(f"scatter: the collection {things.name!r} is empty")
    return checked_ground("scatter", "things", ob, values)


def _footed(thing: Geometry) -> Geometry:
    """One point at its foot, which notes its height and the radius of its foot and of its whole."""
    mesh, origin = solid_parts(thing), sampled(thing, position(), 0, "INSTANCE")
    low, high = bounds(mesh)
    size = high - low
    sole_low, sole_high = bounds(kept(mesh, position().z < low.z + size.z * 0.1 + 1e-5))
    middle = (sole_low + sole_high) * 0.5
    # An origin just above the lowest point is where the artist means the ground to be, as above a tree's roots.
    lift = (origin.z - low.z) * (abs(origin.z - low.z - size.z * 0.1) < size.z * 0.1)
    foot = mix(origin, vec(middle.x, middle.y, low.z + lift), count_of(mesh, "Point", "MESH"))
    return noted(
        points(1, foot),
        weight=count_of(mesh, "Point", "MESH") * 1.0,
        size=vec(norm((sole_high - sole_low) * LEVEL) * 0.5, norm(size * LEVEL) * 0.36, size.z),
    )


class _Things(NamedTuple):
    shapes: Geometry
    sizes: Geometry


@group("Things To Scatter", TREE)
def _things(collection: Collection) -> _Things:
    """Each with its foot at the origin, and turned and scaled as it is."""
    every = members(collection)
    feet = for_each(every, lambda _, number: _footed(kept(every, abs(index() - number) < 0.5, "INSTANCE")))
    homed = placed(every, position() - sampled(feet, position(), index()))
    return _Things(split(homed, index(), "INSTANCE")[0], feet)


@effect(
    section="Landscape",
    on=("MESH",),
    scale=(20.0, 20.0, 20.0),
    fit=patch,
    suit=_suit,
    keeps_clear=True,
    layer=1,
    needs=CARDS,
    in_full={"preview": 1e7},
    variants={
        name: {"species": name, "density": round(min(0.2 / max(each.profile) ** 2, 0.02 if name in TREES else 0.05), 4)}
        for name, each in SPECIES.items()
    },
)
def scatter(
    host: Geometry,
    species: Float = choice("oak", tuple(SPECIES), "The plant, unless things are chosen"),
    season: Float = SEASON,
    density: Float = number(0.005, 0.0, 10_000.0, "Things on each square metre, where there is room for them", "/m²"),
    size: Float = number(1.0, 0.001, 1000.0, "Multiplies their size"),
    variety: Float = amount(0.5, "How much they differ in size and colour"),
    clumping: Float = CLUMPING,
    spacing: Float = number(1.0, 0.0, 20.0, "The least distance between two, as a multiple of their radius"),
    tilt: Float = amount(0.0, "From upright to square with the slope"),
    sway: Float = amount(0.0, "How much your own things bend in the wind"),
    tint: Color = TINT,
    where: Inputs = RULES,
    preview: Float = number(40.0, 0.0, 1e7, "The viewport shows as many as have about this many million vertices"),
    detail: Integer = DETAIL,
    seed: Integer = SEED,
    things: Collection = link("Your own things in place of the plant: each object or inner collection is one"),
    curve: Object = CURVE,
    ground: Object = GROUND,
    first: Object = FIRST,
    second: Object = SECOND,
    third: Object = THIRD,
    surroundings: Object = SURROUNDINGS,
) -> Geometry:
    """A wood, a thicket or your own things over a ground, clear of buildings, roads and water."""
    own, a, b, normal = _things(things), dice(seed, 1), dice(seed, 2), note("normal", Vector)
    with frame("Kinds"):
        is_own, (tall, wide) = count_of(own.sizes) > 0.0, natural(SPECIES, species)
        shapes = either(is_own, own.shapes, joined(whole(first), whole(second), whole(third)))
        kind = floor(a.x * mix(TAKES, count_of(own.sizes), is_own) * 0.99999)
        scale = (1 - (a.y * a.y * 1.1 - 0.3) * variety) * size
        sole, radius, height = (
            mix(ours, theirs, is_own) * scale
            for ours, theirs in zip(
                (0.0, wide, tall), _parts(sampled(own.sizes, note("size", Vector), kind)), strict=True
            )
        )
        usual = mix(wide, statistic(own.sizes, note("size", Vector).y, "Mean"), is_own) * size
    with frame("Places"):
        share = suited(normal, note("paint", Float), curve, where) * drifts(maximum(usual * 7.0, 3.0), clumping, seed)
        soil = not_steeper(land(host, ground, where), where)
        spots = sown(soil, "things", density, share, seed, spacing * usual)
        free = clear(nearby(surroundings), height)
        spots = kept(spots, free.is_free * (free.room > radius * 0.8))
        weight = mix(
            pick(detail, *VERTICES) * mix(0.15, 1.0, tall > 3.0),
            statistic(own.sizes, note("weight", Float), "Mean"),
            is_own,
        )
        spots = kept(spots, b.z * in_viewport() * count_of(spots) * maximum(weight, 2000.0) < preview * 1e6 + 1.0)
    with frame("Poses"):
        up = normalize(mix(vec(0, 0, 1), normal, tilt) + (b - 0.5) * LEVEL * (variety * 0.16 * (1 - is_own)))
        x = normalize(cross(turned(a.z, normal)[0], up))
        # It sinks until the downhill side of its foot is on the ground.
        sunk = norm(cross(up, normal)) / normal.z * sole
        spots = identified(placed(spots, position() - vec(0.0, 0.0, sunk)), note("number", Float))
        spots = store(store(spots, "dice", a + 0.01), CANOPY, radius * (height > 3.0))
        slim = scale * ((b.x - 0.5) * variety * 0.4 * (1 - is_own) + 1.0)
    bend = mix(give(season), sway * 0.3, is_own)
    return beside(
        host,
        standing(
            spots,
            shapes,
            kind,
            x * slim,
            cross(up, x) * slim,
            up * scale,
            bend,
            SWAY,
            shade_of(tint, variety, dice(seed, 3)),
        ),
    )


def _parts(size: Vector) -> tuple[Float, Float, Float]:
    return size.x, size.y, size.z
