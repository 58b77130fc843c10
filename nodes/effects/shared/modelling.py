"""Plain solids for blockouts. Faces that rest on something are left out, so they take no room in a baked texture."""

from collections.abc import Sequence
from itertools import pairwise
from math import cos, pi, radians, sin, tau
from typing import Any

import bpy
from mathutils import Matrix, Vector

type Point = tuple[float, float, float]
type Span = tuple[float, float]
type Rect = tuple[float, float, float, float]  # West, south, east, north.


def grown(rect: Rect, by: float) -> Rect:
    return rect[0] - by, rect[1] - by, rect[2] + by, rect[3] + by


def corners(rect: Rect, z: float) -> list[Point]:
    west, south, east, north = rect
    return [(west, south, z), (east, south, z), (east, north, z), (west, north, z)]


def box_blockout(x: float, y: float, z: float) -> tuple[tuple[Point, ...], tuple[tuple[int, ...], ...]]:
    """The corners and faces of a box of this size that stands on the origin."""
    rect, sides = (-x / 2, -y / 2, x / 2, y / 2), ((i, (i + 1) % 4, (i + 1) % 4 + 4, i + 4) for i in range(4))
    return (*corners(rect, 0.0), *corners(rect, z)), (*sides, (3, 2, 1, 0), (4, 5, 6, 7))


def placing(location: Point, heading: float = 0.0, scale: float = 1.0) -> Any:
    return Matrix.Translation(location) @ Matrix.Rotation(radians(heading), 4, "Z") @ Matrix.Scale(scale, 4)


class Solid:
    """Faces that become one object, or one piece of a kit."""

    def __init__(self) -> None:
        self.points: dict[Point, int] = {}
        self.faces: list[list[int]] = []
        self.matrix: Any = None

    def face(self, points: Sequence[Point]) -> None:
        placed = points if self.matrix is None else (self.matrix @ Vector(point) for point in points)
        rounded = ((round(p[0], 4), round(p[1], 4), round(p[2], 4)) for p in placed)
        indices = list(dict.fromkeys(self.points.setdefault(point, len(self.points)) for point in rounded))
        if len(indices) > 2:
            self.faces.append(indices)

    def loft(self, rings: Sequence[Sequence[Point]], cap: bool = True) -> None:
        """A skin over closed rings that run anticlockwise, from the lowest up."""
        for low, high in pairwise(rings):
            for i in range(len(low)):
                self.face([low[i - 1], low[i], high[i], high[i - 1]])
        if cap:
            self.face(rings[-1])

    def box(self, rect: Rect, bottom: float, top: float, chamfer: float = 0.03) -> None:
        self.moulding(rect, [(0, bottom), (0, top - chamfer), (-chamfer, top)])

    def moulding(self, rect: Rect, profile: Sequence[tuple[float, float]], cap: bool = True) -> None:
        """A profile of (outward, height) run around a rectangle."""
        self.loft([corners(grown(rect, out), z) for out, z in profile], cap)

    def turned(self, x: float, y: float, profile: Sequence[tuple[float, float]], sides: int = 16) -> None:
        """A profile of (radius, height) turned about an upright axis."""
        angles = [tau * i / sides for i in range(sides)]
        self.loft([[(x + r * cos(a), y + r * sin(a), z) for a in angles] for r, z in profile])

    def beam(self, start: Point, end: Point, width: float, end_width: float | None = None, sides: int = 4) -> None:
        """A bar, a pole or a rope."""
        turn = (Vector(end) - Vector(start)).to_track_quat("Z", "Y")
        spokes = [turn @ Vector((cos(tau * (i + 0.5) / sides), sin(tau * (i + 0.5) / sides), 0)) for i in range(sides)]
        ends = ((start, width), (end, width if end_width is None else end_width))
        rings: Any = [[Vector(middle) + spoke * size * 0.65 for spoke in spokes] for middle, size in ends]
        self.loft(rings)
        self.face(rings[0][::-1])

    def block(self, x: Span, y: Span, z: Span, chamfer: float = 0.0) -> None:
        """A box that is seen from -Y. One that reaches into the wall at y = 0 has no back."""
        (left, right), (front, back), (low, high) = x, y, z
        steps = [(0.0, back), (0.0, front + chamfer), (chamfer, front)] if chamfer else [(0.0, back), (0.0, front)]
        outlines = [
            ([(left + c, low + c), (right - c, low + c), (right - c, high - c), (left + c, high - c)], at)
            for c, at in steps
        ]
        self.forward([[(across, at, up) for across, up in outline] for outline, at in outlines])

    def plate(self, outline: Sequence[Span], y: Span) -> None:
        """As `block`, for an anticlockwise outline of x and z."""
        self.forward([[(across, at, up) for across, up in outline] for at in reversed(y)])

    def forward(self, rings: Sequence[Sequence[Point]]) -> None:
        self.loft(rings)
        if rings[0][0][1] <= 0:
            self.face(rings[0][::-1])

    def sheet(self, rows: Sequence[Sequence[Point]]) -> None:
        """An open skin over rows of points."""
        for near, far in pairwise(rows):
            for i in range(1, len(near)):
                self.face([near[i - 1], near[i], far[i], far[i - 1]])

    def wall(
        self,
        start: Point,
        end: Point,
        top: float,
        openings: Sequence[tuple[float, float, float, float]],
        depth: float,
        dark: "Solid | None",
    ) -> None:
        """A face seen with `start` on the left, with round-headed recesses (middle, width, sill, crown) in metres.

        Their backs go into `dark`, or stay in this solid.
        """
        length = ((end[0] - start[0]) ** 2 + (end[1] - start[1]) ** 2) ** 0.5
        dx, dy, foot = (end[0] - start[0]) / length, (end[1] - start[1]) / length, start[2]

        def at(along: float, z: float, inward: float = 0.0) -> Point:
            return start[0] + dx * along - dy * inward, start[1] + dy * along + dx * inward, z

        done = 0.0
        for middle, width, sill, crown in openings:
            left, right, spring = middle - width / 2, middle + width / 2, foot + crown - width / 2
            arch = [(middle + width / 2 * cos(pi * i / 8), spring + width / 2 * sin(pi * i / 8)) for i in range(9)]
            outline = [(left, foot + sill), (right, foot + sill), *arch]
            self.face([at(done, foot), at(left, foot), at(*outline[0]), at(left, spring), at(left, top), at(done, top)])
            self.face([at(left, foot), at(right, foot), at(*outline[1]), at(*outline[0])])
            self.face([*(at(*p) for p in reversed(arch)), at(right, top), at(left, top)])
            for a, b in pairwise([*outline, outline[0]][0 if sill else 1 :]):  # A doorway stands on the ground's face.
                self.face([at(*a), at(*b), at(*b, depth), at(*a, depth)])
            (dark or self).face([at(*p, depth) for p in outline])
            done = right
        self.face([at(done, foot), at(length, foot), at(length, top), at(done, top)])

    def place(
        self, scene: bpy.types.Scene, name: str, material: bpy.types.Material | None = None, smooth: bool = False
    ) -> Any:
        mesh: Any = bpy.data.meshes.new(name)
        mesh.from_pydata(list(self.points), [], self.faces)
        mesh.validate()  # Two solids that meet can share a face.
        if smooth:
            mesh.shade_smooth()
            mesh.set_sharp_from_angle(angle=0.6)
        if material:
            mesh.materials.append(material)
        ob = bpy.data.objects.new(name, mesh)
        scene.collection.objects.link(ob)
        return ob
