"""A sports coupé of no make. It stands on the origin with its nose toward +Y."""

from collections.abc import Sequence
from math import cos, exp, pi, sin, tau

import numpy as np
from mathutils import Vector
from mathutils.bvhtree import BVHTree

from ..authoring.modelling import Kit, Point, Row, Solid, block, circle, divided, lettering, rounded, tube

HALF_WIDTH, HALF_LENGTH, FLOOR = 0.9, 2.2, 0.13
AXLES, TYRE, ARCH = (-1.3, 1.32), 0.345, 0.372
# Contours from the sill to the spine: height, and how far the side, the tail and the nose are drawn in.
_CONTOURS = rounded([
    (FLOOR, 0.03, 0.36, 0.06), (0.2, 0.0, 0.17, 0.0), (0.24, 0.035, 0.11, 0.03), (0.34, 0.06, 0.05, 0.03),
    (0.46, 0.03, 0.01, 0.0), (0.585, 0.01, -0.01, 0.0), (0.615, 0.006, 0.0, 0.0), (0.63, 0.004, 0.06, 0.01),
    (0.7, 0.0, 0.08, 0.02), (0.78, -0.004, 0.08, 0.05), (0.795, -0.008, 0.075, 0.06), (0.805, 0.014, 0.075, 0.07),
    (0.83, 0.03, 0.07, 0.08),
    (0.87, 0.07, 0.05, 0.15), (0.915, 0.13, 0.0, 0.24), (0.935, 0.18, 0.0, 0.3), (0.94, 0.26, 0.1, 0.36),
    (0.955, 0.55, 0.28, 0.42), (0.96, HALF_WIDTH, 0.44, 0.45),
])  # fmt: skip
_DECK = rounded([(-2.3, 1.0), (-1.3, 1.04), (-0.2, 0.94), (0.7, 0.92), (1.4, 0.91), (1.95, 0.78), (2.3, 0.6)], 4)
# The glasshouse from tail to scuttle: place, half its width at the belt, and the height of the roof.
_CABIN = rounded([
    (-1.93, 0.42, 0.9), (-1.8, 0.6, 0.965), (-1.3, 0.72, 1.13), (-0.7, 0.77, 1.285), (-0.2, 0.78, 1.3),
    (0.2, 0.78, 1.25), (0.6, 0.76, 1.04), (0.9, 0.66, 0.9), (1.02, 0.4, 0.84),
], 3)  # fmt: skip
_BELT = 0.82
_SECTION = rounded([(1.03, 0.0), (0.93, 0.5), (0.8, 0.88), (0.68, 0.96), (0.35, 1.0), (0.0, 1.0)], 3)
_CORNER = 0.46  # How far the tail's and the nose's corners run along the side.


def _plan(side: float, tail: float, nose: float) -> list[tuple[float, float]]:
    """The right half of a contour, from tail to nose."""
    width, straight = HALF_WIDTH - side, HALF_LENGTH - _CORNER
    turn = [(sin(a) ** 0.62, max(cos(a), 0.0) ** 0.62) for a in np.linspace(0, 1, 22) ** 1.3 * (pi / 2)]
    return [
        *((width * u, -straight - (_CORNER - tail) * v) for u, v in turn),
        *((width, y) for y in np.linspace(-straight, straight, 100)[1:-1].tolist()),
        *((width * u, straight + (_CORNER - nose) * v) for u, v in reversed(turn)),
    ]


def _shell() -> list[list[Point]]:
    """The right half of the body, as rows of points."""
    contours, rows = np.array(_CONTOURS), []
    for level, *insets in _CONTOURS:
        x, y = np.array(_plan(*insets)).T
        deck = np.interp(y, [each[0] for each in _DECK], [each[1] for each in _DECK])
        from_axle = np.minimum(abs(y - AXLES[0]), abs(y - AXLES[1]))
        arch = np.where(from_axle < ARCH, TYRE - 0.01 + np.sqrt(np.maximum(ARCH**2 - from_axle**2, 0)), 0)
        # The contours that would cross a wheel gather on its arch.
        height = np.maximum(level, FLOOR + (arch - FLOOR) / deck)
        x += insets[0] - np.interp(height, contours[:, 0], contours[:, 1])
        z = FLOOR + (height - FLOOR) * deck
        flare = np.exp(-((np.maximum(np.hypot(from_axle, z - TYRE) - ARCH - 0.02, 0) / 0.13) ** 2))
        x *= 1 + 0.065 * flare + 0.035 * np.exp(-(((y - AXLES[0]) / 0.7) ** 2))
        rows.append(list(zip(x.tolist(), y.tolist(), z.tolist(), strict=True)))
    return rows


