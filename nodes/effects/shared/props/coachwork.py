"""A whole car: its shell, with the lamps, grille, plates, gaps, mirrors and seats, and its wheel."""

from collections.abc import Sequence
from itertools import pairwise, product
from math import cos, radians, sin

import numpy as np
from mathutils.bvhtree import BVHTree

from ..modelling import Span
from ..plants.shapes import Floats
from .bodies import ARCH_GAP, CABIN, GLOSS, PAINT, SILL, TRIM, Body, glasshouse, shell
from .model import Finish, Model, arc, shares

BLACK, TYRE = Finish("#060606", 0.9, wear=0.0), Finish("#222222", 0.75, wear=0.3)
CHROME, ALLOY = Finish("#c4c6c8", 0.18, 1.0, 0.3), Finish("#a9abad", 0.36, 0.85, 0.3)
REFLECTOR, BEAM = Finish("#77736c", 0.3, 1.0, 0.0, glow=1.0), Finish("#e0d4bc", 0.2, 1.0, 0.0, glow=40.0)
RUBY, TAIL_LIGHT = Finish("#560608", 0.2, wear=0.0, glow=2.5), Finish("#b00f0c", 0.2, wear=0.0, glow=5.0)
AMBER, PLATE = Finish("#c26a12", 0.2, wear=0.0), Finish("#d2d0c4", 0.45, wear=0.6, glow=0.1)
CARGO = Finish("#c6c5be", 0.45, wear=0.9)
HUB = 0.9  # The ends are drawn as seen from around an upright axis, which lies so many metres inside them.
FLANK, NOSE, TAIL, ABOVE = range(4)
# Of a plate's letters: the left and right strokes, and the top, middle and bottom ones.
_LETTERS = ("11110", "10001", "10110", "01100", "11111", "11101", "01000", "11001", "11010")


class _Skin:
    """Lays things on the right half. A place is y and z on the flank, degrees and z at an end, or x and y above."""

    def __init__(self, m: Model, body: Body) -> None:
        self.m, self.body = m, body
        starts = np.cumsum([0, *(len(patch.points) for patch in m.patches)])
        faces = [patch.faces.corners.reshape(-1, 4) + start for patch, start in zip(m.patches, starts, strict=False)]
        points = np.concatenate([patch.points for patch in m.patches])
        self.tree = BVHTree.FromPolygons(points.tolist(), np.concatenate(faces).tolist())

    def at(self, view: int, u: float, v: float, lift: float = 0.0) -> Floats:
        if view in (NOSE, TAIL):
            end, sign = (self.body.nose, 1) if view == NOSE else (self.body.tail, -1)
            x, y = sin(radians(u)) + 1e-4, cos(radians(u)) * sign
            start, way = (x * 2, end - sign * HUB + y * 2, v), (-x, -y, 0.0)
        else:
            start, way = ((2.0, u, v), (-1.0, 0.0, 0.0)) if view == FLANK else ((u + 1e-4, v, 4.0), (0.0, 0.0, -1.0))
        place = self.tree.ray_cast(start, way)[0] or self.tree.find_nearest(start)[0]
        return np.array([at - toward * lift for at, toward in zip(place, way, strict=True)])  # pyright: ignore[reportArgumentType]

    def panel(self, finish: Finish, view: int, edge: Sequence[tuple[float, float, float]], lift: float = 0.004) -> None:
        """Each point of `edge` is a place along it, and its lower and upper end there."""
        steps = np.linspace(0, len(edge) - 1, (len(edge) - 1) * (2, 2, 3)[self.m.detail] + 1)
        columns = np.stack([np.interp(steps, range(len(edge)), each) for each in np.array(edge).T], axis=1).tolist()
        count = 2 + int(max(high - low for _, low, high in edge) / 0.045)
        ups = [row / (count - 1) for row in range(count)]
        rows = np.array([[self.at(view, u, low + (high - low) * up, lift) for u, low, high in columns] for up in ups])
        self.m.sheet(finish, rows[:, ::-1] if view == NOSE else rows)

    def band(self, finish: Finish, view: int, along: Span, up: Span, lift: float = 0.007) -> None:
        self.panel(finish, view, [(u, *up) for u in (along[0], sum(along) / 2, along[1])], lift)

    def gap(self, view: int, path: Sequence[Span], radius: float = 0.0045) -> None:
        if self.m.detail:
            steps = [(a + (c - a) * i / 5, b + (d - b) * i / 5) for (a, b), (c, d) in pairwise(path) for i in range(5)]
            self.m.tube(BLACK, [self.at(view, u, v) for u, v in (*steps, path[-1])], radius, 4)

    def up(self, y: float, share: float) -> float:
        """The height that lies a share of the way from the floor to the deck."""
        return self.body.floor + (float(self.body.deck_at(y)) - self.body.floor) * share


