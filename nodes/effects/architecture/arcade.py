"""A wall of arches on piers."""

from collections.abc import Mapping

import bpy
import numpy as np

from ....core.errors import ScaenaError
from ....core.parameters import SEED, length
from ...graph import (
    Float,
    Geometry,
    Integer,
    Scalar,
    Vector,
    atan2,
    cos,
    cross,
    dot,
    frame,
    group,
    maximum,
    minimum,
    mix,
    sin,
    vec,
)
from ...graph.geometry import TREE, UP, index, joined, position
from ...graph.instancing import Material, Object, duplicated, placed, vertices
from ...graph.meshes import face_area, face_normal, faces_per_edge, island, kept, on_domain, threaded
from ...graph.modelling import captured, extent, total
from ..definitions import effect
from ..shared import routes
from ..shared.models import Models, fetched, in_roles, laid
from ..shared.solid import DETAIL, blockout, brought_home, face_vectors, is_plain, note, noted
from ..shared.structures import arches
from ..shared.structures.courses import course, open_ends
from ..shared.structures.stocks import ASHLAR, CARVED

MODELS = Models("Arcade", arches.MODELS, takes=3)
LOWEST = 1.5  # Metres.


def _suit(ob: bpy.types.Object, values: Mapping[str, object]) -> Mapping[str, object]:
    if not (is_plain(ob) and isinstance(ob.data, bpy.types.Mesh) and ob.data.polygons):
        return routes.suits_route(ob, values)
    vectors = face_vectors(ob)
    sides = vectors[:, 0] + 1j * vectors[:, 1]
    # With their angles doubled, a wall's two faces add up, and its ends count against them.
    if abs((abs(sides) * np.exp(2j * np.angle(sides))).sum()) <= 0.3 * abs(sides).sum() + LOWEST:
        raise ScaenaError(
            f"arcade needs a line, or a straight wall twice as long as it is thick, which {ob.name!r} is not"
        )
    return values


@group("Wall Lines", TREE)
def _wall_lines(host: Geometry) -> Geometry:
    """A line along the foot of each box, with the box's height and thickness as notes."""
    mesh = kept(blockout(host), faces_per_edge() > 0.5, "EDGE")
    normal = face_normal()
    doubled = vec(normal.x * normal.x - normal.y * normal.y, normal.x * normal.y * 2.0) * face_area()
    doubled = on_domain(total(doubled, island(), "FACE"), "FACE")
    angle = atan2(doubled.y, doubled.x) * 0.5
    mesh, across, wall = captured(mesh, "POINT", vec(cos(angle), sin(angle)), island())
    along = cross(across, UP)
    low, high = extent(vec(dot(position(), along), dot(position(), across), position().z), wall)
    mesh, low, high, is_first = captured(mesh, "POINT", low, high, index() - extent(index() * 1.0, wall)[0] < 0.5)
    size, middle = high - low, (low + high) * 0.5
    thickness = maximum(size.y, 0.3)
    ends, which = duplicated(kept(vertices(mesh), is_first * (size.z > 0.5) * (size.x > thickness + 0.3)), 2)
    # The piers at the ends reach half the thickness beyond the line.
    point = along * ((which - 0.5) * (size.x - thickness) + middle.x) + across * middle.y + vec(0, 0, low.z)
    return threaded(noted(placed(ends, point), height=size.z, thickness=thickness), wall)


@group("Arcade Corners", TREE)
def _squared_up(spans: Geometry, reach: Scalar) -> Geometry:
    """Notes the shares `start` and `finish` between which each arch stands, clear of the mitres at corners."""
    heading, notes = note("heading", Vector), dict[str, Float | Vector]()
    for name, prefix in (("start", ""), ("finish", "next_")):
        corner, left = note(f"{prefix}corner", Float), note(f"{prefix}left", Vector)
        share = minimum((abs(dot(left, heading)) * reach + 0.03) / note("length", Float), 0.4) * corner
        notes |= {name: 1 - share if prefix else share, f"{name}_left": mix(left, cross(UP, heading), corner)}
    return noted(spans, "POINT", **notes)


@effect(
    section="Geometry",
    solid=True,
    on=routes.ON,
    suit=_suit,
    path=((-7, 0, 0), (0, 1.2, 0), (7, 0, 0)),
    roles=("cladding", "trim"),
    replaces=True,
)
def arcade(
    host: Geometry,
    height: Float = length(5.4, LOWEST, 40.0, "Height to the top of the cornice; a box gives its own"),
    thickness: Float = length(0.9, 0.3, 6.0, "Thickness through the piers; a box gives its own"),
    spacing: Float = length(3.4, 1.0, 25.0, "Distance between piers, as near as fits the corners and the height"),
    detail: Integer = DETAIL,
    seed: Integer = SEED,
    cladding: Material = ASHLAR,
    trim: Material = CARVED,
    models: Object = MODELS.part,
) -> Geometry:
    """Arches of real voussoirs on piers, under a cornice, along a curve or in place of a wall-shaped box."""
    with frame("Plan"):
        line = joined(noted(routes.route(host), height=height, thickness=thickness), _wall_lines(host))
        line, tall, step = routes.levelled(routes.limited(line), 0), note("height", Float), note("length", Float)
        stops = routes.stations(line, minimum(spacing, tall * 0.75))
        # All the arches of one line spring from the same height.
        usual = total(step, note("curve", Float)) / total(step > 0.0, note("curve", Float))
        stops, size = noted(stops, size=minimum(usual / arches.BAY, tall / 3.6)), note("size", Float)
        deep = note("thickness", Float) / (arches.FACE * 2.0)
        spans, ends = _squared_up(routes.bays(stops), deep * 0.53), open_ends(stops)
    with frame("Corners"):
        start, finish = note("start", Float), note("finish", Float)
        start_left, finish_left = note("start_left", Vector), note("finish_left", Vector)
        openings = noted(routes.part_of(spans, start, finish), left=start_left, next_left=finish_left)
        corners = joined(
            noted(routes.part_of(kept(spans, start > 0.0), 0.0, start), next_left=start_left),
            noted(routes.part_of(kept(spans, finish < 1.0), finish, 1.0), left=finish_left),
        )
    with frame("Courses"):
        eaves = tall + note("fall", Float) - size * arches.CORNICE
        spring, parts = eaves - size * arches.SPANDREL, list[Geometry]()
        for models_of, lift, stretch in zip(
            arches.COURSES, (0.0, 0.1, spring), (size, spring - 0.1, size), strict=True
        ):
            bay, corner, end = (fetched(models, MODELS.number(model), detail) for model in models_of)
            scale = vec(1 / arches.BAY, deep, stretch)
            parts += [
                course(line, openings, ends, bay, end, scale, lift, seed),
                laid(line, corners, corner, scale, vec(0, 0, lift), seed),
            ]
        runs, returns = (
            fetched(models, MODELS.number(model), detail) for model in (arches.cornice, arches.cornice_end)
        )
        parts.append(course(line, spans, ends, runs, returns, vec(1 / arches.BAY, deep, size), eaves, seed))
    return brought_home(in_roles(joined(*parts), trim=trim, cladding=cladding))
