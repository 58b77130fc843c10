"""Points on a ground that are dense near the camera and thin out with distance, and that never move or pop up.

Each level of a quadtree has one point in each cell, and is seen twice as far as the next finer one. A cell is divided
only where its children could be seen, so the work does not grow with the ground.
"""

from typing import NamedTuple

from ...graph import (
    Float,
    Geometry,
    Scalar,
    Vector,
    each,
    floor,
    group,
    maximum,
    minimum,
    mix,
    node,
    norm,
    random,
    remap,
    sqrt,
    vec,
)
from ...graph.geometry import LEVEL, TREE, index, inverse, joined, position
from ...graph.instancing import Object, duplicated, either, matrix_of, placed, point_by, points, scale_of, viewer
from ...graph.meshes import bounds, cast, face_area, kept, statistic
from ...graph.modelling import captured
from ...graph.values import Boolean
from .solid import note, noted

# Metres between the finest points. Cycles is slowed by the number of tufts that overlap, and less by their blades.
SPACING, LEVELS = 0.36, 6
WIDEST = 600  # Cells along a side of the coarsest level.
UNSEEN = 60_000  # About so many points cover a ground that no camera looks at.
FOCAL_LENGTH = 35.0  # Millimetres on a full frame. A longer lens sees as well from further away.


@group("Apparent Distance", TREE)
def _apparent(point: Vector, margin: Scalar, off_screen: Scalar, otherwise: Scalar) -> Float:
    """The least, within `margin` of a point, of the distance at which a usual lens would show things as large.

    It grows quickly outside the picture.
    """
    camera, active = viewer(), node("GeometryNodeInputActiveCamera").out(Object)
    info = node("GeometryNodeCameraInfo", {0: active})
    local = point_by(inverse(matrix_of(active)), point) * abs(scale_of(matrix_of(active)))
    shift, sensor = info.out(Vector, "Shift"), info.out(Vector, "Sensor")
    widening = maximum(abs(shift.x), abs(shift.y)) + 0.53
    spread, width = sensor.x / info.out(Float, "Focal Length"), info.out(Float, "Orthographic Scale")
    slope, is_flat = spread * widening, info.out(Boolean, "Is Orthographic")
    aside = maximum(abs(local.x), abs(local.y))
    outside = mix((aside + local.z * slope) / sqrt(slope * slope + 1.0), aside - width * widening, is_flat)
    outside = maximum(outside, -local.z - info.out(Float, "Clip End")) - margin - 1.0
    zoom = spread * (1 - is_flat) * (FOCAL_LENGTH / 36)
    size = maximum(norm(local) - margin, 0.0) * zoom + width * is_flat
    return mix(otherwise, size + maximum(outside, 0.0) * maximum(1 / off_screen - zoom, 0.0), camera.present)


class _Level(NamedTuple):
    spots: Geometry
    finer: Geometry


@group("Level Of Points", TREE)
def _level(
    cells: Geometry, ground: Geometry, size: Scalar, reach: Scalar, off_screen: Scalar, otherwise: Scalar, seed: Scalar
) -> _Level:
    """The note `cell` has each cell's column and row, and its height is that of the ground nearby."""
    low, high = bounds(ground)
    cell = note("cell", Vector)
    cells = noted(cells, dice=random(cell + vec(0.0, 0.0, floor(size / SPACING + 0.5) + seed * 64.0)))
    start = (cell + note("dice", Vector)) * LEVEL * size + vec(0.0, 0.0, high.z + 1.0)
    hit = cast(ground, start, (0, 0, -1), 1e6, vec(note("paint", Float), 0.0))
    fallen = mix(start * LEVEL + position() * (0, 0, 1), hit.position, hit.found)
    cells, at, normal, paint, found = captured(cells, "POINT", fallen, hit.normal, hit.value.x, hit.found)
    cells, sight = placed(cells, at), size * (reach / SPACING)
    far = _apparent(position(), 0.0, off_screen, otherwise)
    limit = sight * (note("dice", Vector).z * 0.4 + 0.6)
    spots = noted(cells, normal=normal, paint=paint, far=far, grown=remap(far, limit, limit * 0.7))
    # A cell that missed the ground has only a guess for its height.
    margin = size * 2.5 + (1 - found) * minimum(high.z - low.z, size * 4.0)
    start, end = cell * size - high, low - (cell + 1.0) * size
    is_over = maximum(maximum(start.x, start.y), maximum(end.x, end.y)) < 0.0
    finer, corner = duplicated(
        kept(cells, is_over * (_apparent(position(), margin, off_screen, otherwise) < sight * 0.5)), 4
    )
    finer = noted(finer, cell=cell * 2.0 + vec(corner % 2.0, floor(corner * 0.5)))
    return _Level(kept(spots, found * (note("grown", Float) > 0.0)), finer)


@group("Points In View", TREE)
def in_view(ground: Geometry, reach: Scalar, off_screen: Scalar, seed: Scalar) -> Geometry:
    """With the notes `normal`, `paint` and `cell`; `dice`, which are its own for good; `far`, the apparent distance;
    and `grown`, which falls to 0 before a point is dropped. They have their full density up to about `reach`."""
    size, (low, high) = SPACING * 2 ** (LEVELS - 1), bounds(ground)
    area = statistic(ground, face_area(), "Sum", "FACE")
    otherwise = reach * sqrt(area * (0.4 / SPACING**2 / UNSEEN))
    middle = each("MINIMUM", each("MAXIMUM", viewer().position, low), high)
    low, high = each("MAXIMUM", low, middle - WIDEST * size / 2), each("MINIMUM", high, middle + WIDEST * size / 2)
    first = each("FLOOR", low * (1 / size)) * LEVEL
    count = each("FLOOR", high * (1 / size)) - first + 1.0
    cells = points(count.x * count.y, middle)
    cells = noted(cells, cell=first + vec(index() % count.x, floor((index() + 0.5) / count.x)))
    levels = list[Geometry]()
    for level in range(LEVELS):
        spots, cells = _level(cells, ground, size / 2**level, reach, off_screen, otherwise, seed)
        levels.append(spots)
    return either(area > 0.0, joined(*levels))
