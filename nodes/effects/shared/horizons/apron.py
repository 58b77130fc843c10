"""A sheet that starts on the outline of the user's ground, whatever its shape, and runs out to a far circle."""

from math import tau
from typing import NamedTuple

from ....graph import (
    Boolean,
    Float,
    Geometry,
    Scalar,
    Value,
    Vector,
    cos,
    cross,
    distance,
    exp,
    group,
    maximum,
    minimum,
    mix,
    node,
    norm,
    normalize,
    sin,
    smoothstep,
    vec,
)
from ....graph.geometry import LEVEL, TREE, UP, index, joined, position
from ....graph.instancing import grid, line, placed, vertices
from ....graph.meshes import (
    bounds,
    cast,
    edge_curves,
    edge_ends,
    face_area,
    face_normal,
    flipped,
    is_open,
    island,
    kept,
    named,
    nearest,
    next_on_curve,
    on_domain,
    sampled,
    statistic,
    threaded,
    welded,
)
from ....graph.modelling import captured, extent, in_order, slot, total, triangulated, with_slots
from ..solid import noted

COLUMNS, RINGS = 640, 150
VIEWPORT = 0.4  # The share of both that the viewport gets, since it builds the sheet anew whenever the ground changes.
CELLS = 56  # Across the circle that just holds the ground.
FLAT = 1e-4  # Heights are scaled by this for a search on the map, and can be scaled back from what it finds.
STEEPEST = 0.25  # A face whose normal is lower than this is a side of the ground.
DOWN = (0.0, 0.0, -1.0)


@group("Top Of Ground", TREE)
def top_of(ground: Geometry) -> Geometry:
    """The faces that are seen from above, whichever way their normals point."""
    low, high = bounds(ground)
    above = position() + vec(0.0, 0.0, distance(low, high) * 1e-5)
    covered = on_domain(cast(ground, above, UP).found, "FACE")
    top = kept(ground, (abs(face_normal().z) > STEEPEST) * (1 - covered), "FACE")
    return flipped(top, face_normal().z < 0.0)


class Apron(NamedTuple):
    sheet: Geometry  # It has the note `out`, which is the distance from the ground.
    middle: Vector  # Its height is the mean of the ground's edge.
    lowest: Float  # Of that edge.


def _count(most: int) -> Float:
    return mix(most, round(most * VIEWPORT), node("GeometryNodeIsViewport").out(Boolean))


def _is_over(flat_top: Geometry) -> Float:
    return cast(flat_top, position() * LEVEL + UP, DOWN).found


def _collar(flat_top: Geometry, outline: Geometry, middle: Vector, radius: Float) -> Geometry:
    """Triangles between the outline and a circle, on the map. Holes in the ground stay open."""
    cell, turn = radius * (2 / CELLS), index() * (tau / _count(COLUMNS))
    circle = line(_count(COLUMNS), vec(cos(turn), sin(turn)) * radius)
    circle = node("GeometryNodeSetSplineCyclic", {0: circle, "Cyclic": True}).out(Geometry)
    following, _ = next_on_curve(position())
    cuts = minimum(distance(following, position()) / cell * 2.0, 200.0)
    border = node("GeometryNodeSubdivideCurve", {"Curve": outline, "Cuts": cuts}).out(Geometry)
    # A curve of one point adds a corner to the filling, which keeps its triangles small.
    dots = placed(vertices(grid(CELLS, CELLS)), position() * radius)
    gap = distance(nearest(flat_top, position() + middle), position() + middle)
    dots = kept(dots, (gap > cell * 0.3) * (norm(position()) < radius - cell * 0.5))
    curves = joined(circle, placed(border, position() * LEVEL - middle), threaded(dots, index()))
    filled = placed(node("GeometryNodeFillCurve", {"Curve": curves}).out(Geometry), position() + middle)
    filled = kept(filled, 1 - on_domain(_is_over(flat_top), "FACE"), "FACE")
    return kept(filled, extent(distance(position(), middle), island())[1] > radius * 0.99)


