"""Renders the pictures of docs/plaques.md: python tools/plaque_pictures.py [NAME ...] [--draft]"""

import sys
from typing import Any

import bpy
from _pictures import look_from, write_jpeg

import scaena
from scaena.scene.files.opening import new_scene
from scaena.scene.plaques import preview_scene

DEDICATION = "Senatus Populusque Romanus\nImp Caesari Divi Nervae F\nTraiano Aug Germ Dacico"


def _stage(eye: Any, target: Any, lens: float) -> tuple[Any, Any]:
    """A wall under a sun that rakes across it from the upper left."""
    scene = new_scene()
    preview_scene.light(scene)
    look_from(scene, eye, target, lens)
    bpy.ops.mesh.primitive_plane_add(size=60, location=(0, 0, -2))
    ground = bpy.data.materials.new("Earth")
    ground.node_tree.nodes["Principled BSDF"].inputs[0].default_value = (0.1, 0.08, 0.055, 1)
    bpy.context.object.data.materials.append(ground)
    bpy.ops.mesh.primitive_cube_add(size=1, location=(0, 0.5, 0), scale=(9, 1, 4))
    wall = bpy.context.object
    scaena.assign_material(scaena.create_material("travertine"), wall)
    scene.cycles.max_bounces = 5
    return scene, wall


def close() -> tuple[int, int]:
    scene, wall = _stage((-1.22, -0.92, -0.06), (-0.93, -0.05, 0.07), 56)
    scaena.add_plaque(
        DEDICATION, classical=True, letter_height=0.1, wear=0.65, detail=1.5, wall=wall, location=(0, 0, 0)
    )
    focus = scene.camera.data.dof
    focus.use_dof, focus.focus_distance, focus.aperture_fstop = True, 0.9, 7
    return 1200, 720


def alphabet() -> tuple[int, int]:
    _, wall = _stage((0, -4.6, 0), (0, 0, 0), 85)
    letters = "ABCDEFGHIJKLM\nNOPQRSTUVWX\nYZ·0123456789\n& Æ Œ É Ñ (“.,:;!?”)"
    scaena.add_plaque(letters, letters="red", width=1.85, height=1.1, wrap=False, wall=wall, location=(0, 0, 0))
    return 1200, 730


def styles() -> tuple[int, int]:
    _, wall = _stage((-1.0, -4.6, -0.3), (0, 0, 0), 62)
    scaena.add_plaque("Forum Boarium", classical=True, letters="gilded", width=2.3, wall=wall, location=(0, 0, 0.45))
    scaena.add_plaque("LEG·XIV\nGEMINA", material="bronze", width=1.3, wall=wall, location=(-0.5, 0, -0.3))
    scaena.add_plaque("REGIO·XI", style="tag", letters="red", wall=wall, location=(0.75, 0, -0.1))
    scaena.add_plaque("ΡΩΜΗ 羅馬", style="tag", wall=wall, location=(0.75, 0, -0.45))
    return 1200, 720


if __name__ == "__main__":
    draft = "--draft" in sys.argv
    for picture in (close, alphabet, styles):
        if picture.__name__ in sys.argv or len(sys.argv) == 1 + draft:
            size = picture()
            bpy.context.scene.cycles.use_denoising = not draft
            write_jpeg(f"plaque-{picture.__name__}", 84, size, 6 if draft else 20)
