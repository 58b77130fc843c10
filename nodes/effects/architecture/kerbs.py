"""Kerb stones, a gutter and street furniture around a slab."""

from ....core.parameters import SEED, amount, choice, length
from ...graph import Float, Geometry, Integer, Scalar, Vector, floor, frame, group, maximum, minimum, mix, vec
from ...graph.geometry import TREE, UP, distance_to, index, joined, position
from ...graph.instancing import Material, Object, either, pick, placed
from ...graph.meshes import cast, hashed, kept
from ..definitions import effect
from ..shared.dressing import (
    DOWN,
    apart,
    dressed,
    faces_in,
    is_within,
    lies_on,
    outer_bays,
    outline,
    outward,
    parts_of,
    tops_of,
)
from ..shared.modelling import box_blockout
from ..shared.models import Models, any_take, fetched, in_roles, laid, stood
from ..shared.solid import DETAIL, note, noted
from ..shared.streets import signs
from ..shared.streets.furniture import KERB_HEIGHT, kerb
from ..shared.streets.gutters import gutters
from ..shared.streets.stocks import CAST_IRON, KERBSTONE, MODELS, road_model
from ..shared.surroundings import SURROUNDINGS, nearby

FURNITURE = Models("Street Furniture", signs.MODELS, takes=4)
HIGHEST = 0.6  # A slab that stands higher above its ground is no pavement.
PROUD, RAISED = 0.04, 0.018  # So far out and up, a stone's worn nose still hides the slab's edge.
JOINT = 0.012  # The share of its bay that a stone leaves open.
SET_BACK, PITCH, STRETCH = 0.5, 1.8, 9  # Furniture stands in stretches of so many places.


@group("Kerb Bays", TREE)
def _bays(line: Geometry, tops: Geometry, slabs: Geometry, things: Geometry, spacing: Scalar) -> Geometry:
    """Those that nothing stands on or against. The note `drop` is the height above the ground, or the slab's own."""
    outside = position() + outward() * 0.15 - (0.0, 0.0, 0.004)
    ground = cast(things, outside, DOWN, HIGHEST)
    underside = cast(slabs, position() - outward() * 0.1 - (0.0, 0.0, 0.004), DOWN)
    drop = mix(underside.distance * underside.found, ground.distance, ground.found) + 0.004
    bays = noted(outer_bays(line, tops, spacing), drop=drop)
    is_blocked = is_within(things, outside) + is_within(things, position() + (0.0, 0.0, 0.05) - outward() * 0.1)
    return kept(bays, (note("drop", Float) < HIGHEST) * (1 - is_blocked))


@group("Furniture Spots", TREE)
def _spots(bays: Geometry, tops: Geometry, things: Geometry, share: Scalar, is_old: Scalar, seed: Scalar) -> Geometry:
    """The note `kind` numbers the model. A stretch starts with a sign, and may go on with meters or bollards."""
    number = floor(note("metres", Float) / PITCH + 0.5) + floor(hashed(note("curve", Float), seed).x * STRETCH)
    place, dice = number % STRETCH, hashed(floor(number / STRETCH) + note("curve", Float) * 7919.0, seed)
    has_meters, is_sign = (dice.z < 0.55) * (1 - is_old), (place < 0.5) * (1 - is_old)
    in_row = mix(mix(abs(place - 4.5) < 2.0, place % 2.0, is_old), abs(place % 3.0 - 2.0) < 0.5, has_meters)
    is_wanted = mix(in_row * (dice.y < share), dice.x < share * 1.6, is_sign)
    # The room is looked for above the roofs of parked cars.
    faces_street = 1 - cast(things, position() + (0.0, 0.0, 2.0), outward(), 3.0).found
    is_wide = lies_on(tops, position() - outward() * 1.3) * (1 - note("corner", Float) - note("next_corner", Float))
    spots = kept(noted(bays, kind=(2.0 + is_old - has_meters) * (1 - is_sign)), is_wanted * faces_street * is_wide)
    room = minimum(*(distance_to(things, position() + (0.0, 0.0, z))[0] for z in (0.8, 2.2)))
    is_covered = cast(things, position() + (0.0, 0.0, 0.02), UP, 3.0).found + is_within(things, position() + UP)
    return kept(placed(spots, position() - outward() * SET_BACK), (room > 0.65) * (1 - is_covered))


@effect(
    section="Geometry",
    solid=True,
    on=("MESH",),
    keeps_clear=True,
    blockout=box_blockout(16.0, 3.0, 0.14),
    roles=("trim", "iron"),
    variants={"old": {"era": "old"}, "bare": {"furniture": 0.0}},
)
def kerbs(
    host: Geometry,
    furniture: Float = amount(0.5, "How many signs, parking meters and bollards stand along the kerb"),
    era: Integer = choice("modern", ("modern", "old"), "An old street has only stone bollards"),
    drain_spacing: Float = length(14.0, 3.0, 2000.0, "From one grating to the next"),
    detail: Integer = DETAIL,
    seed: Integer = SEED,
    trim: Material = KERBSTONE,
    iron: Material = CAST_IRON,
    enamel: Material = signs.ENAMEL,
    models: Object = MODELS.part,
    fittings: Object = FURNITURE.part,
    surroundings: Object = SURROUNDINGS,
) -> Geometry:
    """Kerb stones, a gutter with drains, and signs, meters and bollards around the top of a pavement's slab."""
    with frame("Outline"):
        slabs, things = parts_of(host), nearby(surroundings)
        tops = kept(tops_of(slabs, 0.9), (note("breadth", Float) > 0.7) * (note("area", Float) > 1.5))
        line, drop = outline(tops), note("drop", Float)
        stones, setts, places = (
            _bays(line, tops, slabs, things, spacing) for spacing in (pick(detail, 1.6, 1.0, 1.0), 0.55, PITCH)
        )
    with frame("Stones"):
        tall = maximum(drop * 3.0, 1.0)
        settled = hashed(index(), seed + 7.0) * (0.0, 0.012, 0.01)
        shift, scale = vec(JOINT / 2, PROUD, RAISED - tall * KERB_HEIGHT) + settled, vec(1 - JOINT, 1.5, tall)
        stones = laid(line, stones, road_model(models, kerb, detail), scale, shift, seed)
        shift = vec(0.0, PROUD, 0.003 - drop)
        gutter = gutters(line, kept(setts, drop > 0.04), models, shift, drain_spacing, detail, seed)
    with frame("Furniture"):
        spots, heading = _spots(places, tops, things, furniture, era, seed), note("heading", Vector)
        takes = joined(*(fetched(fittings, kind, detail) for kind in reversed(range(len(signs.MODELS)))))
        take = note("kind", Float) * FURNITURE.takes + any_take(seed) % FURNITURE.takes
        standing = either(furniture > 0.0, stood(spots, takes, heading, vec(1.0, 1.0, 1.0), take))
    built = apart(joined(stones, gutter, standing), trim)
    return dressed(host, faces_in(tops), in_roles(built, dark=("iron", enamel), trim=trim, iron=iron))
