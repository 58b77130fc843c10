"""Ivy on a wall."""

from collections.abc import Mapping

import bpy

from ....core.errors import ScaenaError
from ....core.parameters import SEED, amount, color, length
from ....presets import ROLE_CHOICES
from ...graph import (
    Color,
    Float,
    Geometry,
    Integer,
    Scalar,
    Vector,
    cross,
    distance,
    dot,
    frame,
    group,
    maximum,
    minimum,
    mix,
    normalize,
    remap,
    saturate,
    vec,
)
from ...graph.geometry import LEVEL, TREE, UP, index, joined, own_matrix, position
from ...graph.instancing import Material, Object, duplicated, painted, pick, placed, points, tube
from ...graph.meshes import (
    carried,
    cast,
    clouds,
    face_area,
    face_normal,
    hashed,
    kept,
    mesh_of,
    named,
    nearest,
    sampled,
    scattered,
    statistic,
    swirl,
    threaded,
    unless,
)
from ...graph.modelling import extent, nearest_index
from ..definitions import effect
from ..shared.plants.leaves import CARDS
from ..shared.plants.models import Recipe, modelled, sprigs
from ..shared.plants.planting import leafed
from ..shared.solid import DETAIL, added, is_plain, note, noted, slopes
from ..shared.stock import stock
from ..shared.surroundings import SURROUNDINGS, nearby

MODEL = modelled(lambda detail: Recipe(sprigs, ("", detail)), "detail")
MOST_AREA = 20_000  # Square metres of wall.
STEEP = 0.6  # The normal of a wall is no higher than this.
WIDEST_OPENING = 3.6  # Metres.
SHALLOWEST = 0.09  # Metres. A shallower recess is only the wall between its quoins and courses.
GLAZED = ("glass", "window")
PROBES = 36.0  # To a square metre.
STEP = 0.3  # Metres between the joints of a stem.


def _suit(ob: bpy.types.Object, values: Mapping[str, object]) -> Mapping[str, object]:
    if is_plain(ob):
        upward, areas = slopes(ob)
        if not (area := areas[abs(upward) < STEEP].sum()):
            raise ScaenaError(f"ivy needs a wall to climb, and {ob.name!r} has none")
        if area > MOST_AREA:
            raise ScaenaError(f"ivy takes at most {MOST_AREA:,} m² of wall, and {ob.name!r} has {area:,.0f}")
    return values


@group("Is An Opening", TREE)
def _is_opening(solid: Geometry, around: Geometry, normal: Vector) -> Float:
    """Whether a point of a wall lies in a recess, is marked as glass, or has a window of its own in front of it."""
    start, aside = position() + normal * SHALLOWEST, normalize(cross(normal, UP))
    # From inside a moulding that covers the wall, a ray meets only the backs of faces.
    hits = ((cast(solid, start, way, WIDEST_OPENING), way) for way in (UP, aside, -aside, normal))
    above, left, right, ahead = (dot(hit.normal, way) < -0.1 for hit, way in hits)
    is_glass = maximum(*(abs(named("role", Float) - ROLE_CHOICES.index(role)) < 0.5 for role in GLAZED))
    is_covered = cast(around, position() - normal * 0.05, normal, 0.35).found
    return maximum(maximum(above * maximum(left * right, ahead), is_glass), is_covered)


@group("Ivy Cover", TREE)
def _cover(rise: Scalar, height: Scalar, coverage: Scalar, seed: Scalar) -> Float:
    """Metres by which a point lies inside the ivy. Each patch is a mound, whose rim runs out in fingers."""
    here = position() + vec(seed * 3.71, 0.0)
    mound = remap(clouds(here * LEVEL, height * 0.5 + 1.6) + coverage * 0.62, 0.72, 1.02) + remap(coverage, 0.9, 1.0)
    fingers = clouds((here + swirl(here, 0.9) * 0.5) * (1.0, 1.0, 0.22), 0.42, 1, 0.6) - 0.5
    top = minimum(mound, 1.0) ** 0.7 * height
    return top + fingers * minimum(top * 1.6, height * 0.5 + 1.0) - rise - 0.1


