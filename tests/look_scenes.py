"""Small scenes for the tests of looks."""

from math import radians

import bpy
import numpy as np
from helpers import add, add_camera, render

from scaena.nodes.effects.shared.modelling import Solid, corners

ATLAS = {"brick": (0.6, 0.3, 0.2), "glass": (0.3, 0.4, 0.5), "pole": (0.4, 0.4, 0.4), "bulb": (1.0, 0.9, 0.5)}
ATLAS |= {"paint": (0.1, 0.3, 0.2), "red": (0.9, 0.1, 0.1)}
BARE = {"atmosphere": False, "floor": False, "lens": False}
UNBUILT = {"build": False, "layers": False}
BY_SLOPE = UNBUILT | {"guess": False}  # Roles come from names and slopes alone, so a house is a wall and a roof.
PLAIN = BARE | BY_SLOPE
# A look still builds houses and grass, but none of the tables that take longest.
LEAN = {"build": dict.fromkeys(("woods", "bushes", "rocks", "ivy", "clutter", "litter", "skyline", "horizon"), False)}


def house(name="House", material=None):
    """One mesh that is both wall and roof."""
    solid = Solid()
    solid.loft([corners((-2, -2, 2, 2), 0), corners((-2, -2, 2, 2), 3), corners((0, 0, 0, 0), 4.2)], cap=False)
    return solid.place(bpy.context.scene, name, material)


def worn(ob):
    """The name of the Scaena material on each face, or else of the user's."""
    slots = ob.material_slots
    materials = (slots[face.material_index].material if slots else None for face in ob.data.polygons)
    return [m and m.get("scaena", {}).get("material", m.name) for m in materials]


def atlas():
    """One material whose image has a column for each colour, as a kit's has."""
    image = bpy.data.images.new("Atlas", len(ATLAS), 1)
    image.pixels = [part for color in ATLAS.values() for part in (*color, 1)]
    image.pack()
    material = bpy.data.materials.new("Kit")
    tree = material.node_tree
    texture = tree.nodes.new("ShaderNodeTexImage")
    texture.image, texture.interpolation = image, "Closest"
    tree.links.new(texture.outputs[0], tree.nodes["Principled BSDF"].inputs[0])
    return material


def piece(name, material, boxes, panes=()):
    """A kit piece from boxes (colour, low, high), and panes (colour, left, right, y, foot, top, facing)."""
    quads = []
    for color, low, high in boxes:
        points = [(x, y, z) for x in (low[0], high[0]) for y in (low[1], high[1]) for z in (low[2], high[2])]
        sides = ((0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3))
        quads += [(color, [points[index] for index in side]) for side in sides]
    for color, left, right, y, foot, top, facing in panes:
        quads.append((color, [(left, y, foot), (right, y, foot), (right, y, top), (left, y, top)][::-facing]))
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata([point for _, quad in quads for point in quad], [], np.arange(4 * len(quads)).reshape(-1, 4))
    uvs = [((list(ATLAS).index(color) + 0.5) / len(ATLAS), 0.5) for color, _ in quads for _ in range(4)]
    mesh.uv_layers.new().uv.foreach_set("vector", np.ravel(uvs))
    mesh.materials.append(material)
    bpy.context.scene.collection.objects.link(ob := bpy.data.objects.new(name, mesh))
    return ob


def kit_street(size=1.0):
    """A building, a street lamp, a car and a road on one atlas, seen from the south. `size` is a metre."""
    kit = atlas()
    panes = [("glass", x, x + 1.2, 5.99, z, z + 1.5, -1) for x in range(-5, 5, 2) for z in (1.2, 4.2, 7.2)]
    lamps = [("bulb", x, x + 0.4, -2.21, 0.5, 0.7, -1) for x in (-0.85, 0.45)]
    lamps += [("red", x, x + 0.4, 2.21, 0.5, 0.7, 1) for x in (-0.85, 0.45)]
    post = [("pole", (3, -0.1, 0), (3.2, 0.1, 5)), ("bulb", (2.5, -0.15, 4.8), (2.99, 0.15, 4.95))]
    pieces = [
        piece("building_A", kit, [("brick", (-6, 6, 0), (6, 12, 10))], panes),
        piece("streetlight", kit, post),
        piece("car_sedan", kit, [("paint", (-0.95, -2.2, 0), (0.95, 2.2, 1.4))], lamps),
        piece("road", kit, [("pole", (-14, -14, -0.1), (14, 14, 0))]),
    ]
    for ob in pieces:
        ob.scale = (size,) * 3
    camera = add_camera((0, -16 * size, 5 * size), (radians(82), 0, 0))
    camera.data.type, camera.data.lens = "PERSP", 30
    camera.data.clip_start, camera.data.clip_end = 0.1 * size, 1000 * size
    return pieces


def everything():
    """All the kinds of thing that a scene may hold."""
    scene = bpy.context.scene
    building, lamp, *_ = kit_street()
    mirrored = building.copy()
    mirrored.scale.x, mirrored.location.x = -1, 13
    scene.collection.objects.link(mirrored)
    shed = house("Shed")
    shed.location = (-7, 0, 0)
    for material in (None, building.data.materials[0]):
        shed.data.materials.append(material)
    shed.data.polygons[0].material_index = 1
    shed.material_slots[1].link = "OBJECT"
    shed.material_slots[1].material = building.data.materials[0]
    (lamps := bpy.data.collections.new("Lamps")).objects.link(lamp.copy())
    bpy.ops.object.collection_instance_add(collection=lamps.name, location=(4, -3, 0))
    bpy.ops.object.text_add(location=(-3, 5.5, 3), rotation=(radians(90), 0, 0))
    bpy.context.object.name = "Neon"
    bpy.ops.curve.primitive_bezier_circle_add(location=(5, -4, 1))
    bpy.context.object.data.bevel_depth = 0.2
    add("cube", location=(-4, -5, 1))
    bpy.ops.object.light_add(type="SUN", rotation=(0.7, 0.2, 0))
    other = bpy.data.scenes.new("Other")
    other.collection.objects.link(building.copy())
    return scene


def contents():
    """The names of all that the file holds, and of what hangs on it."""
    kinds = [name for name in dir(bpy.data) if isinstance(getattr(bpy.data, name), bpy.types.bpy_prop_collection)]
    blocks = [block for kind in kinds if kind != "all_ids" for block in getattr(bpy.data, kind)]
    found = {}
    for block in blocks:
        if block.id_type not in ("SCREEN", "WORKSPACE", "WINDOWMANAGER") and getattr(block, "source", "") != "VIEWER":
            parts = sorted(key for key in block.keys() if "scaena" in key)  # noqa: SIM118
            parts += [each.name for each in getattr(block, "modifiers", ())]
            parts += sorted(each.name for each in getattr(block, "attributes", ()) if not each.is_internal)
            parts += [(slot.link, slot.name) for slot in getattr(block, "material_slots", ())]
            parts += [len(tree.nodes)] if (tree := getattr(block, "node_tree", None)) else []
            found[block.id_type, block.name] = parts
    return found


def shot(size=(48, 27), samples=2, file_format="OPEN_EXR"):
    return render(size, samples, file_format)[..., :3]
