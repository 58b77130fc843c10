"""Render the example pack's picture and its thumbnails: python tools/pack_pictures.py."""

import bpy
from _pictures import IMAGES, aim, look_from, rendered

import scaena
from scaena.export.textures import save
from scaena.scene.files.opening import new_scene

PACK = IMAGES.parents[1] / "examples" / "courtyard"
SIZE, THUMBNAIL, SAMPLES = (720, 400), (160, 160), 12


def box(name: str, middle: tuple[float, float, float], size: tuple[float, float, float]) -> None:
    bpy.ops.mesh.primitive_cube_add(size=1, location=middle, scale=size)
    bpy.context.object.name = name


def courtyard() -> None:
    box("Ground", (0, 0, -0.1), (60, 60, 0.2))
    box("Wall", (0, 9, 2), (30, 0.6, 4))
    box("Wall", (0, 6, 3.85), (30, 0.7, 0.5))
    box("Wall", (-9, 0, 2), (0.6, 18, 4))
    for x in range(-8, 13, 2):
        bpy.ops.mesh.primitive_cylinder_add(radius=0.25, depth=3.6, location=(x, 6, 1.8))
        bpy.ops.object.shade_smooth_by_angle()
        bpy.context.object.name = "Column"


def main() -> None:
    scaena.add_pack(PACK)
    scene = new_scene()
    courtyard()
    camera = look_from(scene, (4, -7, 0.8), (-1, 6, 2.3), 24)
    scene.render.resolution_x, scene.render.resolution_y = SIZE
    scaena.apply_look("lantern-evening", scene)
    save(IMAGES / "pack-courtyard.jpg", rendered(scene, SIZE, SAMPLES), quality=85)
    thumbnails = PACK / "presets" / "thumbnails"
    save(thumbnails / "look-lantern-evening.jpg", rendered(scene, THUMBNAIL, SAMPLES), quality=85)
    camera.rotation_euler, camera.data.lens = aim(camera.location, (-1, 4, 7)), 70
    save(thumbnails / "effect-sky-lanterns.jpg", rendered(scene, THUMBNAIL, SAMPLES), quality=85)

    scene = new_scene()
    box("Ground", (0, 0, -0.1), (6, 6, 0.2))
    scaena.assign_material(scaena.create_material("terrazzo"), bpy.context.object)
    scaena.set_rig("golden-hour", scene)
    look_from(scene, (0.2, -0.35, 0.6), (0.1, 0.1, 0.0), 45)
    save(thumbnails / "material-terrazzo.jpg", rendered(scene, THUMBNAIL, SAMPLES), quality=85)


if __name__ == "__main__":
    main()
