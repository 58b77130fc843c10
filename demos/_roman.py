"""Roman buildings, modelled into a kit. `wall`, `roof`, `column` and `ground` are left for the look."""

from collections.abc import Iterator
from itertools import pairwise
from math import cos, pi, sin, tau
from random import Random

from ..nodes.effects.shared.modelling import Point, Rect, Solid, corners, grown
from ._kit import Kit

PITCH, STOREY = 0.42, 2.7
HEADINGS = (0, 90, 180, 270)  # Of the south, east, north and west sides.


def sides(kit: Kit, rect: Rect, foot: float) -> Iterator[tuple[int, float]]:
    """Each side's number and length. Meanwhile the kit has that side along +X, facing -Y, with its foot at 0."""
    ring = corners(rect, foot)
    for index, (start, end) in enumerate(pairwise([*ring, ring[0]])):
        with kit.at(start, HEADINGS[index]):
            yield index, abs(end[0] - start[0]) + abs(end[1] - start[1])


def terrace(kit: Kit, rect: Rect, foot: float, top: float, blank: tuple[float, float] = (0, 0)) -> None:
    """A retaining wall with blind arches between piers. On the south side, the stretch `blank` is left for a plaque."""
    height = top - foot
    for side, length in sides(kit, rect, foot):
        bays = round(length / 2.7) if side in (0, 3) else 0
        middles = [(i + 0.5) * length / bays for i in range(bays)]
        middles = [m for m in middles if side or not blank[0] - 2 < rect[0] + m < blank[1] + 2]
        kit["wall"].wall(
            (0, 0, 0), (length, 0, 0), height - 0.35, [(m, 1.6, 0.0, height - 0.8) for m in middles], 0.7, None
        )
        for x in {round(m + way * length / bays / 2, 3) for m in middles for way in (-1, 1)}:
            kit["wall"].box((x - 0.24, -0.16, x + 0.24, 0.05), 0, height - 0.36)
    kit["wall"].moulding(
        rect, [(0, top - 0.35), (0.2, top - 0.34), (0.28, top - 0.18), (0.28, top), (-0.4, top)], cap=False
    )
    kit["ground"].face(corners(grown(rect, -0.4), top))


def balustrade(kit: Kit, start: Point, length: float, heading: float) -> None:
    with kit.at(start, heading):
        posts = max(round(length / 2.4), 1)
        for i in range(posts + 1):
            x = length * i / posts
            kit["marble"].moulding((x, 0, x, 0), [(0.19, 0), (0.19, 0.95), (0.25, 1.0), (0.25, 1.08), (0, 1.16)])
        for i in range(posts * 6):
            x = length * (i + 0.5) / posts / 6
            kit["marble"].moulding((x, 0, x, 0), [(0.05, 0.12), (0.09, 0.35), (0.05, 0.78)], cap=False)
        kit["marble"].box((0, -0.12, length, 0.12), 0, 0.12)
        kit["marble"].box((0, -0.13, length, 0.13), 0.78, 0.9)


def stairs(kit: Kit, head: Point, width: float, rise: float, heading: float = 0.0) -> None:
    """A flight between cheek walls. `head` is the middle of its top step, and at heading 0 it descends to the south."""
    count, half = round(rise / 0.2), width / 2
    with kit.at(head, heading):
        for i in range(count):
            kit["steps"].box((-half, -0.29 * (i + 1), half, -0.29 * i + 0.03), -rise, -rise * i / count - 0.004, 0.025)
        end = -0.29 * count - 0.1
        for x in (-half - 0.45, half):
            rim = [(x, end, 0.5 - rise), (x + 0.45, end, 0.5 - rise), (x + 0.45, 0, 0.5), (x, 0, 0.5)]
            kit["wall"].loft([corners((x, end, x + 0.45, 0), -rise), rim])
            kit["wall"].moulding(
                (x, end - 0.45, x + 0.45, end),
                [(0.06, -rise), (0.06, 0.8 - rise), (0.13, 0.86 - rise), (0.13, 0.95 - rise)],
            )


