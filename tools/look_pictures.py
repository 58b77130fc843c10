"""Renders the pictures of docs/looks.md: python tools/look_pictures.py KIT [LOOK ...] [--draft]

KIT is the glTF folder of Kay Lousberg's KayKit City Builder Bits (CC0), which is not part of Scaena.
"""

import sys
from math import radians
from pathlib import Path
from typing import Any

import bpy
from _pictures import write_jpeg

import scaena
from scaena.scene.files.opening import new_scene

LEFT, RIGHT = "EHCAHECHE", "CAEHAECAH"  # The buildings on each side, from the near end.
JUNCTION = 4
SIGNS = (
    ("MOTEL", (1.02, 1.15, 0.78), (1.0, 0.03, 0.25)),
    ("BAR", (1.08, -0.02, 0.62), (0.02, 0.7, 1.0)),
    ("DINER", (-0.98, 5.0, 0.9), (0.02, 0.7, 1.0)),
    ("24H", (1.05, 4.6, 1.75), (1.0, 0.4, 0.02)),
)


def assemble(kit: Path) -> None:
    """The street runs along Y in the kit's own size, two units to a tile. Pieces share their meshes."""
    pieces: dict[str, list[Any]] = {}

    def place(name: str, x: float, y: float, turn: float = 0.0, z: float = 0.0) -> None:
        if name in pieces:
            copies = {ob: ob.copy() for ob in pieces[name]}
            for ob, copy in copies.items():
                copy.parent = copies.get(ob.parent)
                bpy.context.scene.collection.objects.link(copy)
            parts = list(copies.values())
        else:
            bpy.ops.import_scene.gltf(filepath=str(kit / f"{name}.gltf"))
            parts = pieces[name] = list(bpy.context.selected_objects)
        root = next(ob for ob in parts if not ob.parent)
        root.rotation_mode, root.location, root.rotation_euler = "XYZ", (x, y, z), (0, 0, radians(turn))

    for row, (left, right) in enumerate(zip(LEFT, RIGHT, strict=True)):
        y = 2.0 * row - 2
        place("road_junction" if row == JUNCTION else "road_straight", 0, y)
        for side, letter in ((-1, left), (1, right)):
            if row == JUNCTION:
                place("road_straight", 2 * side, y, 90)
                place("trafficlight_A", 0.92 * side, y - 1.05, 0, 0.1)
            else:
                place(f"building_{letter}", 2 * side, y, -90 * side)
                if (row + (side > 0)) % 2:
                    place("streetlight", 0.95 * side, y + 0.4, 90 - 90 * side, 0.1)
    for x, letter in ((-2, "C"), (0, "H"), (2, "E")):
        place(f"building_{letter}", x, 2.0 * len(LEFT) - 2)
    place("car_police", 0.22, 0.4, 8, 0.135)
    place("car_sedan", -0.42, 2.6, 180, 0.135)
    place("car_sedan", 0.4, 7.9, 0, 0.135)
    for words, place_of_sign, color in SIGNS:
        _sign(words, place_of_sign, color)


def _sign(words: str, location: tuple[float, ...], color: tuple[float, ...]) -> None:
    """Plain coloured text. Its name is all that tells a look that it is neon."""
    text: Any = bpy.data.curves.new(words, "FONT")
    text.body, text.size, text.align_x, text.fill_mode, text.bevel_depth = words, 0.13, "CENTER", "NONE", 0.0028
    text.materials.append(material := bpy.data.materials.new(words))
    material.node_tree.nodes["Principled BSDF"].inputs[0].default_value = (*color, 1)  # pyright: ignore
    ob = bpy.data.objects.new(f"Neon {words}", text)
    ob.location, ob.rotation_euler.x = location, radians(90)
    bpy.context.scene.collection.objects.link(ob)


def main() -> None:
    kit, *looks = (argument for argument in sys.argv[1:] if argument != "--draft")
    for look in looks or scaena.catalog()["looks"]:
        scene = new_scene()
        assemble(Path(kit))
        width = 848 if look == "wet-night" else 480
        scene.render.resolution_x, scene.render.resolution_y = width, width * 9 // 16
        scene.cycles.samples, scene.cycles.max_bounces = 4 if "--draft" in sys.argv else 8, 3
        scene.cycles.denoising_prefilter, scene.cycles.denoising_quality = "NONE", "BALANCED"
        print(scaena.apply_look(look))
        write_jpeg(f"look-{look}", 86)


if __name__ == "__main__":
    main()