def _nose(skin: _Skin, body: Body) -> None:
    low, high = (skin.up(body.nose - 0.12, share) for share in ((0.5, 0.72) if body.tail > 0 else (0.66, 0.89)))
    middle, foot = (low + high) / 2, skin.up(body.nose, 0.14)
    lamp = [
        (25, low + 0.015, high - 0.035),
        (29, low, high - 0.012),
        (44, low + 0.01, high),
        (56, high - 0.05, high + 0.015),
    ]
    skin.panel(GLOSS, NOSE, [(u + (u - 40) * 0.06, a - 0.01, b + 0.008) for u, a, b in lamp])
    skin.panel(REFLECTOR, NOSE, lamp, 0.007)
    for u in (31.0, 39.0):
        skin.panel(
            BEAM, NOSE, [(u + x * 80, middle - z - 0.003, middle + z + 0.003) for x, z in arc(0.034, 180, 0, 6)], 0.011
        )
    skin.panel(CHROME, NOSE, [(u, a + 0.004, a + 0.016) for u, a, _ in lamp], 0.01)
    skin.band(AMBER, NOSE, (45, 50), (middle - 0.008, middle + 0.03), 0.011)
    skin.panel(
        BLACK,
        NOSE,
        [
            (0, low - 0.03, high - 0.02),
            (12, low - 0.03, high - 0.02),
            (19, low - 0.02, high - 0.022),
            (23, high - 0.05, high - 0.03),
        ],
    )
    for z in shares(high - low - 0.02, 3) if skin.m.detail else ():
        skin.band(TRIM if body.is_working else CHROME, NOSE, (0, 19.5), (middle + z - 0.026, middle + z - 0.014), 0.012)
    skin.panel(
        BLACK, NOSE, [(0, foot, foot + 0.12), (12, foot, foot + 0.12), (24, foot, foot + 0.12), (29, foot, foot + 0.02)]
    )
    skin.panel(
        TRIM, NOSE, [(32, foot + 0.01, foot + 0.04), (35, foot + 0.01, foot + 0.1), (44, foot + 0.015, foot + 0.11)]
    )
    skin.band(CHROME, NOSE, (37, 41), (foot + 0.04, foot + 0.08), 0.009)
    scuttle = body.belt[1]
    if body.nose - scuttle > 0.5:
        skin.gap(
            ABOVE,
            [
                (body.half - 0.14, scuttle - 0.14),
                (body.half - 0.2, body.nose - 0.45),
                (body.half - 0.28, body.nose - 0.28),
                (0.4, body.nose - 0.19),
                (0, body.nose - 0.16),
            ],
        )
    if skin.m.detail:
        skin.m.tube(
            BLACK,
            [skin.at(ABOVE, x, scuttle - y, 0.015) for x, y in ((0.05, 0.02), (0.3, 0.06), (0.58, 0.15))],
            0.008,
            4,
        )