def roof(kit: Kit, rect: Rect, eaves: float, hipped: bool, gables: str) -> None:
    west, south, east, north = over = grown(rect, 0.4)
    half, x, y = min(east - west, north - south) / 2, (west + east) / 2, (south + north) / 2
    inset = half if hipped else 0.0
    line = (x, south + inset, x, north - inset) if north - south >= east - west else (west + inset, y, east - inset, y)
    top, rim = corners(line, eaves + 0.1 + half * PITCH), corners(over, eaves + 0.1)
    kit[gables].loft(
        [corners(rect, eaves), corners(grown(over, -0.04), eaves), corners(grown(over, -0.04), eaves + 0.09)], cap=False
    )
    for i in range(4):
        if hipped or top[i] != top[i - 1]:
            kit["roof"].face([rim[i - 1], rim[i], top[i], top[i - 1]])
        else:
            _pediment(kit, gables, [rim[i - 1], rim[i], top[i]], (x, y))


def _pediment(kit: Kit, key: str, outer: list[Point], middle: tuple[float, float]) -> None:
    """A raking cornice around a recessed triangle."""
    (left, _, apex), reach = outer, abs(middle[0] - outer[2][0]) + abs(middle[1] - outer[2][1])
    dx, dy = (middle[0] - apex[0]) / reach * 0.38, (middle[1] - apex[1]) / reach * 0.38
    cx, cy, cz = apex[0], apex[1], left[2] + (apex[2] - left[2]) * 0.2
    inner = [(cx + (x - cx) * 0.82, cy + (y - cy) * 0.82, cz + (z - cz) * 0.82) for x, y, z in outer]
    back = [(x + dx, y + dy, z) for x, y, z in inner]
    kit[key].loft([outer, inner, back], cap=False)
    kit["red" if key == "marble" else key].face(back)


def awning(kit: Kit, left: float, right: float, height: float, reach: float, cloth: str) -> None:
    """Striped cloth that slopes out toward -Y, on two poles."""
    count = max(round((right - left) / 0.38), 3)
    for i in range(count):
        xs = [left + (right - left) * (i + k) / count for k in (0, 1)]
        fall = ((0, 0), (0.5, 0.36), (1, 0.55), (1.01, 0.78))
        kit[cloth if i % 2 else "linen"].sheet(
            [[(x, -reach * out, height - drop) for x in xs] for out, drop in reversed(fall)]
        )
    for x in (left, right):
        kit["beam"].beam((x, -reach, 0), (x, -reach, height - 0.5), 0.07)


def house(kit: Kit, rect: Rect, foot: float, storeys: int, wash: str, dice: Random, hipped: bool = True) -> None:
    """A stone or red ground floor with doors and shops, and plastered floors with shuttered windows above it."""
    base, shutters = dice.choice(("wall", "wall", "red", wash)), dice.choice(("timber", "green", "timber"))
    for side, length in sides(kit, rect, foot):
        bays = max(1, int(length / 1.75)) if side in (0, 3) else 0
        middles = [(i + 0.5) * length / bays for i in range(bays)]
        door = dice.randrange(bays) if bays else None
        for floor in range(storeys):
            z, key = floor * STOREY, wash if floor else base if storeys > 1 else wash
            openings = [
                (m, *((1.15, 0.0, 2.2) if (i, floor) == (door, 0) else (0.62, 0.95, 2.05)))
                for i, m in enumerate(middles)
            ]
            kit[key].wall(
                (0, 0, z), (length, 0, z), z + STOREY, openings, 0.3, kit["lit" if dice.random() < 0.3 else "dark"]
            )
            for middle, _, sill, _ in openings:
                if not sill:
                    kit["timber"].box((middle - 0.56, 0.16, middle + 0.56, 0.22), 0, 1.75, 0.01)
                    kit["steps"].box((middle - 0.75, -0.3, middle + 0.75, 0.15), 0, 0.12)
                    continue
                kit["marble"].box((middle - 0.43, -0.1, middle + 0.43, 0.02), z + 0.85, z + 0.95, 0.015)
                for way in (-1, 1) if floor else ():
                    kit[shutters].box(
                        (middle + way * 0.48 - 0.15, -0.05, middle + way * 0.48 + 0.15, 0.0), z + 0.97, z + 1.9, 0.01
                    )
        if door is not None and dice.random() < 0.5:
            awning(
                kit,
                max(middles[door] - 1.2, 0),
                min(middles[door] + 1.2, length),
                2.6,
                1.4,
                dice.choice(("crimson", "azure", "saffron")),
            )
        elif bays > 1 and storeys > 1:
            _balcony(kit, 0.4, length - 0.4, STOREY)
    for floor in range(1, storeys + 1):
        z = foot + floor * STOREY
        kit["marble"].moulding(rect, [(0, z - 0.2), (0.1, z - 0.12), (0.1, z - 0.01), (0, z)], cap=False)
    roof(kit, rect, foot + storeys * STOREY, hipped, wash)


