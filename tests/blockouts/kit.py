"""Small modelling helpers for the labelled blockouts.

Lengths are in metres and angles are in degrees. A shape is placed by the middle of its base, and its front faces -Y.
A kind of None marks a thing that gets no label.
"""

import math
import random
from contextlib import contextmanager
from itertools import pairwise
from typing import NamedTuple

import bpy

# isort: split
# These modules only exist once bpy has been imported.
import bmesh
from mathutils import Euler, Matrix, Vector

KINDS = (
    "terrain",
    "road",
    "pavement",
    "building",
    "tower",
    "roof",
    "wall",
    "stairs",
    "column",
    "tree",
    "lamp",
    "vehicle",
    "sign",
    "prop",
    "interior",
    "water",
)


class Label(NamedTuple):
    """One part. Its faces are None for a whole object, or else polygon indices of the mesh before modifiers."""

    object: bpy.types.Object
    faces: list[int] | None
    kind: str


def bump(x, y, cx, cy, radius):
    """Return the height of a smooth hill that is one metre tall."""
    return math.exp(-((x - cx) ** 2 + (y - cy) ** 2) / radius**2)


def ripple(x, y, length):
    """Return an uneven wave that stays between -1 and 1."""
    x, y = x / length, y / length
    return 0.6 * math.sin(x + 0.7) * math.cos(1.3 * y) + 0.4 * math.sin(2.1 * x - 1.7 * y + 2)


def ease(value, low, high):
    """Rise smoothly from 0 at low to 1 at high."""
    t = min(1, max(0, (value - low) / (high - low)))
    return t * t * (3 - 2 * t)


def ring(count, radius, start=0):
    """Return the x, the y and the bearing of points spaced evenly on a circle."""
    angles = [start + 360 * i / count for i in range(count)]
    return [(radius * math.cos(math.radians(a)), radius * math.sin(math.radians(a)), a) for a in angles]


def rounded(points, passes=3):
    """Cut the corners of a polyline until it is smooth."""
    points = [Vector(p) for p in points]
    for _ in range(passes):
        points = [points[0], *(a.lerp(b, t) for a, b in pairwise(points) for t in (0.25, 0.75)), points[-1]]
    return points


def _rotation(x, y, z):
    return Euler([math.radians(a) for a in (x, y, z)]).to_matrix().to_4x4()


def _stretch(x, y, z):
    return Matrix.Diagonal((x, y, z, 1))


def _place(obj, matrix):
    mirrored = matrix.determinant() < 0
    obj.matrix_basis = matrix @ _stretch(-1, 1, 1) if mirrored else matrix
    if mirrored:
        obj.scale.x *= -1


def _world(obj):
    if obj.parent is None:
        return obj.matrix_basis.copy()
    return _world(obj.parent) @ obj.matrix_parent_inverse @ obj.matrix_basis


def _mesh(name, vertices, faces):
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(vertices, [], faces)
    return mesh


def _prism(low, high):
    """Return the vertices and faces between two outlines that run anticlockwise as seen from the second one."""
    n = len(low)
    sides = [(i, (i + 1) % n, n + (i + 1) % n, n + i) for i in range(n)]
    return [*low, *high], [*sides, tuple(range(n))[::-1], tuple(range(n, 2 * n))]