def _tail(skin: _Skin, body: Body) -> None:
    low, high, bumper = (skin.up(body.tail + 0.1, share) for share in (0.7, 0.89, 0.52))
    if body.is_working:
        lamp = [(40, bumper + 0.04, high + 0.04), (44, bumper + 0.04, high + 0.05), (48, bumper + 0.05, high + 0.03)]
        skin.gap(
            TAIL,
            [
                (0, bumper),
                (0, high),
                (0, high + 0.3),
                (0, body.roof[2] - 0.14),
                (36, body.roof[2] - 0.16),
                (38, high + 0.3),
                (38, bumper),
            ],
        )
        skin.band(TRIM, TAIL, (3, 11), (high - 0.03, high + 0.02), 0.015)
        skin.band(GLOSS, TAIL, (4, 31), (high + 0.3, high + 0.68))
    else:
        lamp = [
            (21, low + 0.05, high - 0.015),
            (26, low + 0.01, high),
            (42, low, high),
            (52, low + 0.02, high),
            (58, high - 0.04, high),
        ]
        skin.gap(TAIL, [(0, bumper + 0.01), (26, bumper + 0.01), (31, low), (33, high + 0.06)])
        skin.gap(TAIL, [(26, bumper + 0.01), (45, bumper + 0.01), (60, bumper + 0.04)])
        skin.band(CHROME, TAIL, (0, 17), (high - 0.05, high - 0.03))
    skin.panel(GLOSS, TAIL, [(u + (u - 43) * 0.04, a - 0.008, b + 0.008) for u, a, b in lamp])
    skin.panel(RUBY, TAIL, lamp, 0.007)
    skin.panel(TAIL_LIGHT, TAIL, [(u, b - min(b - a, 0.2) * 0.5, b - 0.015) for u, a, b in lamp], 0.01)
    skin.band(CHROME, TAIL, (lamp[1][0] + 1, lamp[2][0] - 1), (low + 0.022, low + 0.045), 0.01)
    skin.band(TRIM, TAIL, (0, 36), (skin.up(body.tail, 0.06), skin.up(body.tail, 0.21)))
    skin.band(RUBY, TAIL, (31, 40), (skin.up(body.tail, 0.27), skin.up(body.tail, 0.3)))


def _flank(skin: _Skin, body: Body) -> None:
    m, arch, front = skin.m, body.tyre + ARCH_GAP, min(body.posts[-1][0] + 0.06, body.axles[1] - body.tyre - 0.12)
    sill, rear = skin.up(0, 0.13), body.posts[0][0]
    edges = [rear - 0.06, rear - 1.25] if body.is_working else [body.posts[1][0] + 0.05]
    edges = [y for y in edges if y > body.tail + 0.3]
    if body.tail > 0:
        front, sill = body.nose - 0.35, body.tyre + arch + 0.07
    for y in (front, *edges):
        skin.gap(FLANK, [(y, sill), (y + 0.02, skin.up(y, 0.7)), (y - 0.02, skin.up(y, 0.99))])
    skin.gap(FLANK, [(front, sill), (max(body.axles[0] + arch + 0.09, edges[-1] if body.is_working else -9), sill)])
    if body.is_working:
        for y in edges:
            skin.gap(FLANK, [(y - 0.02, skin.up(y, 1.05)), (y - 0.04, body.roof[2] - 0.14)])
        if body.tail < 0:
            skin.band(TRIM, FLANK, (body.axles[0] + arch + 0.06, front), (sill + 0.16, sill + 0.25), 0.012)
            skin.band(TRIM, FLANK, (body.tail + 0.4, edges[-1]), (skin.up(0, 0.9), skin.up(0, 0.93)))
    else:
        turn = [(body.axles[0] + y, body.tyre + z) for y, z in arc(arch + 0.09, -5, 72, 3)]
        skin.gap(FLANK, [*turn, (rear, skin.up(rear, 0.99))])
        skin.gap(
            FLANK,
            [(body.axles[0] - 0.3 + y, skin.up(body.axles[0], 0.83) + z) for y, z in arc(0.06, 45, 405, 4)],
            0.003,
        )
    for y in (edges[0] + 0.17, rear + 0.19)[: 1 if body.is_working else 2]:
        z = skin.up(y, 0.83)
        skin.band(GLOSS, FLANK, (y - 0.055, y + 0.055), (z - 0.03, z + 0.012), 0.003)
        m.board(TRIM if body.is_working else PAINT, skin.at(FLANK, y, z, 0.012), (0.03, 0.19, 0.028), 0.011)
    y = body.posts[-1][0] - 0.1
    tall = 0.26 if body.is_working else 0.115
    with m.at((body.half + 0.035, y, float(body.deck_at(y)) + SILL + tall / 2), (0, 0, -12)):
        m.board(TRIM if body.is_working else PAINT, (0, 0, 0), (0.17, 0.085, tall), 0.032)
        m.board(CHROME, (0, -0.042, 0), (0.115, 0.004, tall - 0.055), 0)
        m.board(TRIM, (-0.08, 0.01, 0.005 - tall / 2), (0.14, 0.05, 0.03))