def _balcony(kit: Kit, left: float, right: float, z: float) -> None:
    kit["timber"].box((left, -0.85, right, 0), z - 0.02, z + 0.08, 0.01)
    kit["beam"].beam((left, -0.8, z + 0.95), (right, -0.8, z + 0.95), 0.08)
    count = round((right - left) / 0.75)
    xs = [left + (right - left) * i / count for i in range(count + 1)]
    for x, following in zip(xs, [*xs[1:], None], strict=True):
        kit["beam"].beam((x, -0.8, z), (x, -0.8, z + 0.95), 0.07)
        kit["beam"].beam((x, 0, z - 0.6), (x, -0.75, z - 0.02), 0.08)
        if following:
            kit["beam"].beam((x, -0.8, z + 0.1), (following, -0.8, z + 0.9), 0.04)
            kit["beam"].beam((x, -0.8, z + 0.9), (following, -0.8, z + 0.1), 0.04)


def column(solid: Solid, x: float, y: float, foot: float, top: float, radius: float) -> None:
    """A base, a fluted shaft that swells a little, and a bell capital under its abacus."""
    r = radius
    solid.turned(
        x,
        y,
        [
            (1.35 * r, foot),
            (1.38 * r, foot + 0.3 * r),
            (1.1 * r, foot + 0.5 * r),
            (1.2 * r, foot + 0.75 * r),
            (r, foot + r),
        ],
        12,
    )
    shaft = ((r, foot + r), (0.98 * r, foot + (top - foot) * 0.35), (0.83 * r, top - 2 * r))
    flutes = [(tau * i / 24, 1 - 0.1 * (i % 2)) for i in range(24)]
    solid.loft([[(x + size * k * cos(a), y + size * k * sin(a), z) for a, k in flutes] for size, z in shaft], cap=False)
    solid.turned(
        x,
        y,
        [(0.95 * r, top - 2 * r), (1.1 * r, top - 1.3 * r), (0.95 * r, top - 1.25 * r), (1.4 * r, top - 0.35 * r)],
        8,
    )
    solid.moulding((x, y, x, y), [(0, top - 0.35 * r), (1.35 * r, top - 0.35 * r), (1.35 * r, top)], cap=False)


def temple(kit: Kit, rect: Rect, foot: float) -> None:
    west, south, east, north = rect
    floor, top = foot + 1.2, foot + 6.4
    podium = [
        (0.16, foot),
        (0.16, foot + 0.25),
        (0, foot + 0.38),
        (0, floor - 0.25),
        (0.12, floor - 0.14),
        (0.12, floor),
    ]
    kit["steps"].moulding(grown(rect, 0.2), podium)
    stairs(kit, ((west + east) / 2, south - 0.3, floor), east - west - 2.4, 1.2)
    xs = [west + 0.5 + (east - west - 1) * i / 5 for i in range(6)]
    ys = [south + 0.5 + (north - south - 1) * i / 6 for i in range(7)]
    for x, y in ((x, y) for x in xs for y in ys if x in (xs[0], xs[-1]) or y == ys[0]):
        column(kit["marble"], x, y, floor, top, 0.33)
    for side, length in sides(kit, (west + 1.7, south + 3.0, east - 1.7, north - 0.2), floor):
        kit["red"].wall(
            (0, 0, 0), (length, 0, 0), top - floor, [(length / 2, 2.0, 0.0, 4.0)] if side == 0 else [], 0.4, kit["lit"]
        )
    kit["marble"].moulding(
        rect, [(-3, top), (-0.14, top), (-0.14, top + 0.36), (-0.05, top + 0.42), (-0.14, top + 0.46)], cap=False
    )
    kit["red"].moulding(rect, [(-0.14, top + 0.46), (-0.14, top + 0.86)], cap=False)
    kit["marble"].moulding(rect, [(-0.14, top + 0.86), (0.1, top + 1.04), (0.28, top + 1.06), (0.28, top + 1.18)])
    for _, length in sides(kit, rect, top + 0.8):
        for i in range(int(length / 0.42) + 1):
            kit["marble"].box((i * 0.42, -0.14, i * 0.42 + 0.2, 0.14), 0, 0.22, 0.01)
    roof(kit, rect, top + 1.18, False, "marble")