def _mirrored(solid: Solid, rows: Sequence[Sequence[Row]]) -> None:
    solid.sheet([[(x, y, z) for x, y, z in row] for row in rows])
    solid.sheet([[(-x, y, z) for x, y, z in row] for row in reversed(rows)])


class _Skin:
    """Lays glass, lamps and shut lines on the body. They are drawn as seen from the side, the tail or the top."""

    def __init__(self, kit: Kit, *sheets: Sequence[Sequence[Point]]) -> None:
        whole = Solid()
        for rows in sheets:
            _mirrored(whole, rows)
        self.kit, self.tree = kit, BVHTree.FromPolygons(list(whole.points), whole.faces)

    def at(self, view: str, u: float, v: float, lift: float) -> Point:
        start, way = {
            "side": ((3, u, v), (-1, 0, 0)),
            "tail": ((u + 1e-4, -3, v), (0, 1, 0)),
            "top": ((u + 1e-4, v, 3), (0, 0, -1)),
        }[view]
        place, normal, *_ = self.tree.ray_cast(Vector(start), Vector(way))
        if place is None or normal is None:
            raise ValueError(f"({u}, {v}) is off the body's {view}")
        place += normal * (lift if normal.dot(way) < 0 else -lift)
        return place.x, place.y, place.z

    def panel(self, key: str, view: str, one: Sequence[Row], other: Sequence[Row], lift: float = 0.004) -> None:
        """Fills the space between two lines."""
        rows = [divided(pair, 10) for pair in zip(divided(one, 3), divided(other, 3), strict=True)]
        _mirrored(self.kit[key], [[self.at(view, u, v, lift) for u, v in row] for row in rows])

    def line(self, key: str, view: str, path: Sequence[Row], radius: float, lift: float = 0.0) -> None:
        points = [self.at(view, u, v, lift) for u, v in divided(path, 4)]
        for side in (-1, 1):
            tube(self.kit[key], [(x * side, y, z) for x, y, z in points], radius, 5)


def _glazing(skin: _Skin) -> None:
    sill = rounded([(-1.22, 1.02), (-1.0, 0.97), (-0.5, 0.935), (0.0, 0.92), (0.3, 0.915), (0.62, 0.915)])
    head = rounded([(-1.22, 1.03), (-1.0, 1.125), (-0.55, 1.215), (0.0, 1.205), (0.3, 1.1), (0.62, 0.925)])
    skin.panel("glass", "side", sill, head)
    skin.line("chrome", "side", [*sill, *head[::-1], sill[0]], 0.007, 0.004)
    skin.line("trim", "side", [(-0.52, 0.945), (-0.6, 1.19)], 0.016)
    for edge in (
        rounded([(0.0, -1.72), (0.3, -1.71), (0.46, -1.64), (0.5, -1.2), (0.5, -0.86), (0.35, -0.82), (0.0, -0.83)]),
        rounded([(0.0, 0.2), (0.35, 0.19), (0.52, 0.16), (0.58, 0.5), (0.6, 0.75), (0.35, 0.86), (0.0, 0.88)]),
    ):
        skin.panel("glass", "top", [(0, y) for _, y in edge[6:-6]], edge[6:-6])
        skin.line("trim", "top", [(0, edge[6][1]), *edge[6:-6], (0, edge[-7][1])], 0.009)
    skin.line("tail", "top", [(0, -0.79), (0.17, -0.79)], 0.006, 0.003)


