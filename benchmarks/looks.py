"""The time to finish a village and a town, and to dress many objects or materials without building."""

import resource
from random import Random
from typing import Any

import bpy
from _timing import cpu_seconds

import scaena
from scaena.nodes.targets.blender.isolation import isolated
from scaena.scene.context import evaluated
from scaena.scene.files.opening import new_scene

COUNTS = (1000, 10_000)
CORNERS = [(x, y, z) for z in (0, 1) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))] + [(0, 0, 1.4)]
FACES = [(i, (i + 1) % 4, (i + 1) % 4 + 4, i + 4) for i in range(4)] + [(i + 4, (i + 1) % 4 + 4, 8) for i in range(4)]


def town(count: int, shared: bool, textured: bool) -> None:
    """Houses of random sizes and headings, each one mesh that is both wall and roof, with a lamp to every twenty."""
    scene, dice, side = new_scene(), Random(1), round(count**0.5)
    house: Any = bpy.data.meshes.new("House")
    house.from_pydata(CORNERS, [], FACES)
    if textured:
        house.materials.append(material := bpy.data.materials.new("Fresco"))
        material.node_tree.nodes["Principled BSDF"].inputs[0].default_value = (0.6, 0.2, 0.1, 1)  # pyright: ignore
    for index in range(count):
        is_lamp = index % 20 == 0
        ob = bpy.data.objects.new(f"{'Lamp' if is_lamp else 'Cube'} {index}", house if shared else house.copy())
        ob.location, ob.rotation_euler.z = (index % side * 15, index // side * 15, 0), dice.uniform(0, 6.28)
        ob.scale = (0.2, 0.2, 3.6) if is_lamp else (dice.uniform(3, 5), dice.uniform(3, 5), dice.uniform(4, 14))
        scene.collection.objects.link(ob)
    evaluated(scene)  # As a scene is that has been shown.


def paint_each(maps: bool, low: bool) -> None:
    """Give every house a material of its own, with its own colour and roughness. With `maps`, half have an image.

    A `low` house has one role. A tall one is both wall and roof, so its material is treated twice.
    """
    dice = Random(2)
    for index, ob in enumerate(bpy.context.scene.objects):
        material: Any = bpy.data.materials.new(f"Paint {index}")
        tree = material.node_tree
        bsdf = tree.nodes["Principled BSDF"]
        # Blender would search the whole file after each of these edits.
        with isolated(tree):
            bsdf.inputs["Base Color"].default_value = (dice.uniform(0.4, 0.9), dice.uniform(0.0, 0.3), 0.05, 1)
            bsdf.inputs["Roughness"].default_value = dice.uniform(0.2, 0.9)
            if maps and index % 2:
                texture = tree.nodes.new("ShaderNodeTexImage")
                texture.image = bpy.data.images.new(f"Map {index}", 4, 4)
                tree.links.new(texture.outputs[0], bsdf.inputs["Base Color"])
        ob.data.materials[0] = material
        ob.scale.z = min(ob.scale.z, 3.0) if low else ob.scale.z
    evaluated(bpy.context.scene)


def materials() -> None:
    print(f"\n{'CPU s to apply and remove':44}{'300':>7}{'3,000':>8}{'ratio':>7}")
    cases = [("wet-night", False, True), ("wet-night", True, True), ("golden-hour", True, True)]
    for look, maps, low in (*cases, ("wet-night", True, False)):
        times = []
        for count in (300, 3000):
            town(count, False, True)
            paint_each(maps, low)
            times.append(
                cpu_seconds(lambda look=look: scaena.apply_look(look, build=False)) + cpu_seconds(scaena.remove_look)
            )
        name = f"{look}, {'half with images' if maps else 'colours'}, {'one role' if low else 'two roles'}"
        print(f"{name:44}{times[0]:7.2f}{times[1]:8.2f}{times[1] / times[0]:7.1f}", flush=True)


def village(count: int) -> None:
    """Boxes of a house's size in rows on a plain, with a ball on a stick for every three, seen from a lane."""
    scene, dice, side = new_scene(), Random(1), round(count**0.5)
    bpy.ops.mesh.primitive_plane_add(size=side * 15 + 120, location=(side * 7.5, side * 7.5, 0))
    bpy.ops.mesh.primitive_ico_sphere_add(radius=2, location=(0, 0, -50))
    bpy.ops.mesh.primitive_cube_add(size=1, location=(0, 0, -50))
    ball, cube = (bpy.data.objects[name] for name in ("Icosphere", "Cube"))

    def put(model: bpy.types.Object, location: tuple[float, ...], scale: tuple[float, ...]) -> None:
        scene.collection.objects.link(ob := model.copy())
        ob.location, ob.scale, ob.rotation_euler.z = location, scale, dice.uniform(-0.2, 0.2)

    for index in range(count):
        x, y, height = index % side * 15.0, index // side * 15.0, dice.uniform(4, 9)
        put(cube, (x, y, height / 2), (dice.uniform(6, 9), dice.uniform(5, 8), height))
        if index % 3 == 0:
            put(cube, (x + 7, y + 7, 1.5), (0.3, 0.3, 3))
            put(ball, (x + 7, y + 7, 4.5), (1, 1, 1))
    bpy.data.batch_remove([ball, cube])
    bpy.ops.object.camera_add(location=(22, -14, 1.7), rotation=(1.65, 0, 0.2))
    scene.camera = bpy.context.object
    evaluated(scene)


def finishing() -> None:
    """The first call of a process also describes the node groups, and models the pieces."""
    print(f"{'golden-hour, with its evaluation':44}{'CPU s':>7}{'peak GB':>8}")
    for name, count in (("15 houses, first call", 15), ("15 houses", 15), ("1,000 houses", 1000)):
        village(count)
        seconds = cpu_seconds(lambda: (scaena.apply_look("golden-hour"), evaluated(bpy.context.scene)))
        print(f"{name:44}{seconds:7.2f}{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6:8.2f}", flush=True)


def main() -> None:
    finishing()
    town(20, True, False)
    for look in scaena.catalog()["looks"]:  # Python describes each node group once in a session.
        scaena.apply_look(look, build=False)
    print(f"\n{'CPU s with build=False':44}{'1,000':>7}{'10,000':>8}{'ratio':>7}{'remove':>8}")
    for look, textured in (("golden-hour", False), ("wet-night", False), ("wet-night", True), ("swamp", False)):
        for shared in (True, False):
            times = []
            for count in COUNTS:
                town(count, shared, textured)
                times.append(cpu_seconds(lambda look=look: scaena.apply_look(look, build=False)))
            name = f"{look}, {'textured' if textured else 'blockout'}, {'one mesh' if shared else 'a mesh each'}"
            removal = cpu_seconds(scaena.remove_look)
            print(f"{name:44}{times[0]:7.2f}{times[1]:8.2f}{times[1] / times[0]:7.1f}{removal:8.2f}", flush=True)
    materials()


if __name__ == "__main__":
    main()
