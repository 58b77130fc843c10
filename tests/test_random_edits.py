"""Scaena's calls, mixed at random with what artists do to a scene all day.

Each seed is played twice: once with Scaena, which is then removed, and once without. Both must end the same.
"""

import os
from random import Random

import bpy
import numpy as np
import pytest
from helpers import add, add_camera, save_and_reload
from look_scenes import LEAN, UNBUILT, house, kit_street, shot

import scaena
from scaena.demos._modelling import paint

SEEDS = range(*map(int, os.environ.get("SCAENA_SEEDS", "0,8").split(",")))
STEPS = 22
MINE, WORKED_ON = "mine", "worked on"  # Custom properties, which copies take along.


def build():
    scene = bpy.context.scene
    scene.world = bpy.data.worlds.new("World")
    kit_street()
    house("Shed").location = (-7, 0, 0)
    house("Hut", paint("Material", (0.5, 0.5, 0.5))).location = (8, 0, 0)
    add("cube", paint("Clay", (0.2, 0.2, 0.2)), location=(-4, -4, 1))
    crate = add("cube", red := paint("Red", (0.8, 0.1, 0.1)), location=(-3, -3.5, 1.5))
    red.node_tree.nodes["Principled BSDF"].inputs["Base Color"].keyframe_insert("default_value", frame=1)
    crate.data.materials.append(paint("Grey", (0.7, 0.7, 0.7)))
    crate.data.polygons[0].material_index = 1
    bpy.ops.object.light_add(type="SUN", rotation=(0.9, 0.2, 0.4))
    add_camera((0, -20, 8), (1.25, 0, 0), 26)
    for number, block in enumerate((*bpy.data.objects, *bpy.data.materials, scene.world, scene)):
        block[MINE] = number


def select(*objects):
    for ob in objects:
        ob.hide_viewport = False  # A look hides the stand-ins that it replaces.
    bpy.context.view_layer.update()
    for ob in bpy.context.view_layer.objects:
        ob.select_set(ob in objects)
    bpy.context.view_layer.objects.active = objects[0]


class Artist:
    """Edits the user's own things, in a way that does not depend on whether Scaena is there."""

    def __init__(self, seed, folder):
        self.dice, self.folder, self.count = Random(seed), folder, 100

    def number(self, block):
        block[MINE] = self.count = self.count + 1

    def meshes(self, count):
        found = sorted(
            (ob for ob in bpy.context.scene.objects if MINE in ob and ob.type == "MESH"), key=lambda o: o[MINE]
        )
        return self.dice.sample(found, count) if len(found) > 3 else []

    def duplicate(self):
        for ob in self.meshes(1):
            select(ob)
            bpy.ops.object.duplicate(linked=self.dice.random() < 0.5)
            bpy.context.object.location.x += self.dice.uniform(2.1, 4)
            self.number(bpy.context.object)

    def join(self):
        if pair := self.meshes(2):
            pair[0].data = pair[0].data.copy()
            select(*pair)
            bpy.ops.object.join()

    def move_slot(self):
        for ob in self.meshes(1):
            select(ob)
            ob.active_material_index = 1
            if len(ob.material_slots) > 1:
                bpy.ops.object.material_slot_move(direction="UP")

    def delete(self):
        for ob in self.meshes(1):
            select(ob)
            bpy.ops.object.delete()

    def rename(self):
        for block in (*bpy.data.objects, *bpy.data.materials, *bpy.data.collections, *bpy.data.node_groups):
            block.name = f"{block.name[:30]} {self.count}"

    def key(self):
        for ob in self.meshes(1):
            ob.location.z += 0.25
            ob.keyframe_insert("location", frame=1)

    def append(self):
        for ob in self.meshes(1):
            bpy.ops.wm.save_as_mainfile(filepath=(path := str(self.folder / f"{self.count}.blend")), copy=True)
            with bpy.data.libraries.load(path) as (_, wanted):
                wanted.objects = [ob.name]
            bpy.context.scene.collection.objects.link(new := wanted.objects[0])
            new.animation_data_clear()
            new.location.y -= 2.3
            self.number(new)

    def new_scene(self):
        if len(bpy.data.scenes) < 3:
            bpy.ops.scene.new(type=self.dice.choice(["FULL_COPY", "LINK_COPY"]))
            self.number(bpy.context.scene)

    def switch_scene(self):
        bpy.context.window.scene = self.dice.choice(sorted(bpy.data.scenes, key=lambda scene: scene[MINE]))

    def purge(self):
        bpy.data.orphans_purge(do_recursive=True)

    def reload(self):
        save_and_reload(self.folder / "work.blend")

    def step(self):
        names = ("duplicate", "join", "move_slot", "delete", "rename", "key", "append")
        getattr(self, name := self.dice.choice([*names, "join", "new_scene", "switch_scene", "purge", "reload"]))()
        return name


