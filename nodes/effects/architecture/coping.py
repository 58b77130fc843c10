"""The dressed stones of a free-standing wall."""

from ....core.parameters import SEED, amount, switch
from ...graph import (
    Boolean,
    Float,
    Geometry,
    Integer,
    Scalar,
    Vector,
    dot,
    floor,
    frame,
    group,
    maximum,
    minimum,
    mix,
    remap,
    vec,
)
from ...graph.geometry import LEVEL, TREE, UP, distance_to, joined, position
from ...graph.instancing import Material, Object, either, pick, placed
from ...graph.meshes import cast, island, kept, painted_where
from ...graph.modelling import captured, extent, total
from ..definitions import effect
from ..shared import routes
from ..shared.dressing import DOWN, apart, dressed, faces_in, outer_bays, outline, outward, parts_of, tops_of
from ..shared.modelling import box_blockout
from ..shared.models import Models, any_take, fetched, in_roles, laid, stood
from ..shared.solid import DETAIL, note, noted
from ..shared.structures import walling
from ..shared.structures.quoins import quoins as laid_quoins
from ..shared.structures.stocks import ASHLAR, HEWN
from ..shared.surroundings import SURROUNDINGS, nearby

MODELS = Models("Coping", walling.MODELS, takes=5)
THINNEST, THICKEST = 0.1, 4.0
LOW, TALL = 1.2, 3.2  # Above the ground, a wall needs the one for a plinth, and the other for a string course.


@group("Wall Bays", TREE)
def _bays(wall: Geometry, tops: Geometry, line: Geometry, things: Geometry, spacing: Scalar) -> Geometry:
    """Along the tops that are open to the sky, with the notes `ground`, and `crest` for the lowest top of the part."""
    inner, bottom = position() - outward() * 0.04, note("floor", Float)
    bays = kept(outer_bays(line, tops, spacing), cast(wall, inner + (0.0, 0.0, 0.05), UP).normal.z > -0.01)
    start = (position() + outward() * 0.1) * LEVEL + vec(0.0, 0.0, mix(bottom, position().z, 0.8))
    ground = maximum(start.z - cast(things, start, DOWN).distance, bottom)
    thick = minimum(cast(wall, inner - (0.0, 0.0, 0.05), -outward(), 9.0).distance + 0.04, note("breadth", Float))
    return noted(bays, ground=ground, thick=thick, crest=extent(position().z, note("wall", Float) + 0.5)[0])


@group("Meets Wall", TREE)
def _is_solid(wall: Geometry, along: Scalar, height: Scalar) -> Float:
    """For a bay: whether the wall's face is there, so far along from its middle and at this height."""
    point = position() * LEVEL + note("heading", Vector) * along + vec(0.0, 0.0, height)
    return dot(cast(wall, point + outward() * 0.15, -outward(), 0.3).normal, outward()) > 0.7


@group("Wall Course", TREE)
def _course(
    wall: Geometry, line: Geometry, bays: Geometry, takes: Geometry, foot: Scalar, tall: Scalar, seed: Scalar
) -> Geometry:
    """Level stones on the wall's face, which are cut short at its openings."""
    whole, heading, height = note("length", Float), note("heading", Vector), note("probe", Float)
    reach = whole * 0.5 - 0.03
    bays, first, last = captured(bays, "POINT", _is_solid(wall, -reach, height), _is_solid(wall, reach, height))
    core = position() * LEVEL + heading * (reach * (last - first)) - outward() * 0.04 + vec(0.0, 0.0, height)
    share = (cast(wall, core, heading * (first - last), whole).distance - 0.02) / whole
    bays = kept(bays, first * last + abs(first - last) * (share > 0.15))
    bays = routes.part_of(bays, (1 - first) * (1 - share), mix(share, 1.0, last))
    stones = laid(line, bays, takes, vec(1.0, 1.0, tall), vec(0.0, 0.0, foot), seed)
    return placed(stones, position() * LEVEL + vec(0.0, 0.0, note("local", Vector).z))


