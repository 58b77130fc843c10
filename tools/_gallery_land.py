"""Hills, boulders and trunks for the gallery's sets: plain meshes, shaped by noise."""

from collections.abc import Callable, Sequence
from math import cos, sin, sinh, tau
from random import Random

import bmesh
import bpy
from bpy.types import Object, Scene
from mathutils import Vector, noise

from scaena.nodes.effects.shared.modelling import Point

type Relief = Callable[[float, float], float]


def clouds(x: float, y: float, size: float, z: float = 0.0) -> float:
    return noise.noise(Vector((x / size + 3.3, y / size + 7.1, z / size + 0.4)))


def hills(x: float, y: float) -> float:
    """Level at the origin, and rising into hills to the north."""
    away = min((x * x + y * y) ** 0.5 / 70, 1.0)
    rise = clouds(x, y, 60) * 16 + clouds(x, y, 19) * 3 + max(y, 0.0) * 0.11
    return rise * away**1.5 + (clouds(x, y, 5) * 0.5 + clouds(x, y, 1.4) * 0.1) * min(away * 20, 1.0)


def mesh(scene: Scene, name: str, points: Sequence[Sequence[float]], faces: Sequence[Sequence[int]]) -> Object:
    data = bpy.data.meshes.new(name)
    data.from_pydata(points, [], faces)
    data.shade_smooth()
    scene.collection.objects.link(ob := bpy.data.objects.new(name, data))
    return ob


def sheet(scene: Scene, name: str, rows: Sequence[Sequence[Sequence[float]]], closed: bool = False) -> Object:
    width = len(rows[0])
    corners = [
        (j * width + i, j * width + (i + 1) % width) for j in range(len(rows) - 1) for i in range(width - 1 + closed)
    ]
    return mesh(
        scene, name, [point for row in rows for point in row], [(a, b, b + width, a + width) for a, b in corners]
    )


def diced(ob: Object, pixels: float = 2.0) -> Object:
    """Cycles cuts its faces to about this size, and the gallery then lets the material's height move them."""
    modifier = ob.modifiers.new("Dicing", "SUBSURF")
    modifier.subdivision_type, modifier.levels = "SIMPLE", 0
    modifier.use_adaptive_subdivision, modifier.adaptive_pixel_size = True, pixels
    bpy.context.scene.cycles.offscreen_dicing_scale = 16
    return ob


def fused(scene: Scene, parts: Sequence[Object], voxel: float, smoothing: int) -> Object:
    """One skin around all the parts, with fillets where they meet."""
    whole = bmesh.new()
    for part in parts:
        whole.from_mesh(part.data)
    bmesh.ops.holes_fill(whole, edges=whole.edges[:])
    whole.to_mesh((ob := mesh(scene, "Fused", [], [])).data)
    whole.free()
    bpy.data.batch_remove(parts)
    ob.modifiers.new("Skin", "REMESH").voxel_size = voxel
    ob.modifiers.new("Fillets", "SMOOTH").iterations = smoothing
    ob.data = bpy.data.meshes.new_from_object(ob.evaluated_get(bpy.context.evaluated_depsgraph_get()))
    ob.modifiers.clear()
    ob.data.shade_smooth()
    return ob


def terrain(
    scene: Scene, relief: Relief = hills, close: bool = False, sway: Callable[[float], float] = lambda y: 0.0
) -> Object:
    """Ground 500 m wide, or 28 m if `close`, whose faces are finest at the origin. `sway` moves each row east."""
    steps = [sinh(i / 38) * 1.2 for i in range(-120, 121)] if close else [sinh(i / 14) * 0.8 for i in range(-90, 91)]
    return sheet(scene, "Terrain", [[(x + sway(y), y, relief(x, y)) for x in steps] for y in steps])