def _flanks(kit: Kit, skin: _Skin) -> None:
    door = [
        (-0.56, 0.89),
        (-0.64, 0.7),
        (-0.6, 0.4),
        (-0.45, 0.26),
        (0.0, 0.26),
        (0.7, 0.26),
        (0.76, 0.5),
        (0.68, 0.84),
    ]
    skin.line("trim", "side", rounded(door), 0.004)
    skin.panel("trim", "side", [(-0.5, 0.715), (-0.3, 0.715)], [(-0.5, 0.75), (-0.3, 0.745)])
    skin.line("body", "side", [(-0.49, 0.745), (-0.31, 0.74)], 0.011, 0.012)
    skin.panel(
        "trim", "side", [(-0.82, 0.3), (-0.76, 0.45), (-0.84, 0.64)], [(-0.7, 0.3), (-0.68, 0.45), (-0.73, 0.66)]
    )
    skin.line("trim", "side", circle(-0.98, 0.83, 0.045, 10), 0.003)
    skin.line("amber", "side", [(-1.86, 0.55), (-1.77, 0.55)], 0.008)
    for side in (-1, 1):
        block(kit["trim"], (0.7 * side, -0.9, 0.1), (0.95 * side, 0.92, 0.135), 0.012)
        kit["trim"].beam((0.78 * side, 0.47, 0.9), (0.92 * side, 0.44, 0.96), 0.035)
        shell = [(0.4, 0.92), (0.41, 1.0), (0.45, 0.95), (0.49, 0.65), (0.51, 0.1)]
        oval = circle(0, 0, 1, 14)[:0:-1]
        rings = [[(0.96 * side + u * 0.1 * r, y, 0.985 + v * 0.055 * r) for u, v in oval] for y, r in shell]
        kit["body"].loft(rings)
        kit["chrome"].face(rings[0][::-1])


def _tail(kit: Kit, skin: _Skin) -> None:
    skin.panel("glass", "tail", [(0, 0.735), (0.3, 0.735), (0.42, 0.68), (0.8, 0.68), (0.89, 0.74)],
               [(0, 0.85), (0.3, 0.85), (0.42, 0.85), (0.8, 0.845), (0.87, 0.825)], 0.005)  # fmt: skip
    skin.line("tail", "tail", [(0, 0.822), (0.4, 0.822), (0.7, 0.822), (0.865, 0.81)], 0.006, 0.008)
    for x in (0.52, 0.72):
        loop = [
            (0, 0.785),
            (0.085, 0.785),
            (0.08, 0.745),
            (0.055, 0.705),
            (-0.06, 0.705),
            (-0.08, 0.745),
            (-0.085, 0.785),
            (0, 0.785),
        ]
        skin.line("tail", "tail", rounded([(x + u, z) for u, z in loop], 1), 0.007, 0.008)
        for z in (0.73, 0.745, 0.76):
            skin.line("trim", "tail", [(x - 0.07, z), (x + 0.07, z)], 0.004, 0.009)
        skin.panel("ember", "tail", [(x - 0.06, 0.71), (x + 0.06, 0.71)], [(x - 0.08, 0.78), (x + 0.08, 0.78)], 0.008)
    lettering(kit["chrome"], "NOTTE", (0, skin.at("tail", 0, 0.775, 0.012)[1], 0.775), 0.034, 0.08)
    skin.panel("trim", "tail", [(0, 0.19), (0.3, 0.19), (0.42, 0.19), (0.66, 0.19), (0.8, 0.19)],
               [(0, 0.57), (0.31, 0.57), (0.42, 0.39), (0.66, 0.39), (0.78, 0.3)], 0.005)  # fmt: skip
    skin.panel("trim", "tail", [(0.8, 0.42), (0.79, 0.56)], [(0.85, 0.38), (0.87, 0.57)])
    for z in (0.44, 0.48, 0.52):
        skin.line("carbon", "tail", [(0.8, z), (0.855, z)], 0.007, 0.006)
    skin.line("ember", "tail", [(0.52, 0.45), (0.72, 0.45)], 0.009)
    skin.line("trim", "tail", [(0, 0.645), (0.3, 0.645), (0.6, 0.645), (0.8, 0.645), (0.92, 0.66)], 0.003, 0.001)
    y = -HALF_LENGTH - 0.02
    block(kit["plate"], (-0.23, y, 0.42), (0.23, y + 0.03, 0.535), 0.004)
    lettering(kit["trim"], "WET 247", (0, y, 0.477), 0.064, 0.085)
    for x in (-0.33, -0.11, 0.11, 0.33):
        block(kit["trim"], (x - 0.006, y + 0.02, 0.13), (x + 0.006, -1.7, 0.3))
    for x in (-0.63, -0.51, 0.51, 0.63):
        pipe = [(0.05, 0.3), (0.052, 0.03), (0.047, 0.025), (0.043, 0.03), (0.042, 0.06)]
        rings = [[(u, y + depth, v) for u, v in circle(x, 0.29, r, 16)[1:]] for r, depth in pipe]
        kit["chrome"].loft(rings, cap=False)
        kit["trim"].face(rings[-1])