class Visitor:
    """Calls Scaena, and edits what it made."""

    def __init__(self, seed):
        self.dice, self.keyed, self.building = Random(-seed), 0, UNBUILT if seed % 2 else LEAN

    def untouched(self):
        """One of Scaena's objects, if there is any."""
        found = (ob for ob in bpy.context.scene.objects if MINE not in ob)
        found = sorted(
            (ob for ob in found if not (ob.animation_data and ob.animation_data.action)), key=lambda o: o.name
        )
        return [self.dice.choice(found)] if found else []

    def apply(self):
        scaena.apply_look(self.dice.choice(["golden-hour", "wet-night", "swamp"]), **self.building)

    def refresh(self):
        scaena.refresh_look() if "scaena_look" in bpy.context.scene else self.apply()

    def remove(self):
        scaena.remove_look()

    def rig(self):
        scaena.set_rig("night") if self.dice.random() < 0.6 else scaena.remove_rig()

    def fog(self):
        scaena.set_distance_fog(0.03) if self.dice.random() < 0.6 else scaena.remove_distance_fog()

    def key(self):
        for ob in self.untouched():
            self.keyed += 1
            ob.keyframe_insert("scale", frame=self.keyed)
            ob.animation_data.action[WORKED_ON] = self.keyed

    def delete(self):
        for ob in self.untouched():
            bpy.data.objects.remove(ob)

    def undo(self):
        bpy.ops.ed.undo_push()
        self.dice.choice([self.apply, self.refresh, self.remove])()
        bpy.ops.ed.undo_push()
        bpy.ops.ed.undo()

    def step(self):
        names = ("apply", "refresh", "refresh", "remove", "rig", "fog", "key", "delete", "undo")
        getattr(self, name := self.dice.choice(names))()
        return name


def describe(material):
    if material is None:
        return None
    tree, keys = material.node_tree, material.node_tree.animation_data
    curves = keys.action.layers[0].strips[0].channelbag(keys.action_slot).fcurves if keys and keys.action else ()
    return material.get(MINE, material.name), len(tree.nodes), len(tree.links), [curve.data_path for curve in curves]


def outcome():
    """The user's data and the picture of each scene."""
    found, pictures = {}, []
    for scene in sorted(bpy.data.scenes, key=lambda scene: scene[MINE]):
        bpy.context.window.scene = scene
        found[scene[MINE]] = (scene.world[MINE], scene.camera[MINE], scene.view_settings.view_transform)
        for ob in scene.objects:
            slots = [describe(slot.material) for slot in ob.material_slots] or [None]
            faces = [slots[min(face.material_index, len(slots) - 1)] for face in getattr(ob.data, "polygons", ())]
            layers = [each.name for each in getattr(ob.data, "attributes", ()) if "scaena" in each.name]
            found[scene[MINE], ob[MINE]] = (faces, layers, len(ob.modifiers), ob.hide_render, ob.hide_viewport)
        pictures.append(shot((40, 24), 1))
    return found, pictures


def play(seed, folder, with_scaena):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    folder.mkdir()
    build()
    artist, visitor = Artist(seed, folder), Visitor(seed)
    if with_scaena:
        visitor.apply()
    for _ in range(STEPS):
        print(artist.step(), visitor.step() if with_scaena and visitor.dice.random() < 0.5 else "")
    for remove in (scaena.remove_look, scaena.remove_rig, scaena.remove_distance_fog) if with_scaena else ():
        for scene in bpy.data.scenes:
            remove(scene)
    kept = {ob for scene in bpy.data.scenes for ob in scene.objects if MINE not in ob}
    actions = [ob.animation_data and ob.animation_data.action for ob in kept]
    assert all(actions), "Only what was keyed is left"
    assert {action[WORKED_ON] for action in actions} == set(range(1, visitor.keyed + 1))
    bpy.data.batch_remove(kept)
    return outcome()


@pytest.mark.parametrize("seed", SEEDS)
def test_the_users_data_and_picture_come_back(seed, tmp_path):
    expected, plain = play(seed, tmp_path / "plain", False)
    found, pictures = play(seed, tmp_path / "dressed", True)
    assert found == expected
    for picture, reference in zip(pictures, plain, strict=True):
        assert np.abs(picture - reference).mean() < 1e-4