def stalks(scene: Scene, roots: Sequence[Point], tall: float, count: int = 40) -> Object:
    """A tuft of long grass or of reeds at each root. A few of its stems are taller, and bear seed."""
    dice, points, faces = Random(2), [], []
    for root in roots:
        size = tall * dice.uniform(0.5, 1.2)
        for _ in range(count):
            lean = Vector((dice.gauss(0, 0.35), dice.gauss(0, 0.35), 0))
            side = Vector((dice.gauss(0, 1), dice.gauss(0, 1), 0)).normalized() * (0.002 + tall * 0.005)
            foot, reach, first = Vector(root) + lean * tall * 0.35, size * dice.uniform(0.4, 1.0), len(points)
            outline = {0.0: 1.05, 0.4: 0.9, 0.75: 0.5, 1.0: 0.05}
            if dice.random() < 0.06:
                reach, lean, outline = size * 1.6, lean * 0.6, {0.0: 0.3, 0.78: 0.2, 0.86: 1.4, 1.0: 0.05}
            for share, width in outline.items():
                middle = foot + (lean * share + Vector((0, 0, 1 - lean.length * share * 0.5))) * (share * reach)
                points += [middle + side * (sign * width) for sign in (-1, 1)]
            faces += [(i, i + 1, i + 3, i + 2) for i in range(first, first + 6, 2)]
    return mesh(scene, "Stalks", points, faces)


def boulder(scene: Scene, middle: Point, half: Point, seed: int, blunt: float = 14.0, detail: int = 5) -> Object:
    """A ball cut by planes. The larger `blunt`, the sharper the edges between them."""
    dice, ball = Random(seed), bmesh.new()
    bmesh.ops.create_icosphere(ball, subdivisions=detail, radius=1.0)
    sides = [(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)]
    planes = [Vector([part + dice.gauss(0, 0.22) for part in side]).normalized() for side in sides]
    planes += [Vector([dice.gauss(0, 1) for _ in range(3)]).normalized() * dice.uniform(0.8, 1.0) for _ in range(12)]
    points = []
    for vertex in ball.verts:
        point = vertex.co / sum(max(vertex.co.dot(plane), 0.0) ** blunt for plane in planes) ** (1 / blunt)
        point *= 1 + noise.fractal(point * 1.3 + Vector((seed, 0, 0)), 1.1, 2.2, 4) * 0.06
        points.append(Vector(middle) + point * Vector(half))
    faces = [[vertex.index for vertex in face.verts] for face in ball.faces]
    ball.free()
    return mesh(scene, "Boulder", points, faces)


def strewn(scene: Scene, places: Sequence[tuple[float, float, float, float]]) -> Object:
    """A small, sharp stone at each place, which is given with its radius."""
    dice, heap = Random(9), bmesh.new()
    for *middle, size in places:
        half = Vector((dice.uniform(0.7, 1.4), dice.uniform(0.7, 1.4), 0.7)) * size
        corners = (Vector([dice.gauss(0, 1) for _ in range(3)]).normalized() * half for _ in range(16))
        points = [corner + Vector(middle) for corner in corners]
        stone = bmesh.new()
        bmesh.ops.convex_hull(stone, input=[stone.verts.new(point) for point in points])
        made = {vertex: heap.verts.new(vertex.co) for vertex in stone.verts}
        for face in stone.faces:
            heap.faces.new([made[vertex] for vertex in face.verts])
        stone.free()
    heap.to_mesh((ob := mesh(scene, "Stones", [], [])).data)
    heap.free()
    return ob


def limb(scene: Scene, start: Point, end: Point, girth: tuple[float, float], flare: float = 0.0) -> Object:
    """A tapering, slightly crooked trunk or bough, whose foot spreads into roots by `flare`."""
    run = Vector(end) - Vector(start)
    turn, rows = run.to_track_quat("Z", "Y"), []
    for step in range(61):
        share = (step / 60) ** 1.5
        middle = Vector(start) + run * share
        middle += noise.noise_vector(middle * 0.5) * (0.22 * share)
        roots, row = flare * 0.04 ** (run.length * share), []
        for angle in (tau * i / 48 for i in range(48)):
            out = turn @ Vector((cos(angle), sin(angle), 0))
            swell = (
                1
                + noise.noise((middle + out * 0.4) * 1.7) * 0.13
                + roots * (1 + 0.55 * sin(angle * 5 + sin(angle * 2)))
            )
            row.append(middle + out * (girth[0] + (girth[1] - girth[0]) * share) * swell)
        rows.append(row)
    return sheet(scene, "Limb", rows, closed=True)
