"""Where things may grow or lie on a ground. Grass, scattered plants, rocks and debris all follow these rules."""

from collections.abc import Mapping
from math import radians
from typing import NamedTuple

import bpy
import numpy as np

from ....core.errors import ScaenaError, unknown
from ....core.parameters import Several, amount, length, number, several, switch, text
from ...graph import (
    Float,
    Geometry,
    Inputs,
    Scalar,
    Vector,
    cos,
    group,
    math,
    maximum,
    minimum,
    mix,
    node,
    norm,
    remap,
    vec,
)
from ...graph.geometry import LEVEL, TREE, UP, index, own_matrix, position
from ...graph.instancing import Object, either, exists, grid, matrix_of, placed
from ...graph.meshes import (
    carried,
    cast,
    clouds,
    count_of,
    face_area,
    face_normal,
    flipped,
    hashed,
    kept,
    mesh_of,
    nearest,
    scattered,
    shape_of,
    statistic,
    unless,
    welded,
)
from ...graph.modelling import spaced
from ...graph.values import Boolean, String
from ...surface.curve_measures import FAR, plan_of
from ..definitions import Fit
from .parts import link
from .solid import is_plain, note, noted, slopes

MOST = 2_000_000
PATCH_STEPS = 96
ANY_HEIGHT = 100_000.0
GROUND = link("Cover this object in place of the effect's own, so that one ground can have several layers")
CURVE = link("A path, a track or a shore, from which distances are measured")
CLUMPING = amount(0.6, "How much they gather in drifts")


def patch(width: float, depth: float, height: float) -> Fit:
    """Around the foot of a selection."""
    return Fit(scale=(width * 0.8, depth * 0.8, 1.0))


def rules(steepest: float, nearest: float) -> Several:
    return several(
        patch=switch(False, "Cover only a disc of the ground, as large as this object's scale"),
        steepest=number(steepest, 0.0, 89.0, "None are on a steeper slope", "°"),
        lowest=length(-ANY_HEIGHT, -ANY_HEIGHT, ANY_HEIGHT, "None are below this altitude"),
        highest=length(ANY_HEIGHT, -ANY_HEIGHT, ANY_HEIGHT, "None are above this altitude"),
        vertex_group=text("", "A vertex group or an attribute of the ground, which multiplies the density"),
        nearest=length(nearest, 0.0, FAR, "None are nearer to the curve"),
        farthest=length(0.0, 0.0, FAR, "None are further from the curve; 0 is no limit"),
    )


def checked_ground(name: str, things: str, ob: bpy.types.Object, values: Mapping[str, object]) -> Mapping[str, object]:
    """For a `suit`. The modifier has the same limit, for a slider that is dragged too far."""
    ground = values.get("ground") or ob
    if not (isinstance(ground, bpy.types.Object) and isinstance(ground.data, bpy.types.Mesh)):
        raise ScaenaError(f"{name}: the ground must be a mesh, which {getattr(ground, 'name', ground)!r} is not")
    if isinstance(curve := values.get("curve"), bpy.types.Object) and curve.type not in ("CURVE", "MESH"):
        raise ScaenaError(f"{name}: curve must be a curve or a mesh, which {curve.name!r} is not")
    if not (is_plain(ground) and ground.data.polygons):
        return values
    known = [*ground.vertex_groups.keys(), *(each.name for each in ground.data.attributes if not each.is_internal)]
    if values.get("vertex_group") and values["vertex_group"] not in known:
        raise unknown("vertex group", values["vertex_group"], known)
    upward, areas = slopes(ground)
    if isinstance(density := values.get("density"), float) and things and not values.get("patch"):
        area = areas[upward > np.cos(radians(float(str(values.get("steepest", 50.0)))))].sum()
        if area * density > MOST:
            raise ScaenaError(f"{name}: the {area:,.0f} m² of {ground.name!r} would get {too_many(things)}")
    return values


def too_many(things: str) -> str:
    return f"more than {MOST:,} {things}: lower the density"


@group("Patch Of Ground", TREE)
def _patch(ground: Geometry) -> Geometry:
    """A disc of the object's size that lies on a ground, or floats where there is none. Its paint fades at the rim."""
    disc = noted(kept(grid(PATCH_STEPS, PATCH_STEPS), norm(position()) < 1.03), rim=remap(norm(position()), 1.0, 0.6))
    disc, is_alone = carried(disc, own_matrix()), count_of(ground, "Face", "MESH") < 0.5
    hit = cast(ground, position() + (0.0, 0.0, 1000.0), (0, 0, -1), 2000.0, vec(note("paint", Float), 0.0))
    draped = placed(kept(noted(disc, paint=hit.value.x * note("rim", Float)), hit.found), hit.position)
    return either(is_alone, noted(disc, paint=note("rim", Float)), draped)