def _seats(m: Model, body: Body) -> None:
    front = body.posts[-2][0] + 0.12
    for y in (front,) if body.is_working else (front, body.posts[0][0] + 0.3):
        with m.at((0.36, y, float(body.deck_at(y))), (12, 0, 0)):
            m.board(CABIN, (0, 0, 0.02), (0.48, 0.15, 0.26), 0.05)
            m.board(CABIN, (0, 0, 0.23), (0.24, 0.11, 0.17), 0.04)


def _plate(m: Model, y: float, z: float, turn: float, letters: Sequence[str]) -> None:
    with m.at((0, y, z), (0, 0, turn)):
        m.board(TRIM, (0, 0.012, 0), (0.52, 0.04, 0.125))
        m.board(PLATE, (0, -0.008, 0), (0.5, 0.004, 0.105), 0)
        for x, letter in zip((-0.2, -0.14, -0.08, 0.02, 0.08, 0.14, 0.2), letters, strict=True) if m.detail else ():
            strokes = [(u, 0, 0.005, 0.036) for u in (-0.016, 0.016)] + [
                (0, v, 0.02, 0.005) for v in (0.031, 0, -0.031)
            ]
            for u, v, wide, tall in (
                stroke for stroke, is_drawn in zip(strokes, letter, strict=True) if is_drawn == "1"
            ):
                m.sheet(BLACK, np.array([[(x + u + a, -0.011, v + b) for a in (-wide, wide)] for b in (-tall, tall)]))


def _cargo(m: Model, body: Body) -> None:
    """The right half of a lorry's box, on its frame."""
    rear, front, half, bed = -body.length / 2 + 0.03, body.tail - 0.04, body.width / 2 - 0.012, 0.98
    middle, length, tall = (rear + front) / 2, front - rear, body.height - bed
    m.board(CARGO, (half / 2, middle, bed + tall / 2 - 0.006), (half, length, tall - 0.012), 0)
    for z in (bed + 0.05, body.height - 0.05):
        m.board(ALLOY, (half - 0.02, middle, z), (0.06, length + 0.02, 0.1))
        for y in (rear, front):
            m.board(ALLOY, (half / 2, y, z), (half, 0.03, 0.098))
    for y in np.linspace(rear + 0.02, front - 0.02, 5):
        is_corner = abs(y - middle) > length * 0.4
        m.board(ALLOY if is_corner else CARGO, (half - 0.025, y, bed + tall / 2), (0.066, 0.07, tall - 0.01))
    for x in (0.005, 0.22, 0.75):
        m.tube(ALLOY if x > 0.1 else BLACK, [(x, rear - 0.012, bed), (x, rear - 0.012, body.height - 0.06)], 0.013)
    m.board(BLACK, (0.3, middle + 0.2, 0.72), (0.6, length + 0.2, 0.52), 0)
    m.board(ALLOY, (half - 0.3, 0.45, 0.62), (0.5, 1.0, 0.42), 0.07)
    m.board(TRIM, (half / 2, rear + 0.04, 0.52), (half, 0.08, 0.1))
    m.board(TRIM, (half / 2, rear + 0.04, 0.8), (half, 0.05, 0.17))
    for finish, x in ((TAIL_LIGHT, 0.14), (AMBER, 0.3)):
        m.board(finish, (half - x, rear + 0.01, 0.8), (0.15, 0.04, 0.11))
    guard = arc(body.tyre + 0.07, 0, 195, 8)
    m.sheet(TRIM, np.array([[(x, body.axles[0] + y, body.tyre + z) for y, z in guard] for x in (half, half - 0.5)]))
    with m.at((half - 0.45, body.axles[0], body.tyre), (0, 90, 0)):
        m.turned(TYRE, [(0, -0.12), (body.tyre, -0.12), (body.tyre, 0.12), (0, 0.12)])