def _wing(kit: Kit) -> None:
    foil = [(0.15, 0.0), (0.12, 0.014), (0.0, 0.02), (-0.15, 0.05), (-0.15, 0.042), (0.0, -0.012), (0.12, -0.014)]
    spans = np.linspace(-0.84, 0.84, 15).tolist()
    kit["body"].loft(
        [[(x, y - 2.06 + 0.07 * x * x, z + 1.14 + 0.02 * exp(-6 * x * x)) for y, z in foil] for x in spans]
    )
    plate = [(-1.86, 1.12), (-1.88, 1.17), (-2.19, 1.205), (-2.17, 1.13), (-2.05, 1.11)]
    stay = [(-1.88, 0.92), (-2.02, 1.14), (-2.09, 1.15), (-1.98, 0.92)]
    for outline, x in ((plate, -0.85), (plate, 0.84), (stay, -0.48), (stay, 0.47)):
        rings = [[(x + across, y, z) for y, z in outline] for across in (0, 0.012)]
        kit["carbon"].loft(rings)
        kit["carbon"].face(rings[0][::-1])


def _wheel(kit: Kit) -> None:
    """About its hub, facing +X."""

    def spun(key: str, profile: Sequence[Row]) -> None:
        kit[key].loft([[(x, u, v) for u, v in circle(0, 0, r, 40)[1:]] for r, x in profile], cap=False)

    tread = [
        (TYRE - depth, x + step)
        for x in (-0.2, -0.14, -0.08)
        for depth, step in ((0, 0), (0.01, 0), (0.01, 0.012), (0, 0.012))
    ]
    spun(
        "rubber",
        [
            (0.0, -0.28),
            (0.32, -0.28),
            (TYRE, -0.25),
            *tread,
            (TYRE, -0.035),
            (0.335, -0.008),
            (0.31, 0.006),
            (0.285, 0.004),
            (0.27, -0.006),
        ],
    )
    spun("alloy", [(0.274, -0.008), (0.272, 0.006), (0.26, 0.006), (0.252, -0.012), (0.245, -0.07)])
    spun("trim", [(0.245, -0.07), (0.24, -0.15), (0.0, -0.15)])
    spun("chrome", [(0.2, -0.11), (0.2, -0.09), (0.11, -0.09)])
    spun("alloy", [(0.075, -0.09), (0.07, -0.035), (0.035, -0.035), (0.03, -0.02), (0.0, -0.018)])
    for spoke in range(5):
        for way in (-1, 1):
            inner, outer = tau * spoke / 5 + way * 0.25, tau * spoke / 5 + way * 0.17
            root, tip = (-0.045, 0.05 * cos(inner), 0.05 * sin(inner)), (-0.008, 0.258 * cos(outer), 0.258 * sin(outer))
            kit["alloy"].beam(root, tip, 0.026, 0.018, 6)
    tube(kit["caliper"], [(-0.085, 0.175 * cos(a), 0.175 * sin(a)) for a in (-0.3, -0.1, 0.1, 0.3, 0.5)], 0.036)


def coupe(kit: Kit, steering: float = 0.0) -> None:
    shell = _shell()
    cabin = [[(u * width, y, _BELT + v * (roof - _BELT)) for y, width, roof in _CABIN] for u, v in _SECTION]
    _mirrored(kit["body"], shell)
    _mirrored(kit["body"], cabin)
    _mirrored(
        kit["trim"],
        [[(x * 0.7, y, z) for x, y, z in shell[0]], [(x - 0.003 * (x > 0.1), y, z) for x, y, z in shell[0]]],
    )
    block(kit["trim"], (-0.66, -1.85, FLOOR), (0.66, 2.0, 0.7))
    skin = _Skin(kit, shell, cabin)
    _glazing(skin)
    _flanks(kit, skin)
    _tail(kit, skin)
    _wing(kit)
    for y, track, turn in ((AXLES[0], 0.975, 0.0), (AXLES[1], 0.94, steering)):
        for side in (-1, 1):
            with kit.at((track * side, y, TYRE - 0.008), 90 - 90 * side + turn):
                _wheel(kit)
