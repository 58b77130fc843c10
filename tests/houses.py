"""Blockouts for buildings, and a surveyor who inspects what has grown on them."""

from collections import Counter
from math import cos, sin, tau

import bpy  # isort: skip
import bmesh
import numpy as np
from glbs import validator_errors
from helpers import block_counts, read_image, run_python
from mathutils import Vector
from mathutils.bvhtree import BVHTree

import scaena
from scaena.nodes.effects.shared.houses.kit import FINISHES
from scaena.scene.meshes import read

STYLES = ("roman", "tenement", "shack", "warehouse", "cottage", "keep")


def placed(points, faces, name="Cube", edges=()):
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(points, edges, faces)
    bpy.context.scene.collection.objects.link(ob := bpy.data.objects.new(name, mesh))
    return ob


def prism(outline, top, bottom=0.0, name="Cube"):
    """Over an anticlockwise outline."""
    n = len(outline)
    sides = [(i, (i + 1) % n, (i + 1) % n + n, i + n) for i in range(n)]
    points = [(x, y, z) for z in (bottom, top) for x, y in outline]
    return placed(points, [*sides, range(n)[::-1], range(n, 2 * n)], name)


def box(size=(7, 6, 6.2), at=(0, 0, 0), turn=0.0, name="Cube"):
    """A scaled cube that stands on `at`. Its faces look south, east, north, west, down and up."""
    ob = prism([(-1, -1), (1, -1), (1, 1), (-1, 1)], 1, -1, name)
    ob.scale, ob.location, ob.rotation_euler.z = np.array(size) / 2, np.add(at, (0, 0, size[2] / 2)), turn
    return ob


def ground(slope=0.0):
    return placed([(x, y, y * slope) for x, y in ((-90, -90), (90, -90), (90, 90), (-90, 90))], [range(4)], "Ground")


def tower(radius, top, sides=24):
    return prism([(radius * cos(tau * i / sides), radius * sin(tau * i / sides)) for i in range(sides)], top)


def edited(ob, change):
    mesh = bmesh.new()
    mesh.from_mesh(ob.data)
    change(mesh)
    mesh.to_mesh(ob.data)
    return ob


def imported(ob):
    """In triangles, each with vertices of its own."""
    edited(ob, lambda mesh: bmesh.ops.triangulate(mesh, faces=mesh.faces))
    return edited(ob, lambda mesh: bmesh.ops.split_edges(mesh, edges=mesh.edges))


def joined(*objects):
    bpy.context.view_layer.update()
    with bpy.context.temp_override(active_object=objects[0], selected_editable_objects=objects):
        bpy.ops.object.join()
    return objects[0]


def cut(ob, cutter):
    ob.modifiers.new("Boolean", "BOOLEAN").object = cutter
    cutter.hide_render = True


def footprint(dice):
    """An L, a T, a U, a skewed four-sided plot, or a block with one corner cut off."""
    w, d, a, b = (dice.uniform(low, high) for low, high in ((9, 15), (8, 13), (0.35, 0.6), (0.35, 0.6)))
    t, skew = dice.uniform(0.27, 0.36), [dice.uniform(-0.12, 0.12) for _ in range(4)]
    shapes = (
        [(0, 0), (1, 0), (1, b), (a, b), (a, 1), (0, 1)],
        [(0, 0), (1, 0), (1, b), (1 - t, b), (1 - t, 1), (t, 1), (t, b), (0, b)],
        [(0, 0), (1, 0), (1, 1), (1 - t, 1), (1 - t, b), (t, b), (t, 1), (0, 1)],
        [(skew[0], 0), (1, skew[1]), (1 + skew[2], 1), (0, 1 + skew[3])],
        [(0, 0), (0.7, 0), (1, 0.35), (1, 1), (0, 1)],
    )
    return [((x - 0.5) * w, (y - 0.5) * d) for x, y in dice.choice(shapes)]


