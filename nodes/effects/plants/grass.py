"""Grass, and what grows among it."""

from functools import partial

from ....core.parameters import SEED, amount, color, length, number, several
from ...graph import (
    Color,
    Float,
    Geometry,
    Inputs,
    Integer,
    Vector,
    each,
    floor,
    frame,
    group,
    maximum,
    minimum,
    mix,
    norm,
    remap,
    saturate,
    smoothstep,
    vec,
)
from ...graph.geometry import TREE, UP, position, store
from ...graph.instancing import Object, in_viewport, instance_points, instances_of, placed
from ...graph.meshes import (
    cast,
    clouds,
    count_of,
    edge_curves,
    identified,
    is_open,
    kept,
    named,
    nearest,
    sampled,
    swept,
)
from ...graph.modelling import captured, nearest_index
from ...surface.curve_measures import FAR
from ..definitions import effect
from ..shared.emitters import beside
from ..shared.plants.herbs import HEIGHT, RADIUS, places
from ..shared.plants.models import Recipe, ground_cover, kinds_of, modelled
from ..shared.plants.planting import CANOPY, standing, turned
from ..shared.solid import DETAIL, note, noted
from ..shared.sowing import CURVE, GROUND, checked_ground, clear, land, patch, rules, suited
from ..shared.surroundings import SURROUNDINGS, nearby, water_in
from ..shared.viewing import in_view

MODEL = modelled(lambda detail: Recipe(ground_cover, (detail,)), "detail")
RULES = rules(steepest=42.0, nearest=0.8)
MIX = several(
    blades=amount(1.0, "Share of the ground with grass"),
    flowers=amount(0.15, "Daisies, buttercups, poppies and cornflowers, in drifts"),
    weeds=amount(0.3, "Docks and nettles, most of them at the foot of walls"),
    reeds=amount(0.6, "Reeds at the edge of water"),
    lily_pads=amount(0.0, "Lily pads on shallow water"),
)
_NONE = dict.fromkeys(MIX, 0.0)
LUSH = 0.7  # Reeds and lily pads are this much of the grass's colour.


def _one_of(family: str, chance: Float) -> Float:
    first, count = places(family)
    return floor(saturate(chance) * (count - 1e-3)) + first


@group("Shade Of Trees", TREE)
def _shade(host: Geometry) -> Float:
    """Up to 1 under the trees that are scattered on the same ground."""
    trees = instance_points(kept(instances_of(host), named(CANOPY, Float) > 0.0, "INSTANCE"))
    which = nearest_index(trees, position())
    gap = norm(sampled(trees, position(), which) - position())
    return remap(gap / sampled(trees, named(CANOPY, Float), which), 1.1, 0.3) * minimum(count_of(trees), 1.0)


