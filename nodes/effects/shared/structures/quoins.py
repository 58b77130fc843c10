"""Lays dressed stones along the square edges of a wall: quoins up its corners and jambs, and a ring or a lintel over
each opening."""

from math import pi

from ....graph import (
    Float,
    Geometry,
    Scalar,
    Vector,
    cross,
    distance,
    dot,
    frame,
    group,
    math,
    maximum,
    minimum,
    mix,
    normalize,
    vec,
)
from ....graph.geometry import TREE, UP, index, joined, position, realized
from ....graph.instancing import curve_factor, placed, resampled
from ....graph.meshes import (
    beside_edge,
    cast,
    curve_points,
    edge_curves,
    face_normal,
    fold,
    hashed,
    kept,
    next_on_curve,
    on_domain,
    reversed_where,
    spline_length,
    tangent,
    varied,
)
from ....graph.modelling import around, captured, extent
from .. import routes
from ..dressing import is_within
from ..models import any_take
from ..solid import note, noted

COURSE, VOUSSOIR = 0.4, 0.36  # The height of a quoin, and the width of a ring stone.
SHORTEST = 0.85  # A corner that is lower than this, as a merlon's is, has no quoins.
LONGEST_LINTEL, BEARING, PROUD = 2.2, 0.28, 0.03


@group("Square Edges", TREE)
def _arrises(wall: Geometry) -> Geometry:
    """Curves with the notes `face`, the normal of the wall, and `is_head`. From outside, the stone is on their left."""
    first, second = (beside_edge(face_normal(), side) for side in (0, 1))
    # Between two upright faces either will do, as long as the whole edge makes the same choice.
    swaps = (abs(first.z) - abs(second.z)) * 100.0 + dot(first - second, (0.3, 0.17, 0.0)) > 0.0
    face, reveal = mix(first, second, swaps), mix(second, first, swaps)
    is_square = (abs(fold() - pi / 2) < 0.15) * (abs(face.z) < 0.03) * (reveal.z < 0.995)
    is_square = is_square * maximum(position().z > note("floor", Float) + 0.25, abs(reveal.z) < 0.03)
    wall, face, reveal, is_square, is_head = captured(wall, "EDGE", face, reveal, is_square, abs(reveal.z) > 0.03)

    def curves(chosen: Float) -> Geometry:
        """A point takes the mean of all its edges, so the others must have nothing to add."""
        return edge_curves(
            noted(wall, face=on_domain(face * chosen, "EDGE"), reveal=on_domain(reveal * chosen, "EDGE")), chosen
        )

    jambs = kept(curves(is_square * (1 - is_head)), spline_length() > SHORTEST, "CURVE")
    lines = joined(jambs, noted(curves(is_square * is_head), is_head=index() * 0.0 + 1.0))
    backward = on_domain(dot(cross(note("face", Vector), tangent()), note("reveal", Vector)), "POINT") > 0.0
    return reversed_where(lines, backward)


@group("Quoins", TREE)
def quoins(wall: Geometry, blocks: Geometry, seed: Scalar) -> Geometry:
    """`blocks` are takes of a unit cube."""
    face, is_head, is_lintel, out = (
        note("face", Vector),
        note("is_head", Float),
        note("is_lintel", Float),
        note("out", Vector),
    )
    with frame("Joints"):
        lines, whole = _arrises(wall), spline_length()
        low, high = extent(position().z, routes.curve_number())
        lines = noted(lines, is_lintel=is_head * (high - low < 0.02) * (whole < LONGEST_LINTEL))
        # A ring has an odd number of stones, so that one is its keystone.
        ring = mix(maximum(math("ROUND", whole / (VOUSSOIR * 2.0)), 3.0) * 2.0 + 1.0, 1.0, is_lintel)
        lines = resampled(lines, mix(math("ROUND", whole / COURSE), ring, is_head) + 1.0)
        lines = noted(lines, face=normalize(face), out=normalize(cross(face, tangent())))
        ahead, has_next = next_on_curve(position())
        is_key = is_head * (abs(curve_factor() + around(curve_factor(), 1) - 1.0) < 0.01)
        lines = noted(
            lines, start=position(), end=ahead, next_out=around(out, 1), is_key=is_key, goes_on=has_next * 1.0
        )
    with frame("Sizes"):
        start, end, is_key = note("start", Vector), note("end", Vector), note("is_key", Float)
        middle, up = (start + end) * 0.5, normalize(out + note("next_out", Vector))
        hollow, beside = middle - up * 0.04 - face * 0.05, cross(face, UP)
        is_framed = cast(wall, hollow, beside, 12.0).found * cast(wall, hollow, -beside, 12.0).found
        is_hidden = is_within(wall, hollow) + is_within(wall, middle + up * 0.05 + face * 0.04)
        cloud = kept(curve_points(lines), note("goes_on", Float) * mix(1.0, is_framed, is_head) * (1 - is_hidden))
        dice, is_long, core = hashed(index(), seed + 2.0), index() % 2.0, middle + up * 0.06 - face * 0.04
        room, thick = (cast(wall, core, way, 3.0).distance + 0.05 for way in (up, -face))
        ring = minimum(distance(start, end) * 0.8 + 0.15, 0.44) + is_long * 0.07 + is_key * 0.14
        ring = minimum(mix(ring, distance(start, end) * 0.1 + 0.22, is_lintel), room)
        reach = mix(minimum(is_long * 0.24 + dice.x * 0.1 + 0.3, room * 0.5), ring, is_head)
        deep = minimum(dice.y * 0.1 + 0.54 - is_long * 0.24, thick * 0.5)
        proud = dice.z * 0.018 + is_key * 0.04 + PROUD
        cloud = noted(cloud, size=vec(proud, reach, deep), lip=dice.x * 0.012 + 0.022)
    with frame("Stones"):
        size, unit = note("size", Vector), position()
        mesh = realized(varied(placed(cloud, vec(0, 0, 0)), blocks, any_take(seed), (0, 0, 0), (1, 1, 1)))
        # A lintel bears on the wall beyond both jambs.
        run = mix(start, end, unit.x) + normalize(end - start) * ((unit.x * 2.0 - 1.0) * is_lintel * BEARING)
        radial = mix(out, note("next_out", Vector), unit.x) * mix(-note("lip", Float), size.y, unit.y)
    return placed(mesh, run + radial + face * mix(-size.z, size.x, unit.z))
