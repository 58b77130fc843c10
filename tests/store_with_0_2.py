"""Stores files as a user of Scaena 0.2.0 did. It runs on that release's own package and test helpers."""

import sys
from pathlib import Path

import bpy
import numpy as np
from helpers import add, add_camera
from look_scenes import house, kit_street, shot, worn

import scaena
from scaena.demos._modelling import paint

folder = Path(sys.argv[1])
assert Path(scaena.__file__).is_relative_to(folder)


def street():
    bpy.ops.wm.read_factory_settings(use_empty=True)
    kit_street()
    house("Shed").location = (-7, 0, 0)
    house("Hut", paint("Clay", (0.3, 0.3, 0.3))).location = (8, 0, 0)
    bpy.ops.object.light_add(type="SUN", rotation=(0.9, 0.2, 0.4))
    bpy.context.scene.world = bpy.data.worlds.new("World")
    return bpy.context.scene


def store(name):
    np.save(folder / f"{name}.npy", shot(file_format="PNG"))
    bpy.ops.wm.save_as_mainfile(filepath=str(folder / f"{name}.blend"))


street()
store("plain")
for look in ("golden-hour", "wet-night", "swamp"):
    street()
    scaena.apply_look(look)
    scaena.change_look(glow=1.5, wetness=0.7)
    store(look)

scene = street()
bpy.data.objects.remove(scene.camera)
scaena.set_role(scene.objects["Hut"], "roof", [0])
scaena.apply_look("wet-night")
scene.camera.keyframe_insert("location")
scene.objects["Scaena Pink"].location.x += 3
scene.objects["Scaena Sun"].data.energy = 2
scaena.change_effect(scene.objects["Scaena Rain"], count=1234)
scaena.change_material(bpy.data.materials["Scaena Wall"], course_height=0.9)
bpy.data.objects.remove(scene.objects["Scaena Cyan"])
scaena.save_look(folder / "mine.toml")
store("edited")

bpy.ops.wm.read_factory_settings(use_empty=True)
wall = add("cube", size=3, location=(0, 0, 1.5))
scaena.assign_material(scaena.create_material("travertine", moss={"coverage": 0.6}), wall)
scaena.make_wet(add("plane", paint("Yard", (0.4, 0.2, 0.1)), size=12).active_material)
add_camera((0, -9, 2), (1.5, 0, 0), 8)
scaena.add_effect("street-lamp", location=(2.5, -1, 0))
scaena.add_plaque("SPQR", wall=wall, location=(0, -1.5, 1.5)).name = "Plaque"
scaena.set_rig("golden-hour")
scaena.set_camera("limited")
scaena.set_distance_fog(0.02)
scaena.set_lens("swamp")
assert worn(wall) == ["travertine"] * 6
store("by-hand")

(folder / "jobs.toml").write_text(
    'format = 1\n[[job]]\ninput = "plain.blend"\nlook = "mine.toml"\nsize = "32x18"\nsamples = 1\noutput = "out.png"\n'
)
