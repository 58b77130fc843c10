"""The time to apply and remove each look, on 1,000 and on 10,000 objects, and on 300 and 3,000 materials."""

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
            times.append(cpu_seconds(lambda look=look: scaena.apply_look(look)) + cpu_seconds(scaena.remove_look))
        name = f"{look}, {'half with images' if maps else 'colours'}, {'one role' if low else 'two roles'}"
        print(f"{name:44}{times[0]:7.2f}{times[1]:8.2f}{times[1] / times[0]:7.1f}", flush=True)


def main() -> None:
    town(20, True, False)
    for look in scaena.catalog()["looks"]:  # Python describes each node group once in a session.
        scaena.apply_look(look)
    print(f"{'CPU s':44}{'1,000':>7}{'10,000':>8}{'ratio':>7}{'remove':>8}")
    for look, textured in (("golden-hour", False), ("wet-night", False), ("wet-night", True), ("swamp", False)):
        for shared in (True, False):
            times = []
            for count in COUNTS:
                town(count, shared, textured)
                times.append(cpu_seconds(lambda look=look: scaena.apply_look(look)))
            name = f"{look}, {'textured' if textured else 'blockout'}, {'one mesh' if shared else 'a mesh each'}"
            removal = cpu_seconds(scaena.remove_look)
            print(f"{name:44}{times[0]:7.2f}{times[1]:8.2f}{times[1] / times[0]:7.1f}{removal:8.2f}", flush=True)
    materials()


if __name__ == "__main__":
    main()
