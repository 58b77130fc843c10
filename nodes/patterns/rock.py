"""What natural rock has in common. All of it fills space, so it runs on around a boulder."""

from typing import NamedTuple

from ..graph import (
    Float,
    Scalar,
    Triple,
    Vector,
    dot,
    each,
    group,
    math,
    maximum,
    random,
)
from ..surface.site import Site, scatter

# A mirror that leans to all three axes. It turns whole numbers into sevenths, so a tile can hold its lattice.
_MIRROR = (1.0, 2.0, 3.0)


class Block(NamedTuple):
    facet: Float  # The height of its flat, tilted face, in blocks.
    edge: Float  # From 0 at its border to 0.5 in its middle.
    random: Vector
    rise: Float  # From -0.5 at its foot to 0.5 at its top.


@group("Jointed Block")
def _block(within: Vector, key: Vector) -> Block:
    dice, local = random(key), within - 0.5
    out = abs(local)
    return Block(dot(local, dice - 0.5), 0.5 - maximum(maximum(out.x, out.y), out.z), dice, local.z)


def blocks(point: Vector, counts: Triple | None) -> Block:
    """Rock parts along three sets of planes, at the whole numbers of `point`. On a tile they repeat after `counts`."""
    corner = each("FLOOR", point)
    return _block(point - corner, corner if counts is None else each("FLOOR", each("WRAP", corner + 0.5, counts, 0.0)))


def chips(at: Site, size: Scalar, shift: Triple | Float) -> Block:
    """Blocks that lean, so that any face cuts them into triangles and wedges. `shift` bends them, in blocks."""
    pitch = at.fit(size * 7.0)
    point = each("REFLECT", at.position, _MIRROR) * (7.0 / pitch) + shift
    if at.period is None:
        return blocks(point + scatter(at.seed), None)
    corner = each("FLOOR", point)
    upright = each("REFLECT", corner, _MIRROR) * 7.0 + 0.5
    key = each("FLOOR", each("WRAP", upright, math("ROUND", at.period / pitch) * 49.0, 0.0))
    return _block(point - corner, key + each("FLOOR", scatter(at.seed)))