@group("Buttresses", TREE)
def _buttresses(
    wall: Geometry, bays: Geometry, things: Geometry, takes: Geometry, share: Scalar, seed: Scalar
) -> Geometry:
    """They keep away from corners, openings and what stands before the wall."""
    ground, heading, metres = note("ground", Float), note("heading", Vector), note("metres", Float)
    height, spacing = note("crest", Float) - ground - 1.05, mix(12.0, 4.0, share)
    # The tops of crenellations are too short to count along, so there the places come from the world.
    shift = (dot(position(), heading) - metres) * (note("total", Float) < 12.0) + spacing * 0.5
    spots = kept(bays, routes.once_in(spacing, shift) * (height > TALL - 1.05))
    is_backed = _is_solid(wall, 0.0, ground + 1.5) * _is_solid(wall, 0.0, ground + height)
    for along in (-1.7, 1.7):
        is_backed = is_backed * _is_solid(wall, along, ground + 1.5)
    foot = position() * LEVEL + vec(0.0, 0.0, ground)
    spots = kept(spots, is_backed * (1 - cast(things, foot + (0.0, 0.0, 1.2), outward(), 1.6).found))
    size = remap(height, 2.0, 8.0, 0.75, 1.6)
    return stood(placed(spots, foot), takes, heading, vec(size, size, height / walling.BUTTRESS), any_take(seed))


@effect(
    section="Geometry",
    solid=True,
    on=("MESH",),
    keeps_clear=True,
    blockout=box_blockout(14.0, 0.8, 4.0),
    roles=("trim", "cladding"),
)
def coping(
    host: Geometry,
    buttresses: Float = amount(0.5, "How closely buttresses stand along a tall wall; 0 is none"),
    courses: Boolean = switch(True, "A plinth at the foot, and a string course on a tall wall"),
    quoins: Boolean = switch(True, "Dressed stones up the corners and around the openings"),
    detail: Integer = DETAIL,
    seed: Integer = SEED,
    trim: Material = HEWN,
    cladding: Material = ASHLAR,
    models: Object = MODELS.part,
    surroundings: Object = SURROUNDINGS,
) -> Geometry:
    """Coping stones, a plinth, quoins, arch rings, a string course and buttresses on a free-standing wall."""
    cope, plinth, string, block, buttress = (fetched(models, number, detail) for number in range(len(walling.MODELS)))
    with frame("Walls"):
        mesh, breadth = noted(parts_of(host), wall=island() * 1.0), note("breadth", Float)
        is_wall = (breadth > THINNEST) * (breadth < THICKEST) * (note("area", Float) > 0.15)
        tops = kept(tops_of(mesh, 0.8), is_wall * (position().z > note("floor", Float) + 0.25))
        has_top = total(distance_to(tops, position())[0] < 0.003, island()) * faces_in(tops)
        wall, line, things = kept(mesh, has_top), outline(tops), nearby(surroundings)
        bays = _bays(wall, tops, line, things, pick(detail, 1.6, 0.95, 0.95))
    with frame("Coping"):
        thick = note("thick", Float)
        # Any deeper than where its two mitres meet, and a stone would fold over.
        taper = maximum(dot(note("next_left", Vector) - note("left", Vector), note("heading", Vector)), 0.01)
        deep = minimum(minimum(thick * 0.5, note("length", Float) / taper), walling.COPING_DEPTH)
        tall = remap(thick, 0.2, 1.4, 0.6, 1.25)
        stones = laid(line, bays, cope, vec(1.0, 1.0, tall), vec(0.0, 0.0, 0.0), seed)
        # Only what lies on the wall is fitted to its thickness, so the overhang stays.
        local = note("local", Vector)
        mitre = mix(note("left", Vector), note("next_left", Vector), local.x)
        stones = placed(stones, position() + mitre * (minimum(local.y, 0.0) * (deep / walling.COPING_DEPTH - 1.0)))
    with frame("Courses"):
        ground, crest = note("ground", Float), note("crest", Float)
        height = crest - ground
        # On a slope the plinth climbs in steps.
        top = floor((ground + remap(height, LOW, 6.0, 0.3, 0.8)) * 5.0 + 0.5) * 0.2
        feet = noted(kept(bays, height > LOW), probe=top - 0.1)
        bands = noted(kept(bays, height > TALL), probe=crest - 0.95)
        foot = maximum(top - 1.2, note("floor", Float) - 0.02)
        bands = joined(
            _course(wall, line, feet, plinth, foot, top - foot, seed + 3.0),
            _course(wall, line, bands, string, crest - 0.95, 1.0, seed + 5.0),
        )
    built = joined(
        stones,
        either(courses, bands),
        either(quoins, laid_quoins(wall, block, seed)),
        either(buttresses > 0.0, _buttresses(wall, bays, things, buttress, buttresses, seed)),
    )
    # The cladding has the first slot, so a buttress takes on a material that is linked to the wall's object.
    built = apart(painted_where(built, cladding, 1), trim)
    return dressed(host, faces_in(wall), in_roles(built, trim=trim, cladding=cladding))