def _rings(middle: Vector, radius: Float, reach: Scalar) -> Geometry:
    """Faces grow with their distance, so that each looks about as large from the middle."""
    turn = (position().y * 0.5 + 0.5) * tau
    far = radius * (reach / radius + 1.0) ** (position().x * 0.5 + 0.5) ** 0.75
    return placed(grid(_count(RINGS), _count(COLUMNS) + 1), vec(cos(turn), sin(turn)) * far + middle)


@group("Apron", TREE)
def apron(top: Geometry, reach: Scalar) -> Apron:
    """Near the ground it goes on with the height and the slope of the edge, and further out it levels off."""
    flat_top = placed(top, position() * (1.0, 1.0, FLAT))
    outline = edge_curves(top, is_open())
    low, high = bounds(top)
    middle, radius = (low + high) * (0.5, 0.5, 0.0), norm((high - low) * LEVEL) * 0.56
    sheet = joined(_collar(flat_top, outline, middle, radius), _rings(middle, radius, reach))
    sheet = welded(
        sheet, radius * 2e-4, on_domain(is_open(), "POINT") * (distance(position(), middle) > radius * 0.99) > 0.0
    )

    rim = kept(flat_top, is_open(), "EDGE")
    sheet, edge = captured(sheet, "POINT", nearest(rim, position(), "EDGES"))
    away = (position() - edge) * LEVEL
    out, lowest, highest, level = norm(away), *(statistic(outline, position().z, s) for s in ("Min", "Max", "Mean"))
    run = radius * 0.04
    inward = cast(flat_top, edge - normalize(away) * run + UP, DOWN)
    fall = (edge.z - inward.position.z) * inward.found * (1 - exp(-out / run))
    fading = smoothstep(out, 0.0, maximum(radius * 0.6, (highest - lowest) * 5.0))
    height = mix((edge.z + fall) * (1 / FLAT), level, fading)
    # Each bump of the edge would run outward as a ridge.
    inputs = {"Value": height, "Iterations": 8, "Weight": smoothstep(out, radius * 1e-3, run * 2.0)}
    height = node("GeometryNodeBlurAttribute", inputs).out(Float)
    sheet = placed(noted(sheet, out=out), vec(position().x, position().y, height))
    return Apron(sheet, middle + vec(0.0, 0.0, level), lowest)


def _uv(name: Value) -> Vector:
    return node("GeometryNodeInputNamedAttribute", {"Name": name}, data_type="FLOAT_VECTOR").out(Vector)


def mapped_like(sheet: Geometry, top: Geometry, uv_map: Value) -> Geometry:
    """With the material that has most of the ground's edge, and a UV map that goes on from its largest face."""
    border = total(on_domain(on_domain(is_open() * distance(*edge_ends()), "EDGE"), "FACE"), slot(), "FACE")
    faces = triangulated(top)
    faces = in_order(
        kept(faces, border > statistic(faces, border, "Max", "FACE") * 0.999, "FACE"), -face_area(), "FACE"
    )
    a, b, c = (sampled(faces, position(), corner, "CORNER") * LEVEL for corner in range(3))
    uv_a, uv_b, uv_c = (sampled(faces, _uv(uv_map), corner, "CORNER") for corner in range(3))
    area, here = cross(b - a, c - a).z, position() - a
    uv = uv_a + (uv_b - uv_a) * (cross(here, c - a).z / area) + (uv_c - uv_a) * (cross(b - a, here).z / area)
    # One face of the ground brings its material slots along, and then goes.
    marked = joined(sheet, noted(kept(faces, index() < 0.5, "FACE"), "FACE", sample=face_area()))
    is_sample = named("note_sample", Float) > 0.0
    marked = with_slots(marked, statistic(marked, slot() * is_sample, "Max", "FACE"))
    inputs = {"Geometry": kept(marked, 1 - is_sample, "FACE"), "Name": uv_map, "Value": uv}
    return node("GeometryNodeStoreNamedAttribute", inputs, data_type="FLOAT2", domain="CORNER").out(Geometry)
