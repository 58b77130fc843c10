"""Closed solids that the structures' models are made of. What is laid along a route runs along +X."""

from collections.abc import Sequence
from itertools import pairwise
from math import cos, hypot, pi, sin, tau

from ..modelling import Point, Solid, Span
from ..models import Take

type Profile = Sequence[Span]

STEPS = (2, 4, 6)  # The straight lengths in which a run bends, at each level of detail.


def skin(solid: Solid, rings: Sequence[Sequence[Point]]) -> None:
    solid.loft(rings)
    solid.face(rings[0][::-1])


def arc(middle: Span, radii: Span, start: float, end: float, steps: int) -> list[Span]:
    """The angles are in half turns."""
    angles = (pi * (start + (end - start) * step / steps) for step in range(steps + 1))
    return [(middle[0] + radii[0] * cos(angle), middle[1] + radii[1] * sin(angle)) for angle in angles]


def torus(piece: Take, radius: float, low: float, high: float) -> list[Span]:
    """A half-round moulding whose crown reaches `radius`."""
    half = (high - low) / 2
    return arc((radius - half, low + half), (half, half), -0.5, 0.5, (1, 3, 5)[piece.detail])


def mirrored(half: Profile) -> list[Span]:
    """A whole section, from its right half, which runs upward."""
    return [*half, *((-out, z) for out, z in reversed(half))]


def eased(piece: Take, half: float, low: float, high: float, chamfer: float = 0.008) -> list[Span]:
    """The right half of a rectangle whose arrises are taken off for a close view."""
    if not (c := piece.worn(chamfer)):
        return [(half, low), (half, high)]
    return [(half - c, low), (half, low + c), (half, high - c), (half - c, high)]


def coarse(piece: Take, half: Profile, most: int = 4) -> list[Span]:
    """For a game, the points that shape a profile least are left out."""
    points = list(half)

    def area(place: int) -> float:
        (ax, ay), (bx, by), (cx, cy) = points[place - 1 : place + 2]
        return abs((bx - ax) * (cy - ay) - (by - ay) * (cx - ax))

    while not piece.detail and len(points) > most:
        del points[min(range(1, len(points) - 1), key=area)]
    return points


def _drawn_in(outline: Profile, depths: Sequence[float]) -> list[Span]:
    """Each point of an anticlockwise outline, moved inward by its depth."""
    moved = []
    for place, ((x, y), depth) in enumerate(zip(outline, depths, strict=True)):
        (ax, ay), (bx, by) = outline[place - 1], outline[(place + 1) % len(outline)]
        share = min(depth / (hypot(bx - ax, by - ay) or 1.0), 0.3)
        moved.append((x - (by - ay) * share, y + (bx - ax) * share))
    return moved


def run(
    piece: Take, finish: str, section: Profile, x: Span, joint: float = 0.0, rough: float = 0.0, steps: int = 0
) -> None:
    """A length of an anticlockwise section of y and z. `joint` eases its ends, and `rough` dents its arrises."""
    steps, joint, rough = steps or STEPS[piece.detail], joint * bool(piece.detail), piece.worn(rough)
    start, end = x[0] + joint, x[1] - joint
    rings = [
        (start + (end - start) * step / steps, [rough * piece.dice.random() ** 4 for _ in section])
        for step in range(steps + 1)
    ]
    if joint:
        rings = [
            (x[0], [d + joint * 2.5 for d in rings[0][1]]),
            *rings,
            (x[1], [d + joint * 2.5 for d in rings[-1][1]]),
        ]
    skin(piece[finish], [[(at, y, z) for y, z in _drawn_in(section, depths)] for at, depths in rings])


def slab(piece: Take, finish: str, x: Span, half: Profile) -> None:
    """A short straight length of a section that is the same on both sides."""
    run(piece, finish, mirrored(half), x, steps=1)


def returned(piece: Take, finish: str, half: Profile) -> None:
    """The mitred end of a run, toward +X."""
    skin(piece[finish], [[(0, -out, z), (out, -out, z), (out, out, z), (0, out, z)] for out, z in half])


def squared(piece: Take, finish: str, half: Profile, chamfer: float = 0.008) -> None:
    """A square pier whose faces follow a profile."""

    def ring(out: float, z: float) -> list[Point]:
        return [(x, y, z) for x, y in mirrored(eased(piece, out, -out, out, min(chamfer, out * 0.4)))]

    skin(piece[finish], [ring(out, z) for out, z in half])


def turned(piece: Take, finish: str, profile: Profile, sides: int = 0) -> None:
    angles = [tau * side / (sides or piece.sides) for side in range(sides or piece.sides)]
    skin(piece[finish], [[(r * cos(a), r * sin(a), z) for a in angles] for r, z in profile])


def ball(piece: Take, radius: float, z: float) -> list[Span]:
    return arc((0, z), (radius, radius), -0.38, 0.46, (2, 5, 8)[piece.detail])


def bar(
    piece: Take, finish: str, path: Profile, thick: float, wide: float | Sequence[float], y: float = 0.0, sides: int = 4
) -> None:
    """A bar that is bent through points of x and z. It is `wide` along Y, which may differ from point to point."""
    widths = wide if isinstance(wide, Sequence) else [wide] * len(path)
    reach = 0.5 / cos(pi / sides)
    spokes = [(cos(a) * reach, sin(a) * reach) for a in (tau * (side + 0.5) / sides for side in range(sides))]
    rings = []
    for place, ((x, z), width) in enumerate(zip(path, widths, strict=True)):
        (ax, az), (bx, bz) = path[max(place - 1, 0)], path[min(place + 1, len(path) - 1)]
        size = thick / hypot(bx - ax, bz - az)
        rings.append(
            [(x - (bz - az) * size * up, y + width * aside, z + (bx - ax) * size * up) for aside, up in spokes]
        )
    skin(piece[finish], rings)


def spiral(middle: Span, radius: float, start: float, turns: float, steps: int, shrink: float = 0.2) -> list[Span]:
    """It starts at an angle in half turns, and winds in to the share `shrink` of its radius."""
    shares = (step / steps for step in range(steps + 1))
    polar = ((radius * shrink**share, pi * start + tau * turns * share) for share in shares)
    return [(middle[0] + r * cos(angle), middle[1] + r * sin(angle)) for r, angle in polar]


def blocks(piece: Take, finish: str, half: Profile, length: float, count: int, rough: float = 0.014) -> None:
    """A length of a course in stones of uneven length. For a game it is one."""
    cuts = [length * (cut + piece.off(0.22)) / count for cut in range(1, count if piece.detail else 1)]
    for x in pairwise((0.0, *cuts, length)):
        run(piece, finish, mirrored(half), x, 0.007, rough, steps=(2, 2, 4)[piece.detail])