@effect(
    section="Landscape",
    on=("MESH",),
    scale=(6.0, 6.0, 6.0),
    fit=patch,
    suit=partial(checked_ground, "grass", ""),
    keeps_clear=True,
    layer=2,
    in_full={"preview": 1.0},
    for_games={"reach": 9.0},
    variants={
        "lawn": _NONE | {"blades": 1.0, "height": 0.09, "wildness": 0.1, "dryness": 0.1},
        "flowers": {"flowers": 0.9, "height": 0.4},
        "weeds": _NONE | {"blades": 0.12, "weeds": 1.0, "dryness": 0.45},
        "dry": {"dryness": 0.9, "blades": 0.8, "flowers": 0.05},
        "reeds": _NONE | {"reeds": 1.0},
        "lily-pads": _NONE | {"lily_pads": 0.7},
    },
)
def grass(
    host: Geometry,
    height: Float = length(0.28, 0.02, 2.0, "Height of the grass"),
    growth: Inputs = MIX,
    wildness: Float = amount(0.6, "From mown and even to tussocks and seed heads"),
    color: Color = color("#526a30", "Colour of fresh grass"),
    straw: Color = color("#878058", "Colour of dry grass"),
    dryness: Float = amount(0.3, "How much has dried"),
    where: Inputs = RULES,
    reach: Float = length(18.0, 2.0, 60.0, "It thins out beyond this distance from a 35 mm lens"),
    off_screen: Float = number(0.25, 0.05, 1.0, "How far it reaches outside the picture; 1 suits panoramas and games"),
    preview: Float = amount(0.3, "The share that the viewport shows"),
    detail: Integer = DETAIL,
    seed: Integer = SEED,
    curve: Object = CURVE,
    ground: Object = GROUND,
    model: Object = MODEL,
    surroundings: Object = SURROUNDINGS,
) -> Geometry:
    """Grass with flowers and weeds, and reeds and lily pads by water. It thins out away from the camera."""
    soil, around, here = land(host, ground, where), nearby(surroundings), position()
    own, normal = note("dice", Vector), note("normal", Vector)
    a, b = (each("FRACTION", own * factor) for factor in (97.0, 1543.0))
    spots = kept(in_view(soil, reach, off_screen, seed), b.z < maximum(preview, 1 - in_viewport()))
    with frame("Site"):
        water = water_in(around)
        surface = cast(water, here + (0.0, 0.0, 50.0), (0, 0, -1), 60.0)
        spots, depth = captured(spots, "POINT", mix(-FAR, surface.position.z - here.z, surface.found))
        spots = placed(spots, here + vec(0.0, 0.0, maximum(depth, 0.0)) + (0.0, 0.0, 0.001))
        free, border = clear(around, height), swept(edge_curves(soil, is_open()))
        edge = mix(FAR, norm(nearest(border, here, "EDGES") - here), count_of(border, "Edge", "MESH"))
        shade = maximum(free.is_sheltered * 0.7, _shade(host))
        share = suited(normal, note("paint", Float), curve, where) * free.is_free
        shift = here + vec(seed * 0.71, 0.0)
        patches, tussocks, bloom = clouds(shift, 7.0, 2, 0.6), clouds(shift, 0.8), clouds(shift + 31.0, 3.5, 1)
        fields = (share, free.room, edge, shade, patches, tussocks, bloom)
        spots, share, room, edge, shade, patches, tussocks, bloom = captured(spots, "POINT", *fields)
    with frame("Kinds"):
        # A ground with no water on it is taken for a marsh or a pond, if nothing else is to grow there.
        is_wet = (count_of(water, "Face", "MESH") < 1.5) * (growth["blades"] < 1e-4)
        stand = remap(bloom + growth["reeds"] * 0.3, 0.62, 0.72)
        is_reed = a.x < maximum(remap(depth, -0.22, -0.03) * remap(depth, 0.55, 0.25), is_wet) * stand * minimum(
            growth["reeds"] * 4.0, 0.55
        )
        raft = remap(growth["lily_pads"] * 0.3 - bloom, -0.36, -0.24) * minimum(growth["lily_pads"] * 2.0, 0.4)
        is_lily = (a.x < maximum(remap(depth, 0.15, 0.35) * remap(depth, 4.0, 2.0), is_wet) * raft) * (1 - is_reed)
        at_wall = remap(room, 0.7, 0.25)
        is_weed = a.y < growth["weeds"] * (at_wall * 1.2 + remap(patches, 0.45, 0.3) * 0.2 + 0.014)
        is_flower = 1 - a.y < growth["flowers"] * (remap(bloom, 0.45, 0.68) * 0.6 + 0.05) * (1 - shade)
        cover = saturate(growth["blades"] * 2.0 - remap(patches * 0.6 + tussocks * 0.4, 0.64, 0.36))
        cover = cover * (1 - shade * 0.75)
        is_herb = maximum(maximum(is_weed, is_flower), a.z < cover) * (depth < 0.0)
        kind = mix(_one_of("tufts", a.z), places("seeding")[0], b.y < wildness * remap(tussocks, 0.45, 0.7) * 0.8)
        kind = mix(kind, _one_of("flowers", (clouds(shift, 5.0) - 0.5) * 2.6 + b.y * 0.5 + 0.2), is_flower)
        for family, is_it in (("weeds", is_weed), ("reeds", is_reed), ("lilies", is_lily)):
            kind = mix(kind, _one_of(family, b.y), is_it)
        is_aquatic = maximum(is_reed, is_lily)
        grows = maximum(is_herb, is_aquatic) * (b.x < share * 1.5) * (minimum(room, edge) > 0.04)
        spots, kind, is_reed, is_lily, is_broad = captured(
            kept(spots, grows), "POINT", kind, is_reed, is_lily, maximum(is_weed, is_flower)
        )
    with frame("Size"):
        is_aquatic, grown = maximum(is_reed, is_lily), smoothstep(note("grown", Float), 0.0, 1.0)
        # Far tufts are wider, so that fewer cover the ground. None may reach far over a road, a path or an edge.
        widest = minimum(
            minimum(room, edge) * (1 / RADIUS) + 0.25, mix(mix(1.0, 40.0, share**3), 3.0, maximum(is_aquatic, is_broad))
        )
        wide = minimum(maximum(note("far", Float) / reach * 2.0, 1.0), widest) * grown * (a.x * 0.3 + 0.95)
        uneven = (tussocks * 1.7 + patches * 1.3 + a.z * 0.3 - 1.65) * wildness + 1.0
        tall = maximum(uneven, 0.35) * height * (1 / HEIGHT) * (share * 0.65 + 0.35) * (1 - shade * 0.4)
        tall = mix(mix(tall, mix(tall, a.z * 0.6 + 0.6, 0.6), is_broad), tussocks * 0.7 + 0.6, is_aquatic) * grown
        # Quarter turns keep the box around a tuft small, and a ray then has fewer tufts to test.
        x, y = turned(
            mix(floor(b.x * 28.0) * 0.25, b.x * 7.0, is_aquatic), mix(normal, UP, maximum(is_lily, depth > 0.0))
        )
        spots = placed(spots, here - vec(0.0, 0.0, maximum(depth, 0.0) * is_reed * 0.5))
    with frame("Colour"):
        dry = saturate((patches - 0.5) * 3.2 + (a.z - 0.5) * 0.5 + dryness * 1.5 - share * 0.3 - shade * 0.3)
        dry = dry * minimum(dryness * 4.0, 1.0) * (1 - maximum(is_aquatic, is_broad) * 0.7)
        fresh = color * (vec(bloom - 0.5, 0.0, 0.5 - bloom) * (wildness + 0.4) + (1.3 - tussocks * 0.6))
        spots = noted(store(spots, "dice", own + 0.01), tint=mix(fresh, straw, dry) * mix(1.0, LUSH, is_lily))
        spots = identified(spots, floor(own.x * 4000.0) * 4000.0 + floor(own.y * 4000.0))
    give = mix(0.75, 0.25, maximum(is_reed, is_broad)) * (1 - is_lily)
    plants = standing(
        spots, kinds_of(model), kind, x * wide, y * wide, vec(0.0, 0.0, tall), give, 0.9, note("tint", Vector)
    )
    return beside(host, plants)