@effect(
    section="Landscape",
    on=("MESH",),
    needs_host=True,
    suit=_suit,
    keeps_clear=True,
    layer=1,
    needs=CARDS,
    variants={"autumn": {"color": "#8a3524"}, "overgrown": {"coverage": 0.85, "height": 9.0}},
)
def ivy(
    host: Geometry,
    coverage: Float = amount(0.55, "Share of the wall's foot from which it climbs"),
    height: Float = length(4.5, 0.2, 60.0, "How high it climbs"),
    leaf_size: Float = length(0.08, 0.04, 0.4, "Length of a leaf"),
    color: Color = color("#334c28", "Colour of the leaves"),
    detail: Integer = DETAIL,
    seed: Integer = SEED,
    stems: Material = stock("bark", "The stems", ridge_width=0.01, furrows=0.3, lichen=0.1, outer="#5f5545"),
    model: Object = MODEL,
    surroundings: Object = SURROUNDINGS,
) -> Geometry:
    """Ivy that climbs a wall from its foot on branching stems, and keeps off its windows and doors."""
    here, normal, scale = position(), note("normal", Vector), leaf_size * (1 / 0.085)
    with frame("Wall"):
        solid, around = carried(mesh_of(host), own_matrix()), nearby(surroundings)
        solid = noted(solid, floor=extent(here.z, 0)[0])
        walls = kept(solid, abs(face_normal().z) < STEEP, "FACE")
        area = statistic(walls, face_area(), "Sum", "FACE")
        walls = unless(area > MOST_AREA, f"There are more than {MOST_AREA:,} m² of wall", walls)

        def spread(density: Scalar, throw: int) -> Geometry:
            cloud, outward = scattered(walls, density, seed * 4.0 + throw)
            below = cast(around, here + outward * 0.45, (0, 0, -1))
            is_buried = cast(around, here + outward * 0.1, UP).normal.z > 0.0
            rise = here.z - maximum(mix(-1e6, below.position.z, below.found), note("floor", Float))
            cloud = noted(kept(cloud, 1 - is_buried), normal=outward, rise=rise)
            return noted(cloud, inside=_cover(note("rise", Float), height, coverage, seed))

        inside = note("inside", Float)
        probes = kept(spread(PROBES, 0), inside > -1.5)
        # No face lies across a hole, so others probe inside the wall, a little above and below.
        inner = placed(probes, here - normal * (SHALLOWEST + 0.05) + vec(0.0, 0.0, index() % 2.0 * 0.5 - 0.25))
        probes = joined(probes, kept(inner, 1 - cast(solid, here, normal, 0.6).found))
        openings = joined(kept(probes, _is_opening(solid, around, normal)), points(1, (0.0, 0.0, -1e5)))
        room = distance(nearest(openings, here, "POINTS"), here)
    with frame("Stems"):
        # Each joint reaches down to the nearest one below it, so stems gather toward the ground as streams do.
        joints = kept(spread(pick(detail, 4.0, 12.0, 18.0), 1), (inside > -0.15) * (room > 0.2))
        joints = placed(joints, here + normal * 0.012)
        lower = sampled(joints, here, nearest_index(joints, here - (0.0, 0.0, STEP)))
        is_rooted = note("rise", Float) < STEP
        joints = noted(joints, lower=mix(lower, here - (0.0, 0.0, STEP + 0.1), is_rooted), number=index())
        joints, knot = duplicated(kept(joints, distance(note("lower", Vector), here) < STEP * 2.2), 3)
        bent = mix(here, note("lower", Vector), knot * 0.5)
        lines = threaded(placed(joints, bent + swirl(bent, 0.2) * 0.09 * (1.0 - abs(normal))), note("number", Float))
        wood = painted(tube(lines, remap(inside, 0.0, 4.0, 0.003, 0.014), 3), stems)
    with frame("Leaves"):
        cloud = spread(pick(detail, 28.0, 75.0, 75.0) / (scale * scale), 2)
        a, b = (hashed(index(), seed * 2.0 + throw) for throw in (0.0, 1.0))
        cloud = noted(cloud, a=a, b=b)
        a, b, age = note("a", Vector), note("b", Vector), remap(inside, 0.0, 1.6)
        bushy = remap(clouds(here, 0.7), 0.35, 0.7)
        size = (age * 0.4 + 0.55 + a.y * 0.25) * scale * pick(detail, 0.8, 1.0, 1.0)
        cloud = kept(
            cloud,
            (a.x < saturate(inside * 1.6 + 0.2) * (bushy * 0.45 + 0.6))
            * (room > size * pick(detail, 0.36, 0.25, 0.25) + 0.17),
        )
        way = b - 0.5 + vec(0.0, 0.0, 0.45 - age * 0.9)
        axis = normalize(normalize(way - normal * dot(way, normal)) + normal * (age * 0.35 + 0.1))
        tint = color * (vec(0.9, 0.6, 0.1) * (1 - age) + vec(bushy * 0.35, bushy * 0.2, 0.0) + (a.z * 0.5 + 0.55))
        cloud = noted(cloud, axis=axis * size, up=normal + (0.0, 0.0, 0.5), tint=tint)
        cloud = placed(cloud, here + normal * (a.z * age * (bushy * 0.2 + 0.04) + 0.03) - axis * (size * 0.12))
    return added(host, wood, leafed(cloud, model, detail, seed))