def _primitive(name, sides, taper):
    """Return a primitive that spans -1 to 1, as the Add menu makes it."""
    mesh = bpy.data.meshes.new(name)
    bm = bmesh.new()
    bm.loops.layers.uv.new("UVMap")
    if name == "Cube":
        bmesh.ops.create_cube(bm, size=2, calc_uvs=True)
    elif name == "Plane":
        bmesh.ops.create_grid(bm, x_segments=1, y_segments=1, size=1, calc_uvs=True)
    elif name == "Icosphere":
        bmesh.ops.create_icosphere(bm, subdivisions=sides, radius=1, calc_uvs=True)
    elif name == "Sphere":
        bmesh.ops.create_uvsphere(bm, u_segments=sides, v_segments=sides // 2, radius=1, calc_uvs=True)
    else:
        bmesh.ops.create_cone(bm, cap_ends=True, segments=sides, radius1=1, radius2=taper, depth=2, calc_uvs=True)
    bm.to_mesh(mesh)
    bm.free()
    return mesh


class Level:
    """A scene under construction, with the labels of what has been put in it.

    The habit says how its designer treats transforms. "loose" leaves them unapplied, "linked" also shares one mesh
    among like primitives, "scaled" applies the scale and keeps the origin at the base, and "baked" applies everything.
    """

    def __init__(self, scene, seed, habit="loose", sides=32, sink=0.0):
        self.scene = scene
        self.random = random.Random(seed)
        self.habit = habit
        self.sides = sides
        self.sink = sink
        self.ground = 0.0
        self.parts = {}
        self._collection = scene.collection
        self._frames = [Matrix()]
        self._open = []
        self._shared = {}

    def done(self):
        """Bring the scene up to date and return its labels."""
        self.scene.view_layers[0].update()
        return [Label(obj, faces, kind) for obj, parts in self.parts.items() for faces, kind in parts if kind]

    # These methods place things.

    def height(self, x, y):
        return self.ground(x, y) if callable(self.ground) else self.ground

    @contextmanager
    def at(self, x=0, y=0, turn=0, z=None, scale=1, mirror=False):
        """Work in a local frame, which stands on the ground unless z is given, and collect what is made in it."""
        if z is None:
            z = self.height(x, y) - self.sink * self.random.uniform(0.4, 1) if len(self._frames) == 1 else 0
        local = Matrix.Translation((x, y, z)) @ _rotation(0, 0, turn)
        self._frames.append(self._frames[-1] @ local @ _stretch(-scale if mirror else scale, scale, scale))
        with self.batch() as made:
            yield made
        self._frames.pop()

    @contextmanager
    def batch(self):
        """Collect the objects that are made inside the block."""
        self._open.append([])
        yield self._open[-1]
        self._open.pop()

    def add(self, kind, name, data, matrix):
        obj = bpy.data.objects.new(name, data)
        self._collection.objects.link(obj)
        _place(obj, self._frames[-1] @ matrix)
        self.parts[obj] = [(None, kind)]
        for made in self._open:
            made.append(obj)
        return obj

    def empty(self, x=0, y=0, z=0):
        return self.add(None, "Empty", None, Matrix.Translation((x, y, z)))

    def camera(self, eye, target, lens=24):
        aim = (Vector(target) - Vector(eye)).to_track_quat("-Z", "Y").to_matrix().to_4x4()
        self.scene.camera = self.add(None, "Camera", bpy.data.cameras.new("Camera"), Matrix.Translation(eye) @ aim)
        self.scene.camera.data.lens = lens

    # These methods make single shapes.

    def _shape(self, kind, name, spot, size, turn=0, tilt=(0, 0), sides=0, taper=1):
        key = (name, sides, taper)
        mesh = self._shared.get(key) or _primitive(*key)
        if self.habit == "linked":
            self._shared[key] = mesh
        lift = Matrix.Translation((0, 0, 0 if name == "Plane" else size[2] / 2))
        stretch = _stretch(*(s / 2 for s in size))
        base = Matrix.Translation(spot) @ _rotation(*tilt, turn)
        if self.habit in ("loose", "linked"):
            return self.add(kind, name, mesh, base @ lift @ stretch)
        mesh.transform(lift @ stretch)
        obj = self.add(kind, name, mesh, base)
        if self.habit == "baked":
            mesh.transform(obj.matrix_basis)
            if obj.matrix_basis.determinant() < 0:
                mesh.flip_normals()
            obj.matrix_basis = Matrix()
        return obj

    def box(self, kind, x, y, z, width, depth, height, turn=0, tilt=(0, 0)):
        return self._shape(kind, "Cube", (x, y, z), (width, depth, height), turn, tilt)

    def plane(self, kind, x, y, z, width, depth, turn=0, tilt=(0, 0)):
        return self._shape(kind, "Plane", (x, y, z), (width, depth, 2), turn, tilt)

    def cylinder(self, kind, x, y, z, radius, height, turn=0, tilt=(0, 0), sides=None, taper=1):
        size = (2 * radius, 2 * radius, height)
        return self._shape(kind, "Cylinder", (x, y, z), size, turn, tilt, sides or self.sides, taper)

    def cone(self, kind, x, y, z, radius, height, turn=0, sides=None):
        size = (2 * radius, 2 * radius, height)
        return self._shape(kind, "Cone", (x, y, z), size, turn, sides=sides or self.sides, taper=0)

    def ball(self, kind, x, y, z, radius, height=None, uv=False):
        size = (2 * radius, 2 * radius, height or 2 * radius)
        name, sides = ("Sphere", 16) if uv else ("Icosphere", 2)
        return self._shape(kind, name, (x, y, z), size, sides=sides)

    def edited(self, kind, name, vertices, faces, x=0, y=0, z=0, turn=0):
        """Add a mesh that was shaped in Edit Mode."""
        return self.add(kind, name, _mesh(name, vertices, faces), Matrix.Translation((x, y, z)) @ _rotation(0, 0, turn))

    def slab(self, kind, outline, z, height):
        """Pull an anticlockwise floor plan upwards."""
        return self.edited(kind, "Plane", *_prism(*([(*p, h) for p in outline] for h in (0, height))), z=z)

    def profile(self, kind, outline, x, y, z, depth, turn=0):
        """Pull an anticlockwise front elevation along Y."""
        ends = ([(u, side * depth / 2, v) for u, v in outline] for side in (1, -1))
        return self.edited(kind, "Cube", *_prism(*ends), x, y, z, turn)

    def land(self, ground, width, depth, cells=48, x=0, y=0):
        """Add sculpted terrain, on which later things will stand."""
        self.ground = ground
        steps = [i / cells - 0.5 for i in range(cells + 1)]
        vertices = [(u * width, v * depth, ground(x + u * width, y + v * depth)) for v in steps for u in steps]
        corners = [j * (cells + 1) + i for j in range(cells) for i in range(cells)]
        return self.edited(
            "terrain", "Grid", vertices, [(c, c + 1, c + cells + 2, c + cells + 1) for c in corners], x, y
        )

    def ribbon(self, kind, points, width, lift=0.1):
        """Lay a smooth strip over the ground."""
        points = rounded(points)
        vertices = []
        for i, point in enumerate(points):
            along = (points[min(i + 1, len(points) - 1)] - points[max(i - 1, 0)]).normalized()
            for side in (0.5, -0.5):
                x, y = point + Vector((-along.y, along.x)) * width * side
                vertices.append((x, y, self.height(x, y) + lift))
        return self.edited(kind, "Plane", vertices, [(i, i + 1, i + 3, i + 2) for i in range(0, len(vertices) - 2, 2)])

    def text(self, words, x, y, z, size, turn=0):
        curve = bpy.data.curves.new("Text", "FONT")
        curve.body, curve.size, curve.extrude, curve.align_x = words, size, 0.04, "CENTER"
        curve.resolution_u = 3
        return self.add("sign", "Text", curve, Matrix.Translation((x, y, z)) @ _rotation(90, 0, turn))

    # These methods add modifiers.

    def array(self, objects, count, x=0, y=0, z=0):
        for obj in objects if isinstance(objects, list) else [objects]:
            modifier = obj.modifiers.new("Array", "ARRAY")
            modifier.count, modifier.use_relative_offset, modifier.use_constant_offset = count, False, True
            modifier.constant_offset_displace = (_world(obj).inverted() @ self._frames[-1]).to_3x3() @ Vector((x, y, z))
        return objects

    def mirror(self, objects, about, axis=0):
        for obj in objects if isinstance(objects, list) else [objects]:
            modifier = obj.modifiers.new("Mirror", "MIRROR")
            modifier.mirror_object, modifier.use_axis = about, [i == axis for i in range(3)]
        return objects

    def cut(self, obj, cutter):
        cutter.hide_render, cutter.display_type = True, "WIRE"
        obj.modifiers.new("Boolean", "BOOLEAN").object = cutter
        return obj

    def bevel(self, obj, width=0.05):
        modifier = obj.modifiers.new("Bevel", "BEVEL")
        modifier.width, modifier.segments = width, 2
        return obj

    def solidify(self, obj, thickness):
        obj.modifiers.new("Solidify", "SOLIDIFY").thickness = thickness
        return obj

    # These methods organise objects.

    def parent(self, objects, to=None):
        """Parent objects without moving them, by default to the first among them."""
        to = to or objects[0]
        for obj in objects:
            if obj != to and obj.parent is None:
                obj.parent, obj.matrix_parent_inverse = to, _world(to).inverted()
        return objects

    def duplicate(self, objects, x, y, z=0):
        """Make linked duplicates at an offset."""
        for obj in list(objects):
            matrix = self._frames[-1].inverted() @ Matrix.Translation((x, y, z)) @ _world(obj)
            copy = self.add(None, obj.name.split(".")[0], obj.data, matrix)
            self.parts[copy] = list(self.parts[obj])

    @contextmanager
    def asset(self):
        """Build, at the origin, inside a collection that is only seen through its instances."""
        self._collection = bpy.data.collections.new("Collection")
        with self.at(z=0):
            yield self._collection
        self._collection = self.scene.collection

    def instance(self, collection, x, y, turn=0, scale=1, z=None):
        with self.at(x, y, turn, z, scale):
            obj = self.add(None, "Collection", None, Matrix())
        obj.instance_type, obj.instance_collection = "COLLECTION", collection
        return obj

    def scatter(self, collection, spots):
        for x, y in spots:
            self.instance(collection, x, y, self.random.uniform(0, 360), self.random.uniform(0.8, 1.25))

    def join(self, objects, kind=None):
        """Join meshes into the first one. The pieces keep their labels, unless a kind makes them a single part."""
        objects = [obj for obj in objects if obj.type == "MESH"]
        target, inverse = objects[0], _world(objects[0]).inverted()
        vertices, faces, slots, materials, parts = [], [], [], [], []
        for obj in objects:
            assert not obj.modifiers and not obj.children
            matrix, start, first = inverse @ _world(obj), len(vertices), len(faces)
            order = -1 if matrix.determinant() < 0 else 1
            vertices += [matrix @ vertex.co for vertex in obj.data.vertices]
            for polygon in obj.data.polygons:
                material = obj.data.materials[polygon.material_index] if obj.data.materials else None
                if material not in materials:
                    materials.append(material)
                slots.append(materials.index(material))
                faces.append([start + i for i in polygon.vertices][::order])
            for own, label in self.parts[obj]:
                parts.append(([first + i for i in own or range(len(obj.data.polygons))], label))
        self._remesh(target, vertices, faces, materials if any(materials) else [], slots)
        self.parts[target] = [(None, kind)] if kind else parts
        for obj in objects[1:]:
            del self.parts[obj]
            for made in self._open:
                if obj in made:
                    made.remove(obj)
        unused = {obj.data for obj in objects[1:] if obj.data.users == 1} - set(self._shared.values())
        bpy.data.batch_remove([*objects[1:], *unused])
        return target

    def _remesh(self, obj, vertices, faces, materials, slots):
        old, obj.data = obj.data, _mesh(obj.name.split(".")[0], vertices, faces)
        for material in materials:
            obj.data.materials.append(material)
        if materials:
            obj.data.polygons.foreach_set("material_index", slots)
        if not old.users and old not in self._shared.values():
            bpy.data.meshes.remove(old)

    def as_imported(self):
        """Triangulate every mesh and split the edges between its faces, as a trip through glTF does."""
        for obj in [obj for obj in self.parts if obj.type == "MESH"]:
            assert not obj.modifiers
            mesh, triangles = obj.data, obj.data.loop_triangles
            vertices = [mesh.vertices[loop.vertex_index].co.copy() for loop in mesh.loops]
            faces, sources = [tuple(t.loops) for t in triangles], [t.polygon_index for t in triangles]
            self._remesh(obj, vertices, faces, list(mesh.materials), [t.material_index for t in triangles])
            obj.rotation_mode = "QUATERNION"
            self.parts[obj] = [
                (own and [i for i, source in enumerate(sources) if source in own], kind)
                for own, kind in self.parts[obj]
            ]

    def turn(self, angle, x=0, y=0, z=0):
        """Turn the whole level about the origin, and then move it."""
        matrix = Matrix.Translation((x, y, z)) @ _rotation(0, 0, angle)
        for obj in self.scene.collection.objects:
            if obj.parent is None:
                _place(obj, matrix @ obj.matrix_basis)

    # These methods deal with materials.

    def colour(self, red, green, blue):
        """Return a material that has only its viewport colour set."""
        number = 1
        while f"Material.{number:03}" in bpy.data.materials:
            number += 1
        material = bpy.data.materials.new(f"Material.{number:03}")
        material.diffuse_color = (red, green, blue, 1)
        return material

    def _textured(self, node_type):
        material = self.colour(0.8, 0.8, 0.8)
        nodes, links = material.node_tree.nodes, material.node_tree.links
        texture = nodes.new(node_type)
        links.new(nodes.new("ShaderNodeNewGeometry").outputs["Position"], texture.inputs["Vector"])
        links.new(texture.outputs["Color"], nodes["Principled BSDF"].inputs["Base Color"])
        return material, texture

    def checker(self):
        material, texture = self._textured("ShaderNodeTexChecker")
        texture.inputs["Scale"].default_value = 1
        return material

    def grid(self, red, green, blue):
        """Return a prototype material with a line every metre."""
        material, texture = self._textured("ShaderNodeTexImage")
        image = bpy.data.images.new("Untitled", 32, 32)
        line, fill = (0.9, 0.9, 0.9, 1), (red, green, blue, 1)
        image.pixels = [c for j in range(32) for i in range(32) for c in (fill if i and j else line)]
        image.pack()
        texture.image, texture.projection = image, "BOX"
        return material

    def paint(self, material, *kinds):
        """Give a material to the bare meshes of some kinds, or to all bare meshes."""
        for obj, parts in self.parts.items():
            if obj.type == "MESH" and not obj.data.materials and (not kinds or parts[0][1] in kinds):
                obj.data.materials.append(material)

    # These methods make stand-ins out of several shapes.

    def roof(self, style, z, width, depth, rise, eaves=0.4):
        """Cover a block that stands at the origin of the frame. The ridge runs along Y."""
        w, d = width / 2 + eaves, depth / 2 + eaves
        if style == "gable":
            return self.profile("roof", [(-w, 0), (w, 0), (0, rise)], 0, 0, z, 2 * d)
        if style == "shed":
            return self.profile("roof", [(-w, 0), (w, 0), (w, 0.15), (-w, rise)], 0, 0, z, 2 * d)
        if style == "hip":
            ridge = max(d - w, 0.3)
            vertices = [(-w, -d, 0), (w, -d, 0), (w, d, 0), (-w, d, 0), (0, -ridge, rise), (0, ridge, rise)]
            faces = [(3, 2, 1, 0), (0, 1, 4), (1, 2, 5, 4), (2, 3, 5), (3, 0, 4, 5)]
            return self.edited("roof", "Cube", vertices, faces, z=z)
        if style == "sheet":
            drop = -rise * eaves / (width / 2)
            vertices = [(x, y, h) for x, h in ((-w, drop), (0, rise), (w, drop)) for y in (-d, d)]
            return self.solidify(self.edited("roof", "Plane", vertices, [(0, 2, 3, 1), (2, 4, 5, 3)], z=z + 0.2), 0.18)
        if style == "boards":
            pitch = math.atan2(rise, width / 2)
            for side in (-1, 1):
                spot = (side * w / 2, 0, z + rise - w / 2 * math.tan(pitch))
                self.box("roof", *spot, w / math.cos(pitch), 2 * d, 0.2, tilt=(0, side * math.degrees(pitch)))
            return None
        if style == "diamond":
            side = width / math.sqrt(2)
            return self.box("roof", -width / 4, 0, z - width / 4, side, depth - 0.1, side, tilt=(0, 45))
        if style == "pyramid":
            return self.cone("roof", 0, 0, z, max(w, d) * math.sqrt(2), rise, turn=45, sides=4)
        assert style == "flat"
        return self.box("roof", 0, 0, z, 2 * w, 2 * d, 0.3)

    def house(self, x, y, width, depth, height, turn=0, roof="gable", rise=None, footing=0, extras="", kind="building"):
        """Add a block with a roof. The roof "whole" is part of the block's mesh, and None leaves the block bare."""
        rise, w = rise or width * 0.36, width / 2
        with self.at(x, y, turn) as made:
            if roof in ("whole", "sheet", "boards"):
                outline = [(-w, -footing), (w, -footing), (w, height), (0, height + rise), (-w, height)]
                self.profile(kind, outline, 0, 0, 0, depth)
            else:
                self.box(kind, 0, 0, -footing, width, depth, height + footing)
            if roof not in ("whole", None):
                self.roof(roof, height, width, depth, rise)
            if "chimney" in extras:
                self.box(None, w / 2, depth / 5, height, 0.7, 0.7, rise + 0.5)
            if "door" in extras:
                self.box(None, -w / 3, -depth / 2, 0, 1.1, 0.16, 2.2)
        return made

    def wall(self, start, end, height, thickness=0.4, merlons=None, footing=0):
        """Add a wall between two points. Its merlons are an "array" or separate "blocks"."""
        (x, y), along = (Vector(start) + Vector(end)) / 2, Vector(end) - Vector(start)
        with self.at(x, y, math.degrees(math.atan2(along.y, along.x))) as made:
            self.box("wall", 0, 0, -footing, along.length, thickness, height + footing)
            count = int(along.length / 2.2)
            for i in range({None: 0, "array": 1, "blocks": count}[merlons]):
                merlon = self.box("wall", (i - (count - 1) / 2) * 2.2, 0.25 - thickness / 2, height, 1.2, 0.5, 1)
                if merlons == "array":
                    self.array(merlon, count, x=2.2)
        return made

    def stairs(self, x, y, width, run, rise, turn=0, style="profile", z=None, steps=None):
        """Add a flight that starts at the given point and climbs along Y."""
        steps = steps or max(2, round(rise / 0.18))
        tread, riser = run / steps, rise / steps
        with self.at(x, y, turn, z) as made:
            if style == "profile":
                nosings = [(i * tread, (i + up) * riser) for i in range(steps) for up in (0, 1)]
                self.profile("stairs", [(run, 0), (run, rise), *nosings[::-1]], 0, 0, 0, width, turn=90)
            elif style == "wedge":
                self.profile("stairs", [(0, 0), (run, 0), (run, rise)], 0, 0, 0, width, turn=90)
            elif style == "plank":
                pitch = math.degrees(math.atan2(rise, run))
                self.box("stairs", 0, run / 2, rise / 2 - 0.2, width, math.hypot(run, rise), 0.2, tilt=(pitch, 0))
            elif style == "array":
                self.array(self.box("stairs", 0, tread * 0.6, 0, width, tread * 1.2, riser), steps, y=tread, z=riser)
            else:
                for i in range(steps):
                    if style == "blocks":
                        self.box("stairs", 0, (i + 0.5) * tread, 0, width, tread, (i + 1) * riser)
                    else:
                        assert style == "layers"
                        self.box("stairs", 0, (run + i * tread) / 2, i * riser, width, run - i * tread, riser)
        return made

    def column(self, x, y, height, radius, z=None):
        """Add a shaft with a base and a capital, as one mesh."""
        with self.at(x, y, z=z) as made:
            self.cylinder("column", 0, 0, 0.25, radius, height - 0.5, taper=0.85)
            for level in (0, height - 0.25):
                self.box("column", 0, 0, level, 2.5 * radius, 2.5 * radius, 0.25)
        return self.join(made, "column")

    def tree(self, x, y, height, style="ball"):
        h = height
        with self.at(x, y, self.random.uniform(0, 360)) as made:
            if style == "cone":
                self.cone("tree", 0, 0, 0, h * 0.2, h)
            elif style == "palm":
                self.cylinder("tree", 0, 0, 0, 0.22, h, tilt=(0, 6), sides=8, taper=0.6)
                rim = [(u, v, 0.3 if i % 2 else -0.9) for i, (u, v, _) in enumerate(ring(14, 1))]
                rim = [(u * (0.8 if z > 0 else 2.9), v * (0.8 if z > 0 else 2.9), z) for u, v, z in rim]
                fan = [(i, (i + 1) % 14, 14) for i in range(14)]
                self.edited("tree", "Circle", [*rim, (0, 0, 0.2)], fan, x=h * 0.1, z=h - 0.1)
            elif style == "cube":
                self.box("tree", 0, 0, 0, h * 0.07, h * 0.07, h * 0.55)
                self.box("tree", 0, 0, h * 0.48, h * 0.55, h * 0.55, h * 0.52, turn=20)
            else:
                self.cylinder("tree", 0, 0, 0, h * 0.035, h * (0.55 if style in ("ball", "clump", "flat") else 0.3))
            if style == "ball":
                self.ball("tree", 0, 0, h * 0.38, h * 0.32, h * 0.62)
            elif style == "flat":
                self.ball("tree", 0, 0, h * 0.5, h * 0.42, h * 0.42, uv=True)
            elif style == "poplar":
                self.ball("tree", 0, 0, h * 0.15, h * 0.13, h * 0.85, uv=True)
            elif style == "pine":
                self.cone("tree", 0, 0, h * 0.2, h * 0.23, h * 0.8)
            elif style == "tiers":
                for i in range(3):
                    self.cone("tree", 0, 0, h * (0.18 + 0.22 * i), h * (0.27 - 0.06 * i), h * 0.38, sides=8)
            elif style == "clump":
                for u, v, z, radius in ((0, 0, 0.46, 0.27), (0.2, 0.08, 0.38, 0.19), (-0.17, -0.12, 0.4, 0.2)):
                    self.ball("tree", u * h, v * h, z * h, radius * h)
        return made

    def lamp(self, x, y, height, style="globe", turn=0):
        """Add a lamp post. Its arm, if it has one, reaches along X."""
        h = height
        with self.at(x, y, turn) as made:
            if style == "bent":
                outline = [(-0.08, 0), (0.08, 0), (0.06, h - 0.7), (0.6, h - 0.2), (1.9, h - 0.2), (1.9, h)]
                self.profile("lamp", [*outline, (0.55, h - 0.06), (-0.06, h - 0.62)], 0, 0, 0, 0.16)
            elif style in ("square", "tee"):
                self.box("lamp", 0, 0, 0, 0.16, 0.16, h)
                self.box("lamp", *((0.55, 0, h, 1.3) if style == "square" else (0, 0, h, 2.4)), 0.32, 0.14)
            else:
                self.cylinder("lamp", 0, 0, 0, 0.04 + h * 0.007, h)
            if style == "globe":
                self.ball("lamp", 0, 0, h - 0.04, 0.26, uv=True)
            elif style == "lantern":
                self.cylinder("lamp", 0, 0, h, 0.16, 0.5, sides=4, taper=1.7)
            elif style == "arm":
                self.cylinder("lamp", 0, 0, h - 0.15, 0.05, 1.7, tilt=(0, 80))
                self.box("lamp", 1.85, 0, h + 0.04, 0.7, 0.3, 0.16)
        return made

    def car(self, x, y, turn=0, style="wheels"):
        """Add a vehicle whose nose points along X."""
        with self.at(x, y, turn) as made:
            axles, radius, track = (-1.35, 1.35), 0.33, 0.94
            if style == "boxes":
                self.box("vehicle", 0, 0, 0, 4.3, 1.8, 0.9)
                self.box("vehicle", -0.3, 0, 0.9, 2.2, 1.6, 0.55)
                axles = ()
            elif style in ("shell", "profile"):
                z = 0 if style == "shell" else 0.25
                outline = [
                    (-2.2, z),
                    (2.2, z),
                    (2.2, 0.75),
                    (1.1, 0.95),
                    (0.4, 1.45),
                    (-1.2, 1.45),
                    (-1.7, 1),
                    (-2.2, 0.95),
                ]
                self.profile("vehicle", outline, 0, 0, 0, 1.8)
                axles = axles if z else ()
            elif style == "van":
                self.profile("vehicle", [(-2.6, 0.3), (2.6, 0.3), (2.6, 1.1), (1.5, 2.2), (-2.6, 2.2)], 0, 0, 0, 2)
                axles, radius, track = (-1.6, 1.7), 0.38, 1.04
            elif style == "bus":
                self.box("vehicle", 0, 0, 0.35, 11, 2.5, 2.75)
                axles, radius, track = (-3, 3.6), 0.5, 1.3
            elif style == "truck":
                self.box("vehicle", -1.1, 0, 0.85, 5.8, 2.45, 2.7)
                self.box("vehicle", 2.85, 0, 0.5, 1.9, 2.3, 2.1)
                axles, radius, track = (-2.4, 2.8), 0.5, 1.22
            else:
                self.box("vehicle", 0, 0, 0.28, 4.4, 1.8, 0.62)
                self.box("vehicle", -0.25, 0, 0.88, 2.3, 1.62, 0.58)
            if style == "modifiers":
                wheel = self.cylinder("vehicle", -1.35, track, radius, radius, 0.26, tilt=(90, 0))
                body = self.bevel(made[0], 0.12)
                self.mirror(self.array(wheel, 2, x=2.7), self.empty() if self.habit == "baked" else body, axis=1)
            else:
                for axle in axles:
                    for side in (track, 0.26 - track):
                        self.cylinder("vehicle", axle, side, radius, radius, 0.26, tilt=(90, 0))
        return made

    def sign(self, x, y, turn=0, style="board", height=2.6, width=0.9, words=None):
        with self.at(x, y, turn) as made:
            for u in (-0.38 * width, 0.38 * width) if style == "twin" else (0,):
                self.cylinder("sign", u, 0, 0, 0.03 + 0.015 * width, height - 0.1)
            front, tall = -0.05 - 0.015 * width, min(width * 0.55, height * 0.5)
            if style == "disc":
                self.cylinder("sign", 0, front + 0.02, height - 0.3, width / 2, 0.04, tilt=(90, 0))
            else:
                self.box("sign", 0, front, height - tall, width, 0.08, tall)
            if words:
                self.text(words, 0, front - 0.06, height - tall * 0.68, min(tall * 0.6, 1.4 * width / len(words)))
        return made

    def crate(self, x, y, size=1.0, z=None):
        with self.at(x, y, self.random.uniform(-25, 25), z):
            return self.box("prop", 0, 0, 0, size, size, size)

    def barrel(self, x, y, radius=0.32, height=0.95):
        with self.at(x, y):
            return self.cylinder("prop", 0, 0, 0, radius, height)

    def bench(self, x, y, turn=0, length=1.8):
        """Add a seat with a back, as one mesh. A short one is a chair."""
        with self.at(x, y, turn) as made:
            self.box("prop", 0, 0, 0.4, length, 0.48, 0.07)
            self.box("prop", 0, 0.22, 0.47, length, 0.06, 0.45)
            for side in (-1, 1):
                self.box("prop", side * (length / 2 - 0.05), 0, 0, 0.07, 0.44, 0.4)
        return self.join(made, "prop")

    def table(self, x, y, turn=0, width=1.6, depth=0.9, joined=True):
        with self.at(x, y, turn) as made:
            self.box("prop", 0, 0, 0.7, width, depth, 0.06)
            for u, v in ((-1, -1), (1, -1), (1, 1), (-1, 1)):
                self.box("prop", u * (width / 2 - 0.08), v * (depth / 2 - 0.08), 0, 0.07, 0.07, 0.7)
        return self.join(made, "prop") if joined else self.parent(made)[0]

    def rock(self, x, y, size):
        with self.at(x, y, self.random.uniform(0, 360)):
            mesh = _primitive("Icosphere", 1, 1)
            for vertex in mesh.vertices:
                vertex.co *= self.random.uniform(0.75, 1.2)
            matrix = Matrix.Translation((0, 0, size * 0.2)) @ _stretch(size, size * 0.75, size * 0.65)
            return self.add(None, "Icosphere", mesh, matrix)

    def mannequin(self, x, y):
        with self.at(x, y) as made:
            self.cylinder(None, 0, 0, 0, 0.2, 1.5, taper=1.2)
            self.ball(None, 0, 0, 1.52, 0.14, uv=True)
        return made

    def fence(self, x, y, bays, turn=0):
        with self.at(x, y, turn):
            self.array(self.box(None, 0, 0, 0, 0.12, 0.12, 1.2), bays + 1, x=2)
            self.array(self.box(None, bays, 0, 0.45, 2 * bays, 0.05, 0.12), 2, z=0.5)

    def boat(self, x, y, z, length, turn=0):
        with self.at(x, y, turn, z, scale=length / 6):
            return self.slab(None, [(-3, -0.8), (1.3, -1), (3, 0), (1.3, 1), (-3, 0.8)], -0.2, 0.7)
