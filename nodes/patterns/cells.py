"""Irregular cells: stones, flakes, dents and the cracks between them."""

from itertools import product
from typing import NamedTuple

from ..graph import (
    Float,
    Scalar,
    Vector,
    distance,
    dot,
    each,
    group,
    math,
    minimum,
    mix,
    node,
    norm,
    normalize,
    random,
    vec,
)
from ..surface.site import Site, scatter

_NEIGHBOURS = list(product((-1.0, 0.0, 1.0), repeat=2))


class Cell(NamedTuple):
    """Each of `edge` and the rest costs one lookup, and only if it is used."""

    edge: Float  # Metres to the nearest border.
    reach: Float  # Distance from the middle, in cells.
    random: Vector
    offset: Vector  # To the middle, in cells.


def cells(
    at: Site, size: Scalar, disorder: Scalar = 1.0, uv: Vector | None = None, aspect: float = 1.0, solid: bool = False
) -> Cell:
    """Cells about `size` metres tall on the face, and `aspect` times as wide.

    `uv` replaces the site's, to bend them. `solid` cells fill space, so they have no seams, at three times the cost.
    """
    uv = at.uv if uv is None else uv
    wide, tall = at.fit(size * aspect), at.fit(size)
    point = uv * vec(1 / wide, 1 / tall) + scatter(at.seed) * (1.0, 1.0, 0.0)
    if at.period is not None:
        count = vec(math("ROUND", at.period / wide), math("ROUND", at.period / tall), 1.0)
        cell = _repeating(point, count, disorder)
        return cell._replace(edge=cell.edge * tall)
    point, dimensions = (at.position * (1 / size) + scatter(at.seed), "3D") if solid else (point, "2D")
    inputs = {"Vector": point, "Scale": 1.0, "Randomness": disorder}
    border = node("ShaderNodeTexVoronoi", inputs, voronoi_dimensions=dimensions, feature="DISTANCE_TO_EDGE")
    nearest = node("ShaderNodeTexVoronoi", inputs, voronoi_dimensions=dimensions, feature="F1")
    offset = nearest.out(Vector, "Position") - point
    return Cell(
        border.out(Float, "Distance") * tall, nearest.out(Float, "Distance"), nearest.out(Vector, "Color"), offset
    )


class _Seed(NamedTuple):
    offset: Vector
    random: Vector


@group("Cell Seed")
def _seed(point: Vector, count: Vector, disorder: Scalar, step: Vector, wait: Scalar) -> _Seed:
    # `wait` has no effect on the value. It makes Cycles take one neighbour at a time, to keep its stack short.
    corner = each("FLOOR", point + step + minimum(wait, 0.0))
    dice = random(each("FLOOR", each("WRAP", corner + 0.5, count, 0.0)))
    return _Seed((corner + dice * disorder - point) * (1.0, 1.0, 0.0), random(dice))


@group("Repeating Cells")
def _repeating(point: Vector, count: Vector, disorder: Scalar) -> Cell:
    """Voronoi cells that repeat after `count`, which Blender's own cannot do."""
    nearest = _seed(point, count, disorder, vec(*_NEIGHBOURS[0]), 0.0)
    reach = norm(nearest.offset)
    for step in _NEIGHBOURS[1:]:
        other = _seed(point, count, disorder, vec(*step), reach)
        closer = norm(other.offset) < reach
        nearest = _Seed(mix(nearest.offset, other.offset, closer), mix(nearest.random, other.random, closer))
        reach = norm(nearest.offset)
    edge = reach + 9.0
    for step in _NEIGHBOURS:
        other = _seed(point, count, disorder, vec(*step), edge).offset
        border = dot((nearest.offset + other) * 0.5, normalize(other - nearest.offset))
        edge = minimum(edge, border + (distance(other, nearest.offset) < 1e-4) * 9.0)
    return Cell(edge, reach, nearest.random, nearest.offset)