class House:
    """An object as it is rendered, in the world. Part 0 is its own mesh, and the others are its pieces."""

    def __init__(self, *objects):
        corners, parts, finishes, polygons, self.materials = [], [], [], [], Counter()
        graph = bpy.context.evaluated_depsgraph_get()
        for number, each in enumerate(graph.object_instances, 1):
            if (
                each.object.type == "MESH"
                and (each.parent or each.object).original in objects
                and len((mesh := each.object.data).polygons)
            ):
                matrix = np.array(each.matrix_world)
                points = read(mesh.vertices, "co", 3) @ matrix[:3, :3].T + matrix[:3, 3]
                triangles = read(mesh.loop_triangles, "vertices", 3, np.int32)
                corners.append(points[triangles[:, ::-1] if np.linalg.det(matrix) < 0 else triangles])
                faces = read(mesh.loop_triangles, "polygon_index", 1, np.int32)
                finish = mesh.attributes.get("scaena_finish")
                finishes.append(read(finish.data, "value", 1, np.int32)[faces] if finish else faces * 0)
                polygons.append(faces.astype(int) + number * 10**7)
                parts.append(np.full(len(faces), number * each.is_instance))
                slots = read(mesh.polygons, "material_index", 1, np.int32)[faces]
                worn = [material and material.original for material in mesh.materials] or [None]
                self.materials.update((FINISHES[f], worn[s]) for f, s in zip(finishes[-1], slots.tolist(), strict=True))
        self.corners, self.parts, self.finishes, self.faces = map(np.concatenate, (corners, parts, finishes, polygons))
        self.crosses = np.cross(self.corners[:, 1] - self.corners[:, 0], self.corners[:, 2] - self.corners[:, 0])
        self.tree = _tree(self.corners)
        self.warnings = [
            w.message for ob in objects for m in ob.modifiers if m.type == "NODES" for w in m.node_warnings
        ]

    def of(self, finish):
        """The triangles of the house's own mesh that have a finish."""
        return self.corners[(self.finishes == FINISHES.index(finish)) & (self.parts == 0)]

    def wears(self, finish):
        """The material that most of a finish has."""
        return next(material for (name, material), _ in self.materials.most_common() if name == finish)

    def openings(self):
        """For each pane of glass: the middle of its sill, its normal, its width and its height."""
        found, chosen = [], (self.finishes == FINISHES.index("room")) & (self.parts == 0)
        for face in np.unique(self.faces[chosen]):
            points, cross = self.corners[self.faces == face].reshape(-1, 3), self.crosses[self.faces == face].sum(0)
            normal = cross / np.linalg.norm(cross)
            across = points @ (side := np.cross((0, 0, 1), normal))
            sill = normal * (points[0] @ normal) + side * (across.min() + across.max()) / 2 + (0, 0, points[:, 2].min())
            found.append((sill, normal, np.ptp(across), np.ptp(points[:, 2])))
        return found

    def hit(self, start, direction):
        """The point, the normal and the finish of what a ray meets first."""
        point, normal, index, _ = self.tree.ray_cast(Vector(start), Vector(direction).normalized())
        return (np.array(point), np.array(normal), FINISHES[self.finishes[index]]) if point else (None, None, None)

    def faults(self, level=lambda x, y: 0.0, rays=6000):
        """Where someone who walks or flies around it sees the back of a face, or two faces in one place."""
        dice, found = np.random.default_rng(0), []
        far = np.linalg.norm(np.ptp(self.corners, axis=(0, 1))) + 10
        areas = np.linalg.norm(self.crosses, axis=1) ** 0.6
        aims = self.corners[dice.choice(len(areas), rays, p=areas / areas.sum())]
        for aim, way in zip(
            np.einsum("ij,ijk->ik", dice.dirichlet((1, 1, 1), rays), aims), dice.normal(size=(rays, 3)), strict=True
        ):
            eye = aim + way / np.linalg.norm(way[:2]) * far
            eye[2] = level(*eye[:2]) + 1.0 + max(way[2], 0) * far
            direction = Vector(aim - eye).normalized()
            point, normal, index, _ = self.tree.ray_cast(Vector(eye), direction)
            if not point or point.z < level(*point.xy) + 0.01 or not self._is_well_inside(index, point):
                continue
            if normal.dot(direction) > 0.02:
                found.append(("back", FINISHES[self.finishes[index]], self.parts[index], point.to_tuple(2)))
            for _, other_normal, other, _ in self.tree.find_nearest_range(point, 1e-4):
                if other != index and normal.dot(other_normal) > 0.99999 and self._is_well_inside(other, point):
                    names = f"{FINISHES[self.finishes[index]]} and {FINISHES[self.finishes[other]]}"
                    found.append(("flicker", names, (self.parts[index], self.parts[other]), point.to_tuple(2)))
        return found + self._floating(level)

    def _is_well_inside(self, index, point):
        corners = self.corners[index]
        sides = np.roll(corners, -1, axis=0) - corners
        return (
            np.linalg.norm(np.cross(sides, np.array(point) - corners), axis=1) > 0.002 * np.linalg.norm(sides, axis=1)
        ).all()

    def _floating(self, level):
        """Each piece must touch the house, the ground, or another piece."""
        found = []
        for part in np.unique(self.parts)[1:]:
            own = self.parts == part
            points = self.corners[own].reshape(-1, 3)
            if (points[:, 2] < level(points[:, 0], points[:, 1]) + 0.01).any():
                continue
            near = (
                index
                for point in points[:: len(points) // 40 + 1]
                for _, _, index, _ in self.tree.find_nearest_range(point, 0.02)
            )
            if all(own[index] for index in near) and all(
                own[index] for _, index in _tree(self.corners[own]).overlap(self.tree)
            ):
                found.append(("floats", FINISHES[self.finishes[own][0]], part, Vector(points.mean(axis=0)).to_tuple(2)))
        return found


def _tree(corners):
    return BVHTree.FromPolygons(corners.reshape(-1, 3).tolist(), np.arange(corners.size // 3).reshape(-1, 3).tolist())


def check_that_they_ship(objects, picture, before, folder, texture_size):
    """They give the same `picture` without the add-on, export whole, and come off down to the block counts `before`."""
    triangles = len(House(*objects).corners)
    bpy.ops.wm.save_as_mainfile(filepath=str(folder / "built.blend"))
    script = "import bpy; bpy.ops.wm.open_mainfile(filepath='built.blend', use_scripts=False)\n"
    script += "bpy.context.scene.render.filepath = '//plain.exr'; bpy.ops.render.render(write_still=True)"
    assert run_python("-c", script, cwd=folder).returncode == 0
    assert np.array_equal(read_image(folder / "plain.exr"), picture)

    report = scaena.export_gltf(folder / "built.glb", texture_size=texture_size, samples=1)
    assert all("blurred" in line for line in report.warnings) and not validator_errors(folder / "built.glb")
    for ob in objects:
        scaena.remove_effect(ob)
    assert block_counts() == before
    bpy.ops.import_scene.gltf(filepath=str(folder / "built.glb"))
    assert sum(len(ob.data.loop_triangles) for ob in bpy.context.selected_objects if ob.type == "MESH") >= triangles
