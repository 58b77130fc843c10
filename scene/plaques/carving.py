"""Gives outlines their depth. This one routine cuts and raises the letters of every font."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from ..meshes import Array
from .glyphs import Glyph, tolerance
from .layout import Placed
from .planar import divided, joined, leaders, links, mitres, renumbered, union, winding
from .relief import Relief, together
from .wear import Random, along, chipped, drifted

DEEPEST = 0.085  # A bold stroke is cut at a flatter angle, and no deeper.
LIP = 0.0035  # The width of the worn edge of a cut, or of the draft of a cast letter.
WIDEST_LIP = 0.03
STANDING, CROWN = 0.06, 0.4  # A raised letter's height, and the slope of its top.


class _Cut(NamedTuple):
    """An outline, its ridges, and the way outward from each point of the outline with the room that there is."""

    outline: Array
    following: Array
    outward: Array
    room: Array
    ridge: Array
    joins: Array


@lru_cache(maxsize=1024)
def _cut(glyph: Glyph, detail: float) -> _Cut:
    ridge, joins = glyph.ridges(detail)
    ridge = ridge * (1, 1, DEEPEST / ridge[:, 2].max(initial=DEEPEST))
    outline, following = joined([divided(loop, 0.3 / detail**2) for loop in glyph.loops])
    outward = -mitres(outline, following, limit=2.5)
    room = np.full(len(outline), WIDEST_LIP)
    for width in (WIDEST_LIP, WIDEST_LIP / 2, WIDEST_LIP / 4, WIDEST_LIP / 8):
        room[winding(outline + outward * width * 2, outline, following) != 0] = width / 2
    return _Cut(outline, following, outward, room, ridge, joins)


def _touch(a: Placed, b: Placed) -> bool:
    if (a.bounds[0] > b.bounds[1]).any() or (b.bounds[0] > a.bounds[1]).any():
        return False
    return any(winding(p.glyph.samples + p.at - q.at, *joined(q.glyph.loops)).any() for p, q in ((a, b), (b, a)))


def _touching(letters: Sequence[Placed]) -> Iterator[tuple[int, int]]:
    cells: dict[tuple[int, int], list[int]] = defaultdict(list)
    for index, letter in enumerate(letters):
        (left, low), (right, high) = np.floor(letter.bounds / 2).astype(int).tolist()
        covered = [cells[cell] for cell in product(range(left, right + 1), range(low, high + 1))]
        yield from ((other, index) for other in set().union(*covered) if _touch(letters[other], letter))
        for cell in covered:
            cell.append(index)


def _groups(letters: Sequence[Placed]) -> list[list[Placed]]:
    """Letters that run into one another, as in a script font."""
    groups = defaultdict(list)
    for letter, leader in zip(letters, leaders(len(letters), _touching(letters)), strict=True):
        groups[leader].append(letter)
    return list(groups.values())


def _cut_of(group: list[Placed], detail: float) -> _Cut:
    if len(group) == 1:
        return _cut(group[0].glyph, detail)
    loops = [loop + (letter.at - group[0].at) for letter in group for loop in letter.glyph.loops]
    return _cut.__wrapped__(Glyph(union(loops, tolerance(detail) / 4)), detail)


def _relief(cut: _Cut, at: Array, raised: bool, depth: float, wear: float, detail: float, random: Random) -> Relief:
    chips = 0 if raised else int(len(cut.outline) ** 0.5 * wear * 1.1 * detail + random.random())
    edge, share, loss = chipped(cut.outline, cut.following, chips, WIDEST_LIP * (0.7 + wear), random)
    outline, outward, room = (along(part, cut.following, edge, share) for part in (cut.outline, cut.outward, cut.room))
    count = len(outline)
    lip = np.minimum(LIP * (2.4 if raised else 0.6) + random.random(count) ** 2 * 0.012 * wear + loss, room)
    if raised:
        rim, floor = np.full(count, STANDING * depth), (STANDING + cut.ridge[:, 2] * CROWN) * depth
    else:
        # A chip takes some of the wall with it.
        rim, floor = -lip * 0.55 * depth, -(cut.ridge[:, 2] + LIP) * depth
        outline = outline - outward * np.minimum(loss, room)[:, None] * 0.3
    # The outline comes first, so that a ridge which ends on a corner takes the corner's height.
    places = np.vstack([outline, outline + outward * lip[:, None], cut.ridge[:, :2]]) + at
    ring = links(renumbered(cut.following, edge))
    return Relief(
        np.column_stack([places, np.concatenate([rim, np.zeros(count), floor])]),
        np.vstack([ring, ring + count, cut.joins + 2 * count]),
        np.repeat([True, False, True], [count, count, len(floor)]),
    )


def carve(letters: Sequence[Placed], raised: bool, depth: float, wear: float, detail: float, random: Random) -> Relief:
    """The letters, cut into the plane z = 0 or standing on it."""
    cuts = ((_cut_of(group, detail), group[0].at) for group in _groups(letters))
    relief = together([_relief(cut, at, raised, depth, wear, detail, random) for cut, at in cuts])
    relief.points[:, :2] = drifted(relief.points[:, :2], wear, random)
    return relief