def coachwork(body: Body, m: Model) -> None:
    for rows, finishes in (shell(body, m.detail), glasshouse(body, m.detail)):
        m.sheet(finishes, rows)
    skin, is_cab = _Skin(m, body), body.tail > 0
    _nose(skin, body)
    _flank(skin, body)
    _seats(m, body)
    if is_cab:
        _cargo(m, body)
    else:
        _tail(skin, body)
    inner, under = body.half - 0.28, (body.tail + body.nose) / 2
    m.board(BLACK, (inner / 2, under, body.floor + 0.26), (inner, body.nose - body.tail - 0.5, 0.52), 0)
    m.sheet(
        BLACK,
        np.array(
            [
                [(x, y, body.floor + 0.01) for y in (body.axles[1] - 0.4, max(body.axles[0] + 0.4, body.tail + 0.2))]
                for x in (body.half - 0.07, 0)
            ]
        ),
    )
    m.mirror()
    letters = [*m.dice.sample(_LETTERS[:3] + _LETTERS[7:], 3), *m.dice.sample(_LETTERS[3:7], 4)]
    _plate(m, body.nose - 0.004, skin.up(body.nose, 0.39), 180, letters)
    low_plate = is_cab or body.is_working
    height = 0.8 if is_cab else skin.up(body.tail, 0.36 if low_plate else 0.66)
    _plate(m, -body.length / 2 + (0.004 if low_plate else 0.035), height, 0, letters)
    y = body.posts[-1][0] - 0.28
    with m.at((-0.36, y, float(body.deck_at(y)) - 0.02), (65, 0, 0)):
        m.tube(CABIN, [(u, v, 0) for u, v in arc(0.17, 0, 180, 8)], 0.017)


def wheel(body: Body, m: Model) -> None:
    """About its hub. Its outer face looks along +X, and lies at x = 0."""
    rim, sides = 0.6 if body.is_working else 0.7, (12, 20, 32)[m.detail]
    grooves = product((-0.5, -0.36, -0.22), ((1, -0.02), (0.975, -0.015), (0.975, 0.015), (1, 0.02)))
    tread = [(radius, z + step) for z, (radius, step) in grooves] if m.detail > 1 else []
    wall = [(1, -0.11), (0.975, -0.04), (0.92, -0.005), (rim + 0.1, 0.0), (rim, -0.035)]
    with m.at(degrees=(0, 90, 0), scale=body.tyre):
        m.turned(TYRE, [(0, -0.68), (0.93, -0.68), (1, -0.6), *tread, *wall], sides)
        m.turned(ALLOY, [(rim + 0.012, -0.04), (rim + 0.008, -0.005), (rim - 0.035, -0.01), (rim - 0.06, -0.12)], sides)
        if body.is_working:
            m.turned(ALLOY, [(rim - 0.06, -0.12), (0.45, -0.12), (0.32, -0.04), (0.16, -0.04)], sides)
            m.turned(TRIM, [(0.17, -0.05), (0.15, 0.0), (0, 0.0)], 12)
            for x, y in arc(0.41, 0, 315, 7) if m.detail else ():
                m.tube(BLACK, [(x, y, -0.13), (x, y, -0.075)], 0.042, 8)
            return
        m.turned(BLACK, [(rim - 0.06, -0.12), (rim - 0.07, -0.3), (0, -0.3)], sides)
        m.turned(Finish("#6d6a66", 0.5, 1.0), [(0.46, -0.29), (0.46, -0.22), (0, -0.22)], sides)
        m.turned(ALLOY, [(0.2, -0.2), (0.19, -0.05), (0.1, -0.04), (0.09, -0.02), (0, -0.02)], 15)
        for spoke, splay in product(range(5), (-9, 9) if body.length > 4 and m.detail else (0,)):
            with m.at(degrees=(0, 0, spoke * 72 + splay)):
                m.board(ALLOY, (rim / 2 + 0.03, 0, -0.065), (rim - 0.14, 0.06 if splay else 0.15, 0.07), 0.012)