def portico(kit: Kit, rect: Rect, foot: float) -> None:
    """A roofed colonnade, open to the south."""
    west, south, east, north = rect
    kit["steps"].box(grown(rect, 0.25), foot, foot + 0.2)
    count = round((east - west) / 1.7)
    for i in range(count + 1):
        column(kit["marble"], west + 0.3 + (east - west - 0.6) * i / count, south + 0.3, foot + 0.2, foot + 3.2, 0.2)
    kit["red"].box((west, north - 0.5, east, north), foot, foot + 3.2)
    kit["marble"].moulding(rect, [(-1, foot + 3.2), (0, foot + 3.2), (0, foot + 3.6), (0.15, foot + 3.7)])
    roof(kit, rect, foot + 3.7, True, "marble")


def rotunda(kit: Kit, x: float, y: float, foot: float, radius: float) -> None:
    """A ring of columns under a bronze dome."""
    top = foot + 4.2
    kit["steps"].turned(
        x,
        y,
        [
            (radius + out, foot + z)
            for out, z in ((1.1, 0), (1.1, 0.2), (0.75, 0.2), (0.75, 0.4), (0.4, 0.4), (0.4, 0.6))
        ],
        28,
    )
    for i in range(10):
        column(kit["marble"], x + radius * cos(tau * i / 10), y + radius * sin(tau * i / 10), foot + 0.6, top, 0.22)
    kit["marble"].turned(
        x,
        y,
        [
            (0, top),
            (radius + 0.25, top),
            (radius + 0.25, top + 0.5),
            (radius + 0.5, top + 0.65),
            (radius + 0.5, top + 0.75),
        ],
        28,
    )
    dome = [((radius + 0.2) * cos(pi / 2 * i / 7), top + 0.75 + radius * 0.72 * sin(pi / 2 * i / 7)) for i in range(7)]
    kit["verdigris"].turned(
        x,
        y,
        [*dome, (0.2, top + 0.8 + radius * 0.72), (0.3, top + 1.1 + radius * 0.72), (0, top + 1.7 + radius * 0.72)],
        28,
    )


def aqueduct(kit: Kit, west: float, east: float, y: float, foot: float, top: float) -> None:
    """Two tiers of arches under an open channel."""
    deck = top - 3.0
    for low, high, span, half in ((foot, deck, 4.2, 1.0), (deck, top - 0.5, 2.1, 0.85)):
        count = round((east - west) / span)
        bay = (east - west) / count
        arches = [((i + 0.5) * bay, bay * 0.7, 0.0, high - low - 0.5) for i in range(count)]
        rect = (west, y - half, east, y + half)
        for side, length in sides(kit, rect, low):
            kit["wall"].wall((0, 0, 0), (length, 0, 0), high - low, [] if side % 2 else arches, half, Solid())
        kit["wall"].moulding(rect, [(0, high - 0.22), (0.16, high - 0.14), (0.16, high)])
        for i in range(count + 1):
            x, spring = west + i * bay, high - 0.5 - bay * 0.35
            impost = (max(x - bay * 0.15, west), y - half, min(x + bay * 0.15, east), y + half)
            kit["wall"].moulding(
                impost, [(0, spring - 0.2), (0.1, spring - 0.14), (0.1, spring), (0, spring)], cap=False
            )
    for south in (y - 0.95, y + 0.65):
        kit["wall"].box((west - 1.6, south, east, south + 0.3), top - 0.5, top)
    kit["wall"].box((west - 1.6, y - 0.9, west, y + 0.9), top - 0.85, top - 0.2)
    kit["channel"].face(corners((west - 1.65, y - 0.66, east, y + 0.66), top - 0.1))


def lighthouse(kit: Kit, x: float, y: float, foot: float) -> float:
    """Three stages, each narrower than the last. Returns the height of the fire."""
    for half, height in ((1.7, 3.6), (1.25, 2.6), (0.85, 1.9)):
        rect = (x - half, y - half, x + half, y + half)
        for _, length in sides(kit, rect, foot):
            kit["wall"].wall(
                (0, 0, 0), (length, 0, 0), height, [(half, half * 0.6, 0.0, height * 0.66)], 0.3, kit["lit"]
            )
        foot += height
        kit["wall"].moulding(rect, [(0, foot - 0.3), (0.2, foot - 0.15), (0.2, foot)])
    return foot