@group("Ground To Cover", TREE)
def _land(host: Geometry, ground: Object, paint: String, is_patch: Boolean) -> Geometry:
    mesh = either(
        exists(ground), carried(mesh_of(shape_of(ground)), matrix_of(ground)), carried(mesh_of(host), own_matrix())
    )
    weight = node("GeometryNodeInputNamedAttribute", {"Name": paint}, data_type="FLOAT")
    mesh = noted(mesh, paint=mix(1.0, weight.out(Float), weight.out(Boolean, "Exists")))
    upward = kept(mesh, face_normal().z > 0.01, "FACE")
    # A sheet whose normals point down is still ground.
    mesh = welded(either(count_of(upward, "Face", "MESH"), upward, flipped(mesh)))
    return either(is_patch + (count_of(mesh, "Face", "MESH") < 0.5), _patch(mesh), mesh)


def land(host: Geometry, ground: Object, given: Inputs) -> Geometry:
    """The faces that look up, in the world, with the note `paint`."""
    return _land(host, ground, given["vertex_group"], given["patch"])


@group("Suited Ground", TREE)
def _suited(
    normal: Vector, painted: Scalar, curve: Object,
    steepest: Scalar, lowest: Scalar, highest: Scalar, near: Scalar, far: Scalar,
) -> Float:  # fmt: skip
    here, limit = position(), steepest * radians(1) + 1e-3
    slope = remap(math("ARCCOSINE", normal.z), limit, limit * 0.85)
    fade = minimum(highest - lowest, 10.0) * 0.1 + 1e-4
    altitude = remap(here.z, lowest, lowest + fade) * remap(here.z, highest, highest - fade)
    line = plan_of(curve)
    gap = norm(nearest(line, here * LEVEL, "EDGES") - here * LEVEL)
    beside = remap(gap, near, near * (clouds(here, 1.3) * 1.4 + 1.0) + 1e-4) * maximum(
        remap(gap, far, far * 0.8), far < 1e-6
    )
    return slope * altitude * painted * mix(1.0, beside, count_of(line, "Edge", "MESH"))


def suited(normal: Vector, painted: Scalar, curve: Object, given: Inputs) -> Float:
    """For a point of the ground: the share of the full density that the `rules` leave it."""
    return _suited(
        normal, painted, curve, *(given[key] for key in ("steepest", "lowest", "highest", "nearest", "farthest"))
    )


class Clear(NamedTuple):
    is_free: Float
    is_sheltered: Float
    room: Float  # Metres to the nearest thing beside it.


@group("Clear Of Things", TREE)
def clear(around: Geometry, tall: Scalar) -> Clear:
    """A ray that goes up meets the back of a face inside a solid, and under a road or water."""
    above = cast(around, position() + (0.0, 0.0, 5e-4), UP, 200.0)
    is_under = maximum(above.normal.z > 0.0, above.distance < tall)
    gap = nearest(around, position() + vec(0.0, 0.0, minimum(tall, 0.5) + 0.3)) - position()
    beside = norm(vec(gap.x, gap.y, maximum(maximum(gap.z - tall - 0.3, -1.0 - gap.z), 0.0)))
    # What lies straight below, as a floor does under a lawn, is in nothing's way.
    room = mix(beside, FAR, (gap.z < 0.0) * (norm(gap * LEVEL) < 0.01))
    return Clear(1 - above.found * is_under, above.found * 1.0, room)


def drifts(size: Scalar, clumping: Scalar, seed: Scalar) -> Float:
    """A share whose mean is a half."""
    return mix(0.5, remap(clouds(position() + vec(seed * 0.71, 0.0), size, detail=1), 0.4, 0.6), clumping)


def sown(
    ground: Geometry, things: str, density: Scalar, share: Float, seed: Scalar, spacing: Scalar | None = None
) -> Geometry:
    """Random points with the note `normal`. Twice as many are sown as `density` says, and a `share` of them kept."""
    cloud, normal = scattered(ground, density * 2.0, seed)
    cloud = noted(cloud, normal=normal)
    if spacing is not None:
        apart, normal = spaced(ground, 1, spacing, seed, density * 2.0)
        cloud = either(spacing > 0.0, noted(apart, normal=normal), cloud)
    # The number stays with a point, so that an edit in one place leaves the others as they are.
    cloud = noted(cloud, number=index() * 1.0)
    wanted = statistic(ground, face_area(), "Sum", "FACE") * density
    return unless(wanted > MOST, f"There would be {too_many(things)}", kept(cloud, dice(seed, 0).x < share))


def dice(seed: Scalar, throw: int) -> Vector:
    """Three random numbers for each point of `sown`."""
    return hashed(note("number", Float), seed * 8.0 + throw)


def not_steeper(ground: Geometry, given: Inputs) -> Geometry:
    return kept(ground, face_normal().z > cos(given["steepest"] * radians(1)) - 1e-4, "FACE")
